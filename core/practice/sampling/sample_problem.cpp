#include "core/practice/sampling/sample_problem.h"

#include <utility>

namespace bayesball {

Fit fitOfValues(const std::vector<Reckoning>& values, bool suitsLevel) {
  if (!isMiddling(values[0].value)) return Fit::WellPosed;
  return suitsLevel && allToldApart(values) ? Fit::Ideal : Fit::InStratum;
}

SampleProblem::SampleProblem(const Exercise& posed, Language language, std::vector<Reckoning> values)
    : OneNumberProblem(posed, language), values_(std::move(values)) {}

std::vector<Mistake> SampleProblem::rules() const { return rulesIn(values_); }

double SampleProblem::valueBy(Mistake rule) const { return reckonedBy(values_, rule); }

Formula SampleProblem::entryTerm(NodeId node, const std::vector<int>& states) const {
  Evidence row;
  for (const NodeId parent : nodesOf(graph.parents[node])) row.push_back({parent, states[parent]});
  return math::probability(narrator.findings({{node, states[node]}}), narrator.findings(row));
}

}  // namespace bayesball
