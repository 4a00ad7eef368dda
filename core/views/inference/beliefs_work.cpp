#include "core/views/inference/beliefs_work.h"

#include <algorithm>
#include <utility>

#include "core/model/intervention.h"

namespace bayesball {
namespace {

constexpr int kSlicesAtOnce = 8;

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

BeliefsWork::BeliefsWork(std::shared_ptr<const Network> model, Evidence evidence, int samples,
                         std::shared_ptr<Workspace> workspace)
    : model_(std::move(model)),
      evidence_(std::move(evidence)),
      targets_(nodesWithNumbers(*model_)),
      workspace_(workspace ? std::move(workspace) : std::make_shared<Workspace>()),
      known_(evidence_.size() + 1) {
  const std::vector<bool> hasNumbers = maskOf(targets_, model_->size());
  const auto canBeWeighed = [&](Finding finding) -> bool { return hasNumbers[finding.variable]; };
  // Where a table is missing, the engine names it.
  if (samples > 0 && !model_->undirected && std::ranges::all_of(evidence_, canBeWeighed))
    sampler_.emplace(*model_,
                     SamplingQuestion{.targets = targets_, .evidence = evidence_, .samples = samples});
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
  return last != nullptr && std::ranges::equal(last->model->variables, model_->variables, alike) ? last
                                                                                                 : nullptr;
}

std::optional<double> BeliefsWork::progress() const {
  if (wanted_.empty()) return std::nullopt;
  if (sampler_) return sampler_->progress();
  return question_ != 0 && question_ == workspace_->engine.questionNumber() ? workspace_->engine.progress()
                                                                            : 0;
}

void BeliefsWork::finish(ShownBeliefs beliefs) {
  beliefs.model = model_;
  const auto shared = std::make_shared<const ShownBeliefs>(std::move(beliefs));
  if (!shared->error) workspace_->keep<const ShownBeliefs>(shared);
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
    const auto end = evidence_.begin() + static_cast<std::ptrdiff_t>(wanted_.front());
    engine.ask(*model_, targets_, Evidence(evidence_.begin(), end));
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
