// The four methods side by side: their traces, their error bars, and Gibbs sampling's ways of going wrong.
// BAYESBALL_SWEEP=100 tries so many times as many seeds, and longer chains, and prints the coverage.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iostream>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/inference/sampling/sampler.h"
#include "core/model/intervention.h"
#include "core/model/question.h"
#include "tests/support/brute_force.h"
#include "tests/support/identification_oracle.h"
#include "tests/support/models.h"
#include "tests/support/shapes.h"

namespace bayesball {
namespace {

using enum SamplingMethod;

// The sprinkler's nodes, whose states are no and yes.
constexpr NodeId kCloudy = 0;
constexpr NodeId kSprinkler = 1;
constexpr NodeId kRain = 2;
constexpr NodeId kWet = 3;

Evidence findings(const Network& network, std::string_view text) {
  return orAbort(readEvidence(network, text));
}

Result<Estimate> estimated(const Network& network, const SamplingQuestion& question) {
  Sampler sampler(network, question);
  while (!sampler.work()) EXPECT_LT(sampler.progress(), 1);
  if (sampler.problem()) return std::unexpected(*sampler.problem());
  return sampler.estimate();
}

Result<Estimate> byGibbs(const Network& network, std::string_view evidence = {}, int samples = 100) {
  return estimated(network, {Gibbs, allNodes(network), findings(network, evidence), samples});
}

TEST(StateAt, IsTheFirstWhoseCumulativeProbabilityIsAbove) {
  const std::vector row{0.1, 0.2, 0.0, 0.7, 0.0};
  for (const auto& [number, state] :
       {std::pair{0.0, 0}, {0.0999, 0}, {0.1, 1}, {0.2999, 1}, {0.3, 3}, {0.9999, 3}, {1.0, 3}})
    EXPECT_EQ(stateAt(row, number), state) << number;
  EXPECT_EQ(stateAt(std::vector{0.0, 1e-15, 1.0}, 0), 1);
}

TEST(SampleTrace, GivesTheTextbooksWeights) {
  const Network sprinkler = example("sprinkler");
  const auto first = [&](std::string_view evidence, const std::vector<double>& typed) {
    return orAbort(traceSamples(sprinkler, {.evidence = findings(sprinkler, evidence), .typed = typed}))
        .samples;
  };
  const std::vector<TracedSample> samples = first("C=yes, W=yes", {0.5, 0.2});
  ASSERT_EQ(samples.size(), 1U);
  EXPECT_EQ(samples[0].states, (std::vector{1, 0, 1, 1}));
  EXPECT_FALSE(samples[0].draws[kCloudy].number);
  EXPECT_DOUBLE_EQ(samples[0].draws[kRain].weight, 0.5);
  EXPECT_DOUBLE_EQ(samples[0].weight, 0.45);
  EXPECT_DOUBLE_EQ(first("S=yes, W=yes", {0.5, 0.9})[0].weight, 0.099);
  EXPECT_EQ(first("C=yes, S=no, R=no, W=no", {0.5}).size(), 2U) << "no draw uses the number";
}

TEST(SampleTrace, FollowsAnExamsOrderAndLayout) {
  const SampleTrace trace = orAbort(traceSamples(example("sprinkler"), {.method = Ancestral,
                                                                        .typed = {0.8, 0.05, 0.3, 0.6},
                                                                        .start = {{kCloudy, 1}},
                                                                        .order = {kCloudy, kRain},
                                                                        .lastStateFirst = true}));
  EXPECT_TRUE(trace.samples[0].draws[0].isGiven);
  EXPECT_EQ(trace.samples[0].draws[1].node, kRain);
  EXPECT_EQ(trace.samples[0].states, (std::vector{1, 1, 0, 1}));
  EXPECT_EQ(trace.samples[1].states[kCloudy], 0);
}

TEST(SampleTrace, ThrowsASampleOutAtTheFirstDisagreement) {
  const SampleTrace trace = orAbort(
      traceSamples(example("sprinkler"),
                   {.method = Rejection, .evidence = {{kSprinkler, 1}}, .typed = {0.7, 0.2, 0.1, 0.6, 0.9}}));
  ASSERT_EQ(trace.samples.size(), 2U);
  EXPECT_TRUE(trace.samples[0].isRejected);
  EXPECT_EQ(trace.samples[0].states, (std::vector{1, 0, kNoState, kNoState}));
  EXPECT_EQ(trace.samples[1].weight, 1);
  EXPECT_TRUE(trace.samples[1].draws[kRain].isTyped);
  EXPECT_FALSE(trace.samples[1].draws[kWet].isTyped);
}

TEST(SampleTrace, GivesTheTextbooksGibbsConditionals) {
  const Network sprinkler = example("sprinkler");
  SamplingQuestion question{.method = Gibbs,
                            .evidence = findings(sprinkler, "S=yes, W=yes"),
                            .typed = {0.99, 0.5, 0.5, 0.5},
                            .start = findings(sprinkler, "C=no, R=no")};
  const SampleTrace trace = orAbort(traceSamples(sprinkler, question));
  EXPECT_EQ(trace.start, (std::vector{0, 1, 0, 1}));
  ASSERT_EQ(trace.samples.size(), 2U);
  EXPECT_DOUBLE_EQ(trace.samples[0].draws[0].row[1], 1.0 / 21);
  EXPECT_DOUBLE_EQ(trace.samples[0].draws[1].row[1], 22.0 / 27);
  EXPECT_DOUBLE_EQ(trace.samples[1].draws[0].row[1], 4.0 / 9);
  EXPECT_DOUBLE_EQ(trace.samples[1].draws[1].row[1], 11.0 / 51);
  const std::vector<BlanketFactor>& factors = trace.samples[0].draws[1].factors;
  ASSERT_EQ(factors.size(), 2U);
  EXPECT_EQ(factors[0].factor, sprinkler.tables[kRain]);
  EXPECT_EQ(factors[1].values, (std::vector{0.9, 0.99}));

  question.order = {kRain};
  EXPECT_EQ(orAbort(traceSamples(sprinkler, question)).samples[0].draws[0].node, kRain);
  question.evidence = findings(sprinkler, "S=no, W=yes");
  EXPECT_EQ(traceSamples(sprinkler, question).error().message.key, "sampler.impossible-start");
}

TEST(Sampler, BeginsWithTheTracedSamples) {
  const Network sprinkler = example("sprinkler");
  for (const SamplingMethod method : {Ancestral, Rejection, LikelihoodWeighting, Gibbs}) {
    const SamplingQuestion question{method, {kRain}, {{kWet, 1}}, 1300, 5, true, 10, {0.3, 0.3}};
    double all = 0;
    double rainy = 0;
    for (const TracedSample& sample : orAbort(traceSamples(sprinkler, question)).samples) {
      all += sample.weight;
      rainy += sample.states[kRain] == 1 ? sample.weight : 0;
    }
    Sampler sampler(sprinkler, question);
    while (!sampler.work()) continue;
    const std::vector<Estimate>& checkpoints = sampler.checkpoints();
    ASSERT_EQ(checkpoints.size(), 32U);
    EXPECT_EQ(checkpoints[19].samples, 100);
    EXPECT_EQ(checkpoints.back().samples, 1300);
    EXPECT_NEAR(checkpoints[9].posterior.marginals[kRain][1], rainy / all, 1e-12);
  }
}

TEST(Sampler, ClosesOnTheSprinklersAnswers) {
  const Network sprinkler = example("sprinkler");
  for (const SamplingMethod method : {Rejection, LikelihoodWeighting, Gibbs}) {
    for (const auto& [evidence, truth] :
         {std::pair{"S=yes, W=yes", 33.0 / 103}, {"C=yes, W=yes", 202.0 / 207}, {"S=yes", 0.3}}) {
      const Estimate estimate =
          orAbort(estimated(sprinkler, {method, {kRain}, findings(sprinkler, evidence), 4000}));
      EXPECT_NEAR(estimate.posterior.marginals[kRain][1], truth, 1.5 * estimate.errors[kRain][1]);
      EXPECT_LT(estimate.errors[kRain][1], 0.035);
      EXPECT_TRUE(estimate.stuck.empty() && estimate.slow.empty());
    }
  }
  const Estimate rejection = orAbort(estimated(sprinkler, {Rejection, {kRain}, {{kSprinkler, 1}}, 4000}));
  EXPECT_NEAR(rejection.kept, 0.3 * 4000, 100);
  EXPECT_DOUBLE_EQ(rejection.effectiveSamples, rejection.kept);
  EXPECT_EQ(estimated(sprinkler, {Ancestral, {kRain}, {{kSprinkler, 1}}, 50})->kept, 50);
}

TEST(Sampler, TellsWhyNothingWasKept) {
  const Network asia = shapes::asia();
  for (const SamplingMethod method : {Rejection, Gibbs}) {
    const Error error =
        estimated(asia, {method, {7}, findings(asia, "either=yes, lung=no, tub=no"), 50}).error();
    EXPECT_EQ(error.code, ErrorCode::ImpossibleEvidence);
    EXPECT_EQ(error.nodes.size(), 3U);
  }
  EXPECT_EQ(estimated(asia, {Rejection, {7}, findings(asia, "asia=yes, tub=yes"), 5}).error().message.key,
            "inference.too-rare");
  EXPECT_EQ(estimated(example("four-cycle"), {Rejection, {0}, {}, 5}).error().message.key,
            "sampler.needs-arrows");
  EXPECT_EQ(byGibbs(model("a -> b")).error().message.key, "sampler.needs-tables");
}

TEST(DrawRow, FollowsAnIntervention) {
  const Network network = orAbort(intervened(example("sprinkler"), {{kSprinkler, 1}}));
  const NodeSet order = samplingOrder(network);
  Random random(1);
  std::vector<int> states(network.size());
  int rainy = 0;
  for (int row = 0; row < 1000; ++row) {
    drawRow(network, order, random, states);
    ASSERT_EQ(states[kSprinkler], 1);
    rainy += states[kRain];
  }
  EXPECT_NEAR(rainy, 500, 50);  // Seeing the sprinkler on would give 300.
}

TEST(Gibbs, SaysWhichVariablesItIsStuckOn) {
  Network twins = shapes::chain(2, 1);
  const NodeId apart = shapes::addBinary(twins, "apart", {}, {0.5});
  const Estimate estimate = orAbort(byGibbs(twins));
  EXPECT_EQ(estimate.stuck, (NodeSet{0, 1}));
  EXPECT_EQ(whyStuck(twins, estimate).key, "sampler.stuck");
  EXPECT_EQ(estimate.errors[0], (std::vector{1.0, 1.0}));
  EXPECT_EQ(estimate.effectiveSamples, 1);
  EXPECT_LT(estimate.errors[apart][0], 0.2);
  EXPECT_TRUE(estimated(twins, {Gibbs, {apart}, {}, 10})->stuck.empty());

  EXPECT_EQ(byGibbs(example("xor"), "C=1")->stuck, (NodeSet{0, 1}));
  EXPECT_EQ(byGibbs(shapes::asia(), "dysp=yes")->stuck, (NodeSet{1, 3, 5}));
  EXPECT_TRUE(byGibbs(shapes::asia(), "either=yes")->stuck.empty());
  EXPECT_EQ(whyStuck(shapes::chain(40, 1), *byGibbs(shapes::chain(40, 1))).key, "sampler.may-be-stuck");
}

TEST(Gibbs, ProvesThatALongChainWithZerosCanMove) {
  Network oneWay;  // Once a variable says no, all after it do.
  shapes::addBinary(oneWay, "x0", {}, {0.9});
  for (NodeId node = 1; node < 30; ++node)
    shapes::addBinary(oneWay, "x" + std::to_string(node), {node - 1}, {0.9, 0});
  EXPECT_TRUE(byGibbs(oneWay, {}, 1)->stuck.empty());
}

/// By a search over all the joint states.
bool hasIslands(const Network& network, const Finding& finding) {
  std::set<std::vector<int>> unreached;
  std::vector<int> states(network.size());
  do {
    if (states[finding.variable] == finding.state && oracle::weight(network, states) > 0)
      unreached.insert(states);
  } while (oracle::advance(network, states));
  std::vector<std::vector<int>> waiting{unreached.extract(unreached.begin()).value()};
  for (std::size_t next = 0; next < waiting.size(); ++next) {
    for (NodeId node = 0; node < network.size(); ++node) {
      states = waiting[next];
      for (states[node] = 0; states[node] < network.stateCount(node); ++states[node]) {
        if (unreached.erase(states) > 0) waiting.push_back(states);
      }
    }
  }
  return !unreached.empty();
}

TEST(Gibbs, IsStuckExactlyWhereThePossibleStatesAreIslands) {
  int stuck = 0;
  for (int seed = 0; seed < 50 * oracle::sweep(); ++seed) {
    Random random(seed);
    const Network network = oracle::randomNetwork(random, 5, 0.5, 3, 0.2 + (0.1 * (seed % 5)));
    const Finding finding{0, 0};
    const Result<Estimate> estimate = estimated(network, {Gibbs, allNodes(network), {finding}, 1});
    ASSERT_EQ(estimate.has_value(), oracle::evidenceProbability(network, {finding}) > 0) << seed;
    if (!estimate) continue;
    ASSERT_EQ(estimate->isSurelyStuck, hasIslands(network, finding)) << seed;
    ASSERT_EQ(estimate->stuck.empty(), !estimate->isSurelyStuck);
    stuck += estimate->isSurelyStuck ? 1 : 0;
  }
  EXPECT_GT(stuck, 4);
}

TEST(Gibbs, DoesNotUnderflowOnManyFindings) {
  const Network star = shapes::star(400, {0.01, 0.0001});
  Evidence evidence;
  for (NodeId child = 1; child <= 400; ++child) evidence.push_back({child, 0});
  const SampleTrace trace = orAbort(traceSamples(star, {.method = Gibbs, .evidence = evidence, .traced = 1}));
  EXPECT_EQ(trace.samples[0].draws[0].row, (std::vector{1.0, 0.0}));
}

/// A hub of this prior, whose children all say yes if it does, and else toss a coin. From almost any start
/// the chain goes to the hub's no, and stays there.
Network needle(double prior, int children) {
  Network network = shapes::star(children, {1 - 1e-6, 0.5});
  setTable(network, 0, {prior, 1 - prior});
  return network;
}

/// A rare cause, a near copy of it, and a sign of that.
Network rareCause() {
  Network network;
  shapes::addBinary(network, "cause", {}, {1e-4});
  shapes::addBinary(network, "copy", {0}, {0.999, 1e-6});
  shapes::addBinary(network, "sign", {1}, {0.99, 1e-3});
  return network;
}

/// Entries that span four powers of ten.
Network extreme(Network network, Random& random) {
  for (const NodeId node : allNodes(network)) {
    std::vector<double> values = network.tables[node]->values;
    for (std::size_t row = 0; row < values.size(); row += network.stateCount(node)) {
      double total = 0;
      for (int state = 0; state < network.stateCount(node); ++state)
        total += values[row + state] = std::pow(10.0, -4 * random.uniform());
      for (int state = 0; state < network.stateCount(node); ++state) values[row + state] /= total;
    }
    setTable(network, node, values);
  }
  return network;
}

/// The least share of runs in which a bar reaches the truth, over the nodes' first states and the
/// checkpoints.
double leastCoverage(const Network& network, SamplingQuestion question, int runs) {
  question.targets = allNodes(network);
  question.keepsCheckpoints = true;
  std::vector<double> truths;
  for (const NodeId node : question.targets)
    truths.push_back(oracle::posterior(network, {node}, question.evidence)[0]);
  std::vector<int> misses(100 * truths.size());
  for (question.seed = 1; std::cmp_less_equal(question.seed, runs); ++question.seed) {
    Sampler sampler(network, question);
    while (!sampler.work()) continue;
    std::size_t at = 0;
    for (const Estimate& estimate : sampler.checkpoints()) {
      for (const NodeId node : question.targets) {
        const bool isMissed = estimate.kept > 0 && std::abs(estimate.posterior.marginals[node][0] -
                                                            truths[node]) > estimate.errors[node][0] + 1e-12;
        misses[at++] += isMissed ? 1 : 0;
      }
    }
  }
  return 1 - (static_cast<double>(std::ranges::max(misses)) / runs);
}

TEST(ErrorBars, CoverTheTruthAtEveryCheckpointByEveryMethod) {
  struct Case {
    std::string name;
    Network network;
    std::string evidence;
  };
  const bool isLarge = oracle::sweep() > 1;
  std::vector<Case> cases{{"sprinkler", example("sprinkler"), "W=yes"},
                          {"near twins", shapes::chain(2, 0.99), ""},
                          {"rare cause", rareCause(), "sign=yes"},
                          {"needle", needle(0.3, isLarge ? 12 : 7), ""},
                          {"four-cycle", example("four-cycle"), ""}};
  if (isLarge) {
    cases.push_back({"asia", shapes::asia(), "xray=yes"});
    cases.push_back({"asia, either", shapes::asia(), "either=yes"});
    cases.push_back({"narrow needle", needle(0.02, 16), ""});
    for (const double stay : {0.9, 0.99, 0.999}) cases.push_back({"chain", shapes::chain(6, stay), ""});
    for (int seed = 0; seed < 24; ++seed) {
      Random random(seed);
      cases.push_back({"extreme", extreme(oracle::randomNetwork(random, 7, 0.5), random), "v6=s0"});
      if (seed < 3) cases.push_back({"field", oracle::randomField(random, 7, 0.6), ""});
    }
  }
  const int runs = isLarge ? 4 * oracle::sweep() : 8;
  for (const auto& [name, network, evidence] : cases) {
    if (isLarge) std::cout << '\n' << name << ':';
    for (const SamplingMethod method : {Rejection, LikelihoodWeighting, Gibbs}) {
      if (network.undirected && method != Gibbs) continue;
      const double coverage = leastCoverage(
          network,
          {.method = method, .evidence = findings(network, evidence), .samples = isLarge ? 10'000 : 80},
          runs);
      if (isLarge) std::cout << ' ' << coverage << std::flush;
      // It is the least of some hundred shares, each of which is itself an estimate.
      EXPECT_GE(coverage, 0.95 - (0.9 / std::sqrt(runs))) << name << ' ' << static_cast<int>(method);
    }
  }
}

}  // namespace
}  // namespace bayesball
