#include "web/ui/layout/phone.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/app/coursework.h"
#include "core/app/original.h"
#include "web/ui/layout/panels.h"

namespace bayesball::ui {
namespace {

float phoneGraphHeight(const Figure& figure, bool editing, float pageHeight) {
  const int nodes = figure.diagram->size();
  const bool roomy = showsBeliefs(figure) || editing;
  if (nodes <= 5 && !roomy) return nodes <= 3 ? 150 : 196;
  // What the header, the player and the step's numbers leave, on a short screen.
  return std::clamp(pageHeight - 430, 220.0F, nodes <= 6 ? 270.0F : 330.0F);
}

Piece oneColumn(const PageParts& parts, const Space& space, float pageHeight) {
  Presenter& presenter = *parts.presenter;
  const Scene& scene = presenter.shown()->scene;
  const Document& document = presenter.document();
  const float gutter = space.metrics.gutter();
  Space inner = space.narrowed(space.width - (2 * gutter));
  const bool panels = (parts.options->panels || !scene.figure.diagram) && !scene.panels.empty();
  Group column;
  column.add({0, 1, {}, {}}, 0, -1);
  Extent watched;  // The graph, and the chart under it.
  if (scene.figure.diagram) {
    inner.height =
        std::min(phoneGraphHeight(scene.figure, presenter.view().editsModel, pageHeight), space.height - 4);
    Piece card = graphCard(parts, inner, panels ? 0 : space.height - (2 * gutter));
    const Extent window = *std::exchange(card.anchor, std::nullopt);
    if (panels && !presenter.view().setsTasks) watched = {gutter + window.top, gutter + window.bottom};
    column.add(std::move(card), 0, gutter);
  }
  inner.height = 240;
  const bool chartFirst = watched.bottom > 0 && std::ranges::any_of(scene.panels, keyOf<BarChart>);
  if (panels) {
    Piece cards = stackedPanels(scene.panels, inner, chartFirst);
    if (chartFirst && cards.anchor) watched.bottom = column.height() + gutter + cards.anchor->bottom + gutter;
    column.add(std::move(cards), 0, column.height() + gutter);
  }
  // Last, so that nothing moves under a finger that is making the change.
  if (showsChangedModel(document)) {
    const float padding = space.metrics.padding();
    column.add(changedPiece(presenter, inner.narrowed(inner.width - padding)), padding,
               column.height() + gutter);
  }
  Piece content = column.finish();
  content.height += gutter / 2;
  // Scrolling to an anchor takes the graph out of sight, which only the feedback in a lesson is worth.
  if (!panels || !scene.panels.front().reading) content.anchor.reset();
  const auto place =
      static_cast<int>(std::hash<std::string>()(document.view) % 1000) + (1000 * presenter.modelVersion());
  const int epoch = scene.waits ? -2 - space.epoch : place;
  Piece whole = pane("panel-all", plainText(presenter.say("app.panels")), std::move(content),
                     {space.width, space.height}, epoch, gutter);

  // Each step and each new question scrolls just far enough to show what is watched, unless the student has
  // gone on down to the cards. A view opens at its question, which a chart repeats.
  const std::string moment = std::to_string(presenter.step()) + plainText(scene.question);
  whole.draw = [draw = std::move(whole.draw), epoch, moment, watched,
                opening = presenter.step() == 0 && !chartFirst,
                height = space.height](Frame& frame, float x, float y) {
    constexpr float kGoneOn = 70;
    Scroll& scroll = frame.controls->scrolls["panel-all"];
    const bool fresh = scroll.epoch != epoch;
    if (fresh) scroll = {.epoch = epoch, .revealed = {-1, -1}};
    const bool changed = std::exchange(scroll.moment, moment) != moment && !(fresh && opening);
    if (changed && watched.bottom > 0 && scroll.offset.y < std::max(watched.top, scroll.madeRoom) + kGoneOn)
      scroll.madeRoom = scroll.offset.y =
          std::min(std::max(scroll.offset.y, watched.bottom - height), watched.top);
    draw(frame, x, y);
  };
  return whole;
}

/// The step's line of arithmetic, on a card of its own: a phone has no room for both the graph and the
/// tables.
Piece arithmeticCard(const Scene& scene, const Space& space) {
  const auto panel = std::ranges::find_if(scene.panels, keyOf<Paragraph>);
  if (panel == scene.panels.end()) return {};
  const float padding = space.metrics.padding();
  const Piece line =
      textPiece(typeset(keyOf<Paragraph>(*panel)->text,
                        {.size = size::kControlText, .width = space.width - (2 * padding), .leading = 1.3F}));
  const ImVec2 size(space.width, std::ceil(line.height) + 16);
  Group card;
  card.add(cardPiece(tagOf("arithmetic"), size), 0, 0);
  card.add(line, padding, 8);
  return card.finish();
}

}  // namespace

Piece phonePiece(const PageParts& parts, const Space& space, float pageHeight) {
  const float gutter = space.metrics.gutter();
  Piece arithmetic;
  if (parts.options->panels && !parts.presenter->view().setsTasks)
    arithmetic = arithmeticCard(parts.scene(), space.narrowed(space.width - (2 * gutter)));
  if (arithmetic.height > 0.4F * space.height || space.metrics.low) arithmetic = {};
  const float bottom = arithmetic.height > 0 ? space.height - arithmetic.height - (gutter / 2) : space.height;
  Space above = space;
  above.height = std::max(bottom - (gutter / 2), 1.0F);
  Group group;
  group.add(oneColumn(parts, above, pageHeight), 0, 0);
  group.add(std::move(arithmetic), gutter, bottom);
  return group.finish();
}

}  // namespace bayesball::ui
