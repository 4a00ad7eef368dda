#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/error.h"
#include "core/inference/engine/task.h"
#include "core/learning/fitting.h"
#include "core/model/dataset.h"

// Naive Bayes: one column is the class and the only parent of all the others, so that
//
//   P(class | row) ∝ P(class) ∏ P(feature | class).
//
// A missing feature sums out to 1, both in learning and in classifying. Column i is node i.
namespace bayesball {

/// A column with a name that usually marks the class, or else the last one that has a few states.
NodeId likelyClassColumn(const Dataset& data);
/// The star around `classColumn`, without tables or positions.
Network naiveBayesGraph(const Dataset& data, NodeId classColumn);

struct NaiveBayesOptions {
  NodeId classColumn = 0;
  double prior = 1;        ///< The count that is added to each cell, those of the class too.
  std::uint64_t seed = 0;  ///< Of the split.
  bool operator==(const NaiveBayesOptions&) const = default;
};

struct NaiveBayes {
  std::vector<SharedFactor> tables;
  FamilyCounts counts;  ///< Of the cases learnt from, without the prior.
  /// By row, how many of its cases are held out: a quarter of all that have a class. A row with a weight is
  /// split case by case, as its copies would be.
  std::vector<double> heldOut;
  double learntCases = 0;
  double heldCases = 0;
  double unlabelledCases = 0;  ///< Without a class, and so left out.

  /// The held-out cases by true class and then by answer. One more answer stands for none: see `bestClass`.
  std::vector<std::vector<double>> confusion;
  double right = 0;
  int commonest = 0;          ///< The class with the most cases learnt from.
  double commonestRight = 0;  ///< The held-out cases of that class.
  /// The features whose values match the classes one to one, in every row that gives both.
  NodeSet copies;
  double rightWithoutCopies = 0;

  std::optional<std::size_t> firstWrongRow;  ///< Among those held out.
  std::optional<std::size_t> firstZeroRow;   ///< The first of them that meets a count of 0.
};

/// Splits the rows, counts, and classifies those held out. `graph` is from `naiveBayesGraph`. What is passed
/// by reference must outlive the task.
///   InvalidQuestion  the class has one state, or there are not two cases that have a class
///   TooLarge         see `checkFamilySizes`
Task learnNaiveBayes(const Network& graph, const Dataset& data, NaiveBayesOptions options,
                     Result<NaiveBayes>& result, double& progress, Effort& effort);
Result<NaiveBayes> learnNaiveBayes(const Dataset& data, const NaiveBayesOptions& options);

/// ln (P(class) ∏ P(feature | class)) for each class, over those of `features` that the row gives. Sums of
/// logarithms do not underflow, as a product of a thousand factors would.
std::vector<double> classScores(const std::vector<SharedFactor>& tables, const Dataset& data, std::size_t row,
                                NodeId classColumn, const NodeSet& features);
/// The scores as probabilities; all 0 if every class is ruled out.
std::vector<double> classShares(std::vector<double> scores);
/// The first of the classes with the highest score, or the number of classes if every one is ruled out.
std::size_t bestClass(const std::vector<double>& scores);
/// Scores that differ by less are a tie, since the order of a sum moves its last digits.
inline constexpr double kTiedClassScores = 1e-9;

}  // namespace bayesball
