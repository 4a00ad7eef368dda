#pragma once

#include <cstddef>
#include <vector>

#include "core/model/dataset.h"

// The likelihood-ratio test of x ⫫ y | given. A *stratum* is one combination of the states of `given`. If the
// statement holds, a cell of a stratum is expected to have E = (its row's total)(its column's total) / (the
// stratum's total) cases. With O observed, G² = 2 Σ O ln(O / E) then has about a χ² distribution.
namespace bayesball {

inline constexpr double kUsualLevel = 0.05;
/// A test with more cells is not made: even a million rows would leave them too thin. Any two columns fit.
inline constexpr std::size_t kMostTestCells = 1 << 18;
/// Cochran's rule for trusting the χ² distribution: at most a fifth of the cells expect fewer cases than
/// this.
inline constexpr double kLeastExpectedCount = 5;

struct IndependenceTest {
  NodeId x = kNoNode;
  NodeId y = kNoNode;
  NodeSet given;
  double statistic = 0;  ///< G².
  double freedom = 0;    ///< (states of x − 1)(states of y − 1)(strata), whether or not a stratum has cases.
  double logP = 0;       ///< The logarithm of the p-value.
  double cases = 0;      ///< The weight of the rows that give all of its variables; the others are not used.
  bool thin = false;     ///< The counts break Cochran's rule, so the p-value is only a rough guide.
  /// In no stratum do both x and y vary, as when `given` has a copy of one. The test could not have found
  /// anything.
  bool vacuous = false;

  double p() const;
  /// Whether it finds a dependence. If not, that is no proof of independence.
  bool rejects(double level) const { return p() <= level; }
};

/// Whether the test would have at most `kMostTestCells` cells, as the functions below require.
bool isTestable(const Dataset& data, NodeId x, NodeId y, const NodeSet& given);
/// One `countRows`, and a pass over its cells.
IndependenceTest testIndependence(const Dataset& data, NodeId x, NodeId y, const NodeSet& given);
/// About what that takes, in the units of `Effort`.
std::size_t effortOfTest(const Dataset& data, NodeId x, NodeId y, const NodeSet& given);

/// The indices of the tests by their p-values; equal ones keep their order.
std::vector<int> orderByP(const std::vector<IndependenceTest>& tests, bool smallestFirst);

struct TestStratum {
  std::vector<int> states;  ///< Of `given`, in its order.
  /// By the state of x, and within it the state of y.
  std::vector<double> observed;
  std::vector<double> expected;
  double cases = 0;
  double statistic = 0;  ///< Its share of G².
};
/// The counts behind a test: the strata that have cases, the last of `given` varying fastest.
std::vector<TestStratum> strataOf(const Dataset& data, NodeId x, NodeId y, const NodeSet& given);

}  // namespace bayesball
