// What a student can do in a lesson: predict, change a view, leave it and come back, and resume.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/app/coursework.h"
#include "core/base/strings.h"
#include "core/lessons/lesson_list.h"
#include "core/lessons/lessons.h"
#include "tests/core/lessons/learner.h"

namespace bayesball::lessons {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr NodeId kC = 2;

Learner inOwnLesson() {
  return Learner({{std::string(kOwnTextKey), R"(bayesball-lesson 1
title: Own
step: Predict
use: bishop
show: separate from=a to=b given=c
reveal: last
panels: paths
ask: Separated?
wrong: Yes
why: Think of c.
right: No
why: The descendant opens it.
step: Play
show: separate from=a to=b given="" mode=observe
at: last
try: Observe c.
step: Watch
at: 1-2
text: Look.
)"}});
}

TEST(LessonPages, NothingIsRevealedBeforeThePrediction) {
  Learner learner = inOwnLesson();
  EXPECT_TRUE(learner.scene().waits);
  for (const char* secret : {"not guaranteed", "✓", "Think of c", "a → e"})
    EXPECT_THAT(learner.page(), Not(HasSubstr(secret)));
  EXPECT_THAT(plainText(narration(learner.scene())), HasSubstr("Separated?\n· Yes\n· No"));
  learner.press("choice-0");
  for (const char* shown : {"not guaranteed", "✗ Yes", "✓ No", "Not quite. Think of c.", "a → e"})
    EXPECT_THAT(learner.page(), HasSubstr(shown));
}

TEST(LessonPages, OnlyTheFirstChoiceIsAnAnswer) {
  Learner learner = inOwnLesson();
  learner.press("choice-0").press("choice-1");
  EXPECT_THAT(learner.page(), HasSubstr("The descendant opens it."));
  ASSERT_EQ(learner.session.effects.size(), 1U);
  EXPECT_EQ(learner.session.effects[0].fields.at("correct"), "false");
  EXPECT_EQ(learner.session.effects[0].fields.at("answer"), "Yes");
}

TEST(LessonPages, AViewChangesOnlyInAStepWithATask) {
  Learner learner = inOwnLesson();
  const std::string watched = learner.goTo(2).page();
  EXPECT_EQ(learner.click(kC).page(), watched);

  const std::string before = learner.goTo(1).page();
  EXPECT_THAT(before, HasSubstr("a is independent of b"));
  EXPECT_THAT(learner.click(kC).page(), HasSubstr("a ⫫ b | c is not guaranteed"));
  EXPECT_EQ(learner.session.document.step, 1);
  EXPECT_EQ(learner.goTo(2).page(), watched);
  EXPECT_EQ(learner.goTo(1).press("lesson-reset").page(), before);
}

TEST(LessonPages, ATaskCanChangeTheLessonsModelButNotTheStudents) {
  Learner learner(
      {{std::string(kOwnTextKey),
        "bayesball-lesson 1\ntitle: T\nstep: S\nuse: lateness\nshow: equivalence\nat: last\ntry: Go."}});
  const auto firstHasParent = [&] { return !learner.scene().figure.diagram->model->dag.parents(0).empty(); };
  EXPECT_FALSE(firstHasParent());
  const Scene scene = learner.scene();
  const auto edge =
      std::ranges::find_if(scene.figure.edges, [](const EdgeMark& mark) { return mark.edge.from == 0; });
  edge->action(learner.session, {});
  EXPECT_TRUE(firstHasParent());
  EXPECT_EQ(learner.session.document.model->name(0), "p");
}

TEST(LessonPages, TheToolOpensOnTheSameQuestionAndLeadsBack) {
  Learner learner = inOwnLesson();
  learner.press("choice-1").goTo(3);
  const Document before = learner.session.document;
  learner.press("lesson-tool");
  EXPECT_EQ(learner.session.document.view, "separate");
  EXPECT_EQ(learner.session.document.step, 1);
  Scene scene = learner.scene();
  addWayBack(scene, learner.session.document.question, Language::English);
  scene.controls.front().action(learner.session, {});
  EXPECT_EQ(learner.session.document.question, before.question);
  EXPECT_EQ(learner.session.document.step, 3);
}

TEST(LessonPages, ASharedLessonHoldsNoAnswers) {
  Learner learner = inOwnLesson();
  learner.press("choice-1").goTo(1).click(kC);
  forgetWork(learner.session.document);
  EXPECT_EQ(learner.session.document.question, inOwnLesson().session.document.question);
}

Learner inQuiz(const std::string& secondQuestion, const Params& progress = {}) {
  const std::string choices = "\nright: Yes\nwhy: It is.\nwrong: No\nwhy: Look again.\n";
  Learner learner(
      Params{{std::string(kOwnTextKey),
              "bayesball-lesson 1\ntitle: Quiz\nstep: One\nuse: chain\nask: Directed?" + choices +
                  "step: Two\nask: " + secondQuestion + choices + "exercise: marginal level=1 seed=7\n"}});
  learner.session.progress = progress;
  return learner;
}

TEST(LessonAnswers, AreThereOnComingBack) {
  Learner learner = inQuiz("Acyclic?");
  learner.press("choice-1").press("choice-0").goTo(1).press("choice-0").goTo(2);
  learner.solve(
      *orAbort(readLesson(learner.session.document.question.at(std::string(kOwnTextKey)))).steps[2].exercise);
  Learner later = inQuiz("Acyclic?", learner.session.progress);
  EXPECT_THAT(later.page(), HasSubstr("Not quite. Look again."));
  EXPECT_EQ(later.goTo(2).page(), learner.page());
  EXPECT_THAT(later.goTo(3).page(), HasSubstr("You have finished"));

  later.press("lesson-afresh");
  EXPECT_THAT(later.page(), HasSubstr("Choose your prediction"));
  later.session.undo(later.session, {});
  EXPECT_THAT(later.page(), HasSubstr("Not quite. Look again."));
}

TEST(LessonAnswers, ARevisedQuestionIsOpenAgainAndTheOthersAreNot) {
  Learner learner = inQuiz("Acyclic?");
  learner.press("choice-0").goTo(1).press("choice-0");
  Learner revised = inQuiz("Connected?", learner.session.progress);
  EXPECT_THAT(revised.page(), HasSubstr("It is."));
  EXPECT_THAT(revised.goTo(1).page(), HasSubstr("Choose your prediction"));
  EXPECT_THAT(revised.goTo(3).page(), HasSubstr("2 questions are still open"));
}

TEST(LessonAnswers, Version1sMarksHoldForTheLessonThatIsOpenedNext) {
  const std::string prefix = "lesson.1.own-" + std::to_string(seedOf("Quiz")) + ".";
  Learner learner = inQuiz("Acyclic?", {{prefix + "0", "1"}, {prefix + "1", "1"}, {prefix + "2", "1"}});
  learner.session.document.question["choice-0"] = "1";
  takeAnswers(learner.session, true);
  EXPECT_THAT(learner.goTo(3).page(), HasSubstr("You have finished"));
  Learner revised = inQuiz("Connected?", learner.session.progress);
  takeAnswers(revised.session, true);
  EXPECT_THAT(revised.page(), HasSubstr("Not quite. Look again."));
  EXPECT_THAT(revised.goTo(3).page(), HasSubstr("1 question is still open"));
}

TEST(LessonPages, ChoicesCanBeOfferedInAnotherOrderAndKeepTheirAnswers) {
  const auto offering = [](const std::string& line) {
    return Learner(Params{
        {std::string(kOwnTextKey), "bayesball-lesson 1\ntitle: T\nstep: S\nuse: chain\nask: Directed?\n" +
                                       line + "\nright: Yes\nwhy: It is.\nwrong: No\nwhy: Look again."}});
  };
  Learner turned = offering("choice-order: 2, 1");
  EXPECT_THAT(turned.page(), HasSubstr("[No] [Yes]"));
  turned.session.progress = offering("").press("choice-0").session.progress;
  EXPECT_THAT(turned.page(), HasSubstr("[No] [✓ Yes*]"));
  for (const char* order : {"1", "1 1", "1 2 3", "0 1", "yes no"})
    EXPECT_EQ(offering(std::string("choice-order: ") + order).open()->problem().value().message.key,
              "lessons.bad-order");
}

TEST(LessonPages, AnExerciseLeadsBackAndOnWithoutThePlayer) {
  Learner learner = inQuiz("Acyclic?");
  std::vector<std::string> ids;
  for (const Control& action : learner.goTo(2).scene().actions) ids.push_back(action.id);
  EXPECT_THAT(ids, testing::ElementsAre("lesson-back", "check", "hint", "show-me", "lesson-on"));
  EXPECT_EQ(learner.press("lesson-back").session.document.step, 1);
  learner.goTo(2).press("show-me").press("trace-next").press("back-to-problem");
  EXPECT_EQ(learner.press("lesson-on").session.document.step, 3);
}

TEST(LessonPages, TheViewsAreWrittenInTheReadersNotation) {
  Learner learner({{"lesson", "factorization"}, {"notation", "bishop"}});
  EXPECT_THAT(learner.goTo(2).page(), HasSubstr("p(x1)"));
  EXPECT_THAT(learner.press("lesson-list").press("lesson-factorization").page(), HasSubstr("p(x1)"));
  EXPECT_EQ(learner.press("lesson-tool").session.document.question.at("notation"), "bishop");
}

/// The factor that T leaves is over V and W, and over the barren U too if that is kept.
Learner withABarrenNode(const std::string& modelKeys, const std::string& stepKeys, const char* notation) {
  const std::string text =
      "bayesball-lesson 1\ntitle: Own\nmodel: hub\n  T -> {U, V, W}; V -> Y <- W\n  question " +
      ("targets=\"Y\" " + modelKeys) + "\nend\nstep: S\nuse: hub\nshow: marginalize order=T " + stepKeys +
      "\nat: last\ntext: The widest has [[widest()]] variables.\n";
  return Learner({{std::string(kOwnTextKey), text}, {"notation", notation}});
}

TEST(LessonPages, AFactAndItsViewPruneAsTheLessonSaysInEveryNotation) {
  for (const char* notation : {"standard", "cs188"}) {
    const std::string pruned = withABarrenNode("", "", notation).page();
    EXPECT_THAT(pruned, HasSubstr("has 2 variables"));
    EXPECT_THAT(lowered(pruned), Not(HasSubstr("f1(u, v, w)")));
    for (const Learner& learner :
         {withABarrenNode("", "prune=off", notation), withABarrenNode("prune=\"off\"", "", notation),
          withABarrenNode("", "notation=cs188", notation)}) {
      EXPECT_THAT(learner.page(), HasSubstr("has 3 variables"));
      EXPECT_THAT(lowered(learner.page()), HasSubstr("f1(u, v, w)"));
    }
  }
}

TEST(LessonList, HasATileForEachLessonInItsOrderAndNoGraph) {
  const Scene scene = Learner({}).scene();
  EXPECT_EQ(scene.layout, Layout::List);
  EXPECT_EQ(scene.figure.diagram, nullptr);
  ASSERT_EQ(scene.panels.size(), 1U);
  std::string ids;
  for (const Tiles::Tile& tile : std::get<Tiles>(scene.panels[0].blocks.at(0)).tiles) ids += tile.id + " ";
  EXPECT_EQ(
      ids,
      "lesson-graphs lesson-factorization lesson-marginalization lesson-local-markov lesson-d-separation "
      "lesson-equivalence lesson-parameters lesson-iid lesson-filter lesson-markov-blanket "
      "lesson-explanation lesson-messages lesson-sampling lesson-gibbs lesson-hidden-markov "
      "lesson-simpson lesson-controls lesson-front-door lesson-counterfactuals "
      "lesson-counting lesson-hidden-variables lesson-structure ");
  EXPECT_THAT(reading::read(scene).text, HasSubstr("5. d-separation"));
}

TEST(LessonList, CountsTheFinishedLessonsOfAChapter) {
  Params progress;
  EXPECT_EQ(nextLesson(progress)->id, "graphs");
  for (const char* step : {"1", "3", "5", "8", "9"}) progress[std::string("lesson.1.graphs.") + step] = "1";
  EXPECT_EQ(nextLesson(progress)->id, "factorization");
  EXPECT_EQ(progressIn(Chapter::Graphs, progress).finished, 1);
  EXPECT_EQ(progressIn(Chapter::Graphs, progress).count, 4);
  EXPECT_EQ(progressIn(Chapter::Inference, progress).finished, 0);
}

TEST(LessonList, ShowsProgressAndResumesWhereTheLessonWasLeftOrElseAfterTheLastAnswer) {
  Learner learner({});
  EXPECT_THAT(learner.page(), HasSubstr("(start here)"));
  learner.press("lesson-start").goTo(1).press("choice-0");
  Learner nextDay({});
  nextDay.session.progress = learner.session.progress;
  EXPECT_EQ(nextDay.press("lesson-graphs").session.document.step, 2);

  learner.goTo(4).press("lesson-list");
  EXPECT_THAT(learner.page(), HasSubstr("(1 of 5 answered)"));
  learner.press("lesson-iid").press("lesson-list");
  EXPECT_EQ(learner.press("lesson-graphs").session.document.step, 4);
  learner.goTo(learner.open()->stepCount() - 1);
  EXPECT_THAT(learner.page(), HasSubstr("4 questions are still open"));
  EXPECT_EQ(learner.press("lesson-gap").session.document.step, 3);
}

TEST(LessonList, AnUnknownIdIsAnsweredWithTheKnownOnes) {
  EXPECT_FALSE(Learner(Params{{"lesson", " IID "}}).open()->problem());
  const Learner learner(Params{{"lesson", "blanket"}});
  EXPECT_TRUE(learner.open()->problem());
  EXPECT_THAT(learner.page(), HasSubstr("filter, markov-blanket"));
}

}  // namespace
}  // namespace bayesball::lessons
