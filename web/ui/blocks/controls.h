#pragma once

#include <cstdint>

#include "web/ui/blocks/piece.h"

namespace bayesball::ui {

struct ButtonStyle {
  enum class Look : std::uint8_t { Outlined, Tab, Blank };
  Look look = Look::Outlined;
  float width = 0;                  ///< At least.
  std::optional<Icon> icon;         ///< In place of the label, which is then only spoken.
  float text = size::kControlText;  ///< The size of the label.
};

/// A button, toggle or menu button. `activate`, if given, replaces the control's action.
Piece buttonPiece(Control control, const Space& space, ButtonStyle style = {},
                  std::function<void()> activate = {});
Piece controlPiece(const Control& control, const Space& space);
Piece controlsPiece(const Controls& row, const Space& space);

/// Draws a field's box and records it. The page draws the text.
void drawField(Frame& frame, ControlRecord record, const Action& action, Tone tone = Tone::Plain);

}  // namespace bayesball::ui
