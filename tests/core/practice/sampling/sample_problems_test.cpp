#include <gtest/gtest.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/strings.h"
#include "core/inference/sampling/sample_trace.h"
#include "tests/support/brute_force.h"
#include "tests/support/kind_checks.h"
#include "tests/support/models.h"
#include "tests/support/own_questions.h"

namespace bayesball {
namespace {

/// The sample's joint probability over the chance of drawing it, when each finding is sure of its state.
bool isWeight(const Exercise& exercise, const Answer& answer) {
  const Question& question = exercise.question;
  std::vector<int> states(exercise.network->size());
  for (const auto [node, state] : question.event) states[node] = state;
  Network fixed = *exercise.network;
  for (const auto [node, state] : question.evidence) {
    states[node] = state;
    setTable(fixed, node, std::vector(fixed.tables[node]->values.size(), 1.0));
  }
  return isNear(answer.number, oracle::weight(*exercise.network, states) / oracle::weight(fixed, states));
}

bool isConditional(const Exercise& exercise, const Answer& answer) {
  const auto [node, state] = exercise.question.event[0];
  return isNear(answer.number,
                oracle::posterior(*exercise.network, {node}, exercise.question.evidence)[state]);
}

constexpr TestedKind kWeight{.id = "sample-weight",
                             .isRight = isWeight,
                             .disturb = nudgeProbability,
                             .seeds = 100,
                             .choosesCell = false};
constexpr TestedKind kGibbs{
    .id = "gibbs", .isRight = isConditional, .disturb = nudgeProbability, .seeds = 100, .choosesCell = false};
INSTANTIATE_TEST_SUITE_P(SampleKinds, EachKind, testing::Values(kWeight, kGibbs));

std::unique_ptr<Problem> onExample(const char* kind, const char* id, const char* event,
                                   const char* evidence) {
  return openProblem(
      orAbort(makeExercise(ownRecipe(kind, example(id), {{"event", event}, {"evidence", evidence}}))),
      Language::English);
}

std::string verdict(const Problem& problem, const char* number) {
  return verdictOn(problem, {.number = number});
}

TEST(SampleWeight, DiagnosesTheSprinklersSample) {
  const auto problem = onExample("sample-weight", "sprinkler", "S=no, R=yes", "C=yes, W=yes");
  EXPECT_EQ(verdict(*problem, "0.45"), "right");
  EXPECT_EQ(verdict(*problem, "0.324"), "whole-joint");
  EXPECT_EQ(verdict(*problem, "0.72"), "drawn-factors");
  EXPECT_EQ(verdict(*problem, "0.9"), "root-left-out");
  EXPECT_EQ(verdict(*problem, "1.4"), "factors-added");
  allWordsOf(*problem);
  const auto other = onExample("sample-weight", "sprinkler", "C=yes, R=yes", "S=yes, W=yes");
  EXPECT_EQ(verdict(*other, "0.099"), "right");
  EXPECT_EQ(verdict(*other, "0.1941"), "findings-marginals");  // 0.3 × 0.6471
}

TEST(SampleWeight, GivesRandomNumbersThatLeadToItsSample) {
  for (std::uint32_t seed = 0; seed < 10; ++seed) {
    const Exercise exercise = exerciseOf("sample-weight", 3, seed, kGeneratorVersion);
    const auto problem = openProblem(exercise, Language::English);
    const std::string typed = problem->workedExample().question.at("random-numbers");
    ASSERT_TRUE(plainText(problem->statement().prompt).contains("numbers " + typed + "."));
    SamplingQuestion question{.evidence = exercise.question.evidence};
    for (const std::string_view number : split(typed, ','))
      question.typed.push_back(std::stod(std::string(number)));
    const std::vector<TracedSample> samples = orAbort(traceSamples(*exercise.network, question)).samples;
    ASSERT_EQ(samples.size(), 1U);
    for (const auto [node, state] : exercise.question.event) EXPECT_EQ(samples[0].states[node], state);
  }
}

TEST(GibbsConditional, DiagnosesTheSprinklersDraws) {
  const auto rain = onExample("gibbs", "sprinkler", "R=yes", "C=yes, S=yes, W=yes");
  EXPECT_EQ(verdict(*rain, "22/27"), "right");
  EXPECT_EQ(verdict(*rain, "0.8"), "parents-only");
  EXPECT_EQ(verdict(*rain, "99/189"), "children-only");
  EXPECT_EQ(verdict(*rain, "0.792"), "not-normalised");
  EXPECT_EQ(verdict(*rain, "202/207"), "blanket-neighbours");
  allWordsOf(*rain);
  const auto cloudy = onExample("gibbs", "sprinkler", "C=yes", "S=yes, R=no");
  EXPECT_EQ(verdict(*cloudy, "1/21"), "right");
  EXPECT_EQ(verdict(*cloudy, "1/6"), "factor-left-out");
  EXPECT_EQ(verdict(*cloudy, "0.2"), "factor-left-out");
  EXPECT_EQ(stepsOfShowMe(*cloudy), 5);
  // Show me is headed by the conditional that was asked for.
  EXPECT_TRUE(cloudy->workedExample().question.at("evidence").contains("R=no"));
}

TEST(GibbsConditional, CanBeAskedOfAField) {
  const auto problem = onExample("gibbs", "four-cycle", "A=1", "B=1, D=0");
  EXPECT_EQ(verdict(*problem, "10/510"), "right");
  EXPECT_EQ(verdict(*problem, "10/15"), "factor-left-out");
  EXPECT_EQ(verdict(*problem, "10"), "not-normalised");
  allWordsOf(*problem);
  EXPECT_EQ(stepsOfShowMe(*problem), 5);
}

TEST(SampleKinds, RefuseWhatCannotBePosed) {
  const auto refusal = [](const char* kind, const char* event, const char* evidence) {
    return makeExercise(ownRecipe(kind, example("sprinkler"), {{"event", event}, {"evidence", evidence}}))
        .error()
        .message.key;
  };
  EXPECT_EQ(refusal("sample-weight", "S=no", "C=yes, W=yes"), "own.sample-incomplete");
  EXPECT_EQ(refusal("sample-weight", "S=no, R=no, W=yes", "C=yes"), "own.sample-impossible");
  EXPECT_EQ(refusal("gibbs", "R=yes", "C=yes, W=yes"), "own.blanket-needs-state");
  EXPECT_EQ(refusal("gibbs", "R=yes, S=no", "C=yes, W=yes"), "own.one-node");
  EXPECT_EQ(refusal("gibbs", "C=yes", "S=no, R=no, W=yes"), "inference.impossible");
}

}  // namespace
}  // namespace bayesball
