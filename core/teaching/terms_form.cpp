// How an item is marked, which model it has, and each student's own numbers in that model.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <utility>

#include "core/base/strings.h"
#include "core/model/definitions.h"
#include "core/model/parameters.h"
#include "core/model/question.h"
#include "core/scene/numbers.h"
#include "core/teaching/forms.h"
#include "core/teaching/outline_edits.h"
#include "core/teaching/wording.h"
#include "core/views/kit/blocks.h"

namespace bayesball::teaching {
namespace {

using Sort = Item::Sort;

/// With no `fixed` value it takes the control's. An empty one leaves the term to the problem or the whole.
Edit stating(std::string_view keyword, std::optional<std::string> fixed = {}) {
  return [keyword, fixed = std::move(fixed)](Outline& now, int item, std::string_view typed) -> Result<void> {
    Entries& entries = item < 0 ? now.front : now.items[item].entries;
    const std::string value = fixed.value_or(oneLine(halfWidth(typed)));
    put(entries, {keyword, std::max(0, countOf(entries, keyword) - 1)}, value);
    if (value.empty() && item >= 0 && isOnlyPart(now, item)) put(now.items[item - 1].entries, {keyword}, {});
    return {};
  };
}

struct TermChoice {
  std::string_view keyword;
  std::string_view usual;
  std::string_view values;  ///< Separated by spaces.
};
constexpr TermChoice kChoices[] = {{"attempts", "3", "1 2 3 5 10 unlimited"},
                                   {"hints", "open", "open closed"},
                                   {"solutions", "after", "open after closed"},
                                   {"partial-credit", "on", "on off"}};

Control termMenu(const Form& form, const TermChoice& term) {
  const std::string keyword(term.keyword);
  const auto named = [&](std::string_view value) {
    const std::string key = "builder." + keyword + "-" + lowered(value);
    return catalogue().contains(key) ? form.say(key) : form.say("builder." + keyword, {clipped(value, 12)});
  };
  const bool own = form.item < 0 || countOf(form.entries(), keyword) > 0;
  const std::string stated = termOf(form.outline, form.item, keyword);
  const std::string value = lowered(stated.empty() ? term.usual : std::string_view(stated));
  std::vector<Control> items;
  if (form.item >= 0)
    items.push_back(toggle("build-" + keyword + "-inherit", form.say("builder.inherit"), !own,
                           form.action(stating(term.keyword, ""))));
  for (const std::string_view offered : split(term.values, ' ')) {
    items.push_back(toggle("build-" + keyword + "-" + std::string(offered), named(offered),
                           own && offered == value,
                           form.action(stating(term.keyword, std::string(offered)))));
  }
  return menu("build-" + keyword, own ? named(value) : toned(named(value), Tone::Muted), std::move(items));
}

/// The words of `draw: what from low to high by step`, as they were typed.
struct NumberRange {
  std::string what;
  std::string ends[3];

