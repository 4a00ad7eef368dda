#include "core/export/csv.h"

#include <algorithm>
#include <vector>

#include "core/base/strings.h"
#include "core/formats/sheet_cells.h"
#include "core/model/sheet.h"

namespace bayesball {
namespace {

std::string onOneLine(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(line, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
  return line;
}

}  // namespace

std::string csvCell(std::string_view text) {
  const std::string line = onOneLine(text);
  std::vector<std::string> pieces;
  // Where the comma is the decimal sign, Excel starts a new cell at each semicolon, even within these quotes.
  for (const std::string_view piece : split(line, ';')) {
    pieces.emplace_back(startsFormula(piece) ? "'" : "");
    for (const char c : piece) pieces.back().append(c == '"' ? 2 : 1, c);
  }
  return '"' + join(pieces, ";") + '"';
}

std::string csvState(std::string_view name) {
  return csvCell(!name.empty() && readsAsMissing(name) ? "'" + std::string(name) : std::string(name));
}

bool readsAsFormula(std::string_view text) {
  const std::string line = onOneLine(text);
  return std::ranges::any_of(split(line, ';'), startsFormula);
}

}  // namespace bayesball
