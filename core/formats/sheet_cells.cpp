#include "core/formats/sheet_cells.h"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "core/base/strings.h"
#include "core/model/sheet.h"

namespace bayesball {
namespace {

constexpr bool isBlankByte(char c) { return static_cast<unsigned char>(c) <= ' '; }

std::string_view withoutPadding(std::string_view text) {
  // The no-break space, the ideographic space, the zero-width space and the byte-order mark.
  static constexpr std::string_view kWide[] = {"\xC2\xA0", "\xE3\x80\x80", "\xE2\x80\x8B", "\xEF\xBB\xBF"};
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    while (!text.empty() && isBlankByte(text.front())) text.remove_prefix(1);
    while (!text.empty() && isBlankByte(text.back())) text.remove_suffix(1);
    for (const std::string_view space : kWide) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

/// Most cells need nothing done to them, and there may be 80 million.
bool isPlainCell(std::string_view cell) {
  if (cell.empty()) return true;
  if (cell.front() == ' ' || cell.back() == ' ') return false;
  for (const char c : cell) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < ' ' || byte > '~' || byte == '\'') return false;
  }
  return true;
}

/// Undoes what `csvCell` does for the part before, between and after semicolons.
std::string withoutFormulaGuards(std::string_view text) {
  std::vector<std::string> pieces;
  for (const std::string_view piece : split(text, ';'))
    pieces.emplace_back(piece.starts_with('\'') && startsFormula(piece.substr(1)) ? piece.substr(1) : piece);
  return join(pieces, ";");
}

}  // namespace

bool startsFormula(std::string_view text) {
  const std::string plain = halfWidth(text);
  const std::size_t first = plain.find_first_not_of(" \"");
  return first != std::string::npos && std::string_view("=+-@").contains(plain[first]);
}

TidyCell tidyCell(std::string_view cell, std::string& scratch) {
  if (isPlainCell(cell)) return {cell};
  std::string_view text = withoutPadding(cell);
  const bool opensQuote = text.starts_with('"') && text.data() != cell.data();
  if (opensQuote && std::ranges::count(text, '"') % 2 == 1) return {.text = text, .isCut = true};
  const bool isQuoted = opensQuote && text.ends_with('"');
  if (isQuoted) text = text.substr(1, text.size() - 2);

  scratch.clear();
  for (std::size_t i = 0; i < text.size(); ++i) {
    scratch += isBlankByte(text[i]) ? ' ' : text[i];
    if (isQuoted && text.substr(i).starts_with("\"\"")) ++i;
  }
  if (scratch.contains('\'')) scratch = withoutFormulaGuards(scratch);
  text = withoutPadding(scratch);
  const bool isLiteral = text.size() > 1 && text.front() == '\'' && readsAsMissing(text.substr(1));
  return {.text = text.substr(isLiteral ? 1 : 0), .isLiteral = isLiteral};
}

}  // namespace bayesball
