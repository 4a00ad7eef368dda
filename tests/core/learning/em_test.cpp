// EM, and naive Bayes, which is its simplest case.

#include "core/learning/em.h"

#include <gtest/gtest.h>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "core/learning/naive_bayes.h"
#include "tests/support/brute_force.h"
#include "tests/support/models.h"

namespace bayesball {
namespace {

/// A row is a digit a node, or "?".
Dataset gappyRows(const Network& network, const std::vector<std::string>& rows,
                  std::vector<double> weights = {}) {
  Dataset data{.rowCount = rows.size(), .weights = std::move(weights)};
  for (NodeId node = 0; node < network.size(); ++node) {
    std::vector<std::uint8_t> cells;
    cells.reserve(rows.size());
    for (const std::string& row : rows) cells.push_back(row[node] == '?' ? kMissingCell : row[node] - '0');
    data.columns.push_back(dataColumn(network.variables[node], std::move(cells)));
  }
  return data;
}

Dataset textbookCandies() {
  return gappyRows(example("candy"), {"?000", "?001", "?010", "?011", "?100", "?101", "?110", "?111"},
                   {273, 93, 104, 90, 79, 100, 94, 167});
}

Network candyStartingAt(double first, double second) {
  Network network = example("candy");
  setTable(network, 0, {0.6, 0.4});
  for (const NodeId node : {1, 2, 3}) setTable(network, node, {first, 1 - first, second, 1 - second});
  return network;
}

Dataset randomGappyRows(const Network& network, Random& random, double missing) {
  std::vector<std::string> rows(25);
  std::vector<double> weights;
  for (std::string& row : rows) {
    for (NodeId node = 0; node < network.size(); ++node) {
      const int state = random.below(network.stateCount(node));
      row += random.uniform() < missing ? '?' : static_cast<char>('0' + state);
    }
    weights.push_back(random.below(4) * 0.75);
  }
  return gappyRows(network, rows, weights);
}

/// By visiting every joint state for each row and family.
Expectation expectationByBruteForce(const Network& network, const Dataset& data) {
  Expectation found;
  for (const SharedFactor& table : network.tables) found.counts.emplace_back(table->values.size());
  for (std::size_t row = 0; row < data.rowCount; ++row) {
    Evidence given;
    NodeSet seen;
    for (NodeId node = 0; node < network.size(); ++node) {
      if (data.at(row, node) == kMissingCell) continue;
      given.push_back({node, data.at(row, node)});
      seen.push_back(node);
    }
    found.logLikelihood += data.weight(row) * std::log(oracle::mass(network, {}, given)[0]);
    for (const NodeId node : setOf(withAncestors(network.dag, seen))) {
      const std::vector<double> shares = oracle::posterior(network, familyOf(network, node), given);
      for (std::size_t cell = 0; cell < shares.size(); ++cell) {
        found.counts[node][cell] += data.weight(row) * shares[cell];
      }
    }
  }
  return found;
}

TEST(Em, GivesTheNumbersOfRussellAndNorvig) {
  const EmTrace trace = orAbort(runEm(candyStartingAt(0.6, 0.4), textbookCandies(), {.keptIterations = 1}));
  ASSERT_EQ(trace.first.size(), 1U);
  const std::vector<SharedFactor>& tables = trace.first[0].tables;
  EXPECT_NEAR(tables[0]->values[0], 0.612431, 1e-6);
  const double expected[3][2] = {{0.668408, 0.388695}, {0.648312, 0.381748}, {0.655848, 0.382741}};
  for (const NodeId node : {1, 2, 3}) {
    EXPECT_NEAR(tables[node]->values[0], expected[node - 1][0], 1e-6);
    EXPECT_NEAR(tables[node]->values[2], expected[node - 1][1], 1e-6);
  }
  EXPECT_NEAR(trace.logLikelihoods[0], -2044.2604, 1e-4);
  EXPECT_NEAR(trace.logLikelihoods[1], -2021.0262, 1e-4);
  EXPECT_NEAR(trace.logLikelihoods[10], -1982.0178, 1e-4);
  EXPECT_TRUE(trace.converged);
  EXPECT_EQ(trace.hidden, NodeSet{0});

  // Seven parameters can match the eight frequencies, so the maximum is their own likelihood.
  double highest = 0;
  for (const double count : textbookCandies().weights) highest += count * std::log(count / 1000);
  EXPECT_NEAR(trace.logLikelihoods.back(), highest, 1e-4);
}

TEST(Em, ExpectsWhatBruteForceDoesAndNeverFalls) {
  Random random(16);
  for (int trial = 0; trial < 16; ++trial) {
    SCOPED_TRACE(trial);
    const Network network = oracle::randomNetwork(random, 2 + (trial % 5), 0.55, trial % 5 == 4 ? 2 : 3);
    const Dataset data = randomGappyRows(network, random, 0.2 + (0.15 * (trial % 4)));
    const Expectation found = orAbort(expectation(network, data));
    const Expectation right = expectationByBruteForce(network, data);
    EXPECT_NEAR(found.logLikelihood, right.logLikelihood, 1e-9);
    for (NodeId node = 0; node < network.size(); ++node) {
      for (std::size_t cell = 0; cell < right.counts[node].size(); ++cell) {
        EXPECT_NEAR(found.counts[node][cell], right.counts[node][cell], 1e-9);
      }
    }
    const EmTrace trace = orAbort(runEm(network, data, {.prior = 0.5 * (trial % 3), .mostIterations = 25}));
    for (int i = 1; i <= trace.iterations(); ++i) {
      EXPECT_GE(trace.objectives[i], trace.objectives[i - 1] - 1e-9);
    }
  }
}

TEST(Em, OnlyCountsWhereNothingIsObservedBelowAGap) {
  const Network network = example("candy");
  const EmTrace trace = orAbort(runEm(network, gappyRows(network, {"00??", "01?0", "0??0", "10?1", "????"})));
  EXPECT_TRUE(trace.onlyCounted && trace.converged);
  EXPECT_EQ(trace.iterations(), 1);
  EXPECT_EQ(trace.last.counts, (FamilyCounts{{3, 1}, {1, 1, 1, 0}, {0, 0, 0, 0}, {2, 0, 0, 1}}));
  EXPECT_EQ(trace.last.tables[2]->values, std::vector(4, 0.5));
}

TEST(Em, StaysOnASaddleOnlyWhenAskedToAndSaysSo) {
  const Dataset data = textbookCandies();
  Network bare = example("candy");
  bare.tables.assign(4, nullptr);
  const EmTrace uniform = orAbort(runEm(bare, data, {.start = EmStart::Uniform}));
  EXPECT_EQ(uniform.tied, NodeSet{0});
  EXPECT_NEAR(uniform.last.tables[1]->values[0], 0.56, 1e-12);
  EXPECT_EQ(emWarnings(bare, data, uniform).at(0).key, "em.tied");

  const EmTrace fromNothing = orAbort(runEm(bare, data));
  const EmTrace fromAlike = orAbort(runEm(candyStartingAt(0.7, 0.7), data));
  EXPECT_TRUE(emWarnings(bare, data, fromNothing).empty());
  EXPECT_EQ(emWarnings(bare, data, fromAlike).at(0).key, "em.untied");
  EXPECT_NEAR(fromNothing.logLikelihoods.back(), -1979.36, 0.01);
  EXPECT_NEAR(fromAlike.logLikelihoods.back(), -1979.36, 0.01);

  // The middle of a chain is as good as hidden if no row gives it beside its child.
  const Network chain = model("a, b, c {0, 1}; a -> b -> c");
  const EmTrace through = orAbort(runEm(chain, gappyRows(chain, {"0?0", "1?1", "?0?", "?1?"})));
  EXPECT_NEAR(through.logLikelihoods.back(), 4 * std::log(0.5), 1e-6);
}

TEST(Em, NamesARowThatTheStartRulesOutAndGoesOn) {
  const Network network = model("a, b {0, 1}; a -> b; P(a) = 0.5, 0.5; P(b = 0 | a) = 1, 1");
  const Dataset data = gappyRows(network, {"00", "10", "?1"});
  EXPECT_TRUE(std::isinf(orAbort(expectation(network, data)).logLikelihood));
  const EmTrace trace = orAbort(runEm(network, data));
  EXPECT_EQ(emWarnings(network, data, trace).at(0).arguments, std::vector<std::string>{"3"});
  EXPECT_NEAR(trace.logLikelihoods.back(), 3 * std::log(1.0 / 3), 1e-6);
}

TEST(Em, LeavesNoGuessInARowThatOnlyTheStartSupported) {
  const Network network = model("a, b {0, 1}; a -> b");
  const Dataset data = gappyRows(network, {"00", "00", "01", "?0", "?1"});
  const EmTrace trace = orAbort(runEm(network, data, {.start = EmStart::Random}));
  const FittedNetwork fit = fitFromCounts(network, trace.last.counts);
  EXPECT_EQ(fit.rowsWithoutData[1], std::vector<std::uint32_t>{1});
  EXPECT_EQ(fit.network.tables[1]->values, trace.last.tables[1]->values);
  EXPECT_NEAR(trace.last.tables[1]->values[0], 0.6, 1e-6);
  EXPECT_NEAR(orAbort(expectation(fit.network, data)).logLikelihood, trace.logLikelihoods.back(), 1e-6);
}

TEST(Em, SaysWhenItStopsEarly) {
  const Network network = candyStartingAt(0.6, 0.4);
  const EmTrace trace = orAbort(runEm(network, textbookCandies(), {.mostIterations = 3}));
  EXPECT_EQ(trace.iterations(), 3);
  EXPECT_EQ(emWarnings(network, textbookCandies(), trace).at(0).key, "em.unconverged");
}

TEST(Em, SumsALongHiddenChainAndRefusesADenseGap) {
  Network chain;
  for (NodeId node = 0; node < 300; ++node) {
    addVariable(chain, {.name = "v" + std::to_string(node), .states = {"0", "1"}});
    if (node > 0) chain.dag.addEdge(node - 1, node);
    setTable(chain, node, node > 0 ? std::vector{0.999, 0.001, 0.001, 0.999} : std::vector{0.5, 0.5});
  }
  const Expectation found =
      orAbort(expectation(chain, gappyRows(chain, {"0" + std::string(298, '?') + "1"})));
  EXPECT_NEAR(found.logLikelihood, std::log(0.5 * (1 - std::pow(0.998, 299)) / 2), 1e-9);

  Network dense;
  for (NodeId node = 0; node < 8; ++node) {
    addVariable(dense, {.name = "h" + std::to_string(node), .states = std::vector<std::string>(10)});
  }
  for (NodeId first = 0; first < 8; ++first) {
    for (NodeId second = 0; second < first; ++second) {
      const NodeId child = addVariable(dense, {.name = std::to_string(dense.size()), .states = {"0", "1"}});
      dense.dag.addEdge(first, child);
      dense.dag.addEdge(second, child);
    }
  }
  const Result<EmTrace> refused =
      runEm(dense, gappyRows(dense, {std::string(36, '0'), std::string(8, '?') + std::string(28, '0')}));
  ASSERT_FALSE(refused);
  EXPECT_EQ(refused.error().message.arguments, (std::vector<std::string>{"2", "8"}));
}

TEST(Em, SplitsOneGapAndMatchesSwappedStates) {
  const Network network = candyStartingAt(0.6, 0.4);
  const SplitGap split = splitGap(network, textbookCandies(), 0, 1).value();
  EXPECT_NEAR(std::exp(split.logMass), 0.1296 + 0.0256, 1e-12);
  EXPECT_NEAR(split.shares[1][0], 0.1296 / 0.1552, 1e-12);
  EXPECT_EQ(split.shares[1][1], 0);

  Network mirrored = candyStartingAt(0.4, 0.6);
  setTable(mirrored, 0, {0.4, 0.6});
  EXPECT_EQ(matchHiddenStates(network, {0}, mirrored.tables), NodeSet{0});
  EXPECT_EQ(mirrored.tables[2]->values, network.tables[2]->values);
  EXPECT_TRUE(matchHiddenStates(network, {0}, mirrored.tables).empty());
}

TEST(NaiveBayes, SplitsAWeightAsItsCopiesAndLeavesOutRowsWithoutAClass) {
  const Network columns = model("c, x, y {0, 1}");
  const std::vector<std::string> rows{"000", "0?1", "111", "?00", "101"};
  const std::vector<double> weights{9, 6, 14, 3, 11};
  std::vector<std::string> copies;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    copies.insert(copies.end(), static_cast<std::size_t>(weights[row]), rows[row]);
  }
  const NaiveBayes weighted = orAbort(learnNaiveBayes(gappyRows(columns, rows, weights), {.seed = 3}));
  const NaiveBayes plain = orAbort(learnNaiveBayes(gappyRows(columns, copies), {.seed = 3}));
  EXPECT_EQ(weighted.counts, plain.counts);
  EXPECT_EQ(weighted.confusion, plain.confusion);
  EXPECT_EQ(weighted.heldCases, 10);
  EXPECT_EQ(weighted.learntCases, 30);
  EXPECT_EQ(weighted.unlabelledCases, 3);
  EXPECT_EQ(weighted.counts[2][1], 6 - weighted.heldOut[1]);  // The row without x still counts for y.
  EXPECT_TRUE(weighted.copies.empty());

