#include <gtest/gtest.h>

#include <string>

#include "tests/core/views/graphs/sources.h"
#include "tests/support/models.h"
#include "tests/support/read_scene.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

using reading::Student;

INSTANTIATE_TEST_SUITE_P(PlatesView, SumViews, testing::Values("plates"));

TEST(PlatesView, UnrollsAndRollsTheBall) {
  Student student(example("regression"), "plates");
  ASSERT_TRUE(student.press("copies", "4"));
  const std::string last = student.goToEnd().page();
  EXPECT_TRUE(says(last, "P(t4 | x4, w, σ^2)"));
  EXPECT_TRUE(says(last, "t1 ⫫ t2 | w ? (independent)"));
  EXPECT_TRUE(says(last, "t1 ⫫ t2 ? (not guaranteed)"));
  ASSERT_TRUE(student.press("go-separate"));
  EXPECT_EQ(student.session.document.model->size(), 3 + 8);
  EXPECT_FALSE(student.open().value()->problem());
}

TEST(PlatesView, CopiesComeFromTheirNodeAndTheirFactorsFromItsFactor) {
  Student student(example("regression"), "plates", {{"copies", "3"}});
  const sources::Counts counts = sources::check(student);
  EXPECT_EQ(counts.shapes, 6);
  const Scene scene = student.goTo(3).scene();
  const Diagram& diagram = *scene.figure.diagram;
  EXPECT_EQ(diagram.shapes[findShape(diagram, "t2").value()].from, std::vector<std::string>{"t"});
  const Derivation written = sources::blocksOf<Derivation>(scene).at(0);
  const Tag underProduct = sources::taggedParts(written.lines[0].right).back().tag;
  EXPECT_EQ(std::ranges::count(sources::taggedParts(written.lines[1].right), underProduct, &Formula::from),
            3);
}

TEST(PlatesView, ShowsTheRulesWhileTheBallRolls) {
  Student student(example("regression"), "plates");
  const Scene scene = student.goTo(5).scene();
  EXPECT_TRUE(scene.figure.ball);
  EXPECT_FALSE(sources::blocksOf<Tables>(scene).empty() && sources::blocksOf<Gallery>(scene).empty());
}

}  // namespace
}  // namespace bayesball
