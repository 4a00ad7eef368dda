#pragma once

#include <cstddef>
#include <vector>

#include "core/graph/node.h"

namespace bayesball {

/// A variable in one of its states: a piece of evidence, or a part of a table's row.
struct Finding {
  NodeId variable = kNoNode;
  int state = 0;
  bool operator==(const Finding&) const = default;
};
using Evidence = std::vector<Finding>;

/// A function from the joint states of the variables in `scope` to the non-negative numbers.
/// Stored flat, with the last variable of the scope varying fastest.
struct Factor {
  NodeSet scope;
  std::vector<int> sizes;  ///< The number of states of each variable of the scope.
  std::vector<double> values;
  bool operator==(const Factor&) const = default;
};

/// The product of `sizes`, as a double so that it cannot overflow before it is checked against a limit.
double cellCount(const std::vector<int>& sizes);
/// The state of each variable of the scope in cell `cell`.
std::vector<int> statesOfCell(const std::vector<int>& sizes, std::size_t cell);
/// The cell that agrees with `states`, which holds a state for every variable of the network, by node.
std::size_t cellAt(const Factor& factor, const std::vector<int>& states);

}  // namespace bayesball
