#include <gtest/gtest.h>

#include "tests/support/models.h"
#include "tests/support/read_scene.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

using reading::Student;

INSTANTIATE_TEST_SUITE_P(LocalMarkovView, IndependenceViews, testing::Values("local-markov"));

TEST(LocalMarkovView, StrikesTheConditionThatTheBallCannotBringThrough) {
  Student student(model("A -> B -> C"), "local-markov", {{"node", "C"}});
  EXPECT_TRUE(says(student.page(), "P(c | parents, non-descendants)"));
  EXPECT_TRUE(says(student.goTo(1).page(), "P(c | b, non-descendants)"));
  EXPECT_TRUE(says(student.goToEnd().page(), "= P(c | b)"));
  const Ball ball = student.scene().figure.ball.value();
  EXPECT_EQ((Edge{ball.from, ball.to}), (Edge{0, 1}));
  EXPECT_EQ(ball.outcome, Ball::Outcome::Bounces);
}

TEST(LocalMarkovView, IsAboutNonDescendants) {
  Student student(example("lateness"), "local-markov", {{"node", "X1"}});
  EXPECT_EQ(plainText(student.goToEnd().scene().formula), "X1 ⫫ X3");
  EXPECT_TRUE(says(student.page(), "Independent in these numbers"));
  EXPECT_TRUE(says(student.page(), "X4 is no child of X1"));
  ASSERT_TRUE(student.press("watch-ball"));
  EXPECT_TRUE(says(student.goToEnd().page(), "0.796"));
  EXPECT_TRUE(says(Student(model("A -> B -> C"), "local-markov", {{"node", "A"}}).goToEnd().page(),
                   "no local Markov statement"));
  EXPECT_TRUE(
      says(Student(model("A -> B -> C"), "local-markov").goToEnd().page(), "C is independent of A given B"));
}

}  // namespace
}  // namespace bayesball
