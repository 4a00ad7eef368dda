// The model as it was read, and the chain without findings.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "core/scene/numbers.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/model_tables.h"
#include "core/views/sampling/time_story.h"

namespace bayesball {
namespace {

using Phase = TimeStep::Phase;
using Kind = Plot::Series::Kind;

constexpr int kMostCurves = 4;

Formula pi(Formula argument) { return math::apply(math::symbol("π"), std::move(argument)); }

/// The greatest gap between the distribution at the last step and the long-run one.
double gapAtEnd(const TimeStory& story) {
  double gap = 0;
  for (int state = 0; state < story.chain().size(); ++state) {
    const double reached = std::exp(story.trace().logFiltered(story.last())[state]);
    gap = std::max(gap, std::abs(reached - story.work.longRun.average[state]));
  }
  return gap;
}

void tellBalance(Scene& scene, const TimeStory& story) {
  const int state = story.followed();
  const ByState stationary = logarithms(story.work.longRun.average);
  const Formula next = math::row({math::symbol("x"), math::number("′")});
  ByState into;
  for (const ByState& row : story.chain().transition) into.push_back(std::log(row[state]));
  scene.sentence = story.say("time.balance");
  addWorking(scene, story.say("time.stationary"),
             {{pi(next),
               math::row({math::relation("="), math::bigOperator("∑", math::symbol("x")),
                          math::probability(next, math::symbol("x")), pi(math::symbol("x"))}),
               false, tagOf("predict")},
              {pi(math::word(story.stateName(state))), sumOfProducts(into, stationary, stationary[state]),
               false, tagOf("predict", 1)}},
             story.table({{story.belief(story.last(), -1), story.logFiltered(story.last()), true,
                           tagOf("filtered", story.last())},
                          {math::symbol("π"), stationary, true, 0, tagOf("filtered", story.last())}}));
}

void tellLongRun(Scene& scene, const TimeStory& story) {
  const LongRun& run = story.work.longRun;
  const ClosedClass* cycle = nullptr;
  for (const ClosedClass& closed : run.classes) {
    if (closed.period > 1 && closed.share > 0) cycle = &closed;
  }
  const bool several = run.classes.size() > 1;
  const double gap = gapAtEnd(story);
  if (several) {
    scene.sentence = story.say("time.reducible", {static_cast<int>(run.classes.size())});
  } else if (cycle != nullptr) {
    scene.sentence = story.say("time.periodic", {cycle->period});
  } else {
    scene.sentence = story.say("time.settles");
  }

  std::vector<StateColumn> columns;
  for (int i = 0; several && i < std::min<int>(std::ssize(run.classes), kMostCurves); ++i)
    columns.push_back({math::script(math::symbol("π"), math::number(std::to_string(i + 1))),
                       logarithms(run.classes[i].stationary)});
  columns.push_back(
      {several ? story.say("time.from-start") : Text(math::symbol("π")), logarithms(run.average), true});
  addWorking(scene, story.say("time.stationary"), {}, story.table(columns));
  std::vector<Block>& blocks = scene.panels.back().blocks;
  for (int i = 0; several && i < std::min<int>(std::ssize(run.classes), kMostCurves); ++i) {
    const ClosedClass& closed = run.classes[i];
    blocks.emplace_back(body(story.say(
        "time.class", {columns[i].heading, story.statesNamed(closed.states), math::decimal(closed.share)})));
  }
  if (several && cycle != nullptr)
    blocks.emplace_back(body(story.say("time.class-periodic", {cycle->period})));
  std::vector<int> transient;
  for (int state = 0; state < story.chain().size(); ++state) transient.push_back(state);
  for (const ClosedClass& closed : run.classes) transient = difference(std::move(transient), closed.states);
  if (!transient.empty())
    blocks.emplace_back(body(story.say("time.transient", {story.statesNamed(transient)})));
  blocks.emplace_back(body(gap < 1e-4
                               ? story.say("time.gap-small", {story.time(story.last())})
                               : story.say("time.gap", {story.time(story.last()), math::decimal(gap, 2)})));
  const int state = story.followed();
  scene.formula =
      math::row({pi(math::word(story.stateName(state))), math::equalsDecimal(run.average[state])});
}

}  // namespace

void tellModel(Scene& scene, const TimeStory& story) {
  const Slices& slices = story.question.slices;
  NodeSet earlier;
  NodeSet later;
  NodeSet sensors;
  NodeSet firstSensors;
  NodeSet repeats;
  std::vector<Text> pairs;
  for (const Process& process : slices.all()) {
    const bool isState = later.size() < slices.state.size();
    (isState ? later : sensors).push_back(process.later());
    if (process.earlier() != kNoNode) {
      (isState ? earlier : firstSensors).push_back(process.earlier());
      pairs.emplace_back(math::brackets(story.words.variables({process.earlier(), process.later()})));
    }
    for (std::size_t slice = 2; slice < process.nodes.size(); ++slice)
      repeats.push_back(process.nodes[slice]);
  }
  const Narrator& words = story.words;
  const bool chain = story.question.task == TimeTask::Chain;
  scene.sentence = story.say(
      "time.model", {story.namesAt(earlier, story.first()), story.namesAt(later, story.first() + 1)});
  if (!sensors.empty()) {
    scene.sentence =
        then(scene.sentence,
             story.say(chain ? "time.model-unobserved" : "time.model-sensors",
                       {story.namesAt(sensors, story.first() + 1), static_cast<int>(sensors.size())}));
  }

  Text reading = story.say("time.pairs", {words.prose(pairs)});
  if (!repeats.empty())
    reading =
        then(reading, story.say("time.repeats", {words.prose(repeats), static_cast<int>(repeats.size())}));
  if (!chain) reading = then(reading, story.say("time.begins", {slices.timeOf(0)}));
  if (const NodeSet columns = slices.observables(story.network()); !chain && columns.size() > 1)
    reading = then(reading, story.say("time.columns", {words.prose(columns)}));
  if (story.question.origin)
    reading = then(reading, story.say("time.origin-note", {story.stateName(*story.question.origin)}));
  Panel model = panel("working", story.say("time.model-title"), {body(std::move(reading))});
  if (story.last() < 0) {
    scene.sentence = then(scene.sentence, story.say("time.add-first"));
    model.blocks.emplace_back(callout(story.say("time.add-first"), Tone::Focus));
  }
  NodeSet shown = unionOf(earlier, later);
  if (!chain) shown = unionOf(unionOf(std::move(shown), firstSensors), sensors);
  for (Block& block : tablesAsWritten(story.network(), words, shown))
    model.blocks.push_back(std::move(block));
  scene.panels.push_back(std::move(model));
}

void tellChain(Scene& scene, const TimeStory& story, const TimeStep& step) {
  if (step.phase == Phase::Predict) {
    tellPrediction(scene, story, step.at);
  } else if (step.phase == Phase::Leap) {
    scene.sentence = story.say("time.leap-chain", {story.time(step.at)});
    addWorking(scene, story.say("time.leap-title"), {},
               story.table({{story.belief(step.at - 1, -1), story.logFiltered(step.at - 1), true},
                            {story.belief(step.at, -1), story.logFiltered(step.at), true,
                             tagOf("filtered", step.at)}}));
  } else if (step.phase == Phase::Balance) {
    tellBalance(scene, story);
  } else {
    tellLongRun(scene, story);
  }

  const bool all = story.chain().size() <= kMostCurves;
  const bool solved = step.phase == Phase::Balance || step.phase == Phase::Result;
  Plot plot = story.plot(all ? story.say("time.plot-all")
                             : story.say("time.plot-of", {story.stateName(story.followed())}));
  if (solved) plot.caption = then(plot.caption, story.say("time.plot-pi"));
  for (int state = 0; state < story.chain().size(); ++state) {
    if (!all && state != story.followed()) continue;
    const Tone tone = all ? seriesTone(state + 1) : Tone::Asked;
    story.addSeries(plot, {Kind::Line, tone, story.stateName(state)}, -1,
                    story.filteredCurve(state, step.at));
    const double limit = story.work.longRun.average[state];
    if (solved)
      plot.series.push_back({Kind::DottedLine, tone, {}, {{plot.low.x, limit}, {plot.high.x, limit}}});
  }
  addPlot(scene, story, std::move(plot));
}

}  // namespace bayesball
