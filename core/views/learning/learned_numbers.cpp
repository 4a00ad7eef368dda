#include "core/views/learning/learned_numbers.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/scene/numbers.h"

namespace bayesball {

std::string casesText(double cases) {
  return cases == std::floor(cases) || cases >= 1000 ? countText(cases) : decimalText(cases);
}

Formula scoreNumber(double value) {
  constexpr double kRoundingNoise = 1e-9;
  if (std::isinf(value)) return math::number(value < 0 ? "−∞" : "∞");
  const double size = std::abs(value);
  if (size < kRoundingNoise) return math::number("0");
  if (size < 0.01) return math::decimal(value, 1);
  const double hundredths = std::round(100 * size);
  const std::string decimals = std::to_string(100 + std::llround(std::fmod(hundredths, 100))).substr(1);
  return math::number((value < 0 ? "−" : "") + countText(std::floor(hundredths / 100)) + "." + decimals);
}

Formula numberFromLog(double logarithm) {
  if (logarithm > -600 || std::isinf(logarithm)) return math::decimal(std::exp(logarithm), 3);
  const double tens = logarithm / std::numbers::ln10;
  double power = std::floor(tens);
  if (tens - power > std::log10(9.995)) ++power;
  return math::term({math::decimal(std::pow(10, std::max(0.0, tens - power)), 3), math::op("×"),
                     math::script(math::number("10"), {}, math::number("−" + countText(-power)))});
}

}  // namespace bayesball
