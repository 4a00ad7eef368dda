#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "core/export/exports.h"
#include "core/practice/posed_problem.h"
#include "core/views/kit/workspace.h"
#include "core/views/sampling/sample_question.h"
#include "tests/support/models.h"
#include "tests/support/read_scene.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

using reading::Student;

INSTANTIATE_TEST_SUITE_P(SampleView, SumViews, testing::Values("sample"));

constexpr const char* kWeighting = "likelihood-weighting";

Student onSprinkler(const char* method, const char* evidence, Params more = {}) {
  more.insert({{"method", method}, {"node", "R"}, {"evidence", evidence}});
  return {example("sprinkler"), "sample", std::move(more)};
}

/// With 1 for the last step, once its samples are drawn.
std::string pageFromEnd(const Student& student, int back) {
  const auto view = student.open().value();
  return reading::read(finishedScene(*view, view->stepCount() - back)).text;
}

/// The steps up to the list of ten.
std::string slowPages(const Student& student) {
  const auto view = student.open().value();
  std::string text;
  for (int step = 0; step + 2 < view->stepCount(); ++step)
    text += reading::read(finishedScene(*view, step)).text;
  return text;
}

TEST(SampleView, ReadsNumbersAsTheyAreTyped) {
  for (const char* text : {"0.31, 0.7", ".31 .7", "[0.31;0.70]", "0.31,0.7,", " 0,31 0,7", "0,31, 0,7",
                           "０．３１，０．７", "\xEF\xBB\xBF.31\r\n\r\n.7", "0.31\u00a07e-1"})
    EXPECT_EQ(readRandomNumbers(text).value(), (std::vector{0.31, 0.7})) << text;
  EXPECT_TRUE(readRandomNumbers(" ").value().empty());
  std::string many;
  for (int i = 0; i < 501; ++i) many += ".5 ";
  EXPECT_EQ(readRandomNumbers(many).error().message.key, "sample.too-many-numbers");
}

TEST(SampleView, AMistakeIsNamedAndStaysInItsField) {
  const std::vector<std::vector<const char*>> cases{
      {"random-numbers", "0.3, 1.2", "Entry 2 of the random numbers, “1.2”, is not between 0 and 1"},
      {"random-numbers", "0.3 0.4 o.5", "Entry 3 of the random numbers, “o.5”, is not a number"},
      {"visit", "C, W", "“W” cannot be drawn before its parent “S”"},
      {"visit", "Q", "no variable named “Q”"},
      {"sample", "W=no", "“W” is not the one that was observed"}};
  for (const auto& mistake : cases) {
    Student student = onSprinkler(kWeighting, "W=yes");
    ASSERT_TRUE(student.press(mistake[0], mistake[1]));
    EXPECT_TRUE(student.open().value()->problem());
    EXPECT_TRUE(says(student.page(), mistake[2]));
    EXPECT_EQ(findControl(student.scene(), mistake[0])->value, mistake[1]);
    ASSERT_TRUE(student.press(mistake[0], ""));
    EXPECT_FALSE(student.open().value()->problem());
  }
}

// The sprinkler's numbers are those of Russell and Norvig's network, worked out by hand.
TEST(SampleView, TypedNumbersPickTheStates) {
  const std::string pages =
      slowPages(onSprinkler("ancestral", "", {{"random-numbers", "0.5 0.89 0.2 0.31"}}));
  for (const char* words :
       {"0.5 ≤ 0.5 < 1, so C = yes", "0 ≤ 0.89 < 0.9, so S = no", "0.2 ≤ 0.2 < 1, so R = yes",
        "0.1 ≤ 0.31 < 1, so W = yes", "0.5 × 0.9 × 0.8 × 0.9 = 0.324", "enough for 1 sample."})
    EXPECT_TRUE(says(pages, words));
}

TEST(SampleView, TakesTheNodesAndTheStatesInTheExamsOrder) {
  const std::string pages = slowPages(
      onSprinkler("ancestral", "", {{"random-numbers", "0.4 0.8"}, {"visit", "C, R"}, {"reverse", "on"}}));
  EXPECT_TRUE(says(pages, "0 ≤ 0.4 < 0.5, so C = yes"));
  EXPECT_TRUE(says(pages, "0.8 ≤ 0.8 < 1, so R = no"));
  EXPECT_TRUE(says(pages, "Your numbers have run out"));
}

