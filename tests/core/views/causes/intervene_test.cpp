#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "core/export/exports.h"
#include "core/model/question.h"
#include "core/scene/pair.h"
#include "core/views/causes/setting.h"
#include "tests/support/models.h"
#include "tests/support/read_scene.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

using reading::Student;

Student on(Network network, Params question = {}) {
  return {std::move(network), "intervene", std::move(question)};
}

std::string sentenceOfStep(Student student, int step) {
  return plainText(student.goTo(step).scene().sentence);
}
std::string verdictOf(Student student) { return sentenceOfStep(std::move(student), 5); }

std::string formulaOf(const Scene& scene, int side) {
  for (const Block& block : pairOf(scene)[side].blocks) {
    if (const auto* derivation = std::get_if<Derivation>(&block))
      return plainText(derivation->lines[0].right);
  }
  return {};
}

std::string settingOf(const Network& network, const Params& asked) {
  Params question = questionOf(network, orAbort(readSetting(network, asked)));
  return question["targets"] + " | " + question["do"] + " | " + question["evidence"];
}

INSTANTIATE_TEST_SUITE_P(InterveneView, SumViews, testing::Values("intervene"));

TEST(Setting, TakesWhatIsAbsentFromTheModel) {
  const Network stones = example("kidney-stones");
  EXPECT_EQ(settingOf(stones, {}), "Y | T=A | ");
  EXPECT_EQ(settingOf(stones, withModelQuestion({}, stones)), "Y | T=A | ");
  EXPECT_EQ(settingOf(stones, withModelQuestion({{"do", "T=B"}}, stones)), "Y | T=B | ");
  EXPECT_EQ(settingOf(stones, {{"targets", "Y"}, {"evidence", "T=B, Z=large"}}), "Y | T=B | Z=large");
  EXPECT_EQ(settingOf(stones, {{"targets", "T"}}), "T | Z=small | ");
  EXPECT_EQ(settingOf(stones, {{"targets", "Y"}, {"do", ""}, {"mode", "do"}}), "Y |  | ");
  const Network sprinkler = example("sprinkler");
  EXPECT_EQ(settingOf(sprinkler, {}), "W | S=yes | ");
  EXPECT_EQ(settingOf(sprinkler, {{"targets", "R"}, {"do", "S=no"}, {"evidence", "W=yes"}}),
            "R | S=no | W=yes");
}

// Charig et al. (1986): 273/350 and 289/350 as seen; 0.832546 and 0.778875 adjusted for size.
TEST(Intervene, TheKidneyStonesGiveSimpsonsReversal) {
  Student student = on(example("kidney-stones"));
  EXPECT_TRUE(says(sentenceOfStep(student, 0), "P(Y = yes | T = A) = 0.78"));
  EXPECT_TRUE(says(sentenceOfStep(student, 1), "T ← Z → Y"));
  EXPECT_TRUE(says(sentenceOfStep(student, 4), "P(Y = yes | do(T = A)) ≈ 0.8325"));
  for (int step = 0; step < 4; ++step) {
    EXPECT_FALSE(says(student.goTo(step).page(), "83.3"));
    EXPECT_EQ(std::ranges::count(student.scene().twin.edges, true, &EdgeMark::cut), step < 2 ? 0 : 1);
  }
  const std::string page = student.goToEnd().page();
  for (const char* words : {"Simpson", "looks likelier with T = B", "A: small 0.2486 large 0.7514 | 78.0%\n",
                            "B: small 0.7714 large 0.2286 | 82.6%*", "A: small 0.51 large 0.49 | 83.3%*",
                            "B: small 0.51 large 0.49 | 77.9%\n"})
    EXPECT_TRUE(says(page, words));
  EXPECT_TRUE(says(formulaOf(student.scene(), 0), "P(y | t, z) P(z | t)"));
  EXPECT_TRUE(says(formulaOf(student.scene(), 1), "P(y | t, z) P(z)"));
}

