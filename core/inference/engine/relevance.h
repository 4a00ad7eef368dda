#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/inference/engine/task.h"
#include "core/model/network.h"
#include "core/model/selection.h"

// What of a network bears on a question, found before any tree is built. In a Bayesian network only the
// ancestors of the targets and of the evidence matter: the other nodes are barren (Shachter 1986). Of their
// states, only those matter that the zeros of the tables leave possible, which one pass of constraint
// propagation from parents to children narrows down. A variable with one possible state drops out of every
// scope. The time is linear in nodes, edges and states, plus a pass over some of the tables that hold a zero.
namespace bayesball {

class Relevance {
 public:
  static constexpr int kUnobserved = -1;

  Task analyse(const Network& network, const NodeSet& targets, const Evidence& evidence, Effort& effort);

  /// A relevant node without numbers, or `kNoNode`. If there is one, nothing else is known.
  NodeId missing() const { return missing_; }
  /// A finding has probability zero given its ancestors' findings. If so, nothing else is known.
  bool contradicted() const { return contradicted_; }

  /// Parents before children.
  const NodeSet& nodes() const { return nodes_; }
  bool observed(NodeId node) const { return facts_[node].observed != kUnobserved; }
  /// Its parents' possible states allow it only one. So its table is all ones, and observing it says nothing.
  bool certain(NodeId node) const { return facts_[node].certain; }
  std::span<const int> possibleStates(NodeId node) const {
    return std::span(states_).subspan(facts_[node].start, facts_[node].count);
  }

 private:
  struct NodeFacts {
    int observed = kUnobserved;
    int start = 0;  ///< Of its possible states in `states_`.
    int count = 0;
    std::uint32_t parentsSeen = 0;
    bool reached = false;
    bool certain = false;
  };

  void addAncestors(const Network& network, NodeId node);
  /// Its parents must have been pruned. Returns the effort.
  std::size_t pruneStates(const Network& network, NodeId node);

  NodeSet nodes_;
  std::vector<NodeFacts> facts_;
  std::vector<int> states_;
  std::vector<int> firstStates_;  ///< By node: its first possible state, once it is pruned; until then 0.
  NodeId missing_ = kNoNode;
  bool contradicted_ = false;
  NodeSet stack_;
  Selection selection_;
};

}  // namespace bayesball
