#pragma once

#include <vector>

#include "core/error.h"
#include "core/model/network.h"

namespace bayesball {

/// The maximal cliques, sorted (Bron and Kerbosch 1973, with a pivot). A graph can have exponentially many,
/// so the search is refused once it has done more work than a sparse graph of 10,000 nodes needs.
Result<std::vector<NodeSet>> maximalCliques(const UndirectedGraph& graph);

/// The scopes of a field's factors. With numbers: its potentials in order, and then each variable that none
/// mentions, whose factor is 1. Without: the maximal cliques.
Result<std::vector<NodeSet>> potentialScopes(const Network& field);

}  // namespace bayesball
