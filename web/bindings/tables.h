#pragma once

#include <emscripten/val.h>

#include <memory>
#include <string>

#include "core/app/packed_sheet.h"
#include "core/model/own_table.h"

namespace bayesball::bindings {

/// Makes a table of a packed sheet, in pieces that are short enough for the page's own thread.
class TableOpening {
 public:
  TableOpening(const emscripten::val& bytes, std::string name, std::string choices);

  /// False once there is a table or a failure.
  bool work();
  double progress() const;
  /// The catalogue's key for why there is no table; else empty.
  std::string failure() const { return failure_; }
  const SharedTable& table() const { return table_; }

 private:
  std::string name_;
  std::string choices_;
  std::unique_ptr<SheetUnpacker> unpacker_;
  std::unique_ptr<OwnTableMaker> maker_;
  SharedTable table_;
  std::string failure_;
};

}  // namespace bayesball::bindings
