#include "core/views/inference/focus.h"

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/inference/engine/posterior.h"
#include "core/model/intervention.h"
#include "core/model/question.h"
#include "core/model/separation.h"
#include "core/views/kit/blanks.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {
namespace {

/// A finding that changes its state keeps its place.
void put(Evidence& findings, NodeId node, std::optional<int> state) {
  const auto old = std::ranges::find(findings, node, &Finding::variable);
  if (old == findings.end()) {
    if (state) findings.push_back({node, *state});
  } else if (state) {
    old->state = *state;
  } else {
    findings.erase(old);
  }
}

Params keysOf(const Network& network, const Focus& focus, bool intervenes) {
  Params keys{{"evidence", writeEvidence(network, focus.evidence)},
              {"node", writeNodes(network, {focus.node})}};
  if (intervenes) keys["do"] = writeEvidence(network, focus.settings);
  return keys;
}

}  // namespace

Result<Focus> readFocus(const Network& network, const Params& question) {
  auto evidence = readEvidence(network, param(question, "evidence"));
  if (!evidence) return std::unexpected(evidence.error());
  const auto named = readNodes(network, param(question, "node", param(question, "targets")));
  if (!named) return std::unexpected(named.error());

  Focus focus{std::move(*evidence)};
  std::erase_if(focus.evidence,
                [&](Finding finding) { return network.variables[finding.variable].isFixed(); });
  if (!named->empty()) {
    focus.node = named->front();
  } else if (network.size() > 0) {
    const std::vector<bool> answerable = maskOf(nodesWithNumbers(network), network.size());
    std::vector<bool> hidden(network.size(), true);
    for (const Finding finding : focus.evidence) hidden[finding.variable] = false;
    focus.node = std::ranges::max(allNodes(network), {}, [&](NodeId node) {
      return std::tuple<bool, bool, bool, std::size_t>(isOrdinary(network, node), answerable[node],
                                                       hidden[node], network.dag.parents(node).size());
    });
  }
  return focus;
}

Result<Evidence> readSettings(const Network& network, const Params& question) {
  const std::string_view text = trim(param(question, "do"));
  if (auto fault = faultAsCauses(network); fault && !text.empty()) return std::unexpected(std::move(*fault));
  return readEvidence(network, text);
}

Params withFinding(const Network& network, Focus focus, NodeId node, std::optional<int> state) {
  const bool intervenes = !focus.settings.empty();
  put(focus.evidence, node, state);
  put(focus.settings, node, std::nullopt);
  return keysOf(network, focus, intervenes);
}

Params withSetting(const Network& network, Focus focus, NodeId node, std::optional<int> state) {
  put(focus.settings, node, state);
  put(focus.evidence, node, std::nullopt);
  return keysOf(network, focus, true);
}

bool canBeSet(const Network& network, NodeId node) {
  return network.stateCount(node) > 0 && network.variables[node].isChance() && !faultAsCauses(network);
}

bool anyCanBeSet(const Network& network) {
  return std::ranges::any_of(allNodes(network), [&](NodeId node) { return canBeSet(network, node); });
}

Formula doingOf(const Narrator& words, const Evidence& settings) {
  return settings.empty() ? Formula() : math::doing(words.findings(settings));
}

Formula reportsOf(const Narrator& words, const Likelihoods& likelihoods) {
  std::vector<Formula> reports;
  for (const Likelihood& likelihood : likelihoods) {
    const bool cut = std::ssize(reports) == Narrator::kLongestList / 2;
    reports.push_back(cut ? math::number("…")
                          : math::script(math::symbol("λ"), words.variable(likelihood.variable)));
    if (cut) break;
  }
  return reports.empty() ? Formula() : math::list(std::move(reports));
}

Formula evidenceOf(const Narrator& words, const Focus& focus) {
  return math::both(focus.evidence.empty() ? Formula() : words.findings(focus.evidence),
                    reportsOf(words, focus.likelihoods));
}

std::optional<int> nextState(const Network& network, const Evidence& findings, NodeId node) {
  const int first = affirmativeState(network.variables[node]).value_or(0);
  const auto finding = std::ranges::find(findings, node, &Finding::variable);
  if (finding == findings.end()) return first;
  const int next = (finding->state + 1) % std::max(1, network.stateCount(node));
  return next == first ? std::nullopt : std::optional(next);
}

void FocusControls::pose(Scene& scene) const {
  const Formula asked = words.variable(focus.node);
  const Formula findings = evidenceOf(words, focus);
  scene.question = math::probability(asked, math::both(doingOf(words, focus.settings), findings));
  const auto ask = [&](NodeId node) { return network.variables[node].isFixed() ? Action() : choose(node); };
  const auto see = [&](NodeId node, std::optional<int> state) {
    const bool observed = std::ranges::count(focus.evidence, node, &Finding::variable) > 0;
    return observed || (network.stateCount(node) > 0 && isOrdinary(network, node)) ? observe(node, state)
                                                                                   : Action();
  };
  Control target = nodesBlank(
      network, words, {"ask", !observing && !setting, Tone::Asked, asked, {}, words.say("blanks.asked")},
      {focus.node}, ask);
  Control evidence = findingsBlank(network, words,
                                   {"observe", observing, Tone::Observed, findings,
                                    words.say("blanks.add-observed"), words.say("blanks.observed")},
                                   focus.evidence, see);
  if (!set || !anyCanBeSet(network))
    return addProbabilityBlanks(scene, std::move(target), std::move(evidence));
  const auto act = [&](NodeId node, std::optional<int> state) {
    return canBeSet(network, node) ? set(node, state) : Action();
  };
  addProbabilityBlanks(scene, std::move(target), settingsBlank(network, words, setting, focus.settings, act),
                       std::move(evidence));
}

void FocusControls::click(Session& session, NodeId node) const {
  if (setting && canBeSet(network, node)) {
    set(node, nextState(network, focus.settings, node))(session, {});
  } else if (observing && network.stateCount(node) > 0 && isOrdinary(network, node)) {
    observe(node, nextState(network, focus.evidence, node))(session, {});
  } else {
    choose(node)(session, {});
  }
}

}  // namespace bayesball
