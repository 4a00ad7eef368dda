// What shell/keeping needs of an app. shell/keeping/bindings.ts has the same shapes as types.
#include <emscripten/bind.h>

#include <algorithm>
#include <string>
#include <utility>

#include "core/formats/document.h"
#include "core/strings.h"
#include "web/bindings/values.h"
#include "web/ui/app.h"
#include "web/ui/presenter.h"
#include "web/ui/share_dialog.h"

namespace bayesball::bindings {
namespace {

using emscripten::val;

/// The document as it is now. A copy is cheap, so the page takes one at every change and writes it out later.
Document documentOf(ui::App& app) {
  Document document = app.session().document;
  document.step = app.step();
  return document;
}

/// The Back button moves between these.
std::string chapterOf(const Document& document) {
  return document.view + " " + std::string(param(document.question, "lesson"));
}

/// The model's title, or else its first few names.
std::string titleOf(const Document& document, const std::string& language) {
  const Network& model = *document.model;
  if (!model.title.text.empty()) return inLanguage(model.title, languageOf(language));
  std::vector<std::string> names;
  for (NodeId node = 0; node < std::min(model.size(), 5); ++node) names.push_back(model.name(node));
  return join(names, ", ") + (model.size() > 5 ? ", …" : "");
}

val modelTextOf(const Document& document) {
  return fitsInDocument(*document.model) ? val(writeDocumentModel(*document.model)) : val::null();
}

/// Outside the editor, other variables mean that a view has put another model in the student's one's place.
bool continues(const Document& now, const Document& before) {
  const Network& a = *now.model;
  const Network& b = *before.model;
  return before.view == ui::kEditView ||
         (a.title == b.title && a.undirected == b.undirected &&
          std::ranges::equal(a.variables, b.variables, {}, &Variable::name, &Variable::name));
}

int nodeCountOf(const Document& document) { return document.model->size(); }
bool hasSameModel(const Document& a, const Document& b) { return a.model == b.model; }
Document readersCopyOf(const Document& document) { return forReaders(document); }

/// Shows a stored document, or only its place with `keepModel`. If it cannot be read, says why instead.
bool restoreDocument(ui::App& app, const std::string& text, bool keepModel) {
  Result<Document> document = readDocument(text, keepModel ? app.session().document.model : nullptr);
  if (!document) {
    const Error& error = document.error();
    app.notify(error.line == 0 ? error.message
                               : Message{"keeping.unreadable", {describe(error, app.session().language)}});
    return false;
  }
  app.restore(std::move(*document));
  return true;
}

val progressOf(const ui::App& app) { return toJs(app.session().progress); }
void setProgress(ui::App& app, const val& progress) { app.setProgress(paramsFrom(progress)); }
int maxDocumentBytes() { return kMaxDocumentBytes; }

}  // namespace

EMSCRIPTEN_BINDINGS(keeping) {
  emscripten::class_<Document>("Snapshot")
      .function("place", &writePlace)
      .function("model", &modelTextOf)
      .function("chapter", &chapterOf)
      .function("title", &titleOf)
      .function("nodeCount", &nodeCountOf)
      .function("hasSameModel", &hasSameModel)
      .function("continues", &continues)
      .function("forReaders", &readersCopyOf);
  emscripten::function("snapshotOf", &documentOf);
  emscripten::function("restoreDocument", &restoreDocument);
  emscripten::function("progressOf", &progressOf);
  emscripten::function("setProgress", &setProgress);
  emscripten::function("maxDocumentBytes", &maxDocumentBytes);
}

}  // namespace bayesball::bindings
