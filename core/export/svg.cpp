#include <algorithm>
#include <utility>

#include "core/export/exports.h"
#include "core/export/handout.h"
#include "core/export/picture.h"
#include "core/scene/palette.h"

namespace bayesball {
namespace {

using Kind = Formula::Kind;

constexpr const char* kMathFonts = "'Latin Modern Roman', Cambria, 'Times New Roman', serif";
constexpr const char* kTextFonts = "Inter, 'Segoe UI', Helvetica, Arial, sans-serif";

/// Fading mixes a colour with the paper, so that a faded node still hides the trail behind it.
std::string colourOf(const std::optional<Paint>& paint, bool faded) {
  if (!paint) return "none";
  const ToneColours colours = coloursOf(paint->tone, false);
  const std::uint32_t colour = paint->tint ? colours.tint : colours.ink;
  std::uint32_t mixed = 0;
  for (const unsigned shift : {0U, 8U, 16U})
    mixed |= (255 - (255 - (colour >> shift & 255U)) * 35 / 100) << shift;
  return cssColour(faded ? mixed : colour);
}

void set(Markup& markup, const char* name, double value) {
  markup.attributes.emplace_back(name, shortNumber(value));
}

/// Writes a line of text as `tspan`s. Scripts move by `dy`, which every renderer knows.
struct TextLine {
  Markup markup = element("text");
  double baseline = 0;

  Markup& add(const std::string& words, double size, double shift) {
    Markup span = element("tspan", {textNode(words)});
    set(span, "font-size", size);
    if (shift != baseline) set(span, "dy", shift - std::exchange(baseline, shift));
    return markup.children.emplace_back(std::move(span));
  }

  void add(const Formula& formula, double size, double shift) {
    if (formula.kind == Kind::Row || formula.kind == Kind::Term) {
      for (const Formula& part : formula.children) add(part, size, shift);
    } else if (formula.kind == Kind::Script) {
      add(formula.children[0], size, shift);
      add(formula.children[1], 0.7 * size, shift + 0.22 * size);
      add(formula.children[2], 0.7 * size, shift - 0.38 * size);
    } else if (formula.kind == Kind::Brackets) {
      add(math::row({math::word(formula.text.substr(0, 1)), formula.children[0],
                     math::word(formula.text.substr(1))}),
          size, shift);
    } else {
      Markup& span = add(plainText(formula), size, shift);
      span.attributes.emplace_back("font-family", kMathFonts);
      if (formula.kind == Kind::Symbol || formula.kind == Kind::Name)
        span.attributes.emplace_back("font-style", "italic");
    }
  }
};

Markup textOf(const Primitive& shape, const std::optional<Paint>& paint) {
  TextLine line;
  for (const Span& span : shape.text.spans) {
    if (!span.words.empty())
      line.add(span.words, shape.fontSize, 0)
          .attributes.emplace_back("font-weight", span.bold ? "bold" : "normal");
    line.add(span.formula, shape.fontSize, 0);
  }
  constexpr const char* kAnchors[] = {"start", "middle", "end"};
  line.markup.attributes = {{"text-anchor", kAnchors[static_cast<int>(shape.anchor)]},
                            {"fill", colourOf(paint, shape.faded)}};
  set(line.markup, "x", shape.points[0].x);
  set(line.markup, "y", shape.points[0].y + 0.3 * shape.fontSize);
  return std::move(line.markup);
}

Markup painted(const char* tag, const Primitive& shape) {
  Markup markup{
      tag,
      {{"fill", colourOf(shape.fill, shape.faded)}, {"stroke", colourOf(shape.stroke, shape.faded)}},
      {},
      {}};
  if (shape.stroke) set(markup, "stroke-width", shape.width);
  if (shape.dotted) return withAttribute(std::move(markup), "stroke-dasharray", "2 3");
  return shape.dashed ? withAttribute(std::move(markup), "stroke-dasharray", "5 4") : markup;
}

std::string listed(const std::vector<Point>& points) {
  std::string text;
  for (const Point point : points)
    text += (text.empty() ? "" : " ") + shortNumber(point.x) + "," + shortNumber(point.y);
  return text;
}

/// Arrowheads are polygons: markers need ids, which would clash between the pictures of one page.
void addLine(const Primitive& shape, Markup& svg) {
  std::vector<Point> points = shape.points;
  const double length = shape.arrow ? distance(points.front(), points.back()) : 0;
  if (length > 0) {
    const Point tip = points.back();
    const double size = (9 + 1.5 * shape.width) / length;
    const Point back{(points.front().x - tip.x) * size, (points.front().y - tip.y) * size};
    const Point base = points.back() = {tip.x + back.x, tip.y + back.y};
    const std::string head = listed({tip,
                                     {base.x - 0.45 * back.y, base.y + 0.45 * back.x},
                                     {base.x + 0.45 * back.y, base.y - 0.45 * back.x}});
    svg.children.push_back(
        {"polygon", {{"points", head}, {"fill", colourOf(shape.stroke, shape.faded)}}, {}, {}});
  }
  svg.children.push_back(withAttribute(painted("polyline", shape), "points", listed(points)));
}

Markup outline(const Primitive& shape) {
  if (shape.kind == Primitive::Kind::Diamond) {
    const auto [x, y] = shape.points[0];
    return withAttribute(
        painted("polygon", shape), "points",
        listed({{x, y - shape.half.y}, {x + shape.half.x, y}, {x, y + shape.half.y}, {x - shape.half.x, y}}));
  }
  Markup rect = painted("rect", shape);
  set(rect, "x", shape.points[0].x - shape.half.x);
  set(rect, "y", shape.points[0].y - shape.half.y);
  set(rect, "width", 2 * shape.half.x);
  set(rect, "height", 2 * shape.half.y);
  set(rect, "rx", shape.corner);
  return rect;
}

}  // namespace

Markup toSvg(const Picture& picture) {
  const Box box = picture.bounds();
  const Point half{box.width() / 2, box.height() / 2};
  Markup svg{"svg",
             {{"xmlns", "http://www.w3.org/2000/svg"},
              {"viewBox", listed({box.low, {box.width(), box.height()}})},
              {"role", "img"},
              {"font-family", kTextFonts}},
             {},
             {element("title", {textNode(picture.description)})}};
  set(svg, "width", box.width());
  set(svg, "height", box.height());
  Picture paper;
  paper.box({box.low.x + half.x, box.low.y + half.y}, half, 0).fill = {Tone::Plain, true};
  svg.children.push_back(outline(paper.shapes[0]));
  for (const Primitive& shape : picture.shapes) {
    if (shape.kind == Primitive::Kind::Line) addLine(shape, svg);
    const bool closed = shape.kind == Primitive::Kind::Box || shape.kind == Primitive::Kind::Diamond;
    if (closed) svg.children.push_back(outline(shape));
    if (!shape.text.empty()) svg.children.push_back(textOf(shape, closed ? Paint() : shape.stroke));
  }
  return svg;
}

Markup toSvg(const Figure& figure, Language language) { return toSvg(pictureOf(figure, language)); }
Markup toSvg(const Scene& scene, Language language) { return toSvg(pictureOf(scene, language)); }

}  // namespace bayesball
