#pragma once

#include <string>
#include <string_view>

// One cell of a table of data, as people and programs write it.
namespace bayesball {

struct TidyCell {
  std::string_view text;   ///< Within the cell, or within the caller's `scratch`.
  bool isLiteral = false;  ///< An apostrophe said that it is text, even if it reads as missing.
  bool isCut = false;      ///< It has a space and an opening quote, but was split before the closing one.
};

/// Takes off the spaces of any width around a cell, and the quotes that a space before them has kept. Puts it
/// on one line. Takes out the apostrophes that guard a formula or a mark of a missing value.
TidyCell tidyCell(std::string_view cell, std::string& scratch);

/// Whether a spreadsheet would run this.
bool startsFormula(std::string_view text);

}  // namespace bayesball
