#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/base/error.h"
#include "core/inference/traced/markov_chain.h"
#include "core/model/sequence.h"

// Filtering, smoothing and the most probable path (Russell and Norvig, "Probabilistic reasoning over time"),
// each in O(steps × states²). Messages are kept as logarithms. Rescaling alone would not do: a state that
// thousands of findings have made less likely than 1e-308 may be the only one that the next finding allows.
namespace bayesball {

/// A message is kept for every step, so steps × joint states may not pass this.
inline constexpr int kMostTrellisCells = 10'000 * kMostJointStates;

/// A model of two slices, as a chain on the joint state. The last state variable varies fastest.
struct HiddenMarkovModel {
  std::shared_ptr<const Network> network;
  Slices slices;
  MarkovChain chain;
};

/// `slices` is what `readSlices` gave for this network.
HiddenMarkovModel hiddenMarkovModel(std::shared_ptr<const Network> network, Slices slices);
/// A joint state as findings on the later slice.
Evidence jointState(const HiddenMarkovModel& model, int state);
/// P(findings | x) at this step of a sequence. A finding on the state itself gives 0 where it disagrees.
ByState likelihood(const HiddenMarkovModel& model, const Evidence& findings, int step);

/// About how many multiplications a step takes, and how many make a slice of work.
int workOfStep(const HiddenMarkovModel& model);
inline constexpr int kWorkInSlice = 1'000'000;

ByState logarithms(ByState values);
ByState exponentials(ByState logs);
/// The states that attain the maximum of these logarithms, within rounding.
std::vector<int> likeliestStates(const ByState& logs);

/// Each goal filters first, which gives P(findings) and finds any that is impossible.
enum class TimeGoal : std::uint8_t { Filter, Smooth, Viterbi };

/// Works through a sequence, in slices. Steps count from 0, and `Slices::timeOf` gives their times. Below, t
/// is the step and T the last one.
class TimeTrace {
 public:
  TimeTrace(HiddenMarkovModel model, Sequence sequence, TimeGoal goal);

  /// Works for a few milliseconds at most. True once it is done, or has met a `problem`.
  bool work();
  /// From 0 to 1.
  double progress() const;
  /// A sequence that is too long, or the first finding that is impossible, with its time.
  const std::optional<Error>& problem() const { return problem_; }

  const HiddenMarkovModel& model() const { return model_; }
  const Sequence& sequence() const { return sequence_; }
  int steps() const { return static_cast<int>(sequence_.size()); }
  /// How many steps have been filtered: after an impossible finding, the index of its step.
  int filteredSteps() const { return static_cast<int>(filtered_.size()); }

  /// ln P(xₜ | e₁ … eₜ₋₁). `step` may be one past those that are filtered.
  ByState logPredicted(int step) const;
  /// ln P(xₜ | e₁ … eₜ)
  const ByState& logFiltered(int step) const { return filtered_[step]; }
  /// ln P(e₁ … eₜ), which is 0 for step −1.
  double logEvidence(int step) const { return step < 0 ? 0 : evidence_[step]; }

  // With `TimeGoal::Smooth`.

  /// ln P(eₜ₊₁ … e_T | xₜ)
  const ByState& logBackward(int step) const { return backward_[steps() - 1 - step]; }
  /// ln P(xₜ | e₁ … e_T)
  ByState logSmoothed(int step) const;

  // With `TimeGoal::Viterbi`, which smooths too. The path starts at step 0: a slice before it is summed out.

  /// ln max P(x₁ … xₜ₋₁, xₜ, e₁ … eₜ) over the earlier states. Nothing is normalised.
  ByState logBest(int step) const;
  /// The states of the step before through which the best paths into `state` come: several where they tie,
  /// and none at step 0 or where no path leads.
  std::vector<int> pointers(int step, int state) const;
  /// The last states of the most probable paths.
  std::vector<int> bestEnds() const { return likeliestStates(best_.back()); }
  /// A most probable path, by step; always the same one.
  const std::vector<int>& path() const { return path_; }
  /// Another that is as probable, or empty if there is no tie.
  const std::vector<int>& rival() const { return rival_; }
  /// ln P(path, e₁ … e_T)
  double logJoint() const { return offsets_.empty() ? 0 : offsets_.back(); }

 private:
  int length() const;
  void filterNext();
  void sendBack();
  void fillColumn();
  void walkBack();
  ByState logLikelihood(int step) const;
  ByState logArrivals(int step, int state) const;

  HiddenMarkovModel model_;
  Sequence sequence_;
  TimeGoal goal_;
  std::vector<ByState> logInto_;  ///< ln P(to | from), by `to`.
  int done_ = 0;                  ///< Steps, over all passes.
  std::optional<Error> problem_;
  std::vector<ByState> filtered_;
  std::vector<double> evidence_;
  std::vector<ByState> backward_;  ///< From the last step.
  /// The trellis, with each column's largest taken out into `offsets_`, so that ties show at any length.
  std::vector<ByState> best_;
  std::vector<double> offsets_;
  std::vector<int> path_;
  std::vector<int> rival_;
};

/// With all the work done.
Result<TimeTrace> traceTime(HiddenMarkovModel model, Sequence sequence, TimeGoal goal);

}  // namespace bayesball
