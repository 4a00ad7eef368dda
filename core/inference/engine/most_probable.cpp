#include "core/inference/engine/most_probable.h"

#include <algorithm>
#include <cmath>
#include <coroutine>
#include <cstddef>
#include <optional>
#include <vector>

#include "core/inference/engine/planner.h"
#include "core/inference/engine/propagation.h"
#include "core/inference/engine/refusals.h"
#include "core/inference/engine/relevance.h"

namespace bayesball {

class Maximiser::Solver {
 public:
  Budget budget;
  NodeSet targets;
  Evidence evidence;
  Effort effort;
  Plan plan;
  Result<MostProbable> result;
  Task task;
  double progress = 1;

  Task answer(const Network& network) {
    // 1. The tree for the maximum is the larger of the two, so it is the first to be held to the budget.
    const bool explainsAll = targets.empty();
    if (explainsAll) targets = allNodes(network);
    co_await relevance_.analyse(network, targets, evidence, effort);
    if (relevance_.missing() != kNoNode) {
      result = std::unexpected(lackOfNumbers(network, relevance_.missing()));
      co_return;
    }
    if (!relevance_.contradicted()) {
      Task planning = makePlan(network, relevance_, targets, Reduction::Max, budget, effort, plan);
      for (; !planning.resume(); progress = planningProgress(effort)) co_await std::suspend_always();
      if (!plan.fits(budget)) {
        result = std::unexpected(pastBudget(plan.size));
        co_return;
      }
    }

    // 2. P(evidence) and Z are sums. The engine also says what is wrong with the evidence, if anything is.
    std::optional<Engine> engine(budget);
    engine->ask(network, {}, evidence);
    for (; !engine->work(); progress = 0.2 + (0.2 * engine->progress())) co_await std::suspend_always();
    if (!engine->result()) {
      if (engine->result().error().code == ErrorCode::TooLarge) plan.size = engine->treeSize();
      result = std::unexpected(engine->result().error());
      co_return;
    }
    const double logEvidence = engine->result()->logEvidenceProbability;
    const double logPartition = engine->result()->logPartition;
    engine.reset();  // So that the two trees never take memory at once.

    // 3. Eliminate: the roots' messages multiply to the maximum.
    Propagation propagation;
    if (!propagation.attach(plan.forest)) {
      result = std::unexpected(pastBudget(plan.size));
      co_return;
    }
    propagation.update(relevance_, network.undirected ? network.potentials : network.tables, {},
                       !network.undirected);
    Task collecting = propagation.collect(effort);
    for (; !collecting.resume(); progress = 0.4 + (0.59 * propagation.progress()))
      co_await std::suspend_always();
    MostProbable& best = result.emplace();
    best.logJoint = std::min(logarithmOf(propagation.mass()) - logPartition, logEvidence);
    best.logProbability = best.logJoint - logEvidence;
    best.probability = std::exp(best.logProbability);

    // 4. Walk back for the states, and once more from a tie for its rival.
    if (explainsAll) {
      std::erase_if(targets, [&](NodeId node) {
        return relevance_.observed(node) || network.variables[node].isFixed();
      });
    }
    places_.assign(network.size(), 0);
    const Tie tie = walkBack(propagation, plan.forest.scopes.size());
    best.states = targetStates();
    best.tied = tie.clique != Forest::kNone;
    if (!best.tied) co_return;
    places_[plan.forest.vertices[tie.clique].subject] = tie.place;
    walkBack(propagation, tie.clique);
    best.rival = targetStates();
  }

 private:
  /// Another place along the axis of a clique's variable that is as good as the chosen one.
  struct Tie {
    int clique = Forest::kNone;
    int place = 0;
  };

  /// Gives each maximised variable before the vertex `end` its best state, given those eliminated after it.
  /// The runner-up among all joint states leaves this walk at some variable, and does its best from there on.
  /// So there is a tie if, and only if, one of these choices is one.
  Tie walkBack(const Propagation& propagation, int end) {
    Tie tie;
    for (int clique = end; clique-- > 0;) {
      const Forest::Vertex& vertex = plan.forest.vertices[clique];
      if (vertex.reduction != Reduction::Max) continue;
      propagation.weighStates(clique, places_, weights_);
      const auto best = static_cast<int>(std::ranges::max_element(weights_) - weights_.begin());
      places_[vertex.subject] = best;
      for (int place = static_cast<int>(weights_.size()); place-- > 0;)
        if (place != best && weights_[place] >= weights_[best] * (1 - kTieTolerance)) tie = {clique, place};
    }
    return tie;
  }

  Evidence targetStates() const {
    Evidence states(targets.size());
    for (std::size_t i = 0; i < targets.size(); ++i)
      states[i] = {targets[i], relevance_.possibleStates(targets[i])[places_[targets[i]]]};
    return states;
  }

  Relevance relevance_;
  std::vector<int> places_;  ///< By node: which of its possible states is chosen.
  std::vector<double> weights_;
};

Maximiser::Maximiser(Budget budget) : solver_(std::make_unique<Solver>()) { solver_->budget = budget; }
Maximiser::Maximiser(Maximiser&&) noexcept = default;
Maximiser& Maximiser::operator=(Maximiser&&) noexcept = default;
Maximiser::~Maximiser() = default;

void Maximiser::ask(const Network& network, const NodeSet& targets, const Evidence& evidence) {
  solver_->task = {};
  solver_->effort = {};
  solver_->targets = targets;
  solver_->evidence = evidence;
  solver_->plan.size = {};
  solver_->progress = 0;
  solver_->task = solver_->answer(network);
}

bool Maximiser::work() {
  solver_->effort.startSlice();
  const bool done = solver_->task.resume();
  if (done) solver_->progress = 1;
  return done;
}

double Maximiser::progress() const { return solver_->progress; }
const Result<MostProbable>& Maximiser::result() const { return solver_->result; }
TreeSize Maximiser::treeSize() const { return solver_->plan.size; }

const Result<MostProbable>& Maximiser::solve(const Network& network, const NodeSet& targets,
                                             const Evidence& evidence) {
  ask(network, targets, evidence);
  while (!work()) {
  }
  return result();
}

Result<MostProbable> mostProbable(const Network& network, const NodeSet& targets, const Evidence& evidence) {
  return Maximiser().solve(network, targets, evidence);
}

}  // namespace bayesball
