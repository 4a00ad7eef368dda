#include "core/inference/cliques.h"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace bayesball {
namespace {

constexpr std::size_t kMostWork = 3'000'000;

/// A clique, the nodes that could join it, and those that could but have been tried already.
struct Branch {
  NodeSet clique;
  NodeSet candidates;
  NodeSet tried;
};

NodeSet adjacentTo(const UndirectedGraph& graph, NodeId node, NodeSet nodes) {
  std::erase_if(nodes, [&](NodeId other) { return !graph.adjacent(node, other); });
  return nodes;
}

}  // namespace

Result<std::vector<NodeSet>> maximalCliques(const UndirectedGraph& graph) {
  std::vector<Branch> branches;
  for (NodeId node = 0; node < graph.size(); ++node) {
    const NodeSet& around = graph.neighbours(node);
    const auto later = std::ranges::upper_bound(around, node);
    branches.push_back({{node}, {later, around.end()}, {around.begin(), later}});
  }
  std::vector<NodeSet> cliques;
  std::size_t work = 0;
  while (!branches.empty()) {
    Branch branch = std::move(branches.back());
    branches.pop_back();
    if (branch.candidates.empty()) {
      std::ranges::sort(branch.clique);
      if (branch.tried.empty()) cliques.push_back(std::move(branch.clique));
      continue;
    }
    const NodeId pivot = branch.tried.empty() ? branch.candidates.front() : branch.tried.front();
    for (const NodeId node : NodeSet(branch.candidates)) {
      if (graph.adjacent(pivot, node)) continue;
      Branch next{toggled(branch.clique, node), {}, {}};
      // A leaf can join nothing more; passing over it keeps a star linear.
      if (graph.neighbours(node).size() > 1) {
        next.candidates = adjacentTo(graph, node, branch.candidates);
        next.tried = adjacentTo(graph, node, branch.tried);
        work += 20 + branch.candidates.size() + branch.tried.size();
        std::erase(branch.candidates, node);
        branch.tried.push_back(node);
      }
      if (work > kMostWork) return fail(ErrorCode::TooLarge, "elimination.too-many-cliques");
      branches.push_back(std::move(next));
    }
  }
  std::ranges::sort(cliques);
  return cliques;
}

Result<std::vector<NodeSet>> potentialScopes(const Network& field) {
  if (!hasNumbers(field)) return maximalCliques(field.links);
  std::vector<NodeSet> scopes;
  std::vector<bool> unmentioned(field.size(), true);
  for (const SharedFactor& potential : field.potentials) {
    scopes.push_back(potential->scope);
    for (const NodeId node : potential->scope) unmentioned[node] = false;
  }
  for (const NodeId node : setOf(unmentioned)) scopes.push_back({node});
  return scopes;
}

}  // namespace bayesball
