#include "core/practice/kit/counted_rows.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/base/strings.h"
#include "core/model/question.h"
#include "core/practice/kit/precision.h"
#include "core/practice/kit/problem.h"
#include "core/scene/numbers.h"

namespace bayesball {
namespace {

/// A name that holds a bracket is in quotes.
std::size_t closingBracket(std::string_view text) {
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') quoted = !quoted;
    if (text[at] == ')' && !quoted) return at;
  }
  return kNowhere;
}

}  // namespace

Result<std::vector<CountedRow>> readCountedRows(const Network& network, std::string_view text) {
  std::vector<CountedRow> rows;
  while (text.find_first_not_of(",; \t\r\n") != kNowhere) {
    text.remove_prefix(text.find_first_not_of(",; \t\r\n"));
    const std::size_t open = text.find('(');
    const std::size_t close = closingBracket(text);
    const double count = wholeNumber(text.substr(0, open)).value_or(0);
    if (close == kNowhere || open > close || count < 1 || count > kMostCases) {
      const std::string row(text.substr(0, close == kNowhere ? close : close + 1));
      return fail(ErrorCode::InvalidQuestion, "own.bad-counts", {row, countText(kMostCases)});
    }
    Result<Evidence> states = readEvidence(network, text.substr(open + 1, close - open - 1));
    if (!states) return std::unexpected(std::move(states.error()));
    rows.push_back({std::move(*states), static_cast<int>(count)});
    text.remove_prefix(close + 1);
  }
  if (rows.size() > kMostCountedRows || countOf(columnsOf(rows)) > kMostCountedColumns) {
    return fail(ErrorCode::TooLarge, "own.many-counts",
                {std::to_string(kMostCountedRows), std::to_string(kMostCountedColumns)});
  }
  return rows;
}

std::string writeCountedRows(const Network& network, const std::vector<CountedRow>& rows) {
  std::vector<std::string> written;
  for (const CountedRow& row : rows)
    written.push_back(std::to_string(row.count) + " (" + writeEvidence(network, row.states) + ")");
  return join(written, ", ");
}

Mask columnsOf(const std::vector<CountedRow>& rows) {
  Mask columns = 0;
  for (const CountedRow& row : rows) columns |= observedIn(row.states);
  return columns;
}

bool shows(const CountedRow& row, const Evidence& findings) {
  return std::ranges::all_of(findings,
                             [&](Finding finding) { return std::ranges::count(row.states, finding) > 0; });
}

void addCases(std::vector<CountedRow>& rows, CountedRow row) {
  const auto same = std::ranges::find(rows, row.states, &CountedRow::states);
  if (same == rows.end()) return rows.push_back(std::move(row));
  same->count += row.count;
}

}  // namespace bayesball
