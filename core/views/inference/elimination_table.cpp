#include "core/views/inference/elimination_table.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/model/factor_algebra.h"

namespace bayesball {
namespace {

using Kind = EliminationStep::Kind;
using Origin = TracedFactor::Origin;

/// A sum of more cells than this has one plain bar.
constexpr double kMostPieces = 16;

/// The logarithm to base 10, since a cell may lie outside the range of a double.
double magnitudeOf(const Quantity& quantity) { return std::log10(quantity.value) + quantity.power; }

/// The magnitude that fills a bar: that of 1, or of the largest number shown if that is more. A distribution
/// is always drawn against 1.
double fullBar(const EliminationNotation& notation, int factor, const std::vector<int>& shown) {
  const EliminationTrace& trace = notation.trace();
  if (!notation.network().undirected || trace.factors[factor].origin == Origin::Quotient) return 0;
  double largest = 0;
  for (const int other : shown) {
    for (std::size_t cell = 0; cell < trace.factors[other].table.values.size(); ++cell)
      largest = std::max(largest, magnitudeOf(quantityAt(trace, {other, cell})));
  }
  return largest;
}

/// Which cell stands in which row. In a product that is about to be summed, the summed variables vary
/// fastest, so that the rows to be added are neighbours.
class RowOrder {
 public:
  RowOrder(const EliminationTrace& trace, const TracedFactor& factor) : sizes_(factor.table.sizes) {
    const bool summedNext = factor.origin == Origin::Product && factor.usedAt < std::ssize(trace.steps) &&
                            trace.steps[factor.usedAt].kind == Kind::SumOut;
    const NodeSet summed = summedNext ? trace.steps[factor.usedAt].variables : NodeSet();
    for (const bool fast : {false, true}) {
      for (std::size_t axis = 0; axis < sizes_.size(); ++axis) {
        if (contains(summed, factor.table.scope[axis]) == fast) axes_.push_back(axis);
      }
    }
  }

  std::size_t rowOf(std::size_t cell) const {
    const std::vector<int> states = statesOfCell(sizes_, cell);
    std::size_t row = 0;
    for (const std::size_t axis : axes_) row = (row * sizes_[axis]) + states[axis];
    return row;
  }

  std::size_t cellOf(std::size_t row) const {
    std::vector<std::size_t> states(sizes_.size());
    for (auto axis = axes_.rbegin(); axis != axes_.rend(); ++axis) {
      states[*axis] = row % sizes_[*axis];
      row /= sizes_[*axis];
    }
    std::size_t cell = 0;
    for (std::size_t axis = 0; axis < sizes_.size(); ++axis) cell = (cell * sizes_[axis]) + states[axis];
    return cell;
  }

 private:
  std::vector<int> sizes_;
  std::vector<std::size_t> axes_;  ///< The slowest first.
};

/// Makes the number's cell of each row.
struct NumberCells {
  std::shared_ptr<const EliminationTrace> trace;
  int factor = 0;
  std::vector<int> shown;
  std::vector<bool> lit;
  std::optional<TracedCell> chosen;
  double full = 0;

  float length(TracedCell at) const {
    const Quantity value = quantityAt(*trace, at);
    return value.value > 0 ? static_cast<float>(std::min(1.0, std::pow(10.0, magnitudeOf(value) - full))) : 0;
  }

  std::vector<TracedCell> shownSources(TracedCell at) const {
    const TracedFactor& own = trace->factors[factor];
    if (own.reduction == Reduction::Max)
      return contains(shown, own.inputs[0]) ? std::vector{winnersOf(*trace, at)[0]}
                                            : std::vector<TracedCell>();
    if (own.origin == Origin::Sum &&
        cellCount(trace->factors[own.inputs[0]].table.sizes) > kMostPieces * cellCount(own.table.sizes))
      return {};
    std::vector<TracedCell> sources = sourcesOf(*trace, at);
    // Dividing stretches one bar; the total has no part in it.
    if (own.origin == Origin::Quotient) sources.pop_back();
    std::erase_if(sources, [&](TracedCell source) { return !contains(shown, source.factor); });
    return sources;
  }

  std::vector<Cell> operator()(std::size_t index) const {
    const TracedCell at{factor, index};
    Cell cell = textCell(numeralText(quantityAt(*trace, at)));
    cell.chosen = chosen == at;
    if (cell.chosen || lit[index]) cell.fill = Tone::Focus;
    cell.id = cellId(at);
    cell.action = pick(cell.id);
    cell.tag = cellTag(at);
    for (const TracedCell source : shownSources(at)) {
      cell.from.push_back(cellTag(source));
      if (trace->factors[factor].origin == Origin::Sum) cell.bar.push_back(length(source));
    }
    if (cell.bar.empty()) cell.bar = {length(at)};
    return {std::move(cell)};
  }
};

/// By axis, the state that the evidence keeps, or -1. Empty unless the factor's restriction is shown.
std::vector<int> keptStates(const EliminationTrace& trace, int factor, const std::vector<int>& shown) {
  const bool restricted = std::ranges::any_of(shown, [&](int other) {
    return trace.factors[other].origin == Origin::Restricted && trace.factors[other].inputs[0] == factor;
  });
  std::vector<int> kept;
  for (const NodeId node : restricted ? trace.factors[factor].table.scope : NodeSet()) {
    const auto finding = std::ranges::find(trace.query.evidence, node, &Finding::variable);
    kept.push_back(finding == trace.query.evidence.end() ? -1 : finding->state);
  }
  return kept;
}

/// By cell, whether it loses a maximum. Empty unless that maximum is shown.
std::vector<bool> losingCells(const EliminationTrace& trace, int factor, const std::vector<int>& shown) {
  std::vector<bool> loses;
  for (const int other : shown) {
    const TracedFactor& maximum = trace.factors[other];
    if (maximum.reduction != Reduction::Max || maximum.inputs[0] != factor) continue;
    for (const std::size_t cell : agreeingCells(trace.factors[factor].table, maximum.table))
      loses.push_back(!attains(quantityAt(trace, {factor, loses.size()}), quantityAt(trace, {other, cell})));
    break;
  }
  return loses;
}

/// Makes the pointer's cell in each row of a maximum: the states that won.
struct PointerCells {
  std::shared_ptr<const Network> model;  ///< Which `words` speaks of.
  Narrator words;
  std::shared_ptr<const EliminationTrace> trace;
  int factor = 0;
  std::optional<TracedCell> chosen;

