#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>

#include "core/base/error.h"
#include "core/inference/engine/posterior.h"
#include "core/inference/sampling/sampler.h"
#include "core/views/kit/workspace.h"
#include "core/views/sampling/sample_question.h"

namespace bayesball {

inline constexpr int kThousandSamples = 1000;
inline constexpr int kAllSamples = 100'000;

/// How far a method has got towards some number of samples.
struct Reached {
  std::span<const Estimate> checkpoints;  ///< Valid until there is more work.
  bool isShort = false;                   ///< It is still at work, or was cancelled.
  std::optional<Error> error;             ///< Why it has nothing to show, other than too rare evidence.
};

/// The long work of Sample: the exact answer, and one long run for each method. A run goes only as far as a
/// step has asked. All of it is kept in the workspace, so no sample is drawn twice.
class SampleRuns {
 public:
  /// `question` must have no fault. Starts on the exact answer.
  SampleRuns(std::shared_ptr<const Network> model, const SampleQuestion& question, Workspace* workspace);

  /// Null while it is pending, and where the network is too large for it.
  const Posterior* exact() const;
  /// The evidence is impossible, or the model has no distribution.
  std::optional<Error> problem() const;
  /// Asks for so many samples, and spends a few slices on them at once.
  Reached upTo(SamplingMethod method, int samples);

  std::optional<double> progress() const;
  void work();
  /// The samples so far stay. The next walkthrough on the same question goes on from them.
  void cancel() { cancelled_ = true; }
  bool isCancelled() const { return cancelled_; }

 private:
  struct Run;
  struct Kept;

  void workAtOnce();
  bool isBehind(int method) const;

  SampleQuestion question_;
  std::shared_ptr<Kept> kept_;
  std::array<std::shared_ptr<Run>, 4> runs_;  ///< By method.
  std::array<int, 4> wanted_{};
  bool cancelled_ = false;
};

}  // namespace bayesball
