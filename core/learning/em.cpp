#include "core/learning/em.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <expected>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/base/strings.h"
#include "core/graph/dag.h"
#include "core/graph/node.h"
#include "core/inference/engine/task.h"
#include "core/learning/em_gaps.h"
#include "core/learning/fitting.h"
#include "core/model/dataset.h"
#include "core/model/factor.h"
#include "core/model/network.h"
#include "core/model/random_tables.h"

namespace bayesball {
namespace {

using GapRows = std::vector<std::optional<std::size_t>>;

// In the units of `Effort`.
constexpr std::size_t kEmEffortOfLookup = 8;
constexpr std::size_t kEmEffortOfEntry = 30;

/// The rows, sorted once into what can be counted and what must be shared out in every E step.
class EStep {
 public:
  EStep(const Network& network, Dataset data, Effort& effort)
      : network_(&network), data_(std::move(data)), effort_(&effort), sum_(network, data_) {}

  Task prepare(double& progress) {
    // A fixed parameter has no column, and as a missing cell it would join the gaps of all its children.
    for (NodeId node = 0; node < data_.size(); ++node) {
      DataColumn& column = data_.columns[node];
      if (column.missing > 0 && data_.stateCount(node) == 1 && network_->dag.parents(node).empty()) {
        column = dataColumn(column.variable, std::vector<std::uint8_t>(data_.rowCount));
        co_await effort_->spend(data_.rowCount);
      }
    }
    co_await findGaps(*network_, data_, gaps_, progress, *effort_);
    if (gaps_) co_await countFamilies(network_->dag, data_, counted_, *effort_);
  }

  Task run(const std::vector<SharedFactor>& tables, Expectation& found) {
    found = {.counts = counted_};
    for (NodeId node = 0; node < network_->size(); ++node) {
      sum_.setTable(node, tables[node]->values);
      found.logLikelihood += logLikelihoodOfCounts(counted_[node], tables[node]->values);
      co_await effort_->spend(kEmEffortOfEntry * counted_[node].size());
    }
    for (const GapPattern& pattern : gaps_->patterns) {
      const std::size_t cost = 100 + kEmEffortOfLookup * static_cast<std::size_t>(sum_.plan(pattern));
      co_await effort_->spend(cost);
      for (std::size_t gap = 0; gap < pattern.rows.size(); ++gap) {
        const double logarithm = sum_.share(pattern.rows[gap], pattern.weights[gap]);
        found.logLikelihood += pattern.weights[gap] * logarithm;
        if (std::isinf(logarithm) && !found.impossibleRow) found.impossibleRow = pattern.rows[gap];
        co_await effort_->spend(cost);
      }
    }
    for (NodeId node = 0; node < network_->size(); ++node) sum_.addCounts(node, found.counts[node]);
  }

  const Result<Gaps>& gaps() const { return gaps_; }

  const FamilyCounts& counted() const { return counted_; }

  GapRows gapRows() const {
    GapRows rows(network_->size());
    for (const GapPattern& pattern : gaps_->patterns) {
      for (const NodeId node : pattern.families) {
        if (!rows[node]) rows[node] = pattern.rows[0];
      }
    }
    return rows;
  }

  NodeSet hidden() const {
    std::vector<bool> isHidden(network_->size());
    for (const GapPattern& pattern : gaps_->patterns) {
      for (const NodeId node : pattern.missing) isHidden[node] = network_->stateCount(node) > 1;
    }
    for (NodeId child = 0; child < network_->size(); ++child) {
      if (network_->stateCount(child) == 1 || std::ranges::max(counted_[child]) == 0) continue;
      for (const NodeId parent : network_->dag.parents(child)) isHidden[parent] = false;
    }
    return setOf(isHidden);
  }

