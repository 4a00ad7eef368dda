#pragma once

#include <cstdint>
#include <vector>

#include "core/base/random.h"
#include "core/inference/traced/hidden_markov.h"

namespace bayesball {

inline constexpr int kMostParticles = 10'000;

/// What happened to the particles in one step of time. A particle is a joint state.
struct ParticleStep {
  std::vector<int> before;
  std::vector<int> moved;  ///< The same as `before` at a first step that is the prior's own.
  ByState weights;         ///< Of one particle in each state: the likelihood of the findings.
  ByState estimate;        ///< Each state's share of the weight; if `lost`, of the fresh particles.
  std::vector<int> after;
  /// For each of `after`, which of `moved` it is a copy of. Empty if none was drawn again: where there is no
  /// finding, or they were `lost`.
  std::vector<int> parents;
  /// Every weight was 0. `after` is then drawn afresh, in proportion to the likelihood alone.
  bool lost = false;
};

/// The bootstrap filter (Gordon, Salmond and Smith 1993): move each particle by the transition, weigh it by
/// the findings, and draw as many again in proportion to weight. O(count log count) a step.
class ParticleFilter {
 public:
  /// Draws `count` particles from the prior. `model` must outlive the filter.
  ParticleFilter(const HiddenMarkovModel& model, int count, std::uint64_t seed);

  const std::vector<int>& particles() const { return particles_; }
  /// Takes the next step of the sequence, whose findings some state must allow.
  ParticleStep advance(const Evidence& findings);

 private:
  const HiddenMarkovModel* model_;
  Random random_;
  std::vector<ByState> runningSums_;  ///< Of each row of the transition.
  std::vector<int> particles_;
  int step_ = 0;
};

/// The share of the particles that is in each of so many states.
ByState sharesOf(const std::vector<int>& particles, int states);

}  // namespace bayesball
