#include "core/practice/sampling/sample_problem.h"

#include <cmath>
#include <cstddef>
#include <utility>

namespace bayesball {

Fit fitOfValues(const std::vector<ByRule>& values, bool suitsLevel) {
  const double truth = values[0].value;
  if (!toldApart(truth / 4, 0) || !toldApart((1 - truth) / 4, 0)) return Fit::WellPosed;
  for (std::size_t i = 1; i < values.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const double gap = values[i].value - values[j].value;
      if (!std::isnan(gap) && !toldApart(gap, 0)) return Fit::InStratum;
    }
  }
  return suitsLevel ? Fit::Ideal : Fit::InStratum;
}

SampleProblem::SampleProblem(const Exercise& posed, Language language, std::vector<ByRule> values)
    : OneNumberProblem(posed, language), values_(std::move(values)) {}

std::vector<Mistake> SampleProblem::rules() const {
  std::vector<Mistake> known;
  for (const auto& [rule, value] : values_) {
    if (rule != kNoMistake && !std::isnan(value)) known.push_back(rule);
  }
  return known;
}

double SampleProblem::valueBy(Mistake rule) const {
  for (const ByRule& each : values_) {
    if (each.rule == rule && !std::isnan(each.value)) return each.value;
  }
  return values_[0].value;
}

Formula SampleProblem::entryTerm(NodeId node, const std::vector<int>& states) const {
  Evidence row;
  for (const NodeId parent : nodesOf(graph.parents[node])) row.push_back({parent, states[parent]});
  return math::probability(narrator.findings({{node, states[node]}}), narrator.findings(row));
}

}  // namespace bayesball
