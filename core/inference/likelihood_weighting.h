#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/inference/posterior.h"
#include "core/random.h"

namespace bayesball {

struct Estimate {
  Posterior posterior;  ///< Has no marginals if every sample had weight 0, which proves nothing.
  /// Like the marginals: half the width of an approximate 95% interval about each.
  std::vector<std::vector<double>> errors;
  int samples = 0;
  double effectiveSamples = 0;  ///< (Σ w)² / Σ w²: about how many unweighted samples would be as good.
};

/// Likelihood weighting (Fung and Chang 1989; Shachter and Peot 1989), for a Bayesian network. Each sample is
/// drawn from the tables, parents first, with the evidence held fixed, and weighted by the evidence's
/// probability given its parents there.
class LikelihoodWeighting {
 public:
  /// `network` must outlive this. The targets, the evidence and their ancestors must have tables.
  LikelihoodWeighting(const Network& network, NodeSet targets, const Evidence& evidence, int samples,
                      std::uint64_t seed = 1);

  /// Draws for a few milliseconds at most. True once all the samples are drawn.
  bool work();
  double progress() const { return static_cast<double>(drawn_) / samples_; }
  /// From the samples so far.
  Estimate estimate() const;

 private:
  struct Sums {
    double weights = 0;
    double squares = 0;
  };

  /// Returns the logarithm of the sample's weight.
  double draw();
  void count(double logWeight);

  const Network* network_;
  NodeSet targets_;
  NodeSet order_;
  std::vector<int> observed_;
  std::vector<int> states_;
  int samples_;
  int drawn_ = 0;
  Random random_;
  double logUnit_ = 0;  ///< Weights are summed as shares of the largest so far, so that none underflows.
  Sums total_;
  std::vector<std::size_t> starts_;  ///< By target: where its states are in `sums_`.
  std::vector<Sums> sums_;
};

}  // namespace bayesball
