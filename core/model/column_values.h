#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/intervals.h"
#include "core/model/sheet.h"

// What the values of one column look like, whatever is then done with it.
namespace bayesball {

enum class ColumnKind : std::uint8_t {
  States,
  Measurement,
  // Nothing could be learnt from the rest, and they are left out unless the user wants them.
  Empty,
  RowNumbers,
  Identifier,
  FreeText,
  ManyValues,
};

struct ColumnValues {
  ColumnKind kind = ColumnKind::States;
  std::vector<std::uint32_t> rows;  ///< By code: how many rows have the value.
  std::vector<double> numbers;      ///< By code, NaN for a word. Empty if no value is a number.
  std::size_t wordCount = 0;        ///< Of the values, not of the rows.
  std::size_t wordRows = 0;
  bool whole = true;  ///< Every number is.
  double least = 0;
  double most = 0;
  bool decimalComma = false;
  /// A value such as 1,234, where no other value of the column shows how to read it.
  std::optional<std::uint32_t> ambiguous;

  bool isNumber(std::uint32_t code) const;
};

/// One pass over the cells, and one over the values. Without `decimalComma`, the values decide it.
ColumnValues examineColumn(const DataSheet& sheet, std::size_t column, std::optional<bool> decimalComma = {});

/// Which values show a convention, by being a number under that one alone.
struct DecimalSigns {
  std::size_t point = 0;
  std::size_t comma = 0;
  std::optional<std::uint32_t> twoWays;

  void add(const Numeral& numeral, std::uint32_t code);
};

/// `examineColumn` a few thousand values at a time, since a measurement may have a million. The sheet must
/// outlast it.
class ColumnExaminer {
 public:
  ColumnExaminer(const DataSheet& sheet, std::size_t column, std::optional<bool> decimalComma);
  /// Nothing until all the values are read. It is then spent.
  std::optional<ColumnValues> work();

 private:
  const DataSheet* sheet_;
  const SheetColumn* source_;
  bool decided_;  ///< Whether `values_.decimalComma` is.
  ColumnValues values_;
  DecimalSigns seen_;
  std::uint32_t next_ = 0;
};

/// The numbers of at most a few thousand rows, evenly spread over the column, in rising order.
std::vector<double> risingNumbers(const DataSheet& sheet, std::size_t column, const ColumnValues& values);

/// The first row that has this code, as the file numbers it.
std::string firstRowWith(const DataSheet& sheet, std::size_t column, std::uint32_t code);

/// On one line, as a name in a model must be.
std::string usableName(std::string_view text);
/// The same for texts that differ only in letter case, in width, or in their runs of spaces.
std::string foldedSpelling(std::string_view text);

}  // namespace bayesball
