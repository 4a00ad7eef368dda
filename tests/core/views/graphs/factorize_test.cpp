#include <gtest/gtest.h>

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/base/strings.h"
#include "core/inference/traced/chain_rule.h"
#include "tests/core/views/graphs/sources.h"
#include "tests/support/brute_force.h"
#include "tests/support/models.h"
#include "tests/support/read_scene.h"
#include "tests/support/shapes.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

using reading::Student;

INSTANTIATE_TEST_SUITE_P(FactorizeView, SumViews, testing::Values("factorize"));

TEST(FactorizeView, GoesFromTheChainRuleToTheJointTable) {
  Student student(example("lateness"), "factorize");
  const std::string pages = student.allPages();
  EXPECT_TRUE(says(pages, "P(x1) P(x2 | x1) P(x3 | x1, x2) P(x4 | x1, x2, x3)"));
  EXPECT_TRUE(says(pages, "X4 ⫫ X1 | X2, X3"));
  EXPECT_TRUE(says(pages, "needs 8 parameters. One table for the full joint needs 15"));
  EXPECT_EQ(plainText(student.goToEnd().scene().formula),
            "P(x1, x2, x3, x4) = P(x1) P(x2 | x1) P(x3) P(x4 | x2, x3)");
  ASSERT_TRUE(student.press("row-9"));
  EXPECT_TRUE(says(student.page(), "P(yes, no, no, yes) = 0.9 × 0.9 × 0.8 × 0.7 = 0.4536"));
  EXPECT_TRUE(says(student.page(), "P(X4 = yes | X2 = no, X3 = no) ¦ <0.7>"));
}

TEST(FactorizeView, AReversedOrderKeepsMoreAndGivesTheSameJoint) {
  Student student(example("lateness"), "factorize");
  ASSERT_TRUE(student.press("quick-order"));
  EXPECT_EQ(plainText(student.goToEnd().scene().formula),
            "P(x4, x3, x2, x1) = P(x4) P(x3 | x4) P(x2 | x4, x3) P(x1 | x2)");
  ASSERT_TRUE(student.press("row-9"));
  EXPECT_TRUE(says(student.page(), "≈ 0.4536"));
}

TEST(FactorizeView, AFieldGoesOverItsCliques) {
  EXPECT_TRUE(
      says(Student(model("a -- b -- c -- a; c -- d"), "factorize").allPages(), "ψ1(a, b, c) ψ2(c, d)"));
  EXPECT_TRUE(says(Student(example("four-cycle"), "factorize").goToEnd().page(), "= 7201840"));
}

TEST(FactorizeView, StepsOnAlarmWithShortFormulas) { expectShortFormulasOnAlarm("factorize"); }

Equation newestLine(Student& student, int step) {
  return sources::blocksOf<Derivation>(student.goTo(step).scene()).at(0).lines.back();
}

TEST(FactorizeView, ClosesEachGapInTheSameLineOnTheNextStep) {
  Student student(example("lateness"), "factorize");
  EXPECT_EQ(student.open().value()->stepCount(), 10);
  EXPECT_TRUE(says(plainText(newestLine(student, 5).right), "P(x3 | x1, x2) P(x4 | x1, x2, x3)"));
  EXPECT_TRUE(says(plainText(newestLine(student, 6).right), "P(x3) P(x4 | x1, x2, x3)"));
  EXPECT_TRUE(says(plainText(newestLine(student, 7).right), "P(x3) P(x4 | x2, x3)"));
  for (const int step : {5, 6, 7}) EXPECT_EQ(newestLine(student, step).tag, newestLine(student, 4).tag);
  EXPECT_NE(newestLine(student, 4).tag, newestLine(student, 3).tag);
}

