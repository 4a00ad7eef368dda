#include "tests/web/ui/support/glance.h"

#include <algorithm>
#include <cmath>

namespace bayesball::ui {
namespace {

constexpr int kColumns = 128;
constexpr int kRows = 72;

float channel(Colour colour, unsigned shift) { return static_cast<float>((colour >> shift) & 0xFFU) / 255; }

void smudge(Glance& glance, ImVec2 cell, const Rect& rect, Colour colour, float cover) {
  const float grey = (0.5F * channel(colour, 0)) + (0.3F * channel(colour, 8)) + (0.2F * channel(colour, 16));
  const float opacity = cover * channel(colour, 24);
  const float left = rect.x / cell.x;
  const float right = rect.right() / cell.x;
  const float top = rect.y / cell.y;
  const float bottom = rect.bottom() / cell.y;
  float* cells = glance.data();
  for (int row = std::max(0, static_cast<int>(top)); row < kRows && static_cast<float>(row) < bottom; ++row) {
    const float down = std::min(bottom, static_cast<float>(row + 1)) - std::max(top, static_cast<float>(row));
    for (int column = std::max(0, static_cast<int>(left)); column < kColumns; ++column) {
      const auto x = static_cast<float>(column);
      if (x >= right) break;
      const float across = (right < x + 1 ? right : x + 1) - (left > x ? left : x);
      cells[(row * kColumns) + column] += (grey - cells[(row * kColumns) + column]) * opacity * down * across;
    }
  }
}

}  // namespace

Glance glanceAt(const Screen& screen) {
  const Picture& picture = screen.app.picture();
  const Rect whole = picture.marks.front().rect;
  const ImVec2 cell(whole.width / kColumns, whole.height / kRows);
  Glance glance(static_cast<std::size_t>(kColumns) * kRows);
  for (const Mark& mark : picture.marks) {
    const auto add = [&](const Rect& rect, Colour colour, float cover) {
      smudge(glance, cell, intersection(rect, mark.clip), colour, cover);
    };
    if (mark.kind == Mark::Kind::Line) {
      constexpr int kDabs = 24;
      const std::span<const ImVec2> points = picture.pointsOf(mark);
      const float side = std::sqrt(lengthOf(points) * mark.thickness / kDabs);
      for (int i = 0; i < kDabs; ++i)
        add(around(along(points, (static_cast<float>(i) + 0.5F) / kDabs), side, side), mark.colour, 1);
    } else if (mark.kind == Mark::Kind::Outline) {
      add(mark.rect, mark.border, 0.05F);
    } else {
      const bool solid = mark.kind < Mark::Kind::Line;
      add(mark.rect, mark.colour, solid ? 1 : 0.3F);
    }
  }
  return glance;
}

float difference(const Glance& a, const Glance& b) {
  float sum = 0;
  const float* other = b.data();
  for (const float cell : a) {
    const float gap = cell - *other++;
    sum += gap < 0 ? -gap : gap;
  }
  return sum;
}

std::vector<Rect> placesOf(const Screen& screen, std::u32string_view text) {
  const Picture& picture = screen.app.picture();
  std::vector<Rect> places;
  for (const Mark& mark : picture.marks) {
    if (mark.kind == Mark::Kind::Glyphs && picture.glyphsOf(mark) == text && channel(mark.colour, 24) > 0.9F)
      places.push_back(mark.rect);
  }
  return places;
}

}  // namespace bayesball::ui
