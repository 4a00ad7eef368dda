#include "core/model/moral_field.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>

#include "core/graph/moral.h"
#include "core/model/factor_algebra.h"

namespace bayesball {
namespace {

constexpr double kMostPotentialCells = 4096;

}  // namespace

std::optional<std::vector<MoralClique>> moralCliques(const Dag& dag) {
  auto found = maximalCliques(moralGraph(dag));
  if (!found) return std::nullopt;
  std::vector<MoralClique> cliques;
  std::vector<bool> assigned(dag.size());
  for (NodeSet& nodes : *found) {
    MoralClique clique{std::move(nodes), {}};
    for (const NodeId node : clique.nodes) {
      const auto inside = [&](NodeId parent) { return contains(clique.nodes, parent); };
      if (assigned[node] || !std::ranges::all_of(dag.parents(node), inside)) continue;
      assigned[node] = true;
      clique.tables.push_back(node);
    }
    cliques.push_back(std::move(clique));
  }
  return cliques;
}

std::optional<Factor> potentialOf(const Network& network, const MoralClique& clique) {
  Factor potential{clique.nodes, sizesOf(network, clique.nodes), {}};
  if (!hasNumbers(network) || cellCount(potential.sizes) > kMostPotentialCells) return std::nullopt;
  potential.values.assign(static_cast<std::size_t>(cellCount(potential.sizes)), 1);
  for (const NodeId node : clique.tables) potential = multiply(potential, *network.tables[node]);
  return potential;
}

Network moralField(const Network& network, const std::vector<MoralClique>& cliques) {
  Network field = network;
  field.undirected = true;
  field.links = moralGraph(network.dag);
  field.dag = Dag(network.size());
  std::ranges::fill(field.tables, nullptr);
  if (!hasNumbers(network)) return field;
  for (const MoralClique& clique : cliques) {
    if (auto potential = potentialOf(network, clique)) {
      field.potentials.push_back(std::make_shared<const Factor>(std::move(*potential)));
      continue;
    }
    for (const NodeId node : clique.tables) field.potentials.push_back(network.tables[node]);
  }
  return field;
}

}  // namespace bayesball
