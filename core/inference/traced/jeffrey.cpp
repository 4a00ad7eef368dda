#include "core/inference/traced/jeffrey.h"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <utility>

#include "core/model/separation.h"

namespace bayesball {

Result<Likelihood> jeffreyLikelihood(const Network& network, const Likelihood& belief,
                                     const std::vector<double>& before) {
  std::vector<double> weights = sharesOf(belief.weights);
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
