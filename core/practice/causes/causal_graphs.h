#pragma once

#include <span>
#include <string_view>

#include "core/practice/kit/kind.h"

// The graphs of problems about causes. Random graphs seldom hold an M or a front door, so each starts from a
// textbook's pattern and grows at random. What it grows may change the answer. Every draw is part of
// `kGeneratorVersion`.
namespace bayesball {

/// Arrows between these places, as in "gX gY XY". A capital other than X and Y makes the node hidden.
///
///       a   b   c
///   d   e f g h i
///   z   X   m   Y
///       k l n o p
using CausalSketch = std::string_view;

/// One of `patterns`, with further nodes up to the size, of which some are hidden if `mayHide`. No arrow
/// crosses another or comes near a node. Its own question names the exposure X and the outcome Y.
Network growCausalGraph(std::span<const CausalSketch> patterns, NetworkSize size, bool mayHide,
                        Random& random);

Mask latentIn(const Network& network);
/// Makes the question's x and y the network's own exposure and outcome, or else some observed cause and one
/// of its effects. False if there is none.
bool drawEffect(Draft& draft);

}  // namespace bayesball
