#include "core/model/column_values.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/base/sort.h"
#include "core/base/strings.h"
#include "core/model/intervals.h"

namespace bayesball {
namespace {

/// So many whole numbers are still states, as the months are.
constexpr std::size_t kMostNumberStates = 12;
/// So many of any sort are, however few the rows.
constexpr std::size_t kFewValues = 5;

/// By a glance at the top left of the sheet.
bool sheetHasDecimalCommas(const DataSheet& sheet) {
  constexpr std::uint32_t kGlance = 20;
  DecimalSigns seen;
  for (std::size_t i = 0; i < std::min<std::size_t>(sheet.columns.size(), kGlance); ++i) {
    const SheetColumn& column = sheet.columns[i];
    for (std::uint32_t code = 0; code < std::min(column.valueCount(), kGlance); ++code)
      seen.add(readNumeral(column.value(code)), code);
  }
  return seen.comma > seen.point;
}

/// "id", "Passenger ID", "PassengerId" and "학번", but not "paid".
bool isNamedAsIdentifier(std::string_view name) {
  if (name.size() > 2 && (name.ends_with("Id") || (name.ends_with("ID") && name[name.size() - 3] >= 'a')))
    return true;
  const std::string plain = foldedSpelling(name);
  const std::string_view last = std::string_view(plain).substr(plain.find_last_of(" _.-") + 1);
  for (const std::string_view word :
       {"id", "no", "no.", "#", "index", "row", "name", "이름", "학번", "번호"}) {
    if (plain == word || last == word) return true;
  }
  return false;
}

ColumnKind kindOfColumn(const SheetColumn& column, std::size_t rowCount, const ColumnValues& values) {
  const std::size_t cells = rowCount - column.missing;
  const std::size_t distinct = column.valueCount();
  const std::size_t numbers = distinct - values.wordCount;
  if (cells == 0) return ColumnKind::Empty;
  const double span = values.most - values.least + 1;
  const bool named = isNamedAsIdentifier(column.name);

  if (numbers == rowCount && values.whole && span == static_cast<double>(rowCount) &&
      rowCount >= (named ? 2 : kFewValues))
    return ColumnKind::RowNumbers;
  if (named && values.whole && ((distinct == cells && cells > 2) || numbers > kMostNumberStates))
    return ColumnKind::Identifier;

  const bool seldomRepeats = 2 * distinct > cells;
  const bool manyNumbers =
      numbers > kMostNumberStates ||
      (numbers > kFewValues && (!values.whole || (seldomRepeats && span > kMostNumberStates)));
  // A few words may stand for what is unknown, however often. Many different ones make a code, as on a
  // ticket.
  if (manyNumbers && (values.wordCount <= kFewValues || 10 * values.wordRows <= cells))
    return ColumnKind::Measurement;

  constexpr std::size_t kFewWords = 30;
  const bool allDiffer = 10 * distinct > 9 * cells && cells >= 8;
  if (!allDiffer && distinct <= kMaxDataStates && (distinct <= kFewWords || !seldomRepeats))
    return ColumnKind::States;
  if (column.texts.size() > 40 * distinct) return ColumnKind::FreeText;
  return allDiffer ? ColumnKind::Identifier : ColumnKind::ManyValues;
}

/// Fills in what follows from the rows and the numbers.
void summariseColumn(const SheetColumn& source, std::size_t rowCount, ColumnValues& values) {
  for (std::uint32_t code = 0; code < source.valueCount(); ++code) {
    const double number = values.numbers[code];
    if (std::isnan(number)) {
      ++values.wordCount;
      values.wordRows += values.rows[code];
      continue;
    }
    const bool first = code == values.wordCount;
    values.least = first ? number : std::min(values.least, number);
    values.most = first ? number : std::max(values.most, number);
    values.whole = values.whole && number == std::floor(number);
  }
  if (values.wordCount == source.valueCount()) values.numbers = std::vector<double>();
  values.kind = kindOfColumn(source, rowCount, values);
}

}  // namespace

bool ColumnValues::isNumber(std::uint32_t code) const {
  return !numbers.empty() && !std::isnan(numbers[code]);
}

void DecimalSigns::add(const Numeral& numeral, std::uint32_t code) {
  if (numeral.withPoint == numeral.withComma) return;
  point += numeral.withComma ? 0 : 1;
  comma += numeral.withPoint ? 0 : 1;
  if (numeral.withPoint && numeral.withComma && !twoWays) twoWays = code;
}

ColumnExaminer::ColumnExaminer(const DataSheet& sheet, std::size_t column, std::optional<bool> decimalComma)
    : sheet_(&sheet),
      source_(&sheet.columns[column]),
      decided_(decimalComma.has_value()),
      values_{.decimalComma = decimalComma.value_or(false)} {
  std::vector<std::uint32_t>& rows = values_.rows;
  rows.resize(std::max<std::size_t>(source_->valueCount(), kMissingCell + 1));
  if (source_->narrow) {
    for (const std::uint8_t code : *source_->narrow) ++rows[code];
  }
  for (const std::uint32_t code : source_->wide) {
    if (code != kNoValue) ++rows[code];
  }
  rows.resize(source_->valueCount());
  values_.numbers.resize(rows.size());
}

std::optional<ColumnValues> ColumnExaminer::work() {
  constexpr std::uint32_t kValuesAtATime = 10'000;
  const std::uint32_t end = std::min(source_->valueCount(), next_ + kValuesAtATime);
  for (; next_ < end; ++next_) {
    const Numeral numeral = readNumeral(source_->value(next_));
    seen_.add(numeral, next_);
    values_.numbers[next_] =
        numeral.value(values_.decimalComma).value_or(std::numeric_limits<double>::quiet_NaN());
  }
  if (next_ < source_->valueCount()) return std::nullopt;

  if (!std::exchange(decided_, true)) {
    values_.decimalComma = seen_.comma > seen_.point ||
                           (seen_.comma == seen_.point && seen_.twoWays && sheetHasDecimalCommas(*sheet_));
    // Some values were read the other way, so all are read again.
    if (values_.decimalComma && seen_.twoWays) {
      next_ = 0;
      return std::nullopt;
    }
  }
  if ((seen_.point > 0) == (seen_.comma > 0)) values_.ambiguous = seen_.twoWays;
  summariseColumn(*source_, sheet_->rowCount, values_);
  return std::move(values_);
}

ColumnValues examineColumn(const DataSheet& sheet, std::size_t column, std::optional<bool> decimalComma) {
  ColumnExaminer examiner(sheet, column, decimalComma);
  for (;;) {
    if (std::optional<ColumnValues> values = examiner.work()) return std::move(*values);
  }
}

std::vector<double> risingNumbers(const DataSheet& sheet, std::size_t column, const ColumnValues& values) {
  constexpr std::size_t kMostTaken = 4'000;
  const SheetColumn& source = sheet.columns[column];
  if (values.numbers.empty()) return {};
  const std::size_t stride = ((sheet.rowCount - source.missing - values.wordRows) / kMostTaken) + 1;
  std::vector<double> rising;
  // As if the rows were grouped by value, so that no pattern in their order can bias the choice.
  std::size_t passed = 0;
  for (std::uint32_t code = 0; code < source.valueCount(); ++code) {
    if (!values.isNumber(code)) continue;
    for (passed += values.rows[code]; passed >= stride; passed -= stride)
      rising.push_back(values.numbers[code]);
  }
  heapSort(rising);
  return rising;
}

std::string firstRowWith(const DataSheet& sheet, std::size_t column, std::uint32_t code) {
  std::size_t row = 0;
  while (row + 1 < sheet.rowCount && sheet.columns[column].code(row) != code) ++row;
  return std::to_string(sheet.rowNumber(row));
}

std::string usableName(std::string_view text) {
  std::string name;
  for (const char c : trim(text)) {
    if (static_cast<unsigned char>(c) >= ' ') {
      name += c;
    } else if (c < '\t' || c > '\r') {
      name += '_';
    } else if (!name.ends_with(' ')) {
      name += ' ';
    }
  }
  return name;
}

std::string foldedSpelling(std::string_view text) {
  const std::string plain = usableName(halfWidth(text));
  std::string folded;
  for (std::size_t offset = 0; offset < plain.size();) {
    char32_t c = nextCodePoint(plain, offset);
    // In each of these alphabets a small letter comes 32 places after its capital.
    if ((c >= U'A' && c <= U'Z') || (c >= U'À' && c <= U'Þ' && c != U'×') || (c >= U'Α' && c <= U'Ω') ||
        (c >= U'А' && c <= U'Я'))
      c += 32;
    if (c == U'\u00A0') c = U' ';
    if (c != U' ' || !folded.ends_with(' ')) folded += encodeUtf8(c);
  }
  return folded;
}

}  // namespace bayesball
