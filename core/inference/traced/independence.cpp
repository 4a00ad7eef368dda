#include "core/inference/traced/independence.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "core/inference/traced/elimination.h"
#include "core/model/factor_algebra.h"
#include "core/model/kernels.h"
#include "core/model/separation.h"

namespace bayesball {
namespace {

/// The check runs while a page waits, so it takes on less than an elimination may.
constexpr double kMostCellsForCheck = 1e5;
constexpr double kMostGeneratedCells = 1e6;
/// A difference that shows in four decimal places.
constexpr double kVisibleDifference = 1e-4;

NodeSet scopeOf(const Statement& statement) {
  NodeSet scope = statement.given;
  scope.insert(scope.end(), statement.to.begin(), statement.to.end());
  scope.insert(scope.end(), statement.from.begin(), statement.from.end());
  return scope;
}

Factor marginalOver(const Factor& factor, const NodeSet& scope) {
  const Factor* const factors[] = {&factor};
  return reduceProduct(Reduction::Sum, factors, scope);
}

/// Divides each run of `length` cells by its total, where that is not 0. Returns, by cell, whether it did.
std::vector<bool> normaliseRuns(std::vector<double>& values, std::size_t length) {
  std::vector<bool> divided(values.size());
  for (std::size_t start = 0; start < values.size(); start += length) {
    double total = 0;
    for (std::size_t cell = start; cell < start + length; ++cell) total += values[cell];
    for (std::size_t cell = start; cell < start + length && total > 0; ++cell) {
      values[cell] /= total;
      divided[cell] = true;
    }
  }
  return divided;
}

/// The edges that carry dependence along an open path: its own, and those from each hidden head-to-head
/// node down to an observed descendant.
Dag activeEdgesOf(const Network& network, const Path& path, const NodeSet& given) {
  Dag active(network.size());
  for (std::size_t i = 1; i < path.nodes.size(); ++i) {
    Edge edge{path.nodes[i - 1], path.nodes[i]};
    if (!network.dag.hasEdge(edge.from, edge.to)) std::swap(edge.from, edge.to);
    active.addEdge(edge.from, edge.to);
  }
  const NodeSet toward = towardObserved(network.dag, given);
  for (const InnerNode& inner : path.inner) {
    if (inner.observedDescendant == kNoNode) continue;
    for (NodeId node = inner.node; toward[node] != node; node = toward[node]) {
      active.addEdge(node, toward[node]);
    }
  }
  return active;
}

/// A noisy "or" of the node's parents along `active`, which ignores its other parents.
void setNoisyOr(Network& network, NodeId node, const Dag& active, double noise) {
  const NodeSet& parents = network.dag.parents(node);
  const std::vector<int> sizes = sizesOf(network, parents);
  const int states = network.stateCount(node);
  std::vector<double> values;
  for (std::size_t row = 0; row < static_cast<std::size_t>(cellCount(sizes)); ++row) {
    const std::vector<int> parentStates = statesOfCell(sizes, row);
    // The probability of the first state, which plays the part of "true".
    double first = active.parents(node).empty() ? 0.5 : noise;
    for (std::size_t i = 0; i < parents.size(); ++i) {
      if (parentStates[i] == 0 && active.hasEdge(parents[i], node)) first = 1 - noise;
    }
    values.push_back(states == 1 ? 1 : first);
    for (int state = 1; state < states; ++state) {
      // Rounded, so that 1 − 0.9 is written as 0.1.
      values.push_back(std::round((1 - first) * 1e6) / 1e6 / (states - 1));
    }
  }
  setTable(network, node, std::move(values));
}

/// Along the path, neighbours tend to agree on whether they are in their first state.
void setAgreeingPotentials(Network& network, const Path& path, double noise) {
  network.potentials.clear();
  for (std::size_t i = 1; i < path.nodes.size(); ++i) {
    Factor potential{{path.nodes[i - 1], path.nodes[i]}, {}, {}};
    potential.sizes = sizesOf(network, potential.scope);
    for (int a = 0; a < potential.sizes[0]; ++a) {
      for (int b = 0; b < potential.sizes[1]; ++b) {
        potential.values.push_back((a == 0) == (b == 0) ? std::round(1 / noise) - 1 : 1);
      }
    }
    network.potentials.push_back(std::make_shared<const Factor>(std::move(potential)));
  }
}

/// Gives two states to each variable that has none, and says why the model cannot have tables, if so.
std::optional<Error> prepareForTables(Network& network) {
  for (Variable& variable : network.variables) {
    if (!variable.takesStates() || variable.isLatent()) {
      return fail(ErrorCode::Unsupported, "statement.takes-no-table", {variable.name}).error();
    }
    if (!variable.states.empty()) continue;
    variable.states = {"yes", "no"};
    variable.koreanStates = {"예", "아니요"};
  }
  double cells = 0;
  for (NodeId node = 0; node < network.size(); ++node) {
    cells += cellCount(sizesOf(network, familyOf(network, node)));
  }
  for (const Edge link : network.links.edges()) cells += cellCount(sizesOf(network, {link.from, link.to}));
  if (cells > kMostGeneratedCells) return fail(ErrorCode::TooLarge, "statement.tables-too-large").error();
  return std::nullopt;
}

}  // namespace

IndependenceCheck checkIndependence(const Factor& joint, const Statement& statement) {
  IndependenceCheck check;
  check.withTo = marginalOver(joint, scopeOf(statement));
  check.withoutTo = check.withTo;
  const std::vector<int>& sizes = check.withTo.sizes;
  const auto statesOfFrom =
      static_cast<std::size_t>(cellCount({sizes.end() - std::ssize(statement.from), sizes.end()}));
  Factor without = marginalOver(check.withTo, scopeOf({statement.from, {}, statement.given}));
  normaliseRuns(without.values, statesOfFrom);
  check.possible = normaliseRuns(check.withTo.values, statesOfFrom);

  const std::vector<std::size_t> agreeing = agreeingCells(check.withTo, without);
  for (std::size_t cell = 0; cell < agreeing.size(); ++cell) {
    check.withoutTo.values[cell] = check.possible[cell] ? without.values[agreeing[cell]] : 0;
    const double difference = std::abs(check.withTo.values[cell] - check.withoutTo.values[cell]);
    // Rounding must not decide between equal differences, or platforms would show different cells.
    if (difference > check.largestDifference * (1 + 1e-9)) {
      check.largestDifference = difference;
      check.largestAt = cell;
    }
  }
  return check;
}

Result<IndependenceCheck> checkIndependence(const Network& network, const Statement& statement) {
  Statement compared = statement;
  std::erase_if(compared.given, [&](NodeId node) { return network.variables[node].isFixed(); });
  const NodeSet scope = scopeOf(compared);
  const auto tooLarge = fail(ErrorCode::TooLarge, "statement.check-too-large");
  if (cellCount(sizesOf(network, scope)) > kMostComparedCells) return tooLarge;
  const auto trace = eliminate(network, {scope, {}, {}}, {kMostCellsForCheck, false});
  if (!trace) return trace.error().code == ErrorCode::TooLarge ? tooLarge : std::unexpected(trace.error());
  Factor joint = trace->factors[trace->answer].table;
  for (std::size_t cell = 0; cell < joint.values.size(); ++cell) {
    const Quantity quantity = quantityAt(*trace, {trace->answer, cell});
    joint.values[cell] = quantity.value * std::pow(10.0, quantity.power);
  }
  return checkIndependence(joint, compared);
}

Result<Network> withDependentTables(const Network& network, const Statement& statement) {
  if (auto fault = faultIn(network, statement)) return std::unexpected(std::move(*fault));
  const std::optional<Path> path = findOpenPath(network, statement);
  if (!path) return fail(ErrorCode::InvalidQuestion, "statement.guaranteed");
  Network made = network;
  if (auto fault = prepareForTables(made)) return std::unexpected(std::move(*fault));
  const Dag active = network.undirected ? Dag() : activeEdgesOf(network, *path, statement.given);
  // Dependence fades along a path, so a long one needs less noise.
  for (const double noise : {0.1, 0.01, 0.001, 0.0001}) {
    if (made.undirected) setAgreeingPotentials(made, *path, noise);
    for (NodeId node = 0; node < active.size(); ++node) setNoisyOr(made, node, active, noise);
    const auto check = checkIndependence(made, statement);
    if (!check) return std::unexpected(check.error());
    if (check->largestDifference >= kVisibleDifference) return made;
  }
  return fail(ErrorCode::Unsupported, "statement.none-found");
}

Network withEdgeReversed(Network network, Edge edge) {
  const SharedFactor tail = std::exchange(network.tables[edge.from], nullptr);
  const SharedFactor head = std::exchange(network.tables[edge.to], nullptr);
  Dag& dag = network.dag;
  dag.removeEdge(edge.from, edge.to);
  for (const NodeId parent : dag.parents(edge.from)) dag.addEdge(parent, edge.to);
  for (const NodeId parent : dag.parents(edge.to)) dag.addEdge(parent, edge.from);
  dag.addEdge(edge.to, edge.from);
  if (!tail || !head) return network;

  const Factor both = multiply(*tail, *head);
  setTable(network, edge.to, marginalOver(both, familyOf(network, edge.to)).values);
  std::vector<double> values = marginalOver(both, familyOf(network, edge.from)).values;
  const int states = network.stateCount(edge.from);
  const std::vector<bool> possible = normaliseRuns(values, states);
  for (std::size_t cell = 0; cell < values.size(); ++cell) {
    // The joint is 0 throughout such a row, whatever the row holds.
    if (!possible[cell]) values[cell] = 1.0 / states;
  }
  setTable(network, edge.from, std::move(values));
  return network;
}

}  // namespace bayesball
