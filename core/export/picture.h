#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/export/markup.h"
#include "core/graph/drawing.h"
#include "core/scene/scene.h"

// A figure, a plot or a chart is laid out once, as shapes in CSS pixels; SVG and TikZ then only spell it.
namespace bayesball {

struct Paint {
  Tone tone = Tone::Plain;
  bool tint = false;
};

struct Primitive {
  enum class Kind : std::uint8_t {
    Box,  ///< Around `points[0]`, with `text` in its middle. A corner as large as its sides makes a circle.
    Diamond,  ///< As a box, but with its corners at the middles of the sides.
    Line,     ///< Through `points`.
    Label,    ///< `text`, at `points[0]`.
  };
  enum class Anchor : std::uint8_t { Start, Middle, End };

  Kind kind = Kind::Line;
  std::vector<Point> points;
  Point half;  ///< Half the width and height of a box.
  double corner = 0;
  std::optional<Paint> stroke;  ///< Also the colour of a label.
  std::optional<Paint> fill;
  double width = 1.6;
  bool dashed = false;
  bool dotted = false;
  bool arrow = false;
  bool faded = false;
  Text text;
  double fontSize = 14;
  Anchor anchor = Anchor::Middle;
  /// The node that a box is, or the two that a line joins, so that TikZ can tie them together.
  Edge nodes;

  bool isNode() const { return kind != Kind::Line && nodes.from != kNoNode; }
};

struct Picture {
  std::vector<Primitive> shapes;  ///< From back to front.
  std::string description;

  Primitive& box(Point centre, Point half, double corner);
  Primitive& line(std::vector<Point> points, Paint stroke, double width);
  Primitive& label(Text text, Point at, Primitive::Anchor anchor, Tone tone = Tone::Muted,
                   double fontSize = 14);
  /// With a margin.
  Box bounds() const;
};

Picture pictureOf(const Figure& figure, Language language);
/// Its figure, over the pictures of a panel named "plot" or "pictures"; or both figures of a pair.
Picture pictureOf(const Scene& scene, Language language);
Picture pictureOf(const Plot& plot);
Picture pictureOf(const Bitmaps::Bitmap& bitmap);
Picture pictureOf(const BarChart& chart, Language language);
/// A row of label, bar and value for each bar, from `corner` down. Gives the size, and draws if there is a
/// picture.
Point drawBars(Picture* picture, const std::vector<Bar>& bars, Point corner, double barLength);

Markup toSvg(const Picture& picture);
/// A `tikzpicture` no larger than `room`, in points. It uses the colours of latex.h without defining them.
/// The usual scale makes a node's name the size of body text.
std::string toTikz(const Picture& picture, Point room, double pointsPerPixel = 0.56);

/// "#1d2433"
std::string cssColour(std::uint32_t colour);
/// To two decimal places, without trailing zeros or an exponent.
std::string shortNumber(double value);

}  // namespace bayesball
