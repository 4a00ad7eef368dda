#include "core/views/graphs/filter_panels.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/inference/engine/posterior.h"
#include "core/inference/traced/independence.h"
#include "core/scene/numbers.h"
#include "core/views/graphs/filter_typing.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {
namespace {

/// Six digits where those are exact, or else four, unless it takes more to tell the two apart.
int digitsForPair(double one, double other) {
  return digitsToTellApart({{one, other}}, showsExactly(one, 6) && showsExactly(other, 6) ? 6 : 4);
}

Formula equation(Formula name, double value, int digits) {
  Formula side;
  append(side, std::move(name));
  append(side, math::equalsDecimal(value, digits));
  return side;
}

/// The product's cell. Where it counts as equal to the joint's it is that, so that rounding cannot part them.
double productAt(const Trial& trial, std::size_t cell) {
  return (trial.factorization.differs[cell] ? trial.factorization.product : trial.joint).values[cell];
}

Text tableNumber(double value, int digits) {
  Formula number = math::decimal(value, digits);
  return number.kind == Formula::Kind::Term ? Text(std::move(number)) : Text(plainText(number));
}

}  // namespace

int leadingStatement(const SeparationTest& test) {
  return test.passes()
             ? 0
             : static_cast<int>(std::find(test.holds.begin(), test.holds.end(), false) - test.holds.begin());
}

TestPanels::TestPanels(const FilterQuestion& question, const Narrator& words, const Trial& trial,
                       std::string prefix, std::string_view pick)
    : question_(&question),
      words_(&words),
      trial_(&trial),
      prefix_(std::move(prefix)),
      pickedRow_(pickedNumber(pick, prefix_ + "row-", cellCount(trial.joint.sizes))),
      pickedStatement_(pickedNumber(pick, prefix_ + "statement-",
                                    static_cast<double>(trial.separation.statements.size()))),
      statement_(pickedStatement_.value_or(leadingStatement(trial.separation))) {}

Paragraph TestPanels::rule(Text text, bool done, bool passes) const {
  Paragraph made = body(std::move(text));
  if (done) {
    made.badge = words_->say(passes ? "filter.passes" : "filter.fails");
    made.tone = passes ? Tone::Good : Tone::Bad;
  }
  return made;
}

Formula TestPanels::product() const {
  Formula row;
  for (const NodeId node : topologicalOrder(graph().dag))
    row += words_->probability({node}, graph().dag.parents(node));
  return row;
}

double TestPanels::total() const {
  return std::accumulate(question_->entries.begin(), question_->entries.end(), 0.0);
}

bool TestPanels::addsToOne() const { return std::abs(total() - 1) < kIndependenceTolerance; }

Table TestPanels::jointTable(bool tested, bool editable, std::optional<std::size_t> chosen) const {
  const bool rescaled = editable && !addsToOne();
  std::vector<Cell> headings{textCell(math::symbol("P"))};
  if (rescaled) headings.insert(headings.begin(), textCell(words_->say("filter.typed")));
  if (tested) headings.push_back(textCell(words_->say("filter.product")));
  std::vector<std::vector<Cell>> rows(trial_->joint.values.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    // The number that stands for P, which in a table that adds up to 1 is the entry itself.
    const double own = editable && !rescaled ? question_->entries[row] : trial_->joint.values[row];
    const bool differs = tested && trial_->factorization.differs[row];
    const double product = differs ? trial_->factorization.product.values[row] : own;
    const int digits = digitsForPair(own, product);
    if (editable) {
      const double entry = question_->entries[row];
      const int typedDigits = question_->source == "typed" ? digitsAsTyped(entry)
                              : showsExactly(entry, 6)     ? 6
                                                           : 4;
      const std::string shown = decimalText(entry, rescaled ? typedDigits : std::max(typedDigits, digits));
      rows[row].push_back({.text = shown,
                           .id = "entry-" + std::to_string(row),
                           .action = editEntries(*question_, row, shown),
                           .editable = true});
    }
    if (!editable || rescaled) rows[row].push_back(textCell(tableNumber(own, digits)));
    if (!tested) continue;
    const std::string id = prefix_ + "row-" + std::to_string(row);
    rows[row].push_back({Text(differs ? "≠ " : "") + tableNumber(product, digits),
                         differs ? Tone::Bad : Tone::Plain,
                         chosen == row,
                         id,
                         pick(id),
                         false,
                         {}});
  }
  Table table = stateTable(graph(), *words_, allNodes(graph()), std::move(headings),
                           [rows = std::move(rows)](std::size_t row) { return rows[row]; });
  table.tag = tagOf("joint-table");
  return table;
}

