#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "web/ui/blocks/blocks.h"
#include "web/ui/blocks/controls.h"
#include "web/ui/graph/drawing.h"

namespace bayesball::ui {
namespace {

constexpr float kNarrowestTile = 290;
constexpr float kTilePadding = 14;

Piece picturePiece(const Tiles::Tile& tile, ImVec2 size, Language language) {
  if (!tile.emblem.empty()) {
    const Box sign = typesetMath(tile.emblem, {.size = std::round(0.3F * size.x), .display = true});
    return {size.x, size.y, [=](Frame& frame, float x, float y) {
              frame.paint.centredText(sign, ImVec2(x, y) + (size / 2));
            }};
  }
  if (!tile.figure.diagram) return {};
  return {size.x, size.y,
          [drawing = std::make_shared<const Drawing>(emblemOf(tile.figure, size, language))](
              Frame& frame, float x, float y) { paintDrawing(frame.paint, *drawing, {x, y}, {}); }};
}

/// A mark for each part, and the status in words.
Piece progressPiece(const Tiles::Tile& tile, float width) {
  const float pitch = std::min(20.0F, 0.45F * width / static_cast<float>(std::max(tile.parts, 1)));
  std::vector<Piece> row;
  if (tile.parts > 0) {
    row.push_back({pitch * static_cast<float>(tile.parts), 6, [&tile, pitch](Frame& frame, float x, float y) {
                     const Theme& theme = frame.paint.theme;
                     for (int i = 0; i < tile.parts; ++i) {
                       frame.paint.fill({x + (pitch * static_cast<float>(i)), y, 0.8F * pitch, 6},
                                        i < tile.done ? theme.ink(Tone::Good) : theme.track, 3);
                     }
                   }});
  }
  if (!tile.status.empty())
    row.push_back(textPiece(typeset(tile.status, {.size = size::kNote, .width = width, .tone = tile.tone})));
  return flow(std::move(row), width, 8, 2);
}

struct Contents {
  Piece face;  ///< The picture and the words: the part that is the tile's own button.
  Piece links;

  float height() const { return face.height + (links.height > 0 ? links.height + kTilePadding : 0); }
};

Contents contentsOf(const Tiles::Tile& tile, const Space& space) {
  const float side = space.width < 340 ? 66 : 96;
  const Piece picture = picturePiece(tile, {side, side - 6}, space.language);
  const float left = kTilePadding + (picture.width > 0 ? side + 10 : 4);
  const float width = space.width - left - kTilePadding;
  Group words;
  words.addBelow(
      textPiece(typeset(
          tile.title,
          {.size = space.width < 340 ? 16.0F : 19.0F, .width = width, .leading = 1.25F, .bold = true})),
      0);
  words.addBelow(
      textPiece(typeset(tile.text,
                        {.size = size::kControlText, .width = width, .leading = 1.35F, .tone = Tone::Muted})),
      3);
  words.addBelow(progressPiece(tile, width), 6);
  const float height = std::max(words.height(), picture.height);
  const float top = kTilePadding + ((height - words.height()) / 2);
  Group face;
  face.add({space.width, height + (2 * kTilePadding)}, 0, 0);
  face.add(picture, kTilePadding - 4, kTilePadding + ((height - picture.height) / 2));
  face.add(words.finish(), left, top);
  return {face.finish(), controlsPiece({{}, tile.links}, space.narrowed(space.width - (2 * kTilePadding)))};
}

Piece tilePiece(const Tiles::Tile& tile, Contents contents, ImVec2 size) {
  return {size.x, size.y, [&tile, size, contents = std::move(contents)](Frame& frame, float x, float y) {
            const float foot = contents.height() - contents.face.height;
            const bool hovered =
                tile.action &&
                frame.addButton({.id = tile.id,
                                 .label = plainText(tile.title + ". " + tile.text +
                                                    (tile.status.empty() ? Text() : " " + tile.status)),
                                 .rect = {x, y, size.x, size.y - foot}},
                                tile.action);
            const Theme& theme = frame.paint.theme;
            const Staging staging(frame.paint, tagOf(tile.id));
            const Acting acts(frame.paint, tagOf("tile"));
            const bool singled = tile.tone == Tone::Asked;
            frame.paint.box({x, y, size.x, size.y}, theme.card,
                            hovered || singled ? theme.ink(Tone::Asked) : theme.cardBorder,
                            size::kCardRadius);
            contents.face.draw(frame, x, y);
            contents.links.draw(frame, x + kTilePadding, y + size.y - foot);
          }};
}

}  // namespace

Piece tilesPiece(const Tiles& tiles, const Space& space) {
  const float gap = space.metrics.gutter();
  const bool four = tiles.tiles.size() == 4;
  auto columns = static_cast<std::size_t>(std::clamp(std::floor((space.width + gap) / (kNarrowestTile + gap)),
                                                     1.0F, four || tiles.tiles.size() > 6 ? 4.0F : 3.0F));
  if (four && columns == 3) columns = 2;  // Not three, and one alone.
  Space inner = space.narrowed(std::floor(((space.width + gap) / static_cast<float>(columns)) - gap));
  inner.reading = false;
  std::vector<Piece> pieces;
  for (std::size_t first = 0; first < tiles.tiles.size(); first += columns) {
    std::vector<Contents> row;
    float height = 0;
    for (std::size_t i = first; i < std::min(first + columns, tiles.tiles.size()); ++i) {
      row.push_back(contentsOf(tiles.tiles[i], inner));
      height = std::max(height, std::ceil(row.back().height()));
    }
    for (Contents& contents : row)
      pieces.push_back(tilePiece(tiles.tiles[pieces.size()], std::move(contents), {inner.width, height}));
  }
  return flow(std::move(pieces), space.width, gap, gap, false);
}

}  // namespace bayesball::ui
