#pragma once

#include <vector>

#include "web/ui/motion/matching.h"

namespace bayesball::ui {

/// The picture at `phase` of the moves that lead to `later`: the earlier picture at 0, and `later` at 1.
void tween(const std::vector<Move>& moves, const Picture& later, float phase, Picture& frame);
/// The same without movement: what changes fades from the one to the other in its place.
void crossfade(const std::vector<Move>& moves, const Picture& later, float phase, Picture& frame);

}  // namespace bayesball::ui
