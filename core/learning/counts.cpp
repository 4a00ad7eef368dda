#include "core/learning/counts.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

namespace bayesball {
namespace {

/// Rows are taken a block at a time, so that each loop below is a simple one, which the compiler vectorises.
constexpr std::size_t kCountBlock = 1024;
/// Up to so many combinations are tallied as integers on the stack.
constexpr std::size_t kFewCountCells = 511;

/// Numbers each row's combination. A row with a gap gets `spare`.
template <typename Cell>
void numberCombinations(const Dataset& data, const NodeSet& columns, std::size_t begin, std::size_t rows,
                        Cell spare, Cell* __restrict cells) {
  std::fill_n(cells, rows, 0);
  for (const NodeId column : columns) {
    const std::uint8_t* states = data.columns[column].cells->data() + begin;
    const auto stateCount = static_cast<Cell>(data.stateCount(column));
    for (std::size_t i = 0; i < rows; ++i) cells[i] = static_cast<Cell>(cells[i] * stateCount + states[i]);
  }
  for (const NodeId column : columns) {
    if (data.columns[column].missing == 0) continue;
    const std::uint8_t* states = data.columns[column].cells->data() + begin;
    for (std::size_t i = 0; i < rows; ++i) cells[i] = states[i] == kMissingCell ? spare : cells[i];
  }
}

/// Most rows fall into the same few cells, and adding to a cell waits for the last addition to it. So
/// neighbouring rows go to different copies of the cell.
void tallyFewCells(const Dataset& data, const NodeSet& columns, std::size_t begin, std::size_t end,
                   std::vector<double>& counts) {
  constexpr std::size_t kCopies = 4;
  std::array<std::array<std::uint32_t, kCopies>, kFewCountCells + 1> tallies;
  std::array<std::uint16_t, kCountBlock> cells;
  const auto spare = static_cast<std::uint16_t>(counts.size());
  std::fill_n(tallies.begin(), spare + 1, std::array<std::uint32_t, kCopies>{});
  for (; begin < end; begin += kCountBlock) {
    const std::size_t rows = std::min(kCountBlock, end - begin);
    placeRows(data, columns, begin, {cells.data(), rows}, spare);
    std::size_t i = 0;
    for (; i + kCopies <= rows; i += kCopies)
      for (std::size_t copy = 0; copy < kCopies; ++copy) ++tallies[cells[i + copy]][copy];
    for (; i < rows; ++i) ++tallies[cells[i]][0];
  }
  for (std::size_t cell = 0; cell < spare; ++cell)
    for (const std::uint32_t tally : tallies[cell]) counts[cell] += tally;
}

}  // namespace

double combinationsOf(const Dataset& data, const NodeSet& columns) {
  double product = 1;
  for (const NodeId column : columns) product *= data.stateCount(column);
  return product;
}

std::vector<double> countRows(const Dataset& data, const NodeSet& columns) {
  std::vector<double> counts(static_cast<std::size_t>(combinationsOf(data, columns)));
  addRowCounts(data, columns, 0, data.rowCount, counts);
  return counts;
}

void addRowCounts(const Dataset& data, const NodeSet& columns, std::size_t begin, std::size_t end,
                  std::vector<double>& counts) {
  if (data.weights.empty() && counts.size() <= kFewCountCells) {
    tallyFewCells(data, columns, begin, end, counts);
    return;
  }
  constexpr std::uint32_t kSpare = std::numeric_limits<std::uint32_t>::max();
  std::array<std::uint32_t, kCountBlock> cells;
  for (; begin < end; begin += kCountBlock) {
    const std::size_t rows = std::min(kCountBlock, end - begin);
    numberCombinations(data, columns, begin, rows, kSpare, cells.data());
    for (std::size_t i = 0; i < rows; ++i)
      if (cells[i] != kSpare) counts[cells[i]] += data.weight(begin + i);
  }
}

void placeRows(const Dataset& data, const NodeSet& columns, std::size_t begin,
               std::span<std::uint16_t> places, std::uint16_t spare) {
  numberCombinations(data, columns, begin, places.size(), spare, places.data());
}

Task countRowsInSlices(const Dataset& data, NodeSet columns, std::vector<double>& counts, Effort& effort) {
  constexpr std::size_t kRowsAtOnce = 64 * kCountBlock;
  counts.assign(static_cast<std::size_t>(combinationsOf(data, columns)), 0);
  co_await effort.spend(counts.size());
  for (std::size_t begin = 0; begin < data.rowCount; begin += kRowsAtOnce) {
    const std::size_t end = std::min(begin + kRowsAtOnce, data.rowCount);
    addRowCounts(data, columns, begin, end, counts);
    co_await effort.spend((end - begin) * (2 + columns.size() / 4));
  }
}

}  // namespace bayesball
