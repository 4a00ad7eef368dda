#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/practice/kit/exercise.h"
#include "core/practice/kit/small_graph.h"

// The data of a problem about learning, under the key `counts`: 12 (A=yes, B=no), 3 (A=no).
namespace bayesball {

inline constexpr std::size_t kMostCountedRows = 24;
inline constexpr int kMostCountedColumns = 6;
inline constexpr int kMostCases = 10'000'000;  ///< Of one row.

Result<std::vector<CountedRow>> readCountedRows(const Network& network, std::string_view text);
std::string writeCountedRows(const Network& network, const std::vector<CountedRow>& rows);

/// The variables that some row gives.
Mask columnsOf(const std::vector<CountedRow>& rows);
/// Whether the row gives each of these findings.
bool shows(const CountedRow& row, const Evidence& findings);
/// Adds to the row with the same states in the same order, if there is one.
void addCases(std::vector<CountedRow>& rows, CountedRow row);

}  // namespace bayesball
