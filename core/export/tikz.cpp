#include <algorithm>

#include "core/base/strings.h"
#include "core/export/exports.h"
#include "core/export/latex.h"
#include "core/export/picture.h"

namespace bayesball {
namespace {

class TikzWriter {
 public:
  TikzWriter(Point origin, double scale) : origin_(origin), scale_(scale) {}

  std::string command(const Primitive& shape) const {
    const std::string text = "{" + toLatex(shape.text, {.page = true}) + "};\n";
    if (shape.kind == Primitive::Kind::Label) {
      constexpr const char* kAnchors[] = {"anchor=mid west, ", "anchor=mid, ", "anchor=mid east, "};
      return std::string("\\node[") + kAnchors[static_cast<int>(shape.anchor)] +
             "text=" + colour(*shape.stroke, shape) + font(shape) + "] at " + place(shape.points[0]) + " " +
             text;
    }
    std::vector<std::string> options;
    if (shape.stroke)
      options.push_back("draw=" + colour(*shape.stroke, shape) + ", line width=" + length(shape.width));
    if (shape.fill) options.push_back("fill=" + colour(*shape.fill, shape));
    if (shape.dotted) options.emplace_back("dotted");
    if (shape.dashed) options.push_back("dash pattern=on " + length(5) + " off " + length(4));
    if (shape.arrow)
      options.push_back("-{Triangle[length=" + length(9 + 1.5 * shape.width) + ", width=" + length(10) +
                        "]}");
    if (shape.kind == Primitive::Kind::Line) {
      std::vector<std::string> stops;
      for (const Point point : shape.points) stops.push_back(place(point));
      if (shape.nodes.from != kNoNode) stops = {name(shape.nodes.from), name(shape.nodes.to)};
      return "\\path[" + join(options, ", ") + "] " + join(stops, stops.size() > 4 ? "\n  -- " : " -- ") +
             ";\n";
    }
    if (shape.kind == Primitive::Kind::Diamond) {
      options.push_back("diamond, aspect=" + shortNumber(shape.half.x / shape.half.y) + ", minimum width=" +
                        length(2 * shape.half.x) + ", minimum height=" + length(2 * shape.half.y));
    } else if (shape.corner >= shape.half.x && shape.corner >= shape.half.y) {
      options.push_back("circle, minimum size=" + length(2 * shape.half.x));
    } else {
      // Only this shape has its round ends in its outline, where arrows stop.
      const bool pill = shape.corner >= shape.half.y;
      options.push_back(pill ? "rounded rectangle" : "rounded corners=" + length(shape.corner));
      options.push_back("minimum width=" + length(2 * shape.half.x + (pill ? 12 : 0)) +
                        ", minimum height=" + length(2 * shape.half.y));
    }
    if (!shape.text.empty()) options.push_back("text=" + colour({}, shape) + font(shape));
    return "\\node[" + join(options, ", ") + "] " +
           (shape.nodes.from == kNoNode ? "" : name(shape.nodes.from) + " ") + "at " +
           place(shape.points[0]) + " " + text;
  }

 private:
  static std::string name(NodeId node) { return "(n" + std::to_string(node) + ")"; }
  static std::string colour(Paint paint, const Primitive& shape) {
    return latexColour(paint.tone, paint.tint) + (shape.faded ? "!35" : "");
  }
  std::string length(double pixels) const { return shortNumber(pixels * scale_) + "pt"; }
  std::string font(const Primitive& shape) const {
    // Half points, so that a document loads few sizes of each font.
    const double size = std::max(2, static_cast<int>(2 * shape.fontSize * scale_)) / 2.0;
    return ", font=\\fontsize{" + shortNumber(size) + "}{0}\\selectfont";
  }
  std::string place(Point point) const {
    return "(" + shortNumber((point.x - origin_.x) * scale_) + "," +
           shortNumber((point.y - origin_.y) * scale_) + ")";
  }

  Point origin_;
  double scale_;
};

/// With what a document must load and define for it.
std::string standalone(const Picture& drawn) {
  // Well within the largest length that TeX can compute with.
  const std::string picture = toTikz(drawn, {3000, 3000});
  std::string out =
      "% \\usepackage{amsmath, amssymb, tikz}\n% \\usetikzlibrary{arrows.meta, backgrounds, shapes.misc}\n";
  if (picture.contains("diamond, aspect=")) out += "% \\usetikzlibrary{shapes.geometric}\n";
  if (std::ranges::any_of(picture, [](char c) { return static_cast<unsigned char>(c) >= 0xE3; }))
    out += "% \\usepackage{kotex}\n";
  for (int tone = 0; tone < kToneCount; ++tone) {
    if (picture.contains(latexColour(static_cast<Tone>(tone))))
      out += latexColourDefinitions(static_cast<Tone>(tone));
  }
  return out + picture + "\n";
}

}  // namespace

std::string toTikz(const Picture& picture, Point room, double pointsPerPixel) {
  const Box box = picture.bounds();
  const TikzWriter writer(box.low, std::min({pointsPerPixel, room.x / box.width(), room.y / box.height()}));
  // An edge names its nodes, so they come first in the text, and what lies under them goes on a layer below.
  const auto firstNode = std::ranges::find_if(picture.shapes, &Primitive::isNode);
  std::string front;
  std::string behind;
  for (auto shape = picture.shapes.begin(); shape != picture.shapes.end(); ++shape)
    (shape < firstNode && firstNode != picture.shapes.end() ? behind : front) += writer.command(*shape);
  if (!behind.empty()) front += "\\begin{scope}[on background layer]\n" + behind + "\\end{scope}\n";
  return "\\begin{tikzpicture}[x=1pt, y=-1pt, inner sep=0pt]\n" + front + "\\end{tikzpicture}";
}

std::string toTikz(const Figure& figure, Language language) {
  return standalone(pictureOf(figure, language));
}
std::string toTikz(const Scene& scene, Language language) { return standalone(pictureOf(scene, language)); }

}  // namespace bayesball
