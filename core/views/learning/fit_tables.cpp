#include "core/views/learning/fit_tables.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory>
#include <numeric>
#include <utility>

#include "core/base/strings.h"
#include "core/learning/fitting.h"
#include "core/model/factor_algebra.h"
#include "core/scene/numbers.h"
#include "core/views/kit/sum_notation.h"
#include "core/views/learning/learned_numbers.h"

namespace bayesball {
namespace {

/// About what the panels of a laptop hold on a line, with two for the room between columns.
constexpr std::size_t kLettersAcross = 76;
constexpr int kEntryDigits = 3;

std::size_t lettersOfColumn(const Network& network, const Narrator& words, NodeId node) {
  std::size_t letters = codePointCount(network.name(node));
  for (int state = 0; state < network.stateCount(node); ++state)
    letters = std::max(letters, codePointCount(words.stateName(node, state)));
  return letters + 2;
}

/// The cells of one family's tables, which are made as their rows come into sight.
class FamilyCells {
 public:
  FamilyCells(ShownFamily shown, int states, Text noData)
      : shown_(std::move(shown)), states_(static_cast<std::size_t>(states)), noData_(std::move(noData)) {}

  const ShownFamily& shown() const { return shown_; }

  /// The counts, and their total.
  std::vector<Cell> counts(std::size_t row) const {
    std::vector<Cell> cells;
    for (std::size_t cell = row * states_; cell < (row + 1) * states_; ++cell) {
      cells.push_back(marked(withPrior(shown_.counts[cell], shown_.prior), cell));
      cells.back().tag = countTag(cell);
      if (shown_.from) cells.back().from = shown_.from(cell);
    }
    cells.push_back(totalCell(row));
    return cells;
  }

  std::vector<Cell> entries(std::size_t row, bool fractions) const {
    const double cases = total(row);
    const double divisor = cases + (shown_.prior * static_cast<double>(states_));
    std::vector<Cell> cells;
    for (std::size_t cell = row * states_; cell < (row + 1) * states_; ++cell) {
      const double count = shown_.counts[cell] + shown_.prior;
      Text text;
      if (cases == 0) {
        text = toned(noData_ + (divisor > 0 ? ": " : ""), Tone::Bad);
      } else if (fractions) {
        const char* sign = showsExactly(count / divisor, kEntryDigits) ? " = " : " ≈ ";
        text = toned(casesText(count) + "/" + casesText(divisor) + sign, Tone::Muted);
      }
      if (divisor > 0) text += decimalText(count / divisor, kEntryDigits);
      if (!shown_.truth.empty())
        text += toned(" (" + decimalText(shown_.truth[cell], kEntryDigits) + ")", Tone::Good);
      cells.push_back(marked(std::move(text), cell));
      cells.back().tag = entryCellTag(shown_.node, cell);
      cells.back().from = {countTag(cell), totalTag(row)};
      if (!shown_.choose) continue;
      cells.back().id = "entry-" + std::to_string(cell);
      cells.back().action = shown_.choose(cell);
    }
    return cells;
  }

  /// Each count with its entry in one cell, and then the total.
  std::vector<Cell> both(std::size_t row) const {
    std::vector<Cell> cells = entries(row, false);
    for (std::size_t state = 0; state < states_; ++state) {
      const double count = shown_.counts[(row * states_) + state];
      if (total(row) > 0)
        cells[state].text = toned(casesText(count) + " → ", Tone::Muted) + cells[state].text;
    }
    cells.push_back(totalCell(row));
    return cells;
  }

