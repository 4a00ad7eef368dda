// Gibbs sampling. The estimate is the plain tally of one chain, as in the textbook. Its error bar has three
// parts, for the three ways in which a chain misleads:
//
//   its samples are correlated           so they count for fewer (batch_means.h)
//   it is slow to move between modes     so the bar allows for visits elsewhere that it has not made
//   (scouts.h) zeros keep it from some states       so there is no bar short of 1 (reach.h)

#include <algorithm>
#include <cstddef>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/inference/sampling/batch_means.h"
#include "core/inference/sampling/conditionals.h"
#include "core/inference/sampling/error_bar.h"
#include "core/inference/sampling/possible_states.h"
#include "core/inference/sampling/reach.h"
#include "core/inference/sampling/sample_source.h"
#include "core/inference/sampling/scouts.h"

namespace bayesball {
namespace {

constexpr int kTriesToStart = 40;
/// The bar allows for so many visits as long as the longest that a scout made.
constexpr double kMissedVisits = 2;
/// A target is slow if a scout's count differed by so many samples, and by this share of them.
constexpr int kSlowGap = 50;
constexpr double kSlowShare = 0.05;

class GibbsSource final : public SampleSource {
 public:
  GibbsSource(const Network& network, const SamplingQuestion& question)
      : SampleSource(network, question),
        model_(network),
        possible_(network, model_),
        states_(statesByNode(network, question.evidence)),
        numbersByNode_(network.size()),
        isStuck_(network.size()) {}

  Task prepare(Effort& effort) override {
    chooseOrder();
    for (const auto [node, state] : question_->evidence) possible_.keepOnly(node, state);
    co_await possible_.settle(effort);
    co_await findStart(effort);
    if (obstacle_) co_return;
    trace_.start = states_;

    // Only what the targets depend on, given the evidence, can spoil their estimates.
    std::vector<bool> seen(network_->size());
    NodeSet relevant;
    int stateCount = 0;
    for (const NodeId target : question_->targets) {
      starts_.push_back(stateCount);
      stateCount += network_->stateCount(target);
      for (const NodeId node : groupOf(target, model_, possible_, false, seen)) relevant.push_back(node);
    }
    counts_ = BatchMeans(stateCount);
    std::vector<Knot> knots;
    co_await findKnots(*network_, model_, possible_, relevant, knots, effort);
    for (const Knot& knot : knots) {
      groupOf(knot.nodes[0], model_, possible_, false, isStuck_);
      for (const NodeId node : knot.nodes) (knot.isProved ? surelyStuck_ : maybeStuck_).push_back(node);
    }

    NodeSet followed;
    for (const NodeId node : order_) {
      if (seen[node] && !isStuck_[node] && possible_.count(node) > 1) followed.push_back(node);
    }
    // The scouts have numbers of their own, so that the chain is the same whatever the targets are.
    scouts_.emplace(*network_, model_, possible_, followed, Random(~question_->seed).next());
  }

  Task draw(int /*most*/, Effort& effort) override {
    co_await scouts_->send(states_, effort);
    TracedSample* traced = isTracing() ? &trace_.samples.emplace_back() : nullptr;
    for (const NodeId node : order_) {
      redraw(node, traced);
      co_await effort.spend(model_.effortOf(node));
    }
    if (traced != nullptr) traced->states = states_;
    co_await scouts_->follow(states_, numbersByNode_, effort);
    for (std::size_t i = 0; i < starts_.size(); ++i)
      counts_.count(starts_[i] + states_[question_->targets[i]]);
    counts_.endSample();
    kept_ = ++drawn_;
    co_await effort.spend(100 + starts_.size());
  }

  Estimate estimate() const override {
    constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();
    Estimate estimate{.posterior = {.evidenceProbability = kUnknown, .logEvidenceProbability = kUnknown},
                      .samples = drawn_,
                      .kept = kept_,
                      .effectiveSamples = static_cast<double>(kept_)};
    if (kept_ == 0) return estimate;
    estimate.isSurelyStuck = !surelyStuck_.empty();
    estimate.stuck = estimate.isSurelyStuck ? surelyStuck_ : maybeStuck_;
    std::ranges::sort(estimate.stuck);
    estimate.posterior.marginals.resize(network_->size());
    estimate.errors.resize(network_->size());
    for (std::size_t i = 0; i < starts_.size(); ++i) addTarget(question_->targets[i], starts_[i], estimate);
    return estimate;
  }

