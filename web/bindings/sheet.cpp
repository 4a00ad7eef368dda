// What shell/sheet.ts needs to read a table of data.

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <cstddef>
#include <string>

#include "core/formats/gzip.h"
#include "core/formats/sheet_reader.h"
#include "web/bindings/values.h"

namespace bayesball::bindings {
namespace {

using emscripten::val;

bool addSheetRows(SheetReader& reader, const val& bytes) { return reader.addRows(bytesFrom(bytes)); }

void refuseSheet(SheetReader& reader, int fault) { reader.refuse(static_cast<SplitFault>(fault)); }

/// Null if the file is damaged.
val expandPiece(GzipStream& stream, const val& bytes) {
  std::string text;
  return stream.expand(bytesFrom(bytes), text) ? toJsBytes(text) : val::null();
}

std::size_t maxSheetBytes() { return kMaxSheetBytes; }
std::size_t maxSheetRowLength() { return kMaxSheetRowLength; }

}  // namespace

EMSCRIPTEN_BINDINGS(sheet) {
  emscripten::class_<SheetReader>("SheetReader")
      .constructor<>()
      .function("addRows", &addSheetRows)
      .function("refuse", &refuseSheet);
  emscripten::class_<GzipStream>("GzipStream")
      .constructor<>()
      .function("expand", &expandPiece)
      .function("isComplete", &GzipStream::isComplete);
  emscripten::function("maxSheetBytes", &maxSheetBytes);
  emscripten::function("maxSheetRowLength", &maxSheetRowLength);
}

}  // namespace bayesball::bindings
