#pragma once

#include <imgui.h>

#include <vector>

#include "core/scene/figure.h"
#include "web/ui/paint/box.h"

// How large a graph is drawn, and in how much detail.
namespace bayesball::ui {

/// From a model's positions to pixels. The axes have their own scales, so that a drawing fills its card.
struct Camera {
  ImVec2 scale{1, 1};
  Point origin;  ///< The position that is drawn at (0, 0).

  ImVec2 toScreen(Point point) const;
  Point toModel(ImVec2 at) const;
};

struct Detail {
  float radius = 0;   ///< Of a node whose name is a letter.
  float text = 0;     ///< The size of that letter; 0 where nodes are dots, too small to hold a name.
  float beliefs = 0;  ///< The width of a node that shows its beliefs in full; 0 for a thin bar instead.

  float figures = 12;  ///< The size of their figures.

  float beliefRow() const { return figures + (beliefs > 120 ? (figures > 12 ? 6.0F : 9.0F) : 5.0F); }
  float beliefTitle() const { return figures > 12 ? 29 : beliefRow() + 4; }
  /// The size of a label beside a node.
  float label() const;
};

/// The radius past which only the nodes of a small graph grow.
inline constexpr float kUsualRadius = 30;

/// The name as it stands in its node.
Box nameBox(const Shape& drawn, const Detail& detail);

/// The sizes of a figure's nodes at any level of detail.
class NodeSizes {
 public:
  explicit NodeSizes(const Figure& figure);

  /// Half the node's width and height.
  ImVec2 half(NodeId node, const Detail& detail) const;
  bool hasWords() const { return hasWords_; }
  bool hasBeliefs() const { return hasBeliefs_; }
  /// Whether large figures would leave room for the name of every state.
  bool holdsStates(const Detail& detail) const;

 private:
  struct Size {
    float name = 0;  ///< Its width in ems.
    bool word = false;
    Outline outline = Outline::Round;
    int bars = 0;
  };
  std::vector<Size> sizes_;
  float longestState_ = 0;  ///< In ems.
  bool hasWords_ = false;
  bool hasBeliefs_ = false;
};

struct Framing {
  Camera camera;
  Detail detail;
};

/// The most detail at which the whole figure fits in `size` with its nodes apart, keeping `margin` clear.
Framing fitFigure(const Figure& figure, const NodeSizes& sizes, ImVec2 size, ImVec2 margin,
                  float largestRadius);
/// The most detail at which the nodes stay apart under this camera.
Detail detailFor(const Figure& figure, const NodeSizes& sizes, const Camera& camera);

/// The pixels that these nodes cover. There is at least one.
Rect extentOf(const Figure& figure, const NodeSizes& sizes, const Framing& framing, const NodeSet& nodes);
/// Whether they lie in a window of this size, with some room around them.
bool shows(const Figure& figure, const NodeSizes& sizes, const Framing& framing, const NodeSet& nodes,
           ImVec2 size);
/// A view of these nodes at `scale`, or at the nearest smaller one that shows them all.
Framing frameNodes(const Figure& figure, const NodeSizes& sizes, const NodeSet& nodes, ImVec2 size,
                   ImVec2 scale);

}  // namespace bayesball::ui
