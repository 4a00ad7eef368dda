#pragma once

#include "web/ui/layout/graph_card.h"

// The arrangements in which text comes first. Each fills its space.
namespace bayesball::ui {

/// `Layout::Page`, on a screen that is wide enough for two columns.
Piece bookPage(const PageParts& parts, const Space& space);
/// `Layout::Cover` and `Layout::List`, which scroll as a whole. `margin` is kept clear at the sides.
Piece contentsPage(const PageParts& parts, const Space& space, float margin);

/// The width of the text on a page of this width.
float textColumn(const Scene& scene, float width);

}  // namespace bayesball::ui
