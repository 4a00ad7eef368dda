#include "core/model/column_reading.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/strings.h"
#include "core/model/intervals.h"

namespace bayesball {
namespace {

/// Of one sort in one column. A last note says how many more there are.
constexpr std::size_t kMostNamedValues = 3;
constexpr double kLargestWeight = 1e12;

class ColumnReader {
 public:
  ColumnReader(const DataSheet& sheet, std::size_t column, const ColumnChoice& choice, ColumnReading& reading)
      : sheet_(sheet),
        index_(column),
        source_(sheet.columns[column]),
        choice_(choice),
        values_(*reading.values),
        reading_(reading) {}

  void readStates() {
    if (source_.valueCount() > kMaxDataStates)
      return refuse(ErrorCode::TooLarge, "column.too-many-states",
                    {std::to_string(source_.valueCount()), std::to_string(kMaxDataStates)});
    if (source_.valueCount() == 0) return refuse(ErrorCode::InvalidModel, "column.no-values", {});
    std::vector<std::string> keys;
    for (std::uint32_t code = 0; code < source_.valueCount(); ++code) {
      const std::string_view text = source_.value(code);
      // A long whole number is a code, whose last digits `cutText` would lose.
      const bool number = values_.isNumber(code) && std::abs(values_.numbers[code]) < 1e12;
      keys.push_back(number ? cutText(values_.numbers[code]) : foldedSpelling(text));
    }
    stateOf_.resize(keys.size());
    for (const std::uint32_t code : codesInOrder()) {
      const std::uint32_t chief = chiefSpelling(keys, code);
      const bool merges = chief != code && !choice_.keepsSpellings;
      reading_.hasSpellings = reading_.hasSpellings || chief != code;
      stateOf_[code] = stateNamed(usableName(source_.value(merges ? chief : code)));
      if (merges) doubt("column.merged", code, usableName(source_.value(chief)));
    }
    // Among numbers, a rare word is more likely a slip than a state.
    const bool fewWords = 10 * values_.wordRows <= sheet_.rowCount - source_.missing;
    for (std::uint32_t code = 0; fewWords && code < keys.size(); ++code) {
      if (!values_.isNumber(code) && values_.rows[code] > 0 && meaningOf(states_[stateOf_[code]]) == nullptr)
        doubt("column.word-as-state", code);
    }
    fillCells();
  }

  void readIntervals() {
    if (values_.numbers.empty() || choice_.cuts.empty())
      return refuse(ErrorCode::InvalidModel, "column.no-numbers", {});
    states_ = intervalNames(choice_.cuts);
    tell("column.cut", {join(states_, ", ")});
    doubtConvention();
    stateOf_.assign(source_.valueCount(), kMissingCell);
    for (std::uint32_t code = 0; code < source_.valueCount(); ++code) {
      if (values_.isNumber(code)) {
        stateOf_[code] = static_cast<std::uint8_t>(intervalHolding(choice_.cuts, values_.numbers[code]));
      } else {
        doubt("column.word-as-missing", code);
      }
    }
    fillCells();
  }

  void readWeights() {
    for (std::uint32_t code = 0; code < source_.valueCount(); ++code) {
      if (!values_.isNumber(code) || values_.numbers[code] < 0 || values_.numbers[code] > kLargestWeight)
        return refuse(ErrorCode::InvalidModel, "column.bad-weight",
                      {usableName(source_.value(code)), firstRowWith(sheet_, index_, code)});
    }
    if (values_.most == 0) return refuse(ErrorCode::InvalidModel, "column.no-weight", {});
    double cases = 0;
    reading_.weights.resize(sheet_.rowCount);
    for (std::size_t row = 0; row < sheet_.rowCount; ++row) {
      const std::uint32_t code = source_.code(row);
      reading_.weights[row] = code == kNoValue ? 0 : values_.numbers[code];
      cases += reading_.weights[row];
    }
    tell("column.weight", {cutText(cases)});
    reading_.doubtful = true;
    doubtConvention();
    if (source_.missing > 0)
      tell("column.missing-weight",
           {std::to_string(source_.missing), firstRowWith(sheet_, index_, kNoValue)});
  }

