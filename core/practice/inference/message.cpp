// One entry of one sum-product message, from the messages that come to its sender.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "core/inference/traced/hidden_markov.h"
#include "core/inference/traced/tree_messages.h"
#include "core/model/question.h"
#include "core/practice/inference/one_number.h"
#include "core/practice/kit/kind.h"
#include "core/scene/numbers.h"
#include "core/views/inference/message_figure.h"
#include "core/views/inference/message_notation.h"
#include "core/views/inference/message_numbers.h"

namespace bayesball {
namespace {

constexpr Mistake kEchoed{"message-echoed"};
constexpr Mistake kAdded{"messages-added"};
constexpr Mistake kIgnored{"messages-ignored"};
constexpr Mistake kOneTerm{"not-summed"};
constexpr Mistake kWrongVariable{"wrong-variable-summed"};
constexpr Mistake kScaled{"message-normalised"};
constexpr Mistake kRules[] = {kEchoed, kOneTerm, kWrongVariable, kIgnored, kAdded, kScaled};

constexpr double kMostCells = 64;
constexpr std::size_t kMostInputs = 6;

/// The message that is asked for, among all the others.
struct Sending {
  FactorGraph graph;
  MessageTrace trace;
  int message = -1;
  std::vector<int> inputs;

  NodeId variable() const { return graph.variableOf(message); }
  bool fromFactor() const { return graph.isFactor(graph.messages[message].from); }
  const FactorGraph::FactorNode& factor() const { return graph.factorAt(graph.factorOf(message)); }
  double at(int other, int state) const { return std::exp(trace.values[other][state]); }

  /// The numbers that are multiplied, for each term of the sum. A factor's own entry comes first.
  std::vector<std::vector<double>> terms(int state, bool transposed = false) const {
    std::vector<std::vector<double>> all;
    if (!fromFactor()) {
      all.emplace_back();
      for (const int input : inputs) all[0].push_back(at(input, state));
      return all;
    }
    const NodeSet& scope = factor().scope;
    std::vector<int> sizes;
    for (const NodeId node : scope) sizes.push_back(graph.sizes[node]);
    const auto own = static_cast<std::size_t>(std::ranges::find(scope, variable()) - scope.begin());
    for (std::size_t cell = 0; cell < factor().logs.size(); ++cell) {
      std::vector<int> states = statesOfCell(sizes, cell);
      if (transposed) std::swap(states[0], states[1]);
      if (states[own] != state) continue;
      all.push_back({std::exp(factor().logs[cell])});
      for (std::size_t axis = 0; axis < scope.size(); ++axis) {
        if (axis != own) all.back().push_back(at(inputs[axis < own ? axis : axis - 1], states[axis]));
      }
    }
    return all;
  }

  double termBy(Mistake rule, const std::vector<double>& numbers) const {
    const std::size_t first = fromFactor() ? 1 : 0;
    const bool adds = rule == kAdded && inputs.size() > 1;
    double heard = adds ? 0 : 1;
    for (std::size_t i = first; i < numbers.size(); ++i)
      heard = adds ? heard + numbers[i] : heard * numbers[i];
    return fromFactor() ? numbers[0] * (rule == kIgnored ? 1 : heard) : heard;
  }

  double value(int state, Mistake rule = kNoMistake) const {
    const NodeSet& scope = factor().scope;
    const bool square = scope.size() == 2 && graph.sizes[scope[0]] == graph.sizes[scope[1]];
    double sum = 0;
    for (const std::vector<double>& numbers : terms(state, rule == kWrongVariable && square)) {
      sum += termBy(rule, numbers);
      if (rule == kOneTerm) break;
    }
    if (rule == kEchoed) return sum * at(reverseOf(message), state);
    if (rule != kScaled || sum == 0) return sum;
    double total = 0;
    for (int other = 0; other < graph.sizes[variable()]; ++other) total += value(other);
    return sum / total;
  }
};

/// The question's one edge is the way from a variable to a neighbour, through the factor that joins them. Its
/// event is on the first for the message to that factor, and on the second for the message from it.
Result<Sending> sendingOf(const Network& network, const Question& question) {
  const NodeId about = question.event[0].variable;
  const Edge way = question.edges.empty() ? Edge{kNoNode, kNoNode} : question.edges[0];
  if (question.edges.size() != 1 || question.event.size() != 1 || (about != way.from && about != way.to))
    return fail(ErrorCode::InvalidQuestion, "own.message-form");
  Result<FactorGraph> graph = factorGraphOf(network, question.evidence);
  if (!graph) return std::unexpected(std::move(graph.error()));
  Sending sending{std::move(*graph)};
  for (const int arriving : sending.graph.arriving[about]) {
    const NodeId factor = sending.graph.factorOf(arriving);
    if (contains(sending.graph.factorAt(factor).scope, way.from + way.to - about))
      sending.message = about == way.to ? arriving : reverseOf(arriving);
  }
  if (sending.message < 0)
    return fail(ErrorCode::InvalidQuestion, "own.message-apart",
                {network.name(way.from), network.name(way.to)});
  if (!scheduleMessages(sending.graph, way.to).loop.empty())
    return fail(ErrorCode::Unsupported, "own.message-loop");
  Result<MessageTrace> trace = passMessages(network, sending.graph, way.to);
  if (!trace) return std::unexpected(std::move(trace.error()));
  sending.trace = std::move(*trace);
  sending.inputs = inputsOf(sending.graph, sending.message);
  if (sending.inputs.size() > kMostInputs ||
      (sending.fromFactor() && static_cast<double>(sending.factor().logs.size()) > kMostCells))
    return fail(ErrorCode::TooLarge, "own.message-large",
                {std::to_string(kMostInputs), countText(kMostCells)});
  return sending;
}

class OneMessage final : public OneNumberProblem {
 public:
  using OneNumberProblem::OneNumberProblem;

