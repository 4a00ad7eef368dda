#include <algorithm>
#include <utility>

#include "core/views/inference/elimination_notation.h"
#include "core/views/inference/focus.h"

// The derivation: the line that each step writes, and which of the earlier lines stay.
namespace bayesball {
namespace {

using Kind = EliminationStep::Kind;
using Origin = TracedFactor::Origin;
using Stage = EliminationStep::Stage;

constexpr int kMostTermsInLine = 8;
constexpr int kMostBracedTerms = 4;  // A brace cannot break across lines.
constexpr std::size_t kMostLines = 24;
constexpr Tag kOuterSum = tagOf("outer sum");

Formula braced(Formula content, Formula label) {
  return math::toned(math::underbrace(std::move(content), std::move(label)), Tone::Focus);
}

/// Tags the max, the ∑ and the ∫ that `reduced` has just put at the start of the row.
Formula withSumTags(Formula row, Tag tag, Tag from = 0) {
  for (Formula& part : row.children) {
    if (part.kind != Formula::Kind::BigOperator || part.tag != 0) break;
    const Tag sign = tagOf(part.text);
    part.tag = within(tag, sign);
    part.from = from == 0 ? 0 : within(from, sign);
  }
  return row;
}

void listTags(const Formula& formula, std::vector<Tag>& tags) {
  if (formula.tag != 0) tags.push_back(formula.tag);
  for (const Formula& child : formula.children) listTags(child, tags);
}

/// A source may have been cut from a long product, or stand in an older line.
void keepSourcesAmong(Formula& formula, const std::vector<Tag>& tags) {
  if (std::ranges::find(tags, formula.from) == tags.end()) formula.from = 0;
  for (Formula& child : formula.children) keepSourcesAmong(child, tags);
}

/// Ids are unique in a scene, so a term can be chosen only where it is written last.
void dropRepeatedIds(Formula& formula, std::vector<std::string>& seen) {
  if (std::ranges::find(seen, formula.id) != seen.end()) formula.id.clear();
  if (!formula.id.empty()) seen.push_back(formula.id);
  for (Formula& child : formula.children) dropRepeatedIds(child, seen);
}

/// Pushing, multiplying and summing write one line between them, each over the last; a table of weights keeps
/// its own.
bool isRewritten(const EliminationTrace& trace, int step) {
  const EliminationStep& now = trace.steps[step];
  if (now.stage != Stage::None || now.kind == Kind::Answer) return false;
  return now.kind == Kind::PushSum || (now.kind == Kind::Normalise && !trace.evaluated) ||
         (now.kind == Kind::Multiply && trace.steps[step + 1].kind == Kind::SumOut);
}

/// A line is known by the step that writes it last.
Tag lineTag(const EliminationTrace& trace, int step) {
  while (isRewritten(trace, step)) ++step;
  return tagOf("line", step);
}

}  // namespace

Formula EliminationNotation::reduced(const NodeSet& nodes, Formula body) const {
  NodeSet added;
  NodeSet compared;
  for (const NodeId node : nodes) (maximised_[node] ? compared : added).push_back(node);
  Formula row = summed(*model_, words_, added, std::move(body));
  if (!compared.empty()) row.children.insert(row.children.begin(), maxSign(*model_, words_, compared));
  return row;
}

Formula EliminationNotation::leftSide(int step, const Evidence& held) const {
  const EliminationQuery& query = trace_->query;
  const Formula targets = arguments(query.targets, held);
  if (trace_->steps[step].kind >= Kind::Normalise && !maximises()) return answerTerm(targets);
  NodeSet observed;
  for (const Finding& finding : query.evidence) observed.push_back(finding.variable);
  const bool restricted = trace_->steps[step].kind >= Kind::Restrict;
  const Formula of = math::both(targets, restricted ? evidence()
                                                    : math::both(briefValues(*model_, words_, observed),
                                                                 reportsOf(words_, query.likelihoods)));
  if (of.empty()) return math::symbol("Z");
  const Formula joint = math::probability(of, conditions());
  if (maximises()) return reduced(query.targets, joint);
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
    const TracedFactor& factor = trace_->factors[factors[i]];
    Formula written = math::tagged(term(factors[i]), termTag(factors[i]),
                                   factor.origin == Origin::Restricted ? termTag(factor.inputs[0]) : 0);
    written.id = "term-" + std::to_string(factors[i]);
    written.lit = contains(kept, i);
    return written;
  });
}

