#pragma once

#include <cstddef>
#include <vector>

#include "core/graph/dag.h"
#include "core/inference/engine/task.h"
#include "core/learning/scores.h"
#include "core/model/dataset.h"

// The tree under which the data are most likely (Chow and Liu 1968). An edge adds N times the mutual
// information of its ends to the log-likelihood, whichever way it points, so the best tree is the heaviest
// spanning tree, which Kruskal's algorithm finds. Only the complete rows are used.
namespace bayesball {

struct TreeStep {
  Edge pair;               ///< `from` is the earlier column.
  double information = 0;  ///< I(from; to), in nats.
  bool isTaken = false;    ///< Otherwise it would close a cycle.
};

struct ChowLiuTree {
  std::size_t rows = 0;  ///< The complete ones. With none, every information is 0.
  double cases = 0;      ///< Their weight: N.
  /// I(a; b) is `information[a][b]`. The diagonal holds each column's entropy.
  std::vector<std::vector<double>> information;
  /// The pairs, most informative first and equal ones in the order of the columns, up to the one that
  /// completes the tree. It spans every column, even one that tells nothing about the others.
  std::vector<TreeStep> steps;
  Dag dag;  ///< The tree, pointing away from the root. Every root gives an equivalent graph.
  Score score;
};

/// The same tree with every arrow pointing away from `root`.
Dag rootedAt(const Dag& tree, NodeId root);
/// The nodes on the tree's path from `pair.from` to `pair.to`: the cycle that a skipped pair would close.
NodeSet pathInTree(const Dag& tree, Edge pair);

/// Finds the tree in slices. To cancel it, stop calling `work`.
class TreeFinder {
 public:
  /// `data` must outlive this.
  explicit TreeFinder(const Dataset& data, NodeId root = 0);
  TreeFinder(const TreeFinder&) = delete;
  TreeFinder& operator=(const TreeFinder&) = delete;

  /// Works for a few milliseconds. True once it is done.
  bool work();
  double progress() const { return progress_; }
  /// Once it is done.
  const ChowLiuTree& result() const { return tree_; }

 private:
  Task run(const Dataset& data, NodeId root);

  ChowLiuTree tree_;
  double progress_ = 0;
  Effort effort_;
  Task task_;
};

ChowLiuTree chowLiu(const Dataset& data, NodeId root = 0);

}  // namespace bayesball
