#include "core/graph/node.h"

#include <algorithm>

namespace bayesball {

bool contains(const NodeSet& set, NodeId node) { return std::ranges::find(set, node) != set.end(); }

NodeSet toggled(NodeSet set, NodeId node) {
  if (std::erase(set, node) == 0) set.push_back(node);
  return set;
}

NodeSet difference(NodeSet set, const NodeSet& unwanted) {
  if (unwanted.empty()) return set;
  const NodeId last = std::ranges::max(unwanted);
  const std::vector<bool> isUnwanted = maskOf(unwanted, last + 1);
  std::erase_if(set, [&](NodeId node) { return node <= last && isUnwanted[node]; });
  return set;
}

NodeSet unionOf(NodeSet first, const NodeSet& second) {
  for (const NodeId node : difference(second, first)) first.push_back(node);
  return first;
}

std::vector<bool> maskOf(const NodeSet& set, int size) {
  std::vector<bool> mask(size);
  for (const NodeId node : set) mask[node] = true;
  return mask;
}

NodeSet setOf(const std::vector<bool>& mask) {
  NodeSet set;
  for (NodeId node = 0; node < static_cast<int>(mask.size()); ++node) {
    if (mask[node]) set.push_back(node);
  }
  return set;
}

}  // namespace bayesball
