#include "web/ui/graph/camera.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "core/inference/engine/posterior.h"
#include "core/scene/narrator.h"
#include "web/ui/paint/geometry.h"
#include "web/ui/paint/theme.h"
#include "web/ui/paint/typeset_math.h"

namespace bayesball::ui {
namespace {

constexpr Detail kFirstNode{26, 21, 0};
constexpr Detail kDetails[] = {{35, 22, 200, 19}, {35, 22, 158, 19}, {35, 21, 140, 19}, {35, 19, 140, 15},
                               {26, 18, 148},     {26, 17, 124},     {22, 15, 100},     {42, 32, 0},
                               {36, 28, 0},       {32, 28, 0},       {30, 23, 0},       kFirstNode,
                               {22, 19, 0},       {18, 17, 0},       {15, 15, 0},       {12, 13, 0},
                               {8, 0, 0},         {5.5F, 0, 0},      {3.5F, 0, 0},      {2, 0, 0}};
constexpr Detail kLeastDetail = kDetails[std::size(kDetails) - 1];
constexpr float kWidestName = 13;  // In ems.
constexpr float kWidestSpacing = 230;
constexpr int kSmallGraph = 40;
/// Kept between the nodes that the camera follows and the window's sides, for the ball and for labels.
constexpr float kFollowMargin = 22;

float wordSize(const Detail& detail) {
  return std::clamp(std::round(0.68F * detail.text), size::kSmallestText, 20.0F);
}

Point positionOf(const Diagram& diagram, NodeId node) { return diagram.shapes[node].at; }

/// The share of a sample of the nodes that touch another node, or leave no room for an arrow.
/// A box that lies over another counts threefold.
float crowding(const Diagram& diagram, const NodeSizes& sizes, const Framing& framing) {
  const Detail& detail = framing.detail;
  std::vector<ImVec2> centres;
  std::vector<ImVec2> halves;
  for (NodeId node = 0; node < diagram.size(); ++node) {
    centres.push_back(framing.camera.toScreen(positionOf(diagram, node)));
    halves.push_back(sizes.half(node, detail));
  }
  const bool boxes = sizes.hasWords() || detail.beliefs > 0;
  const float arrow = detail.text == 0 ? detail.radius
                      : boxes          ? 4 + (0.62F * detail.radius)
                                       : 1.05F * detail.radius;
  float crowded = 0;
  float sampled = 0;
  for (NodeId a = 0; a < diagram.size(); a += 1 + (diagram.size() / 60), ++sampled) {
    std::vector<bool> linked(diagram.size());
    for (const Link& link : diagram.links) {
      if (link.ends.from == a || link.ends.to == a) linked[link.ends.from] = linked[link.ends.to] = true;
    }
    for (NodeId b = 0; b < diagram.size(); ++b) {
      const ImVec2 apart(std::abs(centres[a].x - centres[b].x), std::abs(centres[a].y - centres[b].y));
      const ImVec2 clear = apart - halves[a] - halves[b];
      if (a == b || clear.x >= arrow || clear.y >= arrow) continue;
      if (boxes ? linked[b] || std::max(clear.x, clear.y) < 4
                : std::hypot(apart.x, apart.y) < halves[a].x + halves[b].x + arrow) {
        crowded += boxes && std::max(clear.x, clear.y) < 0 ? 3 : 1;
        break;
      }
    }
  }
  return crowded / std::max(sampled, 1.0F);
}

bool roomy(const Diagram& diagram, const NodeSizes& sizes, const Framing& framing) {
  return crowding(diagram, sizes, framing) <= (diagram.size() > 20 ? 0.08F : 0);
}

/// The nodes along one axis.
struct Axis {
  std::vector<double> positions;
  std::vector<float> halves;

