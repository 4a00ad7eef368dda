// What a view needs to explain EM: one row's share of an E step, and how two runs compare.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "core/base/error.h"
#include "core/graph/node.h"
#include "core/inference/engine/task.h"
#include "core/learning/em.h"
#include "core/learning/em_gaps.h"
#include "core/learning/fitting.h"
#include "core/model/dataset.h"
#include "core/model/factor.h"
#include "core/model/network.h"

namespace bayesball {
namespace {

/// Of one variable: its pairs of states, times the cells of the tables that mention it.
constexpr double kMostCellsToSwap = 1e6;

SharedFactor withStatesSwapped(Factor table, NodeId node, std::size_t first, std::size_t second) {
  std::size_t stride = 1;
  std::size_t axis = table.scope.size() - 1;
  for (; table.scope[axis] != node; --axis) stride *= table.sizes[axis];
  for (std::size_t block = 0; block < table.values.size(); block += stride * table.sizes[axis]) {
    for (std::size_t cell = block; cell < block + stride; ++cell) {
      std::swap(table.values[cell + first * stride], table.values[cell + second * stride]);
    }
  }
  return std::make_shared<const Factor>(std::move(table));
}

double squaredDistance(const Factor& one, const Factor& other) {
  double sum = 0;
  for (std::size_t cell = 0; cell < one.values.size(); ++cell) {
    sum += std::pow(one.values[cell] - other.values[cell], 2);
  }
  return sum;
}

/// Tries each pair of the node's states once. True if it swapped any.
bool swapTowards(const Network& network, NodeId node, std::vector<SharedFactor>& tables) {
  NodeSet touched;
  double cells = 0;
  for (const NodeId family : unionOf({node}, network.dag.children(node))) {
    if (!tables[family]) continue;
    touched.push_back(family);
    cells += static_cast<double>(tables[family]->values.size());
  }
  const std::size_t states = network.stateCount(node);
  if (cells * static_cast<double>(states * states) > kMostCellsToSwap) return false;
  bool changed = false;
  for (std::size_t first = 0; first < states; ++first) {
    for (std::size_t second = 0; second < first; ++second) {
      std::vector<SharedFactor> swapped;
      double gain = 0;
      for (const NodeId family : touched) {
        swapped.push_back(withStatesSwapped(*tables[family], node, first, second));
        gain += squaredDistance(*tables[family], *network.tables[family]) -
                squaredDistance(*swapped.back(), *network.tables[family]);
      }
      if (gain < 1e-9) continue;
      for (std::size_t i = 0; i < touched.size(); ++i) tables[touched[i]] = swapped[i];
      changed = true;
    }
  }
  return changed;
}

}  // namespace

std::optional<SplitGap> splitGap(const Network& network, const Dataset& data, std::size_t row, NodeId node) {
  const Dataset one = selectRows(data, {static_cast<std::uint32_t>(row)});
  Result<Gaps> gaps;
  double progress = 0;
  Effort effort;
  for (Task task = findGaps(network, one, gaps, progress, effort); !task.resume();) effort.startSlice();
  if (!gaps) return std::nullopt;
  for (const GapPattern& pattern : gaps->patterns) {
    if (!contains(pattern.families, node)) continue;
    GapSum sum(network, one);
    for (const NodeId family : pattern.families) sum.setTable(family, network.tables[family]->values);
    sum.plan(pattern);
    SplitGap split{pattern.missing, pattern.families, sum.share(0, 1), FamilyCounts(network.size())};
    std::ranges::sort(split.missing);
    std::ranges::sort(split.families);
    for (const NodeId family : split.families) {
      split.shares[family].resize(network.tables[family]->values.size());
      sum.addCounts(family, split.shares[family]);
    }
    return split;
  }
  return std::nullopt;
}

NodeSet matchHiddenStates(const Network& network, const NodeSet& hidden, std::vector<SharedFactor>& tables) {
  std::vector<bool> swapped(network.size());
  // Every swap shortens the distance, so this ends.
  for (bool changed = true; changed;) {
    changed = false;
    for (const NodeId node : hidden) {
      if (swapTowards(network, node, tables)) swapped[node] = changed = true;
    }
  }
  return setOf(swapped);
}

}  // namespace bayesball
