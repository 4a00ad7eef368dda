#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

// Which of a file's first rows names the columns.
namespace bayesball {

/// A row that is not empty, held until the rows after it tell what it is.
struct HeldRow {
  std::uint32_t number = 0;
  std::string line;                ///< As it came, to be read again once the header is known.
  std::vector<std::string> cells;  ///< Tidied, up to the last that is not empty.
  std::size_t width = 0;           ///< With the empty cells at its end.
};

/// How many cells of a row are like the cells below them, and how many stand out as a name would. A cell
/// above a column of identifiers is neither.
struct HeaderSigns {
  std::size_t filled = 0;
  std::size_t values = 0;
  std::size_t names = 0;

  bool mayBeData() const { return values > 0 && values * 2 >= filled; }
  bool isData() const { return mayBeData() && values > names * 2; }
  bool isHeader() const { return values == 0 && names * 2 > filled; }
};
/// Of the first of these rows.
HeaderSigns headerSigns(std::span<const HeldRow> rows);

/// The place of the first row that is no title or comment. There must be a row.
std::size_t findHeaderRow(std::span<const HeldRow> rows);

/// Whether each row below the first has one cell more than it, and begins with a whole number, as R's
/// write.table leaves them.
bool lacksCornerCell(std::span<const HeldRow> rows);

}  // namespace bayesball
