#include "core/views/inference/elimination_notation.h"

#include <algorithm>
#include <utility>

#include "core/base/strings.h"

namespace bayesball {
namespace {

using Kind = EliminationStep::Kind;
using Origin = TracedFactor::Origin;

constexpr int kMostTerms = 8;
constexpr int kMostBracedTerms = 4;  // A brace cannot break across lines.
constexpr std::size_t kMostLines = 24;

Formula indexed(std::string_view letter, int index) {
  return math::script(math::symbol(letter), math::number(std::to_string(index)));
}

Formula braced(Formula content, Formula label) {
  return math::toned(math::underbrace(std::move(content), std::move(label)), Tone::Focus);
}

Formula listed(Formula first, Formula second) {
  if (first.empty() || second.empty()) return first.empty() ? second : first;
  return math::list({std::move(first), std::move(second)});
}

/// Ids are unique in a scene, so a term can be chosen only where it is written last.
void dropRepeatedIds(Formula& formula, std::vector<std::string>& seen) {
  if (std::ranges::find(seen, formula.id) != seen.end()) formula.id.clear();
  if (!formula.id.empty()) seen.push_back(formula.id);
  for (Formula& child : formula.children) dropRepeatedIds(child, seen);
}

}  // namespace

EliminationNotation::EliminationNotation(std::shared_ptr<const Network> model, Language language,
                                         EliminationTrace trace)
    : model_(std::move(model)),
      words_(*model_, language),
      trace_(std::make_shared<const EliminationTrace>(std::move(trace))) {
  for (NodeId node = 0; node < model_->size(); ++node) {
    if (model_->variables[node].isFixed()) fixed_.push_back(node);
  }
}

EliminationPick EliminationNotation::readPick(std::string_view pick, int step) const {
  const std::vector<TracedFactor>& factors = trace_->factors;
  const auto made = static_cast<double>(
      std::ranges::count_if(factors, [&](const TracedFactor& factor) { return factor.madeAt <= step; }));
  EliminationPick chosen;
  if (const auto factor = pickedNumber(pick, "term-", made)) chosen.factors = {*factor};
  if (const auto node = pickedNumber(pick, "about-", model_->size())) {
    for (const int factor : trace_->steps[0].outputs) {
      if (contains(factors[factor].table.scope, *node) && std::ssize(chosen.factors) < kMostTerms)
        chosen.factors.push_back(factor);
    }
  }
  const std::size_t dash = pick.rfind('-');
  if (const auto factor = pickedNumber(pick.substr(0, dash), "cell-", made); factor && trace_->evaluated) {
    const auto cell =
        pickedNumber(pick.substr(dash), "-", static_cast<double>(factors[*factor].table.values.size()));
    if (cell) chosen = {{*factor}, TracedCell{*factor, static_cast<std::size_t>(*cell)}};
  }
  return chosen;
}

std::string EliminationNotation::pickOf(NodeId node, int step) const {
  if (model_->undirected) return "about-" + std::to_string(node);
  std::string id;
  for (int index = 0; index < std::ssize(trace_->factors) && trace_->factors[index].madeAt <= step; ++index) {
    const TracedFactor& factor = trace_->factors[index];
    if (factor.source == node && (factor.origin == Origin::Table || factor.origin == Origin::Restricted))
      id = "term-" + std::to_string(index);
  }
  return id;
}

Formula EliminationNotation::arguments(const NodeSet& nodes, const Evidence& held) const {
  const auto findingOf = [&](NodeId node) { return std::ranges::find(held, node, &Finding::variable); };
  if (std::ranges::all_of(nodes, [&](NodeId node) { return findingOf(node) == held.end(); }))
    return briefValues(*model_, words_, nodes);
  std::vector<Formula> items;
  for (const NodeId node : nodes) {
    if (std::ssize(items) == Narrator::kLongestList / 2 && node != nodes.back()) {
      items.push_back(math::number("…"));
      break;
    }
    const auto finding = findingOf(node);
    const bool named = finding != held.end() && model_->stateCount(node) > 0;
    items.push_back(named ? words_.findings({*finding}) : words_.value(node));
  }
  return math::list(std::move(items));
}

Formula EliminationNotation::evidence() const {
  NodeSet observed;
  for (const Finding& finding : trace_->query.evidence) observed.push_back(finding.variable);
  return arguments(observed, trace_->query.evidence);
}

Formula EliminationNotation::answerTerm(const Formula& targets) const {
  const Formula fixed = briefValues(*model_, words_, fixed_);
  if (!targets.empty()) return math::probability(targets, listed(evidence(), fixed));
  if (!model_->undirected) return math::probability(evidence(), fixed);
  if (trace_->query.evidence.empty()) return math::symbol("Z");
  return math::row({math::term({math::symbol("Z")}), math::probability(evidence(), fixed)});
}

Formula EliminationNotation::question() const { return answerTerm(words_.variables(trace_->query.targets)); }

Formula EliminationNotation::modelTerm(const TracedFactor& factor, const Evidence& held) const {
  if (model_->undirected) {
    const TracedFactor& potential = factor.inputs.empty() ? factor : trace_->factors[factor.inputs[0]];
    return math::apply(indexed("ψ", factor.source + 1), arguments(potential.table.scope, held));
  }
  return math::probability(arguments({factor.source}, held),
                           arguments(model_->dag.parents(factor.source), held));
}

Formula EliminationNotation::term(int factor) const {
  const TracedFactor& traced = trace_->factors[factor];
  const NodeSet& scope = traced.table.scope;
  switch (traced.origin) {
    case Origin::Table:
    case Origin::Potential:
      return modelTerm(traced, {});
    case Origin::Restricted:
      return modelTerm(traced, trace_->query.evidence);
    case Origin::Quotient:
      return answerTerm(briefValues(*model_, words_, scope));
    default:
      const Formula name = indexed(traced.origin == Origin::Product ? "g" : "f", traced.source);
      if (factor == trace_->total) return answerTerm({});
      return scope.empty() ? math::term({name}) : math::apply(name, briefValues(*model_, words_, scope));
  }
}

Formula EliminationNotation::entry(TracedCell at) const {
  const TracedFactor& factor = trace_->factors[at.factor];
  const NodeSet& scope = factor.table.scope;
  Evidence held;
  std::vector<Formula> states;
  for (const int state : statesOfCell(factor.table.sizes, at.cell)) {
    held.push_back({scope[held.size()], state});
    states.push_back(math::word(words_.stateName(held.back().variable, state)));
  }
  if (factor.origin == Origin::Quotient) return answerTerm(arguments(scope, held));
  if (factor.origin == Origin::Product || factor.origin == Origin::Sum) {
    if (scope.empty()) return term(at.factor);
    return math::apply(indexed(factor.origin == Origin::Product ? "g" : "f", factor.source),
                       math::list(std::move(states)));
  }
  if (factor.origin == Origin::Restricted)
    held.insert(held.end(), trace_->query.evidence.begin(), trace_->query.evidence.end());
  return modelTerm(factor, held);
}

TracedCell EliminationNotation::headline() const {
  const Factor& table = trace_->factors[trace_->answer].table;
  TracedCell best{trace_->answer, leadingCell(*model_, table.scope)};
  if (std::ranges::all_of(table.scope,
                          [&](NodeId node) { return affirmativeState(model_->variables[node]).has_value(); }))
    return best;
  for (std::size_t cell = 0; cell < table.values.size(); ++cell) {
    const Quantity candidate = quantityAt(*trace_, {trace_->answer, cell});
    if (candidate.power == 0 &&
        (quantityAt(*trace_, best).power != 0 || candidate.value > table.values[best.cell]))
      best.cell = cell;
  }
  return best;
}

Formula EliminationNotation::conclusion() const {
  const NodeSet& scope = trace_->factors[trace_->answer].table.scope;
  if (!trace_->evaluated) return equationFormula(line(static_cast<int>(trace_->steps.size()) - 1));
  const TracedCell at = headline();
  Evidence held;
  for (const int state : statesOfCell(sizesOf(*model_, scope), at.cell))
    held.push_back({scope[held.size()], state});
  Formula event = arguments(scope, held);
  // A labelled yes/no variable names an event: P(late).
  if (scope.size() == 1 && model_->stateCount(scope[0]) == 2 &&
      affirmativeState(model_->variables[scope[0]])) {
    const std::string label = words_.label(scope[0]);
    const bool unique =
        std::ranges::count(model_->variables, model_->variables[scope[0]].label, &Variable::label) == 1;
    if (unique && !label.empty()) event = math::word(label);
  }
  Quantity value = quantityAt(*trace_, at);
  Formula row;
  append(row, answerTerm(event));
  append(row, math::row({equalsSign(isExact(value)), numeral(value)}));
  if (value.exact && value.exact->denominator != 1) {
    value.exact.reset();
    append(row, math::row({equalsSign(isExact(value)), numeral(value)}));
  }
  return row;
}

Formula EliminationNotation::leftSide(int step) const {
  const EliminationQuery& query = trace_->query;
  const Formula targets = briefValues(*model_, words_, query.targets);
  if (trace_->steps[step].kind >= Kind::Normalise) return answerTerm(targets);
  NodeSet observed;
  for (const Finding& finding : query.evidence) observed.push_back(finding.variable);
  const bool restricted = trace_->steps[step].kind >= Kind::Restrict;
  const Formula of = listed(targets, restricted ? evidence() : briefValues(*model_, words_, observed));
  if (of.empty()) return math::symbol("Z");
  const Formula joint = math::probability(of, briefValues(*model_, words_, fixed_));
  return model_->undirected && query.targets.empty() ? math::row({math::term({math::symbol("Z")}), joint})
                                                     : joint;
}

Formula EliminationNotation::product(const std::vector<int>& factors, int most,
                                     const EliminationPick& pick) const {
  std::vector<int> kept;
  for (int i = 0; i < std::ssize(factors); ++i) {
    if (contains(pick.factors, factors[i])) kept.push_back(i);
  }
  return productOf(static_cast<int>(factors.size()), most, kept, [&](int i) {
    Formula written = term(factors[i]);
    written.id = "term-" + std::to_string(factors[i]);
    written.lit = contains(kept, i);
    return written;
  });
}

/// The part of a line that its step works on. It stands last, inside all the other sums.
Formula EliminationNotation::workedPart(int step, const EliminationPick& pick) const {
  const EliminationStep& now = trace_->steps[step];
  const auto sum = [&](const NodeSet& nodes, Formula inner) {
    return summed(*model_, words_, nodes, std::move(inner));
  };
  if (now.kind == Kind::Restrict) return math::toned(product(now.outputs, kMostTerms, pick), Tone::Focus);
  if (now.kind == Kind::PushSum)
    return math::toned(sum(now.variables, product(now.inputs, kMostTerms, pick)), Tone::Focus);
  if (now.kind == Kind::DropBarren) {
    const std::vector<int> tables(now.inputs.rbegin(), now.inputs.rend());
    return braced(
        sum({now.variables.rbegin(), now.variables.rend()}, product(tables, kMostBracedTerms, pick)),
        math::number("1"));
  }
  const Formula result = product(now.outputs, 1, pick);
  if (now.kind == Kind::SumOut) {
    const TracedFactor& input = trace_->factors[now.inputs[0]];
    const std::vector<int>& operands = input.origin == Origin::Product ? input.inputs : now.inputs;
    return braced(sum(now.variables, product(operands, kMostBracedTerms, pick)), result);
  }
  Formula inner = math::row({braced(product(now.inputs, kMostBracedTerms, pick), result)});
  const EliminationStep& next = trace_->steps[step + 1];
  if (next.kind == Kind::Multiply)
    append(inner, product({next.inputs.begin() + 1, next.inputs.end()}, kMostTerms, pick));
  return sum(now.variables, std::move(inner));
}

Equation EliminationNotation::line(int step, const EliminationPick& pick) const {
  const std::vector<EliminationStep>& steps = trace_->steps;
  const EliminationStep& now = steps[step];
  Equation equation{leftSide(step), math::row({math::relation("=")}), false};
  if (now.kind == Kind::Answer && trace_->evaluated) {
    equation = {{}, conclusion(), false};
    std::vector<Formula>& parts = equation.right.children;
    const auto relation = std::ranges::find(parts, Formula::Kind::Relation, &Formula::kind);
    equation.left = math::row({parts.begin(), relation});
    parts.erase(parts.begin(), relation);
    equation.left.tone = equation.right.tone = Tone::Asked;
    return equation;
  }
  if (now.kind >= Kind::Normalise) {
    const int mass = trace_->total < 0 ? trace_->answer : trace_->factors[trace_->total].inputs[0];
    Formula value = product({mass}, 1, pick);
    if (trace_->total >= 0)
      value = math::fraction(std::move(value), summed(*model_, words_, now.variables, term(mass)));
    append(equation.right,
           math::toned(std::move(value), now.kind == Kind::Answer ? Tone::Asked : Tone::Focus));
    return equation;
  }

  // Outside the worked part stand the factors that neither this step nor the rest of its group touches.
  int end = step;
  const bool inGroup = now.kind >= Kind::PushSum && !now.variables.empty();
  while (inGroup && steps[end].kind != Kind::SumOut) ++end;
  std::vector<int> outside = remainingFactors(*trace_, end);
  if (step > 0) std::erase_if(outside, [&](int factor) { return trace_->factors[factor].madeAt >= step; });
  NodeSet pending = step == 0 ? now.variables : NodeSet();
  for (int later = end + 1; step > 0 && later < std::ssize(steps); ++later) {
    if (steps[later].kind == Kind::SumOut)
      pending.insert(pending.end(), steps[later].variables.begin(), steps[later].variables.end());
  }
  std::ranges::sort(pending);

  Formula inner = product(outside, kMostTerms, pick);
  if (step > 0) append(inner, workedPart(step, pick));
  if (model_->undirected && !trace_->query.targets.empty())
    equation.right += math::fraction(math::number("1"), math::symbol("Z"));
  append(equation.right, summed(*model_, words_, pending, std::move(inner)));
  return equation;
}

/// Pushing, multiplying and summing write one line between them, each over the last; a table of weights keeps
/// its own.
bool EliminationNotation::isRewritten(int step) const {
  const Kind kind = trace_->steps[step].kind;
  const Kind next = trace_->steps[step + 1].kind;
  return kind == Kind::PushSum || (kind == Kind::Multiply && next == Kind::SumOut) ||
         (kind == Kind::Normalise && !trace_->evaluated);
}

Derivation EliminationNotation::derivation(int step, const EliminationPick& pick) const {
  std::vector<int> shown{step};
  int earlier = step - 1;
  for (; earlier > 0 && shown.size() < kMostLines; --earlier) {
    if (!isRewritten(earlier)) shown.push_back(earlier);
  }
  if (step > 0) shown.push_back(0);

  Derivation written;
  std::vector<std::string> seen;
  for (const int index : shown) {
    if (index == 0 && earlier > 0)
      written.lines.push_back({{}, math::row({math::relation("="), math::number("⋯")}), true});
    Equation equation = line(index, pick);
    dropRepeatedIds(equation.right, seen);
    equation.muted = index != step;
    if (equation.muted) {
      for (Formula& part : equation.right.children) part.tone = Tone::Plain;
    }
    written.lines.push_back(std::move(equation));
  }
  std::ranges::reverse(written.lines);
  std::string before;
  for (Equation& equation : written.lines) {
    if (equation.left.empty()) continue;
    const std::string left = plainText(equation.left);
    if (std::exchange(before, left) == left) equation.left = {};
  }
  return written;
}

}  // namespace bayesball
