#pragma once

#include <optional>
#include <vector>

#include "core/base/error.h"
#include "core/graph/bayes_ball.h"
#include "core/model/network.h"

// The chain rule in any order, with each term cut down to the conditions that the graph needs. The kept sets
// are the parents in the minimal I-map for that order (Pearl 1988; Koller and Friedman 2009, section 3.4.1).
// A topological order takes nearly linear time; any other, up to a run of Bayes ball for each term.
namespace bayesball {

/// One term of the chain rule, P(node | all that come before it), and what the graph lets it drop.
struct ChainTerm {
  NodeId node = kNoNode;
  /// The conditions that stay, in the chain's order: the one smallest set of earlier variables that
  /// d-separates `node` from the other earlier ones.
  NodeSet kept;
  /// Every parent comes earlier and no descendant does. Then the local Markov property applies, and `kept`
  /// is the parents.
  bool local = true;
};

struct ChainRule {
  NodeSet fixed;  ///< The fixed parameters. They have no term, and are conditions of every term at first.
  std::vector<ChainTerm> terms;
  bool topological = true;
};

/// The most terms in an order that is not topological.
inline constexpr int kLargestUnorderedChain = 1000;

/// The variables that `order` leaves out follow it, parents first. For a directed network; needs no tables.
Result<ChainRule> chainRule(const Network& network, const NodeSet& order = {});

/// All the conditions of term `index`, in the chain's order and then the fixed parameters; and those that go.
NodeSet conditionsOf(const ChainRule& chain, int index);
NodeSet droppedFrom(const ChainRule& chain, int index);

/// A ball's attempt to get from a dropped condition to its term's variable, with the kept conditions given.
struct BlockedRoute {
  /// From the condition to the first node that blocks the path. Where a head-to-head node is opened by a
  /// descendant, the ball goes down to it and back.
  NodeSet walk;
  BallRule rule = BallRule::ObservedFromChild;  ///< What the ball does at the end of the walk.
  NodeId beyond = kNoNode;  ///< The path's next node, which that rule does not send it to.
};
/// Along a shortest path from any dropped condition of term `index`; nothing if there is no path. Linear.
std::optional<BlockedRoute> blockedRoute(const Dag& dag, const ChainRule& chain, int index);

/// The free numbers of a table P(node | given), taking two states for a variable that has none.
double parameterCount(const Network& network, NodeId node, const NodeSet& given);
/// Of the network's own tables; of the terms of a chain; and of one table over all the variables.
double parameterCount(const Network& network);
double parameterCount(const Network& network, const ChainRule& chain);
double jointParameterCount(const Network& network);

}  // namespace bayesball
