// One step of variable elimination by hand: the factors, the new scope, and a cell.

#include <utility>

#include "core/practice/inference/table_problem.h"
#include "core/practice/kit/kind.h"
#include "core/scene/numbers.h"

namespace bayesball {
namespace {

constexpr Mistake kOwnTableOnly{"own-table-only"};
constexpr Mistake kEveryTable{"every-table"};
constexpr Mistake kVariableKept{"variable-kept"};
constexpr Mistake kEvidenceKept{"evidence-kept"};
constexpr Mistake kFactorNormalised{"factor-normalised"};
constexpr Mistake kNotSummed{"not-summed"};

bool isOfCell(Mistake rule) {
  return rule == kEvidenceSummed || rule == kFactorNormalised || rule == kNotSummed;
}

/// The step, right and wrong. Each wrong rule spoils just one of its three parts.
struct Step {
  const Network& network;
  const SmallGraph& graph;
  const Question& question;
  Mask observed = observedIn(question.evidence);
  Mask node = bit(question.node);

  Mask factors(Mistake rule = kNoMistake) const {
    if (rule == kOwnTableOnly) return node;
    if (rule == kEveryTable) return graph.all();
    return node | (graph.children[question.node] & ~(rule == kLeafDropped ? graph.leaves() & observed : 0));
  }

  Mask mentioned() const {
    Mask found = 0;
    for (const NodeId owner : nodesOf(factors())) found |= graph.family(owner);
    return found;
  }

  Mask scope(Mistake rule = kNoMistake) const {
    return mentioned() & ~(rule == kVariableKept ? 0 : node) & ~(rule == kEvidenceKept ? 0 : observed);
  }

  Evidence states() const {
    Evidence all = question.event;
    all.insert(all.end(), question.evidence.begin(), question.evidence.end());
    return all;
  }

  /// The product at one state of the eliminated variable.
  double term(int state) const {
    Evidence at = states();
    at.push_back({question.node, state});
    return sumOfProducts(network, factors(), at, 0);
  }

  double cell(Mistake rule = kNoMistake) const {
    if (rule == kNotSummed) return term(0);
    const double value = sumOfProducts(network, factors(), states(),
                                       node | (rule == kEvidenceSummed ? observed & mentioned() : 0));
    if (rule != kFactorNormalised || value == 0) return value;
    return value / sumOfProducts(network, factors(), states(), node | scope());
  }
};

class EliminationProblem final : public TableProblem {
 public:
  using TableProblem::TableProblem;

  std::vector<Mistake> rules() const override {
    return {kLeafDropped,  kOwnTableOnly,   kEveryTable,       kVariableKept,
            kEvidenceKept, kEvidenceSummed, kFactorNormalised, kNotSummed};
  }

  Answer answerBy(Mistake rule) const override {
    Answer answer = nodesAnswer(step_.scope(rule));
    answer.factors = nodesOf(step_.factors(rule));
    answer.number = isOfCell(rule) ? precision_.slipText(step_.cell(rule)) : precision_.keyText(step_.cell());
    return answer;
  }

  /// The later parts follow from the earlier, so only the first wrong part is held against a rule.
  bool accepts(const Answer& answer, Mistake rule) const override {
    const Mask factors = bitsOf(answer.factors);
    const Mask scope = bitsOf(answer.nodes);
    if (factors != step_.factors()) return factors == step_.factors(rule);
    if (scope != step_.scope()) return scope == step_.scope(rule);
    if (!isOfCell(rule)) return precision_.isNear(answer.number, step_.cell());
    if (rule != kNotSummed) return precision_.isSlip(answer.number, step_.cell(rule), step_.cell());
    for (int state = 0; state < network.stateCount(question.node); ++state) {
      if (precision_.isSlip(answer.number, step_.term(state), step_.cell())) return true;
    }
    return false;
  }

  double partialCredit(const Answer& answer) const override {
    return ((bitsOf(answer.factors) == step_.factors() ? 1 : 0) +
            (bitsOf(answer.nodes) == step_.scope() ? 1 : 0) +
            (precision_.isNear(answer.number, step_.cell()) ? 1 : 0)) /
           3.0;
  }

