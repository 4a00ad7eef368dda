#include <gtest/gtest.h>

#include "core/embedded.h"
#include "core/explain/catalogue.h"
#include "core/explain/lessons/lesson.h"

namespace bayesball::lessons {
namespace {

TEST(BuiltInLessons, ReadAndHaveNoFault) {
  for (const EmbeddedFile& file : embeddedFiles()) {
    if (!file.path.starts_with("content/lessons/")) continue;
    const Result<Lesson> lesson = readLesson(file.text);
    ASSERT_TRUE(lesson) << file.path << ": " << describe(lesson.error(), Language::English);
    for (int step = 0; step <= std::ssize(lesson->steps); ++step) {
      const std::optional<Error> fault = faultIn(*lesson, step);
      EXPECT_FALSE(fault) << file.path << ": " << describe(*fault, Language::English);
    }
  }
}

}  // namespace
}  // namespace bayesball::lessons
