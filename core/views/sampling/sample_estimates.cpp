#include "core/views/sampling/sample_estimates.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/model/question.h"
#include "core/scene/numbers.h"
#include "core/views/kit/rounded_estimate.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {
namespace {

using Line = Plot::Series::Kind;

constexpr int kMostBars = 6;

bool isStuck(const Estimate& estimate, Finding event) {
  return !estimate.stuck.empty() && estimate.errors[event.variable][event.state] >= 1;
}

/// Nothing if no sample counts, or the chain is stuck.
std::optional<RoundedEstimate> intervalOf(const Estimate& estimate, Finding event) {
  if (estimate.kept == 0 || isStuck(estimate, event)) return std::nullopt;
  return RoundedEstimate(estimate.posterior.marginals[event.variable][event.state],
                         estimate.errors[event.variable][event.state]);
}

/// It would hold any answer at all.
bool coversAll(const RoundedEstimate& interval) { return interval.holds(0) && interval.holds(1); }

const Estimate& lastOf(const Reached& reached) {
  static const Estimate none;
  return reached.checkpoints.empty() ? none : reached.checkpoints.back();
}

std::optional<double> exactOf(const SampleRuns& runs, Finding event) {
  if (runs.exact() == nullptr) return std::nullopt;
  return runs.exact()->marginals[event.variable][event.state];
}

Bar barOf(Text label, const std::optional<RoundedEstimate>& interval, Tone tone) {
  if (!interval) return {.label = std::move(label), .value = "–", .tone = tone};
  return {std::move(label), interval->value, interval->error, interval->text(), tone};
}

/// The estimate against the number of samples, from `first` on; or as a band, its 95% interval.
Plot::Series seriesOf(const Reached& reached, Finding event, int first, Line kind, Tone tone, Text label) {
  Plot::Series series{kind, tone, std::move(label)};
  for (const Estimate& estimate : reached.checkpoints) {
    if (estimate.kept == 0 || estimate.samples < first) continue;
    const double x = estimate.samples;
    const double y = estimate.posterior.marginals[event.variable][event.state];
    const double reach = kind == Line::Band ? estimate.errors[event.variable][event.state] : 0;
    series.points.push_back({x, std::max(0.0, y - reach)});
    if (kind == Line::Band) series.points.push_back({x, std::min(1.0, y + reach)});
  }
  return series;
}

/// With the exact line. One that starts late is a close-up, only as high as its series need.
Plot plotOf(const SampleStory& story, std::vector<Plot::Series> series, std::optional<double> exact,
            int first, int last) {
  Plot plot{.caption = story.say(first > 1 ? "close-up" : "plot", {story.asked(), countText(first)}),
            .xLabel = math::symbol("n"),
            .low = {static_cast<double>(first), 0},
            .high = {static_cast<double>(last), 1},
            .series = std::move(series),
            .logX = true};
  std::erase_if(plot.series, [](const Plot::Series& one) { return one.points.empty(); });
  if (exact)
    plot.series.push_back(
        {Line::DashedLine, Tone::Plain, story.say("exact"), {{plot.low.x, *exact}, {plot.high.x, *exact}}});
  if (first == 1) return plot;
  std::swap(plot.low.y, plot.high.y);
  for (Plot::Series& one : plot.series) {
    one.label = {};
    for (const Point point : one.points) {
      plot.low.y = std::min(plot.low.y, point.y);
      plot.high.y = std::max(plot.high.y, point.y);
    }
  }
  const double margin = std::max(1e-6, 0.05 * (plot.high.y - plot.low.y));
  plot.low.y = std::max(0.0, plot.low.y - margin);
  plot.high.y = std::min(1.0, plot.high.y + margin);
  return plot;
}

void addPanels(Scene& scene, const SampleStory& story, Plots plots) {
  scene.figure = story.figure();
  scene.panels = {panel("estimate", story.say("estimate-title")),
                  panel("plot", story.say("plot-title"), {std::move(plots)})};
  scene.panels[0].untitled = scene.panels[1].untitled = true;
}

/// For a step that has fewer samples than it asked for.
Text shortfall(const SampleStory& story, const SampleRuns& runs, int drawn, int samples) {
  return runs.isCancelled() ? story.say("cancelled", {countText(drawn), countText(samples)})
                            : story.say("working", {countText(samples)});
}

void addNoExactNote(std::vector<Block>& blocks, const SampleStory& story, const SampleRuns& runs) {
  if (runs.exact() == nullptr && !runs.progress() && !runs.isCancelled())
    blocks.emplace_back(note(story.say("no-exact")));
}

/// A bar for each state, which a click makes the one that is plotted. Of many states, those near that one.
BarChart chartOf(const SampleStory& story, const Estimate& estimate) {
  const auto [node, shown] = story.question.event;
  const int count = story.model->stateCount(node);
  const int first = std::clamp(shown - (kMostBars / 2), 0, std::max(0, count - kMostBars));
  BarChart chart;
  for (int state = first; state < std::min(count, first + kMostBars); ++state) {
    Bar& bar = chart.bars.emplace_back(barOf(story.words.findings({{node, state}}),
                                             intervalOf(estimate, {node, state}),
                                             state == shown ? Tone::Asked : Tone::Muted));
    bar.selected = state == shown;
    bar.action = adjust({{"shown", writeEvidence(*story.model, {{node, state}})}});
  }
  return chart;
}

Text worthOf(const SampleStory& story, const Estimate& estimate) {
  return story.say(
      "worth-" + std::string(story.question.method),
      {countText(estimate.samples), countText(estimate.kept), countText(estimate.effectiveSamples)});
}

/// One method's standing in the race.
struct Runner {
  Text name;
  Estimate estimate;
  std::optional<RoundedEstimate> interval;
};

Text distanceText(double estimate, double exact) {
  const double distance = std::abs(estimate - exact);
  if (distance < 1e-12) return "0";
  return distance < 1e-4 ? Text(math::decimal(distance, 1)) : Text(decimalText(distance, 2));
}

Tables standings(const SampleStory& story, const std::vector<Runner>& runners, std::optional<double> exact) {
  std::vector<Cell> header{{}, textCell(story.say("kept-heading")), textCell(story.say("worth-heading"))};
  if (exact) header.push_back(textCell(story.say("off-heading")));
  std::vector<std::vector<Cell>> rows;
  for (const auto& [name, estimate, interval] : runners) {
    rows.push_back({textCell(name), textCell(countText(estimate.kept)),
                    textCell(interval ? countText(estimate.effectiveSamples) : "–")});
    if (exact) rows.back().push_back(textCell(interval ? distanceText(interval->value, *exact) : Text("–")));
  }
  return {{tableOf(std::move(header), std::move(rows))}};
}

/// Only what this run shows: whose bar is narrowest, and whose misses.
Text verdictOn(const SampleStory& story, const std::vector<Runner>& runners, std::optional<double> exact) {
  double narrowest = 1;
  for (const Runner& runner : runners) {
    if (runner.interval && !coversAll(*runner.interval))
      narrowest = std::min(narrowest, runner.interval->error);
  }
  Text idle;  // Why some have no say.
  std::vector<Text> best;
  std::vector<Text> missing;
  for (const Runner& runner : runners) {
    if (isStuck(runner.estimate, story.question.event))
      idle = then(idle, story.say("race-stuck", {story.words.prose(runner.estimate.stuck)}));
    if (!runner.interval) continue;
    if (coversAll(*runner.interval)) {
      idle = then(idle, story.say("race-covers-all", {runner.name}));
      continue;
    }
    if (decimalText(runner.interval->error) == decimalText(narrowest)) best.push_back(runner.name);
    if (exact && !runner.interval->holds(*exact)) missing.push_back(runner.name);
  }
  if (best.empty()) return then(idle, story.say("race-nobody"));
  Text verdict = then(
      idle, story.say(best.size() == 1 ? "race-narrowest" : "race-level",
                      {story.words.prose(best), math::term({math::number("±"), math::decimal(narrowest)})}));
  if (!exact) return verdict;
  const char* key = !missing.empty() ? "race-missed" : idle.empty() ? "race-all-hold" : "race-others-hold";
  return then(verdict, story.say(key, {story.words.prose(missing)}));
}

}  // namespace

