#pragma once

#include "web/ui/layout/graph_card.h"

namespace bayesball::ui {

/// The cards in one column that scrolls as a whole, filling `space`. The step's line of arithmetic stays in
/// sight below it.
Piece phonePiece(const PageParts& parts, const Space& space, float pageHeight);

}  // namespace bayesball::ui
