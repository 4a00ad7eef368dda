#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "core/graph/paths.h"
#include "core/scene/narrator.h"
#include "core/scene/scene.h"

namespace bayesball {

/// a → e ← f → b. A long path is cut in the middle.
Formula pathFormula(const Network& network, const Narrator& narrator, const NodeSet& nodes,
                    bool undirected = false);
/// Puts the path on a band.
void drawPath(Figure& figure, const NodeSet& nodes, Tone tone);
/// The same for a figure whose edges all have their marks already, which it keeps.
void bandAlong(Figure& figure, const NodeSet& nodes);

/// The paths of one question, told no further than a step has earned.
struct PathStory {
  const Network& network;
  const Narrator& narrator;
  const PathList& list;
  /// Whether this node's type is told. Until then, nothing is said of it.
  std::function<bool(const InnerNode&)> typed;
  /// Whether it is told if this node blocks.
  std::function<bool(const InnerNode&)> judged;
  bool concluded = false;  ///< Whether all is told, with each path's verdict.

  /// The path that `pick` names, or null.
  const Path* picked(std::string_view pick) const;
  /// The one to explain when none is picked: in the end an open one if there is any. Null if there is no
  /// path.
  const Path* leading() const;
  /// The path, with what is known of each of its nodes.
  void draw(Figure& figure, const Path& path) const;
  Panel panel(std::string_view pick) const;
};

}  // namespace bayesball
