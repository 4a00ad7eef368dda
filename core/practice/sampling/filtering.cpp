// One step of filtering by hand: predict, and then update.

#include <algorithm>
#include <cstddef>
#include <memory>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "core/inference/traced/hidden_markov.h"
#include "core/model/question.h"
#include "core/practice/inference/one_number.h"
#include "core/practice/inference/reckoning.h"
#include "core/practice/kit/kind.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {
namespace {

constexpr Mistake kPredictSkipped{"predict-skipped"};
constexpr Mistake kUpdateSkipped{"update-skipped"};
constexpr Mistake kUpdateFirst{"update-first"};
constexpr Mistake kTransitionTransposed{"transition-transposed"};
constexpr Mistake kRules[] = {kNotNormalised, kPredictSkipped, kUpdateSkipped, kTransitionTransposed,
                              kUpdateFirst};

constexpr int kMostStates = 6;

double totalOf(const ByState& values) { return std::accumulate(values.begin(), values.end(), 0.0); }

ByState times(ByState values, const ByState& weights) {
  for (std::size_t state = 0; state < values.size(); ++state) values[state] *= weights[state];
  return values;
}

/// Zeros stay as they are.
ByState normalised(ByState values) {
  const double total = totalOf(values);
  for (double& value : values) value = total > 0 ? value / total : 0;
  return values;
}

/// The step into the event's slice, with all that the student is given.
struct Step {
  HiddenMarkovModel model;
  Sequence sequence;
  NodeId earlier = kNoNode;  ///< The state, a slice before the event.
  Evidence past;             ///< The findings up to that slice,
  Evidence present;          ///< and those of the event's own.
  ByState belief;            ///< P(earlier | past)
  ByState sensor;            ///< P(present | state)

  ByState predicted() const { return predict(model.chain, belief); }

  ByState by(Mistake rule) const {
    if (rule == kUpdateSkipped) return predicted();
    if (rule == kNotNormalised) return times(predicted(), sensor);
    if (rule == kPredictSkipped) return normalised(times(belief, sensor));
    if (rule == kUpdateFirst) return predict(model.chain, normalised(times(belief, sensor)));
    if (rule != kTransitionTransposed) return normalised(times(predicted(), sensor));
    ByState alongRows;
    for (const ByState& row : model.chain.transition) alongRows.push_back(totalOf(times(row, belief)));
    return normalised(times(std::move(alongRows), sensor));
  }
};

int sliceOf(const Process& process, NodeId node) {
  return static_cast<int>(std::ranges::find(process.nodes, node) - process.nodes.begin());
}

Result<Step> stepOf(std::shared_ptr<const Network> network, const Question& question) {
  Result<Slices> slices = readSlices(*network);
  if (!slices) return std::unexpected(std::move(slices.error()));
  const Process state = slices->state[0];
  if (slices->state.size() > 1 || network->stateCount(state.later()) > kMostStates)
    return fail(ErrorCode::TooLarge, "own.filtering-state", {std::to_string(kMostStates)});
  const int slice = sliceOf(state, question.event[0].variable);
  if (question.event.size() > 1 || slice == 0 || slice == std::ssize(state.nodes))
    return fail(ErrorCode::InvalidQuestion, "own.filtering-event", {network->name(state.later())});

  const int first = slices->startsObserved ? 0 : 1;  // The slice of the sequence's first step.
  Step step{.sequence = Sequence(slice - first + 1), .earlier = state.nodes[slice - 1]};
  for (const auto [node, seen] : question.evidence) {
    const Process& process = slices->processOf(node);
    const int own = sliceOf(process, node);
    if (process.later() == state.later() || own > slice)
      return fail(ErrorCode::InvalidQuestion, "own.filtering-evidence", {network->name(node)});
    step.sequence[own - first].push_back({process.later(), seen});
    (own < slice ? step.past : step.present).push_back({node, seen});
  }
  if (step.present.empty())
    return fail(ErrorCode::InvalidQuestion, "own.filtering-finding", {network->name(state.nodes[slice])});

  step.model = hiddenMarkovModel(std::move(network), std::move(*slices));
  const Result<TimeTrace> trace = traceTime(step.model, step.sequence, TimeGoal::Filter);
  if (!trace) return std::unexpected(trace.error());
  const int last = slice - first;
  step.belief = last == 0 ? step.model.chain.prior : exponentials(trace->logFiltered(last - 1));
  step.sensor = likelihood(step.model, step.sequence[last], last);
  return step;
}

class Filtering final : public OneNumberProblem {
 public:
  using OneNumberProblem::OneNumberProblem;

