// The page Build: the outline, and beside the chosen item's form its graph and its answer.
#include <algorithm>
#include <string>
#include <utility>

#include "core/base/strings.h"
#include "core/lessons/display.h"
#include "core/lessons/step_problem.h"
#include "core/practice/posed_problem.h"
#include "core/practice/response.h"
#include "core/scene/authoring.h"
#include "core/teaching/forms.h"
#include "core/teaching/outline_edits.h"
#include "core/teaching/teach_view.h"
#include "core/teaching/wording.h"
#include "core/views/kit/blocks.h"

namespace bayesball::teaching {
namespace {

using Sort = Item::Sort;

/// -1 for a line above the first item.
int itemAtLine(const Outline& outline, int line) {
  return static_cast<int>(
             std::ranges::count_if(outline.items, [&](const Item& item) { return item.line <= line; })) -
         1;
}

Text shortly(const std::string& prose) {
  constexpr std::size_t kMostLetters = 44;
  const Text text = parseProse(clipped(prose, 10 * kMostLetters));
  const std::string plain = plainText(text);
  return codePointCount(plain) > kMostLetters ? clipped(plain, kMostLetters) : text;
}

Text nameOf(const Form& form, int index) {
  const Language language = form.context.language;
  const Item& item = form.outline.items[index];
  if (item.sort != Sort::Exercise) return shortly(inLanguage(item.entries[0].value, language));
  if (isOnlyPart(form.outline, index)) return nameOf(form, index - 1);
  const std::string wording = valueAt(item.entries, {"ask"}, language);
  return wording.empty() ? nameOfKind(commandOf(item).name, language) : shortly(wording);
}

Posed posedAt(const Form& form, const lessons::CheckedLesson& checked) {
  Posed posed;
  if (form.item < 0) return posed;
  const Outline& outline = form.outline;
  const int faulty = checked.fault ? itemAtLine(outline, checked.fault->line) : -1;
  if (faulty == form.item || (faulty >= 0 && problemOf(outline, form.item) == faulty))
    posed.fault = checked.fault;
  if (!checked.lesson) return posed;
  const int line = outline.items[form.item].line;
  const auto step = std::ranges::find_if(checked.lesson->steps,
                                         [&](const lessons::Step& each) { return each.line >= line; });
  if (step == checked.lesson->steps.end()) return posed;
  posed.step = &*step;
  if (outline.items[form.item].sort == Sort::Step) {
    posed.shown = lessons::documentOf(step->display);
    posed.shown->step = step->first;
    return posed;
  }
  const auto problem = lessons::poseStep(*step, form.context.language);
  if (!problem) {
    posed.fault = problem.error();
    return posed;
  }
  posed.problem = *problem;
  WorkedExample worked = posed.problem->workedExample();
  if (!worked.view.empty())
    posed.shown = {posed.problem->exercise.network,
                   std::string(worked.view),
                   std::move(worked.question),
                   0,
                   {},
                   {},
                   {},
                   worked.table};
  return posed;
}

void showProblem(Scene& scene, Panel& side, const Form& form, const Problem& problem) {
  ProblemStatement statement = problem.asPosed();
  scene.figure = std::move(statement.figure);
  if (scene.figure.diagram && scene.figure.diagram->size() == 0) scene.figure = {};
  side.blocks = problem.wording.setting;
  side.blocks.emplace_back(body(std::move(statement.prompt)));
  for (const auto& [number, option] : problem.options()) side.blocks.emplace_back(note("· " + option));
  const Text answer = problem.explained(problem.answerBy(kNoMistake)).answer;
  side.blocks.emplace_back(callout(form.say("builder.answer", {answer}), Tone::Good));
}

void showStep(Scene& scene, Panel& side, const Form& form, const Posed& posed, const Document& shown) {
  const OpenedView view = lessons::openDisplay(shown, form.context.language);
  if (!view) return;
  Scene inner = traceScene(**view, shown.step, {});
  scene.figure = std::move(inner.figure);
  side.title = form.say("builder.on-the-slide");
  side.blocks = lessons::passagesOf(*posed.step, form.context.language).value_or(std::vector<Block>());
  if (!inner.sentence.empty()) side.blocks.emplace_back(note(std::move(inner.sentence)));
}

Panel guidePanel(const Form& form) {
  const bool marked = form.outline.marked;
  return panel("guide", form.say("builder.how-to-add"),
               {body(form.say(marked ? "builder.how-exercise" : "builder.how-step")),
                note(form.say(marked ? "builder.how-parts" : "builder.how-present")),
                note(form.say("builder.kept-here"))});
}

}  // namespace

Text pointsInWords(double points, Language language) {
  return say(language, points == 1 ? "terms.point" : "terms.points", {pointsText(points)});
}

std::vector<Block> outlineBlocks(const Form& form, const std::optional<Error>& fault,
                                 const std::function<Action(int item)>& choosing) {
  const Outline& outline = form.outline;
  const std::vector<std::string> labels = labelsOf(outline);
  const int faulty = fault && !outline.items.empty() ? itemAtLine(outline, fault->line) : -2;
  std::vector<Block> blocks;
  const auto addLine = [&](int index, std::string id, Text text, bool hasFault) {
    Paragraph line{std::move(text), Paragraph::Style::Contents};
    const bool counts =
        index < 0 || outline.items[index].sort == Sort::Problem || isAnswered(outline.items[index]);
    if (outline.marked && counts)
      line.badge = index < 0 ? pointsInWords(pointsOf(outline, index), form.context.language)
                             : pointsText(pointsOf(outline, index));
    if (hasFault) line.badge = form.say("builder.faulty");
    line.tone = hasFault ? Tone::Bad : index < 0 ? Tone::Asked : Tone::Muted;
    if (line.badge.empty()) line.tone = Tone::Plain;
    line.id = std::move(id);
    line.action = choosing(index);
    line.lit = index == form.item;
    blocks.emplace_back(std::move(line));
  };
  const std::string title = valueAt(outline.front, {"title"}, form.context.language);
  addLine(-1, "build-whole", "\t" + bold(title.empty() ? form.say("builder.untitled") : shortly(title)),
          faulty == -1);
  for (int index = 0; index < std::ssize(outline.items); ++index) {
    if (index + 1 < std::ssize(outline.items) && isOnlyPart(outline, index + 1)) continue;
    const bool only = isOnlyPart(outline, index);
    const bool inner = outline.items[index].part && !only;
    const std::string& label = labels[index];
    const Text number = inner ? toned(label, Tone::Muted) : bold(label.empty() ? "¶" : label);
    addLine(index, label.empty() ? "build-page-" + std::to_string(index) : "build-item-" + label,
            number + "\t" + nameOf(form, index), faulty == index || (only && faulty == index - 1));
  }
  return blocks;
}

Scene buildScene(const Form& form, const lessons::CheckedLesson& checked, const std::vector<Block>& status) {
  Panel outline =
      panel(std::string(kOutlinePanel), form.say(form.outline.marked ? "builder.assignment" : "builder.deck"),
            outlineBlocks(form, checked.fault, choosingItem));
  outline.blocks.emplace_back(Controls{{}, {addMenu(form)}});
  const Posed posed = posedAt(form, checked);
  if (!posed.fault) outline.blocks.insert(outline.blocks.end(), status.begin(), status.end());

  Scene scene;
  Panel side = panel("posed", form.say("builder.as-posed"));
  if (posed.problem) {
    showProblem(scene, side, form, *posed.problem);
  } else if (posed.shown && posed.step != nullptr) {
    showStep(scene, side, form, posed, *posed.shown);
  }
  if (form.item >= 0 && !posed.problem && !scene.figure.diagram) {
    // A question that cannot be posed is mended more easily with its model in sight.
    const Item& item = form.outline.items[endOf(form.outline, form.item) - 1];
    if (Result<Network> model = modelNamed(form.outline, item.stage.value_or(Stage()).model))
      scene.figure = plainFigure(std::make_shared<const Network>(std::move(*model)));
    side.blocks = {note(form.say("builder.shown-once-mended"))};
  }
  if (side.blocks.empty()) side.blocks = {note(form.say("builder.graph-alone"))};
  scene.panels = {std::move(outline), itemPanel(form, posed),
                  form.item < 0 ? guidePanel(form) : std::move(side)};
  return scene;
}

}  // namespace bayesball::teaching
