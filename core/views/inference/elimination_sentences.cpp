#include "core/views/inference/elimination_sentences.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/views/inference/elimination_figure.h"

namespace bayesball {
namespace {

using Kind = EliminationStep::Kind;
using Stage = EliminationStep::Stage;

struct Teller {
  const EliminationNotation& notation;
  int index;
  const Network& network = notation.network();
  const Narrator& words = notation.words();
  const EliminationTrace& trace = notation.trace();
  const EliminationQuery& query = trace.query;
  const EliminationStep& step = trace.steps[index];

  Text named() const { return words.named(step.variables); }
  Formula result() const { return notation.term(step.outputs[0]); }
  const NodeSet& resultScope() const { return trace.factors[step.outputs[0]].table.scope; }
  bool intervenes() const { return !notation.settings().empty(); }
  bool isIntegral() const { return anyContinuous(network, step.variables); }
  Text stateCount(const NodeSet& nodes) const { return largeCountText(cellCount(sizesOf(network, nodes))); }

  /// One or two findings as the story has them, and more as mathematics.
  Text told(const Evidence& findings) const {
    if (findings.size() > 2) return words.findings(findings);
    std::vector<Text> items;
    for (const Finding finding : findings) items.push_back(words.told(finding));
    return words.prose(items);
  }

  Text maximumOpening() const {
    const Text joint =
        words.say(network.undirected ? "marginalize.joint-field" : "marginalize.joint-network");
    if (!step.variables.empty())
      return words.say("most-probable.start-targets", {words.named(query.targets), named()});
    return words.say("most-probable.start", {joint});
  }

  Text maximum() const {
    const Text action = words.say(!trace.evaluated        ? "most-probable.maximise-over"
                                  : resultScope().empty() ? "most-probable.keep-row"
                                                          : "most-probable.keep-rows",
                                  {named()});
    return then(action, words.say(resultScope().empty() ? "most-probable.leaves-number"
                                                        : "most-probable.leaves-table",
                                  {result(), words.prose(step.variables), words.prose(resultScope())}));
  }

  Text opening() const {
    if (notation.maximises()) return maximumOpening();
    if (network.undirected && query.targets.empty() && notation.evidence().empty())
      return words.say("marginalize.start-partition");
    if (intervenes()) {
      if (step.variables.empty()) return words.say("marginalize.do-start-nothing");
      return words.say(isIntegral() ? "marginalize.do-start-integral" : "marginalize.do-start",
                       {notation.question(), named()});
    }
    const Text joint =
        words.say(network.undirected ? "marginalize.joint-field" : "marginalize.joint-network");
    if (step.variables.empty()) return words.say("marginalize.start-nothing", {joint});
    return words.say(isIntegral() ? "marginalize.start-integral" : "marginalize.start",
                     {notation.question(), joint, named()});
  }

  Text restriction() const {
    const bool withStates = std::ranges::all_of(
        query.evidence, [&](const Finding& finding) { return network.stateCount(finding.variable) > 0; });
    const Text evidence = withStates && query.evidence.size() <= 2   ? told(query.evidence)
                          : withStates && !query.likelihoods.empty() ? words.findings(query.evidence)
                                                                     : notation.evidence();
    if (notation.maximises())
      return words.say(trace.evaluated ? "most-probable.restrict" : "most-probable.restrict-symbols",
                       {evidence});
    return words.say(trace.evaluated ? "marginalize.restrict" : "marginalize.restrict-symbols", {evidence});
  }

  Text push() const {
    if (step.reduction == Reduction::Max) {
      const bool all = step.inputs.size() == remainingFactors(trace, index).size();
      return words.say(all ? "most-probable.push-all" : "most-probable.push",
                       {static_cast<int>(step.inputs.size()), named()});
    }
    const Text operation = words.say(isIntegral() ? "marginalize.the-integral" : "marginalize.the-sum");
    if (step.inputs.size() == remainingFactors(trace, index).size())
      return words.say("marginalize.push-all", {named(), operation});
    return words.say(step.variables.size() > 1 ? "marginalize.push-group" : "marginalize.push",
                     {static_cast<int>(step.inputs.size()), named(), operation});
  }

