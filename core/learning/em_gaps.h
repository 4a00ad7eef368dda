#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include "core/base/error.h"
#include "core/inference/engine/task.h"
#include "core/model/dataset.h"

// Given what a row does say, its missing cells fall into independent gaps: two cells are in one gap if a
// family holds both. A gap reads only the tables that mention it, so rows that differ elsewhere share it, and
// an E step costs what the distinct gaps cost, however many rows there are.
namespace bayesball {

/// A look-up is one entry of one table, read for one combination of missing states.
inline constexpr double kMostLookupsOfGap = 4e6;
inline constexpr double kMostLookupsOfIteration = 4e9;
inline constexpr double kMostGapBytes = 3e8;
inline constexpr double kShareOfFindingGaps = 0.2;

/// Gaps in the same variables, between the same tables.
struct GapPattern {
  NodeSet missing;   ///< In the order in which they are summed out.
  NodeSet families;  ///< The nodes whose tables mention one of them.
  /// For each distinct gap, the first row that has it and the cases that do.
  std::vector<std::uint32_t> rows;
  std::vector<double> weights;
};

struct Gaps {
  std::deque<GapPattern> patterns;
  double lookups = 0;  ///< Of one E step.
};

/// One pass over the rows, which takes `progress` to `kShareOfFindingGaps`. Leaves out the missing cells that
/// have nothing observed below them.
///   TooLarge  past one of the limits above
Task findGaps(const Network& network, const Dataset& data, Result<Gaps>& gaps, double& progress,
              Effort& effort);

/// Sums over a gap's completions, by bucket elimination (Dechter 1999) and a pass back through the buckets,
/// which gives the posterior of every family at once. A gap of one cell is one bucket: plain enumeration. It
/// works in logarithms, since a hidden class may have a thousand children.
class GapSum {
 public:
  /// Both must outlive this.
  GapSum(const Network& network, const Dataset& data);

  /// Takes a node's table, and sets its counts to 0.
  void setTable(NodeId node, const std::vector<double>& table);
  /// Gets ready for the gaps of a pattern, and returns the look-ups of each. If they are more than
  /// `kMostLookupsOfGap` it gives up, and `share` may not be called.
  double plan(const GapPattern& pattern);
  /// Shares `weight` among the completions of this row's gap, into the counts. Returns the logarithm of the
  /// gap's part of P(row); at −∞ nothing is shared.
  double share(std::size_t row, double weight);
  /// Adds what has been shared into a node's family.
  void addCounts(NodeId node, std::vector<double>& counts) const;

 private:
  struct Axis {
    NodeId node;
    std::size_t stride;
  };
  /// A table with the row's known states put in, or a message from an earlier bucket.
  struct Term {
    std::size_t origin;  ///< Of the whole table, in `logs_` and `mass_`.
    std::size_t start;   ///< Of the part that agrees with the row.
    /// In `axes_`: those of the missing variables, and then those of the known ones.
    std::size_t firstAxis, firstKnown, endAxis;
  };
  struct Bucket {
    NodeSet terms;
    std::size_t states = 0;  ///< Of the variable that it sums out, which varies fastest among its cells.
    std::size_t cells = 0;
    std::size_t firstCell = 0;   ///< In `posterior_`.
    std::size_t firstPlace = 0;  ///< In `places_`.
    std::size_t message = 0;     ///< In `logs_` and `mass_`.
  };

  void addTerm(std::size_t origin, const NodeSet& scope);
  void addPlaces(const Term& term, const NodeSet& scope);
  void sumOut(const Bucket& bucket);
  void shareOut(const Bucket& bucket);

  const Network* network_;
  const Dataset* data_;
  std::vector<NodeSet> families_;
  std::vector<std::size_t> origins_;  ///< Of each table, and then of the messages.
  std::vector<double> logs_;          ///< The tables end to end, and then the messages.
  std::vector<double> mass_;          ///< In the same places: the cases that each entry is given.

  NodeSet bucketOf_;  ///< By node; −1 for one that is known.
  std::vector<Axis> axes_;
  std::vector<Term> terms_;
  std::vector<Bucket> buckets_;  ///< Only the first `bucketCount_` are in use; the rest keep their memory.
  std::size_t bucketCount_ = 0;
  std::vector<std::uint32_t>
      places_;  ///< For each term of each bucket, its entry in each cell of the bucket.
  std::vector<double> posterior_;
};

}  // namespace bayesball
