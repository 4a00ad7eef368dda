#pragma once

#include "core/base/error.h"
#include "core/inference/engine/posterior.h"
#include "core/model/network.h"

// Why the engine does not answer, in the same words for sums and for maxima.
namespace bayesball {

/// The question needs the states or the table of `node`, which has none.
Error lackOfNumbers(const Network& network, NodeId node);
Error pastBudget(TreeSize size);

}  // namespace bayesball