  void leaveOut() {
    constexpr std::string_view kReasons[] = {"column.out-empty", "column.out-row-numbers",
                                             "column.out-identifier", "column.out-text", "column.out-many"};
    const int reason = static_cast<int>(values_.kind) - static_cast<int>(ColumnKind::Empty);
    if (reason >= 0) tell(kReasons[reason], {std::to_string(source_.valueCount())});
  }

 private:
  /// The column's name is the first argument of every message.
  void tell(std::string_view key, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), choice_.name);
    reading_.notes.push_back({std::string(key), std::move(arguments)});
  }

  void refuse(ErrorCode code, std::string_view key, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), choice_.name);
    reading_.problem = fail(code, key, std::move(arguments)).error();
  }

  /// Names a value with its first row.
  void doubt(std::string_view key, std::uint32_t code, std::string other = {}) {
    reading_.doubtful = true;
    if (++doubts_ > kMostNamedValues) return;
    tell(key, {usableName(source_.value(code)), firstRowWith(sheet_, index_, code),
               std::to_string(values_.rows[code]), std::move(other)});
  }

  void doubtConvention() {
    if (!values_.ambiguous) return;
    const Numeral numeral = readNumeral(source_.value(*values_.ambiguous));
    reading_.doubtful = true;
    tell("column.ambiguous",
         {std::string(source_.value(*values_.ambiguous)), firstRowWith(sheet_, index_, *values_.ambiguous),
          cutText(*numeral.value(values_.decimalComma)), cutText(*numeral.value(!values_.decimalComma))});
  }

  std::vector<std::uint32_t> codesInOrder() const {
    std::vector<std::uint32_t> codes;
    for (std::uint32_t code = 0; code < source_.valueCount(); ++code) {
      auto place = codes.end();
      while (values_.isNumber(code) && place != codes.begin() &&
             (!values_.isNumber(place[-1]) || values_.numbers[place[-1]] > values_.numbers[code]))
        --place;
      codes.insert(place, code);
    }
    return codes;
  }

  /// Of the values with this one's key: the shortest way to write a number, or the commonest of a word.
  std::uint32_t chiefSpelling(const std::vector<std::string>& keys, std::uint32_t code) const {
    std::uint32_t chief = kNoValue;
    for (std::uint32_t other = 0; other < keys.size(); ++other) {
      if (keys[other] != keys[code]) continue;
      if (chief == kNoValue ||
          (values_.isNumber(code) ? source_.value(other).size() < source_.value(chief).size()
                                  : values_.rows[other] > values_.rows[chief]))
        chief = other;
    }
    return chief;
  }

  std::uint8_t stateNamed(const std::string& name) {
    if (name.empty()) return kMissingCell;
    const auto state = static_cast<std::size_t>(std::ranges::find(states_, name) - states_.begin());
    if (state == states_.size()) states_.push_back(name);
    return static_cast<std::uint8_t>(state);
  }

  const std::string* meaningOf(const std::string& state) const {
    const auto found = std::ranges::find(choice_.rereadings, state, &Rereading::value);
    return found == choice_.rereadings.end() ? nullptr : &found->meaning;
  }

  void applyRereadings() {
    std::vector<std::uint8_t> renumbered(kMissingCell + 1, kMissingCell);
    const std::vector<std::string> before = std::exchange(states_, {});
    for (std::size_t state = 0; state < before.size(); ++state) {
      const std::string* meaning = meaningOf(before[state]);
      renumbered[state] = stateNamed(meaning != nullptr ? *meaning : before[state]);
      const auto code = static_cast<std::uint32_t>(std::ranges::find(stateOf_, state) - stateOf_.begin());
      if (meaning != nullptr && code < stateOf_.size())
        tell(meaning->empty() ? "column.reread-as-missing" : "column.reread",
             {before[state], firstRowWith(sheet_, index_, code), *meaning});
    }
    for (std::uint8_t& state : stateOf_) state = renumbered[state];
  }

  void fillCells() {
    if (doubts_ > kMostNamedValues) tell("column.more-values", {std::to_string(doubts_ - kMostNamedValues)});
    if (!choice_.rereadings.empty()) applyRereadings();
    if (states_.empty()) return refuse(ErrorCode::InvalidModel, "column.no-values", {});
    DataColumn& column = reading_.column;
    column.missing = source_.missing;
    reading_.rows.resize(states_.size());
    bool same = source_.narrow != nullptr;
    for (std::uint32_t code = 0; code < stateOf_.size(); ++code) {
      same = same && stateOf_[code] == code;
      if (stateOf_[code] == kMissingCell) {
        column.missing += values_.rows[code];
      } else {
        reading_.rows[stateOf_[code]] += values_.rows[code];
      }
    }
    column.variable.states = std::move(states_);
    column.cells = source_.narrow;
    if (same) return;
    std::vector<std::uint8_t> cells(sheet_.rowCount);
    for (std::size_t row = 0; row < cells.size(); ++row) {
      const std::uint32_t code = source_.code(row);
      cells[row] = code == kNoValue ? kMissingCell : stateOf_[code];
    }
    column.cells = std::make_shared<const std::vector<std::uint8_t>>(std::move(cells));
  }

  const DataSheet& sheet_;
  std::size_t index_;
  const SheetColumn& source_;
  const ColumnChoice& choice_;
  const ColumnValues& values_;
  ColumnReading& reading_;
  std::vector<std::string> states_;
  std::vector<std::uint8_t> stateOf_;  ///< By code.
  std::size_t doubts_ = 0;
};

}  // namespace

