#include "core/views/inference/elimination_notation.h"

#include <algorithm>
#include <utility>

#include "core/base/sort.h"
#include "core/base/strings.h"
#include "core/views/inference/focus.h"

namespace bayesball {
namespace {

using Kind = EliminationStep::Kind;
using Origin = TracedFactor::Origin;

constexpr int kMostPicked = 8;

Formula indexed(std::string_view letter, int index) {
  return math::script(math::symbol(letter), math::number(std::to_string(index)));
}

/// Each list holds more than a term shows, so that the term knows when to end in an ellipsis.
std::vector<NodeSet> findingsInFactors(const EliminationTrace& trace) {
  constexpr std::size_t kMostKept = (Narrator::kLongestList / 2) + 2;
  std::vector<NodeSet> findings;
  for (const TracedFactor& factor : trace.factors) {
    NodeSet own;
    for (const int input : factor.inputs) {
      const bool restricted = factor.origin == Origin::Restricted;
      for (const NodeId node : restricted ? trace.factors[input].table.scope : findings[input]) {
        if (own.size() < kMostKept && !contains(own, node) && !contains(factor.table.scope, node))
          own.push_back(node);
      }
    }
    heapSort(own);
    findings.push_back(std::move(own));
  }
  return findings;
}

}  // namespace

EliminationNotation::EliminationNotation(std::shared_ptr<const Network> model, Language language,
                                         EliminationTrace trace, Evidence settings)
    : model_(std::move(model)),
      words_(*model_, language),
      trace_(std::make_shared<const EliminationTrace>(std::move(trace))),
      settings_(std::move(settings)) {
  for (NodeId node = 0; node < model_->size(); ++node) {
    if (model_->variables[node].isFixed()) fixed_.push_back(node);
  }
  maximised_ = maskOf(maximises() ? trace_->query.targets : NodeSet(), model_->size());
  if (words_.notation() == Notation::Cs188) findingsIn_ = findingsInFactors(*trace_);
}

EliminationPick EliminationNotation::readPick(std::string_view pick, int step) const {
  const std::vector<TracedFactor>& factors = trace_->factors;
  const auto made = static_cast<double>(
      std::ranges::count_if(factors, [&](const TracedFactor& factor) { return factor.madeAt <= step; }));
  EliminationPick chosen;
  if (const auto factor = pickedNumber(pick, "term-", made)) chosen.factors = {*factor};
  if (const auto node = pickedNumber(pick, "about-", model_->size())) {
    for (const int factor : trace_->steps[0].outputs) {
      if (contains(factors[factor].table.scope, *node) && std::ssize(chosen.factors) < kMostPicked)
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
  for (int done = 0; done <= step && done < std::ssize(trace_->steps); ++done) {
    const EliminationStep& sum = trace_->steps[done];
    if (sum.kind == Kind::SumOut && sum.variables[0] == node) return "term-" + std::to_string(sum.outputs[0]);
  }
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
    items.push_back(finding == held.end()           ? words_.value(node)
                    : model_->stateCount(node) == 0 ? words_.state(*finding)
                                                    : words_.findings({*finding}));
  }
  return math::list(std::move(items));
}

Formula EliminationNotation::evidence() const {
  NodeSet observed;
  for (const Finding& finding : trace_->query.evidence) observed.push_back(finding.variable);
  return math::both(arguments(observed, trace_->query.evidence),
                    reportsOf(words_, trace_->query.likelihoods));
}

Formula EliminationNotation::conditions(Formula seen) const {
  return math::both(doingOf(words_, settings_),
                    math::both(std::move(seen), briefValues(*model_, words_, fixed_)));
}

Formula EliminationNotation::answerTerm(const Formula& targets) const {
  if (!targets.empty()) return math::probability(targets, conditions(evidence()));
  if (!model_->undirected) return math::probability(evidence(), conditions());
  if (evidence().empty()) return math::symbol("Z");
  return math::row({math::term({math::symbol("Z")}), math::probability(evidence(), conditions())});
}

Formula EliminationNotation::question() const { return answerTerm(words_.variables(trace_->query.targets)); }

Formula EliminationNotation::modelTerm(const TracedFactor& factor, const Evidence& held) const {
  if (factor.origin == Origin::Likelihood)
    return math::apply(math::symbol("λ"), arguments({factor.source}, held));
  if (model_->undirected) {
    const TracedFactor& potential = factor.inputs.empty() ? factor : trace_->factors[factor.inputs[0]];
    return math::apply(indexed("ψ", factor.source + 1), arguments(potential.table.scope, held));
  }
  Evidence known = held;
  known.insert(known.end(), settings_.begin(), settings_.end());
  return math::probability(arguments({factor.source}, held),
                           arguments(model_->dag.parents(factor.source), known));
}

Tone EliminationNotation::toneOf(int factor) const {
  const TracedFactor& traced = trace_->factors[factor];
  return traced.origin == Origin::Sum && factor != trace_->total ? seriesTone(traced.source) : Tone::Plain;
}

Formula EliminationNotation::madeTerm(int factor, Formula scope) const {
  if (factor == trace_->total) return answerTerm({});
  const TracedFactor& traced = trace_->factors[factor];
  const Formula name = indexed(traced.origin == Origin::Product ? "g" : "f", traced.source);
  if (!findingsIn_.empty())
    scope = math::both(std::move(scope), arguments(findingsIn_[factor], trace_->query.evidence));
  return math::toned(scope.empty() ? math::term({name}) : math::apply(name, std::move(scope)),
                     toneOf(factor));
}

Formula EliminationNotation::term(int factor) const {
  const TracedFactor& traced = trace_->factors[factor];
  const NodeSet& scope = traced.table.scope;
  switch (traced.origin) {
    case Origin::Table:
    case Origin::Potential:
    case Origin::Likelihood:
      return modelTerm(traced, {});
    case Origin::Restricted:
      return modelTerm(traced, trace_->query.evidence);
    case Origin::Quotient:
      return answerTerm(briefValues(*model_, words_, scope));
    default:
      return madeTerm(factor, briefValues(*model_, words_, scope));
  }
}

Formula EliminationNotation::term(int factor, Evidence held) const {
  const TracedFactor& traced = trace_->factors[factor];
  if (traced.origin == Origin::Product || traced.origin == Origin::Sum)
    return madeTerm(factor, arguments(traced.table.scope, held));
  held.insert(held.end(), trace_->query.evidence.begin(), trace_->query.evidence.end());
  return modelTerm(traced, held);
}

Evidence EliminationNotation::statesAt(TracedCell at) const {
  const Factor& table = trace_->factors[at.factor].table;
  Evidence held;
  for (const int state : statesOfCell(table.sizes, at.cell))
    held.push_back({table.scope[held.size()], state});
  return held;
}

Formula EliminationNotation::entry(TracedCell at) const {
  const TracedFactor& factor = trace_->factors[at.factor];
  Evidence held = statesAt(at);
  if (factor.origin == Origin::Quotient) return answerTerm(arguments(factor.table.scope, held));
  if (factor.origin == Origin::Product || factor.origin == Origin::Sum) {
    std::vector<Formula> states;
    for (const Finding finding : held) states.push_back(words_.state(finding));
    return madeTerm(at.factor, math::list(std::move(states)));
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

std::string EliminationNotation::eventName() const {
  const NodeSet& targets = trace_->query.targets;
  if (targets.size() != 1 || !evidence().empty()) return {};
  if (words_.notation() == Notation::Subscript || words_.notation() == Notation::Cs188) return {};
  const Variable& asked = model_->variables[targets[0]];
  const bool unique = std::ranges::count(model_->variables, asked.label, &Variable::label) == 1;
  return unique && asked.states.size() == 2 && affirmativeState(asked) ? words_.label(targets[0]) : "";
}

Formula EliminationNotation::conclusion() const {
  if (!trace_->evaluated) return equationFormula(line(static_cast<int>(trace_->steps.size()) - 1));
  const TracedCell at = headline();
  const std::string name = eventName();
  const Formula event =
      name.empty() ? arguments(trace_->factors[at.factor].table.scope, statesAt(at)) : math::word(name);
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

}  // namespace bayesball
