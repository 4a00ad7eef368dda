#include "core/views/kit/blanks.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/views/kit/blocks.h"
#include "core/views/kit/session.h"

namespace bayesball {
namespace {

/// A longer menu would be slower to search than the graph.
constexpr int kMostListedBlanks = 60;

Text itemLabel(const Network& network, const Narrator& words, NodeId node) {
  const std::string& label = inLanguage(network.variables[node].label, words.language());
  const Text name = words.variable(node);
  return label.empty() || label == network.name(node) ? name : name + toned(" " + label, Tone::Muted);
}

Control blankOf(const BlankChoice& choice, std::vector<Control> items) {
  const Text content = choice.content;
  Control control = toggle("mode-" + choice.mode, content.empty() ? choice.invitation : content,
                           choice.active, adjust({{"mode", choice.mode}}));
  if (!items.empty()) control.kind = Control::Kind::Menu;
  control.items = std::move(items);
  control.tone = choice.tone;
  control.spoken = plainText(choice.name) + (content.empty() ? "" : ": " + plainText(content));
  return lockable(std::move(control));
}

bool isEmpty(const Control& blank) {
  return blank.label.empty() || blank.label.spans.front().formula.empty();
}

}  // namespace

Control nodesBlank(const Network& network, const Narrator& words, const BlankChoice& choice,
                   const NodeSet& chosen, const std::function<Action(NodeId)>& toggle) {
  std::vector<Control> items;
  for (NodeId node = 0; node < network.size() && network.size() <= kMostListedBlanks; ++node) {
    if (Action action = toggle(node))
      items.push_back(bayesball::toggle(choice.mode + "-" + network.name(node),
                                        itemLabel(network, words, node), contains(chosen, node),
                                        std::move(action)));
  }
  return blankOf(choice, std::move(items));
}

Control findingsBlank(const Network& network, const Narrator& words, const BlankChoice& choice,
                      const Evidence& evidence,
                      const std::function<Action(NodeId, std::optional<int>)>& observe) {
  std::vector<Control> items;
  for (NodeId node = 0; node < network.size(); ++node) {
    const auto finding = std::ranges::find(evidence, node, &Finding::variable);
    const bool observed = finding != evidence.end();
    if ((!observed && network.size() > kMostListedBlanks) || !observe(node, 0)) continue;
    const std::string id = choice.mode + "-" + network.name(node);
    if (network.stateCount(node) == 0) {
      items.push_back(toggle(id, itemLabel(network, words, node), observed,
                             observe(node, observed ? std::nullopt : std::optional(0))));
      continue;
    }
    std::vector<Control> states;
    for (int state = 0; state < std::min(network.stateCount(node), kMostListedBlanks); ++state) {
      states.push_back(toggle(id + "-" + std::to_string(state), words.stateName(node, state),
                              observed && finding->state == state, observe(node, state)));
    }
    if (observed) {
      states.push_back(button(id + "-none",
                              words.say(choice.mode == "do" ? "blanks.unset" : "blanks.release"),
                              observe(node, {})));
    }
    items.push_back(
        menu(id, observed ? words.findings({*finding}) : itemLabel(network, words, node), std::move(states)));
    items.back().selected = observed;
  }
  return blankOf(choice, std::move(items));
}

Control settingsBlank(const Network& network, const Narrator& words, bool active, const Evidence& settings,
                      const std::function<Action(NodeId, std::optional<int>)>& set) {
  return findingsBlank(network, words,
                       {"do", active, Tone::Goal, settings.empty() ? Formula() : words.findings(settings),
                        words.say("blanks.add-set"), words.say("blanks.set")},
                       settings, set);
}

void addBlank(Scene& scene, Formula before, Control control) {
  const bool empty = isEmpty(control);
  scene.blanks.push_back({std::move(before), std::move(control), empty});
}

void addProbabilityBlanks(Scene& scene, Control targets, Control evidence) {
  addBlank(scene, math::row({math::symbol("P"), math::number("(")}), std::move(targets));
  addBlank(scene, math::relation("|"), std::move(evidence));
  scene.afterBlanks = math::number(")");
}

void addProbabilityBlanks(Scene& scene, Control targets, Control settings, Control evidence) {
  // Before the evidence, the invitation would read as if it were part of it: "do T = A".
  if (isEmpty(settings)) {
    addProbabilityBlanks(scene, std::move(targets), std::move(evidence));
    addBlank(scene, {}, std::move(settings));
    return;
  }
  addProbabilityBlanks(scene, std::move(targets), std::move(settings));
  scene.blanks.back().before = math::row({math::relation("|"), math::word("do"), math::number("(")});
  const Formula between = math::number(isEmpty(evidence) ? ")" : "),");
  addBlank(scene, between, std::move(evidence));
}

}  // namespace bayesball