  Text statesOf(TracedCell winner) const {
    const Factor& input = trace->factors[winner.factor].table;
    const std::vector<int> states = statesOfCell(input.sizes, winner.cell);
    Evidence won;
    for (const NodeId node : trace->steps[trace->factors[factor].madeAt].variables)
      won.push_back({node, states[std::ranges::find(input.scope, node) - input.scope.begin()]});
    return statesText(words, won);
  }

  Cell operator()(std::size_t index) const {
    const TracedCell at{factor, index};
    const std::vector<TracedCell> winners = winnersOf(*trace, at);
    Text text = statesOf(winners[0]);
    if (winners.size() > 1) {
      text = words.say(quantityAt(*trace, at).value == 0 ? "most-probable.any"
                       : winners.size() == 2             ? "most-probable.either"
                                                         : "most-probable.several",
                       {text, statesOf(winners[1])});
    }
    return textCell(std::move(text), chosen == at ? Tone::Focus : Tone::Plain);
  }
};

Tone tableTone(const EliminationNotation& notation, int factor, const TableSetting& setting) {
  if (notation.toneOf(factor) != Tone::Plain) return notation.toneOf(factor);
  if (notation.trace().factors[factor].origin == Origin::Quotient) return Tone::Asked;
  return contains(setting.worked, factor) ? Tone::Focus : Tone::Plain;
}

}  // namespace

Text statesText(const Narrator& words, const Evidence& states) {
  Text text;
  for (const Finding finding : states) {
    const Formula name = words.state(finding);
    if (!text.empty()) text += ", ";
    text += name.kind == Formula::Kind::Word ? Text(name.text) : Text(name);
  }
  return text;
}

std::string cellId(TracedCell at) {
  return "cell-" + std::to_string(at.factor) + "-" + std::to_string(at.cell);
}

Table factorTable(const EliminationNotation& notation, int factor, const TableSetting& setting) {
  const EliminationTrace& trace = notation.trace();
  const Factor& own = trace.factors[factor].table;
  const EliminationPick& focus = setting.focus;
  const Tone tone = tableTone(notation, factor, setting);
  const bool picked = contains(focus.factors, factor);
  Cell heading = textCell(math::toned(notation.term(factor), tone), picked ? Tone::Focus : Tone::Plain);
  heading.id = "table-" + std::to_string(factor);
  heading.action = pick("term-" + std::to_string(factor));

  const RowOrder order(trace, trace.factors[factor]);
  std::optional<std::size_t> litRow;
  std::vector<bool> lit(own.values.size(), picked && !focus.cell);
  if (lit[0]) litRow = 0;
  for (const TracedCell source : setting.sources) {
    if (source.factor != factor) continue;
    lit[source.cell] = true;
    if (!litRow) litRow = order.rowOf(source.cell);
  }
  if (focus.cell && focus.cell->factor == factor) litRow = order.rowOf(focus.cell->cell);

  Table table = stateTable(notation.network(), notation.words(), own.scope, {std::move(heading)},
                           NumberCells{notation.sharedTrace(), factor, setting.shown, std::move(lit),
                                       focus.cell, fullBar(notation, factor, setting.shown)});
  std::optional<PointerCells> pointers;
  if (trace.factors[factor].reduction == Reduction::Max) {
    pointers = PointerCells{notation.model(), notation.words(), notation.sharedTrace(), factor, focus.cell};
    const NodeSet& compared = trace.steps[trace.factors[factor].madeAt].variables;
    table.header.push_back(textCell(notation.words().say(
        "most-probable.pointer", {briefValues(notation.network(), notation.words(), compared)})));
  }
  table.row = [cellRow = std::move(table.row), order, sizes = own.sizes, pointers,
               loses = losingCells(trace, factor, setting.shown),
               kept = keptStates(trace, factor, setting.shown)](std::size_t row) {
    const std::size_t index = order.cellOf(row);
    const std::vector<int> states = statesOfCell(sizes, index);
    bool disagrees = !loses.empty() && loses[index];
    for (std::size_t axis = 0; axis < kept.size(); ++axis)
      disagrees = disagrees || (kept[axis] >= 0 && kept[axis] != states[axis]);
    std::vector<Cell> cells = cellRow(index);
    if (pointers) cells.push_back((*pointers)(index));
    for (Cell& cell : cells) {
      cell.struck = disagrees;
      if (disagrees && cell.fill == Tone::Plain) cell.fill = Tone::Muted;
    }
    return cells;
  };
  table.litRow = litRow;
  table.tone = tone;
  table.tag = tagOf("table", factor);
  return table;
}

}  // namespace bayesball
