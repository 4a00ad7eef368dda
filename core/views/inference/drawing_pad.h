#pragma once

#include <string>
#include <string_view>

#include "core/base/error.h"
#include "core/inference/traced/pixel_field.h"
#include "core/views/kit/view.h"

// The picture that the reader draws or types. The question holds it as rows of "#" and ".".
namespace bayesball {

struct Drawing {
  static constexpr int kLongestSide = 40;

  int width = 0;
  Pixels pixels;  ///< Ink is +1.
};

/// Rows end at a line's end or at "/". Short rows are filled with paper, and so is a picture below 3 × 3.
Result<Drawing> readDrawing(std::string_view text);
/// The question's picture as text, a row to a line, or the one to start from.
std::string drawingText(const Params& question);

/// For `Bitmaps::Bitmap::action`.
Action drawStroke();
/// Buttons to rub the picture out, to go back to the first one, and to type it; and the box to type it in, if
/// that is open.
void addPadControls(Panel& panel, const ViewContext& context, bool forceTyping);

}  // namespace bayesball