  explicit NumberRange(std::string_view text) {
    constexpr std::string_view kWords[] = {" from ", " to ", " by "};
    const std::size_t start = lowered(text).rfind(kWords[0]);
    for (int part = 2; part >= 0 && start != std::string::npos; --part) {
      const std::size_t at = lowered(text).find(kWords[part], start);
      if (at == std::string::npos) continue;
      ends[part] = trim(text.substr(at + kWords[part].size()));
      text = text.substr(0, at);
    }
    what = trim(text);
  }
  std::string text() const {
    return what + " from " + ends[0] + " to " + ends[1] + (ends[2].empty() ? "" : " by " + ends[2]);
  }
};

std::vector<Written*> drawsFor(Outline& outline, const std::string& model) {
  std::vector<Written*> draws = allEntries(outline);
  std::erase_if(draws,
                [&](const Written* entry) { return entry->keyword != "draw" || entry->model != model; });
  return draws;
}

/// A little to each side of the value, in round numbers, and strictly between `least` and `most` if it can
/// be.
std::string rangeAround(const std::string& what, double value, double least, double most) {
  const double size = std::min(std::abs(value - least), std::abs(most - value));
  const double step = size > 0 && size < 0.05 ? std::pow(10, std::floor(std::log10(size) + 1e-9) - 1) : 0.01;
  const double reach = size > 0 ? std::min(size / 2, std::max(0.1, std::abs(value) / 10)) : 0.1;
  const double low =
      std::max(std::ceil(((value - reach) / step) - 1e-6), std::floor((least / step) + 1e-6) + 1);
  const double high =
      std::min(std::floor(((value + reach) / step) + 1e-6), std::ceil((most / step) - 1e-6) - 1);
  return what + " from " + decimalText(low * step, 8) + " to " + decimalText(high * step, 8);
}

Control drawItem(const Form& form, const std::string& model, std::string id, const std::string& text) {
  const Edit add = [model, text](Outline& now, int, std::string_view) -> Result<void> {
    const auto isIt = [&](const Written* draw) {
      return NumberRange(draw->value.text).what == NumberRange(text).what;
    };
    if (std::ranges::any_of(drawsFor(now, model), isIt)) return {};
    // Writing puts it after its model.
    now.front.push_back(newEntry("draw", text));
    now.front.back().model = model;
    if (now.ambiguous == model) return fail(ErrorCode::Unsupported, "builder.ambiguous-model", {model});
    return {};
  };
  return button("build-draw-" + std::move(id), NumberRange(text).what, form.action(add));
}

/// The last entry of a row takes up the difference, or the one before it if the last is drawn.
std::vector<Control> entryItems(const Form& form, const std::string& name, const Network& model,
                                NodeId node) {
  constexpr std::size_t kMostOffered = 64;
  const Factor& table = *model.tables[node];
  const auto states = static_cast<std::size_t>(model.stateCount(node));
  std::vector<Control> items;
  for (std::size_t cell = 0; states > 1 && cell < std::min(table.values.size(), kMostOffered); ++cell) {
    const std::size_t last = cell - (cell % states) + states - 1;
    const double room = table.values[cell] + table.values[cell == last ? last - 1 : last];
    if (room <= 0) continue;
    const std::vector<int> at = statesOfCell(table.sizes, cell);
    Evidence given;
    for (std::size_t i = 0; i + 1 < at.size(); ++i) {
      if (!model.variables[table.scope[i]].isFixed()) given.push_back({table.scope[i], at[i]});
    }
    const std::string what = "P(" + writeEvidence(model, {{node, at.back()}}) + (given.empty() ? "" : " | ") +
                             writeEvidence(model, given) + ")";
    items.push_back(drawItem(form, name, std::to_string(node) + "-" + std::to_string(cell),
                             rangeAround(what, table.values[cell], 0, room)));
  }
  return items;
}

Control drawMenu(const Form& form, const std::string& name, const Network& model) {
  std::vector<Control> items;
  const std::vector<NamedParameter> parameters = parametersOf(model);
  for (const int index : parametersInUse(model)) {
    const auto& [what, value] = parameters[index];
    const Interval range = rangeOf(model, index, std::max(1.0, 2 * std::abs(value)));
    items.push_back(drawItem(form, name, what, rangeAround(what, value, range.low, range.high)));
  }
  for (NodeId node = 0; node < model.size(); ++node) {
    std::vector<Control> entries = model.tables[node] && formOf(model, model.tables[node]) == nullptr
                                       ? entryItems(form, name, model, node)
                                       : std::vector<Control>();
    if (!entries.empty())
      items.push_back(menu("build-table-" + std::to_string(node),
                           form.say("builder.table-of", {model.name(node)}), std::move(entries)));
  }
  return menu("build-draw", form.say("builder.add-draw"), std::move(items));
}

void addDraw(std::vector<Block>& blocks, const Form& form, const std::string& model, std::size_t nth,
             const NumberRange& range) {
  const auto changing = [&](int part) -> Edit {
    return [model, nth, part](Outline& now, int, std::string_view typed) -> Result<void> {
      const std::vector<Written*> draws = drawsFor(now, model);
      if (nth >= draws.size()) return {};
      NumberRange changed(draws[nth]->value.text);
      if (part >= 0) changed.ends[part] = oneLine(halfWidth(typed));
      if (part >= 0 && part < 2 && changed.ends[part].empty())
        return fail(ErrorCode::Syntax, "builder.not-empty");
      rewrite(*draws[nth], part < 0 ? "" : changed.text());
      return {};
    };
  };
  const std::string id = "build-range-" + std::to_string(nth + 1) + "-";
  Controls row;
  for (int part = 0; const std::string name : {"from", "to", "by"}) {
    row.controls.push_back(
        form.field(id + name, form.say("builder.draw-" + name), range.ends[part], 6, changing(part)));
    row.controls.back().spoken = range.what + ": " + plainText(row.controls.back().label);
    ++part;
  }
  row.controls.push_back(button(id + "remove", form.say("builder.remove"),
                                form.action(changing(-1), form.say("builder.draw-removed"))));
  blocks.emplace_back(body(range.what));
  blocks.emplace_back(std::move(row));
}

/// With no name, the model that is open in the views.
Edit modelling(std::optional<std::string> name, std::shared_ptr<const Network> open) {
  return [name = std::move(name), open = std::move(open)](Outline& now, int item,
                                                          std::string_view) -> Result<void> {
    if (!now.ambiguous.empty())
      return fail(ErrorCode::Unsupported, "builder.ambiguous-model", {now.ambiguous});
    const Result<std::string> model = name ? *name : embedModel(now, *open);
    if (!model) return std::unexpected(model.error());
    for (int index = item; index < endOf(now, item); ++index) {
      if (std::optional<Stage>& stage = now.items[index].stage) stage->model = *model;
    }
    return {};
  };
}

}  // namespace

Control pointsField(const Form& form) {
  const std::string points = termOf(form.outline, form.item, "points");
  const bool one = form.item >= 0 && form.outline.items[form.item].sort != Sort::Problem;
  return form.field("build-points", form.say(one ? "builder.points" : "builder.points-each"),
                    points.empty() ? "1" : points, 5, stating("points"));
}

void addTerms(std::vector<Block>& blocks, const Form& form) {
  Controls menus;
  for (const TermChoice& term : kChoices) menus.controls.push_back(termMenu(form, term));
  blocks.emplace_back(std::move(menus));
  Controls fields;
  if (form.item < 0 || form.outline.items[form.item].sort != Sort::Exercise)
    fields.controls.push_back(pointsField(form));
  fields.controls.push_back(form.field("build-tolerance", form.say("builder.tolerance"),
                                       termOf(form.outline, form.item, "tolerance"), 7,
                                       stating("tolerance")));
  blocks.emplace_back(std::move(fields));
  blocks.emplace_back(note(form.say("builder.terms-about")));
}

void addModelSection(std::vector<Block>& blocks, const Form& form) {
  const Item& item = form.outline.items[endOf(form.outline, form.item) - 1];
  const std::string name = item.stage.value_or(Stage()).model;
  Outline copy = form.outline;
  const std::vector<Written*> draws = name.empty() ? std::vector<Written*>() : drawsFor(copy, name);
  const bool marked = form.outline.marked;
  if (!form.addSection(blocks, marked ? "numbers" : "model",
                       draws.empty() ? Text() : Text(static_cast<int>(draws.size()))))
    return;

  const Text changed = form.say("builder.model-changed");
  std::vector<Control> models;
  for (const std::string& other : modelNames(form.outline))
    models.push_back(toggle("build-model-of-" + other, clipped(other, 40), other == name,
                            form.action(modelling(other, nullptr), changed)));
  models.push_back(button("build-model-open", form.say("builder.open-model"),
                          form.action(modelling({}, form.context.model), changed)));
  const lessons::Command command = commandOf(item);
  if (item.sort == Sort::Exercise && (command.name == "choice" || command.settings.contains("seed")))
    models.push_back(toggle("build-model-none", form.say("builder.no-model"), name.empty(),
                            form.action(modelling("", nullptr), changed)));
  Controls menus{
      {},
      {menu("build-model",
            name.empty() ? form.say("builder.no-model") : form.say("builder.model", {clipped(name, 24)}),
            std::move(models))}};
  const Result<Network> model = modelNamed(form.outline, name);
  const bool drawable = marked && model && hasNumbers(*model) && !model->undirected;
  if (drawable) menus.controls.push_back(drawMenu(form, name, *model));
  blocks.emplace_back(std::move(menus));
  for (std::size_t nth = 0; nth < draws.size(); ++nth)
    addDraw(blocks, form, name, nth, NumberRange(draws[nth]->value.text));
  if (drawable) blocks.emplace_back(note(form.say("builder.draws-about")));
}

}  // namespace bayesball::teaching
