#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/base/error.h"
#include "core/model/column_choice.h"
#include "core/model/column_values.h"
#include "core/model/dataset.h"
#include "core/model/sheet.h"

// One column of a sheet, read as its choice says.
namespace bayesball {

inline constexpr std::size_t kUsualIntervals = 3;

struct ColumnReading {
  std::shared_ptr<const ColumnValues> values;  ///< Never null in a finished table.
  DataColumn column;                           ///< Has cells only as states or intervals, without a problem.
  std::vector<double> rows;                    ///< By state: how many rows have it.
  std::vector<double> weights;                 ///< By row, of the weight.
  std::vector<Message> notes;  ///< What was done with it, where that is more than the plain thing.
  bool doubtful = false;       ///< One of those is a guess that the user should look at.
  bool hasSpellings = false;   ///< `ColumnChoice::keepsSpellings` makes a difference.
  std::optional<Error> problem;
  /// All that there is of the column that an `OwnTableMaker` is in the middle of.
  std::shared_ptr<ColumnExaminer> examiner;
};

/// Never the weight, which depends on the other columns.
ColumnChoice proposeChoice(const DataSheet& sheet, std::size_t column, const ColumnValues& values);

/// At least one, if the column has a number.
std::vector<double> proposeCuts(const DataSheet& sheet, std::size_t column, const ColumnValues& values,
                                std::size_t intervals);

/// States are in numeric order, and words follow in the order of the file. One pass over the cells, or none
/// where the sheet's codes are the states already.
ColumnReading readColumn(const DataSheet& sheet, std::size_t column, const ColumnChoice& choice,
                         std::shared_ptr<const ColumnValues> values);

}  // namespace bayesball
