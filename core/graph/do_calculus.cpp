#include "core/graph/do_calculus.h"

#include <cstddef>
#include <utility>

#include "core/graph/bayes_ball.h"
#include "core/graph/surgery.h"

namespace bayesball {
namespace {

using CalculusKind = CalculusStep::Kind;

Estimand replaced(const Estimand& whole, const Estimand& term, const Estimand& by) {
  if (whole == term) return by;
  if (whole->parts.empty()) return whole;
  std::vector<Estimand> parts;
  for (const Estimand& part : whole->parts) parts.push_back(replaced(part, term, by));
  return whole->kind == EstimandPart::Kind::Sum ? sumOf(whole->variables, parts[0]) : productOf(parts);
}

/// A derivation that is being written. Each rule's condition is read off the term that it is applied to.
class Prover {
 public:
  Prover(const Dag& dag, const CausalQuery& query, Route route, NodeSet through)
      : dag_(&dag), line_(termOf(query.outcome, {}, query.exposure)), proof_{route, std::move(through), {}} {}

  /// The proof, unless the ball gets through in one of its steps.
  std::optional<CalculusProof> prove();

 private:
  /// Rewrites `term` within the line, and returns what it has become.
  Estimand apply(CalculusKind kind, const Estimand& term, const NodeSet& moved);
  void adjust(const Estimand& effect, const NodeSet& backDoor);

