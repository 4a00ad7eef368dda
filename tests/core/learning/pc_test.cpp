#include "core/learning/pc.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "core/learning/chi_squared.h"
#include "core/learning/graph_test.h"
#include "core/learning/sampled_data.h"
#include "tests/support/models.h"
#include "tests/support/small_graphs.h"

namespace bayesball {
namespace {

void addTestedColumn(Dataset& data, int states, std::vector<std::uint8_t> cells) {
  Variable variable{.name = "c" + std::to_string(data.size())};
  for (int state = 0; state < states; ++state) variable.states.push_back(std::to_string(state));
  data.rowCount = cells.size();
  data.columns.push_back(dataColumn(std::move(variable), std::move(cells)));
}

/// x, y and z with 2, 3 and 3 states, as a weighted row for each cell. The last stratum is empty.
Dataset weightedStrata() {
  Dataset data{.weights = {10, 4, 0, 3, 12, 7, 2, 9, 5, 6, 0, 1, 50}};
  addTestedColumn(data, 2, {0, 0, 0, 1, 1, 1, 0, 0, 0, 1, 1, 1, 0});
  addTestedColumn(data, 3, {0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2, kMissingCell});
  addTestedColumn(data, 3, {0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 2});
  return data;
}

Dataset rowsToTest(const Network& truth, std::size_t rows, std::uint64_t seed = 1) {
  return orAbort(sampleData(truth, {rows, seed}));
}

TEST(ChiSquared, AgreesWithRFromTinyChancesToHugeFreedom) {
  // pchisq(statistic, freedom, lower.tail = FALSE, log.p = TRUE)
  const double known[][3] = {{3.841458820694124, 1, -2.99573227355399},
                             {1e-08, 1, -7.97916392154835e-05},
                             {0.5, 2, -0.25},
                             {7, 3, -2.63250999531272},
                             {30, 40, -0.133281383916475},
                             {45, 39, -1.44755717005029},
                             {1500, 1, -753.883067105382},
                             {5e6, 4, -2499985.26819831},
                             {1000, 1000, -0.705112775960238},
                             {262000, 262144, -0.547362813374252},
                             {262147, 262144, -0.697195754738043},
                             {270000, 262144, -61.019211689582},
                             {2000100000, 2e9, -2.86602143704553}};
  for (const auto& [statistic, freedom, logP] : known) {
    EXPECT_NEAR(logChiSquaredTail(statistic, freedom) / logP, 1, 1e-10) << statistic << " " << freedom;
  }
  EXPECT_EQ(logChiSquaredTail(0, 5), 0);
  EXPECT_EQ(logChiSquaredTail(3, 0), 0);
}

TEST(IndependenceTests, AgreeWithBnlearnOnWeightedRowsWithAGap) {
  // ci.test(test = "mi") of bnlearn 5.1, on the 59 complete cases written out.
  const Dataset data = weightedStrata();
  const IndependenceTest given = testIndependence(data, 0, 1, {2});
  EXPECT_NEAR(given.statistic, 29.936913975931443, 1e-11);
  EXPECT_EQ(given.freedom, 6);
  EXPECT_NEAR(given.p(), 4.0408941851993156e-05, 1e-15);
  EXPECT_EQ(given.cases, 59);
  EXPECT_TRUE(given.thin);
  const IndependenceTest plain = testIndependence(data, 0, 1, {});
  EXPECT_NEAR(plain.statistic, 1.1516890872306169, 1e-12);
  EXPECT_NEAR(plain.p(), 0.56222984062194681, 1e-12);
  EXPECT_FALSE(plain.thin);

  const std::vector<TestStratum> strata = strataOf(data, 0, 1, {2});
  ASSERT_EQ(strata.size(), 2U);
  EXPECT_EQ(strata[1].states, std::vector{1});
  EXPECT_EQ(strata[1].observed, (std::vector<double>{2, 9, 5, 6, 0, 1}));
  EXPECT_DOUBLE_EQ(strata[1].expected[0], 16.0 * 8 / 23);
  EXPECT_DOUBLE_EQ(strata[1].expected[5], 7.0 * 6 / 23);
}

TEST(IndependenceTests, FindNothingWithOneStateOrNoRow) {
  Dataset data;
  addTestedColumn(data, 1, {0, 0, 0, 0});
  addTestedColumn(data, 2, {0, 1, kMissingCell, kMissingCell});
  addTestedColumn(data, 2, {kMissingCell, kMissingCell, 0, 1});
  EXPECT_EQ(testIndependence(data, 0, 1, {}).p(), 1);
  EXPECT_EQ(testIndependence(data, 1, 2, {}).p(), 1);
  EXPECT_TRUE(strataOf(data, 1, 2, {0}).empty());
}

TEST(IndependenceTests, AreVacuousGivenACopy) {
  Dataset data;
  addTestedColumn(data, 2, {0, 0, 1, 1});
  addTestedColumn(data, 2, {0, 1, 0, 1});
  addTestedColumn(data, 2, {1, 1, 0, 0});
  EXPECT_TRUE(testIndependence(data, 0, 1, {2}).vacuous);
  EXPECT_TRUE(testIndependence(data, 1, 2, {0}).vacuous);
  EXPECT_FALSE(testIndependence(data, 0, 2, {1}).vacuous);
  EXPECT_FALSE(testIndependence(data, 0, 1, {}).vacuous);
}

TEST(Pc, FindsThePatternOfAnyGraphFromAnOracle) {
  std::vector<Dag> graphs;
  for (int size = 1; size <= 4; ++size) {
    for (Dag& dag : allDags(size)) graphs.push_back(std::move(dag));
  }
  Random random(11);
  for (int trial = 0; trial < 20; ++trial) graphs.push_back(oracle::randomDag(random, 5 + (trial % 4), 0.35));
  for (const Dag& dag : graphs) {
    const PcTrace trace = runPc(dag);
    ASSERT_EQ(trace.pattern, patternOf(dag));
    ASSERT_EQ(trace.conflicts, 0);
    ASSERT_EQ(trace.colliders.size(), vStructures(dag).size());
    ASSERT_EQ(trace.survivors.size(), dag.edges().size());
    for (const IndependenceTest& removal : trace.removals) {
      ASSERT_TRUE(oracle::separatedByPruning(dag, {{removal.x}, {removal.y}, removal.given}));
    }
  }
}

TEST(Pc, KeepsEveryTestOnFiveNodesAndMakesNoneTwice) {
  // Nothing separates in a complete graph: 10 pairs, each given the 8 subsets of the other three.
  const PcTrace trace = runPc(Dag(5, completeGraph(5).edges()));
  EXPECT_EQ(trace.testCount, 80);
  EXPECT_EQ(trace.tests.size(), 80U);
  EXPECT_TRUE(runPc(Dag(6, completeGraph(6).edges())).tests.empty());
}

TEST(Pc, LeavesOutAVStructureThatOpposesAnEarlierOne) {
  // a → b ← hidden → c ← d calls for both b ← c and b → c.
  const Dag truth(5, {{0, 1}, {4, 1}, {4, 2}, {3, 2}});
  PcSearch search(truth, {0, 1, 2, 3});
  while (!search.work()) {
  }
  const PcTrace& trace = search.trace();
  ASSERT_EQ(trace.colliders.size(), 2U);
  EXPECT_EQ(trace.colliders[1].outcome, PcCollider::Outcome::Opposed);
  EXPECT_EQ(trace.colliders[1].obstacle, (Edge{1, 2}));
  EXPECT_EQ(trace.conflicts, 1);
  EXPECT_EQ(trace.pattern, (Pattern{Dag(4, {{0, 1}, {2, 1}}), UndirectedGraph(4, {{2, 3}})}));
}

TEST(Pc, UndoesARoundThatPassesItsLimit) {
  // The chain's first round takes 6 tests, and the second removes an edge before it reaches the limit.
  const PcTrace trace = runPc(Dag(4, {{0, 1}, {1, 2}, {2, 3}}), {.mostTests = 10});
  EXPECT_TRUE(trace.capped);
  EXPECT_EQ(trace.rounds.size(), 1U);
  EXPECT_EQ(trace.tests.size(), 6U);
  EXPECT_EQ(trace.skeleton, completeGraph(4));
}

TEST(Pc, KeepsAnEdgeWhoseTestHasTooManyCells) {
  Dataset data{.weights = std::vector<double>(70, 1000)};
  std::vector<std::uint8_t> cells;
  for (std::uint8_t state = 0; state < 70; ++state) cells.push_back(state);
  for (int column = 0; column < 3; ++column) addTestedColumn(data, 70, cells);
  const PcTrace trace = runPc(data);
  EXPECT_EQ(trace.untestable, 3);
  EXPECT_EQ(trace.skeleton, completeGraph(3));
}

TEST(Pc, RecoversTheStudentFromItsRows) {
  const Network truth = example("student");
  EXPECT_EQ(runPc(rowsToTest(truth, 5000), {.level = 0.01}).pattern, patternOf(truth.dag));
}

TEST(Pc, FindsOneSkeletonInAnyOrderOfTheColumns) {
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    Dataset data = rowsToTest(example("asia"), 300, seed);
    const PcTrace forward = runPc(data, {.level = 0.2});
    std::ranges::reverse(data.columns);
    UndirectedGraph mirrored(8);
    for (const Edge edge : runPc(data, {.level = 0.2}).skeleton.edges())
      mirrored.addEdge(7 - edge.from, 7 - edge.to);
    EXPECT_EQ(forward.skeleton, mirrored);
    EXPECT_TRUE(findCycle(forward.pattern.arrows).empty());
  }
}

TEST(GraphTests, AdjustAsRDoesByHolm) {
  std::vector<IndependenceTest> tests;
  for (const double p : {0.04, 0.001, 0.6, 0.012, 0.011, 0.7}) tests.push_back({.logP = std::log(p)});
  const std::vector<ImpliedTest> adjusted = adjustByHolm(tests);
  const double known[] = {0.006, 0.055, 0.055, 0.12, 1, 1};  // p.adjust(p, "holm"), sorted.
  for (std::size_t i = 0; i < adjusted.size(); ++i)
    EXPECT_NEAR(std::exp(adjusted[i].logAdjusted), known[i], 1e-15);
}

TEST(GraphTests, FailJustTheStatementThatAMissingEdgeMakes) {
  Network graph = example("sprinkler");
  const Dataset data = rowsToTest(graph, 2000);
  const GraphTestResult right = testGraph(graph, data);
  ASSERT_EQ(right.tests.size(), 2U);
  EXPECT_FALSE(right.tests[0].fails(0.01));

  graph.dag.removeEdge(0, 2);
  const GraphTestResult wrong = testGraph(graph, data);
  EXPECT_EQ((Edge{wrong.tests[0].test.x, wrong.tests[0].test.y}), (Edge{0, 2}));
  EXPECT_TRUE(wrong.tests[0].fails(0.01));
}

TEST(GraphTests, NeverGiveALatentNode) {
  Network graph = example("sprinkler");
  const Dataset data = rowsToTest(graph, 100);
  graph.variables[0].type = kLatent;
  const GraphTestResult result = testGraph(graph, data);
  EXPECT_TRUE(result.tests.empty());
  EXPECT_EQ(result.inseparable, 1);
}

}  // namespace
}  // namespace bayesball
