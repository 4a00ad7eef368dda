#include "core/inference/traced/elimination.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/random.h"
#include "core/inference/traced/cliques.h"
#include "core/model/factor_algebra.h"
#include "core/model/question.h"
#include "tests/support/brute_force.h"
#include "tests/support/models.h"
#include "tests/support/shapes.h"
#include "tests/support/small_graphs.h"

namespace bayesball {
namespace {

using oracle::firstNodes;

EliminationQuery queryOf(const Network& network, std::string_view targets, std::string_view evidence = "",
                         std::string_view order = "") {
  return {readNodes(network, targets).value(), readEvidence(network, evidence).value(),
          readGroups(network, order).value()};
}

Rational exactly(const Network& network, std::string_view target, std::string_view evidence,
                 std::size_t cell) {
  const EliminationTrace trace =
      eliminate(network, queryOf(network, target, evidence), {.fractions = true}).value();
  return quantityAt(trace, {trace.answer, cell}).exact.value();
}

/// The normalised sum of the product of the factors that remain, by visiting every joint state.
std::vector<double> answerAfter(const Network& network, const EliminationTrace& trace, int step) {
  const std::vector<int> remaining = remainingFactors(trace, step);
  std::vector<double> sums(static_cast<std::size_t>(cellCount(sizesOf(network, trace.query.targets))));
  std::vector<int> states(network.size());
  do {
    if (std::ranges::any_of(trace.query.evidence, [&](Finding f) { return states[f.variable] != f.state; }))
      continue;
    double product = 1;
    for (const int index : remaining) {
      const Factor& table = trace.factors[index].table;
      product *= table.values[oracle::indexOf(network, table.scope, states)];
    }
    sums[oracle::indexOf(network, trace.query.targets, states)] += product;
  } while (oracle::advance(network, states));
  const double total = std::accumulate(sums.begin(), sums.end(), 0.0);
  for (double& sum : sums) sum /= total;
  return sums;
}

void expectNear(const std::vector<double>& actual, const std::vector<double>& expected) {
  ASSERT_EQ(actual.size(), expected.size());
  for (std::size_t i = 0; i < actual.size(); ++i) EXPECT_NEAR(actual[i], expected[i], 1e-12);
}

void expectCellsFollowFromTheirSources(const EliminationTrace& trace) {
  using Origin = TracedFactor::Origin;
  for (int index = 0; index < std::ssize(trace.factors); ++index) {
    const TracedFactor& factor = trace.factors[index];
    for (std::size_t cell = 0; cell < factor.table.values.size() && !factor.inputs.empty(); ++cell) {
      std::vector<double> v;
      for (const TracedCell source : sourcesOf(trace, {index, cell}))
        v.push_back(quantityAt(trace, source).value);
      const double expected = factor.origin == Origin::Quotient ? v[0] / v[1]
                              : factor.origin == Origin::Product
                                  ? std::accumulate(v.begin(), v.end(), 1.0, std::multiplies())
                                  : std::accumulate(v.begin(), v.end(), 0.0);
      EXPECT_NEAR(factor.table.values[cell], expected, 1e-12 * expected);
    }
  }
}

TEST(Elimination, GivesTheLatenessModelsFractions) {
  const Network network = loadExample("lateness").value();
  EXPECT_EQ(exactly(network, "X2", "", 1), (Rational{4, 25}));
  EXPECT_EQ(exactly(network, "X4", "", 1), (Rational{403, 625}));
  EXPECT_EQ(exactly(network, "X4", "", 0), (Rational{222, 625}));
  EXPECT_EQ(exactly(network, "X2", "X4=yes", 1), (Rational{88, 403}));
  EXPECT_EQ(exactly(network, "X2", "X4=yes, X3=no", 1), (Rational{12, 61}));
  EXPECT_EQ(exactly(network, "X2", "X4=yes, X3=yes", 1), (Rational{16, 37}));
  EXPECT_EQ(exactly(network, "X1", "X4=yes", 1), (Rational{1413, 1612}));
  EXPECT_EQ(exactly(network, "X3", "X4=yes", 1), (Rational{37, 403}));
  EXPECT_EQ(exactly(network, "X4", "X1=yes", 1), makeRational(628, 1000));
  EXPECT_EQ(exactly(network, "X4", "X1=no", 1), makeRational(796, 1000));
}

TEST(Elimination, ASingleGroupCostsWhatBruteForceDoes) {
  const Network network = loadExample("lateness").value();
  const EliminationTrace usual = planElimination(network, queryOf(network, "X4")).value();
  EXPECT_EQ(usual.query.order, (GroupedOrder{{0}, {1}, {2}}));
  EXPECT_EQ(usual.cost.multiplications, 4 + 8 + 4);
  EXPECT_EQ(usual.bruteForce.multiplications, 16 * 3);
  EXPECT_EQ(planElimination(network, queryOf(network, "X4", "", "(X1, X2, X3)"))->cost.multiplications,
            16 * 3);
  EXPECT_EQ(planElimination(network, queryOf(network, "X4", "", "X3, X4"))->query.order,
            (GroupedOrder{{2}, {0}, {1}}));
}

TEST(Elimination, TheOrderChangesTheWidth) {
  const Network network = model("T -> {U, V, W, X}; V -> Y <- W; X -> Z; Z {z, other}");
  const auto plan = [&](const char* order) {
    return orAbort(planElimination(network, queryOf(network, "Y", "Z=z", order)));
  };
  EXPECT_EQ(plan("X, T, U, V, W").cost.widestResult, 3);
  EXPECT_EQ(plan("X, U, T, V, W").cost.widestResult, 2);
  // U is barren, and only an order that names it keeps it in the sum.
  EXPECT_EQ(namesOf(network, plan("X, T, V, W").barren), std::vector<std::string>{"U"});
  EXPECT_EQ(plan("X, T, V, W").cost.widestResult, 2);
}

TEST(Elimination, ANamedBarrenNodeKeepsItsAncestorsAndNotItsChildren) {
  const Network network = model("a -> b -> c -> d; a -> e");
  EliminationQuery query = queryOf(network, "a", "", "c");
  const NodeSet barren = planElimination(network, query)->barren;
  EXPECT_TRUE(std::ranges::is_permutation(barren, NodeSet{3, 4}));
  query.prune = false;
  EXPECT_TRUE(planElimination(network, query)->barren.empty());
  EXPECT_EQ(planElimination(network, query)->query.order.size(), 4U);
}

TEST(Elimination, AgreesWithBruteForceUnprunedAndWrittenOut) {
  Random random(12);
  for (int trial = 0; trial < 120; ++trial) {
    const Network network =
        trial % 4 == 3 ? oracle::randomField(random, 5) : oracle::randomNetwork(random, 5);
    EliminationQuery query{.prune = trial % 3 == 0, .writtenOut = trial % 5 > 0};
    for (NodeId node = 0; node < network.size(); ++node) {
      const int role = random.below(5);
      if (role == 0) query.targets.push_back(node);
      if (role == 1) query.evidence.push_back({node, 1});
    }
    if (query.targets.empty() && query.evidence.empty()) query.targets = {0};
    const EliminationTrace trace = orAbort(eliminate(network, query));
    const std::vector<double> found = reorder(trace.factors[trace.answer].table, query.targets).values;
    const std::vector<double> expected = query.targets.empty()
                                             ? oracle::mass(network, {}, query.evidence)
                                             : oracle::posterior(network, query.targets, query.evidence);
    ASSERT_EQ(found.size(), expected.size()) << trial;
    for (std::size_t cell = 0; cell < found.size(); ++cell)
      EXPECT_NEAR(found[cell], expected[cell], 1e-9 * expected[cell]) << trial;
  }
}

TEST(Elimination, EqualFactorsAreStillTwoFactors) {
  const Network network = model(
      "A, B, C, D {0, 1}; A -> {B, C, D}; P(A) = 0.5, 0.5; P(B = 0 | A) = 0.9, 0.1; P(C = 0 | A) = 0.9, 0.1; "
      "P(D = 1 | A) = 0.05, 0.85");
  EXPECT_EQ(exactly(network, "A", "B=0, C=0, D=1", 0), (Rational{81, 98}));
}

TEST(Elimination, NamesAConflictThatIsIrrelevantToTheTarget) {
  const Network network = shapes::asia();
  const auto trace = eliminate(network, queryOf(network, "dysp", "either=yes, lung=no, tub=no, smoke=yes"));
  ASSERT_FALSE(trace);
  EXPECT_EQ(trace.error().code, ErrorCode::ImpossibleEvidence);
  EXPECT_TRUE(std::ranges::is_permutation(namesOf(network, trace.error().nodes),
                                          std::vector<std::string>{"either", "lung", "tub"}));
}

TEST(Elimination, EvidenceThatUnderflowsIsNotImpossible) {
  // The first half of the findings favour one state by 10^1000, and the second half take that back.
  Network network = shapes::star(1000, {0.01, 0.001});
  for (int i = 0; i < 1000; ++i) shapes::addBinary(network, "d" + std::to_string(i), {0}, {0.001, 0.01});
  const NodeId target = shapes::addBinary(network, "t", {0}, {0.9, 0.3});
  const NodeId last = shapes::addBinary(network, "e", {0}, {0.03, 0.01});
  Evidence evidence{{last, 0}};
  for (NodeId child = 1; child <= 2000; ++child) evidence.push_back({child, 0});
  const EliminationTrace trace = eliminate(network, {{target}, evidence, {}}, {.fractions = true}).value();
  EXPECT_FALSE(trace.exact);
  const Quantity answer = quantityAt(trace, {trace.answer, 0});
  EXPECT_EQ(answer.power, 0);
  EXPECT_NEAR(answer.value, (0.75 * 0.9) + (0.25 * 0.3), 1e-10);
  const Quantity total = quantityAt(trace, {trace.total, 0});
  EXPECT_NEAR(std::log10(total.value) + total.power, -5000 + std::log10(0.02), 1e-9);
}

TEST(Elimination, RefusesFromScopesAlone) {
  Random random(1);
  const Network network = shapes::grid(8, random);
  NodeSet all = firstNodes(63);
  const auto trace = eliminate(network, {{63}, {}, {all}});
  ASSERT_FALSE(trace);
  EXPECT_EQ(trace.error().code, ErrorCode::TooLarge);
  EXPECT_EQ(trace.error().message.arguments[0], "64");
}

TEST(Elimination, EveryOrderEqualsBruteForceAfterEveryStep) {
  int compared = 0;
  for (int seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Network network = seed % 4 == 0 ? oracle::randomField(random, 5)
                                          : oracle::randomNetwork(random, 5, 0.6, 3, seed % 2 * 0.4);
    NodeSet nodes = firstNodes(5);
    random.shuffle(nodes);
    EliminationQuery query{{nodes.begin(), nodes.begin() + 1 + random.below(2)}, {}, {}};
    for (int i = random.below(3); i > 0; --i) query.evidence.push_back({nodes[5 - i], random.below(2)});
    if (oracle::evidenceProbability(network, query.evidence) == 0) {
      EXPECT_EQ(eliminate(network, query).error().code, ErrorCode::ImpossibleEvidence);
      continue;
    }
    const std::vector<double> expected = oracle::posterior(network, query.targets, query.evidence);
    expectNear(jointMarginal(network, query.targets, query.evidence)->values, expected);
    const EliminationTrace mass = eliminate(network, {{}, query.evidence, {}}).value();
    EXPECT_NEAR(quantityAt(mass, {mass.answer, 0}).value / oracle::mass(network, {}, query.evidence)[0], 1,
                1e-12);

    NodeSet hidden(nodes.begin() + std::ssize(query.targets), nodes.end() - std::ssize(query.evidence));
    std::ranges::sort(hidden);
    do {
      query.order.clear();
      for (const NodeId node : hidden) {
        if (query.order.empty() || random.below(3) > 0) query.order.emplace_back();
        query.order.back().push_back(node);
      }
      const EliminationTrace trace = eliminate(network, query).value();
      expectNear(reorder(trace.factors[trace.answer].table, query.targets).values, expected);
      for (int step = 0; step < std::ssize(trace.steps); ++step)
        expectNear(answerAfter(network, trace, step), expected);
      expectCellsFollowFromTheirSources(trace);
      ++compared;
    } while (std::ranges::next_permutation(hidden).found);
  }
  EXPECT_GT(compared, 150);
}

TEST(Elimination, GivesThePartitionFunctionOfTheFourCycle) {
  const Network field = loadExample("four-cycle").value();
  const EliminationTrace trace = eliminate(field, {}).value();
  EXPECT_EQ(quantityAt(trace, {trace.answer, 0}).value, 7'201'840);  // Koller and Friedman, figure 4.2.
}

Network unconnected(int size) {
  Network network;
  for (int node = 0; node < size; ++node) addVariable(network, {.name = "v" + std::to_string(node)});
  return network;
}

TEST(Limits, AFieldMayHaveAsManyCliquesAsEdgesButNotExponentiallyMany) {
  Network star = unconnected(3000);
  star.undirected = true;
  for (NodeId leaf = 0; leaf < 2999; ++leaf) star.links.addEdge(leaf, 2999);
  EXPECT_EQ(potentialScopes(star).value().size(), 2999U);

  Network dense = unconnected(30);
  dense.undirected = true;
  for (NodeId b = 0; b < 30; ++b) {
    for (NodeId a = 0; a < b - (b % 3); ++a) dense.links.addEdge(a, b);
  }
  EXPECT_EQ(potentialScopes(dense).error().code, ErrorCode::TooLarge);
}

TEST(Limits, AnEliminationOverThousandsOfParentsIsRefused) {
  constexpr int kParents = 2500;
  Network network = unconnected(kParents + 1);
  EliminationQuery query{.targets = {kParents}};
  for (NodeId parent = 0; parent < kParents; ++parent) {
    network.dag.addEdge(parent, kParents);
    query.order.push_back({parent});
  }
  EXPECT_EQ(planElimination(network, query).error().code, ErrorCode::TooLarge);
}

}  // namespace
}  // namespace bayesball
