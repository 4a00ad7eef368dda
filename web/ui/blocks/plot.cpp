#include <algorithm>
#include <cmath>
#include <utility>

#include "core/scene/axis.h"
#include "core/scene/numbers.h"
#include "web/ui/blocks/blocks.h"

namespace bayesball::ui {
namespace {

using SeriesKind = Plot::Series::Kind;

constexpr float kTopMargin = 8;
constexpr float kRightMargin = 12;

/// In the interface's own figures, which are easier to read small than those of mathematics.
Box tickLabel(const Axis& axis, double value, float size) {
  if (axis.logarithmic && value > 5000)
    return typeset(axis.label(value), {.size = size, .leading = 1, .tone = Tone::Muted});
  const std::string digits = axis.whole || axis.logarithmic ? countText(value) : decimalText(std::abs(value));
  return glyphBox((value < 0 ? "−" : "") + digits, Face::Sans, size, Tone::Muted);
}

struct Axes {
  Rect rect;
  Axis across;
  Axis up;

  float left(double x) const { return rect.x + (rect.width * static_cast<float>(across.shareAt(x))); }
  float top(double y) const { return rect.bottom() - (rect.height * static_cast<float>(up.shareAt(y))); }
  ImVec2 at(Point point) const { return {left(point.x), top(point.y)}; }
  double xAt(float x) const {
    return std::lerp(across.low, across.high, std::clamp((x - rect.x) / rect.width, 0.0F, 1.0F));
  }
};

void drawAxes(Painter& paint, const Axes& axes, float figures) {
  const Rect& rect = axes.rect;
  for (const double x : axes.across.ticks(rect.width / (4.2F * figures))) {
    const float at = axes.left(x);
    paint.fill({at, rect.y, 1, rect.height}, paint.theme.rule);
    paint.centredText(tickLabel(axes.across, x, figures), {at, rect.bottom() + 9 + (figures / 2)});
  }
  for (const double y : axes.up.ticks(rect.height / (3 * figures))) {
    const float at = axes.top(y);
    const Box label = tickLabel(axes.up, y, figures);
    paint.fill({rect.x, at, rect.width, 1}, paint.theme.rule);
    paint.centredText(label, {rect.x - 6 - (label.width / 2), at});
  }
  paint.fill({rect.x, rect.bottom(), rect.width, 1}, paint.theme.edge);
}

void drawSeries(Painter& paint, const Axes& axes, const Plot::Series& series) {
  std::vector<ImVec2> points;
  points.reserve(series.points.size());
  for (const Point point : series.kind == SeriesKind::Band ? outlineOf(series) : series.points)
    points.push_back(axes.at(point));
  const Colour ink = paint.theme.ink(series.tone);
  if (series.kind == SeriesKind::Area) paint.area(points, axes.rect.bottom(), withAlpha(ink, 0.14F));
  if (series.kind == SeriesKind::Area || series.kind == SeriesKind::Line) paint.polyline(points, ink, 2);
  if (series.kind == SeriesKind::DashedLine) paint.polyline(points, ink, 1.6F, 9);
  if (series.kind == SeriesKind::DottedLine) paint.polyline(points, ink, 2, 4);
  if (series.kind == SeriesKind::Band) paint.band(points, withAlpha(ink, 0.16F));
  if (series.kind != SeriesKind::Dots) return;
  const bool many = points.size() > 40;
  for (const ImVec2 point : points) paint.disc(point, many ? 2 : 3.5F, withAlpha(ink, many ? 0.5F : 1));
}

/// What an arrow key moves a handle by: a tenth, or on a much shorter or longer axis about a hundredth of it.
double strideOf(const Axes& axes) {
  const double length = axes.across.high - axes.across.low;
  return std::max(length >= 2 ? 0.1 : 0.0, std::pow(10.0, std::floor(std::log10(length / 50) + 1e-6)));
}

void drawHandle(Frame& frame, const Axes& axes, const Plot::Handle& handle) {
  const ImVec2 at = axes.at(handle.at);
  const float reach = frame.metrics.target();
  const bool hovered = frame.controls->add(
      {.id = handle.id,
       .label = plainText(handle.label) + ", " + decimalText(handle.at.x),
       .rect = around(at, reach, reach),
       .draggable = true},
      [presenter = frame.presenter, axes, handle](const Event& event) {
        const bool left = event.text.ends_with("ArrowLeft");
        const bool key = event.kind == Event::Kind::Key && (left || event.text.ends_with("ArrowRight"));
        if (event.kind == Event::Kind::DragEnd) presenter->endGesture();
        if (!key && event.kind != Event::Kind::Drag) return event.kind == Event::Kind::DragStart;
        const double stride = strideOf(axes);
        const double grain = std::min(stride, 0.01);
        const double x = key ? handle.at.x + (left ? -stride : stride) : axes.xAt(event.x);
        presenter->act(
            handle.action,
            decimalText(std::clamp(std::round(x / grain) * grain, axes.across.low, axes.across.high), 12),
            event.id);
        return true;
      });
  const Acting acts(frame.paint, tagOf(handle.id));
  frame.paint.disc(at, hovered ? 9 : 8, frame.paint.theme.ink(Tone::Focus));
  frame.paint.disc(at, hovered ? 7 : 6, frame.paint.theme.ball);
}

Piece legendEntry(const Plot::Series& series, const Space& space) {
  const Box label =
      typeset(series.label, {.size = space.type.note(), .width = space.width - 26, .leading = 1.3F});
  return {label.width + 26, label.height(),
          [label, kind = series.kind, tone = series.tone](Frame& frame, float x, float y) {
            const Acting acts(frame.paint, wordingOf(label));
            Plot::Series sample{kind, tone, {}, {{0, 0.5}, {1, 0.5}}};
            if (kind == SeriesKind::Dots) sample.points = {{0.5, 0.5}};
            if (kind == SeriesKind::Band) sample.points = {{0, 0}, {0, 1}, {1, 0}, {1, 1}};
            drawSeries(frame.paint, {{x, y + (label.height() / 2) - 5, 20, 10}}, sample);
            frame.paint.text(label, x + 26, y);
          }};
}

Piece plotPiece(const Plot& plot, const Space& space, int index) {
  const float width = space.width;
  const float figures = space.type.figures >= 19 ? 19 : space.type.figures - 2;
  float left = 10 + (2 * figures);
  for (const double y : yAxisOf(plot).ticks(4))
    left = std::max(left, 8 + tickLabel(yAxisOf(plot), y, figures).width);
  const Piece xLabel =
      textPiece(typeset(plot.xLabel, {.size = space.type.note(), .width = width / 3, .leading = 1.2F}));
  const float room = width - left - kRightMargin - xLabel.width;
  const ImVec2 size = plot.square ? ImVec2(1, 1) * std::min(room, space.type.times(150))
                                  : ImVec2(room, std::min(space.type.times(120), 130.0F));
  Group group;
  if (!plot.yLabel.empty())
    group.addBelow(
        textPiece(typeset(plot.yLabel, {.size = space.type.note(), .width = width - left, .leading = 1.2F})),
        0, left);
  group.addBelow({width, kTopMargin + size.y + figures + 12,
                  [&plot, size, xLabel, index, figures, left](Frame& frame, float x, float y) {
                    const Axes axes{{x + left, y + kTopMargin, size.x, size.y}, xAxisOf(plot), yAxisOf(plot)};
                    const Staging staging(frame.paint, tagOf("plot", index));
                    const Acting acts(frame.paint, tagOf("axes"));
                    drawAxes(frame.paint, axes, figures);
                    xLabel.draw(frame, axes.rect.right() + 8, axes.rect.bottom() - xLabel.height + 4);
                    frame.paint.pushClip(axes.rect.inset(0, -2), axes.rect);
                    for (const Plot::Series& series : plot.series) {
                      const Acting drawn(
                          frame.paint,
                          tagOf("series", static_cast<int>(series.kind), static_cast<int>(series.tone)),
                          {.move{0, 0.9F}, .enter{0.4F, 1}});
                      drawSeries(frame.paint, axes, series);
                    }
                    frame.paint.popClip();
                    for (const Plot::Handle& handle : plot.handles) drawHandle(frame, axes, handle);
                  }},
                 0);
  std::vector<Piece> legend;
  for (const Plot::Series& series : plot.series) {
    if (!series.label.empty()) legend.push_back(legendEntry(series, space));
  }
  group.addBelow(flow(std::move(legend), width, 16, 2), 2);
  group.addBelow(captionPiece(plot.caption, space), 4);
  return group.finish();
}

}  // namespace

Piece plotsPiece(const Plots& plots, const Space& space) {
  constexpr float kGap = 16;
  const float columns = std::clamp(std::floor((space.width + kGap) / (200 + kGap)), 1.0F,
                                   std::max(1.0F, static_cast<float>(plots.plots.size())));
  std::vector<Piece> pieces;
  pieces.reserve(plots.plots.size());
  for (const Plot& plot : plots.plots)
    pieces.push_back(plotPiece(plot, space.narrowed(std::floor(((space.width + kGap) / columns) - kGap)),
                               static_cast<int>(pieces.size())));
  return flow(std::move(pieces), space.width, kGap, size::kBlockGap, false);
}

}  // namespace bayesball::ui
