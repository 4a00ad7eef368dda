#pragma once

#include <functional>
#include <optional>

#include "core/base/error.h"
#include "core/model/likelihoods.h"
#include "core/scene/narrator.h"
#include "core/views/kit/view.h"

namespace bayesball {

/// The question of the views that compute every belief and show one closely.
struct Focus {
  Evidence evidence;        ///< Without fixed parameters, whose values are known anyway.
  NodeId node = kNoNode;    ///< `kNoNode` only in an empty model.
  Evidence settings;        ///< What an intervention sets. `readFocus` leaves it empty.
  Likelihoods likelihoods;  ///< It leaves these empty too.
};

/// From the keys `evidence`, and `node` or else `targets`. With neither, the node is a hidden one with many
/// parents.
Result<Focus> readFocus(const Network& network, const Params& question);
/// From the key `do`. Refuses a model that cannot be read as causes, unless the key is empty.
Result<Evidence> readSettings(const Network& network, const Params& question);
/// The focus's keys once `node` is observed in this state, or with none, released.
Params withFinding(const Network& network, Focus focus, NodeId node, std::optional<int> state);
/// The same once `node` is set by intervention.
Params withSetting(const Network& network, Focus focus, NodeId node, std::optional<int> state);

/// Whether the node has states to be set to, in a model that can be read as causes.
bool canBeSet(const Network& network, NodeId node);
bool anyCanBeSet(const Network& network);
/// do(T = A), or nothing where nothing is set.
Formula doingOf(const Narrator& words, const Evidence& settings);
/// What stands for the uncertain evidence in a probability: λ with the variable below, for each. Or nothing.
Formula reportsOf(const Narrator& words, const Likelihoods& likelihoods);
/// The findings, and then those.
Formula evidenceOf(const Narrator& words, const Focus& focus);
/// Where a click takes a node of `findings`: round its states, starting from "yes", and at last to none.
std::optional<int> nextState(const Network& network, const Evidence& findings, NodeId node);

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
  /// Null in a view without interventions.
  std::function<Action(NodeId, std::optional<int>)> set;
  bool setting = false;  ///< Whether a click on a node sets it.

  /// Gives the scene the question P(node | do(settings), evidence), as text and as its own control.
  void pose(Scene& scene) const;
  void click(Session& session, NodeId node) const;
};

}  // namespace bayesball
