#pragma once

#include <limits>
#include <vector>

#include "core/practice/inference/one_number.h"
#include "core/practice/inference/reckoning.h"
#include "core/practice/kit/kind.h"

namespace bayesball {

/// The value by a wrong rule that has no bearing on the question.
inline constexpr double kNoBearing = std::numeric_limits<double>::quiet_NaN();

/// Of a question's values, the right one first. Ideal if it `suitsLevel`, the answer is close to neither 0
/// nor 1, and no two rules give the same number.
Fit fitOfValues(const std::vector<Reckoning>& values, bool suitsLevel);

/// What the problems about one step of sampling share. Their event and evidence together are a sample.
class SampleProblem : public OneNumberProblem {
 public:
  SampleProblem(const Exercise& posed, Language language, std::vector<Reckoning> values);

  std::vector<Mistake> rules() const override;
  double valueBy(Mistake rule) const override;

 protected:
  /// The node's entry in its own table, P(B = 1 | A = 0). `states` is by node.
  Formula entryTerm(NodeId node, const std::vector<int>& states) const;

 private:
  std::vector<Reckoning> values_;
};

}  // namespace bayesball
