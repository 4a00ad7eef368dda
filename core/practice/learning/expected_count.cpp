// The E step of EM for one cell: each row counts with the probability that it belongs there.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "core/inference/sampling/sampling_question.h"
#include "core/model/question.h"
#include "core/practice/learning/count_problem.h"
#include "core/scene/numbers.h"

namespace bayesball {
namespace {

constexpr Mistake kGapsDropped{"gaps-dropped"};
constexpr Mistake kLikeliestFilled{"likeliest-filled"};
constexpr Mistake kEvenSplit{"even-split"};
constexpr Mistake kRowIgnored{"row-ignored"};

/// Of the view `fit`, up to the end of its first E step.
constexpr int kStepsToExpectedCounts = 5;

/// Those of the findings whose variables the row misses.
Evidence gapsIn(const CountedRow& row, Evidence findings) {
  std::erase_if(findings, [&](Finding finding) { return has(observedIn(row.states), finding.variable); });
  return findings;
}

/// Whether some way of filling in the row puts it in the cell.
bool mayFallIn(const CountedRow& row, const Evidence& cell) {
  return shows({together(row.states, gapsIn(row, cell))}, cell);
}

/// 1 if these are the likeliest states of their variables given the row, and 0 if not. No number for a tie.
double ifLikeliest(const Network& network, const SmallGraph& graph, const CountedRow& row,
                   const Evidence& gaps) {
  const double own = massOf(network, graph, together(row.states, gaps));
  double bestOther = 0;
  Evidence filled = gaps;
  const auto ways = static_cast<int>(statesOf(network, observedIn(gaps)));
  for (int way = 0; way < ways; ++way) {
    int rest = way;
    for (Finding& finding : filled) {
      finding.state = rest % network.stateCount(finding.variable);
      rest /= network.stateCount(finding.variable);
    }
    if (filled != gaps) bestOther = std::max(bestOther, massOf(network, graph, together(row.states, filled)));
  }
  if (std::abs(own - bestOther) < 1e-9 * own) return kNoBearing;
  return own > bestOther ? 1 : 0;
}

std::vector<Reckoning> expectedCountsOf(const Network& network, const SmallGraph& graph,
                                        const Question& question) {
  std::vector<Reckoning> sums{{kNoMistake},     {kGapsDropped},     {kRowIgnored},
                              {kNotNormalised}, {kLikeliestFilled}, {kEvenSplit}};
  for (const CountedRow& row : question.counts) {
    if (!mayFallIn(row, question.event)) continue;
    const Evidence gaps = gapsIn(row, question.event);
    std::vector<double> shares(sums.size(), 1);
    if (!gaps.empty()) {
      const double joint = massOf(network, graph, together(row.states, gaps));
      shares = {joint / massOf(network, graph, row.states),
                0,
                massOf(network, graph, gaps),
                joint,
                ifLikeliest(network, graph, row, gaps),
                1 / statesOf(network, observedIn(gaps))};
    }
    for (std::size_t rule = 0; rule < sums.size(); ++rule) sums[rule].value += row.count * shares[rule];
  }
  return sums;
}

class ExpectedCount final : public CountProblem {
 public:
  ExpectedCount(const Exercise& posed, Language language)
      : CountProblem(posed, language,
                     expectedCountsOf(*posed.network, SmallGraph(posed.network->dag), posed.question)) {}

  ProblemStatement statement() const override {
    std::vector<Block> blocks{countsTable()};
    for (Block& block :
         tablesOf(graph.withAncestors(columnsOf(question.counts) | observedIn(question.event))))
      blocks.push_back(std::move(block));
    return {.prompt = say("practice.expected", {narrator.findings(question.event)}),
            .question = math::row({expected(), math::relation("="), math::number("?")}),
            .figure = familyFigure(),
            .blocks = std::move(blocks),
            .instruction = precision_.instruction(narrator.language())};
  }

  std::vector<Text> hints() const override {
    std::vector<Text> all{say("practice.expected-hint-rows", {narrator.findings(question.event)})};
    if (!split_.empty()) {
      all.push_back(say("practice.expected-hint-share", {shareOf(split_[0])}));
      all.push_back(say("practice.expected-hint-sum", {sumOf(false)}));
    }
    return all;
  }

