#pragma once

#include <cstdint>
#include <vector>

#include "core/inference/engine/forest.h"
#include "core/inference/engine/relevance.h"

// Chooses the junction trees for a question, from scopes alone. Elimination orders come from greedy searches
// with random restarts (as in Kask, Gelfand, Otten and Dechter 2011), and the one with the fewest cells wins.
// A posterior needs only the ancestors of its variable and of the evidence. So where one tree for all the
// targets would be large, several trees over overlapping subnetworks are often far smaller together
// (relevance-based decomposition, Lin and Druzdzel 1997).
//
// It costs one greedy search at least. Each further stage may spend a share of the effort that propagation
// is predicted to take, up to a fixed limit.
namespace bayesball {

/// The junction trees for a question, with what they take for granted.
struct Plan {
  enum class Role : std::uint8_t {
    Certain,      ///< Its table is left out as all ones.
    InEveryTree,  ///< So it may be observed later without a new plan.
    Other,
  };

  Forest forest;  ///< Has no vertices if the size is only a lower bound.
  TreeSize size;
  NodeSet targets;
  NodeSet nodes;            ///< The relevant ones.
  std::vector<Role> roles;  ///< By node.

  bool fits(Budget budget) const {
    return !size.atLeast && size.cells <= budget.cells && size.bytes <= budget.bytes;
  }
};

/// With `Reduction::Sum`, trees that give each target's posterior. With `Max`, one tree that sums out all
/// other variables and then maximises over the targets. A plan past the budget is made all the same.
Task makePlan(const Network& network, const Relevance& relevance, const NodeSet& targets, Reduction reduction,
              Budget budget, Effort& effort, Plan& plan);

/// How long planning will take is not known, so its progress creeps up on the first fifth of the whole.
double planningProgress(const Effort& effort);

/// Whether a plan for a network of the same shape holds for this question too, and is worth keeping.
bool serves(const Plan& plan, const Network& network, const Relevance& relevance, const NodeSet& targets);

}  // namespace bayesball
