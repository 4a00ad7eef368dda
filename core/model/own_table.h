#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/model/column_choice.h"
#include "core/model/dataset.h"
#include "core/model/sheet.h"

// The table that the user brought: what was read, what was decided about each column, and the rows of states
// that follow from the two.
namespace bayesball {

/// One column under its choice. See column_reading.h.
struct ColumnReading;

/// Never changed once made. A changed copy shares the sheet and every other column.
struct OwnTable {
  std::string name;
  std::shared_ptr<const DataSheet> sheet;
  std::vector<ColumnChoice> choices;                           ///< One for each column of the sheet.
  std::vector<std::shared_ptr<const ColumnReading>> readings;  ///< Likewise.
  /// The columns that are used as states or as intervals, in their order, and every row of the sheet. It has
  /// a row and a column, or else it is null and `problem` says why.
  std::shared_ptr<const Dataset> data;
  std::optional<Error> problem;
};
using SharedTable = std::shared_ptr<const OwnTable>;

/// With a choice proposed for each column, except where `choices`, from `writeChoices`, has one. A line of
/// those that cannot be read is passed over. Two passes over the cells.
SharedTable makeOwnTable(std::string name, std::shared_ptr<const DataSheet> sheet,
                         std::string_view choices = {});

/// The same a column at a time, for a caller that must not hold the page.
class OwnTableMaker {
 public:
  OwnTableMaker(std::string name, std::shared_ptr<const DataSheet> sheet, std::string_view choices = {});

  double progress() const;
  /// Reads one more column. Null until all are read.
  SharedTable work();

 private:
  OwnTable table_;
  std::vector<std::optional<ColumnChoice>> stored_;
};

/// Every column as the states that it has, as for a sample that is kept.
SharedTable tableOfStates(std::string name, const Dataset& data);

/// With another choice for one column, at the cost of that column alone. A column that was the weight is left
/// out if this one becomes it. Intervals without cuts get proposed ones. Refuses a name that is empty or
/// another column's. A choice that the values do not allow is taken, and gives the table a `problem`.
Result<SharedTable> withChoice(const OwnTable& table, std::size_t column, ColumnChoice choice);

/// The column of the sheet whose variable has this name.
std::optional<std::size_t> findSheetColumn(const OwnTable& table, std::string_view name);

/// Whether the column is named as counts are, and yet no column is the weight.
bool mayBeWeight(const OwnTable& table, std::size_t column);
std::vector<Message> notesOnColumn(const OwnTable& table, std::size_t column);
/// The sheet's notes, and then all that was decided without asking, column by column.
std::vector<Message> warningsOf(const OwnTable& table);

/// A line for each column. It holds what was proposed too, so that a later release reads the same rows.
std::string writeChoices(const OwnTable& table);

}  // namespace bayesball
