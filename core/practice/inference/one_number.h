#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "core/practice/inference/table_problem.h"

namespace bayesball {

/// A problem whose answer is one number, which each wrong rule turns into another.
class OneNumberProblem : public TableProblem {
 public:
  using TableProblem::TableProblem;

  /// For a rule that does not bear on this problem, the right number.
  virtual double valueBy(Mistake rule) const = 0;

  Answer answerBy(Mistake rule) const override;
  bool accepts(const Answer& answer, Mistake rule) const override;
  /// A number above 1 is taken, since a wrong rule may give one.
  std::optional<Error> refusal(const Answer& answer) const override;

 protected:
  /// The message "practice.PREFIX-ID" for a known rule. For none, that a right number was rounded too far, or
  /// else "practice.PREFIX-wrong".
  Text faultText(std::string_view prefix, const Answer& answer, Mistake rule,
                 std::initializer_list<Text> arguments) const;
  /// Numbers that the student is given: one for each joint state of `scope`.
  Table numberTable(const NodeSet& scope, Formula heading, std::vector<double> values) const;
};

}  // namespace bayesball
