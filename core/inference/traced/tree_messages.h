#pragma once

#include <cstddef>
#include <vector>

#include "core/base/error.h"
#include "core/inference/traced/factor_graph.h"

// Sum-product and max-sum on a factor graph without loops (Bishop 2006, sections 8.4.4 and 8.4.5), as a
// trace. The messages go from the leaves to a root and back, once each, so the time is linear in the size of
// the tables. They are never normalised: in a Bayesian network, each is a probability of the evidence behind
// it.
namespace bayesball {

struct MessageTrace {
  Reduction reduction = Reduction::Sum;
  NodeSet roots;  ///< A variable of each connected part, the chosen one first.
  /// The messages in the order of sending. The first half go to the roots; the second half retrace them.
  std::vector<int> order;
  /// The nodes round one loop, if the graph has any. `order` then keeps to a spanning forest, and is no
  /// schedule.
  NodeSet loop;
  std::vector<Logs> values;  ///< By message.
  std::size_t sent = 0;      ///< How many of `order` have their values.
};

/// The order alone, which needs no tables. `root` must be one of the graph's variables.
MessageTrace scheduleMessages(const FactorGraph& graph, NodeId root, Reduction reduction = Reduction::Sum);
/// Works out the next messages, for about `work` operations. True once all are sent.
bool sendMessages(const FactorGraph& graph, MessageTrace& trace, std::size_t work);
/// Both, for a graph that has its numbers and no loop. Gives `noNumbers`, or refuses a loop or impossible
/// evidence. A variable's belief is then `probabilitiesOf(productAt(graph, variable, trace.values))`.
Result<MessageTrace> passMessages(const Network& network, const FactorGraph& graph, NodeId root,
                                  Reduction reduction = Reduction::Sum);

/// ln of the sum, or the maximum, of the product of all factors over the joint states that agree with the
/// evidence.
double logTotalOf(const FactorGraph& graph, const MessageTrace& trace);

/// By message: whether the rule "send once you have heard from all the others" ever lets it go. Without
/// loops, all.
std::vector<bool> sendableMessages(const FactorGraph& graph);

/// One step of the walk back: at a root, or across a factor one of whose variables is settled.
struct BackPointer {
  NodeId node = kNoNode;  ///< That root or factor.
  int message = -1;       ///< From the factor to the settled variable: the one whose maximum is read.
  std::size_t cell = 0;   ///< The root's state, or the factor's cell.
  Evidence chosen;        ///< The states that this settles.
  Evidence rival;         ///< Other states of the same variables that are as good, in a tie.
};

struct BestStates {
  std::vector<BackPointer> steps;  ///< Without the factors that have nothing left to settle.
  std::vector<int> states;         ///< By node of the network.
  bool tied = false;
};

/// Follows max-sum's messages from the roots. Each choice is made given those before it, so the states fit
/// together even where there are ties, as each variable's own best state need not. With loops it is only a
/// guess.
BestStates followPointers(const FactorGraph& graph, const MessageTrace& trace);

}  // namespace bayesball
