#pragma once

#include <cmath>
#include <utility>

namespace bayesball {

/// ln(eᵃ + eᵇ)
inline double addLogarithms(double a, double b) {
  if (a < b) std::swap(a, b);
  return std::isinf(b) ? a : a + std::log1p(std::exp(b - a));
}

}  // namespace bayesball
