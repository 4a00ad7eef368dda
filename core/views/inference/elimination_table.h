#pragma once

#include <vector>

#include "core/views/inference/elimination_notation.h"

namespace bayesball {

/// What the tables of one step have in common.
struct TableSetting {
  std::vector<int> shown;   ///< Every factor whose table is in the scene.
  std::vector<int> worked;  ///< Those that the step works on.
  EliminationPick focus;
  std::vector<TracedCell> sources;  ///< Of the cell in focus.
};

/// A factor as a table, with a bar beside each number. A cell names the cells that it was made of where their
/// table is shown, and rows are struck out where a restriction that is shown leaves them behind. So are those
/// that lose a maximum, whose own table has a column of pointers.
Table factorTable(const EliminationNotation& notation, int factor, const TableSetting& setting);

/// The states without their variables: "yes, no".
Text statesText(const Narrator& words, const Evidence& states);

/// Choosing the cell makes this the pick.
std::string cellId(TracedCell at);

}  // namespace bayesball
