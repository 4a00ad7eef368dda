#pragma once

#include <cstddef>
#include <vector>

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

}  // namespace bayesball
