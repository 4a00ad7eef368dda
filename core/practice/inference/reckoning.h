#pragma once

#include <vector>

#include "core/practice/kit/mistake.h"

// The numbers that the right rule and the wrong ones give for one question. In every list the right one is
// first.
namespace bayesball {

/// What a rule makes of the number that is asked for. Not a number if the rule has no bearing on the problem.
struct Reckoning {
  Mistake rule;
  double value = 0;
};

/// The wrong rules that bear on the problem.
std::vector<Mistake> rulesIn(const std::vector<Reckoning>& values);
/// For a rule that has no bearing, the right number.
double reckonedBy(const std::vector<Reckoning>& values, Mistake rule);

/// Whether a probability is close to neither 0 nor 1.
bool isMiddling(double probability);
/// Whether each rule gives a number of its own.
bool allToldApart(const std::vector<Reckoning>& values);

}  // namespace bayesball
