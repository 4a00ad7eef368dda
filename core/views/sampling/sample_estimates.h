#pragma once

#include "core/scene/scene.h"
#include "core/views/sampling/sample_runs.h"
#include "core/views/sampling/sample_story.h"

// Estimates from many samples, beside the exact answer: of one method, or of three in a race. Each fills in
// the sentence, the formula, the figure and the panels "estimate" and "plot". With `kAllSamples` it gives a
// verdict.
namespace bayesball {

void tellEstimate(Scene& scene, const SampleStory& story, SampleRuns& runs, int samples);
void tellRace(Scene& scene, const SampleStory& story, SampleRuns& runs, int samples);

/// Whether the chain says nothing about the target. If so, this becomes the scene's sentence, with the reason
/// in its first panel and the variables at fault lit.
bool tellStuck(Scene& scene, const SampleStory& story, const Estimate& estimate);

}  // namespace bayesball
