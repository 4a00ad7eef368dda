#pragma once

#include <memory>

#include "core/lessons/lesson.h"
#include "core/views/kit/view.h"

// The list of lessons, and the progress that it shows.
namespace bayesball::lessons {

struct Tally {
  int done = 0;
  int asked = 0;
  int resumeAt = 0;  ///< The page after the last answer before the first gap.
  int firstGap = 0;  ///< The page of the first step that is still to be answered.

  bool finished() const { return done == asked; }
};
Tally tallyOf(const Params& progress, const Lesson& lesson);

/// Of a built-in lesson; `None` for any other.
Chapter chapterOf(const Lesson& lesson);

struct ChapterProgress {
  int finished = 0;
  int count = 0;
};
/// Counts the chapter's built-in lessons.
ChapterProgress progressIn(Chapter chapter, const Params& progress);
/// The first built-in lesson that is not finished, or null.
const Lesson* nextLesson(const Params& progress);

/// Its place among the built-in lessons, from 0; their count for any other.
int indexOf(const Lesson& lesson);
/// With its number, if it has one.
Text titleOf(const Lesson& lesson, Language language);

/// Opens a built-in lesson where the student left off; with null, the list.
Action goToLesson(const Lesson* lesson);

std::unique_ptr<Walkthrough> openLessonList(const ViewContext& context);

}  // namespace bayesball::lessons
