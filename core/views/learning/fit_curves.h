#pragma once

#include <optional>

#include "core/learning/beta.h"
#include "core/scene/scene.h"

// Curves over the values that one entry of a table could have. `truth` is marked where it is known.
namespace bayesball {

/// θ^count (1 − θ)^(total − count), as a share of its largest value.
Plot entryLikelihoodPlot(Language language, double count, double total, std::optional<double> truth);

/// The prior, dashed, and the posterior with its mean and its central 95%. An improper one is left out.
/// `marksMode` adds the posterior's peak, if it has one.
Plot entryBeliefPlot(Language language, Beta prior, Beta posterior, std::optional<double> truth,
                     bool marksMode);

}  // namespace bayesball
