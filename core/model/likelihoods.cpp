#include "core/model/likelihoods.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <string_view>
#include <utility>

#include "core/base/strings.h"
#include "core/model/arithmetic.h"
#include "core/model/intervention.h"
#include "core/model/question.h"
#include "core/model/separation.h"

namespace bayesball {
namespace {

std::optional<Error> faultInWeights(const Network& network, const Likelihood& likelihood) {
  const auto& [node, weights] = likelihood;
  const std::vector<std::string>& states = network.variables[node].states;
  if (states.empty()) return faultAt(network, node, "likelihoods.no-states");
  if (weights.size() != states.size()) return faultAt(network, node, "likelihoods.count");
  const auto faultOf = [&](std::size_t state, std::string_view key) {
    Error fault = faultAt(network, likelihood.variable, key);
    fault.message.arguments.push_back(states[state]);
    return fault;
  };
  for (std::size_t state = 0; state < states.size(); ++state) {
    if (std::isnan(weights[state])) return faultOf(state, "likelihoods.left-out");
    if (weights[state] < 0 || std::isinf(weights[state])) return faultOf(state, "likelihoods.not-a-weight");
  }
  const double largest = std::ranges::max(weights);
  if (largest == 0) return faultAt(network, node, "likelihoods.all-zero");
  for (std::size_t state = 0; state < states.size(); ++state) {
    if (weights[state] > 0 && weights[state] / largest < kLeastWeightShare)
      return faultOf(state, "likelihoods.too-small");
  }
  return std::nullopt;
}

}  // namespace

NodeSet variablesOf(const Likelihoods& likelihoods) {
  NodeSet nodes;
  for (const Likelihood& likelihood : likelihoods) nodes.push_back(likelihood.variable);
  return nodes;
}

const Likelihood* findLikelihood(const Likelihoods& likelihoods, NodeId node) {
  const auto found = std::ranges::find(likelihoods, node, &Likelihood::variable);
  return found == likelihoods.end() ? nullptr : &*found;
}

Likelihoods asChances(Likelihoods likelihoods) {
  for (auto& [node, weights] : likelihoods) {
    if (std::ranges::max(weights) > 1) weights = sharesOf(std::move(weights));
  }
  return likelihoods;
}

std::vector<double> sharesOf(std::vector<double> weights) {
  // By a power of two first, which rounds nothing, so that the sum cannot overflow.
  const int power = std::ilogb(std::ranges::max(weights));
  double total = 0;
  for (double& weight : weights) {
    weight = std::ldexp(weight, -power);
    total += weight;
  }
  for (double& weight : weights) weight /= total;
  return weights;
}

std::optional<Error> faultInLikelihoods(const Network& network, const Likelihoods& likelihoods,
                                        const Evidence& evidence, const Evidence& settings) {
  const std::vector<bool> observed = maskOf(variablesOf(evidence), network.size());
  const std::vector<bool> set = maskOf(variablesOf(settings), network.size());
  std::vector<bool> weighed(network.size());
  for (const Likelihood& likelihood : likelihoods) {
    const NodeId node = likelihood.variable;
    if (auto fault = faultInAsking(network, node)) return fault;
    if (auto fault = faultInObserving(network, node)) return fault;
    if (observed[node]) return faultAt(network, node, "likelihoods.observed");
    if (set[node]) return faultAt(network, node, "likelihoods.set");
    if (weighed[node]) return faultAt(network, node, "likelihoods.twice");
    weighed[node] = true;
    if (auto fault = faultInWeights(network, likelihood)) return fault;
  }
  return std::nullopt;
}

WithReports withReports(Network network, const Likelihoods& likelihoods, Evidence evidence) {
  // A field without potentials has no numbers, and must not get them from its reports.
  const bool hasPotentials = !network.potentials.empty();
  double logScale = 0;
  for (const auto& [node, weights] : likelihoods) {
    const double largest = std::ranges::max(weights);
    logScale += std::log(largest);
    std::vector<double> rows;
    for (const double weight : weights) {
      rows.push_back(weight / largest);
      rows.push_back(1 - (weight / largest));
    }
    // Named so that an engine's list of the findings in conflict reads λ(Alarm) = (yes: 1, no: 0).
    const NodeId report = addVariable(
        network, {.name = "λ(" + network.name(node) + ")",
                  .states = {writeWeights(network.variables[node], weights, roundTripDecimal), "other"}});
    evidence.push_back({report, 0});
    if (!network.undirected) {
      network.dag.addEdge(node, report);
      setTable(network, report, std::move(rows));
    } else if (hasPotentials) {
      network.links.addEdge(node, report);
      network.potentials.push_back(std::make_shared<const Factor>(
          Factor{{node, report}, {network.stateCount(node), 2}, std::move(rows)}));
    }
  }
  return {std::move(network), std::move(evidence), variablesOf(likelihoods), logScale};
}

Error inModelTerms(const WithReports& question, Error error) {
  const int firstReport = question.network.size() - static_cast<int>(question.reported.size());
  for (NodeId& node : error.nodes) {
    if (node >= firstReport) node = question.reported[node - firstReport];
  }
  return error;
}

std::string writeWeights(const Variable& variable, const std::vector<double>& weights,
                         std::string (*spell)(double)) {
  std::vector<std::string> parts;
  parts.reserve(weights.size());
  for (std::size_t state = 0; state < weights.size(); ++state)
    parts.push_back(quotedName(variable.states[state]) + ": " + spell(weights[state]));
  return "(" + join(parts, ", ") + ")";
}

}  // namespace bayesball
