#include "core/inference/traced/factor_graph.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "core/inference/engine/posterior.h"
#include "core/inference/engine/refusals.h"
#include "core/inference/traced/cliques.h"

namespace bayesball {
namespace {

void addFactor(FactorGraph& graph, const Network& network, int source, NodeSet scope) {
  // A fixed parameter has one state, so the table's cells are the same without it.
  std::erase_if(scope, [&](NodeId node) { return network.variables[node].isFixed(); });
  if (scope.empty()) return;
  const NodeId factor = graph.size();
  graph.arriving.emplace_back();
  for (const NodeId variable : scope) {
    for (const Edge message : {Edge{factor, variable}, Edge{variable, factor}}) {
      graph.arriving[message.to].push_back(static_cast<int>(graph.messages.size()));
      graph.messages.push_back(message);
    }
  }
  graph.factors.push_back({source, std::move(scope)});
}

std::optional<Error> faultInNumbers(const FactorGraph& graph, const Network& network) {
  for (const NodeId node : graph.variables) {
    if (network.undirected ? graph.sizes[node] == 0 : !network.tables[node])
      return lackOfNumbers(network, node);
  }
  if (network.undirected && network.potentials.empty())
    return fail(ErrorCode::InvalidModel, "inference.missing-potentials").error();
  double work = 0;
  for (const FactorGraph::FactorNode& factor : graph.factors)
    work += cellCount(sizesOf(network, factor.scope)) * std::pow(factor.scope.size(), 2);
  if (work <= kMostMessageWork) return std::nullopt;
  return fail(ErrorCode::TooLarge, "propagation.too-large",
              {std::to_string(std::llround(std::ceil(work / 1e6))),
               std::to_string(std::llround(kMostMessageWork / 1e6))})
      .error();
}

void takeLogarithms(FactorGraph& graph, const Network& network) {
  const std::vector<SharedFactor>& tables = network.undirected ? network.potentials : network.tables;
  for (FactorGraph::FactorNode& factor : graph.factors) {
    if (std::cmp_less(factor.source, tables.size())) {
      factor.logs = tables[factor.source]->values;
      for (double& value : factor.logs) value = std::log(value);
    } else {
      factor.logs.resize(graph.sizes[factor.scope[0]]);  // A variable that no potential mentions.
    }
  }
  for (const int size : graph.sizes) graph.indicators.emplace_back(size);
  for (const auto [variable, seen] : graph.evidence) {
    for (int state = 0; state < graph.sizes[variable]; ++state) {
      if (state != seen) graph.indicators[variable][state] = kLogOfZero;
    }
  }
}

void multiplyBy(Logs& product, const Logs& message) {
  for (std::size_t state = 0; state < product.size(); ++state) product[state] += message[state];
}

/// A factor times the messages `inputs`, reduced to `kept`: one of its variables, or all.
Logs reducedProduct(const FactorGraph& graph, NodeId node, const std::vector<int>& inputs,
                    const std::vector<Logs>& values, Reduction reduction, const NodeSet& kept) {
  const FactorGraph::FactorNode& factor = graph.factorAt(node);
  Logs result(kept.size() == 1 ? graph.sizes[kept[0]] : factor.logs.size(), kLogOfZero);
  Sweep sweep;
  sweep.begin(factor.scope, graph.sizes, true);
  sweep.multiplyBy(factor.logs.data(), factor.scope);
  for (const int input : inputs) sweep.multiplyBy(values[input].data(), {&graph.messages[input].from, 1});
  sweep.reduceInto(reduction, result.data(), kept);
  while (!sweep.done()) sweep.run(std::numeric_limits<int>::max());
  return result;
}

}  // namespace

Result<FactorGraph> factorGraphOf(const Network& network, const Evidence& evidence) {
  FactorGraph graph{.sizes = sizesOf(network, allNodes(network)), .evidence = evidence};
  graph.arriving.resize(network.size());
  for (NodeId node = 0; node < network.size(); ++node) {
    if (network.variables[node].isFixed()) continue;
    graph.variables.push_back(node);
    if (!network.undirected) addFactor(graph, network, node, familyOf(network, node));
  }
  if (network.undirected) {
    const Result<std::vector<NodeSet>> scopes = potentialScopes(network);
    if (!scopes) return std::unexpected(scopes.error());
    for (int i = 0; std::cmp_less(i, scopes->size()); ++i) addFactor(graph, network, i, (*scopes)[i]);
  }
  graph.noNumbers = faultInNumbers(graph, network);
  if (!graph.noNumbers) takeLogarithms(graph, network);
  return graph;
}

int messageBetween(const FactorGraph& graph, NodeId from, NodeId to) {
  for (const int message : graph.arriving[to]) {
    if (graph.messages[message].from == from) return message;
  }
  return -1;
}

std::vector<int> inputsOf(const FactorGraph& graph, int message) {
  return difference(graph.arriving[graph.messages[message].from], {reverseOf(message)});
}

std::vector<Logs> unitMessages(const FactorGraph& graph) {
  std::vector<Logs> values(graph.messages.size());
  for (int message = 0; std::cmp_less(message, values.size()); ++message)
    values[message].resize(graph.sizes[graph.variableOf(message)]);
  return values;
}

void sendFromVariable(const FactorGraph& graph, NodeId variable, std::vector<Logs>& values) {
  // Each factor gets the product of the messages before its own in the list, times that of those after it.
  // Dividing its own out of the whole product would fail on a 0.
  const std::vector<int>& arriving = graph.arriving[variable];
  Logs before = graph.indicators[variable];
  for (const int message : arriving) {
    values[reverseOf(message)] = before;
    multiplyBy(before, values[message]);
  }
  Logs after(before.size());
  for (std::size_t i = arriving.size(); i-- > 0;) {
    multiplyBy(values[reverseOf(arriving[i])], after);
    multiplyBy(after, values[arriving[i]]);
  }
}

Logs factorMessage(const FactorGraph& graph, int message, Reduction reduction,
                   const std::vector<Logs>& values) {
  const auto [factor, variable] = graph.messages[message];
  return reducedProduct(graph, factor, inputsOf(graph, message), values, reduction, {variable});
}

Logs factorTimes(const FactorGraph& graph, NodeId factor, const std::vector<int>& inputs,
                 const std::vector<Logs>& values) {
  return reducedProduct(graph, factor, inputs, values, Reduction::Max, graph.factorAt(factor).scope);
}

Logs productAt(const FactorGraph& graph, NodeId variable, const std::vector<Logs>& values) {
  Logs product = graph.indicators[variable];
  for (const int message : graph.arriving[variable]) multiplyBy(product, values[message]);
  return product;
}

std::size_t costOf(const FactorGraph& graph, int message) {
  constexpr std::size_t kSetUp = 1000;
  constexpr std::size_t kAddingLogarithms = 16;
  const FactorGraph::FactorNode& factor = graph.factorAt(graph.factorOf(message));
  return kSetUp + (factor.logs.size() * (factor.scope.size() + kAddingLogarithms));
}

double reduceLogs(Reduction reduction, const Logs& logs) {
  const double largest = std::ranges::max(logs);
  if (reduction == Reduction::Max || largest == kLogOfZero) return largest;
  double sum = 0;
  for (const double value : logs) sum += std::exp(value - largest);
  return largest + std::log(sum);
}

std::vector<double> probabilitiesOf(const Logs& logs) {
  const double total = reduceLogs(Reduction::Sum, logs);
  std::vector<double> shares = logs;
  for (double& share : shares) share = total == kLogOfZero ? 0 : std::exp(share - total);
  return shares;
}

double logProductOf(const FactorGraph& graph, const std::vector<int>& states) {
  double sum = 0;
  for (const NodeId variable : graph.variables) sum += graph.indicators[variable][states[variable]];
  for (const FactorGraph::FactorNode& factor : graph.factors) {
    std::size_t cell = 0;
    for (const NodeId variable : factor.scope) cell = (cell * graph.sizes[variable]) + states[variable];
    sum += factor.logs[cell];
  }
  return sum;
}

Error whyNoMass(const Network& network, const Evidence& evidence) {
  const Result<Posterior> exact = posterior(network, {}, evidence);
  if (!exact && exact.error().code != ErrorCode::TooLarge) return exact.error();
  // Past the engine's budget, nothing tells which of the findings are to blame.
  return evidence.empty() ? fail(ErrorCode::InvalidModel, "inference.no-mass").error()
                          : impossibleEvidence(network, evidence);
}

}  // namespace bayesball
