#pragma once

#include <optional>
#include <vector>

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

  /// Negative inside.
  float distanceTo(ImVec2 point) const;
};

struct EdgePath {
  EdgeMark mark;
  std::vector<ImVec2> points;  ///< From outline to outline; bent if a node lies in the way.
};

struct PlacedText {
  Box box;
  ImVec2 at;
};

/// Where the ball meets the node that it rolls to.
struct BallRoute {
  std::vector<ImVec2> points;  ///< From the centre of the node that it leaves, up to where it touches.
  ImVec2 rest;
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

  Rect beliefRow(NodeId node, std::size_t state) const;
};

/// Without labels beside the nodes.
Drawing drawingOf(const Figure& figure, const NodeSizes& sizes, const Detail& detail,
                  const std::vector<ImVec2>& centres, Language language);
/// Puts each label and caption on the clearest side of its node, inside `bounds`; leaves out what has no
/// room.
void placeLabels(Drawing& drawing, Rect bounds, Language language, bool namesOnly = false);
Drawing thumbnailOf(const Figure& figure, ImVec2 size, Language language);

/// The point `fraction` of the way along a line.
ImVec2 along(const std::vector<ImVec2>& points, float fraction);
ImVec2 unit(ImVec2 vector);

/// What changes from frame to frame.
struct Motion {
  float phase = 1;                  ///< Of the ball's move, from 0 to 1.
  std::optional<ImVec2> ballStart;  ///< Where it rested, if it rolls on from there.
  const std::vector<std::vector<float>>* barLengths = nullptr;  ///< By node, on their way to the figure's.
  NodeId hovered = kNoNode;
  NodeId found = kNoNode;
};
void paintDrawing(Painter& paint, const Drawing& drawing, ImVec2 offset, const Motion& motion);

}  // namespace bayesball::ui
