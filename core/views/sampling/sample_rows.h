#pragma once

#include <vector>

#include "core/scene/scene.h"
#include "core/views/sampling/sample_story.h"

// What one draw is made from, and where its number fell.
namespace bayesball {

/// P(W | S = no, R = yes)
Formula rowTerm(const SampleStory& story, NodeId node, const Evidence& condition);
/// A table's term, which stands for its entry at `states`, but for any state of `open`: P(w | s, r). CS188's
/// capitals would name the whole table, so there the states are written: P(+w | +s, R).
Formula entryTerm(const SampleStory& story, NodeId node, const std::vector<int>& states,
                  NodeId open = kNoNode);
/// The node's table, with the row of its parents' `states` lit. Once `fallen`, the state's cell is chosen.
Tables rowTable(const SampleStory& story, const Draw& draw, std::vector<int> states, bool fallen);

/// Gibbs: the other variables of the draw's factors, but for fixed parameters.
NodeSet blanketOf(const SampleStory& story, const Draw& draw);
/// Gibbs: P(r | the rest) ∝ P(r | c) P(w | s, r)
Equation fullConditional(const SampleStory& story, const Draw& draw, const std::vector<int>& states);
/// Gibbs: for each state those factors, their product, and its share.
Tables conditionalTable(const SampleStory& story, const Draw& draw, const std::vector<int>& states,
                        bool fallen);

/// Its parts come from the bars of either table.
Lottery lotteryOf(const SampleStory& story, const Draw& draw, int sample);
/// 0.2 ≤ 0.31 < 1, for a draw that has a number.
Formula intervalOf(const SampleStory& story, const Draw& draw);
/// The draws from `first` up to `end`, a row each. Where samples are weighed, a finding has its factor.
Tables drawsTable(const SampleStory& story, const TracedSample& sample, int first, int end);

}  // namespace bayesball
