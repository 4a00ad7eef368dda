// The weight of one sample of likelihood weighting.

#include <cmath>
#include <cstddef>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/inference/sampling/sampling_question.h"
#include "core/model/question.h"
#include "core/practice/sampling/sample_problem.h"
#include "core/scene/numbers.h"
#include "core/views/sampling/sample_draws.h"

namespace bayesball {
namespace {

constexpr Mistake kWholeJoint{"whole-joint"};
constexpr Mistake kDrawnFactors{"drawn-factors"};
constexpr Mistake kFindingsMarginals{"findings-marginals"};
constexpr Mistake kFactorsAdded{"factors-added"};
constexpr Mistake kRootLeftOut{"root-left-out"};

std::vector<Reckoning> weightsOf(const Network& network, const SmallGraph& graph, const Question& question) {
  const Evidence sample = together(question.event, question.evidence);
  const Mask observed = observedIn(question.evidence);
  const auto product = [&](Mask tables) { return sumOfProducts(network, tables, sample, 0); };
  double marginals = 1;
  double sum = 0;
  Mask roots = 0;
  for (const Finding finding : question.evidence) {
    marginals *= massOf(network, graph, {finding});
    sum += product(bit(finding.variable));
    if (graph.parents[finding.variable] == 0) roots |= bit(finding.variable);
  }
  return {{kNoMistake, product(observed)},
          {kWholeJoint, product(graph.all())},
          {kDrawnFactors, product(graph.all() & ~observed)},
          {kFindingsMarginals, marginals},
          {kRootLeftOut, roots != 0 ? product(observed & ~roots) : kNoBearing},
          {kFactorsAdded, countOf(observed) > 1 ? sum : kNoBearing}};
}

class SampleWeight final : public SampleProblem {
 public:
  SampleWeight(const Exercise& posed, Language language)
      : SampleProblem(posed, language,
                      weightsOf(*posed.network, SmallGraph(posed.network->dag), posed.question)) {
    if (!posed.recipe.question && posed.recipe.level == kHardestLevel) chooseNumbers();
  }

  ProblemStatement statement() const override {
    std::vector<Formula> numbers;
    for (const double number : numbers_) numbers.push_back(math::decimal(number));
    const Text evidence = narrator.findings(question.evidence);
    return {.prompt = numbers.empty()
                          ? say("practice.weight", {evidence, narrator.findings(question.event)})
                          : say("practice.weight-from-numbers",
                                {evidence, narrator.variables(drawnNodes()), math::list(std::move(numbers))}),
            .question = math::row({weight(), math::relation("="), math::number("?")}),
            .figure = numbers_.empty() ? withSample() : scenery(),
            .blocks = tablesOf(graph.all()),
            .instruction = precision_.instruction(narrator.language())};
  }

  std::vector<Text> hints() const override {
    std::vector<Text> all{say("practice.weight-hint-findings", {names(observed_)})};
    if (!numbers_.empty()) all.push_back(theSample());
    all.push_back(say("practice.weight-hint-terms", {terms()}));
    return all;
  }

  Remark fault(const Answer& answer, Mistake rule) const override {
    const Mask drawn = graph.all() & ~observed_;
    Remark remark{faultText("weight", answer, rule, {names(observed_), names(drawn)}), statement().figure};
    if (rule == kWholeJoint || rule == kDrawnFactors) mark(remark.figure, drawn, Tone::Bad);
    return remark;
  }

  Solution solution(const Answer& /*answer*/) const override {
    std::vector<double> entries;
    sumOfProducts(network, observed_, together(question.event, question.evidence), 0, &entries);
    Derivation lines{{{weight(), math::row({math::relation("="), terms()})}}};
    lines.lines.push_back({{},
                           entries.size() > 1 ? writtenOut(entries, entries.size(), valueBy(kNoMistake))
                                              : precision_.equals(valueBy(kNoMistake))});
    Text reason = say("practice.weight-reason");
    if (!numbers_.empty()) reason = then(theSample(), reason);
    return {math::row({weight(), precision_.equals(valueBy(kNoMistake))}),
            {std::move(reason), withSample()},
            {std::move(lines)}};
  }

  WorkedExample workedExample() const override {
    std::vector<std::string> typed;
    for (const double number : numbers_) typed.push_back(decimalText(number));
    WorkedExample shown{"sample",
                        {{"method", "likelihood-weighting"},
                         {"node", writeNodes(network, {question.event.back().variable})},
                         {"evidence", writeEvidence(network, question.evidence)},
                         {"sample", typed.empty() ? writeEvidence(network, question.event) : ""},
                         {"random-numbers", join(typed, ", ")},
                         {"visit", ""},
                         {"reverse", "off"}}};
    // The introduction, and the steps of the first sample.
    if (Result<SampleQuestion> asked = readSampleQuestion(network, shown.question); asked && !asked->fault) {
      SampleStory story{exercise.network, narrator, std::move(*asked)};
      story.trace = traceSamples(network, story.question.slow).value_or(SampleTrace());
      shown.steps = 1 + static_cast<int>(drawSteps(story).size());
    }
    return shown;
  }
  Text traceNote() const override { return say("practice.weight-trace"); }

