#include "core/graph/pattern.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "core/base/random.h"
#include "core/graph/equivalence.h"
#include "tests/support/small_graphs.h"

namespace bayesball {
namespace {

/// Every way to direct the lines that makes no cycle and no new v-structure, by trying them all.
std::vector<Dag> membersByTrial(const Pattern& pattern) {
  const std::vector<Edge> lines = pattern.lines.edges();
  std::vector<VStructure> wanted = vStructures(pattern.arrows);
  std::erase_if(wanted, [&](VStructure shape) { return pattern.adjacent(shape.left, shape.right); });
  std::vector<Dag> members;
  for (unsigned ways = 0; ways < 1U << lines.size(); ++ways) {
    Dag dag = pattern.arrows;
    for (int i = 0; i < std::ssize(lines); ++i) {
      const Edge line = lines[i];
      oracle::holds(ways, i) ? dag.addEdge(line.from, line.to) : dag.addEdge(line.to, line.from);
    }
    if (findCycle(dag).empty() && vStructures(dag) == wanted) members.push_back(dag);
  }
  return members;
}

TEST(Patterns, HaveAnArrowJustWhereAllMembersAgree) {
  for (const Dag& dag : allDags(4)) {
    Pattern pattern = undirectedPattern(skeleton(dag));
    for (const VStructure shape : vStructures(dag)) {
      for (const NodeId tail : {shape.left, shape.right}) {
        if (!pattern.arrows.hasEdge(tail, shape.child)) pattern.orient({tail, shape.child});
      }
    }
    const std::vector<Dag> members = membersByTrial(pattern);
    applyMeekRules(pattern);
    ASSERT_EQ(pattern, patternOf(dag));
    for (const Edge edge : dag.edges()) {
      ASSERT_EQ(pattern.arrows.hasEdge(edge.from, edge.to), std::ranges::all_of(members, [&](const Dag& one) {
                  return one.hasEdge(edge.from, edge.to);
                }));
    }
  }
}

TEST(Patterns, NameTheRuleAndItsWitnesses) {
  const auto expectRule = [](Pattern pattern, MeekRule rule, const NodeSet& witnesses) {
    const std::vector<Orientation> made = applyMeekRules(pattern);
    ASSERT_EQ(made.size(), 1U);
    EXPECT_EQ(made[0].edge, (Edge{0, 1}));
    EXPECT_EQ(made[0].rule, rule);
    EXPECT_EQ(made[0].witnesses, witnesses);
  };
  expectRule({Dag(3, {{2, 0}}), UndirectedGraph(3, {{0, 1}})}, MeekRule::NoNewVStructure, {2});
  expectRule({Dag(3, {{0, 2}, {2, 1}}), UndirectedGraph(3, {{0, 1}})}, MeekRule::NoCycle, {2});
  expectRule({Dag(4, {{2, 1}, {3, 1}}), UndirectedGraph(4, {{0, 1}, {0, 2}, {0, 3}})},
             MeekRule::NeitherOfThem, {2, 3});
}

TEST(Patterns, GiveAMemberIfThereIsOneAndSaySoIfNot) {
  Random random(3);
  int without = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const Dag source = oracle::randomDag(random, 5, 0.55);
    Pattern pattern = undirectedPattern(skeleton(source));
    for (const Edge edge : source.edges()) {
      if (random.below(3) == 0) pattern.orient(edge);
    }
    const std::vector<Dag> members = membersByTrial(pattern);
    const PatternMember member = memberOf(pattern);
    ASSERT_EQ(member.exact, !members.empty());
    ASSERT_TRUE(findCycle(member.dag).empty());
    ASSERT_EQ(skeleton(member.dag), skeleton(source));
    for (const Edge arrow : pattern.arrows.edges()) ASSERT_TRUE(member.dag.hasEdge(arrow.from, arrow.to));
    ASSERT_TRUE(!member.exact || equivalent(member.dag, members.front()));
    without += member.exact ? 0 : 1;
    applyMeekRules(pattern);
    ASSERT_TRUE(findCycle(pattern.arrows).empty());
  }
  EXPECT_GT(without, 10);
}

TEST(Patterns, DifferByMissingExtraAndMisdirectedEdges) {
  const Pattern truth{Dag(5, {{0, 1}, {2, 1}, {4, 3}, {1, 3}}), UndirectedGraph(5, {{0, 2}})};
  const Pattern found{Dag(5, {{1, 0}, {1, 3}, {4, 0}}), UndirectedGraph(5, {{1, 2}, {0, 2}})};
  const PatternDifference apart = comparePatterns(found, truth);
  EXPECT_EQ(apart.missing, (std::vector<Edge>{{4, 3}}));
  EXPECT_EQ(apart.extra, (std::vector<Edge>{{4, 0}}));
  EXPECT_EQ(apart.misdirected, (std::vector<Edge>{{1, 0}, {1, 2}}));
  EXPECT_EQ(apart.same, 2);
  EXPECT_EQ(apart.distance(), 4);
}

}  // namespace
}  // namespace bayesball
