// The probability with which Gibbs sampling draws a state, given the states of the other variables.

#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "core/inference/engine/posterior.h"
#include "core/inference/sampling/conditionals.h"
#include "core/model/question.h"
#include "core/practice/sampling/sample_problem.h"
#include "core/scene/numbers.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {
namespace {

constexpr Mistake kParentsOnly{"parents-only"};
constexpr Mistake kChildrenOnly{"children-only"};
constexpr Mistake kCoParentsForgotten{"blanket-neighbours"};
constexpr Mistake kFactorLeftOut{"factor-left-out"};

/// The view's steps up to the conditional: the method, the state, the blanket and the products.
constexpr int kStepsShown = 4;

Mask blanketIn(const SmallGraph& graph, NodeId node) {
  Mask blanket = graph.neighbours(node);
  for (const NodeId child : nodesOf(graph.children[node])) blanket |= graph.parents[child];
  return blanket & ~bit(node);
}

/// The arithmetic, right and wrong. The question gives the state of the whole blanket.
class Redraw {
 public:
  Redraw(const Network& network, const Question& question)
      : asked(question.event[0]),
        states(statesByNode(network, question.evidence)),
        factors(Conditionals(network).factorsAt(asked.variable, states)) {}

  /// Of the factors' entries for one state, without the factor at `omitted`.
  double product(int state, int omitted = -1) const {
    double value = 1;
    for (int i = 0; i < count(); ++i) value *= i == omitted ? 1 : factors[i].values[state];
    return value;
  }
  double total(int omitted = -1) const {
    double sum = 0;
    for (int state = 0; state < stateCount(); ++state) sum += product(state, omitted);
    return sum;
  }
  double share(int omitted = -1) const { return product(asked.state, omitted) / total(omitted); }
  int count() const { return static_cast<int>(factors.size()); }
  int stateCount() const { return static_cast<int>(factors[0].values.size()); }

  Finding asked;
  std::vector<int> states;
  std::vector<BlanketFactor> factors;  ///< In a directed model, the variable's own table first.
};

/// The first factor whose omission is not some other mistake; `count` if there is none.
int firstOmissible(const Network& network, const Redraw& redraw) {
  const int first = network.undirected ? 0 : 1;
  return redraw.count() - first > 1 ? first : redraw.count();
}

std::vector<Reckoning> chancesOf(const Network& network, const Question& question) {
  const SmallGraph graph(network.dag);
  const Redraw redraw(network, question);
  const auto [node, state] = redraw.asked;
  const bool hasChildren = graph.children[node] != 0;
  double byNeighbours = kNoBearing;
  if (blanketIn(graph, node) != graph.neighbours(node)) {
    Evidence near = question.evidence;
    std::erase_if(near, [&](Finding finding) { return !has(graph.neighbours(node), finding.variable); });
    byNeighbours = massOf(network, graph, together(question.event, near)) / massOf(network, graph, near);
  }
  const int omitted = firstOmissible(network, redraw);
  return {{kNoMistake, redraw.share()},
          {kParentsOnly, hasChildren ? redraw.factors[0].values[state] : kNoBearing},
          {kNotNormalised, redraw.product(state)},
          {kChildrenOnly, hasChildren ? redraw.share(0) : kNoBearing},
          {kCoParentsForgotten, byNeighbours},
          {kFactorLeftOut, omitted < redraw.count() ? redraw.share(omitted) : kNoBearing},
          {kOtherState, 1 - redraw.share()}};
}

class GibbsConditional final : public SampleProblem {
 public:
  GibbsConditional(const Exercise& posed, Language language)
      : SampleProblem(posed, language, chancesOf(*posed.network, posed.question)) {}

  bool accepts(const Answer& answer, Mistake rule) const override {
    if (rule != kFactorLeftOut) return SampleProblem::accepts(answer, rule);
    for (int omitted = firstOmissible(network, redraw_); omitted < redraw_.count(); ++omitted) {
      if (precision_.isSlip(answer.number, redraw_.share(omitted), redraw_.share())) return true;
    }
    return false;
  }

  ProblemStatement statement() const override {
    return {.prompt = say("practice.gibbs", {name(node_), narrator.findings(question.evidence), event()}),
            .question = math::row({asked(), math::relation("="), math::number("?")}),
            .figure = marked(),
            .blocks = tablesOf(graph.all()),
            .instruction = precision_.instruction(narrator.language())};
  }

  std::vector<Text> hints() const override {
    return {say("practice.gibbs-hint-blanket", {name(node_), names(blanketIn(graph, node_))}),
            say("practice.gibbs-hint-terms", {event(), terms(redraw_.asked.state)}),
            say("practice.gibbs-hint-divide", {name(node_)})};
  }

  Remark fault(const Answer& answer, Mistake rule) const override {
    const Mask blamed = rule == kParentsOnly          ? graph.children[node_]
                        : rule == kChildrenOnly       ? graph.parents[node_]
                        : rule == kCoParentsForgotten ? blanketIn(graph, node_) & ~graph.neighbours(node_)
                                                      : 0;
    Remark remark{faultText("gibbs", answer, rule, {name(node_), names(blamed), event()}), marked()};
    mark(remark.figure, blamed, Tone::Bad);
    return remark;
  }

