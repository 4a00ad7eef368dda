#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/inference/sampling/sample_trace.h"
#include "core/model/network.h"

namespace bayesball {

/// A model as Gibbs sampling reads it: P(x | all the others) is in proportion to the product of the factors
/// that hold x, since every other factor cancels.
class Conditionals {
 public:
  /// Takes the tables of the nodes that have numbers, or the potentials.
  explicit Conditionals(const Network& network);

  const std::vector<SharedFactor>& factors() const { return factors_; }
  /// The places in `factors` of those that hold the node, its own table first.
  const std::vector<int>& holding(NodeId node) const { return holding_[node]; }

  /// P(node | all the others), which lasts until the next call. `states` is by node, and must be possible.
  std::span<const double> of(NodeId node, const std::vector<int>& states);
  /// What `of` multiplies.
  std::vector<BlanketFactor> factorsAt(NodeId node, const std::vector<int>& states) const;
  std::size_t effortOf(NodeId node) const;

 private:
  const Network* network_;
  std::vector<SharedFactor> factors_;
  std::vector<std::vector<int>> holding_;
  std::vector<double> row_;
};

/// Turns logarithms, of which one at least is finite, into probabilities in the same proportion.
void normaliseLogs(std::vector<double>& row);

}  // namespace bayesball
