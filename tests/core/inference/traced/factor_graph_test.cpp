// Message passing, on trees and round loops, against brute force.
#include "core/inference/traced/factor_graph.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "core/inference/traced/loopy_propagation.h"
#include "core/inference/traced/tree_messages.h"
#include "core/model/question.h"
#include "tests/support/brute_force.h"
#include "tests/support/models.h"
#include "tests/support/shapes.h"

namespace bayesball {
namespace {

Evidence seen(const Network& network, const char* findings) {
  return orAbort(readEvidence(network, findings));
}

/// Each node is joined to one earlier node at most, in either direction.
Network randomPolyforest(Random& random, int size) {
  Network network = oracle::randomVariables(random, size, 3);
  for (NodeId node = 1; node < size; ++node) {
    const NodeId other = random.below(node);
    const int way = random.below(5);
    if (way > 0) network.dag.addEdge(way > 2 ? node : other, way > 2 ? other : node);
  }
  oracle::fillTables(network, random, 0.25);
  return network;
}

/// The largest weight of a joint state that agrees with the evidence, and how many have it.
std::pair<double, int> bestByBruteForce(const Network& network, const Evidence& evidence) {
  NodeSet all;
  for (NodeId node = 0; node < network.size(); ++node) all.push_back(node);
  const std::vector<double> weights = oracle::mass(network, all, evidence);
  const double best = std::ranges::max(weights);
  return {best, std::ranges::count_if(weights, [&](double weight) { return weight > best * (1 - 1e-9); })};
}

TEST(TreeMessages, GiveEveryBeliefAndTheBestStatesFromAnyRoot) {
  Random random(3);
  int impossible = 0;
  for (int trial = 0; trial < 80; ++trial) {
    SCOPED_TRACE(trial);
    const Network network =
        trial % 4 == 0 ? oracle::randomField(random, 4, 0.3) : randomPolyforest(random, 5);
    Evidence evidence;
    for (NodeId node = 0; node < network.size(); ++node) {
      if (random.below(3) == 0) evidence.push_back({node, random.below(2)});
    }
    const FactorGraph graph = orAbort(factorGraphOf(network, evidence));
    const NodeId root = random.below(network.size());
    if (!scheduleMessages(graph, root).loop.empty()) continue;
    const double mass = oracle::mass(network, {}, evidence)[0];
    const Result<MessageTrace> sums = passMessages(network, graph, root);
    ASSERT_EQ(sums.has_value(), mass > 0);
    if (!sums) {
      EXPECT_EQ(sums.error().code, ErrorCode::ImpossibleEvidence);
      ++impossible;
      continue;
    }
    EXPECT_NEAR(std::exp(logTotalOf(graph, *sums)) / mass, 1, 1e-12);
    std::vector<bool> sent(graph.messages.size());
    for (const int message : sums->order) {
      EXPECT_TRUE(
          std::ranges::all_of(inputsOf(graph, message), [&](int input) -> bool { return sent[input]; }));
      sent[message] = true;
    }
    EXPECT_EQ(sent, std::vector(sent.size(), true));
    EXPECT_EQ(sendableMessages(graph), sent);
    for (NodeId node = 0; node < network.size(); ++node) {
      const std::vector<double> belief = probabilitiesOf(productAt(graph, node, sums->values));
      const std::vector<double> exact = oracle::posterior(network, {node}, evidence);
      for (std::size_t state = 0; state < exact.size(); ++state) {
        EXPECT_NEAR(belief[state], exact[state], 1e-12);
      }
    }

    const MessageTrace maxima = orAbort(passMessages(network, graph, root, Reduction::Max));
    const BestStates best = followPointers(graph, maxima);
    const auto [weight, count] = bestByBruteForce(network, evidence);
    EXPECT_NEAR(oracle::weight(network, best.states) / weight, 1, 1e-9);
    EXPECT_NEAR(logProductOf(graph, best.states), std::log(weight), 1e-9);
    EXPECT_NEAR(logTotalOf(graph, maxima), std::log(weight), 1e-9);
    EXPECT_EQ(best.tied, count > 1);
    for (const auto [variable, state] : evidence) {
      EXPECT_EQ(best.states[variable], state);
    }
  }
  EXPECT_GT(impossible, 0);
}

TEST(TreeMessages, DoNotUnderflow) {
  const Network star = shapes::star(2000, {0.01, 0.01001});
  Evidence evidence;
  for (NodeId child = 1; child <= 2000; ++child) evidence.push_back({child, 0});
  const Propagated result = orAbort(propagateBeliefs(star, evidence));
  EXPECT_TRUE(result.exact);
  EXPECT_NEAR(result.beliefs[0][0], 1 / (1 + std::pow(1.001, 2000)), 1e-9);
}

TEST(LoopyPropagation, ReachesTheExactBeliefsOnATreeWithOrWithoutDamping) {
  const Network network = example("burglary");
  const Evidence evidence = seen(network, "J=yes, M=yes");
  const FactorGraph graph = orAbort(factorGraphOf(network, evidence));
  for (const double damping : {0.0, 0.5}) {
    LoopyPropagation loopy(graph, {.damping = damping});
    while (loopy.outcome() == LoopyPropagation::Outcome::Running) loopy.work(1);
    EXPECT_EQ(loopy.outcome(), LoopyPropagation::Outcome::Settled);
    for (NodeId node = 0; node < network.size(); ++node) {
      EXPECT_NEAR(loopy.beliefs()[node][1], oracle::posterior(network, {node}, evidence)[1], 1e-7);
    }
  }
}

// On one cycle of pairwise potentials, the fixed point's belief is the product of the leading left and right
// eigenvectors of the product of the tables round it (Weiss 2000).
TEST(LoopyPropagation, SettlesOnTheEigenvectorsOfACycle) {
  const Network network = model(
      "a, b, c {0, 1}; a -- b -- c -- a\npotential(a, b) = 3, 1, 1, 2\npotential(b, c) = 2, 1, 1, 2\n"
      "potential(c, a) = 2, 1, 1, 2");
  // [3 1; 1 2] [2 1; 1 2]² = [19 17; 13 14], whose diagonal gives the exact 19/33.
  const double largest = (33 + std::sqrt(25.0 + (4 * 17 * 13))) / 2;
  const Propagated result = orAbort(propagateBeliefs(network, {}));
  EXPECT_TRUE(result.settled && !result.exact);
  EXPECT_NEAR(result.beliefs[0][0], (largest - 14) / ((2 * largest) - 33), 1e-8);
  EXPECT_NEAR(oracle::posterior(network, {0})[0], 19.0 / 33, 1e-12);
}

TEST(LoopyPropagation, SaysWhenItHasNotSettled) {
  const Network network = example("frustrated");
  const Propagated result = orAbort(propagateBeliefs(network, {}, {.mostRounds = 60}));
  EXPECT_FALSE(result.settled);
  EXPECT_EQ(result.rounds, 60);
}

TEST(LoopyPropagation, RefusesEvidenceThatOnlyTheWholeLoopRulesOut) {
  // b and c copy a, and d says whether they differ. Every message allows that they do.
  const Network network = model(
      "a, b, c, d {0, 1}; a -> {b, c} -> d; P(a) = 0.5, 0.5; P(b = 1 | a) = 0, 1; P(c = 1 | a) = 0, 1;"
      "P(d = 1 | b, c) = 0, 1, 1, 0");
  const Error error = propagateBeliefs(network, seen(network, "d=1")).error();
  EXPECT_EQ(error.code, ErrorCode::ImpossibleEvidence);
  EXPECT_EQ(error.nodes, NodeSet{3});
}

TEST(FactorGraph, FindsALoopWhoseMessagesCannotBeSent) {
  const FactorGraph graph = orAbort(factorGraphOf(shapes::asia(), {}));
  const NodeSet loop = scheduleMessages(graph, 0).loop;
  ASSERT_EQ(loop.size(), 8U);  // smoke, lung, either and bronc, with a factor between each two
  const std::vector<bool> sendable = sendableMessages(graph);
  for (std::size_t i = 0; i < loop.size(); ++i) {
    const int message = messageBetween(graph, loop[i], loop[(i + 1) % loop.size()]);
    ASSERT_GE(message, 0);
    EXPECT_FALSE(sendable[message] || sendable[reverseOf(message)]);
  }
}

}  // namespace
}  // namespace bayesball
