#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/model/dataset.h"
#include "core/model/network.h"

// Matching the columns of a table to the variables of a model.
//
// Names and values match exactly. Failing that, and where only one could be meant, they match up to letter
// case, spaces and underscores, by a label or a Korean state, or as the same number.
namespace bayesball {

struct OwnTable;

/// A value that rows have and the model's variable lacks.
struct StrayValue {
  NodeId node = kNoNode;
  std::string column;  ///< Its name in the data.
  std::string value;
  std::size_t firstRow = 0;  ///< As the file numbers it.
  std::size_t rows = 0;
};

struct Alignment {
  /// The network, with states for the nodes that had none. Its graph and its tables are as they were.
  Network model;
  /// Column i is node i, with its states in its order. A hidden node's cells are all missing, and a fixed
  /// node's all hold its one state. Cells are shared where nothing changes.
  Dataset data;
  std::vector<std::string> columns;  ///< By node: the name of its column, or empty.
  NodeSet hidden;                    ///< The nodes without a column, latent or not, but for the fixed ones.
  std::vector<Message> notes;        ///< Inexact matches, hidden variables and columns that are not used.
  std::vector<StrayValue> strays;    ///< Always empty from `alignTo`.
};

/// `table` may be null, and counts only if `data` is its data. With it, a measurement is cut into the model's
/// own intervals, whatever the table's are. Only a column whose states differ from its node's costs a pass.
///   UnknownName   no column is a variable's ("align.nothing-shared"), or a value is none of its variable's
///                 states ("align.stray-value", with the node in `Error::nodes`)
///   Unsupported   a selected node, or a continuous one without a column
///   TooLarge      a variable has more states than a column can
Result<Alignment> alignTo(const Network& network, const Dataset& data, const OwnTable* table = nullptr);

/// The same, except that values that the model lacks are listed, and their cells are missing.
Result<Alignment> alignLeniently(const Network& network, const Dataset& data,
                                 const OwnTable* table = nullptr);

}  // namespace bayesball
