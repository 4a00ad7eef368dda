#pragma once

#include "core/scene/scene.h"
#include "core/views/sampling/sample_runs.h"
#include "core/views/sampling/sample_story.h"

// The first ten samples, and an estimate from them that can be checked by hand.
namespace bayesball {

/// Fills in the sentence, the formula, the figure and the panel "samples".
void tellList(Scene& scene, const SampleStory& story, SampleRuns& runs);

/// Saves those samples and many more, with every variable, as CSV.
Control saveSamplesButton(const SampleStory& story);

}  // namespace bayesball
