#pragma once

#include "core/views/kit/view.h"

// One question for all views. What the student asks in a view goes into the common question when they leave
// it, and the next view takes from there the keys that it declares:
//
//   targets, do, evidence, observed    the probability that is asked for
//   likelihoods                        its uncertain evidence, which is no part of `given`
//   from, to, given                    the statement; `given` is also what is adjusted for
//   exposure, outcome                  the effect
//   node                               the one variable in focus
//   notation
//   sampled-from, rows, missing,       the rows that are learned from; only the views that read a table share
//   unseen, seed                       these, so the seed is not that of any other view
//
// A line is absent from the common question until the student changes it, so until then each view opens on
// the model's own question. Once changed, the lines follow one another:
//
//   - The nodes that are observed become `given`, except those that the statement is about.
//   - A node that is taken out of `given` is released. One that is put there is observed only if it has no
//     states: for any other, a state would have to be made up, and would change the numbers unasked.
//   - `node` and `targets` follow each other, and a target that is observed is no longer asked about.
//   - The variables that are set become the exposure, and the targets the outcome. Another exposure ends the
//     intervention, again so that no state is made up, and another outcome becomes the target.
//   - A view of the effect makes the statement one from its exposure to its outcome. It releases no finding,
//     but one on a new outcome. While the statement is about other nodes, the view keeps its own set.
//
// A view is given no overlap that it would refuse, such as evidence on a variable that is set. What it is
// spared stays in the common question, until the student changes the question in that view.
namespace bayesball {

/// Whether the view is about an exposure and an outcome.
bool asksEffect(const View& view);

/// Whether the view takes evidence, but not the uncertain evidence that the question has.
bool leavesOutLikelihoods(const View& view, const Params& question);

/// Adds what `question` asks in `view` to `common`.
void contribute(Params& common, const View& view, const Params& question, const Network& model);

/// Brings the view's question into line with `common`, and drops what depended on the old one, such as an
/// order. Returns whether it now asks something else.
bool follow(Params& question, const View& view, const Params& common, const Network& model);

/// Gives a question that names no notation that of `source`, unless the view is the editor.
void followNotation(Params& question, const View& view, const Params& source);
/// Gives a view that reads a table those keys for its rows that its question does not name.
void followSource(Params& question, const View& view, const Params& common, const Network& model);
/// The part of `common` that holds for any other model, or for a changed copy of this one.
Params forAnyModel(Params common, bool isCopy = false);

}  // namespace bayesball
