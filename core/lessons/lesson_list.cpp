#include "core/lessons/lesson_list.h"

#include <algorithm>
#include <string>
#include <utility>

#include "core/base/strings.h"
#include "core/lessons/answers.h"
#include "core/lessons/expressions.h"
#include "core/lessons/lessons.h"
#include "core/model/question.h"
#include "core/practice/response.h"
#include "core/practice/worked_trace.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/marks.h"
#include "core/views/kit/workspace.h"

namespace bayesball::lessons {
namespace {

struct ChapterLessons {
  Chapter chapter;
  std::string_view ids;  ///< Separated by spaces.
};
constexpr ChapterLessons kChapters[] = {
    {Chapter::Graphs, "graphs factorization iid filter"},
    {Chapter::Independence, "local-markov d-separation equivalence parameters markov-blanket"},
    {Chapter::Inference, "marginalization explanation messages"},
    {Chapter::Sampling, "sampling gibbs hidden-markov"},
    {Chapter::Causes, "simpson controls front-door counterfactuals"},
    {Chapter::Learning, "counting hidden-variables structure"}};

/// The most nodes that a tile has room for.
constexpr int kMostNodesOnTile = 8;

/// The lesson's first graph, with the marks that its first page gives it.
Figure emblemOf(const Lesson& lesson) {
  const Display& display = lesson.steps.front().display;
  if (display.model->size() > kMostNodesOnTile) return {};
  Figure figure = plainFigure(display.model);
  for (const auto& [key, tone] :
       {std::pair{"mark", Tone::Asked}, {"targets", Tone::Asked}, {"given", Tone::Observed}})
    markNodes(figure, readNodes(*display.model, param(display.question, key)).value_or(NodeSet()), tone);
  return figure;
}

class LessonList final : public Walkthrough {
 public:
  explicit LessonList(ViewContext context) : context_(std::move(context)) {}

  int stepCount() const override { return 1; }

  Scene scene(int /*step*/, std::string_view /*pick*/) const override {
    Scene scene;
    scene.layout = Layout::List;
    int finished = 0;
    Tiles tiles;
    for (const Lesson& lesson : builtInLessons()) {
      tiles.tiles.push_back(tileOf(lesson));
      finished += tallyOf(context_.progress, lesson).finished() ? 1 : 0;
    }
    scene.panels = {panel("lessons", say(context_.language, "view.lessons"), {std::move(tiles)})};
    scene.panels[0].untitled = true;
    scene.sentence = finished == 0 ? say(context_.language, "lessons.welcome")
                                   : say(context_.language, "lessons.progress",
                                         {finished, static_cast<int>(builtInLessons().size())});
    scene.actions = {startButton()};
    offerOwn(scene);
    return scene;
  }

 private:
  Tiles::Tile tileOf(const Lesson& lesson) const {
    const Language language = context_.language;
    const Tally tally = tallyOf(context_.progress, lesson);
    const auto words = [&](const Prose& prose) {
      return fillProse(prose, lesson.steps.back().display, language).value_or(Text());
    };
    Tiles::Tile tile{.id = "lesson-" + lesson.id,
                     .title = std::to_string(indexOf(lesson) + 1) + ". " + words(lesson.title),
                     .text = words(lesson.summary),
                     .action = goToLesson(&lesson),
                     .figure = emblemOf(lesson),
                     .done = tally.done,
                     .parts = tally.asked};
    if (tally.finished()) {
      tile.status = say(language, "lessons.finished");
      tile.tone = Tone::Good;
    } else if (tally.done > 0) {
      tile.status = say(language, "lessons.tally", {tally.done, tally.asked});
    } else if (&lesson == next_) {
      tile.status = say(language, indexOf(lesson) == 0 ? "lessons.start-here" : "lessons.up-next");
      tile.tone = Tone::Asked;
    } else {
      tile.status = say(language, "lessons.questions", {tally.asked});
    }
    return tile;
  }

  /// Opens the first lesson that is not finished, or else the first.
  Control startButton() const {
    const Lesson& lesson = next_ != nullptr ? *next_ : builtInLessons().front();
    const bool begun =
        tallyOf(context_.progress, lesson).done > 0 || context_.progress.contains(placeKey(lesson));
    const char* key = next_ == nullptr ? "lessons.review" : begun ? "lessons.resume" : "lessons.start";
    Control start = button("lesson-start", say(context_.language, key, {titleOf(lesson, context_.language)}),
                           goToLesson(&lesson));
    start.primary = true;
    return start;
  }

  void offerOwn(Scene& scene) const {
    const auto kept = context_.workspace ? context_.workspace->kept<KeptLessons>() : nullptr;
    if (!kept || kept->titles.empty()) return;
    Controls row;
    for (const auto& [id, title] : kept->titles)
      row.controls.push_back(button("open-" + id, title, emitting("open-work", {{"id", id}})));
    scene.panels.insert(scene.panels.begin(),
                        {"lessons-own", say(context_.language, "lessons.your-own"), {std::move(row)}});
  }

  ViewContext context_;
  const Lesson* next_ = nextLesson(context_.progress);
};

}  // namespace

Tally tallyOf(const Params& progress, const Lesson& lesson) {
  Tally tally;
  if (lesson.marked) {
    // Of whoever has worked on it here. Its cover leads each of them on.
    const std::string prefix = answersPrefix(lesson);
    for (auto entry = progress.lower_bound(prefix);
         entry != progress.end() && entry->first.starts_with(prefix); ++entry)
      tally.done += responseOf(readRecord(entry->second)).empty() ? 0 : 1;
    return tally;
  }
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
  for (const auto& [chapter, ids] : kChapters) {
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

void noteLeaving(Session& session) {
  const Document& document = session.document;
  if (document.view != kView.id || document.question.contains(kOwnTextKey)) return;
  for (const Lesson& lesson : builtInLessons()) {
    // Neither the first page nor the closing one is a place to go on from.
    const bool underWay = document.step > 0 && document.step < std::ssize(lesson.pages);
    if (underWay && lesson.id == lowered(trim(param(document.question, kIdKey))))
      session.progress[placeKey(lesson)] = std::to_string(document.step);
  }
}

Action goToLesson(const Lesson* lesson) {
  return [lesson](Session& session, std::string_view) {
    noteLeaving(session);
    Params question = lesson == nullptr ? Params() : Params{{std::string(kIdKey), lesson->id}};
    passNotation(session.document.question, question);
    goToView(std::string(kView.id), std::move(question))(session, {});
    if (lesson == nullptr) return;
    session.document.step =
        intParam(session.progress, placeKey(*lesson), tallyOf(session.progress, *lesson).resumeAt);
    session.progress.erase(placeKey(*lesson));
  };
}

std::unique_ptr<Walkthrough> openLessonList(const ViewContext& context) {
  return std::make_unique<LessonList>(context);
}

}  // namespace bayesball::lessons
