#include "core/views/inference/beliefs_table.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/model/definitions.h"
#include "core/scene/narrator.h"
#include "core/scene/numbers.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/model_tables.h"
#include "core/views/kit/session.h"

namespace bayesball {
namespace {

constexpr int kMostColumns = 6;  // A variable with more states gets a row for each entry.
constexpr std::size_t kMostPotentials = 8;
constexpr int kOwnTable = -1;

/// A factor on screen, with all that its rows need to be made later.
struct ShownPart {
  std::shared_ptr<const Network> model;
  std::shared_ptr<const Narrator> narrator;
  NodeId node = kNoNode;
  int potential = kOwnTable;
  int chosen = -1;

  const Factor& factor() const {
    return potential == kOwnTable ? *model->tables[node] : *model->potentials[potential];
  }
};

Formula potentialName(int potential) {
  return math::script(math::symbol("ψ"), math::number(std::to_string(potential + 1)));
}

Formula nameOf(const ShownPart& shown) {
  if (shown.potential == kOwnTable)
    return shown.narrator->probability({shown.node}, shown.model->dag.parents(shown.node));
  return math::apply(potentialName(shown.potential), shown.narrator->values(shown.factor().scope));
}

Formula entryName(const ShownPart& shown, std::size_t cell) {
  const Factor& factor = shown.factor();
  const std::vector<int> states = statesOfCell(factor.sizes, cell);
  Evidence findings;
  for (std::size_t axis = 0; axis < states.size(); ++axis)
    findings.push_back({factor.scope[axis], states[axis]});
  if (shown.potential != kOwnTable)
    return math::apply(potentialName(shown.potential), shown.narrator->findings(findings));
  const Finding own = findings.back();
  findings.pop_back();
  return math::probability(shown.narrator->findings({own}), shown.narrator->findings(findings));
}

Cell entryCell(const ShownPart& shown, std::size_t cell) {
  const bool chosen = std::cmp_equal(cell, shown.chosen);
  const std::string entry = std::to_string(cell);
  const std::string potential = shown.potential == kOwnTable ? "" : std::to_string(shown.potential);
  const double value = shown.factor().values[cell];
  if (shown.potential == kOwnTable && shown.chosen < 0) return {math::decimal(value)};
  return {.text = math::decimal(value),
          .fill = chosen ? Tone::Focus : Tone::Plain,
          .chosen = chosen,
          .id = "entry-" + (potential.empty() ? entry : potential + "-" + entry),
          .action = adjust({{"entry", entry}, {"potential", potential}, {"shares", ""}}),
          .spoken = plainText(entryName(shown, cell)) + " = " + decimalText(value)};
}

Table tableOf(const ShownPart& shown) {
  const Factor& factor = shown.factor();
  const bool wide = shown.potential == kOwnTable && factor.sizes.back() <= kMostColumns;
  const std::size_t labels = factor.scope.size() - (wide ? 1 : 0);
  const std::size_t entries = wide ? factor.sizes.back() : 1;
  Table table;
  for (std::size_t axis = 0; axis < labels; ++axis)
    table.header.push_back({.text = shown.narrator->value(factor.scope[axis])});
  if (wide) table.caption = nameOf(shown);
  for (int state = 0; std::cmp_less(state, entries); ++state)
    table.header.push_back(
        {.text = wide ? Text(shown.narrator->stateName(shown.node, state)) : nameOf(shown)});
  table.rowCount = factor.values.size() / entries;
  if (shown.chosen >= 0) table.litRow = shown.chosen / entries;
  table.row = [shown, labels, entries](std::size_t row) {
    const std::vector<int> states = statesOfCell(shown.factor().sizes, row * entries);
    std::vector<Cell> cells;
    for (std::size_t axis = 0; axis < labels; ++axis)
      cells.push_back({.text = shown.narrator->stateName(shown.factor().scope[axis], states[axis])});
    for (std::size_t i = 0; i < entries; ++i) cells.push_back(entryCell(shown, (row * entries) + i));
    return cells;
  };
  return table;
}

/// The other entries keep their proportions. At 1 they all become 0, so the proportions wait in `shares`
/// for the slider to come back; without any, the rest is shared evenly.
void setEntry(std::span<double> row, std::size_t entry, double value, std::string& shares) {
  row[entry] = 0;
  const auto sum = [&] {
    double total = 0;
    for (const double other : row) total += other;
    return total;
  };
  const std::vector<std::string_view> kept = split(shares, ' ');
  if (sum() == 0 && kept.size() == row.size())
    for (std::size_t i = 0; i < row.size(); ++i)
      row[i] = std::clamp(parseDouble(kept[i]).value_or(0), 0.0, 1.0);
  row[entry] = 0;
  if (sum() == 0) std::ranges::fill(row, 1);
  row[entry] = 0;

  const double total = sum();
  std::vector<std::string> proportions;
  for (double& other : row) {
    if (value == 1) proportions.push_back(decimalText(other / total, 15));
    other = other / total * (1 - value);
  }
  row[entry] = value;
  shares = join(proportions, " ");
}

Action moveEntry(const ShownPart& shown) {
  return [shown](Session& session, std::string_view text) {
    const std::optional<double> value = parseDouble(text);
    if (!value) return;
    Network changed = *session.document.model;
    const bool own = shown.potential == kOwnTable;
    SharedFactor& slot = own ? changed.tables[shown.node] : changed.potentials[shown.potential];
    Factor factor = *slot;
    if (own) {
      const std::size_t length = factor.sizes.back();
      const std::size_t entry = shown.chosen % length;
      setEntry(std::span(factor.values).subspan(shown.chosen - entry, length), entry,
               std::clamp(*value, 0.0, 1.0), session.document.question["shares"]);
    } else {
      factor.values[shown.chosen] = std::max(*value, 0.0);
    }
    slot = std::make_shared<const Factor>(std::move(factor));
    session.document.model = std::make_shared<const Network>(std::move(changed));
  };
}

/// A power of ten that the other entries set, so that the scale holds still while the slider moves.
double endOfSlider(const ShownPart& shown) {
  if (shown.potential == kOwnTable) return 1;
  const std::vector<double>& values = shown.factor().values;
  double reach = 0;
  for (std::size_t cell = 0; cell < values.size(); ++cell)
    reach = std::max(reach, values[cell] * (std::cmp_equal(cell, shown.chosen) ? 1 : 2));
  return reach > 0 ? std::pow(10.0, std::min(std::ceil(std::log10(reach)), 300.0)) : 1;
}

/// The same numbers in a factor of their own, which no definition has made.
Control plainButton(const ShownPart& shown) {
  const Action action = [shown](Session& session, std::string_view) {
    Network changed = *session.document.model;
    const bool own = shown.potential == kOwnTable;
    (own ? changed.tables[shown.node] : changed.potentials[shown.potential]) =
        std::make_shared<const Factor>(shown.factor());
    session.document.model = std::make_shared<const Network>(std::move(changed));
    session.notice = own ? shown.narrator->say("written.now-plain", {shown.narrator->variable(shown.node), 1})
                         : shown.narrator->say("written.potential-now-plain");
  };
  return button("entry-plain", shown.narrator->say("written.make-plain"), action);
}

/// A slider on one of its entries would undo the definition, so it takes a press of a button to get one.
std::vector<Block> definedTable(const ShownPart& shown, const TableForm& form) {
  const Narrator& words = *shown.narrator;
  std::vector<Block> blocks = tablesAsWritten(*shown.model, words, {shown.node});
  if (form.kind == TableForm::Kind::Joint)
    blocks.emplace_back(note(words.say("written.from-joint", {words.probability(form.scope)})));
  if (form.kind != TableForm::Kind::Table) blocks.emplace_back(Tables{{tableOf(shown)}});
  blocks.emplace_back(Controls{.controls = {plainButton(shown)}});
  return blocks;
}

}  // namespace

Panel tablePanel(const std::shared_ptr<const Network>& model, NodeId node, const Params& question,
                 Language language) {
  const auto narrator = std::make_shared<const Narrator>(*model, language);
  const Formula variable = narrator->variable(node);
  Panel panel{.id = "table",
              .title = narrator->say(model->undirected ? "beliefs.potentials-title" : "beliefs.table-title",
                                     {narrator->named({node})})};
  std::vector<ShownPart> shown;
  if (model->tables[node] && model->stateCount(node) > 1) shown.push_back({model, narrator, node});
  for (int i = 0; std::cmp_less(i, model->potentials.size()); ++i)
    if (contains(model->potentials[i]->scope, node)) shown.push_back({model, narrator, node, i});
  if (shown.empty()) {
    const char* key = model->stateCount(node) == 1 ? "beliefs.one-state" : "beliefs.no-table";
    panel.blocks.emplace_back(note(narrator->say(key, {variable})));
    return panel;
  }

  if (const TableForm* form = formOf(*model, model->tables[node])) {
    panel.blocks = definedTable(shown.front(), *form);
    return panel;
  }

  const int hidden = static_cast<int>(shown.size() - std::min(shown.size(), kMostPotentials));
  shown.resize(shown.size() - hidden);
  const auto named =
      std::ranges::find(shown, intParam(question, "potential", kOwnTable), &ShownPart::potential);
  ShownPart& moved = named == shown.end() ? shown.front() : *named;
  const std::vector<double>& values = moved.factor().values;
  moved.chosen = std::clamp(intParam(question, "entry", 0), 0, static_cast<int>(values.size()) - 1);
  const double end = endOfSlider(moved);
  const bool defined = model->undirected && formOf(*model, model->potentials[moved.potential]) != nullptr;
  panel.blocks.emplace_back(
      Controls{.controls = {defined ? plainButton(moved)
                                    : slider("entry-slider", entryName(moved, moved.chosen),
                                             values[moved.chosen], 0, end, end / 100, moveEntry(moved))}});
  Tables tables;
  for (const ShownPart& factor : shown) tables.tables.push_back(tableOf(factor));
  panel.blocks.emplace_back(std::move(tables));
  Text about = narrator->say(model->undirected ? "beliefs.potential-note" : "beliefs.table-note");
  if (hidden > 0) about += " " + narrator->say("beliefs.more-potentials", {hidden});
  panel.blocks.emplace_back(note(std::move(about)));
  return panel;
}

}  // namespace bayesball
