#include "core/inference/traced/walk_back.h"

#include <algorithm>
#include <utility>

#include "core/model/factor_algebra.h"

namespace bayesball {
namespace {

constexpr double kMostSwappedRows = 64;
constexpr double kMostSwappedCells = 100'000;

/// Above every node that the maxima mention.
std::size_t nodeBound(const EliminationTrace& trace) {
  return trace.query.targets.empty() ? 0 : std::ranges::max(trace.query.targets) + 1;
}

Evidence statesIn(const EliminationTrace& trace, TracedCell at, const NodeSet& nodes) {
  const Factor& table = trace.factors[at.factor].table;
  const std::vector<int> states = statesOfCell(table.sizes, at.cell);
  Evidence found;
  for (const NodeId node : nodes)
    found.push_back({node, states[std::ranges::find(table.scope, node) - table.scope.begin()]});
  return found;
}

}  // namespace

std::vector<PointerStep> walkBack(const EliminationTrace& trace, bool other) {
  std::vector<PointerStep> walk;
  std::vector<int> states(nodeBound(trace));
  for (int index = static_cast<int>(trace.steps.size()) - 1; index >= 0; --index) {
    const EliminationStep& step = trace.steps[index];
    if (step.kind != EliminationStep::Kind::SumOut || step.reduction != Reduction::Max) continue;
    PointerStep& pointer = walk.emplace_back(PointerStep{.step = index});
    if (!trace.evaluated) continue;
    pointer.cell = cellAt(trace.factors[step.outputs[0]].table, states);
    const std::vector<TracedCell> winners = winnersOf(trace, {step.outputs[0], pointer.cell});
    pointer.chosen = statesIn(trace, winners[0], step.variables);
    if (winners.size() > 1) {
      pointer.rival = statesIn(trace, winners[1], step.variables);
      if (std::exchange(other, false)) pointer.chosen.swap(pointer.rival);
    }
    for (const auto [node, state] : pointer.chosen) states[node] = state;
  }
  return walk;
}

Evidence statesOf(const EliminationTrace& trace, const std::vector<PointerStep>& walk) {
  std::vector<int> states(nodeBound(trace));
  for (const PointerStep& pointer : walk) {
    for (const auto [node, state] : pointer.chosen) states[node] = state;
  }
  Evidence found;
  for (const NodeId node : trace.query.targets) found.push_back({node, states[node]});
  return found;
}

std::optional<SwappedSum> swapSumAndMax(const Network& network, const EliminationTrace& trace) {
  const NodeSet& targets = trace.query.targets;
  NodeSet candidates;
  for (const EliminationStep& step : trace.steps) {
    if (step.kind == EliminationStep::Kind::SumOut && step.reduction == Reduction::Sum)
      candidates.insert(candidates.end(), step.variables.begin(), step.variables.end());
  }
  if (candidates.empty()) candidates = trace.barren;

  SwappedSum swapped;
  const double columns = cellCount(sizesOf(network, targets));
  for (double rows = 1; !candidates.empty(); candidates.pop_back()) {
    rows *= network.stateCount(candidates.back());
    if (rows * columns > kMostSwappedCells || (rows > kMostSwappedRows && !swapped.summed.empty())) break;
    swapped.summed.push_back(candidates.back());
  }
  if (swapped.summed.empty()) return std::nullopt;
  std::ranges::sort(swapped.summed);

  NodeSet both = swapped.summed;
  both.insert(both.end(), targets.begin(), targets.end());
  const Result<Factor> joint = jointMarginal(network, both, trace.query.evidence);
  if (!joint) return std::nullopt;
  swapped.sums = sumOut(*joint, swapped.summed);
  swapped.maxima = eliminate(Reduction::Max, *joint, targets);
  swapped.sumFirst = std::ranges::max(swapped.sums.values);
  swapped.maxFirst = totalOf(swapped.maxima);

  // In a tie the answer's own states win, so that the winners differ only where they must.
  const std::size_t width = swapped.sums.values.size();
  const std::size_t answer = std::ranges::max_element(swapped.sums.values) - swapped.sums.values.begin();
  for (std::size_t row = 0; row < swapped.maxima.values.size(); ++row) {
    const auto wins = [&](std::size_t column) {
      return attains({joint->values[(row * width) + column]}, {swapped.maxima.values[row]});
    };
    std::size_t winner = answer;
    for (std::size_t column = 0; !wins(winner); ++column) winner = column;
    swapped.winners.push_back(winner);
  }
  return swapped;
}

}  // namespace bayesball
