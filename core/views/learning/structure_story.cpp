#include "core/views/learning/structure_story.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <optional>
#include <string>
#include <utility>

#include "core/base/sort.h"
#include "core/graph/drawing.h"
#include "core/graph/layout.h"
#include "core/model/placement.h"

namespace bayesball {
namespace {

/// Where `model` has the nodes of the same names; empty unless it has them all.
std::vector<Point> namesakePlaces(const Network& nodes, const Network& model) {
  const auto byName = indexByName(model);
  std::vector<Point> places;
  for (const Variable& variable : nodes.variables) {
    const auto found = byName.find(variable.name);
    if (found == byName.end()) return {};
    const std::optional<Point>& position = model.variables[found->second].position;
    if (!position) return {};
    places.push_back(*position);
  }
  return places;
}

double leastDistance(const std::vector<Point>& places) {
  double least = HUGE_VAL;
  for (std::size_t a = 0; a < places.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) least = std::min(least, distance(places[a], places[b]));
  }
  return least;
}

int edgesThroughNodes(const std::vector<Point>& places, const std::vector<Edge>& edges, double spacing) {
  int count = 0;
  for (const auto [from, to] : edges) {
    for (NodeId node = 0; node < std::ssize(places); ++node) {
      if (node != from && node != to && passesNear(places[from], places[to], places[node], 0.3 * spacing))
        ++count;
    }
  }
  return count;
}

/// Moves a node or two by a short way, so that no edge runs through one. False if that is not enough.
bool nudgeOffEdges(std::vector<Point>& places, const std::vector<Edge>& edges) {
  const double spacing = leastDistance(places);
  int hits = edgesThroughNodes(places, edges, spacing);
  if (hits > 3) return false;
  for (int round = 0; round < 2 && hits > 0; ++round) {
    const std::vector<Point> before = places;
    for (std::size_t node = 0; node < before.size(); ++node) {
      for (const Point way : {Point{-1, 0}, Point{1, 0}, Point{0, -1}, Point{0, 1}}) {
        std::vector<Point> tried = before;
        tried[node] = {before[node].x + (0.5 * spacing * way.x), before[node].y + (0.5 * spacing * way.y)};
        const int left = edgesThroughNodes(tried, edges, spacing);
        if (left >= hits || leastDistance(tried) < 0.9 * spacing) continue;
        hits = left;
        places = std::move(tried);
      }
    }
  }
  return hits == 0;
}

/// No chord of a circle meets a third node. The nodes keep their order around the middle of the drawing.
std::vector<Point> placesOnCircle(const std::vector<Point>& places) {
  const Box box = boundsOf(places);
  std::vector<std::pair<double, NodeId>> around;
  for (NodeId node = 0; const Point at : places) {
    around.emplace_back(
        std::atan2(at.y - ((box.low.y + box.high.y) / 2), at.x - ((box.low.x + box.high.x) / 2)), node++);
  }
  heapSort(around);
  const double half = std::numbers::pi / static_cast<double>(places.size());
  const double radius = kNodeSpacing / (2 * std::sin(half));
  std::vector<Point> circle(places.size());
  for (double angle = half - std::numbers::pi; const auto& [bearing, node] : around) {
    circle[node] = {std::round(radius * std::cos(angle)), std::round(radius * std::sin(angle))};
    angle += 2 * half;
  }
  return circle;
}

/// Titled by its rows, which an export of the steps is then named after.
Network nodesOfSource(const DataSource& source) {
  Network nodes = networkOfColumns(*source.data);
  nodes.title = {plainText(describeSource(source, Language::English)),
                 plainText(describeSource(source, Language::Korean))};
  return nodes;
}

Network placedAt(Network network, Dag dag, const std::vector<Point>& places) {
  network.dag = std::move(dag);
  for (NodeId node = 0; node < network.size(); ++node) network.variables[node].position = places[node];
  return network;
}

}  // namespace

StructureStory::StructureStory(ViewContext context, DataSource source)
    : context_(std::move(context)),
      source_(std::move(source)),
      nodes_(std::make_shared<const Network>(nodesOfSource(source_))),
      words_(*nodes_, context_.language) {
  place(nodes_->dag, {});
}

Text StructureStory::say(std::string_view key, std::initializer_list<Text> arguments) const {
  return words_.say("structure." + std::string(key), arguments);
}

void StructureStory::place(const Dag& shape, const std::vector<Edge>& drawn) {
  usualPlaces_ = namesakePlaces(nodes(), source_.isSample() ? *source_.truth : *context_.model);
  if (usualPlaces_.empty()) {
    Network laidOut = nodes();
    laidOut.dag = shape;
    tidyLayout(laidOut);
    usualPlaces_ = namesakePlaces(nodes(), laidOut);
  }
  places_ = usualPlaces_;
  if (nodes().size() <= kMostSmallStructure && !nudgeOffEdges(places_, drawn))
    places_ = placesOnCircle(usualPlaces_);
}

Network StructureStory::networkOf(Dag dag) const {
  std::vector<Point> places = usualPlaces_;
  if (nodes().size() <= kMostSmallStructure && !nudgeOffEdges(places, dag.edges())) places = places_;
  return placedAt(nodes(), std::move(dag), places);
}

Figure StructureStory::figureOf(const Dag& dag) const {
  return figureOf(Pattern{dag, UndirectedGraph(dag.size())});
}

Figure StructureStory::figureOf(const Pattern& pattern) const {
  Diagram diagram = diagramOf(std::make_shared<const Network>(placedAt(nodes(), pattern.arrows, places_)));
  for (const Edge line : pattern.lines.edges()) diagram.links.push_back({line, false});
  return plainFigure(std::move(diagram));
}

std::vector<int> stretchEnds(int count) {
  constexpr int kAlone = 8;
  constexpr int kStretches = 8;
  std::vector<int> ends;
  for (int told = 1; told <= std::min(count, kAlone); ++told) ends.push_back(told);
  const int rest = count - kAlone;
  const int stretches = std::min(rest, kStretches);
  for (int i = 1; i <= stretches; ++i) ends.push_back(kAlone + (rest * i / stretches));
  return ends;
}

}  // namespace bayesball
