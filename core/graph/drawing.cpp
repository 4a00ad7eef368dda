#include "core/graph/drawing.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "core/base/sort.h"
#include "core/graph/layout.h"

namespace bayesball {
namespace {

struct Component {
  NodeSet nodes;
  std::vector<Edge> edges;  ///< Between indices into `nodes`.
  std::vector<Point> points;
  Box box;
};

/// (b − a) × (c − a): its sign tells on which side of the line from a to b the point c lies.
double crossProduct(Point a, Point b, Point c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Union-find with path halving. A component's root is its lowest node, and so is met before the others.
std::vector<Component> componentsOf(int size, const std::vector<Edge>& edges) {
  std::vector<NodeId> parent(size);
  for (NodeId node = 0; node < size; ++node) parent[node] = node;
  const auto find = [&](NodeId node) {
    while (parent[node] != node) node = parent[node] = parent[parent[node]];
    return node;
  };
  for (const Edge edge : edges) {
    const NodeId a = find(edge.from);
    const NodeId b = find(edge.to);
    parent[std::max(a, b)] = std::min(a, b);
  }
  std::vector<Component> components;
  std::vector<int> componentOf(size);
  std::vector<int> index(size);
  for (NodeId node = 0; node < size; ++node) {
    const bool first = find(node) == node;
    if (first) components.emplace_back();
    componentOf[node] = first ? static_cast<int>(components.size()) - 1 : componentOf[find(node)];
    NodeSet& nodes = components[componentOf[node]].nodes;
    index[node] = static_cast<int>(nodes.size());
    nodes.push_back(node);
  }
  for (const Edge edge : edges)
    components[componentOf[edge.from]].edges.push_back({index[edge.from], index[edge.to]});
  return components;
}

/// Folds a tall strip into columns that run down and up in turn, so that the edges at a fold stay short.
void foldIfTall(std::vector<Point>& points) {
  const Box box = boundsOf(points);
  const double pitch = box.width() + 1.5 * kNodeSpacing;
  if (box.height() < 60 * kNodeSpacing || box.height() < 8 * pitch) return;
  const double length = kNodeSpacing * std::ceil(std::sqrt(box.height() * pitch) / kNodeSpacing);
  for (Point& point : points) {
    const int column = static_cast<int>((point.y - box.low.y) / length);
    const double along = point.y - box.low.y - column * length;
    point = {point.x + column * pitch, column % 2 == 0 ? along : length - kNodeSpacing - along};
  }
}

}  // namespace

Box boundsOf(const std::vector<Point>& points) {
  Box box = points.empty() ? Box() : Box{points[0], points[0]};
  for (const Point point : points) {
    box.low = {std::min(box.low.x, point.x), std::min(box.low.y, point.y)};
    box.high = {std::max(box.high.x, point.x), std::max(box.high.y, point.y)};
  }
  return box;
}

double distance(Point a, Point b) { return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)); }

bool passesNear(Point a, Point b, Point point, double clearance) {
  const double dx = b.x - a.x;
  const double dy = b.y - a.y;
  // `along` and `across` are the point's coordinates about the segment, times the segment's length.
  const double along = (point.x - a.x) * dx + (point.y - a.y) * dy;
  const double squared = dx * dx + dy * dy;
  if (along <= 0 || along >= squared) return distance(point, along <= 0 ? a : b) < clearance;
  const double across = crossProduct(a, b, point);
  return across * across < clearance * clearance * squared;
}

bool segmentsCross(Point a, Point b, Point c, Point d) {
  return crossProduct(a, b, c) * crossProduct(a, b, d) < 0 &&
         crossProduct(c, d, a) * crossProduct(c, d, b) < 0;
}

Point placeOnCircle(int index, int count) {
  const double radius = 60.0 + 15.0 * count;
  const double angle = std::numbers::pi * (2.0 * index - 1) / count;
  return {std::round(radius * std::sin(angle)), std::round(-radius * std::cos(angle))};
}

std::vector<Point> drawByComponent(int size, const std::vector<Edge>& edges, const ComponentLayout& draw) {
  std::vector<Component> components = componentsOf(size, edges);
  std::vector<std::pair<double, int>> tallestFirst;
  double area = 0;
  double shelfWidth = 0;
  for (Component& component : components) {
    const int count = static_cast<int>(component.nodes.size());
    component.points =
        count == 1 ? std::vector<Point>(1) : draw(count, component.edges, static_cast<double>(count) / size);
    foldIfTall(component.points);
    component.box = boundsOf(component.points);
    tallestFirst.emplace_back(-component.box.height(), static_cast<int>(tallestFirst.size()));
    area += (component.box.width() + kNodeSpacing) * (component.box.height() + kNodeSpacing);
    shelfWidth = std::max(shelfWidth, component.box.width());
  }
  heapSort(tallestFirst);
  shelfWidth = std::max({shelfWidth, 1.1 * std::sqrt(area), 2 * kNodeSpacing});

  std::vector<Point> points(size);
  Point corner;
  double shelfHeight = 0;
  for (const auto& [height, index] : tallestFirst) {
    const Component& component = components[index];
    if (corner.x + component.box.width() > shelfWidth) {
      corner = {0, corner.y + std::exchange(shelfHeight, 0) + kNodeSpacing};
    }
    for (std::size_t i = 0; i < component.nodes.size(); ++i) {
      points[component.nodes[i]] = {std::round(corner.x + (component.points[i].x - component.box.low.x)),
                                    std::round(corner.y + (component.points[i].y - component.box.low.y))};
    }
    corner.x += component.box.width() + kNodeSpacing;
    shelfHeight = std::max(shelfHeight, component.box.height());
  }
  return points;
}

}  // namespace bayesball
