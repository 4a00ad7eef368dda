#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/inference/traced/elimination.h"

// What follows an elimination by maxima: the walk back along its pointers (Koller and Friedman 2009, section
// 13.2.2), and the comparison that shows why its sums had to come first.
namespace bayesball {

/// One maximum, read at the states that the walk has settled so far.
struct PointerStep {
  int step = 0;          ///< Of the trace: the one that took the maximum.
  std::size_t cell = 0;  ///< Of the table that it left.
  Evidence chosen;       ///< Of its variables: where the cell's first pointer leads.
  Evidence rival;        ///< Where its second leads, in a tie.
};

/// The maxima from the last to the first. Each table mentions only variables that were eliminated later, so
/// the choices fit together even where there are ties. Without numbers, only `step` is filled in. With
/// `other`, the first tie goes the other way.
std::vector<PointerStep> walkBack(const EliminationTrace& trace, bool other = false);

/// The choices of a walk, in the order of the query's targets.
Evidence statesOf(const EliminationTrace& trace, const std::vector<PointerStep>& walk);

/// P(targets, summed | evidence), reduced in both orders.
struct SwappedSum {
  NodeSet summed;
  Factor sums;    ///< Over the targets, of the sum over `summed`.
  Factor maxima;  ///< Over `summed`, of the maximum over the targets.
  std::vector<std::size_t>
      winners;          ///< For each cell of `maxima`, the cell of `sums` whose states attain it.
  double sumFirst = 0;  ///< The largest of the sums, which is the answer.
  double maxFirst = 0;  ///< The sum of the maxima, which is never less.
};

/// Swaps the maximum with the last sums of the trace, as many as have a short table; the others are done
/// first. Where every summed variable is barren, it takes those. Nothing if there is no sum, or a table is
/// too large.
std::optional<SwappedSum> swapSumAndMax(const Network& network, const EliminationTrace& trace);

}  // namespace bayesball
