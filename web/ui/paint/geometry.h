#pragma once

#include <imgui.h>

#include <span>

#include "web/ui/control_list.h"

// Points, rectangles and lines on the screen.
namespace bayesball::ui {

Rect around(ImVec2 centre, float width, float height);
ImVec2 centreOf(const Rect& rect);
Rect shifted(const Rect& rect, ImVec2 by);
Rect intersection(const Rect& a, const Rect& b);
/// The smallest rectangle that holds both.
Rect hull(const Rect& a, const Rect& b);
Rect boundsOf(std::span<const ImVec2> points);
bool encloses(const Rect& outer, const Rect& inner);

float lengthOf(ImVec2 vector);
float lengthOf(std::span<const ImVec2> line);
ImVec2 unit(ImVec2 vector);
/// The point `fraction` of the way along a line.
ImVec2 along(std::span<const ImVec2> line, float fraction);

}  // namespace bayesball::ui
