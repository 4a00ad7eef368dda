#pragma once

#include <vector>

#include "tests/web/ui/support/screen.h"

namespace bayesball::ui {

/// The last frame as one would see it from afar: a coarse grid of grey levels, in which each mark is a
/// smudge. It shares no code with the matching of marks.
using Glance = std::vector<float>;
Glance glanceAt(const Screen& screen);
/// The sum of the differences of the cells.
float difference(const Glance& a, const Glance& b);

/// Where the last frame has this run of text, whole and opaque, from the bottom of the pile up.
std::vector<Rect> placesOf(const Screen& screen, std::u32string_view text);

}  // namespace bayesball::ui
