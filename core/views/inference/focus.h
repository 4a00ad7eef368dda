#pragma once

#include <functional>
#include <optional>

#include "core/base/error.h"
#include "core/scene/narrator.h"
#include "core/views/kit/view.h"

namespace bayesball {

/// The question of the views that compute every belief and show one closely.
struct Focus {
  Evidence evidence;      ///< Without fixed parameters, whose values are known anyway.
  NodeId node = kNoNode;  ///< `kNoNode` only in an empty model.
};

/// From the keys `evidence`, and `node` or else `targets`. With neither, the node is a hidden one with many
/// parents.
Result<Focus> readFocus(const Network& network, const Params& question);
/// Its keys once `node` is observed in this state, or with none, released.
Params withFinding(const Network& network, Focus focus, NodeId node, std::optional<int> state);

/// Which place of the question a click on a node fills.
inline constexpr Key kFocusModeKey{"mode", Key::Type::Choice, "ask|observe"};

/// The two ways in which a student changes the focus, from the question or on the graph.
struct FocusControls {
  const Network& network;
  const Narrator& words;
  const Focus& focus;
  bool observing = false;  ///< Whether a click on a node observes it.
  std::function<Action(NodeId)> choose;
  std::function<Action(NodeId, std::optional<int>)> observe;

  /// Gives the scene the question P(node | evidence), as text and as its own control.
  void pose(Scene& scene) const;
  /// While observing, clicks go round the states, starting from "yes", and end with the node released.
  void click(Session& session, NodeId node) const;
};

}  // namespace bayesball
