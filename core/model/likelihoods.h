#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/model/network.h"

// Uncertain evidence as likelihoods, or virtual evidence (Pearl 1988). Something was reported that depends on
// X alone, and λ(x) is in proportion to the chance of that report in the state x:
//
//   P(v | e, λ) ∝ P(v, e) ∏ λ(x)
//
// A question writes it as Alarm=(yes: 0.8, no: 0.2); see formats/likelihood_notation.h. For the same numbers
// as a new belief, see inference/traced/jeffrey.h.
namespace bayesball {

struct Likelihood {
  NodeId variable = kNoNode;
  std::vector<double> weights;  ///< By state. Only their ratios bear on a posterior.
  bool operator==(const Likelihood&) const = default;
};
using Likelihoods = std::vector<Likelihood>;

/// The least that a weight above 0 may be, as a share of the largest. Much less would round to "impossible".
inline constexpr double kLeastWeightShare = 1e-300;

NodeSet variablesOf(const Likelihoods& likelihoods);
/// Null if the node has none.
const Likelihood* findLikelihood(const Likelihoods& likelihoods, NodeId node);

/// The same ratios, with weights that can be read as the chance of the report in each state. Where one is
/// above 1, that variable's are scaled to sum to 1; the others stay as they are.
Likelihoods asChances(Likelihoods likelihoods);
/// The weights scaled to sum to 1.
std::vector<double> sharesOf(std::vector<double> weights);

/// What is wrong, if anything. A variable must be one that could be observed, and comes once, and in neither
/// `evidence` nor `settings`. Each of its states has a finite weight of 0 or more, and not all are 0.
/// NaN stands for a state that was left out.
std::optional<Error> faultInLikelihoods(const Network& network, const Likelihoods& likelihoods,
                                        const Evidence& evidence = {}, const Evidence& settings = {});

/// A question with likelihoods as one with findings alone, which any engine or sampler takes.
struct WithReports {
  /// The model with its own numbering, and then a **report** for each likelihood: a child of the variable, or
  /// its neighbour in a field, that is in its first state with the chance λ(x) / max λ. Unobserved, it
  /// changes nothing, not even Z.
  Network network;
  Evidence evidence;  ///< The findings, and then each report in its first state.
  NodeSet reported;   ///< The variable of each report.
  /// ∑ ln max λ. Add it to the logarithm of P(`evidence`) for that of ∑ P(v, e) ∏ λ(x), with λ as it was
  /// given.
  double logScale = 0;
};

/// For likelihoods without a fault. Intervene first, and leave the reports out of the targets.
WithReports withReports(Network network, const Likelihoods& likelihoods, Evidence evidence = {});
/// An engine's error about `question.network`, with each report among its nodes replaced by its variable.
Error inModelTerms(const WithReports& question, Error error);

/// "(yes: 0.8, no: 0.2)", with each number as `spell` writes it.
std::string writeWeights(const Variable& variable, const std::vector<double>& weights,
                         std::string (*spell)(double));

}  // namespace bayesball
