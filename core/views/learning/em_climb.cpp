// EM after its first iteration: the climb, its end, and where other starts end.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/scene/numbers.h"
#include "core/views/kit/blocks.h"
#include "core/views/learning/em_story.h"
#include "core/views/learning/fit_tables.h"
#include "core/views/learning/learned_numbers.h"

namespace bayesball {
namespace {

/// Most of a long climb is over in its first iterations, which a logarithmic axis spreads out.
constexpr int kEmLongestLinearClimb = 20;
/// Entries that differ by less count as the same, since EM creeps towards its end.
constexpr double kEmSameEntries = 0.02;

Text emHeightName(const EmStory& story) {
  return story.say(story.prior > 0 ? "objective" : "log-likelihood");
}

Plot::Series emCurve(const EmTrace& trace, int first, int last, Tone tone) {
  Plot::Series curve{.tone = tone};
  for (int i = first; i <= last; i = i == last ? i + 1 : std::min(last, i + 1 + i / kEmLongestLinearClimb)) {
    if (std::isfinite(trace.objectives[i]))
      curve.points.push_back({static_cast<double>(i), trace.objectives[i]});
  }
  return curve;
}

Panel emClimbPanel(const EmStory& story, std::vector<Plot::Series> curves, int first, int last) {
  Plot plot{.caption = story.say(curves[0].label.empty() ? "plot" : "plot-starts", {emHeightName(story)}),
            .xLabel = story.say("iteration"),
            .low = {static_cast<double>(first), story.trace.objectives[1]},
            .high = {std::max(last, first + 1) * 1.0, story.trace.objectives[1]},
            .series = std::move(curves),
            .logX = first > 0,
            .wholeX = true};
  for (const Plot::Series& curve : plot.series) {
    for (const Point point : curve.points) {
      plot.low.y = std::min(plot.low.y, point.y);
      plot.high.y = std::max(plot.high.y, point.y);
    }
  }
  const double margin = std::max(0.05, 0.06 * (plot.high.y - plot.low.y));
  plot.low.y -= margin;
  plot.high.y += margin;
  Panel made = panel("climb", emHeightName(story), {Plots{{std::move(plot)}}});
  made.untitled = true;
  return made;
}

Tables emHeightsTable(const EmStory& story) {
  const EmTrace& trace = story.trace;
  std::vector<std::vector<Cell>> rows;
  for (int i = 0; i <= trace.iterations(); ++i) {
    if (i > 2 && i != 10 && i != trace.iterations()) continue;
    rows.push_back({textCell(i), textCell(scoreNumber(trace.logLikelihoods[i]))});
    if (story.prior > 0) rows.back().push_back(textCell(scoreNumber(trace.objectives[i])));
  }
  std::vector<Cell> header{textCell(story.say("iteration")), textCell(story.say("log-likelihood"))};
  if (story.prior > 0) header.push_back(textCell(story.say("objective")));
  return {{tableOf(std::move(header), std::move(rows))}};
}

/// Beside the true table, where there is one.
void tellEmEnd(Scene& scene, const EmStory& story, ShownFamily& shown, std::vector<Block>& notes) {
  scene.sentence = story.say("end");
  Network truth = story.with(std::vector<SharedFactor>(story.network.size()));
  for (NodeId node = 0; node < truth.size() && story.source.isSample(); ++node) {
    std::vector<double> values = trueTable(story.source, story.network, node);
    if (!values.empty()) setTable(truth, node, std::move(values));
  }
  if (!story.trace.tied.empty()) {
    scene.sentence = story.say("end-tied", {story.words.prose(story.trace.tied)});
  }
  if (!truth.tables[story.node]) return;
  const NodeSet swapped = story.trace.tied.empty() ? matchHiddenStates(story.with(story.trace.last.tables),
                                                                       story.trace.hidden, truth.tables)
                                                   : NodeSet();
  shown.truth = truth.tables[story.node]->values;
  if (story.trace.tied.empty()) scene.sentence = story.say("end-truth");
  if (!swapped.empty()) notes.emplace_back(note(story.say("truth-swapped", {story.words.prose(swapped)})));
}

/// How another run ends, beside the one that is taken. In the order in which they matter.
enum class EmEnding : std::uint8_t { Higher, Lower, OtherTables, Swapped, Stuck, Unfinished, Same };
constexpr const char* kEmEndings[] = {"higher", "lower", "other", "swapped", "stuck", "unfinished", "same"};

EmEnding emEndingOf(const EmStory& story, const Network& taken, const EmTrace& other) {
  const double rise = other.objectives.back() - story.trace.objectives.back();
  const double margin = std::max(0.01, 1e-6 * caseCount(story.data));
  if (rise > margin) return EmEnding::Higher;
  if (!other.converged) return EmEnding::Unfinished;
  if (rise < -margin) return other.tied.empty() ? EmEnding::Lower : EmEnding::Stuck;
  std::vector<SharedFactor> tables = other.last.tables;
  const bool swapped = !matchHiddenStates(taken, story.trace.hidden, tables).empty();
  for (NodeId node = 0; node < taken.size(); ++node) {
    for (std::size_t cell = 0; cell < tables[node]->values.size(); ++cell) {
      if (std::abs(tables[node]->values[cell] - taken.tables[node]->values[cell]) > kEmSameEntries) {
        return EmEnding::OtherTables;
      }
    }
  }
  return swapped ? EmEnding::Swapped : EmEnding::Same;
}

}  // namespace

void tellEmClimb(Scene& scene, const EmStory& story, EmStep step) {
  const EmTrace& trace = story.trace;
  const int last = step == EmStep::Again ? static_cast<int>(trace.first.size()) : trace.iterations();
  const int first = last > kEmLongestLinearClimb ? 1 : 0;
  std::vector<Plot::Series> curves{emCurve(trace, first, last, Tone::Asked)};
  if (first == 0) {
    curves.push_back(curves[0]);
    curves[1].kind = Plot::Series::Kind::Dots;
  }
  scene.panels = {emClimbPanel(story, std::move(curves), first, last),
                  panel("numbers", story.say("title-after", {last}))};
  std::vector<Block>& blocks = scene.panels[1].blocks;
  scene.panels[1].keyBlock = 0;
  if (step == EmStep::Climb) {
    scene.sentence = then(story.say(story.prior > 0 ? "climb-prior" : "climb"),
                          story.say(trace.converged ? "converged" : "stopped", {last}));
    blocks = {emHeightsTable(story), note(story.say("rule", {math::decimal(EmOptions().tolerance),
                                                             countText(EmOptions().mostIterations)}))};
    return;
  }
  ShownFamily shown{.node = story.node,
                    .counts = (step == EmStep::Again ? trace.first.back() : trace.last).counts[story.node],
                    .expected = true,
                    .prior = story.prior};
  if (step == EmStep::End) {
    tellEmEnd(scene, story, shown, blocks);
  } else if (last == 1) {
    scene.sentence = story.say("again-still");
  } else {
    scene.sentence = story.say("again", {emHeightName(story), scoreNumber(trace.objectives[0]),
                                         scoreNumber(trace.objectives[1]), scoreNumber(trace.objectives[2])});
  }
  blocks.insert(blocks.begin(), familyTables(story.network, story.words, std::move(shown)));
}

Tables tellEmStarts(Scene& scene, const EmStory& story, const std::vector<EmRun*>& runs, int restarts) {
  int last = 1;
  for (const EmRun* run : runs) last = std::max(last, run->trace->iterations());
  const int first = last > kEmLongestLinearClimb ? 1 : 0;
  const Network taken = story.with(story.trace.last.tables);

  std::array<int, std::size(kEmEndings)> tally{};
  std::vector<Plot::Series> curves;
  std::vector<std::vector<Cell>> rows;
  for (const EmRun* run : runs) {
    const EmTrace& trace = *run->trace;
    const bool isRandom = run->start > kUniformStart;
    const Tone tone = isRandom                    ? seriesTone(run->start)
                      : run->start == kModelStart ? Tone::Asked
                                                  : Tone::Muted;
    Plot::Series curve = emCurve(trace, first, trace.iterations(), tone);
    // A run that has ended stays where it is, so that the heights can be compared at the right.
    if (trace.converged) curve.points.push_back({last * 1.0, trace.objectives.back()});
    curve.label = story.startName(run->start);
    Text ending = story.say("taken");
    if (run->start != story.start) {
      const auto kind = static_cast<std::size_t>(emEndingOf(story, taken, trace));
      ++tally[kind];
      ending = story.say(std::string("ends-") + kEmEndings[kind]);
      curve.kind = isRandom ? Plot::Series::Kind::DashedLine : Plot::Series::Kind::DottedLine;
    }
    const std::string start = emStartText(run->start);
    rows.push_back({{.text = toned(curve.label, tone),
                     .chosen = run->start == story.start,
                     .id = "take-" + start,
                     .action = adjust({{"start", start}, {"restarts", std::to_string(restarts)}})},
                    textCell(scoreNumber(trace.objectives.back())),
                    textCell(std::move(ending))});
    curves.push_back(std::move(curve));
  }

  scene.sentence = runs.size() == 1 ? story.say("starts-none") : Text();
  int told = 0;
  for (std::size_t kind = 0; kind < tally.size() && told < 2; ++kind) {
    if (tally[kind] == 0) continue;
    ++told;
    scene.sentence =
        then(scene.sentence, story.say(std::string("starts-") + kEmEndings[kind], {tally[kind]}));
  }
  if (told == 1) scene.sentence = then(story.say("starts"), scene.sentence);
  scene.panels = {emClimbPanel(story, std::move(curves), first, last)};
  return proseTable(
      {textCell(story.say("start-heading")), textCell(emHeightName(story)), textCell(story.say("ends"))},
      std::move(rows));
}

}  // namespace bayesball
