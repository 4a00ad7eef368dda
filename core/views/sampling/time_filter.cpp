// Filtering and smoothing.
#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "core/scene/numbers.h"
#include "core/views/kit/blocks.h"
#include "core/views/sampling/time_story.h"

namespace bayesball {
namespace {

using Phase = TimeStep::Phase;
using Kind = Plot::Series::Kind;

StateColumn filteredColumn(const TimeStory& story, int at) {
  return {story.belief(at, at), story.logFiltered(at), true, tagOf("filtered", at)};
}

StateColumn predictedColumn(const TimeStory& story, int at) {
  return {story.belief(at, at - 1), story.trace().logPredicted(at), true, tagOf("predicted", at)};
}

StateColumn likelihoodColumn(const TimeStory& story, int at) {
  return {math::probability(story.evidence(at, at), story.state(at)),
          logarithms(likelihood(story.trace().model(), story.trace().sequence()[at], at))};
}

Formula overSum(Formula numerator, Formula denominator) {
  return math::row({math::relation("="), math::fraction(std::move(numerator), std::move(denominator))});
}

/// "≈ a × b / total ≈ result", all from logarithms.
Formula normalised(double first, double second, double total, double result) {
  return math::row(
      {signFor({first, second, total}),
       math::fraction(math::row({fromLog(first), math::op("×"), fromLog(second)}), fromLog(total)),
       signFor({first, second, total, result}), math::toned(fromLog(result), Tone::Focus)});
}

Formula beliefIn(const TimeStory& story, int at, int until) {
  return math::probability(story.stateIs(at, story.followed()), story.evidence(0, until));
}

Formula valueOf(Formula what, double logarithm) {
  return math::row({std::move(what), signFor({logarithm}), fromLog(logarithm)});
}

Text followedCaption(const TimeStory& story) {
  return story.say("time.plot-of", {story.stateName(story.followed())});
}

void tellUpdate(Scene& scene, const TimeStory& story, int at) {
  const StateColumn predicted = predictedColumn(story, at);
  const StateColumn weights = likelihoodColumn(story, at);
  StateColumn filtered = filteredColumn(story, at);
  filtered.from = predicted.tag;
  const int state = story.followed();
  const double total = story.trace().logEvidence(at) - story.trace().logEvidence(at - 1);
  const Formula finding = story.evidence(at, at);
  const Formula chance = math::probability(finding, story.evidence(0, at - 1));
  scene.sentence = story.say("time.update", {finding, story.findings(at)});
  addWorking(
      scene, story.say("time.update-title"),
      {{story.belief(at, at),
        overSum(math::row({math::probability(finding, story.state(at)), story.belief(at, at - 1)}), chance),
        false, tagOf("update")},
       {beliefIn(story, at, at),
        normalised(weights.logs[state], predicted.logs[state], total, filtered.logs[state]), false,
        tagOf("update", 1)}},
      story.table({predicted, weights, filtered}));
}

/// The probability of all the findings, or nothing if there are none.
std::vector<Equation> evidenceLine(const TimeStory& story) {
  const double total = story.trace().logEvidence(story.last());
  const Formula all = story.evidence(0, story.last());
  if (all.empty()) return {};
  return {{math::probability(all), math::row({signFor({total}), fromLog(total)}), false, tagOf("evidence")}};
}

/// b₃(Rain₃), or b₃(yes).
Formula backward(const TimeStory& story, int at, Formula argument) {
  return math::apply(messageAt("b", story.time(at)), std::move(argument));
}

StateColumn backwardColumn(const TimeStory& story, int at) {
  return {backward(story, at, story.state(at)), story.trace().logBackward(at), false, tagOf("backward", at)};
}

StateColumn smoothedColumn(const TimeStory& story, int at) {
  return {story.belief(at, story.last()), story.trace().logSmoothed(at), true, 0, tagOf("filtered", at)};
}

void tellBackward(Scene& scene, const TimeStory& story, int at) {
  StateColumn message = backwardColumn(story, at);
  const Formula left = backward(story, at, story.state(at));
  if (at == story.last()) {
    scene.sentence = story.say("time.backward-start", {story.time(at)});
    addWorking(scene, story.say("time.backward-title"),
               {{left, math::row({math::relation("="), math::number("1")}), false, tagOf("backward")}},
               story.table({message}));
    scene.panels.back().blocks.emplace_back(note(story.say("time.alpha-beta")));
    return;
  }
  const int state = story.followed();
  const bool observed = !story.trace().sequence()[at + 1].empty();
  const StateColumn later = backwardColumn(story, at + 1);
  const StateColumn weights = likelihoodColumn(story, at + 1);
  const Formula next = story.state(at + 1, true);
  Formula sum = math::row(
      {math::relation("="), math::bigOperator("∑", next), math::probability(next, story.state(at))});
  if (observed) sum += math::probability(story.evidence(at + 1, at + 1), next);
  sum += backward(story, at + 1, next);
  StateColumn product{story.say("time.product"), later.logs};
  for (int i = 0; i < story.chain().size(); ++i) product.logs[i] += weights.logs[i];
  message.from = later.tag;
  scene.sentence =
      story.say(observed ? "time.backward" : "time.backward-blind", {story.time(at), story.time(at + 1)});
  addWorking(
      scene, story.say("time.backward-title"),
      {{left, std::move(sum), false, tagOf("backward")},
       {backward(story, at, math::word(story.stateName(state))),
        sumOfProducts(logarithms(story.chain().transition[state]), product.logs, message.logs[state]), false,
        tagOf("backward", 1)}},
      story.table(observed ? std::vector{later, weights, product, message} : std::vector{later, message}));
}

void tellCombine(Scene& scene, const TimeStory& story, int at) {
  const StateColumn filtered = filteredColumn(story, at);
  const StateColumn message = backwardColumn(story, at);
  const StateColumn smoothed = smoothedColumn(story, at);
  const int state = story.followed();
  const double total = story.trace().logEvidence(story.last()) - story.trace().logEvidence(at);
  const Formula later = story.evidence(at + 1, story.last());
  scene.sentence = story.say(later.empty() ? "time.combine-blind" : "time.combine", {story.time(at)});
  addWorking(scene, story.say("time.combine-title"),
             {{story.belief(at, story.last()),
               overSum(math::row({story.belief(at, at), backward(story, at, story.state(at))}),
                       later.empty() ? math::number("1") : math::probability(later, story.evidence(0, at))),
               false, tagOf("combine")},
              {beliefIn(story, at, story.last()),
               normalised(filtered.logs[state], message.logs[state], total, smoothed.logs[state]), false,
               tagOf("combine", 1)}},
             story.table({filtered, message, smoothed}));
}

/// From step `from` on. The divisor is known from filtering, so one state costs one step each.
std::vector<double> smoothedCurve(const TimeStory& story, int from) {
  const TimeTrace& trace = story.trace();
  const int state = story.followed();
  std::vector<double> values;
  for (int at = from; at <= story.last(); ++at) {
    const double total = trace.logEvidence(story.last()) - trace.logEvidence(at);
    values.push_back(
        std::min(1.0, std::exp(trace.logFiltered(at)[state] + (trace.logBackward(at)[state] - total))));
  }
  return values;
}

void tellSmoothed(Scene& scene, const TimeStory& story) {
  const std::vector<double> smoothed = smoothedCurve(story, 0);
  const int state = story.followed();
  int most = 0;
  double change = 0;
  for (int at = 0; at <= story.last(); ++at) {
    const double gap = std::abs(smoothed[at] - std::exp(story.trace().logFiltered(at)[state]));
    if (gap <= change + 1e-9) continue;
    change = gap;
    most = at;
  }
  const double before = story.trace().logFiltered(most)[state];
  const double after = story.trace().logSmoothed(most)[state];
  const int digits = digitsToTellApart({{std::exp(before), std::exp(after)}});
  scene.sentence = change == 0 ? story.say("time.smoothed-same", {story.stateName(state)})
                               : story.say("time.smoothed", {story.stateName(state), story.time(most),
                                                             math::decimal(std::exp(before), digits),
                                                             math::decimal(std::exp(after), digits)});
  std::vector<StateColumn> columns;
  for (int at = story.last() < 5 ? 0 : most; at <= (story.last() < 5 ? story.last() : most); ++at)
    columns.push_back({story.state(at), story.trace().logSmoothed(at), story.last() < 3});
  Table table = story.table(columns);
  table.caption = story.say("time.smoothed-caption");
  addWorking(scene, story.say("time.result"), evidenceLine(story), std::move(table));
  scene.formula = valueOf(beliefIn(story, most, story.last()), after);
}

}  // namespace

void tellPrediction(Scene& scene, const TimeStory& story, int at) {
  const StateColumn before = filteredColumn(story, at - 1);
  StateColumn predicted = predictedColumn(story, at);
  predicted.from = before.tag;
  const int state = story.followed();
  const Formula earlier = story.state(at - 1, true);
  StateColumn into{math::probability(story.stateIs(at, state), story.state(at - 1)), {}};
  for (const ByState& row : story.chain().transition) into.logs.push_back(std::log(row[state]));
  scene.sentence = story.say("time.predict", {story.time(at - 1), story.time(at)});
  if (story.question.task != TimeTask::Chain && story.trace().sequence()[at].empty())
    scene.sentence = then(scene.sentence, story.say("time.no-finding"));
  addWorking(scene, story.say("time.predict-title"),
             {{story.belief(at, at - 1),
               math::row({math::relation("="), math::bigOperator("∑", earlier),
                          math::probability(story.state(at), earlier),
                          math::probability(earlier, story.evidence(0, at - 1))}),
               false, tagOf("predict")},
              {beliefIn(story, at, at - 1), sumOfProducts(into.logs, before.logs, predicted.logs[state]),
               false, tagOf("predict", 1)}},
             story.table({before, into, predicted}));
}

void tellFilter(Scene& scene, const TimeStory& story, const TimeStep& step) {
  const int state = story.followed();
  if (step.phase == Phase::Predict) {
    tellPrediction(scene, story, step.at);
    if (step.at == story.first() + 1) {
      const Formula upToNow = math::row({math::decimal(story.time(0)), math::word(":"), math::symbol("t")});
      scene.panels.back().blocks.emplace_back(
          note(story.say("time.findings-so-far", {story.evidence(upToNow), story.time(0)})));
    }
  } else if (step.phase == Phase::Update) {
    tellUpdate(scene, story, step.at);
  } else {
    const Formula answer =
        valueOf(beliefIn(story, step.at, step.at), story.trace().logFiltered(step.at)[state]);
    const bool done = step.phase == Phase::Result;
    scene.sentence = done ? story.say("time.filtered", {answer})
                          : story.say("time.leap-filter", {story.time(step.from), story.time(step.at)});
    addWorking(scene, story.say(done ? "time.result" : "time.leap-title"),
               done ? evidenceLine(story) : std::vector<Equation>(),
               story.table({filteredColumn(story, step.at)}));
    scene.formula = answer;
  }

  Plot plot = story.plot(followedCaption(story));
  const bool predicts = step.phase == Phase::Predict;
  story.addSeries(plot, {Kind::Line, Tone::Asked, story.say("time.filtered-name")}, story.first(),
                  story.filteredCurve(state, predicts ? step.at - 1 : step.at));
  Plot::Series predictions{Kind::Dots, Tone::Focus, story.say("time.predicted-name")};
  for (int at = story.last() < 30 ? story.first() + 1 : std::max(step.at, story.first() + 1); at <= step.at;
       ++at)
    predictions.points.push_back(
        {static_cast<double>(story.time(at)), std::exp(story.trace().logPredicted(at)[state])});
  plot.series.push_back(std::move(predictions));
  addPlot(scene, story, std::move(plot));
}

void tellSmooth(Scene& scene, const TimeStory& story, const TimeStep& step) {
  if (step.phase == Phase::Forward) {
    scene.sentence = story.say("time.forward");
    addWorking(scene, story.say("time.forward-title"), {}, story.table({filteredColumn(story, step.at)}));
  } else if (step.phase == Phase::Backward) {
    tellBackward(scene, story, step.at);
  } else if (step.phase == Phase::Combine) {
    tellCombine(scene, story, step.at);
  } else if (step.phase == Phase::Leap) {
    scene.sentence = story.say("time.leap-smooth", {story.time(step.from), story.time(step.at)});
    addWorking(scene, story.say("time.leap-title"), {},
               story.table({filteredColumn(story, step.at), backwardColumn(story, step.at),
                            smoothedColumn(story, step.at)}));
  } else {
    tellSmoothed(scene, story);
  }

  Plot plot = story.plot(followedCaption(story));
  story.addSeries(plot, {Kind::DashedLine, Tone::Asked, story.say("time.filtered-name")}, story.first(),
                  story.filteredCurve(story.followed(), story.last()));
  const int from = step.phase == Phase::Result                               ? 0
                   : step.phase == Phase::Forward                            ? story.last() + 1
                   : step.phase == Phase::Backward && step.at < story.last() ? step.at + 1
                                                                             : step.at;
  story.addSeries(plot, {Kind::Line, Tone::Goal, story.say("time.smoothed-name")}, from,
                  smoothedCurve(story, from));
  addPlot(scene, story, std::move(plot));
}

}  // namespace bayesball
