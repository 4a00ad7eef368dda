#include "core/views/inference/message_numbers.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <utility>

#include "core/model/factor_algebra.h"
#include "core/scene/numbers.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {
namespace {

constexpr std::size_t kMostInputs = 6;
/// Of a longer sum, the first two terms and the last are written.
constexpr std::size_t kMostSummands = 4;
constexpr int kMostPickedStates = 24;
constexpr std::size_t kLongestHeading = 24;

Quantity quantityOfLog(double logarithm) {
  constexpr double kWithinDoubles = 230;
  if (logarithm == kLogOfZero || std::abs(logarithm) < kWithinDoubles) return inDecimals(std::exp(logarithm));
  const double power = std::floor(logarithm / std::numbers::ln10);
  return {std::exp(logarithm - (power * std::numbers::ln10)), static_cast<int>(power), std::nullopt};
}

/// ln 2 + ln ½ may leave a crumb.
bool isZero(double logarithm) { return std::abs(logarithm) < 1e-12; }

bool showsAll(double logarithm, bool inLogarithms) {
  return inLogarithms ? logarithm == kLogOfZero || isZero(logarithm) : isExact(quantityOfLog(logarithm));
}

Formula shown(double logarithm, bool inLogarithms) {
  return inLogarithms ? logNumeral(logarithm) : numeralOfLog(logarithm);
}

Text inCell(Formula number) {
  return number.kind == Formula::Kind::Term ? Text(std::move(number)) : Text(plainText(number));
}

/// A table in a product, or the product.
struct Operand {
  Formula name;
  Factor logs;
  Tone tone = Tone::Plain;
  std::vector<int> lit;  ///< The cells in the arithmetic that is written out.
};

Operand operandOf(const MessageNotation& notation, Formula name, NodeSet scope, Logs logs, Tone tone) {
  std::vector<int> sizes = sizesOf(notation.model(), scope);
  return {std::move(name), {std::move(scope), std::move(sizes), std::move(logs)}, tone};
}

Operand ownOperand(const MessageNotation& notation, NodeId node) {
  const FactorGraph& graph = notation.graph();
  const bool factor = graph.isFactor(node);
  Formula name = notation.ownTerm(node);
  // The columns name the variables already, and a long heading would push the numbers out of sight.
  if (factor && plainText(name).size() > kLongestHeading) {
    name = math::tagged(
        math::term({notation.inLogarithms() ? math::word("ln ") : Formula(), notation.name(node)}), name.tag);
  }
  return operandOf(notation, std::move(name), factor ? graph.factorAt(node).scope : NodeSet{node},
                   factor ? graph.factorAt(node).logs : graph.indicators[node], Tone::Plain);
}

/// `extras` has what else the first cells are: picks, and the cells that they come from.
Table operandTable(const MessageNotation& notation, const Operand& operand, std::vector<Cell> extras = {}) {
  const Tag tag = operand.name.tag;
  const bool inLogarithms = notation.inLogarithms();
  const bool bars = operand.tone != Tone::Plain && !inLogarithms;
  const Tone fill = operand.tone == Tone::Plain ? Tone::Focus : operand.tone;
  const auto cells = [logs = operand.logs.values,
                      lit = maskOf(operand.lit, static_cast<int>(operand.logs.values.size())),
                      shares = bars ? probabilitiesOf(operand.logs.values) : Logs(),
                      extras = std::move(extras), tag, fill, inLogarithms](std::size_t row) {
    Cell cell = row < extras.size() ? extras[row] : Cell();
    cell.text = inCell(shown(logs[row], inLogarithms));
    cell.fill = lit[row] ? fill : Tone::Plain;
    cell.tag = within(tag, static_cast<Tag>(row));
    if (!shares.empty()) cell.bar = {static_cast<float>(shares[row])};
    return std::vector{std::move(cell)};
  };
  Table table = stateTable(notation.model(), notation.words(), operand.logs.scope,
                           {textCell(math::toned(operand.name, operand.tone))}, cells);
  table.tag = tag;
  table.tone = operand.tone;
  return table;
}

/// The logarithm of each term of the sum or the maximum. Each operand's `lit` has its cell in each term.
Logs termsOf(const std::vector<Operand>& operands) {
  Logs terms(operands[0].lit.size());
  for (const Operand& operand : operands) {
    for (std::size_t i = 0; i < terms.size(); ++i) terms[i] += operand.logs.values[operand.lit[i]];
  }
  return terms;
}

/// The first that attains the maximum, as the walk back takes it.
std::size_t winnerOf(const Logs& terms) {
  const double greatest = std::ranges::max(terms);
  return std::ranges::find_if(terms, [&](double term) { return term >= greatest - kTieTolerance; }) -
         terms.begin();
}

/// Appends one term, operand by operand. Returns whether the digits are all there are.
bool writeTerm(Formula& row, const std::vector<Operand>& operands, std::size_t term, bool inLogarithms) {
  bool exact = true;
  for (const Operand& operand : operands) {
    const double value = operand.logs.values[operand.lit[term]];
    const bool first = &operand == operands.data();
    const bool subtracts = inLogarithms && !first && value < 0 && !isZero(value);
    if (!first) row += math::op(!inLogarithms ? "×" : subtracts ? "−" : "+");
    row += math::toned(shown(subtracts ? -value : value, inLogarithms), operand.tone);
    exact = exact && showsAll(value, inLogarithms);
  }
  return exact;
}

/// The sum of products that gives one cell. For a maximum: the terms' totals, and then the largest in full.
Formula arithmeticOf(const std::vector<Operand>& operands, bool inLogarithms, bool normalised) {
  const Logs terms = termsOf(operands);
  const bool maximum = inLogarithms && terms.size() > 1;
  bool exact = true;
  Formula row;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const bool skipped = terms.size() > kMostSummands && i >= 2 && i + 1 < terms.size();
    if (skipped && i > 2) continue;
    if (i > 0) row += maximum ? math::comma() : math::op("+");
    if (skipped) {
      row += math::number("⋯");
    } else if (maximum) {
      row += logNumeral(terms[i]);
      exact = exact && showsAll(terms[i], true);
    } else {
      exact = writeTerm(row, operands, i, inLogarithms) && exact;
    }
  }
  if (maximum) {
    Formula best;
    exact = writeTerm(best, operands, winnerOf(terms), true) && exact;
    row = math::row({math::apply(math::word("max"), std::move(row)), equalsSign(exact)});
    append(row, std::move(best));
  }
  if (normalised) return withRelation("∝", std::move(row));
  const double value = reduceLogs(inLogarithms ? Reduction::Max : Reduction::Sum, terms);
  row += equalsSign(exact && showsAll(value, inLogarithms));
  row += math::toned(shown(value, inLogarithms), Tone::Focus);
  return withRelation(exact ? "=" : "≈", std::move(row));
}

}  // namespace

