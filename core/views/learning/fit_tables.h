#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "core/scene/narrator.h"
#include "core/views/learning/source.h"

// The two blocks of the view `fit`: rows of data, and a family's counts beside its table. In both, column i
// of the data is node i of `network`, whose nodes have their states, and `words` speaks of that network.
namespace bayesball {

/// The number at the head of a row of data is its column `kNoNode`.
constexpr Tag dataCellTag(std::size_t row, NodeId column) {
  return tagOf("data-cell", static_cast<int>(row), column);
}
/// The dots that stand for the rows that are not shown.
inline constexpr Tag kMoreRowsTag = tagOf("more-rows");
constexpr Tag countCellTag(NodeId node, std::size_t cell) {
  return tagOf("count-cell", node, static_cast<int>(cell));
}
constexpr Tag entryCellTag(NodeId node, std::size_t cell) {
  return tagOf("entry-cell", node, static_cast<int>(cell));
}

struct ShownRows {
  std::vector<std::size_t> rows;   ///< A handful. A line of dots follows if the data have more.
  NodeSet family;                  ///< These columns come first, and are lit. Others follow as room allows.
  std::optional<std::size_t> lit;  ///< The row of the data that the step is about.
  std::size_t done = 0;            ///< So many of `rows` have been dealt with, and are greyed.
};
/// Each row has its number, and its weight if there are weights. A missing cell is a question mark.
Table dataRowsTable(const Network& network, const Narrator& words, const Dataset& data,
                    const ShownRows& shown);

struct ShownFamily {
  NodeId node = kNoNode;
  std::vector<double> counts;  ///< In the order of the node's table, without the prior.
  bool expected = false;       ///< They are EM's, and are called so.
  double prior = 0;            ///< Shown as added to each count.
  bool showsTable = true;      ///< Otherwise only the counts are there.
  bool compact = false;        ///< Counts and entries share their cells, as they do anyway in a wide family.
  std::vector<double> truth;   ///< If not empty, each entry has its true value beside it.
  std::vector<std::size_t> lit;       ///< Cells on a tinted ground. The first is kept in sight.
  std::optional<std::size_t> chosen;  ///< Outlined, and kept in sight.
  /// The tags of the cells that travel into a count in this step. With it, a count that changes is a new
  /// cell, so give it on all the steps around too, with no tags. May be null. It must own what it uses,
  std::function<std::vector<Tag>(std::size_t cell)> from;
  /// as must this, which makes each entry of the table a button, `entry-` and its cell. May be null too.
  std::function<Action(std::size_t cell)> choose;
};
/// The counts with their totals → the table that they give. A row without data says so.
Tables familyTables(const Network& network, const Narrator& words, ShownFamily shown);

/// The values of the node's parents, or the word "parents" where they would fill a line. Empty for none.
Formula parentValues(const Network& network, const Narrator& words, NodeId node);
/// The states of the node's parents in a cell of its table, and last its own.
Evidence findingsOfCell(const Network& network, NodeId node, std::size_t cell);
/// P(X = x | U = u), for a cell of the node's table.
Formula entryTerm(const Network& network, const Narrator& words, NodeId node, std::size_t cell);

/// P(node | its parents in `network`) in the model that the rows were sampled from. Empty if they are no
/// sample, or if that model has another family for the node.
std::vector<double> trueTable(const DataSource& source, const Network& network, NodeId node);

}  // namespace bayesball
