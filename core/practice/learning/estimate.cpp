// One entry of a table, estimated from counts: by maximum likelihood, or with a pseudo-count in every cell.

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/inference/sampling/sampling_question.h"
#include "core/model/question.h"
#include "core/practice/learning/count_problem.h"
#include "core/scene/numbers.h"

namespace bayesball {
namespace {

constexpr Mistake kOverAllCases{"over-all-cases"};
constexpr Mistake kParentsIgnored{"parents-ignored"};
constexpr Mistake kLinesCounted{"lines-counted"};
constexpr Mistake kPriorIgnored{"prior-ignored"};
constexpr Mistake kTotalUnchanged{"total-unchanged"};
constexpr Mistake kAddedOnce{"added-once"};
constexpr Mistake kAddedForWholeTable{"added-for-whole-table"};

// Of the view `fit`. What follows there is about the likelihood and the Beta curve.
constexpr int kStepsToCountedTable = 6;
constexpr int kStepsToSmoothedTable = 2;

double casesShowing(const Question& question, const Evidence& findings) {
  double cases = 0;
  for (const CountedRow& row : question.counts) cases += shows(row, findings) ? row.count : 0;
  return cases;
}

double linesShowing(const Question& question, const Evidence& findings) {
  return static_cast<double>(
      std::ranges::count_if(question.counts, [&](const CountedRow& row) { return shows(row, findings); }));
}

double shareOrNone(double part, double whole) { return whole > 0 ? part / whole : kNoBearing; }

std::vector<Reckoning> estimatesOf(const Network& network, const Question& question) {
  const Evidence cell = together(question.event, question.evidence);
  const double inCell = casesShowing(question, cell);
  const double inRow = casesShowing(question, question.evidence);
  const double all = casesShowing(question, {});
  const double withState = casesShowing(question, question.event);
  const bool isRoot = question.evidence.empty();
  const auto unlessRoot = [&](double value) { return isRoot ? kNoBearing : value; };
  if (question.prior == 0) {
    return {{kNoMistake, shareOrNone(inCell, inRow)},
            {kOverAllCases, unlessRoot(inCell / all)},
            {kReversedBar, unlessRoot(shareOrNone(inCell, withState))},
            {kParentsIgnored, unlessRoot(withState / all)},
            {kLinesCounted,
             shareOrNone(linesShowing(question, cell), linesShowing(question, question.evidence))}};
  }
  const double prior = question.prior;
  const double states = network.stateCount(question.event[0].variable);
  return {{kNoMistake, (inCell + prior) / (inRow + (states * prior))},
          {kAddedOnce, (inCell + prior) / (inRow + prior)},
          {kTotalUnchanged, shareOrNone(inCell + prior, inRow)},
          {kPriorIgnored, shareOrNone(inCell, inRow)},
          {kAddedForWholeTable,
           unlessRoot((inCell + prior) / (inRow + (statesOf(network, observedIn(cell)) * prior)))}};
}

class EntryEstimate final : public CountProblem {
 public:
  EntryEstimate(const Exercise& posed, Language language)
      : CountProblem(posed, language, estimatesOf(*posed.network, posed.question)) {}

  /// Smoothing needs the number of states, and the rows may not show them all.
  ProblemStatement statement() const override {
    return {.prompt = smooths() ? say("practice.smoothed", {entry(), prior(), name(node_), states()})
                                : say("practice.estimate", {entry()}),
            .question = math::row({entry(), math::relation("="), math::number("?")}),
            .figure = familyFigure(),
            .blocks = {countsTable()},
            .instruction = precision_.instruction(narrator.language())};
  }

  std::vector<Text> hints() const override {
    std::vector<Text> all{question.evidence.empty()
                              ? say("practice.estimate-hint-root", {name(node_)})
                              : say("practice.estimate-hint-rows", {narrator.findings(question.evidence)})};
    if (smooths()) all.push_back(say("practice.smoothed-hint", {name(node_), states(), prior()}));
    all.push_back(
        say("practice.estimate-hint-formula", {fractionOf(casesWith(cell_), casesWith(question.evidence))}));
    return all;
  }

  Remark fault(const Answer& answer, Mistake rule) const override {
    return {faultText(smooths() ? "smoothed" : "estimate", answer, rule,
                      {casesWith(cell_), casesWith(question.evidence), name(node_), states()}),
            familyFigure()};
  }

  Solution solution(const Answer& /*answer*/) const override {
    const auto cases = [&](const Evidence& findings) {
      return math::number(countText(casesShowing(question, findings)));
    };
    const Formula equals = math::relation("=");
    Derivation lines{
        {{entry(), math::row({equals, fractionOf(casesWith(cell_), casesWith(question.evidence))})},
         {{},
          math::row({equals, fractionOf(cases(cell_), cases(question.evidence)),
                     precision_.equals(valueBy(kNoMistake))})}}};
    Text reason = say("practice.estimate-reason",
                      {cases(question.evidence), cases(cell_), narrator.findings(question.event)});
    if (smooths()) reason = then(reason, say("practice.smoothed-hint", {name(node_), states(), prior()}));
    Tables counted = countsTable([&](const CountedRow& row) {
      return shows(row, cell_) ? Tone::Asked : shows(row, question.evidence) ? Tone::Good : Tone::Muted;
    });
    return {math::row({entry(), precision_.equals(valueBy(kNoMistake))}),
            {std::move(reason), familyFigure()},
            {std::move(lines), std::move(counted)}};
  }

