#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/inference/engine/task.h"
#include "core/model/dataset.h"

// A search asks how a family would fit with each other column as one more parent. One pass over the rows
// answers for all the columns, if each row is written as indicators: a bit for each state of each column, 1
// where the row has that state. Adding up the rows that agree on the family then counts every other column
// at once, sixteen states to an instruction.
//
// What subtraction can give is not counted: each column's first state, and the family's commonest
// combination.
namespace bayesball {

class IndicatorRows {
 public:
  /// Writes the rows of `data`, which has no gap and must outlive this. Writes none if the columns have so
  /// many states that it would not pay, or if it would take more than 200 MB.
  Task write(const Dataset& data, Effort& effort);

  /// Whether `fit` takes a family with so many combinations of states.
  bool takes(double combinations) const;
  /// Sets `fits` as `FamilyFitter::fit` does, but has no limit. `family` is the parents and then the node.
  Task fit(NodeSet family, std::vector<double>& fits, Effort& effort);

 private:
  void writeBlock(std::size_t begin, std::size_t end);
  void addBlock(const NodeSet& family, std::size_t begin, std::size_t end, std::size_t skipped);
  void emptyTally(std::size_t combination, double weight = 1);
  void finishSums(std::size_t skipped);
  double nLogN(double count) const;
  void addTerms(const double* sum, double sign, std::vector<double>& fits) const;
  double fitWithout(std::size_t stride, std::size_t parentStates, std::size_t nodeStates) const;
  void readFits(const NodeSet& family, std::vector<double>& fits) const;

  const Dataset* data_ = nullptr;
  /// The indicators of a row: a 1, which counts the rows themselves; each column's states but its first;
  /// padding.
  std::size_t width_ = 0;
  std::vector<std::size_t> firstIndicator_;  ///< Of each column, and after the last.
  /// Each sixteen bytes hold 128 indicators: the first sixteen in their lowest bits, and so on upward.
  std::vector<std::uint8_t> rows_;
  std::size_t rowBytes_ = 0;
  std::vector<double> sumOfAll_;
  std::vector<double> smallNLogN_;  ///< Empty if the rows have weights, since counts are then not whole.

  /// One for each indicator and combination of the family. A tally is emptied into its sum before it
  /// overflows.
  std::vector<std::uint8_t> tallies_;
  std::vector<double> sums_;
};

}  // namespace bayesball