  Text product() const {
    const int count = static_cast<int>(step.inputs.size());
    if (step.variables.empty())
      return words.say(wordsOf(step.reduction) + "multiply-rest", {count, result()});
    if (trace.steps[index + 1].kind == Kind::Multiply)
      return words.say("marginalize.weights", {named(), result()});
    return words.say(trace.evaluated ? wordsOf(step.reduction) + "multiply" : "marginalize.multiply-symbols",
                     {count, named(), result()});
  }

  Text sum() const {
    const Text action = words.say(isIntegral()            ? "marginalize.integrate-over"
                                  : !trace.evaluated      ? "marginalize.add-over"
                                  : resultScope().empty() ? "marginalize.add-all-rows"
                                                          : "marginalize.add-rows",
                                  {named()});
    if (resultScope().empty()) return then(action, words.say("marginalize.leaves-number", {result()}));
    return then(action,
                words.say(trace.evaluated ? "marginalize.leaves-table" : "marginalize.leaves-function",
                          {result(), words.named(resultScope())}));
  }

  Text writtenOut() const {
    if (step.stage == Stage::Terms) {
      Text terms =
          words.say("marginalize.write-terms", {stateCount(step.variables), words.prose(step.variables)});
      if (query.targets.empty()) return terms;
      return then(terms, words.say("marginalize.stay-symbols", {words.named(query.targets)}));
    }
    if (step.stage == Stage::Choose)
      return words.say("marginalize.choose", {told(notation.statesAt(notation.headline()))});
    if (step.stage == Stage::Add) {
      return words.say("marginalize.add-terms",
                       {stateCount(step.variables), words.prose(query.targets), result()});
    }
    if (query.order.size() == 1) return words.say("marginalize.collect-all", {result()});
    return words.say("marginalize.collect",
                     {named(), stateCount(query.order[1]), words.named(query.order[1])});
  }

  Text normalisation() const {
    Formula total;
    append(total, notation.term(trace.total));
    if (trace.evaluated) {
      const Quantity value = quantityAt(trace, {trace.total, 0});
      append(total, math::row({equalsSign(isExact(value)), numeral(value)}));
    }
    const bool ofEvidence = trace.evaluated && !network.undirected;
    if (ofEvidence && intervenes()) return words.say("marginalize.do-normalise", {total});
    return words.say(ofEvidence ? "marginalize.normalise-evidence" : "marginalize.normalise", {total});
  }

  Text answer() const {
    const Formula conclusion = notation.conclusion();
    if (!trace.evaluated) return words.say("marginalize.answer-symbols", {conclusion});
    // P(late) tells the story by itself, and P(C = 2) does not.
    const bool needsStory =
        query.targets.size() == 1 && notation.eventName().empty() && !words.label(query.targets[0]).empty();
    Text text = needsStory ? words.say(intervenes() ? "marginalize.do-answer-for" : "marginalize.answer-for",
                                       {told(notation.statesAt(notation.headline())), conclusion})
                           : words.say("marginalize.answer", {conclusion});
    if (query.order.size() < 2 || query.writtenOut) return text;
    return then(std::move(text), words.say("marginalize.any-order"));
  }

  Text sentence() const {
    if (step.stage != Stage::None) return writtenOut();
    switch (step.kind) {
      case Kind::FullSum:
        return opening();
      case Kind::DropBarren:
        return words.say(step.variables.size() == 1 ? "marginalize.barren-one" : "marginalize.barren",
                         {named()});
      case Kind::Restrict:
        return restriction();
      case Kind::PushSum:
        return push();
      case Kind::Multiply:
        return product();
      case Kind::SumOut:
        return step.reduction == Reduction::Max ? maximum() : sum();
      case Kind::Normalise:
        return normalisation();
      default:
        return notation.maximises() ? words.say("most-probable.greatest") : answer();
    }
  }
};

}  // namespace

Text eliminationSentence(const EliminationNotation& notation, int step) {
  return Teller{notation, step}.sentence();
}

Scene eliminationScene(const EliminationNotation& notation, int step, const EliminationPick& pick) {
  Scene scene;
  scene.sentence = eliminationSentence(notation, step);
  scene.formula = equationFormula(notation.line(step));
  scene.figure = eliminationFigure(notation, step, pick);
  scene.panels = {
      panel("derivation", notation.words().say("sums.derivation"), {notation.derivation(step, pick)}),
      notation.numbersPanel(step, pick)};
  scene.panels[0].followsEnd = true;
  scene.panels[0].untitled = true;
  return scene;
}

}  // namespace bayesball
