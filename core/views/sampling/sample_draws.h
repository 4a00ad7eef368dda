#pragma once

#include <cstdint>
#include <vector>

#include "core/scene/scene.h"
#include "core/views/sampling/sample_story.h"

// The first samples, one random number at a time.
namespace bayesball {

struct DrawStep {
  enum class Kind : std::uint8_t {
    Start,    ///< Gibbs: the state that the chain starts in.
    Blanket,  ///< Gibbs: which factors hold the variable.
    Row,      ///< The distribution to draw from: a table's row, or the product of those factors.
    Fall,     ///< The number falls on it, or a finding or the given sample fixes the state.
    Skip,     ///< Several draws at once, from `first` to `draw`.
    Done,     ///< The sample is complete.
  };
  Kind kind = Kind::Row;
  int sample = 0;
  int draw = 0;
  int first = 0;
  bool opensSample = false;    ///< The first step of a later sample.
  bool isFirstNumber = false;  ///< No number has been seen to fall before.
};

/// The first sample in full. Rejection sampling goes on until both fates have been seen, if that is soon, and
/// every method while typed numbers last. Of a long sample, the draws that matter most get steps of their
/// own.
std::vector<DrawStep> drawSteps(const SampleStory& story);

/// Fills in the sentence, the formula, the figure and the panels "draw" and "samples".
void tellDraw(Scene& scene, const SampleStory& story, DrawStep step);

}  // namespace bayesball
