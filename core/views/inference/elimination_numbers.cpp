#include <algorithm>
#include <cmath>
#include <utility>

#include "core/inference/engine/posterior.h"
#include "core/views/inference/elimination_table.h"

// The panel of numbers: which tables a step shows, one cell's arithmetic, and the cost.
namespace bayesball {
namespace {

using Kind = EliminationStep::Kind;
using Origin = TracedFactor::Origin;

constexpr std::size_t kMostTables = 8;
/// Where a step has many tables of the same sort, and not one operation on them.
constexpr std::size_t kMostSampleTables = 4;
constexpr std::size_t kMostOpeningRows = 16;
constexpr std::size_t kMostBars = 32;
constexpr std::size_t kMostOperands = 8;

/// A table on show, and the sign before it.
struct Shown {
  int factor = 0;
  const char* joiner = "";
};

/// The operation that made `output`. Of very many operands, the first few.
void addOperation(std::vector<Shown>& shown, const EliminationTrace& trace, int output) {
  const TracedFactor& factor = trace.factors[output];
  const char* sign = factor.origin == Origin::Quotient ? "÷" : "×";
  for (std::size_t i = 0; i < std::min(factor.inputs.size(), kMostTables); ++i)
    shown.push_back({factor.inputs[i], i == 0 ? "" : sign});
  shown.push_back({output, factor.inputs.empty() ? "" : "→"});
}

/// All the model's tables if they are few and small. Otherwise the first one of a variable that is asked
/// about.
std::vector<int> openingFactors(const EliminationTrace& trace) {
  std::vector<int> factors = trace.steps[0].outputs;
  std::size_t rows = 0;
  for (const int factor : factors) rows += trace.factors[factor].table.values.size();
  if (factors.size() <= kMostSampleTables && rows <= kMostOpeningRows) return factors;
  for (const int factor : factors) {
    const NodeSet& scope = trace.factors[factor].table.scope;
    if (!scope.empty() && contains(trace.query.targets, scope.back())) return {factor};
  }
  return {factors[0]};
}

std::vector<Shown> tablesOfStep(const EliminationTrace& trace, const EliminationStep& step) {
  std::vector<Shown> shown;
  if (step.kind == Kind::Normalise) {
    addOperation(shown, trace, trace.answer);
  } else if (step.kind == Kind::FullSum || step.outputs.empty()) {
    const bool barren = step.kind == Kind::DropBarren;
    for (const int factor : step.kind == Kind::FullSum ? openingFactors(trace) : step.inputs) {
      if (shown.size() < (barren ? kMostSampleTables : kMostTables) &&
          !trace.factors[factor].table.values.empty())
        shown.push_back({factor, shown.empty() || barren ? "" : "×"});
    }
  } else {
    for (const int output : step.outputs) {
      if (shown.size() < kMostSampleTables) addOperation(shown, trace, output);
    }
  }
  return shown;
}

/// The tables that the student has chosen from earlier steps, without those that are on show already.
std::vector<Shown> tablesOfPick(const EliminationTrace& trace, const EliminationPick& pick,
                                const std::vector<Shown>& own) {
  std::vector<Shown> earlier;
  if (pick.cell) addOperation(earlier, trace, pick.cell->factor);
  for (const int factor : pick.cell ? std::vector<int>() : pick.factors) earlier.push_back({factor, ""});
  std::erase_if(earlier, [&](const Shown& shown) {
    return trace.factors[shown.factor].table.values.empty() ||
           std::ranges::count(own, shown.factor, &Shown::factor) > 0;
  });
  return earlier;
}

Formula separator(std::string_view sign) { return sign == "," ? math::comma() : math::op(sign); }

/// The cells' numbers with `sign` between them. Clears `exact` if any is rounded or left out.
Formula operands(const EliminationTrace& trace, const std::vector<TracedCell>& cells, std::string_view sign,
                 bool& exact) {
  std::vector<Formula> items;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Quantity value = quantityAt(trace, cells[i]);
    exact = exact && isExact(value);
    if (i + 1 < kMostOperands || i + 1 == cells.size()) {
      items.push_back(numeral(value));
    } else if (i + 1 == kMostOperands) {
      items.push_back(math::number("⋯"));
    }
  }
  return math::joined(std::move(items), separator(sign));
}

Formula maximumOf(Formula list) { return math::apply(math::word("max"), std::move(list)); }

/// The affirmative cell, unless it is 0 and so shows little.
TracedCell defaultCell(const Network& network, const EliminationTrace& trace, int factor) {
  const Factor& table = trace.factors[factor].table;
  const std::size_t leading = leadingCell(network, table.scope);
  const auto positive = std::ranges::find_if(table.values, [](double value) { return value > 0; });
  if (table.values[leading] > 0 || positive == table.values.end()) return {factor, leading};
  return {factor, static_cast<std::size_t>(positive - table.values.begin())};
}

/// The paragraph with the cost so far as a quiet badge, once there is any.
Paragraph withCost(Paragraph paragraph, const Narrator& words, const EliminationTrace& trace,
                   const EliminationStep& step) {
  if (step.multiplications == 0 || step.kind == Kind::Answer) return paragraph;
  paragraph.badge = words.say("marginalize.cost-so-far", {largeCountText(step.multiplications),
                                                          largeCountText(trace.bruteForce.multiplications)});
  paragraph.tone = Tone::Muted;
  return paragraph;
}

Paragraph costSummary(const Narrator& words, const EliminationTrace& trace) {
  return note(words.say(
      "marginalize.cost-summary",
      {largeCountText(trace.cost.multiplications), largeCountText(trace.cost.largestCells),
       largeCountText(trace.bruteForce.multiplications), largeCountText(trace.bruteForce.largestCells)}));
}

}  // namespace

