#include "web/ui/layout/book.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "web/ui/blocks/blocks.h"
#include "web/ui/layout/panels.h"

namespace bayesball::ui {
namespace {

constexpr float kLongestLine = 860;
constexpr float kWidestContents = 1400;

float sideMargin(float width) { return width < 900 ? 4 : 16; }

/// In the middle of this height, or a little above it, where there is room.
Piece movedDown(Piece content, float height) {
  const float top = std::floor(std::max(6.0F, 0.44F * (height - content.height)));
  Group group;
  group.add(std::move(content), 0, top);
  return group.finish();
}

/// The first panel and the graph on one card.
Piece coverCard(const PageParts& parts, Space space, float spare) {
  const Scene& scene = parts.scene();
  const bool narrow = space.metrics.narrow;
  space.cover = true;
  if (space.metrics.roomy) space.type.figures = 20;
  const float left = sideMargin(space.width);
  const float column = narrow ? space.width : std::round(0.47F * space.width);
  Piece text = barePanels(std::span(scene.panels).first(1), space.narrowed(column - (narrow ? 0 : left)));
  const float height =
      narrow ? text.height + 236 : std::max(text.height + 30, std::min(spare, 0.34F * space.width));
  Group card;
  card.add(cardPiece(tagOf("cover"), {space.width, std::floor(height)}), 0, 0);
  if (narrow) {
    card.add(graphPiece(parts, space, 230), 0, text.height);
    card.add(std::move(text), 0, 4);
  } else {
    card.add(movedDown(std::move(text), height), left, 0);
    card.add(graphPiece(parts, space.narrowed(space.width - column), std::floor(height)), column, 0);
  }
  Piece whole = card.finish();
  whole.anchor.reset();
  return whole;
}

}  // namespace

float textColumn(const Scene& scene, float width) {
  const float room = scene.figure.diagram ? std::round(0.55F * width) : std::min(width, kLongestLine);
  return room - sideMargin(width);
}

Piece bookPage(const PageParts& parts, const Space& space) {
  const Scene& scene = parts.scene();
  const float column = textColumn(scene, space.width);
  const float left = scene.figure.diagram ? sideMargin(space.width) : std::floor((space.width - column) / 2);
  Space inner = space.narrowed(column);
  inner.height = 0.45F * space.height;
  inner.reading = true;
  Group page;
  page.add(cardPiece(tagOf("page"), {space.width, space.height}), 0, 0);
  page.add(pane("panel-all", sayPlain(space.language, "app.panels"),
                movedDown(barePanels(scene.panels, inner), space.height - 12), {column, space.height - 12},
                space.epoch),
           left, 6);
  if (scene.figure.diagram)
    page.add(graphPiece(parts, space.narrowed(space.width - left - column), space.height), left + column, 0);
  return page.finish();
}

Piece contentsPage(const PageParts& parts, const Space& space, float margin) {
  const Scene& scene = parts.scene();
  const float gutter = space.metrics.gutter();
  const Space inner = space.narrowed(std::min(space.width - (2 * margin), kWidestContents));
  const bool cover = scene.layout == Layout::Cover && scene.figure.diagram && !scene.panels.empty();
  Group rest;
  for (const Panel& panel : std::span(scene.panels).subspan(cover ? 1 : 0)) {
    if (!cover && !panel.untitled)
      rest.addBelow(
          textPiece(typeset(panel.title, {.size = size::kSentence, .width = inner.width, .bold = true})),
          gutter, 4);
    rest.addBelow(blocksPiece(panel.blocks, inner, "panel-" + panel.id),
                  cover || panel.untitled ? gutter : 6);
  }
  Group column;
  column.add({inner.width, gutter}, 0, 0);
  if (cover) column.add(coverCard(parts, inner, space.height - rest.height() - (3 * gutter)), 0, gutter);
  column.addBelow(rest.finish(), cover ? gutter : 0);
  Piece content = column.finish();
  content.height += gutter;
  // A click on the cover's graph is no reason to scroll.
  return pane("panel-all", sayPlain(space.language, "app.panels"), std::move(content),
              {space.width, space.height}, -static_cast<int>(scene.layout),
              std::floor((space.width - inner.width) / 2));
}

}  // namespace bayesball::ui
