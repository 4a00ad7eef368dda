#pragma once

#include <vector>

#include "web/ui/paint/lines.h"

namespace bayesball::ui {

inline constexpr float kUnbounded = 1e6F;

struct MathStyle {
  float size = 0;
  float width = kUnbounded;  ///< A part wider than this is taken apart, so that lines can break inside it.
  bool display = false;      ///< Limits go under their sign and fractions stack; otherwise both stay in line.
  bool script = false;       ///< Tight, with no room around signs.
  bool targets = false;      ///< Mark the parts that can be chosen; the formula must outlive the box.
  Tone tone = Tone::Plain;
};

/// The formula as units for `breakLines`, spaced as TeX spaces it.
std::vector<Unit> mathUnits(const Formula& formula, const MathStyle& style);
/// Broken into lines no wider than `style.width`, those after the first indented.
Box typesetMath(const Formula& formula, const MathStyle& style, float indent = 0);

}  // namespace bayesball::ui
