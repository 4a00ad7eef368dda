#include "core/inference/engine/relevance.h"

#include <algorithm>

namespace bayesball {
namespace {

constexpr std::size_t kEffortOfNode = 50;

}  // namespace

/// Depth first. A node is listed once all its parents are, so `nodes_` is in topological order.
void Relevance::addAncestors(const Network& network, NodeId node) {
  const auto reach = [&](NodeId next) {
    if (facts_[next].reached) return;
    facts_[next].reached = true;
    stack_.push_back(next);
  };
  reach(node);
  while (!stack_.empty()) {
    const NodeId top = stack_.back();
    const NodeSet& parents = network.dag.parents(top);
    if (facts_[top].parentsSeen < parents.size()) {
      reach(parents[facts_[top].parentsSeen++]);
    } else {
      nodes_.push_back(top);
      stack_.pop_back();
    }
  }
}

std::size_t Relevance::pruneStates(const Network& network, NodeId node) {
  NodeFacts& facts = facts_[node];
  facts.start = static_cast<int>(states_.size());
  facts.count = network.stateCount(node);
  for (int state = 0; state < facts.count; ++state) states_.push_back(state);
  const std::span<int> states = std::span(states_).subspan(facts.start);
  std::size_t effort = kEffortOfNode;
  if (!network.undirected) {
    const Factor& table = *network.tables[node];
    // A state is possible if some row for possible states of the parents gives it more than 0. Most often
    // the first such row has no zero, and that settles it.
    const auto firstRow = std::span(table.values).subspan(cellAt(table, firstStates_), states.size());
    if (states.size() > 1 && std::ranges::find(firstRow, 0.0) != firstRow.end()) {
      selection_.begin(table);
      for (const NodeId member : table.scope) selection_.keep(member, possibleStates(member));
      facts.count = selection_.keepNonzero(states);
      effort += table.values.size();
    }
    facts.certain = facts.count == 1;
  }
  contradicted_ = facts.count == 0;
  if (observed(node)) {
    contradicted_ = !std::ranges::binary_search(possibleStates(node), facts.observed);
    states[0] = facts.observed;
    facts.count = 1;
  }
  firstStates_[node] = states[0];
  return effort;
}

Task Relevance::analyse(const Network& network, const NodeSet& targets, const Evidence& evidence,
                        Effort& effort) {
  const auto size = static_cast<std::size_t>(network.size());
  facts_.assign(size, {});
  firstStates_.assign(size, 0);
  nodes_.clear();
  nodes_.reserve(size);
  stack_.reserve(size);
  states_.clear();
  states_.reserve(4 * size);
  missing_ = kNoNode;
  contradicted_ = false;

  for (const auto [node, state] : evidence) facts_[node].observed = state;
  for (const NodeId target : targets) addAncestors(network, target);
  for (NodeId node = 0; node < network.size(); ++node)
    if (network.undirected || observed(node)) addAncestors(network, node);

  for (const NodeId node : nodes_) {
    if (network.stateCount(node) > 0 && (network.undirected || network.tables[node])) continue;
    missing_ = node;
    co_return;
  }
  for (std::size_t i = 0; i < nodes_.size() && !contradicted_; ++i)
    co_await effort.spend(pruneStates(network, nodes_[i]));
}

}  // namespace bayesball
