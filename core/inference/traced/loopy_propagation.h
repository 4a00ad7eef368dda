#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/base/error.h"
#include "core/inference/traced/factor_graph.h"

// Loopy belief propagation (Murphy, Weiss and Jordan 1999). Every message starts as 1. In a round, all
// variables send, and then all factors; each message is normalised. Without loops this reaches the exact
// beliefs. With loops it may settle on wrong ones, or never settle.
namespace bayesball {

/// Beliefs have settled once a round moves none of them, and no message, by this much.
inline constexpr double kSettledChange = 1e-9;

struct LoopyOptions {
  Reduction reduction = Reduction::Sum;
  int mostRounds = 200;
  /// From 0 up to, but not including, 1: a factor sends oldᵈ × new¹⁻ᵈ, which has the same fixed points.
  double damping = 0;
};

class LoopyPropagation {
 public:
  enum class Outcome : std::uint8_t {
    Running,
    Settled,
    Unsettled,  ///< The rounds ran out.
    NoMass,     ///< A belief is 0 in every state, which proves the evidence impossible. Loops can hide that.
  };

  /// `graph` must have its numbers, and outlive this.
  LoopyPropagation(const FactorGraph& graph, LoopyOptions options);

  /// Goes on for about `work` operations, or to the end of a round. True if a round has ended.
  bool work(std::size_t work);

  Outcome outcome() const { return outcome_; }
  int rounds() const { return rounds_; }
  /// The most that the last round moved a probability in a belief or a message.
  double change() const { return change_; }
  /// After the last round, by node of the network and then by state.
  const std::vector<std::vector<double>>& beliefs() const { return beliefs_; }
  /// By message. Between rounds, each sums to 1.
  const std::vector<Logs>& values() const { return values_; }

 private:
  void sendFromFactor(int message);
  void readBeliefs();

  const FactorGraph* graph_;
  LoopyOptions options_;
  std::vector<Logs> values_;
  std::vector<std::vector<double>> beliefs_;
  std::size_t next_ = 0;  ///< The message that this round has come to.
  int rounds_ = 0;
  double change_ = 0;
  Outcome outcome_ = Outcome::Running;
};

struct Propagated {
  /// By node, then by state. With `Reduction::Max` they are max-marginals, scaled to sum to 1.
  std::vector<std::vector<double>> beliefs;
  bool exact = false;    ///< The graph has no loop, so each message was sent once and `rounds` is 0.
  bool settled = false;  ///< True if `exact`.
  int rounds = 0;
};

/// Every belief by message passing, on any network or field. The errors are a missing table, tables past
/// `kMostMessageWork`, and impossible evidence; with loops the engine looks for that, where its budget
/// allows.
Result<Propagated> propagateBeliefs(const Network& network, const Evidence& evidence,
                                    LoopyOptions options = {});

}  // namespace bayesball
