#pragma once

#include <vector>

#include "core/inference/engine/task.h"
#include "core/learning/independence_test.h"
#include "core/model/network.h"

// Holding a graph to the data. For each two variables without an edge, a smallest set that separates them
// gives one statement, and each statement gets a G² test. Holm's method (1979) then keeps the chance of
// wrongly failing any of them within the level, however the tests depend on each other.
namespace bayesball {

inline constexpr int kMostTestedNodes = 200;

struct ImpliedTest {
  IndependenceTest test;
  /// The logarithm of Holm's adjusted p-value: the least level at which the statement fails.
  double logAdjusted = 0;

  bool fails(double level) const;
};

struct GraphTestResult {
  std::vector<ImpliedTest> tests;  ///< The smallest p-value first.
  int inseparable = 0;             ///< Pairs without an edge that no set of measured variables separates.
  int untestable = 0;              ///< Statements whose test would have too many cells.
};

/// Sorts the tests, and adjusts the k-th smallest of m p-values to (m − k + 1) p, but to no more than 1 and
/// no less than the one before.
std::vector<ImpliedTest> adjustByHolm(std::vector<IndependenceTest> tests);

/// Runs the tests in slices. To cancel it, stop calling `work`.
class GraphTest {
 public:
  /// Column i of `data` is node i, and is read only if that node is an ordinary one: so make a node latent if
  /// it has no column. `graph` has at most `kMostTestedNodes` nodes. Both must outlive this.
  GraphTest(const Network& graph, const Dataset& data);
  GraphTest(const GraphTest&) = delete;
  GraphTest& operator=(const GraphTest&) = delete;

  /// Works for a few milliseconds, or for one test. True once it is done.
  bool work();
  double progress() const { return progress_; }
  /// Once it is done.
  const GraphTestResult& result() const { return result_; }

 private:
  Task run(const Network& graph, const Dataset& data);

  GraphTestResult result_;
  double progress_ = 0;
  Effort effort_;
  Task task_;
};

GraphTestResult testGraph(const Network& graph, const Dataset& data);

}  // namespace bayesball