  Solution solution(const Answer& /*answer*/) const override {
    Derivation lines;
    std::vector<Formula> products;
    bool exact = true;
    for (int state = 0; state < redraw_.stateCount(); ++state) {
      std::vector<double> entries;
      for (const BlanketFactor& factor : redraw_.factors) entries.push_back(factor.values[state]);
      const double product = redraw_.product(state);
      const Formula left = math::apply(math::symbol("f"), narrator.findings({{node_, state}}));
      Formula right = math::row({math::relation("="), terms(state)});
      append(right, entries.size() > 1 ? writtenOut(entries, entries.size(), product)
                                       : math::equalsDecimal(product));
      lines.lines.push_back({left, std::move(right)});
      products.push_back(math::decimal(product));
      exact = exact && showsExactly(product);
    }
    const Formula result = precision_.equals(redraw_.share());
    Formula ratio = math::row(
        {math::relation(exact ? "=" : "≈"),
         math::fraction(products[redraw_.asked.state], math::joined(products, math::op("+"))), result});
    if (!exact) ratio.children.back().children[0] = math::relation("≈");
    lines.lines.push_back({asked(), std::move(ratio)});

    Remark reason{say("practice.gibbs-reason", {name(node_)}), marked()};
    for (const NodeId other : nodesOf(graph.all() & ~blanketIn(graph, node_) & ~bit(node_)))
      reason.figure.nodes[other].faded = true;
    return {math::row({asked(), result}), std::move(reason), {std::move(lines)}};
  }

  WorkedExample workedExample() const override {
    const std::string node = writeNodes(network, {node_});
    return {"sample",
            {{"method", "gibbs"},
             {"node", node},
             {"visit", node},
             {"shown", writeEvidence(network, question.event)},
             {"evidence", writeEvidence(network, question.evidence)},
             {"sample", writeEvidence(network, question.evidence)}},
            kStepsShown};
  }
  Text traceNote() const override { return say("computed.trace", {asked()}); }

 private:
  Formula event() const { return narrator.findings(question.event); }
  Formula asked() const { return math::probability(event(), narrator.findings(question.evidence)); }

  /// The factors that hold the variable, with it in this state.
  Formula terms(int state) const {
    std::vector<int> states = redraw_.states;
    states[node_] = state;
    Formula product;
    for (const BlanketFactor& part : redraw_.factors)
      product += network.undirected ? potentialAt(part.factor, states)
                                    : entryTerm(part.factor->scope.back(), states);
    return product;
  }

  Formula potentialAt(const SharedFactor& potential, const std::vector<int>& states) const {
    int index = 0;
    while (network.potentials[index] != potential) ++index;
    Evidence cell;
    for (const NodeId node : potential->scope) cell.push_back({node, states[node]});
    return math::apply(math::script(math::symbol("ψ"), math::number(std::to_string(index + 1))),
                       narrator.findings(cell));
  }

  /// The other variables have states for now, but are not findings.
  Figure marked() const {
    Figure figure = observing(0);
    for (const auto [node, state] : question.evidence)
      figure.nodes[node].caption = narrator.stateName(node, state);
    mark(figure, bit(node_), Tone::Asked, "practice.gibbs-is-drawn");
    return figure;
  }

  Redraw redraw_{network, question};
  NodeId node_ = redraw_.asked.variable;
};

Result<void> prepareGibbs(Exercise& exercise) {
  const Network& network = *exercise.network;
  const Question& question = exercise.question;
  if (question.event.size() != 1) return fail(ErrorCode::InvalidQuestion, "own.one-node", {"event"});
  const NodeId node = question.event[0].variable;
  const SmallGraph graph(network.dag, network.links);
  if (const Mask missing = blanketIn(graph, node) & ~observedIn(question.evidence); missing != 0) {
    return fail(ErrorCode::InvalidQuestion, "own.blanket-needs-state",
                {network.name(firstOf(missing)), network.name(node)});
  }
  if (!network.undirected) {
    const Mask tables = graph.withAncestors(observedIn(question.evidence) | bit(node));
    if (auto fault = faultInNumbers(exercise, tables)) return std::unexpected(std::move(*fault));
    return {};
  }
  if (!hasNumbers(network) || Conditionals(network).holding(node).empty())
    return fail(ErrorCode::InvalidModel, "own.no-potential", {network.name(node)});
  Engine engine({.cells = 2e6, .bytes = 5e7});  // What it does in a moment.
  if (const Result<Posterior>& possible = engine.solve(network, {}, question.evidence); !possible)
    return std::unexpected(possible.error());
  return {};
}

Fit poseGibbs(Draft& draft) {
  const SmallGraph& graph = draft.graph;
  const NodeId node = drawFrom(graph.all() & ~graph.leaves(), draft.random);
  if (node == kNoNode) return Fit::Unusable;
  Question& question = draft.question;
  question.event = drawStates(draft.network, bit(node), draft.random);
  question.evidence = drawStates(draft.network, graph.all() & ~bit(node), draft.random);
  if (massOf(draft.network, graph, question.evidence) == 0) return Fit::Unusable;

  const bool hasCoParent = blanketIn(graph, node) != graph.neighbours(node);
  const bool suitsLevel = graph.parents[node] != 0 && hasCoParent == (draft.level > 1) &&
                          countOf(graph.children[node]) == (draft.level == kHardestLevel ? 2 : 1);
  return fitOfValues(chancesOf(draft.network, question), suitsLevel);
}

constexpr Sizes kGibbsSizes[] = {{3, {{3, 0, 1}, {4, 0, 1, 1}, {5, 0, 1, 1}}}};

}  // namespace

extern const Kind kGibbsKind{.id = "gibbs",
                             .since = 3,
                             .place = 230,
                             .form = AnswerForm::Number,
                             .questionKeys = "event evidence",
                             .content = Content::Tables,
                             .mostOwnNodes = 5,
                             .sizes = kGibbsSizes,
                             .pose = poseGibbs,
                             .open = problemOf<GibbsConditional>,
                             .takes = {.fields = true},
                             .prepare = prepareGibbs};

}  // namespace bayesball
