#pragma once

#include <optional>
#include <vector>

#include "core/model/likelihoods.h"
#include "core/scene/narrator.h"
#include "core/scene/scene.h"
#include "core/views/kit/session.h"

// Uncertain evidence in Beliefs and Marginalize: how the reader gives it, and its two readings side by side.
// The last likelihood of the question is the one in hand, and the one that Jeffrey's rule is applied to.
namespace bayesball {

/// Writes the likelihoods into the document's own question, without that of `except`. For an action that goes
/// on to write `evidence`, after which the model's question no longer supplies them.
void keepLikelihoods(Document& document, NodeId except);

/// Gives the node a likelihood that favours the state it is observed in, or else "yes", in place of its
/// finding or setting. One that it has already comes into hand. `pinned` goes into the question too.
Action makeUncertain(NodeId node, Params pinned);
bool canBeUncertain(const Network& network, NodeId node);
/// Adds that action to each variable's menu in the scene's blank for evidence.
void offerUncertainty(Scene& scene, const Network& network, const Narrator& words,
                      const Likelihoods& likelihoods, const Params& pinned);

/// What the numbers of the last likelihood do to a question, read in each of the two ways.
struct Readings {
  std::vector<double> before;    ///< Its variable, given all the other evidence.
  Likelihood equivalent;         ///< What does as Jeffrey's rule does.
  NodeSet targets;               ///< None where only the variable itself is to be shown.
  std::vector<double> weighed;   ///< The targets' joint posterior, with the numbers as likelihoods,
  std::vector<double> believed;  ///< and by Jeffrey's rule.
};

/// The panel "uncertain": the weights, to slide or to type, with the readings beside them or why there are
/// none.
Panel uncertainPanel(const Network& network, const Narrator& words, const Likelihoods& likelihoods,
                     const std::optional<Result<Readings>>& readings);

/// "The likelihood of A rules out A = no.", for each of these nodes that has one with a weight of 0.
Text ruledOutBy(const Narrator& words, const Likelihoods& likelihoods, const NodeSet& nodes);

}  // namespace bayesball
