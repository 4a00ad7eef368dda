#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/inference/engine/task.h"
#include "core/model/dataset.h"

// Counting rows, which is all that learning ever asks of the data.
namespace bayesball {

/// The most combinations of states that are counted at once.
inline constexpr std::size_t kMostCountCells = 1 << 22;

/// The product of the columns' numbers of states.
double combinationsOf(const Dataset& data, const NodeSet& columns);

/// How many cases show each combination of the columns' states, the last column varying fastest, as in a
/// table. A row that misses one of these columns is passed over. There may be `kMostCountCells` combinations.
/// One pass over each of the columns.
std::vector<double> countRows(const Dataset& data, const NodeSet& columns);

/// Adds the rows from `begin` up to `end` to `counts`, which has a place for each combination.
void addRowCounts(const Dataset& data, const NodeSet& columns, std::size_t begin, std::size_t end,
                  std::vector<double>& counts);
/// `countRows` in slices. `data`, `counts` and `effort` must outlive the task.
Task countRowsInSlices(const Dataset& data, NodeSet columns, std::vector<double>& counts, Effort& effort);

/// Writes each row's place in the counts to `places`, for the rows from `begin` on. A row with a gap gets
/// `spare`. There may be 65,536 combinations.
void placeRows(const Dataset& data, const NodeSet& columns, std::size_t begin,
               std::span<std::uint16_t> places, std::uint16_t spare = 0);

}  // namespace bayesball
