#include "core/inference/traced/adjusted_effect.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <utility>

#include "core/inference/traced/elimination.h"
#include "core/model/factor_algebra.h"
#include "core/model/intervention.h"
#include "core/model/separation.h"

namespace bayesball {
namespace {

/// The numbers are worked out while a page waits, so they take on less than an elimination may.
constexpr double kMostCellsForEffect = 1e5;

Result<Factor> jointOf(const Network& network, const NodeSet& scope) {
  const auto trace = eliminate(network, {.targets = scope}, {.mostCells = kMostCellsForEffect});
  if (!trace) return std::unexpected(trace.error());
  Factor joint = trace->factors[trace->answer].table;
  for (std::size_t cell = 0; cell < joint.values.size(); ++cell) {
    const Quantity quantity = quantityAt(*trace, {trace->answer, cell});
    joint.values[cell] = quantity.value * std::pow(10.0, quantity.power);
  }
  return reorder(joint, scope);
}

Evidence findingsOf(const Network& network, const NodeSet& nodes, std::size_t cell) {
  const std::vector<int> states = statesOfCell(sizesOf(network, nodes), cell);
  Evidence findings;
  for (std::size_t i = 0; i < nodes.size(); ++i) findings.push_back({nodes[i], states[i]});
  return findings;
}

/// The model in which the `listeners` take the exposures to be at `setting`, whatever they are. If all the
/// exposures' children listen, that is do(setting) for every other node.
Network withSettingFedTo(Network network, const Evidence& setting, const NodeSet& listeners) {
  for (const NodeId node : listeners) {
    for (const Finding finding : setting) network.dag.removeEdge(finding.variable, node);
    if (SharedFactor& table = network.tables[node])
      table = std::make_shared<const Factor>(restrict(*table, setting));
  }
  return network;
}

NodeSet childrenOf(const Dag& dag, const NodeSet& nodes) {
  std::vector<bool> isChild(dag.size());
  for (const NodeId node : nodes) {
    for (const NodeId child : dag.children(node)) isChild[child] = true;
  }
  for (const NodeId node : nodes) isChild[node] = false;
  return setOf(isChild);
}

/// `joint` is over the exposures, the adjusted nodes and the outcomes, and `truth` over the outcomes.
void addTreatment(AdjustedEffect& effect, const Factor& joint, const Evidence& setting, const Factor& truth,
                  const Evidence& event) {
  Treatment treatment{.setting = setting, .truth = totalOf(restrict(truth, event))};
  const Factor treated = restrict(joint, setting);
  const double all = totalOf(treated);
  if (all > 0) treatment.naive = totalOf(restrict(treated, event)) / all;

  Factor adjusted{truth.scope, truth.sizes, std::vector<double>(truth.values.size())};
  bool positive = true;
  for (const Stratum& stratum : effect.strata) {
    const Factor outcomes = restrict(treated, stratum.findings);
    const double some = totalOf(outcomes);
    TreatedStratum& made = treatment.strata.emplace_back();
    positive = positive && some > 0;
    if (some == 0) continue;
    const double withEvent = totalOf(restrict(outcomes, event));
    made = {some / all, some / stratum.share, withEvent, withEvent / some};
    for (std::size_t y = 0; y < adjusted.values.size(); ++y)
      adjusted.values[y] += outcomes.values[y] / some * stratum.share;
  }
  if (positive) {
    treatment.adjusted = totalOf(restrict(adjusted, event));
    for (std::size_t y = 0; y < adjusted.values.size(); ++y)
      effect.largestBias = std::max(effect.largestBias, std::abs(adjusted.values[y] - truth.values[y]));
  }
  effect.treatments.push_back(std::move(treatment));
}

}  // namespace

Result<AdjustedEffect> adjustedEffect(const Network& network, const NodeSet& exposure, const Evidence& event,
                                      const NodeSet& adjusted, EffectKind effect) {
  const NodeSet outcome = variablesOf(event);
  if (auto fault = faultIn(network, CausalQuery{exposure, outcome}, adjusted))
    return std::unexpected(std::move(*fault));
  if (const NodeSet selected = selectedNodes(network); !selected.empty())
    return fail(ErrorCode::Unsupported, "adjustment.selected", {network.name(selected.front())});
  NodeSet varied = adjusted;
  std::erase_if(varied, [&](NodeId node) { return network.variables[node].isFixed(); });
  NodeSet scope = exposure;
  scope.insert(scope.end(), varied.begin(), varied.end());
  scope.insert(scope.end(), outcome.begin(), outcome.end());
  const double treatments = cellCount(sizesOf(network, exposure));
  if (treatments > kMostTreatments || cellCount(sizesOf(network, scope)) > kMostAdjustedCells)
    return fail(ErrorCode::TooLarge, "adjustment.too-large");
  const Result<Factor> joint = jointOf(network, scope);
  if (!joint) return std::unexpected(joint.error());

  AdjustedEffect made;
  const Factor shares = sumOut(sumOut(*joint, exposure), outcome);
  for (std::size_t z = 0; z < shares.values.size(); ++z) {
    if (shares.values[z] > 0) made.strata.push_back({findingsOf(network, varied, z), shares.values[z]});
  }
  const NodeSet listeners = effect == EffectKind::Total ? childrenOf(network.dag, exposure) : outcome;
  for (std::size_t x = 0; x < static_cast<std::size_t>(treatments); ++x) {
    const Evidence setting = findingsOf(network, exposure, x);
    const Result<Factor> truth = jointOf(withSettingFedTo(network, setting, listeners), outcome);
    if (!truth) return std::unexpected(truth.error());
    addTreatment(made, *joint, setting, *truth, event);
  }
  return made;
}

}  // namespace bayesball
