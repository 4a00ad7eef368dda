#include "core/practice/networks.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

namespace bayesball {
namespace {

constexpr int kMostOwnEdges = 18;
constexpr double kMostPosedCells = 36;
constexpr double kMostUnseenCells = 4096;

/// Columns count half steps, so that a place's neighbours in the rows above and below are one column away.
struct Place {
  int row;
  int column;
  bool operator==(const Place&) const = default;
};

bool touching(Place a, Place b) {
  const int rows = a.row > b.row ? a.row - b.row : b.row - a.row;
  const int columns = a.column > b.column ? a.column - b.column : b.column - a.column;
  return (rows == 1 && columns == 1) || (rows == 0 && columns == 2);
}

/// Grows a tree a place at a time, then closes `loops` loops.
std::vector<Place> growLattice(int nodes, int loops, Random& random, std::vector<Edge>& links) {
  constexpr Place kSteps[] = {{1, -1}, {1, 1}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}, {0, -2}, {0, 2}};
  const int rows = nodes > 5 ? 4 : 3;
  const int columns = nodes > 7 ? 7 : 5;
  std::vector<Place> places{{1, 2}};
  while (std::ssize(places) < nodes) {
    const NodeId from = random.below(static_cast<int>(places.size()));
    const Place step = kSteps[random.below(8)];
    const Place next{places[from].row + step.row, places[from].column + step.column};
    if (next.row < 0 || next.row >= rows || next.column < 0 || next.column >= columns) continue;
    if (std::ranges::find(places, next) != places.end()) continue;
    links.push_back({from, static_cast<NodeId>(places.size())});
    places.push_back(next);
  }
  std::vector<Edge> spare;
  for (NodeId b = 1; b < nodes; ++b) {
    for (NodeId a = 0; a < b; ++a) {
      if (a != links[b - 1].from && touching(places[a], places[b])) spare.push_back({a, b});
    }
  }
  random.shuffle(spare);
  for (int i = 0; i < loops && i < std::ssize(spare); ++i) links.push_back(spare[i]);
  return places;
}

void numberStates(Variable& variable, int count) {
  variable.states.clear();
  variable.koreanStates.clear();
  for (int state = 0; state < count; ++state) variable.states.push_back(std::to_string(state));
}

/// Positive tenths, or hundredths where a variable has more than five states.
void giveFriendlyTable(Network& network, NodeId node, Random& random) {
  const int states = network.stateCount(node);
  const int parts = states <= 5 ? 10 : 100 * (1 + states / 100);
  std::vector<double> values;
  for (auto rows = static_cast<int>(cellCount(sizesOf(network, network.dag.parents(node)))); rows > 0;
       --rows) {
    int left = parts;
    for (int later = states - 1; later >= 0; --later) {
      const int share = later == 0 ? left : 1 + random.below(left - later);
      values.push_back(static_cast<double>(share) / parts);
      left -= share;
    }
  }
  setTable(network, node, std::move(values));
}

bool isFixed(const Network& model, NodeId node) { return model.variables[node].isFixed(); }

/// `part` with `node` and its ancestors, or nothing if that makes more than `most` nodes.
NodeSet joinedBy(const Network& model, NodeSet part, NodeId node, int most) {
  part.push_back(node);
  for (std::size_t i = part.size() - 1; i < part.size(); ++i) {
    for (const NodeId parent : model.dag.parents(part[i])) {
      if (!isFixed(model, parent) && !contains(part, parent)) part.push_back(parent);
      if (std::ssize(part) > most) return {};
    }
  }
  return part;
}

int edgesWithin(const Network& model, const NodeSet& part) {
  int edges = 0;
  for (const NodeId node : part) {
    for (const NodeId parent : model.dag.parents(node)) edges += isFixed(model, parent) ? 0 : 1;
  }
  return edges;
}

/// One of `variables` with two of its neighbours, if it has two.
NodeSet chooseTriple(const Network& model, const NodeSet& variables, Random& random) {
  const NodeId middle = variables[random.below(static_cast<int>(variables.size()))];
  NodeSet part = model.dag.children(middle);
  for (const NodeId parent : model.dag.parents(middle)) {
    if (!isFixed(model, parent)) part.push_back(parent);
  }
  if (part.size() < 2) return {};
  std::ranges::sort(part);
  random.shuffle(part);
  part = {part[0], part[1], middle};
  std::ranges::sort(part);
  return part;
}

NodeSet choosePart(const Network& model, const Kind& kind, NetworkSize size, Random& random) {
  NodeSet variables;
  NodeSet roots;
  for (NodeId node = 0; node < model.size(); ++node) {
    if (isFixed(model, node)) continue;
    variables.push_back(node);
    if (std::ranges::all_of(model.dag.parents(node), [&](NodeId parent) { return isFixed(model, parent); }))
      roots.push_back(node);
  }
  if (std::ssize(variables) <= kind.mostOwnNodes && edgesWithin(model, variables) <= kMostOwnEdges)
    return variables;
  if (kind.content == Content::TwoStates) return chooseTriple(model, variables, random);
  const int most = std::min(kind.mostOwnNodes, size.nodes + 1);
  NodeSet part{roots[random.below(static_cast<int>(roots.size()))]};
  for (int tries = 0; tries < 6 * most && std::ssize(part) < most; ++tries) {
    // Sorted, because a file may list the same edges in any order.
    NodeSet children = model.dag.children(part[random.below(static_cast<int>(part.size()))]);
    if (children.empty()) continue;
    std::ranges::sort(children);
    const NodeId child = children[random.below(static_cast<int>(children.size()))];
    if (contains(part, child)) continue;
    NodeSet larger = joinedBy(model, part, child, most);
    std::ranges::sort(larger);
    if (!larger.empty() && edgesWithin(model, larger) <= kMostOwnEdges) part = std::move(larger);
  }
  return part;
}

bool hasStates(const Kind& kind) {
  return kind.content != Content::Nothing && kind.content != Content::Parameter &&
         kind.content != Content::HiddenCauses;
}

/// Makes a parameter of the first root that has several children, if there is one.
void fixSharedRoot(Network& network) {
  for (NodeId node = 0; node < network.size(); ++node) {
    if (!network.dag.parents(node).empty() || network.dag.children(node).size() < 2) continue;
    Variable& root = network.variables[node];
    root.name = "θ";
    root.type = kFixed;
    return;
  }
}

/// Gives `part`, which has these `nodes` of the model, the first parameter that they share there. If they
/// share none, two of them get a new one.
void addParameter(Network& part, const Network& model, const NodeSet& nodes, Random& random) {
  Variable parameter{.name = "θ", .type = kFixed};
  while (findVariable(model, parameter.name)) parameter.name += "′";
  NodeSet sharers = nodesOf(drawSome(bit(part.size()) - 1, 2, random));
  for (NodeId own = 0; own < model.size(); ++own) {
    if (!isFixed(model, own)) continue;
    NodeSet children;
    for (NodeId node = 0; node < part.size(); ++node) {
      if (contains(model.dag.parents(nodes[node]), own)) children.push_back(node);
    }
    if (children.size() < 2) continue;
    parameter = model.variables[own];
    sharers = std::move(children);
    break;
  }
  addVariable(part, std::move(parameter));
  for (const NodeId node : sharers) part.dag.addEdge(part.size() - 1, node);
}

/// Unless the model has latent nodes of its own, most problems hide one of its common causes.
void hideCommonCause(Network& part, Random& random) {
  Mask causes = 0;
  for (NodeId node = 0; node < part.size(); ++node) {
    if (part.variables[node].isLatent()) return;
    if (part.dag.children(node).size() > 1) causes |= bit(node);
  }
  if (causes != 0 && random.below(4) != 0) part.variables[drawFrom(causes, random)].type = kLatent;
}

/// From 0 to `most`. Where there is no choice, no draw is spent.
int upTo(int most, Random& random) { return most == 0 ? 0 : random.below(most + 1); }

}  // namespace

