#pragma once

#include <cstddef>
#include <vector>

#include "core/base/random.h"
#include "core/inference/sampling/error_bar.h"
#include "core/inference/sampling/sample_trace.h"
#include "core/model/network.h"

namespace bayesball {

/// Many samples of rejection or likelihood weighting, drawn side by side: one node at a time for them all. So
/// the inner loops are short, stay within one table, and have no branch that depends on a random number.
class Batch {
 public:
  /// `order` has the nodes to draw, parents first, and `observed` the evidence by node. With `rejects`, a
  /// finding makes a sample's weight 1 or 0, as if it had been drawn and compared.
  Batch(const Network& network, NodeSet order, std::vector<int> observed, bool rejects);

  /// The most samples that it holds: fewer on a large network, so that a batch fits in a slice.
  int capacity() const { return capacity_; }
  std::size_t effortOfSample() const { return effortOfSample_; }

  void draw(int count, Random& random);
  /// Makes it a batch of this one sample.
  void hold(const TracedSample& sample);

  /// How many samples have any weight.
  int kept() const { return kept_; }
  /// ln of the heaviest weight, if any is kept.
  double logHeaviest() const { return logHeaviest_; }
  /// Makes the heaviest weight `heaviest`, and the others in proportion. Returns their sums.
  WeightSums rescale(double heaviest);
  /// Adds each sample's weight to `sums[its state of node]`.
  void tally(NodeId node, WeightSums* sums) const;

 private:
  int* statesOf(NodeId node) { return &states_[static_cast<std::size_t>(places_[node]) * capacity_]; }
  void findRows(const Factor& table);
  void drawStates(const Factor& table, int* states, Random& random);
  void weigh(const double* likelihoods);
  void reject(const double* likelihoods, Random& random);
  void findHeaviest();

  const Network* network_;
  NodeSet order_;
  std::vector<int> observed_;
  bool rejects_;
  std::vector<int> places_;  ///< By node: where it is in `order_`.
  std::size_t effortOfSample_ = 0;
  int capacity_ = 0;

  int count_ = 0;
  std::vector<int> states_;  ///< By place, then by sample.
  std::vector<int> rows_;    ///< By sample: the first cell of its row in the table at hand.
  /// By sample. Its weight is `weights_` times the exponential of `logs_`, which is 0 unless the product
  /// would have underflowed.
  std::vector<double> weights_;
  std::vector<double> logs_;
  bool usesLogs_ = false;
  int kept_ = 0;
  double largest_ = 0;  ///< Of `weights_`.
  double logHeaviest_ = 0;
};

}  // namespace bayesball
