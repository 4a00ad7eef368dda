#include "core/formats/sheet_reader.h"

#include <algorithm>
#include <expected>
#include <memory>
#include <span>
#include <utility>

#include "core/base/strings.h"
#include "core/formats/sheet_cells.h"

namespace bayesball {
namespace {

constexpr std::size_t kOpeningRows = 200;
constexpr std::size_t kRowsToTellNames = 6;
constexpr std::size_t kMostFooterRows = 20;
/// A file may have this many times the rows and cells of a table, since some are empty.
constexpr std::size_t kRoomForEmpty = 3;

/// Enough of a cell to know it by.
std::string cellExcerpt(std::string_view text) {
  constexpr int kShown = 40;
  std::size_t end = 0;
  for (int i = 0; i < kShown && end < text.size(); ++i) nextCodePoint(text, end);
  return std::string(text.substr(0, end)) + (end < text.size() ? "…" : "");
}

std::string rowExcerpt(const HeldRow& row) {
  std::vector<std::string> cells = row.cells;
  std::erase(cells, "");
  return cellExcerpt(join(cells, ", "));
}

/// The line under the header of a Markdown table.
bool isRuleRow(std::string_view line) {
  return line.contains("---") && line.find_first_not_of("-: \x1F") == kNowhere;
}

bool namesTotal(std::string_view text) {
  const std::string word = lowered(text.substr(0, text.find(':')));
  for (const std::string_view total :
       {"total", "totals", "grand total", "sum", "계", "합계", "총계", "총합계"}) {
    if (word == total) return true;
  }
  return false;
}

/// Nothing, or what pandas or readr put in place of nothing.
bool isUnnamed(std::string_view name) {
  for (const std::string_view start : {"Unnamed: ", "..."}) {
    if (name.starts_with(start) && parseDouble(name.substr(start.size()))) return true;
  }
  return name.empty();
}

/// Whether a column only tells the rows apart: it counts them, perhaps afresh where two files were joined,
/// or gives each a whole number of its own. Where `mayBeWords`, a name of its own will do.
bool labelsRows(const SheetColumn& column, std::size_t rowCount, bool mayBeWords) {
  if (column.missing > 0) return false;
  std::size_t steps = 0;
  std::optional<int> last;
  for (std::size_t row = 0; row < rowCount; ++row) {
    const std::string_view text = column.value(column.code(row));
    const std::optional<int> number = parseInt(text);
    if (!number && (!mayBeWords || (text.contains('.') && parseDouble(text)))) return false;
    if (number && last && *number > *last && *number - 1 == *last) ++steps;
    last = number;
  }
  return column.valueCount() == rowCount || (column.valueCount() > 2 && steps * 3 >= rowCount * 2);
}

}  // namespace

void SheetReader::fault(ErrorCode code, std::string_view key, std::uint32_t row,
                        std::vector<std::string> more) {
  if (error_) return;
  more.insert(more.begin(), std::to_string(row));
  error_ = fail(code, key, std::move(more)).error();
  faultRow_ = row;
}

bool SheetReader::isWithin(std::size_t count, std::size_t limit, std::string_view key, std::uint32_t row) {
  if (count > limit) fault(ErrorCode::TooLarge, key, row, {std::to_string(limit)});
  return count <= limit;
}

void SheetReader::refuse(SplitFault splitFault) {
  const std::uint32_t row = rowsSeen_ + 1;
  switch (splitFault) {
    case SplitFault::NotUtf8:
      return fault(ErrorCode::Syntax, "csv.not-utf8", 0);
    case SplitFault::BadGzip:
      return fault(ErrorCode::Syntax, "formats.bad-gzip", 0);
    case SplitFault::OpenQuote:
      return fault(ErrorCode::Syntax, "csv.open-quote", row);
    case SplitFault::StrayQuote:
      return fault(ErrorCode::Syntax, "csv.stray-quote", row);
    case SplitFault::LongRow:
      return fault(ErrorCode::TooLarge, "csv.long-row", row, {std::to_string(kMaxSheetRowLength)});
    case SplitFault::TooManyBytes:
      return fault(ErrorCode::TooLarge, "csv.many-bytes", 0, {std::to_string(kMaxSheetBytes / 1'000'000)});
  }
}

bool SheetReader::splitRow(std::string_view line, std::uint32_t number) {
  // With a column of row numbers, and one more place for the cells past the limit, which must be empty.
  scratch_.resize(kMaxDataColumns + 2);
  cells_.clear();
  width_ = 0;
  for (std::size_t start = 0, end = 0; start <= line.size(); start = end + 1, ++width_) {
    end = start;
    while (end < line.size() && line[end] != kBetweenCells) ++end;
    const TidyCell cell =
        tidyCell({line.data() + start, end - start}, scratch_[std::min(width_, kMaxDataColumns + 1)]);
    if (cell.text.empty()) continue;
    if (width_ > kMaxDataColumns) return isWithin(width_, kMaxDataColumns, "csv.many-columns", number);
    if (cell.text.size() > kMaxCellBytes)
      return isWithin(cell.text.size(), kMaxCellBytes, "csv.long-cell", number);
    if (cell.isCut && header_.number != 0) {
      fault(ErrorCode::Syntax, "csv.space-before-quote", number, {cellExcerpt(cell.text)});
      return false;
    }
    while (cells_.size() < width_) cells_.emplace_back();
    cells_.push_back({cell.text, cell.isLiteral});
  }
  return !cells_.empty();
}

bool SheetReader::addRows(std::string_view rows) {
  while (!rows.empty() && !error_) {
    const std::string_view line = rows.substr(0, rows.find(kAfterRow));
    rows.remove_prefix(std::min(line.size() + 1, rows.size()));
    const bool hasCells = splitRow(line, ++rowsSeen_);
    cellsSeen_ += width_;
    if (rowsSeen_ > kRoomForEmpty * kMaxDataRows)
      isWithin(rowsSeen_, kMaxDataRows, "csv.many-rows", rowsSeen_);
    if (cellsSeen_ > kRoomForEmpty * kMaxDataCells)
      isWithin(cellsSeen_, kMaxDataCells, "csv.many-cells", rowsSeen_);
    if (!hasCells || error_) continue;
    if (header_.number != 0) {
      addRow(line, rowsSeen_);
      continue;
    }
    if (isRuleRow(line)) continue;
    opening_.push_back({.number = rowsSeen_, .line = std::string(line), .width = width_});
    for (const Cell& cell : cells_) opening_.back().cells.emplace_back(cell.text);
    if (opening_.size() == kOpeningRows) chooseHeader();
  }
  return !error_;
}

void SheetReader::chooseHeader() {
  const std::vector<HeldRow> opening = std::move(opening_);
  const std::size_t place = findHeaderRow(opening);
  const std::span<const HeldRow> rows = std::span(opening).subspan(place);
  header_ = rows[0];
  corner_ = lacksCornerCell(rows) ? 1 : 0;
  if (place > 0) notes_.push_back({"csv.title", {std::to_string(header_.number), rowExcerpt(opening[0])}});

  const HeaderSigns signs = corner_ == 0 ? headerSigns(rows) : HeaderSigns();
  if (signs.isData()) fault(ErrorCode::Syntax, "csv.no-header", header_.number, {rowExcerpt(header_)});
  if (signs.mayBeData())
    notes_.push_back({"csv.doubtful-header", {std::to_string(header_.number), rowExcerpt(header_)}});

  if (rows.size() > kRowsToTellNames && headerSigns(rows.subspan(1)).isHeader())
    notes_.push_back({"csv.second-header", {std::to_string(rows[1].number), rowExcerpt(rows[1])}});

  columns_.resize(corner_ + header_.cells.size());
  for (const HeldRow& row : rows) {
    if (!error_ && splitRow(row.line, row.number) && row.number != header_.number)
      addRow(row.line, row.number);
  }
}

bool SheetReader::repeatsHeader() const {
  if (cells_.size() != header_.cells.size()) return false;
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    if (cells_[i].text != header_.cells[i]) return false;
  }
  return true;
}

