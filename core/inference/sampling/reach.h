#pragma once

#include <vector>

#include "core/inference/engine/task.h"
#include "core/inference/sampling/conditionals.h"
#include "core/inference/sampling/possible_states.h"
#include "core/model/network.h"

namespace bayesball {

/// Variables whose possible joint states may not all be reached from one another.
struct Knot {
  NodeSet nodes;
  bool isProved = false;  ///< They cannot; otherwise the states were too many to try.
};

/// Gibbs sampling changes one variable at a time, and never enters a state of probability 0. So zeros can cut
/// the possible states into islands, and the chain stays on the one where it starts. This finds the variables
/// among `nodes` for which that cannot be ruled out; if there are none, the chain reaches every possible
/// state.
///
/// 1. If a variable can always go from state a to state b, whatever the others are, then a is dropped. Every
///    path has its image with b for a, so the islands stay as many as they were.
/// 2. What is left falls into groups that share no zero. A small group's joint states are searched.
///
/// `possible` is settled, and holds a possible state. No variable outside `nodes` that has a choice of states
/// shares a factor with one inside.
Task findKnots(const Network& network, const Conditionals& model, PossibleStates possible,
               const NodeSet& nodes, std::vector<Knot>& knots, Effort& effort);

/// `node`, and the variables with a choice of states that factors join to it through others of their kind,
/// nearest first. With `byZeros`, only factors with a 0 count. It leaves out those in `seen`, and adds to it.
NodeSet groupOf(NodeId node, const Conditionals& model, const PossibleStates& possible, bool byZeros,
                std::vector<bool>& seen);

}  // namespace bayesball
