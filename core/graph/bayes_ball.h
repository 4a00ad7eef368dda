#pragma once

#include <cstdint>
#include <vector>

#include "core/graph/dag.h"
#include "core/graph/statement.h"
#include "core/graph/undirected_graph.h"

// R. D. Shachter, "Bayes-Ball: The Rational Pastime", UAI 1998. Time and memory are linear in nodes + edges.
namespace bayesball {

/// What the ball does at a node. The first four are the rules of a directed graph.
enum class BallRule : std::uint8_t {
  HiddenFromParent,    ///< Passes on to the children.
  HiddenFromChild,     ///< Goes to the parents and the children. The ball starts by this rule.
  ObservedFromParent,  ///< Bounces back to the parents.
  ObservedFromChild,   ///< Stops.
  HiddenNeighbour,     ///< Undirected: passes on to the neighbours.
  ObservedNeighbour,   ///< Undirected: stops.
};

BallRule ballRule(bool observed, bool fromParent);
bool sendsToParents(BallRule rule);
bool sendsToChildren(BallRule rule);

/// The ball arrives at `node`.
struct Visit {
  NodeId from = kNoNode;  ///< `kNoNode` where the ball is put down.
  NodeId node = kNoNode;
  BallRule rule = BallRule::HiddenFromChild;
  int sender = -1;  ///< The index of the visit that sent the ball here; -1 where it is put down.
};

struct BallTrace {
  /// Depth first, parents before children, so the ball rolls on from where it is whenever it can. A move
  /// that could lead nowhere new is left out, so no node is visited more than twice.
  std::vector<Visit> visits;
  /// By node: the ball touched it. An observed node can be visited, but is never d-connected.
  std::vector<bool> visited;
  /// By node: hidden and visited, that is, d-connected to the start. The start itself is included.
  std::vector<bool> connected;
};

/// `from` and `given` share no node.
BallTrace rollBall(const Dag& dag, const NodeSet& from, const NodeSet& given);
BallTrace rollBall(const UndirectedGraph& graph, const NodeSet& from, const NodeSet& given);

/// Whether the ball reached one of `nodes` as a hidden node.
bool reaches(const BallTrace& trace, const NodeSet& nodes);

bool dSeparated(const Dag& dag, const Statement& statement);
/// Whether removing `given` leaves no path between `from` and `to`.
bool separated(const UndirectedGraph& graph, const Statement& statement);

}  // namespace bayesball
