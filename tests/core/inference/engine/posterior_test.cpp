#include "core/inference/engine/posterior.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "tests/support/brute_force.h"
#include "tests/support/shapes.h"

namespace bayesball {
namespace {

using shapes::kNo;
using shapes::kYes;

Evidence randomEvidence(const Network& network, Random& random, int count) {
  NodeSet nodes = allNodes(network);
  random.shuffle(nodes);
  Evidence evidence;
  for (int i = 0; i < count; ++i) evidence.push_back({nodes[i], random.below(network.stateCount(nodes[i]))});
  return evidence;
}

/// Every marginal from one pass over the joint, or a conflict from which no finding can be dropped.
void expectBruteForce(const Network& network, const NodeSet& targets, const Evidence& evidence,
                      const Result<Posterior>& result) {
  std::vector<std::vector<double>> sums;
  for (const Variable& variable : network.variables) sums.emplace_back(variable.states.size());
  double mass = 0;
  double partition = 0;
  std::vector<int> states(network.size());
  do {
    const double weight = oracle::weight(network, states);
    partition += weight;
    if (std::ranges::any_of(evidence, [&](Finding f) { return states[f.variable] != f.state; })) continue;
    mass += weight;
    for (NodeId node = 0; node < network.size(); ++node) sums[node][states[node]] += weight;
  } while (oracle::advance(network, states));

  if (mass == 0) {
    ASSERT_FALSE(result);
    ASSERT_EQ(result.error().code, ErrorCode::ImpossibleEvidence);
    Evidence conflict = evidence;
    std::erase_if(conflict, [&](Finding f) { return !contains(result.error().nodes, f.variable); });
    EXPECT_EQ(oracle::mass(network, {}, conflict)[0], 0);
    for (const Finding finding : conflict) {
      Evidence rest = conflict;
      std::erase(rest, finding);
      EXPECT_GT(oracle::mass(network, {}, rest)[0], 0);
    }
    return;
  }
  ASSERT_TRUE(result) << result.error().message.key;
  EXPECT_NEAR(result->evidenceProbability / (mass / partition), 1, 1e-12);
  EXPECT_NEAR(result->logEvidenceProbability, std::log(mass / partition), 1e-12);
  EXPECT_NEAR(result->logPartition, std::log(partition), 1e-12);
  for (NodeId node = 0; node < network.size(); ++node) {
    ASSERT_EQ(result->marginals[node].size(), contains(targets, node) ? sums[node].size() : 0);
    for (std::size_t state = 0; state < result->marginals[node].size(); ++state)
      ASSERT_NEAR(result->marginals[node][state], sums[node][state] / mass, 1e-12) << node;
  }
}

TEST(Posterior, GivesTheLatenessModelsNumbers) {
  const Network network = shapes::lateness();
  const auto late = posterior(network, allNodes(network), {{3, kYes}});
  EXPECT_NEAR(late->evidenceProbability, 0.6448, 1e-15);
  EXPECT_NEAR(late->marginals[0][kYes], 1413.0 / 1612, 1e-15);
  EXPECT_NEAR(late->marginals[1][kYes], 88.0 / 403, 1e-15);
  EXPECT_NEAR(late->marginals[2][kYes], 37.0 / 403, 1e-15);
  EXPECT_EQ(late->marginals[3], (std::vector<double>{1, 0}));
  EXPECT_NEAR(posterior(network, {1}, {{3, kYes}, {2, kYes}})->marginals[1][kYes], 16.0 / 37, 1e-15);
  EXPECT_EQ(posterior(network, {1}, {})->evidenceProbability, 1);
}

TEST(Posterior, CountsEqualFactorsTwice) {
  Network network = shapes::star(2, {0.9, 0.1});
  shapes::addBinary(network, "d", {0}, {0.05, 0.85});
  EXPECT_NEAR(posterior(network, {0}, {{1, 0}, {2, 0}, {3, 0}})->marginals[0][0], 81.0 / 98, 1e-15);
}

TEST(Posterior, EqualsBruteForceOnSeededNetworksAndFields) {
  for (int seed = 0; seed < 150; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const int size = 2 + random.below(6);
    const Network network = seed % 5 == 0 ? oracle::randomField(random, size, 0.3)
                                          : oracle::randomNetwork(random, size, 0.5, 3, 0.25 * (seed % 4));
    NodeSet targets = allNodes(network);
    random.shuffle(targets);
    if (seed % 3 == 0) targets.resize(random.below(size));
    const Evidence evidence = randomEvidence(network, random, random.below(size));
    expectBruteForce(network, targets, evidence, posterior(network, targets, evidence));
  }
}

TEST(Posterior, EqualsBruteForceWhereCliquesSpanManyBlocks) {
  for (int seed = 0; seed < 6; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Network network = seed % 2 == 0
                                ? oracle::randomField(random, seed == 0 ? 11 : 6, 0.95, seed == 0 ? 2 : 5)
                                : oracle::randomNetwork(random, 7, 0.9, 5, 0.2);
    const Evidence evidence = randomEvidence(network, random, seed % 3);
    expectBruteForce(network, allNodes(network), evidence, posterior(network, allNodes(network), evidence));
  }
}

TEST(Engine, StaysRightThroughChangesOfEvidenceTablesAndNetwork) {
  Engine engine;
  for (int seed = 0; seed < 24; ++seed) {
    Random random(seed);
    const double zeros = 0.3 * (seed % 3);
    Network network = seed % 4 == 3 ? oracle::randomField(random, 5, 0.3)
                                    : oracle::randomNetwork(random, 6, 0.45, 3, zeros);
    NodeSet targets = allNodes(network);
    if (seed % 5 == 0) targets.resize(2);
    Evidence evidence;
    for (int change = 0; change < 25; ++change) {
      SCOPED_TRACE(testing::Message() << seed << ", change " << change);
      const NodeId node = random.below(network.size());
      const int kind = random.below(4);
      if (kind < 3) std::erase_if(evidence, [&](Finding f) { return f.variable == node; });
      if (kind < 2) evidence.push_back({node, random.below(network.stateCount(node))});
      if (kind == 3 && network.undirected) {
        SharedFactor& potential = network.potentials[node % network.potentials.size()];
        Factor changed = *potential;
        changed.values[0] = 9 * random.uniform();
        potential = std::make_shared<const Factor>(changed);
      } else if (kind == 3) {
        Network other = network;
        oracle::fillTables(other, random, zeros);
        network.tables[node] = other.tables[node];
      }
      expectBruteForce(network, targets, evidence, engine.solve(network, targets, evidence));
    }
  }
}

TEST(Engine, ReusesWhatAChangeDoesNotTouch) {
  Network network = shapes::chain(200);
  const NodeSet all = allNodes(network);
  Engine engine;
  engine.solve(network, all, {{20, kYes}, {180, kYes}});
  const double cold = engine.cellsVisited();
  const auto& changed = engine.solve(network, all, {{20, kYes}, {180, kNo}});
  EXPECT_NEAR(changed->marginals[182][kYes], 2 * 0.9 * 0.1, 1e-15);
  EXPECT_LT(engine.cellsVisited(), cold);

  setTable(network, 199, {0.5, 0.5, 0.5, 0.5});
  EXPECT_EQ(engine.solve(network, all, {{20, kYes}, {180, kNo}})->marginals[199][kYes], 0.5);
  EXPECT_GT(engine.cellsVisited(), 0);
  EXPECT_LT(engine.cellsVisited(), cold / 5);
}

TEST(Engine, WorksInSlicesAndMayBeInterruptedAtAnyOfThem) {
  Random random(1);
  const Network network = shapes::grid(12, random);
  const NodeSet all = allNodes(network);
  const Evidence first{{143, kYes}};
  const Evidence second{{143, kNo}};
  Engine engine;
  engine.ask(network, all, first);
  int slices = 0;
  for (double progress = 0; !engine.work(); ++slices) {
    EXPECT_GE(engine.progress(), progress);
    EXPECT_LT(progress = engine.progress(), 1);
  }
  EXPECT_GE(slices, 2);
  const Posterior whole = *engine.result();

  for (int stop = 1; stop <= 2; ++stop) {
    engine.ask(network, all, second);
    for (int slice = 0; slice < stop; ++slice) engine.work();
    const auto& again = engine.solve(network, all, first);
    for (const NodeId node : all) ASSERT_NEAR(again->marginals[node][0], whole.marginals[node][0], 1e-13);
  }
}

TEST(Posterior, NamesTheFindingsInConflictThoughTheTargetDoesNotDependOnThem) {
  const Network asia = shapes::asia();
  const Evidence evidence{{2, kYes}, {5, kYes}, {6, kNo}, {3, kNo}, {0, kNo}, {1, kNo}};
  const auto result = posterior(asia, {7}, evidence);
  ASSERT_FALSE(result);
  EXPECT_EQ(result.error().code, ErrorCode::ImpossibleEvidence);
  EXPECT_EQ(result.error().message.arguments[0], "either = yes, lung = no, tub = no");
  EXPECT_EQ(conflictingFindings(asia, evidence), (Evidence{{5, kYes}, {3, kNo}, {1, kNo}}));
  EXPECT_TRUE(conflictingFindings(asia, {{5, kYes}, {3, kNo}}).empty());
  EXPECT_EQ(posterior(asia, {}, {{1, kYes}, {1, kNo}}).error().code, ErrorCode::InvalidQuestion);
}

Evidence allChildren(const Network& star) {
  Evidence evidence;
  for (NodeId child = 1; child < star.size(); ++child) evidence.push_back({child, kYes});
  return evidence;
}

TEST(Posterior, DoesNotMistakeTinyEvidenceForImpossible) {
  const Network network = shapes::star(2000, {0.01, 0.01001});
  const auto result = posterior(network, {0}, allChildren(network));
  ASSERT_TRUE(result);
  const double odds = std::pow(1.001, 2000);
  EXPECT_NEAR(result->marginals[0][kYes], 1 / (1 + odds), 1e-10);
  EXPECT_EQ(result->evidenceProbability, 0);
  EXPECT_NEAR(result->logEvidenceProbability, (2000 * std::log(0.01)) + std::log((1 + odds) / 2), 1e-8);
}

TEST(Posterior, KeepsAStateThatIsAllButRuledOutUntilTheOtherIs) {
  Network network = shapes::star(400, {0.9, 0.001});
  shapes::addBinary(network, "veto", {0}, {0, 0.5});
  const Evidence evidence = allChildren(network);
  const NodeId free = shapes::addBinary(network, "free", {0}, {0.9, 0.2});
  const auto result = posterior(network, {0, free}, evidence);
  ASSERT_TRUE(result);
  EXPECT_EQ(result->marginals[0][kNo], 1);
  EXPECT_NEAR(result->marginals[free][kYes], 0.2, 1e-12);
  EXPECT_NEAR(result->logEvidenceProbability, (400 * std::log(0.001)) + std::log(0.25), 1e-9);
}

TEST(Posterior, EqualsBruteForceInLogarithms) {
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    Network network = oracle::randomNetwork(random, 6, 0.5, 3, 0.3);
    const Evidence evidence = randomEvidence(network, random, 2);
    shapes::addBinary(network, "rare", {}, {1e-290});
    expectBruteForce(network, allNodes(network), evidence, posterior(network, allNodes(network), evidence));
  }
}

TEST(Posterior, NormalisesAFieldWhosePartitionOverflows) {
  Random random(3);
  Network field = oracle::randomField(random, 5, 0.9);
  const Posterior before = *posterior(field, {0}, {{4, 1}});
  for (SharedFactor& potential : field.potentials) {
    Factor large = *potential;
    for (double& value : large.values) value *= 1e200;
    potential = std::make_shared<const Factor>(large);
  }
  const Posterior after = *posterior(field, {0}, {{4, 1}});
  EXPECT_NEAR(after.marginals[0][0], before.marginals[0][0], 1e-13);
  EXPECT_NEAR(after.evidenceProbability, before.evidenceProbability, 1e-13);
  EXPECT_NEAR(after.logPartition - before.logPartition, field.potentials.size() * std::log(1e200), 1e-9);

  Factor zeros = *field.potentials[0];
  std::ranges::fill(zeros.values, 0);
  field.potentials[0] = std::make_shared<const Factor>(zeros);
  EXPECT_EQ(posterior(field, {0}, {{4, 1}}).error().message.key, "inference.no-mass");
}

TEST(Posterior, FollowsALongChain) {
  const Network network = shapes::chain(3000, 0.9995);
  const auto result = posterior(network, allNodes(network), {{2999, kYes}});
  const double same = (1 + std::pow(0.999, 2999)) / 2;
  EXPECT_NEAR(result->marginals[0][kYes], 0.3 * same / ((0.3 * same) + (0.7 * (1 - same))), 1e-11);
}

TEST(Engine, SplitsTheTargetsWhereOneTreeWouldBeTooLarge) {
  Random random(2);
  const Network network = shapes::pairs(24, random);
  const NodeId last = network.size() - 1;
  Engine engine({.cells = 1e5});
  for (const Evidence& evidence : {Evidence{{24, kYes}}, {{24, kNo}}, {{24, kNo}, {last, kYes}}}) {
    const auto& result = engine.solve(network, allNodes(network), evidence);
    ASSERT_TRUE(result);
    for (const NodeId node : {0, 5, 23, 25, 100, last - 1}) {
      const auto alone = posterior(network, {node}, evidence);
      EXPECT_NEAR(result->marginals[node][0], alone->marginals[node][0], 1e-13);
      EXPECT_NEAR(result->evidenceProbability, alone->evidenceProbability, 1e-13);
    }
  }
}

TEST(Engine, PredictsTheSizeOfATreeThatItRefuses) {
  Random random(2);
  const Network network = shapes::grid(8, random);
  Engine engine({.cells = 500});
  EXPECT_EQ(engine.solve(network, allNodes(network), {}).error().code, ErrorCode::TooLarge);
  EXPECT_GE(engine.treeSize().largest, 512);  // The grid's treewidth is 8.
  EXPECT_EQ(engine.cellsVisited(), 0);
  EXPECT_TRUE(engine.solve(network, {9}, {{1, kYes}}));
  EXPECT_EQ(Engine({.bytes = 1000}).solve(network, {63}, {}).error().code, ErrorCode::TooLarge);
}

TEST(Posterior, AnswersWhereTheRelevantTablesExist) {
  Network network = shapes::lateness();
  network.tables[2] = nullptr;
  EXPECT_EQ(nodesWithNumbers(network), (NodeSet{0, 1}));
  EXPECT_NEAR(posterior(network, {1}, {})->marginals[1][kYes], 0.16, 1e-15);
  const auto result = posterior(network, {1}, {{3, kYes}});
  EXPECT_EQ(result.error().code, ErrorCode::InvalidModel);
  EXPECT_EQ(result.error().nodes, NodeSet{2});
  EXPECT_TRUE(posterior(Network(), {}, {}));
}

TEST(Posterior, TakesAFixedParameterAsKnown) {
  Network network;
  addVariable(network, {.name = "α", .states = {"2"}, .type = kFixed});
  setTable(network, 0, {1});
  shapes::addBinary(network, "x", {0}, {0.25});
  const auto result = posterior(network, {0, 1}, {{0, 0}});
  EXPECT_EQ(result->marginals, (std::vector<std::vector<double>>{{1}, {0.25, 0.75}}));
  EXPECT_EQ(result->evidenceProbability, 1);
}

}  // namespace
}  // namespace bayesball
