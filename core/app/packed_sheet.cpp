#include "core/app/packed_sheet.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <expected>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/error.h"
#include "core/base/fingerprint.h"
#include "core/formats/diagnostics.h"
#include "core/model/dataset.h"
#include "core/model/sheet.h"
#include "core/scene/catalogue.h"

namespace bayesball {
namespace {

constexpr std::string_view kPackedHeading = "bayesball-sheet\n";
constexpr std::size_t kPackedVersion = 1;
constexpr std::size_t kMostPackedNumber = 0x7FFFFFFF;
constexpr std::size_t kValuesAtOnce = 20'000;

/// Seven bits a byte, the lowest first. Every byte but the last has its high bit set.
void packNumber(std::string& out, std::size_t number) {
  for (; number >= 0x80; number >>= 7) out += static_cast<char>(number | 0x80);
  out += static_cast<char>(number);
}

void packText(std::string& out, std::string_view text) {
  packNumber(out, text.size());
  out += text;
}

/// As runs of rows that follow one another: how many rows of the file were skipped, and the run's length.
void packFileRows(std::string& out, const DataSheet& sheet) {
  for (std::size_t row = 0, last = 0; row < sheet.rowCount;) {
    const std::size_t start = row++;
    while (row < sheet.rowCount && sheet.rowNumber(row) == sheet.rowNumber(row - 1) + 1) ++row;
    packNumber(out, sheet.rowNumber(start) - last - 1);
    packNumber(out, row - start);
    last = sheet.rowNumber(row - 1);
  }
}

/// A cell is packed as its code plus one, which makes 0 of `kNoValue`.
std::size_t bitsPerCell(std::size_t valueCount) {
  return static_cast<std::size_t>(std::bit_width(valueCount | 1));
}

void packCodes(std::string& out, const SheetColumn& column, std::size_t rowCount) {
  const std::size_t width = bitsPerCell(column.valueCount());
  std::size_t at = out.size();
  out.resize(at + (((rowCount * width) + 7) / 8));
  std::uint32_t pending = 0;
  std::size_t bits = 0;
  for (std::size_t row = 0; row < rowCount; ++row) {
    pending |= (column.code(row) + 1) << bits;
    for (bits += width; bits >= 8; bits -= 8, pending >>= 8) out[at++] = static_cast<char>(pending);
  }
  if (bits > 0) out[at] = static_cast<char>(pending);
}
static_assert(kMaxDataRows < 1U << 24, "a code and seven pending bits fit in 32");

}  // namespace

std::string packSheet(const DataSheet& sheet) {
  std::string out(kPackedHeading);
  for (const std::size_t number : {kPackedVersion, sheet.rowCount, sheet.columns.size()})
    packNumber(out, number);
  packFileRows(out, sheet);
  packNumber(out, sheet.notes.size());
  for (const Message& note : sheet.notes) {
    packText(out, note.key);
    packNumber(out, note.arguments.size());
    for (const std::string& argument : note.arguments) packText(out, argument);
  }
  for (const SheetColumn& column : sheet.columns) {
    packText(out, column.name);
    packNumber(out, column.valueCount());
    for (std::uint32_t code = 0; code < column.valueCount(); ++code) packText(out, column.value(code));
    packCodes(out, column, sheet.rowCount);
  }
  return out;
}

SheetUnpacker::SheetUnpacker(std::string bytes) : bytes_(std::move(bytes)) {
  require(take(kPackedHeading.size()) == kPackedHeading);
  const std::size_t version = number(kMostPackedNumber);
  isNewer_ = version > kPackedVersion;
  require(version == kPackedVersion);
  sheet_.rowCount = number(kMaxDataRows);
  columnCount_ = number(kMaxDataColumns);
  require(sheet_.rowCount > 0 && columnCount_ > 0 && sheet_.rowCount * columnCount_ <= kMaxDataCells);
  readFileRows();
  readNotes();
}

std::size_t SheetUnpacker::number(std::size_t most) {
  std::uint64_t value = 0;
  for (int shift = 0; shift < 35 && !damaged_ && at_ < bytes_.size(); shift += 7) {
    const auto byte = static_cast<std::uint8_t>(bytes_[at_++]);
    value |= std::uint64_t{byte & 0x7FU} << shift;
    if (value > most || (byte == 0 && shift > 0)) break;
    if (byte < 0x80) return static_cast<std::size_t>(value);
  }
  damaged_ = true;
  return 0;
}

std::string_view SheetUnpacker::take(std::size_t length) {
  require(length <= bytes_.size() - at_);
  if (damaged_) return {};
  at_ += length;
  return std::string_view(bytes_).substr(at_ - length, length);
}

std::string_view SheetUnpacker::text(std::size_t longest) {
  const std::string_view taken = take(number(longest));
  require(isUtf8(taken));
  return taken;
}

void SheetUnpacker::readFileRows() {
  std::vector<std::uint32_t> rows;
  std::size_t last = 0;
  while (rows.size() < sheet_.rowCount && !damaged_) {
    last += number(kMostPackedNumber);
    const std::size_t length = number(sheet_.rowCount - rows.size());
    require(length > 0 && last <= kMostPackedNumber - length);
    for (std::size_t i = 0; i < length; ++i) rows.push_back(static_cast<std::uint32_t>(++last));
  }
  if (last != sheet_.rowCount)
    sheet_.fileRows = std::make_shared<const std::vector<std::uint32_t>>(std::move(rows));
}

void SheetUnpacker::readNotes() {
  constexpr std::size_t kMostNotes = 4 * kMaxDataColumns;
  constexpr std::size_t kMostArguments = 10;
  for (std::size_t left = number(kMostNotes); left > 0; --left) {
    Message note{std::string(text(kMaxCellBytes)), {}};
    for (std::size_t more = number(kMostArguments); more > 0; --more)
      note.arguments.emplace_back(text(kMaxSheetValueBytes));
    // Another release may have had other things to say.
    if (note.key.starts_with("csv.") && catalogue().contains(note.key))
      sheet_.notes.push_back(std::move(note));
  }
}

bool SheetUnpacker::work() {
  if (damaged_ || sheet_.columns.size() == columnCount_) return false;
  if (name_.empty()) {
    startColumn();
  } else if (values_.values().valueCount() < valueCount_) {
    readValues();
  } else {
    readCodes();
  }
  return true;
}

void SheetUnpacker::startColumn() {
  // A name that came twice was given a number.
  name_ = text(2 * kMaxCellBytes);
  // A sample has a value for each state, even if it has fewer rows.
  valueCount_ = number(std::max(sheet_.rowCount, kMaxDataStates));
  valuesInAll_ += valueCount_;
  require(!name_.empty() && names_.insert(name_).second && valuesInAll_ <= kMaxSheetValues);
}

void SheetUnpacker::readValues() {
  const std::size_t end = std::min(valueCount_, values_.values().valueCount() + kValuesAtOnce);
  for (std::size_t code = values_.values().valueCount(); code < end && !damaged_; ++code) {
    const std::string_view value = text(kMaxCellBytes);
    values_.add(value);
    valueBytesInAll_ += value.size();
    const bool isNew = values_.values().valueCount() == code + 1;
    require(!value.empty() && isNew && valueBytesInAll_ <= kMaxSheetValueBytes);
  }
}

void SheetUnpacker::readCodes() {
  const std::size_t rowCount = sheet_.rowCount;
  const std::size_t width = bitsPerCell(valueCount_);
  const std::string_view packed = take(((rowCount * width) + 7) / 8);
  if (damaged_) return;
  SheetColumn column = std::exchange(values_, {}).finish(std::exchange(name_, {}));
  const bool isNarrow = column.narrow != nullptr;
  std::vector<std::uint8_t> narrow(isNarrow ? rowCount : 0);
  column.wide.resize(isNarrow ? 0 : rowCount);

  const std::uint32_t mask = (1U << width) - 1;
  std::uint32_t pending = 0;
  std::uint32_t highest = 0;
  std::size_t missing = 0;
  for (std::size_t row = 0, next = 0, bits = 0; row < rowCount; ++row, bits -= width, pending >>= width) {
    for (; bits < width; bits += 8)
      pending |= std::uint32_t{static_cast<std::uint8_t>(packed[next++])} << bits;
    const std::uint32_t cell = pending & mask;
    highest = std::max(highest, cell);
    missing += cell == 0 ? 1 : 0;
    if (isNarrow) {
      narrow[row] = static_cast<std::uint8_t>(cell - 1);
    } else {
      column.wide[row] = cell - 1;
    }
  }
  require(highest <= valueCount_ && pending == 0);
  column.missing = missing;
  if (isNarrow) column.narrow = std::make_shared<const std::vector<std::uint8_t>>(std::move(narrow));
  sheet_.columns.push_back(std::move(column));
}

Result<DataSheet> SheetUnpacker::finish() {
  while (work()) {
  }
  if (isNewer_) return fail(ErrorCode::Unsupported, "keeping.newer");
  if (damaged_ || at_ != bytes_.size()) return fail(ErrorCode::Syntax, "table.damaged");
  sheet_.fingerprint = fingerprint(bytes_);
  return std::move(sheet_);
}

}  // namespace bayesball
