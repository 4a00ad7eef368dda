#include "core/graph/undirected_graph.h"

#include <algorithm>

namespace bayesball {

UndirectedGraph::UndirectedGraph(int size, const std::vector<Edge>& edges) : neighbours_(size) {
  for (const Edge& edge : edges) addEdge(edge.from, edge.to);
}

bool UndirectedGraph::adjacent(NodeId a, NodeId b) const {
  return std::ranges::binary_search(neighbours_[a], b);
}

std::vector<Edge> UndirectedGraph::edges() const {
  std::vector<Edge> all;
  for (NodeId a = 0; a < size(); ++a) {
    for (const NodeId b : neighbours_[a]) {
      if (a < b) all.push_back({a, b});
    }
  }
  return all;
}

NodeId UndirectedGraph::addNode() {
  neighbours_.emplace_back();
  return size() - 1;
}

void UndirectedGraph::addEdge(NodeId a, NodeId b) {
  if (a == b || adjacent(a, b)) return;
  neighbours_[a].insert(std::ranges::lower_bound(neighbours_[a], b), b);
  neighbours_[b].insert(std::ranges::lower_bound(neighbours_[b], a), a);
}

void UndirectedGraph::removeEdge(NodeId a, NodeId b) {
  std::erase(neighbours_[a], b);
  std::erase(neighbours_[b], a);
}

}  // namespace bayesball
