#include "core/graph/bayes_ball.h"

#include <algorithm>
#include <cstddef>

namespace bayesball {
namespace {

/// A visit that may still send the ball on, and how many of the node's neighbours it has tried.
struct Turn {
  int visit = 0;
  std::size_t tried = 0;
};

BallTrace emptyTrace(int size) { return {{}, std::vector<bool>(size), std::vector<bool>(size)}; }

void record(BallTrace& trace, std::vector<Turn>& turns, const Visit& visit, bool observed) {
  turns.push_back({static_cast<int>(trace.visits.size()), 0});
  trace.visits.push_back(visit);
  trace.visited[visit.node] = true;
  trace.connected[visit.node] = !observed;
}

}  // namespace

BallRule ballRule(bool observed, bool fromParent) {
  if (observed) return fromParent ? BallRule::ObservedFromParent : BallRule::ObservedFromChild;
  return fromParent ? BallRule::HiddenFromParent : BallRule::HiddenFromChild;
}

bool sendsToParents(BallRule rule) {
  return rule == BallRule::HiddenFromChild || rule == BallRule::ObservedFromParent;
}

bool sendsToChildren(BallRule rule) {
  return rule == BallRule::HiddenFromChild || rule == BallRule::HiddenFromParent;
}

BallTrace rollBall(const Dag& dag, const NodeSet& from, const NodeSet& given) {
  const std::vector<bool> observed = maskOf(given, dag.size());
  std::vector<bool> cameFromParent(dag.size());
  std::vector<bool> cameFromChild(dag.size());
  BallTrace trace = emptyTrace(dag.size());
  std::vector<Turn> turns;

  const auto arrive = [&](int sender, NodeId node, bool fromParent) {
    std::vector<bool>& came = fromParent ? cameFromParent : cameFromChild;
    if (came[node]) return;
    came[node] = true;
    // A hidden node that is met from a child sends the ball everywhere: meeting it again adds nothing.
    if (!observed[node]) cameFromParent[node] = true;
    const NodeId previous = sender < 0 ? kNoNode : trace.visits[sender].node;
    record(trace, turns, {previous, node, ballRule(observed[node], fromParent), sender}, observed[node]);
  };

  for (const NodeId start : from) {
    arrive(-1, start, false);
    while (!turns.empty()) {
      const int sender = turns.back().visit;
      const std::size_t next = turns.back().tried++;
      const Visit visit = trace.visits[sender];
      const std::size_t upward = sendsToParents(visit.rule) ? dag.parents(visit.node).size() : 0;
      const std::size_t downward = sendsToChildren(visit.rule) ? dag.children(visit.node).size() : 0;
      if (next < upward) {
        arrive(sender, dag.parents(visit.node)[next], false);
      } else if (next < upward + downward) {
        arrive(sender, dag.children(visit.node)[next - upward], true);
      } else {
        turns.pop_back();
      }
    }
  }
  return trace;
}

BallTrace rollBall(const UndirectedGraph& graph, const NodeSet& from, const NodeSet& given) {
  const std::vector<bool> observed = maskOf(given, graph.size());
  BallTrace trace = emptyTrace(graph.size());
  std::vector<Turn> turns;
  for (const NodeId start : from) {
    if (!trace.visited[start]) record(trace, turns, {kNoNode, start, BallRule::HiddenNeighbour, -1}, false);
    while (!turns.empty()) {
      const int sender = turns.back().visit;
      const std::size_t next = turns.back().tried++;
      const NodeId here = trace.visits[sender].node;
      if (observed[here] || next == graph.neighbours(here).size()) {
        turns.pop_back();
      } else if (const NodeId node = graph.neighbours(here)[next]; !trace.visited[node]) {
        const BallRule rule = observed[node] ? BallRule::ObservedNeighbour : BallRule::HiddenNeighbour;
        record(trace, turns, {here, node, rule, sender}, observed[node]);
      }
    }
  }
  return trace;
}

bool reaches(const BallTrace& trace, const NodeSet& nodes) {
  return std::ranges::any_of(nodes, [&](NodeId node) { return trace.connected[node]; });
}

bool dSeparated(const Dag& dag, const Statement& statement) {
  return !reaches(rollBall(dag, statement.from, statement.given), statement.to);
}

bool separated(const UndirectedGraph& graph, const Statement& statement) {
  return !reaches(rollBall(graph, statement.from, statement.given), statement.to);
}

}  // namespace bayesball
