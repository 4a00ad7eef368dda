#pragma once

#include <string>

#include "core/lessons/lesson.h"
#include "core/views/kit/session.h"

// What the progress holds of a lesson:
//   lesson.1.ID.STEP          present once the step's prediction is made, or its exercise done
//   lesson.1.ID.STEP.answer   the choice that was predicted, or the work on the exercise
//   place.1.lesson-ID         the page at which the lesson was left, until it is opened or answered again
// STEP is a number in a built-in lesson. In any other it is a fingerprint of what the step asks, so that in a
// revised lesson the questions that changed are open again, and the others keep their answers.
namespace bayesball::lessons {

std::string answersPrefix(const Lesson& lesson);
std::string answerKey(const Lesson& lesson, int step);

void markDone(Params& progress, const Lesson& lesson, int step);
bool isDone(const Params& progress, const Lesson& lesson, int step);

/// The step's exercise. Work that was begun on one which a built-in lesson has since replaced keeps its
/// problem.
Recipe exerciseAt(const Params& progress, const Lesson& lesson, int step);

std::string placeKey(const Lesson& lesson);

/// Version 1 kept the answers in the document, and marked the steps of every lesson by number. Moves both to
/// where they are kept now.
void migrateAnswers(Session& session, const Lesson& lesson);

}  // namespace bayesball::lessons
