#include "core/inference/traced/chain_rule.h"

#include <algorithm>
#include <string>

#include "core/base/sort.h"
#include "core/model/random_tables.h"

namespace bayesball {
namespace {

/// From the nearest of `starts` to `end`, whichever way the arrows point; empty if none is joined to it.
NodeSet shortestPath(const Dag& dag, const std::vector<bool>& starts, NodeId end) {
  NodeSet next(dag.size(), kNoNode);
  next[end] = end;
  NodeSet queue{end};
  for (std::size_t i = 0; i < queue.size(); ++i) {
    const NodeId node = queue[i];
    if (starts[node]) {
      NodeSet path{node};
      while (path.back() != end) path.push_back(next[path.back()]);
      return path;
    }
    for (const NodeSet* neighbours : {&dag.parents(node), &dag.children(node)}) {
      for (const NodeId neighbour : *neighbours) {
        if (next[neighbour] != kNoNode) continue;
        next[neighbour] = node;
        queue.push_back(neighbour);
      }
    }
  }
  return {};
}

}  // namespace

Result<ChainRule> chainRule(const Network& network, const NodeSet& order) {
  const Dag& dag = network.dag;
  const NodeSet parentsFirst = topologicalOrder(dag);
  ChainRule chain;
  std::vector<int> place(network.size(), -1);
  NodeSet sequence = order;
  sequence.insert(sequence.end(), parentsFirst.begin(), parentsFirst.end());
  for (const NodeId node : sequence) {
    if (place[node] >= 0 || network.variables[node].isFixed()) continue;
    place[node] = static_cast<int>(chain.terms.size());
    chain.terms.push_back({node, {}, true});
  }
  for (NodeId node = 0; node < network.size(); ++node) {
    if (place[node] < 0) chain.fixed.push_back(node);
  }

  // By node: the earliest place in the chain of any of its descendants.
  std::vector<int> firstDescendant(network.size(), network.size());
  for (auto node = parentsFirst.rbegin(); node != parentsFirst.rend(); ++node) {
    for (const NodeId child : dag.children(*node)) {
      firstDescendant[*node] = std::min({firstDescendant[*node], place[child], firstDescendant[child]});
    }
  }
  for (int index = 0; index < std::ssize(chain.terms); ++index) {
    ChainTerm& term = chain.terms[index];
    term.kept = dag.parents(term.node);
    term.local = firstDescendant[term.node] > index &&
                 std::ranges::all_of(term.kept, [&](NodeId parent) { return place[parent] < index; });
    if (!term.local) {
      chain.topological = false;
      if (std::ssize(chain.terms) > kLargestUnorderedChain) {
        return fail(ErrorCode::TooLarge, "elimination.chain-too-long",
                    {std::to_string(kLargestUnorderedChain), std::to_string(chain.terms.size())});
      }
      // A condition is d-connected to the node, given the other conditions, exactly if the ball touches it.
      term.kept = conditionsOf(chain, index);
      const BallTrace ball = rollBall(dag, {term.node}, term.kept);
      std::erase_if(term.kept, [&](NodeId condition) { return !ball.visited[condition]; });
    }
    heapSort(term.kept, {},
             [&](NodeId node) { return place[node] < 0 ? network.size() + node : place[node]; });
  }
  return chain;
}

NodeSet conditionsOf(const ChainRule& chain, int index) {
  NodeSet conditions;
  for (int before = 0; before < index; ++before) conditions.push_back(chain.terms[before].node);
  conditions.insert(conditions.end(), chain.fixed.begin(), chain.fixed.end());
  return conditions;
}

NodeSet droppedFrom(const ChainRule& chain, int index) {
  NodeSet dropped = conditionsOf(chain, index);
  const std::vector<bool> kept =
      maskOf(chain.terms[index].kept, static_cast<int>(chain.terms.size() + chain.fixed.size()));
  std::erase_if(dropped, [&](NodeId node) { return kept[node]; });
  return dropped;
}

std::optional<BlockedRoute> blockedRoute(const Dag& dag, const ChainRule& chain, int index) {
  const ChainTerm& term = chain.terms[index];
  const NodeSet path = shortestPath(dag, maskOf(droppedFrom(chain, index), dag.size()), term.node);
  if (path.empty()) return std::nullopt;
  const std::vector<bool> given = maskOf(term.kept, dag.size());
  const std::vector<bool> opens = withAncestors(dag, term.kept);
  NodeSet walk{path.front()};
  for (std::size_t i = 1; i + 1 < path.size(); ++i) {
    const NodeId node = path[i];
    walk.push_back(node);
    const bool fromParent = dag.hasEdge(path[i - 1], node);
    const bool headToHead = fromParent && dag.hasEdge(path[i + 1], node);
    if (headToHead ? !opens[node] : given[node])
      return BlockedRoute{walk, ballRule(given[node], fromParent), path[i + 1]};
    if (!headToHead) continue;
    NodeSet down{node};
    while (!given[down.back()]) {
      down.push_back(
          *std::ranges::find_if(dag.children(down.back()), [&](NodeId child) { return opens[child]; }));
    }
    walk.insert(walk.end(), down.begin() + 1, down.end());
    walk.insert(walk.end(), down.rbegin() + 1, down.rend());
  }
  return std::nullopt;
}

double parameterCount(const Network& network, NodeId node, const NodeSet& given) {
  const int free = assumedStateCount(network, node) - 1;
  return free == 0 ? 0 : free * assumedCellCount(network, given);
}

double parameterCount(const Network& network) {
  double count = 0;
  for (NodeId node = 0; node < network.size(); ++node)
    count += parameterCount(network, node, network.dag.parents(node));
  return count;
}

double parameterCount(const Network& network, const ChainRule& chain) {
  double count = 0;
  for (const ChainTerm& term : chain.terms) count += parameterCount(network, term.node, term.kept);
  return count;
}

double jointParameterCount(const Network& network) {
  double cells = 1;
  for (NodeId node = 0; node < network.size(); ++node) cells *= assumedStateCount(network, node);
  return cells - 1;
}

}  // namespace bayesball
