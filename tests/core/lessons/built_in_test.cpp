// The built-in lessons, gone through as a student would.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/base/embedded.h"
#include "core/lessons/lesson_list.h"
#include "tests/core/lessons/learner.h"
#include "tests/support/brute_force.h"

namespace bayesball::lessons {
namespace {

using testing::HasSubstr;
using testing::Not;

/// Each lesson's id, and what its English text must come to say. The numbers were worked out by hand, or are
/// those of Bishop's chapter 8, Koller and Friedman's figure 4.2, Russell and Norvig's examples, Charig's
/// kidney stones and Pearl's front door.
const std::vector<std::pair<std::string, std::vector<std::string>>>& expectations() {
  static const std::vector<std::pair<std::string, std::vector<std::string>>> all = {
      {"graphs", {"rings with probability 0.9", "from 0.2 to 0.7", "An edge is not a table"}},
      {"factorization",
       {"16 combinations", "1 + 2 + 1 + 4 = 8, against 15", "come to 0.4536", "needs 9 parameters, not 8",
        "Z = 7,201,840", "It is not Bayes’ rule"}},
      {"marginalization",
       {"oversleep with probability 0.16", "0.032 × 0.8 + 0.128 × 0.9 + 0.168 × 0.2 + 0.672 × 0.7 = 0.6448",
        "88/403 ≈ 0.2184", "win with probability 0.3552", "403/625", "403 : 222", "over 3 variables",
        "took 16 multiplications, where the full joint takes 48"}},
      {"local-markov",
       {"0.628 when the alarm rings, and 0.796", "0.88 if the alarm rang, and 0.88", "0.125"}},
      {"d-separation", {"0.5 against 0.2", "from 0.1 to about 0.2571", "about 0.1111"}},
      {"equivalence",
       {"probability 0.5625", "has 2 members", "25 DAGs on three nodes fall into 11",
        "543 on four nodes into 185"}},
      {"parameters", {"P(w | α) P(t1 | w, σ^2) P(t2 | w, σ^2)"}},
      {"iid", {"the correlation is 1/2", "so its mean is 1.5", "from 1 to 1/4", "from 0.7 to about 0.7571"}},
      {"filter", {"P(a = 1, b = 1) = 0.144", "the product is 0.1632", "passes 9 of the 25 DAGs: the 3"}},
      {"markov-blanket",
       {"The blanket is {b, c, d, e, f}", "neighbours: {B, D}", "The blanket of X, {A, B}"}},
      {"explanation", {"about 0.3014", "the burglar’s 0.2836", "the best pair has 0.4", "the total of 0.7"}},
      {"messages", {"0.63 against 0.0005", "about 0.2842", "about 0.7079"}},
      {"sampling", {"about 0.002084", "0.1 × 0.99 = 0.099"}},
      {"gibbs", {"0.01 with clouds, and 0.2 without", "the chance 1/21", "33/103"}},
      {"hidden-markov", {"about 0.8182", "about 0.8834", "about 0.1907", "about 0.3075", "about 0.3374"}},
      {"simpson",
       {"0.78 with A, and about 0.8257", "A cures about 0.8325, and is ahead of B by 0.05367",
        "B wins with about 0.8257 against 0.78", "from 0.5 to 0.3"}},
      {"controls",
       {"raises its chance by 0.1.", "the rest by 0.34", "The estimate is 0.", "from the true 0.1"}},
      {"front-door",
       {"0.8525 of the smokers", "gives 0.4525", "0.4975 if none", "by 0.08. Their ratio is 0.2"}},
      {"counterfactuals",
       {"with probability 0.6", "It is about 0.8571", "here about 0.1429", "passing by 0.53",
        "They are 0.33 and 0.15"}},
      {"counting", {"with the truth, 0.1", "0/4", "the true chance is 0.3"}},
      {"hidden-variables", {"from 0.55 to about 0.6636", "EM is stuck"}},
      {"structure", {"Given X2, the test finds no dependence", "X2 → X4 ← X3", "a class of 2 graphs"}},
  };
  return all;
}

TEST(BuiltInLessons, AreAllThereInOrder) {
  for (const EmbeddedFile& file : embeddedFiles()) {
    if (!file.path.starts_with("content/lessons/")) continue;
    const Result<Lesson> lesson = readLesson(file.text);
    ASSERT_TRUE(lesson) << file.path << ": " << describe(lesson.error(), Language::English);
  }
  ASSERT_EQ(builtInLessons().size(), expectations().size());
  for (std::size_t i = 0; i < expectations().size(); ++i)
    EXPECT_EQ(builtInLessons()[i].id, expectations()[i].first);
}

TEST(BuiltInLessons, TheFilterLessonComputesOnBishopsTable) {
  const Network& network = *builtInLessons()[8].steps[0].display.model;
  const std::vector<double> table = {.192, .144, .048, .216, .192, .064, .048, .096};
  EXPECT_THAT(oracle::mass(network, {0, 1, 2}), testing::Pointwise(testing::DoubleNear(1e-12), table));
}

// The test of each kind works these through.
TEST(BuiltInLessons, SetMoreThanTwentyExercisesOnInventedNetworks) {
  int exercises = 0;
  for (const Lesson& lesson : builtInLessons()) {
    for (const Step& step : lesson.steps) {
      if (!step.exercise || step.exercise->model) continue;
      EXPECT_NE(findKind(step.exercise->kind), nullptr) << lesson.id << ": " << step.exercise->kind;
      ++exercises;
    }
  }
  EXPECT_GT(exercises, 20);
}

const Lesson& lessonNamed(std::string_view id) {
  return *std::ranges::find(builtInLessons(), id, &Lesson::id);
}

TEST(BuiltInLessons, OfferTheRightChoiceInEveryPlaceAlike) {
  // By the number of choices, how often each place on screen has the right one.
  std::map<std::size_t, std::vector<int>> counts;
  for (const Lesson& lesson : builtInLessons()) {
    for (int page = 0; page < std::ssize(lesson.pages); ++page) {
      if (lesson.steps[lesson.pages[page].step].choices.empty()) continue;
      const Scene scene = Learner({{"lesson", lesson.id}}).goTo(page).press("choice-0").scene();
      const std::vector<Block>& blocks = scene.panels[0].blocks;
      const std::vector<Control>& choices = std::get<Controls>(blocks[blocks.size() - 2]).controls;
      counts[choices.size()].resize(choices.size());
      ++counts[choices.size()].at(std::ranges::find(choices, Tone::Good, &Control::tone) - choices.begin());
    }
  }
  ASSERT_EQ(counts.size(), 2U);
  for (const auto& [choices, places] : counts)
    EXPECT_LE(std::ranges::max(places) - std::ranges::min(places), 1) << testing::PrintToString(places);
}

TEST(BuiltInLessons, TheBallIsDrawnWhereItIsFirstSpokenOf) {
  const Scene scene = Learner(Params{{"lesson", "d-separation"}}).scene();
  ASSERT_TRUE(scene.figure.ball);
  EXPECT_EQ(scene.figure.diagram->name(scene.figure.ball->from), "a");
  EXPECT_EQ(scene.figure.diagram->name(scene.figure.ball->to), "c");
}

TEST(BuiltInLessons, APageDrawsTheSamplesThatItShows) {
  const OpenedView view = openView(views(), "lessons", {shared(Network()), {{"lesson", "sampling"}}});
  const std::string sentence = plainText(finishedScene(**view, 5).sentence);
  EXPECT_THAT(sentence, HasSubstr("100,000 weighted samples"));
}

TEST(BuiltInLessons, ExercisesAskWhatTheirLessonTaught) {
  for (const Step& step : lessonNamed("local-markov").steps) {
    if (!step.exercise) continue;
    EXPECT_EQ(orAbort(makeExercise(*step.exercise)).form, AnswerForm::Statement);
  }
  std::vector<bool> verdicts;
  for (const Step& step : lessonNamed("parameters").steps) {
    if (!step.exercise) continue;
    const Exercise exercise = orAbort(makeExercise(*step.exercise));
    EXPECT_EQ(std::ranges::count(exercise.network->variables, kFixed, &Variable::type), 1);
    verdicts.push_back(keyOf(exercise).yes.value());
  }
  EXPECT_THAT(verdicts, testing::UnorderedElementsAre(true, false));
}

class EachLesson : public testing::TestWithParam<int> {
 protected:
  static const Lesson& lesson() { return builtInLessons()[GetParam()]; }

