#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/inference/sampling/particle_filter.h"
#include "core/views/kit/view.h"

// What the view `time` is asked, the steps that it takes for that, and the work behind them.
namespace bayesball {

/// In the order of `kTaskKey`.
enum class TimeTask : std::uint8_t { Chain, Filter, Smooth, Viterbi, Particles };
inline constexpr Key kTaskKey{"task", Key::Type::Choice, "chain|filter|smooth|viterbi|particles"};

struct TimeQuestion {
  TimeTask task = TimeTask::Filter;
  Slices slices;
  std::string text;            ///< The sequence as it was typed.
  Sequence sequence;           ///< Empty if it cannot be read.
  std::optional<Error> fault;  ///< In the sequence, or in another setting.
  int moment = -1;             ///< A step of a long sequence that is told in full too.
  std::optional<int> origin;   ///< The joint state that a chain starts in, in place of its prior.
  std::optional<int> follow;   ///< The joint state whose numbers are worked out and plotted.
  int particles = 30;
  int seed = 1;
};

/// Fails only where the model cannot be read as two slices.
Result<TimeQuestion> readTimeQuestion(const Network& network, const Params& asked);
int jointStateCount(const Network& network, const Slices& slices);
/// A joint state as the keys `origin` and `follow` hold it: "rain", or "yes, low".
std::string jointStateKey(const Network& network, const Slices& slices, int state);

struct TimeStep {
  enum class Phase : std::uint8_t {
    Model,
    Leap,  ///< Many steps at once, from `from` to `at`.
    Predict,
    Update,
    Balance,  ///< The equation of the stationary distribution.
    Forward,  ///< All the filtering, before smoothing.
    Backward,
    Combine,
    Column,
    Choose,  ///< The best end of a path.
    Point,   ///< One step back along the pointers.
    Scatter,
    Move,
    Weigh,
    Redraw,
    Result,
  };
  Phase phase = Phase::Model;
  int at = -1;  ///< A step of the sequence.
  int from = 0;
  bool back = false;  ///< On the way back from the last step.
};

/// A short sequence is told in full. Of a long one, the ends and the `moment` are, with leaps between them.
std::vector<TimeStep> planTime(const TimeQuestion& question, const Sequence& sequence);
inline constexpr int kLongestToldInFull = 8;

/// The numbers behind a question. The workspace keeps the last, so that no change of step or language repeats
/// it.
class TimeWork {
 public:
  TimeWork(std::shared_ptr<const Network> network, const TimeQuestion& question, std::string key);
  TimeWork(const TimeWork&) = delete;
  TimeWork& operator=(const TimeWork&) = delete;
  ~TimeWork() = default;

  static std::shared_ptr<TimeWork> of(const ViewContext& context, const TimeQuestion& question);

  void work();
  std::optional<double> progress() const;

  LongRun longRun;  ///< Of a chain.
  TimeTrace trace;  ///< Of a chain, on as many steps without findings as it takes to settle.
  std::vector<TimeStep> plan;
  std::vector<int> scattered;  ///< The particles as they were drawn from the prior.
  /// By step. The particles themselves are kept only for the steps that the plan shows.
  std::vector<ParticleStep> swarms;

 private:
  std::string key_;
  bool traced_ = false;
  std::optional<ParticleFilter> filter_;
};

}  // namespace bayesball
