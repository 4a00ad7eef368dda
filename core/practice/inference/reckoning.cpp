#include "core/practice/inference/reckoning.h"

#include <cmath>
#include <cstddef>

#include "core/practice/inference/table_problem.h"

namespace bayesball {

std::vector<Mistake> rulesIn(const std::vector<Reckoning>& values) {
  std::vector<Mistake> known;
  for (const auto& [rule, value] : values) {
    if (rule != kNoMistake && !std::isnan(value)) known.push_back(rule);
  }
  return known;
}

double reckonedBy(const std::vector<Reckoning>& values, Mistake rule) {
  for (const Reckoning& each : values) {
    if (each.rule == rule && !std::isnan(each.value)) return each.value;
  }
  return values[0].value;
}

bool isMiddling(double probability) {
  return toldApart(probability / 4, 0) && toldApart((1 - probability) / 4, 0);
}

bool allToldApart(const std::vector<Reckoning>& values) {
  for (std::size_t i = 1; i < values.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const double gap = values[i].value - values[j].value;
      if (!std::isnan(gap) && !toldApart(gap, 0)) return false;
    }
  }
  return true;
}

}  // namespace bayesball
