#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "core/model/question.h"
#include "tests/support/own_questions.h"

namespace bayesball {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kScreeningTest = "D, T {no, yes}; P(D = yes) = 0.01; P(T = yes | D) = 0.1, 0.9";
constexpr const char* kSquare = "a -- b -- c -- d -- a";

/// n1 → n2 → …, where each copies the one before with probability 0.9.
std::string chainOf(int length) {
  std::string text = "n1 {0, 1}; P(n1) = 0, 1\n";
  for (int i = 2; i <= length; ++i) {
    const std::string node = "n" + std::to_string(i);
    text += node + " {0, 1}; P(" + node + " = 1 | n" + std::to_string(i - 1) + ") = 0.1, 0.9\n";
  }
  return text;
}

/// Each node is a parent of the next `width`.
std::string bandOf(int length, int width) {
  std::string text;
  for (int i = 1; i < length; ++i) {
    for (int k = i + 1; k <= i + width && k <= length; ++k)
      text += "n" + std::to_string(i) + " -> n" + std::to_string(k) + "\n";
  }
  return text;
}

TEST(OwnQuestion, KeysMayBeWrittenInSeveralWays) {
  const auto problem = ownProblem("Separation", kBishop, {{"FROM", " {a, c} "}, {"To", "b"}, {"given", "∅"}});
  EXPECT_EQ(writeNodes(problem->network, problem->question.x), "a, c");
  EXPECT_EQ(problem->answerBy(kNoMistake).yes, false);
  const auto graphs = ownProblem("equivalence", "a -> b -> c", {{"edges", "a ← b->c;"}});
  EXPECT_EQ(graphs->question.edges, (std::vector<Edge>{{1, 0}, {1, 2}}));
  EXPECT_EQ(graphs->answerBy(kNoMistake).yes, true);
}

TEST(OwnQuestion, WhatCannotBePosedIsRefusedByName) {
  EXPECT_THAT(refusalOf("separation", kBishop, {{"x", "a"}}),
              HasSubstr("needs “y”. Its keys are: x, y, given."));
  EXPECT_THAT(refusalOf("blanket", kBishop, {{"x", "a"}}), HasSubstr("no key “x”. Its keys are: node."));
  EXPECT_THAT(refusalOf("graph", kBishop, {{"x", "a"}}), HasSubstr("whole model"));
  EXPECT_THAT(refusalOf("separation", kBishop, {{"x", "a"}, {"from", "a"}, {"y", "b"}}), HasSubstr("twice"));
  EXPECT_THAT(refusalOf("separation", kBishop, {{"x", ","}, {"y", "b"}}), HasSubstr("names no variable"));
  EXPECT_THAT(refusalOf("separation", kBishop, {{"x", "a"}, {"y", "b"}, {"given", "a"}}),
              HasSubstr("a is in both"));
  EXPECT_THAT(refusalOf("blanket", kBishop, {{"node", "a, b"}}), HasSubstr("one node"));
  EXPECT_THAT(refusalOf("marginal", "a, b {0, 1}; a -> b", {{"event", "b=1"}}), HasSubstr("table of a"));
  EXPECT_THAT(refusalOf("reach", kSquare, {{"x", "a"}}), HasSubstr("Markov random field"));
  EXPECT_THAT(refusalOf("fixed-parameters", kBishop, {{"x", "a"}, {"y", "b"}}), HasSubstr("fixed parameter"));
  EXPECT_THAT(refusalOf("equivalence", kBishop, {{"edges", "a -> b -> a"}}), HasSubstr("cycle"));
  EXPECT_THAT(refusalOf("equivalence", kBishop, {{"edges", "a ->"}}), HasSubstr("not a list of arrows"));
  EXPECT_THAT(refusalOf("filter", "a -> b", {{"joint", "0.5 0.5"}}), HasSubstr("4 joint states"));
  EXPECT_THAT(refusalOf("filter", "a -> b", {{"joint", "1 1 1 1"}}), HasSubstr("sum to 4"));
  EXPECT_THAT(refusalOf("filter", "a; b", {{"joint", "0.111 0.222 0.222 0.445"}}), HasSubstr("rounding"));
  EXPECT_THAT(refusalOf("order", "a -> b -> c -> d", {{"node", "d"}, {"eliminate", "a, b"}}),
              HasSubstr("c is neither"));
  EXPECT_THAT(refusalOf("blanket", bandOf(31, 1), {{"node", "n1"}}), HasSubstr("30 nodes"));
  EXPECT_THAT(refusalOf("separator", bandOf(30, 5), {{"x", "n1"}, {"y", "n30"}}),
              HasSubstr("too many paths"));
  EXPECT_FALSE(makeExercise({"table"}));
}

TEST(OwnQuestion, TheNewKindsAreInNoSet) {
  for (const char* id : {"number", "set", "table"}) {
    EXPECT_THAT(allKinds(), Not(testing::Contains(findKind(id))));
    EXPECT_FALSE(canPose(*findKind(id), model(kScreeningTest)));
  }
}

TEST(OwnQuestion, FieldsHaveSeparationBlanketsAndOrders) {
  const auto open = ownProblem("separation", kSquare, {{"x", "a"}, {"y", "c"}, {"given", "b"}});
  EXPECT_EQ(verdictOn(*open, yesOrNo(true)), "one-blocked-path");
  const auto sets = ownProblem("smallest-separator", kSquare, {{"x", "a"}, {"y", "c"}});
  EXPECT_EQ(verdictOn(*sets, choosing(*sets, "bd")), "right");
  const auto blanket = ownProblem("blanket", kSquare, {{"node", "a"}});
  EXPECT_EQ(verdictOn(*blanket, choosing(*blanket, "bd")), "right");
  EXPECT_THAT(plainText(blanket->grade(choosing(*blanket, "bcd"))->feedback),
              HasSubstr("No edge joins c to a"));
  const auto order = ownProblem("order", "h -- a; h -- b; h -- c", {{"node", "a"}});
  EXPECT_EQ(verdictOn(*order, choosing(*order, "bch")), "right");
  EXPECT_EQ(verdictOn(*order, choosing(*order, "hbc")), "wrong");
  for (const auto* problem : {&open, &sets, &blanket, &order}) {
    EXPECT_THAT(allWordsOf(**problem), Not(testing::ContainsRegex("head|arrow|parent|d-sep")));
    EXPECT_GT(stepsOfShowMe(**problem), 1);
  }
}

TEST(OwnQuestion, LatentSelectedAndFixedNodesPlayTheirParts) {
  const auto confounded = ownProblem("separator", kConfounded, {{"x", "X"}, {"y", "Y"}});
  EXPECT_TRUE(confounded->answerBy(kNoMistake).none);
  const auto selected =
      ownProblem("separation", "dag { S [selected] a -> S <- b }", {{"x", "a"}, {"y", "b"}});
  EXPECT_EQ(selected->answerBy(kNoMistake).yes, false);
  const char* shared = "fixed t; a <- t -> b -> c";
  const auto fixed = ownProblem("fixed-parameters", shared, {{"x", "a"}, {"y", "c"}, {"given", "t"}});
  EXPECT_EQ(verdictOn(*fixed, yesOrNo(false)), "parameter-passes");
  const auto blanket = ownProblem("blanket", shared, {{"node", "b"}});
  EXPECT_EQ(verdictOn(*blanket, choosing(*blanket, "c")), "right");
  for (const auto* problem : {&confounded, &selected, &fixed, &blanket}) {
    allWordsOf(**problem);
    EXPECT_GT(stepsOfShowMe(**problem), 1);
  }
  EXPECT_THAT(refusalOf("blanket", kConfounded, {{"node", "X"}}), HasSubstr("reaches past U"));
}

TEST(OwnQuestion, ALongChainIsWorkedWithoutItsJoint) {
  // The chance that the ends agree is (1 + 0.8²⁹) / 2.
  const auto marginal = ownProblem("marginal", chainOf(30), {{"event", "n30=1"}}, "0.000001");
  EXPECT_EQ(verdictOn(*marginal, {.number = "0.5007737"}), "right");
  EXPECT_EQ(verdictOn(*marginal, {.number = "0.50078"}), "wrong");
  EXPECT_THAT(allWordsOf(*marginal), HasSubstr("536,870,912 terms"));
  const auto order = ownProblem("order", bandOf(30, 3), {{"node", "n15"}, {"evidence", "n30"}});
  EXPECT_THAT(allWordsOf(*order), HasSubstr("has 8 cells"));
  EXPECT_GT(stepsOfShowMe(*order), 1);
}

TEST(OwnQuestion, AnEntryOfATableIsLookedUpAndAJointTableIsSummed) {
  EXPECT_THAT(
      allWordsOf(*ownProblem("posterior", kScreeningTest, {{"event", "T=yes"}, {"evidence", "D=yes"}})),
      HasSubstr("an entry of P(t | d)"));
  const auto joint = ownProblem("posterior", "A, B {0, 1}; P(A, B) = 0.1, 0.2, 0.3, 0.4",
                                {{"event", "A=1"}, {"evidence", "B=1"}});
  EXPECT_EQ(verdictOn(*joint, {.number = "2/3"}), "right");
  EXPECT_THAT(allWordsOf(*joint), HasSubstr("0.2 + 0.4"));
  const auto both = ownProblem("marginal", kScreeningTest, {{"event", "D=yes, T=yes"}});
  EXPECT_EQ(verdictOn(*both, {.number = "0.009"}), "right");
  EXPECT_EQ(verdictOn(*both, {.number = "0.00108"}), "marginals-multiplied");
}

TEST(OwnQuestion, TheToleranceIsStatedAndKept) {
  const Params question{{"event", "D=yes"}, {"evidence", "T=yes"}};  // 1/12
  const auto usual = ownProblem("posterior", kScreeningTest, question);
  EXPECT_EQ(verdictOn(*usual, {.number = "0.083"}), "right");
  EXPECT_EQ(verdictOn(*usual, {.number = "0.0824"}), "wrong");
  EXPECT_THAT(plainText(usual->grade({.number = "0.08"})->feedback), HasSubstr("rounded too far"));
  const auto loose = ownProblem("posterior", kScreeningTest, question, "5%");
  EXPECT_EQ(verdictOn(*loose, {.number = "0.08"}), "right");
  loose->wording.prompt = "How likely?";
  EXPECT_EQ(plainText(loose->asPosed().prompt),
            "How likely? A decimal, fraction or percentage within 5% of the true value is right.");
  const auto exact = ownProblem("posterior", kScreeningTest, question, "0");
  EXPECT_EQ(exact->answerBy(kNoMistake).number, "1/12");
  EXPECT_EQ(verdictOn(*exact, {.number = "0.083333"}), "wrong");
  // The prior, 0.01, is within this tolerance of the answer, and so is no mistake to blame.
  EXPECT_EQ(verdictOn(*ownProblem("posterior", kScreeningTest, question, "0.075"), {.number = "0"}), "wrong");
}

TEST(PartialCredit, ASetEarnsWhatItFindsLessWhatItAdds) {
  const auto blanket = ownProblem("blanket", kBishop, {{"node", "a"}});  // e and f, and not b or c
  EXPECT_EQ(blanket->credit(choosing(*blanket, "e")), 0.5);
  EXPECT_EQ(blanket->credit(choosing(*blanket, "efc")), 0.5);
  for (const char* idle : {"", "efbc", "eb", "b"})
    EXPECT_EQ(blanket->credit(choosing(*blanket, idle)), 0) << idle;
  const auto smallest = ownProblem("minimal-separator", "a -> b -> c -> d -> e", {{"x", "a"}, {"y", "e"}});
  EXPECT_EQ(smallest->credit(choosing(*smallest, "bc")), 0.5);
  for (const char* idle : {"", "bcd"}) EXPECT_EQ(smallest->credit(choosing(*smallest, idle)), 0) << idle;
}

TEST(PartialCredit, FactorsArrowsStatementsAndStepsEarnByTheirParts) {
  const char* chain = "a -> b -> c; d";
  const auto factors = ownProblem("factorization", chain, {});
  EXPECT_EQ(factors->credit({.groups = {{0}, {1, 0}, {2}, {3}}}), 0.5);
  EXPECT_EQ(factors->credit({.groups = {{0}, {1, 0}, {2, 1}}}), 0.5);
  EXPECT_EQ(factors->credit({.groups = {{0}, {1}, {2}, {3}}}), 0);
  const auto arrows = ownProblem("graph", chain, {});
  EXPECT_EQ(arrows->credit({.groups = {{0, 1}}}), 0.5);
  EXPECT_EQ(arrows->credit({.groups = {{0, 1}, {1, 2}, {0, 2}}}), 0.75);
  EXPECT_EQ(arrows->credit({.groups = {{0, 1}, {1, 2}, {0, 2}, {0, 3}, {1, 3}, {2, 3}}}), 0);
  const auto statement = ownProblem("local-markov", chain, {{"node", "b"}});  // b ⫫ d | a
  EXPECT_EQ(statement->credit({.nodes = {2, 3}, .factors = {0}}), 0.5);
  EXPECT_EQ(statement->credit({.nodes = {3}}), 0.5);
  EXPECT_EQ(statement->credit({.nodes = {0, 2, 3}}), 0);
  EXPECT_EQ(statement->credit({}), 0);
  const auto step = ownProblem("elimination", kScreeningTest, {{"node", "D"}, {"event", "T=yes"}});
  EXPECT_EQ(step->credit({.nodes = {1}, .factors = {0, 1}, .number = "0.108"}), 1);
  EXPECT_EQ(step->credit({.nodes = {1}, .factors = {0, 1}, .number = "0.5"}), 2 / 3.0);
  EXPECT_EQ(step->credit({.nodes = {0}, .factors = {0}, .number = "0.108"}), 1 / 3.0);
}

}  // namespace
}  // namespace bayesball