TEST(Intervene, TheSprinklerHasTheTextbooksNumbers) {
  const auto verdict = [](const char* target, const char* set) {
    return verdictOf(on(example("sprinkler"), {{"targets", target}, {"do", set}}));
  };
  EXPECT_TRUE(says(verdict("W", "S=yes"), "Seeing gives 0.927, and doing 0.945."));
  EXPECT_TRUE(says(verdict("W", "S=no"), "Seeing gives 0.5271, and doing 0.45."));
  EXPECT_TRUE(says(verdict("R", "S=yes"), "Seeing gives 0.3, and doing 0.5. No causal path"));
  EXPECT_TRUE(says(verdict("C", "S=yes"), "Seeing gives 0.1667, and doing 0.5. No causal path"));
  EXPECT_TRUE(says(verdict("W", "S=yes, R=yes"), "so does doing: 0.99. With no back door"));
}

constexpr const char* kFork = "z, t, y {no, yes}; z -> t -> y; z -> y; P(z = yes) = 0.5; ";

TEST(Intervene, AReversalIsSimpsonsOnlyIfEveryStratumAgrees) {
  // With z, the treatment lowers y; without, it raises it. Seen .38 against .76, and done .5 against .475.
  const std::string verdict = verdictOf(
      on(model(std::string(kFork) + "P(t = yes | z) = 0.8, 0.2; P(y = yes | t, z) = 0, 0.95, 0.3, 0.7"),
         {{"targets", "y"}, {"do", "t=yes"}}));
  EXPECT_TRUE(says(verdict, "likelier with t = no, but doing makes it likelier with t = yes"));
  EXPECT_FALSE(says(verdict, "Simpson"));
}

TEST(Intervene, AnAgreementThatTheGraphDoesNotPromiseIsCalledSo) {
  EXPECT_TRUE(says(verdictOf(on(model(std::string(kFork) +
                                      "P(t = yes | z) = 0.3, 0.3; P(y = yes | t, z) = 0.1, 0.2, 0.3, 0.7"))),
                   "these particular tables"));
}

TEST(Intervene, WhatIsNeverSeenCanBeDone) {
  const Student student =
      on(model(std::string(kFork) + "P(t = yes | z) = 0, 0; P(y = yes | t, z) = 0.1, 0.2, 0.3, 0.7"));
  EXPECT_TRUE(says(sentenceOfStep(student, 0), "has no value"));
  EXPECT_TRUE(says(verdictOf(student), "P(y = yes | do(t = yes)) = 0.5"));
}

TEST(Intervene, FaultsAreNamed) {
  const auto fault = [](Params question) { return on(example("sprinkler"), std::move(question)).page(); };
  EXPECT_TRUE(
      says(fault({{"targets", "C"}, {"do", "S=no, R=no"}, {"evidence", "W=yes"}}), "probability zero"));
  EXPECT_TRUE(says(fault({{"targets", "S"}, {"do", "S=no"}}), "both set and asked"));
  EXPECT_TRUE(
      says(fault({{"targets", "R"}, {"do", "S=no"}, {"evidence", "R=no"}}), "both observed and asked"));
  EXPECT_TRUE((*on(model("a -- b")).open())->problem());
}

TEST(Intervene, ClicksSetObserveAndAsk) {
  Student student = on(example("sprinkler"));
  const auto asked = [&] { return plainText(student.scene().question); };
  student.click("S");
  EXPECT_EQ(asked(), "P(W | do(S = no))");
  student.click("S");
  EXPECT_TRUE(says(student.page(), "Nothing is set yet"));
  student.click("R");
  ASSERT_TRUE(student.press("mode-observe"));
  student.click("C");
  EXPECT_EQ(asked(), "P(W | do(R = yes), C = yes)");
  ASSERT_TRUE(student.press("ask-C"));
  EXPECT_EQ(asked(), "P(W, C | do(R = yes))");
  ASSERT_TRUE(student.press("shown-C-0"));
  EXPECT_TRUE(says(sentenceOfStep(student, 4), "P(W = yes, C = no | do(R = yes)) = 0.4725"));
}

