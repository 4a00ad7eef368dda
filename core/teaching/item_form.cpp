// The form of the chosen item, or of the whole. What most items need is in sight, and the rest in sections.
#include <algorithm>
#include <string>
#include <utility>

#include "core/lessons/lesson.h"
#include "core/lessons/lessons.h"
#include "core/lessons/stated_terms.h"
#include "core/teaching/forms.h"
#include "core/teaching/outline_edits.h"
#include "core/teaching/wording.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/document_text.h"

namespace bayesball::teaching {
namespace {

using Sort = Item::Sort;

/// The model that was open stays a piece of work of its own.
Action opening(Document shown) {
  if (shown.view == lessons::kGraphOnly) shown = {shown.model, "factorize", shown.model->question, 0, {}};
  return [shown](Session& session, std::string_view) {
    Document& document = session.document;
    const std::string place = placeText(document);
    if (lessons::tooLargeForLesson(*document.model) ||
        writeDocumentModel(*shown.model) != writeDocumentModel(*document.model)) {
      if (document.identity.edited) session.notice = say(session.language, "app.another-model");
      openModel(document, *shown.model);
    }
    goToView(shown.view, shown.question)(session, {});
    document.step = shown.step;
    document.question[std::string(lessons::kWayBackKey)] = place;
  };
}

Controls toolsOf(const Form& form, const Posed& posed) {
  const Outline& outline = form.outline;
  const Language language = form.context.language;
  const auto tool = [&](const std::string& name, Edit edit, Text notice = {}) {
    return button("build-" + name, form.say("builder." + name),
                  form.action(std::move(edit), std::move(notice)));
  };
  Controls tools;
  for (const bool down : {false, true}) {
    Control move = tool(down ? "down" : "up", [down](Outline& now, int item, std::string_view) {
      return moveItem(now, item, down);
    });
    move.spoken = plainText(std::exchange(move.label, down ? "↓" : "↑"));
    move.enabled = canMove(outline, form.item, down);
    tools.controls.push_back(std::move(move));
  }
  std::vector<Control> more{
      tool("duplicate", [](Outline& now, int item, std::string_view) { return duplicateItem(now, item); })};
  if (canJoin(outline, form.item)) {
    more.push_back(tool(
        "join",
        [language](Outline& now, int item, std::string_view) { return joinProblem(now, item, language); },
        form.say("builder.joined")));
  }
  if (outline.items[form.item].part && !isOnlyPart(outline, form.item))
    more.push_back(
        tool("split", [](Outline& now, int item, std::string_view) { return splitOff(now, item); }));
  if (posed.shown && posed.shown->model)
    more.push_back(button("build-open-view", form.say("builder.open-view"), opening(*posed.shown)));
  tools.controls.push_back(tool(
      "delete", [](Outline& now, int item, std::string_view) { return deleteItem(now, item); },
      form.say("builder.item-deleted")));
  tools.controls.push_back(menu("build-more", form.say("app.more"), std::move(more)));
  return tools;
}

void addFault(std::vector<Block>& blocks, const Form& form, const Posed& posed) {
  if (posed.fault)
    blocks.emplace_back(callout(describe(posed.fault->message, form.context.language), Tone::Bad));
}

Text countOrNothing(int count) { return count > 0 ? Text(count) : Text(); }

/// A field has the words of one language, and those of the other would go stale unnoticed.
void noteTranslation(std::vector<Block>& blocks, const Form& form) {
  const auto translated = [](const Written& entry) { return !entry.value.korean.empty(); };
  if (std::ranges::any_of(form.entries(), translated) ||
      std::ranges::any_of(form.entries(Owner::Problem), translated))
    blocks.emplace_back(note(form.say("builder.translated"), Tone::Focus));
}

void addTermsSection(std::vector<Block>& blocks, const Form& form) {
  if (!form.outline.marked) return;
  const bool own = std::ranges::any_of(form.entries(), [](const Written& entry) {
    return lessons::isTerm(entry.keyword) && entry.keyword != "points";
  });
  if (form.addSection(blocks, "terms", own ? form.say("builder.own-terms") : Text())) addTerms(blocks, form);
}

void addWholeFields(std::vector<Block>& blocks, const Form& form) {
  blocks.emplace_back(form.prose("build-title", form.say("builder.title"), {"title"}, Owner::Item, true));
  blocks.emplace_back(form.prose("build-summary", form.say("builder.summary"), {"summary"}));
  if (!form.outline.marked) return;
  blocks.emplace_back(heading(form.say("builder.section-terms")));
  addTerms(blocks, form);
  if (!form.addSection(blocks, "students")) return;
  blocks.emplace_back(form.prose("build-ask-id", form.say("builder.ask-id"), {"ask-id"}));
  const Edit seed = [](Outline& now, int, std::string_view typed) -> Result<void> {
    put(now.front, {"seed"}, oneLine(typed));
    return {};
  };
  blocks.emplace_back(Controls{
      {}, {form.field("build-seed", form.say("builder.seed"), valueAt(form.entries(), {"seed"}), 24, seed)}});
  blocks.emplace_back(note(form.say("builder.seed-about")));
}

void addHeading(std::vector<Block>& blocks, const Form& form) {
  blocks.emplace_back(
      form.prose("build-heading", form.say("builder.heading"), {"problem"}, Owner::Problem, true));
}

void addProblemFields(std::vector<Block>& blocks, const Form& form, const Posed& posed) {
  addHeading(blocks, form);
  form.addList(blocks, "build-setting", form.say("builder.setting"), "text", Owner::Problem);
  blocks.emplace_back(note(form.say("builder.markup")));
  addFault(blocks, form, posed);
  addTermsSection(blocks, form);
  addModelSection(blocks, form);
}

void addExerciseFields(std::vector<Block>& blocks, const Form& form, const Posed& posed) {
  const bool alone = !form.outline.items[form.item].part || isOnlyPart(form.outline, form.item);
  const bool choice = commandOf(form.outline.items[form.item]).name == "choice";
  if (alone) addHeading(blocks, form);
  addQuestion(blocks, form, posed);
  blocks.emplace_back(form.prose("build-ask", form.say(choice ? "builder.question" : "builder.wording"),
                                 {"ask"}, Owner::Item, choice));
  if (choice) addOptions(blocks, form);
  addFault(blocks, form, posed);

  const int paragraphs = countOf(form.entries(), "text") + countOf(form.entries(Owner::Problem), "text");
  if (form.addSection(blocks, "setting", countOrNothing(paragraphs))) {
    form.addList(blocks, "build-setting", form.say(alone ? "builder.paragraphs" : "builder.setting"), "text",
                 Owner::Problem);
    if (!alone || countOf(form.entries(), "text") > 0)
      form.addList(blocks, "build-text", form.say("builder.own-text"), "text");
    blocks.emplace_back(note(form.say("builder.markup")));
  }
  if (form.addSection(blocks, "help",
                      countOrNothing(countOf(form.entries(), "hint") + countOf(form.entries(), "why")))) {
    form.addList(blocks, "build-hint", form.say("builder.hint"), "hint");
    blocks.emplace_back(form.prose("build-why", form.say("builder.why"), {"why", kOwnWhy}));
    for (int option = 0; option < countOf(form.entries(), kOption); ++option)
      blocks.emplace_back(form.prose("build-why-" + std::to_string(option + 1),
                                     form.say("builder.option-why", {option + 1}), {"why", option}));
  }
  addTermsSection(blocks, form);
  addModelSection(blocks, form);
}

/// A prediction begins with two options, each with the explanation that it must have.
Edit predicting(Language language) {
  return [language](Outline& now, int item, std::string_view typed) -> Result<void> {
    Entries& entries = now.items[item].entries;
    const std::string words = proseOfTyped(typed);
    put(entries, {"ask"}, words, language);
    if (countOf(entries, "ask") == 0) {
      for (Written& entry : entries) {
        const std::string& keyword = entry.keyword;
        if (keyword == "right" || keyword == "wrong" || keyword == "why" || keyword == "choice-order" ||
            keyword == "reveal" || keyword == "hint" || lessons::isTerm(keyword))
          remove(entry);
      }
    } else if (countOf(entries, kOption) == 0) {
      for (const bool right : {true, false}) {
        entries.push_back(newEntry(right ? "right" : "wrong",
                                   sayPlain(language, right ? "builder.yes" : "builder.no"),
                                   indentOf(entries[0])));
        entries.push_back(newEntry("why", sayPlain(language, "builder.see-why"), indentOf(entries[0])));
      }
    }
    return {};
  };
}

void addStepFields(std::vector<Block>& blocks, const Form& form, const Posed& posed) {
  const Language language = form.context.language;
  blocks.emplace_back(form.prose("build-heading", form.say("builder.heading"), {"step"}, Owner::Item, true));
  form.addList(blocks, "build-text", form.say("builder.paragraphs"), "text");
  blocks.emplace_back(note(form.say("builder.markup")));
  addFault(blocks, form, posed);
  addViewSettings(blocks, form);
  const int options = countOf(form.entries(), kOption);
  if (form.addSection(blocks, "prediction", countOrNothing(options))) {
    const std::string asked = typedOfProse(valueAt(form.entries(), {"ask"}, language));
    blocks.emplace_back(Controls{
        {},
        {form.field("build-ask", form.say("builder.question"), asked, kWholeWidth, predicting(language))}});
    if (options > 0) addOptions(blocks, form);
    for (int option = 0; option < options; ++option) {
      blocks.emplace_back(form.prose("build-why-" + std::to_string(option + 1),
                                     form.say("builder.option-why", {option + 1}), {"why", option},
                                     Owner::Item, true));
    }
  }
  if (options > 0) addTermsSection(blocks, form);
  addModelSection(blocks, form);
}

}  // namespace

Panel itemPanel(const Form& form, const Posed& posed) {
  if (form.item < 0) {
    Panel whole =
        panel("form", form.say(form.outline.marked ? "builder.whole-assignment" : "builder.whole-deck"));
    addWholeFields(whole.blocks, form);
    noteTranslation(whole.blocks, form);
    return whole;
  }
  const Sort sort = form.outline.items[form.item].sort;
  const std::string label = labelsOf(form.outline)[form.item];
  const char* title = label.empty()                                ? "builder.page"
                      : sort == Sort::Step && !form.outline.marked ? "builder.step"
                                                                   : "builder.problem";
  Panel made = panel("form", form.say(title, {label}), {toolsOf(form, posed)});
  made.keyBlock = 0;
  (sort == Sort::Problem    ? addProblemFields
   : sort == Sort::Exercise ? addExerciseFields
                            : addStepFields)(made.blocks, form, posed);
  noteTranslation(made.blocks, form);
  return made;
}

}  // namespace bayesball::teaching
