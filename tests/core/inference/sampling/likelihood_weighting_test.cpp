#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <vector>

#include "core/inference/sampling/error_bar.h"
#include "core/inference/sampling/heaviest_weight.h"
#include "core/inference/sampling/sampler.h"
#include "tests/support/brute_force.h"
#include "tests/support/models.h"
#include "tests/support/shapes.h"

namespace bayesball {
namespace {

using shapes::kNo;
using shapes::kYes;

Result<Estimate> sample(const Network& network, const Evidence& evidence, int samples, std::uint64_t seed) {
  Sampler sampler(network,
                  {.targets = allNodes(network), .evidence = evidence, .samples = samples, .seed = seed});
  while (!sampler.work()) EXPECT_LT(sampler.progress(), 1);
  if (sampler.problem()) return std::unexpected(*sampler.problem());
  return sampler.estimate();
}

/// The least share of seeds, over the first state of every node, for which the bar reaches the truth.
double leastCoverage(const Network& network, const Evidence& evidence, int samples, int seeds) {
  std::vector<double> truths;
  for (const NodeId node : allNodes(network))
    truths.push_back(oracle::posterior(network, {node}, evidence)[0]);
  std::vector<int> misses(network.size());
  for (int seed = 1; seed <= seeds; ++seed) {
    const Estimate estimate = sample(network, evidence, samples, seed).value();
    for (const NodeId node : allNodes(network)) {
      const double miss = std::abs(estimate.posterior.marginals[node][0] - truths[node]);
      if (miss > estimate.errors[node][0] + 1e-12) ++misses[node];
    }
  }
  return 1 - (static_cast<double>(std::ranges::max(misses)) / seeds);
}

/// A cause with this prior, and a sign of it that is seen with these chances if it holds and if not.
Network causeAndSign(double prior, double ifSo, double ifNot) {
  Network network;
  shapes::addBinary(network, "d", {}, {prior});
  shapes::addBinary(network, "t", {0}, {ifSo, ifNot});
  return network;
}

/// Entries that span six powers of ten, and none that is 0.
void makeTablesExtreme(Network& network, Random& random) {
  for (const NodeId node : allNodes(network)) {
    std::vector<double> values = network.tables[node]->values;
    for (double& value : values) value = std::pow(10.0, -6 * random.uniform());
    for (auto row = values.begin(); row != values.end(); row += network.stateCount(node)) {
      const double total = std::accumulate(row, row + network.stateCount(node), 0.0);
      std::for_each(row, row + network.stateCount(node), [&](double& value) { value /= total; });
    }
    setTable(network, node, values);
  }
}

Evidence lastNodesInFirstState(const Network& network, int count) {
  Evidence evidence;
  for (NodeId node = network.size() - count; node < network.size(); ++node) evidence.push_back({node, 0});
  return evidence;
}

TEST(ErrorBar, IsClopperAndPearsonsForEqualWeights) {
  // The exact intervals: 0 of 10 is [0, 0.3085], 5 of 20 is [0.0866, 0.4910], 50 of 100 is [0.3983, 0.6017].
  EXPECT_NEAR(errorBar({0, 0}, {10, 10}), 0.3085, 0.003);
  EXPECT_NEAR(errorBar({5, 5}, {20, 20}), 0.4910 - 0.25, 0.001);
  EXPECT_NEAR(errorBar({50, 50}, {100, 100}), 0.1017, 0.001);
}

TEST(LikelihoodWeighting, CoversTheBurglaryGivenBothCalls) {
  const Network burglary = example("burglary");
  const Evidence calls{{3, 1}, {4, 1}};
  const Estimate estimate = sample(burglary, calls, 1000, 31).value();
  EXPECT_EQ(estimate.posterior.marginals[0][1], 0);
  EXPECT_GT(estimate.errors[0][1], 0.2842);
  EXPECT_LT(estimate.effectiveSamples, 10);  // 1000 E[w]² / E[w²] is 4.3.
  for (const int samples : {1, 10, 100, 1000}) EXPECT_GE(leastCoverage(burglary, calls, samples, 40), 0.9);
  EXPECT_LT(sample(burglary, calls, 100'000, 1)->errors[0][1], 0.07);
}

TEST(LikelihoodWeighting, CoversARareCauseThatNoSampleDrew) {
  const Network disease = causeAndSign(1e-5, 0.99, 1e-6);
  const Estimate estimate = sample(disease, {{1, kYes}}, 10'000, 1).value();
  EXPECT_EQ(estimate.posterior.marginals[0][kYes], 0);
  EXPECT_GT(estimate.errors[0][kYes], 0.9083);
  EXPECT_LT(estimate.effectiveSamples, 2);
}

TEST(LikelihoodWeighting, CoversWhereOnlyAFewHeavySamplesAreToBeExpected) {
  for (const double expected : {0.3, 2.0, 3.0, 5.0}) {
    for (const double light : {0.001, 0.1}) {
      EXPECT_GE(leastCoverage(causeAndSign(expected / 100, 1, light), {{1, kYes}}, 100, 100), 0.9)
          << expected << " " << light;
    }
  }
}

TEST(LikelihoodWeighting, CoversOnRandomNetworksWithExtremeTables) {
  for (int seed = 0; seed < 15; ++seed) {
    Random random(seed);
    Network network = oracle::randomNetwork(random, 6, 0.5);
    makeTablesExtreme(network, random);
    for (const int samples : {5, 150})
      EXPECT_GE(leastCoverage(network, lastNodesInFirstState(network, 2), samples, 30), 0.9) << seed;
  }
}

TEST(LikelihoodWeighting, HasErrorBarsThatAreNotMuchWiderThanNeeded) {
  const Network asia = shapes::asia();
  const Evidence evidence{{6, kYes}, {7, kYes}};
  int coveredByAFifth = 0;
  for (const NodeId node : {1, 2, 3, 4}) {
    const double truth = oracle::posterior(asia, {node}, evidence)[0];
    for (int seed = 0; seed < 20; ++seed) {
      const Estimate estimate = sample(asia, evidence, 1000, (100 * node) + seed).value();
      const double miss = std::abs(estimate.posterior.marginals[node][0] - truth);
      coveredByAFifth += miss <= estimate.errors[node][0] / 5 ? 1 : 0;
      EXPECT_NEAR(estimate.posterior.evidenceProbability, oracle::evidenceProbability(asia, evidence), 0.03);
    }
  }
  EXPECT_LE(coveredByAFifth, 48);
}

TEST(LikelihoodWeighting, HasUsefulBarsWhereTheHeaviestWeightIsOutOfAllReach) {
  // The heaviest weight is 1.1¹⁰⁰ = 13,781 times the mean, but the weights' variance is only 1.7 times its
  // square.
  Network network;
  Evidence evidence;
  for (int i = 0; i < 100; ++i) {
    const NodeId cause = shapes::addBinary(network, "c" + std::to_string(i), {}, {0.5});
    evidence.push_back({shapes::addBinary(network, "s" + std::to_string(i), {cause}, {0.55, 0.45}), kYes});
  }
  const Estimate estimate = sample(network, evidence, 2000, 1).value();
  EXPECT_LT(estimate.errors[0][kYes], 0.08);
  EXPECT_NEAR(estimate.posterior.marginals[0][kYes], 0.55, estimate.errors[0][kYes]);
}

TEST(HeaviestWeight, IsNeverBoundedBelowItsExpectation) {
  constexpr int kSamples = 20;  // So few that dense networks have their buckets split.
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    Network network = oracle::randomNetwork(random, 9, random.uniform(), 2, 0.1);
    if (seed % 2 == 0) makeTablesExtreme(network, random);
    const Evidence evidence = lastNodesInFirstState(network, 2);

    std::vector<std::pair<double, double>>
        draws;  // Each joint state's weight, and its chance of being drawn.
    std::vector<int> states(network.size());
    do {
      if (states[7] != 0 || states[8] != 0) continue;
      auto& [weight, chance] = draws.emplace_back(1, 1);
      for (const NodeId node : allNodes(network)) {
        const Factor& table = *network.tables[node];
        (node >= 7 ? weight : chance) *= table.values[oracle::indexOf(network, table.scope, states)];
      }
    } while (oracle::advance(network, states));
    std::ranges::sort(draws);
    double expected = 0;
    double below = 0;
    for (const auto& [weight, chance] : draws) {
      expected += weight * (std::pow(below + chance, kSamples) - std::pow(below, kSamples));
      below += chance;
    }

    HeaviestWeight heaviest;
    Effort effort;
    Task task = heaviest.compute(network, evidence, kSamples, effort);
    while (!task.resume()) effort.startSlice();
    EXPECT_GE(std::exp(heaviest.logBound(kSamples)), expected * (1 - 1e-6)) << seed;
  }
}

TEST(LikelihoodWeighting, ReportsHowManySamplesCount) {
  const Network asia = shapes::asia();
  EXPECT_DOUBLE_EQ(sample(asia, {{2, kYes}}, 500, 1)->effectiveSamples, 500);
  // The weights are 0 and 1, and P(either) is 0.0648.
  EXPECT_NEAR(sample(asia, {{5, kYes}}, 8000, 1)->effectiveSamples, 8000 * 0.0648, 70);

  const Network star = shapes::star(400, {0.01, 0.01});
  EXPECT_NEAR(sample(star, lastNodesInFirstState(star, 400), 20, 1)->posterior.logEvidenceProbability,
              400 * std::log(0.01), 1e-9);
}

TEST(LikelihoodWeighting, TellsImpossibleEvidenceFromRareEvidence) {
  const Error impossible = sample(shapes::asia(), {{2, kYes}, {5, kYes}, {3, kNo}, {1, kNo}}, 100, 1).error();
  EXPECT_EQ(impossible.code, ErrorCode::ImpossibleEvidence);
  EXPECT_EQ(impossible.nodes, (NodeSet{5, 3, 1}));

  const Error rare = sample(causeAndSign(1e-9, 1, 0), {{1, kYes}}, 100, 1).error();
  EXPECT_EQ(rare.code, ErrorCode::TooLarge);
  EXPECT_EQ(rare.message.key, "inference.too-rare");
}

TEST(LikelihoodWeighting, FindsAConflictInANetworkTooLargeForAnExactAnswer) {
  Random random(1);
  Network network = shapes::grid(40, random);
  const NodeId corner = network.size() - 1;
  const NodeId copy = shapes::addBinary(network, "copy", {corner}, {1, 0});
  const NodeId opposite = shapes::addBinary(network, "opposite", {corner}, {0, 1});
  const Error error = sample(network, {{5, 0}, {copy, kYes}, {opposite, kYes}}, 10, 1).error();
  EXPECT_EQ(error.code, ErrorCode::ImpossibleEvidence);
  EXPECT_EQ(error.nodes, (NodeSet{copy, opposite}));
}

TEST(LikelihoodWeighting, CallsEvidenceImpossibleExactlyWhereItIs) {
  for (int seed = 0; seed < 100; ++seed) {
    Random random(seed);
    const Network network = oracle::randomNetwork(random, 6, 0.5, 2, 0.4);
    const Evidence evidence = lastNodesInFirstState(network, 3);
    const Result<Estimate> estimate = sample(network, evidence, 2, seed);
    EXPECT_EQ(!estimate && estimate.error().code == ErrorCode::ImpossibleEvidence,
              oracle::evidenceProbability(network, evidence) == 0)
        << seed;
  }
}

}  // namespace
}  // namespace bayesball
