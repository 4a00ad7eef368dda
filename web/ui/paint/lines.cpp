#include "web/ui/paint/lines.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bayesball::ui {
namespace {

/// The width from unit `first` up to the next place where a line may break.
float unbreakableWidth(const std::vector<Unit>& units, std::size_t first) {
  float width = units[first].box.width;
  for (std::size_t i = first + 1; i < units.size() && units[i].breaks == Unit::Break::Never; ++i) {
    width += units[i].space + units[i].box.width;
  }
  return width;
}

}  // namespace

Box breakLines(std::vector<Unit> units, const LineStyle& style) {
  const float slack = std::max(0.0F, style.leading - kAscent - kDescent) * style.size / 2;
  // More of the slack goes above, which puts capitals and figures in the middle of a button or a cell.
  const float drop = std::min(slack, kDescent * style.size / 2);
  const Box strut{0, (kAscent * style.size) + slack + drop, (kDescent * style.size) + slack - drop, {}};
  std::vector<Box> lines(1, strut);
  for (std::size_t i = 0; i < units.size(); ++i) {
    Unit& unit = units[i];
    const float needed = unit.breaks == Unit::Break::Never ? unit.box.width : unbreakableWidth(units, i);
    const bool overflows = lines.back().width + unit.space + needed > style.width + 0.01F;
    if (i > 0 && (overflows || unit.breaks == Unit::Break::Always)) {
      lines.push_back(strut);
      lines.back().width = std::clamp(style.width - needed - (1.2F * style.size), 0.0F, style.indent);
      unit.space = 0;
      if (unit.breaks == Unit::Break::WithTimes) {
        lines.back().append(glyphBox("×", Face::Math, style.size));
        unit.space = 0.2F * style.size;
      }
    }
    lines.back().append(std::move(unit.box), i == 0 ? 0 : unit.space);
  }
  if (lines.size() == 1) return std::move(lines.front());

  Box block;
  for (const Box& line : lines) block.width = std::max(block.width, line.width);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const float x = style.centred ? (block.width - lines[i].width) / 2 : 0;
    const float y = i == 0 ? 0 : std::round(block.descent + style.gap + lines[i].ascent);
    block.place(std::move(lines[i]), x, y);
  }
  return block;
}

}  // namespace bayesball::ui