Network inventNetwork(const Kind& kind, int level, int generator, int stratum, Random& random) {
  const NetworkSize wanted = kind.sizeAt(generator, level);
  if (kind.invent != nullptr) {
    Network network = kind.invent(wanted, level, stratum, random);
    for (NodeId node = 0; node < network.size() && kind.content == Content::Tables; ++node) {
      if (!network.tables[node]) giveFriendlyTable(network, node, random);
    }
    return network;
  }
  const int size = wanted.nodes + upTo(wanted.moreNodes, random);
  const int loops = wanted.loops + upTo(wanted.moreLoops, random);
  const int stateCounts = generator == 1 ? level : std::min(level + 1, 3);
  std::vector<Edge> links;
  const std::vector<Place> places = growLattice(size, loops, random, links);

  // Names run in reading order, except where that order would do half of the student's work.
  NodeSet nodeAt(size);
  for (int i = 0; i < size; ++i) {
    for (const Place other : places) {
      if (other.row < places[i].row || (other.row == places[i].row && other.column < places[i].column))
        ++nodeAt[i];
    }
  }
  if (kind.form == AnswerForm::Factors || kind.form == AnswerForm::Edges || kind.form == AnswerForm::Choice)
    random.shuffle(nodeAt);

  Network network;
  network.variables.reserve(size);
  for (NodeId node = 0; node < size; ++node) {
    Variable variable;
    variable.name = "ABCDEFGHJ"[node];
    if (hasStates(kind))
      numberStates(variable, kind.content == Content::States ? 2 + random.below(stateCounts) : 2);
    addVariable(network, std::move(variable));
  }
  for (int i = 0; i < size; ++i)
    network.variables[nodeAt[i]].position = Point{60.0 * places[i].column, 100.0 * places[i].row};
  for (Edge& link : links) {
    const int drop = places[link.to].row - places[link.from].row;
    const bool forward = drop == 0 ? random.below(2) == 0 : drop > 0;
    link = {nodeAt[forward ? link.from : link.to], nodeAt[forward ? link.to : link.from]};
  }
  for (const Edge edge : SmallGraph(size, links).edges()) network.dag.addEdge(edge.from, edge.to);
  if (kind.content == Content::Tables || kind.content == Content::UnseenTables) {
    for (NodeId node = 0; node < size; ++node) giveFriendlyTable(network, node, random);
  }
  if (kind.content == Content::Parameter) fixSharedRoot(network);
  return network;
}

