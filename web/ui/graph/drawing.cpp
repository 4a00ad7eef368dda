#include "web/ui/graph/drawing.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/scene/narrator.h"
#include "web/ui/paint/typeset_text.h"

namespace bayesball::ui {
namespace {

/// Past this many nodes edges stay straight: bending them costs a test of every edge against every node.
constexpr std::size_t kMostNodesToAvoid = 80;

float distanceToSegment(ImVec2 point, ImVec2 a, ImVec2 b) {
  const ImVec2 step = b - a;
  const ImVec2 toPoint = point - a;
  const float t =
      ((toPoint.x * step.x) + (toPoint.y * step.y)) / std::max((step.x * step.x) + (step.y * step.y), 1e-6F);
  return lengthOf(toPoint - (step * std::clamp(t, 0.0F, 1.0F)));
}

/// The control point of the flattest curve that clears the other nodes; the midpoint if a straight line does.
ImVec2 bendOf(const std::vector<NodeShape>& nodes, Edge edge) {
  const ImVec2 from = centreOf(nodes[edge.from].rect);
  const ImVec2 to = centreOf(nodes[edge.to].rect);
  const ImVec2 middle = (from + to) / 2;
  if (nodes.size() > kMostNodesToAvoid) return middle;
  const ImVec2 side = unit({from.y - to.y, to.x - from.x});
  const int samples = std::clamp(static_cast<int>(lengthOf(to - from) / 8), 8, 60);
  const auto clears = [&](float bend) {
    for (NodeId node = 0; node < std::ssize(nodes); ++node) {
      const Rect& rect = nodes[node].rect;
      const float reach = (std::hypot(rect.width, rect.height) / 2) + (std::abs(bend) / 2) + 6;
      if (node == edge.from || node == edge.to || distanceToSegment(centreOf(rect), from, to) > reach)
        continue;
      for (int i = 1; i < samples; ++i) {
        const ImVec2 point =
            onCurve(from, middle + (side * bend), to, static_cast<float>(i) / static_cast<float>(samples));
        if (nodes[node].distanceTo(point) < (bend == 0 ? 2.0F : 7.0F)) return false;
      }
    }
    return true;
  };
  for (const float bend :
       {0.0F, 30.0F, -30.0F, 60.0F, -60.0F, 90.0F, -90.0F, 130.0F, -130.0F, 180.0F, -180.0F}) {
    if (clears(bend)) return middle + (side * bend);
  }
  return middle;
}

std::vector<ImVec2> routeOf(const std::vector<NodeShape>& nodes, Edge edge) {
  const ImVec2 from = centreOf(nodes[edge.from].rect);
  const ImVec2 to = centreOf(nodes[edge.to].rect);
  const ImVec2 control = bendOf(nodes, edge);
  const auto leaves = [&](NodeId node, float inside, float outside) {
    for (int round = 0; round < 11; ++round) {
      const float t = (inside + outside) / 2;
      (nodes[node].distanceTo(onCurve(from, control, to, t)) < 0 ? inside : outside) = t;
    }
    return outside;
  };
  const float start = leaves(edge.from, 0, 1);
  const float end = std::max(start, leaves(edge.to, 1, 0));
  const int segments = control == (from + to) / 2 ? 1 : 18;
  std::vector<ImVec2> points;
  for (int i = 0; i <= segments; ++i) {
    points.push_back(onCurve(from, control, to,
                             std::lerp(start, end, static_cast<float>(i) / static_cast<float>(segments))));
  }
  return points;
}

NodeShape shapeOf(const Figure& figure, NodeId node, ImVec2 centre, ImVec2 half, const Detail& detail,
                  Language language) {
  const Shape& drawn = figure.diagram->shapes[node];
  NodeShape shape{around(centre, 2 * half.x, 2 * half.y), half.y, {}, {}};
  if (drawn.outline == Outline::Square) shape.corner = 3;
  shape.diamond = drawn.outline == Outline::Diamond;
  if (drawn.outline == Outline::Block) {
    const float side = std::clamp(0.72F * detail.radius, 4.0F, 28.0F);
    return {around(centre, side, side), side / 5, {}, {}};
  }
  if (detail.text == 0 || drawn.outline == Outline::Dot) return shape;
  shape.name = nameBox(drawn, detail);
  shape.nameIsCut = isCut(shape.name);
  if (detail.beliefs == 0 || figure.nodes[node].bars.empty()) return shape;

  shape.corner = size::kControlRadius;
  shape.diamond = false;
  const float room = detail.beliefs - 14;
  if (shape.name.width > room)
    shape.name = clippedGlyphBox(drawn.name, Face::Sans, size::kSmallestText, Tone::Plain, room);
  shape.nameIsCut = isCut(shape.name);
  const std::string& label = inLanguage(drawn.label, language);
  if (!label.empty() && label != drawn.name && room - shape.name.width > 56) {
    shape.name.append(
        clippedGlyphBox(label, Face::Sans, detail.figures > size::kSmallestText ? 14 : size::kSmallestText,
                        Tone::Muted, room - shape.name.width - 5),
        5);
  }
  for (const Bar& bar : figure.nodes[node].bars) {
    Box value = typeset(bar.value, {.size = detail.figures, .leading = 1});
    Box state = clippedGlyphBox(plainText(bar.label), bar.selected ? Face::SansBold : Face::Sans,
                                detail.figures, Tone::Plain, room - value.width - 4);
    shape.beliefs.push_back({std::move(state), std::move(value)});
  }
  return shape;
}

void addPlates(Drawing& drawing) {
  const std::vector<Plate>& plates = drawing.figure->diagram->plates;
  for (const Plate& plate : plates) {
    if (plate.nodes.empty()) continue;
    ImVec2 low(kUnbounded, kUnbounded);
    ImVec2 high(-kUnbounded, -kUnbounded);
    for (const NodeId node : plate.nodes) {
      const Rect& rect = drawing.nodes[node].rect;
      low = {std::min(low.x, rect.x), std::min(low.y, rect.y)};
      high = {std::max(high.x, rect.right()), std::max(high.y, rect.bottom())};
    }
    // A plate clears the smaller ones that it shares nodes with.
    const auto inner = static_cast<float>(std::ranges::count_if(plates, [&](const Plate& other) {
      const bool smaller = other.nodes.size() < plate.nodes.size() ||
                           (other.nodes.size() == plate.nodes.size() && &other < &plate);
      return smaller &&
             std::ranges::any_of(other.nodes, [&](NodeId node) { return contains(plate.nodes, node); });
    }));
    Box name = typesetMath(nameFormula(plate.name), {.size = drawing.detail.label() + 3, .width = 140});
    const float padding = 6 + (0.35F * drawing.detail.radius) + (8 * inner);
    const float width = std::max(high.x - low.x + (2 * padding) + 6, name.width + 16);
    const Rect rect{low.x - padding, low.y - padding, width,
                    high.y - low.y + (2 * padding) + 8 + (14 * inner)};
    const Rect corner{rect.right() - name.width - 7, rect.bottom() - name.height() - 4, name.width,
                      name.height()};
    drawing.labels.push_back({.box = std::move(name), .rect = corner});
    drawing.plates.push_back(rect);
  }
}

}  // namespace

ImVec2 onCurve(ImVec2 from, ImVec2 control, ImVec2 to, float t) {
  return (from * ((1 - t) * (1 - t))) + (control * (2 * t * (1 - t))) + (to * (t * t));
}

float NodeShape::distanceTo(ImVec2 point) const {
  const ImVec2 from = point - centreOf(rect);
  if (diamond) {
    const float beyond =
        (std::abs(from.x) * rect.height) + (std::abs(from.y) * rect.width) - (rect.width * rect.height / 2);
    return beyond / std::hypot(rect.width, rect.height);
  }
  const ImVec2 out(std::abs(from.x) - (rect.width / 2) + corner,
                   std::abs(from.y) - (rect.height / 2) + corner);
  return lengthOf({std::max(out.x, 0.0F), std::max(out.y, 0.0F)}) + std::min(std::max(out.x, out.y), 0.0F) -
         corner;
}

Rect Drawing::beliefRow(NodeId node, std::size_t state) const {
  const Rect& rect = nodes[node].rect;
  return {rect.x + 3, rect.y + detail.beliefTitle() + (detail.beliefRow() * static_cast<float>(state)),
          rect.width - 6, detail.beliefRow()};
}

Drawing drawingOf(const Figure& figure, const NodeSizes& sizes, const Detail& detail,
                  const std::vector<ImVec2>& centres, Language language) {
  Drawing drawing;
  drawing.figure = &figure;
  drawing.detail = detail;
  for (NodeId node = 0; node < figure.diagram->size(); ++node) {
    drawing.nodes.push_back(shapeOf(figure, node, centres[node], sizes.half(node, detail), detail, language));
  }
  for (EdgeMark& mark : drawnEdges(figure)) {
    std::vector<ImVec2> points = routeOf(drawing.nodes, mark.edge);
    drawing.edges.push_back({std::move(mark), std::move(points)});
  }
  addPlates(drawing);
  addBalls(drawing);
  return drawing;
}

namespace {

Drawing fitted(const Figure& figure, ImVec2 size, ImVec2 margin, float largestRadius, Language language) {
  const NodeSizes sizes(figure);
  const Framing framing = fitFigure(figure, sizes, size, margin, largestRadius);
  std::vector<ImVec2> centres;
  for (const Shape& drawn : figure.diagram->shapes) centres.push_back(framing.camera.toScreen(drawn.at));
  return drawingOf(figure, sizes, framing.detail, centres, language);
}

}  // namespace

int labelTrouble(const Figure& figure, const NodeSizes& sizes, const Framing& framing, ImVec2 size,
                 Language language) {
  // Without the marks of the step, so that every step gets the same answer.
  Figure plain{figure.diagram, std::vector<NodeMark>(figure.nodes.size())};
  std::vector<ImVec2> centres;
  int trouble = 0;
  for (NodeId node = 0; const Shape& drawn : figure.diagram->shapes) {
    centres.push_back(framing.camera.toScreen(drawn.at));
    plain.nodes[node].gauge = figure.nodes[node].gauge;
    const std::string& label = inLanguage(drawn.label, language);
    if (drawn.isSolid() || (!label.empty() && label != drawn.name)) trouble += 3;
    ++node;
  }
  Drawing drawing = drawingOf(plain, sizes, framing.detail, centres, language);
  placeLabels(drawing, {2, 1, size.x - 4, size.y - 2}, {.language = language});
  for (const PlacedText& label : drawing.labels) {
    if (label.node != kNoNode) trouble -= label.onAnEdge ? 0 : label.leader ? 2 : 3;
  }
  return trouble;
}

Drawing emblemOf(const Figure& figure, ImVec2 size, Language language) {
  Drawing drawing = fitted(figure, size, {6, 6}, 8, language);
  drawing.labels.clear();
  return drawing;
}

Drawing thumbnailOf(const Figure& figure, ImVec2 size, Language language) {
  const bool nameless = std::ranges::all_of(figure.diagram->shapes, &Shape::nameless);
  Drawing drawing = nameless ? fitted(figure, size, {14, 10},
                                      size.y > 130   ? 15
                                      : size.y > 100 ? 12
                                                     : 8,
                                      language)
                             : fitted(figure, size, {10, figure.diagram->plates.empty() ? 8.0F : 24.0F},
                                      size.y > 150 ? 22 : 15, language);
  for (NodeId node = 0; node < figure.diagram->size(); ++node) {
    if (figure.diagram->shapes[node].nameless) drawing.nodes[node].name = {};
  }
  addGuides(drawing);
  placeLabels(drawing, {2, 2, size.x - 4, size.y - 6}, {.language = language, .namesOnly = true});
  return drawing;
}

}  // namespace bayesball::ui