TEST(SampleView, RejectionStopsAtTheFirstFindingThatDisagrees) {
  // Two numbers for the first sample, and then (c, s, r, w) and (¬c, s, ¬r, w).
  const std::string pages =
      slowPages(onSprinkler("rejection", "S=yes", {{"random-numbers", ".9 .1  .9 .95 .5 .5  .1 .6 .5 .5"}}));
  EXPECT_TRUE(says(pages, "so S = no. But the evidence says S = yes: the sample is thrown out."));
  EXPECT_TRUE(says(pages, "Sample 2 agrees with all the evidence, so it is kept. It has R = yes."));
  EXPECT_TRUE(says(pages, "enough for 3 samples. From those alone, P(R = yes | S = yes) ≈ 1/2 = 0.5."));
}

TEST(SampleView, WeighsAGivenSampleByItsFindingsAlone) {
  EXPECT_TRUE(says(slowPages(onSprinkler(kWeighting, "C=yes, W=yes", {{"sample", "S=no, R=yes"}})),
                   "0.5 × 0.9 = 0.45"));
  EXPECT_TRUE(
      says(slowPages(onSprinkler(kWeighting, "S=yes, W=yes", {{"sample", "C=yes, S=yes, R=yes, W=yes"}})),
           "0.1 × 0.99 = 0.099"));
  EXPECT_TRUE(
      says(slowPages(onSprinkler(kWeighting, "W=yes", {{"sample", "S=no, R=no"}})), "Sample 1 has weight 0"));
}

TEST(SampleView, TheFinishedDrawListsEachFindingsFactor) {
  const auto view = onSprinkler(kWeighting, "S=yes, W=yes", {{"sample", "C=yes, R=yes"}}).open().value();
  Scene scene = view->scene(view->stepCount() - 4, {});
  scene.panels.resize(1);
  for (const char* words : {"× 0.1 = 0.1", "× 0.99 = 0.099"})
    EXPECT_TRUE(says(reading::read(scene).text, words));
}

TEST(SampleView, TheFieldsHelpGoesWithTheFields) {
  const Scene scene = traceScene(*onSprinkler(kWeighting, "W=yes").open().value(), 0, {});
  ASSERT_EQ(scene.panels.size(), 1U);
  EXPECT_EQ(scene.panels[0].id, "method");
}

TEST(SampleView, EstimatesFromTheWeights) {
  // (c, r) weighs 0.1 × 0.99, and (¬c, ¬r) 0.5 × 0.9.
  std::string typed = ".9 .9 .9 .9";
  for (int i = 0; i < 8; ++i) typed += " .1 .1";
  const std::string page =
      pageFromEnd(onSprinkler(kWeighting, "S=yes, W=yes", {{"random-numbers", typed}}), 3);
  EXPECT_TRUE(says(page, "(2 × 0.099)/(2 × 0.099 + 8 × 0.45) = 0.198/3.798 ≈ 0.05213"));
}

TEST(SampleView, GibbsDrawsFromTheBlanketsFactors) {
  const auto chanceOfYes = [](const char* start, const char* variable) {
    Student student = onSprinkler("gibbs", "S=yes, W=yes", {{"sample", start}, {"visit", variable}});
    return std::get<Lottery>(student.goTo(4).scene().panels[0].blocks[1]).parts[1].share;
  };
  EXPECT_NEAR(chanceOfYes("C=yes, R=no", "C"), 1.0 / 21, 1e-12);
  EXPECT_NEAR(chanceOfYes("C=yes, R=yes", "C"), 4.0 / 9, 1e-12);
  EXPECT_NEAR(chanceOfYes("C=yes, R=no", "R"), 22.0 / 27, 1e-12);
  EXPECT_NEAR(chanceOfYes("C=no, R=no", "R"), 11.0 / 51, 1e-12);

  Student student = onSprinkler("gibbs", "S=yes, W=yes", {{"sample", "C=yes, R=no"}, {"visit", "R"}});
  EXPECT_TRUE(says(student.goTo(2).page(), "∝ P(r | c) P(w | s, r)"));
  EXPECT_TRUE(says(student.goTo(3).page(), "yes ¦ 0.8 ¦ 0.99 ¦ 0.792 ¦ <0.8148>"));
}

TEST(SampleView, ClosesOnTheExactAnswerAndDrawsNothingTwice) {
  const ViewContext context{shared(example("sprinkler")),
                            {{"node", "R"}, {"evidence", "S=yes, W=yes"}},
                            Language::English,
                            {},
                            std::make_shared<Workspace>()};
  const auto view = openView("sample", context).value();
  const int last = view->stepCount() - 1;
  EXPECT_FALSE(says(plainText(finishedScene(*view, last - 1).sentence), "exact"));
  const Scene scene = finishedScene(*view, last);
  const Bar& bar = std::get<BarChart>(scene.panels[0].blocks[0]).bars[1];
  EXPECT_NEAR(bar.length, 33.0 / 103, 2 * bar.error);
  EXPECT_LT(bar.error, 0.005);
  // The usual seed is one with which this question does not miss.
  EXPECT_LE(std::abs(bar.length - (33.0 / 103)), bar.error);
  EXPECT_TRUE(says(plainText(scene.sentence), "≈ 0.3204, lies within"));

  const auto again = openView("sample", context).value();
  EXPECT_EQ(plainText(again->scene(last, {}).sentence), plainText(scene.sentence));
  EXPECT_FALSE(again->progress());
}