  std::vector<Mistake> rules() const override { return {std::begin(kRules), std::end(kRules)}; }
  double valueBy(Mistake rule) const override { return step_.by(rule)[asked_.state]; }

  ProblemStatement statement() const override {
    // The tables of this slice. Before it, the belief stands for all.
    std::vector<Block> blocks =
        tablesOf(graph.withAncestors(observedIn(step_.present) | bit(asked_.variable)) &
                 ~graph.withAncestors(bit(step_.earlier)));
    blocks.insert(
        blocks.begin(),
        Tables{{numberTable({step_.earlier}, math::probability(narrator.value(step_.earlier), past()),
                            step_.belief)}});
    return {.prompt = say("practice.filtering",
                          {name(step_.earlier), narrator.findings(step_.present), filtered()}),
            .question = math::row({filtered(), math::relation("="), math::number("?")}),
            .figure = marked(),
            .blocks = std::move(blocks),
            .instruction = precision_.instruction(narrator.language())};
  }

  std::vector<Text> hints() const override {
    return {say("practice.hint-predict", {name(step_.earlier), name(asked_.variable)}),
            say("practice.hint-update", {narrator.findings(step_.present)}),
            say("practice.hint-predicted", {equationFormula(prediction(asked_.state))})};
  }

  Remark fault(const Answer& answer, Mistake rule) const override {
    Figure figure = marked();
    const bool ofTransition =
        rule == kPredictSkipped || rule == kTransitionTransposed || rule == kUpdateFirst;
    if (ofTransition) markTrail(figure, {step_.earlier, asked_.variable}, Tone::Bad);
    return {faultText("filtering", answer, rule,
                      {name(step_.earlier), name(asked_.variable), narrator.findings(step_.present)}),
            std::move(figure)};
  }

  Solution solution(const Answer& /*answer*/) const override {
    const ByState predicted = step_.predicted();
    Derivation lines;
    std::vector<double> entries;
    for (int state = 0; state < std::ssize(predicted); ++state) {
      lines.lines.push_back(prediction(state));
      entries.insert(entries.end(), {step_.sensor[state], predicted[state]});
    }
    const ByState weighed = step_.by(kNotNormalised);
    const Formula present = narrator.findings(step_.present);
    const Formula total = math::probability(present, past());
    const Formula part = math::probability(math::both(narrator.findings({asked_}), present), past());
    lines.lines.push_back({total, writtenOut(entries, 2, totalOf(weighed))});
    lines.lines.push_back(
        {part, writtenOut({step_.sensor[asked_.state], predicted[asked_.state]}, 2, weighed[asked_.state])});
    const Formula value = precision_.equals(valueBy(kNoMistake));
    lines.lines.push_back({filtered(), math::row({math::relation("="), math::fraction(part, total), value})});
    return {math::row({filtered(), value}), {say("practice.filtering-reason"), marked()}, {std::move(lines)}};
  }

  WorkedExample workedExample() const override {
    return {"time",
            {{"task", "filter"},
             {"sequence", writeSequence(network, step_.model.slices, step_.sequence)},
             {"follow", network.variables[asked_.variable].states[asked_.state]}}};
  }

 private:
  Formula past() const { return step_.past.empty() ? Formula() : narrator.findings(step_.past); }
  Formula filtered() const {
    return math::probability(narrator.findings({asked_}),
                             narrator.findings(together(step_.past, step_.present)));
  }

  Equation prediction(int state) const {
    std::vector<double> entries;
    for (std::size_t from = 0; from < step_.belief.size(); ++from)
      entries.insert(entries.end(), {step_.model.chain.transition[from][state], step_.belief[from]});
    return {math::probability(narrator.findings({{asked_.variable, state}}), past()),
            writtenOut(entries, 2, step_.predicted()[state])};
  }

