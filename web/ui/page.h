#pragma once

#include "web/ui/graph/graph_view.h"
#include "web/ui/menus.h"
#include "web/ui/player.h"

namespace bayesball::ui {

/// The header, the graph's card, the panels and the player, filling `space`.
Piece pagePiece(const Commands& commands, GraphView& graph, Player& player, const Options& options,
                const Space& space);

/// The height that an embedded widget takes. It depends on neither the step nor the question.
float pageHeight(const Options& options, const Metrics& metrics, float width);

}  // namespace bayesball::ui
