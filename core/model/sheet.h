#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/model/dataset.h"

// A table as it was read, before anything is decided about its columns. Once made it is never changed, and
// is passed about as a `std::shared_ptr<const DataSheet>`.
namespace bayesball {

// With the limits of dataset.h on rows, columns and cells.
inline constexpr std::size_t kMaxCellBytes = 10'000;
inline constexpr std::size_t kMaxSheetValues = 10'000'000;       ///< Distinct texts, over all the columns.
inline constexpr std::size_t kMaxSheetValueBytes = 100'000'000;  ///< Their length together.

/// In place of a code, where a cell is missing.
inline constexpr std::uint32_t kNoValue = 0xFFFFFFFF;

/// A cell is held as a code: the place of its text among the column's values. The values are the distinct
/// texts, trimmed, in order of first appearance. A missing cell has no text.
struct SheetColumn {
  std::string name;                 ///< Never empty, and no other column's.
  std::string texts;                ///< The values, end to end, so that a million of them are one block.
  std::vector<std::uint32_t> ends;  ///< Where each value ends in `texts`.
  /// The code of each row, or `kMissingCell`, if there are at most `kMaxDataStates` values; else null. A
  /// `DataColumn` whose states are the values can share it.
  std::shared_ptr<const std::vector<std::uint8_t>> narrow;
  std::vector<std::uint32_t> wide;  ///< The code of each row, or `kNoValue`, where `narrow` is null.
  std::size_t missing = 0;          ///< How many of the cells are.

  std::uint32_t valueCount() const { return static_cast<std::uint32_t>(ends.size()); }
  std::string_view value(std::uint32_t code) const {
    const std::uint32_t start = code == 0 ? 0 : ends[code - 1];
    return {texts.data() + start, ends[code] - start};
  }
  std::uint32_t code(std::size_t row) const {
    if (!narrow) return wide[row];
    return (*narrow)[row] == kMissingCell ? kNoValue : (*narrow)[row];
  }
};

struct DataSheet {
  std::size_t rowCount = 0;
  std::vector<SheetColumn> columns;
  /// The row of the file that each row came from, as a spreadsheet numbers it; null if they count from 1.
  std::shared_ptr<const std::vector<std::uint32_t>> fileRows;
  std::vector<Message> notes;  ///< What was passed over, such as a title or a column of row numbers.
  std::string fingerprint;     ///< Of its packed form, once it has been kept.

  std::size_t rowNumber(std::size_t row) const { return fileRows ? (*fileRows)[row] : row + 1; }
};

/// Whether a trimmed cell with this text is missing: empty, `?`, `NA` and the like.
bool readsAsMissing(std::string_view text);

/// Makes a column, a cell at a time.
class SheetColumnBuilder {
 public:
  void add(std::string_view text);
  void addMissing();
  bool has(std::string_view text) const;
  /// The values so far. The codes are not in it yet.
  const SheetColumn& values() const { return column_; }
  SheetColumn finish(std::string name);

 private:
  std::size_t slotOf(std::string_view text) const;
  void addCode(std::uint32_t code);

  SheetColumn column_;
  std::vector<std::uint8_t> narrow_;
  std::vector<std::uint32_t> slots_;  ///< A hash table of codes.
};

/// The first row names the columns, and is row 1 of the file. Every row is as long as it, and is taken as it
/// is: reading a file as people save it is the work of core/formats/sheet_reader.h.
DataSheet sheetOfRows(const std::vector<std::vector<std::string>>& rows);

/// A column's values are its states, in their order, even those that no row has. The cells are shared. Any
/// weights are left out.
DataSheet sheetOf(const Dataset& data);

}  // namespace bayesball
