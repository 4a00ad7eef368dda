#include "core/teaching/adding.h"
#include "core/lessons/lesson.h"

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "core/formats/examples.h"
#include "core/inference/engine/posterior.h"
#include "core/lessons/assignment.h"
#include "core/model/edits.h"
#include "core/model/question.h"
#include "core/practice/course.h"
#include "core/practice/practice_view.h"
#include "core/teaching/fitting_exercises.h"
#include "core/teaching/outline_edits.h"
#include "core/teaching/pages.h"
#include "core/teaching/wording.h"
#include "core/views/chapter_views.h"

namespace bayesball::teaching {
namespace {

/// Appends one item to an outline, perhaps under a new problem, and returns what to call it.
using Appending = std::function<Result<Text>(Outline&)>;

/// The item is tried in a lesson of its own, so that a fault elsewhere in the draft does not keep it out.
std::optional<Error> faultInItem(const Appending& append, Purpose purpose) {
  Outline outline = readOutline(blankDraft(purpose, {}, Language::English)).value_or(Outline());
  if (const Result<Text> appended = append(outline); !appended) return appended.error();
  const Result<std::string> text = writeOutline(outline);
  if (!text) return text.error();
  const auto checked = lessons::readCheckedLesson(*text);
  if (checked) return std::nullopt;
  Error fault = checked.error();
  fault.line = fault.column = 0;
  return fault;
}

Result<void> addToDraft(Session& session, Purpose purpose, const Appending& append) {
  if (std::optional<Error> fault = faultInItem(append, purpose)) return std::unexpected(std::move(*fault));
  const Language language = session.language;
  const std::optional<Draft> before = draftFor(session.progress, purpose);
  const Draft draft = before.value_or(Draft{{}, blankDraft(purpose, session.progress, language)});
  Result<Outline> outline = readOutline(draft.text);
  if (!outline) {
    return fail(ErrorCode::Syntax, "builder.mend-first",
                {titleOf(draft.text, language), describe(outline.error(), language)});
  }
  const Result<Text> name = append(*outline);
  const Result<std::string> text = name ? writeOutline(*outline) : std::unexpected(name.error());
  if (!text) return std::unexpected(text.error());
  if (Result<lessons::Lesson> read = lessons::readLesson(*text);
      !read && read.error().code == ErrorCode::TooLarge)
    return std::unexpected(Error{ErrorCode::TooLarge, std::move(read.error().message)});

  const std::string id = rewriteDraft(session.progress, draft.id, *text);
  session.notice = say(language, purpose == Purpose::Deck ? "builder.step-added" : "builder.exercise-added",
                       {labelsOf(*outline).back(), titleOf(*text, language), *name});
  session.undo = [id, before](Session& later, std::string_view) {
    if (before) {
      rewriteDraft(later.progress, id, before->text);
    } else {
      forgetDraft(later.progress, id);
    }
  };
  return {};
}

/// Questions on one model that follow each other are the parts of one problem.
Result<Text> appendExercise(Outline& outline, const lessons::Command& command, const Network* model,
                            std::string_view wording, Language language) {
  constexpr int kMostParts = 26;
  if (const Result<std::string> written = commandText(command); !written)
    return std::unexpected(written.error());
  const Result<std::string> name = model != nullptr ? embedModel(outline, *model) : "";
  if (!name) return std::unexpected(name.error());
  std::string kind = nameOfKind(command.name, language);
  const bool titled = model != nullptr && !model->title.text.empty();
  const std::string heading = proseOf(titled ? inLanguage(model->title, language) : kind);

  const int last = static_cast<int>(outline.items.size()) - 1;
  const bool follows = model != nullptr && last >= 0 && outline.items[last].sort == Item::Sort::Exercise &&
                       outline.items[last].stage == Stage{*name, {}} &&
                       last - problemOf(outline, last).value_or(last) < kMostParts;
  if (follows) {
    ensureProblem(outline, last, heading);
  } else {
    outline.items.push_back(newProblem(heading));
  }
  outline.items.push_back(newExercise(command, *name));
  put(outline.items.back().entries, {"ask"}, wording);
  return kind;
}

/// A step of PC on the same graph, with its nodes shuffled and renamed. The true names would give the arrows
/// away, by their meaning or by another part that shows the model.
FittingExercise disguisedPcStep(FittingExercise exercise) {
  const Network& truth = *exercise.model;
  NodeSet placeOf = allNodes(truth);
  Random(truth.dag.edges().size()).shuffle(placeOf);
  const std::string letter = findVariable(truth, "V1") ? "U" : "V";
  Network disguised;
  for (NodeId node = 0; node < truth.size(); ++node)
    addVariable(disguised, {.name = letter + std::to_string(node + 1)});
  for (const Edge edge : truth.dag.edges()) disguised.dag.addEdge(placeOf[edge.from], placeOf[edge.to]);
  // Show me opens Structure, which needs tables, though its exact tests ask only the graph.
  if (!completeNumbers(disguised)) return exercise;
  const NodeId x = placeOf[nodesAt(truth, exercise.question, "x")[0]];
  const NodeId y = placeOf[nodesAt(truth, exercise.question, "y")[0]];
  exercise.question["x"] = disguised.name(std::min(x, y));
  exercise.question["y"] = disguised.name(std::max(x, y));
  exercise.model = std::make_shared<const Network>(std::move(disguised));
  return exercise;
}

Result<void> addPracticeProblem(Session& session) {
  const Result<Course> course = readCourse(session);
  if (!course) return std::unexpected(course.error());
  const int shown = intParam(session.document.question, "show", session.document.step);
  const Recipe recipe = course->recipe(std::clamp(shown, 0, course->length() - 1));
  lessons::Command command{recipe.kind,
                           {{"level", std::to_string(recipe.level)}, {"seed", std::to_string(recipe.seed)}}};
  command.settings["generator"] = std::to_string(recipe.generator);
  return addToDraft(session, Purpose::Assignment, [&](Outline& outline) {
    return appendExercise(outline, command, recipe.model.get(), {}, session.language);
  });
}

/// The keys that decide what the view shows. What was typed and is not on screen stays behind.
lessons::Command showOf(const Document& document, const View& view) {
  lessons::Command command{document.view, {}};
  for (const auto& [name, value] : document.question) {
    const Key* key = findKey(view, name);
    if (key == nullptr || (key->typed && !key->asked)) continue;
    std::string& line = command.settings[name] = value;
    std::ranges::replace_if(line, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  }
  return command;
}

}  // namespace

bool offersExercises(const View& view) {
  return view.chapter != Chapter::None || view.id == kPracticeView.id;
}

bool hasExercise(const Document& document) {
  if (document.view != kPracticeView.id)
    return std::ranges::count(chapterViews(), document.view, &View::id) > 0;
  // The builder shows answers, which a student's set does not.
  return !isForStudents(document.question) && param(document.question, "page") != "progress";
}

Result<void> addExercise(Session& session) {
  if (session.document.view == kPracticeView.id) return addPracticeProblem(session);
  const Result<std::vector<FittingExercise>> fitting = fittingExercises(session.document, session.language);
  if (!fitting) return std::unexpected(fitting.error());
  const bool disguises = fitting->front().kind == "pc-step";
  const FittingExercise best = disguises ? disguisedPcStep(fitting->front()) : fitting->front();
  return addToDraft(session, Purpose::Assignment, [&](Outline& outline) {
    Result<Text> name =
        appendExercise(outline, {best.kind, best.question}, best.model.get(), best.wording, session.language);
    if (name && (disguises || best.reduced))
      name = say(session.language, disguises ? "builder.disguised" : "builder.reduced", {*name});
    return name;
  });
}

Result<void> addStep(Session& session) {
  const Document& document = session.document;
  const auto declared = std::ranges::find(chapterViews(), document.view, &View::id);
  if (declared == chapterViews().end())
    return fail(ErrorCode::Unsupported, "lessons.cannot-show", {document.view});
  const View& view = **declared;
  // A step needs a model even where its view has one of its own.
  const Network model = view.ownModel ? loadExample(view.id).value_or(*document.model) : *document.model;
  if (const std::optional<Error> large = lessons::tooLargeForLesson(model)) return std::unexpected(*large);
  const lessons::Command command = showOf(document, view);
  const Result<std::string> show = commandText(command);
  const OpenedView opened =
      openView(chapterViews(), view.id, {document.model, command.settings, session.language});
  if (!show || !opened) return std::unexpected(show ? opened.error() : show.error());

  const int step = std::clamp(document.step, 0, (*opened)->stepCount() - 1);
  const Text name = say(session.language, "view." + document.view);
  const Text question = (*opened)->scene(step, {}).question;
  const std::string heading = proseOf(question.empty() ? name : question);
  return addToDraft(session, Purpose::Deck, [&](Outline& outline) -> Result<Text> {
    const Result<std::string> used = embedModel(outline, model);
    if (!used) return std::unexpected(used.error());
    outline.items.push_back(newStep(heading, {*used, *show}));
    if (step > 0) put(outline.items.back().entries, {"at"}, std::to_string(step + 1));
    return say(session.language, "builder.view-at", {name, step + 1});
  });
}

void showLatestItem(Session& session, std::string_view /*value*/) {
  const Result<Outline> outline = readOutline(openDraft(session.progress).value_or(Draft()).text);
  const int last = outline ? static_cast<int>(outline->items.size()) - 1 : -1;
  ask({{std::string(kPageKey), std::string(kBuildPage)}, {std::string(kItemKey), std::to_string(last)}})(
      session, {});
}

}  // namespace bayesball::teaching