TEST(SampleView, CancelKeepsTheSamplesAndGivesNoVerdict) {
  const auto view = Student(example("asia"), "sample", {{"method", "race"}}).open().value();
  view->scene(3, {});
  ASSERT_TRUE(view->progress());
  view->cancel();
  EXPECT_FALSE(view->progress());
  const Scene scene = view->scene(3, {});
  EXPECT_TRUE(says(plainText(scene.sentence), "cancelled short of 100,000"));
  EXPECT_NE(findControl(scene, "go-on"), nullptr);
}

TEST(SampleView, AStuckChainGivesNoNumber) {
  for (const char* id : {"xor", "asia"}) {
    for (const int back : {3, 2}) {
      const std::string page = pageFromEnd({example(id), "sample", {{"method", "gibbs"}}}, back);
      EXPECT_TRUE(says(page, "The chain is stuck. Zeros in the tables tie"));
      EXPECT_FALSE(says(page, "±"));
      EXPECT_FALSE(says(page, "≈"));
    }
  }
  EXPECT_TRUE(says(pageFromEnd({example("xor"), "sample", {{"method", "race"}}}, 2), "Gibbs ▇ stuck"));
}

TEST(SampleView, TheSentenceSaysWhyAChainIsStuck) {
  const auto gibbs = Student(example("xor"), "sample", {{"method", "gibbs"}}).open().value();
  const auto race = Student(example("xor"), "sample", {{"method", "race"}}).open().value();
  for (const Scene& scene : {finishedScene(*gibbs, gibbs->stepCount() - 2), finishedScene(*race, 3)})
    EXPECT_TRUE(says(plainText(scene.sentence), "in the tables tie A and B together"));
}

TEST(SampleView, ABarOverEverythingGetsNoVerdict) {
  // With one workspace, the long chain is drawn once.
  ViewContext context{shared(model("A,B{n,y}; A->B; P(A=y)=.3; P(B=y|A)=0.0000001,.9999999")),
                      {{"node", "A"}},
                      Language::English,
                      {},
                      std::make_shared<Workspace>()};
  const auto lastSentence = [&](const char* method) {
    context.question["method"] = method;
    const auto view = openView("sample", context).value();
    return plainText(finishedScene(*view, view->stepCount() - 1).sentence);
  };
  const std::string gibbs = lastSentence("gibbs");
  EXPECT_TRUE(gibbs.ends_with("covers all of 0 to 1, so they tell nothing about the answer.")) << gibbs;
  EXPECT_FALSE(says(gibbs, "The estimate is"));
  const std::string race = lastSentence("race");
  EXPECT_TRUE(says(race, "The bar of Gibbs covers all of 0 to 1"));
  EXPECT_FALSE(says(race, "Every bar"));
}

TEST(SampleView, InCs188sNotationAnEntryHasItsStates) {
  Params given{{"notation", "cs188"}, {"sample", "C=yes, R=no"}};
  EXPECT_TRUE(says(slowPages(onSprinkler(kWeighting, "S=yes, W=yes", given)),
                   "P(+s | +c) P(+w | +s, −r) = 0.1 × 0.9"));
  given["visit"] = "R";
  Student gibbs = onSprinkler("gibbs", "S=yes, W=yes", given);
  EXPECT_TRUE(says(gibbs.goTo(2).page(), "∝ P(R | +c) P(+w | +s, R)"));
  EXPECT_TRUE(says(gibbs.goTo(3).page(), "P(R | +c) ¦ P(+w | +s, R)"));
}

TEST(SampleView, AnnouncesEachSampleAndExplainsTheLineOnce) {
  Student student =
      onSprinkler("rejection", "S=yes", {{"random-numbers", ".9 .1  .9 .95 .5 .5  .1 .6 .5 .5"}});
  EXPECT_TRUE(says(student.goTo(2).page(), "lie end to end"));
  EXPECT_FALSE(says(student.goTo(4).page(), "lie end to end"));
  EXPECT_TRUE(says(student.goTo(5).page(), "Sample 2 begins. Your next number falls: 0.5 ≤ 0.9 < 1"));
  EXPECT_FALSE(says(student.goTo(6).page(), "begins"));
  EXPECT_TRUE(says(student.goTo(10).page(), "Sample 3 begins."));
}

