#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/app/navigation.h"
#include "core/inference/traced/walk_back.h"
#include "tests/support/brute_force.h"
#include "tests/support/models.h"
#include "tests/support/read_scene.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

using reading::Student;

INSTANTIATE_TEST_SUITE_P(MostProbableView, SumViews, testing::Values("most-probable"));

Student asked(Network network, Params question = {}) {
  return {std::move(network), "most-probable", std::move(question)};
}

std::string lastPage(Student student) { return student.goToEnd().page(); }

double massAt(const Network& network, Evidence states, const Evidence& evidence) {
  states.insert(states.end(), evidence.begin(), evidence.end());
  return oracle::mass(network, {}, states)[0];
}

/// Tables of halves and zeros, in which ties are common.
void coarsen(Network& network, Random& random) {
  for (NodeId node = 0; node < network.size(); ++node) {
    std::vector<double> values(network.tables[node]->values.size());
    for (std::size_t row = 0; row < values.size(); row += network.stateCount(node)) {
      for (int half = 0; half < 2; ++half) values[row + random.below(network.stateCount(node))] += 0.5;
    }
    setTable(network, node, values);
  }
}

TEST(WalkBack, AgreesWithBruteForceInAnyOrder) {
  int ties = 0;
  int swaps = 0;
  for (unsigned seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Network network = seed % 3 == 0 ? oracle::randomField(random, 5) : oracle::randomNetwork(random, 5);
    if (seed % 3 == 1) coarsen(network, random);
    EliminationQuery query{.reduction = Reduction::Max};
    for (NodeId node = 0; node < network.size(); ++node) {
      if (node > 0 && random.below(5) == 0) {
        query.evidence.push_back({node, 0});
      } else if (node == 0 || seed % 2 == 0 || random.below(2) == 0) {
        query.targets.push_back(node);
      }
    }
    for (const NodeId node : oracle::someOf({0, 1, 2, 3, 4}, random, true)) {
      if (query.order.empty() || random.below(3) > 0) query.order.emplace_back();
      query.order.back().push_back(node);
    }
    const std::vector<double> masses = oracle::mass(network, query.targets, query.evidence);
    const double greatest = std::ranges::max(masses);
    const Result<EliminationTrace> trace = eliminate(network, query, {.fractions = true});
    ASSERT_EQ(trace.has_value(), greatest > 0);
    if (!trace) continue;
    const Quantity found = quantityAt(*trace, {trace->answer, 0});
    EXPECT_NEAR(found.exact ? toDouble(*found.exact) : found.value, greatest, 1e-12 * greatest);

    const Evidence states = statesOf(*trace, walkBack(*trace));
    const Evidence rival = statesOf(*trace, walkBack(*trace, true));
    EXPECT_NEAR(massAt(network, states, query.evidence), greatest, 1e-12 * greatest);
    EXPECT_NEAR(massAt(network, rival, query.evidence), greatest, 1e-12 * greatest);
    const bool tied =
        std::ranges::count_if(masses, [&](double mass) { return mass > greatest * (1 - 1e-10); }) > 1;
    EXPECT_EQ(rival != states, tied);
    ties += tied ? 1 : 0;

    const std::optional<SwappedSum> swapped = swapSumAndMax(network, *trace);
    if (!swapped) continue;
    const std::vector<double> joint =
        oracle::posterior(network, unionOf(swapped->summed, query.targets), query.evidence);
    double maxFirst = 0;
    for (auto row = joint.begin(); row != joint.end(); row += std::ssize(masses))
      maxFirst += *std::max_element(row, row + std::ssize(masses));
    EXPECT_NEAR(swapped->maxFirst, maxFirst, 1e-12);
    EXPECT_NEAR(swapped->sumFirst, greatest / massAt(network, {}, query.evidence), 1e-12);
    swaps += maxFirst > swapped->sumFirst + 1e-9 ? 1 : 0;
  }
  EXPECT_GT(ties, 10);
  EXPECT_GT(swaps, 10);
}

