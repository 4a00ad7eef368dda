// What an item asks or shows.
#include <algorithm>
#include <string>
#include <utility>

#include "core/base/strings.h"
#include "core/practice/kinds.h"
#include "core/teaching/fitting_exercises.h"
#include "core/teaching/forms.h"
#include "core/teaching/outline_edits.h"
#include "core/teaching/wording.h"
#include "core/views/chapter_views.h"
#include "core/views/kit/blocks.h"

namespace bayesball::teaching {
namespace {

using lessons::Command;
using Sort = Item::Sort;

/// Changes the chosen exercise's first line, or the chosen step's `show`.
Edit commanding(std::function<void(Command&, std::string_view value)> change) {
  return [change = std::move(change)](Outline& now, int index, std::string_view value) -> Result<void> {
    Item& item = now.items[index];
    const bool step = item.sort == Sort::Step && item.stage;
    const std::string& old = step ? item.stage->show : item.entries[0].value.text;
    Result<Command> command = lessons::readCommand(old.empty() ? lessons::kGraphOnly : std::string_view(old));
    if (!command) return std::unexpected(command.error());
    change(*command, value);
    const Result<std::string> text = commandText(*command);
    if (!text) return std::unexpected(text.error());
    if (step) {
      item.stage->show = *text == lessons::kGraphOnly ? "" : *text;
    } else {
      rewrite(item.entries[0], *text);
    }
    return {};
  };
}

/// A key that is `required` stays when it is emptied, or the exercise would turn into a generated one.
Control keyField(const Form& form, const Command& command, const std::string& key, bool required) {
  const std::string label = "builder.key-" + key;
  const bool worded = form.outline.items[form.item].sort == Sort::Exercise && catalogue().contains(label);
  const std::string value(param(command.settings, key));
  const bool wide = key == "value" || key == "edges" || key == "joint" || key == "counts";
  const int letters = wide ? kWholeWidth : std::max(static_cast<int>(codePointCount(value)) + 4, 9);
  return form.field("build-key-" + key, worded ? form.say(label) : key, value, letters,
                    commanding([key, required](Command& now, std::string_view typed) {
                      now.settings[key] = oneLine(typed);
                      if (now.settings[key].empty() && !required) now.settings.erase(key);
                    }));
}

/// A heading that is only the name of the kind follows it.
Control kindItem(const Form& form, std::string_view kind, bool selected, Edit edit) {
  const Language language = form.context.language;
  const std::string name = nameOfKind(kind, language);
  const Edit both = [edit = std::move(edit), name, language](Outline& now, int item, std::string_view value) {
    if (isOnlyPart(now, item)) {
      Written& heading = now.items[item - 1].entries[0];
      if (inLanguage(heading.value, language) == nameOfKind(commandOf(now.items[item]).name, language)) {
        heading.value = {name, {}};
        layOutAfresh(heading, indentOf(heading));
      }
    }
    return edit(now, item, value);
  };
  return toggle("build-kind-" + std::string(kind), name, selected, form.action(both));
}

/// The kinds that fit the view in which this exercise is worked through.
std::vector<Control> fittingKinds(const Form& form, const Posed& posed, const Command& command) {
  std::vector<Control> items;
  if (!posed.shown || command.settings.contains("value")) return items;
  for (const FittingExercise& other :
       fittingExercises(*posed.shown, form.context.language).value_or(std::vector<FittingExercise>())) {
    if (other.question.contains("value")) continue;
    const bool same = other.kind == command.name;
    items.push_back(
        kindItem(form, other.kind, same, commanding([other, same](Command& now, std::string_view) {
                   if (same) return;
                   Params old = std::exchange(now, {other.kind, other.question}).settings;
                   now.settings.insert(old.extract("model"));
                   // The view knows nothing of what cannot be observed.
                   if (other.kind.ends_with("separator")) now.settings.insert(old.extract("hidden"));
                 })));
  }
  return items;
}

void addGenerated(std::vector<Block>& blocks, const Form& form, const Command& command, Controls first) {
  std::vector<Control> kinds;
  for (const Kind* kind : allKinds()) {
    const bool same = kind->id == command.name;
    kinds.push_back(kindItem(form, kind->id, same, commanding([kind, same](Command& now, std::string_view) {
                               if (same) return;
                               now.name = kind->id;
                               now.settings.emplace("seed", "1");
                               now.settings.erase("generator");
                             })));
  }
  std::vector<Control> levels;
  const int chosen = intParam(command.settings, "level", 1);
  for (int level = 1; level <= kHardestLevel; ++level) {
    const std::string number = std::to_string(level);
    levels.push_back(toggle("build-level-" + number, form.say("practice.level", {level}), level == chosen,
                            form.action(commanding([number](Command& now, std::string_view) {
                              now.settings["level"] = number;
                            }))));
  }
  first.controls[0].items = std::move(kinds);
  first.controls.insert(first.controls.begin() + 1,
                        menu("build-level", form.say("practice.level", {chosen}), std::move(levels)));
  blocks.emplace_back(std::move(first));

  const bool own = lowered(param(command.settings, "seed")) == "student";
  Controls seeds{{},
                 {button("build-another", form.say("builder.another"),
                         form.action(commanding([](Command& now, std::string_view) {
                           now.settings["seed"] =
                               std::to_string((seedOf(param(now.settings, "seed", "1")) % 1'000'000) + 1);
                         })))}};
  seeds.controls[0].enabled = !own;
  if (form.outline.marked) {
    seeds.controls.push_back(toggle("build-own-problem", form.say("builder.own-problem"), own,
                                    form.action(commanding([own](Command& now, std::string_view) {
                                      now.settings["seed"] = own ? "1" : "student";
                                    }))));
  }
  blocks.emplace_back(std::move(seeds));
}

}  // namespace

void addQuestion(std::vector<Block>& blocks, const Form& form, const Posed& posed) {
  const Command command = commandOf(form.outline.items[form.item]);
  const Kind* kind = findKind(command.name);
  const Text name = nameOfKind(command.name, form.context.language);
  Controls first{{}, {menu("build-kind", name, {})}};
  first.controls[0].spoken = plainText(form.say("builder.kind", {name}));
  if (form.outline.marked) first.controls.push_back(pointsField(form));

  const bool seeded = command.settings.contains("level") || command.settings.contains("seed");
  const bool modelless = form.outline.items[form.item].stage.value_or(Stage()).model.empty();
  if (kind != nullptr && kind->pose != nullptr && !hasOwnQuestion(command) &&
      (seeded || modelless || !kind->questionKeys.empty()))
    return addGenerated(blocks, form, command, std::move(first));
  first.controls[0].items = fittingKinds(form, posed, command);
  if (first.controls[0].items.size() < 2) {
    first.controls.erase(first.controls.begin());
    first.label = bold(name) + (first.controls.empty() ? "" : " ·");
  }
  blocks.push_back(first.controls.empty() ? Block(body(first.label)) : Block(first));

  std::vector<std::string> keys;
  const auto addKey = [&](std::string_view key) {
    // A question may spell these two as the views do.
    const std::string_view alias = key == "x" ? "from" : key == "y" ? "to" : key;
    if (command.settings.contains(alias)) key = alias;
    if (!key.empty() && key != "model" && std::ranges::count(keys, key) == 0) keys.emplace_back(key);
  };
  const std::vector<std::string_view> needed = split(kind != nullptr ? kind->questionKeys : "", ' ');
  const std::vector<std::string_view> optional = split(kind != nullptr ? kind->optionalKeys : "", ' ');
  std::ranges::for_each(needed, addKey);
  std::ranges::for_each(optional, addKey);
  for (const auto& [key, value] : command.settings) addKey(key);
  Controls fields;
  for (const std::string& key : keys) {
    const bool required =
        key == "from" || key == "to" || std::ranges::count(needed, key) > std::ranges::count(optional, key);
    fields.controls.push_back(keyField(form, command, key, required));
  }
  if (!keys.empty()) blocks.emplace_back(std::move(fields));
  if (command.settings.contains("value"))
    blocks.emplace_back(note(form.say(command.name == "set" ? "builder.set-about" : "builder.number-about")));
}

void addViewSettings(std::vector<Block>& blocks, const Form& form) {
  const std::string show = form.outline.items[form.item].stage.value_or(Stage()).show;
  const Command command =
      lessons::readCommand(show.empty() ? lessons::kGraphOnly : std::string_view(show)).value_or(Command());
  const auto view = std::ranges::find(chapterViews(), command.name, &View::id);
  const bool known = view != chapterViews().end();
  if (!form.addSection(blocks, "view", form.say(known ? "view." + command.name : "builder.view-graph")))
    return;

  Controls fields;
  std::vector<std::string> keys{"mark", "given", "tables"};
  if (known) {
    const Edit position = [](Outline& now, int item, std::string_view typed) -> Result<void> {
      put(now.items[item].entries, {"at"}, oneLine(typed));
      return {};
    };
    const std::string at = valueAt(form.entries(), {"at"});
    blocks.emplace_back(
        Controls{{}, {form.field("build-at", form.say("builder.at"), at.empty() ? "1" : at, 6, position)}});
    blocks.emplace_back(note(form.say("builder.at-about")));
    keys.clear();
    for (const Key& key : (*view)->keys) {
      if (key.asked && key.type != Key::Type::Choice) keys.emplace_back(key.name);
    }
  }
  for (const auto& [key, value] : command.settings) {
    if (std::ranges::count(keys, key) == 0) keys.push_back(key);
  }
  for (const std::string& key : keys) fields.controls.push_back(keyField(form, command, key, false));
  if (!keys.empty()) blocks.emplace_back(std::move(fields));
}

void addOptions(std::vector<Block>& blocks, const Form& form) {
  const Language language = form.context.language;
  const int count = countOf(form.entries(), kOption);
  for (int option = 0; option <= count; ++option) {
    const Written* entry = entryAt(form.entries(), {kOption, option});
    const std::string number = std::to_string(option + 1);
    const Edit word = [option, language](Outline& now, int item, std::string_view typed) -> Result<void> {
      Item& own = now.items[item];
      const int before = countOf(own.entries, kOption);
      const std::string words = proseOfTyped(typed);
      const Written* old = entryAt(own.entries, {kOption, option});
      if (words.empty() && old != nullptr && (language == Language::English || old->value.korean.empty()))
        put(own.entries, {"why", option}, {});
      put(own.entries, {kOption, option}, words, language);
      const int after = countOf(own.entries, kOption);
      if (after != before) put(own.entries, {"choice-order"}, {});
      if (after > before && own.sort == Sort::Step)
        put(own.entries, {"why", after - 1}, sayPlain(language, "builder.see-why"));
      return {};
    };
    const Edit judge = [option](Outline& now, int item, std::string_view) -> Result<void> {
      if (Written* judged = entryAt(now.items[item].entries, {kOption, option})) {
        judged->keyword = judged->keyword == "right" ? "wrong" : "right";
        layOutAfresh(*judged, indentOf(*judged));
      }
      return {};
    };
    const bool right = entry != nullptr && entry->keyword == "right";
    Control mark = toggle("build-right-" + number, right ? "✓" : "✗", right, form.action(judge));
    mark.spoken = plainText(form.say("builder.option-is-right", {option + 1}));
    mark.tone = right ? Tone::Good : Tone::Muted;
    mark.enabled = entry != nullptr;
    Control text =
        form.field("build-option-" + number, {},
                   typedOfProse(valueAt(form.entries(), {kOption, option}, language)), kWholeWidth, word);
    text.spoken = plainText(form.say("builder.option", {option + 1}));
    blocks.emplace_back(Controls{{}, {std::move(mark), std::move(text)}});
  }
}

}  // namespace bayesball::teaching
