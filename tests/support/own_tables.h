#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/strings.h"
#include "core/model/own_table.h"

namespace bayesball {

/// A table with proposed choices. "|" ends a row and ";" a cell, and the first row is the header.
inline SharedTable typedTable(std::string_view text) {
  std::vector<std::vector<std::string>> rows;
  for (const std::string_view line : split(text, '|')) {
    rows.emplace_back();
    for (const std::string_view cell : split(line, ';')) rows.back().emplace_back(cell);
  }
  return makeOwnTable("typed", std::make_shared<const DataSheet>(sheetOfRows(rows)));
}

/// The states of a column from top to bottom, with "?" for a missing cell.
inline std::string statesDown(const Dataset& data, NodeId column) {
  std::vector<std::string> cells;
  for (std::size_t row = 0; row < data.rowCount; ++row) {
    const auto state = data.at(row, column);
    cells.push_back(state == kMissingCell ? "?" : data.variable(column).states[state]);
  }
  return join(cells, " ");
}

}  // namespace bayesball
