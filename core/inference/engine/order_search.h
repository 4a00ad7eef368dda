#pragma once

#include <cstddef>
#include <vector>

#include "core/graph/node.h"
#include "core/inference/engine/elimination_graph.h"
#include "core/inference/engine/lists.h"
#include "core/inference/engine/ordering.h"
#include "core/inference/engine/task.h"

// Looks for a cheap elimination order by one greedy search after another, for as long as that is likely to
// save more than it costs.
namespace bayesball {

inline constexpr double kEffortPerCell = 6;  ///< Of passing messages both ways.

/// The factors of one tree, and the best elimination order found for them. Its variables have local numbers,
/// from 0, so that a small part of a large network is quick to order.
struct Subnetwork {
  NodeSet sinks;  ///< It holds their ancestors, and those of the evidence.
  std::vector<int> factors;
  NodeSet variables;                  ///< By local number: the node.
  std::vector<int> sizes;             ///< By local number.
  Lists scopes;                       ///< Of `factors`, in local numbers.
  std::size_t maximised = 0;          ///< So many of the first variables are, and so must be eliminated last.
  Ordering best;                      ///< In local numbers.
  EliminationGraph::Opening opening;  ///< Of `best`. Later searches keep it, and order only the rest.
  int trials = 0;                     ///< The greedy searches so far.
  double trialEffort = 0;             ///< Of the first, which predicts that of the others.

  double cells() const { return best.cost.cells; }
  /// False if every search gave up, so that `cells` is only a lower bound.
  bool ordered() const { return !best.cost.atLeast; }
};

class OrderSearch {
 public:
  explicit OrderSearch(Effort& effort) : effort_(effort) {}

  /// Tries one heuristic, and the others if they are worth it. Each gives up past `mostCells`.
  Task begin(Subnetwork& subnetwork, double mostEffort, double mostCells);
  /// Tries them again with random noise, on a subnetwork that is ordered.
  Task restart(Subnetwork& subnetwork, double mostEffort);

 private:
  Task tryOrders(Subnetwork& subnetwork, int mostTrials, double mostEffort, double mostCells);

  Effort& effort_;
  NodeSet numbers_;  ///< 0, 1, 2, …
  EliminationGraph graph_;
  Ordering candidate_;
};

}  // namespace bayesball
