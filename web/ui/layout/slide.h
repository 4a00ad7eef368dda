#pragma once

#include "web/ui/menus.h"
#include "web/ui/player.h"

// What stands above and below a scene that is presented.
namespace bayesball::ui {

/// The sentence, large, with room for the `longest`. A tap on it steps, and a small cross leaves.
Piece slideHead(const Commands& commands, Player& player, const Options& options, const Text& longest,
                const Space& space);
/// A thin line of progress, under the scene's actions if it has any.
Piece slideFoot(Presenter& presenter, const Space& space);
/// A black screen, which a click takes away.
Piece blankSlide(const Space& space, std::function<void()> resume);

}  // namespace bayesball::ui
