#include "core/views/inference/beliefs_work.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "core/inference/traced/jeffrey.h"
#include "core/model/intervention.h"

namespace bayesball {
namespace {

struct KeptIntervention {
  std::shared_ptr<const Network> model;
  Evidence settings;
  std::shared_ptr<const Network> result;
};

}  // namespace

Result<std::shared_ptr<const Network>> keptIntervention(std::shared_ptr<const Network> model,
                                                        const Evidence& settings, const Evidence& evidence,
                                                        Workspace* workspace) {
  if (settings.empty()) return model;
  Result<Network> cut = intervened(*model, settings, evidence);
  if (!cut) return std::unexpected(std::move(cut.error()));
  auto kept = workspace != nullptr ? workspace->kept<KeptIntervention>() : nullptr;
  if (!kept || kept->model != model || kept->settings != settings) {
    kept = std::make_shared<KeptIntervention>(
        KeptIntervention{std::move(model), settings, std::make_shared<const Network>(std::move(*cut))});
    if (workspace != nullptr) workspace->keep(kept);
  }
  return kept->result;
}

BeliefsWork::BeliefsWork(std::shared_ptr<const Network> model, Evidence evidence,
                         const Likelihoods& likelihoods, int samples, std::shared_ptr<Workspace> workspace)
    : model_(std::move(model)),
      asked_(model_),
      chances_(asChances(likelihoods)),
      evidence_(std::move(evidence)),
      targets_(nodesWithNumbers(*model_)),
      workspace_(workspace ? std::move(workspace) : std::make_shared<Workspace>()),
      known_(evidence_.size() + chances_.size() + 2) {
  const bool canWeigh = difference(unionOf(variablesOf(evidence_), variablesOf(chances_)), targets_).empty();
  if (!chances_.empty()) {
    WithReports whole = withReports(*model_, chances_, std::move(evidence_));
    asked_ = std::make_shared<const Network>(std::move(whole.network));
    evidence_ = std::move(whole.evidence);
  }
  // Where a table is missing, the engine names it.
  if (samples > 0 && !model_->undirected && canWeigh)
    sampler_.emplace(*asked_,
                     SamplingQuestion{.targets = targets_, .evidence = evidence_, .samples = samples});
}

const ShownBeliefs* BeliefsWork::byJeffrey() {
  given(evidence_.size() - 1);
  return given(evidence_.size() + 1);
}

const ShownBeliefs* BeliefsWork::given(std::size_t findings) {
  if (!known_[findings] && std::ranges::count(wanted_, findings) == 0) {
    wanted_.push_back(findings);
    for (int slice = 0; slice < kSlicesAtOnce; ++slice) work();
  }
  return known_[findings].get();
}

const ShownBeliefs* BeliefsWork::latest() const {
  // They stay on screen while the next ones are worked out.
  const ShownBeliefs* last = workspace_->kept<const ShownBeliefs>().get();
  const auto alike = [](const Variable& a, const Variable& b) {
    return a.name == b.name && a.states == b.states;
  };
  if (last == nullptr) return nullptr;
  const auto own = std::span(last->model->variables).first(last->ownNodes);
  return std::ranges::equal(own, model_->variables, alike) ? last : nullptr;
}

std::optional<double> BeliefsWork::progress() const {
  if (wanted_.empty()) return std::nullopt;
  if (sampler_) return sampler_->progress();
  return question_ != 0 && question_ == workspace_->engine.questionNumber() ? workspace_->engine.progress()
                                                                            : 0;
}

Evidence BeliefsWork::evidenceInHand() const {
  const std::size_t count = std::min(wanted_.front(), evidence_.size());
  return {evidence_.begin(), evidence_.begin() + static_cast<std::ptrdiff_t>(count)};
}

/// The beliefs without the last likelihood were wanted first, so they are known by now.
std::optional<Error> BeliefsWork::prepareJeffrey() {
  const ShownBeliefs& rest = *known_[evidence_.size() - 1];
  if (rest.error) return rest.error;
  Likelihoods revised = chances_;
  Result<Likelihood> equivalent =
      jeffreyLikelihood(*model_, revised.back(), rest.numbers.posterior.marginals[revised.back().variable]);
  if (!equivalent) return equivalent.error();
  revised.back() = std::move(*equivalent);
  revised_ = withReports(*model_, revised).network;
  return std::nullopt;
}

void BeliefsWork::finish(ShownBeliefs beliefs) {
  beliefs.model = asked_;
  beliefs.ownNodes = model_->variables.size();
  beliefs.evidence = evidenceInHand();
  // A report's table is its likelihood divided by the largest weight.
  Posterior& posterior = beliefs.numbers.posterior;
  for (const Finding finding : beliefs.evidence) {
    if (finding.variable < model_->size()) continue;
    const Likelihood& likelihood = chances_[finding.variable - model_->size()];
    const double largest = std::ranges::max(likelihood.weights);
    posterior.evidenceProbability *= largest;
    posterior.logEvidenceProbability += std::log(largest);
    if (beliefs.error) std::ranges::replace(beliefs.error->nodes, finding.variable, likelihood.variable);
  }
  const auto shared = std::make_shared<const ShownBeliefs>(std::move(beliefs));
  if (!shared->error && !onJeffrey()) workspace_->keep<const ShownBeliefs>(shared);
  known_[wanted_.front()] = shared;
  wanted_.erase(wanted_.begin());
  question_ = 0;
}

void BeliefsWork::work() {
  if (wanted_.empty()) return;
  if (sampler_) {
    if (!sampler_->work()) return;
    finish({.error = sampler_->problem(), .numbers = sampler_->estimate()});
    return;
  }
  Engine& engine = workspace_->engine;
  // Another walkthrough may have borrowed the engine meanwhile.
  if (question_ == 0 || question_ != engine.questionNumber()) {
    if (auto fault = onJeffrey() ? prepareJeffrey() : std::nullopt)
      return finish({.error = std::move(fault)});
    engine.ask(onJeffrey() ? revised_ : *asked_, targets_, evidenceInHand());
    question_ = engine.questionNumber();
  }
  if (!engine.work()) return;
  ShownBeliefs beliefs{.treeSize = engine.treeSize()};
  if (engine.result()) {
    beliefs.numbers.posterior = *engine.result();
  } else {
    beliefs.error = engine.result().error();
  }
  finish(std::move(beliefs));
}

void BeliefsWork::cancel() {
  while (!wanted_.empty()) {
    ShownBeliefs beliefs;
    if (sampler_) beliefs.numbers = sampler_->estimate();
    if (beliefs.numbers.effectiveSamples == 0)
      beliefs.error = fail(ErrorCode::TooLarge, "beliefs.cancelled").error();
    finish(std::move(beliefs));
  }
}

}  // namespace bayesball
