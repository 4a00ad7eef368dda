#include "core/learning/naive_bayes.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <expected>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/base/strings.h"
#include "core/graph/node.h"
#include "core/inference/engine/task.h"
#include "core/learning/fitting.h"
#include "core/model/dataset.h"
#include "core/model/network.h"

namespace bayesball {
namespace {

constexpr int kMostLikelyClasses = 10;
constexpr int kMostCasesDrawnSingly = 100;

/// Picks `wanted` of `left` cases as they come, each set as likely as any other (Knuth's algorithm S).
struct CasePicker {
  double left;
  double wanted;
  Random random;

  /// How many of the next `cases` it picks. Of very many, by the normal approximation to that number.
  double pick(double cases) {
    double picked = 0;
    if (cases <= kMostCasesDrawnSingly) {
      for (int i = 0; i < cases; ++i) picked += random.uniform() * (left - i) < wanted - picked ? 1 : 0;
    } else {
      double normal = -6;
      for (int i = 0; i < 12; ++i) normal += random.uniform();
      const double share = wanted / left;
      const double spread = std::sqrt(std::max(0.0, cases * share * (1 - share) * (1 - cases / left)));
      picked = std::round(cases * share + spread * normal);
      picked = std::min({std::max({picked, 0.0, wanted - (left - cases)}), cases, wanted});
    }
    left -= cases;
    wanted -= picked;
    return picked;
  }
};

/// Fills in how the cases are split, and gives `learnt` the weights of those that are not held out.
Task holdOutCases(const Dataset& data, NaiveBayesOptions options, NaiveBayes& bayes, Dataset& learnt,
                  Effort& effort) {
  // What is left of a weight beyond a whole number goes to one side or the other, as one case does.
  double cases = 0;
  for (std::size_t row = 0; row < data.rowCount; ++row) {
    if (data.at(row, options.classColumn) == kMissingCell) {
      bayes.unlabelledCases += data.weight(row);
    } else {
      cases += std::ceil(data.weight(row));
    }
  }
  // A sample may be drawn from this same seed, and its numbers must not decide the split too.
  CasePicker picker{cases, std::round(cases / 4), Random(Random(~options.seed).next())};
  bayes.heldOut.resize(data.rowCount);
  learnt.weights.assign(data.rowCount, 0);
  for (std::size_t row = 0; row < data.rowCount; ++row) {
    if (data.at(row, options.classColumn) == kMissingCell) continue;
    const double weight = data.weight(row);
    const double whole = std::floor(weight);
    double held = picker.pick(whole);
    if (weight > whole) held += (weight - whole) * picker.pick(1);
    bayes.heldOut[row] = held;
    bayes.heldCases += held;
    learnt.weights[row] = std::max(0.0, weight - held);
    bayes.learntCases += learnt.weights[row];
    co_await effort.spend(20 + 5 * static_cast<std::size_t>(std::min<double>(whole, kMostCasesDrawnSingly)));
  }
}

/// Whether the counts of a feature by class have at most one entry in any row or column, and two in all.
bool matchesOneToOne(const std::vector<double>& counts, std::size_t values) {
  std::vector<bool> isTaken(values);
  std::size_t lastClass = counts.size();
  int pairs = 0;
  for (std::size_t cell = 0; cell < counts.size(); ++cell) {
    if (counts[cell] == 0) continue;
    if (isTaken[cell % values] || cell / values == lastClass) return false;
    isTaken[cell % values] = true;
    lastClass = cell / values;
    ++pairs;
  }
  return pairs > 1;
}

bool meetsZeroCount(const NaiveBayes& bayes, const Dataset& data, std::size_t row, const NodeSet& features) {
  for (const NodeId feature : features) {
    if (data.at(row, feature) == kMissingCell) continue;
    const std::vector<double>& counts = bayes.counts[feature];
    for (std::size_t cell = data.at(row, feature); cell < counts.size(); cell += data.stateCount(feature)) {
      if (counts[cell] == 0) return true;
    }
  }
  return false;
}

}  // namespace

NodeId likelyClassColumn(const Dataset& data) {
  // "class" comes late, as it is also a grade of ticket or a group of pupils.
  for (const std::string_view name :
       split("target label outcome diagnosis survived class 클래스 결과", ' ')) {
    for (NodeId column = 0; column < data.size(); ++column) {
      if (data.stateCount(column) > 1 && lowered(data.variable(column).name) == name) return column;
    }
  }
  for (const int most : {kMostLikelyClasses, static_cast<int>(kMaxDataStates)}) {
    for (NodeId column = data.size(); column-- > 0;) {
      if (data.stateCount(column) > 1 && data.stateCount(column) <= most) return column;
    }
  }
  return data.size() - 1;
}

Network naiveBayesGraph(const Dataset& data, NodeId classColumn) {
  Network graph = networkOfColumns(data);
  for (NodeId column = 0; column < data.size(); ++column) {
    graph.variables[column].position.reset();
    if (column != classColumn) graph.dag.addEdge(classColumn, column);
  }
  return graph;
}

Task learnNaiveBayes(const Network& graph, const Dataset& data, NaiveBayesOptions options,
                     Result<NaiveBayes>& result, double& progress, Effort& effort) {
  const NodeId label = options.classColumn;
  const std::size_t classes = data.stateCount(label);
  if (const Result<void> sizes = checkFamilySizes(graph); !sizes) {
    result = std::unexpected(sizes.error());
    co_return;
  }
  NaiveBayes bayes;
  Dataset learnt = data;
  co_await holdOutCases(data, options, bayes, learnt, effort);
  if (classes < 2 || bayes.heldCases == 0 || bayes.learntCases == 0) {
    result = fail(ErrorCode::InvalidQuestion, classes < 2 ? "naive-bayes.one-class" : "naive-bayes.too-few",
                  {graph.name(label)});
    co_return;
  }
  progress = 0.1;
  co_await countFamilies(graph.dag, learnt, bayes.counts, effort);
  progress = 0.3;
  FamilyCounts ofAllRows;
  co_await countFamilies(graph.dag, data, ofAllRows, effort);

  Network fitted = graph;
  const NodeSet& features = graph.dag.children(label);
  for (NodeId node = 0; node < graph.size(); ++node) {
    setTable(fitted, node, tableFromCounts(bayes.counts[node], graph.stateCount(node), options.prior));
    if (node != label && matchesOneToOne(ofAllRows[node], graph.stateCount(node)))
      bayes.copies.push_back(node);
    co_await effort.spend(10 * ofAllRows[node].size());
  }
  bayes.tables = std::move(fitted.tables);
  bayes.commonest =
      static_cast<int>(std::ranges::max_element(bayes.counts[label]) - bayes.counts[label].begin());

  const NodeSet others = difference(features, bayes.copies);
  bayes.confusion.assign(classes, std::vector<double>(classes + 1));
  for (std::size_t row = 0; row < data.rowCount; ++row) {
    const double cases = bayes.heldOut[row];
    if (cases == 0) continue;
    const std::uint8_t truth = data.at(row, label);
    const std::size_t answer = bestClass(classScores(bayes.tables, data, row, label, features));
    bayes.confusion[truth][answer] += cases;
    if (answer == truth) bayes.right += cases;
    if (truth == bayes.commonest) bayes.commonestRight += cases;
    if (!bayes.copies.empty() && bestClass(classScores(bayes.tables, data, row, label, others)) == truth) {
      bayes.rightWithoutCopies += cases;
    }
    if (!bayes.firstWrongRow && answer != truth) bayes.firstWrongRow = row;
    if (!bayes.firstZeroRow && meetsZeroCount(bayes, data, row, features)) bayes.firstZeroRow = row;
    progress = 0.5 + 0.5 * static_cast<double>(row) / static_cast<double>(data.rowCount);
    co_await effort.spend(100 + 20 * classes * features.size());
  }
  result = std::move(bayes);
}

Result<NaiveBayes> learnNaiveBayes(const Dataset& data, const NaiveBayesOptions& options) {
  const Network graph = naiveBayesGraph(data, options.classColumn);
  Result<NaiveBayes> result;
  double progress = 0;
  Effort effort;
  Task task = learnNaiveBayes(graph, data, options, result, progress, effort);
  while (!task.resume()) effort.startSlice();
  return result;
}

std::vector<double> classScores(const std::vector<SharedFactor>& tables, const Dataset& data, std::size_t row,
                                NodeId classColumn, const NodeSet& features) {
  std::vector<double> scores = tables[classColumn]->values;
  for (double& score : scores) score = std::log(score);
  for (const NodeId feature : features) {
    const std::uint8_t value = data.at(row, feature);
    if (value == kMissingCell) continue;
    const std::size_t values = data.stateCount(feature);
    for (std::size_t i = 0; i < scores.size(); ++i) {
      scores[i] += std::log(tables[feature]->values[i * values + value]);
    }
  }
  return scores;
}

std::vector<double> classShares(std::vector<double> scores) {
  const double highest = std::ranges::max(scores);
  if (std::isinf(highest)) return std::vector<double>(scores.size());
  double sum = 0;
  for (double& score : scores) {
    score = std::exp(score - highest);
    sum += score;
  }
  for (double& score : scores) score /= sum;
  return scores;
}

std::size_t bestClass(const std::vector<double>& scores) {
  const double highest = std::ranges::max(scores);
  if (std::isinf(highest)) return scores.size();
  std::size_t best = 0;
  while (scores[best] < highest - kTiedClassScores) ++best;
  return best;
}

}  // namespace bayesball
