#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/model/factor.h"

// All arithmetic on tables, for the elimination that teaches and for the junction tree alike.
namespace bayesball {

/// Σ ∏ `factors`, with the variables of `fixed` held at their states and every other variable outside `scope`
/// summed out. The result has the variables of `scope` in that order; each must occur in some factor and not
/// in `fixed`. So this is multiplication, summing out, restriction and reordering. Check the size first.
Factor sumProduct(std::span<const Factor* const> factors, const NodeSet& scope, const Evidence& fixed = {});

}  // namespace bayesball