bool tellStuck(Scene& scene, const SampleStory& story, const Estimate& estimate) {
  if (!isStuck(estimate, story.question.event)) return false;
  scene.sentence = story.say(estimate.isSurelyStuck ? "stuck" : "may-be-stuck",
                             {countText(estimate.samples), story.words.prose(estimate.stuck)});
  markNodes(scene.figure, estimate.stuck, Tone::Bad, story.say("caption-tied"));
  scene.panels[0].keyBlock = scene.panels[0].blocks.size();
  scene.panels[0].blocks.emplace_back(
      callout(describe(whyStuck(*story.model, estimate), story.words.language()), Tone::Bad));
  return true;
}

void tellEstimate(Scene& scene, const SampleStory& story, SampleRuns& runs, int samples) {
  const SampleQuestion& question = story.question;
  const Finding event = question.event;
  const Reached reached = runs.upTo(question.slow.method, samples);
  const Estimate& estimate = lastOf(reached);
  const std::optional<RoundedEstimate> interval = intervalOf(estimate, event);
  const std::optional<double> exact = exactOf(runs, event);

  Plots plots;
  for (const int first : {1, kThousandSamples}) {
    if (first > 1 && (!interval || estimate.samples <= first)) break;
    const Text label = story.say(isStuck(estimate, event) ? "chain-share" : "estimate");
    plots.plots.push_back(plotOf(story,
                                 {seriesOf(reached, event, first, Line::Band, Tone::Asked, story.say("band")),
                                  seriesOf(reached, event, first, Line::Line, Tone::Asked, label)},
                                 exact, first, samples));
  }
  addPanels(scene, story, std::move(plots));
  std::vector<Block>& blocks = scene.panels[0].blocks;

  if (reached.error) {
    scene.sentence = describe(*reached.error, story.words.language());
    blocks.emplace_back(callout(scene.sentence, Tone::Bad));
    return;
  }
  if (interval) {
    const bool tells = !coversAll(*interval);
    if (tells) scene.formula = math::row({story.asked(), math::relation("≈"), interval->formula()});
    scene.sentence =
        then(worthOf(story, estimate), story.say(tells ? "gives" : "covers-all", {interval->formula()}));
    if (tells && samples == kAllSamples && exact) {
      scene.sentence =
          then(scene.sentence, story.say(interval->holds(*exact) ? "holds" : "misses",
                                         {math::row({story.asked(), math::equalsDecimal(*exact)})}));
    }
    blocks.emplace_back(chartOf(story, estimate));
    scene.panels[0].keyBlock = 0;
    const bool slow = contains(estimate.slow, event.variable);
    blocks.emplace_back(slow || estimate.effectiveSamples < kFewEffectiveSamples
                            ? note(story.say(slow ? "slow-chain" : "few"), Tone::Focus)
                            : note(story.say(question.isGibbs() ? "bars-gibbs" : "bars")));
  } else if (!tellStuck(scene, story, estimate)) {
    scene.sentence = story.say("none-counts", {countText(estimate.samples)});
    blocks.emplace_back(note(story.say("no-estimate-yet")));
  }
  if (reached.isShort) scene.sentence = shortfall(story, runs, estimate.samples, samples);
  addNoExactNote(blocks, story, runs);
  const SamplingQuestion run = question.atRandom(question.slow.method);
  if (!question.slow.typed.empty() || question.slow.lastStateFirst || run.start != question.slow.start ||
      run.order != question.slow.order)
    blocks.emplace_back(note(story.say("afresh")));
}

