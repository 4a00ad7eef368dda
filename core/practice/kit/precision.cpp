#include "core/practice/kit/precision.h"

#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/rational.h"
#include "core/base/strings.h"
#include "core/formats/probability.h"
#include "core/scene/numbers.h"

namespace bayesball {
namespace {

constexpr double kGeneratedMargin = 0.001 + 1e-12;
constexpr int kFewestDigits = 4;
constexpr int kDigitsBeforeFraction = 7;
/// Enough for the margin that even a tolerance of 0 leaves.
constexpr int kMostDigits = 13;

std::optional<double> withoutSeparators(std::string_view typed) {
  std::string digits;
  const std::string plain = halfWidth(typed);
  typed = trim(plain);
  const std::size_t point = typed.contains('.') ? typed.find('.') : typed.size();
  for (std::size_t i = 0; i < typed.size(); ++i) {
    if ((typed[i] != ',' && typed[i] != ' ') || i > point || (point - i) % 4 != 0) digits += typed[i];
  }
  return digits.starts_with('0') && digits.size() < typed.size() ? std::nullopt : parseDouble(digits);
}

}  // namespace

std::optional<double> typedNumber(std::string_view typed) {
  const std::string plain = halfWidth(typed);
  std::string_view size = trim(plain);
  const bool negative = size.starts_with('-');
  if (negative || size.starts_with('+')) size.remove_prefix(1);
  const std::optional<double> number = parseProbability(size);
  if (!number) return withoutSeparators(typed);
  return negative ? -*number : *number;
}

std::optional<double> wholeNumber(std::string_view typed) {
  const std::optional<double> number = withoutSeparators(typed);
  return number && *number == std::floor(*number) ? number : std::nullopt;
}

Precision::Precision(const Recipe& recipe, bool count)
    : stated_(recipe.tolerance), generated_(!recipe.question && !stated_), count_(count && !stated_) {}

bool Precision::isNear(std::string_view typed, double truth) const {
  const double margin = count_ ? 0 : generated_ ? kGeneratedMargin : marginFor(stated_, truth);
  const auto within = [&](std::optional<double> number) {
    return number && std::abs(*number - truth) <= margin;
  };
  // "1,250" is a thousand and more in some countries, and one and a quarter in others.
  return within(typedNumber(typed)) || within(withoutSeparators(typed));
}

bool Precision::isSlip(std::string_view typed, double slip, double truth) const {
  return isNear(typed, slip) && !isNear(slipText(slip), truth);
}

std::string Precision::keyText(double truth) const {
  for (int digits = kFewestDigits; digits < kMostDigits; ++digits) {
    if (isNear(decimalText(truth, digits), truth)) return decimalText(truth, digits);
    const std::optional<Rational> ratio = digits == kDigitsBeforeFraction ? exactValue(truth) : std::nullopt;
    if (!ratio) continue;
    std::string fraction = std::to_string(ratio->numerator) + "/" + std::to_string(ratio->denominator);
    if (fraction.size() < kMostDigits && isNear(fraction, truth)) return fraction;
  }
  const std::string longest = decimalText(truth, kMostDigits);
  return isNear(longest, truth) ? longest : losslessDecimal(truth);
}

std::string Precision::slipText(double slip) const {
  if (!generated_) return decimalText(slip, kMostDigits);
  // The margin is absolute, so a larger number needs more digits.
  return decimalText(slip, slip < 10 ? kFewestDigits : kFewestDigits + 2);
}

Formula Precision::equals(double truth) const {
  const std::optional<Rational> ratio = exactValue(truth);
  if (ratio && keyText(truth).contains('/')) return math::row({math::relation("="), math::rational(*ratio)});
  int digits = kFewestDigits;
  while (digits <= kMostDigits + 2 && !isNear(decimalText(truth, digits), truth)) ++digits;
  return math::equalsDecimal(truth, digits);
}

Text Precision::instruction(Language language) const {
  if (count_) return say(language, "practice.rounding-count");
  if (!stated_) return say(language, generated_ ? "practice.rounding" : "practice.rounding-own");
  if (stated_->amount == 0) return say(language, "practice.rounding-exact");
  if (stated_->relative)
    return say(language, "practice.rounding-share", {decimalText(100 * stated_->amount, 6)});
  return say(language, "practice.rounding-stated", {math::decimal(stated_->amount, 6)});
}

Text Precision::roundedTooFar(std::string_view typed, double truth, Language language) const {
  const double number = typedNumber(typed).value_or(0);
  if (number == 0 || count_) return {};
  const auto isRoundedTo = [&](double scale) {
    return std::abs((scale * number) - std::round(scale * truth)) < 1e-9;
  };
  if (generated_) return isRoundedTo(100) ? say(language, "practice.more-digits") : Text();
  for (int decimals = 2; decimals <= kDigitsBeforeFraction; ++decimals) {
    if (isRoundedTo(std::pow(10, decimals))) return say(language, "practice.rounded-too-far");
  }
  return {};
}

}  // namespace bayesball
