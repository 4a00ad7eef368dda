#pragma once

#include <vector>

#include "core/model/network.h"

namespace bayesball {

/// For each column, the one of `nodes` whose name it abbreviates or spells out, as LVF does LVFAILURE, and
/// which has all its values as states; `kNoNode` unless exactly one could be meant. These are guesses, to be
/// shown to the user and never taken in silence.
NodeSet guessAbbreviated(const Network& network, const NodeSet& nodes,
                         const std::vector<const Variable*>& columns);

}  // namespace bayesball
