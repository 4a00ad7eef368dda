#include "core/learning/fitting.h"

#include <gtest/gtest.h>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/random.h"
#include "core/learning/beta.h"
#include "core/learning/sampled_data.h"
#include "core/model/definitions.h"
#include "tests/support/brute_force.h"
#include "tests/support/models.h"
#include "tests/support/own_tables.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

/// a = x three times, with b = p twice; a = y once, with b = q; a = z never.
constexpr std::string_view kFittedRows = "a;b|x;p|x;q|y;q|x;p";
constexpr std::string_view kFittedGraph = "a {x, y, z}; b {p, q}; a -> b";

FittedNetwork fitTyped(std::string_view text, std::string_view rows, double prior = 0) {
  return orAbort(fitNetwork(model(text), *typedTable(rows)->data, {.prior = prior}));
}

std::string textOfFit(const FittedNetwork& fit) { return orAbort(writeModel(fit.network, "bayesball")).text; }

void expectEntries(const FittedNetwork& fit, NodeId node, const std::vector<double>& expected) {
  const std::vector<double>& found = fit.network.tables[node]->values;
  ASSERT_EQ(found.size(), expected.size());
  for (std::size_t cell = 0; cell < found.size(); ++cell)
    EXPECT_NEAR(found[cell], expected[cell], 1e-12) << cell;
}

double logLikelihoodRowByRow(const Network& network, const Dataset& data) {
  double sum = 0;
  for (std::size_t row = 0; row < data.rowCount; ++row) {
    std::vector<int> states(data.size());
    for (NodeId node = 0; node < data.size(); ++node) states[node] = data.at(row, node);
    sum += data.weight(row) * std::log(oracle::weight(network, states));
  }
  return sum;
}

TEST(Fitting, DividesTheCounts) {
  const FittedNetwork fit = fitTyped(kFittedGraph, kFittedRows);
  EXPECT_EQ(fit.counts, (FamilyCounts{{3, 1, 0}, {2, 1, 0, 1, 0, 0}}));
  expectEntries(fit, 0, {0.75, 0.25, 0});
  expectEntries(fit, 1, {2.0 / 3, 1.0 / 3, 0, 1, 0.5, 0.5});
  EXPECT_NEAR(fit.familyLogLikelihoods[0], std::log(27.0 / 256), 1e-12);
  EXPECT_NEAR(fit.familyLogLikelihoods[1], std::log(4.0 / 27), 1e-12);
  EXPECT_NEAR(fit.logLikelihood, std::log(1.0 / 64), 1e-12);
  EXPECT_FALSE(fit.byEm);
}

TEST(Fitting, AddsThePriorToEveryCell) {
  const FittedNetwork fit = fitTyped(kFittedGraph, kFittedRows, 1);
  expectEntries(fit, 0, {4.0 / 7, 2.0 / 7, 1.0 / 7});
  expectEntries(fit, 1, {0.6, 0.4, 1.0 / 3, 2.0 / 3, 0.5, 0.5});
}

TEST(Fitting, MarksARowWithoutDataInTheResultTheWarningsAndTheText) {
  for (const double prior : {0.0, 1.0}) {
    const FittedNetwork fit = fitTyped(kFittedGraph, kFittedRows, prior);
    EXPECT_EQ(fit.rowsWithoutData, (std::vector<std::vector<std::uint32_t>>{{}, {2}}));
    ASSERT_EQ(fit.warnings.size(), 1U);
    EXPECT_TRUE(says(describe(fit.warnings[0], Language::English), "no data for the row “b | a=z”"));
    const std::string text = textOfFit(fit);
    EXPECT_TRUE(says(text, "z: 0.5, 0.5  # no data\n"));
    EXPECT_EQ(orAbort(writeModel(model(text), "bayesball")).text, text);
  }
}

TEST(Fitting, MarksAVeryLongTableOnce) {
  std::string names = "a";
  std::string header = "y;a";
  std::string row = "0;0";
  for (char name = 'b'; name < 'n'; ++name) {
    names += std::string(", ") + name;
    header += std::string(";") + name;
    row += ";0";
  }
  const FittedNetwork fit = fitTyped("y, " + names + " {0, 1}; {" + names + "} -> y", header + "|" + row);
  EXPECT_EQ(fit.rowsWithoutData[0].size(), 8191U);
  EXPECT_TRUE(says(textOfFit(fit), "# rows with no data, which are uniform: 8191 / 8192\nP(y"));
}