TEST(SampleView, WithoutEvidenceNoDrawSpeaksOfIt) {
  for (const char* method : {"rejection", kWeighting, "gibbs"}) {
    const auto view = onSprinkler(method, "").open().value();
    for (int step = 1; step + 3 < view->stepCount(); ++step) {
      const std::string sentence = plainText(view->scene(step, {}).sentence);
      EXPECT_FALSE(sentence.contains("evidence") || sentence.contains("finding")) << sentence;
    }
  }
}

TEST(SampleView, CountsSweepsInPlainWords) {
  // Numbers near 1 draw yes every time, and those near 0 no.
  std::string typed = ".999 .999";
  for (int i = 0; i < 9; ++i) typed += " 0 0";
  const Student student = onSprinkler("gibbs", "S=yes, W=yes", {{"random-numbers", typed}});
  EXPECT_TRUE(says(pageFromEnd(student, 3), "1 of the 10 sweeps ends with R = yes."));
  EXPECT_TRUE(says(pageFromEnd(student, 2), " independent samples. The estimate"));
}

TEST(SampleView, ExportsDrawThePlotOrSayThatTheyDoNot) {
  const auto view = onSprinkler("ancestral", "").open().value();
  const Scene scene = finishedScene(*view, view->stepCount() - 1);
  for (const std::string& figure :
       {printMarkup(toSvg(scene, Language::English)), toTikz(scene, Language::English)}) {
    for (const char* words : {"asked", "interval", "Close up"}) EXPECT_TRUE(says(figure, words));
  }
  EXPECT_TRUE(says(solutionAsMarkdown(*view, Language::English), "Plot, not drawn in this text: Close up"));
}

TEST(SampleView, TheRaceLeadsToRareEvidence) {
  Student student = onSprinkler("race", "W=yes");
  ASSERT_TRUE(student.press("race-rare"));
  EXPECT_FALSE(student.press("race-rare"));
  const std::string page = pageFromEnd(student, 2);
  EXPECT_TRUE(says(page, "exact ▇ 0.2842"));
  EXPECT_FALSE(says(page, "narrowest"));
}

TEST(SampleView, RefusesWithAWayOut) {
  Student ancestral = onSprinkler("ancestral", "W=yes");
  EXPECT_TRUE(says(ancestral.page(), "Ancestral sampling cannot use evidence"));
  Student observed(example("xor"), "sample", {{"node", "A"}, {"evidence", "A=0"}});
  Student field(example("four-cycle"), "sample", {{"method", "race"}});
  Student never(example("sprinkler"), "sample", {{"node", "C"}, {"evidence", "S=no, R=no, W=yes"}});
  Student bare(model("a -> b"), "sample");
  for (const auto& [student, way] : {std::pair(&ancestral, "use-rejection"),
                                     {&observed, "forget-0"},
                                     {&field, "use-gibbs"},
                                     {&never, "forget-3"},
                                     {&bare, "random-tables"}}) {
    EXPECT_TRUE(student->open().value()->problem()) << way;
    EXPECT_TRUE(student->press(way)) << way;
    EXPECT_FALSE(student->open().value()->problem()) << way;
  }
}

TEST(SampleView, OtherNumbersStayOnTheList) {
  Student student = onSprinkler("rejection", "W=yes");
  student.goTo(student.open().value()->stepCount() - 3);
  for (int turn = 0; turn < 4; ++turn) {
    const std::string before = student.page();
    ASSERT_TRUE(student.press("option-seed"));
    EXPECT_TRUE(says(student.page(), "Of 10 samples"));
    EXPECT_NE(student.page(), before);
  }
}

TEST(SampleView, SavesTheSamplesWithTheirWeights) {
  Student student(model("a {\"=1\", b}; c {no, yes}; a -> c; P(a) = 0.5, 0.5; P(c = yes | a) = 0.25, 0.5"),
                  "sample", {{"node", "a"}, {"evidence", "c=yes"}, {"random-numbers", ".1 .9"}});
  ASSERT_TRUE(student.press("save-samples"));
  const std::string_view text = param(student.session.effects.at(0).fields, "text");
  EXPECT_TRUE(says(std::string(text.substr(0, 80)),
                   "\"a\",\"c\",\"(weight)\"\r\n\"'=1\",\"yes\",0.25\r\n\"b\",\"yes\",0.5\r\n"));
  EXPECT_EQ(std::ranges::count(text, '\n'), 1001);
}

}  // namespace
}  // namespace bayesball
