#include <gtest/gtest.h>

#include <string>

#include "core/export/picture.h"
#include "core/graph/drawing.h"
#include "tests/support/models.h"
#include "tests/support/read_scene.h"
#include "tests/support/shapes.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

using reading::Student;

INSTANTIATE_TEST_SUITE_P(MessagesView, SumViews, testing::Values("messages"));

TEST(MessagesView, GrowsAFactorOutOfEachNodeAndKeepsThemApart) {
  for (const char* id : {"burglary", "asia", "hmm", "frustrated"}) {
    const Scene scene = Student(example(id), "messages").goTo(1).scene();
    const Diagram& diagram = *scene.figure.diagram;
    for (NodeId a = 0; a < diagram.size(); ++a) {
      EXPECT_EQ(diagram.shapes[a].outline == Outline::Block, !diagram.shapes[a].from.empty());
      for (NodeId b = 0; b < a; ++b) {
        EXPECT_GT(distance(diagram.shapes[a].at, diagram.shapes[b].at), 25) << id << " " << a << " " << b;
      }
    }
  }
  const Scene taken = Student(model("f1 -> g1"), "messages").goTo(1).scene();
  EXPECT_EQ(taken.figure.diagram->name(2), "φ1");
}

// By hand: λ(a) = (0.05 × 0.01, 0.9 × 0.7), and P(a) = 0.002516442.
TEST(MessagesView, SendsUnnormalisedMessagesUnderBothNames) {
  const std::string pages = Student(example("burglary"), "messages").allPages();
  EXPECT_TRUE(says(pages, "λ(a) = P(J = yes, M = yes | a)"));
  EXPECT_TRUE(says(pages, "= 0.9 × 0.7 = 0.63"));
  EXPECT_TRUE(says(pages, "π(a) = P(a)"));
  EXPECT_TRUE(says(pages, "0.002516"));
  EXPECT_TRUE(says(pages, "π_J(a) = P(a, M = yes)"));
  EXPECT_TRUE(says(pages, "λ_A(b) = P(J = yes, M = yes | b)"));
  EXPECT_TRUE(says(pages, "P(B = yes | J = yes, M = yes) ≈ 0.2842"));
  EXPECT_TRUE(says(pages, "P(J = yes, M = yes) ≈ 0.002084"));
}

TEST(MessagesView, ShowsWhatASentMessageIsMadeOf) {
  Student student(example("burglary"), "messages");
  student.click("A");
  EXPECT_EQ(student.session.document.question["node"], "A");
  Scene scene = student.goToEnd().scene();
  EXPECT_TRUE(
      says(pictureOf(scene.figure, Language::English).description, "Messages sent: f_A → B, B → f_A"));
  // The link between f_J and A is the sixth.
  scene.figure.edges[5].action(student.session, {});
  EXPECT_TRUE(says(student.page(), "= 0.1 × 0 + 0.9 × 1 = 0.9"));
  student.scene().figure.edges[5].action(student.session, {});
  EXPECT_TRUE(says(student.page(), "π_J(a)"));
  ASSERT_TRUE(student.press("messages-unpick"));
  EXPECT_TRUE(says(student.page(), "all the beliefs"));
  EXPECT_FALSE(student.goTo(2).scene().figure.edges[5].action);
}

TEST(MessagesView, WalksBackToTheMostProbableExplanation) {
  Student student(example("burglary"), "messages");
  ASSERT_TRUE(student.press("messages-max-sum"));
  const std::string page = student.goToEnd().page();
  EXPECT_TRUE(says(page, "B = no, E = no, A = yes"));
  EXPECT_TRUE(says(page, "0.0006281"));
  EXPECT_TRUE(says(page, "−7.373"));
  EXPECT_FALSE(says(plainText(student.scene().sentence), "tie"));
}

