#include "core/views/inference/message_work.h"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace bayesball {
namespace {

constexpr std::size_t kSlice = 1'000'000;

}  // namespace

MessageWork::MessageWork(std::shared_ptr<const Network> network, FactorGraph factorGraph, NodeId root,
                         LoopyOptions asked)
    : model(std::move(network)),
      graph(std::move(factorGraph)),
      options(asked),
      trace(scheduleMessages(graph, root, asked.reduction)),
      stage_(graph.noNumbers ? Stage::Done
             : hasLoop()     ? Stage::Exact
                             : Stage::Tree) {
  if (graph.noNumbers && graph.noNumbers->code == ErrorCode::TooLarge) problem = graph.noNumbers;
}

bool MessageWork::answers(const Network& network, const Evidence& evidence, NodeId root,
                          LoopyOptions asked) const {
  const bool rootMatters = !hasLoop() || maximises();
  return !cancelled_ && model.get() == &network && graph.evidence == evidence &&
         options.reduction == asked.reduction && options.damping == asked.damping &&
         (!rootMatters || trace.roots[0] == root);
}

void MessageWork::work(Engine& engine) {
  if (stage_ == Stage::Tree) {
    sendOnTree();
  } else if (stage_ == Stage::Exact && maximises()) {
    askMaximiser();
  } else if (stage_ == Stage::Rounds) {
    runRounds();
  } else if (stage_ != Stage::Done) {
    askEngine(engine);
  }
}

std::optional<double> MessageWork::progress(const Engine& engine) const {
  if (stage_ == Stage::Done) return std::nullopt;
  if (stage_ == Stage::Tree)
    return static_cast<double>(trace.sent) / static_cast<double>(trace.order.size() + 1);
  if (stage_ != Stage::Exact) return 0.5 + (loopy_ ? 0.5 * loopy_->rounds() / options.mostRounds : 0);
  if (maximiser_) return maximiser_->progress() / 2;
  return question_ != 0 && question_ == engine.questionNumber() ? engine.progress() / 2 : 0;
}

void MessageWork::cancel() {
  if (stage_ == Stage::Done) return;
  stage_ = Stage::Done;
  cancelled_ = true;
  maximiser_.reset();
  problem = fail(ErrorCode::TooLarge, "beliefs.cancelled").error();
}

void MessageWork::sendOnTree() {
  if (!sendMessages(graph, trace, kSlice)) return;
  stage_ = Stage::Done;
  if (logTotalOf(graph, trace) == kLogOfZero) {
    problem = whyNoMass(*model, graph.evidence);
  } else if (maximises()) {
    best = followPointers(graph, trace);
  }
}

void MessageWork::askEngine(Engine& engine) {
  // Another walkthrough may have borrowed the engine meanwhile.
  if (question_ == 0 || question_ != engine.questionNumber()) {
    engine.ask(*model, stage_ == Stage::Exact ? graph.variables : NodeSet(), graph.evidence);
    question_ = engine.questionNumber();
  }
  if (!engine.work()) return;
  question_ = 0;
  if (!engine.result()) return takeRefusal(engine.result().error());
  if (stage_ == Stage::Exact) exact = engine.result()->marginals;
  stage_ = Stage::Rounds;
}

void MessageWork::askMaximiser() {
  if (!maximiser_) maximiser_.emplace().ask(*model, {}, graph.evidence);
  if (!maximiser_->work()) return;
  if (const Result<MostProbable>& result = maximiser_->result()) {
    exactBest.resize(model->size());
    for (const auto [variable, state] : graph.evidence) exactBest[variable] = state;
    for (const auto [variable, state] : result->states) exactBest[variable] = state;
    stage_ = Stage::Rounds;
  } else {
    takeRefusal(result.error());
  }
  maximiser_.reset();
}

/// Where the whole answer is past the engine's budget, it may still tell whether the evidence is possible.
void MessageWork::takeRefusal(const Error& error) {
  if (error.code != ErrorCode::TooLarge) problem = error;
  stage_ = problem ? Stage::Done : stage_ == Stage::Exact ? Stage::Possible : Stage::Rounds;
}

void MessageWork::runRounds() {
  using Outcome = LoopyPropagation::Outcome;
  if (!loopy_) {
    history.push_back(loopy_.emplace(graph, options).beliefs());
    lastValues_ = loopy_->values();
  }
  std::size_t cost = 0;
  for (int message = 0; std::cmp_less(message, graph.messages.size()); message += 2)
    cost += costOf(graph, message);
  for (std::size_t done = 0; done < kSlice && loopy_->outcome() == Outcome::Running; done += cost) {
    if (!loopy_->work(kSlice)) return;
    const int number = loopy_->rounds();
    if (number <= kMostPlottedRounds) history.push_back(loopy_->beliefs());
    if (loopy_->outcome() != Outcome::Running || std::ranges::count(kShownRounds, number) > 0)
      rounds.push_back({number, lastValues_, loopy_->values(), loopy_->beliefs(), loopy_->change()});
    lastValues_ = loopy_->values();
  }
  if (loopy_->outcome() == Outcome::Running) return;
  stage_ = Stage::Done;
  settled = loopy_->outcome() == Outcome::Settled;
  trace.values = std::move(lastValues_);
  if (loopy_->outcome() == Outcome::NoMass) {
    problem = whyNoMass(*model, graph.evidence);
  } else if (maximises()) {
    best = followPointers(graph, trace);
  }
}

}  // namespace bayesball
