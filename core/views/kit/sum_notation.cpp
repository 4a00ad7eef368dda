#include "core/views/kit/sum_notation.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/strings.h"
#include "core/model/random_tables.h"
#include "core/scene/numbers.h"

namespace bayesball {
namespace {

constexpr int kLettersBelow = 20;

int digitsFor(double value) { return showsExactly(value, 6) ? 6 : 4; }

Formula timesTenTo(const std::string& digits, int power) {
  const std::string exponent = (power < 0 ? "−" : "") + std::to_string(std::abs(power));
  return math::term(
      {math::number(digits), math::op("×"), math::script(math::number("10"), {}, math::number(exponent))});
}

}  // namespace

Formula numeral(const Quantity& quantity) {
  if (quantity.exact) return math::rational(*quantity.exact);
  if (quantity.power == 0) return math::decimal(quantity.value, digitsFor(quantity.value));
  // The margin keeps 9.99999 from being written as 10.
  const int shift = static_cast<int>(std::floor(std::log10(quantity.value * 1.00005)));
  return timesTenTo(decimalText(std::max(1.0, quantity.value / std::pow(10.0, shift))),
                    quantity.power + shift);
}

Text numeralText(const Quantity& quantity) {
  Formula formula = numeral(quantity);
  if (formula.kind == Formula::Kind::Term) return formula;
  return plainText(formula);
}

bool isExact(const Quantity& quantity) {
  if (quantity.exact) return true;
  // A value within rounding of 1 may be 1 − 10⁻⁴⁰, but nothing in a double can tell.
  return quantity.power == 0 && showsExactly(quantity.value, 6);
}

Quantity inDecimals(double value) { return {value, 0, std::nullopt}; }

Formula equalsSign(bool exact) { return math::relation(exact ? "=" : "≈"); }

Text largeCountText(double count) {
  if (count < 1e15) return countText(count);
  if (std::isfinite(count)) return math::row({math::number("∼"), math::decimal(count, 2)});
  return math::row({math::number(">"), math::script(math::number("10"), {}, math::number("308"))});
}

void append(Formula& row, Formula parts) {
  if (parts.kind != Formula::Kind::Row) {
    row += std::move(parts);
    return;
  }
  for (Formula& part : parts.children) {
    if (part.tone == Tone::Plain) part.tone = parts.tone;
    row += std::move(part);
  }
}

Formula equationFormula(const Equation& equation) {
  Formula formula;
  append(formula, equation.left);
  append(formula, equation.right);
  return formula;
}

Formula briefValues(const Network& network, const Narrator& words, const NodeSet& nodes, int letters) {
  const auto width = [&](NodeId node) { return static_cast<int>(codePointCount(network.name(node))) + 1; };
  std::size_t shown = 0;
  for (int used = nodes.empty() ? 0 : width(nodes.back()); shown + 1 < nodes.size(); ++shown) {
    used += width(nodes[shown]);
    if (shown > 0 && used > letters) break;
  }
  // An ellipsis that hides a single name saves too little.
  const bool whole = shown + 2 >= nodes.size();
  std::vector<Formula> items;
  for (std::size_t i = 0; i < (whole ? nodes.size() : shown); ++i) items.push_back(words.value(nodes[i]));
  if (!whole) items.insert(items.end(), {math::number("…"), words.value(nodes.back())});
  return math::list(std::move(items));
}

Formula summed(const Network& network, const Narrator& words, const NodeSet& nodes, Formula body) {
  NodeSet discrete;
  NodeSet continuous;
  for (const NodeId node : nodes) {
    (network.variables[node].isContinuous() ? continuous : discrete).push_back(node);
  }
  Formula row;
  if (!discrete.empty()) row += math::bigOperator("∑", briefValues(network, words, discrete, kLettersBelow));
  if (!continuous.empty()) row += math::bigOperator("∫", {});
  append(row, std::move(body));
  append(row, productOf(static_cast<int>(continuous.size()), 4, {},
                        [&](int i) { return math::term({math::word("d"), words.value(continuous[i])}); }));
  return row;
}

Formula maxSign(const Network& network, const Narrator& words, const NodeSet& nodes, std::string_view sign) {
  return math::bigOperator(sign, briefValues(network, words, nodes, kLettersBelow));
}

Formula productOf(int count, int most, const std::vector<int>& kept,
                  const std::function<Formula(int)>& term) {
  Formula row;
  bool skipping = false;
  for (int i = 0; i < count; ++i) {
    const bool shown = count <= most || i < 2 || i == count - 1 || contains(kept, i);
    if (shown) append(row, term(i));
    if (!shown && !skipping) row += math::term({math::number("⋯")});
    skipping = !shown;
  }
  return row;
}

bool anyContinuous(const Network& network, const NodeSet& nodes) {
  return std::ranges::any_of(nodes, [&](NodeId node) { return network.variables[node].isContinuous(); });
}

NodeSet withoutFixed(const Network& network, NodeSet nodes) {
  std::erase_if(nodes, [&](NodeId node) { return network.variables[node].isFixed(); });
  return nodes;
}

std::optional<int> affirmativeState(const Variable& variable) {
  for (int state = 0; state < std::ssize(variable.states); ++state) {
    const std::string name = lowered(variable.states[state]);
    if (name == "yes" || name == "true" || name == "예") return state;
  }
  return std::nullopt;
}

std::size_t leadingCell(const Network& network, const NodeSet& scope) {
  std::size_t cell = 0;
  for (const NodeId node : scope) {
    cell = (cell * network.stateCount(node)) + affirmativeState(network.variables[node]).value_or(0);
  }
  return cell;
}

std::optional<int> pickedNumber(std::string_view pick, std::string_view prefix, double count) {
  const std::optional<int> number =
      pick.starts_with(prefix) ? parseInt(pick.substr(prefix.size())) : std::nullopt;
  return number && *number >= 0 && *number < count ? number : std::nullopt;
}

Table stateTable(const Network& network, const Narrator& words, const NodeSet& scope,
                 std::vector<Cell> headings, std::function<std::vector<Cell>(std::size_t)> values) {
  Table table;
  std::vector<std::vector<Text>> names;
  for (const NodeId node : scope) {
    table.header.push_back(textCell(words.value(node)));
    names.emplace_back();
    for (int state = 0; state < network.stateCount(node); ++state) {
      const Formula name = words.state({node, state});
      names.back().push_back(name.kind == Formula::Kind::Word ? Text(name.text) : Text(name));
    }
  }
  for (Cell& heading : headings) table.header.push_back(std::move(heading));
  const std::vector<int> sizes = sizesOf(network, scope);
  table.rowCount = static_cast<std::size_t>(cellCount(sizes));
  table.row = [names = std::move(names), sizes, values = std::move(values)](std::size_t row) {
    std::vector<Cell> cells;
    for (const int state : statesOfCell(sizes, row)) cells.push_back(textCell(names[cells.size()][state]));
    for (Cell& cell : values(row)) cells.push_back(std::move(cell));
    return cells;
  };
  return table;
}

void addModelNotes(Panel& panel, const Network& network, const Narrator& words, bool numbers) {
  Controls offers;
  if (!numbers && std::ranges::any_of(network.variables, &Variable::isContinuous)) {
    panel.blocks.emplace_back(note(words.say("sums.continuous")));
  } else if (!numbers) {
    panel.blocks.emplace_back(note(words.say("sums.no-numbers")));
    const auto isSpecial = [](const Variable& variable) {
      return variable.isLatent() || variable.isSelected();
    };
    const auto isTyped = [](const SharedFactor& factor) { return factor->values.size() > 1; };
    if (std::ranges::none_of(factorsOf(network), isTyped) &&
        std::ranges::none_of(network.variables, isSpecial) && tableCells(network) <= kMostShownCells) {
      offers.controls.push_back(lockable(
          button("random-tables", words.say("sums.random-tables"), [](Session& session, std::string_view) {
            Random random(1);
            setModel(session.document, withRandomTables(*session.document.model, random, 10));
          })));
    }
  }
  if (!network.plates.empty()) {
    panel.blocks.emplace_back(note(words.say("sums.one-copy")));
    offers.controls.push_back(
        lockable(button("go-plates", words.say("sums.go-plates"), goToView("plates", {}))));
  }
  if (!offers.controls.empty()) panel.blocks.emplace_back(std::move(offers));
}

}  // namespace bayesball