Formula EliminationNotation::arithmetic(TracedCell at) const {
  const TracedFactor& factor = trace_->factors[at.factor];
  const std::vector<TracedCell> sources = sourcesOf(*trace_, at);
  Formula row;
  append(row, entry(at));
  // Each sign speaks of the two sides next to it, so one rounded number makes both of its signs "≈".
  bool exactBefore = true;
  const auto add = [&](Formula side, bool exact) {
    row += equalsSign(std::exchange(exactBefore, exact) && exact);
    append(row, std::move(side));
  };
  const bool compares = factor.reduction == Reduction::Max;
  const char* between = compares ? "," : "+";
  bool exact = true;
  if (factor.origin == Origin::Sum && trace_->factors[factor.inputs[0]].origin == Origin::Product &&
      sources.size() * trace_->factors[factor.inputs[0]].inputs.size() <= kMostOperands) {
    Formula products;
    for (const TracedCell source : sources) {
      if (!products.empty()) products += separator(between);
      append(products, operands(*trace_, sourcesOf(*trace_, source), "×", exact));
    }
    add(compares ? maximumOf(std::move(products)) : std::move(products), exact);
  }
  if (sources.size() > 1) {
    exact = true;
    const char* sign = factor.origin == Origin::Sum ? between : "×";
    Formula side = operands(*trace_, sources, factor.origin == Origin::Quotient ? "÷" : sign, exact);
    add(compares ? maximumOf(std::move(side)) : std::move(side), exact);
  }
  const Quantity value = quantityAt(*trace_, at);
  const Tone tone = toneOf(at.factor);
  add(math::toned(numeral(value), tone == Tone::Plain ? Tone::Focus : tone), isExact(value));
  return row;
}

BarChart EliminationNotation::chart(const EliminationPick& pick, bool fromCells) const {
  const Factor& answer = trace_->factors[trace_->answer].table;
  BarChart chart{question(), {}};
  for (std::size_t cell = 0; cell < answer.values.size(); ++cell) {
    const TracedCell at{trace_->answer, cell};
    const Quantity value = quantityAt(*trace_, at);
    Bar bar;
    bar.label = words_.findings(statesAt(at));
    bar.length = value.value * std::pow(10.0, value.power);
    bar.value = numeralText(value);
    bar.selected = pick.cell == at;
    bar.action = bayesball::pick(cellId(at));
    if (fromCells) bar.from = cellTag(at);
    chart.bars.push_back(std::move(bar));
  }
  return chart;
}

