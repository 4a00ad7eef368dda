#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"

// Numbers as tables have them, and the intervals that a measurement is cut into.
namespace bayesball {

/// What a text is worth under each convention. 1,234 is a number under both, and 0,5 under one.
struct Numeral {
  std::optional<double> withPoint;
  std::optional<double> withComma;

  /// Under the convention that is asked for, or else under the other.
  std::optional<double> value(bool decimalComma) const {
    return (decimalComma && withComma) || !withPoint ? withComma : withPoint;
  }
};
/// Takes thousands separators, full-width digits, and a sign of per cent or of a currency.
Numeral readNumeral(std::string_view text);

/// To twelve digits, which is all that a cut has.
std::string cutText(double cut);
/// "18; 30.5", which `readCuts` reads.
std::string cutsText(const std::vector<double>& cuts);
/// As typed, in any order, between semicolons, spaces or commas. Where the list has a semicolon, or the
/// column has decimal commas, a comma between two digits is one.
Result<std::vector<double>> readCuts(std::string_view text, bool decimalComma);

/// Round numbers near the quantiles of these rising values, for at most so many intervals, none empty.
std::vector<double> proposeCuts(const std::vector<double>& rising, std::size_t intervals);

/// An interval holds its lower end.
std::size_t intervalHolding(const std::vector<double>& cuts, double value);
/// "<18", "18-30", "30+": they can be typed in a question, and they say where the cuts are.
std::vector<std::string> intervalNames(const std::vector<double>& cuts);
/// The cuts, if these states name intervals that cover the line from left to right; else none.
std::vector<double> cutsOfIntervals(const std::vector<std::string>& states);

}  // namespace bayesball
