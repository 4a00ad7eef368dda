// Any rows of cells give a table or a message, and the same one however they are cut into pieces.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <string_view>

#include "core/formats/diagnostics.h"
#include "core/formats/sheet_reader.h"
#include "core/model/own_table.h"
#include "core/scene/catalogue.h"
#include "tests/fuzz/require.h"

namespace bayesball {
namespace {

void checkMessage(const Message& message) {
  require(catalogue().contains(message.key), "a message is in the catalogue", message.key);
  require(isUtf8(describe(message, Language::Korean)), "a message is UTF-8", message.key);
}

void checkColumn(const SheetColumn& column, std::size_t rowCount) {
  require((column.narrow ? column.narrow->size() : column.wide.size()) == rowCount, "every row has a code");
  std::set<std::string_view> values;
  std::size_t missing = 0;
  for (std::size_t row = 0; row < rowCount; ++row) {
    const std::uint32_t code = column.code(row);
    missing += code == kNoValue ? 1 : 0;
    if (code == kNoValue || code < values.size()) continue;
    require(code == values.size() && code < column.valueCount(), "values are in order of first appearance");
    const std::string_view value = column.value(code);
    require(values.insert(value).second, "values are distinct", value);
    require(!value.empty() && value.front() != ' ' && value.back() != ' ' && isUtf8(value), "a value is tidy",
            value);
  }
  require(missing == column.missing && values.size() == column.valueCount(), "the counts are right");
}

void check(std::string rows) {
  // The splitter gives nothing else.
  if (!isUtf8(rows)) return;
  // So that texts make good seeds.
  std::ranges::replace(rows, ',', kBetweenCells);
  std::ranges::replace(rows, '\n', kAfterRow);
  SheetReader whole;
  whole.addRows(rows);
  const Result<DataSheet> sheet = whole.finish();

  SheetReader inPieces;
  for (std::string_view rest = rows; !rest.empty();) {
    const std::size_t size = std::min(rest.find(kAfterRow), rest.size() - 1) + 1;
    inPieces.addRows(rest.substr(0, size));
    rest.remove_prefix(size);
  }
  const Result<DataSheet> again = inPieces.finish();
  require(sheet.has_value() == again.has_value() && whole.faultRow() == inPieces.faultRow() &&
              (!sheet || *sheet->fileRows == *again->fileRows),
          "pieces make no difference");
  if (!sheet) return checkMessage(sheet.error().message);

  require(sheet->rowCount > 0 && !sheet->columns.empty(), "a table has a cell");
  require(sheet->fileRows->size() == sheet->rowCount && std::ranges::is_sorted(*sheet->fileRows),
          "the rows are numbered in order");
  std::set<std::string> names;
  for (const SheetColumn& column : sheet->columns) {
    require(!column.name.empty() && names.insert(column.name).second, "names are distinct", column.name);
    checkColumn(column, sheet->rowCount);
  }
  const SharedTable table = makeOwnTable("", std::make_shared<const DataSheet>(*sheet));
  require((table->data == nullptr) == table->problem.has_value(), "there are rows of states, or a reason");
  if (table->problem) checkMessage(table->problem->message);
  for (const Message& warning : warningsOf(*table)) checkMessage(warning);
}

}  // namespace
}  // namespace bayesball

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  bayesball::check({reinterpret_cast<const char*>(data), size});
  return 0;
}
