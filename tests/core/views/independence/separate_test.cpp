#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "tests/support/models.h"
#include "tests/support/read_scene.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

using reading::Student;

INSTANTIATE_TEST_SUITE_P(SeparateView, IndependenceViews, testing::Values("separate"));

TEST(SeparateView, RollsTheBallAndGivesTheVerdictLast) {
  Student student(model(kBishop), "separate", asking("a", "b", "c"));
  ASSERT_EQ(student.open().value()->stepCount(), 6);
  std::string walk;
  for (int step = 0; step < 6; ++step) {
    const Scene scene = student.goTo(step).scene();
    walk += scene.figure.diagram->name(scene.figure.ball.value().to);
    EXPECT_EQ(student.page().contains("not guaranteed"), step == 5);
    EXPECT_EQ(student.page().contains("(open)"), step == 5);
    EXPECT_EQ(std::ranges::count(scene.figure.nodes, true, &NodeMark::ringed), step == 5 ? 3 : 0);
  }
  EXPECT_EQ(walk, "aecefb");
  EXPECT_EQ(student.goTo(2).scene().figure.ball->outcome, Ball::Outcome::Bounces);
  EXPECT_TRUE(says(student.page(), "its descendant c is observed"));
  EXPECT_FALSE(student.goTo(1).page().contains("descendant c"));
}

TEST(SeparateView, SaysNothingOfANodeBeforeTheBallIsThere) {
  Student student(model(kBishop), "separate", asking("a", "b", "c"));
  for (int step = 0; step < 6; ++step) {
    EXPECT_EQ(student.goTo(step).page().contains("e is head-to-head"), step >= 1);
    EXPECT_EQ(student.page().contains("Two verdicts"), step == 5);
    ASSERT_TRUE(student.press("path-1"));
    EXPECT_EQ(student.page().contains("tail-to-tail"), step >= 4);
  }
}

TEST(SeparateView, TheQuestionIsItsOwnControl) {
  Student student(model(kBishop), "separate", asking("a", "b", ""));
  const Scene scene = student.scene();
  EXPECT_TRUE(scene.controls.empty());
  ASSERT_EQ(scene.blanks.size(), 3U);
  EXPECT_FALSE(scene.blanks[1].empty);
  EXPECT_TRUE(scene.blanks[2].empty);
  ASSERT_TRUE(student.press("observe-e"));
  ASSERT_TRUE(student.press("from-f"));
  EXPECT_TRUE(says(student.page(), "{a, f} ⫫ b | e ?"));
  EXPECT_TRUE(student.scene().blanks[0].control.selected);
  ASSERT_TRUE(student.press("to-e"));
  EXPECT_TRUE(says(student.page(), "{a, f} ⫫ {b, e} ?"));
  EXPECT_FALSE(Student(model("latent U; U -> a; U -> b"), "separate").press("observe-U"));
}

TEST(SeparateView, ShowsTheOneBlockedPath) {
  Student student(model("T -> C <- Age -> O"), "separate", asking("T", "O", ""));
  EXPECT_TRUE(says(student.goToEnd().page(), "T → C ← Age → O (blocked at C)"));
  EXPECT_TRUE(says(student.page(), "T is independent of O"));
  ASSERT_TRUE(student.press("path-1"));
  EXPECT_EQ(student.scene().figure.edges.size(), 3U);
  EXPECT_TRUE(says(student.page(), "C: blocks"));
}

TEST(SeparateView, ClicksChooseTheSets) {
  Student student(model(kBishop), "separate");
  EXPECT_TRUE(says(student.page(), "a ⫫ b | c ?"));
  student.click("f");
  EXPECT_TRUE(says(student.page(), "a ⫫ b | c, f ?"));
  ASSERT_TRUE(student.press("mode-to"));
  student.click("c");
  EXPECT_TRUE(says(student.page(), "a ⫫ {b, c} | f ?"));
  student.click("a");
  EXPECT_EQ(student.open().value()->problem()->message.key, "statement.no-from");
  student.click("e");
  EXPECT_TRUE(says(student.page(), "e ⫫ {b, c, a} | f ?"));
}

TEST(SeparateView, NamesBadQuestions) {
  EXPECT_TRUE(
      says(Student(model(kBishop), "separate", asking("a", "b", "b")).page(), "“b” is in two of the sets"));
  EXPECT_EQ(Student(model(kBishop), "separate", asking("a", "z", "")).open().error().code,
            ErrorCode::UnknownName);
}

TEST(SeparateView, KeepsTheTwoVerdictsApart) {
  Student student(example("xor"), "separate");
  EXPECT_TRUE(says(student.goToEnd().page(), "not guaranteed"));
  EXPECT_TRUE(says(student.page(), "Independent in these numbers"));
  ASSERT_TRUE(student.press("find-tables"));
  EXPECT_TRUE(says(student.page(), "Dependent in these numbers"));

  Student late(example("lateness"), "separate", asking("X4", "X1", ""));
  for (const char* number : {"0.628", "0.796", "0.6448", "0.1512"})
    EXPECT_TRUE(says(late.goToEnd().page(), number));
}

TEST(SeparateView, CutsAnUndirectedModel) {
  EXPECT_TRUE(says(Student(example("four-cycle"), "separate", asking("A", "C", "B, D")).goToEnd().page(),
                   "A is independent of C given {B, D}"));
  EXPECT_TRUE(says(Student(example("four-cycle"), "separate", asking("A", "C", "B")).goToEnd().page(),
                   "A − D − C (open)"));
}

}  // namespace
}  // namespace bayesball
