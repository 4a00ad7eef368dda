// The API's questions about causes. shell/api/causes.ts is the other half.
#include <emscripten/bind.h>

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/export/exports.h"
#include "core/inference/traced/counterfactual.h"
#include "core/inference/traced/identified_effect.h"
#include "core/model/adjustment.h"
#include "core/model/functions.h"
#include "core/model/identifiability.h"
#include "core/model/intervention.h"
#include "core/model/question.h"
#include "core/model/separation.h"
#include "core/scene/narrator.h"
#include "core/views/causes/identify_formula.h"
#include "web/bindings/api.h"
#include "web/bindings/values.h"

namespace bayesball::bindings {
namespace {

using emscripten::val;

CausalQuery queryFrom(const val& roles) {
  return {nodesFrom(roles["exposure"]), nodesFrom(roles["outcome"])};
}
EffectKind kindOf(bool direct) { return direct ? EffectKind::Direct : EffectKind::Total; }

val numberOrNull(std::optional<double> number) { return number ? val(*number) : val::null(); }

/// { exposure, outcome, given } as nodes, from a question that the model's own completes.
val completedRoles(ApiModel& model, const val& keys) {
  const Network& network = *model.network;
  const Params question = withModelQuestion(paramsFrom(keys), network);
  val object = val::object();
  for (const char* key : {"exposure", "outcome", "given"}) {
    const Result<NodeSet> nodes = readNodes(network, param(question, key));
    if (!nodes) return failure(nodes.error(), model.language);
    object.set(key, arrayOf(*nodes));
  }
  if (const auto fault = faultIn(network, queryFrom(object))) return failure(*fault, model.language);
  return object;
}

/// X ← Z → Y, with ↔ for a cause that has no name.
std::string pathText(const Network& network, const NodeSet& path) {
  std::string text;
  for (std::size_t i = 0; i < path.size(); ++i) {
    if (isHiddenCause(network, path[i])) continue;
    if (i > 0) {
      text += isHiddenCause(network, path[i - 1])         ? " ↔ "
              : network.dag.hasEdge(path[i - 1], path[i]) ? " → "
                                                          : " ← ";
    }
    text += network.name(path[i]);
  }
  return text;
}

std::string reasonFor(const ApiModel& model, const AdjustmentVerdict& verdict) {
  const Network& network = *model.network;
  if (verdict.valid()) {
    const std::string reason = sayPlain(model.language, "api.valid");
    return selectedNodes(network).empty() ? reason : sayPlain(model.language, "api.among-selected", {reason});
  }
  // In the order of `Flaw::Kind`.
  static constexpr std::array kKeys{"api.flaw-selection",  "api.flaw-mediator",  "api.flaw-collider",
                                    "api.flaw-descendant", "api.flaw-back-door", "api.flaw-indirect"};
  const Flaw& flaw = verdict.flaws.front();
  const auto name = [&](NodeId node) { return node == kNoNode ? std::string() : network.name(node); };
  const bool ofEffect = flaw.kind == Flaw::Kind::Selection && flaw.path.empty();
  return sayPlain(model.language,
                  ofEffect ? "api.flaw-selected-effect" : kKeys[static_cast<std::size_t>(flaw.kind)],
                  {name(flaw.node), name(flaw.opener), pathText(network, flaw.path)});
}

val judge(ApiModel& model, const val& roles, bool direct) {
  const auto verdict =
      judgeAdjustment(*model.network, queryFrom(roles), nodesFrom(roles["given"]), kindOf(direct));
  if (!verdict) return failure(verdict.error(), model.language);
  val object = val::object();
  object.set("valid", verdict->valid());
  object.set("reason", reasonFor(model, *verdict));
  return object;
}

val minimalSets(ApiModel& model, const val& roles, bool direct, int most) {
  const auto list = minimalAdjustmentSets(*model.network, queryFrom(roles), kindOf(direct), most);
  if (!list) return failure(list.error(), model.language);
  val sets = val::array();
  for (const NodeSet& set : list->sets) sets.call<void>("push", arrayOf(set));
  sets.set("complete", list->complete);
  return sets;
}

/// Empty where there is none, and otherwise the one set.
val optimalSet(ApiModel& model, const val& roles) {
  const auto set = optimalAdjustmentSet(*model.network, queryFrom(roles));
  if (!set) return failure(set.error(), model.language);
  val sets = val::array();
  if (*set) sets.call<void>("push", arrayOf(**set));
  return sets;
}

/// Each is its node, and then its conditions.
val instruments(ApiModel& model, const val& roles) {
  auto found = findInstruments(*model.network, queryFrom(roles));
  if (!found) return failure(found.error(), model.language);
  val all = val::array();
  for (Instrument& instrument : *found) {
    instrument.given.insert(instrument.given.begin(), instrument.node);
    all.call<void>("push", arrayOf(instrument.given));
  }
  return all;
}

val identification(ApiModel& model, const val& roles) {
  const Network& network = *model.network;
  const CausalQuery query = queryFrom(roles);
  const auto found = identify(network, query);
  if (!found) return failure(found.error(), model.language);
  val object = val::object();
  object.set("identifiable", found->identifiable);
  object.set("latex", val::null());
  if (!found->identifiable) return object;
  if (const auto formula =
          estimandFormula(network, Narrator(network, model.language), query, found->estimand))
    object.set("latex", toLatex(*formula));
  return object;
}

/// By node, and empty for one that is no target.
val rowsOf(const std::vector<std::vector<double>>& marginals) {
  val rows = val::array();
  for (const std::vector<double>& marginal : marginals) {
    val row = val::array();
    for (const double probability : marginal) row.call<void>("push", probability);
    rows.call<void>("push", row);
  }
  return rows;
}

val effect(ApiModel& model) {
  const Network& network = *model.network;
  const Request& asked = requested(model);
  const auto marginals = identifiedEffect(
      network, asked.targets.empty() ? ordinaryNodes(network) : asked.targets, asked.settings);
  return marginals ? rowsOf(*marginals) : failure(marginals.error(), model.language);
}

val whatIf(ApiModel& model) {
  const Request& asked = requested(model);
  const auto posterior = counterfactual(*model.network, asked.targets, asked.evidence, asked.settings);
  return posterior ? rowsOf(posterior->marginals) : failure(posterior.error(), model.language);
}

/// The state that means yes, or else the last.
int usualState(ApiModel& model, NodeId node) {
  return onState(model.network->variables[node]).value_or(model.network->stateCount(node) - 1);
}

/// From [exposure, its state, its baseline, outcome, its state].
Contrast contrastFrom(const val& array) {
  const std::vector<int> numbers = nodesFrom(array);
  return {{numbers[0], numbers[1]}, numbers[2], {numbers[3], numbers[4]}};
}

val causation(ApiModel& model, const val& contrast) {
  const auto found = probabilitiesOfCausation(*model.network, contrastFrom(contrast));
  if (!found) return failure(found.error(), model.language);
  val object = val::object();
  object.set("necessity", numberOrNull(found->necessity));
  object.set("sufficiency", numberOrNull(found->sufficiency));
  object.set("both", found->both);
  return object;
}

/// Null `named` stands for all the nodes between the two.
val mediation(ApiModel& model, const val& array, const val& named) {
  const Contrast contrast = contrastFrom(array);
  const auto [outcome, state] = contrast.outcome;
  const NodeSet mediators =
      named.isNull() ? nodesBetween(model.network->dag, contrast.cause.variable, outcome) : nodesFrom(named);
  const auto found = naturalEffects(*model.network, contrast, mediators);
  if (!found) return failure(found.error(), model.language);
  val object = val::object();
  object.set("mediators", arrayOf(mediators));
  object.set("total", found->total(state));
  object.set("direct", found->direct(state));
  object.set("indirect", found->indirect(state));
  object.set("reverseIndirect", found->reverseIndirect(state));
  return object;
}

}  // namespace

EMSCRIPTEN_BINDINGS(api_causes) {
  emscripten::function("apiRoles", &completedRoles);
  emscripten::function("apiJudge", &judge);
  emscripten::function("apiMinimalSets", &minimalSets);
  emscripten::function("apiOptimalSet", &optimalSet);
  emscripten::function("apiInstruments", &instruments);
  emscripten::function("apiIdentify", &identification);
  emscripten::function("apiEffect", &effect);
  emscripten::function("apiCounterfactual", &whatIf);
  emscripten::function("apiUsualState", &usualState);
  emscripten::function("apiCausation", &causation);
  emscripten::function("apiMediation", &mediation);
}

}  // namespace bayesball::bindings
