#pragma once

#include <cstdint>
#include <vector>

#include "web/ui/paint/box.h"

namespace bayesball::ui {

/// A box in a line of prose or mathematics, and how it meets the one before.
struct Unit {
  enum class Break : std::uint8_t {
    Never,  ///< Unless the line would overflow otherwise.
    Allowed,
    WithTimes,  ///< Between two factors: the new line starts with ×.
    Always,
  };
  Box box;
  float space = 0;
  Break breaks = Break::Never;
};

struct LineStyle {
  float width = 0;
  float size = 0;     ///< Of the text.
  float leading = 0;  ///< The least height of a line, in ems.
  float gap = 0;      ///< Between lines.
  float indent = 0;   ///< Of every line but the first.
  bool centred = false;
};

/// Fills lines greedily. The box is as wide as its longest line.
Box breakLines(std::vector<Unit> units, const LineStyle& style);

}  // namespace bayesball::ui