TEST(Intervene, AGraphWithoutTablesIsWorkedInSymbols) {
  Student student = on(model("dag { U [latent] X [exposure] Y [outcome] X <- U -> Y X -> Y W -> X }"));
  EXPECT_TRUE(says(formulaOf(student.goToEnd().scene(), 1), "P(y | x, u) P(u)"));
  student.click("U");
  EXPECT_FALSE(student.session.notice.empty());
  student.click("W");
  EXPECT_EQ(student.session.document.question["exposure"], "X, W");
  EXPECT_EQ(plainText(pairOf(student.scene())[1].formula), "P(Y | do(X, W))");
}

TEST(Intervene, AValueWithoutANameIsNotCalledByItsVariables) {
  for (const auto& [text, name] : {std::pair{"Smoking -> Tar -> Cancer", "Smoking"}, {"x -> X -> Y", "X"}}) {
    Student student = on(model(text), {{"exposure", name}});
    const std::string treatment = name;
    EXPECT_TRUE(says(sentenceOfStep(student, 0), "a given value of " + treatment + " anyway"));
    EXPECT_TRUE(says(sentenceOfStep(student, 2), "set " + treatment + " ourselves"));
    EXPECT_TRUE(says(plainText(student.scene().question), "do(" + treatment + ")"));
    EXPECT_FALSE(says(student.allPages(), treatment + " = " + treatment));
  }
}

TEST(Intervene, APathThatTheEvidenceOpensIsSelection) {
  const Student student =
      on(model("X, Y, C {no, yes}; P(X = yes) = .3; P(Y = yes) = .6; P(C = yes | X, Y) = .1, .5, .6, .9"),
         {{"targets", "Y"}, {"do", "X=yes"}, {"evidence", "C=yes"}});
  EXPECT_TRUE(says(sentenceOfStep(student, 1), "the evidence opens X → C ← Y"));
  EXPECT_TRUE(says(verdictOf(student), "no cut closes it. So any difference between settings is selection"));

  const auto verdict = [](const char* text) {
    return verdictOf(on(model(text), {{"targets", "Y"}, {"exposure", "X"}, {"observed", "C"}}));
  };
  EXPECT_TRUE(says(verdict("X -> Y -> C; X -> C"), "may mix selection with the effect"));
  EXPECT_TRUE(says(verdict("X -> M -> Y; M -> C <- Y"), "X → M → C ← Y"));
  EXPECT_TRUE(says(verdict("X -> M -> Y; M -> C <- X"), "X → C ← M → Y"));
  // The cut closes a back door, even one that the evidence opened.
  EXPECT_FALSE(says(verdict("X <- A -> C <- B -> Y; X -> Y"), "selection"));
}

TEST(Intervene, ASelectedNodeIsAlwaysGiven) {
  const Scene scene =
      on(model("dag { S [selected] X [exposure] Y [outcome] X -> S Y -> S }")).goToEnd().scene();
  EXPECT_EQ(plainText(pairOf(scene)[1].formula), "P(Y | do(X), S)");
  EXPECT_TRUE(says(formulaOf(scene, 1), "= P(y | x, s)"));
}

TEST(Intervene, EveryExportShowsBothGraphs) {
  const OpenedView view = on(example("kidney-stones")).open();
  const Scene scene = (*view)->scene(5, {});
  for (const std::string& text :
       {printMarkup(toSvg(scene, Language::English)), printMarkup(textVersion(scene, Language::English)),
        solutionAsMarkdown(**view, Language::English)}) {
    for (const char* words : {"Seeing", "Doing", "back door", "Arrows that are cut"})
      EXPECT_TRUE(says(text, words));
  }
  EXPECT_TRUE(says(printMarkup(toSvg(scene, Language::English)), ">Seeing</tspan></text>"));
  // TikZ can join only nodes that it has been given.
  const std::string tikz = toTikz(scene, Language::English);
  EXPECT_LT(tikz.find("(n4) at"), tikz.find("(n3) -- (n4)"));
  EXPECT_TRUE(says(tikz, "(n3) -- (n4)"));
  EXPECT_TRUE(says(solutionAsLatex(**view, Language::English), "83.3"));
}

}  // namespace
}  // namespace bayesball
