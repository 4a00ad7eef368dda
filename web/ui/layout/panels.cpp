#include "web/ui/layout/panels.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "web/ui/blocks/blocks.h"
#include "web/ui/blocks/shares.h"

namespace bayesball::ui {
namespace {

/// Fades what a pane has scrolled under its card's title, so that no line is seen cut in half.
Piece fade(std::string paneId, float width) {
  return {width, 0, [id = std::move(paneId), width](Frame& frame, float x, float y) {
            const Acting acts(frame.paint, within(tagOf("fade"), tagOf(id)), {.enter{0, 0.2F}});
            const int rows = std::min(static_cast<int>(frame.controls->scrolls[id].offset.y), 20);
            for (int row = 0; row < rows; ++row) {
              const float cover =
                  std::min(1.0F, 1.4F * static_cast<float>(rows - row) / static_cast<float>(rows));
              frame.paint.fill({x, y + static_cast<float>(row), width, 1},
                               withAlpha(frame.paint.theme.card, cover));
            }
          }};
}

/// Room above and below a card's content, inside its pane, for outlines and focus rings.
constexpr float kBleed = 4;

struct Card {
  const Panel* panel;
  float width;
  Piece title;
  Piece head;  ///< The line of numbers that stays while the content scrolls under it.
  Piece content;

  float headTop() const { return title.height > 0 ? title.height + 15 : 8; }
  float top() const { return headTop() + (head.height > 0 ? std::ceil(head.height) + (2 * kBleed) : 0); }
  float naturalHeight() const { return std::ceil(top() + content.height + 10); }
  /// A growing derivation needs room only for its newest `lines`, since the rest of it has been read.
  float leastHeight(float lines) const {
    if (!panel->followsEnd) return naturalHeight();
    const Extent newest = content.anchor.value_or(Extent());
    return std::min(naturalHeight(), std::max(110.0F, top() + (lines * (newest.bottom - newest.top)) + 20));
  }
};
using CardRow = std::vector<Card>;

Card cardOf(const Panel& panel, float width, Space space) {
  space.width = width - (2 * space.metrics.padding());
  space.reading = space.reading || panel.reading;
  Piece head;
  if (const auto* line = keyOf<Paragraph>(panel); line != nullptr && panel.keyBlock == 0)
    head = paragraphPiece(*line, space);
  if (head.height > 0.45F * space.height) head = {};  // It would leave the rest no room.
  const bool headed = head.height > 0;
  Group padded;
  padded.add(blocksPiece(panel.blocks, space, "panel-" + panel.id, headed ? 1 : 0,
                         headed ? std::nullopt : panel.keyBlock),
             0, kBleed);
  Piece content = padded.finish();
  content.height += kBleed;
  if (panel.followsEnd && !content.anchor) content.anchor = Extent{content.height, content.height};
  Piece title = panel.untitled ? Piece() : titlePiece(panel.title, space.width);
  return {&panel, width, withFormula(std::move(title), panel, space.type.body() + 2, space.width),
          std::move(head), std::move(content)};
}

std::vector<CardRow> rowsOf(const std::vector<Panel>& panels, const Space& space) {
  std::vector<CardRow> rows;
  for (std::size_t i = 0; i < panels.size(); ++i) {
    const bool pair = space.width >= 600 && panels[i].half && i + 1 < panels.size() && panels[i + 1].half;
    const float width = pair ? std::floor((space.width - space.metrics.gutter()) / 2) : space.width;
    rows.push_back({cardOf(panels[i], width, space)});
    if (pair) rows.back().push_back(cardOf(panels[++i], space.width - space.metrics.gutter() - width, space));
  }
  return rows;
}

std::vector<float> naturalHeights(const std::vector<CardRow>& rows) {
  std::vector<float> heights;
  heights.reserve(rows.size());
  for (const CardRow& row : rows)
    heights.push_back(std::max(row.front().naturalHeight(), row.back().naturalHeight()));
  return heights;
}

Piece cardsPiece(std::vector<CardRow> rows, const std::vector<float>& heights, const Space& space,
                 bool bare = false) {
  Group group;
  float y = 0;
  bool led = false;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    float x = 0;
    for (Card& card : rows[i]) {
      const ImVec2 size(card.width, std::floor(heights[i]));
      const float top = card.top();
      // Room to spare goes above and below the content.
      const float spare =
          rows[i].size() > 1 ? 0 : std::max(0.0F, std::floor((size.y - card.naturalHeight()) / 2));
      Piece ground = bare ? Piece{size.x, size.y} : cardPiece(tagOf(card.panel->id), size);
      // A lesson's text draws the column after it, to the feedback on a prediction, and so does a growing
      // derivation where the graph stays in sight. Elsewhere the last anchor does, up to the step's numbers.
      const bool grows = card.panel->followsEnd && !space.metrics.narrow;
      const bool leads = !led && (i == 0 || !rows[0][0].panel->reading || grows);
      led = led || card.panel->keyBlock.has_value();
      if (leads && card.content.anchor && size.y >= card.naturalHeight())
        ground.anchor =
            Extent{top + spare + card.content.anchor->top, top + spare + card.content.anchor->bottom};
      group.add(std::move(ground), x, y);
      group.add(card.title, x + space.metrics.padding(), y + spare + 14);
      group.add(card.head, x + space.metrics.padding(), y + spare + card.headTop() + kBleed);
      group.add(pane("panel-" + card.panel->id, plainText(card.panel->title),
                     staged(tagOf(card.panel->id), std::move(card.content)),
                     {size.x - 2, size.y - top - spare - 6}, space.epoch, space.metrics.padding() - 1),
                x + 1, y + top + spare);
      group.add(fade("panel-" + card.panel->id, size.x - 12), x + 2, y + top);
      x += size.x + space.metrics.gutter();
    }
    y += std::floor(heights[i]) + (bare ? 0 : space.metrics.gutter());
  }
  return group.finish();
}

/// How tall a table may be before it scrolls by itself.
Space withTableRoom(Space space, const std::vector<Panel>& panels) {
  const bool oneRow = panels.size() == 1 || (panels.size() == 2 && panels[0].half && panels[1].half);
  space.height = oneRow ? space.height - 190 : space.height * 0.4F;
  return space;
}

/// Shares out what is left over: first to what is cut short, and then to all, as long as no card becomes
/// mostly empty. Cards that cannot fill the column keep close to their content.
void addSpare(std::vector<float>& heights, const std::vector<float>& natural, float room) {
  constexpr float kLeastFull = 0.58F;
  constexpr float kComfortable = 0.8F;
  for (std::size_t i = heights.size(); i-- > 0;)
    heights[i] += std::clamp(natural[i] - heights[i], 0.0F, std::max(room - sumOf(heights), 0.0F));
  const float full = sumOf(heights) / room;
  for (float& height : heights) height /= full >= kLeastFull ? full : kComfortable;
}

}  // namespace

