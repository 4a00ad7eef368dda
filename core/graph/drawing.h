#pragma once

#include <functional>
#include <vector>

#include "core/graph/node.h"

// What the layouts share: plane geometry, and drawing a graph one component at a time. Components are
// found by union-find, and packed on shelves by next fit, in order of decreasing height (Coffman, Garey,
// Johnson and Tarjan 1980). Both take nearly linear time.
namespace bayesball {

struct Box {
  Point low;
  Point high;
  double width() const { return high.x - low.x; }
  double height() const { return high.y - low.y; }
};

/// The smallest box around `points`; an empty one at the origin if there are none.
Box boundsOf(const std::vector<Point>& points);
double distance(Point a, Point b);
/// Whether the segment from `a` to `b` comes closer to `point` than `clearance`.
bool passesNear(Point a, Point b, Point point, double clearance);
/// Whether two segments cross at a point inside both.
bool segmentsCross(Point a, Point b, Point c, Point d);

/// Place `index` of `count`, clockwise from the top left. No chord of a circle meets a third node.
Point placeOnCircle(int index, int count);

/// Draws a connected graph whose nodes are numbered from 0. `effort`, from 0 to 1, is its share of the time
/// that a whole layout may spend on refinement.
using ComponentLayout = std::function<std::vector<Point>(int size, const std::vector<Edge>&, double effort)>;

/// Draws each connected component and packs them in rows, the tallest first. One that is a very long strip is
/// folded to and fro. Coordinates are whole numbers from 0.
std::vector<Point> drawByComponent(int size, const std::vector<Edge>& edges, const ComponentLayout& draw);

}  // namespace bayesball
