// Distances on the page follow distances in the graph: pivot MDS (Brandes and Pich 2006) for the outline, and
// stress majorization (Gansner, Koren and North 2004) for the detail of all but large graphs.
// The outline takes 16 breadth-first searches, so linear time. The detail takes one from every node, and then
// up to 400 rounds that are quadratic in the nodes.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <unordered_map>
#include <utility>

#include "core/base/random.h"
#include "core/graph/drawing.h"
#include "core/graph/layout.h"
#include "core/graph/untangle.h"

namespace bayesball {
namespace {

constexpr int kLargestRefined = 500;
constexpr int kPivots = 16;
constexpr double kRefiningWork = 2e6;

using Vector = std::vector<double>;

Vector hopsFrom(const UndirectedGraph& graph, NodeId start) {
  Vector hops(graph.size(), -1);
  hops[start] = 0;
  NodeSet queue{start};
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const NodeId next : graph.neighbours(queue[i])) {
      if (hops[next] >= 0) continue;
      hops[next] = hops[queue[i]] + 1;
      queue.push_back(next);
    }
  }
  return hops;
}

double dot(const Vector& a, const Vector& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += a[i] * b[i];
  return sum;
}

/// The doubly centred squares of the distances from pivots that lie far from each other.
std::vector<Vector> pivotColumns(const UndirectedGraph& graph) {
  const int size = graph.size();
  const int count = std::min(size, kPivots);
  std::vector<Vector> columns;
  Vector nearest(size, size);
  Vector rowMean(size);
  for (int pivot = 0; pivot < count; ++pivot) {
    Vector column = hopsFrom(graph, static_cast<NodeId>(std::ranges::max_element(nearest) - nearest.begin()));
    const double mean = dot(column, column) / size;
    for (NodeId node = 0; node < size; ++node) {
      nearest[node] = std::min(nearest[node], column[node]);
      column[node] = column[node] * column[node] - mean;
      rowMean[node] += column[node] / count;
    }
    columns.push_back(std::move(column));
  }
  for (Vector& column : columns) {
    for (NodeId node = 0; node < size; ++node) column[node] -= rowMean[node];
  }
  return columns;
}

/// With C for the pivots' columns, the axes are C v, scaled, for the two leading eigenvectors v of CᵀC. Power
/// iteration finds them, and keeps the second orthogonal to the first. The longer axis is y.
std::vector<Point> pivotMds(const UndirectedGraph& graph, Random& random) {
  const std::vector<Vector> columns = pivotColumns(graph);
  std::vector<Vector> gram;
  for (const Vector& a : columns) {
    gram.emplace_back();
    for (const Vector& b : columns) gram.back().push_back(dot(a, b));
  }
  std::vector<Point> points(graph.size());
  Vector firstAxis(columns.size());
  for (double Point::* coordinate : {&Point::y, &Point::x}) {
    Vector axis(columns.size());
    for (double& part : axis) part = random.uniform() - 0.5;
    double eigenvalue = 1;
    for (int round = 0; round < 40; ++round) {
      Vector next;
      for (const Vector& row : gram) next.push_back(dot(row, axis));
      const double overlap = dot(next, firstAxis);
      for (std::size_t i = 0; i < next.size(); ++i) next[i] -= overlap * firstAxis[i];
      eigenvalue = std::sqrt(dot(next, next)) + 1e-9;
      for (std::size_t i = 0; i < next.size(); ++i) axis[i] = next[i] / eigenvalue;
    }
    if (coordinate == &Point::x && eigenvalue < 1e-6 * std::abs(gram[0][0])) break;  // A path has one axis.
    const double scale = 1 / std::sqrt(std::sqrt(eigenvalue));
    for (std::size_t i = 0; i < columns.size(); ++i) {
      for (NodeId node = 0; node < graph.size(); ++node)
        points[node].*coordinate += scale * axis[i] * columns[i][node];
    }
    firstAxis = axis;
  }
  return points;
}

void scaleEdgesTo(double length, const std::vector<Edge>& edges, std::vector<Point>& points) {
  double sum = 1e-9;
  for (const Edge edge : edges) sum += distance(points[edge.from], points[edge.to]);
  const double scale = length * static_cast<double>(edges.size()) / sum;
  for (Point& point : points) point = {point.x * scale, point.y * scale};
}