 private:
  double total(std::size_t row) const {
    const auto first = shown_.counts.begin() + static_cast<std::ptrdiff_t>(row * states_);
    return std::accumulate(first, first + static_cast<std::ptrdiff_t>(states_), 0.0);
  }
  static Text withPrior(double count, double prior) {
    return prior > 0 ? Text(casesText(count)) + toned(" + " + casesText(prior), Tone::Goal)
                     : casesText(count);
  }
  Cell totalCell(std::size_t row) const {
    Cell cell = textCell(withPrior(total(row), shown_.prior * static_cast<double>(states_)), Tone::Muted);
    cell.tag = totalTag(row);
    return cell;
  }
  Cell marked(Text text, std::size_t cell) const {
    Cell made =
        textCell(std::move(text), std::ranges::count(shown_.lit, cell) > 0 ? Tone::Focus : Tone::Plain);
    made.chosen = shown_.chosen == cell;
    return made;
  }
  /// Only a new cell is travelled to.
  Tag countTag(std::size_t cell) const {
    const Tag tag = countCellTag(shown_.node, cell);
    return shown_.from ? within(tag, std::bit_cast<Tag>(static_cast<float>(shown_.counts[cell]))) : tag;
  }
  Tag totalTag(std::size_t row) const { return tagOf("count-total", shown_.node, static_cast<int>(row)); }

