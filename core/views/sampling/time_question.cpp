#include "core/views/sampling/time_question.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string_view>
#include <utility>

#include "core/base/strings.h"
#include "core/model/question.h"
#include "core/views/kit/workspace.h"

namespace bayesball {
namespace {

using Phase = TimeStep::Phase;

/// The model's own evidence, where it is written out over several slices.
Sequence sequenceOfEvidence(const Network& network, const Slices& slices) {
  Sequence sequence;
  for (const auto& [node, state] : findingsAt(network, network.question, "evidence")) {
    if (!network.variables[node].isChance()) return {};
    const Process& process = slices.processOf(node);
    const auto slice = static_cast<int>(std::ranges::find(process.nodes, node) - process.nodes.begin());
    const int step = slices.priorTime + slice - slices.timeOf(0);
    if (step < 0) return {};
    if (step >= std::ssize(sequence)) sequence.resize(step + 1);
    sequence[step].push_back({process.later(), state});
  }
  return sequence;
}

/// A state that has since been renamed reads as none.
std::optional<int> jointStateAt(const Network& network, const Slices& slices, std::string_view text) {
  for (int state = 0; !text.empty() && state < jointStateCount(network, slices); ++state) {
    if (lowered(jointStateKey(network, slices, state)) == lowered(trim(text))) return state;
  }
  return std::nullopt;
}

/// "1,000" too.
std::optional<int> wholeNumber(std::string_view text) {
  std::string digits = halfWidth(trim(text));
  std::erase(digits, ',');
  return parseInt(digits);
}

/// Adds the steps that tell of one step of the sequence, on the way forward.
void tellForward(std::vector<TimeStep>& plan, const TimeQuestion& question, int at, bool observed) {
  const bool moves = at > 0 || !question.slices.startsObserved || question.task == TimeTask::Chain;
  const bool particles = question.task == TimeTask::Particles;
  if (question.task == TimeTask::Viterbi) return plan.push_back({Phase::Column, at});
  if (moves) plan.push_back({particles ? Phase::Move : Phase::Predict, at});
  if (observed) plan.push_back({particles ? Phase::Weigh : Phase::Update, at});
  if (observed && particles) plan.push_back({Phase::Redraw, at});
}

/// Until the distribution is within 0.0001 of its limit, as far as that can be found at once.
int stepsToSettle(const MarkovChain& chain, const LongRun& run) {
  constexpr int kFewest = 12;
  const bool periodic = std::ranges::any_of(
      run.classes, [](const ClosedClass& closed) { return closed.period > 1 && closed.share > 0; });
  const int most = std::clamp(kWorkInSlice / (chain.size() * chain.size()), kFewest, periodic ? 24 : 1000);
  ByState belief = chain.prior;
  for (int steps = 0;; ++steps) {
    double gap = 0;
    for (int state = 0; state < chain.size(); ++state)
      gap = std::max(gap, std::abs(belief[state] - run.average[state]));
    if (steps == most || (steps >= kFewest && gap < 1e-4)) return steps;
    belief = predict(chain, belief);
  }
}

/// A chain's long run comes with it.
TimeTrace traceFor(std::shared_ptr<const Network> network, const TimeQuestion& question, LongRun& run) {
  HiddenMarkovModel model = hiddenMarkovModel(std::move(network), question.slices);
  if (question.task != TimeTask::Chain) {
    return {std::move(model), question.sequence,
            question.task == TimeTask::Smooth    ? TimeGoal::Smooth
            : question.task == TimeTask::Viterbi ? TimeGoal::Viterbi
                                                 : TimeGoal::Filter};
  }
  model.slices.startsObserved = false;
  if (question.origin) {
    model.chain.prior = ByState(model.chain.size());
    model.chain.prior[*question.origin] = 1;
  }
  run = longRun(model.chain);
  Sequence sequence(stepsToSettle(model.chain, run));
  return {std::move(model), std::move(sequence), TimeGoal::Filter};
}

}  // namespace

int jointStateCount(const Network& network, const Slices& slices) {
  int count = 1;
  for (const Process& process : slices.state) count *= network.stateCount(process.later());
  return count;
}

std::string jointStateKey(const Network& network, const Slices& slices, int state) {
  std::vector<std::string> names(slices.state.size());
  for (std::size_t i = names.size(); i-- > 0;) {
    const NodeId node = slices.state[i].later();
    names[i] = network.variables[node].states[state % network.stateCount(node)];
    state /= network.stateCount(node);
  }
  return join(names, ", ");
}

Result<TimeQuestion> readTimeQuestion(const Network& network, const Params& asked) {
  const Params keys = withModelQuestion(asked, network);
  Result<Slices> slices = readSlices(network, trim(param(keys, "slices")));
  if (!slices) return std::unexpected(std::move(slices.error()));
  TimeQuestion question{.slices = std::move(*slices)};

  const std::vector<std::string_view> tasks = split(kTaskKey.choices, '|');
  const auto task = std::ranges::find(tasks, lowered(trim(param(keys, "task"))));
  const bool onlyChain = question.slices.sensors.empty() && question.slices.state.size() == 1;
  question.task = task != tasks.end() ? static_cast<TimeTask>(task - tasks.begin())
                  : onlyChain && param(keys, "sequence") == param(network.question, "sequence")
                      ? TimeTask::Chain
                      : TimeTask::Filter;

  question.text = keys.contains("sequence")
                      ? std::string(param(keys, "sequence"))
                      : writeSequence(network, question.slices, sequenceOfEvidence(network, question.slices));
  if (question.task == TimeTask::Chain) {
    question.origin = jointStateAt(network, question.slices, param(keys, "origin"));
  } else if (Result<Sequence> sequence = readSequence(network, question.slices, question.text)) {
    question.sequence = std::move(*sequence);
  } else {
    question.fault = std::move(sequence.error());
  }
  question.follow = jointStateAt(network, question.slices, param(keys, "follow"));
  if (const std::optional<int> time = wholeNumber(param(keys, "moment")); time && *time >= 0)
    question.moment = *time - question.slices.timeOf(0);

  if (question.task != TimeTask::Particles) return question;
  const std::string_view count = param(keys, "particles");
  const std::string_view seed = param(keys, "seed");
  if (!count.empty()) question.particles = wholeNumber(count).value_or(0);
  if (!seed.empty()) question.seed = wholeNumber(seed).value_or(-1);
  if (question.particles < 1 || question.particles > kMostParticles)
    question.fault = fail(ErrorCode::InvalidQuestion, "time.bad-count", {std::string(count)}).error();
  if (question.seed < 0)
    question.fault = fail(ErrorCode::InvalidQuestion, "time.bad-seed", {std::string(seed)}).error();
  return question;
}

std::vector<TimeStep> planTime(const TimeQuestion& question, const Sequence& sequence) {
  const int length = static_cast<int>(sequence.size());
  const bool chain = question.task == TimeTask::Chain;
  const auto isTold = [&](int at) {
    if (chain) return at < 3;
    // No leap is of a single step.
    const bool between = question.moment >= 0 && ((at == 3 && question.moment == 4) ||
                                                  (at == length - 3 && question.moment == length - 4));
    return length <= kLongestToldInFull || at < 3 || at >= length - 2 || at == question.moment || between;
  };
  std::vector<TimeStep> plan(1);
  const auto leap = [&](int at, bool back) {
    if (plan.back().phase != Phase::Leap) plan.push_back({Phase::Leap, at, at, back});
    plan.back().at = at;
  };
  if (length == 0) return plan;

  if (question.task == TimeTask::Particles) plan.push_back({Phase::Scatter});
  if (question.task == TimeTask::Smooth) plan.push_back({Phase::Forward, length - 1});
  for (int at = 0; question.task != TimeTask::Smooth && at < length; ++at) {
    if (isTold(at)) {
      tellForward(plan, question, at, !sequence[at].empty());
    } else {
      leap(at, false);
    }
  }
  const bool returns = question.task == TimeTask::Smooth || question.task == TimeTask::Viterbi;
  for (int at = length - 1; returns && at >= 0; --at) {
    if (!isTold(at)) {
      leap(at, true);
    } else if (question.task == TimeTask::Viterbi) {
      plan.push_back({at == length - 1 ? Phase::Choose : Phase::Point, at, at, true});
    } else {
      plan.push_back({Phase::Backward, at});
      if (at < length - 1) plan.push_back({Phase::Combine, at});
    }
  }
  if (chain) plan.push_back({Phase::Balance, length - 1});
  plan.push_back({Phase::Result, length - 1, 0, returns});
  return plan;
}

TimeWork::TimeWork(std::shared_ptr<const Network> network, const TimeQuestion& question, std::string key)
    : trace(traceFor(std::move(network), question, longRun)),
      plan(planTime(question, trace.sequence())),
      key_(std::move(key)) {
  if (question.task != TimeTask::Particles) return;
  scattered = filter_.emplace(trace.model(), question.particles, question.seed).particles();
}

std::shared_ptr<TimeWork> TimeWork::of(const ViewContext& context, const TimeQuestion& question) {
  std::string key = question.text;
  for (const int number : {static_cast<int>(question.task), question.moment, question.origin.value_or(-1),
                           question.particles, question.seed})
    key += " " + std::to_string(number);
  for (const Process& process : question.slices.all())
    key += "|" + std::to_string(process.later()) + " " + std::to_string(process.earlier());
  std::shared_ptr<TimeWork> kept = context.workspace ? context.workspace->kept<TimeWork>() : nullptr;
  if (kept && kept->key_ == key && kept->trace.model().network == context.model) return kept;
  kept = std::make_shared<TimeWork>(context.model, question, std::move(key));
  if (context.workspace) context.workspace->keep(kept);
  // A small question is never seen to wait.
  for (int slice = 0; slice < 3; ++slice) kept->work();
  return kept;
}

void TimeWork::work() {
  if (!traced_) {
    traced_ = trace.work();
    return;
  }
  const int cost = workOfStep(trace.model()) + (30 * static_cast<int>(scattered.size()));
  for (int spent = 0; filter_ && spent < kWorkInSlice && progress(); spent += cost) {
    const int at = static_cast<int>(swarms.size());
    ParticleStep step = filter_->advance(trace.sequence()[at]);
    const bool shown = std::ranges::find(plan, at, &TimeStep::at) != plan.end();
    swarms.push_back(shown ? std::move(step)
                           : ParticleStep{.estimate = std::move(step.estimate), .lost = step.lost});
  }
}

std::optional<double> TimeWork::progress() const {
  if (!traced_) return trace.progress() / (filter_ ? 2 : 1);
  if (!filter_ || trace.problem() || std::ssize(swarms) == trace.steps()) return std::nullopt;
  return 0.5 + (0.5 * static_cast<double>(swarms.size()) / trace.steps());
}

}  // namespace bayesball
