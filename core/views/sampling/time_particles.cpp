#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/scene/numbers.h"
#include "core/views/kit/blocks.h"
#include "core/views/sampling/time_story.h"

namespace bayesball {
namespace {

using Phase = TimeStep::Phase;
using Kind = Plot::Series::Kind;

constexpr std::size_t kMostDrawn = 100;
constexpr int kMostHeaps = 12;
/// With a longer name of a state, the table needs the whole width.
constexpr std::size_t kLongestBesidePlot = 5;

/// The particles that the step leaves on screen.
const std::vector<int>& particlesOf(const TimeStory& story, const TimeStep& step) {
  if (step.phase == Phase::Scatter) return story.work.scattered;
  const ParticleStep& swarm = story.work.swarms[step.at];
  return step.phase == Phase::Move || step.phase == Phase::Weigh ? swarm.moved : swarm.after;
}

Swarm swarmOf(const TimeStory& story, const TimeStep& step) {
  const std::vector<int>& particles = particlesOf(story, step);
  const ParticleStep* now = step.at < 0 ? nullptr : &story.work.swarms[step.at];
  Swarm swarm;
  for (int state = 0; state < story.chain().size(); ++state)
    swarm.states.emplace_back(story.stateName(state));
  // Each drawing makes a new generation. Until then a particle is itself.
  const bool drawn = now != nullptr && step.phase != Phase::Move && step.phase != Phase::Weigh;
  const int generation = std::max(step.at, 0) + (drawn ? 1 : 0);
  double heaviest = 0;
  for (const int state : particles)
    heaviest = std::max(heaviest, step.phase == Phase::Weigh ? now->weights[state] : 1);
  for (int i = 0; i < static_cast<int>(std::min(particles.size(), kMostDrawn)); ++i) {
    const int state = particles[i];
    const double weight = step.phase != Phase::Weigh ? 1 : heaviest > 0 ? now->weights[state] / heaviest : 0;
    const int parent = drawn && !now->parents.empty() ? now->parents[i] : i;
    swarm.particles.push_back({static_cast<std::size_t>(state), weight, tagOf("particle", generation, i),
                               drawn && now->lost ? 0 : tagOf("particle", generation - 1, parent)});
  }
  if (particles.size() > kMostDrawn)
    swarm.caption = story.say("time.first-particles", {countText(story.question.particles)});
  return swarm;
}

/// The particles' numbers beside the exact ones.
Table numbersOf(const TimeStory& story, const TimeStep& step) {
  const int states = story.chain().size();
  const std::vector<int>& particles = particlesOf(story, step);
  const ByState shares = logarithms(sharesOf(particles, states));
  StateColumn counts{story.say("time.count"), shares};
  for (double& count : counts.logs) count += std::log(static_cast<double>(particles.size()));
  std::vector<StateColumn> columns{counts};
  const ParticleStep* now = step.at < 0 ? nullptr : &story.work.swarms[step.at];
  const bool weighed = now != nullptr && step.phase != Phase::Move && step.phase != Phase::Redraw;
  if (step.phase == Phase::Weigh) columns.push_back({story.say("time.weight"), logarithms(now->weights)});
  if (weighed && step.phase != Phase::Weigh) columns.clear();
  if (step.phase != Phase::Weigh || !now->lost)
    columns.push_back({story.say(weighed ? "time.estimate" : "time.share"),
                       weighed ? logarithms(now->estimate) : shares, true});
  // Half a panel has room for no more. The plot and the next step have the exact numbers.
  if (columns.size() < 3)
    columns.push_back(
        {story.say("time.exact"),
         step.phase == Phase::Move ? story.trace().logPredicted(step.at) : story.logFiltered(step.at), true});
  return story.table(columns);
}

Text resultOf(const TimeStory& story) {
  const ByState& estimate = story.work.swarms.back().estimate;
  const int state = story.followed();
  const double exact = story.trace().logFiltered(story.last())[state];
  Text sentence = story.say("time.particles-result",
                            {countText(story.question.particles), story.stateIs(story.last(), state),
                             math::decimal(estimate[state]), fromLog(exact)});
  const auto& swarms = story.work.swarms;
  const auto lost = static_cast<int>(std::ranges::count(swarms, true, &ParticleStep::lost));
  if (lost == 0) return then(std::move(sentence), story.say("time.particles-more"));
  const auto first = static_cast<int>(std::ranges::find(swarms, true, &ParticleStep::lost) - swarms.begin());
  return then(std::move(sentence), story.say("time.particles-lost", {story.atTimes(lost, first)}));
}

Text sentenceOf(const TimeStory& story, const TimeStep& step) {
  const int at = step.at;
  if (step.phase == Phase::Scatter) return story.say("time.scatter", {countText(story.question.particles)});
  const bool lost = story.work.swarms[at].lost;
  switch (step.phase) {
    case Phase::Move:
      return then(story.say("time.move", {story.time(at)}),
                  story.trace().sequence()[at].empty() ? story.say("time.move-blind") : Text());
    case Phase::Weigh:
      return story.say(lost ? "time.weigh-lost" : "time.weigh", {story.findings(at)});
    case Phase::Redraw:
      return story.say(lost ? "time.redraw-lost" : "time.redraw");
    case Phase::Leap:
      return story.say("time.leap-particles", {story.time(step.from), story.time(at)});
    default:
      return resultOf(story);
  }
}

/// The rule that the step follows, or nothing.
Formula ruleOf(const TimeStory& story, const TimeStep& step) {
  const int at = std::max(step.at, story.first());
  if (step.phase == Phase::Scatter)
    return math::row({story.state(at, true), math::relation("∼"), story.belief(at, -1)});
  if (step.phase == Phase::Move) {
    return math::row({story.state(at, true), math::relation("∼"),
                      math::probability(story.state(at), story.state(at - 1, true))});
  }
  if (step.phase != Phase::Weigh) return {};
  return math::row({math::symbol("w"), math::relation("="),
                    math::probability(story.evidence(at, at), story.state(at, true))});
}

}  // namespace

void tellParticles(Scene& scene, const TimeStory& story, const TimeStep& step) {
  scene.sentence = sentenceOf(story, step);
  scene.formula = ruleOf(story, step);
  Panel working = panel("working", story.say("time.task-particles"));
  working.formula = scene.formula;
  if (story.chain().size() <= kMostHeaps) working.blocks.emplace_back(swarmOf(story, step));
  scene.panels.push_back(std::move(working));
  Tables numbers{{numbersOf(story, step)}};
  bool narrow = story.chain().size() <= kMostHeaps;
  for (int state = 0; narrow && state < story.chain().size(); ++state)
    narrow = codePointCount(story.stateName(state)) <= kLongestBesidePlot;
  if (story.chain().size() > kMostHeaps) {
    scene.panels.back().blocks.emplace_back(std::move(numbers));
  } else {
    scene.panels.push_back(panel("numbers", story.say("time.numbers"), {std::move(numbers)}));
    scene.panels.back().untitled = true;
    scene.panels.back().half = narrow;
  }

  const int state = story.followed();
  const int until = step.phase == Phase::Move ? step.at - 1 : step.at;
  Plot plot = story.plot(story.say("time.plot-of", {story.stateName(state)}));
  story.addSeries(plot, {Kind::DashedLine, Tone::Asked, story.say("time.exact")}, story.first(),
                  story.filteredCurve(state, until));
  std::vector<double> estimates;
  if (story.first() < 0) estimates.push_back(sharesOf(story.work.scattered, story.chain().size())[state]);
  for (int at = 0; at <= until; ++at) {
    // Lost particles give no estimate until they are drawn afresh.
    if (at < until || step.phase != Phase::Weigh || !story.work.swarms[at].lost)
      estimates.push_back(story.work.swarms[at].estimate[state]);
  }
  story.addSeries(plot, {Kind::Line, Tone::Focus, story.say("time.task-particles")}, story.first(),
                  estimates);
  addPlot(scene, story, std::move(plot));
  scene.panels.back().half = narrow;
}

}  // namespace bayesball
