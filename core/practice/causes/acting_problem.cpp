#include "core/practice/causes/acting_problem.h"

#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/model/question.h"

namespace bayesball {

Fit fitOf(const std::vector<Reckoning>& values) {
  const double truth = values[0].value;
  if (!isMiddling(truth)) return Fit::WellPosed;
  for (std::size_t i = 1; i < values.size(); ++i) {
    if (!std::isnan(values[i].value) && !toldApart(values[i].value / 2, truth / 2)) return Fit::InStratum;
  }
  return Fit::Ideal;
}

void drawSettingAndEvent(Draft& draft) {
  Question& question = draft.question;
  question.settings = drawStates(draft.network, bitsOf(std::exchange(question.x, {})), draft.random);
  question.event = drawStates(draft.network, bitsOf(std::exchange(question.y, {})), draft.random);
}

std::vector<Mistake> ActingProblem::rules() const { return rulesIn(values_); }

double ActingProblem::by(Mistake rule) const { return reckonedBy(values_, rule); }

Answer ActingProblem::answerBy(Mistake rule) const {
  return {.number = rule == kNoMistake ? precision_.keyText(by(rule)) : precision_.slipText(by(rule))};
}

bool ActingProblem::accepts(const Answer& answer, Mistake rule) const {
  return rule == kNoMistake ? precision_.isNear(answer.number, by(rule))
                            : precision_.isSlip(answer.number, by(rule), by(kNoMistake));
}

Figure ActingProblem::marked(Figure figure) const {
  mark(figure, asked_, Tone::Asked, "practice.causal-is-asked");
  markSettings(figure, narrator, question.settings);
  return figure;
}

Figure ActingProblem::uncut() const {
  Figure figure = marked(scenery());
  figure.edges.clear();
  return figure;
}

ProblemStatement ActingProblem::computing(std::vector<Block> given) const {
  return {.prompt = say("practice.probability", {asked()}),
          .question = math::row({asked(), math::relation("="), math::number("?")}),
          .figure = uncut(),
          .blocks = std::move(given),
          .instruction = precision_.instruction(narrator.language())};
}

Text ActingProblem::otherFault(const Answer& answer, Mistake rule, std::string_view again) const {
  if (rule == kOtherState) return say("practice.slip-complement", {narrator.findings(question.event)});
  const Text rounded = precision_.roundedTooFar(answer.number, by(kNoMistake), narrator.language());
  return rounded.empty() ? say(again) : rounded;
}

WorkedExample ActingProblem::shownIn(std::string_view view, std::string eventKey) const {
  return {view,
          {{"targets", writeNodes(network, nodesOf(asked_))},
           {"do", writeEvidence(network, question.settings)},
           {"evidence", writeEvidence(network, question.evidence)},
           {std::move(eventKey), writeEvidence(network, question.event)}}};
}

}  // namespace bayesball