  const NaiveBayes large = orAbort(learnNaiveBayes(gappyRows(columns, {"001", "110"}, {1e9, 3e9}), {}));
  EXPECT_EQ(large.heldCases, 1e9);
  EXPECT_NEAR(large.heldOut[0], 2.5e8, 1e5);
  EXPECT_EQ(large.copies, (NodeSet{1, 2}));
  EXPECT_EQ(large.right, 1e9);
  EXPECT_EQ(large.rightWithoutCopies, large.heldOut[1]);
  EXPECT_FALSE(learnNaiveBayes(gappyRows(columns, {"000", "?11"}), {}));
}

TEST(NaiveBayes, ClassifiesAsBruteForceDoes) {
  Random random(4);
  const Network columns = oracle::randomVariables(random, 4, 3);
  const Dataset data = randomGappyRows(columns, random, 0.2);
  const NaiveBayes bayes = orAbort(learnNaiveBayes(data, {.classColumn = 2}));
  Network star = naiveBayesGraph(data, 2);
  star.tables = bayes.tables;
  for (std::size_t row = 0; row < data.rowCount; ++row) {
    Evidence given;
    for (const NodeId node : {0, 1, 3}) {
      if (data.at(row, node) != kMissingCell) given.push_back({node, data.at(row, node)});
    }
    const std::vector<double> shares = classShares(classScores(bayes.tables, data, row, 2, {0, 1, 3}));
    const std::vector<double> right = oracle::posterior(star, {2}, given);
    for (std::size_t i = 0; i < right.size(); ++i) EXPECT_NEAR(shares[i], right[i], 1e-12);
  }
}

TEST(NaiveBayes, DoesNotUnderflowOnAThousandColumns) {
  Network star;
  for (NodeId node = 0; node < 1000; ++node) {
    addVariable(star, {.name = std::to_string(node), .states = {"0", "1"}});
    if (node > 0) star.dag.addEdge(0, node);
    setTable(star, node,
             node > 1   ? std::vector{0.1, 0.9, 0.1, 0.9}
             : node > 0 ? std::vector{0.3, 0.7, 0.1, 0.9}
                        : std::vector{0.5, 0.5});
  }
  const Dataset data = gappyRows(star, {"?" + std::string(999, '0')});
  EXPECT_NEAR(classShares(classScores(star.tables, data, 0, 0, star.dag.children(0)))[0], 0.75, 1e-9);
  const Expectation found = orAbort(expectation(star, data));
  EXPECT_NEAR(found.counts[0][0], 0.75, 1e-9);
  EXPECT_NEAR(found.logLikelihood, std::log(0.2) + (998 * std::log(0.1)), 1e-6);
}

}  // namespace
}  // namespace bayesball
