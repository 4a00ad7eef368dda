#include <gtest/gtest.h>

#include <string>
#include <utility>

#include "tests/support/brute_force.h"
#include "tests/support/kind_checks.h"
#include "tests/support/own_questions.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

/// The slices are an ordinary network, and the filtered belief is an ordinary posterior in it.
bool isFiltered(const Exercise& exercise, const Answer& answer) {
  const auto [node, state] = exercise.question.event[0];
  return isNear(answer.number,
                oracle::posterior(*exercise.network, {node}, exercise.question.evidence)[state]);
}

constexpr TestedKind kFiltering{.id = "filtering",
                                .isRight = isFiltered,
                                .disturb = nudgeProbability,
                                .seeds = 100,
                                .choosesCell = false,
                                .ownExample = "umbrella-world"};
INSTANTIATE_TEST_SUITE_P(FilteringKind, EachKind, testing::Values(kFiltering));

constexpr const char* kTwoSlices = R"(X0, X1, E1 {no, yes}; X0 -> X1 -> E1
  P(X0 = yes) = 0.4; P(X1 = yes | X0) = 0.1, 0.7; P(E1 = yes | X1) = 0.2, 0.9)";
constexpr const char* kTwoDays =
    R"(R0, R1, R2, U1, U2 {no, yes}; R0 -> R1 -> R2 -> U2; R1 -> U1; P(R0 = yes) = 0.5
  P(R1 = yes | R0) = 0.3, 0.7; P(R2 = yes | R1) = 0.3, 0.7; P(U1 = yes | R1) = 0.2, 0.9; P(U2 = yes | R2) = 0.2, 0.9)";

TEST(FilteringKind, DiagnosesEachHalfOfTheStep) {
  const auto problem = ownProblem("filtering", kTwoSlices, {{"event", "X1=yes"}, {"evidence", "E1=yes"}});
  // The prediction is 0.34, and the finding weighs it into 0.306 against 0.132.
  for (const auto& [number, verdict] : {std::pair("306/438", "right"),
                                        {"0.306", "not-normalised"},
                                        {"0.34", "update-skipped"},
                                        {"0.75", "predict-skipped"},
                                        {"0.55", "update-first"},
                                        {"414/530", "transition-transposed"},
                                        {"0.9", "wrong"}})
    EXPECT_EQ(verdictOn(*problem, {.number = number}), verdict) << number;
  EXPECT_TRUE(says(allWordsOf(*problem), "0.1 × 0.6 + 0.7 × 0.4 = 0.34"));
}

TEST(FilteringKind, ALaterStepStartsFromTheBeliefSoFar) {
  const auto problem =
      ownProblem("filtering", kTwoDays, {{"event", "R2=yes"}, {"evidence", "U1=yes, U2=yes"}});
  EXPECT_TRUE(says(textOf(problem->asPosed().blocks), "0.818182"));  // 9/11
  EXPECT_EQ(verdictOn(*problem, {.number = "621/703"}), "right");
  const auto trace = orAbort(openTrace(*problem));
  EXPECT_TRUE(says(plainText(trace->scene(trace->stepCount() - 2, {}).sentence), "0.8834"));

  // Here the first slice has a sensor too.
  for (unsigned seed = 0; seed < 6; ++seed) {
    const Exercise exercise = exerciseOf("filtering", 1, seed, kGeneratorVersion, shared(example("hmm")));
    EXPECT_TRUE(isFiltered(exercise, keyOf(exercise))) << seed;
  }
}

TEST(FilteringKind, RefusesWhatIsNoStepOfFiltering) {
  const auto refusal = [](const char* event, const char* evidence) {
    return refusalOf("filtering", kTwoDays, {{"event", event}, {"evidence", evidence}});
  };
  EXPECT_TRUE(says(refusal("R0=yes", "U1=yes"), "in a slice after the first"));
  EXPECT_TRUE(says(refusal("U2=yes", "U1=yes"), "in a slice after the first"));
  EXPECT_TRUE(says(refusal("R1=yes", "U2=yes"), "U2 is not one of those"));
  EXPECT_TRUE(says(refusal("R2=yes", "R0=yes, U2=yes"), "R0 is not one of those"));
  EXPECT_TRUE(says(refusal("R2=yes", "U1=yes"), "nothing to update with"));
  EXPECT_FALSE(canPose(*findKind("filtering"), example("lateness")));
}

}  // namespace
}  // namespace bayesball