/// Lowers the stress, Σ (distance − hops)² / hops² over the pairs, a node at a time. Each other node proposes
/// the place at the right distance from itself, and the node moves to the weighted mean of these.
void majorizeStress(const UndirectedGraph& graph, int rounds, std::vector<Point>& points) {
  std::vector<Vector> hops;
  for (NodeId node = 0; node < graph.size(); ++node) hops.push_back(hopsFrom(graph, node));
  for (double moved = 1; rounds-- > 0 && moved > 1e-4;) {
    moved = 0;
    for (NodeId a = 0; a < graph.size(); ++a) {
      Point sum;
      double weights = 0;
      for (NodeId b = 0; b < graph.size(); ++b) {
        if (a == b) continue;
        const double weight = 1 / (hops[a][b] * hops[a][b]);
        const double stretch = hops[a][b] / (distance(points[a], points[b]) + 1e-9);
        sum.x += weight * (points[b].x + stretch * (points[a].x - points[b].x));
        sum.y += weight * (points[b].y + stretch * (points[a].y - points[b].y));
        weights += weight;
      }
      const Point next{sum.x / weights, sum.y / weights};
      moved = std::max(moved, distance(std::exchange(points[a], next), next));
    }
  }
}

/// Turns the drawing so that its edges run along the axes if they can, and otherwise the first edge does.
void alignWithAxes(const std::vector<Edge>& edges, std::vector<Point>& points) {
  const auto angleOf = [&](Edge edge) {
    return std::atan2(points[edge.to].y - points[edge.from].y, points[edge.to].x - points[edge.from].x);
  };
  // The circular mean of 4 × angle, in which directions a right angle apart count as the same.
  Point mean;
  for (const Edge edge : edges)
    mean = {mean.x + std::cos(4 * angleOf(edge)), mean.y + std::sin(4 * angleOf(edge))};
  const bool agree = distance(mean, {}) > 0.3 * static_cast<double>(edges.size());
  const double angle = agree ? std::atan2(mean.y, mean.x) / 4 : angleOf(edges[0]);
  const Point unit{std::cos(angle), std::sin(angle)};
  for (Point& p : points) p = {p.x * unit.x + p.y * unit.y, p.y * unit.x - p.x * unit.y};
}

/// The first node at the top left, and the first edge across rather than down.
void orient(Edge first, std::vector<Point>& points) {
  const Point a = points[first.from];
  const Point b = points[first.to];
  if (std::abs(b.y - a.y) > std::abs(b.x - a.x)) {
    for (Point& point : points) std::swap(point.x, point.y);
  }
  const Box box = boundsOf(points);
  const Point sign{2 * points[0].x > box.low.x + box.high.x ? -1.0 : 1.0,
                   2 * points[0].y > box.low.y + box.high.y ? -1.0 : 1.0};
  for (Point& point : points) point = {point.x * sign.x, point.y * sign.y};
}

/// Counts 3 for each node too near to this one, and 1 for each edge through it or node on an edge of its own.
int collisionsOf(NodeId node, const UndirectedGraph& graph, const std::vector<Edge>& edges,
                 const std::vector<Point>& points) {
  int count = 0;
  for (NodeId other = 0; other < graph.size(); ++other) {
    if (other == node) continue;
    count += distance(points[node], points[other]) < 0.85 * kNodeSpacing ? 3 : 0;
    for (const NodeId next : graph.neighbours(node))
      count += next != other && passesNear(points[node], points[next], points[other], kEdgeClearance) ? 1 : 0;
  }
  for (const auto [from, to] : edges)
    count += from != node && to != node && passesNear(points[from], points[to], points[node], kEdgeClearance)
                 ? 1
                 : 0;
  return count;
}

