#include "core/learning/scores.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

#include "core/learning/counts.h"

namespace bayesball {
namespace {

/// Every score is a sum over the one list, less a sum over the other. Either may hold zeros.
struct ScoredCounts {
  std::vector<double> withNode;      ///< N(x, parents)
  std::vector<double> parentsAlone;  ///< N(parents)
};

/// Keeps the order of rows that agree in this column.
std::vector<std::uint32_t> sortedByColumn(const Dataset& data, const std::vector<std::uint32_t>& rows,
                                          NodeId column) {
  const std::uint8_t* states = data.columns[column].cells->data();
  std::array<std::uint32_t, kMaxDataStates + 1> next{};
  for (const std::uint32_t row : rows) ++next[states[row] + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<std::uint32_t> sorted(rows.size());
  for (const std::uint32_t row : rows) sorted[next[states[row]]++] = row;
  return sorted;
}

/// For a family with far more combinations than rows: a radix sort brings equal rows together.
ScoredCounts countBySorting(const Dataset& data, NodeId node, const NodeSet& parents) {
  std::vector<std::uint32_t> rows(data.rowCount);
  std::iota(rows.begin(), rows.end(), 0U);
  rows = sortedByColumn(data, rows, node);
  for (const NodeId parent : parents) rows = sortedByColumn(data, rows, parent);

  ScoredCounts counts;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto changes = [&](NodeId column) {
      return data.at(rows[i], column) != data.at(rows[i - 1], column);
    };
    const bool hasNewParents = i == 0 || std::ranges::any_of(parents, changes);
    if (hasNewParents) counts.parentsAlone.push_back(0);
    if (hasNewParents || changes(node)) counts.withNode.push_back(0);
    counts.parentsAlone.back() += data.weight(rows[i]);
    counts.withNode.back() += data.weight(rows[i]);
  }
  return counts;
}

ScoredCounts countForScore(const Dataset& complete, NodeId node, const NodeSet& parents) {
  if (complete.rowCount == 0) return {};
  const NodeSet family = unionOf(parents, {node});
  const std::size_t mostCells = std::min(kMostCountCells, 1024 + 8 * complete.rowCount);
  if (combinationsOf(complete, family) > static_cast<double>(mostCells))
    return countBySorting(complete, node, parents);
  ScoredCounts counts{.withNode = countRows(complete, family)};
  const std::size_t states = complete.stateCount(node);
  counts.parentsAlone.resize(counts.withNode.size() / states);
  const double* count = counts.withNode.data();
  for (double& total : counts.parentsAlone)
    for (std::size_t state = 0; state < states; ++state) total += *count++;
  return counts;
}

double sumOfNLogN(const std::vector<double>& counts) {
  double sum = 0;
  for (const double count : counts) sum += count > 0 ? count * std::log(count) : 0;
  return sum;
}

/// Σ ln (Γ(a + n) / Γ(a)), from ln a, since in a very large family a itself is too small for a double.
double sumOfLogRises(const std::vector<double>& counts, double logPrior) {
  const double prior = std::exp(logPrior);
  const double logGammaOfPrior = std::lgamma(prior + 1) - logPrior;
  double sum = 0;
  for (const double count : counts) sum += count > 0 ? std::lgamma(prior + count) - logGammaOfPrior : 0;
  return sum;
}

}  // namespace

double parameterPrice(double cases) { return cases > 1 ? std::log(cases) / 2 : 0; }

double familyParameters(const Dataset& data, NodeId node, const NodeSet& parents) {
  return data.stateCount(node) > 1 ? (data.stateCount(node) - 1) * combinationsOf(data, parents) : 0;
}

Score familyScore(const Dataset& data, NodeId node, const NodeSet& parents) {
  if (!isComplete(data)) return familyScore(completeRows(data), node, parents);
  const ScoredCounts counts = countForScore(data, node, parents);
  const double fit = sumOfNLogN(counts.withNode) - sumOfNLogN(counts.parentsAlone);
  const double parameters = familyParameters(data, node, parents);
  return {fit, parameters, fit - parameters * parameterPrice(caseCount(data))};
}

Score graphScore(const Dataset& data, const Dag& dag) {
  if (!isComplete(data)) return graphScore(completeRows(data), dag);
  Score sum;
  for (NodeId node = 0; node < dag.size(); ++node) sum += familyScore(data, node, dag.parents(node));
  return sum;
}

double familyBdeu(const Dataset& data, NodeId node, const NodeSet& parents, double sampleSize) {
  if (!isComplete(data)) return familyBdeu(completeRows(data), node, parents, sampleSize);
  const ScoredCounts counts = countForScore(data, node, parents);
  double logPrior = std::log(sampleSize);
  for (const NodeId parent : parents) logPrior -= std::log(data.stateCount(parent));
  return sumOfLogRises(counts.withNode, logPrior - std::log(data.stateCount(node))) -
         sumOfLogRises(counts.parentsAlone, logPrior);
}

double graphBdeu(const Dataset& data, const Dag& dag, double sampleSize) {
  if (!isComplete(data)) return graphBdeu(completeRows(data), dag, sampleSize);
  double sum = 0;
  for (NodeId node = 0; node < dag.size(); ++node)
    sum += familyBdeu(data, node, dag.parents(node), sampleSize);
  return sum;
}

}  // namespace bayesball
