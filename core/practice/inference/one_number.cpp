#include "core/practice/inference/one_number.h"

#include <cstddef>
#include <string>
#include <utility>

#include "core/formats/probability.h"
#include "core/scene/numbers.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {

Answer OneNumberProblem::answerBy(Mistake rule) const {
  const double value = valueBy(rule);
  return {.number = value == valueBy(kNoMistake) ? precision_.keyText(value) : precision_.slipText(value)};
}

bool OneNumberProblem::accepts(const Answer& answer, Mistake rule) const {
  const double truth = valueBy(kNoMistake);
  return rule == kNoMistake ? precision_.isNear(answer.number, truth)
                            : precision_.isSlip(answer.number, valueBy(rule), truth);
}

std::optional<Error> OneNumberProblem::refusal(const Answer& answer) const {
  if (parseProbability(answer.number)) return std::nullopt;
  return fail(ErrorCode::InvalidQuestion, "practice.needs-number").error();
}

Text OneNumberProblem::faultText(std::string_view prefix, const Answer& answer, Mistake rule,
                                 std::initializer_list<Text> arguments) const {
  Text rounded = precision_.roundedTooFar(answer.number, valueBy(kNoMistake), narrator.language());
  if (rule == kNoMistake && !rounded.empty()) return rounded;
  return say("practice." + std::string(prefix) + "-" + std::string(rule == kNoMistake ? "wrong" : rule.id),
             arguments);
}

Table OneNumberProblem::numberTable(const NodeSet& scope, Formula heading, std::vector<double> values) const {
  constexpr int kShownDigits = 6;
  return stateTable(network, narrator, scope, {textCell(std::move(heading))},
                    [values = std::move(values)](std::size_t cell) {
                      return std::vector{textCell(math::decimal(values[cell], kShownDigits))};
                    });
}

}  // namespace bayesball