TEST(MessagesView, KeepsToOneSideOfATie) {
  Student student(model("a, b {0, 1}; a -> b; P(a) = 0.5, 0.5; P(b = 1 | a) = 1, 0"), "messages",
                  {{"algorithm", "max-sum"}, {"node", "a"}});
  EXPECT_TRUE(says(student.allPages(), "A tie: a = 1 is just as good"));
  EXPECT_TRUE(says(student.goToEnd().page(), "a = 0, b = 1"));
  EXPECT_TRUE(says(student.page(), "There was a tie"));
}

// The fixed points are from a separate program; the exact values are 0.4581 / 0.6471 and 2/3.
TEST(MessagesView, JudgesLoopsHonestly) {
  Student student(example("sprinkler"), "messages");
  EXPECT_TRUE(says(student.goTo(2).page(), "only 2 of the 16 messages"));
  EXPECT_FALSE(says(student.goTo(6).page(), "Settled"));
  EXPECT_TRUE(says(student.goToEnd().page(), "Settled, but wrong."));
  EXPECT_TRUE(says(student.page(), "P(R = yes | W = yes) ≈ 0.7079, but the messages give 0.7841"));
  EXPECT_FALSE(says(student.page(), "itself is right"));
  // Without evidence only W, where the loop closes, is wrong: the messages take S and R as independent.
  Student prior(example("sprinkler"), "messages", {{"evidence", ""}, {"node", "C"}});
  EXPECT_TRUE(says(prior.goToEnd().page(), "but some beliefs are wrong"));
  EXPECT_TRUE(says(prior.page(), "The belief of C itself is right."));
  EXPECT_EQ(plainText(prior.scene().formula), "P(W = yes) = 0.6471 (exact), belief = 0.5985");
  student.session.document.question["evidence"] = "C=yes, W=yes";
  EXPECT_TRUE(says(student.page(), "Settled, and right."));

  ASSERT_TRUE(student.press("example-frustrated"));
  EXPECT_TRUE(says(student.goToEnd().page(), "Not settled."));
  ASSERT_TRUE(student.press("messages-damping"));
  EXPECT_TRUE(says(student.page(), "≈ 0.6667, but the messages give 0.5655"));
}

TEST(MessagesView, RefusesImpossibleEvidenceAndBadDamping) {
  for (const char* algorithm : {"sum-product", "max-sum"}) {
    const auto opened = Student(example("asia"), "messages",
                                {{"evidence", "either=yes, lung=no, tub=no"}, {"algorithm", algorithm}})
                            .open()
                            .value();
    EXPECT_EQ(opened->problem().value_or(Error()).code, ErrorCode::ImpossibleEvidence);
    EXPECT_EQ(opened->problem().value_or(Error()).nodes.size(), 3U);
  }
  EXPECT_FALSE(Student(example("asia"), "messages", {{"damping", "1"}}).open());
}

TEST(MessagesView, TakesALongChainInAFewStepsAndPastTheRangeOfADouble) {
  std::string evidence;
  for (int i = 1; i <= 400; ++i)
    evidence += "x" + std::to_string(i) + (i % 2 == 0 ? "=yes " : "=no ") + (i < 400 ? "," : "");
  const auto opened =
      Student(shapes::chain(401), "messages", {{"node", "x0"}, {"evidence", evidence}}).open().value();
  ASSERT_EQ(opened->stepCount(), 6);
  // P(e) = (0.3 × 0.1 + 0.7 × 0.9) × 0.1³⁹⁹
  const std::string page = reading::read(finishedScene(*opened, 5)).text;
  EXPECT_TRUE(says(page, "≈ 0.04545"));
  EXPECT_TRUE(says(page, "6.6 × 10"));
}

TEST(MessagesView, CleansAPictureWhateverTheModel) {
  Student student(Network(), "messages");
  ASSERT_TRUE(student.open().value()->problem());
  ASSERT_TRUE(student.press("messages-picture"));
  EXPECT_FALSE(student.open().value()->problem());
}

}  // namespace
}  // namespace bayesball
