#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/error.h"
#include "core/model/network.h"

namespace bayesball {

enum class SamplingMethod : std::uint8_t {
  /// Draws each variable from its row, parents first. It takes no notice of the evidence.
  Ancestral,
  /// The same, but throws out a sample as soon as it disagrees with a finding.
  Rejection,
  /// Holds the findings fixed, and weighs a sample by their probability given their parents there (Fung and
  /// Chang 1989; Shachter and Peot 1989).
  LikelihoodWeighting,
  /// One chain, which draws each unobserved variable in turn given all the others (Geman and Geman 1984). A
  /// sample is its state after one such sweep, and none is discarded. The only method for a Markov field.
  Gibbs,
};

struct SamplingQuestion {
  SamplingMethod method = SamplingMethod::LikelihoodWeighting;
  NodeSet targets;
  Evidence evidence;
  int samples = 0;
  std::uint64_t seed = 1;
  bool keepsCheckpoints = false;

  /// So many of the first samples are drawn slowly and kept as a trace, and more while `typed` lasts.
  int traced = 0;
  /// Random numbers from 0 to 1, which the draws use up before any seeded one.
  std::vector<double> typed;
  /// Gibbs: states to start in. The other variables start in seeded states that are possible with them.
  /// Otherwise, for `traceSamples` alone: states that the first sample is given, with no draw.
  Evidence start;
  /// The variables that a sweep or a traced sample takes first. Except for Gibbs, each must follow its
  /// parents.
  NodeSet order;
  /// A traced draw lays its row out from the last state to the first.
  bool lastStateFirst = false;
};

/// Why nothing can be drawn, if so:
///   InvalidModel     a target or a finding lacks numbers; or a field is asked for another method than Gibbs
///   InvalidQuestion  two findings give one variable different states
std::optional<Error> faultInSampling(const Network& network, const SamplingQuestion& question);

/// The nodes that have numbers: those of `first`, and then the others, parents first.
NodeSet samplingOrder(const Network& network, const NodeSet& first = {});

inline constexpr int kNoState = -1;
/// By node: the state that `findings` give it, or `kNoState`.
std::vector<int> statesByNode(const Network& network, const Evidence& findings);

}  // namespace bayesball