ColumnChoice proposeChoice(const DataSheet& sheet, std::size_t column, const ColumnValues& values) {
  const SheetColumn& source = sheet.columns[column];
  ColumnChoice choice{.use = ColumnUse::LeftOut, .name = source.name, .decimalComma = values.decimalComma};
  if (values.kind == ColumnKind::Measurement) {
    choice.use = ColumnUse::Intervals;
    choice.cuts = proposeCuts(sheet, column, values, kUsualIntervals);
  } else if (values.kind == ColumnKind::States) {
    choice.use = ColumnUse::States;
    // As the only word among numbers, this is how a database or a statistics package writes a gap.
    for (std::uint32_t code = 0;
         values.wordCount == 1 && source.valueCount() > 2 && code < source.valueCount(); ++code) {
      const std::string word = lowered(source.value(code));
      if (word == "null" || word == "." || word == "-")
        choice.rereadings = {{std::string(source.value(code)), {}}};
    }
  }
  return choice;
}

std::vector<double> proposeCuts(const DataSheet& sheet, std::size_t column, const ColumnValues& values,
                                std::size_t intervals) {
  std::vector<double> cuts = proposeCuts(risingNumbers(sheet, column, values), intervals);
  if (cuts.empty()) cuts = proposeCuts({values.least, values.most}, 2);
  if (cuts.empty() && !values.numbers.empty()) cuts = {parseDouble(cutText(values.most)).value_or(0)};
  return cuts;
}

ColumnReading readColumn(const DataSheet& sheet, std::size_t column, const ColumnChoice& choice,
                         std::shared_ptr<const ColumnValues> values) {
  ColumnReading reading{.values = std::move(values)};
  reading.column.variable.name = choice.name;
  ColumnReader reader(sheet, column, choice, reading);
  switch (choice.use) {
    case ColumnUse::States:
      reader.readStates();
      break;
    case ColumnUse::Intervals:
      reader.readIntervals();
      break;
    case ColumnUse::Weight:
      reader.readWeights();
      break;
    case ColumnUse::LeftOut:
      reader.leaveOut();
      break;
  }
  return reading;
}

}  // namespace bayesball
