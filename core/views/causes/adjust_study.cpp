#include "core/views/causes/adjust_study.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/model/separation.h"
#include "core/views/causes/causal_question.h"
#include "core/views/independence/path_story.h"

namespace bayesball {
namespace {

/// Each costs a few passes over the graph.
constexpr std::size_t kMostExplainedNodes = 8;

std::string_view flawName(const Study& study, const Flaw& flaw) {
  const bool isOutcome = contains(study.query.outcome, flaw.node);
  switch (flaw.kind) {
    case Flaw::Kind::Selection:
      if (!flaw.path.empty()) return "selected-collider";
      return flaw.node == flaw.opener ? "selected-mediator" : "selected-descendant";
    case Flaw::Kind::Mediator:
      return "mediator";
    case Flaw::Kind::Collider:
      return flaw.node == flaw.opener ? "collider" : "below-collider";
    case Flaw::Kind::Descendant:
      return isOutcome ? "below-outcome" : "below-mediator";
    case Flaw::Kind::BackDoor:
      return isOutcome ? "reversed" : "back-door";
    case Flaw::Kind::IndirectPath:
      break;
  }
  return "indirect";
}

Text reasonOf(const Study& study, const Flaw& flaw) {
  const Narrator& words = study.words;
  return words.say(
      "adjust.flaw-" + std::string(flawName(study, flaw)),
      {words.variable(flaw.node), flaw.opener == kNoNode ? Formula() : words.variable(flaw.opener),
       pathFormula(study.network, words, flaw.path)});
}

Text headline(const Study& study) {
  const Text effect = study.words.say(study.isDirect() ? "adjust.the-direct" : "adjust.the-total");
  if (study.adjusted.empty())
    return study.words.say(study.verdict.valid() ? "adjust.empty-valid" : "adjust.empty-invalid", {effect});
  return study.words.say(study.verdict.valid() ? "adjust.valid" : "adjust.invalid",
                         {study.words.set(study.adjusted), effect});
}

Text whyValid(const Study& study) {
  const Text why = study.words.say(!study.isDirect()           ? "adjust.why-total"
                                   : study.directArrows() == 0 ? "adjust.why-no-arrow"
                                                               : "adjust.why-direct");
  return selectedNodes(study.network).empty() ? why : then(why, study.words.say("adjust.among-selected"));
}

bool lacksAny(const Dag& dag, const std::vector<Edge>& edges) {
  return std::ranges::any_of(edges, [&](Edge edge) { return !dag.hasEdge(edge.from, edge.to); });
}

/// What changes when `node` joins the rest of the set, whose biasing edges are then `with`.
std::string_view workOf(const Study& study, NodeId node, const std::vector<Edge>& with) {
  const Dag& dag = study.network.dag;
  if (!study.isDirect() && contains(mediators(dag, study.query), node)) return "blocks";
  const std::vector<Edge> without =
      biasingEdges(dag, study.query, allObserved(study.network, toggled(study.adjusted, node)), study.effect);
  const bool closes = lacksAny(Dag(dag.size(), with), without);
  if (lacksAny(Dag(dag.size(), without), with)) return closes ? "swaps" : "opens";
  if (forbiddenNodes(dag, study.query, study.effect)[node]) return "below";
  return closes ? "closes" : "idle";
}

}  // namespace

int Study::directArrows() const {
  return static_cast<int>(causalEdges(network.dag, query, EffectKind::Direct).size());
}

Formula wholeSet(const Narrator& words, const NodeSet& nodes) {
  if (nodes.size() < 2) return words.set(nodes);
  Formula row;
  for (const NodeId node : nodes) {
    row += row.empty() ? math::number("{") : math::comma();
    row += words.variable(node);
  }
  row += math::number("}");
  return row;
}

Text verdictSentence(const Study& study) {
  return then(headline(study),
              study.verdict.valid() ? whyValid(study) : reasonOf(study, study.verdict.flaws.front()));
}

Panel verdictPanel(const Study& study, ReasonsShown reasons) {
  const bool valid = study.verdict.valid();
  Panel made =
      panel("verdict", study.words.say("adjust.verdict"),
            {callout(valid || reasons != ReasonsShown::First ? headline(study) : verdictSentence(study),
                     valid ? kCausalTone : kBiasTone)});
  made.untitled = true;
  if (reasons != ReasonsShown::All) return made;
  for (const Flaw& flaw : study.verdict.flaws) made.blocks.emplace_back(body(reasonOf(study, flaw)));
  if (valid) made.blocks.emplace_back(body(whyValid(study)));
  // The criterion is complete only without selection.
  if (!selectedNodes(study.network).empty()) return made;
  made.blocks.emplace_back(
      note(study.words.say(study.isDirect() ? "adjust.criterion-direct" : "adjust.criterion-total")));
  return made;
}

void markFlaw(Figure& figure, const Study& study) {
  if (study.verdict.valid()) return;
  const Flaw& flaw = study.verdict.flaws.front();
  const bool collides = flaw.opener != kNoNode && flaw.kind != Flaw::Kind::Descendant && !flaw.path.empty();
  const std::string_view role = collides                            ? "adjust.caption-collider"
                                : flaw.kind == Flaw::Kind::BackDoor ? "adjust.caption-confounder"
                                                                    : "adjust.caption-mediator";
  if (flaw.opener != kNoNode)
    markNodes(figure, {flaw.opener}, kBiasTone, study.words.say("adjust.caption-descendant"));
  if (!contains(study.query.outcome, flaw.node))
    markNodes(figure, {flaw.node}, kBiasTone, study.words.say(role));
}

Panel tellSet(Scene& scene, const Study& study) {
  const Narrator& words = study.words;
  Panel made = panel("set", words.say("adjust.your-set"));
  const std::vector<Edge> biasing =
      biasingEdges(study.network.dag, study.query, allObserved(study.network, study.adjusted), study.effect);
  const std::size_t explained = std::min(study.adjusted.size(), kMostExplainedNodes);
  for (std::size_t i = 0; i < explained; ++i) {
    const NodeId node = study.adjusted[i];
    made.blocks.emplace_back(
        body(words.say("adjust.node-" + std::string(workOf(study, node, biasing)), {words.named({node})})));
    scene.figure.nodes[node].ringed = true;
  }
  if (explained < study.adjusted.size())
    made.blocks.emplace_back(
        note(words.say("adjust.more-nodes", {static_cast<int>(study.adjusted.size() - explained)})));
  if (study.adjusted.empty()) made.blocks.emplace_back(body(words.say("adjust.nothing-yet")));

  const Text compares = study.adjusted.empty() ? words.say("adjust.compares-all")
                                               : words.say("adjust.compares", {words.named(study.adjusted)});
  scene.sentence = then(compares, words.say(biasing.empty() ? "adjust.none-open" : "adjust.some-open"));
  return made;
}

}  // namespace bayesball
