#pragma once

#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/model/network.h"
#include "tests/support/brute_force.h"

// Networks of a given shape and any size, for the engine's tests and benchmarks.
namespace bayesball::shapes {

inline constexpr int kYes = 0;
inline constexpr int kNo = 1;

/// Adds a variable with the states "yes" and "no"; `yes` is its probability in each row.
inline NodeId addBinary(Network& network, const std::string& name, const NodeSet& parents,
                        const std::vector<double>& yes) {
  const Point position{100.0 * network.size(), 100.0 * (network.size() % 3)};
  const NodeId node = addVariable(network, {.name = name, .states = {"yes", "no"}, .position = position});
  for (const NodeId parent : parents) network.dag.addEdge(parent, node);
  std::vector<double> values;
  for (const double p : yes) values.insert(values.end(), {p, 1 - p});
  setTable(network, node, values);
  return node;
}

/// x0 → x1 → …, where each keeps its parent's state with probability `stay`.
inline Network chain(int size, double stay = 0.9) {
  Network network;
  addBinary(network, "x0", {}, {0.3});
  for (NodeId node = 1; node < size; ++node)
    addBinary(network, "x" + std::to_string(node), {node - 1}, {stay, 1 - stay});
  return network;
}

/// A fair hub whose children all have the rows `yes`.
inline Network star(int children, const std::vector<double>& yes) {
  Network network;
  addBinary(network, "hub", {}, {0.5});
  for (int child = 1; child <= children; ++child) addBinary(network, "c" + std::to_string(child), {0}, yes);
  return network;
}

/// Each node has the ones above it and to its left as parents, so cliques grow with the side.
inline Network grid(int side, Random& random) {
  Network network = oracle::randomVariables(random, side * side, 2);
  for (NodeId node = 0; node < side * side; ++node) {
    if (node >= side) network.dag.addEdge(node - side, node);
    if (node % side > 0) network.dag.addEdge(node - 1, node);
  }
  oracle::fillTables(network, random);
  return network;
}

/// Every pair of roots has a child. One tree for all the children has a clique of all the roots.
inline Network pairs(int roots, Random& random) {
  Network network = oracle::randomVariables(random, roots * (roots + 1) / 2, 2);
  NodeId child = roots;
  for (NodeId b = 0; b < roots; ++b) {
    for (NodeId a = 0; a < b; ++a, ++child) {
      network.dag.addEdge(a, child);
      network.dag.addEdge(b, child);
    }
  }
  oracle::fillTables(network, random);
  return network;
}

/// Lauritzen and Spiegelhalter (1988): asia, tub, smoke, lung, bronc, either, xray, dysp.
inline Network asia() {
  Network network;
  addBinary(network, "asia", {}, {0.01});
  addBinary(network, "tub", {0}, {0.05, 0.01});
  addBinary(network, "smoke", {}, {0.5});
  addBinary(network, "lung", {2}, {0.1, 0.01});
  addBinary(network, "bronc", {2}, {0.6, 0.3});
  addBinary(network, "either", {3, 1}, {1, 1, 1, 0});
  addBinary(network, "xray", {5}, {0.98, 0.05});
  addBinary(network, "dysp", {4, 5}, {0.9, 0.8, 0.7, 0.1});
  return network;
}

/// The alarm rings, you oversleep, the train is on time, you are late.
inline Network lateness() {
  Network network;
  addBinary(network, "X1", {}, {0.9});
  addBinary(network, "X2", {0}, {0.1, 0.7});
  addBinary(network, "X3", {}, {0.2});
  addBinary(network, "X4", {1, 2}, {0.8, 0.9, 0.2, 0.7});
  return network;
}

}  // namespace bayesball::shapes
