// What the views declare, for the API's checks and the command's help.
#include <emscripten/bind.h>

#include <string>
#include <string_view>

#include "core/app/views.h"
#include "web/bindings/values.h"

namespace bayesball::bindings {
namespace {

using emscripten::val;

/// Empty where the catalogue has no such message.
std::string wordsFor(std::string_view area, std::string_view id, Language language) {
  const std::string key = std::string(area) + std::string(id);
  return catalogue().contains(key) ? sayPlain(language, key) : "";
}

val keyToJs(const Key& key, Language language) {
  // In the order of `Key::Type`.
  constexpr const char* kTypes[] = {"text",  "number", "choice",   "nodes",
                                    "nodes", "groups", "findings", "weights"};
  return toJs(Params{{"name", std::string(key.name)},
                     {"type", kTypes[static_cast<int>(key.type)]},
                     {"choices", std::string(key.choices)},
                     {"otherNames", std::string(key.otherNames)},
                     {"meaning", wordsFor("key.", key.name, language)}});
}

val declarations(const std::string& lang) {
  const Language language = languageOf(lang);
  val all = val::array();
  for (const View* view : views()) {
    val keys = val::array();
    for (const Key& key : view->keys) {
      if (key.asked) keys.call<void>("push", keyToJs(key, language));
    }
    val object = toJs(Params{{"id", std::string(view->id)},
                             {"name", wordsFor("view.", view->id, language)},
                             {"chapter", wordsFor("chapter.", chapterId(view->chapter), language)}});
    object.set("chapterNumber", static_cast<int>(view->chapter));
    object.set("readsTable", view->readsTable);
    object.set("keys", keys);
    all.call<void>("push", object);
  }
  return all;
}

std::string viewImpliedBy(const val& question) {
  return std::string(impliedView(paramsFrom(question), Asker::Command).id);
}

}  // namespace

EMSCRIPTEN_BINDINGS(api_views) {
  emscripten::function("apiViews", &declarations);
  emscripten::function("apiImpliedView", &viewImpliedBy);
}

}  // namespace bayesball::bindings
