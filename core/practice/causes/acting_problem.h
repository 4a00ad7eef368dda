#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/practice/inference/reckoning.h"
#include "core/practice/inference/table_problem.h"
#include "core/practice/kit/kind.h"

namespace bayesball {

inline constexpr Mistake kSeeingForDoing{"seeing-for-doing"};
inline constexpr Mistake kAbductionSkipped{"abduction-skipped"};

/// Ideal if the first, which is right, is close to neither 0 nor 1, nor to any of the others.
Fit fitOf(const std::vector<Reckoning>& values);
/// Turns the x and y of `drawEffect` into a setting and an event.
void drawSettingAndEvent(Draft& draft);

/// What the problems share that ask for a probability once something is set.
class ActingProblem : public TableProblem {
 public:
  using TableProblem::TableProblem;

  std::vector<Mistake> rules() const override;
  Answer answerBy(Mistake rule) const override;
  bool accepts(const Answer& answer, Mistake rule) const override;
  Text traceNote() const override { return say("computed.trace", {asked()}); }

 protected:
  virtual Formula asked() const = 0;

  double by(Mistake rule) const;
  /// With what is asked about, what is set, and the arrows that are cut.
  Figure marked(Figure figure) const;
  /// The same without the cuts, which are part of the answer.
  Figure uncut() const;
  ProblemStatement computing(std::vector<Block> given) const;
  /// For a number that is the complement, is rounded too far, or follows no known rule.
  Text otherFault(const Answer& answer, Mistake rule, std::string_view again) const;
  /// The question, in a view with the keys `targets`, `do` and `evidence`, and this one for the event.
  WorkedExample shownIn(std::string_view view, std::string eventKey) const;

  /// The right one first. One that is not a number has no bearing on the problem.
  std::vector<Reckoning> values_;
  Mask set_ = observedIn(question.settings);
  Mask asked_ = observedIn(question.event);
};

}  // namespace bayesball
