#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "web/ui/blocks/blocks.h"

namespace bayesball::ui {

Piece barChartPiece(const BarChart& chart, const Space& space, const std::string& id) {
  struct Line {
    const Bar* bar;
    Box label;
    Box value;
    float height;
  };
  const auto lines = std::make_shared<std::vector<Line>>();
  const float width = std::min(space.width, space.type.times(620));
  float labels = 0;
  float values = 0;
  float height = 0;
  for (const Bar& bar : chart.bars) {
    Box label =
        typeset(bar.label,
                {.size = space.type.figures, .width = 0.42F * width, .leading = 1.25F, .bold = bar.selected});
    Box value = typeset(bar.value, {.size = space.type.figures, .width = 0.34F * width, .leading = 1.25F});
    const float tall = std::max({space.type.times(28), label.height() + 6, value.height() + 6,
                                 bar.action ? space.metrics.target() : 0});
    labels = std::max(labels, label.width);
    values = std::max({values, value.width, space.type.times(48)});
    height += std::ceil(tall);
    lines->push_back({&bar, std::move(label), std::move(value), std::ceil(tall)});
  }

  Piece bars{width, height, {}, {}};
  const float thickness = space.type.times(16);
  bars.draw = [=](Frame& frame, float x, float y) {
    Painter& paint = frame.paint;
    for (std::size_t i = 0; i < lines->size(); y += (*lines)[i++].height) {
      const Line& line = (*lines)[i];
      const Bar& bar = *line.bar;
      const Rect rect = Rect{x, y, width, line.height}.inset(-6, 0);
      const bool hovered =
          bar.action && frame.addButton({.id = id + "-bar-" + std::to_string(i),
                                         .role = Role::Toggle,
                                         .label = plainText(bar.label) + ", " + plainText(bar.value),
                                         .rect = rect,
                                         .selected = bar.selected},
                                        bar.action);
      const Tag tag = within(tagOf("bar"), wordingOf(line.label));
      const Acting acts(paint, tag, {.leave{0, 0.3F}, .enter{0.3F, 0.6F}});
      if (hovered) paint.fill(rect, paint.theme.page, 6);
      paint.part(tag);
      const float middle = centreOf(rect).y;
      const Rect track{x + labels + 12, middle - (thickness / 2), width - labels - values - 24, thickness};
      const auto at = [&](double length) {
        return static_cast<float>(std::clamp(length, 0.0, 1.0)) * track.width;
      };
      paint.text(line.label, x + labels - line.label.width, middle - (line.label.height() / 2));
      paint.fill(track, paint.theme.rule, 4);
      {
        const bool arrives = bar.from != 0;
        const Acting grows(paint, {.tag = within(tag, 0),
                                   .sources = {barTag(bar.from, 0)},
                                   .timing = {.move{0, 0.9F}, .enter{0.45F, 1}},
                                   .manner = arrives ? Actor::Manner::Travels : Actor::Manner::Glides});
        paint.bar({track.x, track.y, bar.length > 0 ? std::max(at(bar.length), 1.0F) : 0, track.height},
                  paint.theme.ink(bar.tone), 4);
      }
      if (bar.selected) paint.outline(track.inset(-2, -2), paint.theme.ink(), 6, 1.5F);
      if (bar.error > 0) {
        const float low = track.x + at(bar.length - bar.error);
        const float high = track.x + at(bar.length + bar.error);
        paint.fill({low, middle - 1, high - low, 2}, paint.theme.ink());
        for (const float end : {low, high}) paint.fill({end - 1, middle - 5, 2, 10}, paint.theme.ink());
      }
      paint.text(line.value, track.right() + 12, middle - (line.value.height() / 2));
    }
  };
  Group group;
  group.addBelow(captionPiece(chart.caption, space), 0);
  group.addBelow(std::move(bars), 4);
  return group.finish();
}

}  // namespace bayesball::ui
