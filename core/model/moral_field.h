#pragma once

#include <optional>
#include <vector>

#include "core/model/network.h"

// A Bayesian network as a Markov random field. Each family is a clique of the moral graph, so each table
// fits into the potential of a maximal clique, and the product of the potentials is the same joint, with Z
// = 1.
namespace bayesball {

struct MoralClique {
  NodeSet nodes;
  NodeSet tables;  ///< The nodes whose tables are multiplied into its potential.
};

/// Nothing if the cliques are too many to list.
std::optional<std::vector<MoralClique>> moralCliques(const Dag& dag);

/// The product of the clique's tables. Nothing if the network has no numbers, or it would be very large.
std::optional<Factor> potentialOf(const Network& network, const MoralClique& clique);

/// The undirected model on the moral graph. Where a clique's potential would be very large, its tables stay
/// separate potentials. A network that lacks some table gives a field without potentials.
Network moralField(const Network& network, const std::vector<MoralClique>& cliques);

}  // namespace bayesball
