// Small black and white pictures, and drawing on them.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "web/ui/blocks/blocks.h"

namespace bayesball::ui {
namespace {

constexpr float kBitmapGap = 12;

struct Sheet {
  const Bitmaps::Bitmap* bitmap;
  ImVec2 corner;
  float side;  ///< Of a pixel.

  int columns() const { return bitmap->width; }
  int rows() const { return static_cast<int>(bitmap->ink.size()) / columns(); }
  Rect whole() const {
    return {corner.x, corner.y, side * static_cast<float>(columns()), side * static_cast<float>(rows())};
  }
  Rect rectOf(int pixel) const {
    const int row = pixel / columns();
    return {corner.x + (side * static_cast<float>(pixel % columns())),
            corner.y + (side * static_cast<float>(row)), side, side};
  }
  /// −1 outside the picture.
  int pixelAt(ImVec2 point) const {
    const auto x = static_cast<int>(std::floor((point.x - corner.x) / side));
    const auto y = static_cast<int>(std::floor((point.y - corner.y) / side));
    return x < 0 || y < 0 || x >= columns() || y >= rows() ? -1 : (y * columns()) + x;
  }
};

/// Adds the pixels on the way from the stroke's last point.
void extend(Stroke& stroke, const Sheet& sheet, ImVec2 to) {
  const ImVec2 from = std::exchange(stroke.last, to);
  const int parts = 1 + static_cast<int>(2 * std::hypot(to.x - from.x, to.y - from.y) / sheet.side);
  for (int part = 1; part <= parts; ++part) {
    const int pixel =
        sheet.pixelAt(from + ((to - from) * (static_cast<float>(part) / static_cast<float>(parts))));
    if (pixel >= 0 && !contains(stroke.pixels, pixel)) stroke.pixels.push_back(pixel);
  }
}

/// A stroke inks if it starts on paper, and otherwise rubs out.
void takeStrokes(Frame& frame, const Sheet& sheet) {
  const Bitmaps::Bitmap& bitmap = *sheet.bitmap;
  // The scene may be gone by the time of an event, so the handler has a copy.
  auto handler = [presenter = frame.presenter, stroke = &frame.controls->stroke, copy = bitmap,
                  sheet](const Event& event) {
    const ImVec2 to(event.x, event.y);
    if (event.kind == Event::Kind::Activate || event.kind == Event::Kind::DragStart) {
      const int pixel = Sheet{&copy, sheet.corner, sheet.side}.pixelAt(to);
      *stroke = {sheet.corner, to, {}, pixel < 0 || copy.ink[pixel] < 0.5F};
      presenter->endGesture();
    } else if (event.kind != Event::Kind::Drag) {
      return false;
    }
    extend(*stroke, {&copy, stroke->corner, sheet.side}, to);
    // All of it each time: within a lesson, an action works on the picture as it was in the last frame.
    std::string value = stroke->inks ? "1" : "0";
    for (const int pixel : stroke->pixels) value += " " + std::to_string(pixel);
    presenter->act(copy.action, value, event.id);
    return true;
  };
  frame.controls->add(
      {.id = bitmap.id, .label = plainText(bitmap.caption), .rect = sheet.whole(), .draggable = true},
      std::move(handler));
}

void drawSheet(Painter& paint, const Sheet& sheet) {
  const Theme& theme = paint.theme;
  const Bitmaps::Bitmap& bitmap = *sheet.bitmap;
  const auto height = static_cast<float>(sheet.rows());
  for (int pixel = 0; std::cmp_less(pixel, bitmap.ink.size()); ++pixel) {
    if (bitmap.ink[pixel] <= 0) continue;
    // Pixels change from the top down, as a sweep does.
    const int row = pixel / sheet.columns();
    const float start = 0.7F * static_cast<float>(row) / height;
    const Cue cue{start, start + 0.3F};
    const Acting acts(paint, tagOf("pixel", pixel), {.leave = cue, .recolour = cue, .enter = cue});
    paint.fill(sheet.rectOf(pixel), mixed(theme.card, theme.ink(), bitmap.ink[pixel]));
  }
  {
    const Acting acts(paint, tagOf("edge"));
    paint.outline(sheet.whole().inset(-1, -1), bitmap.action ? theme.ink(Tone::Asked) : theme.edge, 1, 1);
  }
  for (const int pixel : bitmap.lit) {
    const Acting acts(paint, tagOf("lit", pixel));
    paint.outline(sheet.rectOf(pixel), theme.ink(Tone::Focus), 1, pixel == bitmap.lit.front() ? 2 : 1.5F);
  }
}

}  // namespace

Piece bitmapsPiece(const Bitmaps& bitmaps, const Space& space) {
  // A finger needs the whole width to draw on.
  const bool narrow = space.width < 420;
  const auto count = static_cast<float>(bitmaps.bitmaps.size());
  std::vector<Piece> pieces;
  for (const Bitmaps::Bitmap& bitmap : bitmaps.bitmaps) {
    const float share = !narrow ? count : bitmap.action ? 1 : 2;
    const float width = std::floor(((space.width + kBitmapGap) / share) - kBitmapGap);
    Sheet sheet{&bitmap, {}, 0};
    const float most = std::min(width - 2, space.type.times(narrow ? 320 : 280));
    sheet.side =
        std::max(1.0F, std::floor(most / static_cast<float>(std::max(sheet.columns(), sheet.rows()))));
    Group group;
    group.addBelow({width, sheet.whole().height + 2,
                    [sheet](Frame& frame, float x, float y) {
                      const Sheet placed{sheet.bitmap, {std::round(x) + 1, std::round(y) + 1}, sheet.side};
                      if (placed.bitmap->action) takeStrokes(frame, placed);
                      drawSheet(frame.paint, placed);
                    }},
                   0);
    group.addBelow(captionPiece(bitmap.caption, space.narrowed(width)), 4);
    pieces.push_back(staged(tagOf("bitmap", static_cast<int>(pieces.size())), group.finish()));
  }
  // It would push the others out of sight.
  if (narrow && !pieces.empty() && bitmaps.bitmaps[0].action)
    std::rotate(pieces.begin(), pieces.begin() + 1, pieces.end());
  return flow(std::move(pieces), space.width, kBitmapGap, kBitmapGap, false);
}

}  // namespace bayesball::ui