  /// The lowest and highest pixel that they cover at this scale.
  std::array<double, 2> reach(double scale) const {
    std::array<double, 2> ends = {std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
    for (std::size_t i = 0; i < positions.size(); ++i) {
      ends = {std::min(ends[0], (positions[i] * scale) - halves[i]),
              std::max(ends[1], (positions[i] * scale) + halves[i])};
    }
    return ends;
  }

  /// Infinite if the nodes all lie at one place.
  double largestScale(float room) const {
    const auto [low, high] = std::ranges::minmax(positions);
    if (high - low < 1e-9) return std::numeric_limits<double>::infinity();
    double fitting = 0;
    double failing = std::max(room, 1.0F) / (high - low);
    for (int round = 0; round < 10; ++round) {
      const double middle = (fitting + failing) / 2;
      const auto ends = reach(middle);
      (ends[1] - ends[0] <= room ? fitting : failing) = middle;
    }
    return std::max(fitting, failing / 2);
  }

  double origin(double scale, float size) const {
    const auto ends = reach(scale);
    return (ends[0] + ends[1] - size) / 2 / scale;
  }
};

/// A small graph is not blown up to fill its card.
double scaleLimit(const Diagram& diagram) {
  double nearest = diagram.size() > kSmallGraph ? 1e-9 : std::numeric_limits<double>::infinity();
  for (NodeId a = 0; a < diagram.size() && diagram.size() <= kSmallGraph; ++a) {
    for (NodeId b = 0; b < a; ++b) {
      const double distance = std::hypot(positionOf(diagram, a).x - positionOf(diagram, b).x,
                                         positionOf(diagram, a).y - positionOf(diagram, b).y);
      if (distance > 0) nearest = std::min(nearest, distance);
    }
  }
  return kWidestSpacing / (std::isinf(nearest) ? 100 : nearest);
}

Camera fitCamera(const Diagram& diagram, const NodeSizes& sizes, const Detail& detail, ImVec2 size,
                 ImVec2 margin) {
  Axis across;
  Axis down;
  for (NodeId node = 0; node < diagram.size(); ++node) {
    across.positions.push_back(positionOf(diagram, node).x);
    down.positions.push_back(positionOf(diagram, node).y);
    across.halves.push_back(sizes.half(node, detail).x);
    down.halves.push_back(sizes.half(node, detail).y);
  }
  const bool boxes = sizes.hasWords() || detail.beliefs > 0;
  const double stretch = diagram.size() > kSmallGraph                 ? 6
                         : boxes                                      ? 3
                         : diagram.model && diagram.model->undirected ? 1.15
                                                                      : 1.7;
  const double limit = scaleLimit(diagram);
  double x = std::min(across.largestScale(size.x - (2 * margin.x)), limit * (boxes ? 1.4 : 1));
  double y = std::min(down.largestScale(size.y - (2 * margin.y)),
                      limit * (sizes.hasWords() && detail.beliefs == 0 ? 0.8 : 1));
  x = std::min(x, y * stretch);
  y = std::min(y, x * stretch);
  return {{static_cast<float>(x), static_cast<float>(y)}, {across.origin(x, size.x), down.origin(y, size.y)}};
}

}  // namespace

ImVec2 Camera::toScreen(Point point) const {
  return {static_cast<float>((point.x - origin.x) * scale.x),
          static_cast<float>((point.y - origin.y) * scale.y)};
}

Point Camera::toModel(ImVec2 at) const { return {origin.x + (at.x / scale.x), origin.y + (at.y / scale.y)}; }

Box nameBox(const Shape& drawn, const Detail& detail) {
  const Formula name = nameFormula(drawn.shownName());
  if (name.kind != Formula::Kind::Name) {
    Box box = typesetMath(name, {.size = std::max(detail.text, 13.0F)});
    box.ascent = kAscent * std::max(detail.text, 13.0F) - 1;  // Centred on the letter, whatever its scripts.
    box.descent = kDescent * std::max(detail.text, 13.0F);
    return box;
  }
  return clippedGlyphBox(drawn.shownName(), Face::Sans, wordSize(detail), Tone::Plain,
                         kWidestName * wordSize(detail));
}

NodeSizes::NodeSizes(const Figure& figure) {
  constexpr Detail kReference{30, 21, 0};
  const bool nameless = std::ranges::all_of(figure.diagram->shapes, &Shape::nameless);
  for (NodeId node = 0; node < figure.diagram->size(); ++node) {
    const Shape& shape = figure.diagram->shapes[node];
    // A node keeps its room while it stands for something else, so that the drawing keeps still.
    const Outline outline =
        shape.outline == Outline::Block && !shape.alias.empty() ? Outline::Round : shape.outline;
    const Shape drawn{nameless ? std::string(1, 'x') : figure.diagram->name(node)};
    const bool fixed = outline == Outline::Dot;
    const bool word =
        !fixed && outline != Outline::Block && nameFormula(drawn.name).kind == Formula::Kind::Name;
    const int bars = fixed ? 0 : static_cast<int>(figure.nodes[node].bars.size());
    sizes_.push_back({nameBox(drawn, kReference).width / (word ? wordSize(kReference) : kReference.text),
                      word, outline, bars});
    for (const Bar& bar :
         figure.diagram->size() <= kSmallGraph ? figure.nodes[node].bars : std::vector<Bar>())
      longestState_ = std::max(longestState_, glyphBox(plainText(bar.label), Face::SansBold, 20).width / 20);
    hasWords_ = hasWords_ || (word && sizes_.back().name > 2.7F);
    hasBeliefs_ = hasBeliefs_ || bars > 0;
  }
}

bool NodeSizes::holdsStates(const Detail& detail) const {
  constexpr float kLongestFigure = 4.4F;
  return detail.figures <= size::kSmallestText ||
         (longestState_ + kLongestFigure) * detail.figures + 18 <= detail.beliefs;
}

float Detail::label() const {
  if (radius > kUsualRadius) return radius >= 36 ? 18 : 16;
  return radius >= 22 ? size::kControlText : size::kSmallestText;
}

ImVec2 NodeSizes::half(NodeId node, const Detail& detail) const {
  const Size& size = sizes_[node];
  if (size.outline == Outline::Dot)
    return ImVec2(1, 1) * std::min(detail.radius, detail.radius > kUsualRadius ? 7.0F : 5.0F);
  if (size.outline == Outline::Block) return ImVec2(1, 1) * (0.5F * detail.radius);
  if (detail.text == 0) return {detail.radius, detail.radius};
  if (detail.beliefs > 0 && size.bars > 0) {
    return ImVec2(detail.beliefs,
                  detail.beliefTitle() + (detail.beliefRow() * static_cast<float>(size.bars)) + 4) /
           2;
  }
  const float height = hasWords_ ? std::max(10.0F, 0.68F * detail.radius) : detail.radius;
  const float name = size.name * (size.word ? wordSize(detail) : detail.text);
  const ImVec2 half(std::max(height, (name / 2) + (hasWords_ ? 0.62F * height : 3)), height);
  return size.outline == Outline::Diamond ? half * 1.35F
                                          : half;  // Its sides cut the corners that the name would use.
}

Framing fitFigure(const Figure& figure, const NodeSizes& sizes, ImVec2 size, ImVec2 margin,
                  float largestRadius) {
  const Diagram& diagram = *figure.diagram;
  if (diagram.size() == 0) return {{{1.3F, 1.3F}, {0, 0}}, kFirstNode};
  Framing framing;
  for (const Detail& detail : kDetails) {
    if ((detail.beliefs > 0 && !sizes.hasBeliefs()) || detail.radius > largestRadius ||
        !sizes.holdsStates(detail))
      continue;
    // Beliefs are worth more than large names.
    if (sizes.hasBeliefs() && detail.beliefs == 0 && detail.radius > kUsualRadius) continue;
    // Labels beside the nodes are the first thing to give up their room.
    for (const float share : {1.0F, 0.0F}) {
      const ImVec2 clear(
          std::max(6.0F, detail.beliefs > 0
                             ? 0
                             : share * margin.x * std::max(1.0F, detail.label() / size::kControlText)),
          margin.y);
      framing = {fitCamera(diagram, sizes, detail, size, clear), detail};
      const ImVec2 first = sizes.half(0, detail);
      const bool mayCrowdLabels =
          detail.radius <= 15 || detail.beliefs > 0 || (sizes.hasWords() && detail.radius <= kUsualRadius);
      if ((share == 1 || mayCrowdLabels) && 2 * first.y <= size.y && roomy(diagram, sizes, framing))
        return framing;
    }
  }
  return framing;
}

Detail detailFor(const Figure& figure, const NodeSizes& sizes, const Camera& camera) {
  for (const Detail& detail : kDetails) {
    if (detail.radius <= kUsualRadius && (detail.beliefs == 0 || sizes.hasBeliefs()) &&
        roomy(*figure.diagram, sizes, {camera, detail}))
      return detail;
  }
  return kLeastDetail;
}

Rect extentOf(const Figure& figure, const NodeSizes& sizes, const Framing& framing, const NodeSet& nodes) {
  ImVec2 low(kUnbounded, kUnbounded);
  ImVec2 high(-kUnbounded, -kUnbounded);
  for (const NodeId node : nodes) {
    const ImVec2 centre = framing.camera.toScreen(positionOf(*figure.diagram, node));
    const ImVec2 half = sizes.half(node, framing.detail);
    low = {std::min(low.x, centre.x - half.x), std::min(low.y, centre.y - half.y)};
    high = {std::max(high.x, centre.x + half.x), std::max(high.y, centre.y + half.y)};
  }
  return {low.x, low.y, high.x - low.x, high.y - low.y};
}

bool shows(const Figure& figure, const NodeSizes& sizes, const Framing& framing, const NodeSet& nodes,
           ImVec2 size) {
  return encloses(Rect{0, 0, size.x, size.y}.inset(kFollowMargin - 1, kFollowMargin - 1),
                  extentOf(figure, sizes, framing, nodes));
}

Framing frameNodes(const Figure& figure, const NodeSizes& sizes, const NodeSet& nodes, ImVec2 size,
                   ImVec2 scale) {
  const ImVec2 room(std::max(size.x - (2 * kFollowMargin), 1.0F),
                    std::max(size.y - (2 * kFollowMargin), 1.0F));
  Framing framing{{scale, positionOf(*figure.diagram, nodes.front())}, kLeastDetail};
  Camera& camera = framing.camera;
  Rect extent = extentOf(figure, sizes, framing, nodes);
  camera.scale *= std::min({1.0F, room.x / extent.width, room.y / extent.height});
  // That would do for dots. Larger nodes need more room, and shrink by steps as the camera pulls back.
  for (int round = 0; round < 16; ++round) {
    if (round > 0) camera.scale *= 0.9F;
    framing.detail = detailFor(figure, sizes, camera);
    extent = extentOf(figure, sizes, framing, nodes);
    if (extent.width <= room.x && extent.height <= room.y) break;
  }
  // The nodes go to the middle, unless that would show emptiness on one side and hide nodes on the other.
  const Rect whole = extentOf(figure, sizes, framing, allShapes(*figure.diagram))
                         .inset(-2 * kFollowMargin, -2 * kFollowMargin);
  const auto start = [](float middle, float window, float low, float high) {
    return high - low <= window ? (low + high - window) / 2
                                : std::clamp(middle - (window / 2), low, std::max(low, high - window));
  };
  camera.origin = camera.toModel({start(centreOf(extent).x, size.x, whole.x, whole.right()),
                                  start(centreOf(extent).y, size.y, whole.y, whole.bottom())});
  return framing;
}

}  // namespace bayesball::ui
