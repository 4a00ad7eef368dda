#pragma once

#include <cstdint>
#include <vector>

#include "core/inference/traced/chain_rule.h"
#include "core/scene/narrator.h"
#include "core/scene/scene.h"

// The steps from a joint to its factorization, and the lines that they write.
namespace bayesball {

struct ChainStep {
  enum class Phase : std::uint8_t { Joint, Split, Strike, Product, Count, Table };
  Phase phase = Phase::Joint;
  int place = 0;  ///< In the line, of the term that is split off or whose conditions are looked at.
};

/// A term is known by its index in the chain. Where the last variable is peeled off first, the terms are
/// written in the opposite order until the product is reached.
class ChainNotation {
 public:
  static constexpr int kMostTerms = 8;

  /// The first three must outlive it.
  ChainNotation(const Network& network, const Narrator& words, const ChainRule& chain, bool lastFirst);

  const NodeSet& order() const { return order_; }
  int termCount() const { return static_cast<int>(order_.size()); }
  bool lastFirst() const { return lastFirst_; }
  int termAt(int place) const { return lastFirst_ ? termCount() - 1 - place : place; }
  /// Up to and with the product.
  std::vector<ChainStep> steps() const;

  /// What is left of the joint when so many terms are split off.
  Formula rest(int splits) const;
  Formula fullTerm(int term) const;
  Formula keptTerm(int term) const;
  /// `picked` is the term to light, or −1.
  Derivation derivation(ChainStep step, int picked) const;

 private:
  Formula values(const NodeSet& nodes) const;
  Formula struckTerm(int term) const;
  Equation line(ChainStep step, int picked, bool newest) const;

  const Network* network_;
  const Narrator* words_;
  const ChainRule* chain_;
  NodeSet order_;
  bool lastFirst_;
};

}  // namespace bayesball
