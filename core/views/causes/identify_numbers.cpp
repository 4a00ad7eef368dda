#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/inference/engine/posterior.h"
#include "core/inference/traced/observed_joint.h"
#include "core/model/intervention.h"
#include "core/scene/numbers.h"
#include "core/views/causes/causal_question.h"
#include "core/views/causes/identify_steps.h"
#include "core/views/causes/setting.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {
namespace {

using PartKind = EstimandPart::Kind;
constexpr double kEstimandBudget = 6e7;
constexpr std::size_t kMostSettings = 6;
constexpr std::size_t kMostEstimandRows = 24;

/// One state of the exposure and one of the outcome. A number that cannot be had is left out.
struct EffectRow {
  Evidence settings;
  Evidence outcome;
  std::optional<double> formula;
  std::optional<double> truth;
  std::optional<double> seen;
};

Evidence findingsAt(const Network& network, const NodeSet& nodes, std::size_t cell) {
  Evidence findings;
  for (const int state : statesOfCell(sizesOf(network, nodes), cell))
    findings.push_back({nodes[findings.size()], state});
  return findings;
}

Evidence together(Evidence first, const Evidence& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::size_t cellsUpTo(const Network& network, const NodeSet& nodes, std::size_t most) {
  return static_cast<std::size_t>(std::min(cellCount(sizesOf(network, nodes)), static_cast<double>(most)));
}

std::optional<double> numberIn(const Result<Factor>& table, std::size_t cell = 0) {
  return table ? std::optional(table->values[cell]) : std::nullopt;
}

/// How many numbers it takes to write out every sum.
double numbersIn(const Network& network, const Estimand& estimand) {
  double count = estimand->kind == PartKind::Term ? 1 : 0;
  for (const Estimand& part : estimand->parts) count += numbersIn(network, part);
  return estimand->kind == PartKind::Sum ? count * cellCount(sizesOf(network, estimand->variables)) : count;
}

class EstimandNumbers {
 public:
  explicit EstimandNumbers(const IdentifyCase& about);

  const std::vector<EffectRow>& rows() const { return rows_; }
  /// The first reason why the formula gave no number.
  const std::optional<Error>& fault() const { return fault_; }
  Table table(std::size_t chosen) const;
  /// Adds the row's formula with its numbers in, if that is short, and to `notes` what is to be said of it.
  void addArithmetic(Panel& panel, Text& notes, const EffectRow& row);

 private:
  Formula expanded(const Estimand& estimand, const Evidence& held);

  const IdentifyCase& about_;
  ObservedJoint joint_;
  std::optional<int> onlyState_;  ///< Of an outcome with two states, one says all.
  std::vector<EffectRow> rows_;
  std::optional<Error> fault_;
  bool exact_ = true;
};

EstimandNumbers::EstimandNumbers(const IdentifyCase& about)
    : about_(about), joint_(about.network, about.query.exposure, kEstimandBudget) {
  const Network& network = about.network;
  const auto& [exposure, outcome] = about.query;
  if (outcome.size() == 1 && network.stateCount(outcome[0]) == 2)
    onlyState_ = leadingState(network, outcome[0]);
  const std::size_t settingCount = cellsUpTo(network, exposure, kMostSettings);
  for (std::size_t setting = 0; setting < settingCount && rows_.size() < kMostEstimandRows; ++setting) {
    const Evidence settings = findingsAt(network, exposure, setting);
    const Result<Factor> formula = joint_.evaluate(about.found.estimand, outcome, settings);
    if (!formula && !fault_) fault_ = formula.error();
    if (!formula && formula.error().code != ErrorCode::NotIdentifiable) return;
    const Result<Factor> seen = joint_.evaluate(termOf(outcome, exposure), outcome, settings);
    const Network cut = *intervened(network, settings);
    const Result<Factor> truth =
        ObservedJoint(cut, {}, kEstimandBudget / 2).evaluate(termOf(outcome), outcome, {});
    for (std::size_t cell = 0;
         cell < cellsUpTo(network, outcome, kMostEstimandRows) && rows_.size() < kMostEstimandRows; ++cell) {
      if (onlyState_ && std::cmp_not_equal(*onlyState_, cell)) continue;
      rows_.push_back({settings, findingsAt(network, outcome, cell), numberIn(formula, cell),
                       numberIn(truth, cell), numberIn(seen, cell)});
    }
  }
}

Table EstimandNumbers::table(std::size_t chosen) const {
  const Narrator& words = about_.words;
  std::vector<Cell> header{textCell(words.variables(about_.query.exposure))};
  if (!onlyState_) header.push_back(textCell(words.variables(about_.query.outcome)));
  for (const char* key : {"identify.column-formula", "identify.column-truth", "identify.column-seen"})
    header.push_back(textCell(words.say(key)));
  const auto states = [&](const Evidence& findings) {
    Text names;
    for (const auto [node, state] : findings)
      names += (names.empty() ? "" : ", ") + words.stateName(node, state);
    return textCell(std::move(names));
  };
  std::vector<std::vector<Cell>> cells;
  for (const EffectRow& row : rows_) {
    std::vector<Cell> line{states(row.settings)};
    if (!onlyState_) line.push_back(states(row.outcome));
    const std::size_t first = line.size();
    for (const std::optional<double>& number : {row.formula, row.truth, row.seen}) {
      line.push_back(textCell(number ? decimalText(*number) : "—"));
      if (number) line.back().bar = {static_cast<float>(*number)};
    }
    line[first].id = "effect-" + std::to_string(cells.size());
    line[first].action = pick(line[first].id);
    line[first].chosen = cells.size() == chosen;
    cells.push_back(std::move(line));
  }
  Table made = tableOf(std::move(header), std::move(cells));
  made.tone = kOutcomeTone;
  made.caption = onlyState_ ? words.say("identify.table-of-state", {words.findings(rows_[0].outcome)})
                            : words.say("identify.table-caption", {words.variables(about_.query.outcome)});
  return made;
}

Formula EstimandNumbers::expanded(const Estimand& estimand, const Evidence& held) {
  const EstimandPart& part = *estimand;
  if (part.kind == PartKind::Term) {
    const std::optional<double> number = numberIn(joint_.evaluate(estimand, {}, held));
    exact_ = exact_ && showsExactly(number.value_or(0));
    return number ? math::decimal(*number) : math::number("?");
  }
  if (part.kind == PartKind::Quotient)
    return math::fraction(expanded(part.parts[0], held), expanded(part.parts[1], held));
  std::vector<Formula> items;
  if (part.kind == PartKind::Product) {
    for (const Estimand& factor : part.parts) {
      items.push_back(expanded(factor, held));
      if (factor->kind == PartKind::Sum) items.back() = math::brackets(std::move(items.back()));
    }
    // As one term, so that a line breaks at a plus sign if it can.
    return math::term({math::joined(std::move(items), math::op("×"))});
  }
  Evidence outer = held;
  std::erase_if(outer, [&](Finding finding) { return contains(part.variables, finding.variable); });
  for (std::size_t cell = 0; cell < cellsUpTo(about_.network, part.variables, kMostEstimandRows); ++cell)
    items.push_back(
        expanded(part.parts[0], together(outer, findingsAt(about_.network, part.variables, cell))));
  return math::joined(std::move(items), math::op("+"));
}

void EstimandNumbers::addArithmetic(Panel& panel, Text& notes, const EffectRow& row) {
  constexpr double kMostNumbers = 14;
  const Estimand& estimand = about_.found.estimand;
  const Narrator& words = about_.words;
  if (!row.formula || estimand->kind == PartKind::Term || numbersIn(about_.network, estimand) > kMostNumbers)
    return;
  const NodeSet idle = difference(estimand->free, unionOf(about_.query.exposure, about_.query.outcome));
  for (std::size_t cell = 0; cell < cellsUpTo(about_.network, idle, kMostEstimandRows); ++cell) {
    const Evidence chosen = findingsAt(about_.network, idle, cell);
    const Evidence held = together(together(row.settings, row.outcome), chosen);
    if (!joint_.evaluate(estimand, {}, held)) continue;
    Formula sum = expanded(estimand, held);
    const bool open = plainText(sum).contains('?');
    const Formula asked =
        math::probability(words.findings(row.outcome), math::doing(words.findings(row.settings)));
    Formula result = exact_ ? math::equalsDecimal(*row.formula)
                            : math::row({equalsSign(false), math::decimal(*row.formula)});
    panel.blocks.emplace_back(
        Derivation{{{asked, math::row({equalsSign(exact_), std::move(sum), std::move(result)})}}});
    if (open) notes = then(words.say("identify.no-weight"), notes);
    if (!idle.empty()) notes = then(words.say("identify.worked-at", {words.findings(chosen)}), notes);
    return;
  }
}

/// The row with the states that See and do opens on, or else the first, of those that have a number.
std::size_t featuredRow(const Network& network, const std::vector<EffectRow>& rows) {
  std::size_t featured = 0;
  int most = 0;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    int merit = 1;
    for (const auto [node, state] : together(rows[row].settings, rows[row].outcome))
      merit += state == leadingState(network, node) ? 1 : 0;
    if (!rows[row].formula || merit <= most) continue;
    most = merit;
    featured = row;
  }
  return featured;
}

/// What the row shows, for the step's sentence.
Text remark(const Narrator& words, const EffectRow& row) {
  constexpr double kRounding = 1e-9;
  if (!row.formula || !row.truth || !row.seen || std::abs(*row.formula - *row.truth) > kRounding) return {};
  const bool differs = std::abs(*row.formula - *row.seen) > kRounding;
  const int digits = differs ? digitsToTellApart({{*row.formula, *row.seen}}) : 4;
  return words.say(differs ? "identify.seeing-differs" : "identify.seeing-agrees",
                   {words.findings(row.settings), words.findings(row.outcome),
                    decimalText(*row.formula, digits), decimalText(*row.seen, digits)});
}

}  // namespace

