#include <gtest/gtest.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "tests/support/models.h"
#include "tests/support/own_tables.h"
#include "tests/support/read_scene.h"
#include "tests/support/shapes.h"
#include "tests/support/view_checks.h"

// The two modes of the view `structure` that test independences.
namespace bayesball {
namespace {

reading::Student testingStudent(Network open, const char* method, Params question = {},
                                std::string_view table = {}) {
  question["method"] = method;
  reading::Student student(std::move(open), "structure", std::move(question));
  if (!table.empty()) student.session.document.table = typedTable(table);
  return student;
}

/// 30, 10, 10 and 30 cases. Each cell expects 20, and G² = 2(60 ln 1.5 + 20 ln 0.5) = 20.93.
std::string agreeingPair() {
  std::string rows = "a;b";
  for (int i = 0; i < 10; ++i) rows += "|no;no|no;no|no;no|no;yes|yes;no|yes;yes|yes;yes|yes;yes";
  return rows;
}

/// Goes to the first step whose sentence has these words.
reading::Student& goToSentence(reading::Student& student, std::string_view words) {
  const auto walkthrough = student.open().value();
  for (int step = 0; step < walkthrough->stepCount(); ++step) {
    if (plainText(walkthrough->scene(step, {}).sentence).contains(words)) return student.goTo(step);
  }
  ADD_FAILURE() << "no step says " << words;
  return student;
}

TEST(PcView, ShowsATestWithItsCountsAndHoldsItToTheLevel) {
  reading::Student student = testingStudent(Network(), "pc", {}, agreeingPair());
  const std::string page = student.goTo(2).page();
  for (const char* words : {"≈ 20.93", "Of 80 cases, 40 have a = no and 40 have b = no", "≤ 0.05", "stays"}) {
    EXPECT_TRUE(says(page, words));
  }
  ASSERT_TRUE(student.press("pair-0-1-cell-1"));
  EXPECT_TRUE(says(student.page(), "40 have a = no and 40 have b = yes"));
  student.session.document.question["level"] = "1e-6";  // p is 4.8e-6.
  EXPECT_TRUE(says(student.page(), "That proves no independence"));
}

TEST(PcView, GivesEachArrowItsReason) {
  reading::Student student = testingStudent(example("student"), "pc", {{"tests", "exact"}});
  EXPECT_TRUE(says(goToSentence(student, "leaves out").page(), "D → G ← I"));
  EXPECT_TRUE(says(goToSentence(student, "It must be").page(),
                   "G → L. The other way, D → G ← L would be a new v-structure"));

  student = testingStudent(example("sprinkler"), "pc", {{"tests", "exact"}, {"unseen", "C"}});
  EXPECT_TRUE(says(student.goTo(2).page(), "the path S ← C → R is open"));
}

TEST(PcView, SaysWhyThereIsNoVStructure) {
  reading::Student pair = testingStudent(Network(), "pc", {}, agreeingPair());
  EXPECT_TRUE(says(goToSentence(pair, "no v-structure").page(), "There are none"));
  reading::Student chain = testingStudent(example("chain"), "pc", {{"tests", "exact"}, {"rows", "10"}});
  EXPECT_TRUE(says(goToSentence(chain, "no v-structure").page(), "it is in the set that separated them"));
}

TEST(PcView, ShowsTheTestOfAnyPairOfALargeGraph) {
  reading::Student student = testingStudent(shapes::chain(13), "pc", {{"tests", "exact"}, {"rows", "10"}});
  EXPECT_LT(student.open().value()->stepCount(), 12);
  goToSentence(student, "skeleton").click("x7");
  student.click("x5");
  EXPECT_EQ(plainText(student.scene().formula), "x5 ⫫ x7 | x6");
  ASSERT_TRUE(student.press("test-below"));
  EXPECT_EQ(plainText(student.scene().formula), "x5 ⫫ x8 | x6");
  student.click("x1");
  student.click("x2");
  EXPECT_TRUE(says(plainText(student.scene().hint), "This edge stayed"));
}

TEST(PcView, RefusesWithAWayOut) {
  for (const auto& [key, value, way] :
       {std::tuple("level", "5", "usual-level"), std::tuple("tests", "exact", "test-rows")}) {
    reading::Student student = testingStudent(Network(), "pc", {{key, value}}, agreeingPair());
    EXPECT_TRUE(student.open().value()->problem());
    ASSERT_TRUE(student.press(way));
    EXPECT_FALSE(student.open().value()->problem());
  }
}

TEST(GraphTestView, NamesTheStatementThatFailsOnlyAtTheEnd) {
  reading::Student student =
      testingStudent(model("C -> S -> W; R -> W"), "test", {{"sampled-from", "sprinkler"}});
  const std::string pages = student.allPages();
  const int last = student.open().value()->stepCount() - 1;
  EXPECT_GT(pages.find("a dependence that the graph rules out"),
            pages.find("== " + std::to_string(last) + " =="));
  EXPECT_TRUE(says(student.goToEnd().page(), " is C ⫫ R"));
  ASSERT_TRUE(student.press("pair-0-3"));
  EXPECT_TRUE(says(student.page(), "Observed"));
  ASSERT_TRUE(student.press("watch-ball"));
  EXPECT_EQ(student.session.document.view, "separate");
  EXPECT_EQ(student.session.document.question, asking("C", "R", ""));

  student = testingStudent(example("sprinkler"), "test", {{"level", "0.01"}});
  EXPECT_TRUE(says(student.goToEnd().page(), "does not prove the graph right"));
}

TEST(GraphTestView, TestsOnlyTheGraphAndOnlyWhatHasAColumn) {
  // The model's states are not the table's, and its names differ in case.
  reading::Student student = testingStudent(model("A, B {low, high}"), "test", {}, agreeingPair());
  EXPECT_TRUE(says(student.page(), "A is read from the column “a”"));
  EXPECT_TRUE(says(student.goToEnd().page(), "1 of 1 statement fails"));

  student = testingStudent(model("a <- cause -> b"), "test", {}, agreeingPair());
  EXPECT_TRUE(says(student.page(), "no column for cause"));
  EXPECT_TRUE(says(student.page(), "implies no independence that these data can test"));
  EXPECT_TRUE(testingStudent(model("x -> y"), "test", {}, agreeingPair()).open().value()->problem());
}

TEST(TestingViews, ReadSoundlyOnOddTablesAndGraphs) {
  const char* tables[] = {"a;b;c|no;no;no", "a|no|yes", "a;b;c|no;?;k|?;yes;k|yes;?;k|?;no;k"};
  const char* graphs[] = {"a; b; c", "a -- b -- c", "fixed k; k -> a -> b; c <-> b; plate N = 2 {a}"};
  for (std::size_t i = 0; i < 6; ++i) {
    reading::Student student =
        testingStudent(model(graphs[i % 3]), i < 3 ? "pc" : "test", {}, tables[(i + (i / 3) * 2) % 3]);
    student.session.language = i % 2 == 0 ? Language::English : Language::Korean;
    const std::string pages = student.allPages();
    for (const char* fault : {"nan", "{0", "#1", "pc.", "graph-test.", "test-counts."}) {
      EXPECT_FALSE(says(pages, fault));
    }
  }
}

}  // namespace
}  // namespace bayesball
