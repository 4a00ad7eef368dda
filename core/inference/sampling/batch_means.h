#pragma once

#include <vector>

namespace bayesball {

/// Counts how often a chain is in each of some states, and how much those counts are worth. A chain's samples
/// resemble their neighbours, but long stretches of it hardly do, so the spread between stretches gives the
/// variance of the whole: the method of batch means.
class BatchMeans {
 public:
  explicit BatchMeans(int stateCount = 0);

  /// For the sample at hand.
  void count(int state) { ++counts_[(state * kMostBatches) + fullBatches_]; }
  void endSample();

  /// The share of the samples that were in the state. There must be a sample.
  double share(int state) const;
  /// How many independent samples would fix that share as well: from 1 to as many as there are.
  double worth(int state) const;

 private:
  /// When so many are full, each two become one.
  static constexpr int kMostBatches = 32;

  std::vector<int> counts_;  ///< By state, then by batch.
  int samples_ = 0;
  int batchSize_ = 1;
  int fullBatches_ = 0;
};

}  // namespace bayesball
