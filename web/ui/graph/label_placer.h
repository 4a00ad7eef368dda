#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "web/ui/graph/drawing.h"

// Where a label goes. It stands bare beside what it names only if nothing else is nearly as close; otherwise
// it is boxed, and a leader line joins the two.
namespace bayesball::ui {

/// How much a label may get in the way before it is left out.
enum class Need : std::uint8_t {
  Spare,   ///< Beside its node, or a short way off.
  Wanted,  ///< Anywhere that a leader reaches without touching another node.
  Vital,   ///< If it must, over nodes that have no label.
};

struct LabelRequest {
  NodeShape anchor;                ///< What the label names: a node, the ball, or a point.
  NodeId node = kNoNode;           ///< The node that it may be taken to speak of.
  const EdgePath* edge = nullptr;  ///< Or the edge, which it may lie on.
  Need need = Need::Spare;
  Tone tone = Tone::Plain;
  bool boxed = false;                     ///< Even without a leader.
  bool haloed = false;                    ///< A ring or a bar lies just outside the anchor.
  bool pointsOut = false;                 ///< The anchor is on the border, on the way to a node out of sight.
  std::vector<std::vector<Box>> choices;  ///< Sets of lines, the fullest first.
};

class LabelPlacer {
 public:
  /// No label will cover a node of `spared`.
  LabelPlacer(Drawing& drawing, Rect bounds, const NodeSet& spared);

  /// Adds the label to the drawing where it is least in the way, unless it has no room.
  void place(const LabelRequest& request);
  /// A clear point on the border, as near as can be to where the way to `target` leaves it.
  ImVec2 exitTowards(ImVec2 target) const;

 private:
  struct Spot {
    Rect rect;
    std::optional<Leader> leader;
    float lean = 0.5F;  ///< How its lines are aligned: 0 to the left, 1 to the right.
    float cost = 0;
  };
  struct Stretch {
    ImVec2 from;
    ImVec2 to;
    const EdgePath* edge = nullptr;
  };

  std::optional<Spot> beside(const LabelRequest& request, ImVec2 size, float limit) const;
  std::optional<Spot> atEndOfLeader(const LabelRequest& request, ImVec2 size, float limit) const;
  void stepOutOfPlates(Rect& rect, float direction) const;
  bool isFree(const Rect& rect, bool boxed) const;
  float costOfNodes(const Spot& spot, const LabelRequest& request) const;
  float costOfLeader(const Leader& leader, const LabelRequest& request) const;
  float costOfLines(const Rect& rect, const LabelRequest& request) const;

  Drawing* drawing_;
  Rect bounds_;
  NodeSet inSight_;
  std::vector<bool> spared_;
  std::vector<Stretch> stretches_;  ///< Of the edges in sight.
  std::optional<Rect> ball_;
  std::vector<Rect> waiting_;  ///< The other balls.
};

}  // namespace bayesball::ui
