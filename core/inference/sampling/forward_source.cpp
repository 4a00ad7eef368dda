// Rejection and likelihood weighting, as one method: a rejected sample is one of weight 0. A sample reads one
// row of each table that matters: those of the targets, the evidence and their ancestors. The error falls as
// 1/√samples, and grows as the evidence gets rare.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "core/inference/sampling/batch.h"
#include "core/inference/sampling/error_bar.h"
#include "core/inference/sampling/heaviest_weight.h"
#include "core/inference/sampling/sample_source.h"

namespace bayesball {
namespace {

constexpr std::size_t kEffortOfSlowDraw = 200;

/// The nodes of `order` that the answer depends on.
NodeSet relevantNodes(const Network& network, const SamplingQuestion& question, const NodeSet& order) {
  NodeSet asked = question.targets;
  for (const Finding finding : question.evidence) asked.push_back(finding.variable);
  const std::vector<bool> matters = withAncestors(network.dag, asked);
  NodeSet relevant;
  for (const NodeId node : order) {
    if (matters[node]) relevant.push_back(node);
  }
  return relevant;
}

class ForwardSource final : public SampleSource {
 public:
  ForwardSource(const Network& network, const SamplingQuestion& question)
      : SampleSource(network, question),
        order_(samplingOrder(network, question.order)),
        observed_(statesByNode(network, question.evidence)),
        batch_(network, relevantNodes(network, question, order_), observed_, !isWeighted()) {
    for (const NodeId node : question.targets) {
      starts_.push_back(static_cast<int>(sums_.size()));
      sums_.resize(sums_.size() + network.stateCount(node));
    }
  }

  Task prepare(Effort& effort) override {
    if (!isWeighted()) co_return;
    // A finding that is given twice counts once.
    Evidence findings;
    for (const NodeId node : order_) {
      if (observed_[node] != kNoState) findings.push_back({node, observed_[node]});
    }
    co_await heaviest_.compute(*network_, findings, question_->samples, effort);
    if (std::isinf(heaviest_.logBound(1))) obstacle_ = impossibleEvidence(*network_, question_->evidence);
  }

  Task draw(int most, Effort& effort) override {
    if (isTracing()) {
      const std::vector<int> given = statesByNode(*network_, drawn_ == 0 ? question_->start : Evidence());
      trace_.samples.push_back(
          traceForward(*network_, question_->method, order_, observed_, given, numbers_));
      batch_.hold(trace_.samples.back());
      tally(1);
      co_await effort.spend(kEffortOfSlowDraw * order_.size());
      co_return;
    }
    const int count = std::min(most, batch_.capacity());
    batch_.draw(count, numbers_.seeded());
    tally(count);
    co_await effort.spend(count * batch_.effortOfSample());
  }

  Estimate estimate() const override {
    Estimate estimate{.samples = drawn_, .kept = kept_};
    Posterior& posterior = estimate.posterior;
    posterior.logEvidenceProbability = logUnit_ + std::log(total_.weights / std::max(drawn_, 1));
    posterior.evidenceProbability = std::exp(posterior.logEvidenceProbability);
    if (kept_ == 0) return estimate;

    posterior.marginals.resize(network_->size());
    estimate.errors.resize(network_->size());
    const double scale = std::exp(std::min(0.0, logUnit_ - heaviest_.logBound(drawn_)));
    const WeightSums all = total_.scaled(scale);
    estimate.effectiveSamples = effectiveSampleSize(all);
    for (std::size_t i = 0; i < starts_.size(); ++i) {
      const NodeId node = question_->targets[i];
      if (!estimate.errors[node].empty()) continue;
      const bool known = observed_[node] != kNoState || network_->stateCount(node) == 1;
      for (int state = 0; state < network_->stateCount(node); ++state) {
        const WeightSums& sums = sums_[starts_[i] + state];
        // The two sums are added up in different orders.
        const double share = std::min(1.0, sums.weights / total_.weights);
        posterior.marginals[node].push_back(known ? std::round(share) : share);
        estimate.errors[node].push_back(known ? 0 : errorBar(sums.scaled(scale), all));
      }
    }
    return estimate;
  }

 private:
  bool isWeighted() const { return question_->method == SamplingMethod::LikelihoodWeighting; }

  void tally(int count) {
    drawn_ += count;
    if (batch_.kept() == 0) return;
    const double logHeaviest = batch_.logHeaviest();
    if (kept_ == 0) logUnit_ = logHeaviest;
    kept_ += batch_.kept();
    if (logHeaviest > logUnit_) {
      const double scale = std::exp(std::exchange(logUnit_, logHeaviest) - logHeaviest);
      total_ = total_.scaled(scale);
      for (WeightSums& sums : sums_) sums = sums.scaled(scale);
    }
    const WeightSums all = batch_.rescale(std::exp(logHeaviest - logUnit_));
    total_.weights += all.weights;
    total_.squares += all.squares;
    for (std::size_t i = 0; i < starts_.size(); ++i) batch_.tally(question_->targets[i], &sums_[starts_[i]]);
  }

  NodeSet order_;
  std::vector<int> observed_;
  Batch batch_;
  HeaviestWeight heaviest_;
  double logUnit_ = 0;  ///< Weights are summed as shares of the largest so far, so that none underflows.
  WeightSums total_;
  std::vector<int> starts_;  ///< By target: where its states are in `sums_`.
  std::vector<WeightSums> sums_;
};

}  // namespace

std::unique_ptr<SampleSource> forwardSource(const Network& network, const SamplingQuestion& question) {
  return std::make_unique<ForwardSource>(network, question);
}

}  // namespace bayesball