TEST(FactorizeView, PeelsTheLastVariableFirstAndEndsTheSame) {
  Student student(example("lateness"), "factorize");
  const std::string usual = plainText(student.goToEnd().scene().formula);
  ASSERT_TRUE(student.press("peel-last"));
  EXPECT_EQ(student.open().value()->stepCount(), 10);
  EXPECT_TRUE(says(plainText(newestLine(student, 1).right), "= P(x4 | x1, x2, x3) P(x1, x2, x3)"));
  EXPECT_TRUE(says(plainText(newestLine(student, 2).right), "P(x3 | x1, x2) P(x1, x2)"));
  EXPECT_TRUE(says(plainText(newestLine(student, 6).right), "= P(x4 | x2, x3) P(x3) P(x2 | x1) P(x1)"));
  EXPECT_EQ(plainText(student.goToEnd().scene().formula), usual);

  Student reader(example("lateness"), "factorize", {{"notation", "subscript"}});
  EXPECT_TRUE(says(reader.goTo(1).page(), "Split off the last variable, X4"));
  ASSERT_TRUE(reader.press("peel-first"));
  EXPECT_TRUE(says(reader.page(), "Split off X1"));
}

TEST(FactorizeView, EveryNewTermAndCellHasItsSourceInSight) {
  // Two terms from each of three splits. The cells of P(x3) and P(x4 | x2, x3), and a row of the joint.
  const sources::Counts counts = sources::check({example("lateness"), "factorize"});
  EXPECT_EQ(counts.terms, 6);
  EXPECT_EQ(counts.cells, 2 + 8 + 1);
  EXPECT_EQ(sources::check({example("four-cycle"), "factorize"}).terms, 4);
  for (const char* peel : {"first", "last"}) {
    for (const char* id : {"asia", "regression", "student"})
      EXPECT_GT(sources::check({example(id), "factorize", {{"peel", peel}}}).terms, 0) << id;
    EXPECT_EQ(sources::check({shapes::chain(12), "factorize", {{"peel", peel}}}).terms, 22);
  }
}

TEST(FactorizeView, OnlyCellsThatHoldTheSameNumberMerge) {
  const std::vector<Cell> cells = sources::cellsOf(Student(example("lateness"), "factorize").goTo(6).scene());
  int merged = 0;
  for (const Cell& cell : cells) {
    for (const Tag source : cell.from) {
      EXPECT_EQ(plainText(std::ranges::find(cells, source, &Cell::tag)->text), plainText(cell.text));
      ++merged;
    }
  }
  EXPECT_EQ(merged, 16);
}

TEST(FactorizeView, TheBallShowsWhyAConditionGoes) {
  Student student(example("lateness"), "factorize");
  EXPECT_FALSE(student.goTo(4).scene().figure.ball);
  EXPECT_TRUE(says(student.goTo(5).page(), "from X2 cannot climb from X4 to X3"));
  EXPECT_TRUE(says(student.goTo(6).page(), "from X1 is turned back at X2"));
  EXPECT_TRUE(says(Student(model("a -> b; a -> c"), "factorize").goTo(4).page(), "from b is stopped at a"));
  EXPECT_FALSE(Student(model("a; b"), "factorize").goTo(2).scene().figure.ball);
  EXPECT_FALSE(Student(shapes::chain(300), "factorize").goTo(305).scene().figure.ball);
}

TEST(FactorizeView, TheLatenessModelsSentencesFitTwoLargeLines) {
  for (const Params& question : {Params(), Params{{"peel", "last"}}, Params{{"order", "X4, X3, X2, X1"}}}) {
    Student student(example("lateness"), "factorize", question);
    for (int step = 0; step < student.open().value()->stepCount(); ++step) {
      const std::string sentence = plainText(student.goTo(step).scene().sentence);
      EXPECT_LT(codePointCount(sentence), 150U) << sentence;
    }
  }
}

/// Shachter's rules, from the figure alone: where a ball that has rolled from `from` to `node` may go.
NodeSet waysOn(const Dag& dag, const Figure& figure, NodeId from, NodeId node) {
  const bool down = dag.hasEdge(from, node);
  if (figure.nodes[node].shaded) return down ? dag.parents(node) : NodeSet();
  NodeSet ways = dag.children(node);
  if (!down) ways.insert(ways.end(), dag.parents(node).begin(), dag.parents(node).end());
  return ways;
}

