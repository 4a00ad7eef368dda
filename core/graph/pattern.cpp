#include "core/graph/pattern.h"

#include <cassert>
#include <utility>

#include "core/graph/equivalence.h"

namespace bayesball {
namespace {

/// The edge between two nodes as the pattern has it.
Edge edgeInPattern(const Pattern& pattern, NodeId a, NodeId b) {
  return pattern.arrows.hasEdge(b, a) ? Edge{b, a} : Edge{a, b};
}

/// How many v-structures would be new if all the lines at `node` pointed into it.
int newVStructuresAt(const Pattern& pattern, NodeId node) {
  int count = 0;
  for (const NodeId tail : pattern.lines.neighbours(node)) {
    for (const NodeId other : pattern.lines.neighbours(node)) {
      if (tail < other && !pattern.adjacent(tail, other)) ++count;
    }
    for (const NodeId parent : pattern.arrows.parents(node)) {
      if (!pattern.adjacent(tail, parent)) ++count;
    }
  }
  return count;
}

}  // namespace

void Pattern::orient(Edge edge) {
  assert(lines.adjacent(edge.from, edge.to) && "only a line can be oriented");
  lines.removeEdge(edge.from, edge.to);
  arrows.addEdge(edge.from, edge.to);
}

bool Pattern::operator==(const Pattern& other) const {
  return size() == other.size() && comparePatterns(*this, other).distance() == 0;
}

Pattern undirectedPattern(UndirectedGraph lines) {
  Dag arrows(lines.size());
  return {std::move(arrows), std::move(lines)};
}

Pattern patternOf(const Dag& dag) {
  Pattern pattern{dag, UndirectedGraph(dag.size())};
  for (const Edge edge : reversibleEdges(dag)) {
    pattern.arrows.removeEdge(edge.from, edge.to);
    pattern.lines.addEdge(edge.from, edge.to);
  }
  return pattern;
}

std::optional<Orientation> ruleFor(const Pattern& pattern, Edge edge) {
  const auto [a, b] = edge;
  for (const NodeId w : pattern.arrows.parents(a)) {
    if (!pattern.adjacent(w, b)) return Orientation{edge, MeekRule::NoNewVStructure, {w}};
  }
  NodeSet beside;
  for (const NodeId w : pattern.arrows.parents(b)) {
    if (pattern.arrows.hasEdge(a, w)) return Orientation{edge, MeekRule::NoCycle, {w}};
    if (pattern.lines.adjacent(a, w)) beside.push_back(w);
  }
  for (const NodeId v : beside) {
    for (const NodeId w : beside) {
      if (v < w && !pattern.adjacent(v, w)) return Orientation{edge, MeekRule::NeitherOfThem, {v, w}};
    }
  }
  return std::nullopt;
}

std::optional<Orientation> nextOrientation(const Pattern& pattern) {
  for (NodeId a = 0; a < pattern.size(); ++a) {
    for (const NodeId b : pattern.lines.neighbours(a)) {
      std::optional<Orientation> found = ruleFor(pattern, {a, b});
      if (found && cycleThrough(pattern.arrows, found->edge).empty()) return found;
    }
  }
  return std::nullopt;
}

std::vector<Orientation> applyMeekRules(Pattern& pattern) {
  std::vector<Orientation> applied;
  while (std::optional<Orientation> next = nextOrientation(pattern)) {
    pattern.orient(next->edge);
    applied.push_back(std::move(*next));
  }
  return applied;
}

PatternMember memberOf(const Pattern& pattern) {
  PatternMember member{pattern.arrows, true};
  // Take away a node that can come last, with its lines pointing into it, until none is left.
  Pattern rest = pattern;
  std::vector<bool> taken(pattern.size());
  for (int left = pattern.size(); left > 0; --left) {
    NodeId last = kNoNode;
    int fewest = 0;
    for (NodeId node = pattern.size() - 1; node >= 0 && (last == kNoNode || fewest > 0); --node) {
      if (taken[node] || !rest.arrows.children(node).empty()) continue;
      const int made = newVStructuresAt(rest, node);
      if (last != kNoNode && made >= fewest) continue;
      last = node;
      fewest = made;
    }
    assert(last != kNoNode && "the arrows of a pattern make no cycle");
    member.exact = member.exact && fewest == 0;
    taken[last] = true;
    for (const NodeId tail : NodeSet(rest.lines.neighbours(last))) {
      member.dag.addEdge(tail, last);
      rest.lines.removeEdge(tail, last);
    }
    for (const NodeId parent : NodeSet(rest.arrows.parents(last))) rest.arrows.removeEdge(parent, last);
  }
  return member;
}

PatternDifference comparePatterns(const Pattern& found, const Pattern& truth) {
  PatternDifference result;
  for (NodeId a = 0; a < found.size(); ++a) {
    for (NodeId b = a + 1; b < found.size(); ++b) {
      const Edge asFound = edgeInPattern(found, a, b);
      const Edge asTrue = edgeInPattern(truth, a, b);
      if (!found.adjacent(a, b)) {
        if (truth.adjacent(a, b)) result.missing.push_back(asTrue);
      } else if (!truth.adjacent(a, b)) {
        result.extra.push_back(asFound);
      } else if (asFound != asTrue || found.lines.adjacent(a, b) != truth.lines.adjacent(a, b)) {
        result.misdirected.push_back(asFound);
      } else {
        ++result.same;
      }
    }
  }
  return result;
}

}  // namespace bayesball
