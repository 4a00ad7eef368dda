#pragma once

#include "core/model/network.h"

namespace bayesball {

/// Gives a position to every node that lacks one. Moves no other, unless positions coincide.
void placeNodes(Network& network);
/// Lays the whole network out afresh.
void tidyLayout(Network& network);

}  // namespace bayesball
