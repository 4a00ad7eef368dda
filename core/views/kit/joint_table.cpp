#include "core/views/kit/joint_table.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/model/factor_algebra.h"
#include "core/model/random_tables.h"

namespace bayesball {
namespace {

Text entryText(double entry) { return std::isnan(entry) ? Text("–") : numeralText(inDecimals(entry)); }

/// P(X₂ = yes | X₁ = no), or the term's own name where that would be long.
Formula entryName(const Network& network, const Narrator& words, const TermTable& term,
                  const std::vector<int>& states) {
  if (network.undirected || term.table.scope.size() > 3) return term.name;
  Evidence given;
  for (const NodeId node : term.table.scope) given.push_back({node, states[node]});
  return math::probability(words.findings({given.back()}), words.findings({given.begin(), given.end() - 1}));
}

/// The entries of the terms at one row of the joint. An undefined entry follows a 0, which settles the
/// product.
std::vector<double> entriesAt(const std::vector<Factor>& tables, const std::vector<int>& states) {
  std::vector<double> entries;
  for (const Factor& table : tables) {
    const double entry = table.values[cellAt(table, states)];
    if (!std::isnan(entry)) entries.push_back(entry);
  }
  return entries;
}

/// Everything that a row of the joint table needs.
struct Joint {
  NodeSet variables;
  std::vector<int> sizes;
  std::vector<Factor> tables;
  double partition = 1;
  int nodeCount = 0;

  std::vector<int> statesAt(std::size_t row) const {
    std::vector<int> states(nodeCount);
    const std::vector<int> own = statesOfCell(sizes, row);
    for (std::size_t i = 0; i < own.size(); ++i) states[variables[i]] = own[i];
    return states;
  }

