#include "core/lessons/lesson_list.h"

#include <algorithm>
#include <string>
#include <utility>

#include "core/base/strings.h"
#include "core/lessons/answers.h"
#include "core/lessons/expressions.h"
#include "core/lessons/lessons.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/workspace.h"

namespace bayesball::lessons {
namespace {

class LessonList final : public Walkthrough {
 public:
  explicit LessonList(ViewContext context) : context_(std::move(context)) {}

  int stepCount() const override { return 1; }

  Scene scene(int /*step*/, std::string_view /*pick*/) const override {
    const Language language = context_.language;
    const int count = static_cast<int>(builtInLessons().size());
    const int half = (count + 1) / 2;
    Scene scene;
    scene.panels = {
        {.id = "lessons-first", .title = say(language, "lessons.range", {1, half}), .half = true},
        {.id = "lessons-rest", .title = say(language, "lessons.range", {half + 1, count}), .half = true}};
    int finished = 0;
    for (int index = 0; const Lesson& lesson : builtInLessons()) {
      const Tally tally = tallyOf(context_.progress, lesson);
      const auto words = [&](const Prose& prose) {
        return fillProse(prose, lesson.steps.back().display, language).value_or(Text());
      };
      Paragraph title{std::to_string(index + 1) + ". " + words(lesson.title), Paragraph::Style::Heading};
      title.id = "lesson-" + lesson.id;
      title.action = goToLesson(&lesson);
      if (tally.finished()) {
        title.badge = say(language, "lessons.finished");
        title.tone = Tone::Good;
      } else if (tally.done > 0) {
        title.badge = say(language, "lessons.tally", {tally.done, tally.asked});
      } else if (finished == index) {
        title.badge = say(language, index == 0 ? "lessons.start-here" : "lessons.up-next");
      }
      std::vector<Block>& blocks = scene.panels[index < half ? 0 : 1].blocks;
      blocks.emplace_back(std::move(title));
      blocks.emplace_back(body(words(lesson.summary), Tone::Muted));
      finished += tally.finished() ? 1 : 0;
      ++index;
    }
    scene.sentence = finished == 0 ? say(language, "lessons.welcome")
                                   : say(language, "lessons.progress", {finished, count});
    offerNext(scene);
    offerOwn(scene);
    return scene;
  }

 private:
  void offerOwn(Scene& scene) const {
    const auto kept = context_.workspace ? context_.workspace->kept<KeptLessons>() : nullptr;
    if (!kept || kept->titles.empty()) return;
    Controls row;
    for (const auto& [id, title] : kept->titles)
      row.controls.push_back(button("open-" + id, title, emitting("open-work", {{"id", id}})));
    scene.panels.insert(scene.panels.begin(),
                        {"lessons-own", say(context_.language, "lessons.your-own"), {std::move(row)}});
  }

  /// The first lesson that is not finished stands beside the list, with its graph.
  void offerNext(Scene& scene) const {
    for (const Lesson& lesson : builtInLessons()) {
      const Tally tally = tallyOf(context_.progress, lesson);
      if (tally.finished()) continue;
      scene.figure = plainFigure(lesson.steps.front().display.model);
      scene.question = titleOf(lesson, context_.language);
      scene.controls = {button("lesson-start",
                               say(context_.language, tally.done == 0 ? "lessons.start" : "lessons.resume"),
                               goToLesson(&lesson))};
      scene.controls.front().primary = true;
      return;
    }
  }

  ViewContext context_;
};

}  // namespace

Tally tallyOf(const Params& progress, const Lesson& lesson) {
  Tally tally;
  for (int page = 0; page < std::ssize(lesson.pages); ++page) {
    const int step = lesson.pages[page].step;
    if (!lesson.steps[step].asks()) continue;
    const bool done = isDone(progress, lesson, step);
    if (tally.finished() && done) tally.resumeAt = page + 1;
    if (tally.finished() && !done) tally.firstGap = page;
    tally.done += done ? 1 : 0;
    ++tally.asked;
  }
  if (tally.finished()) tally.resumeAt = 0;
  return tally;
}

Chapter chapterOf(const Lesson& lesson) {
  constexpr std::pair<Chapter, std::string_view> kLessonsOf[] = {
      {Chapter::Graphs, "graphs factorization iid filter"},
      {Chapter::Independence, "local-markov d-separation equivalence parameters markov-blanket"},
      {Chapter::Inference, "marginalization"}};
  for (const auto& [chapter, ids] : kLessonsOf) {
    if (std::ranges::count(split(ids, ' '), lesson.id) > 0) return chapter;
  }
  return Chapter::None;
}

ChapterProgress progressIn(Chapter chapter, const Params& progress) {
  ChapterProgress made;
  for (const Lesson& lesson : builtInLessons()) {
    if (chapterOf(lesson) != chapter) continue;
    made.finished += tallyOf(progress, lesson).finished() ? 1 : 0;
    ++made.count;
  }
  return made;
}

const Lesson* nextLesson(const Params& progress) {
  for (const Lesson& lesson : builtInLessons()) {
    if (!tallyOf(progress, lesson).finished()) return &lesson;
  }
  return nullptr;
}

int indexOf(const Lesson& lesson) {
  return static_cast<int>(std::ranges::find(builtInLessons(), lesson.id, &Lesson::id) -
                          builtInLessons().begin());
}

Text titleOf(const Lesson& lesson, Language language) {
  const Text title = fillProse(lesson.title, lesson.steps.back().display, language).value_or(Text());
  const int index = indexOf(lesson);
  return index < std::ssize(builtInLessons()) ? say(language, "lessons.numbered", {index + 1, title}) : title;
}

Action goToLesson(const Lesson* lesson) {
  return [lesson](Session& session, std::string_view) {
    goToView("lessons", lesson == nullptr ? Params() : Params{{"lesson", lesson->id}})(session, {});
    if (lesson != nullptr) session.document.step = tallyOf(session.progress, *lesson).resumeAt;
  };
}

std::unique_ptr<Walkthrough> openLessonList(const ViewContext& context) {
  return std::make_unique<LessonList>(context);
}

}  // namespace bayesball::lessons
