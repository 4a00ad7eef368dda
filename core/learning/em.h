#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/error.h"
#include "core/inference/engine/task.h"
#include "core/learning/fitting.h"
#include "core/model/dataset.h"

// Expectation-maximisation (Dempster, Laird and Rubin 1977), for cells that are missing at random. The E step
// shares each row among its completions, in proportion to their probabilities under the current tables. The M
// step makes new tables from these expected counts, as if they had been counted. No iteration lowers
//
//   Σ ln P(what a row gives) + prior · Σ ln (every entry of every table),
//
// which without a prior is the log-likelihood. With one, the log-likelihood alone may fall.
//
// A missing cell with nothing observed below it sums out to 1, so it is left out and not filled in: its
// family gets nothing from that row. That leads to the same maxima, in fewer iterations.
//
// Everywhere here, column i is node i and has its states, a hidden variable's column is all missing, and the
// network has passed the checks of fitting.h.
namespace bayesball {

enum class EmStart : std::uint8_t {
  /// The model's tables where it has them. Elsewhere they are random around a hidden variable, and otherwise
  /// uniform. Tables that treat two states of a hidden variable alike are replaced by random ones.
  Usual,
  Random,
  Uniform,  ///< A hidden variable never leaves it: see `EmTrace::tied`.
};

struct EmOptions {
  double prior = 0;  ///< The count that is added to each cell.
  EmStart start = EmStart::Usual;
  std::uint64_t seed = 0;
  /// It stops after an iteration that gains less than this for each case, or else after `mostIterations`.
  double tolerance = 1e-10;
  int mostIterations = 1000;
  int keptIterations = 0;  ///< So many of the first are kept whole.
};

/// Once EM has converged, a row of a table with fewer expected cases has no data: its counts are set to 0.
/// That lowers the log-likelihood by about as little at most, and is not in the trace's figures.
inline constexpr double kFewestExpectedCases = 1e-3;

struct EmIteration {
  FamilyCounts counts;               ///< Expected under the tables before; without the prior.
  std::vector<SharedFactor> tables;  ///< Made from `counts`.
};

struct EmTrace {
  FamilyCounts counted;  ///< From the rows that give a whole family. Every E step starts from these.
  /// By node, the first row with a gap that is shared into its family; none if its counts are plain ones.
  std::vector<std::optional<std::size_t>> gapRows;
  std::vector<SharedFactor> start;
  std::vector<EmIteration> first;
  EmIteration last;
  /// At the start, and after each iteration. Only the first of each can be −∞, from a zero in the start.
  std::vector<double> logLikelihoods;
  std::vector<double> objectives;  ///< With the prior's term.
  bool converged = false;
  /// No row had a gap to fill in, so the counts are plain ones, and one iteration was enough.
  bool onlyCounted = false;

  /// A row, from 0, whose gaps had no possible completion under the model's tables. A hundredth of the
  /// uniform tables was then mixed into `start`.
  std::optional<std::size_t> impossibleRow;
  /// The variables that are filled in, and that no row gives along with the whole family of one of their
  /// children. Nothing but the start tells their states apart.
  NodeSet hidden;
  NodeSet untied;  ///< Hidden variables for whose sake some of the model's tables were replaced in `start`.
  NodeSet tied;    ///< Hidden variables with two states that the last tables of their children treat alike.

  int iterations() const { return static_cast<int>(logLikelihoods.size()) - 1; }
};

/// Runs EM, and keeps `progress` between 0 and 1. What is passed by reference must outlive the task.
///   TooLarge  a row's gaps are too entangled to sum over, or the rows have too many patterns of gaps
Task runEm(const Network& network, const Dataset& data, EmOptions options, Result<EmTrace>& result,
           double& progress, Effort& effort);
Result<EmTrace> runEm(const Network& network, const Dataset& data, const EmOptions& options = {});

/// What a user must be told of a run: that it did not converge, had to change its start, or is on a saddle.
std::vector<Message> emWarnings(const Network& network, const Dataset& data, const EmTrace& trace);

/// What one E step finds.
struct Expectation {
  FamilyCounts counts;
  double logLikelihood = 0;  ///< Of the cells that the rows give; −∞ if the tables rule a row out.
  /// The first row found whose gaps have no possible completion. Such gaps add nothing to `counts`.
  std::optional<std::size_t> impossibleRow;
};
/// One E step under the network's own tables, which it must have. Fails as `runEm` does.
Result<Expectation> expectation(const Network& network, const Dataset& data);

/// The E step on one gap of one row, as if the row were one case.
struct SplitGap {
  NodeSet missing;      ///< The cells that have to be filled in together.
  NodeSet families;     ///< The nodes whose tables mention them, in order.
  double logMass = 0;   ///< Of the product of those tables, summed over the completions.
  FamilyCounts shares;  ///< By node; empty but for `families`.
};
/// Of the gap that reaches into the family of `node`, if there is one. Reads the network's own tables.
std::optional<SplitGap> splitGap(const Network& network, const Dataset& data, std::size_t row, NodeId node);

/// The data cannot name a hidden variable's states, so two sets of tables may differ only in their order.
/// Swaps states in `tables` for as long as that brings them nearer to the network's, and returns the
/// variables that were changed. A null table is passed over, and so is a variable with very many states.
NodeSet matchHiddenStates(const Network& network, const NodeSet& hidden, std::vector<SharedFactor>& tables);

}  // namespace bayesball
