#include "core/inference/engine/order_search.h"

#include <algorithm>
#include <array>
#include <span>

namespace bayesball {
namespace {

constexpr double kShareOfSearch = 0.1;  // Of the predicted effort, the part worth spending to lower it.
constexpr std::size_t kEffortOfLeaf = 200;
constexpr double kFewestRestarts = 5;  // Fewer seldom find anything.
constexpr int kMostTrials = 200;

constexpr std::array kHeuristics{Heuristic::WeightedMinFill, Heuristic::MinFill, Heuristic::MinWeight};

/// The effort worth spending in the hope of a better order, which cannot improve on the opening.
double effortWorthSpending(const Subnetwork& subnetwork, double mostEffort) {
  return std::min(mostEffort,
                  (subnetwork.cells() - subnetwork.opening.cost.cells) * kEffortPerCell * kShareOfSearch);
}

/// The heuristics take turns: each once as it is, and from then on with random noise. A search gives up once
/// it cannot beat the best order or, while there is none, past `mostCells`.
EliminationGraph::Search nextSearch(const Subnetwork& subnetwork, double mostCells) {
  const auto trial = static_cast<std::size_t>(subnetwork.trials);
  const double bound = trial > 0 && subnetwork.ordered() ? subnetwork.cells() : mostCells;
  return {.heuristic = kHeuristics[trial % kHeuristics.size()],
          .seed = trial < kHeuristics.size() ? 0 : trial,
          .bound = bound > 0 ? std::max(bound - subnetwork.opening.cost.cells, 1.0) : 0,
          .without = std::span(subnetwork.best.order).first(subnetwork.opening.length),
          .heldBack = subnetwork.maximised};
}

/// Opens the order with the variables that are in one factor only, as a childless node is. They need no fill
/// edge, and no graph is needed to see it. They are often half of all.
void openWithLeaves(Subnetwork& subnetwork) {
  struct Mentions {
    int count = 0;
    int factor = 0;  ///< The last.
  };
  std::vector<Mentions> mentions(subnetwork.sizes.size());
  for (int factor = 0; factor < subnetwork.scopes.size(); ++factor)
    for (const int variable : subnetwork.scopes[factor])
      mentions[variable] = {mentions[variable].count + 1, factor};
  NodeSet& order = subnetwork.best.order;
  order.reserve(mentions.size());
  OrderCost& cost = subnetwork.opening.cost;
  for (std::size_t leaf = subnetwork.maximised; leaf < mentions.size(); ++leaf) {
    if (mentions[leaf].count != 1) continue;
    double cells = 1;
    for (const int variable : subnetwork.scopes[mentions[leaf].factor])
      if (mentions[variable].count > 0) cells *= subnetwork.sizes[variable];
    cost = {cost.cells + cells, std::max(cost.largest, cells)};
    mentions[leaf].count = 0;
    order.push_back(static_cast<int>(leaf));
  }
  subnetwork.opening.length = order.size();
}

OrderCost operator+(OrderCost a, OrderCost b) {
  return {a.cells + b.cells, std::max(a.largest, b.largest), b.atLeast};
}

/// `rest` is an order of the variables that the opening leaves.
void keepIfBetter(Subnetwork& subnetwork, const Ordering& rest) {
  const OrderCost cost = subnetwork.opening.cost + rest.cost;
  const bool better = !cost.atLeast && (!subnetwork.ordered() || cost.cells < subnetwork.cells());
  if (subnetwork.trials > 0 && !better) return;
  subnetwork.best.cost = cost;
  subnetwork.best.order.resize(subnetwork.opening.length);
  for (const NodeId variable : rest.order) subnetwork.best.order.push_back(variable);
}

}  // namespace

Task OrderSearch::begin(Subnetwork& subnetwork, double mostEffort, double mostCells) {
  openWithLeaves(subnetwork);
  return tryOrders(subnetwork, kHeuristics.size(), mostEffort, mostCells);
}

Task OrderSearch::restart(Subnetwork& subnetwork, double mostEffort) {
  if (effortWorthSpending(subnetwork, mostEffort) < kFewestRestarts * subnetwork.trialEffort) return {};
  return tryOrders(subnetwork, kMostTrials, mostEffort, 0);
}

/// Keeps the best. A `mostCells` of 0 is no limit.
Task OrderSearch::tryOrders(Subnetwork& subnetwork, int mostTrials, double mostEffort, double mostCells) {
  const std::size_t count = subnetwork.variables.size();
  numbers_.reserve(count);
  while (numbers_.size() < count) numbers_.push_back(static_cast<int>(numbers_.size()));
  const std::span<const NodeId> variables = std::span(numbers_).first(count);
  const double start = effort_.total();
  for (; subnetwork.trials < mostTrials; ++subnetwork.trials) {
    const bool first = subnetwork.trials == 0;
    const double before = effort_.total();
    const double spentAfterTrial = before - start + subnetwork.trialEffort;
    if (!first && spentAfterTrial > effortWorthSpending(subnetwork, mostEffort)) break;
    const EliminationGraph::Search search = nextSearch(subnetwork, mostCells);
    co_await graph_.findOrder(subnetwork.scopes, subnetwork.sizes, variables, search, effort_, candidate_);
    keepIfBetter(subnetwork, candidate_);
    if (!first) continue;
    co_await effort_.spend(kEffortOfLeaf * subnetwork.opening.length);
    subnetwork.trialEffort = effort_.total() - before;
    const auto [length, cost] = graph_.opening();
    subnetwork.opening = {subnetwork.opening.length + length, subnetwork.opening.cost + cost};
  }
}

}  // namespace bayesball
