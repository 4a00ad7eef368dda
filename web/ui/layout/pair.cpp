#include "web/ui/layout/pair.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

#include "core/scene/pair.h"
#include "web/ui/blocks/blocks.h"
#include "web/ui/layout/panels.h"
#include "web/ui/layout/question.h"

namespace bayesball::ui {
namespace {

/// From this width other panels stand beside the pair. Below it they scroll with it.
constexpr float kPairInThreeColumns = 1060;
constexpr float kLowestOfPair = 130;
constexpr float kAboveTitle = 12;
constexpr float kFoot = 8;

std::span<const Panel> panelsBefore(const Scene& scene) {
  return {scene.panels.data(), pairOf(scene).data()};
}
std::span<const Panel> panelsAfter(const Scene& scene) {
  return std::span(scene.panels).subspan(panelsBefore(scene).size() + 2);
}

/// Of the column for a lesson's text, or for the view's further panels; 0 if there is none.
float sideWidth(const Scene& scene, const Space& space) {
  if (space.width < kPairInThreeColumns) return 0;
  if (scene.panels.front().reading) return std::round(0.33F * space.width);
  return panelsAfter(scene).empty() ? 0 : std::round(0.21F * space.width);
}

/// What that column leaves, or else the scroll bar of the panels that have no column.
float pairWidth(const Scene& scene, const Space& space) {
  const float side = sideWidth(scene, space);
  const bool scrolls = scene.panels.front().reading || !panelsAfter(scene).empty();
  return space.width - (side > 0 ? side + space.metrics.gutter() : scrolls ? 12 : 0);
}

/// Each on a card of its own, one below another.
Piece cardsOf(std::span<const Panel> panels, const Space& space) {
  Group column;
  for (const Panel& panel : panels) {
    Piece content = barePanels({&panel, 1}, space);
    Group card;
    card.add(cardPiece(tagOf(panel.id), {space.width, content.height}), 0, 0);
    card.add(std::move(content), 0, 0);
    column.addBelow(card.finish(), space.metrics.gutter());
  }
  return column.finish();
}

/// The question, the tools of a large graph and the hint, in one row where they fit.
Piece questionRow(const PageParts& parts, const Space& space) {
  constexpr float kGap = 20;
  const Scene& scene = parts.scene();
  std::vector<Piece> row;
  float room = space.width;
  const auto add = [&](Piece piece) {
    if (piece.height <= 0) return;
    room -= piece.width + kGap;
    row.push_back(std::move(piece));
  };
  add(modelTitle(parts, space));
  Space asking = space;
  asking.metrics.roomy = asking.presenting = false;  // The cards have it large.
  if (!space.presenting || !space.questionLocked) add(questionPiece(scene, asking));
  if (!space.presenting) add(parts.graph->tools(*parts.presenter->shown(), *parts.presenter, space));
  if (!scene.hint.empty() && !space.questionLocked && !space.presenting && room >= 250)
    add(textPiece(
        typeset(scene.hint, {.size = size::kNote, .width = room, .leading = 1.3F, .tone = Tone::Muted})));
  return flow(std::move(row), space.width, kGap, 6);
}

Piece headOf(const Panel& panel, const Space& space) {
  const float size = space.type.figures + 3;
  return withFormula(textPiece(typeset(panel.title, {.size = size, .width = space.width, .bold = true})),
                     panel, size + 2, space.width);
}

Piece textOf(const Panel& panel, Space space) {
  space.centresMath = true;
  Group padded;  // Room for outlines and focus rings.
  padded.add(blocksPiece(panel.blocks, space, "panel-" + panel.id), 0, 4);
  Piece text = staged(tagOf(panel.id), padded.finish());
  text.height = panel.blocks.empty() ? 0 : std::ceil(text.height) + 4;
  return text;
}

/// The two cards, `space.width` wide. With `height` 0 the graphs are `space.height` tall, and each card as
/// tall as it needs.
std::array<Piece, 2> pairCards(const PageParts& parts, const Space& space, float height, float textHeight) {
  const std::span<const Panel> panels = pairOf(parts.scene());
  const float padding = space.metrics.padding();
  const Space inner = space.narrowed(space.width - (2 * padding));
  const std::array heads{headOf(panels[0], inner), headOf(panels[1], inner)};
  const float top = std::ceil(kAboveTitle + std::max(heads[0].height, heads[1].height)) + 3;
  const float room = std::max(height - top - kFoot, 0.0F);
  const float graphHeight =
      std::floor(height == 0 ? space.height
                             : std::max(parts.options->panels ? room - textHeight : room,
                                        std::clamp(kLowestOfPair, 0.42F * room, 0.6F * room)));
  const Piece first = graphWindow(parts, {space.width - 8, std::max(graphHeight, 20.0F)});
  std::array<Piece, 2> cards;
  for (std::size_t side = 0; side < 2; ++side) {
    const Panel& panel = panels[side];
    Piece text = parts.options->panels ? textOf(panel, inner) : Piece();
    const float below = height == 0 ? text.height : room - graphHeight;
    Group card;
    card.add(cardPiece(tagOf(panel.id), {space.width, top + graphHeight + below + kFoot}), 0, 0);
    card.add(staged(tagOf(panel.id), heads[side]), padding, kAboveTitle);
    card.add(side == 0 ? first : parts.graph->twinPiece(), 4, top);
    if (text.height > 0 && below > 0) {
      card.add(pane("panel-" + panel.id, plainText(panel.title), std::move(text), {space.width - 2, below},
                    space.epoch, padding - 1),
               1, top + graphHeight);
    }
    cards[side] = card.finish();
    if (panel.keyBlock) cards[side].anchor = Extent{0, cards[side].height};
  }
  return cards;
}

/// The question and the two cards side by side, filling `space`.
Piece pairSideBySide(const PageParts& parts, const Space& space, float textHeight) {
  const float gutter = space.metrics.gutter();
  Group group;
  group.add(questionRow(parts, space.narrowed(space.width - 8)), 4, 0);
  const float top = group.height() > 0 ? std::ceil(group.height()) + 10 : 0;
  const float width = std::floor((space.width - gutter) / 2);
  const auto cards =
      pairCards(parts, space.narrowed(width), std::max(space.height - top, 150.0F), textHeight);
  group.add(cards[0], 0, top);
  group.add(cards[1], space.width - width, top);
  Piece whole = group.finish();
  whole.anchor.reset();
  return whole;
}

/// `pair` between the panels that come before it and after it, in a pane that scrolls.
Piece inColumn(const PageParts& parts, Piece pair, const Space& space, float inset) {
  const Scene& scene = parts.scene();
  const float gutter = space.metrics.gutter();
  Space inner = space.narrowed(pair.width);
  inner.height = 240;
  Group column;
  if (parts.options->panels) column.addBelow(cardsOf(panelsBefore(scene), inner), 0);
  // A lesson's text is read first, and only its own feedback draws the column after it.
  if (scene.panels.front().reading) pair.anchor.reset();
  column.addBelow(std::move(pair), gutter);
  if (parts.options->panels) {
    Piece after = cardsOf(panelsAfter(scene), inner);
    after.anchor.reset();
    column.addBelow(std::move(after), gutter);
  }
  Group padded;
  padded.add(column.finish(), 0, inset);
  padded.addBelow({0, inset / 2}, 0);
  return pane("panel-all", sayPlain(space.language, "app.panels"), padded.finish(),
              {space.width, space.height}, space.epoch, inset);
}

}  // namespace

float pairTextWidth(const Scene& scene, const Space& space) {
  return std::floor((pairWidth(scene, space) - space.metrics.gutter()) / 2) - (2 * space.metrics.padding());
}

float pairTextHeight(const Scene& scene, const Space& space) {
  float height = 0;
  for (const Panel& panel : pairOf(scene))
    height = std::max(height, textOf(panel, space.narrowed(pairTextWidth(scene, space))).height);
  return height;
}

Piece pairPage(const PageParts& parts, const Space& space, float textHeight) {
  const Scene& scene = parts.scene();
  if (!parts.options->panels) return pairSideBySide(parts, space, 0);
  const float gutter = space.metrics.gutter();
  const float side = sideWidth(scene, space);
  const bool reads = scene.panels.front().reading;
  Space rest = space.narrowed(pairWidth(scene, space));
  // What comes before the pair and has no column, such as the head of a worked trace, is a strip above it.
  const Piece strip = reads && side > 0 ? Piece() : cardsOf(panelsBefore(scene), rest);
  const float top = strip.height > 0 ? strip.height + gutter : 0;
  rest.height -= top;
  if (side == 0) {
    // A glimpse of what follows shows that there is more.
    if (!panelsAfter(scene).empty()) rest.height -= 48;
    if (reads) rest.height = std::max(rest.height, std::min(textHeight + 280, space.height));
    return inColumn(parts, pairSideBySide(parts, rest, textHeight), space, 0);
  }

  Space beside = space.narrowed(side);
  beside.type = {std::min(space.type.figures, reads ? 17.0F : 15.0F)};
  beside.height = 0.7F * space.height;
  Group panels;
  if (reads) panels.add(barePanels(panelsBefore(scene), beside), 0, 0);
  Piece after = barePanels(panelsAfter(scene), beside);
  if (reads) after.anchor.reset();
  panels.addBelow(std::move(after), 0);

  const float sideLeft = reads ? 0 : space.width - side;
  const float left = reads ? side + gutter : 0;
  Group page;
  const float height = reads ? space.height : std::min(space.height, std::ceil(panels.height()) + 12);
  const auto addSide = [&] {
    page.add(cardPiece(tagOf("page"), {side, height}), sideLeft, 0);
    page.add(pane("panel-all", sayPlain(space.language, "app.panels"), panels.finish(), {side, height - 12},
                  space.epoch),
             sideLeft, 6);
  };
  // The keyboard meets the controls in the order in which they are added.
  if (reads) addSide();
  page.add(strip, left, 0);
  page.add(pairSideBySide(parts, rest, textHeight), left, top);
  if (!reads) addSide();
  return page.finish();
}

Piece stackedPair(const PageParts& parts, const Space& space) {
  const float gutter = space.metrics.gutter();
  Space inner = space.narrowed(space.width - (2 * gutter));
  Group pair;
  pair.add(questionRow(parts, inner.narrowed(inner.width - 8)), 4, 0);
  const int nodes = parts.scene().figure.diagram->size();
  // With its blocks, one card fits the screen; without them, both do.
  inner.height = parts.options->panels ? std::clamp(space.height - 270, 140.0F,
                                                    nodes <= 3   ? 150.0F
                                                    : nodes <= 5 ? 196.0F
                                                                 : 270.0F)
                                       : std::max(kLowestOfPair, ((space.height - pair.height()) / 2) - 64);
  for (Piece& card : pairCards(parts, inner, 0, 0)) pair.addBelow(std::move(card), gutter);
  Piece whole = pair.finish();
  if (parts.presenter->step() == 0) whole.anchor.reset();  // A view opens at its question.
  return inColumn(parts, std::move(whole), space, gutter);
}

}  // namespace bayesball::ui