  const Dag* dag_;
  Estimand line_;
  CalculusProof proof_;
  bool sound_ = true;
};

Estimand Prover::apply(CalculusKind kind, const Estimand& term, const NodeSet& moved) {
  const NodeSet set = difference(term->set, moved);
  const NodeSet given = difference(term->given, moved);
  CalculusStep step{.kind = kind, .moved = moved, .before = term};
  if (kind == CalculusKind::Condition) {
    step.after = sumOf(
        moved, productOf({termOf(moved, given, set), termOf(term->variables, unionOf(given, moved), set)}));
  } else {
    step.after = termOf(term->variables, kind == CalculusKind::DoToSee ? unionOf(moved, given) : given,
                        kind == CalculusKind::SeeToDo ? unionOf(set, moved) : set);
    step.statement = {term->variables, moved, unionOf(set, given)};
    step.cutInto = set;
    if (kind == CalculusKind::DropAction) {
      const NodeSet aboveGiven = setOf(withAncestors(withoutArrowsInto(*dag_, set), given));
      step.cutInto = unionOf(set, difference(moved, aboveGiven));
    } else {
      step.cutOutOf = moved;
    }
    sound_ = sound_ && dSeparated(cutGraph(*dag_, step), step.statement);
  }
  step.line = line_ = replaced(line_, term, step.after);
  proof_.steps.push_back(std::move(step));
  return proof_.steps.back().after;
}

void Prover::adjust(const Estimand& effect, const NodeSet& backDoor) {
  const std::vector<Estimand> terms = apply(CalculusKind::Condition, effect, backDoor)->parts[0]->parts;
  apply(CalculusKind::DoToSee, terms[1], effect->set);
  apply(CalculusKind::DropAction, terms[0], effect->set);
}

std::optional<CalculusProof> Prover::prove() {
  const Estimand effect = line_;
  const NodeSet& through = proof_.through;
  if (proof_.route == Route::NoEffect) apply(CalculusKind::DropAction, effect, effect->set);
  if (proof_.route == Route::NoConfounding) apply(CalculusKind::DoToSee, effect, effect->set);
  if (proof_.route == Route::BackDoor) adjust(effect, through);
  if (proof_.route == Route::FrontDoor) {
    const std::vector<Estimand> terms = apply(CalculusKind::Condition, effect, through)->parts[0]->parts;
    apply(CalculusKind::DoToSee, terms[0], effect->set);
    const Estimand bothSet = apply(CalculusKind::SeeToDo, terms[1], through);
    // The exposure is a back-door set for the effect of the front door on the outcome.
    adjust(apply(CalculusKind::DropAction, bothSet, effect->set), effect->set);
  }
  if (!sound_) return std::nullopt;
  return std::move(proof_);
}

std::optional<CalculusProof> prove(const Dag& dag, const CausalQuery& query, Route route,
                                   NodeSet through = {}) {
  if (through.empty() && (route == Route::BackDoor || route == Route::FrontDoor)) return std::nullopt;
  return Prover(dag, query, route, std::move(through)).prove();
}

/// The observed ancestors of `nodes` that have no role.
NodeSet candidates(const CausalGraph& graph, const CausalQuery& query, const NodeSet& nodes) {
  const NodeSet ancestors = ancestorsWithin(graph, observedNodes(graph), nodes);
  return difference(ancestors, unionOf(query.exposure, query.outcome));
}

/// If any set blocks the back doors, all the ancestors that the exposure does not affect do (Tian, Paz and
/// Pearl 1998). Of those, only the ones that the ball meets from both sides are needed.
NodeSet backDoorSet(const CausalGraph& graph, const CausalQuery& query) {
  NodeSet set = difference(candidates(graph, query, unionOf(query.exposure, query.outcome)),
                           setOf(withDescendants(graph.dag, query.exposure)));
  const Dag backDoors = withoutArrowsOutOf(graph.dag, query.exposure);
  for (const NodeSet* side : {&query.exposure, &query.outcome}) {
    const BallTrace ball = rollBall(backDoors, *side, set);
    std::erase_if(set, [&](NodeId node) { return !ball.visited[node]; });
  }
  return set;
}

/// The largest set that has no back door from the exposure, and none to the outcome given the exposure. If
/// any front-door set exists, this is one (Jeong, Tian and Bareinboim 2022).
NodeSet largestFrontDoor(const CausalGraph& graph, const CausalQuery& query) {
  const BallTrace fromExposure = rollBall(withoutArrowsOutOf(graph.dag, query.exposure), query.exposure, {});
  NodeSet set = difference(candidates(graph, query, query.outcome), setOf(fromExposure.connected));
  for (std::size_t before = 0; before != set.size();) {
    before = set.size();
    const BallTrace fromOutcome = rollBall(withoutArrowsOutOf(graph.dag, set), query.outcome, query.exposure);
    set = difference(std::move(set), setOf(fromOutcome.connected));
  }
  return set;
}

std::optional<CalculusProof> proveFrontDoor(const CausalGraph& graph, const CausalQuery& query) {
  constexpr std::size_t kMostTriedAlone = 16;
  const NodeSet largest = largestFrontDoor(graph, query);
  std::optional<CalculusProof> best = prove(graph.dag, query, Route::FrontDoor, largest);
  if (!best) return best;
  const auto tryWithout = [&](const NodeSet& unwanted) {
    if (auto proof = prove(graph.dag, query, Route::FrontDoor, difference(best->through, unwanted)))
      best = std::move(proof);
  };
  // First, all that reach the outcome only through others of the set. Then one at a time.
  tryWithout(difference(largest, setOf(withAncestors(withoutArrowsInto(graph.dag, largest), query.outcome))));
  if (best->through.size() > kMostTriedAlone) return best;
  for (const NodeId node : NodeSet(best->through)) tryWithout({node});
  return best;
}

}  // namespace

Dag cutGraph(const Dag& dag, const CalculusStep& step) {
  return withoutArrowsOutOf(withoutArrowsInto(dag, step.cutInto), step.cutOutOf);
}

std::optional<CalculusProof> proveByRules(const CausalGraph& graph, const CausalQuery& query) {
  if (auto proof = prove(graph.dag, query, Route::NoEffect)) return proof;
  if (auto proof = prove(graph.dag, query, Route::NoConfounding)) return proof;
  if (auto proof = prove(graph.dag, query, Route::BackDoor, backDoorSet(graph, query))) return proof;
  return proveFrontDoor(graph, query);
}

}  // namespace bayesball
