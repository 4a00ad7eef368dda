#include "web/ui/options.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/explain/lessons/lessons.h"
#include "core/explain/question.h"
#include "core/formats/examples.h"
#include "core/formats/formats.h"
#include "core/strings.h"

namespace bayesball::ui {
namespace {

std::string keyword(const Params& attributes, std::string_view key) {
  return lowered(trim(param(attributes, key)));
}

/// Whether a list of words, separated by spaces or commas, has this one or "all".
bool lists(std::string list, std::string_view word) {
  std::ranges::replace_if(list, [](char c) { return c == ',' || c == '\n' || c == '\t'; }, ' ');
  return std::ranges::any_of(split(list, ' '),
                             [&](std::string_view item) { return item == word || item == "all"; });
}

}  // namespace

Options optionsOf(const Params& attributes) {
  Options options;
  options.full = attributes.contains("full");
  const std::string theme = keyword(attributes, "theme");
  if (theme == "light") options.theme = ThemeChoice::Light;
  if (theme == "dark") options.theme = ThemeChoice::Dark;
  std::string height = keyword(attributes, "height");
  if (height.ends_with("px")) height.resize(height.size() - 2);
  options.height = static_cast<float>(std::clamp(parseDouble(height).value_or(0), 0.0, 4000.0));
  options.autoplay = attributes.contains("autoplay") && keyword(attributes, "autoplay") != "false";
  options.speed = std::clamp(doubleParam(attributes, "speed", 1), 0.25, 4.0);

  std::string shown = keyword(attributes, "controls");
  if (shown.empty()) shown = options.full ? "all" : "question panels player";
  options.views = lists(shown, "views");
  options.examples = lists(shown, "examples");
  options.file = lists(shown, "file");
  options.edit = lists(shown, "edit");
  options.share = lists(shown, "share");
  options.language = lists(shown, "language");
  options.question = lists(shown, "question");
  options.panels = lists(shown, "panels");
  options.player = lists(shown, "player");

  std::string locked = keyword(attributes, "lock");
  if (locked.empty() && attributes.contains("lock")) locked = "question nodes";
  options.questionLocked = lists(locked, "question") || !options.question;
  options.nodesLocked = lists(locked, "nodes");
  options.stepLocked = lists(locked, "step");
  return options;
}

Params questionOf(const Params& attributes) {
  constexpr std::array<std::string_view, 21> kOthers = {
      "autoplay", "class", "controls", "dir",      "example", "full",  "height",
      "hidden",   "id",    "lang",     "lock",     "model",   "role",  "speed",
      "src",      "step",  "style",    "tabindex", "theme",   "title", "view"};
  Params question = attributes;
  std::erase_if(question, [&](const auto& entry) {
    return std::ranges::find(kOthers, entry.first) != kOthers.end() || entry.first.starts_with("data-") ||
           entry.first.starts_with("aria-");
  });
  return question;
}

Result<Network> modelOf(const Params& attributes, std::vector<Message>& warnings) {
  const std::string_view text = param(attributes, "model");
  if (trim(text).empty() || lessons::isLesson(text)) {
    const std::string example = keyword(attributes, "example");
    if (example.empty() && attributes.contains("src")) return Network();  // Until the page has fetched it.
    return loadExample(example.empty() ? "lateness" : example);
  }
  Result<ReadModel> read = readModel(text);
  if (!read) return std::unexpected(read.error());
  warnings = std::move(read->warnings);
  return std::move(read->network);
}

Document documentOf(const Params& attributes, std::shared_ptr<const Network> model) {
  std::string view = keyword(attributes, "view");
  const std::string_view text = param(attributes, "model");
  const bool ownLesson = lessons::isLesson(text);
  if (ownLesson || attributes.contains("lesson") || attributes.contains(lessons::kOwnTextKey))
    view = "lessons";
  if (view.empty() && attributes.contains("from")) view = "separate";
  if (view.empty())
    view = attributes.contains("targets") || attributes.contains("evidence") ? "marginalize" : "factorize";
  Params question = withModelQuestion(questionOf(attributes), *model);
  if (ownLesson) question[std::string(lessons::kOwnTextKey)] = text;
  const int step =
      keyword(attributes, "step") == "last" ? 1'000'000'000 : std::max(0, intParam(attributes, "step", 0));
  return {std::move(model), std::move(view), std::move(question), step, {}};
}

}  // namespace bayesball::ui
