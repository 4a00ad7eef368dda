#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/views/kit/sum_notation.h"

// The numbers of a factorization: the table of each term, and the joint table that they multiply to.
namespace bayesball {

/// P(node | given), with the scope `given` and then `node`, and no fixed parameters. A row whose condition
/// has probability 0 is undefined and holds NaN. Nothing where the model lacks the numbers or it is too
/// large.
std::optional<Factor> conditionalTable(const Network& network, NodeId node, const NodeSet& given);

/// A term of a factorization, ready to show.
struct TermTable {
  Formula name;
  Factor table;
  std::string id;  ///< Choosing the table makes "term-" and this the pick.
  Tag tag = 0;     ///< Of the table, and the outer tag of its cells.
  bool bars = false;
};

/// A row for each condition and a column for each state or, for a potential, a row for each cell.
Table termTable(const Network& network, const Narrator& words, const TermTable& term, bool lit,
                std::optional<std::size_t> litCell = std::nullopt);

/// The table of a term with needless conditions, and the smaller one that its rows merge into. Both terms
/// have tags.
Tables mergingTables(const Network& network, const Narrator& words, const TermTable& full,
                     const TermTable& reduced, bool lit);

/// The joint table over `variables`: the product of `terms`, divided by `partition` in a field. The row in
/// `pick` ("row-5"), or else a default, has its product written out and its entries listed.
std::vector<Block> jointBlocks(const Network& network, const Narrator& words, const NodeSet& variables,
                               const std::vector<TermTable>& terms, std::optional<double> partition,
                               std::string_view pick);

/// A bar for each count, to one scale.
struct Count {
  std::string_view key;
  double count = 0;
  Tone tone = Tone::Plain;
};
BarChart countChart(const Narrator& words, std::string_view captionKey, const std::vector<Count>& counts);

}  // namespace bayesball
