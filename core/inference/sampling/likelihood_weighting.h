#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/random.h"
#include "core/inference/engine/posterior.h"
#include "core/inference/engine/task.h"
#include "core/inference/sampling/error_bar.h"
#include "core/inference/sampling/sampler.h"

namespace bayesball {

/// Likelihood weighting (Fung and Chang 1989; Shachter and Peot 1989), for a Bayesian network. Each sample is
/// drawn from the tables, parents first, with the evidence held fixed, and weighted by the evidence's
/// probability given its parents there. A sample reads one row of each table that matters: those of the
/// targets, the evidence and their ancestors. The error falls as 1/√samples, and grows as the evidence gets
/// rare.
class LikelihoodWeighting {
 public:
  /// `network` must outlive this. The targets, the evidence and their ancestors must have tables.
  LikelihoodWeighting(const Network& network, NodeSet targets, Evidence evidence, int samples,
                      std::uint64_t seed = 1);
  LikelihoodWeighting(const LikelihoodWeighting&) = delete;
  LikelihoodWeighting& operator=(const LikelihoodWeighting&) = delete;

  /// Works for a few milliseconds at most. True once it is done.
  bool work();
  double progress() const { return drawn_ / (samples_ + 1.0); }
  /// From the samples so far.
  Estimate estimate() const;
  /// Once it is done, why no sample had any weight, if none had:
  ///   ImpossibleEvidence  as from `Engine`
  ///   TooLarge            the evidence is too rare for so few samples, or the network too large to tell
  const std::optional<Error>& problem() const { return problem_; }

 private:
  Task run();
  /// Returns the logarithm of the sample's weight.
  double drawSample();
  void tally(double logWeight);
  Task findProblem();

  const Network* network_;
  NodeSet targets_;
  Evidence evidence_;
  NodeSet order_;  ///< The nodes that matter, parents first.
  std::vector<int> observed_;
  std::vector<int> states_;
  int samples_;
  int drawn_ = 0;
  Random random_;
  double logHeaviest_ = 0;  ///< Of the weights that might be drawn.
  double logUnit_ = 0;      ///< Weights are summed as shares of the largest so far, so that none underflows.
  WeightSums total_;
  std::vector<std::size_t> starts_;  ///< By target: where its states are in `sums_`.
  std::vector<WeightSums> sums_;
  std::optional<Error> problem_;
  Effort effort_;
  Task task_;
};

}  // namespace bayesball
