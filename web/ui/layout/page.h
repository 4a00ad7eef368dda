#pragma once

#include "web/ui/layout/fitting.h"
#include "web/ui/layout/graph_card.h"
#include "web/ui/menus.h"
#include "web/ui/player.h"

namespace bayesball::ui {

/// CSS pixels to a unit of length. A large screen gets a laptop's layout, magnified.
float magnificationFor(float width, float height, const Presenter& presenter);
/// For a screen of this size, in those units.
Metrics metricsFor(float width, float height, bool touch);

/// The header, the scene in its layout, and the player, filling `space`. When presenting: the sentence, and
/// the scene.
Piece pagePiece(const PageParts& parts, const Commands& commands, Player& player, Fitter& fitter,
                const Space& space, float magnification);

/// The height that an embedded widget takes. It depends on neither the step nor the question.
float pageHeight(const Options& options, const Metrics& metrics, float width);

}  // namespace bayesball::ui
