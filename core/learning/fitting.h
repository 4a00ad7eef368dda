#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/inference/engine/task.h"
#include "core/learning/alignment.h"
#include "core/model/dataset.h"

// Tables for a given graph. With N(x, u) cases in which a node is x and its parents are u,
//
//   P(x | u) = (N(x, u) + a) / (N(u) + a · states)
//
// For a = 0 that is the maximum of the likelihood. For a > 0 it is the posterior mean under a Dirichlet prior
// with every parameter a. A row with N(u) = 0 has no data: it is uniform, and is always reported.
namespace bayesball {

/// The most cells of one fitted table, and of all of a network's.
inline constexpr std::size_t kMostFamilyCells = 1 << 20;
inline constexpr std::size_t kMostFittedCells = 1 << 22;
inline constexpr double kMostPrior = 1e9;

/// For each node, a count for each cell of its table, in the table's order. They may be fractions.
using FamilyCounts = std::vector<std::vector<double>>;

struct FitOptions {
  double prior = 0;           ///< The count that is added to each cell.
  std::uint64_t seed = 0;     ///< Of EM's start.
  int mostIterations = 1000;  ///< Of EM.
  /// The table that the data are of, if any. Its measurements are then cut into the model's own intervals.
  std::shared_ptr<const OwnTable> table;
  /// For a caller that knows the reader's language: the comment beside a row that has no data, and the one
  /// above a table that is too long to mark row by row.
  std::string noDataRemark = "no data";
  std::string longTableRemark = "rows with no data, which are uniform";
};

struct FittedNetwork {
  /// The model with its new tables, and a comment beside each row that has no data. Labels, positions and the
  /// question stay; whatever told of the old numbers is gone, and `source` credits the graph alone.
  Network network;
  FamilyCounts counts;  ///< Without the prior. After EM, the expected ones.
  /// Σ N(x, u) ln P(x | u) for each node. After EM these do not add up to `logLikelihood`.
  std::vector<double> familyLogLikelihoods;
  double logLikelihood = 0;  ///< Of the cells that the data give.
  /// For each node, the rows of its table that have no data, in order.
  std::vector<std::vector<std::uint32_t>> rowsWithoutData;
  bool byEm = false;
  int iterations = 0;  ///< Of EM.
  std::vector<Message> warnings;
};

/// Whether the model is of a sort that has tables to fit. It may be only a graph.
///   Unsupported   a Markov field, a plate, or a continuous or selected node, which is in `Error::nodes`
///   InvalidModel  it has no variable
Result<void> checkFittable(const Network& model);
/// Of a network in which every node has its states.
///   TooLarge  a table would have more than `kMostFamilyCells`, or all of them more than `kMostFittedCells`
Result<void> checkFamilySizes(const Network& network);
/// `alignTo`, between those two checks.
Result<Alignment> alignForFitting(const Network& model, const Dataset& data, const OwnTable* table);

/// Appends each family's counts, so `counts.size()` is the progress. Column i is node i, and a row that
/// misses a member of a family is passed over for that family. The arguments must outlive the task.
Task countFamilies(const Dag& dag, const Dataset& data, FamilyCounts& counts, Effort& effort);
FamilyCounts countFamilies(const Dag& dag, const Dataset& data);

/// The table of a node that has `states` states. Never NaN: a row with nothing in it is uniform.
std::vector<double> tableFromCounts(std::vector<double> counts, int states, double prior);
std::vector<std::uint32_t> rowsWithoutData(const std::vector<double>& counts, int states);
/// Σ count · ln entry, where 0 · ln 0 = 0.
double logLikelihoodOfCounts(const std::vector<double>& counts, const std::vector<double>& table);

/// `network` has every node's states, and has passed both checks. Its tables, if any, are not read. The
/// warnings tell of rows without data.
FittedNetwork fitFromCounts(Network network, FamilyCounts counts, const FitOptions& options = {});

/// Fits a model to any table: matches columns to variables by name, counts if the data give every cell, and
/// otherwise runs EM. A variable without states takes those of its column. The work is done in slices.
class Fitting {
 public:
  Fitting(Network model, Dataset data, FitOptions options);
  Fitting(const Fitting&) = delete;
  Fitting& operator=(const Fitting&) = delete;

  /// Does a slice. True once `result` is there.
  bool work();
  double progress() const;  ///< From 0 to 1.
  /// The errors of the checks above, of `alignTo` and of EM, and
  ///   InvalidQuestion  the prior is not from 0 to `kMostPrior`
  Result<FittedNetwork>& result() { return result_; }

 private:
  Task run(Network model, Dataset data, FitOptions options);

  Effort effort_;
  double progress_ = 0;
  Result<FittedNetwork> result_;
  Task task_;
};

/// The same, in one go.
Result<FittedNetwork> fitNetwork(const Network& model, const Dataset& data, const FitOptions& options = {});

}  // namespace bayesball