bool isOrLeadsToShaded(const Dag& dag, const Figure& figure, NodeId node) {
  return figure.nodes[node].shaded || std::ranges::any_of(dag.children(node), [&](NodeId child) {
           return isOrLeadsToShaded(dag, figure, child);
         });
}

TEST(FactorizeView, TheBallKeepsToTheRulesAndEndsWhereItsPathIsBlocked) {
  Random random(3);
  std::set<Ball::Outcome> outcomes;
  for (int trial = 0; trial < 100; ++trial) {
    Network network = oracle::randomNetwork(random, 7, 0.3, 2);
    std::ranges::fill(network.tables, nullptr);
    const Dag& dag = network.dag;
    NodeSet order = topologicalOrder(dag);
    if (trial % 4 != 0) random.shuffle(order);
    const ChainRule chain = chainRule(network, order).value();
    const auto view =
        Student(network, "factorize", {{"order", join(namesOf(network, order), ", ")}}).open().value();
    for (int term = 1; term < 7; ++term) {
      SCOPED_TRACE(std::to_string(trial) + " " + std::to_string(term));
      const Figure figure = view->scene(6 + term, {}).figure;
      const std::optional<BlockedRoute> route = blockedRoute(dag, chain, term);
      ASSERT_EQ(figure.ball.has_value(), route.has_value());
      if (!figure.ball || !route) continue;
      const Ball& ball = *figure.ball;
      NodeSet walk = ball.via;
      walk.insert(walk.end(), {ball.from, ball.to});
      EXPECT_LT(std::ranges::find(order, walk[0]) - order.begin(), term);
      EXPECT_FALSE(figure.nodes[walk[0]].shaded);
      EXPECT_TRUE(dag.adjacent(walk[0], walk[1]));
      for (std::size_t i = 2; i < walk.size(); ++i)
        EXPECT_TRUE(contains(waysOn(dag, figure, walk[i - 2], walk[i - 1]), walk[i]));
      EXPECT_EQ(ball.onward, waysOn(dag, figure, ball.from, ball.to));
      EXPECT_FALSE(contains(walk, order[term]) || contains(ball.onward, order[term]));

      ASSERT_TRUE(dag.adjacent(ball.to, route->beyond));
      const bool headToHead = dag.hasEdge(ball.from, ball.to) && dag.hasEdge(route->beyond, ball.to);
      EXPECT_TRUE(headToHead ? !isOrLeadsToShaded(dag, figure, ball.to) : figure.nodes[ball.to].shaded);
      EXPECT_EQ(ball.outcome, headToHead                        ? Ball::Outcome::Passes
                              : dag.hasEdge(ball.from, ball.to) ? Ball::Outcome::Bounces
                                                                : Ball::Outcome::Stops);
      outcomes.insert(ball.outcome);
    }
  }
  EXPECT_EQ(outcomes.size(), 3U);
}

TEST(FactorizeView, TheBallGoesDownToTheDescendantThatOpensAHeadToHeadNode) {
  const Network network = model("s -> m <- k -> t; m -> e -> d -> t");
  const Scene scene = Student(network, "factorize", {{"order", "s, k, d, t"}}).goTo(8).scene();
  const Ball ball = scene.figure.ball.value_or(Ball());
  EXPECT_EQ(join(namesOf(network, ball.via), " "), "s m e d e");
  EXPECT_TRUE(says(plainText(scene.sentence), "from s is stopped at k"));
}

TEST(FactorizeView, KeepsItsSentencesToAboutTwoLines) {
  for (const std::string_view id : exampleIds()) {
    const auto view = Student(example(id), "factorize").open().value();
    for (int step = 0; step < view->stepCount(); ++step) {
      const std::string sentence = plainText(view->scene(step, {}).sentence);
      EXPECT_LT(codePointCount(sentence), 190U) << sentence;
    }
  }
}

}  // namespace
}  // namespace bayesball