/// The part of a line that its step works on. It stands last, inside all the other sums.
Formula EliminationNotation::workedPart(int step, Tag sumTag, const EliminationPick& pick) const {
  const EliminationStep& now = trace_->steps[step];
  const auto sum = [&](const NodeSet& nodes, Formula inner) {
    return withSumTags(reduced(nodes, std::move(inner)), sumTag, kOuterSum);
  };
  if (now.kind == Kind::Restrict)
    return math::toned(product(now.outputs, kMostTermsInLine, pick), Tone::Focus);
  if (now.kind == Kind::PushSum)
    return math::toned(sum(now.variables, product(now.inputs, kMostTermsInLine, pick)), Tone::Focus);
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
    append(inner, product({next.inputs.begin() + 1, next.inputs.end()}, kMostTermsInLine, pick));
  return sum(now.variables, std::move(inner));
}

Equation EliminationNotation::line(int step, const EliminationPick& pick) const {
  const std::vector<EliminationStep>& steps = trace_->steps;
  const EliminationStep& now = steps[step];
  if (now.stage != Stage::None) return writtenLine(step);
  Equation equation{leftSide(step), math::row({math::relation("=")}), false};
  if (now.kind == Kind::Answer && maximises()) {
    const Formula scale =
        model_->undirected ? math::fraction(math::number("1"), math::symbol("Z")) : Formula();
    append(equation.right, scale);
    append(equation.right, product({trace_->answer}, 1, pick));
    if (!trace_->evaluated) return equation;
    const Quantity greatest = quantityAt(*trace_, {trace_->answer, 0});
    equation.right += equalsSign(isExact(greatest));
    equation.right +=
        math::toned(scale.empty() ? numeral(greatest) : math::fraction(numeral(greatest), math::symbol("Z")),
                    Tone::Asked);
    return equation;
  }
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
  if (step == 0 && maximises())
    pending.insert(pending.end(), trace_->query.targets.begin(), trace_->query.targets.end());
  for (int later = end + 1; step > 0 && later < std::ssize(steps); ++later) {
    if (steps[later].kind == Kind::SumOut)
      pending.insert(pending.end(), steps[later].variables.begin(), steps[later].variables.end());
  }
  std::ranges::sort(pending);

  Formula inner = product(outside, kMostTermsInLine, pick);
  if (step > 0) append(inner, workedPart(step, tagOf("sum", end), pick));
  if (model_->undirected && !trace_->query.targets.empty())
    equation.right += math::fraction(math::number("1"), math::symbol("Z"));
  append(equation.right, withSumTags(reduced(pending, std::move(inner)), kOuterSum));
  return equation;
}

Derivation EliminationNotation::derivation(int step, const EliminationPick& pick) const {
  std::vector<int> shown{step};
  int earlier = step - 1;
  for (; earlier > 0 && shown.size() < kMostLines; --earlier) {
    if (!isRewritten(*trace_, earlier)) shown.push_back(earlier);
  }
  if (step > 0) shown.push_back(0);

  Derivation written;
  std::vector<std::string> seen;
  for (const int index : shown) {
    if (index == 0 && earlier > 0)
      written.lines.push_back({{}, math::row({math::relation("="), math::number("⋯")}), true, tagOf("gap")});
    Equation equation = line(index, pick);
    dropRepeatedIds(equation.right, seen);
    equation.muted = index != step;
    equation.tag = lineTag(*trace_, index);
    for (Formula& part : equation.right.children) {
      if (equation.muted && part.tone == Tone::Focus) part.tone = Tone::Plain;
    }
    written.lines.push_back(std::move(equation));
  }
  std::ranges::reverse(written.lines);
  std::string before;
  std::vector<Tag> above;
  for (Equation& equation : written.lines) {
    std::vector<Tag> near = std::exchange(above, {});
    listTags(equation.right, above);
    near.insert(near.end(), above.begin(), above.end());
    keepSourcesAmong(equation.right, near);
    if (equation.left.empty()) continue;
    const std::string left = plainText(equation.left);
    if (std::exchange(before, left) == left) equation.left = {};
  }
  return written;
}

}  // namespace bayesball