  Remark fault(const Answer& answer, Mistake rule) const override {
    return {faultText("expected", answer, rule, {split_.empty() ? Formula() : shareOf(split_[0])}),
            familyFigure()};
  }

  Solution solution(const Answer& /*answer*/) const override {
    Derivation shares;
    for (const CountedRow& row : split_) {
      const double joint = massOf(network, graph, together(row.states, gapsIn(row, question.event)));
      const double mass = massOf(network, graph, row.states);
      const bool exact = showsExactly(joint, kShareDigits) && showsExactly(mass, kShareDigits);
      shares.lines.push_back({shareOf(row), math::row({math::relation(exact ? "=" : "≈"),
                                                       math::fraction(math::decimal(joint, kShareDigits),
                                                                      math::decimal(mass, kShareDigits)),
                                                       math::equalsDecimal(joint / mass, kShareDigits)})});
    }
    const Formula total = precision_.equals(valueBy(kNoMistake));
    const bool exact = std::ranges::all_of(
        split_, [&](const CountedRow& row) { return showsExactly(shareIn(row), kShareDigits); });
    std::vector<Block> working{
        Derivation{{{expected(), math::row({math::relation(exact ? "=" : "≈"), sumOf(true), total})}}}};
    if (!split_.empty()) working.insert(working.begin(), std::move(shares));
    working.emplace_back(countsTable([&](const CountedRow& row) {
      return shows(row, question.event)       ? Tone::Asked
             : mayFallIn(row, question.event) ? Tone::Focus
                                              : Tone::Muted;
    }));
    return {math::row({expected(), total}),
            {say("practice.expected-reason"), familyFigure()},
            std::move(working)};
  }

  /// The view counts whole families, and leaves out a gap with nothing seen below it. So it has no steps for
  /// any other event, nor for such rows.
  WorkedExample workedExample() const override {
    for (const CountedRow& row : split_) {
      if ((observedIn(question.event) & ~graph.withAncestors(observedIn(row.states))) != 0) return {};
    }
    for (const Finding finding : question.event) {
      if (graph.family(finding.variable) != observedIn(question.event)) continue;
      const std::string unseen = writeNodes(network, nodesOf(graph.all() & ~columnsOf(question.counts)));
      WorkedExample shown =
          fitting(finding.variable, {{"method", "em"}, {"start", "model"}, {"unseen", unseen}});
      shown.steps = kStepsToExpectedCounts;
      return shown;
    }
    return {};
  }
  Text traceNote() const override { return say("practice.expected-trace"); }

 private:
  static constexpr int kShareDigits = 6;

  Formula expected() const {
    return math::term({math::symbol("E"), math::brackets(casesWith(question.event), "[]")});
  }
  Formula shareOf(const CountedRow& row) const {
    return math::probability(narrator.findings(gapsIn(row, question.event)), narrator.findings(row.states));
  }
  double shareIn(const CountedRow& row) const {
    return massOf(network, graph, together(row.states, gapsIn(row, question.event))) /
           massOf(network, graph, row.states);
  }

  /// 4 + 3 × P(…), with a term for each row that bears on the cell.
  Formula sumOf(bool inNumbers) const {
    std::vector<Formula> terms;
    for (const CountedRow& row : question.counts) {
      if (!mayFallIn(row, question.event)) continue;
      terms.push_back(math::row({math::number(countText(row.count))}));
      if (shows(row, question.event)) continue;
      terms.back() += math::op("×");
      terms.back() += inNumbers ? math::decimal(shareIn(row), kShareDigits) : shareOf(row);
    }
    return terms.empty() ? math::number("0") : math::joined(std::move(terms), math::op("+"));
  }

  std::vector<CountedRow> rowsThatSplit() const {
    std::vector<CountedRow> rows = question.counts;
    std::erase_if(rows, [&](const CountedRow& row) {
      return shows(row, question.event) || !mayFallIn(row, question.event);
    });
    return rows;
  }

