#include "core/inference/engine/most_probable.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

#include "tests/support/brute_force.h"
#include "tests/support/models.h"
#include "tests/support/shapes.h"

namespace bayesball {
namespace {

using shapes::kNo;
using shapes::kYes;

/// Returns whether there was a tie.
bool expectBruteForce(const Network& network, const NodeSet& targets, const Evidence& evidence) {
  const Result<MostProbable> result = mostProbable(network, targets, evidence);
  NodeSet asked = targets;
  if (targets.empty()) {
    asked = allNodes(network);
    for (const Finding finding : evidence) std::erase(asked, finding.variable);
  }
  const std::vector<double> masses = oracle::mass(network, asked, evidence);
  const double best = std::ranges::max(masses);
  EXPECT_EQ(result.has_value(), best > 0);
  if (!result) {
    EXPECT_EQ(result.error().code, ErrorCode::ImpossibleEvidence);
    return false;
  }
  const auto expectBest = [&](const Evidence& findings) {
    NodeSet nodes;
    std::vector<int> states(network.size());
    for (const auto [node, state] : findings) {
      nodes.push_back(node);
      states[node] = state;
    }
    EXPECT_EQ(nodes, asked);
    EXPECT_NEAR(masses[oracle::indexOf(network, asked, states)] / best, 1, 1e-12);
  };
  expectBest(result->states);
  EXPECT_NEAR(result->logJoint, std::log(best / oracle::mass(network, {})[0]), 1e-11);
  EXPECT_NEAR(result->probability, best / oracle::mass(network, {}, evidence)[0], 1e-12);
  EXPECT_EQ(result->tied,
            std::ranges::count_if(masses, [&](double m) { return m > best * (1 - 1e-12); }) > 1);
  if (result->tied) {
    expectBest(result->rival);
    EXPECT_NE(result->rival, result->states);
  }
  return result->tied;
}

/// Rows of small whole weights, among which ties are common.
void makeCoarse(Network& network) {
  for (SharedFactor& table : network.undirected ? network.potentials : network.tables) {
    Factor coarse = *table;
    for (double& value : coarse.values) value = std::ceil(value * (network.undirected ? 0.4 : 2));
    const auto length = static_cast<std::size_t>(coarse.sizes.back());
    for (std::size_t row = 0; row < coarse.values.size() && !network.undirected; row += length) {
      double total = 0;
      for (std::size_t i = 0; i < length; ++i) total += coarse.values[row + i];
      for (std::size_t i = 0; i < length; ++i) coarse.values[row + i] /= total;
    }
    table = std::make_shared<const Factor>(coarse);
  }
}

/// One potential over two variables of two states.
Network fieldWith(const std::vector<double>& values) {
  Random random(0);
  Network field = oracle::randomField(random, 2, 1, 2);
  field.potentials[0] = std::make_shared<const Factor>(Factor{{0, 1}, {2, 2}, values});
  return field;
}

TEST(MostProbable, EqualsBruteForceOnSeededNetworksAndFields) {
  int ties = 0;
  for (int seed = 0; seed < 240; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const int size = 2 + random.below(5);
    Network network = seed % 5 == 0 ? oracle::randomField(random, size, 0.3)
                                    : oracle::randomNetwork(random, size, 0.5, 3, 0.25 * (seed % 4));
    if (seed % 3 == 0) makeCoarse(network);
    if (seed % 7 == 1 && !network.undirected) shapes::addBinary(network, "logarithms", {}, {1e-290});
    Evidence evidence;
    for (NodeId node = 0; node < size; ++node)
      if (random.below(4) == 0) evidence.push_back({node, random.below(network.stateCount(node))});
    const NodeSet targets =
        random.below(2) == 0 ? NodeSet() : oracle::someOf(allNodes(network), random, true);
    ties += expectBruteForce(network, targets, evidence) ? 1 : 0;
  }
  EXPECT_GT(ties, 20);
}

TEST(MostProbable, EqualsBruteForceWhereCliquesSpanManyBlocks) {
  Random random(5);
  expectBruteForce(oracle::randomField(random, 11, 0.95, 2), {}, {});
  const Network network = oracle::randomNetwork(random, 7, 0.9, 5, 0.1);
  expectBruteForce(network, {}, {});
  expectBruteForce(network, {6, 0, 3, 2, 5}, {});
}

TEST(MostProbable, ExplainsTheTwoCallsByAFalseAlarm) {
  Network network;
  shapes::addBinary(network, "burglary", {}, {0.001});
  shapes::addBinary(network, "earthquake", {}, {0.002});
  shapes::addBinary(network, "alarm", {0, 1}, {0.95, 0.94, 0.29, 0.001});
  shapes::addBinary(network, "john", {2}, {0.9, 0.05});
  shapes::addBinary(network, "mary", {2}, {0.7, 0.01});
  const MostProbable best = orAbort(mostProbable(network, {}, {{3, kYes}, {4, kYes}}));
  EXPECT_EQ(best.states, (Evidence{{0, kNo}, {1, kNo}, {2, kYes}}));
  EXPECT_NEAR(std::exp(best.logJoint), 0.00062811126, 1e-15);
  EXPECT_NEAR(best.probability, 0.301382, 1e-6);
  EXPECT_FALSE(best.tied);
}

TEST(MostProbable, CountsABarrenNodeUnlessItIsSummedOut) {
  Network network;
  shapes::addBinary(network, "a", {}, {0.4});
  shapes::addBinary(network, "b", {0}, {0, 0.5});
  EXPECT_EQ(mostProbable(network, {}, {})->states, (Evidence{{0, kYes}, {1, kNo}}));
  EXPECT_EQ(mostProbable(network, {0}, {})->states, (Evidence{{0, kNo}}));
  network.tables[1] = nullptr;
  EXPECT_EQ(mostProbable(network, {}, {}).error().nodes, NodeSet{1});
  EXPECT_NEAR(mostProbable(network, {0}, {})->probability, 0.6, 1e-15);
}

TEST(MostProbable, SumsBeforeItMaximises) {
  const Network field = fieldWith({0, 3, 2, 2});
  const MostProbable pair = orAbort(mostProbable(field, {}, {}));
  EXPECT_EQ(pair.states, (Evidence{{0, 0}, {1, 1}}));
  EXPECT_NEAR(pair.logJoint, std::log(3.0 / 7), 1e-15);
  EXPECT_FALSE(pair.tied);
  const MostProbable alone = orAbort(mostProbable(field, {0}, {}));
  EXPECT_EQ(alone.states, (Evidence{{0, 1}}));
  EXPECT_NEAR(alone.probability, 4.0 / 7, 1e-15);
  EXPECT_EQ(mostProbable(fieldWith({0, 0, 0, 0}), {}, {}).error().message.key, "inference.no-mass");
}

TEST(MostProbable, GivesAPairThatDiffersForCoinsThatMust) {
  Network network;
  shapes::addBinary(network, "a", {}, {0.5});
  shapes::addBinary(network, "b", {}, {0.5});
  shapes::addBinary(network, "differ", {0, 1}, {0, 1, 1, 0});
  EXPECT_TRUE(expectBruteForce(network, {}, {{2, kYes}}));
  setTable(network, 0, {0.5000001, 0.4999999});
  EXPECT_FALSE(expectBruteForce(network, {}, {{2, kYes}}));
}

TEST(MostProbable, ExplainsLatentVariablesAndLeavesOutFixedOnes) {
  Network network;
  addVariable(network, {.name = "α", .states = {"2"}, .type = kFixed});
  setTable(network, 0, {1});
  network.variables[shapes::addBinary(network, "z", {0}, {0.25})].type = kLatent;
  EXPECT_EQ(mostProbable(network, {}, {})->states, (Evidence{{1, kNo}}));
  EXPECT_EQ(mostProbable(network, {}, {{1, kYes}})->probability, 1);
  EXPECT_TRUE(mostProbable(Network(), {}, {})->states.empty());
}

TEST(MostProbable, NamesTheFindingsInConflict) {
  const Network asia = shapes::asia();
  const auto result = mostProbable(asia, {7}, {{2, kYes}, {5, kYes}, {3, kNo}, {1, kNo}});
  EXPECT_EQ(result.error().message.arguments[0], "either = yes, lung = no, tub = no");
  EXPECT_EQ(mostProbable(asia, {}, {{1, kYes}, {1, kNo}}).error().code, ErrorCode::InvalidQuestion);
}

TEST(MostProbable, DoesNotUnderflow) {
  const Network star = shapes::star(2000, {0.01, 0.01001});
  Evidence evidence;
  for (NodeId child = 1; child < star.size(); ++child) evidence.push_back({child, kYes});
  const MostProbable best = orAbort(mostProbable(star, {}, evidence));
  EXPECT_EQ(best.states, (Evidence{{0, kNo}}));
  EXPECT_NEAR(best.logJoint, std::log(0.5) + (2000 * std::log(0.01001)), 1e-8);
  EXPECT_NEAR(best.probability, 1 / (1 + std::pow(1.001, -2000)), 1e-10);

  const MostProbable path = orAbort(mostProbable(shapes::chain(1600, 0.6), {}, {}));
  EXPECT_EQ(path.probability, 0);
  EXPECT_NEAR(path.logProbability, std::log(0.7) + (1599 * std::log(0.6)), 1e-9);
  EXPECT_FALSE(path.tied);
}

TEST(Maximiser, RefusesTargetsThatSummingFirstWouldJoin) {
  const Network star = shapes::star(40, {0.9, 0.2});
  Maximiser maximiser;
  maximiser.ask(star, difference(allNodes(star), {0}), {});
  ASSERT_TRUE(maximiser.work());
  EXPECT_EQ(maximiser.result().error().code, ErrorCode::TooLarge);
  EXPECT_EQ(maximiser.treeSize().largest, std::pow(2.0, 41));
  EXPECT_NEAR(maximiser.solve(star, {}, {})->probability, 0.5 * std::pow(0.9, 40), 1e-15);

  const Network larger = shapes::star(1100, {0.9, 0.2});
  const Message refusal = maximiser.solve(larger, difference(allNodes(larger), {0}), {}).error().message;
  EXPECT_EQ(refusal.key, "inference.far-too-large");
  EXPECT_EQ(refusal.arguments[0], "1.0e24");
}

TEST(Maximiser, WorksInSlicesAndMayBeInterrupted) {
  Random random(1);
  const Network grid = shapes::grid(13, random);
  const Evidence evidence{{168, kYes}};
  Maximiser maximiser;
  maximiser.ask(grid, {}, {});
  EXPECT_FALSE(maximiser.work());
  maximiser.ask(grid, {}, evidence);
  int slices = 0;
  for (double progress = 0; !maximiser.work(); ++slices) {
    EXPECT_GE(maximiser.progress(), progress);
    EXPECT_LT(progress = maximiser.progress(), 1);
  }
  EXPECT_GE(slices, 2);
  EXPECT_EQ(maximiser.progress(), 1);
  std::vector<int> states(grid.size(), kYes);
  for (const auto [node, state] : maximiser.result()->states) states[node] = state;
  EXPECT_NEAR(maximiser.result()->logJoint, std::log(oracle::weight(grid, states)), 1e-10);
}

std::string contentsOf(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

TEST(MostProbable, MatchesTheCorpus) {
  const std::filesystem::path corpus = "../shared/corpus";
  if (!std::filesystem::exists(corpus / "most-probable.json")) GTEST_SKIP();
  const std::string json = contentsOf(corpus / "most-probable.json");
  Network network;
  Evidence evidence;
  std::size_t end = 0;
  const auto nextString = [&] {
    const std::size_t start = json.find('"', end) + 1;
    end = json.find('"', start) + 1;
    return json.substr(start, end - 1 - start);
  };
  int cases = 0;
  while (json.find('"', end) != std::string::npos) {
    const std::string key = nextString();
    if (key.ends_with(".bif")) {
      network = orAbort(readModel(contentsOf(corpus / "networks" / key))).network;
    } else if (key == "evidence") {
      evidence.clear();
    } else if (key == "log_joint") {
      EXPECT_NEAR(orAbort(mostProbable(network, {}, evidence)).logJoint, std::stod(json.substr(end + 1)),
                  1e-9);
      ++cases;
    } else {
      const NodeId node = findVariable(network, key).value();
      evidence.push_back({node, findState(network.variables[node], nextString()).value()});
    }
  }
  EXPECT_EQ(cases, 15);
}

}  // namespace
}  // namespace bayesball
