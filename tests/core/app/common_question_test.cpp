#include "core/app/common_question.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "core/app/original.h"
#include "core/base/random.h"
#include "core/lessons/lesson_list.h"
#include "core/model/question.h"
#include "core/views/chapter_views.h"
#include "tests/core/app/visitor.h"

namespace bayesball {
namespace {

Visitor onLateness(std::string view) { return {example("lateness"), std::move(view)}; }

TEST(OneQuestion, EvidenceAndTargetsGoFromViewToViewAndBack) {
  Visitor visitor = onLateness("marginalize");
  visitor.asks({{"targets", "X2"}, {"evidence", "X4=yes"}}).go("factorize").go("lessons").go("beliefs");
  EXPECT_EQ(visitor.question(), "P(X2 | X4 = yes)");
  EXPECT_NEAR(visitor.scene().figure.nodes[1].bars[1].length, 88.0 / 403, 1e-15);
  EXPECT_EQ(visitor.go("junction-tree").question(), "P(X2 | X4 = yes)");
  visitor.press("observe-X3-0").press("ask-X1").go("marginalize");
  EXPECT_EQ(visitor.key("targets"), "X1");
  EXPECT_EQ(visitor.key("evidence"), "X4=yes, X3=no");
  EXPECT_EQ(visitor.go("blanket").key("node"), "X1");
}

TEST(OneQuestion, UntilItIsChangedEachViewOpensOnTheModelsOwn) {
  Visitor visitor(example("chain"), "separate");
  EXPECT_EQ(visitor.go("marginalize").key("evidence"), "");
  EXPECT_EQ(visitor.go("beliefs").question(), "P(b)");
  EXPECT_EQ(visitor.go("blanket").key("node"), "a");
  EXPECT_EQ(visitor.go("proofs").key("given"), "c");
  EXPECT_EQ(visitor.go("beliefs").question(), "P(b)");
}

TEST(OneQuestion, ATargetThatIsObservedAndTheOrderForItAreLeftBehind) {
  Visitor visitor = onLateness("marginalize");
  visitor.asks({{"targets", "X4, X2"}, {"evidence", ""}, {"order", "X3, X1"}}).go("beliefs");
  EXPECT_EQ(visitor.go("marginalize").key("order"), "X3, X1");
  EXPECT_EQ(visitor.go("factorize").key("order"), "absent");
  visitor.go("beliefs").press("observe-X4-1").go("marginalize");
  EXPECT_EQ(visitor.key("targets"), "X2");
  EXPECT_EQ(visitor.key("order"), "absent");
}

TEST(OneQuestion, WhatIsObservedIsGivenAndWhatIsNoLongerGivenIsReleased) {
  Visitor visitor = onLateness("beliefs");
  visitor.asks({{"evidence", "X2=no, X3=yes"}}).go("separate");
  EXPECT_EQ(visitor.key("to"), "X3");
  EXPECT_EQ(visitor.key("given"), "X2");
  EXPECT_EQ(visitor.asks({{"given", "X4"}}).go("proofs").key("given"), "X4");
  // No state is made up for X4.
  EXPECT_EQ(visitor.go("beliefs").key("evidence"), "X3=yes");
  EXPECT_EQ(visitor.go("separate").key("given"), "X4");
}

TEST(OneQuestion, ANodeWithoutStatesIsObservedWhereItIsGiven) {
  Visitor visitor(example("bishop"), "separate");
  visitor.asks({{"from", "a"}, {"to", "b"}, {"given", "f"}}).go("marginalize");
  EXPECT_EQ(visitor.key("observed"), "f");
  EXPECT_EQ(visitor.asks({{"observed", "e"}}).go("separate").key("given"), "e");
}

TEST(OneQuestion, NeverMakesAViewRefuse) {
  Random random(3);
  const std::vector<std::string_view> ids{"marginalize", "beliefs", "junction-tree", "separate",
                                          "proofs",      "blanket", "local-markov",  "independences"};
  int carried = 0;
  for (const char* name : {"lateness", "chain", "student", "bishop"}) {
    Visitor visitor(example(name), "separate");
    for (int move = 0; move < 120; ++move) {
      const std::string_view view = ids[random.below(std::ssize(ids))];
      const bool refusesModel = Visitor(example(name), std::string(view)).open()->problem().has_value();
      const bool isNew = view != visitor.document().view;
      visitor.go(view);
      if (isNew && !refusesModel) {
        ASSERT_FALSE(visitor.open()->problem()) << name << "\n" << writeOwnPlace(visitor.document());
      }
      carried += static_cast<int>(!visitor.document().others.common.empty());
      const Document before = visitor.seek(0).document();
      const auto* mode = findKey(declarationOf(view), "mode");
      if (mode != nullptr && mode->choices.contains("observe") && random.below(2) == 0)
        visitor.asks({{"mode", "observe"}});
      visitor.click(random.below(before.model->size()));
      // A question that is left half put is the student's own doing.
      if (visitor.open()->problem()) visitor.document() = before;
    }
  }
  EXPECT_GT(carried, 400);
}

TEST(OneQuestion, FollowsARenameWhileNoViewShowsIt) {
  Visitor visitor = onLateness("marginalize");
  visitor.asks({{"targets", "X1"}, {"evidence", "X4=yes"}}).go("edit");
  Network renamed = *visitor.document().model;
  renamed.variables[3].name = "Late";
  setModel(visitor.document(), renamed);
  EXPECT_EQ(visitor.go("beliefs").key("evidence"), "Late=yes");
}

TEST(OneQuestion, LeavesTypedWorkAndAnOlderStoresQuestionsAlone) {
  Visitor visitor = onLateness("factorize");
  visitor.document() = readDocument(
                           "bayesball-document 1\nview separate\nquestion from X1\nquestion to X2\n"
                           "other beliefs evidence X1=no\nother filter joint 1 2 3\n\n",
                           visitor.document().model)
                           .value();
  visitor.document().identity.number = 1;
  EXPECT_EQ(visitor.go("filter").key("joint"), "1 2 3");
  EXPECT_EQ(visitor.go("beliefs").key("evidence"), "X1=no");
  EXPECT_EQ(visitor.go("filter").key("joint"), "1 2 3");
}

TEST(OneQuestion, TheNotationFollowsIntoEveryViewAndAnotherModel) {
  Visitor visitor = onLateness("separate");
  visitor.seek(2).go("marginalize").act(adjust({{"notation", "bishop"}}));
  for (const View* view : chapterViews())
    EXPECT_EQ(visitor.go(view->id).key("notation"), "bishop") << view->id;
  EXPECT_EQ(visitor.go("separate").document().step, 2);
  EXPECT_EQ(visitor.act(goToView("blanket", {})).key("notation"), "bishop");
  EXPECT_EQ(visitor.go("lessons").act(lessons::goToLesson(lessons::builtInLessons().data())).key("notation"),
            "bishop");
  EXPECT_EQ(param(documentFor(example("asia"), {}, visitor.document()).question, "notation"), "bishop");
  EXPECT_EQ(visitor.go("home").reload().go("beliefs").key("notation"), "bishop");
}

TEST(ComingBack, ReturnsToTheStepUnlessTheQuestionHasChanged) {
  Visitor visitor = onLateness("marginalize");
  visitor.seek(3).go("separate").seek(2).go("factorize").seek(4).go("beliefs").reload();
  EXPECT_EQ(visitor.go("marginalize").document().step, 3);
  visitor.go("beliefs").press("observe-X2-1").seek(2);
  EXPECT_EQ(visitor.go("marginalize").document().step, 0);
  EXPECT_EQ(visitor.go("separate").document().step, 0);
  EXPECT_EQ(visitor.go("factorize").document().step, 4);
  EXPECT_EQ(visitor.go("beliefs").document().step, 2);
}

TEST(ComingBack, ToALessonOrASetOutlastsAReloadAndAnotherModel) {
  const lessons::Lesson& lesson = lessons::builtInLessons()[1];
  Visitor visitor(example("lateness"), "practice", {{"count", "5"}, {"seed", "week 3"}});
  visitor.seek(3).act(lessons::goToLesson(&lesson)).seek(2).go("separate").reload();
  visitor.document() = documentFor(example("asia"), {.number = 2}, visitor.document());
  EXPECT_EQ(visitor.go("practice").key("seed"), "week 3");
  EXPECT_EQ(visitor.document().step, 3);
  EXPECT_EQ(visitor.go("lessons").key("lesson"), lesson.id);
  EXPECT_EQ(visitor.document().step, 2);
  EXPECT_EQ(visitor.go("lessons").key("lesson"), "absent");
  EXPECT_EQ(visitor.document().step, 0);
}

TEST(Examples, OneThatIsWordedAsInAnEarlierReleaseIsNotCalledChanged) {
  Network old = example("lateness");
  old.variables[2].label = {"On time", "정시 운행"};
  const auto changed = [](const Network& model) {
    Document document;
    setModel(document, model);
    document.identity.original = exampleTitledAs(model);
    return isChanged(document);
  };
  EXPECT_FALSE(changed(old));
  setTable(old, 0, {0.5, 0.5});
  EXPECT_TRUE(changed(old));
}

TEST(Examples, MontyHallTellsOfDoorsAndKeepsItsStatesNames) {
  Visitor visitor(example("monty-hall"), "beliefs", {{"evidence", "F=1, H=3"}});
  EXPECT_TRUE(plainText(visitor.seek(3).scene().sentence)
                  .starts_with("Observe “Door the host opens: 3”. The chance of “Door with the car: 2” rises "
                               "from 0.3333 to 0.6667."));
  visitor.session.language = Language::Korean;
  EXPECT_TRUE(plainText(visitor.scene().sentence).starts_with("“사회자가 연 문: 3번”을 관측하면"));
}

TEST(Examples, TheBlanketOfTheFirstModelShieldsANode) {
  // X₂'s blanket is all the others.
  const Figure figure = onLateness("factorize").go("blanket").scene().figure;
  EXPECT_NE(figure.nodes[1].tone, Tone::Asked);
  EXPECT_EQ(std::ranges::count(figure.nodes, Tone::Asked, &NodeMark::tone), 1);
}

}  // namespace
}  // namespace bayesball