  std::vector<CountedRow> split_ = rowsThatSplit();  ///< Those of which only a share falls in the cell.
};

Result<void> prepareExpectedCount(Exercise& exercise) {
  const Network& network = *exercise.network;
  const SmallGraph graph(network.dag);
  const Question& question = exercise.question;
  if (question.counts.empty()) return fail(ErrorCode::InvalidQuestion, "own.names-nothing", {"counts"});
  const Mask tables = graph.withAncestors(columnsOf(question.counts) | observedIn(question.event));
  if (auto fault = faultInNumbers(exercise, tables)) return std::unexpected(std::move(*fault));
  if (statesOf(network, tables) > kMostTerms) return fail(ErrorCode::TooLarge, "own.long-e-step");
  for (const CountedRow& row : question.counts) {
    if (massOf(network, graph, row.states) == 0)
      return fail(ErrorCode::ImpossibleEvidence, "own.row-impossible", {writeEvidence(network, row.states)});
  }
  return {};
}

/// A row that agrees with `cell`, or else differs from it in `differing`, and that misses `gap`.
void drawRowNear(Draft& draft, const Evidence& cell, NodeId differing, NodeId gap) {
  CountedRow row{
      drawStates(draft.network, draft.graph.all() & ~(gap == kNoNode ? 0 : bit(gap)), draft.random)};
  row.count = 2 + draft.random.below(7);
  const std::vector<int> inCell = statesByNode(draft.network, cell);
  for (auto& [node, state] : row.states) {
    if (inCell[node] == kNoState) continue;
    state = (inCell[node] + (node == differing ? 1 : 0)) % draft.network.stateCount(node);
  }
  addCases(draft.question.counts, std::move(row));
}

/// At level 1 one row has a gap that matters, and at level 2 two have. At level 3 a parent is never seen.
Fit poseExpectedCount(Draft& draft) {
  const SmallGraph& graph = draft.graph;
  const NodeId node = drawChild(graph, draft.random);
  if (node == kNoNode) return Fit::Unusable;
  const NodeId parent = drawFrom(graph.parents[node], draft.random);
  Question& question = draft.question;
  const Evidence& cell = question.event = drawStates(draft.network, graph.family(node), draft.random);
  const bool hidden = draft.level == kHardestLevel;
  for (int copy = 0; copy < (hidden ? 2 : 1); ++copy) {
    drawRowNear(draft, cell, kNoNode, parent);
    drawRowNear(draft, cell, node, parent);
  }
  if (!hidden) {
    drawRowNear(draft, cell, kNoNode, kNoNode);
    drawRowNear(draft, cell, parent, kNoNode);
  }
  // A gap with nothing seen below it tells nothing, and EM may as well leave it out. So none is asked about.
  const Mask others = (graph.parents[node] & ~bit(parent)) | (graph.children[node] != 0 ? bit(node) : 0);
  if (draft.level == 2 && others != 0) drawRowNear(draft, cell, kNoNode, firstOf(others));
  sortRows(question.counts, draft.network);
  for (const CountedRow& row : question.counts) {
    if (massOf(draft.network, graph, row.states) == 0) return Fit::Unusable;
  }

  // Filling in the likeliest state may come to the same as dropping the row, and then both are named.
  std::vector<Reckoning> sums = expectedCountsOf(draft.network, graph, question);
  if (!toldApart(sums[0].value, sums[1].value)) return Fit::WellPosed;
  if (!toldApart(reckonedBy(sums, kLikeliestFilled), sums[1].value))
    std::erase_if(sums, [](const Reckoning& sum) { return sum.rule == kLikeliestFilled; });
  const bool suitsLevel = hidden ? countOf(graph.children[parent]) > 1 && question.counts.size() > 3
                                 : draft.level == 1 || others != 0;
  return suitsLevel && allToldApart(sums) ? Fit::Ideal : Fit::InStratum;
}

constexpr Sizes kExpectedCountSizes[] = {{3, {{2, 0}, {3, 0}, {3, 0}}}};

}  // namespace

extern const Kind kExpectedCountKind{.id = "expected-count",
                                     .since = 3,
                                     .place = 420,
                                     .form = AnswerForm::Number,
                                     .questionKeys = "event counts",
                                     .content = Content::Tables,
                                     .mostOwnNodes = 4,
                                     .sizes = kExpectedCountSizes,
                                     .pose = poseExpectedCount,
                                     .open = problemOf<ExpectedCount>,
                                     .prepare = prepareExpectedCount};

}  // namespace bayesball
