#pragma once

#include <optional>

#include "core/error.h"
#include "core/graph/bayes_ball.h"
#include "core/graph/paths.h"
#include "core/graph/separators.h"
#include "core/graph/statement.h"
#include "core/model/network.h"

// Questions about a model's graph, directed or not. A fixed parameter is always observed, and a latent node
// never is. A node in a plate stands for all its copies.
namespace bayesball {

/// Whether the node can be asked about: it is neither fixed nor latent.
bool isOrdinary(const Network& network, NodeId node);
NodeSet ordinaryNodes(const Network& network);
/// `given`, and then the fixed parameters that it lacks.
NodeSet withFixed(const Network& network, NodeSet given);

/// What is wrong with a question, if anything: `from` or `to` is empty, a node is in two of the sets, a
/// latent node is named, or a fixed parameter is asked about.
std::optional<Error> faultIn(const Network& network, const Statement& statement);

/// Whether the graph guarantees the statement: d-separation, or separation in an undirected model.
Result<bool> isSeparated(const Network& network, const Statement& statement);

/// The ordinary nodes that shield `node` from all other ordinary nodes: its parents, children and
/// co-parents, or its neighbours. A latent parent cannot be observed, so the blanket reaches past it, to
/// its other children and their parents.
Result<NodeSet> markovBlanket(const Network& network, NodeId node);

// These take sets in which `faultIn` finds nothing.
BallTrace rollBall(const Network& network, const NodeSet& from, const NodeSet& given);
PathList findPaths(const Network& network, Statement statement, int most = kMostPaths);
std::optional<Path> findOpenPath(const Network& network, Statement statement);
/// Sets of ordinary nodes.
SeparatorList minimalSeparators(const Network& network, const NodeSet& from, const NodeSet& to,
                                int most = kMostSeparators);
/// The node's local Markov statement, in which no fixed parameter is named.
std::optional<Statement> localMarkov(const Network& network, NodeId node);

}  // namespace bayesball