// Bishop (2006), table 8.1.
TEST(MostProbableView, TheBestPairIsNotThePairOfTheBest) {
  const std::string page = lastPage(asked(example("best-pair")));
  EXPECT_TRUE(says(
      page, "The most probable explanation is x = 1, y = 0. Asked about alone, x would get another state."));
  EXPECT_TRUE(says(page, "P(x = 1, y = 0) = 0.4"));
  EXPECT_TRUE(says(page, "Alone, x = 0 is best, with probability 0.6."));
  EXPECT_TRUE(says(page, "gives x = 0, y = 0, whose probability is only 0.3, against 0.4."));
  Student student = asked(example("best-pair"));
  EXPECT_TRUE(says(student.goTo(1).page(), "y is barren"));
  EXPECT_TRUE(says(student.page(), "It favours some states of x over others."));
  EXPECT_TRUE(says(student.allPages(), "max(0.6 × 0.5, 0.4 × 1) = max(0.3, 0.4) = 0.4"));
  EXPECT_TRUE(
      says(student.allPages(), "We have chosen y = 0. In that row of f1(y), the pointer says x = 1."));
}

// The numbers are those of a sum over all 32 joint states.
TEST(MostProbableView, ExplainsTheBurglarAlarm) {
  const std::string all = lastPage(asked(example("burglary")));
  EXPECT_TRUE(says(all, "is B = no, E = no, A = yes."));
  EXPECT_TRUE(says(all, "P(explanation, evidence) ≈ 0.0006281"));
  EXPECT_TRUE(says(all, "P(explanation | evidence) ≈ 0.3014"));

  Student some =
      asked(example("burglary"), {{"targets", "B, E"}, {"evidence", "J=yes, M=yes"}, {"order", "B, A, E"}});
  EXPECT_TRUE(says(some.page(), "The order was changed to put every sum before every max."));
  EXPECT_TRUE(says(some.allPages(), "happens to be the same"));
  EXPECT_TRUE(says(lastPage(some), "is B = no, E = no."));
  EXPECT_TRUE(says(lastPage(some), "≈ 0.5403"));
}

TEST(MostProbableView, OpensOnEverythingAndReachesTheTargetsInOneClick) {
  Student student(example("best-pair"), "marginalize");
  student.click("y");
  student.click("y");
  switchingView(student.session.document, "most-probable")(student.session, {});
  EXPECT_TRUE(says(lastPage(student), "is x = 1, y = 0."));
  ASSERT_TRUE(student.press("over-targets"));
  EXPECT_TRUE(says(lastPage(student), "is x = 0."));
  // max(0.3, 0.4) + max(0.3, 0) against max(0.3 + 0.3, 0.4 + 0).
  EXPECT_TRUE(says(student.allPages(), "add up to 0.7, not 0.6"));
  ASSERT_TRUE(student.press("over-all"));
  student.click("y");
  EXPECT_TRUE(says(lastPage(student), "P(x = 1 | y = 0) ≈ 0.5714"));
  ASSERT_TRUE(student.press("fractions"));
  EXPECT_TRUE(says(lastPage(student), "P(x = 1 | y = 0) = 4/7"));
  student.click("x");
  EXPECT_EQ(student.open().value()->problem()->message.key, "most-probable.all-observed");
}

TEST(MostProbableView, AFieldIsDividedByItsConstant) {
  const Network field = model("a, b {0, 1}; a -- b; potential(a, b) = 0, 3, 2, 2");
  EXPECT_TRUE(says(lastPage(asked(field)), "P(a = 0, b = 1) ≈ 0.4286"));
  EXPECT_TRUE(says(lastPage(asked(field)), "gives a = 1, b = 1, whose probability is only 0.2857"));
  EXPECT_TRUE(says(lastPage(asked(field, {{"targets", "a"}})), "P(a = 1) ≈ 0.5714"));
  const std::string given = lastPage(asked(field, {{"evidence", "b=1"}}));
  EXPECT_TRUE(says(given, "P(a = 0, b = 1) ≈ 0.4286"));
  EXPECT_TRUE(says(given, "P(a = 0 | b = 1) = 0.6"));
}

