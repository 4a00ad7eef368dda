#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/graph/equivalence.h"
#include "core/practice/worked_trace.h"
#include "tests/support/brute_force.h"
#include "tests/support/kind_checks.h"
#include "tests/support/models.h"
#include "tests/support/own_questions.h"
#include "tests/support/read_scene.h"

namespace bayesball {
namespace {

/// By the states of every variable, of which -1 is missing.
std::vector<int> statesOfRow(const Network& network, const Evidence& findings) {
  std::vector<int> states(network.size(), -1);
  for (const auto [node, state] : findings) states[node] = state;
  return states;
}

bool agreesWith(const std::vector<int>& states, const Evidence& findings) {
  return std::ranges::all_of(findings, [&](Finding each) { return states[each.variable] == each.state; });
}

/// Fills the row of the table case by case, and normalises it.
bool isEstimate(const Exercise& exercise, const Answer& answer) {
  const Question& question = exercise.question;
  const auto [node, state] = question.event[0];
  std::vector<double> row(exercise.network->stateCount(node), question.prior);
  for (const CountedRow& line : question.counts) {
    const std::vector<int> states = statesOfRow(*exercise.network, line.states);
    if (agreesWith(states, question.evidence)) row[states[node]] += line.count;
  }
  double total = 0;
  for (const double count : row) total += count;
  return isNear(answer.number, row[state] / total);
}

/// Goes through every joint state for every row.
bool isExpectedCount(const Exercise& exercise, const Answer& answer) {
  const Network& network = *exercise.network;
  double expected = 0;
  for (const CountedRow& line : exercise.question.counts) {
    double inCell = 0;
    double all = 0;
    std::vector<int> states(network.size());
    do {
      if (!agreesWith(states, line.states)) continue;
      all += oracle::weight(network, states);
      inCell += agreesWith(states, exercise.question.event) ? oracle::weight(network, states) : 0;
    } while (oracle::advance(network, states));
    expected += line.count * inCell / all;
  }
  return isNear(answer.number, expected);
}

/// With faultless tests PC finds the true skeleton, then the true v-structures, and then the arrows on which
/// all equivalent graphs agree.
bool isFateOfEdge(const Exercise& exercise, const Answer& answer) {
  const Dag& dag = exercise.network->dag;
  const NodeId x = exercise.question.x[0];
  const NodeId y = exercise.question.y[0];
  if (exercise.question.stage == "tests") return answer.choice == (dag.adjacent(x, y) ? 3 : 0);
  const bool forth = contains(dag.parents(y), x);
  const Edge edge = forth ? Edge{x, y} : Edge{y, x};
  const bool directed = exercise.question.stage == "rules"
                            ? std::ranges::all_of(equivalenceClass(dag).members,
                                                  [&](const Dag& member) {
                                                    return contains(member.parents(edge.to), edge.from);
                                                  })
                            : std::ranges::any_of(dag.parents(edge.to), [&](NodeId other) {
                                return other != edge.from && !dag.adjacent(other, edge.from);
                              });
  return answer.choice == (!directed ? 3 : forth ? 1 : 2);
}

void chooseAnother(Answer& answer, const Dice& dice) {
  answer.choice = (answer.choice.value_or(0) + 1 + dice.random->below(3)) % 4;
}

constexpr TestedKind kTestedEstimate{
    .id = "estimate", .isRight = isEstimate, .disturb = nudgeProbability, .seeds = 100, .choosesCell = false};
constexpr TestedKind kTestedSmoothed{.id = "smoothed-estimate",
                                     .isRight = isEstimate,
                                     .disturb = nudgeProbability,
                                     .seeds = 100,
                                     .choosesCell = false};
constexpr TestedKind kTestedExpected{.id = "expected-count",
                                     .isRight = isExpectedCount,
                                     .disturb = nudgeProbability,
                                     .seeds = 100,
                                     .choosesCell = false};
constexpr TestedKind kTestedPc{
    .id = "pc-step", .isRight = isFateOfEdge, .disturb = chooseAnother, .seeds = 150};
INSTANTIATE_TEST_SUITE_P(LearningKinds, EachKind,
                         testing::Values(kTestedEstimate, kTestedSmoothed, kTestedExpected, kTestedPc));

std::string verdictOnNumber(const Problem& problem, const char* number) {
  return verdictOn(problem, {.number = number});
}

constexpr const char* kTwoOfThree = "A {no, yes}\nB {low, mid, high}\nC {no, yes}\nA -> B";
constexpr const char* kSomeCounts =
    "2 (A=yes, B=low, C=no), 1 (A=yes, B=low, C=yes), 7 (A=yes, B=high, C=no); 9 (A=no, B=low, C=no)\n"
    "1 (A=no, B=mid, C=no)";

TEST(EstimateProblem, DiagnosesEachWrongFraction) {
  const auto problem = ownProblem("estimate", kTwoOfThree,
                                  {{"event", "B=low"}, {"evidence", "A=yes"}, {"counts", kSomeCounts}});
  EXPECT_EQ(verdictOnNumber(*problem, "3/10"), "right");
  EXPECT_EQ(verdictOnNumber(*problem, "3/20"), "over-all-cases");
  EXPECT_EQ(verdictOnNumber(*problem, "3/12"), "reversed-conditional");
  EXPECT_EQ(verdictOnNumber(*problem, "12/20"), "parents-ignored");
  EXPECT_EQ(verdictOnNumber(*problem, "2/3"), "lines-counted");
  allWordsOf(*problem);
}

TEST(EstimateProblem, SmoothsAStateThatWasNeverSeen) {
  const auto problem =
      ownProblem("smoothed-estimate", kTwoOfThree,
                 {{"event", "B=mid"}, {"evidence", "A=yes"}, {"counts", kSomeCounts}, {"prior", "2"}});
  EXPECT_EQ(verdictOnNumber(*problem, "2/16"), "right");
  EXPECT_EQ(verdictOnNumber(*problem, "2/12"), "added-once");
  EXPECT_EQ(verdictOnNumber(*problem, "2/10"), "total-unchanged");
  EXPECT_EQ(verdictOnNumber(*problem, "0"), "prior-ignored");
  EXPECT_EQ(verdictOnNumber(*problem, "2/22"), "added-for-whole-table");
  EXPECT_TRUE(plainText(problem->asPosed().prompt).contains("B has 3 states"));
  allWordsOf(*problem);
}

TEST(EstimateProblem, NamesWhatCannotBePosed) {
  const auto refusal = [](const char* evidence, const char* counts) {
    return refusalOf("estimate", kTwoOfThree,
                     {{"event", "B=low"}, {"evidence", evidence}, {"counts", counts}});
  };
  EXPECT_TRUE(refusal("C=no", kSomeCounts).contains("each of its parents"));
  EXPECT_TRUE(refusal("A=yes", "3 (A=no, B=low)").contains("no maximum-likelihood estimate"));
  EXPECT_TRUE(refusal("A=yes", "3 (A=yes)").contains("does not give “B”"));
  for (const char* unreadable : {"3 A=yes", "(A=yes, B=low)", "2.5 (A=yes, B=low)", "3 (A=yes", ") 3 ("})
    EXPECT_TRUE(refusal("A=yes", unreadable).contains("cannot be read")) << unreadable;
  EXPECT_TRUE(refusalOf("smoothed-estimate", kTwoOfThree,
                        {{"event", "A=no"}, {"counts", kSomeCounts}, {"prior", "0"}})
                  .contains("positive"));
}

// P(D = yes | T = yes) = 0.18 / 0.26 = 9/13.
TEST(ExpectedCountProblem, DiagnosesEachWrongShare) {
  const char* screening = "D, T {no, yes}; P(D = yes) = 0.2; P(T = yes | D) = 0.1, 0.9";
  const auto problem =
      ownProblem("expected-count", screening,
                 {{"event", "D=yes, T=yes"}, {"counts", "4 (D=yes, T=yes), 13 (T=yes), 5 (T=no), 2 (D=no)"}});
  EXPECT_EQ(verdictOnNumber(*problem, "13"), "right");
  EXPECT_EQ(verdictOnNumber(*problem, "4"), "gaps-dropped");
  EXPECT_EQ(verdictOnNumber(*problem, "6.6"), "row-ignored");
  EXPECT_EQ(verdictOnNumber(*problem, "6.34"), "not-normalised");
  EXPECT_EQ(verdictOnNumber(*problem, "17"), "likeliest-filled");
  EXPECT_EQ(verdictOnNumber(*problem, "10.5"), "even-split");
  allWordsOf(*problem);
  EXPECT_TRUE(refusalOf("expected-count", "D, T {no, yes}; P(D = yes) = 0; P(T = yes | D) = 0, 1",
                        {{"event", "D=yes"}, {"counts", "1 (T=yes)"}})
                  .contains("probability 0"));
}

// Numbers 12: after one iteration θ = 0.612431, of 1,000 sweets.
TEST(ExpectedCountProblem, GivesTheTextbooksFirstIteration) {
  const auto problem =
      ownProblem("expected-count",
                 "B, F, W, H {a, b}; P(B = a) = 0.6; P(F = a | B) = 0.6, 0.4; P(W = a | B) = 0.6, 0.4; P(H = "
                 "a | B) = 0.6, 0.4",
                 {{"event", "B=a"},
                  {"counts",
                   "273 (F=a, W=a, H=a), 93 (F=a, W=a, H=b), 104 (F=a, W=b, H=a), 90 (F=a, W=b, H=b), "
                   "79 (F=b, W=a, H=a), 100 (F=b, W=a, H=b), 94 (F=b, W=b, H=a), 167 (F=b, W=b, H=b)"}},
                 "0.001");
  EXPECT_EQ(verdictOnNumber(*problem, "612.431"), "right");
}

TEST(ExpectedCountProblem, IsWorkedThroughWithoutTalkOfAFile) {
  const auto problem =
      ownProblem("expected-count", "D, T {no, yes}; P(D = yes) = 0.2; P(T = yes | D) = 0.1, 0.9",
                 {{"event", "D=yes, T=yes"}, {"counts", "13 (T=yes), 5 (T=no)"}});
  const auto trace = openTrace(*problem, {}).value();
  const std::string first = reading::read(trace->scene(0, {})).text;
  EXPECT_TRUE(first.contains("2 rows of “Cases seen”")) << first;
  EXPECT_FALSE(first.contains("spelling")) << first;
  EXPECT_TRUE(plainText(trace->scene(2, {}).sentence).contains("Row 1 lacks D"));
}

TEST(PcStepProblem, DiagnosesEachStage) {
  const auto verdicts = [](const char* x, const char* y, const char* stage) {
    const auto problem =
        ownProblem("pc-step", "A -> C <- B; C -> D -> E; F -> A", {{"x", x}, {"y", y}, {"stage", stage}});
    allWordsOf(*problem);
    std::string all;
    for (int choice = 0; choice < 4; ++choice) all += verdictOn(*problem, {.choice = choice}) + " ";
    return all;
  };
  EXPECT_EQ(verdicts("A", "D", "tests"), "right directed-by-test directed-by-test every-test-needed ");
  EXPECT_EQ(verdicts("A", "C", "tests"), "small-p-removes directed-by-test directed-by-test right ");
  EXPECT_EQ(verdicts("A", "C", "v-structures"), "wrong right arrows-outward wrong ");
  EXPECT_EQ(verdicts("D", "E", "V-Structures"), "wrong wrong middle-in-set right ");
  EXPECT_EQ(verdicts("D", "E", "rules"), "wrong right against-the-rule stops-at-v-structures ");
  EXPECT_EQ(verdicts("F", "A", "rules"), "wrong every-line-directed every-line-directed right ");
  EXPECT_TRUE(
      refusalOf("pc-step", "A -> C <- B", {{"x", "A"}, {"y", "C"}, {"stage", "rules"}}).contains("no line"));
}

TEST(PcStepProblem, ShowsNoArrowThatPcHasNotDrawn) {
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    const Exercise exercise = exerciseOf("pc-step", 1 + static_cast<int>(seed % 2), seed, kGeneratorVersion);
    const Figure figure = openProblem(exercise, Language::English)->asPosed().figure;
    EXPECT_EQ(figure.diagram->model, nullptr);
    EXPECT_TRUE(std::ranges::all_of(drawnEdges(figure), &EdgeMark::undirected));
  }
}

}  // namespace
}  // namespace bayesball
