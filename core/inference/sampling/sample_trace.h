#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/inference/sampling/sampling_question.h"
#include "core/model/network.h"

// Samples as they are drawn by hand: one variable and one random number at a time.
namespace bayesball {

/// The first state whose cumulative probability is above `number`. Rounding does not count, so 0.3 is not
/// below 0.1 + 0.2. Never a state of probability 0: the number 1 gives the last possible state.
int stateAt(std::span<const double> row, double number);

/// A table or a potential that holds the variable which Gibbs sampling draws again.
struct BlanketFactor {
  SharedFactor factor;         ///< Of a table, the scope's last variable is the one whose table it is.
  std::vector<double> values;  ///< By the state of that variable, with all the others as they are.
};

/// What happens at one node.
struct Draw {
  NodeId node = kNoNode;
  /// By state: P(node | its parents' states), or for Gibbs P(node | all the others).
  std::vector<double> row;
  /// None where likelihood weighting meets a finding, for a given state, and for a variable of one state.
  std::optional<double> number;
  bool isTyped = false;
  bool isGiven = false;  ///< By the question's `start`.
  int state = 0;
  /// Of the sample so far. Likelihood weighting multiplies it by `row[state]` at each finding; rejection
  /// makes it 0 at the draw that disagrees with one, which is then the last.
  double weight = 1;
  double logWeight = 0;  ///< Does not underflow.
  /// Gibbs: the node's own table first. `row` is their product, normalised.
  std::vector<BlanketFactor> factors;
};

struct TracedSample {
  /// In `samplingOrder`. A sweep of Gibbs sampling leaves out the findings and the variables of one state.
  std::vector<Draw> draws;
  /// By node, after the last draw. `kNoState` for a node that has no numbers or was not reached.
  std::vector<int> states;
  bool isRejected = false;  ///< Only by rejection sampling. A weighted sample goes on at weight 0.
  double weight = 1;
  double logWeight = 0;
};

struct SampleTrace {
  std::vector<int> start;  ///< Gibbs: by node, the states before the first sweep, findings included.
  std::vector<TracedSample> samples;
};

/// The first `question.traced` samples, and more while typed numbers are left: the very ones with which a
/// `Sampler` begins on the same question. `question.samples` plays no part. The errors are those of
/// `faultInSampling`, and for Gibbs those of a chain that has no start: see `Sampler::problem`.
Result<SampleTrace> traceSamples(const Network& network, const SamplingQuestion& question);

/// Typed random numbers, and then seeded ones.
class RandomNumbers {
 public:
  /// `question` must outlive this.
  explicit RandomNumbers(const SamplingQuestion& question) : question_(&question), random_(question.seed) {}

  /// Gives `draw` the next number, and the state at which that falls in its row.
  void decide(Draw& draw);
  /// Whether the question asks for another traced sample after those of `trace`.
  bool wantsMore(const SampleTrace& trace) const;
  Random& seeded() { return random_; }

 private:
  const SamplingQuestion* question_;
  std::size_t typedUsed_ = 0;
  Random random_;
};

/// One sample by any method but Gibbs. `order` is `samplingOrder`, and `observed` and `given` are by node.
TracedSample traceForward(const Network& network, SamplingMethod method, const NodeSet& order,
                          const std::vector<int>& observed, const std::vector<int>& given,
                          RandomNumbers& numbers);

/// One whole row of data by ancestral sampling, for `order` = `samplingOrder`. `states` has an entry for each
/// node, and those outside `order` are left alone. For do( · ), pass the `intervened` network.
void drawRow(const Network& network, const NodeSet& order, Random& random, std::vector<int>& states);

}  // namespace bayesball
