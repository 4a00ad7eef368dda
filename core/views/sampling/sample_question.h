#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/base/params.h"
#include "core/inference/sampling/sampling_question.h"
#include "core/model/network.h"
#include "core/views/inference/focus.h"

// From the keys of Sample to what the samplers are asked.
namespace bayesball {

/// So many samples are traced and listed, and more while typed numbers last.
inline constexpr int kListedSamples = 10;

/// The values of the key `method`: those of `SamplingMethod` in its order, and then the race.
inline constexpr std::string_view kSampleMethods[] = {"ancestral", "rejection", "likelihood-weighting",
                                                      "gibbs", "race"};

struct SampleQuestion {
  Focus focus;
  Finding event;  ///< Whose probability is estimated.
  std::string_view method;
  /// For the samples that are shown one by one, with all that the reader has set by hand.
  SamplingQuestion slow;
  /// Why nothing is drawn. The reader's fields stay on screen, so that it can be mended.
  std::optional<Error> fault;

  bool races() const { return method == "race"; }
  bool isGibbs() const { return slow.method == SamplingMethod::Gibbs; }
  bool weighs() const { return slow.method == SamplingMethod::LikelihoodWeighting; }
  bool rejects() const { return slow.method == SamplingMethod::Rejection; }
  /// For a long run. Chosen numbers and given samples are not random and would spoil its error bars, so it
  /// has none of them. A chain may start anywhere and sweep in any order.
  SamplingQuestion atRandom(SamplingMethod how) const;
};

/// The model must have a node.
Result<SampleQuestion> readSampleQuestion(const Network& network, const Params& question);

/// Numbers from 0 to 1 as a problem sheet prints them: "0.31, .7", "[0.31; 0.7]" or "0,31 0,7".
Result<std::vector<double>> readRandomNumbers(std::string_view text);

}  // namespace bayesball
