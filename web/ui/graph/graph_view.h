#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "web/ui/blocks/piece.h"
#include "web/ui/graph/drawing.h"
#include "web/ui/graph/search.h"

namespace bayesball::ui {

struct GraphRules {
  bool clicks = true;  ///< A click on a node may change the question.
  bool drags = true;
  bool editing = false;
  double speed = 1;
};

/// The graph on screen: where the camera is, what is being dragged, how far the ball has rolled.
class GraphView {
 public:
  /// Graphs of more nodes than this get the tools for zooming and finding.
  static constexpr int kLargeGraph = 14;

  /// The graph of `shown`, in a window of this size. The piece refers to this view.
  Piece layOut(std::shared_ptr<const Shown> shown, const Presenter& presenter, ImVec2 size, GraphRules rules);
  /// Find, zoom, fit and focus. Empty for a small graph.
  Piece tools(const Shown& shown, Presenter& presenter, const Space& space);

 private:
  const Figure& figure() const { return near_ ? near_->figure : shown_->scene.figure; }
  NodeId inWhole(NodeId node) const { return near_ ? near_->nodes[node] : node; }
  Point positionOf(NodeId node) const;

  // graph_view.cpp
  void adopt(std::shared_ptr<const Shown> shown, bool refit);
  void fit();
  void zoom(float factor, ImVec2 about);
  void find(Presenter& presenter, std::string_view query);
  void redraw();
  Motion animate(Frame& frame);
  void draw(Frame& frame, ImVec2 origin);

  // graph_controls.cpp
  NodeId nodeAt(ImVec2 point, float slack) const;
  bool onSurface(Presenter& presenter, const Event& event);
  bool onNode(Presenter& presenter, NodeId node, const Event& event);
  bool onConnector(Presenter& presenter, NodeId node, const Event& event);
  void click(Presenter& presenter, NodeId node);
  void moveNode(NodeId node, ImVec2 centre);
  void dropNode(Presenter& presenter, NodeId node, std::string_view gesture);
  NodeId addControls(Frame& frame);
  void drawConnector(Frame& frame);

  std::shared_ptr<const Shown> shown_;
  GraphRules rules_;
  Language language_ = Language::English;
  ImVec2 size_;
  ImVec2 origin_;  ///< Of the window, in the last frame.
  int modelVersion_ = -1;

  std::optional<NodeSizes> sizes_;
  Framing framing_;
  ImVec2 pan_;  ///< Since the drawing was made.
  Drawing drawing_;
  bool stale_ = true;    ///< The drawing must be made again.
  bool zoomed_ = false;  ///< The student has moved the camera.
  bool pinned_ = false;  ///< The next change of positions is the student's own, so the camera stays.

  std::map<std::string, Point>
      moved_;  ///< Nodes being dragged, or dragged in a figure that is not the model.
  ImVec2 grip_;
  std::optional<ImVec2> connectorEnd_;
  std::string query_;
  std::string found_;  ///< The node last found or clicked.
  bool focused_ = false;
  std::optional<Neighbourhood> near_;

  std::optional<double> ballSince_;
  std::optional<ImVec2> ballStart_;
  std::vector<std::vector<float>> barLengths_;
  double lastFrame_ = 0;
};

}  // namespace bayesball::ui