Formula numeralOfLog(double logarithm) { return numeral(quantityOfLog(logarithm)); }

Formula logNumeral(double logarithm) {
  if (std::isinf(logarithm)) return math::number(logarithm < 0 ? "−∞" : "∞");
  return math::decimal(isZero(logarithm) ? 0 : logarithm);
}

Formula equalsLog(double logarithm, bool inLogarithms) {
  return math::row({equalsSign(showsAll(logarithm, inLogarithms)), shown(logarithm, inLogarithms)});
}

std::string statePick(int message, int state) { return messagePick(message) + ":" + std::to_string(state); }

Tag productTag(NodeId variable, int state) {
  return within(tagOf("product", variable), static_cast<Tag>(state));
}

Table factorTable(const MessageNotation& notation, NodeId factor) {
  return operandTable(notation, ownOperand(notation, factor));
}

void addMaking(Panel& panel, const MessageNotation& notation, const Making& making) {
  const FactorGraph& graph = notation.graph();
  const Narrator& words = notation.words();
  const bool belief = making.message < 0;
  const bool inLogarithms = notation.inLogarithms();
  const NodeId variable = belief ? making.node : graph.variableOf(making.message);
  const std::vector<int> inputs = belief ? graph.arriving[variable] : inputsOf(graph, making.message);

  std::vector<Operand> operands;
  if (!notation.ownTerm(making.node).empty()) operands.push_back(ownOperand(notation, making.node));
  for (std::size_t i = 0; i < std::min(inputs.size(), kMostInputs); ++i) {
    operands.push_back(operandOf(notation, notation.term(inputs[i]), {graph.variableOf(inputs[i])},
                                 (*making.inputs)[inputs[i]], Tone::Asked));
  }
  const Formula product =
      math::term({math::word(plainText(words.say(inLogarithms ? "messages.sum" : "messages.product")))});
  Operand result = operandOf(
      notation, belief ? math::tagged(product, tagOf("product", variable)) : notation.term(making.message),
      {variable}, making.result, Tone::Focus);
  result.lit = {making.state};

  // The first operand has every variable, so its cells are the terms.
  std::vector<Cell> extras(std::min(graph.sizes[variable], kMostPickedStates));
  const Factor& whole = operands.empty() ? result.logs : operands[0].logs;
  const std::vector<std::size_t> states = agreeingCells(whole, result.logs);
  std::vector<Table> tables;
  for (Operand& operand : operands) {
    const std::vector<std::size_t> cells = agreeingCells(whole, operand.logs);
    for (std::size_t term = 0; term < cells.size(); ++term) {
      if (std::cmp_equal(states[term], making.state)) operand.lit.push_back(static_cast<int>(cells[term]));
      if (states[term] < extras.size() && extras[states[term]].from.size() < kMostSummands)
        extras[states[term]].from.push_back(within(operand.name.tag, static_cast<Tag>(cells[term])));
    }
  }
  for (Operand operand : operands) {
    // Of a maximum, only the cells that attain it are lit: they are its pointer.
    if (inLogarithms) operand.lit = {operand.lit[winnerOf(termsOf(operands))]};
    tables.push_back(operandTable(notation, operand));
    if (tables.size() > 1) tables.back().joiner = inLogarithms ? "+" : "×";
  }
  // Scaling a message adds a constant to its logarithms, which no short line would explain.
  const bool worked =
      !belief && inputs.size() <= kMostInputs && operands.size() > 1 && !(making.normalised && inLogarithms);
  for (int state = 0; worked && state < std::ssize(extras); ++state) {
    extras[state].id = statePick(making.message, state);
    extras[state].action = pick(extras[state].id);
    extras[state].chosen = state == making.state;
  }
  tables.push_back(operandTable(notation, result, std::move(extras)));
  if (!operands.empty()) tables.back().joiner = "→";
  panel.keyBlock = panel.blocks.size();
  panel.blocks.emplace_back(Tables{std::move(tables)});
  if (inputs.size() > kMostInputs) {
    panel.blocks.emplace_back(
        note(words.say("messages.more-inputs",
                       {static_cast<int>(kMostInputs), countText(static_cast<double>(inputs.size()))})));
  }
  if (!worked) return;

  panel.blocks.emplace_back(
      Derivation{{{.left = notation.term(making.message, words.state({variable, making.state})),
                   .right = arithmeticOf(operands, inLogarithms, making.normalised),
                   .tag = tagOf("arithmetic", making.message, making.state)}}});
}

