#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/scene/action.h"
#include "core/scene/diagram.h"
#include "core/scene/text.h"

namespace bayesball {

/// One bar of a chart, or of a node's beliefs.
struct Bar {
  Text label;
  double length = 0;  ///< From 0 to 1.
  double error = 0;   ///< Half the width of an error bar, on the same scale.
  Text value;
  Tone tone = Tone::Asked;
  bool selected = false;
  Action action;
  Tag from = 0;  ///< The cell whose bar it was in the step before.
};

struct NodeMark {
  Tone tone = Tone::Plain;   ///< The outline, and a tint inside.
  bool shaded = false;       ///< Observed, as textbooks draw it. Combines with any tone.
  bool faded = false;        ///< Dropped, summed out or pruned.
  bool ringed = false;       ///< A halo: reached by the ball, or lit by the pick.
  std::string caption;       ///< The role in a word or two, so that colour never stands alone: "observed".
  std::vector<Bar> bars;     ///< If any, the node is drawn as a box of beliefs.
  std::optional<Bar> gauge;  ///< One small bar with its value, under the node's label.
};

/// Marks a link of the diagram, in either direction; if there is none between the two nodes, adds one.
struct EdgeMark {
  Edge edge;
  Tone tone = Tone::Plain;
  bool trail = false;  ///< On a broad tinted band: the ball's trail, or a chosen path.
  bool faded = false;
  bool undirected = false;  ///< Without its arrowhead.
  bool dashed = false;
  bool cut = false;     ///< Removed by surgery: a ghost of itself, with two strokes of `tone` across it.
  std::string caption;  ///< A few characters at its middle.
  /// Small arrows beside it, for the messages that have passed along `edge` and against it.
  std::optional<Tone> forth;
  std::optional<Tone> back;
  Action action;            ///< If set, the edge can be clicked.
  std::string actionLabel;  ///< What that does, for assistive technology.
};

/// The ball's move in this step. The front end animates it, and rests at its end.
struct Ball {
  enum class Outcome : std::uint8_t {
    Passes,  ///< The node lets it through, whether or not there is anywhere to go.
    Bounces,
    Stops,  ///< The node blocks it. Only this is drawn with a red bar.
  };
  NodeId from = kNoNode;  ///< `kNoNode` when the ball is put down on `to`.
  NodeId to = kNoNode;
  Outcome outcome = Outcome::Passes;
  std::string caption;
  /// The neighbours of `to` that it goes on to. It splits into one ball for each, and they wait on those
  /// edges.
  NodeSet onward;
  NodeSet via;             ///< The nodes that it rolls through before `from`, where a move is a whole path.
  bool repeats = false;    ///< A ball has come this way before, so this one fades.
  bool isMessage = false;  ///< It carries numbers, and is drawn as a parcel.
};

/// A diagram with the marks of one step.
struct Figure {
  std::shared_ptr<const Diagram> diagram;  ///< Null where a scene has no graph.
  std::vector<NodeMark> nodes;             ///< One a shape.
  std::vector<EdgeMark> edges;
  std::optional<Ball> ball;
  std::vector<Edge> waiting;  ///< Balls from earlier splits, each at the start of the way that it will roll.
  NodeSet subject;            ///< What the step speaks of, the chief node first. See `subjectOf`.
  bool findChooses = false;   ///< A click only chooses what to look at, so finding a node counts as one.
};

/// With no marks.
Figure plainFigure(Diagram diagram);
/// Every node of `network` must have a position.
Figure plainFigure(std::shared_ptr<const Network> network);

/// The nodes to keep in sight, with their names: the ends of the ball's move, and the figure's `subject`, or
/// else the nodes that are lit.
NodeSet subjectOf(const Figure& figure);
/// The nodes of the question: those asked about, and then those observed.
NodeSet askedAndObserved(const Figure& figure);

/// Every edge to draw: the diagram's own, each with its last mark if it has one, and then the added ones.
std::vector<EdgeMark> drawnEdges(const Figure& figure);

}  // namespace bayesball
