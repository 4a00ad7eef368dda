#include "core/model/dataset.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace bayesball {

DataColumn dataColumn(Variable variable, std::vector<std::uint8_t> cells) {
  const auto missing = static_cast<std::size_t>(std::ranges::count(cells, kMissingCell));
  return {std::move(variable), std::make_shared<const std::vector<std::uint8_t>>(std::move(cells)), missing};
}

double caseCount(const Dataset& data) {
  if (data.weights.empty()) return static_cast<double>(data.rowCount);
  return std::accumulate(data.weights.begin(), data.weights.end(), 0.0);
}

bool isComplete(const Dataset& data) {
  return std::ranges::all_of(data.columns, [](const DataColumn& column) { return column.missing == 0; });
}

std::optional<NodeId> findColumn(const Dataset& data, std::string_view name) {
  for (NodeId column = 0; column < data.size(); ++column) {
    if (data.variable(column).name == name) return column;
  }
  return std::nullopt;
}

Dataset selectRows(const Dataset& data, const std::vector<std::uint32_t>& rows) {
  Dataset chosen{.rowCount = rows.size()};
  for (const DataColumn& column : data.columns) {
    const std::vector<std::uint8_t>& all = *column.cells;
    std::vector<std::uint8_t> cells(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) cells[i] = all[rows[i]];
    chosen.columns.push_back(dataColumn(column.variable, std::move(cells)));
  }
  std::vector<std::uint32_t> numbers;
  for (const std::uint32_t row : rows) {
    numbers.push_back(static_cast<std::uint32_t>(data.rowNumber(row)));
    if (!data.weights.empty()) chosen.weights.push_back(data.weights[row]);
  }
  chosen.fileRows = std::make_shared<const std::vector<std::uint32_t>>(std::move(numbers));
  return chosen;
}

Dataset firstRows(const Dataset& data, std::size_t count) {
  if (count >= data.rowCount) return data;
  std::vector<std::uint32_t> rows(count);
  std::iota(rows.begin(), rows.end(), 0U);
  return selectRows(data, rows);
}

Dataset completeRows(const Dataset& data) {
  if (isComplete(data)) return data;
  std::vector<std::uint8_t> hasGap(data.rowCount);
  for (const DataColumn& column : data.columns) {
    if (column.missing == 0) continue;
    const std::vector<std::uint8_t>& cells = *column.cells;
    for (std::size_t row = 0; row < data.rowCount; ++row) hasGap[row] |= cells[row] == kMissingCell ? 1U : 0U;
  }
  std::vector<std::uint32_t> rows;
  for (std::uint32_t row = 0; row < data.rowCount; ++row) {
    if (hasGap[row] == 0) rows.push_back(row);
  }
  return selectRows(data, rows);
}

Network networkOfColumns(const Dataset& data) {
  Network network;
  for (const DataColumn& column : data.columns) addVariable(network, column.variable);
  return network;
}

}  // namespace bayesball
