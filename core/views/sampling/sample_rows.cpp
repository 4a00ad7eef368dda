#include "core/views/sampling/sample_rows.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <span>
#include <string>
#include <utility>

#include "core/model/intervention.h"
#include "core/scene/numbers.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {
namespace {

constexpr int kMostStatesWithBars = 4;
constexpr std::size_t kMostFactorColumns = 3;
constexpr int kMostListedDraws = 60;
constexpr std::size_t kMostConditions = 4;
/// Sums of a table's entries that differ by less are the same number.
constexpr double kRounding = 1e-12;

Tag chanceTag(NodeId node, int state) { return tagOf("chance", node, state); }

Cell chanceCell(double chance, bool withBar) {
  Cell cell = textCell(numeralText(inDecimals(chance)));
  if (withBar) cell.bar = {static_cast<float>(chance)};
  return cell;
}

/// Makes the cell one of those that the lottery is laid out from.
void light(Cell& cell, NodeId node, int state, bool chosen) {
  cell.fill = Tone::Focus;
  cell.tag = chanceTag(node, state);
  cell.chosen = chosen;
}

Formula valuesAt(const SampleStory& story, const NodeSet& nodes, const std::vector<int>& states,
                 NodeId open) {
  const Narrator& words = story.words;
  if (words.notation() != Notation::Cs188) return words.values(nodes);
  std::vector<Formula> items;
  for (const NodeId node : nodes) {
    const bool isOpen = node == open || story.model->variables[node].isFixed();
    items.push_back(isOpen ? words.value(node) : words.findings({{node, states[node]}}));
  }
  return math::list(std::move(items));
}

Formula factorTerm(const SampleStory& story, const BlanketFactor& part, const std::vector<int>& states,
                   NodeId open) {
  const Network& network = *story.model;
  const NodeSet& scope = part.factor->scope;
  if (!network.undirected) return entryTerm(story, scope.back(), states, open);
  const auto place = std::ranges::find(network.potentials, part.factor) - network.potentials.begin();
  return math::apply(math::script(math::symbol("ψ"), math::number(std::to_string(place + 1))),
                     valuesAt(story, scope, states, open));
}

Text productText(std::span<const BlanketFactor> parts, int state) {
  double product = 1;
  double logProduct = 0;
  for (const BlanketFactor& part : parts) {
    product *= part.values[state];
    logProduct += std::log(part.values[state]);
  }
  return numeralText(weightOf(product, logProduct));
}

/// The state that lies at this place along the line, and the other way round.
int stateAlong(const SampleStory& story, const Draw& draw, int place) {
  return story.question.slow.lastStateFirst ? static_cast<int>(draw.row.size()) - 1 - place : place;
}

}  // namespace

Formula rowTerm(const SampleStory& story, NodeId node, const Evidence& condition) {
  const Formula given = condition.empty() ? Formula()
                        : condition.size() <= kMostConditions
                            ? story.words.findings(condition)
                            : math::word(plainText(story.say(story.question.isGibbs() ? "rest" : "parents")));
  return math::probability(story.words.variable(node), given);
}

Formula entryTerm(const SampleStory& story, NodeId node, const std::vector<int>& states, NodeId open) {
  return math::probability(valuesAt(story, {node}, states, open),
                           valuesAt(story, story.model->dag.parents(node), states, open));
}

Tables rowTable(const SampleStory& story, const Draw& draw, std::vector<int> states, bool fallen) {
  const Network& network = *story.model;
  const SharedFactor& factor = network.tables[draw.node];
  const int count = network.stateCount(draw.node);
  states[draw.node] = 0;
  const std::size_t lit = cellAt(*factor, states) / count;
  std::vector<Cell> headings;
  for (int state = 0; state < count; ++state) {
    headings.push_back(textCell(count == 2 ? story.words.findings({{draw.node, state}})
                                           : story.words.state({draw.node, state})));
  }
  Table table = stateTable(
      network, story.words, withoutFixed(network, network.dag.parents(draw.node)), std::move(headings),
      [factor, count, lit, node = draw.node, chosen = fallen ? draw.state : kNoState](std::size_t row) {
        std::vector<Cell> cells;
        for (int state = 0; state < count; ++state) {
          cells.push_back(chanceCell(factor->values[(row * count) + state], count <= kMostStatesWithBars));
          if (row == lit) light(cells.back(), node, state, state == chosen);
        }
        return cells;
      });
  table.litRow = lit;
  table.tag = tableTag(draw.node);
  // The lottery needs the room of the rows that play no part.
  if (fallen && table.rowCount > 2) table = tableOf(table.header, {table.row(lit)});
  return {{std::move(table)}};
}

NodeSet blanketOf(const SampleStory& story, const Draw& draw) {
  std::vector<bool> held(story.model->size());
  for (const BlanketFactor& part : draw.factors) {
    for (const NodeId node : part.factor->scope) held[node] = node != draw.node;
  }
  return withoutFixed(*story.model, setOf(held));
}