 private:
  /// Also puts each variable that has only one state in it.
  void chooseOrder() {
    for (const NodeId node : samplingOrder(*network_, question_->order)) {
      if (network_->stateCount(node) == 1) states_[node] = 0;
      if (states_[node] == kNoState) order_.push_back(node);
    }
  }

  Task findStart(Effort& effort) {
    obstacle_ = fail(ErrorCode::TooLarge, "sampler.no-start").error();
    if (possible_.isContradicted()) co_return;
    PossibleStates given = possible_;
    for (const auto [node, state] : question_->start) {
      if (contains(order_, node)) given.keepOnly(node, state);
    }
    co_await given.settle(effort);
    if (given.isContradicted()) {
      obstacle_ = fail(ErrorCode::InvalidQuestion, "sampler.impossible-start").error();
      co_return;
    }
    NodeSet order = order_;
    for (int attempt = 0; attempt < kTriesToStart && obstacle_; ++attempt) {
      PossibleStates left = given;
      co_await left.chooseStates(order, false, numbers_.seeded(), states_, effort);
      if (!left.isContradicted()) obstacle_.reset();
      // The variables that made a dead end come first in the next try.
      NodeSet next;
      for (const bool isEmptied : {true, false}) {
        for (const NodeId node : order) {
          if ((left.count(node) == 0) == isEmptied) next.push_back(node);
        }
      }
      order = next;
    }
  }

  void redraw(NodeId node, TracedSample* traced) {
    const std::span<const double> row = model_.of(node, states_);
    if (traced == nullptr) {
      numbersByNode_[node] = numbers_.seeded().uniform();
      states_[node] = stateAt(row, numbersByNode_[node]);
      return;
    }
    Draw& draw = traced->draws.emplace_back();
    draw.node = node;
    draw.row.assign(row.begin(), row.end());
    draw.factors = model_.factorsAt(node, states_);
    numbers_.decide(draw);
    numbersByNode_[node] = question_->lastStateFirst ? 1 - *draw.number : *draw.number;
    states_[node] = draw.state;
  }

  void addTarget(NodeId node, int start, Estimate& estimate) const {
    if (!estimate.errors[node].empty()) return;
    int widestGap = 0;
    for (int state = 0; state < network_->stateCount(node); ++state) {
      const double share = counts_.share(start + state);
      const int gap = scouts_->widestGap(node, state);
      const double missed = isStuck_[node] ? 1 : std::min(1.0, kMissedVisits * gap / drawn_);
      const double worth = counts_.worth(start + state);
      const double bar = errorBar({share * worth, share * worth}, {worth, worth}) + missed;
      const bool isKnown = possible_.count(node) == 1 || !possible_.allows(node, state);
      estimate.posterior.marginals[node].push_back(share);
      estimate.errors[node].push_back(isKnown ? 0 : std::min(1.0, bar));
      if (isKnown) continue;
      widestGap = std::max(widestGap, gap);
      // n independent samples have a bar of up to 1/√n.
      const double effective = missed * missed * worth > 1 ? 1 / (missed * missed) : worth;
      estimate.effectiveSamples = std::min(estimate.effectiveSamples, effective);
    }
    if (widestGap >= kSlowGap && widestGap >= kSlowShare * drawn_) estimate.slow.push_back(node);
  }

  Conditionals model_;
  PossibleStates possible_;  ///< Given the evidence.
  NodeSet order_;            ///< Of a sweep.
  std::vector<int> states_;
  std::vector<double> numbersByNode_;  ///< The random numbers of the last sweep.
  std::vector<bool> isStuck_;          ///< By node: it depends on one of the next two.
  NodeSet surelyStuck_;
  NodeSet maybeStuck_;
  std::vector<int> starts_;  ///< By target: where its states are in `counts_`.
  BatchMeans counts_;
  std::optional<Scouts> scouts_;
};

}  // namespace

std::unique_ptr<SampleSource> gibbsSource(const Network& network, const SamplingQuestion& question) {
  return std::make_unique<GibbsSource>(network, question);
}

}  // namespace bayesball