void tellRace(Scene& scene, const SampleStory& story, SampleRuns& runs, int samples) {
  constexpr SamplingMethod kMethods[] = {SamplingMethod::Rejection, SamplingMethod::LikelihoodWeighting,
                                         SamplingMethod::Gibbs};
  constexpr Line kLines[] = {Line::DottedLine, Line::Line, Line::DashedLine};
  const Finding event = story.question.event;
  // Asking may draw samples, so all ask before any is read. Then all are read where the last has got to.
  for (const SamplingMethod method : kMethods) runs.upTo(method, samples);
  int level = samples;
  bool isShort = false;
  for (const SamplingMethod method : kMethods) {
    const Reached reached = runs.upTo(method, samples);
    isShort = isShort || reached.isShort;
    if (reached.isShort) level = std::min(level, lastOf(reached).samples);
  }

  const std::optional<double> exact = exactOf(runs, event);
  std::vector<Runner> runners;
  std::vector<Plot::Series> series;
  std::vector<Block> remarks;
  BarChart chart;
  for (int i = 0; i < std::ssize(kMethods); ++i) {
    const Reached reached = runs.upTo(kMethods[i], level);
    const Estimate& estimate = lastOf(reached);
    const Text name = story.methodName(kSampleMethods[static_cast<int>(kMethods[i])]);
    runners.push_back({name, estimate, intervalOf(estimate, event)});
    series.push_back(seriesOf(reached, event, 1, kLines[i], seriesTone(i + 1), name));
    chart.bars.push_back(barOf(name, runners.back().interval, seriesTone(i + 1)));
    if (reached.error)
      remarks.emplace_back(note(describe(*reached.error, story.words.language()), Tone::Bad));
    if (!isStuck(estimate, event)) continue;
    chart.bars.back().value = story.say(estimate.isSurelyStuck ? "value-stuck" : "value-may-be-stuck");
    remarks.emplace_back(note(describe(whyStuck(*story.model, estimate), story.words.language()), Tone::Bad));
  }
  if (exact) {
    chart.bars.push_back({story.say("exact"), *exact, 0, numeralText(inDecimals(*exact)), Tone::Muted});
    scene.formula = math::row({story.asked(), math::equalsDecimal(*exact)});
  }
  addPanels(scene, story, {{plotOf(story, std::move(series), exact, 1, samples)}});
  std::vector<Block>& blocks = scene.panels[0].blocks;
  blocks = {std::move(chart), standings(story, runners, exact)};
  scene.panels[0].keyBlock = 0;
  for (Block& remark : remarks) blocks.push_back(std::move(remark));
  addNoExactNote(blocks, story, runs);
  scene.sentence = isShort ? shortfall(story, runs, level, samples)
                   : samples == kAllSamples
                       ? then(story.say("race-after", {countText(samples)}), verdictOn(story, runners, exact))
                       : story.say("race-so-far", {countText(samples), countText(runners[0].estimate.kept)});
}

}  // namespace bayesball
