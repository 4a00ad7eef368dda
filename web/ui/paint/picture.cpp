#include "web/ui/paint/picture.h"

#include <algorithm>

namespace bayesball::ui {

float Cue::at(float phase) const {
  const float t = std::clamp((phase - start) / (end - start), 0.0F, 1.0F);
  return t * t * (3 - (2 * t));
}

void Picture::clear() {
  marks.clear();
  actors.clear();
  points.clear();
  glyphs.clear();
}

}  // namespace bayesball::ui
