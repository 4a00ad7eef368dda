#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/inference/engine/most_probable.h"
#include "core/views/kit/workspace.h"

namespace bayesball {

/// What the engines add to the view of the most probable states.
struct EngineFindings {
  std::shared_ptr<const Network> model;
  NodeSet targets;
  Evidence evidence;

  /// Only if it was asked for. An error says why there is none, which may be that it was cancelled.
  std::optional<Result<MostProbable>> best;
  /// Of the targets, one at a time. Nothing if that is past the budget or was cancelled.
  std::optional<Posterior> alone;
  Evidence ownStates;  ///< Each target's own best state; in a tie, the first.
  double logOwn = 0;   ///< ln P(ownStates | evidence).
};

/// The states that share the largest probability.
std::vector<int> bestStates(const std::vector<double>& marginal);

/// Works those out in slices. It spends a few at once, so a small network is never pending.
class ExplanationWork {
 public:
  /// `sums` says that some variables are neither targets nor observed. `maximises` asks for `best`.
  ExplanationWork(std::shared_ptr<const Network> model, NodeSet targets, Evidence evidence, bool sums,
                  bool maximises, std::shared_ptr<Workspace> workspace);

  const EngineFindings& findings() const { return found_; }
  std::optional<double> progress() const;
  void work();
  void cancel();

 private:
  enum class Stage : std::uint8_t { Maximum, Marginals, OwnStates, Done };

  void askMarginals();
  void takeMarginals(const Posterior& posterior);
  void finish(bool keep);

  EngineFindings found_;
  bool sums_;
  std::shared_ptr<Workspace> workspace_;
  Stage stage_ = Stage::Maximum;
  Maximiser maximiser_;
  Engine engine_;
};

}  // namespace bayesball
