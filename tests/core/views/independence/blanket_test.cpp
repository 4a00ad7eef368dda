#include <gtest/gtest.h>

#include <map>
#include <string>
#include <variant>

#include "tests/support/models.h"
#include "tests/support/read_scene.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

using reading::Student;

INSTANTIATE_TEST_SUITE_P(BlanketView, IndependenceViews, testing::Values("blanket"));

/// Every tagged term of a formula.
void gather(const Formula& formula, std::map<Tag, Formula>& terms) {
  if (formula.tag != 0) {
    EXPECT_TRUE(terms.emplace(formula.tag, formula).second);
  }
  for (const Formula& part : formula.children) gather(part, terms);
}

TEST(BlanketView, TermsKeepTheirTagsAsTheyLeaveTheSumAndTheGapCloses) {
  Student student(example("blanket"), "blanket", {{"node", "x"}});
  const auto termsAt = [&](int step) {
    const Scene scene = student.goTo(step).scene();
    std::map<Tag, Formula> terms;
    gather(std::get<Derivation>(scene.panels[0].blocks[0]).lines.back().right, terms);
    return terms;
  };
  ASSERT_EQ(student.open().value()->stepCount(), 12);
  const std::map<Tag, Formula> whole = termsAt(1);
  ASSERT_EQ(whole.size(), 16U);
  // Five of the eight factors lack x. Each is struck in one step, above and below, and gone in the next.
  for (int step = 2; step <= 8; ++step) {
    const std::map<Tag, Formula> terms = termsAt(step);
    EXPECT_EQ(std::ssize(terms), step == 2 ? 16 : 16 - (2 * (step - 3)));
    int struck = 0;
    for (const auto& [tag, term] : terms) {
      EXPECT_EQ(plainText(term), plainText(whole.at(tag)));
      EXPECT_FALSE(term.struck && plainText(term).contains('x'));
      struck += static_cast<int>(term.struck);
    }
    EXPECT_EQ(struck, step == 2 || step == 8 ? 0 : 2);
  }
}

TEST(BlanketView, ChoosesANodeThatIsShieldedOrSaysThatItIsNot) {
  // b has a parent, a child and a co-parent, but they are all the other variables.
  const Network network = model("a -> b -> d <- c");
  EXPECT_TRUE(says(Student(network, "blanket").goToEnd().page(), "The Markov blanket of c is {b, d}"));
  Student student(network, "blanket", {{"node", "b"}});
  EXPECT_TRUE(says(student.goToEnd().page(), "nothing to shield it from"));
  ASSERT_TRUE(student.press("shielded-node"));
  EXPECT_FALSE(student.goToEnd().press("example-blanket"));
  ASSERT_TRUE(student.press("choose-a"));
  EXPECT_TRUE(says(student.goToEnd().page(), "The Markov blanket of a is {b}"));
  EXPECT_FALSE(student.session.document.question.contains("mode"));

  Student collider(model("a -> c <- b"), "blanket");
  EXPECT_FALSE(collider.goToEnd().press("shielded-node"));
  ASSERT_TRUE(collider.press("example-blanket"));
  EXPECT_TRUE(says(collider.goToEnd().page(), "The Markov blanket of x is {b, c, d, e, f}"));
}

TEST(BlanketView, CancelsFactorsAndLeaksWithoutAMember) {
  Student student(example("blanket"), "blanket", {{"node", "x"}});
  for (const char* factor : {"P(a)", "P(b | a)", "P(c)", "P(d)", "P(g | f)"}) {
    EXPECT_TRUE(says(student.allPages(), std::string(factor) + " does not contain x"));
  }
  EXPECT_TRUE(says(student.goToEnd().page(), "The Markov blanket of x is {b, c, d, e, f}"));
  EXPECT_TRUE(says(student.page(), "Independent in these numbers"));
  ASSERT_TRUE(student.press("without-1"));
  EXPECT_TRUE(says(student.goToEnd().page(), "leaks through to a"));
  ASSERT_TRUE(student.press("whole-blanket"));
  ASSERT_TRUE(student.press("without-3"));
  EXPECT_TRUE(says(student.goToEnd().page(), "leaks through to d"));
  student.click("a");
  EXPECT_TRUE(says(student.goToEnd().page(), "The Markov blanket of a is {b}"));
  EXPECT_TRUE(says(Student(example("four-cycle"), "blanket", {{"node", "A"}}).goToEnd().page(),
                   "blanket of A is {B, D}"));
}

}  // namespace
}  // namespace bayesball