/// Nudges nodes off each other and off edges, and spreads the whole drawing where that is not enough.
void removeOverlaps(const UndirectedGraph& graph, const std::vector<Edge>& edges, double work, Random& random,
                    std::vector<Point>& points) {
  const double workOfTry = 3.0 * static_cast<double>(edges.size()) + graph.size();
  for (int round = 0; round < 12; ++round) {
    bool clear = true;
    for (NodeId node = 0; node < graph.size() && work > 0; ++node) {
      work -= workOfTry;
      int least = collisionsOf(node, graph, edges, points);
      // The first rounds only spread, which keeps a symmetric drawing symmetric.
      for (int attempt = 1; round >= 3 && least > 0 && attempt <= 24; ++attempt) {
        work -= workOfTry;
        const Point old = points[node];
        const double reach = attempt * kNodeSpacing / 12;
        points[node] = {old.x + reach * (random.uniform() - 0.5), old.y + reach * (random.uniform() - 0.5)};
        const int count = collisionsOf(node, graph, edges, points);
        if (count >= least) points[node] = old;
        least = std::min(least, count);
      }
      clear = clear && least == 0;
    }
    if (clear && (work > 0 || round >= 5)) return;
    for (Point& point : points) point = {point.x * 1.12, point.y * 1.12};
  }
}

struct Offset {
  int dx = 0;
  int dy = 0;
};

/// Cell `index`, from 1, of the square rings around a cell. Ring r follows (2r − 1)² cells, and has four
/// sides of 2r cells each.
Offset spiralOffset(int index) {
  const int ring = (static_cast<int>(std::sqrt(index)) + 1) / 2;
  const int along = index - (2 * ring - 1) * (2 * ring - 1);
  Offset offset{along % (2 * ring) - ring, -ring};
  for (int turns = along / (2 * ring); turns > 0; --turns) offset = {-offset.dy, offset.dx};
  return offset;
}

/// Gives each node the first free cell of a square spiral around its place.
void spreadOnGrid(std::vector<Point>& points) {
  std::unordered_map<std::int64_t, int> tried;  // By occupied cell: how far its spiral has been searched.
  const auto keyOf = [](std::int64_t x, std::int64_t y) { return x * (std::int64_t{1} << 32) + y; };
  for (Point& point : points) {
    const std::int64_t x = std::llround(point.x / kNodeSpacing);
    const std::int64_t y = std::llround(point.y / kNodeSpacing);
    const auto [home, free] = tried.emplace(keyOf(x, y), 0);
    int& index = home->second;
    Offset offset;
    for (bool placed = free; !placed;) {
      offset = spiralOffset(++index);
      placed = tried.emplace(keyOf(x + offset.dx, y + offset.dy), 0).second;
    }
    point = {static_cast<double>(x + offset.dx) * kNodeSpacing,
             static_cast<double>(y + offset.dy) * kNodeSpacing};
  }
}

/// For a graph too large to refine: the outline, scaled and snapped to a grid.
void finishCoarsely(const UndirectedGraph& graph, const std::vector<Edge>& edges,
                    std::vector<Point>& points) {
  alignWithAxes(edges, points);
  const bool strip = boundsOf(points).width() < boundsOf(points).height() / 20;
  scaleEdgesTo((strip ? 1 : 2) * kNodeSpacing, edges, points);
  // The pivots of a bushy graph fly far out; no drawing need be much wider than the graph's diameter.
  const Box box = boundsOf(points);
  const double room =
      2 * kNodeSpacing * std::max(std::sqrt(graph.size()), std::ranges::max(hopsFrom(graph, 0)));
  const double shrink = std::min(1.0, room / std::max(box.width(), box.height()));
  for (Point& point : points) point = {point.x * shrink, point.y * shrink};
  spreadOnGrid(points);
}

std::vector<Point> drawUndirectedComponent(int size, const std::vector<Edge>& edges, double effort) {
  const UndirectedGraph graph(size, edges);
  Random random(1);
  std::vector<Point> points = pivotMds(graph, random);
  if (size > kLargestRefined) {
    finishCoarsely(graph, edges, points);
    return points;
  }
  scaleEdgesTo(1, edges, points);
  // Nodes with the same distances to every pivot start on the same spot.
  for (Point& point : points) point = {point.x + 0.01 * random.uniform(), point.y + 0.01 * random.uniform()};
  majorizeStress(graph, static_cast<int>(std::min(400.0, 5 + effort * kRefiningWork / size / size)), points);
  alignWithAxes(edges, points);
  orient(edges[0], points);
  scaleEdgesTo(1.1 * kNodeSpacing, edges, points);
  removeOverlaps(graph, edges, 3 * effort * kRefiningWork, random, points);
  return points;
}

}  // namespace

std::vector<Point> undirectedLayout(const UndirectedGraph& graph) {
  return drawByComponent(graph.size(), graph.edges(), drawUndirectedComponent);
}

}  // namespace bayesball
