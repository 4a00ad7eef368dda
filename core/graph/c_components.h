#pragma once

#include <vector>

#include "core/graph/dag.h"

// A graph with hidden nodes, read as its latent projection (Verma and Pearl 1990): A → B where a directed
// path has only hidden nodes between them, and A ↔ B where a hidden node has such a path to each. The
// projection can have quadratically many edges, so it is never built, and each function here is linear.
namespace bayesball {

struct CausalGraph {
  Dag dag;
  std::vector<bool> hidden;  ///< By node.
};

NodeSet observedNodes(const CausalGraph& graph);

/// Those of `within`, in its order, that are among `nodes` or have a directed path to one that stays within.
NodeSet ancestorsWithin(const CausalGraph& graph, const NodeSet& within, const NodeSet& nodes);
/// The hidden nodes that have a directed path to one of `nodes` through hidden nodes alone.
NodeSet hiddenCausesOf(const CausalGraph& graph, const NodeSet& nodes);
/// The confounded components of the subgraph on `within`: the groups that chains of ↔ join (Tian and Pearl
/// 2002). They come in the order in which `within` first meets them.
std::vector<NodeSet> cComponents(const CausalGraph& graph, const NodeSet& within);

}  // namespace bayesball
