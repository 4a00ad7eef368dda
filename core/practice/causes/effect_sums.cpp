#include "core/practice/causes/effect_sums.h"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <vector>

#include "core/graph/surgery.h"
#include "core/model/identifiability.h"
#include "core/model/intervention.h"
#include "core/practice/causes/causal_graphs.h"

namespace bayesball {
namespace {

constexpr double kUndefinedRatio = std::numeric_limits<double>::quiet_NaN();
/// Nobody averages by hand over more.
constexpr double kMostStrata = 16;

}  // namespace

std::vector<Evidence> jointStatesOf(const Network& network, Mask nodes) {
  const NodeSet scope = nodesOf(nodes);
  std::vector<Evidence> all(static_cast<std::size_t>(statesOf(network, nodes)));
  for (std::size_t row = 0; row < all.size(); ++row) {
    for (const int state : statesOfCell(sizesOf(network, scope), row))
      all[row].push_back({scope[all[row].size()], state});
  }
  return all;
}

EffectSums::EffectSums(const Network& model, const SmallGraph& whole, const Question& posed)
    : network(model),
      graph(whole),
      question(posed),
      cut(withoutArrowsInto(model.dag, variablesOf(posed.settings))) {
  for (const NodeId node : variablesOf(question.event)) strata |= graph.parents[node];
  strata &= ~observedIn(question.event) & ~observedIn(question.settings) & ~observedIn(question.evidence);
  frontDoor = findFrontDoor();
  if (frontDoor != kNoNode) strata = bit(frontDoor);
}

Mask EffectSums::tablesFor(const Evidence& findings) const {
  return cut.withAncestors(observedIn(findings)) & ~observedIn(question.settings);
}

double EffectSums::afterDoing(const Evidence& findings) const {
  const Mask tables = tablesFor(findings);
  return sumOfProducts(network, tables, together(findings, question.settings),
                       tables & ~observedIn(findings));
}

double EffectSums::seen(const Evidence& event, const Evidence& given) const {
  const double total = massOf(network, graph, given);
  return total == 0 ? kUndefinedRatio : massOf(network, graph, together(event, given)) / total;
}

/// Seeing takes tables that doing does not, and they may be missing or many.
bool EffectSums::canSee() const {
  const Mask needed = graph.withAncestors(observedIn(question.event) | observedIn(question.settings) |
                                          observedIn(question.evidence));
  return statesOf(network, needed) <= kMostTerms &&
         std::ranges::all_of(nodesOf(needed), [&](NodeId node) { return network.tables[node] != nullptr; });
}

NodeId EffectSums::findFrontDoor() const {
  if (latentIn(network) == 0 || question.settings.size() != 1 || question.event.size() != 1 ||
      !question.evidence.empty() || !canSee())
    return kNoNode;
  const auto found = identify(network, {variablesOf(question.settings), variablesOf(question.event)});
  if (!found || !found->proof || found->proof->route != Route::FrontDoor || found->proof->through.size() != 1)
    return kNoNode;
  const Mask conditions = observedIn(question.settings) | bitsOf(found->proof->through);
  if (statesOf(network, conditions) > kMostStrata) return kNoNode;
  for (const Evidence& row : jointStatesOf(network, conditions)) {
    if (massOf(network, graph, row) == 0) return kNoNode;
  }
  return found->proof->through[0];
}

double EffectSums::averaged(bool weighted) const {
  if (strata == 0 || statesOf(network, strata) > kMostStrata) return kUndefinedRatio;
  const Evidence given = together(question.settings, question.evidence);
  double sum = 0;
  for (const Evidence& stratum : jointStatesOf(network, strata)) {
    sum += seen(question.event, together(given, stratum)) *
           (weighted ? seen(stratum, question.evidence) : 1 / statesOf(network, strata));
  }
  return sum;
}

std::vector<Reckoning> EffectSums::reckonings() const {
  const double truth =
      afterDoing(together(question.event, question.evidence)) / afterDoing(question.evidence);
  std::vector<Reckoning> values{{kNoMistake, truth}};
  if (canSee()) {
    Mask mediators = 0;
    for (const NodeId node : variablesOf(question.settings)) mediators |= graph.descendants[node] & strata;
    values.insert(values.end(),
                  {{kSeeingForDoing, seen(question.event, together(question.settings, question.evidence))},
                   {kMediatorAdjusted, mediators == 0 ? kUndefinedRatio : averaged(true)},
                   {kUnweighted, averaged(false)},
                   {kTermKept, seen(together(question.event, question.settings), question.evidence)}});
  }
  if (frontDoor != kNoNode) {
    double sum = 0;
    for (const Evidence& way : jointStatesOf(network, strata))
      sum += seen(way, question.settings) * seen(question.event, way);
    values.push_back({kHalfFrontDoor, sum});
  }
  if (!question.evidence.empty())
    values.push_back({kNotNormalised, afterDoing(together(question.event, question.evidence))});
  values.push_back({kOtherState, std::max(0.0, 1 - truth)});
  return values;
}

}  // namespace bayesball
