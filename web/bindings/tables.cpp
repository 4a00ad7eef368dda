// A table of data on its way in. shell/element/bindings.ts has the same shapes as types.
#include "web/bindings/tables.h"

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "core/app/own_data.h"
#include "core/app/packed_sheet.h"
#include "core/app/table_sniffing.h"
#include "core/app/views.h"
#include "core/formats/sheet_reader.h"
#include "web/bindings/values.h"
#include "web/ui/app.h"
#include "web/ui/opening.h"
#include "web/ui/options.h"

namespace bayesball::bindings {

using emscripten::val;

TableOpening::TableOpening(const val& bytes, std::string name, std::string choices)
    : name_(std::move(name)),
      choices_(std::move(choices)),
      unpacker_(std::make_unique<SheetUnpacker>(bytesFrom(bytes))) {}

bool TableOpening::work() {
  if (!unpacker_) {
    if (maker_ && !table_) table_ = maker_->work();
    return maker_ && !table_;
  }
  if (unpacker_->work()) return true;
  Result<DataSheet> sheet = std::exchange(unpacker_, nullptr)->finish();
  if (!sheet) {
    failure_ = sheet.error().message.key;
    return false;
  }
  maker_ =
      std::make_unique<OwnTableMaker>(name_, std::make_shared<const DataSheet>(std::move(*sheet)), choices_);
  return true;
}

double TableOpening::progress() const {
  return (unpacker_ ? unpacker_->progress() : maker_ ? 1 + maker_->progress() : 2) / 2;
}

namespace {

/// The worker's half: the sheet packed, with the choices that are proposed for it; or a `Message`.
val packTable(SheetReader& reader) {
  Result<DataSheet> sheet = reader.finish();
  val object = val::object();
  if (!sheet) {
    val arguments = val::array();
    for (const std::string& argument : sheet.error().message.arguments)
      arguments.call<void>("push", argument);
    object.set("key", sheet.error().message.key);
    object.set("arguments", arguments);
    return object;
  }
  object.set("bytes", toJsBytes(packSheet(*sheet)));
  object.set("choices",
             writeChoices(*makeOwnTable("", std::make_shared<const DataSheet>(std::move(*sheet)))));
  return object;
}

const View& viewOn(const ui::App& app) { return declarationOf(app.session().document.view); }

bool holdsTable(const ui::App& app, const std::string& opening, const std::string& fileName) {
  const View& view = viewOn(app);
  return isTableOfData(opening, fileName,
                       view.readsTable   ? Expecting::Table
                       : view.editsModel ? Expecting::Cells
                                         : Expecting::Anything);
}

bool invitesTable(const ui::App& app, const val& attributes) {
  return viewOn(app).readsTable && !ui::optionsOf(paramsFrom(attributes)).questionLocked;
}

std::string nameOfTable(const std::string& fileName) { return ui::withoutExtensions(fileName); }

/// With `attributes`, the table is the page's. With `afterModel`, what was said of the model is still said.
void openTable(ui::App& app, const TableOpening& opening, const val& attributes, bool afterModel) {
  const Text notice = afterModel ? app.session().notice : Text();
  // This closes a dialog, which would speak of the table before.
  if (attributes.isNull()) app.goToPlace(Document(app.session().document));
  app.act([&](Session& session, std::string_view) {
    if (attributes.isNull()) {
      takeTable(session, opening.table());
    } else {
      takePageTable(session, opening.table(), paramsFrom(attributes));
    }
    if (!notice.empty()) session.notice = notice;
  });
}

bool hasOwnWorkOnTable(const ui::App& app) {
  return app.session().document.table && app.session().document.identity.edited;
}

}  // namespace

EMSCRIPTEN_BINDINGS(tables) {
  emscripten::class_<TableOpening>("TableOpening")
      .constructor<const val&, std::string, std::string>()
      .function("work", &TableOpening::work)
      .function("progress", &TableOpening::progress)
      .function("failure", &TableOpening::failure);
  emscripten::function("packTable", &packTable);
  emscripten::function("holdsTable", &holdsTable);
  emscripten::function("invitesTable", &invitesTable);
  emscripten::function("nameOfTable", &nameOfTable);
  emscripten::function("openTable", &openTable);
  emscripten::function("hasOwnWorkOnTable", &hasOwnWorkOnTable);
}

}  // namespace bayesball::bindings