TEST(MostProbableView, CoinsThatMustDifferDoSo) {
  Student student = asked(example("xor"));
  EXPECT_TRUE(says(student.allPages(), "It is a tie"));
  const std::string page = lastPage(student);
  EXPECT_TRUE(says(
      page, "One most probable explanation is A = 1, B = 0. There is a tie: changing only to A = 0, B = 1"));
  EXPECT_TRUE(says(page, "A = 0, B = 0, which is impossible."));
}

TEST(MostProbableView, NamesImpossibleEvidence) {
  Student student = asked(example("asia"), {{"evidence", "either=yes, lung=no, tub=no"}});
  EXPECT_EQ(student.open().value()->problem()->nodes.size(), 3U);
  ASSERT_TRUE(student.press("forget-" + std::to_string(findVariable(example("asia"), "lung").value())));
  EXPECT_TRUE(says(lastPage(student), "lung = yes"));
}

TEST(MostProbableView, ManyUnlikelyFindingsDoNotUnderflow) {
  std::string text = "c {0, 1}; P(c) = 0.5, 0.5";
  std::string evidence;
  for (int i = 0; i < 200; ++i) {
    const std::string name = "e" + std::to_string(i);
    text += "; " + name + " {0, 1}; P(" + name + " = 1 | c) = 0.01, " + (i == 0 ? "0.03" : "0.01");
    evidence += (i == 0 ? "" : ", ") + name + "=1";
  }
  const std::string page = lastPage(asked(model(text), {{"evidence", evidence}}));
  EXPECT_TRUE(says(page, "is c = 1."));
  EXPECT_TRUE(says(page, "1.5 × 10^−400"));
  EXPECT_TRUE(says(page, "evidence) = 0.75"));
}

/// Each leaf copies the hub with 0.9. Eliminating the hub first joins them all.
Network star(int leaves) {
  std::string text = "h {0, 1}; P(h) = 0.4, 0.6";
  for (int i = 0; i < leaves; ++i)
    text += "; v" + std::to_string(i) + " {0, 1}; P(v" + std::to_string(i) + " = 1 | h) = 0.1, 0.9";
  return model(text);
}

TEST(MostProbableView, TheEngineAnswersWhatIsTooLargeToTrace) {
  Student student = asked(star(20), {{"order", "h"}});
  EXPECT_EQ(student.open().value()->stepCount(), 1);
  EXPECT_TRUE(says(student.page(), "too large to show step by step"));
  // 0.6 × 0.9²⁰
  EXPECT_TRUE(says(student.page(), "P(explanation) ≈ 0.07295"));
  ASSERT_TRUE(student.press("use-min-fill"));
  EXPECT_GT(student.open().value()->stepCount(), 40);
  EXPECT_TRUE(says(lastPage(student), "P(explanation) ≈ 0.07295"));
}

TEST(MostProbableView, LongWorkCanBeCancelledAndHopelessWorkIsRefused) {
  const auto allLeaves = [](int leaves) {
    std::string targets = "v0";
    for (int i = 1; i < leaves; ++i) targets += ", v" + std::to_string(i);
    return asked(star(leaves), {{"targets", targets}});
  };
  const auto slow = openView("most-probable",
                             {allLeaves(23).session.document.model, allLeaves(23).session.document.question})
                        .value();
  ASSERT_TRUE(slow->progress());
  EXPECT_TRUE(says(reading::read(slow->scene(0, {})).text, "Working out"));
  slow->cancel();
  EXPECT_FALSE(slow->progress());
  EXPECT_EQ(slow->problem()->message.key, "most-probable.cancelled");

  Student hopeless = allLeaves(40);
  EXPECT_EQ(hopeless.open().value()->problem()->code, ErrorCode::TooLarge);
  ASSERT_TRUE(hopeless.press("use-all"));
  EXPECT_FALSE(hopeless.open().value()->problem());
}

}  // namespace
}  // namespace bayesball
