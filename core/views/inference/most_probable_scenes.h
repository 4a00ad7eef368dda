#pragma once

#include <optional>
#include <vector>

#include "core/inference/traced/walk_back.h"
#include "core/views/inference/elimination_notation.h"
#include "core/views/inference/most_probable_work.h"

// The steps that the view of the most probable states adds to an elimination.
namespace bayesball {

// In most_probable_walk.cpp.

/// A leaf that a sum would drop and a maximum must keep, or `kNoNode`. If it can, one whose rows have
/// different maxima.
NodeId tellingLeaf(const Network& network, const Evidence& evidence);
Scene leafScene(const EliminationNotation& notation, NodeId leaf);

/// The tables that the walk reads around its step `index`, with their rows lit up to there. At -1, none is.
Panel pointerPanel(const EliminationNotation& notation, const std::vector<PointerStep>& walk, int index);
Scene walkScene(const EliminationNotation& notation, const std::vector<PointerStep>& walk, int index);

/// What comes out if the sum and the maximum change places.
Scene swapScene(const EliminationNotation& notation);

// In most_probable_answer.cpp.

/// The whole graph, with the question marked and each of these states under its node.
Figure statesFigure(const EliminationNotation& notation, const Evidence& states);

struct Explanation {
  Evidence states;
  Evidence rival;        ///< Other states of the same variables that are as probable, if there are any.
  Quantity probability;  ///< Given the evidence.
  std::optional<Quantity> joint;  ///< With it. A field's needs Z, which may be out of reach.
};

Explanation explanationOf(const Network& network, const EliminationTrace& trace, const EngineFindings& found);
Explanation explanationOf(const MostProbable& best);

/// The answer, beside each variable's own best state.
Scene answerScene(const EliminationNotation& notation, const Explanation& explanation,
                  const EngineFindings& found);

}  // namespace bayesball
