#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/base/error.h"
#include "core/inference/engine/posterior.h"
#include "core/inference/engine/task.h"
#include "core/inference/sampling/sample_trace.h"
#include "core/inference/sampling/sampling_question.h"
#include "core/model/network.h"

namespace bayesball {

struct Estimate {
  /// Has no marginals if no sample was kept. Gibbs sampling does not estimate P(evidence), and gives NaN.
  Posterior posterior;
  /// Like the marginals: half the width of a 95% interval about each. 1 says that nothing is known.
  std::vector<std::vector<double>> errors;
  int samples = 0;
  int kept = 0;                 ///< The others were rejected, or had weight 0.
  double effectiveSamples = 0;  ///< 0 if none was kept, and otherwise at least 1.

  /// Gibbs: variables that the tables' zeros tie together, so that the chain cannot be shown to reach all
  /// their possible states. Every target that depends on them has errors of 1.
  NodeSet stuck;
  bool isSurelyStuck = false;  ///< It is proved that the chain cannot reach them all.
  /// Gibbs: the other targets about which chains from other starts disagreed for long. Their errors are wide.
  NodeSet slow;
};

/// Says why the chain is stuck, and names the variables. For an estimate whose `stuck` is not empty.
Message whyStuck(const Network& network, const Estimate& estimate);

/// The first checkpoint after so many samples: 1 to 10, then 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 120 …
int nextCheckpoint(int samples);

class SampleSource;

/// Estimates P(x | evidence) for each target x, in slices. To cancel it, stop calling `work`.
class Sampler {
 public:
  /// `network` must outlive this.
  Sampler(const Network& network, SamplingQuestion question);
  Sampler(const Sampler&) = delete;
  Sampler& operator=(const Sampler&) = delete;
  ~Sampler();

  /// Works for a few milliseconds at most. True once it is done.
  bool work();
  double progress() const;
  /// From the samples so far.
  Estimate estimate() const;
  /// If the question keeps them: the estimate at each checkpoint so far, and after the last sample.
  const std::vector<Estimate>& checkpoints() const { return checkpoints_; }
  /// Once it is done, why no sample was kept, if none was. The counts and checkpoints still hold.
  ///   those of `faultInSampling`
  ///   ImpossibleEvidence  as from `Engine`
  ///   InvalidQuestion     Gibbs: the given start is impossible
  ///   TooLarge            the evidence is too rare for so few samples, or the network too large to tell; or
  ///                       Gibbs sampling found no possible state to start in
  const std::optional<Error>& problem() const { return problem_; }

 private:
  Task run();

  const Network* network_;
  SamplingQuestion question_;
  std::unique_ptr<SampleSource> source_;
  std::vector<Estimate> checkpoints_;
  std::optional<Error> problem_;
  Effort effort_;
  Task task_;
};

}  // namespace bayesball
