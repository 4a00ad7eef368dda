#include <algorithm>
#include <string>
#include <vector>

#include "core/base/strings.h"
#include "core/lessons/display.h"
#include "core/lessons/expressions.h"
#include "core/lessons/lesson.h"
#include "core/practice/generator.h"

namespace bayesball::lessons {
namespace {

Result<void> tryProse(const std::vector<Prose>& texts, const Display& display) {
  for (const Prose& prose : texts) {
    for (const Language language : {Language::English, Language::Korean}) {
      if (const Result<Text> text = fillProse(prose, display, language); !text)
        return std::unexpected(text.error());
    }
  }
  return {};
}

Result<void> tryDisplay(const Step& step) {
  const OpenedView view = openDisplay(documentOf(step.display), Language::English);
  if (!view) return atLine(view.error(), step.display.line);
  if (const std::optional<Error> problem = (*view)->problem()) return atLine(*problem, step.display.line);
  const int count = (*view)->stepCount();
  for (const int position : {step.last, step.revealed.value_or(0)}) {
    if (position != kLastStep && position >= count)
      return fail(ErrorCode::InvalidQuestion, "lessons.past-the-trace", {std::to_string(count)}, step.line);
  }
  if (!step.panels || step.panels->empty()) return {};
  std::vector<std::string> known;
  for (const int position : {0, kLastStep, step.first, step.last, step.revealed.value_or(step.last)}) {
    for (const Panel& panel : (*view)->scene(std::min(position, count - 1), {}).panels) {
      if (std::ranges::find(known, panel.id) == known.end()) known.push_back(panel.id);
    }
  }
  for (const std::string& id : *step.panels) {
    if (std::ranges::find(known, id) == known.end())
      return fail(ErrorCode::UnknownName, "lessons.unknown-panel", {id, join(known, ", ")}, step.line);
  }
  return {};
}

Result<void> tryStep(const Step& step) {
  if (step.exercise) {
    const Result<Exercise> exercise = makeExercise(*step.exercise);
    if (!exercise) return atLine(exercise.error(), step.line);
    return {};
  }
  if (Result<void> shown = tryDisplay(step); !shown) return shown;
  std::vector<Prose> texts{step.heading, step.question};
  for (const Passage& passage : step.passages) texts.push_back(passage.prose);
  for (const Choice& choice : step.choices) texts.insert(texts.end(), {choice.label, choice.why});
  for (const Prose& claim : step.checks) {
    if (Result<void> verified = verify(claim, step.display); !verified) return verified;
  }
  return tryProse(texts, step.display);
}

}  // namespace

std::optional<Error> faultIn(const Lesson& lesson, int step) {
  std::vector<Prose> closing = lesson.recap;
  closing.insert(closing.end(), {lesson.title, lesson.summary});
  const Result<void> tried = step < std::ssize(lesson.steps) ? tryStep(lesson.steps[step])
                                                             : tryProse(closing, lesson.steps.back().display);
  return tried ? std::nullopt : std::optional(tried.error());
}

}  // namespace bayesball::lessons
