#include "core/practice/causes/causal_graphs.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/strings.h"

namespace bayesball {
namespace {

constexpr int kColumns = 7;
constexpr std::string_view kPlaces =
    "  a b c"
    "d efghi"
    "z x m y"
    "  klnop";
constexpr int kPlaceCount = static_cast<int>(kPlaces.size());
static_assert(kPlaceCount <= kMostExerciseNodes);
constexpr NodeId kExposure = static_cast<NodeId>(kPlaces.find('x'));
constexpr NodeId kOutcome = static_cast<NodeId>(kPlaces.find('y'));

// In the units of positions. All the geometry is in whole numbers, so that no draw turns on rounding.
constexpr int kColumnWidth = 60;
constexpr int kRowHeight = 95;
constexpr int kNearestNode = 110;
constexpr int kNearestArrow = 50;
constexpr int kLongestArrow = 260;

constexpr int kMostHidden = 3;
constexpr int kMostTries = 40;

struct Offset {
  int x;
  int y;
};

Offset between(NodeId from, NodeId to) {
  return {kColumnWidth * ((to % kColumns) - (from % kColumns)),
          kRowHeight * ((to / kColumns) - (from / kColumns))};
}
long long dot(Offset a, Offset b) { return (a.x * b.x) + (a.y * b.y); }
long long cross(Offset a, Offset b) { return (a.x * b.y) - (a.y * b.x); }
bool isWithin(Offset offset, long long length) { return dot(offset, offset) < length * length; }

bool passesNear(Edge arrow, NodeId place) {
  const Offset along = between(arrow.from, arrow.to);
  const Offset out = between(arrow.from, place);
  if (dot(along, out) <= 0 || dot(along, out) >= dot(along, along)) return false;
  return cross(along, out) * cross(along, out) < dot(along, along) * kNearestArrow * kNearestArrow;
}

bool parts(Edge line, Edge other) {
  const Offset along = between(line.from, line.to);
  return cross(along, between(line.from, other.from)) * cross(along, between(line.from, other.to)) < 0;
}

/// A graph whose nodes are numbered by their places.
struct Sketch {
  Mask nodes = 0;
  Mask hidden = 0;
  std::vector<Edge> arrows;

  NodeId take(char letter) {
    const char small = static_cast<char>(letter | 0x20);
    const auto place = static_cast<NodeId>(kPlaces.find(small));
    nodes |= bit(place);
    if (letter != small && place != kExposure && place != kOutcome) hidden |= bit(place);
    return place;
  }

  bool hasRoomAt(NodeId place) const {
    for (const NodeId node : nodesOf(nodes)) {
      if (isWithin(between(node, place), kNearestNode)) return false;
    }
    return kPlaces[place] != ' ' &&
           std::ranges::none_of(arrows, [&](Edge arrow) { return passesNear(arrow, place); });
  }

  bool leadsTo(NodeId from, NodeId to) const {
    return from == to || std::ranges::any_of(
                             arrows, [&](Edge arrow) { return arrow.from == from && leadsTo(arrow.to, to); });
  }

  bool allows(Edge arrow) const {
    if (has(hidden, arrow.to) || !isWithin(between(arrow.from, arrow.to), kLongestArrow)) return false;
    for (const Edge other : arrows) {
      if (other == arrow || (parts(arrow, other) && parts(other, arrow))) return false;
    }
    for (const NodeId node : nodesOf(nodes)) {
      if (passesNear(arrow, node)) return false;
    }
    return !leadsTo(arrow.to, arrow.from);
  }

  /// To some other node. Most arrows point down.
  bool join(NodeId place, Random& random) {
    for (Mask rest = nodes & ~hidden & ~bit(place); rest != 0;) {
      const NodeId other = drawFrom(rest, random);
      rest &= ~bit(other);
      const int drop = between(place, other).y;
      const bool outward = has(hidden, place) || random.below(4) < (drop > 0 ? 3 : drop == 0 ? 2 : 1);
      const Edge arrow = outward ? Edge{place, other} : Edge{other, place};
      if (!allows(arrow)) continue;
      arrows.push_back(arrow);
      return true;
    }
    return false;
  }

  void addNode(bool mayHide, Random& random) {
    const NodeId place = random.below(kPlaceCount);
    if (!hasRoomAt(place)) return;
    Sketch grown = *this;
    grown.nodes |= bit(place);
    const bool hides = mayHide && countOf(hidden) < kMostHidden && random.below(4) == 0;
    if (hides) grown.hidden |= bit(place);
    if (!grown.join(place, random)) return;
    const bool twice = (hides || random.below(2) == 0) && grown.join(place, random);
    if (twice || !hides) *this = std::move(grown);
  }
};

/// The other observed nodes are A, B, … and the hidden ones U, V, W, each in reading order.
Network networkOf(const Sketch& sketch) {
  const Mask asked = bit(kExposure) | bit(kOutcome);
  const std::pair<Mask, char> groups[] = {
      {sketch.nodes & ~sketch.hidden & ~asked, 'A'}, {sketch.hidden, 'U'}, {asked, 'X'}};
  Network network;
  NodeSet nodeAt(kPlaceCount);
  for (auto [places, letter] : groups) {
    for (const NodeId place : nodesOf(places)) {
      const Offset at = between(0, place);
      nodeAt[place] = addVariable(network, {.name = std::string(1, letter++),
                                            .type = has(sketch.hidden, place) ? kLatent : kDiscrete,
                                            .position = Point{1.0 * at.x, 1.0 * at.y}});
    }
  }
  std::vector<Edge> edges;
  for (const Edge arrow : sketch.arrows) edges.push_back({nodeAt[arrow.from], nodeAt[arrow.to]});
  for (const Edge edge : SmallGraph(network.size(), edges).edges()) network.dag.addEdge(edge.from, edge.to);
  network.question = {{"exposure", "X"}, {"outcome", "Y"}};
  return network;
}

}  // namespace

Network growCausalGraph(std::span<const CausalSketch> patterns, NetworkSize size, bool mayHide,
                        Random& random) {
  Sketch sketch;
  for (const std::string_view arrow : split(patterns[random.below(static_cast<int>(patterns.size()))], ' ')) {
    const NodeId from = sketch.take(arrow[0]);
    sketch.arrows.push_back({from, sketch.take(arrow[1])});
  }
  const int nodes = size.nodes + random.below(size.moreNodes + 1);
  for (int tries = 0; tries < kMostTries && countOf(sketch.nodes) < nodes; ++tries)
    sketch.addNode(mayHide, random);
  for (int loops = size.loops + random.below(size.moreLoops + 1); loops > 0; --loops)
    sketch.join(drawFrom(sketch.nodes, random), random);
  return networkOf(sketch);
}

Mask latentIn(const Network& network) {
  Mask latent = 0;
  for (NodeId node = 0; node < network.size(); ++node) {
    if (network.variables[node].isLatent()) latent |= bit(node);
  }
  return latent;
}

bool drawEffect(Draft& draft) {
  const SmallGraph& graph = draft.graph;
  NodeId exposure = graph.size - 2;
  NodeId outcome = graph.size - 1;
  if (draft.network.question.empty()) {
    const Mask observed = graph.all() & ~latentIn(draft.network);
    exposure = drawFrom(observed & ~graph.leaves(), draft.random);
    if (exposure == kNoNode) return false;
    outcome = drawFrom(observed & graph.descendants[exposure], draft.random);
    if (outcome == kNoNode) return false;
  }
  draft.question.x = {exposure};
  draft.question.y = {outcome};
  return true;
}

}  // namespace bayesball
