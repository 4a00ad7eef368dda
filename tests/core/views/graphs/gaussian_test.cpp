#include <gtest/gtest.h>

#include "tests/core/views/graphs/sources.h"
#include "tests/support/models.h"
#include "tests/support/read_scene.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

using reading::Student;

INSTANTIATE_TEST_SUITE_P(GaussianView, SumViews, testing::Values("gaussian"));

TEST(GaussianView, FollowsItsSlidersAndPoints) {
  Student student(example("asia"), "gaussian");
  EXPECT_TRUE(says(student.goTo(2).page(), "corr(x_i, x_j) = 1/2"));
  EXPECT_TRUE(says(student.goToEnd().page(), "= N(μ | 3/2, 1/4)"));
  ASSERT_TRUE(student.press("point-2", "-5.04"));
  EXPECT_TRUE(says(student.page(), "= N(μ | −1/2, 1/4)"));
  ASSERT_TRUE(student.press("noise", "3"));
  EXPECT_TRUE(says(student.page(), "= N(μ | −1/3, 1/2)"));
  ASSERT_TRUE(student.press("data", ""));
  EXPECT_TRUE(says(student.page(), "= N(μ | 0, 1)"));
  EXPECT_FALSE(Student(example("asia"), "gaussian", {{"noise", "0"}}).open());
}

TEST(GaussianView, ItsPlateUnrollsAndGathersAgainForManySamples) {
  EXPECT_EQ(sources::check({example("asia"), "gaussian"}).shapes, 3);
  EXPECT_EQ(sources::check({example("asia"), "gaussian", {{"data", "1 2 3 4 5 6 7"}}}).shapes, 6 + 1);
  EXPECT_EQ(sources::check({example("asia"), "gaussian", {{"data", ""}}}).shapes, 2 + 1);
}

TEST(GaussianView, EachCurveKeepsItsPlaceAndItsNumberOfPoints) {
  for (const char* data : {"", "5.9", "1, 2, 3"}) {
    const Scene scene = Student(example("asia"), "gaussian", {{"data", data}}).goToEnd().scene();
    const Plot plot = sources::blocksOf<Plots>(scene).at(0).plots.at(0);
    std::string labels;
    for (const Plot::Series& series : plot.series) {
      labels += plainText(series.label) + ";";
      EXPECT_EQ(series.points.size(), 103U);
      EXPECT_TRUE(std::ranges::is_sorted(series.points, {}, &Point::x));
    }
    EXPECT_EQ(labels, "prior;likelihood, scaled;posterior;");
  }
}

}  // namespace
}  // namespace bayesball