/// What can be said without numbers.
void EliminationNotation::addSizes(Panel& panel, const EliminationStep& step) const {
  const bool counted = !anyContinuous(*model_, allNodes(*model_));
  if (counted && (step.kind == Kind::Multiply || step.kind == Kind::SumOut)) {
    const double cells = cellCount(trace_->factors[step.outputs[0]].table.sizes);
    const Text size = words_.say("marginalize.cells", {term(step.outputs[0]), largeCountText(cells)});
    panel.blocks.emplace_back(withCost(body(size), words_, *trace_, step));
  } else if (counted) {
    panel.blocks.emplace_back(costSummary(words_, *trace_));
  }
  addModelNotes(panel, *model_, words_, false);
}

Panel EliminationNotation::numbersPanel(int step, const EliminationPick& pick) const {
  const EliminationStep& now = trace_->steps[step];
  Panel made = panel("numbers", words_.say("sums.numbers"));
  made.untitled = true;
  if (!trace_->evaluated) {
    addSizes(made, now);
    return made;
  }

  const std::size_t answerCells = trace_->factors[trace_->answer].table.values.size();
  const bool charted = now.kind == Kind::Answer && !now.variables.empty() && answerCells <= kMostBars;
  const std::vector<Shown> own = charted ? std::vector<Shown>() : tablesOfStep(*trace_, now);
  const std::vector<Shown> earlier = tablesOfPick(*trace_, pick, own);
  TableSetting setting{.focus = pick};
  for (const Shown& shown : own) setting.shown.push_back(shown.factor);
  if (step > 0) setting.worked = setting.shown;
  for (const Shown& shown : earlier) setting.shown.push_back(shown.factor);
  std::optional<TracedCell>& cell = setting.focus.cell;
  if (pick.factors.empty() && step > 0 && !now.outputs.empty()) {
    cell = defaultCell(*model_, *trace_, now.outputs[now.kind == Kind::Normalise ? 1 : 0]);
    // A written-out sum has just worked this cell in its line.
    if (now.stage == EliminationStep::Stage::Add) cell->cell = headline().cell;
  }
  if (cell) setting.sources = sourcesOf(*trace_, *cell);

  std::size_t longest = 0;
  const auto tablesOf = [&](const std::vector<Shown>& list) {
    Tables tables;
    for (const Shown& shown : list) {
      tables.tables.push_back(factorTable(*this, shown.factor, setting));
      tables.tables.back().joiner = tables.tables.size() > 1 ? shown.joiner : "";
      longest = std::max(longest, tables.tables.back().rowCount);
    }
    return tables;
  };
  // A chosen term's table comes first, where it is seen.
  if (!earlier.empty() && !pick.cell) made.blocks.emplace_back(tablesOf(earlier));
  if (charted) {
    const std::vector<Shown> before = tablesOfStep(*trace_, trace_->steps[step - 1]);
    made.blocks.emplace_back(chart(pick, std::ranges::count(before, trace_->answer, &Shown::factor) > 0));
  }
  if (!own.empty()) made.blocks.emplace_back(tablesOf(own));
  if (cell) {
    // Below long tables the arithmetic would be out of sight.
    const auto place = longest > 8 || own.size() > 4 ? made.blocks.begin() : made.blocks.end();
    made.keyBlock = place - made.blocks.begin();
    made.blocks.insert(place, withCost(body(arithmetic(*cell)), words_, *trace_, now));
  }
  if (!earlier.empty() && pick.cell) {
    made.blocks.emplace_back(note(words_.say("marginalize.comes-from")));
    made.blocks.emplace_back(tablesOf(earlier));
  }

  const std::size_t involved = now.inputs.size() + now.outputs.size();
  if (now.kind == Kind::Answer) {
    made.blocks.emplace_back(costSummary(words_, *trace_));
  } else if (involved > own.size()) {
    made.blocks.emplace_back(
        note(words_.say("marginalize.more-tables", {static_cast<int>(involved - own.size())})));
  } else if (!cell) {
    made.blocks.emplace_back(withCost(note(words_.say("marginalize.choose-cell")), words_, *trace_, now));
  }
  if (step == 0) addModelNotes(made, *model_, words_, true);
  return made;
}

}  // namespace bayesball
