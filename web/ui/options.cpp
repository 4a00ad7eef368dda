#include "web/ui/options.h"

#include <algorithm>

#include "core/app/attributes.h"
#include "core/base/strings.h"

namespace bayesball::ui {
namespace {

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
  options.present = attributes.contains("present") && keyword(attributes, "present") != "false";
  options.speed = std::clamp(doubleParam(attributes, "speed", 1), 0.25, 4.0);

  std::string shown = keyword(attributes, "controls");
  if (shown.empty()) shown = options.full ? "all" : "question panels player";
  options.views = lists(shown, "views");
  options.examples = lists(shown, "examples");
  options.file = lists(shown, "file");
  options.edit = lists(shown, "edit");
  options.share = lists(shown, "share");
  options.language = lists(shown, "language");
  options.presentButton = lists(shown, "present");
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

}  // namespace bayesball::ui
