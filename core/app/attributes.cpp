#include "core/app/attributes.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "core/app/common_question.h"
#include "core/app/home.h"
#include "core/app/own_data.h"
#include "core/app/views.h"
#include "core/base/spelling.h"
#include "core/base/strings.h"
#include "core/formats/examples.h"
#include "core/formats/formats.h"
#include "core/lessons/lessons.h"
#include "core/model/question.h"
#include "core/views/inference/elimination_question.h"

namespace bayesball {
namespace {

constexpr std::array<std::string_view, 13> kElementAttributes = {
    "autoplay", "controls", "example", "full", "height", "lang", "lock",
    "present",  "speed",    "src",     "step", "theme",  "view"};
/// Any element may have these. "model" holds the element's text.
constexpr std::array<std::string_view, 9> kPageAttributes = {"class", "dir",   "hidden",   "id",   "model",
                                                             "role",  "style", "tabindex", "title"};

bool isAmong(const auto& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

/// Frameworks mark their attributes with signs or a prefix: `:from`, `[step]`, `@answer`, `v-show`, `x-data`.
bool isMarked(std::string_view name) {
  return name.find_first_of(":@.[]()*#$?") != std::string_view::npos || name.starts_with('_') ||
         name.find('-') <= 2;
}

/// Whether a key of another view was typed for this one. An element that Share wrote has the keys of other
/// views too, but they are the model's own question or a statement or an effect carried over.
bool isStray(std::string_view key, const Params& attributes, const Network& model) {
  const bool ofStatement = key == "from" || key == "to" || key == "exposure" || key == "outcome" ||
                           (key == "given" && attributes.contains("from"));
  return !ofStatement && !model.question.contains(key);
}

/// Whether this is the full app, and its page leaves all that it shows to the student.
bool opensAtHome(const Params& attributes) {
  constexpr std::array<std::string_view, 5> kOfWalkthrough = {"autoplay", "controls", "lock", "present",
                                                              "step"};
  return attributes.contains("full") && !namesContent(attributes) &&
         std::ranges::none_of(attributes, [&](const auto& entry) {
           return isAmong(kOfWalkthrough, entry.first) ||
                  (entry.first != kNotationKey.name && findKey(entry.first) != nullptr);
         });
}

}  // namespace

std::string keyword(const Params& attributes, std::string_view name) {
  return lowered(trim(param(attributes, name)));
}

Params questionOf(const Params& attributes) {
  Params question = attributes;
  std::erase_if(question, [&](const auto& entry) {
    return isAmong(kElementAttributes, entry.first) || isAmong(kPageAttributes, entry.first) ||
           entry.first.starts_with("data-") || entry.first.starts_with("aria-");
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
  if (ownLesson || attributes.contains(lessons::kIdKey) || attributes.contains(lessons::kOwnTextKey))
    view = lessons::kView.id;
  if (view.empty()) {
    view = (opensAtHome(attributes) ? kHomeView : impliedView(attributes, Asker::Element)).id;
    if (namesTable(attributes) && view == defaultView().id) view = kReviewView;
  }
  // Most probable must tell the targets that are asked for from the model's own, before the two are merged.
  Params question = view == "most-probable" ? maximumQuestion(questionOf(attributes), *model)
                                            : withModelQuestion(questionOf(attributes), *model);
  if (ownLesson) question[std::string(lessons::kOwnTextKey)] = text;
  const int step =
      keyword(attributes, "step") == "last" ? 1'000'000'000 : std::max(0, intParam(attributes, "step", 0));
  Document document{std::move(model), std::move(view), std::move(question), step, {}};
  if (namesTable(attributes)) awaitPageTable(document);
  return document;
}

bool namesContent(const Params& attributes) {
  return attributes.contains("view") || attributes.contains("example") || attributes.contains("src") ||
         attributes.contains("model") || attributes.contains(lessons::kIdKey) || namesTable(attributes);
}

bool choosesView(const Params& before, const Params& after) {
  return before.contains("view") || after.contains("view") ||
         param(before, lessons::kIdKey, "\n") != param(after, lessons::kIdKey, "\n");
}

std::optional<Message> misnamedAttribute(const Params& attributes, const Document& document) {
  if (leavesOutLikelihoods(declarationOf(document.view), document.question))
    return Message{"uncertain.left-out", {}};
  std::vector<std::string> inUse(kElementAttributes.begin(), kElementAttributes.end());
  if (const View* view = findView(document.view))
    std::ranges::copy(questionKeys(*view), std::back_inserter(inUse));
  std::vector<std::string> known = inUse;
  for (const View* view : views()) std::ranges::copy(questionKeys(*view), std::back_inserter(known));

  for (const auto& [name, value] : questionOf(attributes)) {
    if (isMarked(name) || isAmong(inUse, name) || name == "border") continue;  // HTML's own, and not "order".
    std::optional<std::string> meant;
    if (!isAmong(known, name)) {
      meant = misspeltName(name, known);
      if (!meant) meant = synonymousName(name, inUse);
      // Where no view is named, the key that was meant would have chosen one.
      if (!meant && !attributes.contains("view")) meant = synonymousName(name, known);
    } else if (isStray(name, attributes, *document.model)) {
      meant = synonymousName(name, inUse);
      if (meant && attributes.contains(*meant)) continue;
    }
    if (meant) return Message{"shell.misnamed-attribute", {name, *meant}};
  }
  return std::nullopt;
}

}  // namespace bayesball
