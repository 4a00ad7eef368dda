#include "core/graph/c_components.h"

#include <algorithm>

namespace bayesball {
namespace {

/// By node: it is one of `nodes`, or has a directed path to one through `open` nodes and is open itself.
std::vector<bool> climb(const Dag& dag, const std::vector<bool>& open, NodeSet nodes) {
  std::vector<bool> reached = maskOf(nodes, dag.size());
  while (!nodes.empty()) {
    const NodeId node = nodes.back();
    nodes.pop_back();
    for (const NodeId parent : dag.parents(node)) {
      if (reached[parent] || !open[parent]) continue;
      reached[parent] = true;
      nodes.push_back(parent);
    }
  }
  return reached;
}

}  // namespace

NodeSet observedNodes(const CausalGraph& graph) {
  std::vector<bool> observed = graph.hidden;
  observed.flip();
  return setOf(observed);
}

NodeSet ancestorsWithin(const CausalGraph& graph, const NodeSet& within, const NodeSet& nodes) {
  std::vector<bool> open = graph.hidden;
  for (const NodeId node : within) open[node] = true;
  const std::vector<bool> reached = climb(graph.dag, open, nodes);
  NodeSet ancestors;
  for (const NodeId node : within) {
    if (reached[node]) ancestors.push_back(node);
  }
  return ancestors;
}

NodeSet hiddenCausesOf(const CausalGraph& graph, const NodeSet& nodes) {
  return difference(setOf(climb(graph.dag, graph.hidden, nodes)), nodes);
}

std::vector<NodeSet> cComponents(const CausalGraph& graph, const NodeSet& within) {
  // The components are the connected pieces of the arrows that leave hidden causes.
  const std::vector<bool> counts = climb(graph.dag, graph.hidden, within);
  std::vector<int> componentOf(graph.dag.size(), -1);
  std::vector<NodeSet> components;
  NodeSet waiting;
  const auto meet = [&](NodeId node) {
    if (!counts[node] || componentOf[node] >= 0) return;
    componentOf[node] = static_cast<int>(components.size()) - 1;
    waiting.push_back(node);
  };
  for (const NodeId start : within) {
    if (componentOf[start] < 0) components.emplace_back();
    meet(start);
    while (!waiting.empty()) {
      const NodeId node = waiting.back();
      waiting.pop_back();
      for (const NodeId parent : graph.dag.parents(node)) {
        if (graph.hidden[parent]) meet(parent);
      }
      if (!graph.hidden[node]) continue;
      for (const NodeId child : graph.dag.children(node)) meet(child);
    }
    components[componentOf[start]].push_back(start);
  }
  return components;
}

}  // namespace bayesball