bool SheetReader::mayBeFooter(std::uint32_t number) const {
  if (fileRows_.empty() || columns_.size() < 2 || footer_.size() == kMostFooterRows) return false;
  std::size_t first = 0;
  while (cells_[first].text.empty()) ++first;
  const std::string_view text = cells_[first].text;
  if (first >= columns_.size() || columns_[first].has(text) || readsAsMissing(text)) return false;
  if (namesTotal(text)) return true;
  const bool standsApart = number > fileRows_.back() + 1 || text.contains(": ");
  return first + 1 == cells_.size() && standsApart && !parseDouble(text);
}

void SheetReader::addRow(std::string_view line, std::uint32_t number) {
  if (mayBeFooter(number)) {
    footer_.push_back({.number = number, .line = std::string(line)});
    for (const Cell& cell : cells_) footer_.back().cells.emplace_back(cell.text);
    return;
  }
  if (!footer_.empty()) {
    for (const HeldRow& row : std::exchange(footer_, {})) {
      splitRow(row.line, row.number);
      addData(row.number);
    }
    splitRow(line, number);
  }
  addData(number);
}

void SheetReader::addData(std::uint32_t number) {
  if (repeatsHeader()) return repeats_.add(number);
  const std::size_t count = columns_.size();
  if (width_ < count || cells_.size() > count) {
    if (width_ == 1 && cells_[0].text.starts_with('#') && !readsAsMissing(cells_[0].text))
      return comments_.add(number);
    if (width_ == corner_ + header_.width)
      return fault(ErrorCode::Syntax, "csv.unnamed", header_.number, {std::to_string(cells_.size())});
    return fault(ErrorCode::Syntax, "csv.ragged", number,
                 {std::to_string(width_ < count ? width_ : cells_.size()), std::to_string(count),
                  std::to_string(header_.number)});
  }

  std::size_t values = 0;
  std::size_t valueBytes = 0;
  cells_.resize(count);
  for (std::size_t i = 0; i < count; ++i) {
    if (!cells_[i].isLiteral && readsAsMissing(cells_[i].text))
      columns_[i].addMissing();
    else
      columns_[i].add(cells_[i].text);
    values += columns_[i].values().valueCount();
    valueBytes += columns_[i].values().texts.size();
  }
  fileRows_.push_back(number);
  // The first column may be row numbers, which do not count.
  const bool isNumbered = corner_ == 1 || header_.cells[0].empty();
  isWithin(fileRows_.size(), kMaxDataRows, "csv.many-rows", number);
  isWithin(fileRows_.size() * (count - (isNumbered ? 1 : 0)), kMaxDataCells, "csv.many-cells", number);
  isWithin(values, kMaxSheetValues, "csv.many-values", number);
  isWithin(valueBytes, kMaxSheetValueBytes, "csv.long-values", number);
}

