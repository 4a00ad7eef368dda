#pragma once

#include "core/views/inference/elimination_notation.h"

namespace bayesball {

/// What a step of an elimination does and why, in the words of the model's story.
Text eliminationSentence(const EliminationNotation& notation, int step);

/// The step with that sentence, its figure, and the panels "derivation" and "numbers".
Scene eliminationScene(const EliminationNotation& notation, int step, const EliminationPick& pick);

}  // namespace bayesball
