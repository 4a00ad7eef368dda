#pragma once

#include <vector>

#include "core/base/error.h"
#include "core/model/likelihoods.h"

// Jeffrey's rule. The numbers q are not a report's likelihoods, but the belief in X that one ends with. All
// that is conditional on X stays as it was:
//
//   Q(v) = ∑ₓ q(x) P(v | x, e)
//
// That is what the likelihood λ(x) = q(x) / P(x | e) gives, so any engine can work it out.
//
// The rule is for one variable, and comes last: e stands for all the other evidence, certain or not. On a
// second variable it would move the first away from its q, and the result would depend on their order.
namespace bayesball {

/// The likelihood that takes the variable from `before`, which is P(x | e), to `sharesOf(belief.weights)`.
/// Its largest weight is 1. Refuses a belief above 0 in a state that is impossible, since P(v | x, e) is then
/// undefined.
Result<Likelihood> jeffreyLikelihood(const Network& network, const Likelihood& belief,
                                     const std::vector<double>& before);

}  // namespace bayesball
