// Answers and links from version 1 of the stored formats mean what they meant.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>
#include <string>
#include <vector>

#include "core/app/coursework.h"
#include "core/base/strings.h"
#include "core/lessons/lesson_list.h"
#include "core/practice/work.h"
#include "tests/core/lessons/learner.h"

namespace bayesball::lessons {
namespace {

using testing::HasSubstr;

/// A line of the fixture.
struct Stored {
  const Lesson* lesson = nullptr;
  int step = 0;
  int page = 0;
  std::string what;
  std::vector<std::string> details;

  std::string doneKey() const { return "lesson.1." + lesson->id + "." + std::to_string(step); }

  /// A student who comes back to this step, which they had done, with the answer in the document.
  Learner comingBack(const std::string& key, const std::string& answer) const {
    Learner learner({{"lesson", lesson->id}, {key + "-" + std::to_string(step), answer}});
    learner.session.progress[doneKey()] = "1";
    takeAnswers(learner.goTo(page).session, true);
    return learner;
  }
};

std::vector<Stored> stored() {
  std::vector<Stored> all;
  std::ifstream fixture("tests/fixtures/stored/lessons-1.txt");
  for (std::string line; std::getline(fixture, line);) {
    if (line.starts_with('#')) continue;
    const std::vector<std::string_view> fields = split(line, '|');
    all.push_back({&*std::ranges::find(builtInLessons(), fields[0], &Lesson::id),
                   parseInt(fields[1]).value(),
                   parseInt(fields[2]).value(),
                   std::string(fields[3]),
                   {fields.begin() + 4, fields.end()}});
  }
  return all;
}

TEST(StoredLessons, ALinkOpensThePageThatItOpened) {
  int ends = 0;
  for (const Stored& at : stored()) {
    SCOPED_TRACE(at.doneKey());
    if (at.what == "end") {
      EXPECT_EQ(std::ssize(at.lesson->pages), at.page);
      ++ends;
      continue;
    }
    EXPECT_EQ(at.lesson->pages.at(at.page).step, at.step);
    EXPECT_EQ(at.lesson->steps.at(at.step).exercise.has_value(), at.what == "exercise");
  }
  EXPECT_EQ(ends, 10);
}

TEST(StoredLessons, APredictionIsTheSameChoiceWithTheSameVerdict) {
  int right = 0;
  for (const Stored& at : stored()) {
    if (at.what != "right" && at.what != "wrong") continue;
    SCOPED_TRACE(at.doneKey());
    const std::string& number = at.details[0];
    const Scene scene = at.comingBack("choice", number).scene();
    EXPECT_EQ(at.lesson->steps[at.step].choices.at(parseInt(number).value()).label.words.text,
              join({at.details.begin() + 1, at.details.end()}, "|"));
    const Control* choice = findControl(scene, "choice-" + number);
    ASSERT_NE(choice, nullptr);
    EXPECT_TRUE(choice->selected);
    EXPECT_EQ(choice->tone, at.what == "right" ? Tone::Good : Tone::Bad);
    right += at.what == "right" ? 1 : 0;
  }
  EXPECT_EQ(right, 33);
}

TEST(StoredLessons, AFinishedLessonStaysFinished) {
  Params progress;
  for (const Stored& at : stored()) {
    if (at.what != "text" && at.what != "end") progress[at.doneKey()] = "1";
  }
  // The first lesson that version 1 did not have.
  EXPECT_EQ(nextLesson(progress)->id, "explanation");
}

TEST(StoredLessons, ASolvedExerciseKeepsItsProblemEvenWhereTheLessonHasAnotherNow) {
  int replaced = 0;
  for (const Stored& at : stored()) {
    if (at.what != "exercise") continue;
    SCOPED_TRACE(at.doneKey());
    const Recipe& now = *at.lesson->steps[at.step].exercise;
    Work work{.recipe = {at.details[0], parseInt(at.details[1]).value(), seedOf(at.details[2]), 1, now.model},
              .seen = true,
              .checked = true,
              .solved = true,
              .tries = 1,
              .first = Work::First::Right};
    const Exercise exercise = orAbort(makeExercise(work.recipe));
    work.answer = keyOf(exercise);
    // Version 1's records name no generator.
    std::string record = writeRecord(work);
    record.replace(record.find(".-1.-1.1|"), 9, ".-1.-1|");
    Learner learner = at.comingBack("exercise", "1.0;" + record);
    EXPECT_THAT(learner.page(), HasSubstr(plainText(promptOf(exercise, Language::English))));
    EXPECT_THAT(plainText(learner.scene().sentence), testing::StartsWith("Right."));
    if (now.kind == work.recipe.kind) continue;
    ++replaced;
    EXPECT_THAT(learner.press("lesson-afresh").goTo(at.page).page(),
                HasSubstr(plainText(promptOf(orAbort(makeExercise(now)), Language::English))));
  }
  EXPECT_EQ(replaced, 4);
}

TEST(StoredLessons, APanelThatVersion1HadCanStillBeNamed) {
  for (const char* lines : {"show: beliefs\npanels: evidence", "show: junction-tree\npanels: cliques",
                            "show: separate\nat: last\npanels: rules", "show: separate\npanels: verdict"}) {
    const Result<Lesson> lesson = readLesson(
        std::string("bayesball-lesson 1\ntitle: T\nstep: S\nuse: lateness\n") + lines + "\ntext: Look.\n");
    ASSERT_TRUE(lesson.has_value()) << lines;
    EXPECT_FALSE(faultIn(*lesson, 0).has_value()) << lines;
  }
}

}  // namespace
}  // namespace bayesball::lessons
