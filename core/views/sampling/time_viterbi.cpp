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

/// m₃(Rain₃), or m₃(yes).
Formula best(const TimeStory& story, int at, Formula argument) {
  return math::apply(messageAt("m", story.time(at)), std::move(argument));
}

/// The numbers of the columns that the figure shows, with their pointers. The path is lit from step `walked`.
Table trellisTable(const TimeStory& story, const TimeStep& step, int walked) {
  const auto [from, to] = story.window(step);
  std::vector<StateColumn> columns;
  for (int at = from; at <= to; ++at) {
    columns.push_back({messageAt("m", story.time(at)), story.trace().logBest(at), false, tagOf("best", at)});
  }
  const Table plain = story.table(columns);
  std::vector<Cell> header = plain.header;
  const bool points = step.phase == Phase::Column && step.at > 0;
  if (points) header.push_back(textCell(story.say("time.pointer")));
  std::vector<std::vector<Cell>> rows;
  for (int state = 0; state < story.chain().size(); ++state) {
    std::vector<Cell>& row = rows.emplace_back(plain.row(state));
    if (step.phase != Phase::Column) row.back().fill = Tone::Plain;
    for (int at = std::max(from, walked); at <= to; ++at) {
      if (story.trace().path()[at] == state) row[at - from + 1].fill = Tone::Good;
    }
    if (!points) continue;
    const std::vector<int> pointers = story.trace().pointers(step.at, state);
    const auto name = [&](int before) { return Text(story.stateName(before)); };
    row.push_back(textCell(pointers.empty() ? "–" : proseList(pointers, name, story.words.language())));
    if (pointers.size() == 1) row[to - from + 1].from = {within(tagOf("best", to - 1), pointers[0])};
  }
  Table table = tableOf(std::move(header), std::move(rows));
  table.litRow = walked <= to ? story.trace().path()[std::max(from, walked)] : story.followed();
  table.tag = tagOf("trellis");
  return table;
}

/// "≈ 0.9 × max(0.7 × 0.45, 0.3 × 0.1) ≈ 0.2835", for the followed state.
Formula columnNumbers(const TimeStory& story, int at, double weight) {
  constexpr std::size_t kMostWays = 3;
  const int state = story.followed();
  const double result = story.trace().logBest(at)[state];
  const ByState before = at == 0 ? ByState() : story.trace().logBest(at - 1);
  const std::vector<int> pointers = story.trace().pointers(at, state);
  const double start = at == 0 ? story.trace().logPredicted(0)[state] : 0;
  bool exact = signFor({weight, start}).text == "=";
  std::vector<Formula> ways;
  bool cut = false;
  for (int from = 0; from < std::ssize(before); ++from) {
    const double step = std::log(story.chain().transition[from][state]);
    const bool wins = !pointers.empty() && pointers[0] == from;
    if (std::isinf(step + before[from])) continue;
    if (ways.size() >= kMostWays && !wins) {
      cut = true;
      continue;
    }
    exact = exact && signFor({step, before[from]}).text == "=";
    ways.push_back(math::toned(math::term({fromLog(step), math::op("×"), fromLog(before[from])}),
                               contains(pointers, from) ? Tone::Focus : Tone::Plain));
  }
  if (cut) ways.push_back(math::number("…"));
  Formula line = math::row({math::relation(exact ? "=" : "≈")});
  if (!story.trace().sequence()[at].empty())
    line.children.insert(line.children.end(), {fromLog(weight), math::op("×")});
  line += at == 0        ? fromLog(start)
          : ways.empty() ? math::number("0")
                         : math::apply(math::word("max"), math::list(std::move(ways)));
  line += exact ? signFor({result}) : math::relation("≈");
  line += math::toned(fromLog(result), Tone::Focus);
  return line;
}

void tellColumn(Scene& scene, const TimeStory& story, const TimeStep& step) {
  const int at = step.at;
  const int state = story.followed();
  const Evidence& findings = story.trace().sequence()[at];
  Formula rule = math::row({math::relation("=")});
  if (!findings.empty()) rule += math::probability(story.evidence(at, at), story.state(at));
  if (at == 0) {
    rule += story.belief(0, -1);
    scene.sentence = story.say("time.column-first");
    if (story.first() < 0)
      scene.sentence = then(
          scene.sentence,
          story.say("time.column-summed", {story.state(-1), static_cast<int>(story.slices().state.size())}));
  } else {
    const Formula earlier = story.state(at - 1, true);
    rule += math::bigOperator("max", earlier);
    rule += math::probability(story.state(at), earlier);
    rule += best(story, at - 1, earlier);
    scene.sentence = story.say(findings.empty() ? "time.column-blind" : "time.column", {story.time(at)});
    bool tied = false;
    for (int i = 0; i < story.chain().size(); ++i) tied = tied || story.trace().pointers(at, i).size() > 1;
    if (tied) scene.sentence = then(scene.sentence, story.say("time.column-tie"));
  }
  const double weight = std::log(likelihood(story.trace().model(), findings, at)[state]);
  addWorking(scene, story.say("time.trellis"),
             {{best(story, at, story.state(at)), std::move(rule), false, tagOf("column")},
              {best(story, at, math::word(story.stateName(state))), columnNumbers(story, at, weight), false,
               tagOf("column", 1)}},
             trellisTable(story, step, story.last() + 1));
  if (findings.empty()) return;
  scene.panels.back().formula = math::row({story.evidence(at, at), math::relation(":"), story.findings(at)});
}

