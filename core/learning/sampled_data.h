#pragma once

#include <cstddef>
#include <cstdint>

#include "core/base/error.h"
#include "core/model/dataset.h"

namespace bayesball {

struct SampleRecipe {
  std::size_t rows = 0;
  std::uint64_t seed = 0;
  double missing = 0;  ///< Each cell is blanked with this chance, whatever it holds.
  NodeSet hidden;      ///< Left out, like the latent and the fixed nodes.
  bool operator==(const SampleRecipe&) const = default;
};

/// Rows by ancestral sampling, with the columns in the order of the nodes. More rows add to the same first
/// ones, and blanking or hiding changes no other cell. `network` has arrows and tables, and no plate.
///   TooLarge         a variable has more states than a column can
///   InvalidQuestion  no variable is left to show
Result<Dataset> sampleData(const Network& network, const SampleRecipe& recipe);

}  // namespace bayesball
