#pragma once

#include <string>

#include "core/scene/formula.h"

// How the views of this chapter write their numbers.
namespace bayesball {

/// To four digits, or whole with separators: "12", "3.25", "20,000".
std::string casesText(double cases);
/// A log-likelihood or a score, to a fixed number of decimals: −2,117.63.
Formula scoreNumber(double value);
/// A probability that may be too small for a double, to three digits.
Formula numberFromLog(double logarithm);

}  // namespace bayesball
