#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "core/graph/dag.h"
#include "core/inference/engine/task.h"
#include "core/learning/family_fits.h"
#include "core/learning/hill_climbing.h"

namespace bayesball {

/// A graph that knows the gain of every move from it. A move changes one family or two, so only those are
/// counted again, and only if they have not been met before.
class ClimbGraph {
 public:
  explicit ClimbGraph(Effort& effort) : effort_(effort) {}

  /// Starts at `climb.start`, and sets the climb's rows, cases and score. It comes before all else.
  Task start(const Dataset& data, Climb& climb);
  Task change(ClimbMove move);

  const Dag& dag() const { return dag_; }
  /// Sorted, and valid until `trim`.
  const NodeSet& parents(NodeId node) const { return families_[node]->parents; }
  /// Whether the edge is covered, or would be once added.
  bool isTied(Edge edge) const;
  /// The `count` best moves of edges into `heads`, among those that gain more than `least`. Gains that differ
  /// only by rounding are equal, and then the first found is first.
  std::vector<ClimbMove> bestMoves(const NodeSet& heads, std::size_t count, double least);

  /// Marks the node's present family. False if it bore this mark already.
  bool markFamily(NodeId node, int mark);
  /// Forgets the families that are not in the graph, if they take much memory.
  void trim();
  std::size_t familiesMet() const { return familiesMet_; }

 private:
  struct Family {
    NodeSet parents;
    double parameters = 0;
    std::vector<double> fits;   ///< From `FamilyFitter::fit`.
    std::vector<double> gains;  ///< In BIC, when each node joins the parents or leaves them, cycles aside.
    double bestGain = 0;
    int mark = 0;
  };

  bool recall(NodeId node);
  Task count(NodeId node);
  void listGains(NodeId node);
  Score toggleGain(NodeId parent, NodeId node) const;
  bool closesCycle(const ClimbMove& move);

  Effort& effort_;
  FamilyFitter fitter_;
  double price_ = 0;
  double rounding_ = 0;
  Dag dag_;
  std::vector<std::vector<std::unique_ptr<Family>>> known_;  ///< By node.
  std::vector<Family*> families_;                            ///< Those of `dag_`.
  std::size_t familiesMet_ = 0;
  std::size_t metAtLastTrim_ = 0;

  // Kept between checks for a cycle, so that a check takes time only for the nodes that it reaches.
  NodeSet pending_;
  std::vector<std::size_t> reachedInCheck_;
  std::size_t cycleChecks_ = 0;
};

}  // namespace bayesball
