#pragma once

#include <vector>

#include "core/graph/node.h"

namespace bayesball {

/// A simple undirected graph.
class UndirectedGraph {
 public:
  UndirectedGraph() = default;
  explicit UndirectedGraph(int size, const std::vector<Edge>& edges = {});

  int size() const { return static_cast<int>(neighbours_.size()); }
  /// Sorted.
  const NodeSet& neighbours(NodeId node) const { return neighbours_[node]; }
  bool adjacent(NodeId a, NodeId b) const;
  /// Each edge once, with from < to, sorted.
  std::vector<Edge> edges() const;

  NodeId addNode();
  /// Does nothing if the edge is there, or if a = b.
  void addEdge(NodeId a, NodeId b);
  void removeEdge(NodeId a, NodeId b);

  bool operator==(const UndirectedGraph&) const = default;

 private:
  std::vector<NodeSet> neighbours_;
};

}  // namespace bayesball
