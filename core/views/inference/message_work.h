#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/inference/engine/most_probable.h"
#include "core/inference/engine/posterior.h"
#include "core/inference/traced/loopy_propagation.h"
#include "core/inference/traced/tree_messages.h"

namespace bayesball {

/// By node, and then by state.
using BeliefTable = std::vector<std::vector<double>>;

/// With loops, these rounds have a step each, and so does the last.
inline constexpr int kShownRounds[] = {1, 2, 3, 10};
inline constexpr int kMostPlottedRounds = 40;

/// The numbers of the view Messages, worked out in slices. With loops, the exact answer comes first.
class MessageWork {
 public:
  struct Round {
    int number = 0;
    std::vector<Logs> before;  ///< The messages, as the round found them and as it left them.
    std::vector<Logs> after;
    BeliefTable beliefs;
    double change = 0;
  };

  MessageWork(std::shared_ptr<const Network> network, FactorGraph factorGraph, NodeId root,
              LoopyOptions asked);

  /// Whether it would give the same numbers for this question.
  bool answers(const Network& network, const Evidence& evidence, NodeId root, LoopyOptions asked) const;
  /// Goes on for a few milliseconds.
  void work(Engine& engine);
  /// Nothing once it is done.
  std::optional<double> progress(const Engine& engine) const;
  void cancel();

  bool hasLoop() const { return !trace.loop.empty(); }
  bool hasNumbers() const { return stage_ == Stage::Done && !graph.noNumbers && !problem; }
  bool maximises() const { return options.reduction == Reduction::Max; }

  const std::shared_ptr<const Network> model;
  const FactorGraph graph;
  const LoopyOptions options;
  MessageTrace trace;
  std::optional<Error> problem;
  BestStates best;  ///< Of max-sum.

  // Only with loops.
  std::vector<BeliefTable> history;  ///< From round 0, as far as is plotted.
  std::vector<Round> rounds;         ///< Those of `kShownRounds` that there were, and then the last.
  bool settled = false;
  BeliefTable exact;           ///< Of sum-product. Empty if the engine refused, as is the next.
  std::vector<int> exactBest;  ///< Of max-sum: a most probable state for each node.

 private:
  enum class Stage : std::uint8_t { Tree, Exact, Possible, Rounds, Done };

  void sendOnTree();
  void askEngine(Engine& engine);
  void askMaximiser();
  void takeRefusal(const Error& error);
  void runRounds();

  Stage stage_;
  std::uint64_t question_ = 0;  ///< The engine's number for ours; 0 until asked.
  std::optional<Maximiser> maximiser_;
  std::optional<LoopyPropagation> loopy_;
  std::vector<Logs> lastValues_;
  bool cancelled_ = false;
};

}  // namespace bayesball
