#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/base/random.h"
#include "core/inference/engine/task.h"
#include "core/inference/sampling/conditionals.h"
#include "core/inference/sampling/possible_states.h"
#include "core/model/network.h"

namespace bayesball {

/// Measures how long a Gibbs chain remembers where it started. A chain that sits in one mode looks settled,
/// and its own samples say nothing of another mode. So other chains, the scouts, start far away and take the
/// same random numbers (after Johnson 1996). One that meets the chain would follow it for ever, and starts
/// afresh elsewhere. Until then it counts how far its tally has run ahead of the chain's, or fallen behind.
///
/// Each start puts one variable in a state that the chain is not in, and fits the others to it, nearest
/// first. Every state of every variable has its turn, so a mode is found even if few random starts would lead
/// there.
class Scouts {
 public:
  /// They follow the variables of `order`, which is that of a sweep. The first three must outlive this.
  Scouts(const Network& network, Conditionals& model, const PossibleStates& possible, NodeSet order,
         std::uint64_t seed);

  /// Sends out scouts in place of those that have finished. `chain` is its state, by node.
  Task send(const std::vector<int>& chain, Effort& effort);
  /// Repeats the sweep that took the chain to its state, with the same `numbers`, which are by node.
  Task follow(const std::vector<int>& chain, const std::vector<double>& numbers, Effort& effort);

  /// The most samples by which a scout's count of this state has differed from the chain's.
  int widestGap(NodeId node, int state) const { return widestGaps_[starts_[node] + state]; }

 private:
  struct Scout {
    std::vector<int> states;  ///< By node. Empty while it is not out.
    std::vector<int> gaps;    ///< Like `widestGaps_`, with a sign.
    int departedAt = 0;
  };

  void widen(Scout& scout, NodeId node, int state, int change);
  bool haveMet(const Scout& one, const Scout& other) const;

  const Network* network_;
  Conditionals* model_;
  const PossibleStates* possible_;
  NodeSet order_;
  Random random_;
  Evidence departures_;  ///< The states to start from, in turn.
  std::size_t nextDeparture_ = 0;
  std::size_t startsLeft_ = 0;
  int sweeps_ = 0;
  std::vector<Scout> scouts_;
  std::vector<int> starts_;  ///< By node: where its states are in `widestGaps_`.
  std::vector<int> widestGaps_;
};

}  // namespace bayesball
