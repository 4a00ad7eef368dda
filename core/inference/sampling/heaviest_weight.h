#pragma once

#include <vector>

#include "core/inference/engine/task.h"
#include "core/model/network.h"

namespace bayesball {

/// Bounds, from the tables alone, the weight to be expected of the heaviest of n samples of likelihood
/// weighting.
///
/// No weight passes the product of each finding's largest likelihood. With many findings that is far too much
/// to ask of any sample, so the moments of the weight are used too: E[max w] ≤ (n E[wᵏ])^(1/k) for each k
/// ≥ 1. E[wᵏ] is bounded by mini-bucket elimination (Dechter and Rish 2003).
class HeaviestWeight {
 public:
  /// Takes about as long as `samples` samples. Until then, the bound is 1. The findings and their ancestors
  /// must have tables.
  Task compute(const Network& network, const Evidence& evidence, int samples, Effort& effort);
  /// For any number of samples from 1. It is −∞ only if the evidence is impossible.
  double logBound(int samples) const;

 private:
  static constexpr double kPowers[] = {2, 4, 16};

  double logLargest_ = 0;
  std::vector<double> logMoments_;  ///< For each of `kPowers`.
};

}  // namespace bayesball