Equation fullConditional(const SampleStory& story, const Draw& draw, const std::vector<int>& states) {
  Formula right = math::row({math::relation("∝")});
  if (draw.factors.empty()) right += math::number("1");
  append(right, productOf(static_cast<int>(draw.factors.size()), 4, {},
                          [&](int i) { return factorTerm(story, draw.factors[i], states, draw.node); }));
  return {math::probability(story.words.value(draw.node), math::word(plainText(story.say("rest")))),
          std::move(right)};
}

Tables conditionalTable(const SampleStory& story, const Draw& draw, const std::vector<int>& states,
                        bool fallen) {
  const std::span<const BlanketFactor> parts = draw.factors;
  // Those that have no room for a column each share the last.
  std::size_t own = 0;
  for (std::size_t letters = 0; own < std::min(parts.size(), kMostFactorColumns); ++own) {
    letters += plainText(factorTerm(story, parts[own], states, draw.node)).size();
    if (letters > 40 && own > 0) break;
  }
  std::vector<Cell> header{textCell(story.words.value(draw.node))};
  for (const BlanketFactor& part : parts.first(own))
    header.push_back(textCell(factorTerm(story, part, states, draw.node)));
  if (own < parts.size())
    header.push_back(textCell(story.say("other-factors", {static_cast<int>(parts.size() - own)})));
  if (parts.size() > 1) header.push_back(textCell(story.say("product")));
  header.push_back(textCell(story.say("share")));

  std::vector<std::vector<Cell>> rows;
  for (int state = 0; state < std::ssize(draw.row); ++state) {
    std::vector<Cell>& cells = rows.emplace_back();
    cells.push_back(textCell(story.stateText({draw.node, state})));
    for (std::size_t i = 0; i < own; ++i) cells.push_back(textCell(productText(parts.subspan(i, 1), state)));
    if (own < parts.size()) cells.push_back(textCell(productText(parts.subspan(own), state)));
    if (parts.size() > 1) cells.push_back(textCell(productText(parts, state)));
    cells.push_back(chanceCell(draw.row[state], true));
    light(cells.back(), draw.node, state, fallen && state == draw.state);
  }
  Table table = tableOf(std::move(header), std::move(rows));
  table.tag = tableTag(draw.node);
  return {{std::move(table)}};
}

Lottery lotteryOf(const SampleStory& story, const Draw& draw, int sample) {
  Lottery lottery{.number = draw.number,
                  .chosen = stateAlong(story, draw, draw.state),
                  .tag = tagOf("lottery", sample, draw.node)};
  for (int place = 0; place < std::ssize(draw.row); ++place) {
    const int state = stateAlong(story, draw, place);
    lottery.parts.push_back(
        {story.words.stateName(draw.node, state), draw.row[state], chanceTag(draw.node, state)});
  }
  return lottery;
}

Formula intervalOf(const SampleStory& story, const Draw& draw) {
  const double number = draw.number.value_or(0);
  double low = 0;
  for (int place = 0; place < stateAlong(story, draw, draw.state); ++place)
    low += draw.row[stateAlong(story, draw, place)];
  const double high = low + draw.row[draw.state];
  const bool atEnd = high - number < kRounding;
  int digits = atEnd ? 4 : digitsToTellApart({{number, high}});
  while (draw.isTyped && digits < 12 && !showsExactly(number, digits)) ++digits;
  return math::row({math::decimal(low, digits), math::relation("≤"),
                    math::toned(math::decimal(number, digits), Tone::Focus),
                    math::relation(atEnd ? "≤" : "<"), math::decimal(high, digits)});
}

Tables drawsTable(const SampleStory& story, const TracedSample& sample, int first, int end) {
  const bool weighs = story.question.weighs();
  const NodeSet observed = variablesOf(story.question.focus.evidence);
  bool exact = first == 0;
  std::vector<std::vector<Cell>> rows;
  for (const Draw& draw : std::span(sample.draws).subspan(first, std::min(end - first, kMostListedDraws))) {
    const bool single = draw.row.size() == 1;
    const Text how = draw.number ? intervalOf(story, draw)
                                 : toned(story.say(single         ? "how-single"
                                                   : draw.isGiven ? "how-given"
                                                                  : "how-held"),
                                         Tone::Muted);
    rows.push_back({textCell(story.words.variable(draw.node)), textCell(how),
                    textCell(story.stateText({draw.node, draw.state}))});
    if (!weighs) continue;
    Cell& factor = rows.back().emplace_back();
    if (!contains(observed, draw.node)) continue;
    const Quantity chance = inDecimals(draw.row[draw.state]);
    exact = exact && isExact(chance);
    factor = textCell(math::row(
        {math::op("×"), numeral(chance), equalsQuantity(weightOf(draw.weight, draw.logWeight), exact)}));
  }
  std::vector<Cell> header{textCell(story.words.say("sums.variables")), textCell(story.say("number-heading")),
                           textCell(story.say("state-heading"))};
  if (weighs) header.push_back(textCell(story.say("weight")));
  if (end - first > kMostListedDraws) rows.emplace_back(header.size())[0] = textCell("⋯");
  return {{tableOf(std::move(header), std::move(rows))}};
}

}  // namespace bayesball
