#include "core/inference/sampling/reach.h"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace bayesball {
namespace {

constexpr int kMostStatesCompared = 256;
constexpr double kMostCellsSearched = 65536;
constexpr std::size_t kEffortOfLookUp = 20;

/// Step 1, for one variable.
Task dropNeedlessStates(const Network& network, const Conditionals& model, PossibleStates& possible,
                        NodeId node, Effort& effort) {
  const int count = network.stateCount(node);
  // At a × count + b: the others' states may forbid going from a to b.
  std::vector<bool> isBarred(static_cast<std::size_t>(count) * count);
  for (const int place : model.holding(node)) {
    if (!possible.hasZero(place)) continue;
    const Factor& factor = *model.factors()[place];
    std::size_t axis = factor.scope.size() - 1;
    std::size_t stride = 1;
    while (factor.scope[axis] != node) stride *= factor.sizes[axis--];
    std::vector<int> states(factor.scope.size());
    for (std::size_t cell = 0; cell < factor.values.size(); ++cell) {
      const int from = states[axis];
      if (factor.values[cell] > 0 && possible.allows(factor, states)) {
        const double* line = &factor.values[cell - (from * stride)];
        for (int to = 0; to < count; ++to) {
          if (line[to * stride] == 0) isBarred[(from * count) + to] = true;
        }
      }
      advanceCell(factor.sizes, states);
      co_await effort.spend(kEffortOfLookUp + count);
    }
  }
  for (int from = 0; from < count; ++from) {
    for (int to = 0; to < count; ++to) {
      if (to != from && possible.allows(node, to) && !isBarred[(from * count) + to])
        possible.remove(node, from);
    }
  }
  co_await possible.settle(effort);
}

/// Step 2, for one group: whether a search from one of its possible joint states finds them all. `states` is
/// by node, and has the state of each variable that has no choice.
Task searchGroup(const Conditionals& model, const PossibleStates& possible, const NodeSet& group,
                 const std::vector<std::vector<int>>& choices, std::vector<int>& states, bool& isConnected,
                 Effort& effort) {
  std::vector<int> sizes;
  for (const NodeId node : group) sizes.push_back(possible.count(node));
  std::vector<bool> isUnreached(static_cast<std::size_t>(cellCount(sizes)));
  std::vector<int> waiting;
  std::vector<int> picks(group.size());
  for (std::size_t cell = 0; cell < isUnreached.size(); ++cell) {
    for (std::size_t i = 0; i < group.size(); ++i) states[group[i]] = choices[group[i]][picks[i]];
    bool isPossible = true;
    for (std::size_t i = 0; i < group.size() && isPossible; ++i) {
      for (const int place : model.holding(group[i])) {
        const Factor& factor = *model.factors()[place];
        if (possible.hasZero(place) && factor.values[cellAt(factor, states)] == 0) isPossible = false;
      }
      co_await effort.spend(kEffortOfLookUp * model.holding(group[i]).size());
    }
    isUnreached[cell] = isPossible && !waiting.empty();
    if (isPossible && waiting.empty()) waiting.push_back(static_cast<int>(cell));
    advanceCell(sizes, picks);
  }

  while (!waiting.empty()) {
    const int cell = waiting.back();
    waiting.pop_back();
    int stride = 1;
    for (std::size_t i = sizes.size(); i-- > 0; stride *= sizes[i]) {
      const int first = cell - (cell / stride % sizes[i] * stride);
      for (int next = first; next < first + (sizes[i] * stride); next += stride) {
        if (isUnreached[next]) waiting.push_back(next);
        isUnreached[next] = false;
      }
      co_await effort.spend(kEffortOfLookUp + sizes[i]);
    }
  }
  isConnected = setOf(isUnreached).empty();
}

}  // namespace

NodeSet groupOf(NodeId node, const Conditionals& model, const PossibleStates& possible, bool byZeros,
                std::vector<bool>& seen) {
  NodeSet group;
  const auto meet = [&](NodeId other) {
    if (!seen[other] && possible.count(other) > 1) group.push_back(other);
    seen[other] = true;
  };
  meet(node);
  for (std::size_t next = 0; next < group.size();) {
    for (const int place : model.holding(group[next++])) {
      if (byZeros && !possible.hasZero(place)) continue;
      for (const NodeId other : model.factors()[place]->scope) meet(other);
    }
  }
  return group;
}

Task findKnots(const Network& network, const Conditionals& model, PossibleStates possible,
               const NodeSet& nodes, std::vector<Knot>& knots, Effort& effort) {
  // A state that goes may free a neighbour's, so the passes go to and fro until one drops nothing.
  NodeSet order = nodes;
  for (bool hasDropped = true; hasDropped; std::ranges::reverse(order)) {
    hasDropped = false;
    for (const NodeId node : order) {
      const int before = possible.count(node);
      if (before == 1 || network.stateCount(node) > kMostStatesCompared) continue;
      co_await dropNeedlessStates(network, model, possible, node, effort);
      hasDropped = hasDropped || possible.count(node) < before;
    }
  }

  std::vector<std::vector<int>> choices(network.size());
  std::vector<int> states(network.size());
  for (NodeId node = 0; node < network.size(); ++node) {
    for (int state = 0; state < network.stateCount(node); ++state) {
      if (possible.allows(node, state)) choices[node].push_back(states[node] = state);
    }
  }
  std::vector<bool> seen(network.size());
  for (const NodeId node : nodes) {
    NodeSet group = groupOf(node, model, possible, true, seen);
    if (group.size() < 2) continue;  // One draw can take a lone variable to any of its states.
    double cells = 1;
    for (const NodeId member : group) cells *= possible.count(member);
    const bool isSmall = cells <= kMostCellsSearched;
    bool isConnected = false;
    if (isSmall) co_await searchGroup(model, possible, group, choices, states, isConnected, effort);
    if (!isConnected) knots.push_back({std::move(group), isSmall});
  }
}

}  // namespace bayesball
