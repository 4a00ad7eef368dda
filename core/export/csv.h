#pragma once

#include <string>
#include <string_view>

namespace bayesball {

/// Without it, Excel does not read a CSV file as UTF-8.
inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// The text on one line and in quotes. It is otherwise as it was, except that what a spreadsheet would run as
/// a formula gets an apostrophe before it.
std::string csvCell(std::string_view text);
/// The same for a state. One that would be read back as missing, such as NA, gets an apostrophe too: quotes
/// would not do, since many programs put them around every cell.
std::string csvState(std::string_view name);
/// Whether `csvCell` adds an apostrophe.
bool readsAsFormula(std::string_view text);

}  // namespace bayesball
