#pragma once

#include <span>
#include <variant>
#include <vector>

#include "web/ui/blocks/piece.h"

namespace bayesball::ui {

/// The panels as cards within `space`, scrolling where they must. None is much taller than its content.
Piece fittedPanels(const std::vector<Panel>& panels, const Space& space);
/// Whether they would show all that a step is about without scrolling.
bool panelsFit(const std::vector<Panel>& panels, const Space& space);
/// One below another on a card that they share.
Piece barePanels(std::span<const Panel> panels, const Space& space);
/// The panels as cards, each as tall as it likes. With `chartFirst`, the one whose key block is a chart
/// leads.
Piece stackedPanels(const std::vector<Panel>& panels, const Space& space, bool chartFirst = false);

/// The panel's key block, if it is of this kind.
template <class Kind>
const Kind* keyOf(const Panel& panel) {
  const bool has = panel.keyBlock && *panel.keyBlock < panel.blocks.size();
  return has ? std::get_if<Kind>(&panel.blocks[*panel.keyBlock]) : nullptr;
}

}  // namespace bayesball::ui
