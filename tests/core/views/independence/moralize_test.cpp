#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "tests/support/models.h"
#include "tests/support/read_scene.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

using reading::Student;

INSTANTIATE_TEST_SUITE_P(MoralizeView, IndependenceViews, testing::Values("moralize"));

TEST(MoralizeView, ParentsMarryBeforeTheArrowheadsGo) {
  Student student(model("a -> c <- b"), "moralize");
  for (int step = 0; step < 3; ++step) {
    const std::vector<EdgeMark> edges = drawnEdges(student.goTo(step).scene().figure);
    EXPECT_EQ(edges.size(), step == 0 ? 2U : 3U);
    EXPECT_EQ(std::ranges::count(edges, false, &EdgeMark::undirected), step < 2 ? 2 : 0);
  }
}

TEST(MoralizeView, NamesWhatIsLostAndAdoptsTheField) {
  Student student(model("a -> c <- b"), "moralize");
  EXPECT_TRUE(says(student.goToEnd().page(), "The arrows guaranteed a ⫫ b, and the moral graph does not"));
  ASSERT_TRUE(student.press("adopt"));
  EXPECT_TRUE(student.session.document.model->undirected);
  EXPECT_EQ(student.session.document.model->links.edges().size(), 3U);
  EXPECT_TRUE(says(Student(model("a -> b -> c"), "moralize").goToEnd().page(), "nothing is lost"));
}

}  // namespace
}  // namespace bayesball
