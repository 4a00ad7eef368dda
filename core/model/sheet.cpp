#include "core/model/sheet.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace bayesball {
namespace {

void appendSheetValue(SheetColumn& column, std::string_view text) {
  column.texts += text;
  column.ends.push_back(static_cast<std::uint32_t>(column.texts.size()));
}

}  // namespace

bool readsAsMissing(std::string_view text) {
  // Letter case counts: "Na" is sodium and "Nan" a name. The last mark is a full-width question mark.
  static constexpr std::string_view kMissingMarks[] = {"",    "?",    "NA",   "N/A", "n/a",
                                                       "NaN", "#N/A", "<NA>", "nan", "\xEF\xBC\x9F"};
  return text.size() <= 4 && std::ranges::find(kMissingMarks, text) != std::end(kMissingMarks);
}

std::size_t SheetColumnBuilder::slotOf(std::string_view text) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = std::hash<std::string_view>{}(text)&mask;
  while (slots_[slot] != kNoValue && column_.value(slots_[slot]) != text) slot = (slot + 1) & mask;
  return slot;
}

bool SheetColumnBuilder::has(std::string_view text) const {
  return !slots_.empty() && slots_[slotOf(text)] != kNoValue;
}

void SheetColumnBuilder::add(std::string_view text) {
  const std::uint32_t count = column_.valueCount();
  if (std::size_t{count} * 2 >= slots_.size()) {
    slots_.assign(std::max<std::size_t>(slots_.size() * 2, 32), kNoValue);
    for (std::uint32_t code = 0; code < count; ++code) slots_[slotOf(column_.value(code))] = code;
  }
  std::uint32_t& code = slots_[slotOf(text)];
  if (code == kNoValue) {
    code = count;
    appendSheetValue(column_, text);
    if (count == kMaxDataStates) {
      for (const std::uint8_t cell : std::exchange(narrow_, {}))
        column_.wide.push_back(cell == kMissingCell ? kNoValue : cell);
    }
  }
  addCode(code);
}

void SheetColumnBuilder::addMissing() {
  ++column_.missing;
  addCode(kNoValue);
}

void SheetColumnBuilder::addCode(std::uint32_t code) {
  static_assert(static_cast<std::uint8_t>(kNoValue) == kMissingCell);
  if (column_.valueCount() > kMaxDataStates)
    column_.wide.push_back(code);
  else
    narrow_.push_back(static_cast<std::uint8_t>(code));
}

SheetColumn SheetColumnBuilder::finish(std::string name) {
  slots_ = std::vector<std::uint32_t>();
  column_.name = std::move(name);
  if (column_.valueCount() <= kMaxDataStates)
    column_.narrow = std::make_shared<const std::vector<std::uint8_t>>(std::move(narrow_));
  return std::move(column_);
}

DataSheet sheetOfRows(const std::vector<std::vector<std::string>>& rows) {
  DataSheet sheet{.rowCount = rows.size() - 1};
  for (std::size_t place = 0; place < rows[0].size(); ++place) {
    SheetColumnBuilder column;
    for (std::size_t row = 1; row < rows.size(); ++row) {
      if (readsAsMissing(rows[row][place]))
        column.addMissing();
      else
        column.add(rows[row][place]);
    }
    sheet.columns.push_back(column.finish(rows[0][place]));
  }
  std::vector<std::uint32_t> numbers;
  for (std::uint32_t number = 2; number <= rows.size(); ++number) numbers.push_back(number);
  sheet.fileRows = std::make_shared<const std::vector<std::uint32_t>>(std::move(numbers));
  return sheet;
}

DataSheet sheetOf(const Dataset& data) {
  DataSheet sheet{.rowCount = data.rowCount, .fileRows = data.fileRows};
  for (const DataColumn& source : data.columns) {
    SheetColumn column{.name = source.variable.name, .narrow = source.cells, .missing = source.missing};
    for (const std::string& state : source.variable.states) appendSheetValue(column, state);
    sheet.columns.push_back(std::move(column));
  }
  return sheet;
}

}  // namespace bayesball
