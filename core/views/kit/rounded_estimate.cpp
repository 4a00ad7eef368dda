#include "core/views/kit/rounded_estimate.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "core/scene/numbers.h"

namespace bayesball {

RoundedEstimate::RoundedEstimate(double estimate, double halfWidth, int digits) {
  const double unit = std::pow(10.0, std::floor(std::log10(std::clamp(halfWidth, 1e-9, 0.5))) + 1 - digits);
  value = std::round(estimate / unit) * unit;
  error = std::min(1.0, std::ceil((halfWidth + std::abs(value - estimate)) / unit) * unit);
}

Formula RoundedEstimate::formula() const {
  return math::term({math::decimal(value, 10), math::op("±"), math::decimal(error)});
}

Text RoundedEstimate::text() const {
  const std::string plain = decimalText(value, 10) + " ± " + decimalText(error);
  return plain.contains('e') ? Text(formula()) : Text(plain);
}

bool RoundedEstimate::holds(double exact) const { return std::abs(exact - value) <= error + 1e-12; }

}  // namespace bayesball
