#pragma once

#include <cstddef>
#include <string>

#include "core/model/likelihoods.h"
#include "core/views/inference/elimination_notation.h"

// What uncertain evidence adds to a step of Marginalize, beyond the factors λ of its trace.
namespace bayesball {

/// Each factor as a block on the graph, after the model's nodes; and on the first step of the sum and the
/// last, the panel of weights. `worked` is the network of the trace, and `typed` are the question's own
/// numbers.
void addLikelihoods(Scene& scene, const EliminationNotation& notation, const Network& worked,
                    const Likelihoods& typed, int step);

/// The pick that lights the factor of the likelihood with this index.
std::string likelihoodPick(const EliminationTrace& trace, std::size_t index);

}  // namespace bayesball
