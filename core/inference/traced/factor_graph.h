#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <vector>

#include "core/base/error.h"
#include "core/model/kernels.h"
#include "core/model/network.h"

// A factor graph, and the two rules of message passing on it (Kschischang, Frey and Loeliger 2001; Bishop
// 2006, section 8.4):
//
//   μ x→f (x) = [x agrees with the evidence] ∏ μ g→x (x)       over the other factors g of x
//   μ f→x (x) = ∑ f(x, y, …) ∏ μ y→f (y)                       over the other variables y of f
//
// With max for ∑ this is max-product, and in logarithms max-sum. Every number here is a natural logarithm, so
// no product underflows. tree_messages.h and loopy_propagation.h say in which order the messages go.
namespace bayesball {

/// The logarithm of a number for each state or cell.
using Logs = std::vector<double>;
inline constexpr double kLogOfZero = -std::numeric_limits<double>::infinity();

/// Its nodes are the network's, with their numbers, and after them the factors. A fixed parameter is a
/// constant: it is in no scope and has no factor.
struct FactorGraph {
  struct FactorNode {
    int source = 0;  ///< The node whose table it is, or its place in the field's `potentialScopes`.
    NodeSet scope;   ///< In the table's order: in a network, the parents and then the node.
    Logs logs;       ///< By cell.
  };
  NodeSet variables;       ///< The network's nodes that are not fixed.
  std::vector<int> sizes;  ///< The number of states, by node of the network.
  std::vector<FactorNode> factors;
  /// Two for each link, one after the other: from the factor to the variable, and back. A message is known by
  /// its place in this list.
  std::vector<Edge> messages;
  /// By node, the messages that come to it. A factor's are in the order of its scope.
  std::vector<std::vector<int>> arriving;
  Evidence evidence;
  std::vector<Logs> indicators;  ///< By variable: ln 0 for a state that the evidence rules out, or else ln 1.
  /// Why there are no `logs`, if so: a table is missing, or they are too large. The graph is there anyway.
  std::optional<Error> noNumbers;

  int size() const { return static_cast<int>(arriving.size()); }
  bool isFactor(NodeId node) const { return node >= nodeOfFactor(0); }
  NodeId nodeOfFactor(int index) const { return static_cast<int>(sizes.size()) + index; }
  const FactorNode& factorAt(NodeId node) const { return factors[node - nodeOfFactor(0)]; }
  /// The variable that a message is a function of, and the factor at its other end.
  NodeId variableOf(int message) const { return messages[message | 1].from; }
  NodeId factorOf(int message) const { return messages[message | 1].to; }
};

/// The message that goes the other way along the same link.
constexpr int reverseOf(int message) { return message ^ 1; }

/// A factor over k variables costs k² operations a cell to send its k messages. This is the limit for all.
inline constexpr double kMostMessageWork = 2e7;

/// Needs no tables. Refuses only a field without potentials whose cliques are too many to list.
Result<FactorGraph> factorGraphOf(const Network& network, const Evidence& evidence);

/// The message from node `from` to node `to`, or −1 if they are not neighbours.
int messageBetween(const FactorGraph& graph, NodeId from, NodeId to);
/// The messages that go into this one: those that come to its sender from all but its receiver.
std::vector<int> inputsOf(const FactorGraph& graph, int message);

/// Every message as 1 in every state. `values` below is such a list.
std::vector<Logs> unitMessages(const FactorGraph& graph);
/// Sets all the messages that leave a variable, in time linear in their number.
void sendFromVariable(const FactorGraph& graph, NodeId variable, std::vector<Logs>& values);
/// A message that leaves a factor.
Logs factorMessage(const FactorGraph& graph, int message, Reduction reduction,
                   const std::vector<Logs>& values);
/// By cell of a factor: its value times the messages `inputs`, which come to it.
Logs factorTimes(const FactorGraph& graph, NodeId factor, const std::vector<int>& inputs,
                 const std::vector<Logs>& values);
/// The evidence on a variable times all that comes to it: its belief, before normalising.
Logs productAt(const FactorGraph& graph, NodeId variable, const std::vector<Logs>& values);
/// About how many operations a message takes.
std::size_t costOf(const FactorGraph& graph, int message);

/// The logarithm of the sum, or of the maximum.
double reduceLogs(Reduction reduction, const Logs& logs);
/// Plain numbers in the same proportion that sum to 1, or all 0.
std::vector<double> probabilitiesOf(const Logs& logs);
/// The product of all the factors at `states`, which has a state for every node of the network.
double logProductOf(const FactorGraph& graph, const std::vector<int>& states);

/// The error for a product that is 0 in every joint state: it names the findings in conflict.
Error whyNoMass(const Network& network, const Evidence& evidence);

}  // namespace bayesball
