#include <string>
#include <utility>
#include <vector>

#include "core/views/causes/causal_question.h"
#include "core/views/causes/identify_formula.h"
#include "core/views/causes/identify_steps.h"
#include "core/views/independence/ball_story.h"

namespace bayesball {
namespace {

using CalculusKind = CalculusStep::Kind;

/// "the arrows into X and out of Z"
Text cutArrows(const Narrator& words, const CalculusStep& step) {
  if (step.cutOutOf.empty()) return words.say("identify.arrows-into", {words.prose(step.cutInto)});
  if (step.cutInto.empty()) return words.say("identify.arrows-out-of", {words.prose(step.cutOutOf)});
  return words.say("identify.arrows-both", {words.prose(step.cutInto), words.prose(step.cutOutOf)});
}

void tellCondition(Scene& scene, const IdentifyCase& about, int index) {
  const Narrator& words = about.words;
  const CalculusProof& proof = *about.found.proof;
  const CalculusStep& step = proof.steps[index];
  const bool front = proof.route == Route::FrontDoor && index == 0;
  scene.sentence = words.say(
      front ? "identify.split-front-door" : "identify.split-back-door",
      {sideOf(words, step.moved), sideOf(words, step.before->set), sideOf(words, step.before->variables)});
  scene.panels.push_back(
      panel("why", words.say("identify.title-total"), {body(words.say("identify.total"))}));
  if (!front) markNodes(scene.figure, step.moved, Tone::Observed, words.say("identify.caption-back-door"));
  scene.figure.subject = step.moved;
}

void tellCut(Scene& scene, const IdentifyCase& about, const CalculusStep& step) {
  const Narrator& words = about.words;
  const Statement statement{step.moved, step.statement.from, step.statement.given};
  Network cut = about.network;
  cut.dag = cutGraph(cut.dag, step);
  markCuts(scene.figure, words, about.network.dag, cut.dag);
  markNodes(scene.figure, step.before->given, Tone::Observed, words.say("identify.caption-seen"));
  markNodes(scene.figure, step.before->set, Tone::Observed, words.say("identify.caption-set"));
  // The ball starts from what the rule moves, so that is not shaded.
  for (const NodeId node : step.moved) scene.figure.nodes[node].shaded = false;
  markNodes(scene.figure, step.moved, scene.figure.nodes[step.moved.front()].tone,
            words.say("identify.caption-start"));
  drawTurnedBack(scene.figure, cut, words, statement);
  scene.figure.subject = unionOf(statement.from, statement.to);

  const Text moved = sideOf(words, statement.from);
  const Text reached = sideOf(words, statement.to);
  const Text arrows = cutArrows(words, step);
  const char* move = step.kind == CalculusKind::DropAction ? "identify.drop-action"
                     : step.kind == CalculusKind::DoToSee  ? "identify.do-to-see"
                                                           : "identify.see-to-do";
  std::string why = scene.figure.ball ? "identify.ball-stopped" : "identify.ball-no-way";
  if (!statement.given.empty()) why += "-given";
  scene.sentence = then(words.say(why, {arrows, moved, reached, sideOf(words, statement.given)}),
                        words.say(move, {moved, reached}));

  const std::string rule = step.kind == CalculusKind::DropAction ? "identify.rule-3" : "identify.rule-2";
  const Formula holds = words.independence(statement.to, statement.from, statement.given);
  scene.panels.push_back(panel("why", words.say(rule),
                               {callout(words.say("identify.condition", {holds, arrows}), Tone::Good),
                                note(words.say(rule + "-in-general"))}));
}

}  // namespace

Panel rulesPanel(const Narrator& words) {
  Panel made = panel("why", words.say("identify.title-rules"));
  for (const std::string rule : {"identify.rule-1", "identify.rule-2", "identify.rule-3"})
    made.blocks.emplace_back(body(then(bold(words.say(rule) + "."), words.say(rule + "-in-words"))));
  made.blocks.emplace_back(note(words.say("identify.rules-note")));
  return made;
}

void tellRule(Scene& scene, const IdentifyCase& about, int step) {
  const CalculusProof& proof = *about.found.proof;
  const CalculusStep& now = proof.steps[step];
  EstimandStyle style{unionOf(about.query.exposure, about.query.outcome), now.after,
                      estimandTag(now.before->variables.front())};
  std::vector<Formula> lines;
  for (int line = 0; line <= step; ++line) {
    style.lit = line == step ? now.after : nullptr;
    lines.push_back(typeset(about.network, about.words, proof.steps[line].line, style));
  }
  scene.panels = {derivationPanel(about, std::move(lines))};
  markNodes(scene.figure, proof.through, Tone::Focus,
            about.words.say(proof.route == Route::FrontDoor ? "identify.caption-front-door"
                                                            : "identify.caption-back-door"));
  if (now.kind == CalculusKind::Condition) {
    tellCondition(scene, about, step);
  } else {
    tellCut(scene, about, now);
  }
}

}  // namespace bayesball