/// "rain, rain, dry", with the middle of a long path left out.
std::string pathText(const TimeStory& story, const std::vector<int>& path) {
  std::vector<std::string> names;
  for (int at = 0; at <= story.last(); ++at) {
    if (story.last() >= kLongestToldInFull && at == 4) {
      names.emplace_back("…");
      at = story.last() - 1;
    }
    names.push_back(story.stateName(path[at]));
  }
  return join(names, story.slices().state.size() > 1 ? "; " : ", ");
}

void tellPath(Scene& scene, const TimeStory& story, const TimeStep& step) {
  constexpr int kMostRows = 12;
  const TimeTrace& trace = story.trace();
  const std::vector<int>& path = trace.path();
  std::vector<std::vector<Cell>> rows;
  int differing = 0;
  int firstDiffering = 0;
  for (int at = 0; at <= story.last(); ++at) {
    const ByState smoothed = trace.logSmoothed(at);
    const std::vector<int> own = likeliestStates(smoothed);
    const bool differs = !contains(own, path[at]);
    if (differs && differing++ == 0) firstDiffering = at;
    const bool listed = story.last() < kMostRows || at < 3 || at == story.last() ||
                        (differs && differing <= 6) || at == story.question.moment;
    if (!listed) continue;
    const auto name = [&](int state) { return Text(story.stateName(state)); };
    std::vector<std::string> findings;
    for (const Finding finding : trace.sequence()[at]) findings.push_back(story.stateName(finding));
    rows.push_back(
        {textCell(story.time(at)), textCell(findings.empty() ? "?" : join(findings, ", ")),
         textCell(story.stateName(path[at]), Tone::Good),
         textCell(proseList(own, name, story.words.language()), differs ? Tone::Focus : Tone::Plain),
         textCell(textFromLog(smoothed[own[0]]))});
  }
  const bool tied = !trace.rival().empty();
  scene.sentence =
      then(story.say(tied ? "time.path-tied" : "time.path", {pathText(story, path)}),
           differing == 0 ? story.say("time.path-agrees")
                          : story.say("time.path-differs", {story.atTimes(differing, firstDiffering)}));

  const Formula all = story.evidence(0, story.last());
  const Formula name = math::word(plainText(story.say("time.path-word")));
  const double given = std::min(0.0, trace.logJoint() - trace.logEvidence(story.last()));
  std::vector<Equation> lines{{math::probability(math::both(name, all)),
                               math::row({signFor({trace.logJoint()}), fromLog(trace.logJoint())}), false,
                               tagOf("joint")}};
  if (!all.empty())
    lines.push_back({math::probability(name, all), math::row({signFor({given}), fromLog(given)}), false,
                     tagOf("joint", 1)});
  std::vector<Cell> header;
  for (const char* key :
       {"time.time", "time.finding", "time.path-word", "time.own-best", "time.own-probability"})
    header.push_back(textCell(story.say(key)));
  addWorking(scene, story.say("time.result"), std::move(lines), tableOf(std::move(header), std::move(rows)));
  std::vector<Block>& blocks = scene.panels.back().blocks;
  // A small trellis keeps its numbers, where the path's probability can be read off.
  if (story.last() < 5 && story.chain().size() <= 3)
    blocks.emplace_back(Tables{{trellisTable(story, step, 0)}});
  if (story.last() >= kMostRows) blocks.emplace_back(note(story.say("time.path-excerpt")));
  if (!tied) return;
  const auto at = static_cast<int>(std::ranges::mismatch(path, trace.rival()).in1 - path.begin());
  blocks.emplace_back(
      callout(story.say("time.rival", {pathText(story, trace.rival()), story.time(at)}), Tone::Focus));
}

}  // namespace

void tellViterbi(Scene& scene, const TimeStory& story, const TimeStep& step) {
  if (step.phase == Phase::Column) return tellColumn(scene, story, step);
  if (step.phase == Phase::Result) return tellPath(scene, story, step);
  const TimeTrace& trace = story.trace();
  const int at = step.at;
  const std::string state = story.stateName(trace.path()[at]);
  std::vector<int> ties;
  if (step.phase == Phase::Leap) {
    scene.sentence = story.say(step.back ? "time.leap-back" : "time.leap-columns",
                               {story.time(step.from), story.time(at)});
  } else if (step.phase == Phase::Choose) {
    scene.sentence = story.say("time.choose", {state});
    ties = trace.bestEnds();
  } else {
    scene.sentence = story.say(
        "time.point", {story.stateName(trace.path()[at + 1]), story.time(at + 1), state, story.time(at)});
    ties = trace.pointers(at + 1, trace.path()[at + 1]);
  }
  if (ties.size() > 1)
    scene.sentence = then(scene.sentence, story.say("time.tie", {story.statesNamed(ties)}));
  addWorking(scene, story.say("time.trellis"), {},
             trellisTable(story, step, step.back ? at : story.last() + 1));
}

}  // namespace bayesball