 private:
  static Formula weight() { return math::symbol("w"); }

  /// In the order in which they are drawn.
  NodeSet drawnNodes() const { return difference(samplingOrder(network), nodesOf(observed_)); }

  /// Random numbers of two digits that lead to the sample, or none if a state's interval is too short for
  /// one.
  void chooseNumbers() {
    Random random(exercise.recipe.seed);
    for (const NodeId node : drawnNodes()) {
      const Factor& table = *network.tables[node];
      const std::size_t cell = cellAt(table, states_);
      double below = 0;
      for (std::size_t before = cell - states_[node]; before < cell; ++before) below += table.values[before];
      // Well inside the interval, so that no rule about its ends matters.
      const int least = static_cast<int>(std::floor((100 * below) + 1.25));
      const int most = static_cast<int>(std::ceil((100 * (below + table.values[cell])) - 1.25));
      if (least > most || table.sizes.back() == 1) return numbers_.clear();
      numbers_.push_back((least + random.below(most - least + 1)) / 100.0);
    }
  }

  Text theSample() const { return say("practice.weight-sample", {narrator.findings(question.event)}); }

  Formula terms() const {
    Formula product;
    for (const NodeId node : nodesOf(observed_)) product += entryTerm(node, states_);
    return product;
  }

  Figure withSample() const {
    Figure figure = scenery();
    for (const auto [node, state] : question.event)
      figure.nodes[node].caption = narrator.stateName(node, state);
    return figure;
  }

  std::vector<int> states_ = statesByNode(network, together(question.event, question.evidence));
  std::vector<double> numbers_;  ///< If there are any, the student gets them in place of the sample.
};

/// The first variable that the sample leaves out, or could not have drawn.
Result<void> checkSample(const Network& network, const SmallGraph& graph, const Question& question) {
  const Evidence sample = together(question.event, question.evidence);
  if (const Mask missing = graph.all() & ~observedIn(sample); missing != 0)
    return fail(ErrorCode::InvalidQuestion, "own.sample-incomplete", {network.name(firstOf(missing))});
  for (const Finding finding : question.event) {
    if (sumOfProducts(network, bit(finding.variable), sample, 0) == 0)
      return fail(ErrorCode::InvalidQuestion, "own.sample-impossible", {network.name(finding.variable)});
  }
  return {};
}

Result<void> prepareWeight(Exercise& exercise) {
  const SmallGraph graph(exercise.network->dag);
  if (auto fault = faultInNumbers(exercise, graph.all())) return std::unexpected(std::move(*fault));
  if (exercise.question.evidence.empty())
    return fail(ErrorCode::InvalidQuestion, "own.names-nothing", {"evidence"});
  return checkSample(*exercise.network, graph, exercise.question);
}

Fit poseWeight(Draft& draft) {
  const SmallGraph& graph = draft.graph;
  Mask roots = 0;
  for (NodeId node = 0; node < graph.size; ++node) roots |= graph.parents[node] == 0 ? bit(node) : 0;
  Mask observed = drawSome(graph.all() & ~roots, 1, draft.random);
  const int more = draft.level == 1 ? draft.stratum % 2 : draft.level == 2 ? 1 + (draft.stratum % 2) : 1;
  observed |= drawSome(graph.all() & ~observed, more, draft.random);
  if ((observed & ~roots) == 0 || observed == graph.all()) return Fit::Unusable;
  Question& question = draft.question;
  question.evidence = drawStates(draft.network, observed, draft.random);
  question.event = drawStates(draft.network, graph.all() & ~observed, draft.random);
  const std::vector<Reckoning> weights = weightsOf(draft.network, graph, question);
  if (weights[1].value == 0) return Fit::Unusable;  // The whole joint.

  // From level 2 on, the weight turns on two of the draws.
  Mask parents = 0;
  for (const NodeId node : nodesOf(observed)) parents |= graph.parents[node];
  return fitOfValues(weights, countOf(parents & ~observed) >= (draft.level == 1 ? 1 : 2));
}

constexpr Sizes kWeightSizes[] = {{3, {{3, 0}, {4, 0, 1, 1}, {4, 0, 1, 1}}}};

}  // namespace

extern const Kind kSampleWeightKind{.id = "sample-weight",
                                    .since = 3,
                                    .place = 220,
                                    .form = AnswerForm::Number,
                                    .questionKeys = "event evidence",
                                    .content = Content::Tables,
                                    .mostOwnNodes = 5,
                                    .sizes = kWeightSizes,
                                    .pose = poseWeight,
                                    .open = problemOf<SampleWeight>,
                                    .prepare = prepareWeight};

}  // namespace bayesball