 private:
  const Network* network_;
  Dataset data_;
  Effort* effort_;
  GapSum sum_;
  Result<Gaps> gaps_;
  FamilyCounts counted_;
};

/// Whether the table is the same, to rounding, with `parent` in either state.
bool treatsAlike(const Factor& table, NodeId parent, int first, int second) {
  std::size_t stride = 1;
  std::size_t axis = table.scope.size() - 1;
  for (; table.scope[axis] != parent; --axis) stride *= table.sizes[axis];
  for (std::size_t block = 0; block < table.values.size(); block += stride * table.sizes[axis]) {
    for (std::size_t cell = block; cell < block + stride; ++cell) {
      if (std::abs(table.values[cell + first * stride] - table.values[cell + second * stride]) > 1e-9) {
        return false;
      }
    }
  }
  return true;
}

/// Those of `hidden` with two states that no table that a gap reads tells apart. No row can then favour
/// either.
NodeSet tiedAmong(const NodeSet& hidden, const Network& network, const GapRows& read) {
  NodeSet tied;
  for (const NodeId node : hidden) {
    bool alike = false;
    for (int first = 0; first < network.stateCount(node) && !alike; ++first) {
      for (int second = 0; second < first && !alike; ++second) {
        alike = true;
        for (const NodeId child : network.dag.children(node)) {
          alike = alike && (!read[child] || treatsAlike(*network.tables[child], node, first, second));
        }
      }
    }
    if (alike) tied.push_back(node);
  }
  return tied;
}

std::size_t cellsOfFamily(const Network& network, NodeId node) {
  return static_cast<std::size_t>(cellCount(sizesOf(network, familyOf(network, node))));
}

void drawStartingTable(Network& network, NodeId node, Random& random) {
  std::vector<double> values;
  for (const std::size_t cells = cellsOfFamily(network, node); values.size() < cells;) {
    for (const double entry : randomDistribution(network.stateCount(node), random)) values.push_back(entry);
  }
  setTable(network, node, std::move(values));
}

/// Gives `network` the tables to start from. Returns the hidden variables that cost it some of its own.
NodeSet chooseEmStart(Network& network, const EmOptions& options, const NodeSet& hidden,
                      const GapRows& read) {
  Random random(options.seed);
  std::vector<bool> isOwn(network.size());
  for (NodeId node = 0; node < network.size(); ++node) {
    const std::size_t cells = cellsOfFamily(network, node);
    const bool isUsual = options.start == EmStart::Usual;
    isOwn[node] = isUsual && network.tables[node] && network.tables[node]->values.size() == cells;
    if (isOwn[node]) continue;
    const NodeSet family = familyOf(network, node);
    if (options.start == EmStart::Random || (isUsual && difference(family, hidden) != family)) {
      drawStartingTable(network, node, random);
    } else {
      setTable(network, node, std::vector<double>(cells, 1.0 / network.stateCount(node)));
    }
  }
  NodeSet untied;
  // Random tables are round numbers, and so now and then tie too. Some ties no draw can break.
  for (int round = 0; round < 8 && options.start != EmStart::Uniform; ++round) {
    for (const NodeId node : tiedAmong(hidden, network, read)) {
      for (const NodeId child : network.dag.children(node)) {
        if (!read[child]) continue;
        if (isOwn[child] && !contains(untied, node)) untied.push_back(node);
        drawStartingTable(network, child, random);
      }
    }
  }
  return untied;
}

void mixInUniformTables(Network& network) {
  for (NodeId node = 0; node < network.size(); ++node) {
    std::vector<double> values = network.tables[node]->values;
    for (double& entry : values) entry = 0.99 * entry + 0.01 / network.stateCount(node);
    setTable(network, node, std::move(values));
  }
}

void recordHeight(EmTrace& trace, const Network& network, double logLikelihood, double prior) {
  double objective = logLikelihood;
  for (NodeId node = 0; node < network.size() && prior > 0; ++node) {
    for (const double entry : network.tables[node]->values) objective += prior * std::log(entry);
  }
  trace.logLikelihoods.push_back(logLikelihood);
  trace.objectives.push_back(objective);
}

/// The expected count of a state of the parents that no row supports dwindles without reaching 0, and leaves
/// a row of the table that is only a memory of the start.
void dropDwindledRows(EmIteration& last, Network& network, const Dataset& data, double prior) {
  double lightest = 1;
  for (const double weight : data.weights) lightest = weight > 0 ? std::min(lightest, weight) : lightest;
  for (NodeId node = 0; node < network.size(); ++node) {
    std::vector<double>& counts = last.counts[node];
    const int states = network.stateCount(node);
    for (auto row = counts.begin(); row != counts.end(); row += states) {
      if (std::accumulate(row, row + states, 0.0) < kFewestExpectedCases * lightest)
        std::fill_n(row, states, 0);
    }
    setTable(network, node, tableFromCounts(counts, states, prior));
  }
  last.tables = network.tables;
}

void finishEmTask(Task task, Effort& effort) {
  while (!task.resume()) effort.startSlice();
}

}  // namespace

Task runEm(const Network& network, const Dataset& data, EmOptions options, Result<EmTrace>& result,
           double& progress, Effort& effort) {
  EStep step(network, data, effort);
  co_await step.prepare(progress);
  if (!step.gaps()) {
    result = std::unexpected(step.gaps().error());
    co_return;
  }
  EmTrace trace{.counted = step.counted(),
                .gapRows = step.gapRows(),
                .onlyCounted = step.gaps()->patterns.empty(),
                .hidden = step.hidden()};
  const GapRows& read = trace.gapRows;
  Network current = network;
  trace.untied = chooseEmStart(current, options, trace.hidden, read);

  Expectation expected;
  co_await step.run(current.tables, expected);
  trace.impossibleRow = expected.impossibleRow;
  if (trace.impossibleRow) {
    mixInUniformTables(current);
    co_await step.run(current.tables, expected);
  }
  trace.start = current.tables;
  recordHeight(trace, current, expected.logLikelihood, options.prior);

  const double cases = caseCount(data);
  do {
    for (NodeId node = 0; node < network.size(); ++node) {
      setTable(current, node,
               tableFromCounts(expected.counts[node], network.stateCount(node), options.prior));
      co_await effort.spend(200 + kEmEffortOfEntry * expected.counts[node].size());
    }
    trace.last = {std::move(expected.counts), current.tables};
    if (trace.iterations() < options.keptIterations) trace.first.push_back(trace.last);

    co_await step.run(current.tables, expected);
    const double before = trace.objectives.back();
    recordHeight(trace, current, expected.logLikelihood, options.prior);
    const double gain = trace.objectives.back() - before;
    trace.converged = trace.onlyCounted || gain < options.tolerance * cases;

    // Gains tend to shrink by a steady ratio, so their logarithm tells how far along the run is.
    const double byGain = gain > 0 ? std::log(gain / cases) / std::log(options.tolerance) : 0;
    const double along = std::max(static_cast<double>(trace.iterations()) / options.mostIterations, byGain);
    progress = std::clamp(kShareOfFindingGaps + (1 - kShareOfFindingGaps) * along, progress, 1.0);
  } while (!trace.converged && trace.iterations() < options.mostIterations);

  trace.tied = tiedAmong(trace.hidden, current, read);
  if (trace.converged) dropDwindledRows(trace.last, current, data, options.prior);
  result = std::move(trace);
}

Result<EmTrace> runEm(const Network& network, const Dataset& data, const EmOptions& options) {
  Result<EmTrace> result;
  double progress = 0;
  Effort effort;
  finishEmTask(runEm(network, data, options, result, progress, effort), effort);
  return result;
}

std::vector<Message> emWarnings(const Network& network, const Dataset& data, const EmTrace& trace) {
  std::vector<Message> warnings;
  if (trace.impossibleRow) {
    warnings.push_back({"em.impossible-start", {std::to_string(data.rowNumber(*trace.impossibleRow))}});
  }
  if (!trace.untied.empty()) warnings.push_back({"em.untied", {join(namesOf(network, trace.untied), ", ")}});
  if (!trace.tied.empty()) warnings.push_back({"em.tied", {join(namesOf(network, trace.tied), ", ")}});
  if (!trace.converged) warnings.push_back({"em.unconverged", {std::to_string(trace.iterations())}});
  return warnings;
}

Result<Expectation> expectation(const Network& network, const Dataset& data) {
  Effort effort;
  double progress = 0;
  EStep step(network, data, effort);
  finishEmTask(step.prepare(progress), effort);
  if (!step.gaps()) return std::unexpected(step.gaps().error());
  Expectation found;
  finishEmTask(step.run(network.tables, found), effort);
  return found;
}

}  // namespace bayesball
