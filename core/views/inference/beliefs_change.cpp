#include "core/views/inference/beliefs_change.h"

#include <array>
#include <span>
#include <vector>

#include "core/inference/traced/belief_change.h"
#include "core/model/intervention.h"
#include "core/scene/numbers.h"
#include "core/views/kit/blocks.h"

namespace bayesball {

void tellChange(Scene& scene, const Narrator& words, const Focus& focus, std::size_t added,
                const ShownBeliefs& before, const ShownBeliefs& now) {
  const Network& network = *now.model;
  // As the engine has it, where each likelihood is the finding on a report.
  const Evidence& shown = now.evidence;
  const bool uncertain = !focus.likelihoods.empty();
  NodeSet nodes = variablesOf(focus.evidence);
  for (const Likelihood& likelihood : focus.likelihoods) nodes.push_back(likelihood.variable);
  NodeSet& subject = scene.figure.subject;
  subject.clear();
  for (const NodeId node : std::span(nodes).last(added)) {
    scene.figure.nodes[node].tone = Tone::Focus;
    subject.push_back(node);
  }
  const Text finding = uncertain ? words.named({nodes.back()}) : words.told(shown.back());
  const Formula observed = words.variable(nodes.back());
  if (added > 1 || before.error) {
    scene.sentence = added > 1 ? words.say(uncertain ? "uncertain.the-rest" : "beliefs.the-rest",
                                           {static_cast<int>(added)})
                               : words.say(uncertain ? "uncertain.weigh" : "beliefs.observe", {finding});
    return;
  }
  BeliefChange change = beliefChange(network, shown, before.numbers.posterior, now.numbers.posterior);
  for (const Finding setting : focus.settings) std::erase(change.separated, setting.variable);
  std::vector<Block>& blocks = scene.panels[0].blocks;
  const auto caption = [&](NodeId node, const char* key) {
    scene.figure.nodes[node].caption = sayPlain(words.language(), key);
  };
  for (const NodeId node : change.separated) caption(node, "beliefs.separated");
  if (!change.separated.empty()) {
    blocks.emplace_back(note(
        words.say(network.undirected ? "beliefs.cut-off" : "beliefs.cannot-move",
                  {words.named(change.separated), observed, static_cast<int>(change.separated.size())})));
  }
  if (change.moves.empty()) {
    scene.sentence = words.say(uncertain ? "uncertain.nothing-moves" : "beliefs.nothing-moves", {finding});
    return;
  }
  for (const BeliefChange::Move& move : change.moves) {
    caption(move.node, "beliefs.moved");
    scene.figure.nodes[move.node].ringed = true;
  }
  const BeliefChange::Move& most = change.moves.front();
  caption(most.node, "beliefs.moved-most");
  if (!contains(subject, most.node)) subject.push_back(most.node);
  if (change.via != kNoNode && !contains(subject, change.via)) subject.push_back(change.via);
  const int digits = digitsToTellApart({{most.before, most.after}});
  static constexpr std::array kRoutes{"beliefs.route-effect", "beliefs.route-cause",
                                      "beliefs.route-common-cause", "beliefs.route-head-to-head",
                                      "beliefs.route-neighbours"};
  const Formula raised = words.findings({{most.node, most.state}});
  scene.sentence =
      then(words.say(uncertain ? "uncertain.moves" : "beliefs.moves",
                     {finding, words.told({most.node, most.state}), math::decimal(most.before, digits),
                      math::decimal(most.after, digits)}),
           uncertain ? words.say("uncertain.through", {observed})
                     : words.say(kRoutes[static_cast<std::size_t>(change.route)],
                                 {words.named({change.via == kNoNode ? most.node : change.via})}));
  scene.formula = math::row(
      {math::probability(raised, math::both(doingOf(words, focus.settings), evidenceOf(words, focus))),
       math::equalsDecimal(most.after, digits)});
}

}  // namespace bayesball