  Quantity at(std::size_t row) const {
    double product = 1;
    for (const double entry : entriesAt(tables, statesAt(row))) product *= entry;
    return inDecimals(product / partition);
  }
};

Formula rowProduct(const Narrator& words, const Joint& joint, std::size_t row, bool divided) {
  const std::vector<int> states = joint.statesAt(row);
  std::vector<Formula> names;
  for (const NodeId node : joint.variables) {
    if (names.size() < 6 || node == joint.variables.back())
      names.push_back(math::word(words.stateName(node, states[node])));
    if (names.size() == 5 && joint.variables.size() > 7) names.push_back(math::number("…"));
  }
  bool exact = isExact(inDecimals(joint.partition));
  std::vector<Formula> entries;
  for (const double entry : entriesAt(joint.tables, states)) {
    exact = exact && isExact(inDecimals(entry));
    entries.push_back(numeral(inDecimals(entry)));
  }
  Formula line = math::row({math::probability(math::list(std::move(names)))});
  if (entries.size() > 1 || divided) {
    line += equalsSign(exact);
    append(line, math::joined(std::move(entries), math::op("×")));
    if (divided) append(line, math::row({math::op("÷"), numeral(inDecimals(joint.partition))}));
  }
  line += equalsSign(exact && isExact(joint.at(row)));
  line += math::toned(numeral(joint.at(row)), Tone::Focus);
  return line;
}

}  // namespace

std::optional<Factor> conditionalTable(const Network& network, NodeId node, const NodeSet& given) {
  const NodeSet scope = withoutFixed(network, toggled(given, node));
  if (assumedCellCount(network, scope) > kMostShownCells) return std::nullopt;
  if (std::ranges::is_permutation(given, network.dag.parents(node))) {
    if (!network.tables[node]) return std::nullopt;
    const NodeSet own = withoutFixed(network, familyOf(network, node));
    return reorder({own, sizesOf(network, own), network.tables[node]->values}, scope);
  }
  Result<Factor> table = jointMarginal(network, scope);
  if (!table) return std::nullopt;
  const Factor totals = sumOut(*table, {node});
  for (std::size_t cell = 0; cell < table->values.size(); ++cell) {
    const double total = totals.values[cell / network.stateCount(node)];
    table->values[cell] = total == 0 ? std::numeric_limits<double>::quiet_NaN() : table->values[cell] / total;
  }
  return std::move(*table);
}

Table termTable(const Network& network, const Narrator& words, const TermTable& term, bool lit,
                std::optional<std::size_t> litCell) {
  NodeSet rows = term.table.scope;
  std::vector<Cell> headings;
  if (network.undirected) {
    headings.push_back(textCell(term.name));
  } else {
    const NodeId node = rows.back();
    rows.pop_back();
    for (int state = 0; state < network.stateCount(node); ++state)
      headings.push_back(textCell(words.findings({{node, state}})));
  }
  const std::size_t width = headings.size();
  for (std::size_t i = 0; i < width && !term.id.empty(); ++i) {
    headings[i].id = "table-" + term.id + "-" + std::to_string(i);
    headings[i].action = pick("term-" + term.id);
  }
  const auto entries = [values = term.table.values, tag = term.tag, bars = term.bars, width, lit,
                        litCell](std::size_t row) {
    std::vector<Cell> cells;
    for (std::size_t at = row * width; at < (row + 1) * width; ++at) {
      Cell cell = textCell(entryText(values[at]), lit || litCell == at ? Tone::Focus : Tone::Plain);
      if (tag != 0) cell.tag = within(tag, static_cast<Tag>(at));
      if (bars && !std::isnan(values[at])) cell.bar = {static_cast<float>(values[at])};
      cells.push_back(std::move(cell));
    }
    return cells;
  };
  Table table = stateTable(network, words, rows, std::move(headings), entries);
  table.tag = term.tag;
  if (term.bars) table.tone = Tone::Focus;
  if (!network.undirected) table.caption = term.name;
  return table;
}

Tables mergingTables(const Network& network, const Narrator& words, const TermTable& full,
                     const TermTable& reduced, bool lit) {
  Table before = termTable(network, words, full, false);
  const NodeSet& scope = full.table.scope;
  for (std::size_t column = 0; column < scope.size(); ++column) {
    if (contains(reduced.table.scope, scope[column])) continue;
    before.header[column].struck = true;
    before.header[column].text = toned(before.header[column].text, Tone::Bad);
  }

  std::vector<std::vector<Tag>> sources(reduced.table.values.size());
  std::vector<int> states(network.size());
  for (std::size_t at = 0; at < full.table.values.size(); ++at) {
    if (std::isnan(full.table.values[at])) continue;
    const std::vector<int> own = statesOfCell(full.table.sizes, at);
    for (std::size_t i = 0; i < own.size(); ++i) states[scope[i]] = own[i];
    sources[cellAt(reduced.table, states)].push_back(within(full.tag, static_cast<Tag>(at)));
  }
  Table after = termTable(network, words, reduced, lit);
  after.joiner = "→";
  after.row = [plain = std::move(after.row), sources = std::move(sources),
               width = static_cast<std::size_t>(reduced.table.sizes.back())](std::size_t row) {
    std::vector<Cell> cells = plain(row);
    for (std::size_t i = 0; i < width; ++i) cells[cells.size() - width + i].from = sources[(row * width) + i];
    return cells;
  };
  return {{std::move(before), std::move(after)}};
}

std::vector<Block> jointBlocks(const Network& network, const Narrator& words, const NodeSet& variables,
                               const std::vector<TermTable>& terms, std::optional<double> partition,
                               std::string_view pick) {
  Joint joint{variables, sizesOf(network, variables), {}, partition.value_or(1), network.size()};
  for (const TermTable& term : terms) joint.tables.push_back(term.table);
  const std::optional<int> picked = pickedNumber(pick, "row-", cellCount(joint.sizes));
  const std::size_t chosen = picked ? *picked : leadingCell(network, variables);
  const std::vector<int> states = joint.statesAt(chosen);
  std::vector<Tag> entryTags;
  for (std::size_t term = 0; term < terms.size(); ++term)
    entryTags.push_back(tagOf("entry", static_cast<int>(term)));

  Tables tables{{stateTable(
      network, words, variables, {textCell(math::probability(briefValues(network, words, variables, 12)))},
      [joint, chosen, entryTags](std::size_t row) {
        const Quantity probability = joint.at(row);
        Cell cell = textCell(numeralText(probability), row == chosen ? Tone::Focus : Tone::Plain);
        cell.bar = {static_cast<float>(probability.value)};
        if (row == chosen) cell.from = entryTags;
        cell.chosen = row == chosen;
        cell.id = "row-" + std::to_string(row);
        cell.action = bayesball::pick(cell.id);
        return std::vector{std::move(cell)};
      })}};
  tables.tables.back().tag = tagOf("joint-table");
  tables.tables.back().tone = Tone::Asked;
  // Beside the joint stands each term's entry for the chosen row; choosing one brings up its whole table.
  std::vector<std::vector<Cell>> entries;
  std::vector<Block> blocks{body(rowProduct(words, joint, chosen, partition.has_value()))};
  for (const TermTable& term : terms) {
    const std::size_t cell = cellAt(term.table, states);
    const bool lit = pick == "term-" + term.id;
    if (lit) blocks.emplace_back(Tables{{termTable(network, words, term, false, cell)}});
    entries.push_back({{entryName(network, words, term, states),
                        Tone::Plain,
                        false,
                        "entry-" + term.id,
                        bayesball::pick("term-" + term.id),
                        false,
                        {}},
                       textCell(entryText(term.table.values[cell]), Tone::Focus)});
    entries.back().back().tag = entryTags[entries.size() - 1];
  }
  tables.tables.push_back(tableOf(
      {textCell(words.say("factorize.factor")), textCell(words.say("factorize.entry"))}, std::move(entries)));
  tables.tables.back().joiner = "←";
  blocks.emplace_back(std::move(tables));
  return blocks;
}

BarChart countChart(const Narrator& words, std::string_view captionKey, const std::vector<Count>& counts) {
  const double most = std::max(1.0, std::ranges::max(counts, {}, &Count::count).count);
  BarChart chart{words.say(captionKey), {}};
  for (const Count& count : counts) {
    chart.bars.push_back({words.say(count.key),
                          count.count == most ? 1 : count.count / most,
                          0,
                          largeCountText(count.count),
                          count.tone,
                          false,
                          {}});
  }
  return chart;
}

}  // namespace bayesball
