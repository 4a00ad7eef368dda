#include <gtest/gtest.h>

#include "tests/support/models.h"
#include "tests/support/read_scene.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

using reading::Student;

INSTANTIATE_TEST_SUITE_P(ProofsView, IndependenceViews, testing::Values("proofs"));

TEST(ProofsView, TheBallRollsThroughEveryNodeOfAStepThatHoldsSeveralMoves) {
  Student student(model("a -> b -> c -> d -> e -> f -> g -> h -> i -> j"), "proofs",
                  {{"from", "a"}, {"to", "j"}, {"given", ""}, {"proof", "ball"}});
  NodeSet walk = {0};
  for (int step = 1; step < 6; ++step) {
    const Ball ball = student.goTo(step).scene().figure.ball.value();
    walk.pop_back();
    walk.insert(walk.end(), ball.via.begin(), ball.via.end());
    walk.insert(walk.end(), {ball.from, ball.to});
  }
  EXPECT_EQ(walk, (NodeSet{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}));
}

TEST(ProofsView, PrunesMarriesUndirectsAndDeletes) {
  Student joined(model(kBishop), "proofs", asking("a", "b", "c"));
  EXPECT_TRUE(says(joined.goTo(2).page(), "That adds a − f"));
  EXPECT_TRUE(says(joined.goToEnd().page(), "a − f − b still joins"));
  Student apart(model(kBishop), "proofs", asking("a", "b", "f"));
  EXPECT_TRUE(says(apart.goTo(1).page(), "That drops e and c"));
  for (const char* verdict : {"never reaches b", "No path is open", "have come apart"}) {
    EXPECT_TRUE(says(apart.goToEnd().page(), verdict));
  }
}

}  // namespace
}  // namespace bayesball
