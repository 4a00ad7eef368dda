#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <utility>
#include <vector>

#include "core/model/intervention.h"
#include "core/scene/numbers.h"
#include "core/views/inference/elimination_figure.h"
#include "core/views/inference/most_probable_scenes.h"

// The last step: the most probable states, and how they stand to each variable's own best.
namespace bayesball {
namespace {

/// More are left to the table, where those that differ from their own best then come first.
constexpr std::size_t kMostStatesTold = 8;
constexpr std::size_t kMostStatesNamed = 4;

double logOf(const Quantity& quantity) {
  return std::log(quantity.value) + (quantity.power * std::numbers::ln10);
}

Quantity fromLog(double logarithm) {
  constexpr double kPlainPowers = 100;
  const double powers = logarithm / std::numbers::ln10;
  if (std::isinf(powers) || powers > -kPlainPowers) return inDecimals(std::exp(logarithm));
  return {std::pow(10.0, powers - std::floor(powers)), static_cast<int>(std::floor(powers))};
}

bool sumsFirst(const EliminationNotation& notation) { return !notation.trace().steps[0].variables.empty(); }

Formula equals(const Quantity& value) { return math::row({equalsSign(isExact(value)), numeral(value)}); }

/// Those of `states` that `other`, a list of the same variables, does not share. Of many, the first few.
Formula changesIn(const Narrator& words, const Evidence& states, const Evidence& other) {
  Evidence changed;
  for (std::size_t i = 0; i < states.size(); ++i) {
    if (states[i] != other[i]) changed.push_back(states[i]);
  }
  const bool cut = changed.size() > kMostStatesNamed;
  changed.resize(std::min(changed.size(), kMostStatesNamed));
  return math::both(words.findings(changed), cut ? math::number("…") : Formula());
}

class Comparison {
 public:
  Comparison(const EliminationNotation& notation, const Explanation& explanation, const EngineFindings& found)
      : notation_(notation), explanation_(explanation), found_(found) {
    for (const Finding finding : found.alone ? explanation.states : Evidence()) {
      const std::vector<int> best = bestStates(marginalOf(finding.variable));
      if (!contains(best, finding.state)) differing_.push_back(finding);
      if (best.size() > 1) undecided_.push_back(finding.variable);
    }
  }

  /// One short sentence.
  Text verdict() const {
    if (!found_.alone || explanation_.states.size() == 1) return {};
    if (!differing_.empty())
      return words_.say("most-probable.differs", {words_.prose(variablesOf(differing_))});
    return undecided_.empty() ? words_.say("most-probable.agrees") : Text();
  }

  Paragraph reason() const {
    if (!found_.alone) return note(words_.say("most-probable.no-marginals"));
    if (explanation_.states.size() == 1) return note(words_.say("most-probable.one-variable"));
    if (differing_.empty() && undecided_.empty()) return note(words_.say("most-probable.why-agrees"));
    Text text;
    if (differing_.empty()) {
      text = words_.say("most-probable.why-undecided", {words_.prose(undecided_)});
    } else {
      const NodeId node = differing_[0].variable;
      const int own = bestStates(marginalOf(node))[0];
      text = words_.say("most-probable.why-differs",
                        {words_.findings({{node, own}}), numeral(inDecimals(marginalOf(node)[own]))});
    }
    return callout(then(std::move(text), ownWorth()), Tone::Focus);
  }

  Table table() const {
    Evidence listed = explanation_.states.size() > kMostStatesTold ? differing_ : Evidence();
    const std::vector<bool> early = maskOf(variablesOf(listed), notation_.network().size());
    for (const Finding finding : explanation_.states) {
      if (!early[finding.variable]) listed.push_back(finding);
    }
    std::vector<std::vector<Cell>> rows;
    for (const Finding finding : listed) rows.push_back(rowOf(finding));
    std::vector<Cell> header{textCell(words_.say("most-probable.column-variable")),
                             textCell(words_.say("most-probable.column-together"))};
    if (found_.alone) {
      header.push_back(textCell(words_.say("most-probable.column-alone")));
      header.push_back(textCell(words_.say("most-probable.column-chance")));
    }
    Table made = tableOf(std::move(header), std::move(rows));
    made.tag = tagOf("explanation");
    made.litRow = 0;
    return made;
  }

