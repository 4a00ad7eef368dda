#pragma once

#include <memory>

#include "core/base/error.h"
#include "core/inference/engine/posterior.h"
#include "core/model/network.h"

// The most probable explanation, argmaxₓ P(x, evidence), by bucket elimination with max for Σ and a walk back
// (Dechter 1999). With targets it is marginal MAP: the other variables are summed out first, since max and Σ
// do not commute, and that order can make the tree far larger than a posterior's. The planner, the kernels
// and the measure of cost are those of posterior.h.
//
// A node that is barren for a sum still counts for a maximum, as maxₓ P(x | parents) depends on the parents.
// So an explanation needs every table, and marginal MAP only those of the targets, the evidence and their
// ancestors. A latent variable is explained like any other; name targets to have it summed out. A fixed one
// has one state, and is left out as the evidence is.
namespace bayesball {

/// Two joint states tie if their probabilities differ by less than this share. Rounding moves a product of a
/// million numbers by less, so it does not hide a true tie.
inline constexpr double kTieTolerance = 1e-9;

struct MostProbable {
  /// Of the targets, in their order. Without targets, of each variable that is neither observed nor fixed, by
  /// node. Always one joint state that attains the maximum, and the same one every time.
  Evidence states;
  bool tied = false;
  Evidence rival;             ///< If `tied`, other states of the same variables that are as probable.
  double logJoint = 0;        ///< ln P(states, evidence); in a field, after dividing by Z.
  double probability = 1;     ///< P(states | evidence). Underflows to 0 below about 1e-308;
  double logProbability = 0;  ///< its natural logarithm does not.
};

/// Works on one question at a time, in slices, as `Engine` does. To cancel, ask another or destroy it.
class Maximiser {
 public:
  explicit Maximiser(Budget budget = {});
  Maximiser(Maximiser&&) noexcept;
  Maximiser& operator=(Maximiser&&) noexcept;
  ~Maximiser();

  /// Starts on the most probable joint state of `targets` or, with none, of all variables. `network` must
  /// stay alive and unchanged for as long as `work` is called.
  void ask(const Network& network, const NodeSet& targets, const Evidence& evidence);
  /// Works for a few milliseconds at most. True once there is a result.
  bool work();
  /// From 0 to 1.
  double progress() const;

  /// Valid from when `work` returns true until the next `ask`. The errors are those of `Engine::result`. A
  /// question past the budget is refused before any arithmetic.
  const Result<MostProbable>& result() const;
  /// Of the last question, whether or not it was within the budget.
  TreeSize treeSize() const;

  /// `ask`, and then all the work.
  const Result<MostProbable>& solve(const Network& network, const NodeSet& targets, const Evidence& evidence);

 private:
  class Solver;
  std::unique_ptr<Solver> solver_;
};

/// One question on a fresh maximiser.
Result<MostProbable> mostProbable(const Network& network, const NodeSet& targets, const Evidence& evidence);

}  // namespace bayesball
