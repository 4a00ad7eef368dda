#pragma once

#include <vector>

#include "web/ui/blocks/piece.h"

namespace bayesball::ui {

/// The panels as cards that fill `space` exactly, scrolling where they must.
Piece fittedPanels(const std::vector<Panel>& panels, const Space& space);
/// The panels as cards, each as tall as it likes.
Piece stackedPanels(const std::vector<Panel>& panels, const Space& space);

}  // namespace bayesball::ui