/// "P(a = 1, b = 0) = 0.2, but 0.4 × 0.6 = 0.24"
Text TestPanels::cellCheck(std::size_t cell) const {
  const std::vector<int> states = statesOfCell(trial_->joint.sizes, cell);
  std::vector<Formula> names;
  for (NodeId node = 0; node < graph().size(); ++node)
    names.push_back(math::word(words_->stateName(node, states[node])));
  const int digits = digitsForPair(trial_->joint.values[cell], productAt(*trial_, cell));
  std::vector<Formula> entries;
  bool exact = true;
  for (const NodeId node : topologicalOrder(graph().dag)) {
    const Factor& conditional = trial_->factorization.conditionals[node];
    const double entry = conditional.values[cellAt(conditional, states)];
    const int shown = showsExactly(entry, 6) ? std::max(6, digits) : digits;
    exact = exact && showsExactly(entry, shown);
    entries.push_back(math::decimal(entry, shown));
    // What follows a 0 may be conditioned on something impossible.
    if (entry == 0) break;
  }
  std::array sides{
      equation(math::probability(math::list(std::move(names))), trial_->joint.values[cell], digits),
      equation(math::joined(std::move(entries), math::op("×")), productAt(*trial_, cell), digits)};
  if (!exact) *(sides[1].children.end() - 2) = equalsSign(false);
  return words_->say(trial_->factorization.differs[cell] ? "filter.but" : "filter.and", {sides[0], sides[1]});
}

Panel TestPanels::factorization(TestDetail detail, Text caption, bool editable) const {
  const FactorizationTest& test = trial_->factorization;
  Panel made = panel("factorization", words_->say("filter.factorization"),
                     {rule(words_->say("filter.asks-product", {product()}), detail.done, test.passes())});
  const std::optional<std::size_t> picked = pickedRow_;
  if (detail.example) {
    const std::size_t usual = test.worstCell.value_or(leadingCell(graph(), allNodes(graph())));
    made.blocks.emplace_back(body(cellCheck(picked.value_or(usual))));
  }
  if (!detail.table) return made;
  if (editable && !addsToOne())
    made.blocks.emplace_back(note(
        words_->say("filter.rescaled", {math::decimal(total(), digitsToTellApart({{total(), 1}}, 10))})));
  Table table = jointTable(detail.done, editable, picked);
  table.caption = std::move(caption);
  made.blocks.emplace_back(Tables{{std::move(table)}});
  return made;
}

Formula TestPanels::claim(int index) const {
  const Statement& statement = trial_->separation.statements[index];
  return words_->independence(statement.from, statement.to, statement.given);
}

Formula TestPanels::finding() const {
  Formula found = claim(statement_);
  if (!trial_->separation.holds[statement_]) found.children[1] = math::relation("⫫̸");
  return found;
}

void TestPanels::markStatement(Figure& figure) const {
  const Statement& statement = trial_->separation.statements[statement_];
  markNodes(figure, statement.from, Tone::Asked, words_->say("filter.role-one"));
  markNodes(figure, statement.to, Tone::Goal, words_->say("filter.role-other"));
  markNodes(figure, statement.given, Tone::Observed, words_->say("filter.role-given"));
}

Text TestPanels::statementCheck() const {
  const IndependenceGap gap = widestGap(trial_->joint, trial_->separation.statements[statement_]);
  const auto given = [&](const Evidence& of) {
    return math::probability(words_->findings(of), words_->findings(gap.given));
  };
  const double apart = trial_->separation.holds[statement_] ? gap.together : gap.apart;
  const int digits = digitsForPair(gap.together, apart);
  return words_->say(trial_->separation.holds[statement_] ? "filter.and" : "filter.but",
                     {equation(given(gap.pair), gap.together, digits),
                      equation(math::row({given({gap.pair[0]}), given({gap.pair[1]})}), apart, digits)});
}

Panel TestPanels::separation(TestDetail detail) const {
  const SeparationTest& test = trial_->separation;
  const int count = static_cast<int>(test.statements.size());
  Panel made = panel("separation", words_->say("filter.separation"),
                     {rule(words_->say(count == 0 ? "filter.asks-nothing" : "filter.asks-statements"),
                           detail.done, test.passes())});
  if (count == 0) return made;
  if (detail.example) made.blocks.emplace_back(body(statementCheck()));
  if (!detail.table) return made;
  std::vector<std::vector<Cell>> rows;
  for (int index = 0; index < count; ++index) {
    const std::string id = prefix_ + "statement-" + std::to_string(index);
    rows.push_back({{claim(index), Tone::Plain, pickedStatement_ == index, id, pick(id)},
                    !detail.done ? textCell("?", Tone::Muted)
                                 : textCell(words_->say(test.holds[index] ? "filter.holds" : "filter.broken"),
                                            test.holds[index] ? Tone::Good : Tone::Bad)});
  }
  made.blocks.emplace_back(
      Tables{{tableOf({textCell(words_->say("filter.statement")), textCell(words_->say("filter.in-table"))},
                      std::move(rows))}});
  return made;
}

}  // namespace bayesball
