// Opening a file in two halves, so that a worker can do the slow one.

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <cstddef>
#include <expected>
#include <string>

#include "core/formats/formats.h"
#include "core/formats/limits.h"
#include "core/formats/snapshot.h"
#include "core/model/placement.h"
#include "web/bindings/values.h"
#include "web/ui/app.h"

namespace bayesball::bindings {
namespace {

using emscripten::val;

std::size_t maxFileBytes() { return kMaxModelBytes; }

val prepareModel(const val& bytes, const std::string& fileName) {
  Result<ReadModel> model = readModel(bytesFrom(bytes), fileName);
  if (model) placeNodes(model->network);
  return toJsBytes(writeSnapshot(model));
}

void openPrepared(ui::App& app, const val& snapshot, bool asEdit) {
  app.open(readSnapshot(bytesFrom(snapshot)), asEdit);
}

void openFailed(ui::App& app, const val& message, bool asEdit) {
  app.open(std::unexpected(Error{.code = ErrorCode::InvalidModel, .message = messageFrom(message)}), asEdit);
}

}  // namespace

EMSCRIPTEN_BINDINGS(loading) {
  emscripten::function("maxFileBytes", &maxFileBytes);
  emscripten::function("prepareModel", &prepareModel);
  emscripten::function("openPrepared", &openPrepared);
  emscripten::function("openFailed", &openFailed);
}

}  // namespace bayesball::bindings
