#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "core/base/random.h"
#include "tests/support/brute_force.h"
#include "tests/support/kind_checks.h"
#include "tests/support/own_questions.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

/// A message is the sum of the product of all the tables behind it, which this finds by flooding the graph.
double messageOf(const Network& network, const Question& question) {
  const auto [from, to] = question.edges[0];
  const NodeId joining = network.dag.hasEdge(from, to) ? to : from;
  const bool fromFactor = question.event[0].variable == to;
  std::vector<bool> behind(network.size());
  std::vector<bool> used(network.size());
  behind[from] = true;
  for (int round = 0; round < network.size(); ++round) {
    for (NodeId owner = 0; owner < network.size(); ++owner) {
      if (owner == joining && !fromFactor) continue;
      for (const NodeId node : familyOf(network, owner)) used[owner] = used[owner] || behind[node];
      for (const NodeId node : familyOf(network, owner))
        behind[node] = behind[node] || (used[owner] && node != to);
    }
  }
  double sum = 0;
  std::vector<int> states(network.size());
  do {
    double product = states[question.event[0].variable] == question.event[0].state ? 1 : 0;
    for (const auto [node, state] : question.evidence)
      product *= !behind[node] || states[node] == state ? 1 : 0;
    for (NodeId node = 0; node < network.size(); ++node) {
      const Factor& table = *network.tables[node];
      if (used[node]) product *= table.values[oracle::indexOf(network, table.scope, states)];
      if (!behind[node] && node != question.event[0].variable && states[node] != 0) product = 0;
    }
    sum += product;
  } while (oracle::advance(network, states));
  return sum;
}

bool isMessage(const Exercise& exercise, const Answer& answer) {
  return isNear(answer.number, messageOf(*exercise.network, exercise.question));
}

constexpr TestedKind kMessage{
    .id = "message", .isRight = isMessage, .disturb = nudgeProbability, .seeds = 60, .choosesCell = false};
INSTANTIATE_TEST_SUITE_P(MessageKind, EachKind, testing::Values(kMessage));

constexpr const char* kFork = R"(a, b, c, d {no, yes}; a -> b -> {c, d}
  P(a = yes) = 0.2; P(b = yes | a) = 0.1, 0.6; P(c = yes | b) = 0.3, 0.9; P(d = yes | b) = 0.5, 0.4)";

std::string verdict(const Problem& problem, const char* number) {
  return verdictOn(problem, {.number = number});
}

TEST(MessageKind, DiagnosesAFactorsMessage) {
  // 0.1 × 0.8 + 0.6 × 0.2, where b sends back 0.3 for no and 0.9 for yes.
  const auto down =
      ownProblem("message", kFork, {{"edges", "a -> b"}, {"event", "b=yes"}, {"evidence", "c=yes"}});
  EXPECT_EQ(verdict(*down, "1/5"), "right");
  EXPECT_EQ(verdict(*down, "0.18"), "message-echoed");
  EXPECT_EQ(verdict(*down, "0.12"), "not-summed");
  EXPECT_EQ(verdict(*down, "0.7"), "messages-ignored");
  EXPECT_EQ(verdict(*down, "0.44"), "wrong-variable-summed");  // 0.4 × 0.8 + 0.6 × 0.2
  EXPECT_TRUE(says(allWordsOf(*down), "0.1 × 0.8 + 0.6 × 0.2"));
  const auto trace = orAbort(openTrace(*down));
  EXPECT_TRUE(says(reading::read(trace->scene(trace->stepCount() - 2, {})).text, "{0.2}"));

  const auto up =
      ownProblem("message", kFork, {{"edges", "c -> b"}, {"event", "b=yes"}, {"evidence", "c=yes"}});
  EXPECT_EQ(verdict(*up, "0.9"), "right");
  EXPECT_EQ(verdict(*up, "0.75"), "message-normalised");
}

TEST(MessageKind, DiagnosesAVariablesMessage) {
  const auto problem =
      ownProblem("message", kFork, {{"edges", "b -> a"}, {"event", "b=yes"}, {"evidence", "c=yes, d=yes"}});
  EXPECT_EQ(verdict(*problem, "0.36"), "right");
  EXPECT_EQ(verdict(*problem, "1.3"), "messages-added");
  EXPECT_EQ(verdict(*problem, "0.072"), "message-echoed");
  EXPECT_EQ(verdict(*problem, "0.5"), "wrong");
}

TEST(MessageKind, TakesAFieldAndRefusesWhatHasNoOneAnswer) {
  Random random(3);
  const Network field = oracle::randomField(random, 2);
  const auto problem = openProblem(
      orAbort(makeExercise(ownRecipe("message", field, {{"edges", "v0 -> v1"}, {"event", "v1=s0"}}))),
      Language::Korean);
  EXPECT_NEAR(std::stod(problem->answerBy(kNoMistake).number) / oracle::mass(field, {1})[0], 1, 1e-3);
  allWordsOf(*problem);

  EXPECT_TRUE(says(refusalOf("message", kFork, {{"edges", "a -> b"}, {"event", "c=yes"}}),
                   "one arrow between neighbours"));
  EXPECT_TRUE(
      says(refusalOf("message", kFork, {{"edges", ""}, {"event", "c=yes"}}), "one arrow between neighbours"));
  EXPECT_TRUE(
      says(refusalOf("message", kFork, {{"edges", "c -> d"}, {"event", "c=yes"}}), "share no factor"));
  EXPECT_NE(refusalOf("message", "a, b {no, yes}; a -> b", {{"edges", "a -> b"}, {"event", "b=yes"}}),
            "posed");
  const Recipe loop =
      ownRecipe("message", oracle::randomNetwork(random, 3, 1), {{"edges", "v0 -> v1"}, {"event", "v1=s0"}});
  EXPECT_EQ(makeExercise(loop).error().message.key, "own.message-loop");
}

}  // namespace
}  // namespace bayesball
