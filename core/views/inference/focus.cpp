#include "core/views/inference/focus.h"

#include <algorithm>
#include <cstddef>
#include <tuple>
#include <utility>
#include <vector>

#include "core/inference/engine/posterior.h"
#include "core/model/question.h"
#include "core/model/separation.h"
#include "core/views/kit/blanks.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {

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

Params withFinding(const Network& network, Focus focus, NodeId node, std::optional<int> state) {
  Evidence& evidence = focus.evidence;
  const auto old = std::ranges::find(evidence, node, &Finding::variable);
  if (old == evidence.end()) {
    if (state) evidence.push_back({node, *state});
  } else if (state) {
    old->state = *state;
  } else {
    evidence.erase(old);
  }
  return {{"evidence", writeEvidence(network, evidence)}, {"node", writeNodes(network, {focus.node})}};
}

void FocusControls::pose(Scene& scene) const {
  const Formula asked = words.variable(focus.node);
  const Formula findings = words.findings(focus.evidence);
  scene.question = math::probability(asked, findings);
  const auto ask = [&](NodeId node) { return network.variables[node].isFixed() ? Action() : choose(node); };
  const auto set = [&](NodeId node, std::optional<int> state) {
    const bool observed = std::ranges::count(focus.evidence, node, &Finding::variable) > 0;
    return observed || (network.stateCount(node) > 0 && isOrdinary(network, node)) ? observe(node, state)
                                                                                   : Action();
  };
  const BlankChoice target{"ask", !observing, Tone::Asked, asked, {}, words.say("blanks.asked")};
  const BlankChoice evidence{.mode = "observe",
                             .active = observing,
                             .tone = Tone::Observed,
                             .content = focus.evidence.empty() ? Formula() : findings,
                             .invitation = words.say("blanks.add-observed"),
                             .name = words.say("blanks.observed")};
  addProbabilityBlanks(scene, nodesBlank(network, words, target, {focus.node}, ask),
                       findingsBlank(network, words, evidence, focus.evidence, set));
}

void FocusControls::click(Session& session, NodeId node) const {
  const int count = network.stateCount(node);
  if (!observing || count == 0 || !isOrdinary(network, node)) return choose(node)(session, {});
  const int first = affirmativeState(network.variables[node]).value_or(0);
  const auto finding = std::ranges::find(focus.evidence, node, &Finding::variable);
  std::optional<int> next = first;
  if (finding != focus.evidence.end()) {
    next = (finding->state + 1) % count;
    if (next == first) next.reset();
  }
  observe(node, next)(session, {});
}

}  // namespace bayesball