Network partOfNetwork(const Network& model, const Kind& kind, int level, int generator, Random& random) {
  const NodeSet nodes = choosePart(model, kind, kind.sizeAt(generator, level), random);
  Network part;
  for (const NodeId node : nodes) {
    Variable variable = model.variables[node];
    variable.type = variable.isLatent() ? kLatent : kDiscrete;
    const bool needsStates = hasStates(kind) && variable.states.empty();
    if (needsStates || (kind.content == Content::TwoStates && variable.states.size() != 2))
      numberStates(variable, 2);
    addVariable(part, std::move(variable));
  }
  for (NodeId node = 0; node < part.size(); ++node) {
    for (const NodeId parent : model.dag.parents(nodes[node])) {
      const auto found = std::ranges::find(nodes, parent);
      if (found != nodes.end()) part.dag.addEdge(static_cast<NodeId>(found - nodes.begin()), node);
    }
  }
  for (NodeId node = 0; node < part.size(); ++node) part.variables[node].unnamed = isHiddenCause(part, node);
  if (kind.content == Content::HiddenCauses) hideCommonCause(part, random);
  if (kind.content == Content::Parameter && part.size() > 1) addParameter(part, model, nodes, random);
  if (kind.content != Content::Tables && kind.content != Content::UnseenTables) return part;
  const double most = kind.content == Content::Tables ? kMostPosedCells : kMostUnseenCells;
  for (NodeId node = 0; node < part.size(); ++node) {
    const double cells = cellCount(sizesOf(part, familyOf(part, node)));
    if (cells > most) return {};
    // A fixed parent has one state, so leaving it out moves no number.
    const SharedFactor& own = model.tables[nodes[node]];
    if (own && static_cast<double>(own->values.size()) == cells) {
      setTable(part, node, own->values);
    } else {
      giveFriendlyTable(part, node, random);
    }
  }
  return part;
}

}  // namespace bayesball
