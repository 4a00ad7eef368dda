#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/formats/sheet_header.h"
#include "core/model/sheet.h"

// Makes a table of the cells of a CSV file. shell/sheet.ts decodes the file and splits it; this finds the
// header, passes over what is no data, and names the row of whatever it would have to guess.
namespace bayesball {

inline constexpr std::size_t kMaxSheetBytes = 600'000'000;  ///< Also after gzip has expanded them.
inline constexpr std::size_t kMaxSheetRowLength = 1'000'000;

/// ASCII's unit and record separators.
inline constexpr char kBetweenCells = '\x1F';
inline constexpr char kAfterRow = '\x1E';

/// What only the splitter can see. shell/sheet.ts has the same numbers.
enum class SplitFault : std::uint8_t { NotUtf8, BadGzip, OpenQuote, StrayQuote, LongRow, TooManyBytes };

class SheetReader {
 public:
  /// The next rows of the file, empty ones too, each ended by `kAfterRow`. False once there is a fault.
  bool addRows(std::string_view rows);
  /// The fault is in the row after those that were added. Only the first fault counts.
  void refuse(SplitFault splitFault);
  /// Once.
  Result<DataSheet> finish();
  /// The row that the error names, or 0.
  std::uint32_t faultRow() const { return faultRow_; }

 private:
  /// Rows of one sort that were passed over.
  struct Passed {
    std::size_t count = 0;
    std::uint32_t first = 0;
    void add(std::uint32_t number) { first = count++ == 0 ? number : first; }
  };

  void fault(ErrorCode code, std::string_view key, std::uint32_t row, std::vector<std::string> more = {});
  bool isWithin(std::size_t count, std::size_t limit, std::string_view key, std::uint32_t row);
  /// Fills `cells_` and `width_`. False if the row is empty or at fault.
  bool splitRow(std::string_view line, std::uint32_t number);
  void chooseHeader();
  bool repeatsHeader() const;
  /// Whether the row at hand is a total or a remark, should no data follow it.
  bool mayBeFooter(std::uint32_t number) const;
  /// The row at hand, which is below the header.
  void addRow(std::string_view line, std::uint32_t number);
  void addData(std::uint32_t number);
  void takeColumns(DataSheet& sheet);

  std::optional<Error> error_;
  std::uint32_t faultRow_ = 0;
  std::uint32_t rowsSeen_ = 0;
  std::size_t cellsSeen_ = 0;

  std::vector<HeldRow> opening_;  ///< Held back until there are enough to tell the header.
  HeldRow header_;                ///< Its number is 0 until then.
  std::size_t corner_ = 0;        ///< 1 if the header has no cell above the row numbers.
  std::vector<HeldRow> footer_;   ///< Held back until data follow.

  struct Cell {
    std::string_view text;
    bool isLiteral = false;
  };
  std::vector<Cell> cells_;  ///< Of the row at hand, up to the last that is not empty.
  std::size_t width_ = 0;
  std::vector<std::string> scratch_;

  std::vector<SheetColumnBuilder> columns_;
  std::vector<std::uint32_t> fileRows_;
  std::vector<Message> notes_;
  Passed repeats_;
  Passed comments_;
};

}  // namespace bayesball