  void mark(Figure& figure) const {
    for (const auto [node, state] : differing_) {
      markNodes(figure, {node}, Tone::Focus,
                words_.say("most-probable.role-differs", {words_.stateName(node, state), ownBest(node)}));
    }
    figure.subject = words_.spelledOut(variablesOf(differing_.empty() ? explanation_.states : differing_));
  }

 private:
  const std::vector<double>& marginalOf(NodeId node) const { return found_.alone->marginals[node]; }

  Text ownBest(NodeId node) const {
    const std::vector<int> best = bestStates(marginalOf(node));
    if (best.size() == 1) return words_.stateName(node, best[0]);
    return words_.say(best.size() == 2 ? "most-probable.either" : "most-probable.several",
                      {words_.stateName(node, best[0]), words_.stateName(node, best[1])});
  }

  std::vector<Cell> rowOf(Finding finding) const {
    const auto [node, state] = finding;
    std::vector<Cell> cells{textCell(words_.variable(node)),
                            textCell(words_.stateName(node, state), Tone::Asked)};
    if (!found_.alone) return cells;
    const std::vector<int> best = bestStates(marginalOf(node));
    const double chance = marginalOf(node)[best[0]];
    const bool agrees = contains(best, state);
    cells.push_back(textCell(agrees ? ownBest(node) : words_.say("most-probable.unlike", {ownBest(node)}),
                             agrees ? Tone::Plain : Tone::Focus));
    cells.push_back(textCell(numeralText(inDecimals(chance))));
    cells.back().bar = {static_cast<float>(chance)};
    return cells;
  }

  /// What the variables' own best states are worth together.
  Text ownWorth() const {
    if (found_.ownStates == explanation_.states) return {};
    const Quantity own = fromLog(found_.logOwn);
    const Quantity& best = explanation_.probability;
    const Text states = found_.ownStates.size() <= kMostStatesNamed
                            ? Text(words_.findings(found_.ownStates))
                            : words_.say("most-probable.with-changes",
                                         {changesIn(words_, found_.ownStates, explanation_.states)});
    if (own.value == 0) return words_.say("most-probable.own-impossible", {states});
    if (attains(own, best)) return words_.say("most-probable.own-ties", {states});
    if (own.power != 0 || best.power != 0)
      return words_.say("most-probable.own-worth", {states, numeral(own), numeral(best)});
    const int digits = digitsToTellApart({{own.value, best.value}});
    return words_.say("most-probable.own-worth",
                      {states, math::decimal(own.value, digits), math::decimal(best.value, digits)});
  }

