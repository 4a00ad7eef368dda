#include "core/model/intervals.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

#include "core/base/sort.h"
#include "core/base/strings.h"
#include "core/model/dataset.h"

namespace bayesball {
namespace {

/// Every group of digits after the first has three, and the first does not begin with 0.
std::optional<double> numberWithMarks(std::string_view text, char decimal, char thousands) {
  std::string plain;
  std::size_t digits = 0;  // Since the last separator.
  bool grouped = false;
  std::size_t at = 0;
  for (; at < text.size() && text[at] != decimal; ++at) {
    const char c = text[at];
    if (c != thousands && c != ' ' && c != '\'') {
      plain += c;
      digits += isDigit(c) ? 1 : 0;
      continue;
    }
    if (grouped ? digits != 3 : digits == 0 || digits > 3 || plain[plain.size() - digits] == '0')
      return std::nullopt;
    grouped = true;
    digits = 0;
  }
  if (grouped && digits != 3) return std::nullopt;
  if (at < text.size()) plain.append(".").append(text.substr(at + 1));
  return parseDouble(plain);
}

double asCut(double value) { return parseDouble(cutText(value)).value_or(value); }

/// The number with the fewest digits that is above `low` and at most `high`; of those, the nearest to `aim`.
double roundestBetween(double low, double high, double aim) {
  double power = std::pow(10.0, std::ceil(std::log10(std::max(std::abs(low), std::abs(high)))));
  for (int digits = 0; digits < 12; ++digits) {
    for (const double step : {power, power / 2}) {
      const double nearest = std::round(aim / step);
      for (const double multiple : {nearest, nearest + 1, nearest - 1}) {
        const double cut = asCut(multiple * step);
        if (cut > low && cut <= high) return cut;
      }
    }
    power /= 10;
  }
  return asCut(high);
}

/// The number that is left of `text` without these ends.
std::optional<double> numberWithin(std::string_view text, std::string_view before,
                                   std::string_view after = {}) {
  if (!text.starts_with(before)) return std::nullopt;
  text.remove_prefix(before.size());
  if (!text.ends_with(after)) return std::nullopt;
  return parseDouble(trim(text.substr(0, text.size() - after.size())));
}

/// The upper end of an interval such as "18-30", if it starts at `low`.
std::optional<double> upperEndFrom(std::string_view name, double low) {
  for (std::size_t at = 1; at < name.size(); ++at) {
    for (const std::string_view dash : {"..", "-", "–", "~"}) {
      const std::optional<double> high = numberWithin(name.substr(at), dash);
      if (high && *high > low && numberWithin(name.substr(0, at), {}) == low) return high;
    }
  }
  return std::nullopt;
}

}  // namespace

Numeral readNumeral(std::string_view text) {
  if (text.empty() || isLetter(text[0])) return {};
  // Most numbers are plain, and a column may hold a million of them.
  const std::size_t point = text.find('.');
  const bool plain = std::ranges::all_of(text, [](char c) { return isDigit(c) || c == '.' || c == '-'; });
  if (plain && (point == kNowhere || text[text.size() - std::min<std::size_t>(text.size(), 4)] != '.')) {
    const std::optional<double> number = parseDouble(text);
    return {number, point == kNowhere ? number : std::nullopt};
  }

  std::string bare = halfWidth(text);
  for (const std::string_view space : {"\u00A0", "\u202F"}) {
    for (std::size_t at = bare.find(space); at != kNowhere; at = bare.find(space, at))
      bare.replace(at, space.size(), " ");
  }
  for (const std::string_view sign : {"%", "$", "€", "£", "₩"}) {
    if (bare.starts_with(sign)) bare.erase(0, sign.size());
    if (bare.ends_with(sign)) bare.resize(bare.size() - sign.size());
  }
  return {numberWithMarks(trim(bare), '.', ','), numberWithMarks(trim(bare), ',', '.')};
}

std::string cutText(double cut) {
  std::array<char, 32> buffer{};
  const int length = std::snprintf(buffer.data(), buffer.size(), "%.12g", cut == 0 ? 0.0 : cut);
  return {buffer.data(), static_cast<std::size_t>(length)};
}

std::string cutsText(const std::vector<double>& cuts) {
  std::string text;
  for (const double cut : cuts) text += (text.empty() ? "" : "; ") + cutText(cut);
  return text;
}

Result<std::vector<double>> readCuts(std::string_view text, bool decimalComma) {
  std::string list = halfWidth(text);
  // "1,5" in a list that also has ", " is no pair of cuts.
  const bool commasAreInNumbers = decimalComma || list.contains(';') || list.contains(", ");
  for (std::size_t i = 0; i < list.size(); ++i) {
    const bool amidDigits = i > 0 && isDigit(list[i - 1]) && isDigit(list[i + 1]);
    if (list[i] == ';' || static_cast<unsigned char>(list[i]) < ' ' ||
        (list[i] == ',' && !(commasAreInNumbers && amidDigits)))
      list[i] = ' ';
  }
  std::vector<double> cuts;
  for (const std::string_view word : split(list, ' ')) {
    if (word.empty()) continue;
    // A point is always read as `cutsText` writes it.
    const std::optional<double> cut = readNumeral(word).value(decimalComma && word.contains(','));
    if (!cut || (word.size() == 3 && word.starts_with("00")))
      return fail(ErrorCode::InvalidQuestion, "column.bad-cut", {std::string(word)});
    cuts.push_back(asCut(*cut));
  }
  heapSort(cuts);
  cuts.erase(std::ranges::unique(cuts).begin(), cuts.end());
  if (cuts.empty() || cuts.size() >= kMaxDataStates)
    return fail(ErrorCode::InvalidQuestion, "column.cut-count", {std::to_string(kMaxDataStates - 1)});
  return cuts;
}

std::vector<double> proposeCuts(const std::vector<double>& rising, std::size_t intervals) {
  std::vector<double> cuts;
  // How many places a cut may stray from its quantile, to be a rounder number.
  const std::size_t slack = rising.size() / (6 * intervals);
  std::size_t start = 0;  // Of the interval that the next cut ends.
  for (std::size_t left = intervals; left > 1 && start < rising.size(); --left) {
    // Equal values cannot be parted, so the interval takes at least all that equal its first.
    const std::size_t least = intervalHolding(rising, rising[start]);
    if (least == rising.size()) break;
    const std::size_t place = std::max(least, start + ((rising.size() - start) / left));
    const double high = rising[std::min(place + slack, rising.size() - 1)];
    std::size_t below = std::max(least, place - std::min(place, slack)) - 1;
    while (rising[below] == high) --below;
    const double cut = roundestBetween(rising[below], high, rising[place]);
    if (cut <= rising[start] || !std::isfinite(cut)) break;
    cuts.push_back(cut);
    start = static_cast<std::size_t>(std::ranges::lower_bound(rising, cut) - rising.begin());
  }
  return cuts;
}

std::size_t intervalHolding(const std::vector<double>& cuts, double value) {
  return static_cast<std::size_t>(std::ranges::upper_bound(cuts, value) - cuts.begin());
}

std::vector<std::string> intervalNames(const std::vector<double>& cuts) {
  // A hyphen beside a minus sign could not be read.
  const char* dash = cuts.front() < 0 ? ".." : "-";
  std::vector<std::string> names{"<" + cutText(cuts.front())};
  for (std::size_t i = 1; i < cuts.size(); ++i)
    names.push_back(cutText(cuts[i - 1]) + dash + cutText(cuts[i]));
  names.push_back(cutText(cuts.back()) + "+");
  return names;
}

std::vector<double> cutsOfIntervals(const std::vector<std::string>& states) {
  if (states.size() < 2) return {};
  std::vector<double> cuts;
  for (std::size_t i = 0; i + 1 < states.size(); ++i) {
    const std::optional<double> cut =
        i == 0 ? numberWithin(states[0], "<") : upperEndFrom(states[i], cuts.back());
    if (!cut) return {};
    cuts.push_back(*cut);
  }
  const std::string& last = states.back();
  for (const auto low : {numberWithin(last, {}, "+"), numberWithin(last, ">="), numberWithin(last, "≥")}) {
    if (low == cuts.back()) return cuts;
  }
  return {};
}

}  // namespace bayesball
