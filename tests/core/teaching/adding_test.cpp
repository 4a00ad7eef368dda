// Make this an exercise, and Add this step.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "core/base/strings.h"
#include "core/lessons/display.h"
#include "core/practice/course.h"
#include "core/teaching/fitting_exercises.h"
#include "core/views/chapter_views.h"
#include "tests/core/teaching/instructor.h"
#include "tests/support/view_checks.h"

namespace bayesball::teaching {
namespace {

std::string kindsOf(const Instructor& instructor) {
  std::vector<std::string> kinds;
  for (const FittingExercise& candidate :
       orAbort(fittingExercises(instructor.session.document, Language::English)))
    kinds.push_back(candidate.kind);
  return join(kinds, " ");
}

/// Whether the last exercise takes this answer.
bool takes(const Instructor& instructor, const Answer& answer) {
  const lessons::Assignment assignment(instructor.lesson(), Language::English);
  const lessons::Part part = orAbort(assignment.part(assignment.partCount() - 1, ""));
  return orAbort(part.posed.problem->grade(answer)).correct;
}

Params questionOf(const Instructor& instructor) {
  return instructor.lesson()->steps.back().exercise.value().question.value();
}

const char* modelFor(std::string_view view) {
  if (view == "time") return "umbrella-world";
  return view == "plates" ? "gaussian" : view == "counterfactual" ? "firing-squad" : "lateness";
}

TEST(MakeExercise, EveryViewYieldsOneThatOpens) {
  for (const View* view : chapterViews()) {
    SCOPED_TRACE(view->id);
    Instructor instructor;
    instructor.look(modelFor(view->id), std::string(view->id)).adds(addExercise);
    EXPECT_EQ(instructor.session.document.view, view->id);
    EXPECT_TRUE(instructor.lesson()->marked);
    EXPECT_TRUE(says(instructor.notice(), "Added to “Assignment 1” as problem 1"));
    EXPECT_TRUE(says(instructor.build().press("build-item-1").page(), "Answer:"));
  }
}

TEST(MakeExercise, OnOddModelsItAddsASoundOneOrSaysWhyNot) {
  for (const Network& network :
       {example("four-cycle"), example("regression"), model(kConfounded), model("a"), Network()}) {
    for (const View* view : chapterViews()) {
      SCOPED_TRACE(std::string(view->id) + " on " + network.title.text);
      Instructor instructor;
      const std::string refusal = instructor.look(network, std::string(view->id)).refusalOf(addExercise);
      EXPECT_EQ(instructor.session.progress.empty(), !refusal.empty()) << refusal;
      if (refusal.empty()) {
        EXPECT_EQ(instructor.lesson()->steps.size(), 1U);
      }
    }
  }
}

TEST(MakeExercise, NoOtherPartGivesAStepOfPcAway) {
  Instructor instructor;
  instructor.look("sprinkler", "fit").adds(addExercise).look("sprinkler", "structure").adds(addExercise);
  EXPECT_TRUE(says(instructor.notice(), "as problem 2"));
  const std::string page = instructor.build().press("build-item-2").page();
  EXPECT_TRUE(says(page, "Answer: It becomes V"));
  EXPECT_TRUE(says(page, "with no faults"));

  Instructor typed(
      "bayesball-lesson 2\ntitle: T\npoints: 1\nproblem: P\nuse: sprinkler\n"
      "exercise: pc-step x=S y=W stage=v-structures\nexercise: separation x=S y=R\n");
  EXPECT_TRUE(says(typed.build().page(), "Problem 1a asks for a step of PC, but another part"));
}

/// v0 → v1 → …, in which each copies the one before with probability 0.9.
Network longChain(int length) {
  std::string text = "v0 {no, yes}; P(v0) = 0.5, 0.5\n";
  for (int i = 1; i < length; ++i) {
    const std::string name = "v" + std::to_string(i);
    text += name + " {no, yes}; P(" + name + " = yes | v" + std::to_string(i - 1) + ") = 0.1, 0.9\n";
  }
  return model(text);
}

TEST(MakeExercise, TakesOfALargeModelWhatTheQuestionNeeds) {
  Instructor instructor;
  const auto posedOn = [&] { return instructor.lesson()->steps.back().display.model; };
  instructor.look(longChain(20), "separate", asking("v0", "v19", "v7")).adds(addExercise);
  EXPECT_EQ(posedOn()->size(), 20);
  EXPECT_TRUE(takes(instructor, {.yes = true}));
  instructor.look(longChain(40), "marginalize", {{"targets", "v2"}, {"evidence", "v0=yes"}})
      .adds(addExercise);
  EXPECT_TRUE(says(instructor.notice(), "as much of the model as it needs"));
  EXPECT_EQ(posedOn()->size(), 3);
  EXPECT_TRUE(takes(instructor, {.number = "0.82"}));  // 0.9² + 0.1²
  EXPECT_TRUE(says(instructor.look(longChain(40), "separate", asking("v0", "v39", "")).refusalOf(addExercise),
                   "30 variables"));
}

TEST(MakeExercise, AsksTheStatementOnScreen) {
  Instructor instructor;
  instructor.look(model(kBishop), "separate", asking("a", "b", "c")).adds(addExercise);
  EXPECT_EQ(kindsOf(instructor), "separation ball reach minimal-separator smallest-separator separator");
  EXPECT_EQ(questionOf(instructor), (Params{{"x", "a"}, {"y", "b"}, {"given", "c"}}));
  EXPECT_TRUE(takes(instructor, {.yes = false}));  // Bishop, figure 8.22 (a).
  instructor.look(model(kBishop), "proofs", asking("a", "b", "f")).adds(addExercise);
  EXPECT_TRUE(takes(instructor, {.yes = true}));
}

TEST(MakeExercise, TakesTheViewsOwnChoiceWhereTheQuestionMakesNone) {
  for (const char* view : {"blanket", "local-markov"}) {
    Instructor instructor;
    instructor.look(model("a -> b -> c -> d -> e; f -> d"), view);
    const Figure figure = instructor.scene().figure;
    const auto asked = std::ranges::find(figure.nodes, Tone::Asked, &NodeMark::tone) - figure.nodes.begin();
    instructor.adds(addExercise);
    EXPECT_EQ(instructor.lesson()->steps[0].exercise.value().kind, view);
    EXPECT_EQ(questionOf(instructor)["node"], figure.diagram->name(static_cast<NodeId>(asked)));
  }
}

TEST(MakeExercise, AsksTheProbabilityOnScreen) {
  const Network test = model("d, t {no, yes}; P(d) = 0.9, 0.1; P(t = yes | d) = 0.2, 0.9");
  for (const char* view : {"marginalize", "beliefs", "junction-tree"}) {
    Instructor instructor;
    instructor.look(test, view, {{"targets", "d"}, {"evidence", "t=yes"}}).adds(addExercise);
    EXPECT_TRUE(takes(instructor, {.number = "1/3"})) << view;  // 0.09 / (0.09 + 0.18)
  }
  Instructor instructor;
  EXPECT_EQ(kindsOf(instructor.look("lateness", "marginalize")), "marginal table elimination order");
  EXPECT_TRUE(kindsOf(instructor.look("monty-hall", "beliefs")).starts_with("table"));
  instructor.look(test, "marginalize", {{"targets", ""}, {"evidence", "t=yes"}}).adds(addExercise);
  EXPECT_TRUE(takes(instructor, {.number = "0.27"}));
}

TEST(MakeExercise, AsksForTheMostProbableStates) {
  const Network test = model("d, t {no, yes}; P(d) = 0.6, 0.4; P(t = yes | d) = 0.2, 0.9");
  for (const char* view : {"most-probable", "messages"}) {
    Instructor instructor;
    instructor.look(test, view, {{"targets", "d"}, {"evidence", "t=yes"}, {"algorithm", "max-sum"}});
    EXPECT_TRUE(kindsOf(instructor).starts_with("most-probable posterior")) << view;
    EXPECT_TRUE(takes(instructor.adds(addExercise), {.cells = {"1"}})) << view;  // 0.36 against 0.12
  }
}

TEST(MakeExercise, AsksForTheMessageOnScreen) {
  const Network chain =
      model("a, b, c {no, yes}; P(a) = 0.6, 0.4; P(b = yes | a) = 0.2, 0.9; P(c = yes | b) = 0.1, 0.7");
  const Params question{{"node", "a"}, {"evidence", "c=yes"}};
  Instructor instructor;
  // No message is on the first screen, so it is the one that brings the evidence to the root.
  instructor.look(chain, "messages", question).adds(addExercise);
  EXPECT_EQ(questionOf(instructor), (Params{{"edges", "b -> a"}, {"event", "a=yes"}, {"evidence", "c=yes"}}));
  EXPECT_TRUE(takes(instructor, {.number = "0.64"}));  // 0.1 × 0.1 + 0.9 × 0.7

  std::set<std::string> asked;
  for (int step = 2; step < 12; ++step) {
    instructor.look(chain, "messages", question, step);
    Params keys = orAbort(fittingExercises(instructor.session.document, Language::English))[0].question;
    asked.insert(keys["edges"] + ": " + keys["event"]);
  }
  // All but those of a's own table, and the one that the finding sends.
  EXPECT_EQ(join({asked.begin(), asked.end()}, "; "),
            "a -> b: a=yes; a -> b: b=yes; b -> a: a=yes; b -> a: b=yes; b -> c: b=yes; b -> c: c=yes; c -> "
            "b: b=yes");
}

TEST(MakeExercise, AsksForTheExactBeliefOnALoopAndNothingOfAPicture) {
  Instructor instructor;
  instructor.look("sprinkler", "messages", {{"node", "R"}, {"evidence", "W=yes"}}, 3).adds(addExercise);
  EXPECT_TRUE(takes(instructor, {.number = "0.7079"}));
  EXPECT_TRUE(says(instructor.look("burglary", "messages", {{"subject", "picture"}}).refusalOf(addExercise),
                   "no question"));
}

TEST(MakeExercise, AsksForAStepOfSampling) {
  const Network test = model("d, t {no, yes}; P(d) = 0.9, 0.1; P(t = yes | d) = 0.2, 0.9");
  const auto by = [&](const char* method) {
    Instructor instructor;
    instructor.look(test, "sample", {{"node", "d"}, {"evidence", "t=yes"}, {"method", method}});
    return instructor;
  };
  Instructor weighing = by("likelihood-weighting").adds(addExercise);
  EXPECT_TRUE(kindsOf(weighing).starts_with("sample-weight posterior"));
  EXPECT_TRUE(takes(weighing, {.number = questionOf(weighing)["event"] == "d=yes" ? "0.9" : "0.2"}));
  Instructor gibbs = by("gibbs").adds(addExercise);
  EXPECT_TRUE(kindsOf(gibbs).starts_with("gibbs posterior"));
  EXPECT_TRUE(takes(gibbs, {.number = questionOf(gibbs)["event"] == "d=yes" ? "1/3" : "2/3"}));
  EXPECT_TRUE(kindsOf(by("rejection")).starts_with("posterior"));
}

TEST(MakeExercise, AsksAboutTheSampleOnScreenAndTheGraphBehindIt) {
  // Every row is d = yes, t = no.
  const Network sure = model("d, t {no, yes}; P(d) = 0, 1; P(t = yes | d) = 0.5, 0");
  Instructor instructor;
  instructor.look(sure, "fit", {{"node", "t"}, {"rows", "6"}, {"prior", "2"}}).adds(addExercise);
  EXPECT_EQ(kindsOf(instructor), "smoothed-estimate estimate parameters");
  EXPECT_TRUE(takes(instructor, {.number = "8/10"}));
  EXPECT_TRUE(kindsOf(instructor.look("candy", "fit", {})).starts_with("expected-count"));
  instructor.look("sprinkler", "structure", {{"rows", "50"}}).adds(addExercise);
  EXPECT_EQ(questionOf(instructor), (Params{{"x", "V3"}, {"y", "V4"}, {"stage", "v-structures"}}));
  EXPECT_TRUE(says(instructor.text(), "V4 -> V3"));
  EXPECT_TRUE(takes(instructor, {.choice = 2}));
}

TEST(MakeExercise, FiltersAtTheTimeOnScreenAsFarAsTheModelIsWrittenOut) {
  Instructor instructor;
  for (const int step : {0, 6}) {
    instructor.look("umbrella-world", "time", {{"sequence", "no, yes, yes"}}, step).adds(addExercise);
    EXPECT_TRUE(kindsOf(instructor).starts_with("filtering posterior"));
    EXPECT_TRUE(takes(instructor, {.number = "1/9"}));  // 0.1 / (0.1 + 0.8)
  }
  const Params three{{"sequence", "yes, yes, no"}, {"follow", "no"}};
  instructor.look("hmm", "time", three, 3).adds(addExercise);
  EXPECT_EQ(questionOf(instructor), (Params{{"event", "R2=no"}, {"evidence", "U1=yes, U2=yes"}}));
  EXPECT_TRUE(takes(instructor, {.number = "0.117"}));  // Russell and Norvig's second day.
  EXPECT_EQ(questionOf(instructor.look("hmm", "time", three, 5).adds(addExercise))["event"], "R3=no");

  const Network unnumbered = model(
      "was, is, seen {no, yes}; P(was) = 0.5, 0.5; P(is = yes | was) = 0.3, 0.7; P(seen = yes | is) = 0.2, "
      "0.9");
  instructor.look(unnumbered, "time", {{"slices", "(was, is)"}, {"sequence", "yes"}}).adds(addExercise);
  EXPECT_EQ(instructor.lesson()->steps.back().exercise.value().kind, "filtering");
  EXPECT_TRUE(takes(instructor, {.number = "9/11"}));
}

TEST(MakeExercise, PredictsWhereThereIsNothingToUpdateWith) {
  Instructor instructor;
  instructor.look("weather", "time", {{"task", "chain"}, {"origin", "sun"}}, 2).adds(addExercise);
  EXPECT_EQ(questionOf(instructor), (Params{{"targets", "W2"}, {"evidence", "W0=sun"}}));
  EXPECT_TRUE(takes(instructor, {.cells = {"0.63", "0.27", "0.1"}}));  // The first row of T².
  instructor.look("umbrella-world", "time", {{"sequence", "?, yes"}}).adds(addExercise);
  EXPECT_TRUE(takes(instructor, {.number = "0.5"}));
}

TEST(MakeExercise, NeverDropsAnIntervention) {
  for (const char* view : {"intervene", "marginalize", "beliefs"}) {
    Instructor instructor;
    instructor.look("kidney-stones", view, {{"targets", "Y"}, {"do", "T=A"}, {"evidence", ""}})
        .adds(addExercise);
    EXPECT_EQ(kindsOf(instructor), "causal-effect number identifiable adjustment-set") << view;
    EXPECT_TRUE(takes(instructor, {.number = "0.8325"})) << view;
    instructor.look("kidney-stones", view, {{"targets", "Y"}, {"do", "T=A"}, {"evidence", "Z=small"}});
    EXPECT_TRUE(takes(instructor.adds(addExercise), {.number = "81/87"})) << view;
  }
}

TEST(MakeExercise, AsksAboutTheEffectOnScreen) {
  Instructor instructor;
  EXPECT_TRUE(takes(instructor.look("kidney-stones", "intervene").adds(addExercise), {.number = "0.8325"}));
  EXPECT_TRUE(takes(instructor.look("kidney-stones", "adjust").adds(addExercise), {.nodes = {0}}));
  instructor.look("controls", "adjust", {{"exposure", "X"}, {"outcome", "Y"}, {"given", "A, M"}})
      .adds(addExercise);
  EXPECT_TRUE(takes(instructor, {.yes = false}));
  EXPECT_TRUE(takes(instructor.look("napkin", "identify").adds(addExercise), {.yes = true}));
  EXPECT_NE(instructor.look("controls", "adjust", {{"effect", "direct"}}).refusalOf(addExercise), "");

  instructor.look("firing-squad", "counterfactual",
                  {{"targets", "D"}, {"do", "A=no"}, {"evidence", "D=yes"}});
  EXPECT_TRUE(takes(instructor.adds(addExercise), {.number = "6/7"}));
  instructor.look("firing-squad", "counterfactual", {{"ask", "necessity"}}).adds(addExercise);
  EXPECT_TRUE(takes(instructor, {.number = "1/7"}));
  instructor.look("mediation", "counterfactual", {{"ask", "effects"}}).adds(addExercise);
  EXPECT_TRUE(takes(instructor, {.number = "0.33"}));
}

TEST(MakeExercise, WordsWhatHasNoKindOfItsOwn) {
  Instructor instructor;
  instructor.look("asia", "gaussian", {{"mean", "-1"}, {"prior", "2"}, {"noise", "4"}, {"data", "(3, 5)"}});
  EXPECT_TRUE(takes(instructor.adds(addExercise), {.number = "1.5"}));  // (−1/2 + 8/4) / (1/2 + 2/4)
  instructor.look(model("a -> c <- b; d -> a"), "moralize").adds(addExercise);
  EXPECT_TRUE(says(instructor.text(), "ask: Which nodes are neighbours of $a$ in the moral graph?"));
  EXPECT_TRUE(takes(instructor, {.nodes = {1, 2, 3}}));
}

TEST(MakeExercise, FollowsTheStepWhereEachHasAQuestionOfItsOwn) {
  Instructor instructor;
  instructor.look(model("a -> b -> c -> d"), "independences", {}, 3).adds(addExercise);
  EXPECT_EQ(questionOf(instructor), (Params{{"x", "b"}, {"y", "d"}, {"given", "c"}}));
  instructor.look("gaussian", "plates", {{"copies", "5"}}).adds(addExercise);
  EXPECT_EQ(instructor.lesson()->steps.back().display.model->size(), 6);
}

TEST(MakeExercise, TakesAPracticeProblemByItsRecipe) {
  Instructor instructor;
  instructor.look("asia", "practice", {{"kinds", "blanket"}, {"count", "3"}, {"seed", "week 2"}}, 1);
  const Recipe shown = orAbort(readCourse(instructor.session)).recipe(1);
  const Recipe added = instructor.adds(addExercise).lesson()->steps[0].exercise.value();
  EXPECT_EQ(std::tie(added.kind, added.level, added.seed, added.generator, added.model),
            std::tie(shown.kind, shown.level, shown.seed, shown.generator, shown.model));
  instructor.session.document.question["audience"] = "student";
  EXPECT_FALSE(hasExercise(instructor.session.document));
}

TEST(MakeExercise, QuestionsInARowOnOneModelAreOneProblemAndAModelIsWrittenOnce) {
  Instructor instructor;
  for (const char* id : {"lateness", "lateness", "sprinkler", "lateness"})
    instructor.look(id, "separate").adds(addExercise);
  const auto lesson = instructor.lesson();
  std::vector<std::string> labels;
  for (const lessons::Step& step : lesson->steps) labels.push_back(step.label);
  EXPECT_EQ(join(labels, " "), "1a 1b 2 3");
  EXPECT_EQ(lesson->models.size(), 2U);
}

TEST(MakeExercise, RefusesAtOnceAndChangesNothing) {
  std::string chain = "v0";
  for (int node = 1; node <= lessons::kMostNodes; ++node) chain += " -> v" + std::to_string(node);
  Instructor instructor;
  instructor.look(model(chain), "separate", asking("v0", "v30", ""));
  EXPECT_TRUE(says(instructor.refusalOf(addExercise), "up to 30 variables"));
  EXPECT_TRUE(says(instructor.refusalOf(addStep), "up to 30 variables"));
  instructor.look("lateness", "separate", {{"from", "X1"}, {"to", ""}});
  EXPECT_NE(instructor.refusalOf(addExercise), "");
  EXPECT_TRUE(instructor.session.progress.empty());

  const std::string unreadable = "bayesball-lesson 2\ntitle: Mine\npoints: 1\nnonsense\n";
  Instructor other(unreadable);
  EXPECT_TRUE(says(other.look("lateness", "separate").refusalOf(addExercise), "Line 4"));
  EXPECT_EQ(other.text(), unreadable);
}

TEST(MakeExercise, CanBeUndone) {
  Instructor instructor;
  instructor.look("lateness", "separate").adds(addExercise);
  const Action first = instructor.session.undo;
  const Params one = instructor.session.progress;
  instructor.adds(addExercise).session.undo(instructor.session, {});
  EXPECT_EQ(instructor.session.progress, one);
  first(instructor.session, {});
  EXPECT_TRUE(instructor.session.progress.empty());
}

TEST(AddStep, TheSlideShowsWhatWasOnScreen) {
  for (const View* view : chapterViews()) {
    for (const char* notation : {"standard", "subscript"}) {
      SCOPED_TRACE(std::string(view->id) + " in " + notation);
      Instructor instructor;
      instructor.look(modelFor(view->id), std::string(view->id), {{"notation", notation}}, 2).adds(addStep);
      const lessons::Step step = instructor.lesson()->steps.at(0);
      const auto shown = orAbort(lessons::openDisplay(instructor.session.document, Language::English));
      const auto slide = orAbort(lessons::openDisplay(lessons::documentOf(step.display), Language::English));
      EXPECT_EQ(step.first, std::min(2, shown->stepCount() - 1));
      EXPECT_EQ(reading::read(slide->scene(step.first, {})).text,
                reading::read(shown->scene(step.first, {})).text);
    }
  }
}

TEST(AddStep, ADeckAndAnAssignmentGrowSideBySide) {
  Instructor instructor;
  instructor.look("lateness", "marginalize", {}, 3).adds(addStep).adds(addExercise).adds(addStep);
  EXPECT_TRUE(says(instructor.notice(), "“Lecture 1” as slide 2"));
  EXPECT_TRUE(says(instructor.text(), "step: $P(X_4)$\n"));
  EXPECT_FALSE(instructor.lesson()->marked);
  EXPECT_EQ(instructor.adds(addExercise).lesson()->steps.size(), 2U);
  EXPECT_EQ(allDrafts(instructor.session.progress).size(), 2U);
}

}  // namespace
}  // namespace bayesball::teaching
