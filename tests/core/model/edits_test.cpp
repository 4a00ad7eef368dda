// Changes to a model: the editor's, and random tables.
#include "core/model/edits.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>

#include "core/base/random.h"
#include "core/base/rational.h"
#include "core/model/random_tables.h"
#include "tests/support/brute_force.h"
#include "tests/support/models.h"

namespace bayesball {
namespace {

using testing::DoubleEq;
using testing::ElementsAre;
using testing::Pointwise;

constexpr const char* kTwoNodes = R"(
  a {no, yes}; b {low, mid, high}
  a -> b
  P(a) = 0.3, 0.7
  P(b | a)
    no: 0.1, 0.3, 0.6
    yes: 0.5, 0.25, 0.25
)";

void expectEntries(const Network& network, NodeId node, const std::vector<double>& expected) {
  EXPECT_THAT(network.tables[node]->values, Pointwise(DoubleEq(), expected));
}

TEST(Edits, ANewParentRepeatsTheTable) {
  Network network = model(kTwoNodes);
  const NodeId added = addNewVariable(network, {});
  ASSERT_TRUE(addEdge(network, {added, 1}));
  expectEntries(network, 1, {0.1, 0.3, 0.6, 0.1, 0.3, 0.6, 0.5, 0.25, 0.25, 0.5, 0.25, 0.25});
  EXPECT_FALSE(dependsOn(*network.tables[1], added));
  EXPECT_TRUE(dependsOn(*network.tables[1], 0));
  removeEdge(network, {added, 1});
  expectEntries(network, 1, {0.1, 0.3, 0.6, 0.5, 0.25, 0.25});
}

TEST(Edits, ALostParentLeavesTheRowsOfItsFirstState) {
  Network network = model(kTwoNodes);
  removeVariable(network, 0);
  EXPECT_EQ(network.name(0), "b");
  expectEntries(network, 0, {0.1, 0.3, 0.6});
}

TEST(Edits, ANewStateChangesNoProbability) {
  Network network = model(kTwoNodes);
  ASSERT_TRUE(addState(network, 0));
  expectEntries(network, 0, {0.3, 0.7, 0});
  expectEntries(network, 1, {0.1, 0.3, 0.6, 0.5, 0.25, 0.25, 1.0 / 3, 1.0 / 3, 1.0 / 3});
}

TEST(Edits, ALostStateLeavesTheOthersInProportion) {
  Network network = model(kTwoNodes);
  removeState(network, 1, 2);
  EXPECT_THAT(network.variables[1].states, ElementsAre("low", "mid"));
  expectEntries(network, 1, {0.25, 0.75, 2.0 / 3, 1.0 / 3});
}

TEST(Edits, ACycleIsRefusedAndNamed) {
  Network network = model("a -> b -> c; d");
  const Result<void> added = addEdge(network, {2, 0});
  ASSERT_FALSE(added);
  EXPECT_EQ(describe(added.error(), Language::English), "That edge would close a cycle: c → a → b → c.");
  EXPECT_THAT(added.error().nodes, ElementsAre(2, 0, 1));
  EXPECT_FALSE(network.dag.hasEdge(2, 0));
}

TEST(Edits, NamesMustBeNewAndNotEmpty) {
  Network network = model(kTwoNodes);
  EXPECT_FALSE(renameVariable(network, 0, " b "));
  EXPECT_FALSE(renameVariable(network, 0, "  "));
  EXPECT_FALSE(renameState(network, 1, 0, "high"));
  EXPECT_TRUE(renameVariable(network, 0, " 비 "));
  EXPECT_EQ(network.name(0), "비");
}

TEST(Edits, ATableMayNotGrowPastTheLimit) {
  Network network = model("{a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t} -> z");
  const Result<void> added = addUniformTable(network, 20);
  ASSERT_FALSE(added);
  EXPECT_EQ(added.error().code, ErrorCode::TooLarge);
}

void editAtRandom(Network& network, Random& random) {
  const NodeId a = random.below(network.size());
  const NodeId b = random.below(network.size());
  const bool discrete = network.variables[a].isDiscreteChance();
  switch (random.below(9)) {
    case 0:
      addNewVariable(network, {1.0 * a, 1.0 * b});
      break;
    case 1:
      if (network.size() > 2) removeVariable(network, a);
      break;
    case 2:
      if (discrete) std::ignore = addState(network, a);
      break;
    case 3:
      if (network.stateCount(a) > 2) removeState(network, a, random.below(network.stateCount(a)));
      break;
    case 4:
      if (const std::vector<Edge> edges = edgesOf(network); !edges.empty())
        removeEdge(network, edges[random.below(static_cast<int>(edges.size()))]);
      break;
    case 5:
      if (!network.undirected)
        std::ignore = setType(network, a, std::array{kDiscrete, kContinuous, kFixed}[random.below(3)]);
      break;
    case 6:
      std::ignore = completeNumbers(network);
      break;
    default:
      std::ignore = addEdge(network, {a, b});
  }
}

// The reader checks every rule of a model, so what it reads back unchanged is valid.
TEST(Edits, AnySeriesOfEditsLeavesAModelThatSavesWhole) {
  for (const char* start : {"lateness", "student", "bishop", "four-cycle", "regression"}) {
    for (int seed = 0; seed < 6; ++seed) {
      Random random(seed);
      Network network = example(start);
      network.question.clear();
      for (int edit = 0; edit < 25; ++edit) {
        editAtRandom(network, random);
        const std::string text = orAbort(writeModel(network, "bayesball")).text;
        const Result<ReadModel> read = readModel(text);
        ASSERT_TRUE(read) << describe(read.error(), Language::English) << '\n' << text;
        ASSERT_EQ(orAbort(writeModel(read->network, "bayesball")).text, text);
      }
    }
  }
}

TEST(Edits, TheCauseBehindADoubleArrowKeepsANameOnceItIsGivenOne) {
  Network network = model("a <-> b");
  EXPECT_TRUE(isHiddenCause(network, 2));
  ASSERT_TRUE(renameVariable(network, 2, "Genes"));
  EXPECT_THAT(orAbort(writeModel(network, "dagitty")).text, testing::HasSubstr("Genes [latent]"));
  Network asia = example("asia");
  ASSERT_TRUE(setType(asia, 1, kLatent));
  EXPECT_TRUE(*asia.tables[1] == *example("asia").tables[1]);
}

TEST(RandomTables, ArePositiveRoundAndSumToOne) {
  Random random(5);
  const Network network = withRandomTables(model("a -> c <- b; b {x, y, z}"), random, 10);
  ASSERT_TRUE(hasNumbers(network));
  EXPECT_NEAR(oracle::mass(network, {})[0], 1, 1e-12);
  for (const SharedFactor& table : network.tables) {
    for (const double value : table->values)
      EXPECT_TRUE(value > 0 && 10 % exactValue(value)->denominator == 0);
  }
}

}  // namespace
}  // namespace bayesball