TEST(Fitting, KeepsWhatIsStillTrueOfTheModelAndNothingElse) {
  const FittedNetwork fit = fitTyped(R"(bayesball 1
# The answer is 0.3.

title "T"
source "A book"
a "First" {x, y} at (5, 7)  # Asked at the door.
b {p, q}
a -> b
r = 0.3  # From a survey.
P(a = x) = r
# Never mind a.
P(b = p | a) = r, r
question targets="b"
)",
                                     kFittedRows);
  const std::string text = textOfFit(fit);
  for (const char* kept :
       {"title \"T\"", "\"First\"", "(5, 7)", "Asked at the door", "question targets=\"b\""})
    EXPECT_TRUE(says(text, kept));
  for (const char* gone : {"The answer", "survey", "Never mind", "r = "}) EXPECT_FALSE(says(text, gone));
  EXPECT_FALSE(hasDefinitions(fit.network));
  EXPECT_EQ(fit.network.source, "Tables fitted to data; graph: A book");
  EXPECT_EQ(fitTyped(text, kFittedRows).network.source, fit.network.source);
}

TEST(Fitting, GivesAGraphItsStatesAndKeepsItsComments) {
  const FittedNetwork fit = fitTyped("# My guess.\n\nb <- a", kFittedRows);
  EXPECT_EQ(fit.network.variables[0].states, (std::vector<std::string>{"p", "q"}));
  expectEntries(fit, 0, {2.0 / 3, 1.0 / 3, 0, 1});
  EXPECT_TRUE(says(textOfFit(fit), "# My guess."));
}

TEST(Fitting, LeavesAFixedParameterAlone) {
  const FittedNetwork fit = fitTyped("fixed k; a {x, y}; k -> a", kFittedRows);
  expectEntries(fit, 0, {1});
  expectEntries(fit, 1, {0.75, 0.25});
  EXPECT_TRUE(hasNumbers(model(textOfFit(fit))));
}

TEST(Fitting, NoOtherTablesMakeWeightedRowsMoreProbable) {
  Random random(3);
  for (int trial = 0; trial < 8; ++trial) {
    const Network truth = oracle::randomNetwork(random, 4, 0.6, 3, 0.2);
    Dataset data = orAbort(sampleData(truth, {.rows = 40, .seed = static_cast<std::uint64_t>(trial)}));
    for (std::size_t row = 0; row < data.rowCount; ++row)
      data.weights.push_back(0.1 + (3 * random.uniform()));
    const FittedNetwork fit = orAbort(fitNetwork(truth, data));
    EXPECT_NEAR(fit.logLikelihood, logLikelihoodRowByRow(fit.network, data), 1e-9);
    for (NodeId node = 0; node < truth.size(); ++node) {
      Network nudged = fit.network;
      std::vector<double> table = nudged.tables[node]->values;
      for (std::size_t cell = 0; cell < table.size(); ++cell)
        table[cell] = std::lerp(table[cell], truth.tables[node]->values[cell], 0.01);
      setTable(nudged, node, table);
      EXPECT_LE(logLikelihoodRowByRow(nudged, data), fit.logLikelihood + 1e-12);
    }
  }
}

TEST(Fitting, UsesEveryRowWhereCellsAreMissing) {
  // Where b is given it tells the states of a apart, so the row that lacks a is an x: three of seven.
  const FittedNetwork fit = fitTyped("a {x, y}; b {p, q}; a -> b", "a;b|x;p|x;p|y;q|y;q|y;?|y;?|?;p");
  EXPECT_TRUE(fit.byEm);
  EXPECT_NEAR(fit.network.tables[0]->values[0], 3.0 / 7, 1e-6);
  EXPECT_NEAR(fit.logLikelihood, (3 * std::log(3.0 / 7)) + (4 * std::log(4.0 / 7)), 1e-6);
}

