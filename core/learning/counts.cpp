#include "core/learning/counts.h"

namespace bayesball {

double combinationsOf(const Dataset& data, const NodeSet& columns) {
  double product = 1;
  for (const NodeId column : columns) product *= data.stateCount(column);
  return product;
}

std::vector<double> countRows(const Dataset& data, const NodeSet& columns) {
  std::vector<double> counts(static_cast<std::size_t>(combinationsOf(data, columns)));
  for (std::size_t row = 0; row < data.rowCount; ++row) {
    std::size_t cell = 0;
    bool complete = true;
    for (const NodeId column : columns) {
      complete = complete && data.at(row, column) != kMissingCell;
      cell = cell * data.stateCount(column) + data.at(row, column);
    }
    if (complete) counts[cell] += data.weight(row);
  }
  return counts;
}

}  // namespace bayesball
