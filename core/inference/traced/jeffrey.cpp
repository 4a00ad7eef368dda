#include "core/inference/traced/jeffrey.h"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <numeric>
#include <utility>

#include "core/model/separation.h"

namespace bayesball {

std::vector<double> asBelief(std::vector<double> weights) {
  // By the largest first, so that the sum cannot overflow.
  const double largest = std::ranges::max(weights);
  if (largest > 1) {
    for (double& weight : weights) weight /= largest;
  }
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= total;
  return weights;
}

Result<Likelihood> jeffreyLikelihood(const Network& network, const Likelihood& belief,
                                     const std::vector<double>& before) {
  std::vector<double> weights = asBelief(belief.weights);
  for (std::size_t state = 0; state < weights.size(); ++state) {
    if (weights[state] == 0) continue;
    // Below the least normal double, a chance has lost its digits, and the quotient would overflow.
    if (before[state] < std::numeric_limits<double>::min()) {
      Error fault = faultAt(network, belief.variable, "likelihoods.jeffrey-impossible");
      fault.code = ErrorCode::ImpossibleEvidence;
      fault.message.arguments.push_back(network.variables[belief.variable].states[state]);
      return std::unexpected(std::move(fault));
    }
    weights[state] /= before[state];
  }
  const double largest = std::ranges::max(weights);
  for (double& weight : weights) weight /= largest;
  return Likelihood{belief.variable, std::move(weights)};
}

}  // namespace bayesball