Panel numbersPanel(Scene& scene, const IdentifyCase& about, std::string_view pick) {
  const Network& network = about.network;
  const Narrator& words = about.words;
  Panel made = panel("numbers", words.say("identify.title-numbers"));
  const NodeSet lacking =
      difference(setOf(withAncestors(network.dag, unionOf(about.query.exposure, about.query.outcome))),
                 nodesWithNumbers(network));
  if (!lacking.empty()) {
    const bool hidden =
        std::ranges::any_of(lacking, [&](NodeId node) { return network.variables[node].isLatent(); });
    made.blocks.emplace_back(note(words.say(hidden ? "identify.no-hidden-tables" : "identify.no-tables")));
    return made;
  }

  EstimandNumbers numbers(about);
  const std::vector<EffectRow>& rows = numbers.rows();
  if (!rows.empty()) {
    const std::size_t chosen =
        pickedNumber(pick, "effect-", static_cast<double>(rows.size())).value_or(featuredRow(network, rows));
    made.blocks.emplace_back(Tables{{numbers.table(chosen)}});
    made.keyBlock = 0;
    Text notes = words.say("identify.numbers-note");
    numbers.addArithmetic(made, notes, rows[chosen]);
    made.blocks.emplace_back(note(std::move(notes)));
    if (const Text shown = remark(words, rows[chosen]); !shown.empty())
      scene.sentence = then(scene.sentence, shown);
    for (const EffectRow& row : rows) {
      if (row.formula) continue;
      scene.sentence = then(scene.sentence, words.say("identify.no-number", {words.findings(row.settings)}));
      break;
    }
    const double all = cellCount(sizesOf(network, unionOf(about.query.exposure, about.query.outcome)));
    if (all > kMostEstimandRows || cellCount(sizesOf(network, about.query.exposure)) > kMostSettings)
      made.blocks.emplace_back(note(words.say("identify.first-rows")));
  }
  if (numbers.fault()) {
    // Right under the table, whose dashes it explains.
    made.blocks.emplace(made.blocks.begin() + (rows.empty() ? 0 : 1),
                        callout(describe(*numbers.fault(), words.language()), Tone::Focus));
  }
  return made;
}

}  // namespace bayesball