Piece barePanels(std::span<const Panel> panels, const Space& space) {
  std::vector<CardRow> rows;
  for (const Panel& panel : panels) rows.push_back({cardOf(panel, space.width, space)});
  const std::vector<float> heights = naturalHeights(rows);
  return cardsPiece(std::move(rows), heights, space, true);
}

bool panelsFit(const std::vector<Panel>& panels, const Space& space) {
  float needed = -space.metrics.gutter();
  for (const CardRow& row : rowsOf(panels, withTableRoom(space, panels))) {
    if (row.front().content.cramped || row.back().content.cramped) return false;
    // The largest type is for when the line that the newest comes from is in sight too.
    const float lines = space.type.figures > 19 ? 1.7F : 1;
    needed +=
        std::max(row.front().leastHeight(lines), row.back().leastHeight(lines)) + space.metrics.gutter();
  }
  return needed <= space.height;
}

Piece stackedPanels(const std::vector<Panel>& panels, const Space& space, bool chartFirst) {
  std::vector<CardRow> rows = rowsOf(panels, space);
  const auto chart = std::ranges::find_if(
      rows, [](const CardRow& row) { return keyOf<BarChart>(*row.back().panel) != nullptr; });
  if (chartFirst && chart != rows.end()) std::rotate(rows.begin(), chart, chart + 1);
  const std::vector<float> heights = naturalHeights(rows);
  return cardsPiece(std::move(rows), heights, space);
}

Piece fittedPanels(const std::vector<Panel>& panels, const Space& space) {
  constexpr float kLeastScrollingCard = 170;
  if (panels.empty()) return {};
  Space inner = withTableRoom(space, panels);
  std::vector<CardRow> rows = rowsOf(panels, inner);
  const std::vector<float> natural = naturalHeights(rows);
  const auto count = static_cast<float>(rows.size());
  const float room = space.height - (space.metrics.gutter() * (count - 1));

  std::vector<float> wants;
  wants.reserve(rows.size());
  for (const CardRow& row : rows)
    wants.push_back(std::max(row.front().leastHeight(1), row.back().leastHeight(1)));
  std::vector<float> heights = fairShares(wants, room);
  int cutShort = 0;
  bool tooShort = false;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (heights[i] >= wants[i]) continue;
    // A derivation is made to scroll.
    cutShort += rows[i].front().panel->followsEnd ? 0 : 1;
    tooShort = tooShort || heights[i] < kLeastScrollingCard;
  }
  if (rows.size() > 1 && (tooShort || cutShort > 1)) {
    // Too many cards to share the height: they scroll together instead.
    inner.width -= 12;
    inner.height = space.height * 0.6F;
    return pane("panel-all", sayPlain(space.language, "app.panels"), stackedPanels(panels, inner),
                {space.width, space.height}, space.epoch);
  }
  addSpare(heights, natural, room);
  for (std::size_t i = 0; i + 1 < heights.size(); ++i) {
    heights.back() += heights[i] - std::floor(heights[i]);
    heights[i] = std::floor(heights[i]);
  }
  heights.back() = std::floor(heights.back() + 0.01F);
  return cardsPiece(std::move(rows), heights, space);
}

}  // namespace bayesball::ui
