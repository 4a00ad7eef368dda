#include "core/inference/likelihood_weighting.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bayesball {
namespace {

constexpr int kUnobserved = -1;
constexpr std::size_t kDrawsInSlice = 50'000;
constexpr double kZ = 1.96;  // The normal quantile of a 95% interval.

/// From `p` to the farther end of Wilson's interval for a proportion of `n`.
double wilsonError(double p, double n) {
  const double k = kZ * kZ / n;
  return (std::abs(k * (0.5 - p)) + std::sqrt((k * p * (1 - p)) + (k * k / 4))) / (1 + k);
}

}  // namespace

LikelihoodWeighting::LikelihoodWeighting(const Network& network, NodeSet targets, const Evidence& evidence,
                                         int samples, std::uint64_t seed)
    : network_(&network),
      targets_(std::move(targets)),
      order_(topologicalOrder(network.dag)),
      observed_(network.size(), kUnobserved),
      states_(network.size()),
      samples_(samples),
      random_(seed) {
  NodeSet kept = targets_;
  for (const auto [node, state] : evidence) {
    observed_[node] = state;
    kept.push_back(node);
  }
  const std::vector<bool> relevant = withAncestors(network.dag, kept);
  std::erase_if(order_, [&](NodeId node) { return !relevant[node]; });
  for (const NodeId node : targets_) {
    starts_.push_back(sums_.size());
    sums_.resize(sums_.size() + network.stateCount(node));
  }
}

double LikelihoodWeighting::draw() {
  double logWeight = 0;
  for (const NodeId node : order_) {
    const Factor& table = *network_->tables[node];
    states_[node] = 0;
    const double* row = &table.values[cellAt(table, states_)];
    if (observed_[node] != kUnobserved) {
      states_[node] = observed_[node];
      logWeight += std::log(row[observed_[node]]);
      if (std::isinf(logWeight)) break;
      continue;
    }
    double rest = random_.uniform();
    for (int state = 0; state < table.sizes.back() && rest >= 0; ++state) {
      if (row[state] > 0) states_[node] = state;  // Rounding must not lead to an impossible state.
      rest -= row[state];
    }
  }
  return logWeight;
}

void LikelihoodWeighting::count(double logWeight) {
  if (std::isinf(logWeight)) return;
  if (total_.weights == 0) logUnit_ = logWeight;
  if (logWeight > logUnit_) {
    const double scale = std::exp(std::exchange(logUnit_, logWeight) - logWeight);
    const auto rescale = [&](Sums& sums) { sums = {sums.weights * scale, sums.squares * scale * scale}; };
    rescale(total_);
    std::ranges::for_each(sums_, rescale);
  }
  const double weight = std::exp(logWeight - logUnit_);
  const auto add = [&](Sums& sums) { sums = {sums.weights + weight, sums.squares + (weight * weight)}; };
  add(total_);
  for (std::size_t i = 0; i < targets_.size(); ++i) add(sums_[starts_[i] + states_[targets_[i]]]);
}

bool LikelihoodWeighting::work() {
  for (std::size_t draws = 0; drawn_ < samples_ && draws < kDrawsInSlice; ++drawn_) {
    count(draw());
    draws += order_.size() + 1;
  }
  return drawn_ == samples_;
}

Estimate LikelihoodWeighting::estimate() const {
  Estimate estimate{.samples = drawn_};
  Posterior& posterior = estimate.posterior;
  posterior.logEvidenceProbability = logUnit_ + std::log(total_.weights / std::max(drawn_, 1));
  posterior.evidenceProbability = std::exp(posterior.logEvidenceProbability);
  if (total_.weights == 0) return estimate;

  posterior.marginals.resize(network_->size());
  estimate.errors.resize(network_->size());
  estimate.effectiveSamples = total_.weights * total_.weights / total_.squares;
  for (std::size_t i = 0; i < targets_.size(); ++i) {
    const NodeId node = targets_[i];
    for (int state = 0; state < network_->stateCount(node); ++state) {
      const Sums& sums = sums_[starts_[i] + state];
      const double p = sums.weights / total_.weights;
      // The delta method's Σ w² (indicator − p)² / (Σ w)² is 0 for a state that no sample reached, which
      // would claim a certainty that the samples do not give. Wilson's interval does not.
      const double spread = std::max(0.0, ((1 - (2 * p)) * sums.squares) + (p * p * total_.squares));
      const double error =
          std::max(kZ * std::sqrt(spread) / total_.weights, wilsonError(p, estimate.effectiveSamples));
      posterior.marginals[node].push_back(p);
      estimate.errors[node].push_back(observed_[node] == kUnobserved ? error : 0);
    }
  }
  return estimate;
}

}  // namespace bayesball
