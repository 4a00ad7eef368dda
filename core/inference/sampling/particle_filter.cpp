#include "core/inference/sampling/particle_filter.h"

#include <algorithm>
#include <cstddef>

namespace bayesball {
namespace {

ByState runningSums(ByState weights) {
  for (std::size_t i = 1; i < weights.size(); ++i) weights[i] += weights[i - 1];
  return weights;
}

/// An index in proportion to its weight, and never one whose weight is 0.
int draw(const ByState& sums, Random& random) {
  const double point = (1 - random.uniform()) * sums.back();
  const auto found = point > 0 ? std::ranges::lower_bound(sums, point) : std::ranges::upper_bound(sums, 0.0);
  return static_cast<int>(found - sums.begin());
}

std::vector<int> drawMany(const ByState& weights, std::size_t count, Random& random) {
  const ByState sums = runningSums(weights);
  std::vector<int> drawn(count);
  for (int& index : drawn) index = draw(sums, random);
  return drawn;
}

}  // namespace

ParticleFilter::ParticleFilter(const HiddenMarkovModel& model, int count, std::uint64_t seed)
    : model_(&model), random_(seed), particles_(drawMany(model.chain.prior, count, random_)) {
  for (const ByState& row : model.chain.transition) runningSums_.push_back(runningSums(row));
}

ParticleStep ParticleFilter::advance(const Evidence& findings) {
  const int states = model_->chain.size();
  ParticleStep step{particles_, particles_, likelihood(*model_, findings, step_)};
  if (step_ > 0 || !model_->slices.startsObserved) {
    for (int& particle : step.moved) particle = draw(runningSums_[particle], random_);
  }
  ++step_;

  step.estimate = sharesOf(step.moved, states);
  double total = 0;
  for (int state = 0; state < states; ++state) total += step.estimate[state] *= step.weights[state];
  step.lost = total == 0;
  if (step.lost) {
    step.after = drawMany(step.weights, particles_.size(), random_);
    step.estimate = sharesOf(step.after, states);
  } else {
    for (double& share : step.estimate) share /= total;
    step.after = step.moved;
  }

  // Without a finding the weights are equal, and drawing again would only add noise.
  if (!step.lost && !findings.empty()) {
    ByState weights;
    for (const int particle : step.moved) weights.push_back(step.weights[particle]);
    step.parents = drawMany(weights, weights.size(), random_);
    for (std::size_t i = 0; i < weights.size(); ++i) step.after[i] = step.moved[step.parents[i]];
  }
  particles_ = step.after;
  return step;
}

ByState sharesOf(const std::vector<int>& particles, int states) {
  ByState shares(states);
  for (const int particle : particles) ++shares[particle];
  for (double& share : shares) share /= static_cast<double>(particles.size());
  return shares;
}

}  // namespace bayesball
