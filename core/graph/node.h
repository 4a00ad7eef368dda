#pragma once

#include <vector>

namespace bayesball {

/// Nodes are numbered from 0.
using NodeId = int;
inline constexpr NodeId kNoNode = -1;

/// Distinct nodes. Functions that return a set sort it, unless they say that its order means something.
using NodeSet = std::vector<NodeId>;

struct Edge {
  NodeId from = kNoNode;
  NodeId to = kNoNode;
  bool operator==(const Edge&) const = default;
};

/// A place in a drawing; y grows downward. The unit is free, as a drawing is scaled to fit.
struct Point {
  double x = 0;
  double y = 0;
  bool operator==(const Point&) const = default;
};

bool contains(const NodeSet& set, NodeId node);
/// The set with `node` added at its end, or removed if it was there.
NodeSet toggled(NodeSet set, NodeId node);
/// The members of `set` that are not in `unwanted`, in their order.
NodeSet difference(NodeSet set, const NodeSet& unwanted);
/// The members of `first`, and then those of `second` that it lacks.
NodeSet unionOf(NodeSet first, const NodeSet& second);
/// Membership by node, for a graph of `size` nodes.
std::vector<bool> maskOf(const NodeSet& set, int size);
NodeSet setOf(const std::vector<bool>& mask);

}  // namespace bayesball