void SheetReader::takeColumns(DataSheet& sheet) {
  std::vector<std::string> names = header_.cells;
  if (names[0].starts_with("# ")) names[0] = std::string(trim(std::string_view(names[0]).substr(2)));
  if (corner_ == 1) names.insert(names.begin(), "");
  for (std::size_t place = 0; place < names.size() && !error_; ++place) {
    SheetColumn column = columns_[place].finish(names[place]);
    const std::string number = std::to_string(place + 1);
    if (!isUnnamed(column.name)) {
      const auto first = static_cast<std::size_t>(std::ranges::find(names, column.name) - names.begin());
      if (first < place) {
        fault(ErrorCode::Syntax, "csv.same-name", header_.number,
              {cellExcerpt(column.name), std::to_string(first + 1), number});
      }
      sheet.columns.push_back(std::move(column));
    } else if (column.valueCount() == 0) {
      continue;
    } else if (sheet.columns.empty() && labelsRows(column, sheet.rowCount, corner_ == 0)) {
      notes_.push_back({"csv.row-labels", {number, cellExcerpt(column.value(0))}});
    } else if (place < corner_) {
      fault(ErrorCode::Syntax, "csv.ragged", fileRows_[0],
            {std::to_string(names.size()), std::to_string(names.size() - 1), std::to_string(header_.number)});
    } else {
      fault(ErrorCode::Syntax, "csv.unnamed", header_.number, {number});
    }
  }
  if (sheet.columns.empty()) fault(ErrorCode::Syntax, "csv.unnamed", header_.number, {"1"});
  isWithin(sheet.columns.size(), kMaxDataColumns, "csv.many-columns", header_.number);
}

Result<DataSheet> SheetReader::finish() {
  if (header_.number == 0 && opening_.empty()) fault(ErrorCode::Syntax, "csv.empty", 0);
  if (header_.number == 0 && !error_) chooseHeader();
  if (repeats_.count > 0 && !error_) {
    // Rows like the header are data if its names are values too, or if they are as common as other rows.
    const std::size_t names = header_.cells.size();
    std::size_t values = 0;
    for (std::size_t i = 0; i < names; ++i) values += columns_[corner_ + i].has(header_.cells[i]) ? 1 : 0;
    if (values * 2 >= names || columns_.size() == 1 ||
        (repeats_.count > 1 && repeats_.count * 2 > fileRows_.size()))
      fault(ErrorCode::Syntax, "csv.no-header", header_.number, {rowExcerpt(header_)});
  }
  if (fileRows_.empty()) fault(ErrorCode::Syntax, "csv.no-rows", header_.number, {rowExcerpt(header_)});

  DataSheet sheet{.rowCount = fileRows_.size()};
  if (!error_) takeColumns(sheet);
  if (error_) return std::unexpected(*error_);
  if (repeats_.count > 0)
    notes_.push_back({"csv.repeats", {std::to_string(repeats_.first), std::to_string(repeats_.count)}});
  if (comments_.count > 0)
    notes_.push_back({"csv.comments", {std::to_string(comments_.first), std::to_string(comments_.count)}});
  if (!footer_.empty())
    notes_.push_back({"csv.footer", {std::to_string(footer_[0].number), rowExcerpt(footer_[0])}});
  sheet.fileRows = std::make_shared<const std::vector<std::uint32_t>>(std::move(fileRows_));
  sheet.notes = std::move(notes_);
  return sheet;
}

}  // namespace bayesball
