#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/model/network.h"

// A model of two slices is an ordinary network. The earlier slice holds the prior, and the later one holds
// the transition and the sensors, which repeat at every time. docs/reference/model-format.md has the rules.
namespace bayesball {

/// The algorithms work on the joint state of a slice, so the transition has the square of this in cells.
inline constexpr int kMostJointStates = 256;
inline constexpr int kMostSensors = 32;
/// The joint states of the sensors that have children, which are summed over where they have no finding.
inline constexpr int kMostInnerStates = 64;

/// One variable through time, as Rain is of Rain0 and Rain1.
struct Process {
  std::string name;  ///< Without its time, and unique.
  /// By slice: at least two, and more where the model is written out further. A sensor's first may be
  /// `kNoNode`.
  NodeSet nodes;

  NodeId earlier() const { return nodes[0]; }
  NodeId later() const { return nodes[1]; }
};

struct Slices {
  std::vector<Process> state;    ///< What an arrow carries from slice to slice, with its ancestors.
  std::vector<Process> sensors;  ///< The rest of the later slice, parents first. A Markov chain has none.
  int priorTime = 0;             ///< What the earlier slice is called: 1 for R1 and R2, and otherwise 0.
  bool startsObserved = false;   ///< The earlier slice has a sensor too, so the findings begin there.

  /// The time of the step of a sequence that has this index.
  int timeOf(int step) const { return priorTime + step + (startsObserved ? 0 : 1); }
  /// The state and then the sensors.
  std::vector<Process> all() const;
  /// What a finding without a name is of: the sensors that are not latent and have no children, or else the
  /// state.
  NodeSet observables(const Network& network) const;
  /// The process that has this node, in any slice.
  const Process& processOf(NodeId node) const;
};

/// `pairs` is "(Before, After), …". If it is absent the model's own question may give it, under `slices`;
/// failing that, or if it is empty, the names do. Fails with "slices.none" on a model that is not about time.
Result<Slices> readSlices(const Network& network, std::optional<std::string_view> pairs = {});

/// The pairs that the names suggest and an arrow joins, each variable once: a way out of an ambiguity.
std::vector<NodeSet> likelyPairs(const Network& network);

}  // namespace bayesball