  const EliminationNotation& notation_;
  const Narrator& words_ = notation_.words();
  const Explanation& explanation_;
  const EngineFindings& found_;
  Evidence differing_;  ///< The explanation's states that are not their variable's own best.
  NodeSet undecided_;   ///< The variables that have several best states.
};

/// P(explanation, evidence) and P(explanation | evidence). Short ones are written out.
Derivation probabilityLines(const EliminationNotation& notation, const Explanation& explanation) {
  const Narrator& words = notation.words();
  const std::size_t observed = notation.trace().query.evidence.size();
  const bool brief = explanation.states.size() + observed <= 3;
  const Formula states =
      brief ? words.findings(explanation.states)
            : math::word(plainText(
                  words.say(sumsFirst(notation) ? "most-probable.choice" : "most-probable.explanation")));
  const Formula evidence = brief || observed == 0
                               ? notation.evidence()
                               : math::word(plainText(words.say("most-probable.evidence")));
  Derivation lines;
  if (observed > 0 && explanation.joint)
    lines.lines.push_back(
        {math::probability(math::both(states, evidence)), equals(*explanation.joint), false, tagOf("joint")});
  lines.lines.push_back({math::toned(math::probability(states, evidence), Tone::Asked),
                         math::toned(equals(explanation.probability), Tone::Asked), false,
                         tagOf("posterior")});
  return lines;
}

}  // namespace

Figure statesFigure(const EliminationNotation& notation, const Evidence& states) {
  const Narrator& words = notation.words();
  Figure figure = plainFigure(notation.model());
  markQuery(figure, notation);
  const NodeSet& added = notation.trace().steps[0].variables;
  markNodes(figure, added, Tone::Plain, words.say("marginalize.role-summed"));
  for (const NodeId node : added) figure.nodes[node].faded = true;
  for (const auto [node, state] : states)
    markNodes(figure, {node}, Tone::Asked,
              words.say("most-probable.role-state", {words.stateName(node, state)}));
  return figure;
}

Explanation explanationOf(const Network& network, const EliminationTrace& trace,
                          const EngineFindings& found) {
  const Quantity greatest = quantityAt(trace, {trace.answer, 0});
  Explanation explanation{statesOf(trace, walkBack(trace)), statesOf(trace, walkBack(trace, true)), greatest,
                          greatest};
  if (explanation.rival == explanation.states) explanation.rival.clear();
  if (!network.undirected && trace.query.evidence.empty()) return explanation;

  // The same order with ∑ for max gives what to divide by, and needs no larger table.
  const EliminationTrace sum =
      eliminate(network, {{}, trace.query.evidence, trace.query.order}, {.fractions = trace.exact}).value();
  const Quantity total = quantityAt(sum, {sum.answer, 0});
  explanation.probability = fromLog(logOf(greatest) - logOf(total));
  if (greatest.exact && total.exact) explanation.probability.exact = divide(*greatest.exact, *total.exact);
  if (!network.undirected) return explanation;
  explanation.joint.reset();
  if (found.alone) explanation.joint = fromLog(logOf(greatest) - found.alone->logPartition);
  return explanation;
}

Explanation explanationOf(const MostProbable& best) {
  return {best.states, best.tied ? best.rival : Evidence(), fromLog(best.logProbability),
          fromLog(best.logJoint)};
}

Scene answerScene(const EliminationNotation& notation, const Explanation& explanation,
                  const EngineFindings& found) {
  const Narrator& words = notation.words();
  const Comparison comparison(notation, explanation, found);
  const Evidence& states = explanation.states;
  const bool tied = !explanation.rival.empty();
  Scene scene;
  const std::string key = tied ? "most-probable.an-answer" : "most-probable.answer";
  scene.sentence = states.size() > kMostStatesTold
                       ? words.say(key + "-long", {static_cast<int>(states.size())})
                       : words.say(sumsFirst(notation) ? key + "-summed" : key, {words.findings(states)});
  if (tied)
    scene.sentence =
        then(scene.sentence, words.say("most-probable.tie", {changesIn(words, explanation.rival, states)}));
  scene.sentence = then(scene.sentence, comparison.verdict());

  Derivation lines = probabilityLines(notation, explanation);
  scene.formula = equationFormula(lines.lines.back());
  scene.figure = statesFigure(notation, states);
  comparison.mark(scene.figure);
  std::vector<Block> blocks{Tables{{comparison.table()}}};
  // Below a long table the reason would be out of sight.
  blocks.insert(states.size() > kMostStatesTold ? blocks.begin() : blocks.end(), comparison.reason());
  scene.panels = {panel("derivation", words.say("sums.derivation"), {std::move(lines)}),
                  panel("numbers", words.say("most-probable.comparison"), std::move(blocks))};
  scene.panels[0].untitled = scene.panels[1].untitled = true;
  return scene;
}

}  // namespace bayesball
