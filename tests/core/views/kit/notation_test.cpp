#include "core/views/kit/notation.h"

#include <gtest/gtest.h>

#include <string>

#include "core/export/exports.h"
#include "core/scene/authoring.h"
#include "core/scene/narrator.h"
#include "core/views/kit/notation_terms.h"
#include "tests/support/models.h"
#include "tests/support/read_scene.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

using reading::Student;

std::string rewritten(Notation notation, const Network& network, std::string_view source) {
  Formula formula = parseMath(source);
  TermRewriter(notation, &network, nullptr).rewrite(formula);
  return plainText(formula);
}

TEST(Notation, ASubscriptNamesTheVariablesOfItsArguments) {
  const Network network = model("A -> B -> E; m -> x; plate N {x}");
  const auto written = [&](std::string_view source) {
    return rewritten(Notation::Subscript, network, source);
  };
  EXPECT_EQ(written("P(b | a) P(a)"), "P_(B | A)(b | a) P_A(a)");
  EXPECT_EQ(written("\\frac{P(A, B = 1)}{P(B = 1)}"), "P_(A, B)(a, 1)/P_B(1)");
  EXPECT_EQ(written("P(x_1, \\ldots, x_N | m)"), "P_(x1, …, x_N | m)(x1, …, x_N | m)");
  for (const char* other : {"P(a | \\text{rest})", "P(0, 1)", "P(a_1)"})
    EXPECT_EQ(written(other), plainText(parseMath(other)));
}

TEST(Notation, BishopsLetterLeavesAVariableCalledPAlone) {
  EXPECT_EQ(rewritten(Notation::Bishop, model("a -> b"), "P = P(a) P(b | a)"), "p = p(a) p(b | a)");
  EXPECT_EQ(rewritten(Notation::Bishop, model("P -> b"), "P(b | P) = P"), "p(b | P) = P");
  EXPECT_EQ(rewritten(Notation::Bishop, model("P1 -> b"), "P(P_1)"), "p(P1)");
}

TEST(Notation, OnlyStatesThatSayYesAndNoAreRenamed) {
  const Network network = model("A {yes, no}; B {1, 0}; C {low, high}; D {yes, no, maybe}; E {0, 1}");
  const auto written = [&](Notation notation) {
    const NotationScope scope(notation);
    return plainText(Narrator(network, Language::English).findings({{0, 0}, {1, 1}, {2, 1}, {3, 0}, {4, 1}}));
  };
  EXPECT_EQ(written(Notation::Subscript), "A = 1, B = 0, C = high, D = yes, E = 1");
  EXPECT_EQ(written(Notation::Cs188), "+a, −b, C = high, D = yes, +e");
  EXPECT_EQ(NotationScope::current(), Notation::Standard);
}

TEST(Notation, TheKoreanParticleFollowsWhatIsWritten) {
  const Network network = model("A, X1 {no, yes}; A -> X1; P(A) = 0.5, 0.5; P(X1 = yes | A) = 0.1, 0.2");
  const auto sentence = [&](const char* notation) {
    Student student(network, "marginalize",
                    {{"targets", "A"}, {"evidence", "X1=yes"}, {"notation", notation}}, Language::Korean);
    return plainText(student.goTo(1).scene().sentence);
  };
  EXPECT_TRUE(says(sentence("standard"), "X1 = yes를"));
  EXPECT_TRUE(says(sentence("subscript"), "X1 = 1을"));
  EXPECT_TRUE(says(sentence("cs188"), "+x1을"));
}

TEST(Notation, HoldsInBlanksTablesAndExportsButNotInTheQuestionsKeys) {
  Student student(example("lateness"), "marginalize",
                  {{"targets", "X2"}, {"evidence", "X4=yes"}, {"notation", "cs188"}});
  EXPECT_EQ(plainText(student.scene().blanks[1].control.label), "+x4");
  EXPECT_TRUE(says(student.page(), "−x1 ¦ +x2 ¦ 0.7"));
  EXPECT_TRUE(says(student.allPages(), "f2(X2, +x4)"));
  EXPECT_TRUE(says(solutionAsLatex(*student.open().value(), Language::English), R"(P(X_{2} \mid {+}x_{4}))"));
  ASSERT_TRUE(student.press("observe-X3-0"));
  EXPECT_EQ(student.session.document.question["evidence"], "X4=yes, X3=no");

  student.session.document.question["notation"] = "bishop";
  EXPECT_EQ(plainText(student.scene().blanks[0].before), "p(");
  EXPECT_FALSE(says(solutionAsMarkdown(*student.open().value(), Language::English), "P("));
  student.session.document.question["notation"] = "subscript";
  EXPECT_TRUE(says(solutionAsMarkdown(*student.open().value(), Language::English), "P_{X_{1}}(x_{1})"));
  EXPECT_TRUE(says(printMarkup(toSvg(student.scene().figure, Language::English)), "observed: 0"));
}

TEST(Notation, AModelMayNameItsOwn) {
  const Network network = model("a -> b; question notation=\"bishop\"");
  EXPECT_EQ(plainText(Student(network, "marginalize").scene().question), "p(b)");
  EXPECT_EQ(plainText(Student(network, "marginalize", {{"notation", "standard"}}).scene().question), "P(b)");
}

TEST(Notation, ReachesLessonsAndPracticeAndLeavesTheirStepsAlone) {
  const Params lesson{{"lesson", "marginalization"}};
  const Params set{{"kinds", "posterior"}, {"count", "1"}, {"seed", "4"}, {"show", "0"}};
  for (const auto& [view, question] : {std::pair("lessons", lesson), std::pair("practice", set)}) {
    Student student(example("asia"), view, question);
    const int steps = student.open().value()->stepCount();
    for (const auto& [notation, sign] : {std::pair("subscript", "P_("), std::pair("cs188", "P(")}) {
      student.session.document.question["notation"] = notation;
      EXPECT_EQ(student.open().value()->stepCount(), steps) << view;
      EXPECT_TRUE(says(student.allPages(), sign));
      EXPECT_FALSE(says(student.allPages(), "Write the sum out"));
    }
  }
}

TEST(Notation, TheMenuMarksTheOneInUseAndKeepsTheStep) {
  Session session;
  session.document.step = 3;
  const Control menu = notationMenu(Language::English, {{"notation", " CS188"}});
  EXPECT_EQ(menu.id, "menu-notation");
  ASSERT_EQ(menu.items.size(), 4U);
  EXPECT_TRUE(menu.items[3].selected);
  menu.items[2].action(session, {});
  EXPECT_EQ(notationOf(session.document.question), Notation::Subscript);
  EXPECT_EQ(session.document.step, 3);
  EXPECT_EQ(notationOf({{"notation", "other"}}), Notation::Standard);
}

}  // namespace
}  // namespace bayesball
