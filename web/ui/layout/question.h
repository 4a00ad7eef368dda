#pragma once

#include "web/ui/blocks/piece.h"

namespace bayesball::ui {

/// The scene's question, which can be clicked into, with its controls beside it if they fit and below it if
/// not.
Piece questionPiece(const Scene& scene, const Space& space);

}  // namespace bayesball::ui
