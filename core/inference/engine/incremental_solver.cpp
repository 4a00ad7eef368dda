#include "core/inference/engine/incremental_solver.h"

#include <cstddef>
#include <utility>

namespace bayesball {

void IncrementalSolver::noteChanges(const Network& network) {
  const std::vector<SharedFactor>& factors = network.undirected ? network.potentials : network.tables;
  if (factors.size() != factors_.size() || network.undirected != undirected_) planned_ = false;
  undirected_ = network.undirected;
  factors_.resize(factors.size());
  replaced_.resize(factors.size());
  for (std::size_t i = 0; i < factors.size(); ++i) {
    if (factors[i] == factors_[i]) continue;
    if (!factors[i] || !factors_[i] || factors[i]->scope != factors_[i]->scope) planned_ = false;
    factors_[i] = factors[i];
    replaced_[i] = true;
  }
}

Task IncrementalSolver::solve(const Network& network, const NodeSet& targets, const Evidence& evidence,
                              Budget budget, Effort& effort) {
  propagating_ = false;
  noteChanges(network);
  co_await relevance_.analyse(network, targets, evidence, effort);
  if (relevance_.missing() != kNoNode || relevance_.contradicted()) {
    outcome_ = relevance_.contradicted() ? Outcome::Impossible : Outcome::MissingNumbers;
    co_return;
  }

  if (!planned_ || !serves(plan_, network, relevance_, targets)) {
    planned_ = false;
    propagation_.detach();
    co_await makePlan(network, relevance_, targets, Reduction::Sum, budget, effort, plan_);
    planned_ = plan_.fits(budget) && propagation_.attach(plan_.forest);
  }
  outcome_ = Outcome::TooLarge;
  if (!planned_) co_return;

  propagation_.update(relevance_, factors_, replaced_, !network.undirected);
  replaced_.assign(replaced_.size(), false);
  propagating_ = true;
  co_await propagation_.collect(effort);
  mass_ = propagation_.mass();
  outcome_ = mass_.mantissa == 0 ? Outcome::Impossible : Outcome::Solved;
  if (outcome_ == Outcome::Solved) co_await propagation_.distribute(effort);
}

}  // namespace bayesball
