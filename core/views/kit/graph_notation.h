#pragma once

#include <vector>

#include "core/graph/statement.h"
#include "core/scene/narrator.h"

// How views write edges, statements and products of tables.
namespace bayesball {

/// The keys from, to and given.
Params questionOf(const Network& network, const Statement& statement);
/// A → B, or A – B in an undirected model.
Formula edgeFormula(const Narrator& narrator, Edge edge, bool undirected = false);
/// The first few edges, with commas.
Formula edgeList(const Narrator& narrator, const std::vector<Edge>& edges, bool undirected = false);
/// P(x₁, x₂, x₃), or P(x₁, …, x₉).
Formula jointTerm(const Network& network, const Narrator& narrator);
/// P(x | its parents)
Formula tableTerm(const Network& network, const Narrator& narrator, NodeId node);
constexpr Tag tableTag(NodeId node) { return tagOf("table-of", node); }
/// The product of these nodes' tables, cut short if it is long; 1 for none. Each is tagged by its node.
Formula tableProduct(const Network& network, const Narrator& narrator, const NodeSet& nodes);
/// ψ(the clique's values), numbered from 1.
Formula potentialTerm(const Narrator& narrator, const NodeSet& clique, int index);
/// One variable, or a set in braces.
Formula sideOf(const Narrator& narrator, const NodeSet& nodes);
/// The same for a sentence, where one variable has its label.
Text namedSide(const Narrator& narrator, const NodeSet& nodes);
/// "A is independent of B given C", as a clause.
Text independenceInWords(const Narrator& narrator, const Statement& statement);

}  // namespace bayesball