  Figure marked() const {
    Figure figure = scenery();
    mark(figure, bit(asked_.variable), Tone::Asked, "practice.is-asked");
    return figure;
  }

  Finding asked_ = question.event[0];
  Step step_ = stepOf(exercise.network, question).value();
};

Result<void> prepareFiltering(Exercise& exercise) {
  const Result<Step> step = stepOf(exercise.network, exercise.question);
  if (!step) return std::unexpected(step.error());
  return {};
}

/// X0 → X1 → E1: with two states, then three, and then with a second sensor too.
Network inventSlices(NetworkSize size, int level, int stratum, Random& random) {
  std::vector<std::string> states{"a", "b", "c"};
  states.resize(level == 1 || (level == 3 && stratum % 2 == 0) ? 2 : 3);
  Network network;
  addVariable(network, {.name = "X0", .states = states, .position = Point{0, 0}});
  addVariable(network, {.name = "X1", .states = states, .position = Point{150, 0}});
  network.dag.addEdge(0, 1);
  for (NodeId sensor = 2; sensor < size.nodes; ++sensor) {
    const double x = size.nodes == 3 ? 150 : sensor == 2 ? 90 : 210;
    addVariable(network,
                {.name = sensor == 2 ? "E1" : "F1", .states = {"0", "1"}, .position = Point{x, 100}});
    network.dag.addEdge(1, sensor);
  }
  network.question["event"] = writeEvidence(network, drawStates(network, bit(1), random));
  network.question["evidence"] =
      writeEvidence(network, drawStates(network, bit(size.nodes) - bit(2), random));
  return network;
}

/// On an instructor's model. False if that is not about time.
bool drawQuestion(Draft& draft) {
  const Result<Slices> slices = readSlices(draft.network);
  if (!slices) return false;
  const NodeSet& states = slices->state[0].nodes;
  const int slice = 1 + draft.random.below(static_cast<int>(states.size()) - 1);
  Mask seen = 0;
  for (const Process& sensor : slices->sensors) {
    for (const NodeId node : sensor.nodes) {
      if (node != kNoNode && sliceOf(sensor, node) <= slice && draft.network.variables[node].isChance())
        seen |= bit(node) & draft.graph.leaves();
    }
  }
  draft.question.event = drawStates(draft.network, bit(states[slice]), draft.random);
  draft.question.evidence = drawStates(draft.network, seen, draft.random);
  return true;
}

Fit poseFiltering(Draft& draft) {
  const Params& invented = draft.network.question;
  draft.question.event = findingsAt(draft.network, invented, "event");
  draft.question.evidence = findingsAt(draft.network, invented, "evidence");
  if (invented.empty() && !drawQuestion(draft)) return Fit::Unusable;
  const Result<Step> step = stepOf(std::make_shared<const Network>(draft.network), draft.question);
  if (!step) return Fit::Unusable;
  const int state = draft.question.event[0].state;
  const double right = step->by(kNoMistake)[state];
  if (!toldApart(right / 4, 0) || !toldApart(right, 1)) return Fit::WellPosed;
  // Each wrong rule is to give a number of its own, where the tables are ours to choose.
  if (invented.empty()) return Fit::Ideal;
  std::vector<Reckoning> values{{kNoMistake, right}};
  for (const Mistake rule : kRules) values.push_back({rule, step->by(rule)[state]});
  return allToldApart(values) ? Fit::Ideal : Fit::InStratum;
}

constexpr Sizes kFilteringSizes[] = {{3, {{3}, {3}, {4}}}};

}  // namespace

extern const Kind kFilteringKind{.id = "filtering",
                                 .since = 3,
                                 .place = 240,
                                 .form = AnswerForm::Number,
                                 .questionKeys = "event evidence",
                                 .content = Content::Tables,
                                 .mostOwnNodes = 8,
                                 .sizes = kFilteringSizes,
                                 .pose = poseFiltering,
                                 .open = problemOf<Filtering>,
                                 .prepare = prepareFiltering,
                                 .invent = inventSlices};

}  // namespace bayesball