  static std::vector<Prose> allProse() {
    std::vector<Prose> all = lesson().recap;
    all.insert(all.end(), {lesson().title, lesson().summary});
    for (const Step& step : lesson().steps) {
      all.insert(all.end(), {step.heading, step.question});
      for (const Passage& passage : step.passages) all.push_back(passage.prose);
      for (const Choice& choice : step.choices) all.insert(all.end(), {choice.label, choice.why});
    }
    return all;
  }

  /// Every page, with every choice made in turn and every exercise solved.
  static std::string goThrough(Learner& learner) {
    std::string text;
    const auto note = [&] {
      const reading::Reading page = reading::read(learner.scene());
      EXPECT_TRUE(page.idsAreUnique()) << page.text;
      text += page.text;
    };
    for (int page = 0; page < std::ssize(lesson().pages); ++page) {
      const Step& step = lesson().steps[lesson().pages[page].step];
      learner.goTo(page);
      note();
      for (std::size_t choice = 0; choice < step.choices.size(); ++choice) {
        learner.press("choice-" + std::to_string(choice));
        note();
      }
      if (step.exercise) learner.solve(*step.exercise);
    }
    learner.goTo(static_cast<int>(lesson().pages.size()));
    note();
    return text;
  }
};

TEST_P(EachLesson, HasNoFaultAndNoFalseCheck) {
  for (int step = 0; step <= std::ssize(lesson().steps); ++step) {
    if (const std::optional<Error> fault = faultIn(lesson(), step))
      ADD_FAILURE() << describe(*fault, Language::English);
  }
}

TEST_P(EachLesson, AsksForPredictionsAndEndsWithExercises) {
  const std::vector<Step>& steps = lesson().steps;
  const auto isExercise = [](const Step& step) { return step.exercise.has_value(); };
  EXPECT_THAT(steps.end() - std::ranges::find_if(steps, isExercise), testing::AnyOf(2, 3));
  EXPECT_TRUE(std::ranges::is_partitioned(steps, std::not_fn(isExercise)));
  EXPECT_GE(std::ranges::count_if(steps, [](const Step& step) { return !step.choices.empty(); }), 2);
}

TEST_P(EachLesson, IsTranslatedAndTypesNoDecimal) {
  for (const Prose& prose : allProse()) {
    // What is all mathematics needs no translation.
    const bool hasWords = testing::Matches(testing::ContainsRegex("^[A-Z][a-z.]"))(prose.words.text);
    EXPECT_TRUE(!hasWords || !prose.words.korean.empty()) << "line " << prose.line;
    for (const std::string& text : {prose.words.text, prose.words.korean})
      EXPECT_THAT(text, Not(testing::ContainsRegex("[0-9][./][0-9]"))) << "line " << prose.line;
  }
}

TEST_P(EachLesson, SaysTheRightNumbersAndCanBeFinished) {
  Learner learner({{"lesson", lesson().id}});
  const std::string text = goThrough(learner);
  for (const std::string& expected : expectations()[GetParam()].second)
    EXPECT_TRUE(text.contains(expected)) << expected;
  EXPECT_TRUE(tallyOf(learner.session.progress, lesson()).finished());
  EXPECT_THAT(learner.page(), HasSubstr("You have finished this lesson."));
}

TEST_P(EachLesson, CanBeFinishedInKorean) {
  Learner learner({{"lesson", lesson().id}}, Language::Korean);
  const std::string text = goThrough(learner);
  for (const char* stray : {" the ", "[[", "$", "\\", "lessons.", "(으)", "(가)", "(는)", "(를)", "(와)",
                            " 공이", " 공은", " 공을"})
    EXPECT_FALSE(text.contains(stray)) << stray;
  EXPECT_THAT(learner.page(), HasSubstr("이 수업을 마쳤습니다."));
}

TEST_P(EachLesson, IsADeckOfPagesThatKeepThePanelsTheyName) {
  Learner learner({{"lesson", lesson().id}});
  for (int page = 0; page < std::ssize(lesson().pages); ++page) {
    SCOPED_TRACE(page);
    const Step& step = lesson().steps[lesson().pages[page].step];
    learner.goTo(page);
    if (!step.choices.empty()) learner.press("choice-0");
    const Scene scene = learner.scene();
    EXPECT_EQ(scene.layout, scene.twin.diagram ? Layout::Pair : Layout::Page);
    EXPECT_EQ(scene.panels[0].id, step.exercise ? "problem" : "lesson");
    EXPECT_EQ(scene.actions.empty(), !step.exercise);
    EXPECT_TRUE(step.live() || scene.blanks.empty());
    if (step.panels) {
      EXPECT_EQ(scene.panels.size() > 1, !step.panels->empty());
    }
  }
}

// A page's text is about a step of its view, which it names by number.
TEST_P(EachLesson, ShowsTheSameStepsInEveryNotation) {
  const auto outline = [](const char* notation) {
    Learner learner({{"lesson", lesson().id}, {"notation", notation}});
    std::string text;
    for (int page = 0; page < std::ssize(lesson().pages); ++page) {
      learner.goTo(page);
      if (!lesson().steps[lesson().pages[page].step].choices.empty()) learner.press("choice-0");
      const Scene scene = learner.scene();
      text += "\n" + std::to_string(page) + ":";
      for (const Panel& panel : scene.panels) {
        text += " " + panel.id;
        for (const Block& block : panel.blocks) {
          if (const auto* derivation = std::get_if<Derivation>(&block))
            text += std::to_string(derivation->lines.size());
        }
      }
    }
    return text;
  };
  for (const char* notation : {"bishop", "subscript", "cs188"})
    EXPECT_EQ(outline(notation), outline("standard")) << notation;
}

TEST_P(EachLesson, WhateverATaskOffersCanBePressedAndPutBack) {
  for (int page = 0; page < std::ssize(lesson().pages); ++page) {
    if (!lesson().steps[lesson().pages[page].step].live()) continue;
    Learner fresh({{"lesson", lesson().id}});
    const reading::Reading offered = reading::read(fresh.goTo(page).scene());
    for (const auto& [id, action] : offered.actions) {
      SCOPED_TRACE(id);
      Learner learner = fresh;
      action(learner.session, "2");
      const std::string after = learner.page();
      // Where variables are functions, one click can contradict the evidence.
      EXPECT_TRUE(!after.contains("cannot be shown") || after.contains("The evidence is impossible"))
          << after;
      if (after.contains("[Put it back]")) {
        EXPECT_EQ(learner.press("lesson-reset").page(), offered.text);
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(All, EachLesson, testing::Range(0, static_cast<int>(expectations().size())));

}  // namespace
}  // namespace bayesball::lessons
