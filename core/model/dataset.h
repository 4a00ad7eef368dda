#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "core/model/network.h"

// Rows of states: what every learning algorithm reads. They are stored a column at a time, a byte a cell,
// since counting a family reads a few columns from top to bottom.
namespace bayesball {

inline constexpr std::size_t kMaxDataRows = 2'000'000;
inline constexpr std::size_t kMaxDataColumns = 1'000;
inline constexpr std::size_t kMaxDataCells = 80'000'000;
inline constexpr std::size_t kMaxDataStates = 255;  ///< Of one column.

/// In place of a state, where a row does not give one.
inline constexpr std::uint8_t kMissingCell = 255;

struct DataColumn {
  Variable variable;  ///< Its name and its states.
  /// The state in each row. Shared, so that choosing among columns copies none.
  std::shared_ptr<const std::vector<std::uint8_t>> cells;
  std::size_t missing = 0;  ///< How many of the cells are `kMissingCell`.
};
DataColumn dataColumn(Variable variable, std::vector<std::uint8_t> cells);

/// An algorithm that takes a graph beside it takes column i for node i.
struct Dataset {
  std::size_t rowCount = 0;
  std::vector<DataColumn> columns;
  std::vector<double> weights;  ///< How many cases each row stands for, never negative; empty if one each.
  /// The row of the file that each row came from, as a spreadsheet numbers it; null if they count from 1.
  std::shared_ptr<const std::vector<std::uint32_t>> fileRows;

  int size() const { return static_cast<int>(columns.size()); }
  const Variable& variable(NodeId column) const { return columns[column].variable; }
  int stateCount(NodeId column) const { return static_cast<int>(variable(column).states.size()); }
  std::uint8_t at(std::size_t row, NodeId column) const { return (*columns[column].cells)[row]; }
  double weight(std::size_t row) const { return weights.empty() ? 1 : weights[row]; }
  std::size_t rowNumber(std::size_t row) const { return fileRows ? (*fileRows)[row] : row + 1; }
};

/// The sum of the weights: the N of the formulas.
double caseCount(const Dataset& data);
/// Whether no cell is missing.
bool isComplete(const Dataset& data);
std::optional<NodeId> findColumn(const Dataset& data, std::string_view name);

/// These rows, in this order.
Dataset selectRows(const Dataset& data, const std::vector<std::uint32_t>& rows);
Dataset firstRows(const Dataset& data, std::size_t count);
/// The rows in which no cell is missing.
Dataset completeRows(const Dataset& data);

/// A node for each column, with no arrow and no table.
Network networkOfColumns(const Dataset& data);

}  // namespace bayesball
