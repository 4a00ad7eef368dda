#pragma once

#include "core/scene/narrator.h"
#include "core/scene/scene.h"
#include "core/views/inference/beliefs_work.h"
#include "core/views/inference/focus.h"

// What Beliefs says of its numbers, or of why there are none.
namespace bayesball {

inline constexpr int kFirstSamples = 10'000;
inline constexpr int kMostSamples = 10'000'000;

/// Asks for an estimate from so many samples; with 0, for the exact answer.
Control sampleButton(const Narrator& words, const char* id, const char* key, int samples);
/// For a sentence whose chances would otherwise pass for those of the model as it stands.
void recallSettings(Scene& scene, const Narrator& words, const Evidence& settings);

/// Writes the scene's sentence and formula, and adds to its first panel.
struct BeliefsAnswer {
  const Network& network;
  const Narrator& words;
  const Params& question;
  const Focus& focus;                  ///< With the evidence of this step.
  const ShownBeliefs* last = nullptr;  ///< Given all the evidence, if they are known.
  int samples = 0;
  bool answerable = false;   ///< Whether the node in focus has beliefs.
  bool anyEvidence = false;  ///< On any step.
  bool replaying = false;
  bool crowded = false;

  void tellProblem(Scene& scene, const ShownBeliefs& beliefs) const;
  void tellAnswer(Scene& scene, const ShownBeliefs& beliefs) const;
  /// Whether the node in focus has a belief that evidence can move.
  bool isOpen() const;
  Text exactSentence(const Posterior& posterior) const;
  Controls samplingControls() const;
};

}  // namespace bayesball