  /// In practice the first two parts can be checked before there is a number. An instructor's question is
  /// answered whole, so that a refusal tells nothing of them.
  std::optional<Error> refusal(const Answer& answer) const override {
    if (answer.factors.empty()) return fail(ErrorCode::InvalidQuestion, "practice.needs-factors").error();
    if (exercise.recipe.question) return TableProblem::refusal(answer);
    if (bitsOf(answer.factors) != step_.factors() || bitsOf(answer.nodes) != step_.scope())
      return std::nullopt;
    if (answer.number.empty()) return fail(ErrorCode::InvalidQuestion, "practice.needs-cell").error();
    return TableProblem::refusal(answer);
  }

  ProblemStatement statement() const override {
    Text prompt = say("practice.elimination", {name(question.node)});
    if (observed_ != 0)
      prompt = then(say("practice.evidence-is", {narrator.findings(question.evidence)}), prompt);
    const Text parts = question.event.empty()
                           ? say("practice.elimination-parts-plain")
                           : say("practice.elimination-parts", {narrator.findings(question.event)});
    return {.prompt = then(std::move(prompt), parts),
            .question = say("practice.elimination-short", {name(question.node)}),
            .figure = marked(),
            .blocks = tablesOf(graph.all()),
            .instruction =
                then(wording.prompt.empty() ? Text() : parts, precision_.instruction(narrator.language()))};
  }

  std::vector<Text> hints() const override {
    return {say("practice.hint-factors", {name(question.node)}),
            say("practice.hint-scope", {name(question.node)}),
            say("practice.hint-sum", {math::row({newCell(), working().lines[0].right})})};
  }

  Remark fault(const Answer& answer, Mistake rule) const override {
    Remark remark{{}, marked()};
    const Mask wrongFactors = bitsOf(answer.factors) ^ step_.factors();
    const Mask wrongScope = bitsOf(answer.nodes) ^ step_.scope();
    NodeId blamed = firstOf(wrongFactors != 0 ? wrongFactors : wrongScope);
    if (wrongFactors != 0) {
      const bool needed = has(step_.factors(), blamed);
      remark.text = say(needed ? "practice.table-needed" : "practice.table-unneeded",
                        {table(blamed), name(question.node)});
      if (rule == kLeafDropped) remark.text = then(remark.text, say("practice.slip-leaf", {name(blamed)}));
      if (needed && blamed != question.node) markTrail(remark.figure, {question.node, blamed}, Tone::Bad);
    } else if (wrongScope != 0) {
      const char* key = blamed == question.node      ? "practice.scope-summed"
                        : has(observed_, blamed)     ? "practice.scope-observed"
                        : has(step_.scope(), blamed) ? "practice.scope-missing"
                                                     : "practice.scope-extra";
      remark.text = then(say("practice.factors-right"), say(key, {name(blamed)}));
    } else {
      const char* key = rule == kEvidenceSummed     ? "practice.cell-restricted"
                        : rule == kFactorNormalised ? "practice.cell-unnormalised"
                                                    : "practice.cell-terms";
      const Text rounded = precision_.roundedTooFar(answer.number, step_.cell(), narrator.language());
      remark.text = then(say("practice.scope-right"),
                         rule == kNoMistake && !rounded.empty() ? rounded : say(key, {name(question.node)}));
      blamed = rule == kEvidenceSummed ? firstOf(observed_ & step_.mentioned()) : question.node;
    }
    mark(remark.figure, bit(blamed), Tone::Bad);
    return remark;
  }

  Solution solution(const Answer& /*answer*/) const override {
    Formula tables;
    for (const NodeId owner : nodesOf(step_.factors())) tables += table(owner);
    Remark reason{say("practice.elimination-reason", {name(question.node)}), marked()};
    mark(reason.figure, step_.scope(), Tone::Good, "practice.is-in-scope");
    return {Text(tables) + "; " + set(step_.scope()) + "; " +
                math::row({newCell(), precision_.equals(step_.cell())}),
            std::move(reason),
            {working()}};
  }

