#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/scene/numbers.h"
#include "core/views/sampling/time_story.h"

namespace bayesball {
namespace {

using Phase = TimeStep::Phase;

constexpr int kMostTrellisRows = 6;
constexpr double kSliceWidth = 150;
constexpr double kRowHeight = 90;

std::string subscripted(std::string name, int time) {
  for (const char digit : std::to_string(time)) name += encodeUtf8(U'₀' + (digit - '0'));
  return name;
}

/// X3, which is set as X₃, or Rain₃.
std::string timedName(const std::string& name, int time) {
  return nameFormula(name).kind == Formula::Kind::Symbol ? name + std::to_string(time)
                                                         : subscripted(name, time);
}

/// The nodes of some slices: a step and a process each.
struct Place {
  int at;
  int row;
};

std::vector<Place> placesOf(const TimeStory& story, const TimeStep& step,
                            const std::vector<Process>& processes) {
  std::vector<Place> places;
  const auto [from, to] = story.window(step);
  for (int at = from; at <= to; ++at) {
    for (int row = 0; row < std::ssize(processes); ++row) {
      const bool isState = row < std::ssize(story.slices().state);
      const bool exists = at > story.first() || processes[row].earlier() != kNoNode;
      if (isState || (exists && story.question.task != TimeTask::Chain)) places.push_back({at, row});
    }
  }
  return places;
}

/// What is believed of the state at this step by now; nothing if the story has not come to it.
ByState beliefShown(const TimeStory& story, const TimeStep& step, int at) {
  const TimeTask task = story.question.task;
  if (step.phase == Phase::Model || task == TimeTask::Viterbi || at > story.last()) return {};
  if (task == TimeTask::Particles) {
    if (at < 0 || step.phase == Phase::Scatter)
      return at == story.first() ? sharesOf(story.work.scattered, story.chain().size()) : ByState();
    const ParticleStep& swarm = story.work.swarms[at];
    return at == step.at && step.phase == Phase::Move ? sharesOf(swarm.moved, story.chain().size())
                                                      : swarm.estimate;
  }
  if (task == TimeTask::Smooth) {
    if (at < 0) return {};
    const bool done =
        step.phase == Phase::Result || at > step.at || (at == step.at && step.phase != Phase::Backward);
    return exponentials(done ? story.trace().logSmoothed(at) : story.logFiltered(at));
  }
  return exponentials(at == step.at && step.phase == Phase::Predict ? story.trace().logPredicted(at)
                                                                    : story.logFiltered(at));
}

/// "yes: 0.818", or "P(4) ≈ 0.038": the probability that one state variable is as the followed state has it.
std::string beliefCaption(const TimeStory& story, const ByState& belief, int row) {
  const Finding followed = jointState(story.trace().model(), story.followed())[row];
  double share = 0;
  for (int state = 0; state < story.chain().size(); ++state)
    share += jointState(story.trace().model(), state)[row] == followed ? belief[state] : 0;
  // Three places are all that fit. The table has more.
  const double rounded = std::round(1000 * share) / 1000;
  std::string number = decimalText(rounded);
  if (share > 0 && share < 0.001) number = "< 0.001";
  if (share > 0.999 && share < 1 - 1e-12) number = "> 0.999";
  const std::string name = story.stateName(followed);
  if (name.find_first_not_of("0123456789.+-") != std::string::npos) return name + ": " + number;
  // The particles' share is only an estimate, however round.
  const bool exact = std::abs(share - rounded) < 1e-12 && story.question.task != TimeTask::Particles;
  if (!number.contains(' ')) number.insert(0, exact ? "= " : "≈ ");
  return (story.words.notation() == Notation::Bishop ? "p(" : "P(") + name + ") " + number;
}

/// Which arrows the step works with.
Tone toneOfArrow(const TimeStep& step, int from, int to) {
  const bool across = from != to;
  switch (step.phase) {
    case Phase::Predict:
    case Phase::Move:
      return across && to == step.at ? Tone::Focus : Tone::Plain;
    case Phase::Update:
    case Phase::Weigh:
      return !across && to == step.at ? Tone::Focus : Tone::Plain;
    case Phase::Backward:
      return to == step.at + 1 ? Tone::Goal : Tone::Plain;
    default:
      return Tone::Plain;
  }
}

}  // namespace

std::pair<int, int> TimeStory::window(const TimeStep& step) const {
  if (step.phase == Phase::Model || step.phase == Phase::Scatter) return {first(), first() + 1};
  std::size_t longest = 0;
  for (const Process& process : slices().all()) longest = std::max(longest, codePointCount(process.name));
  const bool trellis = drawsTrellis(step);
  const int width = trellis ? 5 : longest > 5 ? 3 : 4;
  const int start = question.task == TimeTask::Viterbi ? 0 : first();
  const bool returns = question.task == TimeTask::Smooth || (question.task == TimeTask::Viterbi && step.back);
  if (returns) {
    const int from = std::max(start, std::min(step.at - 1, last() - width + 1));
    return {from, std::min(last(), from + width - 1)};
  }
  // At the end, the slice that comes next stands ready for a click.
  const int to = step.phase == Phase::Result && question.task != TimeTask::Chain ? step.at + 1 : step.at;
  return {std::max(start, to - width + 1), to};
}

Finding TimeStory::nodeAt(const TimeStep& step, NodeId node) const {
  const std::vector<Process> processes = slices().all();
  const Place place = placesOf(*this, step, processes)[node];
  return {processes[place.row].later(), place.at};
}

Figure TimeStory::unrolled(const TimeStep& step) const {
  const std::vector<Process> processes = slices().all();
  const std::vector<Place> places = placesOf(*this, step, processes);
  Figure figure;
  Diagram diagram{.title = network().title};
  for (const auto [at, row] : places) {
    const Process& process = processes[row];
    // Lower rows stand aside, or the arrows to them would run through those above.
    const double aside = row < 2 ? 0 : (row % 2 == 0 ? 0.35 : -0.35);
    diagram.shapes.push_back({.name = timedName(process.name, time(at)),
                              .at = {(at - places[0].at + aside) * kSliceWidth, row * kRowHeight},
                              .dashed = network().variables[process.later()].isLatent()});
    if (at > first() + 1) diagram.shapes.back().from = {timedName(process.name, time(at - 1))};
  }

  const bool blind = step.phase == Phase::Model || step.phase == Phase::Scatter;
  for (NodeId node = 0; node < diagram.size(); ++node) {
    const auto [at, row] = places[node];
    const int slice = at == first() ? 0 : 1;
    for (const NodeId parent : network().dag.parents(processes[row].nodes[slice])) {
      if (network().variables[parent].isFixed()) continue;
      const Process& source = slices().processOf(parent);
      const int from = slice == 1 && parent == source.earlier() ? at - 1 : at;
      const auto shape =
          from < first() ? std::nullopt : findShape(diagram, timedName(source.name, time(from)));
      if (!shape) continue;
      diagram.links.push_back({{*shape, node}});
      figure.edges.push_back(
          {.edge = {*shape, node}, .tone = toneOfArrow(step, from, at), .faded = !blind && at > last()});
    }

    NodeMark& mark = figure.nodes.emplace_back();
    const bool isState = row < std::ssize(slices().state);
    mark.faded = !blind && at > last();
    if (step.phase == Phase::Model)
      mark.caption = plainText(say(!isState ? "time.sensor" : slice == 0 ? "time.prior" : "time.transition"));
    if (isState && at == step.at && step.phase != Phase::Model) {
      mark.tone = step.phase == Phase::Result ? Tone::Asked : Tone::Focus;
      figure.subject.push_back(node);
    }
    const ByState belief = isState ? beliefShown(*this, step, at) : ByState();
    if (!belief.empty()) mark.caption = beliefCaption(*this, belief, row);
    if (isState && question.task == TimeTask::Viterbi && step.back &&
        (at >= step.at || step.phase == Phase::Result))
      mark.caption = stateName(jointState(trace().model(), trace().path()[at])[row]);
    const bool early = at == step.at && (step.phase == Phase::Predict || step.phase == Phase::Move);
    if (blind || early || at < 0 || at > last()) continue;
    for (const Finding finding : trace().sequence()[at]) {
      if (finding.variable != processes[row].later()) continue;
      mark.shaded = true;
      // With its time, since a caption may stand between two nodes.
      mark.caption =
          subscripted(plainText(evidence(at, at)).substr(0, 1), time(at)) + ": " + stateName(finding);
    }
  }
  figure.diagram = plainFigure(std::move(diagram)).diagram;
  return figure;
}

bool TimeStory::drawsTrellis(const TimeStep& step) const {
  return question.task == TimeTask::Viterbi && step.phase != Phase::Model &&
         chain().size() <= kMostTrellisRows;
}

Figure TimeStory::trellis(const TimeStep& step) const {
  if (!drawsTrellis(step)) return unrolled(step);
  const auto [from, to] = window(step);
  const int rows = chain().size();
  const bool back = step.back;
  const int walked = !back ? last() + 1 : step.phase == Phase::Result ? 0 : step.at;
  Diagram diagram{.title = network().title};
  Figure figure;
  for (int at = from; at <= to; ++at) {
    const ByState best = trace().logBest(at);
    for (int state = 0; state < rows; ++state) {
      const NodeId node = diagram.size();
      diagram.shapes.push_back({.name = subscripted(stateName(state), time(at)),
                                .at = {(at - from) * kSliceWidth, state * kRowHeight}});
      const bool onPath = at >= walked && trace().path()[at] == state;
      const bool fresh = !back && at == step.at;
      figure.nodes.push_back({.tone = onPath  ? Tone::Good
                                      : fresh ? Tone::Focus
                                              : Tone::Plain,
                              .faded = std::isinf(best[state]),
                              .ringed = onPath && at == walked});
      if (at == step.at && (onPath || fresh)) figure.subject.push_back(node);
      if (at == from) continue;
      diagram.shapes.back().from = {diagram.name(node - rows)};
      const std::vector<int> pointers = trace().pointers(at, state);
      for (int before = 0; before < rows; ++before) {
        const bool kept = contains(pointers, before);
        if (!kept && (!fresh || chain().transition[before][state] == 0)) continue;
        // A pointer leads back in time. The ways that lost show only while they are compared.
        const Edge edge{node, node - state - rows + before};
        diagram.links.push_back({edge, kept});
        const bool taken = onPath && at > walked && trace().path()[at - 1] == before;
        figure.edges.push_back({.edge = edge,
                                .tone = taken           ? Tone::Good
                                        : kept && fresh ? Tone::Focus
                                                        : Tone::Plain,
                                .trail = taken,
                                .faded = !kept,
                                .dashed = !kept});
      }
    }
  }
  figure.diagram = plainFigure(std::move(diagram)).diagram;
  return figure;
}

}  // namespace bayesball
