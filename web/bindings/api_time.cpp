// The API's questions about a model of two slices. shell/api/time.ts is the other half.
#include <emscripten/bind.h>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "core/inference/sampling/particle_filter.h"
#include "core/inference/traced/hidden_markov.h"
#include "core/inference/traced/markov_chain.h"
#include "core/model/sequence.h"
#include "core/model/slices.h"
#include "web/bindings/api.h"

namespace bayesball::bindings {
namespace {

using emscripten::val;

/// Null `pairs` leaves the slices to the model.
Result<Slices> slicesOf(const ApiModel& model, const val& pairs) {
  return pairs.isNull() ? readSlices(*model.network) : readSlices(*model.network, pairs.as<std::string>());
}

/// How a step without findings is written, which depends on the number of sensors.
val blankStep(ApiModel& model, const val& pairs) {
  const Result<Slices> slices = slicesOf(model, pairs);
  return slices ? val(writeSequence(*model.network, *slices, Sequence(1)))
                : failure(slices.error(), model.language);
}

Result<HiddenMarkovModel> chainOf(const ApiModel& model, const val& pairs) {
  Result<Slices> slices = slicesOf(model, pairs);
  if (!slices) return std::unexpected(std::move(slices.error()));
  return hiddenMarkovModel(model.network, std::move(*slices));
}

/// { state: [{ name, node }] }: the variables whose joint states the other fields count.
val withState(const Slices& slices) {
  val state = val::array();
  for (const Process& process : slices.state) {
    val variable = val::object();
    variable.set("name", process.name);
    variable.set("node", process.later());
    state.call<void>("push", variable);
  }
  val object = val::object();
  object.set("state", state);
  return object;
}

val stationary(ApiModel& model, const val& pairs) {
  const Result<HiddenMarkovModel> hidden = chainOf(model, pairs);
  if (!hidden) return failure(hidden.error(), model.language);
  const LongRun run = longRun(hidden->chain);
  val classes = val::array();
  for (const ClosedClass& closed : run.classes) {
    val each = val::object();
    each.set("states", arrayOf(closed.states));
    each.set("period", closed.period);
    each.set("share", closed.share);
    each.set("stationary", numbersOf(closed.stationary));
    classes.call<void>("push", each);
  }
  val object = withState(hidden->slices);
  object.set("average", numbersOf(run.average));
  object.set("classes", classes);
  return object;
}

/// With `particles` above 0, the beliefs are theirs, and `lost` has the steps at which none had any weight.
val follow(ApiModel& model, const val& pairs, const std::string& text, int goalNumber, int particles,
           std::uint32_t seed) {
  Result<HiddenMarkovModel> hidden = chainOf(model, pairs);
  if (!hidden) return failure(hidden.error(), model.language);
  Result<Sequence> sequence = readSequence(*model.network, hidden->slices, text);
  if (!sequence) return failure(sequence.error(), model.language);
  if (sequence->empty())
    return failure(fail(ErrorCode::InvalidQuestion, "api.no-steps").error(), model.language);
  const auto goal = static_cast<TimeGoal>(goalNumber);
  const Result<TimeTrace> trace = traceTime(std::move(*hidden), std::move(*sequence), goal);
  if (!trace) return failure(trace.error(), model.language);

  std::vector<double> beliefs;
  std::vector<int> lost;
  ParticleFilter swarm(trace->model(), particles > 0 ? particles : 1, seed);
  for (int step = 0; step < trace->steps() && goal != TimeGoal::Viterbi; ++step) {
    ByState belief =
        exponentials(goal == TimeGoal::Smooth ? trace->logSmoothed(step) : trace->logFiltered(step));
    if (particles > 0) {
      ParticleStep moved = swarm.advance(trace->sequence()[step]);
      if (moved.lost) lost.push_back(step);
      belief = std::move(moved.estimate);
    }
    beliefs.insert(beliefs.end(), belief.begin(), belief.end());
  }
  val object = withState(trace->model().slices);
  object.set("firstTime", trace->model().slices.timeOf(0));
  object.set("steps", trace->steps());
  object.set("logEvidence", trace->logEvidence(trace->steps() - 1));
  object.set("beliefs", numbersOf(beliefs));
  object.set("lost", arrayOf(lost));
  object.set("path", arrayOf(trace->path()));
  object.set("rival", arrayOf(trace->rival()));
  object.set("logJoint", trace->logJoint());
  return object;
}

}  // namespace

EMSCRIPTEN_BINDINGS(api_time) {
  emscripten::function("apiBlankStep", &blankStep);
  emscripten::function("apiStationary", &stationary);
  emscripten::function("apiFollow", &follow);
}

}  // namespace bayesball::bindings