Table beliefTable(const MessageNotation& notation, const BeliefTable& beliefs, const BeliefTable& other,
                  bool othersAreLogs, NodeId lit) {
  const Narrator& words = notation.words();
  const FactorGraph& graph = notation.graph();
  struct Row {
    Finding finding;
    std::string variable;  ///< In its first row only.
    std::string state;
    double belief = 0;
    double other = 0;
  };
  NodeSet observed;
  for (const Finding finding : graph.evidence) observed.push_back(finding.variable);
  const std::vector<bool> skipped = maskOf(difference(observed, {lit}), graph.size());
  Table table{.header = {textCell(words.say("messages.variable")), textCell(words.say("messages.state"))},
              .tone = Tone::Asked,
              .tag = tagOf("beliefs")};
  std::vector<Row> rows;
  for (const NodeId node : graph.variables) {
    if (node == lit) table.litRow = rows.size();
    for (int state = 0; !skipped[node] && state < graph.sizes[node]; ++state) {
      rows.push_back({{node, state},
                      state == 0 ? notation.model().name(node) : "",
                      words.stateName(node, state),
                      beliefs[node][state],
                      other.empty() ? 0 : other[node][state]});
    }
  }
  if (othersAreLogs) table.header.push_back(textCell(words.say("messages.product")));
  table.header.push_back(textCell(words.say("messages.belief")));
  const bool withExact = !othersAreLogs && !other.empty();
  if (withExact) table.header.push_back(textCell(words.say("messages.exact")));
  table.rowCount = rows.size();
  table.row = [rows = std::move(rows), othersAreLogs, withExact, lit](std::size_t index) {
    const Row& row = rows[index];
    std::vector<Cell> cells{textCell(row.variable.empty() ? Text() : Text(nameFormula(row.variable))),
                            textCell(row.state)};
    const auto addShare = [&](double share) {
      cells.push_back(
          textCell(inCell(math::decimal(share)), row.finding.variable == lit ? Tone::Asked : Tone::Plain));
      cells.back().bar = {static_cast<float>(share)};
    };
    if (othersAreLogs) {
      cells.push_back(textCell(inCell(numeralOfLog(row.other))));
      cells.back().from = {productTag(row.finding.variable, row.finding.state)};
    }
    addShare(row.belief);
    if (withExact) addShare(row.other);
    return cells;
  };
  return table;
}

Table statesTable(const MessageNotation& notation, const Evidence& found, const std::vector<int>& exact) {
  const Narrator& words = notation.words();
  std::vector<Cell> header{textCell(words.say("messages.variable")), textCell(words.say("messages.max-sum"))};
  if (!exact.empty()) header.push_back(textCell(words.say("messages.exact")));
  std::vector<std::vector<Cell>> rows;
  for (const auto [variable, state] : found) {
    const Tone tone = exact.empty() || exact[variable] == state ? Tone::Plain : Tone::Focus;
    rows.push_back({textCell(words.variable(variable)), textCell(words.stateName(variable, state), tone)});
    if (!exact.empty()) rows.back().push_back(textCell(words.stateName(variable, exact[variable]), tone));
  }
  return tableOf(std::move(header), std::move(rows));
}

}  // namespace bayesball
