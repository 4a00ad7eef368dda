#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/scene/narrator.h"
#include "core/scene/scene.h"

namespace bayesball {

/// P(x | the rest) as a fraction in which the factors without x cancel. `network` and `narrator` must
/// outlive it.
class FullConditional {
 public:
  /// Stages of the derivation. Cancelling takes `cancellingSteps` of them, from `kFirstCancelled` on.
  static constexpr int kDefined = 0;
  static constexpr int kFactorized = 1;
  static constexpr int kPulledOut = 2;
  static constexpr int kFirstCancelled = 3;

  /// `scopes` are the variables of the joint's factors: in a directed model, families with the child last.
  FullConditional(const Network& network, const Narrator& narrator, NodeId node, std::vector<NodeSet> scopes);

  /// One for each factor that is written out, and one for all that are not.
  int cancellingSteps() const;
  /// The first stage at which only the factors that hold x are left.
  int remainingStage() const { return kFirstCancelled + cancellingSteps(); }

  /// For a stage before `remainingStage`.
  Text sentence(int stage) const;
  /// All lines so far; the last is the stage's own. A factor that is struck out is gone at the next stage.
  Derivation derivation(int stage, std::string_view pick) const;
  /// The scope of the factor that is picked, or else of the one that the stage cancels; or none.
  NodeSet litScope(int stage, std::string_view pick) const;
  /// P(x | the rest)
  Formula left() const;
  /// The factors that hold x, over their sum.
  Formula remainder() const;

 private:
  /// A factor stands both above and below the line, and each of the two has its own tag.
  enum class Side : std::uint8_t { Above, Below };
  enum class Part : std::uint8_t { All, Holding, Others };

  Formula term(int factor, Side side) const;
  Formula holdingProduct(Side side) const;
  /// In the joint's order, with "⋯" for those that are not written out. They can be chosen if there is a
  /// `pick`.
  Formula product(Part part, Side side, std::optional<std::string_view> pick = {}) const;
  Formula joint() const;
  Formula summed(Formula summand) const;
  Equation factorized(int stage, std::string_view pick) const;
  Formula cancelling(int stage) const;
  bool integrates() const;

  const Network* network_;
  const Narrator* narrator_;
  NodeId node_;
  std::vector<NodeSet> scopes_;
  std::vector<int> holding_;  ///< The factors that hold x, its own table first.
  std::vector<int> others_;
  int written_ = 0;    ///< How many of the others are written out.
  bool fits_ = false;  ///< The whole product is short enough to stand in a fraction.
};

}  // namespace bayesball
