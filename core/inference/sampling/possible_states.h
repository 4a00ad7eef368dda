#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/base/random.h"
#include "core/inference/engine/task.h"
#include "core/inference/sampling/conditionals.h"
#include "core/model/network.h"

namespace bayesball {

/// The states that each variable may still take, narrowed by the zeros of the factors: a state goes if some
/// factor is 0 wherever it has that state (arc consistency; Mackworth 1977). A state that goes is impossible,
/// though one that stays need not be possible.
class PossibleStates {
 public:
  /// Both must outlive this. It begins with every state, and `settle` comes next.
  PossibleStates(const Network& network, const Conditionals& model);

  bool allows(NodeId node, int state) const { return allowed_[indexOf(node, state)] != 0; }
  int count(NodeId node) const { return counts_[node]; }
  /// Whether it allows every variable of the factor to be in these states, which are by axis.
  bool allows(const Factor& factor, const std::vector<int>& states) const;
  /// For the factor at this place of the model: whether it had a 0 among the allowed cells, when last looked
  /// at.
  bool hasZero(int place) const { return hasZero_[place] != 0; }
  /// A variable has no state left.
  bool isContradicted() const { return isContradicted_; }

  void remove(NodeId node, int state);
  void keepOnly(NodeId node, int state);
  /// Draws the consequences of what was removed.
  Task settle(Effort& effort);

  /// Tries to put the variables of `order`, in that order, into states that are possible together. A state is
  /// chosen by the best that each factor can still make of it, or if `evenly` with no regard to the numbers.
  /// A dead end leaves this contradicted; else the states are written to `states`.
  Task chooseStates(const NodeSet& order, bool evenly, Random& random, std::vector<int>& states,
                    Effort& effort);

 private:
  std::size_t indexOf(NodeId node, int state) const { return starts_[node] + state; }
  /// Sets `best_` for the factor's variables, and `hasZero_`.
  Task scan(int place, Effort& effort);

  const Network* network_;
  const Conditionals* model_;
  std::vector<int> starts_;  ///< By node: where its states are in `allowed_` and `best_`.
  std::vector<std::uint8_t> allowed_;
  std::vector<int> counts_;   ///< By node.
  std::vector<double> best_;  ///< The largest allowed cell with that state, in the factor last scanned.
  std::vector<std::uint8_t> hasZero_;  ///< By factor, as is the next.
  std::vector<std::uint8_t> isWaiting_;
  std::vector<int> waiting_;  ///< The factors to look at again.
  bool isContradicted_ = false;
};

/// Moves `states` on to the next cell of a table of these sizes. After the last, they are all 0 again.
void advanceCell(const std::vector<int>& sizes, std::vector<int>& states);

}  // namespace bayesball
