#include "core/formats/sheet_header.h"

#include <algorithm>
#include <optional>
#include <string_view>

#include "core/base/strings.h"
#include "core/model/sheet.h"

namespace bayesball {
namespace {

using HeldRows = std::span<const HeldRow>;

std::size_t filledCells(const HeldRow& row) {
  std::size_t count = 0;
  for (const std::string& cell : row.cells) count += cell.empty() ? 0 : 1;
  return count;
}

/// With a decimal point or a decimal comma.
bool isNumberCell(std::string text) {
  std::ranges::replace(text, ',', '.');
  return parseDouble(text).has_value();
}

/// Whether its numbers rise in equal whole steps, as years and the numbers of questions do.
bool numbersItsColumns(const HeldRow& row) {
  std::vector<double> numbers;
  for (const std::string& cell : row.cells) {
    if (!isNumberCell(cell)) continue;
    const std::optional<int> number = parseInt(cell);
    if (!number) return false;
    numbers.push_back(*number);
  }
  if (numbers.size() < 2) return false;
  const double step = numbers.size() == 2 ? 1 : numbers[1] - numbers[0];
  for (std::size_t i = 1; i < numbers.size(); ++i) {
    if (numbers[i] - numbers[i - 1] != step) return false;
  }
  return step > 0;
}

/// How many cells a full row of the table has. Titles are at the top, so the lower half tells.
std::size_t fullRowSize(HeldRows rows) {
  const HeldRows lower = rows.subspan(rows.size() / 2);
  std::size_t most = 0;
  std::size_t split = 0;
  for (const HeldRow& row : lower) {
    most = std::max(most, filledCells(row));
    split += row.width > 1 ? 1 : 0;
  }
  return split * 2 < lower.size() ? 1 : most;
}

/// The first of these rows, of which there are at least two.
bool isSurelyTitle(HeldRows rows, std::size_t fullSize) {
  const HeldRow& row = rows[0];
  const std::string& first = row.cells[0];
  const std::size_t filled = filledCells(row);
  // NumPy writes the header itself as a comment, and a column may be named # or #id.
  if (first.starts_with('#') && (first.starts_with("# ") || filled == 1))
    return filled != fullSize || !headerSigns(rows.subspan(1)).mayBeData();
  if (filled > 1 || fullSize < 2) return false;
  const std::string& below = rows[1].cells[0];
  const bool namesOneColumn = fullSize == 2 && (first.empty() ? !below.empty() : parseInt(below).has_value());
  return !namesOneColumn;
}

/// Likewise. Such a row is passed over only if a row that is plainly the header follows.
bool mayBeTitle(HeldRows rows, std::size_t fullSize) {
  const bool standsApart =
      rows.size() > 2 && rows[1].number - rows[0].number > rows[2].number - rows[1].number;
  return standsApart || rows[0].cells[0].starts_with('#') || filledCells(rows[0]) < fullSize ||
         rows[0].width != rows[1].width;
}

}  // namespace

HeaderSigns headerSigns(HeldRows rows) {
  const HeldRow& top = rows[0];
  const bool isNumbered = numbersItsColumns(top);
  HeaderSigns signs{.filled = filledCells(top)};
  for (std::size_t column = 0; column < top.cells.size(); ++column) {
    const std::string& cell = top.cells[column];
    if (cell.empty()) continue;
    SheetColumnBuilder below;
    std::size_t count = 0;
    std::size_t numbers = 0;
    for (const HeldRow& row : rows.subspan(1)) {
      // A second header proves nothing, but in one column it cannot be told from a value.
      if (column >= row.cells.size() || (top.cells.size() > 1 && row.cells == top.cells)) continue;
      if (readsAsMissing(row.cells[column])) continue;
      below.add(row.cells[column]);
      ++count;
      numbers += isNumberCell(row.cells[column]) ? 1 : 0;
    }
    const bool areNumbers = count > 0 && numbers == count;
    if (below.has(cell) || (areNumbers && isNumberCell(cell) && !isNumbered))
      ++signs.values;
    else if (!readsAsMissing(cell) && (areNumbers || (count > 0 && below.values().valueCount() * 2 <= count)))
      ++signs.names;
  }
  return signs;
}

std::size_t findHeaderRow(HeldRows rows) {
  const std::size_t fullSize = fullRowSize(rows);
  std::size_t first = 0;
  while (first + 1 < rows.size() && isSurelyTitle(rows.subspan(first), fullSize)) ++first;
  if (lacksCornerCell(rows.subspan(first))) return first;
  for (std::size_t place = first; place + 2 < rows.size() && mayBeTitle(rows.subspan(place), fullSize);) {
    const HeldRows rest = rows.subspan(++place);
    if (filledCells(rest[0]) + (rest[0].cells[0].empty() ? 1 : 0) >= fullSize && headerSigns(rest).isHeader())
      return place;
  }
  return first;
}

bool lacksCornerCell(HeldRows rows) {
  bool passesHeader = false;
  for (const HeldRow& row : rows.subspan(1)) {
    if (row.cells == rows[0].cells) continue;
    if (row.width != rows[0].width + 1 || !parseInt(row.cells[0])) return false;
    passesHeader = passesHeader || row.cells.size() > rows[0].cells.size();
  }
  return passesHeader;
}

}  // namespace bayesball
