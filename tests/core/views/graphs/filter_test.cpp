#include <gtest/gtest.h>

#include <cmath>
#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/base/strings.h"
#include "core/export/handout.h"
#include "core/scene/numbers.h"
#include "core/views/graphs/filter_typing.h"
#include "tests/core/views/graphs/sources.h"
#include "tests/support/models.h"
#include "tests/support/read_scene.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

using reading::Student;

INSTANTIATE_TEST_SUITE_P(FilterView, SumViews, testing::Values("filter"));

constexpr const char* kRounding = "Rounding can explain the failure";

std::string written(const std::vector<double>& values, int digits) {
  std::vector<std::string> words;
  for (const double value : values) words.push_back(decimalText(value, digits));
  return join(words, " ");
}

TEST(FilterView, ShowsWhatFailsAndWhichGraphsPass) {
  Student student(model("a -> c <- b"), "filter");
  EXPECT_TRUE(says(student.goTo(2).page(), "P(a = 1, b = 1) = 0.144, but P(a = 1) P(b = 1) = 0.1632"));
  EXPECT_TRUE(says(student.goToEnd().page(), "9 of the 25"));
  ASSERT_TRUE(student.press("graph-24"));
  EXPECT_TRUE(says(student.goTo(3).page(), "Both sieves let P through"));
}

TEST(FilterView, TakesATypedOrPastedJoint) {
  Student student(model("a; b"), "filter", {{"joint", "1/4 25% 0,25 .25"}});
  EXPECT_TRUE(says(student.goTo(3).page(), "Both sieves let P through"));
  ASSERT_TRUE(student.press("entry-0", "0.5"));
  EXPECT_TRUE(says(student.page(), "Both sieves catch P:"));
  EXPECT_TRUE(says(student.page(), "add up to 1.25"));
  ASSERT_TRUE(
      student.press("entry-0", "a\tb\tP\r\n0\t0\t0,08\r\n0\t1\t0,12\r\n\r\n1\t0\t0,32\r\n1\t1\t0,48\r\n"));
  EXPECT_EQ(student.session.document.question["joint"], "0.08 0.12 0.32 0.48");
  for (const char* bad : {"many", "-1", "1 2 3 4 5", "0 0 0 0"}) {
    student.session.notice = {};
    student.press("entry-0", bad);
    EXPECT_FALSE(student.session.notice.empty()) << bad;
    EXPECT_EQ(student.session.document.question["joint"], "0.08 0.12 0.32 0.48");
  }
  EXPECT_EQ(readEntries("0.1,0.2, 0.3; 0.4").value(), (std::vector{0.1, 0.2, 0.3, 0.4}));
}

TEST(FilterView, RefusesALargeModelAndOffersBishopsTable) {
  Student student(example("asia"), "filter");
  EXPECT_EQ(student.open().value()->problem()->code, ErrorCode::TooLarge);
  ASSERT_TRUE(student.press("source-bishop"));
  ASSERT_TRUE(student.press("source-example-sprinkler"));
  EXPECT_FALSE(student.open().value()->problem());
}

TEST(UnequalNumbers, RoundedNinthsShowTheirDifferenceAndItsCause) {
  Student student(model("a; b; a -> c <- b"), "filter",
                  {{"joint", "0.0556 0.0556 0.1111 0.1111 0.1111 0.1111 0.2222 0.2222"}});
  // 0.3334 × 0.6666 × 0.5 = 0.11112222
  EXPECT_TRUE(says(student.goTo(1).page(), "0.1111 ¦ <≠ 0.11112>"));
  EXPECT_TRUE(says(student.page(), kRounding));
  EXPECT_TRUE(says(student.goTo(3).page(), "within rounding of a table in DF"));
  EXPECT_FALSE(says(student.goTo(4).page(), kRounding));
  student.goTo(3).press("entry-0", "1/18 1/18 1/9 1/9 1/9 1/9 2/9 2/9");
  EXPECT_TRUE(says(student.page(), "Both sieves let P through"));
}

TEST(UnequalNumbers, RoundingIsNotBlamedForARealDifference) {
  for (const char* joint :
       {"0.0566 0.0556 0.1111 0.1101 0.1111 0.1111 0.2222 0.2222", "556 556 1111 1111 1111 1111 2222 2222",
        "0.192 0.144 0.048 0.216 0.192 0.064 0.048 0.096", "0.1 0.1 0.1 0.1 0.1 0.1 0.2 0.2"}) {
    const std::string page = Student(model("a; b; a -> c <- b"), "filter", {{"joint", joint}}).goTo(3).page();
    EXPECT_TRUE(says(page, "Both sieves catch P:")) << joint;
    EXPECT_FALSE(says(page, kRounding)) << joint;
  }
}

