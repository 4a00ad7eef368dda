#pragma once

#include <cstdint>

#include "core/graph/adjustment.h"
#include "core/scene/narrator.h"
#include "core/scene/scene.h"

namespace bayesball {

/// What the parts of the view `adjust` all speak of: an effect, the reader's set, and the verdict on it.
struct Study {
  const Network& network;
  const Narrator& words;
  CausalQuery query;
  EffectKind effect = EffectKind::Total;
  NodeSet adjusted;
  AdjustmentVerdict verdict;

  bool isDirect() const { return effect == EffectKind::Direct; }
  /// How many arrows lead from an exposure to an outcome.
  int directArrows() const;
};

/// {A, B}. Unlike `Narrator::set` it leaves no node out, and may break across lines.
Formula wholeSet(const Narrator& words, const NodeSet& nodes);

/// Whether the set is valid, and why.
Text verdictSentence(const Study& study);
enum class ReasonsShown : std::uint8_t { First, All };
Panel verdictPanel(const Study& study, ReasonsShown reasons);
/// Lights the nodes of the first flaw, and says what each is.
void markFlaw(Figure& figure, const Study& study);
/// What each node of the set does, beside the rest of it. Sets the scene's sentence.
Panel tellSet(Scene& scene, const Study& study);

}  // namespace bayesball
