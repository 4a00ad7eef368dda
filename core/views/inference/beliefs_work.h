#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/inference/sampling/sampler.h"
#include "core/model/likelihoods.h"
#include "core/views/kit/workspace.h"

namespace bayesball {

/// The beliefs given some findings, or why there are none.
struct ShownBeliefs {
  std::shared_ptr<const Network> model;  ///< With a report for each likelihood, after the model's own nodes.
  std::size_t ownNodes = 0;
  Evidence evidence;  ///< On that network.
  std::optional<Error> error;
  Estimate numbers;  ///< Exact if it has no samples.
  TreeSize treeSize;
};

/// `intervened`, but the very same network for as long as the model and the settings stay, because the engine
/// knows the tables that it has seen by their addresses.
Result<std::shared_ptr<const Network>> keptIntervention(std::shared_ptr<const Network> model,
                                                        const Evidence& settings, const Evidence& evidence,
                                                        Workspace* workspace);

/// Works out the beliefs given the first so many findings, when they are first wanted, in slices. The
/// likelihoods count as findings, after the others.
class BeliefsWork {
 public:
  /// With `samples` above 0, by likelihood weighting.
  BeliefsWork(std::shared_ptr<const Network> model, Evidence evidence, const Likelihoods& likelihoods,
              int samples, std::shared_ptr<Workspace> workspace);

  /// Null while they are pending. Spends a few slices on them at once, so small networks never are.
  const ShownBeliefs* given(std::size_t findings);
  /// Given all, but with the last likelihood's numbers as a new belief; see jeffrey.h. Not for an estimate.
  const ShownBeliefs* byJeffrey();
  /// The latest beliefs of this or an earlier question, if they fit the model's variables.
  const ShownBeliefs* latest() const;

  std::optional<double> progress() const;
  void work();
  /// An estimate keeps the samples that it has.
  void cancel();

 private:
  bool onJeffrey() const { return wanted_.front() > evidence_.size(); }
  Evidence evidenceInHand() const;
  std::optional<Error> prepareJeffrey();
  void finish(ShownBeliefs beliefs);

  std::shared_ptr<const Network> model_;
  std::shared_ptr<const Network> asked_;  ///< The model with its reports.
  Likelihoods chances_;

  Network revised_;  ///< The model with the reports that Jeffrey's rule comes to.
  Evidence evidence_;
  NodeSet targets_;
  std::shared_ptr<Workspace> workspace_;
  std::vector<std::shared_ptr<const ShownBeliefs>>
      known_;                        ///< By the number of findings, and then Jeffrey's.
  std::vector<std::size_t> wanted_;  ///< The first is in hand.
  std::uint64_t question_ = 0;       ///< The engine's number for it; 0 until asked.
  std::optional<Sampler> sampler_;
};

}  // namespace bayesball
