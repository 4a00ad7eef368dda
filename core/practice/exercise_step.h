#pragma once

#include <string>

#include "core/explain/walkthrough.h"
#include "core/practice/exercise.h"

namespace bayesball {

/// One exercise as a walkthrough of one step, to stand inside a lesson: show its `scene(0, pick)` and pass on
/// `clickNode`. The student's work is kept in the document's question under `key`, and read from
/// `context.question`. Attempts count as progress and fire `answer`; the document's step, view and model are
/// never touched.
OpenedView openExercise(const ViewContext& context, const Recipe& recipe, std::string key);

/// Whether the work kept under `key` ends in a right answer.
bool exerciseSolved(const Params& question, std::string_view key);

}  // namespace bayesball
