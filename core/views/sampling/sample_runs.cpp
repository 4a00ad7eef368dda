#include "core/views/sampling/sample_runs.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace bayesball {
namespace {

constexpr int kSamplingSlicesAtOnce = 2;
/// The exact answer is only for comparison, and not worth a long wait.
constexpr Budget kExactBudget{.cells = 4e8, .bytes = 3e8};

}  // namespace

struct SampleRuns::Run {
  Run(const Network& network, const SamplingQuestion& asked) : question(asked), sampler(network, asked) {}

  int drawn() const { return sampler.checkpoints().empty() ? 0 : sampler.checkpoints().back().samples; }

  SamplingQuestion question;
  Sampler sampler;
  bool done = false;
};

/// For one model, target and evidence.
struct SampleRuns::Kept {
  std::shared_ptr<const Network> model;
  NodeId target = kNoNode;
  Evidence evidence;
  std::optional<Engine> engine;  ///< Only while it is at work.
  Result<Posterior> exact;
  std::array<std::shared_ptr<Run>, 4> latest;
};

SampleRuns::SampleRuns(std::shared_ptr<const Network> model, const SampleQuestion& question,
                       Workspace* workspace)
    : question_(question), kept_(workspace != nullptr ? workspace->kept<Kept>() : nullptr) {
  const Focus& focus = question.focus;
  if (!kept_ || kept_->model != model || kept_->target != focus.node || kept_->evidence != focus.evidence) {
    kept_ = std::make_shared<Kept>(Kept{std::move(model), focus.node, focus.evidence});
    kept_->engine.emplace(kExactBudget).ask(*kept_->model, {focus.node}, focus.evidence);
    if (workspace != nullptr) workspace->keep(kept_);
  }
  workAtOnce();
}

const Posterior* SampleRuns::exact() const {
  return kept_->engine || !kept_->exact ? nullptr : &*kept_->exact;
}

std::optional<Error> SampleRuns::problem() const {
  if (kept_->exact || kept_->exact.error().code == ErrorCode::TooLarge) return std::nullopt;
  return kept_->exact.error();
}

Reached SampleRuns::upTo(SamplingMethod method, int samples) {
  const int index = static_cast<int>(method);
  if (!runs_[index]) {
    SamplingQuestion asked = question_.atRandom(method);
    asked.samples = kAllSamples;
    asked.keepsCheckpoints = true;
    std::shared_ptr<Run>& latest = kept_->latest[index];
    if (!latest || latest->question.seed != asked.seed || latest->question.start != asked.start ||
        latest->question.order != asked.order)
      latest = std::make_shared<Run>(*kept_->model, asked);
    runs_[index] = latest;
  }
  if (samples > wanted_[index]) {
    wanted_[index] = samples;
    workAtOnce();
  }

  const Run& run = *runs_[index];
  Reached reached{run.sampler.checkpoints(), !run.done && (run.drawn() < samples || samples == kAllSamples)};
  while (!reached.checkpoints.empty() && reached.checkpoints.back().samples > samples)
    reached.checkpoints = reached.checkpoints.first(reached.checkpoints.size() - 1);
  const std::optional<Error>& error = run.sampler.problem();
  if (run.done && error && (error->code != ErrorCode::TooLarge || run.drawn() == 0)) reached.error = error;
  return reached;
}

bool SampleRuns::isBehind(int method) const {
  const Run* run = runs_[method].get();
  return run != nullptr && !run->done && (run->drawn() < wanted_[method] || wanted_[method] == kAllSamples);
}

std::optional<double> SampleRuns::progress() const {
  if (cancelled_ || problem()) return std::nullopt;
  if (kept_->engine) return kept_->engine->progress();
  double drawn = 0;
  double wanted = 0;
  bool behind = false;
  for (int method = 0; method < std::ssize(runs_); ++method) {
    if (!runs_[method]) continue;
    behind = behind || isBehind(method);
    drawn += std::min<double>(runs_[method]->sampler.progress() * kAllSamples, wanted_[method]);
    wanted += wanted_[method];
  }
  return behind ? std::optional(drawn / wanted) : std::nullopt;
}

void SampleRuns::work() {
  if (!progress()) return;
  if (std::optional<Engine>& engine = kept_->engine) {
    if (!engine->work()) return;
    kept_->exact = engine->result();
    engine.reset();
    return;
  }
  // The one that has the fewest samples, so that a race that is cancelled is about level.
  Run* last = nullptr;
  for (int method = 0; method < std::ssize(runs_); ++method) {
    if (isBehind(method) && (last == nullptr || runs_[method]->drawn() < last->drawn()))
      last = runs_[method].get();
  }
  if (last != nullptr) last->done = last->sampler.work();
}

void SampleRuns::workAtOnce() {
  for (int slice = 0; slice < kSamplingSlicesAtOnce; ++slice) work();
}

}  // namespace bayesball