  ShownFamily shown_;
  std::size_t states_;
  Text noData_;
};

std::vector<Cell> stateHeadings(const Network& network, const Narrator& words, NodeId node) {
  constexpr std::size_t kLongestRepeatedName = 2;
  const bool named =
      codePointCount(network.name(node)) <= kLongestRepeatedName && network.stateCount(node) <= 3;
  std::vector<Cell> headings;
  for (int state = 0; state < network.stateCount(node); ++state)
    headings.push_back(
        textCell(named ? Text(words.findings({{node, state}})) : words.stateName(node, state)));
  return headings;
}

}  // namespace

Table dataRowsTable(const Network& network, const Narrator& words, const Dataset& data,
                    const ShownRows& shown) {
  NodeSet columns = shown.family;
  std::size_t letters = data.weights.empty() ? 10 : 18;
  for (const NodeId node : columns) letters += lettersOfColumn(network, words, node);
  bool hasMore = false;
  for (NodeId node = 0; node < data.size() && !hasMore; ++node) {
    if (contains(shown.family, node) || network.variables[node].isFixed()) continue;
    letters += lettersOfColumn(network, words, node);
    hasMore = letters > kLettersAcross && !columns.empty();
    if (!hasMore) columns.push_back(node);
  }

  std::vector<Cell> header{textCell(words.say("fit.row"))};
  for (const NodeId node : columns)
    header.push_back(
        textCell(words.variable(node), contains(shown.family, node) ? Tone::Asked : Tone::Plain));
  if (hasMore) header.push_back(textCell("…"));
  if (!data.weights.empty()) header.push_back(textCell(words.say("fit.weight")));

  std::vector<std::vector<Cell>> rows;
  for (const std::size_t row : shown.rows) {
    const Tone lit = shown.lit == row ? Tone::Focus : rows.size() < shown.done ? Tone::Muted : Tone::Plain;
    std::vector<Cell> cells{textCell(countText(static_cast<double>(data.rowNumber(row))), Tone::Muted)};
    cells[0].tag = dataCellTag(row, kNoNode);
    for (const NodeId node : columns) {
      const std::uint8_t state = data.at(row, node);
      cells.push_back(textCell(state == kMissingCell ? "?" : words.stateName(node, state),
                               shown.family.empty() || contains(shown.family, node) ? lit : Tone::Muted));
      cells.back().tag = dataCellTag(row, node);
    }
    if (hasMore) cells.push_back(textCell("…", Tone::Muted));
    if (!data.weights.empty()) cells.push_back(textCell(casesText(data.weight(row)), lit));
    rows.push_back(std::move(cells));
  }
  if (shown.rows.size() < data.rowCount) {
    rows.emplace_back(header.size(), textCell("⋯", Tone::Muted));
    rows.back()[1].tag = kMoreRowsTag;
  }
  Table table = tableOf(std::move(header), std::move(rows));
  table.tag = tagOf("data-rows");
  return table;
}

Tables familyTables(const Network& network, const Narrator& words, ShownFamily shown) {
  const NodeId node = shown.node;
  const NodeSet& parents = network.dag.parents(node);
  const int states = network.stateCount(node);
  const auto width = static_cast<std::size_t>(states);

  // Fractions are the first to give way, and then the second table.
  const std::size_t digits = casesText(std::ranges::max(shown.counts) * 2).size();
  std::size_t labels = 0;
  for (const NodeId parent : parents) labels += lettersOfColumn(network, words, parent);
  const std::size_t plain =
      (2 * labels) + ((width + 1) * (digits + 4)) + (width * (shown.truth.empty() ? 7 : 12));
  const bool merged = shown.showsTable && (shown.compact || (plain > kLettersAcross && !parents.empty()));
  const bool fractions = !shown.expected && plain + (width * ((2 * digits) + 3)) <= kLettersAcross + 8;
  if (merged && labels + (width * (digits + 15)) + 8 > kLettersAcross) shown.truth.clear();

  const std::optional<std::size_t> inSight = shown.chosen || shown.lit.empty() ? shown.chosen : shown.lit[0];
  const auto cells = std::make_shared<const FamilyCells>(std::move(shown), states, words.say("fit.no-data"));
  const auto tableWith = [&](std::string_view tag, bool totals,
                             std::function<std::vector<Cell>(std::size_t)> row) {
    std::vector<Cell> headings = stateHeadings(network, words, node);
    if (totals) headings.push_back(textCell(words.say("fit.total")));
    Table table = stateTable(network, words, parents, std::move(headings), std::move(row));
    table.tag = tagOf(tag, node);
    if (inSight) table.litRow = *inSight / width;
    return table;
  };

  Tables made{{tableWith("family-counts", true, [cells, merged](std::size_t row) {
    return merged ? cells->both(row) : cells->counts(row);
  })}};
  const ShownFamily& kept = cells->shown();
  Text& caption = made.tables[0].caption;
  caption = words.say(kept.expected ? "fit.caption-expected" : "fit.caption-counts", {words.variable(node)});
  if (kept.prior > 0) caption += toned(words.say("fit.caption-prior", {casesText(kept.prior)}), Tone::Goal);
  if (!kept.showsTable) return made;

  Text about = math::probability(words.value(node), parentValues(network, words, node));
  if (!kept.truth.empty()) about += toned(" " + words.say("fit.caption-truth"), Tone::Good);
  if (merged) {
    caption += " → " + about;
    return made;
  }
  made.tables.push_back(tableWith(
      "family-table", false, [cells, fractions](std::size_t row) { return cells->entries(row, fractions); }));
  made.tables[1].caption = std::move(about);
  made.tables[1].joiner = "→";
  return made;
}

Formula parentValues(const Network& network, const Narrator& words, NodeId node) {
  constexpr std::size_t kLongestCondition = 24;
  const NodeSet& parents = network.dag.parents(node);
  if (parents.empty()) return {};
  const bool fits =
      parents.size() == 1 || codePointCount(plainText(words.values(parents))) <= kLongestCondition;
  return fits ? words.values(parents) : math::word(plainText(words.say("fit.parents")));
}

Evidence findingsOfCell(const Network& network, NodeId node, std::size_t cell) {
  const NodeSet family = familyOf(network, node);
  Evidence findings;
  for (const int state : statesOfCell(sizesOf(network, family), cell))
    findings.push_back({family[findings.size()], state});
  return findings;
}

Formula entryTerm(const Network& network, const Narrator& words, NodeId node, std::size_t cell) {
  Evidence given = findingsOfCell(network, node, cell);
  const Finding own = given.back();
  given.pop_back();
  return math::probability(words.findings({own}), given.empty() ? Formula() : words.findings(given));
}

std::vector<double> trueTable(const DataSource& source, const Network& network, NodeId node) {
  if (!source.isSample()) return {};
  const Network& truth = *source.truth;
  NodeSet family;
  for (const NodeId member : familyOf(network, node)) {
    const std::optional<NodeId> same = findVariable(truth, network.name(member));
    if (!same || truth.variables[*same].states != network.variables[member].states) return {};
    family.push_back(*same);
  }
  const Factor& table = *truth.tables[family.back()];
  if (table.scope.size() != family.size() || !difference(table.scope, family).empty()) return {};
  return reorder(table, family).values;
}

}  // namespace bayesball
