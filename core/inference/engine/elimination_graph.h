#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/inference/engine/lists.h"
#include "core/inference/engine/ordering.h"
#include "core/inference/engine/task.h"

// Greedy search for an elimination order (Koller and Friedman 2009, section 9.4.3): take the variable with
// the best score, join its neighbours by fill edges, remove it, and repeat. A variable with d neighbours
// costs up to d²/2 look-ups in a hash set. A new edge costs as many more as the lower degree of its two ends,
// and each score that changes costs O(log n) in a heap.
namespace bayesball {

/// The graph in which variables are neighbours if a factor mentions both, as they are eliminated one by one.
/// Each variable's fill is kept up to date edge by edge and never counted afresh, so that a hub with
/// thousands of neighbours costs no more than they do.
class EliminationGraph {
 public:
  struct Search {
    Heuristic heuristic = Heuristic::WeightedMinFill;
    std::uint64_t seed = 0;  ///< Other than 0, it perturbs the scores, which gives another order.
    double bound = 0;        ///< Other than 0, the search gives up once the tables hold more cells.
    bool asGiven = false;    ///< Takes the variables in the given order, to find what that costs.
    /// Variables that need no fill edge when they go first. They are left out of the graph and of the result.
    std::span<const NodeId> without;
    std::size_t heldBack = 0;  ///< So many of the first variables to eliminate wait for all the others.
  };

  /// Fills `ordering`; if it gives up, the order is incomplete and the cost is marked `atLeast`.
  Task findOrder(const Lists& scopes, std::span<const int> sizes, std::span<const NodeId> eliminate,
                 Search search, Effort& effort, Ordering& ordering);

  /// The start of the last order, for as long as it needed no fill edge. No other start would be better.
  struct Opening {
    std::size_t length = 0;
    OrderCost cost;
  };
  Opening opening() const { return opening_; }

 private:
  struct Vertex {
    double weight = 1;           ///< What it counts for in a fill edge.
    double neighbourWeight = 0;  ///< The sum over its neighbours.
    double fill = 0;             ///< The sum of weight × weight over its neighbours that are not adjacent.
    double noise = 1;
    std::int64_t logSize = 0;   ///< In fixed point, so that adding and taking away leave no residue.
    std::int64_t logCells = 0;  ///< Of it with its neighbours.
    int degree = 0;
    int firstLink = -1;
    int heapIndex = -1;  ///< −1 if it is not waiting to be chosen.
    bool changed = false;
    bool eliminated = false;
  };
  /// A variable that waits to be chosen. The lowest rank is eliminated next.
  struct Candidate {
    std::uint64_t rank;  ///< Its score and then its table's size, in one number that is quick to compare.
    NodeId node;

    bool precedes(Candidate other) const { return rank < other.rank + (node < other.node ? 1 : 0); }
  };
  /// An entry in a vertex's linked list of neighbours.
  struct Link {
    NodeId to;
    int next;
  };

  void reset(std::span<const int> sizes, std::size_t edges, const Search& search);
  std::size_t slotOf(NodeId a, NodeId b) const;
  bool adjacent(NodeId a, NodeId b) const { return edges_[slotOf(a, b)] != 0; }
  void growEdges();
  /// Makes `node` a neighbour of each of `others`, and returns the effort.
  std::size_t join(NodeId node, std::span<const NodeId> others);
  void addEdge(NodeId a, NodeId b);
  void findNeighbours(NodeId node, NodeSet& neighbours);
  void remove(NodeId node);

  void markChanged(NodeId node);
  void updateScores(Heuristic heuristic);
  Candidate candidate(NodeId node, Heuristic heuristic) const;
  void sift(Candidate moved, int heapIndex);
  void offer(std::span<const NodeId> nodes, Heuristic heuristic);
  NodeId takeBest();

  std::vector<Vertex> vertices_;
  std::vector<Link> links_;
  std::vector<std::uint64_t> edges_;  ///< A hash set, as a matrix would be quadratic.
  std::vector<Candidate> heap_;       ///< Binary, with the best first.
  NodeSet changed_;                   ///< The vertices whose scores are out of date.
  NodeSet neighbours_;                ///< Of the variable that is being eliminated.
  NodeSet scratch_;
  Opening opening_;
};

}  // namespace bayesball
