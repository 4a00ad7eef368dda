#include "core/model/separation.h"

#include <string_view>
#include <utility>
#include <vector>

#include "core/graph/markov.h"
#include "core/graph/moral.h"

namespace bayesball {
namespace {

bool isFixed(const Network& network, NodeId node) {
  return network.variables[node].kind == VariableKind::Fixed;
}

Error faultAt(const Network& network, NodeId node, std::string_view key) {
  Error error = fail(ErrorCode::InvalidQuestion, key, {network.name(node)}).error();
  error.nodes = {node};
  return error;
}

std::optional<Error> faultInAsking(const Network& network, NodeId node) {
  if (isOrdinary(network, node)) return std::nullopt;
  return faultAt(network, node, isFixed(network, node) ? "statement.fixed" : "statement.latent");
}

}  // namespace

bool isOrdinary(const Network& network, NodeId node) {
  return !isFixed(network, node) && network.variables[node].kind != VariableKind::Latent;
}

NodeSet ordinaryNodes(const Network& network) {
  NodeSet nodes;
  for (NodeId node = 0; node < network.size(); ++node) {
    if (isOrdinary(network, node)) nodes.push_back(node);
  }
  return nodes;
}

NodeSet withFixed(const Network& network, NodeSet given) {
  const std::vector<bool> named = maskOf(given, network.size());
  for (NodeId node = 0; node < network.size(); ++node) {
    if (isFixed(network, node) && !named[node]) given.push_back(node);
  }
  return given;
}

std::optional<Error> faultIn(const Network& network, const Statement& statement) {
  std::vector<const NodeSet*> owner(network.size());
  for (const NodeSet* set : {&statement.from, &statement.to, &statement.given}) {
    for (const NodeId node : *set) {
      if (owner[node] != nullptr && owner[node] != set) return faultAt(network, node, "statement.overlap");
      owner[node] = set;
      if (set == &statement.given && isFixed(network, node)) continue;
      if (auto fault = faultInAsking(network, node)) return fault;
    }
  }
  if (statement.from.empty()) return fail(ErrorCode::InvalidQuestion, "statement.no-from").error();
  if (statement.to.empty()) return fail(ErrorCode::InvalidQuestion, "statement.no-to").error();
  return std::nullopt;
}

Result<bool> isSeparated(const Network& network, const Statement& statement) {
  if (auto fault = faultIn(network, statement)) return std::unexpected(std::move(*fault));
  return !reaches(rollBall(network, statement.from, statement.given), statement.to);
}

Result<NodeSet> markovBlanket(const Network& network, NodeId node) {
  if (auto fault = faultInAsking(network, node)) return std::unexpected(std::move(*fault));
  // With all the rest observed, the ball touches just the observations that matter.
  NodeSet rest = toggled(ordinaryNodes(network), node);
  const BallTrace trace = rollBall(network, {node}, rest);
  std::erase_if(rest, [&](NodeId other) { return !trace.visited[other]; });
  return rest;
}

BallTrace rollBall(const Network& network, const NodeSet& from, const NodeSet& given) {
  const NodeSet observed = withFixed(network, given);
  return network.undirected ? rollBall(network.links, from, observed) : rollBall(network.dag, from, observed);
}

PathList findPaths(const Network& network, Statement statement, int most) {
  statement.given = withFixed(network, std::move(statement.given));
  return network.undirected ? findPaths(network.links, statement, most)
                            : findPaths(network.dag, statement, most);
}

std::optional<Path> findOpenPath(const Network& network, Statement statement) {
  statement.given = withFixed(network, std::move(statement.given));
  return network.undirected ? findOpenPath(network.links, statement) : findOpenPath(network.dag, statement);
}

SeparatorList minimalSeparators(const Network& network, const NodeSet& from, const NodeSet& to, int most) {
  UndirectedGraph graph =
      network.undirected ? network.links : ancestralMoralGraph(network.dag, {from, to, {}}).graph;
  // A fixed parameter cuts its paths for free. A latent node cannot cut them, so they go round it.
  for (NodeId node = 0; node < network.size(); ++node) {
    if (isOrdinary(network, node)) continue;
    const NodeSet neighbours = graph.neighbours(node);
    for (const NodeId a : neighbours) {
      graph.removeEdge(node, a);
      if (isFixed(network, node)) continue;
      for (const NodeId b : neighbours) graph.addEdge(a, b);
    }
  }
  return minimalSeparators(graph, from, to, most);
}

std::optional<Statement> localMarkov(const Network& network, NodeId node) {
  auto statement = network.undirected ? localMarkov(network.links, node) : localMarkov(network.dag, node);
  if (!statement || isFixed(network, node)) return std::nullopt;
  const auto fixed = [&](NodeId other) { return isFixed(network, other); };
  std::erase_if(statement->to, fixed);
  std::erase_if(statement->given, fixed);
  if (statement->to.empty()) return std::nullopt;
  return statement;
}

}  // namespace bayesball