  std::vector<Mistake> rules() const override { return {std::begin(kRules), std::end(kRules)}; }
  double valueBy(Mistake rule) const override { return sending_.value(state_, rule); }

  /// Any one term may be the one that was taken for the sum.
  bool accepts(const Answer& answer, Mistake rule) const override {
    if (rule != kOneTerm) return OneNumberProblem::accepts(answer, rule);
    for (const std::vector<double>& numbers : sending_.terms(state_)) {
      if (precision_.isSlip(answer.number, sending_.termBy(rule, numbers), valueBy(kNoMistake))) return true;
    }
    return false;
  }

  ProblemStatement statement() const override {
    // The receiver's message is among them, as it is on the page when one works through a whole graph.
    Tables tables;
    if (sending_.fromFactor()) tables.tables.push_back(ownTable());
    for (const int arriving : sending_.graph.arriving[way_.from])
      tables.tables.push_back(messageTable(arriving));
    return {
        .prompt = say(sending_.fromFactor() ? "practice.message-of-factor" : "practice.message-of-variable",
                      {nameOf(way_.from), nameOf(way_.to), asked()}),
        .question = math::row({asked(), math::relation("="), math::number("?")}),
        .figure = marked(),
        .blocks = {std::move(tables)},
        .instruction = then(say("practice.message-unscaled"), precision_.instruction(narrator.language()))};
  }

  std::vector<Text> hints() const override {
    return {say("practice.hint-others", {nameOf(way_.from), nameOf(way_.to)}), reason(),
            say("practice.hint-message", {math::row({asked(), rule()})})};
  }

  Remark fault(const Answer& answer, Mistake rule) const override {
    return {
        faultText("message", answer, rule, {nameOf(way_.from), nameOf(way_.to), name(sending_.variable())}),
        marked()};
  }

  Solution solution(const Answer& /*answer*/) const override {
    std::vector<double> entries;
    const std::vector<std::vector<double>> terms = sending_.terms(state_);
    for (const std::vector<double>& numbers : terms)
      entries.insert(entries.end(), numbers.begin(), numbers.end());
    const double value = valueBy(kNoMistake);
    Derivation lines{{{asked(), rule()}}};
    if (!entries.empty()) lines.lines.push_back({{}, writtenOut(entries, terms[0].size(), value)});
    return {math::row({asked(), precision_.equals(value)}), {reason(), marked()}, {std::move(lines)}};
  }

  /// With the far end as the root, the message is sent on the way in.
  WorkedExample workedExample() const override {
    constexpr int kOpeningSteps = 2;
    const std::vector<int>& order = sending_.trace.order;
    return {"messages",
            {{"node", writeNodes(network, {question.edges[0].to})},
             {"evidence", writeEvidence(network, question.evidence)},
             {"algorithm", "sum-product"},
             {"subject", "graph"}},
            kOpeningSteps + 1 + static_cast<int>(std::ranges::find(order, sending_.message) - order.begin()),
            statePick(sending_.message, state_)};
  }

 private:
  Formula nameOf(NodeId node) const { return notation_.name(node); }

