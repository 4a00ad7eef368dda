#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "tests/support/brute_force.h"
#include "tests/support/kind_checks.h"
#include "tests/support/own_questions.h"

namespace bayesball {
namespace {

bool isMostProbable(const Exercise& exercise, const Answer& answer) {
  const Question& question = exercise.question;
  const std::vector<double> masses = oracle::mass(*exercise.network, question.targets, question.evidence);
  std::size_t cell = 0;
  for (std::size_t i = 0; i < question.targets.size(); ++i)
    cell = (cell * exercise.network->stateCount(question.targets[i])) + std::stoi(answer.cells[i]);
  return masses[cell] > std::ranges::max(masses) * (1 - 1e-10);
}

void changeOneState(Answer& answer, const Dice& dice) {
  std::string& cell = answer.cells[dice.node % answer.cells.size()];
  cell = cell == "0" ? "1" : "0";
}

constexpr TestedKind kMostProbable{
    .id = "most-probable", .isRight = isMostProbable, .disturb = changeOneState, .seeds = 150};
INSTANTIATE_TEST_SUITE_P(MostProbableKind, EachKind, testing::Values(kMostProbable));

// Bishop (2006), table 8.1: the joint is 0.3, 0.3, 0.4 and 0.
constexpr const char* kPair = "x, y {0, 1}; P(x) = 0.6, 0.4; P(y = 0 | x) = 0.5, 1";

TEST(MostProbableKind, DiagnosesEachMistake) {
  const auto pair = ownProblem("most-probable", kPair, {});
  EXPECT_EQ(verdictOn(*pair, {.cells = {"1", "0"}}), "right");
  EXPECT_EQ(verdictOn(*pair, {.cells = {"0", "0"}}), "each-own-best");
  EXPECT_EQ(verdictOn(*pair, {.cells = {"1", "1"}}), "wrong");

  // a is 1 with 0.6, but b then spreads over three states: 0.24 at most, against 0.4.
  const char* spread =
      "a {0, 1}; b {p, q, r}; P(a) = 0.4, 0.6; P(b | a = 0) = 1, 0, 0; P(b | a = 1) = 0.25, 0.4, 0.35";
  EXPECT_EQ(verdictOn(*ownProblem("most-probable", spread, {}), {.cells = {"1", "1"}}), "greedy-down-arrows");

  EXPECT_EQ(verdictOn(*ownProblem("most-probable", kPair, {{"evidence", "y=0"}}), {.cells = {"0"}}),
            "evidence-ignored");

  // With c = 1: a = 0 has 0.25 × (0.6 + 0.6), and a = 1 has 0.25 × (0.9 + 0.1).
  const auto summed =
      ownProblem("most-probable",
                 "a, b, c {0, 1}; P(a) = 0.5, 0.5; P(b) = 0.5, 0.5; P(c = 1 | a, b) = 0.6, 0.6, 0.9, 0.1",
                 {{"targets", "a"}, {"evidence", "c=1"}});
  EXPECT_EQ(verdictOn(*summed, {.cells = {"0"}}), "right");
  EXPECT_EQ(verdictOn(*summed, {.cells = {"1"}}), "max-for-sum");
}

TEST(MostProbableKind, AnyTiedAnswerIsRightAndHalfAnAnswerIsNone) {
  const auto coins = ownProblem("most-probable", "a, b {0, 1}; P(a) = 0.5, 0.5; P(b = 1 | a) = 1, 0", {});
  EXPECT_EQ(verdictOn(*coins, {.cells = {"0", "1"}}), "right");
  EXPECT_EQ(verdictOn(*coins, {.cells = {"1", "0"}}), "right");
  EXPECT_EQ(verdictOn(*coins, {.cells = {"1", "1"}}), "each-own-best");
  EXPECT_EQ(verdictOn(*coins, {.cells = {"1", ""}}), "best.needs-states");
  EXPECT_EQ(verdictOn(*coins, {.cells = {"1", "2"}}), "best.needs-states");
  EXPECT_TRUE(
      refusalOf("most-probable", kPair, {{"evidence", "x=0, y=0"}}).contains("nothing is left to explain"));
}

}  // namespace
}  // namespace bayesball
