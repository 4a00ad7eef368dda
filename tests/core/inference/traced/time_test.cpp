#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "core/inference/sampling/particle_filter.h"
#include "core/inference/traced/hidden_markov.h"
#include "core/model/edits.h"
#include "core/scene/catalogue.h"
#include "tests/support/brute_force.h"
#include "tests/support/models.h"

namespace bayesball {
namespace {

/// With states and uniform tables wherever the text has none.
Network completed(std::string_view text) {
  Network network = model(text);
  EXPECT_TRUE(completeNumbers(network));
  return network;
}

/// "Rain: Rain0 Rain1 | Umbrella: - Umbrella1 | from 1", or the key of the refusal.
std::string reading(const Network& network, std::string_view pairs = "") {
  const Result<Slices> slices = readSlices(network, pairs);
  if (!slices) return slices.error().message.key;
  std::string text;
  for (const Process& process : slices->all()) {
    text += process.name + ":";
    for (const NodeId node : process.nodes) text += " " + (node == kNoNode ? "-" : network.name(node));
    text += " | ";
  }
  return text + "from " + std::to_string(slices->timeOf(0));
}

HiddenMarkovModel hidden(const Network& network) {
  return hiddenMarkovModel(shared(network), orAbort(readSlices(network)));
}

Result<TimeTrace> traced(const Network& network, std::string_view text, TimeGoal goal = TimeGoal::Viterbi) {
  const HiddenMarkovModel over = hidden(network);
  return traceTime(over, orAbort(readSequence(network, over.slices, text)), goal);
}

/// As it is written back, or why it cannot be read.
std::string rewritten(const Network& network, std::string_view text) {
  const Slices slices = orAbort(readSlices(network));
  const Result<Sequence> sequence = readSequence(network, slices, text);
  if (!sequence) return sequence.error().message.key + " " + sequence.error().message.arguments[0];
  const std::string written = writeSequence(network, slices, *sequence);
  EXPECT_EQ(readSequence(network, slices, written).value_or(Sequence()), *sequence) << written;
  return written;
}

TEST(Slices, PairNamesAsPeopleWriteThem) {
  EXPECT_EQ(reading(example("umbrella-world")), "Rain: Rain0 Rain1 | Umbrella: - Umbrella1 | from 1");
  EXPECT_EQ(reading(example("hmm")), "R: R1 R2 R3 | U: U1 U2 U3 | from 1");
  EXPECT_EQ(reading(completed("X_0 -> X_1 -> E_1")), "X: X_0 X_1 | E: - E_1 | from 1");
  EXPECT_EQ(reading(completed("X0 -> Xt -> Ot; X0 -> O0")), "X: X0 Xt | O: O0 Ot | from 0");
  EXPECT_EQ(reading(completed("X0 -> Xt -> Light")), "X: X0 Xt | Light: - Light | from 1");
  EXPECT_EQ(reading(completed(R"m("X[t-1]" -> "X[t]" -> "E[t]")m")), "X: X[t-1] X[t] | E: - E[t] | from 1");
  EXPECT_EQ(reading(completed(R"m("X(T)" -> "X(T + 1)")m")), "X: X(T) X(T + 1) | from 1");
  EXPECT_EQ(reading(completed(R"(X -> "X'" -> {S1, S2})")), "X: X X' | S1: - S1 | S2: - S2 | from 1");
  EXPECT_EQ(reading(completed("비₀ -> 비₁")), "비: 비₀ 비₁ | from 1");
  EXPECT_EQ(reading(completed("Rain_t0 -> Rain_t1")), "Rain: Rain_t0 Rain_t1 | from 1");
  EXPECT_EQ(reading(completed("X_prev -> X -> E")), "X: X_prev X | E: - E | from 1");
  EXPECT_EQ(reading(completed("X1 -> X2 -> E2")), "X: X1 X2 | E: - E2 | from 2");
  EXPECT_EQ(reading(completed("fixed k; k -> {X0, X1}; X0 -> X1")), "X: X0 X1 | from 1");
  EXPECT_EQ(reading(completed("Was -> Is -> Seen"), "(Was, Is)"), "Is: Was Is | Seen: - Seen | from 1");
  EXPECT_EQ(reading(completed("Was -> Is"), "Was, Is"), "Is: Was Is | from 1");
  EXPECT_TRUE(readSlices(completed("Was -> Is; question slices=\"(Was, Is)\"")));
}

TEST(Slices, RefuseWhatMakesNoSense) {
  EXPECT_EQ(reading(example("asia")), "slices.none");
  EXPECT_EQ(reading(example("four-cycle")), "slices.none");
  EXPECT_EQ(reading(example("lateness")), "slices.no-repeat");
  EXPECT_EQ(reading(completed("X0 -> {X1, Xt}")), "slices.ambiguous");
  EXPECT_EQ(reading(completed("X0 {a, b}; X1 {a, b, c}; X0 -> X1")), "slices.states-differ");
  EXPECT_EQ(reading(completed("X1 -> X0")), "slices.backward");
  EXPECT_EQ(reading(completed("X0 -> X1 -> {S0, S1}")), "slices.backward");
  EXPECT_EQ(reading(completed("X0 -> X1; C -> {X0, X1}")), "slices.timeless");
  EXPECT_EQ(reading(completed("X0 -> {X1, E}")), "slices.unpaired-child");
  EXPECT_EQ(reading(completed("X0 -> X1 <- A")), "slices.unpaired-parent");
  EXPECT_EQ(reading(model("X0 -> X1")), "slices.no-table");
  EXPECT_EQ(reading(completed("a; b"), "(a, b)"), "slices.no-arrow");
  EXPECT_EQ(reading(completed("a -> b -> c"), "(a, b, c)"), "slices.not-a-pair");
  Network drifting = example("hmm");
  setTable(drifting, 2, {0.6, 0.4, 0.3, 0.7});
  EXPECT_EQ(reading(drifting), "slices.no-repeat");
  EXPECT_EQ(reading(completed("a0->a1; b0->b1; c0->c1; d0->d1; e0->e1; f0->f1; g0->g1; h0->h1; i0->i1")),
            "slices.many-states");
}

TEST(Sequences, AreReadAsPeopleWriteThem) {
  const Network umbrella = example("umbrella-world");
  for (const char* text :
       {"yes yes no", "\uFEFFYes\r\nYES\r\nno\r\n", "['yes', 'yes', 'no']", "yes；yes，no,", "예, 예, 아니요",
        "TTF", "１ １ ０", "+u, +u, -u", "yes×2, no", "Umbrella: yes, yes, no", "umbrella\nyes\nyes\nno",
        "Umbrella1=yes, Umbrella_3=no, Umbrella2=yes", "Umbrella=yes, Umbrella=yes, Umbrella=no",
        "My three days\nday,Umbrella\n1,yes\n2,yes\n3,no", "day\tUmbrella 1\tyes 2\tyes 3\tno"}) {
    EXPECT_EQ(rewritten(umbrella, text), "yes, yes, no") << text;
  }
  EXPECT_EQ(rewritten(umbrella, "yes,,no, -, NA"), "yes, ?, no, ?, ?");
  EXPECT_EQ(rewritten(umbrella, "(yes, no)*2, no*10,000"), "yes, no, yes, no*10001");
  EXPECT_EQ(rewritten(umbrella, "(Rain=no, Umbrella=yes), no"), "(Rain=no, Umbrella=yes), no");
  EXPECT_EQ(rewritten(umbrella, "yes, yse"), "sequence.unknown-state 2");
  EXPECT_EQ(rewritten(umbrella, "yse\nyes"), "sequence.unknown-state 1");
  EXPECT_EQ(rewritten(umbrella, "yes, Wind=no"), "sequence.unknown-name 2");
  EXPECT_EQ(rewritten(umbrella, "Umbrella0=no"), "sequence.too-early 0");
  EXPECT_EQ(rewritten(umbrella, "yes*"), "sequence.bad-repeat 2");
  EXPECT_EQ(rewritten(umbrella, "(yes, no)*2000000000"), "sequence.too-long 3");

  const Network two = completed(R"(X0 -> X1 -> {A, B}; A {no, yes}; B {low, "a bit", "?"})");
  for (const char* text : {"(yes, a bit), (no, ?)", "yes;a bit\nno;", "B, A\n\"a bit\", yes\n, no",
                           "A: yes, no\nB: [a bit]", "A=yes, B=a bit, A=no"}) {
    EXPECT_EQ(rewritten(two, text), "(yes, \"a bit\"), (no, ?)") << text;
  }
  EXPECT_EQ(rewritten(two, "(?, \"?\")"), "(?, \"?\")");
  EXPECT_EQ(rewritten(two, "yes, low\nno"), "sequence.incomplete 2");
}

TEST(Sequences, NeverShiftTimeInSilence) {
  const Network umbrella = example("umbrella-world");
  for (const char* text :
       {"\n\nUmbrella\r\nyes\r\n?\r\nno\r\n\r\n\r\n", "My three days\n\nyes\n?\nno",
        "sep=;\n# A diary\nWeek one;\n\nday;Umbrella\n1;yes\n2;\n3;no", "yes\n\n?\n\nno\n",
        "Umbrella\r\r\nyes\r\r\n\"\"\r\r\nno\r\r\n", "day,Umbrella\n1,yes\n\n2,\n,\n3,no\n,\n",
        "\"\",\"Umbrella\"\n\"1\",\"yes\"\n\"2\",NA\n\"3\",\"no\"\n", ",Umbrella\n0,yes\n1,\n2,no\n",
        ",day,Umbrella\n7,1,yes\n3,2,\n5,3,no", ",\n,Umbrella\n,yes\n,\n,no", "yes\n\n?, no"}) {
    EXPECT_EQ(rewritten(umbrella, text), "yes, ?, no") << text;
  }
  const std::pair<const char*, const char*> refused[] = {
      {"Umbrella\r\nyes\r\n\r\nno\r\n", "At time 2: line 3 is blank"},
      {"Umbrella\n\nyes\nno", "At time 1: line 2 is blank"},
      {"yes\r \rno", "line 2 is blank"},
      {"yes\n\nno\n\nno\n\n\n\nyes", "At time 4: line 8 is blank"},
      {"day,Umbrella\n1,yes\n\n3,no", "numbered 3, where 2 should"},
      {"day,Umbrella\nd,y\n1,yes", "numbered 1, where 2 should"},
      {",Umbrella\n1,yes\n0,no", "numbered 0, where 2 should"}};
  for (const auto& [text, why] : refused) {
    const Result<Sequence> sequence = readSequence(umbrella, orAbort(readSlices(umbrella)), text);
    ASSERT_FALSE(sequence) << text;
    EXPECT_TRUE(describe(sequence.error(), Language::English).contains(why)) << text;
  }
}

// Russell and Norvig's numbers, which hmmlearn confirms.
TEST(Time, GivesTheUmbrellaWorldsNumbers) {
  for (const char* id : {"umbrella-world", "hmm"}) {
    const Network network = example(id);
    const int rain = findState(network.variables[0], "yes").value_or(-1);
    const TimeTrace trace = orAbort(traced(network, "yes, yes, no, yes, yes"));
    const double filtered[] = {9.0 / 11, 621.0 / 703, 0.190668, 0.730794, 0.867339};
    const double smoothed[] = {0.867339, 0.820419, 0.307484, 0.820419, 0.867339};
    // The book divides its first message, and so all of them, by P(e₁) = 0.55.
    const double inBook[] = {0.8182, 0.5155, 0.0361, 0.0334, 0.0210};
    for (int step = 0; step < 5; ++step) {
      EXPECT_NEAR(std::exp(trace.logFiltered(step)[rain]), filtered[step], 1e-6);
      EXPECT_NEAR(std::exp(trace.logSmoothed(step)[rain]), smoothed[step], 1e-6);
      EXPECT_NEAR(std::exp(trace.logBest(step)[rain]) / 0.55, inBook[step], 1e-4);
    }
    EXPECT_EQ(trace.path(), (std::vector{rain, rain, 1 - rain, rain, rain}));
    EXPECT_TRUE(trace.rival().empty());
    EXPECT_NEAR(std::exp(trace.logJoint()), 0.011573604, 1e-9);
    EXPECT_NEAR(std::exp(trace.logEvidence(4)), 0.0343037005, 1e-10);
  }
}

TEST(Time, AgreesWithBruteForceOnTheUnrolledNetwork) {
  // The later slice has A, B, H, S and R at 2 to 6; in the unrolled network each further slice follows it.
  const std::string first =
      "A0, B0, A1, B1, H1, S1, R1 {n, y}; A0 -> B0; A0 -> A1; {B0, A1} -> B1; B1 -> H1 -> S1; A1 -> {S1, R1}";
  const std::string second =
      "; A2, B2, H2, S2, R2 {n, y}; A1 -> A2; {B1, A2} -> B2; B2 -> H2 -> S2; A2 -> {S2, R2}";
  Random random(11);
  for (int trial = 0; trial < 12; ++trial) {
    Network two = model(first);
    oracle::fillTables(two, random, trial % 2 == 0 ? 0 : 0.3);
    Network unrolled = model(first + second);
    for (NodeId node = 0; node < unrolled.size(); ++node)
      setTable(unrolled, node, two.tables[node < 7 ? node : node - 5]->values);
    Sequence sequence(2);
    Evidence evidence;
    for (NodeId node = 2; node < unrolled.size(); ++node) {
      const int state = random.below((node - 2) % 5 < 3 ? 12 : 3);
      if (state > 1) continue;
      sequence[(node - 2) / 5].push_back({2 + ((node - 2) % 5), state});
      evidence.push_back({node, state});
    }
    const Result<TimeTrace> trace = traceTime(hidden(two), sequence, TimeGoal::Viterbi);
    const std::vector<double> paths = oracle::mass(unrolled, {2, 3, 7, 8}, evidence);
    double total = 0;
    for (const double mass : paths) total += mass;
    ASSERT_EQ(trace.has_value(), total > 0);
    if (!trace) continue;
    EXPECT_NEAR(std::exp(trace->logEvidence(1)), total, 1e-12);
    const std::vector<double> filtered = oracle::posterior(two, {2, 3}, sequence[0]);
    for (int state = 0; state < 4; ++state) {
      double early = 0;
      double late = 0;
      for (int other = 0; other < 4; ++other) {
        early += paths[(4 * state) + other] / total;
        late += paths[(4 * other) + state] / total;
      }
      EXPECT_NEAR(std::exp(trace->logFiltered(0)[state]), filtered[state], 1e-12);
      EXPECT_NEAR(std::exp(trace->logSmoothed(0)[state]), early, 1e-12);
      EXPECT_NEAR(std::exp(trace->logFiltered(1)[state]), late, 1e-12);
    }
    EXPECT_NEAR(std::exp(trace->logJoint()), std::ranges::max(paths), 1e-12);
    EXPECT_NEAR(paths[(4 * trace->path()[0]) + trace->path()[1]], std::ranges::max(paths), 1e-12);
  }
}

TEST(Time, UsesTheEarlierSlicesOwnSensorFirst) {
  const Network network = model(
      "X0, Xt, O0, Ot {n, y}; P(X0=y) = 0.2; P(Xt=y | X0) = 0.1, 0.6; "
      "P(O0=y | X0) = 0.5, 1; P(Ot=y | Xt) = 0.3, 0.8");
  const TimeTrace trace = orAbort(traced(network, "y, n"));
  const std::vector<double> expected = oracle::posterior(network, {0}, {{2, 1}, {3, 0}});
  EXPECT_NEAR(std::exp(trace.logFiltered(0)[1]), 0.2 / 0.6, 1e-12);
  EXPECT_NEAR(std::exp(trace.logSmoothed(0)[1]), expected[1], 1e-12);
}

constexpr const char* kTwoCoins =
    "C0, C1 {fair, trick}; F1 {heads, tails}; P(C0) = 0.5, 0.5; P(C1 | C0) = 1, 0, 0, 1; P(F1 | C1) = 0.5, "
    "0.5, 1, 0";

TEST(Time, KeepsAStateThatIsTooUnlikelyForADouble) {
  const TimeTrace trace = orAbort(traced(model(kTwoCoins), "heads*9999, tails"));
  EXPECT_NEAR(trace.logFiltered(9998)[0], 9999 * std::log(0.5), 1e-6);
  EXPECT_NEAR(trace.logEvidence(9999), 10'001 * std::log(0.5), 1e-6);
  EXPECT_NEAR(trace.logJoint(), 10'001 * std::log(0.5), 1e-6);
  EXPECT_NEAR(trace.logSmoothed(0)[0], 0, 1e-9);
  EXPECT_EQ(trace.path(), std::vector(10'000, 0));
}

TEST(Time, NamesTheTimeOfAnImpossibleFinding) {
  const Result<TimeTrace> trace = traced(model(kTwoCoins), "(C=trick), heads, tails");
  ASSERT_FALSE(trace);
  EXPECT_EQ(trace.error().code, ErrorCode::ImpossibleEvidence);
  EXPECT_EQ(trace.error().message.arguments, (std::vector<std::string>{"3", "F = tails"}));
}

TEST(Time, FindsATieOnlyOnTheBestPath) {
  const TimeTrace tied = orAbort(traced(example("umbrella-world"), "yes*5, ?, no*5"));
  ASSERT_EQ(tied.rival().size(), 11U);
  EXPECT_NE(tied.path()[5], tied.rival()[5]);
  EXPECT_TRUE(orAbort(traced(example("umbrella-world"), "yes, ?, yes")).rival().empty());
}

void expectSlicesNear(const ByState& actual, const ByState& expected, double within = 1e-12) {
  ASSERT_EQ(actual.size(), expected.size());
  for (std::size_t i = 0; i < actual.size(); ++i) EXPECT_NEAR(actual[i], expected[i], within) << i;
}

TEST(MarkovChains, TellPeriodsAndClasses) {
  expectSlicesNear(longRun(hidden(example("weather")).chain).average, {1.0 / 2, 1.0 / 3, 1.0 / 6});
  const LongRun urn = longRun({{1, 0, 0}, {{0, 1, 0}, {0.5, 0, 0.5}, {0, 1, 0}}});
  ASSERT_EQ(urn.classes.size(), 1U);
  EXPECT_EQ(urn.classes[0].period, 2);
  expectSlicesNear(urn.average, {0.25, 0.5, 0.25});
  // A fair gambler with 1 of 3 coins wins them all one time in three.
  const LongRun ruin =
      longRun({{0, 1, 0, 0}, {{1, 0, 0, 0}, {0.5, 0, 0.5, 0}, {0, 0.5, 0, 0.5}, {0, 0, 0, 1}}});
  EXPECT_EQ(ruin.classes.size(), 2U);
  expectSlicesNear(ruin.average, {2.0 / 3, 0, 0, 1.0 / 3});
  expectSlicesNear(longRun({{1, 0}, {{1, 1e-20}, {3e-20, 1}}}).average, {0.75, 0.25});
}

TEST(MarkovChains, AverageIsTheLimitOfTheLazyChain) {
  Random random(3);
  for (int trial = 0; trial < 40; ++trial) {
    Network network = model("X0, X1 {a, b, c, d, e, f}; X0 -> X1");
    oracle::fillTables(network, random, 0.9);
    const MarkovChain chain = hidden(network).chain;
    // Staying put half the time breaks any period. Squaring gives its power 2¹⁶.
    std::vector<ByState> power = chain.transition;
    for (int from = 0; from < 6; ++from) {
      for (int to = 0; to < 6; ++to) power[from][to] = (power[from][to] + (from == to ? 1 : 0)) / 2;
    }
    for (int squarings = 0; squarings < 16; ++squarings) {
      const MarkovChain before{chain.prior, power};
      for (ByState& row : power) row = predict(before, row);
    }
    expectSlicesNear(longRun(chain).average, predict({chain.prior, power}, chain.prior), 1e-9);
  }
}

TEST(Particles, ComeCloseToTheExactFilter) {
  const TimeTrace exact = orAbort(traced(example("corridor"), "door, door, ?, wall"));
  ParticleFilter filter(exact.model(), 10'000, 1);
  for (int step = 0; step < 4; ++step) {
    const ParticleStep swarm = filter.advance(exact.sequence()[step]);
    expectSlicesNear(swarm.estimate, exponentials(exact.logFiltered(step)), 0.025);
    expectSlicesNear(sharesOf(swarm.after, 6), swarm.estimate, 0.02);
    EXPECT_EQ(swarm.parents.empty(), step == 2);
  }
}

TEST(Particles, StartAfreshWhenEveryWeightIsZero) {
  const TimeTrace exact = orAbort(traced(model(kTwoCoins), "heads*40, tails"));
  ParticleFilter filter(exact.model(), 20, 1);
  for (int step = 0; step < 40; ++step) EXPECT_FALSE(filter.advance(exact.sequence()[step]).lost);
  const ParticleStep last = filter.advance(exact.sequence()[40]);
  EXPECT_TRUE(last.lost);
  EXPECT_EQ(last.after, std::vector(20, 0));
}

}  // namespace
}  // namespace bayesball