  /// With `atState`, the variable that is asked about stands at its state.
  Formula term(int message, bool atState) const {
    return notation_.term(message, argument(sending_.graph.variableOf(message), atState));
  }
  Formula argument(NodeId node, bool atState) const {
    return atState && node == sending_.variable() ? narrator.findings({{node, state_}})
                                                  : narrator.value(node);
  }
  Formula asked() const { return term(sending_.message, true); }

  Formula factorTerm(bool atState) const {
    std::vector<Formula> arguments;
    for (const NodeId node : sending_.factor().scope) arguments.push_back(argument(node, atState));
    return math::apply(nameOf(way_.from), math::list(std::move(arguments)));
  }

  Formula rule() const {
    Formula right = math::row({math::relation("=")});
    if (sending_.fromFactor()) {
      right += math::bigOperator("∑", narrator.values(toggled(sending_.factor().scope, sending_.variable())));
      right += factorTerm(true);
    } else if (sending_.inputs.empty()) {
      right += math::number("1");
    }
    for (const int input : sending_.inputs) right += term(input, true);
    return right;
  }

  Text reason() const {
    return say(sending_.fromFactor() ? "practice.factor-sends" : "practice.variable-sends",
               {name(sending_.variable())});
  }

  Table ownTable() const {
    return numberTable(sending_.factor().scope, factorTerm(false), exponentials(sending_.factor().logs));
  }
  Table messageTable(int message) const {
    return numberTable({sending_.graph.variableOf(message)}, term(message, false),
                       exponentials(sending_.trace.values[message]));
  }

  Figure marked() const {
    Figure figure = factorGraphFigure(exercise.network, notation_);
    const Figure findings = scenery();
    std::ranges::copy(findings.nodes, figure.nodes.begin());
    for (const int arriving : sending_.graph.arriving[way_.from]) arrowOf(figure, arriving) = Tone::Muted;
    arrowOf(figure, sending_.message) = Tone::Focus;
    linkOf(figure, sending_.message).tone = Tone::Focus;
    markNodes(figure, {way_.from}, Tone::Focus, say("practice.is-sender"));
    return figure;
  }

  Sending sending_ = sendingOf(network, question).value();
  MessageNotation notation_{network, narrator, sending_.graph};
  Edge way_ = sending_.graph.messages[sending_.message];
  int state_ = question.event[0].state;
};

Result<void> prepareMessage(Exercise& exercise) {
  const Result<Sending> sending = sendingOf(*exercise.network, exercise.question);
  if (!sending) return std::unexpected(sending.error());
  return {};
}

Fit poseMessage(Draft& draft) {
  const SmallGraph& graph = draft.graph;
  Question& question = draft.question;
  const NodeId about = drawFrom(graph.all(), draft.random);
  const NodeId other = drawFrom(graph.neighbours(about), draft.random);
  if (other == kNoNode) return Fit::Unusable;
  const bool fromFactor = draft.level == 1 || draft.stratum % 3 != 0;
  question.edges = {fromFactor ? Edge{other, about} : Edge{about, other}};
  question.event = drawStates(draft.network, bit(about), draft.random);
  // Without evidence below it, a message against the arrows is all ones.
  question.evidence = drawStates(draft.network, graph.leaves() & ~bit(about), draft.random);
  const Result<Sending> sending = sendingOf(draft.network, question);
  if (!sending) return Fit::Unusable;

  const int state = question.event[0].state;
  const double right = sending->value(state);
  const std::size_t inputs = fromFactor && draft.level < 3 ? 1 : 2;
  if (sending->inputs.size() != inputs || !toldApart(right / 4, 0)) return Fit::WellPosed;
  const auto shows = [&](Mistake rule) { return toldApart(right, sending->value(state, rule)); };
  const bool ideal = shows(kEchoed) && (fromFactor ? shows(kOneTerm) && shows(kIgnored) : shows(kAdded)) &&
                     (!fromFactor || inputs > 1 || shows(kWrongVariable));
  return ideal ? Fit::Ideal : Fit::InStratum;
}

// An instructor's network gives a part of one node more than the first number, so the first level's has no
// room for a loop of four.
constexpr Sizes kMessageSizes[] = {{3, {{2, 0, 2}, {4, 0}, {5, 0}}}};

}  // namespace

extern const Kind kMessageKind{.id = "message",
                               .since = 3,
                               .place = 210,
                               .form = AnswerForm::Number,
                               .questionKeys = "edges event evidence",
                               .content = Content::Tables,
                               .mostOwnNodes = 4,
                               .sizes = kMessageSizes,
                               .pose = poseMessage,
                               .open = problemOf<OneMessage>,
                               .optionalKeys = "evidence",
                               .takes = {.fields = true},
                               .prepare = prepareMessage};

}  // namespace bayesball
