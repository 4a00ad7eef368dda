#include "core/practice/inference/order_costs.h"

#include <algorithm>
#include <limits>
#include <optional>

#include "core/practice/kit/problem.h"

namespace bayesball {
namespace {

constexpr int kMostSearchSteps = 40'000;

}  // namespace

OrderCosts::OrderCosts(const Network& network, const SmallGraph& graph, const Question& question)
    : eliminate_(bitsOf(question.eliminate)) {
  const Mask observed = observedIn(question.evidence);
  const Mask kept = eliminate_ | observed | bit(question.node);
  for (NodeId node = 0; node < graph.size; ++node) {
    states_[node] = network.stateCount(node);
    sharing_[node] = graph.links[node] & ~observed;
    for (NodeId owner = 0; owner < graph.size; ++owner) {
      if (has(kept, owner) && has(graph.family(owner), node))
        sharing_[node] |= graph.family(owner) & ~observed;
    }
  }
}

Mask OrderCosts::scopeLeft(NodeId node, Mask gone) const {
  Mask scope = sharing_[node];
  for (Mask merged = bit(node); (scope & gone & ~merged) != 0;) {
    const NodeId next = firstOf(scope & gone & ~merged);
    merged |= bit(next);
    scope |= sharing_[next];
  }
  return scope & ~gone & ~bit(node);
}

double OrderCosts::cells(Mask scope) const {
  double count = 1;
  for (; scope != 0; scope &= scope - 1) count *= states_[firstOf(scope)];
  return count;
}

double OrderCosts::largest(const NodeSet& order) const {
  double most = 0;
  Mask gone = 0;
  for (const NodeId node : order) {
    most = std::max(most, cells(scopeLeft(node, gone)));
    gone |= bit(node);
  }
  return most;
}

bool OrderCosts::canFinish(Mask left, Search& search) const {
  if (left == 0) return true;
  if (search.deadEnds.contains(left) || ++search.steps > kMostSearchSteps) return false;
  const Mask gone = eliminate_ & ~left;
  Mask worthTrying = 0;
  for (Mask rest = left; rest != 0; rest &= rest - 1) {
    const NodeId node = firstOf(rest);
    const Mask scope = scopeLeft(node, gone);
    if (cells(scope) > search.most) continue;
    worthTrying |= bit(node);
    // A node whose neighbours are all joined already makes nothing harder, so no other need be tried.
    Mask unjoined = scope;
    while (unjoined != 0 && (scope & ~scopeLeft(firstOf(unjoined), gone)) == bit(firstOf(unjoined)))
      unjoined &= unjoined - 1;
    if (unjoined != 0) continue;
    worthTrying = bit(node);
    break;
  }
  for (; worthTrying != 0; worthTrying &= worthTrying - 1) {
    const NodeId node = firstOf(worthTrying);
    if (!canFinish(left & ~bit(node), search)) continue;
    search.reached = std::max(search.reached, cells(scopeLeft(node, gone)));
    return true;
  }
  search.deadEnds.insert(left);
  return false;
}

/// Asks for less and less, until no order is found. What was a dead end stays one.
double OrderCosts::leastFor(Mask left, Search& search) const {
  search.deadEnds.clear();
  double least = 0;
  for (search.most = std::numeric_limits<double>::max(); left != 0; search.most = least * (1 - 1e-12)) {
    search.reached = 0;
    if (!canFinish(left, search)) break;
    least = search.reached;
  }
  return least;
}

std::optional<double> OrderCosts::least() const {
  Search search;
  const double found = leastFor(eliminate_, search);
  return search.steps > kMostSearchSteps ? std::nullopt : std::optional(found);
}

std::optional<NodeSet> OrderCosts::bestOrder() const {
  Search search;
  NodeSet order;
  for (Mask left = eliminate_; left != 0; left &= ~bit(order.back())) {
    search.most = leastFor(left, search);
    search.deadEnds.clear();
    const NodeSet nodes = nodesOf(left);
    const auto next = std::ranges::find_if(nodes, [&](NodeId node) {
      return cells(scopeLeft(node, eliminate_ & ~left)) <= search.most &&
             canFinish(left & ~bit(node), search);
    });
    if (search.steps > kMostSearchSteps) return std::nullopt;
    order.push_back(*next);
  }
  return order;
}

}  // namespace bayesball
