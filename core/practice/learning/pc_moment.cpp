#include "core/practice/learning/pc_moment.h"

#include <algorithm>
#include <cstddef>

#include "core/graph/bayes_ball.h"

namespace bayesball {
namespace {

bool isAbout(const IndependenceTest& test, NodeId a, NodeId b) {
  return test.x == std::min(a, b) && test.y == std::max(a, b);
}

UndirectedGraph graphBeforeRound(const PcTrace& trace, std::size_t round) {
  UndirectedGraph graph = completeGraph(trace.skeleton.size());
  for (const IndependenceTest& removal : trace.removals) {
    if (removal.given.size() < round) graph.removeEdge(removal.x, removal.y);
  }
  return graph;
}

std::vector<PcMoment::Test> testsInRound(const Dag& truth, const UndirectedGraph& graph, Edge edge,
                                         std::size_t round) {
  const Mask ends = bit(edge.from) | bit(edge.to);
  const Mask byFirst = bitsOf(graph.neighbours(edge.from)) & ~ends;
  const Mask bySecond = bitsOf(graph.neighbours(edge.to)) & ~ends;
  std::vector<PcMoment::Test> tests;
  for (Mask set = 0; set <= (byFirst | bySecond); ++set) {
    if (countOf(set) != static_cast<int>(round) || ((set & ~byFirst) != 0 && (set & ~bySecond) != 0))
      continue;
    tests.push_back({set, dSeparated(truth, {{edge.from}, {edge.to}, nodesOf(set)})});
  }
  return tests;
}

}  // namespace

std::optional<PcStage> pcStageNamed(std::string_view name) {
  const auto* found = std::ranges::find(kPcStageNames, name);
  if (found == std::end(kPcStageNames)) return std::nullopt;
  return static_cast<PcStage>(found - kPcStageNames);
}

PcMoment::PcMoment(const Dag& truth, Edge asked, PcStage atStage)
    : edge(asked), stage(atStage), trace(runPc(truth)) {
  const auto [x, y] = edge;
  if (stage == PcStage::Tests) {
    const bool stays = trace.skeleton.adjacent(x, y);
    std::size_t round = stays ? 1 : removalOf(x, y).given.size();
    if (stays && testsInRound(truth, graphBeforeRound(trace, round), edge, round).empty()) round = 0;
    before = after = undirectedPattern(graphBeforeRound(trace, round));
    tests = testsInRound(truth, before.lines, edge, round);
    if (!stays) after.lines.removeEdge(x, y);
    return;
  }
  before = after = undirectedPattern(trace.skeleton);
  for (const PcCollider& collider : trace.colliders) drawVStructure(after, collider.shape);
  if (stage == PcStage::Rules) {
    before = after;
    after = trace.pattern;
  }
  for (const Edge side : {edge, Edge{y, x}}) {
    for (const NodeId other : trace.skeleton.neighbours(side.to)) {
      if (other != side.from && !trace.skeleton.adjacent(other, side.from))
        triples.push_back({side.from, side.to, other});
    }
  }
}

EdgeFate PcMoment::fate() const {
  if (after.lines.adjacent(edge.from, edge.to)) return EdgeFate::Kept;
  if (!after.adjacent(edge.from, edge.to)) return EdgeFate::Removed;
  return contains(after.arrows.parents(edge.to), edge.from) ? EdgeFate::Forth : EdgeFate::Back;
}

const IndependenceTest& PcMoment::removalOf(NodeId a, NodeId b) const {
  return *std::ranges::find_if(trace.removals,
                               [&](const IndependenceTest& test) { return isAbout(test, a, b); });
}

}  // namespace bayesball