  WorkedExample workedExample() const override {
    Params asked{{"method", smooths() ? "prior" : "counts"}, {"entry", std::to_string(entryNumber())}};
    if (smooths()) asked["prior"] = decimalText(question.prior, 12);
    WorkedExample shown = fitting(node_, std::move(asked));
    shown.steps = smooths() ? kStepsToSmoothedTable : kStepsToCountedTable;
    return shown;
  }
  Text traceNote() const override { return say("practice.estimate-trace", {name(node_)}); }

 private:
  bool smooths() const { return question.prior > 0; }
  int entryNumber() const {
    const std::vector<int> cell = statesByNode(network, cell_);
    int number = 0;
    for (const NodeId member : familyOf(network, node_))
      number = (number * network.stateCount(member)) + cell[member];
    return number;
  }
  int states() const { return network.stateCount(node_); }
  Formula prior() const { return math::decimal(question.prior, 6); }
  Formula entry() const {
    return math::probability(narrator.findings(question.event), narrator.findings(question.evidence));
  }

  Formula fractionOf(Formula inCell, Formula inRow) const {
    if (!smooths()) return math::fraction(std::move(inCell), std::move(inRow));
    return math::fraction(
        math::row({std::move(inCell), math::op("+"), prior()}),
        math::row({std::move(inRow), math::op("+"), math::decimal(states()), math::op("×"), prior()}));
  }

  NodeId node_ = question.event[0].variable;
  Evidence cell_ = together(question.event, question.evidence);
};

Result<void> prepareEstimate(Exercise& exercise) {
  const Network& network = *exercise.network;
  const Question& question = exercise.question;
  if (question.event.size() != 1) return fail(ErrorCode::InvalidQuestion, "own.one-node", {"event"});
  const NodeId node = question.event[0].variable;
  const NodeSet& parents = network.dag.parents(node);
  if (observedIn(question.evidence) != bitsOf(parents)) {
    return fail(ErrorCode::InvalidQuestion, parents.empty() ? "own.entry-of-root" : "own.entry-needs-parents",
                {network.name(node), join(namesOf(network, parents), ", ")});
  }
  if (question.counts.empty()) return fail(ErrorCode::InvalidQuestion, "own.names-nothing", {"counts"});
  for (const CountedRow& row : question.counts) {
    if (const Mask gaps = (bitsOf(parents) | bit(node)) & ~observedIn(row.states); gaps != 0)
      return fail(ErrorCode::InvalidQuestion, "own.row-has-gap", {network.name(firstOf(gaps))});
  }
  if (question.prior == 0 && casesShowing(question, question.evidence) == 0)
    return fail(ErrorCode::InvalidQuestion, "own.row-has-no-data",
                {writeEvidence(network, question.evidence)});
  return {};
}

/// Draws an entry of a table with parents, and rows of which about half bear on it.
Fit poseCounts(Draft& draft) {
  const SmallGraph& graph = draft.graph;
  const NodeId node = drawChild(graph, draft.random);
  if (node == kNoNode) return Fit::Unusable;
  Question& question = draft.question;
  question.event = drawStates(draft.network, bit(node), draft.random);
  question.evidence = drawStates(draft.network, graph.parents[node], draft.random);
  for (int line = 0; line < 5 + (2 * draft.level); ++line) {
    CountedRow row{drawStates(draft.network, graph.all(), draft.random)};
    row.count = 1 + draft.random.below(9);
    for (Finding& finding : row.states) {
      const auto parent = std::ranges::find(question.evidence, finding.variable, &Finding::variable);
      if (line % 3 == 0 && parent != question.evidence.end()) finding = *parent;
    }
    addCases(question.counts, std::move(row));
  }
  sortRows(question.counts, draft.network);

  // A column that must be summed over from level 2 on, and two parents at level 3.
  const bool suitsLevel = (draft.level == 1 || graph.family(node) != graph.all()) &&
                          (countOf(graph.parents[node]) > 1) == (draft.level == kHardestLevel);
  return fitOfValues(estimatesOf(draft.network, question), suitsLevel);
}

Fit poseSmoothed(Draft& draft) {
  constexpr double kPriors[kHardestLevel][2] = {{1, 1}, {1, 2}, {3, 0.5}};
  draft.question.prior = kPriors[draft.level - 1][draft.stratum % 2];
  const Fit fit = poseCounts(draft);
  if (fit != Fit::Ideal) return fit;
  // A third of the problems are about a state that the data never show, which is what smoothing is for.
  const bool unseen =
      casesShowing(draft.question, together(draft.question.event, draft.question.evidence)) == 0;
  return unseen == (draft.stratum % 3 == 0) ? Fit::Ideal : Fit::InStratum;
}

constexpr Sizes kEstimateSizes[] = {{3, {{2, 0}, {3, 0}, {4, 0}}}};

}  // namespace

extern const Kind kEstimateKind{.id = "estimate",
                                .since = 3,
                                .place = 400,
                                .form = AnswerForm::Number,
                                .questionKeys = "event evidence counts",
                                .content = Content::States,
                                .mostOwnNodes = 4,
                                .sizes = kEstimateSizes,
                                .pose = poseCounts,
                                .open = problemOf<EntryEstimate>,
                                .optionalKeys = "evidence",
                                .prepare = prepareEstimate};

extern const Kind kSmoothedEstimateKind{.id = "smoothed-estimate",
                                        .since = 3,
                                        .place = 410,
                                        .form = AnswerForm::Number,
                                        .questionKeys = "event evidence counts prior",
                                        .content = Content::States,
                                        .mostOwnNodes = 4,
                                        .sizes = kEstimateSizes,
                                        .pose = poseSmoothed,
                                        .open = problemOf<EntryEstimate>,
                                        .optionalKeys = "evidence",
                                        .prepare = prepareEstimate};

}  // namespace bayesball
