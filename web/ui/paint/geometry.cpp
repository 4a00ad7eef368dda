#include "web/ui/paint/geometry.h"

#include <algorithm>
#include <cmath>

namespace bayesball::ui {

Rect around(ImVec2 centre, float width, float height) {
  return {centre.x - (width / 2), centre.y - (height / 2), width, height};
}

ImVec2 centreOf(const Rect& rect) { return {rect.x + (rect.width / 2), rect.y + (rect.height / 2)}; }

Rect shifted(const Rect& rect, ImVec2 by) { return {rect.x + by.x, rect.y + by.y, rect.width, rect.height}; }

Rect intersection(const Rect& a, const Rect& b) {
  const float x = std::max(a.x, b.x);
  const float y = std::max(a.y, b.y);
  return {x, y, std::max(0.0F, std::min(a.right(), b.right()) - x),
          std::max(0.0F, std::min(a.bottom(), b.bottom()) - y)};
}

Rect hull(const Rect& a, const Rect& b) {
  const float x = std::min(a.x, b.x);
  const float y = std::min(a.y, b.y);
  return {x, y, std::max(a.right(), b.right()) - x, std::max(a.bottom(), b.bottom()) - y};
}

Rect boundsOf(std::span<const ImVec2> points) {
  Rect bounds = around(points.front(), 0, 0);
  for (const ImVec2 point : points.subspan(1)) bounds = hull(bounds, around(point, 0, 0));
  return bounds;
}

bool encloses(const Rect& outer, const Rect& inner) {
  return inner.x >= outer.x && inner.y >= outer.y && inner.right() <= outer.right() &&
         inner.bottom() <= outer.bottom();
}

float lengthOf(ImVec2 vector) { return std::sqrt((vector.x * vector.x) + (vector.y * vector.y)); }

float lengthOf(std::span<const ImVec2> line) {
  float total = 0;
  for (std::size_t i = 1; i < line.size(); ++i) total += lengthOf(line[i] - line[i - 1]);
  return total;
}

ImVec2 unit(ImVec2 vector) { return vector / std::max(lengthOf(vector), 1e-4F); }

ImVec2 along(std::span<const ImVec2> line, float fraction) {
  float left = fraction * lengthOf(line);
  for (std::size_t i = 1; i < line.size(); ++i) {
    const ImVec2 step = line[i] - line[i - 1];
    if (left <= lengthOf(step)) return line[i - 1] + (unit(step) * left);
    left -= lengthOf(step);
  }
  return line.back();
}

}  // namespace bayesball::ui
