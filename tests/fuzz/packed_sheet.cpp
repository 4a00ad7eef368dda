// What a link, a backup or the database holds of a table: any bytes give an error, or a sheet that keeps its
// promises and reads back. The text before the sheet's heading is taken for the choices of its columns.
#include "core/app/packed_sheet.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "core/app/table_sniffing.h"
#include "core/base/error.h"
#include "core/model/own_table.h"
#include "core/model/sheet.h"
#include "tests/fuzz/require.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace bayesball;
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  const std::size_t start = std::min(input.find("bayesball-sheet\n"), size);
  isTableOfData(input.substr(0, start), size % 2 == 0 ? "" : "a.csv", Expecting::Anything);
  const Result<DataSheet> sheet = SheetUnpacker(std::string(input.substr(start))).finish();
  if (!sheet) return 0;
  for (const SheetColumn& column : sheet->columns) {
    std::size_t missing = 0;
    for (std::size_t row = 0; row < sheet->rowCount; ++row) {
      const std::uint32_t code = column.code(row);
      require(code == kNoValue || !column.value(code).empty(), "a cell is missing or has a text");
      missing += code == kNoValue ? 1 : 0;
    }
    require(missing == column.missing, "the missing cells are counted");
  }
  const std::string packed = packSheet(*sheet);
  const Result<DataSheet> again = SheetUnpacker(packed).finish();
  require(again && packSheet(*again) == packed, "the sheet reads back");

  const SharedTable table =
      makeOwnTable("", std::make_shared<const DataSheet>(*sheet), input.substr(0, start));
  require((table->data != nullptr) != table->problem.has_value(), "there are rows, or a reason for none");
  return 0;
}
