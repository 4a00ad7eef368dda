#include "core/export/picture.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <utility>

#include "core/export/measure.h"
#include "core/scene/axis.h"
#include "core/scene/numbers.h"

namespace bayesball {
namespace {

constexpr std::size_t kMostBars = 32;
constexpr double kBarFont = 13;
constexpr double kBarPitch = 20;

}  // namespace

Primitive& Picture::box(Point centre, Point half, double corner) {
  Primitive& shape = shapes.emplace_back();
  shape.kind = Primitive::Kind::Box;
  shape.points = {centre};
  shape.half = half;
  shape.corner = corner;
  return shape;
}

Primitive& Picture::line(std::vector<Point> points, Paint stroke, double width) {
  Primitive& shape = shapes.emplace_back();
  shape.points = std::move(points);
  shape.stroke = stroke;
  shape.width = width;
  return shape;
}

Primitive& Picture::label(Text text, Point at, Primitive::Anchor anchor, Tone tone, double fontSize) {
  Primitive& shape = line({at}, {tone}, 0);
  shape.kind = Primitive::Kind::Label;
  shape.text = std::move(text);
  shape.anchor = anchor;
  shape.fontSize = fontSize;
  return shape;
}

Box Picture::bounds() const {
  constexpr double kMargin = 12;
  std::vector<Point> corners;
  for (const Primitive& shape : shapes) {
    const bool label = shape.kind == Primitive::Kind::Label;
    const Point half =
        label ? Point{widthOf(shape.text) * shape.fontSize / 2, shape.fontSize / 2} : shape.half;
    const double shift = shape.anchor == Primitive::Anchor::Start ? half.x
                         : shape.anchor == Primitive::Anchor::End ? -half.x
                                                                  : 0;
    for (const Point point : shape.points) {
      corners.push_back({point.x + shift - half.x - kMargin, point.y - half.y - kMargin});
      corners.push_back({point.x + shift + half.x + kMargin, point.y + half.y + kMargin});
    }
  }
  return corners.empty() ? Box{{}, {kMargin, kMargin}} : boundsOf(corners);
}

Point drawBars(Picture* picture, const std::vector<Bar>& bars, Point corner, double barLength) {
  const std::size_t count = std::min(bars.size(), kMostBars);
  double labels = 0;
  double values = 0;
  for (std::size_t i = 0; i < count; ++i) {
    labels = std::max(labels, widthOf(bars[i].label) * kBarFont + 6);
    values = std::max(values, widthOf(bars[i].value) * kBarFont + 6);
  }
  const double left = corner.x + labels;
  for (std::size_t i = 0; picture != nullptr && i < count; ++i) {
    const Bar& bar = bars[i];
    const double y = corner.y + (static_cast<double>(i) + 0.5) * kBarPitch;
    const auto along = [&](double length) {
      return left + barLength * (length > 0 ? std::min(length, 1.0) : 0);
    };
    picture->label(bar.selected ? bold(bar.label) : bar.label, {left - 6, y}, Primitive::Anchor::End,
                   Tone::Plain, kBarFont);
    picture->box({left + barLength / 2, y}, {barLength / 2, 5}, 0).fill = {Tone::Muted, true};
    picture->box({(left + along(bar.length)) / 2, y}, {(along(bar.length) - left) / 2, 5}, 0).fill = {
        bar.tone};
    if (bar.error > 0)
      picture->line({{along(bar.length - bar.error), y}, {along(bar.length + bar.error), y}}, {}, 1.5);
    picture->label(bar.value, {left + barLength + 6, y}, Primitive::Anchor::Start, Tone::Plain, kBarFont);
  }
  const double height = static_cast<double>(count) * kBarPitch;
  if (picture != nullptr && count < bars.size())
    picture->label("…", {left + barLength / 2, corner.y + height + kBarPitch / 2}, Primitive::Anchor::Middle);
  return {labels + barLength + values, height + (count < bars.size() ? kBarPitch : 0)};
}

Picture pictureOf(const BarChart& chart, Language language) {
  Picture picture;
  picture.description = plainText(chart.caption);
  const Point size = drawBars(&picture, chart.bars, {}, 220);
  if (chart.bars.size() > kMostBars) {
    picture.label(
        say(language, "export.rows-cut", {static_cast<int>(kMostBars), static_cast<int>(chart.bars.size())}),
        {size.x / 2, size.y + kBarPitch / 2}, Primitive::Anchor::Middle);
  }
  return picture;
}

Picture pictureOf(const Plot& plot) {
  const Point size{plot.square ? 220.0 : 320.0, 220};
  const Axis across = xAxisOf(plot);
  const Axis up = yAxisOf(plot);
  const auto place = [&](Point point) {
    return Point{size.x * std::clamp(across.shareAt(point.x), 0.0, 1.0),
                 size.y * (1 - std::clamp(up.shareAt(point.y), 0.0, 1.0))};
  };
  Picture picture;
  picture.description = plainText(plot.caption);
  double legend = size.y + 52;
  for (const Plot::Series& series : plot.series) {
    using SeriesKind = Plot::Series::Kind;
    std::vector<Point> points;
    for (const Point point : series.kind == SeriesKind::Band ? outlineOf(series) : series.points) {
      const bool inside =
          point.x >= plot.low.x && point.x <= plot.high.x && point.y >= plot.low.y && point.y <= plot.high.y;
      if (inside || series.kind != SeriesKind::Dots) points.push_back(place(point));
    }
    const auto draw = [&](const std::vector<Point>& through) {
      if (series.kind == SeriesKind::Dots) {
        for (const Point point : through) picture.box(point, {2, 2}, 2).fill = {series.tone};
        return;
      }
      const bool isBand = series.kind == SeriesKind::Band;
      Primitive& line = picture.line(through, {series.tone, isBand},
                                     !isBand              ? 2
                                     : through.size() > 2 ? 0.5
                                                          : 10);
      line.dashed = series.kind == SeriesKind::DashedLine;
      line.dotted = series.kind == SeriesKind::DottedLine;
      if (!isBand || through.size() <= 2) return;
      line.fill = line.stroke;
      // A tint is opaque, so it goes behind every line.
      std::rotate(picture.shapes.begin(), picture.shapes.end() - 1, picture.shapes.end());
    };
    if (points.empty()) continue;
    if (series.kind == SeriesKind::Area) {
      Primitive& area = picture.line(points, {series.tone, true}, 0.5);
      area.points.insert(area.points.end(), {{points.back().x, size.y}, {points.front().x, size.y}});
      area.fill = area.stroke;
    }
    draw(points);
    if (series.label.empty()) continue;
    draw({{0, legend}, {22, legend}});
    picture.label(series.label, {30, std::exchange(legend, legend + 18)}, Primitive::Anchor::Start,
                  Tone::Plain, 13);
  }
  for (const Plot::Handle& handle : plot.handles)
    picture.box(place(handle.at), {4.5, 4.5}, 4.5).fill = Paint();
  picture.line({{0, 0}, {0, size.y}, size}, {Tone::Muted}, 1);
  for (const double x : across.ticks(7))
    picture.label(across.label(x), {place({x, 0}).x, size.y + 14}, Primitive::Anchor::Middle, Tone::Muted,
                  12);
  for (const double y : up.ticks(7))
    picture.label(up.label(y), {-7, place({plot.low.x, y}).y}, Primitive::Anchor::End, Tone::Muted, 12);
  picture.label(plot.xLabel, {size.x / 2, size.y + 32}, Primitive::Anchor::Middle);
  picture.label(plot.yLabel, {0, -14}, Primitive::Anchor::Start);
  return picture;
}

Picture pictureOf(const Bitmaps::Bitmap& bitmap) {
  const int width = bitmap.width;
  const int height = static_cast<int>(bitmap.ink.size()) / width;
  const double side = 200.0 / std::max(width, height);
  Picture picture;
  picture.description = plainText(bitmap.caption);
  for (int y = 0; y < height; ++y) {
    // One box for each run of ink.
    for (int x = 0, run = 0; x <= width; ++x) {
      const bool inked = x < width && bitmap.ink[(y * width) + x] > 0.5F;
      // Rows overlap a little, or a renderer leaves a seam between them.
      if (!inked && run > 0)
        picture.box({side * (x - (run / 2.0)), side * (y + 0.5)}, {side * run / 2, (side / 2) + 0.3}, 0)
            .fill = Paint();
      run = inked ? run + 1 : 0;
    }
  }
  for (const int pixel : bitmap.lit) {
    const int row = pixel / width;
    picture.box({side * ((pixel % width) + 0.5), side * (row + 0.5)}, {side / 2, side / 2}, 0).stroke = {
        Tone::Focus};
  }
  const Point half{side * width / 2, side * height / 2};
  picture.box(half, half, 0).stroke = {Tone::Muted};
  return picture;
}

std::string cssColour(std::uint32_t colour) {
  std::array<char, 12> text{};
  std::snprintf(text.data(), text.size(), "#%06x", colour);
  return text.data();
}

std::string shortNumber(double value) {
  return decimalText(std::isfinite(value) ? std::round(std::clamp(value, -1e9, 1e9) * 100) / 100 : 0, 12);
}

}  // namespace bayesball
