#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "core/scene/catalogue.h"
#include "web/ui/graph/camera.h"
#include "web/ui/paint/painter.h"

namespace bayesball::ui {

struct NodeShape {
  Rect rect;
  float corner = 0;
  Box name;
  struct BeliefText {
    Box state;
    Box value;
  };
  std::vector<BeliefText> beliefs;  ///< Only where they show in full.
  bool nameIsCut = false;
  bool diamond = false;  ///< Its corners are at the middles of the sides of `rect`.

  /// Negative inside.
  float distanceTo(ImVec2 point) const;
};

struct EdgePath {
  EdgeMark mark;
  std::vector<ImVec2> points;  ///< From outline to outline; bent if a node lies in the way.
};

/// The line from a label to the outline of what it names.
struct Leader {
  ImVec2 from;
  ImVec2 to;
};

struct PlacedText {
  Box box;
  Rect rect;              ///< The text is in its middle.
  NodeId node = kNoNode;  ///< The one that it speaks of, if any.
  Tone tone = Tone::Plain;
  bool boxed = false;
  std::optional<Leader> leader;
  bool ofBall = false;
  bool onAnEdge = false;
  bool pointsOut = false;  ///< Its node is out of sight, and its leader is an arrow that shows the way.
};

/// The ball's move.
struct BallRoute {
  std::vector<ImVec2> wayIn;  ///< From where it waited, up to where it touches the node or rolls through it.
  /// From there, for each ball that it ends as: one for each edge that it goes on along, or else the one way
  /// back of a bounce. None where it ends at the node.
  std::vector<std::vector<ImVec2>> waysOn;
  ImVec2 rest;               ///< At the node.
  std::vector<ImVec2> sign;  ///< The turn of a bounce, or the bar of a stop.
  float radius = 0;
};

/// A figure in pixels. It refers to the figure, and is painted at any offset, so panning does not remake it.
struct Drawing {
  const Figure* figure = nullptr;
  Detail detail;
  std::vector<NodeShape> nodes;
  std::vector<EdgePath> edges;
  std::vector<Rect> plates;
  std::vector<PlacedText> labels;
  std::optional<BallRoute> ball;
  std::vector<ImVec2> waiting;  ///< Where the figure's waiting balls rest.
  std::vector<std::vector<ImVec2>>
      guides;  ///< Arrows beside the edges that show a ball's way in a still picture.

  float ballRadius() const;
  /// Half the length of the strokes across an edge that is cut.
  float cutReach() const { return std::clamp(0.46F * detail.radius, 5.0F, 17.0F); }
  /// How far from an edge the arrows of its messages run.
  float sentLane() const { return std::clamp(0.4F * detail.radius, 4.0F, 12.0F); }

  Rect beliefRow(NodeId node, std::size_t state) const;
};

/// Without labels beside the nodes.
Drawing drawingOf(const Figure& figure, const NodeSizes& sizes, const Detail& detail,
                  const std::vector<ImVec2>& centres, Language language);

struct LabelRules {
  Language language = Language::English;
  bool namesOnly = false;
  NodeId found = kNoNode;
};
/// Names the nodes of the question and of the step inside `bounds`, wherever the nodes are, and then as many
/// others as have room. No label can be taken for another node's.
void placeLabels(Drawing& drawing, Rect bounds, const LabelRules& rules);
/// How badly the nodes' own labels fit around them in a window of this size; 0 if each stands clear beside
/// its node.
int labelTrouble(const Figure& figure, const NodeSizes& sizes, const Framing& framing, ImVec2 size,
                 Language language);
Drawing thumbnailOf(const Figure& figure, ImVec2 size, Language language);
/// Smaller still, and without names.
Drawing emblemOf(const Figure& figure, ImVec2 size, Language language);

/// The ball's move and the waiting balls, once the edges are drawn.
void addBalls(Drawing& drawing);
void addGuides(Drawing& drawing);

/// What is shown besides the figure's own marks.
struct Highlights {
  NodeId hovered = kNoNode;
  NodeId found = kNoNode;
  /// By node, from 0 to 1: how long its beliefs wait before they change. May be empty.
  std::span<const float> delays;
  Tag round = 0;  ///< A ball rolls again whenever this changes.
};
void paintDrawing(Painter& paint, const Drawing& drawing, ImVec2 offset, const Highlights& highlights);
void paintBalls(Painter& paint, const Drawing& drawing, ImVec2 offset, Tag round);

ImVec2 onCurve(ImVec2 from, ImVec2 control, ImVec2 to, float t);

}  // namespace bayesball::ui
