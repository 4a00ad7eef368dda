#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/network.h"

// Shapes and the links between them: all that the canvas and the exports know of a graph. A network is one
// thing that can be drawn so; a junction tree is another. A link may join any two shapes, in cycles too.
namespace bayesball {

enum class Outline : std::uint8_t {
  Round,  ///< A circle, drawn out to a pill by a long name.
  Square,
  Diamond,
  Dot,    ///< Small and solid, with its name beside it.
  Block,  ///< The same but square, as a factor is drawn.
};

struct Shape {
  std::string name;  ///< Unique in its diagram.
  Label label;
  Point at;
  Outline outline = Outline::Round;
  bool dashed = false;
  bool nameless = false;  ///< Its name is only a handle, so exports draw it small and empty.
  /// The key of a message that says in words what the outline stands for, or nothing.
  std::string_view meaning;
  /// What it is drawn as while it stands for something else, as a node does for the factor that it has left.
  std::string alias;
  /// The shown names of the shapes that it comes from when it is new: one that unrolls, several that gather.
  std::vector<std::string> from;

  const std::string& shownName() const { return alias.empty() ? name : alias; }
  bool isSolid() const { return outline == Outline::Dot || outline == Outline::Block; }
};

struct Link {
  Edge ends;
  bool arrow = true;
};

struct Diagram {
  Label title;
  std::vector<Shape> shapes;  ///< A `NodeId` is a place in this list.
  std::vector<Link> links;
  std::vector<Plate> plates;
  /// The network that it draws node for node, if any. Dragging a shape then moves that network's node.
  std::shared_ptr<const Network> model;

  int size() const { return static_cast<int>(shapes.size()); }
  const std::string& name(NodeId node) const { return shapes[node].name; }
};

/// In the usual notation: a parameter is a dot, a latent node is dashed, and a selected one is square.
Diagram diagramOf(std::shared_ptr<const Network> network);

std::optional<NodeId> findShape(const Diagram& diagram, std::string_view name);
NodeSet allShapes(const Diagram& diagram);

}  // namespace bayesball
