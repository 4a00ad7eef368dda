// What shell/keeping needs of an app. shell/keeping/bindings.ts has the same shapes as types.
#include <emscripten/bind.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "core/app/coursework.h"
#include "core/app/document.h"
#include "core/app/home.h"
#include "core/app/navigation.h"
#include "core/app/original.h"
#include "core/app/other_questions.h"
#include "core/app/own_data.h"
#include "core/app/packed_sheet.h"
#include "core/app/share_dialog.h"
#include "core/base/fingerprint.h"
#include "core/base/strings.h"
#include "core/formats/examples.h"
#include "core/formats/snapshot.h"
#include "core/model/own_table.h"
#include "core/model/placement.h"
#include "core/practice/work.h"
#include "web/bindings/tables.h"
#include "web/bindings/values.h"
#include "web/ui/app.h"

namespace bayesball::bindings {
namespace {

using emscripten::val;

// A copy of the document is cheap, so the page takes one at every change and writes it out later.

Document documentOf(ui::App& app) {
  Document document = app.session().document;
  document.step = app.step();
  return document;
}

/// The model's name, or else its first few variables.
std::string titleOfModel(const Document& document, Language language) {
  if (std::string name = nameOfModel(document, language); !name.empty()) return name;
  const Network& model = *document.model;
  std::vector<std::string> names;
  for (NodeId node = 0; node < std::min(model.size(), 5); ++node) names.push_back(model.name(node));
  return join(names, ", ") + (model.size() > 5 ? ", …" : "");
}

std::string titleOf(const Document& document, const std::string& tag) {
  const Language language = languageOf(tag);
  std::string title = titleOfModel(document, language);
  if (!document.table) return title;
  return plainText(describeTable(*document.table, language)) + (title.empty() ? "" : " · " + title);
}

val packedSheetOf(const Document& document) { return toJsBytes(packSheet(*document.table->sheet)); }

/// What a piece of work keeps of its table, besides the sheet.
val storedTableOf(const Document& document) {
  if (!document.table) return val::null();
  const DataSheet& sheet = *document.table->sheet;
  // Only a sample that was made a table has not come as bytes, and a sample is small.
  return toJs(Params{{"sheet", sheet.fingerprint.empty() ? fingerprint(packSheet(sheet)) : sheet.fingerprint},
                     {"name", document.table->name},
                     {"choices", writeChoices(*document.table)}});
}

/// Null if it is too large, or is not to be shared from this view.
val sharedTableOf(const ui::App& app) {
  const Document& document = app.session().document;
  const std::optional<OwnTable> table =
      mayShareTable(document) ? tableToShare(*document.table) : std::nullopt;
  if (!table) return val::null();
  val object = toJs(Params{{"name", table->name}, {"choices", writeChoices(*table)}});
  object.set("bytes", toJsBytes(packSheet(*table->sheet)));
  return object;
}

val modelTextOf(const Document& document) {
  return fitsInDocument(*document.model) ? val(writeDocumentModel(*document.model)) : val::null();
}

val preparedModelOf(const Document& document) {
  return toJsBytes(writeSnapshot(ReadModel{*document.model, {}}));
}

/// Unlike a file's, stored names are taken as they are: composing them could make two nodes one.
val prepareStored(const val& bytes) {
  Result<ReadModel> model = readModel(bytesFrom(bytes));
  if (model) placeNodes(model->network);
  return toJsBytes(writeSnapshot(model));
}

val textOfPrepared(const val& prepared) {
  const Result<ReadModel> read = readSnapshot(bytesFrom(prepared));
  const Result<WrittenModel> written =
      read ? writeModel(read->network, "bayesball") : std::unexpected(read.error());
  return written ? toJsBytes(written->text) : val::null();
}

int numberOf(const Document& document) { return document.identity.number; }
bool isEdited(const Document& document) { return document.identity.edited; }
bool isAtHome(const Document& document) { return document.view == kHomeView.id; }
int nodeCountOf(const Document& document) { return document.model->size(); }
bool hasSameModel(const Document& a, const Document& b) { return a.model == b.model; }
bool hasSameTable(const Document& a, const Document& b) { return a.table == b.table; }
std::string fingerprintOfBytes(const val& bytes) { return fingerprint(bytesFrom(bytes)); }
std::string fingerprintOfText(const std::string& text) { return fingerprint(text); }

/// The places of two links: to where one is, and for a class. A model that is open but not shown is nobody
/// else's business, so `model` is then the text of the first example.
val linkPlacesOf(ui::App& app) {
  Document exact = withoutTable(withAnswers(app.session()));
  exact.step = app.step();
  Params places{{"exact", writePlace(exact)}, {"general", writePlace(forReaders(documentOf(app)))}};
  if (!showsItsModel(exact))
    places["model"] = writeDocumentModel(loadExample("lateness").value_or(Network()));
  return toJs(places);
}

// Opening what was stored. Each returns false, and says why, if it cannot be read.

bool refuse(ui::App& app, const Error& error) {
  app.notify(error.line == 0 ? error.message
                             : Message{"keeping.unreadable", {describe(error, app.session().language)}});
  return false;
}

/// From the `TableOpening` that has read it. Undefined stands for none, and null for one that is lost.
SharedTable tableFrom(const val& opening) {
  return opening.isUndefined() || opening.isNull() ? noTable() : opening.as<TableOpening&>().table();
}

bool openLink(ui::App& app, const std::string& text, const val& table) {
  Result<Document> document = readDocument(text);
  if (!document) return refuse(app, document.error());
  document->table = tableFrom(table);
  app.restore(std::move(*document), ui::App::Source::Link);
  return true;
}

/// From what `prepareStored` gave; null stands for the empty model.
Result<std::shared_ptr<const Network>> modelFrom(const val& prepared) {
  Result<ReadModel> read = prepared.isNull() ? ReadModel() : readSnapshot(bytesFrom(prepared));
  if (!read) return std::unexpected(read.error());
  return std::make_shared<const Network>(std::move(read->network));
}

bool openStored(ui::App& app, const std::string& place, const val& model, const val& original, bool edited,
                const val& table) {
  const auto network = modelFrom(model);
  Result<Document> document = network ? readDocument(place, *network) : std::unexpected(network.error());
  if (!document) return refuse(app, document.error());
  document->identity.edited = edited;
  document->table = tableFrom(table);
  if (table.isNull()) noteTableLost(*document);
  if (!original.isNull()) document->identity.original = modelFrom(original).value_or(nullptr);
  app.restore(std::move(*document), ui::App::Source::Storage);
  return true;
}

bool goToStoredPlace(ui::App& app, const std::string& place) {
  const Result<Document> document = readDocument(place, app.session().document.model);
  if (!document) return refuse(app, document.error());
  app.goToPlace(*document);
  return true;
}

val version1Place(const std::string& place) {
  const Version1Place found = inspectVersion1(place);
  val object = val::object();
  object.set("ofCoursework", found.ofCoursework);
  object.set("hasTyped", found.hasTyped);
  object.set("withoutAnswers", found.withoutAnswers);
  return object;
}

// Answers.

val describeCoursework(const Session& session) {
  const std::optional<Coursework> work = courseworkOf(session);
  if (!work) return val::null();
  constexpr const char* kKinds[] = {"set", "free-practice", "lesson", "own-lesson"};
  val object = toJs(Params{{"kind", kKinds[static_cast<int>(work->kind)]},
                           {"id", work->id},
                           {"title", work->title},
                           {"prefix", work->prefix},
                           {"place", writePlace(work->start)}});
  object.set("answered", work->answered);
  object.set("needsModel", work->needsModel);
  return object;
}

val courseworkOnScreen(const ui::App& app) { return describeCoursework(app.session()); }

/// Moves the answers in a stored document into the app's progress, and describes what they belong to.
val takeAnswersFrom(ui::App& app, const std::string& text) {
  Result<Document> document = readDocument(text);
  if (!document) return val::null();
  Session session{std::move(*document), app.session().language, app.session().progress};
  takeAnswers(session, true);
  app.setProgress(session.progress);
  return describeCoursework(session);
}

bool mergeIntoProgress(ui::App& app, const val& answers) {
  Params progress = app.session().progress;
  const bool whole = mergeAnswers(progress, paramsFrom(answers));
  app.setProgress(std::move(progress));
  return whole;
}

val progressOf(const ui::App& app) { return toJs(app.session().progress); }
void setProgress(ui::App& app, const val& progress) { app.setProgress(paramsFrom(progress)); }
void setKeptLessons(ui::App& app, const val& titles) { app.setKeptLessons(paramsFrom(titles)); }
void clearHistory(ui::App& app) { app.clearHistory(); }
void resume(ui::App& app) { app.resume(); }
void revealModel(ui::App& app) { app.revealModel(); }
bool appNamesContent(const ui::App& app) { return app.namesContent(); }
int maxDocumentBytes() { return kMaxDocumentBytes; }

}  // namespace

EMSCRIPTEN_BINDINGS(keeping) {
  emscripten::class_<Document>("Snapshot")
      .function("number", &numberOf)
      .function("edited", &isEdited)
      .function("atHome", &isAtHome)
      .function("place", &writeOwnPlace)
      .function("typed", &typedText)
      .function("model", &modelTextOf)
      .function("preparedModel", &preparedModelOf)
      .function("historyStop", &historyStopOf)
      .function("title", &titleOf)
      .function("nodeCount", &nodeCountOf)
      .function("table", &storedTableOf)
      .function("packedSheet", &packedSheetOf)
      .function("hasSameTable", &hasSameTable)
      .function("hasSameModel", &hasSameModel);
  emscripten::function("sharedTableOf", &sharedTableOf);
  emscripten::function("fingerprintOfBytes", &fingerprintOfBytes);
  emscripten::function("snapshotOf", &documentOf);
  emscripten::function("prepareStored", &prepareStored);
  emscripten::function("textOfPrepared", &textOfPrepared);
  emscripten::function("fingerprint", &fingerprintOfText);
  emscripten::function("linkPlacesOf", &linkPlacesOf);
  emscripten::function("openLink", &openLink);
  emscripten::function("openStored", &openStored);
  emscripten::function("goToPlace", &goToStoredPlace);
  emscripten::function("revealModel", &revealModel);
  emscripten::function("namesContent", &appNamesContent);
  emscripten::function("version1Place", &version1Place);
  emscripten::function("clearHistory", &clearHistory);
  emscripten::function("resume", &resume);
  emscripten::function("courseworkOf", &courseworkOnScreen);
  emscripten::function("takeAnswersFrom", &takeAnswersFrom);
  emscripten::function("mergeAnswers", &mergeIntoProgress);
  emscripten::function("progressOf", &progressOf);
  emscripten::function("setProgress", &setProgress);
  emscripten::function("setKeptLessons", &setKeptLessons);
  emscripten::function("maxDocumentBytes", &maxDocumentBytes);
}

}  // namespace bayesball::bindings