TEST(UnequalNumbers, DifferInTheirDigitsInTheFilter) {
  Random random(13);
  int contrasts = 0;
  for (int trial = 0; trial < 36; ++trial) {
    const Network graph = model(std::vector{"a; b; a -> c <- b", "a -> b -> c", "a; b; c"}[trial % 3]);
    std::vector<double> joint(8);
    // Products of random marginals pass every graph, and have no short decimals.
    const std::vector first{random.uniform(), random.uniform(), random.uniform()};
    for (std::size_t cell = 0; cell < joint.size(); ++cell) {
      const std::vector<int> states = statesOfCell({2, 2, 2}, cell);
      joint[cell] = 1;
      for (std::size_t i = 0; i < 3; ++i) joint[cell] *= states[i] == 0 ? first[i] : 1 - first[i];
    }
    const int digits = 3 + (trial / 3);
    Student student(graph, "filter", {{"joint", written(joint, digits)}, {"tests", "both"}});
    const std::string page = student.goTo(3).page();
    contrasts += expectUnequalToLookUnequal(page);
    if (digits <= 10) {
      EXPECT_TRUE(says(page, kRounding));
    }
  }
  EXPECT_GT(contrasts, 200);
}

TEST(UnequalNumbers, AGapInATinyCellIsTheOneShown) {
  const std::string page =
      Student(model("a; b"), "filter", {{"joint", "1e-20 3e-20 0.5 0.5"}, {"tests", "both"}}).goTo(2).page();
  EXPECT_GT(expectUnequalToLookUnequal(page), 0);
  EXPECT_GT(expectUnequalToLookUnequal(
                Student(model("a; b"), "filter", {{"joint", "1e-20 0.5 3e-20 0.5"}}).goTo(2).page()),
            0);
}

TEST(TypedTable, ComesBackAfterAnyOtherDistribution) {
  for (const std::string other : {"model", "factorized", "random", "bishop", "example-sprinkler"}) {
    Student student(model("a, b {0, 1}; P(a) = 0.5, 0.5; P(b) = 0.5, 0.5"), "filter");
    ASSERT_TRUE(student.press("entry-0", "1 2 3 4"));
    const std::string before = student.page();
    ASSERT_TRUE(student.press("source-" + other));
    ASSERT_TRUE(student.press("source-random"));
    ASSERT_TRUE(student.press("source-typed"));
    EXPECT_EQ(student.page(), before) << other;
  }
}

TEST(TypedTable, TypingOverAnotherDistributionKeepsBoth) {
  Student student(model("a; b"), "filter", {{"joint", "1 2 3 4"}});
  ASSERT_TRUE(student.press("source-bishop"));
  ASSERT_TRUE(student.press("entry-0", "8 7 6 5 4 3 2 1"));
  EXPECT_TRUE(says(student.page(), "[Your table: 8 7 6 5 4 3 2 1*] [Your table: 1 2 3 4]"));
  ASSERT_TRUE(student.press("source-typed-1"));
  EXPECT_TRUE(says(student.page(), "add up to 10,"));
  ASSERT_TRUE(student.press("source-typed-1"));
  ASSERT_TRUE(student.press("start-again"));
  ASSERT_TRUE(student.press("source-typed"));
  EXPECT_TRUE(says(student.page(), "add up to 36,"));
}

TEST(TypedTable, OneWithAMistakeIsKeptAndCanBeMended) {
  for (const char* wayOut : {"source-bishop", "start-again"}) {
    Student student(model("a; b"), "filter", {{"joint", "0.1 O.2 0.3 0.4"}});
    ASSERT_TRUE(student.press(wayOut));
    EXPECT_FALSE(student.open().value()->problem());
    ASSERT_TRUE(student.press("source-typed"));
    EXPECT_TRUE(says(student.page(), "[Your table: 0.1 O.2 0.3 0.4]"));
    ASSERT_TRUE(student.press("joint", "0.1 0.2 0.3 0.4"));
    EXPECT_FALSE(student.open().value()->problem());
  }
}

