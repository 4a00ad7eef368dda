#pragma once

#include <cstddef>

#include "core/views/inference/beliefs_work.h"
#include "core/views/inference/focus.h"

namespace bayesball {

/// A step of the replay in Beliefs: what the last `added` pieces of evidence moved, and by which route. The
/// likelihoods of `focus` come after its findings.
void tellChange(Scene& scene, const Narrator& words, const Focus& focus, std::size_t added,
                const ShownBeliefs& before, const ShownBeliefs& now);

}  // namespace bayesball
