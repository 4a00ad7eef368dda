#include "core/formats/pasted_cells.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/base/strings.h"
#include "core/formats/probability.h"

namespace bayesball {
namespace {

/// With one kind of line end and one kind of space, and without Markdown's fences, rules and outer bars.
std::string cleanedCell(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size();) {
    const char32_t c = nextCodePoint(text, at);
    if (c == U'\uFEFF' || c == U'\u200B' || (c == '\r' && text.substr(at).starts_with('\n'))) continue;
    const bool space = c == U'\u00A0' || c == U'\u202F' || c == U'\u3000';
    plain += encodeUtf8(c == '\r' ? U'\n' : space ? U' ' : c);
  }
  std::vector<std::string> lines;
  for (const std::string_view line : split(plain, '\n')) {
    const std::string_view bare = trim(line);
    const bool barred = bare.size() > 1 && bare.starts_with('|') && bare.ends_with('|');
    const bool rule =
        barred && bare.contains('-') && bare.find_first_not_of("|-: ") == std::string_view::npos;
    if (rule || bare.starts_with("```")) continue;
    lines.emplace_back(barred ? bare.substr(1, bare.size() - 2) : line);
    if (barred) std::ranges::replace(lines.back(), '|', '\t');
  }
  return join(lines, "\n");
}

/// Takes a cell in quotes, where "" is one quote, off the front of `rest`.
std::optional<std::string> takeQuoted(std::string_view& rest) {
  if (!rest.starts_with('"')) return std::nullopt;
  std::string cell;
  for (std::size_t at = 1; at < rest.size(); ++at) {
    const bool quote = rest[at] == '"';
    if (quote) ++at;
    if (quote && !rest.substr(at).starts_with('"')) {
      rest.remove_prefix(at);
      return cell;
    }
    cell += rest[at];
  }
  return std::nullopt;
}

/// Takes text up to the next separator off the front of `rest`. P(a | b, c), `a = yes` and `25 %` stay whole.
std::string_view takeBare(std::string_view& rest, char separator) {
  std::size_t end = 0;
  for (int depth = 0; end < rest.size() && rest[end] != '\n'; ++end) {
    if (rest[end] == '(') ++depth;
    if (rest[end] == ')' || rest[end] == ']') depth = std::max(0, depth - 1);
    if (rest[end] != separator) continue;
    const bool glued =
        separator == ' ' && end > 0 && end + 1 < rest.size() &&
        (std::string_view("=/").contains(rest[end - 1]) || std::string_view("=/%").contains(rest[end + 1]));
    if (separator == '\t' || (depth == 0 && !glued)) break;
  }
  const std::string_view taken = rest.substr(0, end);
  rest.remove_prefix(end);
  return taken;
}

PastedRows splitAt(std::string_view rest, char separator) {
  PastedRows rows(1);
  while (true) {
    while (rest.starts_with(' ')) rest.remove_prefix(1);
    std::string cell = takeQuoted(rest).value_or("");
    cell += takeBare(rest, separator);
    if (separator != ' ' || !cell.empty()) rows.back().emplace_back(trim(cell));
    if (rest.empty()) break;
    if (rest.front() == '\n') rows.emplace_back();
    rest.remove_prefix(1);
  }
  while (!rows.empty() && std::ranges::all_of(rows.back(), &std::string::empty)) rows.pop_back();
  return rows;
}

/// Of the cells that are neither numbers nor names: the digits in them, and how many they are.
std::pair<std::size_t, std::size_t> straysIn(const PastedRows& rows, const TableNames& names) {
  std::size_t digits = 0;
  std::size_t cells = 0;
  for (const std::vector<std::string>& row : rows) {
    for (const std::string& cell : row) {
      const bool number = parseProbability(cell) && !cell.starts_with(',') && !cell.ends_with(',');
      if (cell.empty() || number || names.axisNamed(cell) || names.namesAState(cell)) continue;
      ++cells;
      for (std::size_t at = 0; at < cell.size();) {
        const char32_t c = nextCodePoint(cell, at);
        if ((c >= '0' && c <= '9') || (c >= U'０' && c <= U'９')) ++digits;
      }
    }
  }
  return {digits, cells};
}

/// Spreadsheets copy with tabs. Without any, the separator is the one that leaves the fewest strays.
PastedRows splitAtBestSeparator(std::string_view text, const TableNames& names) {
  PastedRows best = splitAt(text, '\t');
  if (text.contains('\t')) return best;
  for (const char separator : {';', ' ', ','}) {
    if (!text.contains(separator)) continue;
    PastedRows rows = splitAt(text, separator);
    if (straysIn(rows, names) < straysIn(best, names)) best = std::move(rows);
  }
  return best;
}

/// The digits on each side of the comma, in a cell that has nothing else.
std::optional<std::pair<std::string_view, std::string_view>> aroundComma(std::string_view cell) {
  const std::vector<std::string_view> sides = split(cell, ',');
  if (sides.size() != 2 || sides[0].empty() || sides[1].empty() ||
      cell.find_first_not_of("0123456789,") != std::string_view::npos)
    return std::nullopt;
  return std::pair(sides[0], sides[1]);
}

/// The first of a column of numbers with decimal commas that would make as much sense as rows of two: all are
/// like `1,0` and `0,1`, or some are above 1, like the counts `3,7`.
std::optional<std::size_t> firstOfPossiblePairs(const PastedRows& rows) {
  std::vector<std::size_t> pairs;
  bool zerosAndOnes = true;
  bool aboveOne = false;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows[row].size() != 1 || !parseProbability(rows[row][0])) continue;
    const auto sides = aroundComma(rows[row][0]);
    if (!sides || (sides->second.size() > 1 && sides->second.starts_with('0'))) return std::nullopt;
    pairs.push_back(row);
    zerosAndOnes = zerosAndOnes && (sides->second == "0" || sides->second == "1");
    aboveOne = aboveOne || *parseProbability(rows[row][0]) > 1;
  }
  if (pairs.empty() || rows.size() == 1 || !(zerosAndOnes || aboveOne)) return std::nullopt;
  return pairs.front();
}

/// A number such as 1,200, unless another shows that the block has decimal commas.
std::optional<std::string> possibleThousands(const PastedRows& rows) {
  std::optional<std::string> found;
  for (const std::vector<std::string>& row : rows) {
    for (const std::string& cell : row) {
      const auto sides = aroundComma(cell);
      if (!sides) continue;
      if (sides->first.starts_with('0') || sides->first.size() > 3 || sides->second.size() != 3)
        return std::nullopt;
      if (!found) found = cell;
    }
  }
  return found;
}

}  // namespace

Result<PastedRows> splitPasted(std::string_view text, const TableNames& names, bool roomForTwo) {
  const std::string plain = cleanedCell(text);
  PastedRows rows = splitAtBestSeparator(plain, names);
  if (const auto first = roomForTwo && !plain.contains('\t') ? firstOfPossiblePairs(rows) : std::nullopt)
    return fail(ErrorCode::Syntax, "paste.comma-or-pair", {rows[*first][0]});
  std::size_t columns = 0;
  for (const std::vector<std::string>& row : rows) columns = std::max(columns, row.size());
  if (columns > 0 && rows.size() > kMostPastedCells / columns)
    return fail(ErrorCode::TooLarge, "paste.too-many", {std::to_string(kMostPastedCells)});
  if (const auto number = rows.size() * columns > 1 ? possibleThousands(rows) : std::nullopt)
    return fail(ErrorCode::Syntax, "paste.comma-or-thousands", {*number});
  return rows;
}

}  // namespace bayesball
