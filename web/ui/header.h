#pragma once

#include "web/ui/blocks/piece.h"
#include "web/ui/menus.h"

namespace bayesball::ui {

float headerHeight(const Metrics& metrics);
/// The bar of views and menus. What does not fit moves into a menu.
Piece headerPiece(const Commands& commands, const Options& options, const Space& space);

}  // namespace bayesball::ui
