#include "core/app/home_chapters.h"

#include <algorithm>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include "core/app/navigation.h"
#include "core/app/views.h"
#include "core/lessons/lesson_list.h"
#include "core/lessons/lessons.h"
#include "core/practice/practice_view.h"
#include "core/scene/narrator.h"
#include "core/teaching/pages.h"
#include "core/views/kit/blocks.h"

namespace bayesball {
namespace {

constexpr std::size_t kMostLinks = 2;

/// As the header does it, with the model that is open.
Action switchTo(std::string_view view) {
  return [view](Session& session, std::string_view value) {
    if (const Action go = switchingView(session.document, view)) go(session, value);
  };
}

Figure sketch(std::initializer_list<Point> points, std::initializer_list<Edge> edges) {
  Diagram diagram;
  for (const Point at : points)
    diagram.shapes.push_back({.name = std::to_string(diagram.size() + 1), .at = at, .nameless = true});
  for (const Edge edge : edges) diagram.links.push_back({edge});
  return plainFigure(std::move(diagram));
}

void illustrate(Tiles::Tile& tile, Chapter chapter) {
  if (chapter == Chapter::Graphs) {
    tile.figure = sketch({{0, 0}, {0, 100}, {120, 0}, {120, 100}}, {{0, 1}, {1, 3}, {2, 3}});
    tile.figure.nodes[3].tone = Tone::Asked;
  } else if (chapter == Chapter::Independence) {
    tile.figure = sketch({{0, 0}, {150, 0}, {75, 100}}, {{0, 2}, {1, 2}});
    tile.figure.nodes[2].shaded = true;
    tile.figure.waiting = {{0, 2}};
  } else if (chapter == Chapter::Inference) {
    tile.emblem = math::row(
        {math::toned(math::bigOperator("∑", nameFormula("x1")), Tone::Focus), math::bigOperator("∏", {})});
  } else if (chapter == Chapter::Sampling) {
    tile.figure = sketch({{0, 0}, {90, 0}, {180, 0}, {0, 100}, {90, 100}, {180, 100}},
                         {{0, 1}, {1, 2}, {0, 3}, {1, 4}, {2, 5}});
    tile.figure.nodes[2].tone = Tone::Asked;
    for (const NodeId seen : {3, 4, 5}) tile.figure.nodes[seen].shaded = true;
  } else if (chapter == Chapter::Causes) {
    tile.figure = sketch({{75, 0}, {0, 100}, {150, 100}}, {{0, 1}, {0, 2}, {1, 2}});
    tile.figure.nodes[1].tone = Tone::Goal;
    tile.figure.edges = {{.edge = {0, 1}, .tone = Tone::Goal, .cut = true}};
  } else if (chapter == Chapter::Learning) {
    tile.figure = sketch({{0, 0}, {150, 0}, {75, 100}}, {{0, 2}, {1, 2}});
    tile.figure.edges = {{.edge = {1, 2}, .tone = Tone::Asked},
                         {.edge = {0, 1}, .faded = true, .undirected = true, .dashed = true}};
  }
}

/// The chapter's first lesson that is not finished, or else its first; null if it has none.
const lessons::Lesson* lessonToOpen(Chapter chapter, const Params& progress) {
  const lessons::Lesson* first = nullptr;
  for (const lessons::Lesson& lesson : lessons::builtInLessons()) {
    if (lessons::chapterOf(lesson) != chapter) continue;
    if (!lessons::tallyOf(progress, lesson).finished()) return &lesson;
    if (first == nullptr) first = &lesson;
  }
  return first;
}

Tiles::Tile tileOf(Chapter chapter, const ViewContext& context) {
  const Language language = context.language;
  const std::string id(chapterId(chapter));
  const auto [finished, count] = lessons::progressIn(chapter, context.progress);
  Tiles::Tile tile{.id = "home-" + id,
                   .title = say(language, "chapter." + id),
                   .text = say(language, "home.about-" + id),
                   .done = finished,
                   .parts = count,
                   .tone = finished == count ? Tone::Good : Tone::Muted};
  if (count > 0)
    tile.status = say(language, finished > 0 ? "home.finished" : "home.lessons", {count, finished});
  illustrate(tile, chapter);
  for (const View* view : views()) {
    if (view->chapter != chapter || tile.links.size() == kMostLinks) continue;
    const std::string name(view->id);
    tile.links.push_back(button("home-view-" + name, say(language, "view." + name), switchTo(view->id)));
  }
  const lessons::Lesson* lesson = lessonToOpen(chapter, context.progress);
  tile.action = lesson != nullptr ? lessons::goToLesson(lesson) : tile.links.front().action;
  return tile;
}

Controls waysOn(const ViewContext& context) {
  const Language language = context.language;
  Controls row;
  if (const lessons::Lesson* next = lessons::nextLesson(context.progress)) {
    const bool begun = lessons::indexOf(*next) > 0 || lessons::tallyOf(context.progress, *next).done > 0;
    row.controls.push_back(
        button("home-continue",
               say(language, begun ? "home.continue" : "home.begin", {lessons::titleOf(*next, language)}),
               lessons::goToLesson(next)));
    row.controls.back().tone = Tone::Asked;
  }
  row.controls.push_back(button("home-lessons", say(language, "view.lessons"), lessons::goToLesson(nullptr)));
  row.controls.push_back(button("home-practice", say(language, "view.practice"), switchTo(kPracticeView.id)));
  row.controls.push_back(
      button("home-instructors", say(language, "view.teach"), switchTo(teaching::kViewId)));
  return row;
}

}  // namespace

Panel chaptersPanel(const ViewContext& context) {
  Tiles tiles;
  for (int number = static_cast<int>(Chapter::Graphs); number <= static_cast<int>(Chapter::Learning);
       ++number) {
    const auto chapter = static_cast<Chapter>(number);
    if (std::ranges::count(views(), chapter, &View::chapter) > 0)
      tiles.tiles.push_back(tileOf(chapter, context));
  }
  Panel chapters =
      panel("chapters", say(context.language, "home.chapters"), {std::move(tiles), waysOn(context)});
  chapters.untitled = true;
  return chapters;
}

}  // namespace bayesball
