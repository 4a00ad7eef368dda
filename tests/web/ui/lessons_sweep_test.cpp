// Draws every page of every lesson, before and after each choice, in both languages and at three widths.
#include <gtest/gtest.h>

#include <set>
#include <string>

#include "core/lessons/lesson.h"
#include "tests/web/ui/support/sound.h"

namespace bayesball::ui {
namespace {

TEST(LessonSweep, TheList) {
  std::set<std::string> reported;
  for (const char* language : {"en", "ko"}) {
    Screen screen({{"view", "lessons"}, {"lang", language}});
    EXPECT_NE(screen.find("lesson-markov-blanket"), nullptr);
    expectSound(screen, reported);
  }
}

TEST(LessonSweep, APhoneScrollsToTheFeedbackAndBackOnTheNextPage) {
  Screen screen({{"lesson", "d-separation"}, {"step", "2"}}, kPhone);
  const auto scrolled = [&] { return screen.find("panel-all")->scrollY; };
  EXPECT_EQ(scrolled(), 0);
  screen.click("choice-0");
  EXPECT_GT(scrolled(), 0);
  screen.click("player-next");
  EXPECT_EQ(scrolled(), 0);
}

class LessonPageSweep : public testing::TestWithParam<int> {};

TEST_P(LessonPageSweep, NothingIsClippedOrOutOfBounds) {
  const lessons::Lesson& lesson = lessons::builtInLessons()[GetParam()];
  std::set<std::string> reported;
  for (const char* language : {"en", "ko"}) {
    Screen screen({{"lesson", lesson.id}, {"lang", language}});
    ASSERT_EQ(screen.app.stepCount(), std::ssize(lesson.pages) + 1);
    for (int page = 0; page < screen.app.stepCount(); ++page) {
      SCOPED_TRACE(lesson.id + " page " + std::to_string(page) + ", " + language);
      screen.app.seek(page);
      expectSound(screen, reported);
      if (page == std::ssize(lesson.pages)) continue;
      for (std::size_t choice = 0; choice < lesson.steps[lesson.pages[page].step].choices.size(); ++choice)
        expectSound(screen.click("choice-" + std::to_string(choice)), reported);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(All, LessonPageSweep, testing::Range(0, 22));

}  // namespace
}  // namespace bayesball::ui
