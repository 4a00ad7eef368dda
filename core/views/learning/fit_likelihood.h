#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/learning/fitting.h"
#include "core/scene/narrator.h"
#include "core/scene/scene.h"

// How the likelihood of complete data splits by family.
namespace bayesball {

enum class LikelihoodStage : std::uint8_t {
  OverRows,    ///< A product of the joint, once for each row.
  Factorized,  ///< Each joint is a product of entries.
  ByFamily,    ///< The same factors, gathered by their table.
  ByCell,      ///< In one family, equal factors are a power, and its logarithm a sum.
};

struct LikelihoodStory {
  const FittedNetwork& fit;
  const Dataset& data;  ///< Column i is node i, and no cell is missing.
  const Narrator& words;
  NodeId node;    ///< The chosen family.
  NodeId picked;  ///< The family whose term was clicked, or `kNoNode`.
};

/// The node of a term that can be picked, or `kNoNode`.
NodeId pickedFamily(const Network& network, std::string_view pick);
/// Every line up to this stage.
Derivation likelihoodDerivation(const LikelihoodStory& story, LikelihoodStage stage);
/// The first rows, with a column for each node: their states, and then the entries that these look up. It
/// multiplies across to each row's probability, and at `ByFamily` down to each family's likelihood.
Table likelihoodGrid(const LikelihoodStory& story, LikelihoodStage stage);

}  // namespace bayesball
