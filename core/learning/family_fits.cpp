#include "core/learning/family_fits.h"

#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>

#include "core/learning/counts.h"
#include "core/learning/hill_climbing.h"
#include "core/learning/scores.h"

namespace bayesball {

Task FamilyFitter::read(const Dataset& data, Effort& effort) {
  rows_ = data;
  if (!isComplete(rows_)) co_await dropRowsWithGaps(effort);
  co_await indicators_.write(rows_, effort);
}

/// As `completeRows` does, but a column at a time.
Task FamilyFitter::dropRowsWithGaps(Effort& effort) {
  const std::size_t rowCount = rows_.rowCount;
  std::vector<std::uint8_t> hasGap(rowCount);
  for (const DataColumn& column : rows_.columns) {
    if (column.missing == 0) continue;
    const std::uint8_t* states = column.cells->data();
    for (std::size_t row = 0; row < rowCount; ++row) hasGap[row] |= states[row] == kMissingCell ? 1U : 0U;
    co_await effort.spend(rowCount);
  }
  std::vector<std::uint32_t> kept;
  for (std::uint32_t row = 0; row < rowCount; ++row) {
    if (hasGap[row] > 0) continue;
    if (!rows_.weights.empty()) rows_.weights[kept.size()] = rows_.weights[row];
    kept.push_back(row);
  }
  for (DataColumn& column : rows_.columns) {
    std::vector<std::uint8_t> states(kept.size());
    for (std::size_t i = 0; i < kept.size(); ++i) states[i] = (*column.cells)[kept[i]];
    column = dataColumn(std::move(column.variable), std::move(states));
    co_await effort.spend(2 * rowCount);
  }
  if (!rows_.weights.empty()) rows_.weights.resize(kept.size());
  rows_.rowCount = kept.size();
  rows_.fileRows = nullptr;
}

Task FamilyFitter::fit(NodeId node, NodeSet parents, std::vector<double>& fits, Effort& effort) {
  NodeSet family = parents;
  family.push_back(node);
  const double cells = combinationsOf(rows_, family);
  const bool isAtOnce = indicators_.takes(cells);
  fits.resize(rows_.size());
  if (isAtOnce) co_await indicators_.fit(family, fits, effort);
  for (NodeId other = 0; other < rows_.size(); ++other) {
    const double cellsWithOther = cells * rows_.stateCount(other);
    if (cellsWithOther > kMostClimbCells && !contains(family, other)) {
      fits[other] = -std::numeric_limits<double>::infinity();
    } else if (!isAtOnce) {
      fits[other] = familyScore(rows_, node, other == node ? parents : toggled(parents, other)).logLikelihood;
      co_await effort.spend(1000 + rows_.columns.size() + rows_.rowCount * (8 + family.size()));
    }
  }
}

}  // namespace bayesball