TEST(TypedTable, APasteIsPlacedByItsLabels) {
  Student student(model("a; b"), "filter");
  ASSERT_TRUE(student.press("entry-2", "b\ta\tP\n0\t0\t1\n0\t1\t3\n1\t0\t2\n1\t1\t4"));
  EXPECT_EQ(student.session.document.question["joint"], "1 2 3 4");
}

TEST(Sieves, TestTheTableOneAfterTheOtherAndThenCollectIt) {
  Student passing(model("a -> c -> b"), "filter");
  EXPECT_TRUE(says(plainText(passing.scene().sentence), "a set called DF"));
  EXPECT_TRUE(says(passing.page(), "P*: above above\n"));
  EXPECT_TRUE(says(passing.goTo(1).page(), "P*: through above\n"));
  EXPECT_TRUE(says(passing.goTo(2).page(), "P*: through through\n"));
  EXPECT_TRUE(says(passing.goTo(3).page(), "P*: through through → DF\n    P1: above above\n"));
  Student failing(model("a -> c <- b"), "filter");
  EXPECT_TRUE(says(failing.goTo(1).page(), "P*: caught above\n"));
  EXPECT_TRUE(says(failing.goTo(3).page(), "P*: caught caught\n"));
}

TEST(Sieves, CollectExactlyTheDistributionsWithTheGraphsIndependence) {
  for (const char* seed : {"1", "2", "3"}) {
    Student student(model("a; b; a -> c <- b"), "filter", {{"seed", seed}});
    const std::vector<Sieves::Token> tokens =
        sources::blocksOf<Sieves>(student.goTo(12).scene()).at(0).tokens;
    ASSERT_EQ(tokens.size(), 9U);
    for (const Sieves::Token& token : tokens) {
      // a and b are independent where their 2 × 2 table has the determinant 0.
      const auto pair = [&](std::size_t row) {
        return token.histogram[2 * row] + token.histogram[(2 * row) + 1];
      };
      const bool independent = std::abs((pair(0) * pair(3)) - (pair(1) * pair(2))) < 1e-5F;
      EXPECT_EQ(token.collected, independent);
      EXPECT_EQ(token.places, std::vector(2, independent ? Sieves::Place::Through : Sieves::Place::Caught));
    }
    for (int step = 3; step < 12; ++step) {
      const Sieves earlier = sources::blocksOf<Sieves>(student.goTo(step).scene()).at(0);
      for (std::size_t i = 0; i < earlier.tokens.size(); ++i) {
        EXPECT_EQ(earlier.tokens[i].tag, tokens[i].tag);
        EXPECT_EQ(earlier.tokens[i].histogram, tokens[i].histogram);
      }
    }
  }
}

TEST(Sieves, OnlyTheStepsOwnTestListsItsNumbers) {
  Student student(model("a -> c -> b"), "filter");
  for (int step = 0; step < 14; ++step) {
    const Scene scene = student.goTo(step).scene();
    EXPECT_EQ(sources::blocksOf<Tables>(scene).size(), step <= 2 ? 1U : 0U) << step;
    // Lessons ask for panels by these names, at any step.
    std::string ids;
    for (const Panel& panel : scene.panels) ids += panel.id + " ";
    EXPECT_EQ(ids, "passing factorization separation ");
  }
  ASSERT_TRUE(student.goTo(5).press("both-tests"));
  EXPECT_EQ(sources::blocksOf<Tables>(student.scene()).size(), 2U);
}

TEST(Sieves, AClickOnATokenShowsItsTests) {
  Student student(model("a -> c <- b"), "filter", {{"tests", "both"}});
  ASSERT_TRUE(student.goTo(6).press("token-0"));
  ASSERT_TRUE(student.press("token-0-row-0"));
  EXPECT_TRUE(says(student.page(), "P*: caught caught"));
  EXPECT_TRUE(says(student.page(), "P(0, 0, 0) = 0.192"));
  EXPECT_FALSE(student.press("token-4"));
}

TEST(Sieves, AreExportedAsATable) {
  const Scene scene = Student(model("a -> c <- b"), "filter").goTo(4).scene();
  const std::string text = toMarkdown(scene.panels[0].blocks, Language::English);
  EXPECT_TRUE(says(text, "table 8.2 | caught | caught | outside |"));
  EXPECT_TRUE(says(text, "this graph | falls through | falls through | inside |"));
  EXPECT_TRUE(says(text, "random numbers | ? | ? | ? |"));
}

}  // namespace
}  // namespace bayesball
