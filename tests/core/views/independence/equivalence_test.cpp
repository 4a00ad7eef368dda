#include <gtest/gtest.h>

#include <algorithm>

#include "tests/support/models.h"
#include "tests/support/read_scene.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

using reading::Student;

INSTANTIATE_TEST_SUITE_P(EquivalenceView, IndependenceViews, testing::Values("equivalence"));

TEST(EquivalenceView, ReversesOnlyWithinTheClass) {
  Student student(example("lateness"), "equivalence");
  const Network before = *student.session.document.model;
  EXPECT_TRUE(says(student.goToEnd().page(), "The class has 2 members"));
  const auto clickEdge = [&](Edge edge) {
    const Scene scene = student.scene();
    std::ranges::find(scene.figure.edges, edge, &EdgeMark::edge)->action(student.session, {});
  };
  clickEdge({1, 3});
  EXPECT_TRUE(says(plainText(student.session.notice), "compelled"));
  EXPECT_EQ(student.session.document.model->dag.edges(), before.dag.edges());
  const Figure unturned = student.scene().figure;
  clickEdge({0, 1});
  const Figure turned = student.scene().figure;
  for (NodeId node = 0; node < before.size(); ++node) {
    EXPECT_EQ(turned.diagram->shapes[node].at.x, unturned.diagram->shapes[node].at.x);
    EXPECT_EQ(turned.diagram->shapes[node].at.y, unturned.diagram->shapes[node].at.y);
  }
  EXPECT_TRUE(student.session.document.model->dag.hasEdge(1, 0));
  EXPECT_TRUE(says(student.page(), "0.16"));
  ASSERT_TRUE(student.press("member-1"));
  EXPECT_NEAR(student.session.document.model->tables[0]->values[0], before.tables[0]->values[0], 1e-15);
}

}  // namespace
}  // namespace bayesball