TEST(Fitting, AHiddenCauseGivesAModelThatCanBeWrittenAndRead) {
  const FittedNetwork fit = fitTyped("a <-> b", kFittedRows);
  EXPECT_TRUE(fit.byEm);
  EXPECT_TRUE(hasNumbers(model(textOfFit(fit))));
}

TEST(Fitting, WorksThroughManyRowsInSlices) {
  constexpr std::size_t kRows = 1'000'000;
  const Network graph = model("a, b, c {0, 1}; a -> b -> c <- a");
  Dataset data{.rowCount = kRows, .weights = std::vector<double>(kRows, 0.5)};
  for (const Variable& variable : graph.variables)
    data.columns.push_back(dataColumn(variable, std::vector<std::uint8_t>(kRows, 1)));
  Fitting fitting(graph, data, {});
  int slices = 0;
  for (double before = 0; !fitting.work(); before = fitting.progress(), ++slices)
    EXPECT_GE(fitting.progress(), before);
  EXPECT_GT(slices, 0);
  EXPECT_EQ(fitting.result()->counts[2].back(), 500'000);
}

TEST(Fitting, RefusesWhatHasNoTablesToFit) {
  const Dataset data = *typedTable(kFittedRows)->data;
  const auto refusal = [&](const Network& network, double prior = 0) {
    const Result<FittedNetwork> fit = fitNetwork(network, data, {.prior = prior});
    return fit ? "" : describe(fit.error(), Language::English);
  };
  EXPECT_TRUE(says(refusal({}), "no variables"));
  EXPECT_TRUE(says(refusal(model("a -- b")), "Markov random field"));
  EXPECT_TRUE(says(refusal(model("a -> b; plate N = 2 {b}")), "plates"));
  Network odd = model("a -> b");
  odd.variables[1].type = kContinuous;
  EXPECT_TRUE(says(refusal(odd), "“b” is continuous"));
  odd.variables[1].type = kSelected;
  EXPECT_TRUE(says(refusal(odd), "selected on “b”"));
  std::string parents = "a";
  for (int parent = 0; parent < 20; ++parent) parents += ", v" + std::to_string(parent);
  EXPECT_TRUE(says(refusal(model("{" + parents + "} -> b")), "table of “b” would have more than"));
  for (const double prior : {-1.0, 1e300, std::numeric_limits<double>::quiet_NaN()})
    EXPECT_TRUE(says(refusal(model("a -> b"), prior), "from 0 to"));
}

TEST(Beta, AgreesWithR) {
  struct Case {
    Beta curve;
    double low, high, densityAtMean;  // qbeta at 0.025 and 0.975, and dbeta.
  };
  for (const auto& [curve, low, high, density] : {
           Case{{2, 3}, 0.0675859864885, 0.805879550317, 1.728},
           Case{{0.1, 0.1}, 8.4584051662e-14, 1, 0.176630277978},
           Case{{0.5, 40.5}, 1.21993065752e-05, 0.0604979752141, 19.9632018036},
           Case{{1, 51}, 0.000496304407738, 0.0697770307495, 19.3157599395},
           Case{{300001, 700001}, 0.299102611781, 0.300898945937, 870.563693558},
           Case{{3, 1e6}, 6.18671312847e-07, 7.22465434511e-06, 224042.815844},
           Case{{2e7, 6e7}, 0.249905119572, 0.250094892267, 8240.51627263},
       }) {
    SCOPED_TRACE(curve.alpha);
    EXPECT_NEAR(curve.quantile(0.025) / low, 1, 1e-6);
    EXPECT_NEAR(curve.quantile(0.975) / high, 1, 1e-6);
    EXPECT_NEAR(curve.density(curve.mean()) / density, 1, 1e-6);
  }
}

TEST(Beta, TheSmoothedEntryIsTheMeanAndNotTheMode) {
  const Beta two = entryPosterior(3, 10, 2, 1);
  EXPECT_DOUBLE_EQ(two.mean(), 4.0 / 12);
  EXPECT_DOUBLE_EQ(two.mode(), 0.3);
  EXPECT_DOUBLE_EQ(entryPosterior(3, 10, 3, 2).mean(), 5.0 / 16);
  EXPECT_FALSE(entryPosterior(0, 10, 2, 0).isProper());
}

}  // namespace
}  // namespace bayesball