  WorkedExample workedExample() const override {
    // The view needs something to ask about. Any other variable will do, as the first sum is the same.
    Mask targets = observedIn(question.event);
    if (targets == 0) targets = graph.all() & ~observed_ & ~step_.node;
    if (targets == 0) return {};
    if (exercise.recipe.question) targets = step_.scope() != 0 ? step_.scope() : bit(firstOf(targets));
    return marginalizing(network, question, nodesOf(targets), Until::FirstSum, {question.node});
  }
  Text traceNote() const override {
    return workedExample().view.empty() ? Text() : say("practice.trace-elimination", {newCell()});
  }

 private:
  Figure marked() const {
    Figure figure = scenery();
    mark(figure, step_.node, Tone::Focus, "practice.is-eliminated");
    return figure;
  }

  Formula newCell() const {
    Evidence at = question.event;
    std::erase_if(at, [&](const Finding& finding) { return !has(step_.scope(), finding.variable); });
    return at.empty() ? math::symbol("τ") : math::apply(math::symbol("τ"), narrator.findings(at));
  }

  Derivation working() const {
    Derivation lines;
    appendSum(lines, newCell(), step_.factors(), step_.states(), step_.node);
    return lines;
  }

  Step step_{network, graph, question};
};

Result<void> prepareElimination(Exercise& exercise) {
  const Network& network = *exercise.network;
  const SmallGraph graph(network.dag);
  const Step step{network, graph, exercise.question};
  if (auto fault = faultInNumbers(exercise, step.factors())) return std::unexpected(*fault);
  if (jointTableOver(network, step.node) != 0)
    return fail(ErrorCode::Unsupported, "own.in-joint", {network.name(exercise.question.node)});
  if (const Mask open = step.scope() & ~observedIn(exercise.question.event); open != 0)
    return fail(ErrorCode::InvalidQuestion, "own.cell-needs-state", {network.name(firstOf(open))});
  if (statesOf(network, step.mentioned()) > kMostTerms)
    return fail(ErrorCode::TooLarge, "own.large-step",
                {network.name(exercise.question.node), countText(kMostTerms)});
  return {};
}

Fit poseElimination(Draft& draft) {
  const SmallGraph& graph = draft.graph;
  Question& question = draft.question;
  question.node = drawFrom(graph.all() & ~graph.leaves(), draft.random);
  if (question.node == kNoNode) return Fit::Unusable;
  const Mask observed =
      drawSome(graph.children[question.node], draft.level > 1 && graph.size > 2 ? 1 : 0, draft.random);
  question.evidence = drawStates(draft.network, observed, draft.random);
  // Every other variable gets a state, so that the cell's address does not give the scope away.
  question.event = drawStates(draft.network, graph.all() & ~observed & ~bit(question.node), draft.random);
  const Step step{draft.network, graph, question};
  if (step.scope() == 0) return Fit::Unusable;
  const Mask relevant = graph.withAncestors(observed);
  if (sumOfProducts(draft.network, relevant, question.evidence, relevant & ~observed) == 0)
    return Fit::Unusable;
  const double cell = step.cell();
  if (!toldApart(cell / 4, 0) || !toldApart(cell, step.cell(kNotSummed))) return Fit::WellPosed;
  const bool ideal = step.factors() != graph.all() && countOf(step.factors()) == (draft.level == 3 ? 3 : 2) &&
                     (draft.level == 1 || toldApart(cell, step.cell(kFactorNormalised)));
  return ideal ? Fit::Ideal : Fit::InStratum;
}

constexpr Sizes kEliminationSizes[] = {{1, {{3, 0}, {4, 0}, {4, 1}}}, {2, {{3, 0, 1}, {4, 0}, {4, 1}}}};

}  // namespace

extern const Kind kEliminationKind{.id = "elimination",
                                   .since = 1,
                                   .place = 120,
                                   .form = AnswerForm::Elimination,
                                   .questionKeys = "node evidence event",
                                   .content = Content::Tables,
                                   .mostOwnNodes = 5,
                                   .sizes = kEliminationSizes,
                                   .pose = poseElimination,
                                   .open = problemOf<EliminationProblem>,
                                   .optionalKeys = "evidence event",
                                   .prepare = prepareElimination};

}  // namespace bayesball
