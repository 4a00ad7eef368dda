// Messages on a factor graph with loops: why no schedule works, the rounds, and how they compare with the
// truth.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <memory>
#include <utility>
#include <vector>

#include "core/scene/numbers.h"
#include "core/views/inference/message_figure.h"
#include "core/views/inference/message_numbers.h"
#include "core/views/inference/message_view.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {
namespace {

using Series = Plot::Series;

/// Settled beliefs are called right within this much of the exact ones. They are still moving by
/// `kSettledChange`.
constexpr double kRightWithin = 1e-6;
constexpr std::size_t kMostDots = 1500;
constexpr int kMostPlottedStates = 4;
constexpr int kRoundSteps = std::size(kShownRounds);

/// Widens the range, in tenths, since an error of a few hundredths would be lost between 0 and 1.
void makeRoom(Plot& plot, double probability) {
  plot.low.y = std::min(plot.low.y, std::max(0.0, std::floor((10 * probability) - 0.1) / 10));
  plot.high.y = std::max(plot.high.y, std::min(1.0, std::ceil((10 * probability) + 0.1) / 10));
}

class LoopyMessages final : public MessageView {
 public:
  using MessageView::MessageView;

 private:
  using Round = MessageWork::Round;

  int laterSteps() const override { return graph().noNumbers ? 2 : kRoundSteps + 2; }

  void tell(Scene& scene, int step, Shown picked) const override {
    if (step == 0) return stall(scene);
    for (EdgeMark& mark : scene.figure.edges) mark.forth = mark.back = Tone::Muted;
    const bool last = step > kRoundSteps;
    const std::vector<Round>& rounds = numbers().rounds;
    if (!numbers().hasNumbers()) {
      scene.sentence = say("messages.iterate");
      return showMessage(scene, isSent(scene, picked) ? picked : Shown{messageToRoot()}, {});
    }
    const Round& round = rounds[last ? rounds.size() - 1 : std::min<std::size_t>(step, rounds.size()) - 1];
    scene.sentence = last        ? Text()
                     : step == 1 ? say("messages.iterate")
                     : round.number < kShownRounds[step - 1]
                         ? say("messages.round-still", {round.number})
                         : say(step == 2 ? "messages.round-again" : "messages.round",
                               {round.number, math::decimal(round.change, 2)});
    if (last) judge(scene, round);
    if (isSent(scene, picked) || step == 1) {
      if (isSent(scene, picked)) {
        scene.sentence = then(say("messages.in-round", {round.number}), sentenceOf(picked.message));
        scene.panels[0].blocks.clear();
      }
      showMessage(scene, isSent(scene, picked) ? picked : Shown{messageToRoot()},
                  {&round.before, &round.after});
      scene.panels[0].blocks.emplace_back(
          note(say(numbers().options.damping > 0 ? "messages.damped" : "messages.scaled")));
      if (isSent(scene, picked)) {
        scene.panels[0].blocks.emplace_back(
            Controls{.controls = {button("messages-unpick", say("messages.unpick"), pick(""))}});
      }
      return;
    }
    for (const int message : graph().arriving[root()]) arrowOf(scene.figure, message) = Tone::Asked;
    compare(scene, round, last);
  }

  void stall(Scene& scene) const {
    const std::vector<bool> sendable = sendableMessages(graph());
    const NodeSet& loop = numbers().trace.loop;
    for (int message = 0; std::cmp_less(message, sendable.size()); ++message) {
      if (sendable[message]) linkOf(scene.figure, message).tone = Tone::Good;
    }
    std::vector<int> waiting;
    for (std::size_t i = 0; i < loop.size(); ++i) {
      waiting.push_back(messageBetween(graph(), loop[(i + 1) % loop.size()], loop[i]));
      linkOf(scene.figure, waiting.back()).tone = Tone::Bad;
      linkOf(scene.figure, waiting.back()).trail = true;
    }
    scene.figure.subject = loop;
    scene.sentence = say("messages.stall");
    Formula chain;
    const Formula terms = productOf(static_cast<int>(waiting.size()), 8, {},
                                    [&](int i) { return notation().term(waiting[i]); });
    for (const Formula& term : terms.children) {
      chain += term;
      chain += math::relation("←");
    }
    scene.formula = chain +=
        math::toned(notation().term(waiting[0], words().value(graph().variableOf(waiting[0]))), Tone::Bad);
    const int count = static_cast<int>(std::ranges::count(sendable, true));
    scene.panels[0].blocks = {body(say("messages.needs")), Derivation{{{{}, scene.formula}}},
                              body(say(count == 0 ? "messages.none-sendable" : "messages.sendable",
                                       {count, countText(static_cast<double>(sendable.size()))})),
                              note(say("messages.ways-round"))};
    const auto seen =
        std::ranges::find_if(loop, [&](NodeId node) { return notation().findingOf(node) != nullptr; });
    if (seen != loop.end())
      scene.panels[0].blocks.insert(scene.panels[0].blocks.end() - 1,
                                    body(say("messages.cut-loop", {words().variable(*seen)})));
  }

  /// The state whose belief is furthest from the exact one. Of two that are as far, the later.
  Finding worstOf(const Round& round) const {
    Finding worst{root(), 0};
    for (const NodeId node : graph().variables) {
      for (int state = 0; state < graph().sizes[node]; ++state) {
        if (errorOf(round, {node, state}) > errorOf(round, worst) - 1e-14) worst = {node, state};
      }
    }
    return worst;
  }

  double errorOf(const Round& round, Finding at) const {
    return std::abs(round.beliefs[at.variable][at.state] - numbers().exact[at.variable][at.state]);
  }

  void judge(Scene& scene, const Round& round) const {
    const MessageWork& work = numbers();
    Text detail;
    bool right = false;
    const bool known = !work.exact.empty() || !work.exactBest.empty();
    if (!work.exact.empty()) {
      const Finding worst = worstOf(round);
      const double belief = round.beliefs[worst.variable][worst.state];
      const double exact = work.exact[worst.variable][worst.state];
      const int digits = digitsToTellApart({{belief, exact}});
      right = errorOf(round, worst) < kRightWithin;
      scene.formula =
          math::row({asked(words().findings({worst})), math::equalsDecimal(exact, right ? 4 : digits)});
      detail = right ? say("messages.agree")
                     : say("messages.worst", {scene.formula, math::decimal(belief, digits)});
      bool rootIsRight = true;
      for (int state = 0; state < graph().sizes[root()]; ++state)
        rootIsRight = rootIsRight && errorOf(round, {root(), state}) < kRightWithin;
      if (!right && rootIsRight)
        detail = then(detail, say("messages.root-right", {words().variable(root())}));
      scene.formula += math::word(" (" + plainText(say("messages.exact")) + ")");
      scene.formula = math::both(scene.formula, math::row({math::word(plainText(say("messages.belief"))),
                                                           math::equalsDecimal(belief, right ? 4 : digits)}));
    } else if (known) {
      const double gap = logProductOf(graph(), work.best.states) - logProductOf(graph(), work.exactBest);
      right = gap > -kTieTolerance;
      detail = right ? say("messages.best-found") : say("messages.best-missed", {numeralOfLog(gap)});
    } else {
      detail = say("messages.no-exact");
    }
    scene.sentence = say(!work.settled      ? "messages.unsettled"
                         : !known           ? "messages.settled"
                         : right            ? "messages.settled-right"
                         : work.maximises() ? "messages.settled-wrong"
                                            : "messages.settled-some-wrong",
                         {round.number, math::decimal(round.change, 2)});
    const Tone tone = !work.settled || (known && !right) ? Tone::Bad : known ? Tone::Good : Tone::Focus;
    scene.panels[0].blocks.emplace_back(callout(then(bold(say(!work.settled ? "messages.verdict-unsettled"
                                                              : !known      ? "messages.verdict-settled"
                                                              : right       ? "messages.verdict-right"
                                                                            : "messages.verdict-wrong")),
                                                     detail),
                                                tone));
  }

  /// The root's beliefs round by round, each with its exact value.
  Plot historyPlot(const Round& round) const {
    const MessageWork& work = numbers();
    const int last = std::min(round.number, kMostPlottedRounds);
    const double end = std::max(last, kShownRounds[kRoundSteps - 1]);
    Plot plot{.caption = say(last < round.number ? "messages.plot-first-rounds" : "messages.plot-rounds",
                             {words().variable(root()), last}),
              .xLabel = say("messages.round-axis"),
              .yLabel = say("messages.belief"),
              .low = {0, 1},
              .high = {end, 0},
              .wholeX = true};
    const int states = graph().sizes[root()];
    // Of two states, one says it all.
    const int first = states == 2 ? affirmativeState(model().variables[root()]).value_or(1) : 0;
    for (int state = first; state < (states == 2 ? first + 1 : std::min(states, kMostPlottedStates));
         ++state) {
      const Tone tone = states == 2 ? Tone::Asked : seriesTone(state + 1);
      Series line{.tone = tone, .label = words().findings({{root(), state}})};
      for (int i = 0; i <= last; ++i)
        line.points.push_back({static_cast<double>(i), work.history[i][root()][state]});
      plot.series.push_back(std::move(line));
      for (const BeliefTable& beliefs : work.history) makeRoom(plot, beliefs[root()][state]);
      if (work.exact.empty()) continue;
      const double exact = work.exact[root()][state];
      makeRoom(plot, exact);
      plot.series.push_back({Series::Kind::DashedLine,
                             tone,
                             state == first ? say("messages.exact") : Text(),
                             {{0, exact}, {end, exact}}});
    }
    return plot;
  }

  Plot scatterPlot(const Round& round) const {
    const BeliefTable& exact = numbers().exact;
    const auto dotOf = [&](Finding at) {
      return Point{exact[at.variable][at.state], round.beliefs[at.variable][at.state]};
    };
    Series dots{.kind = Series::Kind::Dots, .points = {dotOf(worstOf(round))}};
    for (const NodeId node : graph().variables) {
      if (notation().findingOf(node) != nullptr) continue;
      for (int state = 0; state < graph().sizes[node]; ++state) dots.points.push_back(dotOf({node, state}));
    }
    const bool cut = dots.points.size() > kMostDots;
    if (cut) dots.points.resize(kMostDots);
    return {.caption = say(cut ? "messages.plot-some" : "messages.plot-all"),
            .xLabel = say("messages.exact"),
            .yLabel = say("messages.belief"),
            .high = {1, 1},
            .square = true,
            .series = {{Series::Kind::DashedLine, Tone::Muted, {}, {{0, 0}, {1, 1}}}, std::move(dots)}};
  }

  void compare(Scene& scene, const Round& round, bool last) const {
    const MessageWork& work = numbers();
    Panel& working = scene.panels[0];
    Plots plots{{historyPlot(round)}};
    if (!work.exact.empty()) plots.plots.push_back(scatterPlot(round));
    if (!last) working.keyBlock = working.blocks.size();
    working.blocks.emplace_back(std::move(plots));
    const bool damped = work.options.damping > 0;
    working.blocks.emplace_back(
        Controls{.controls = {lockable(toggle("messages-damping", say("messages.damping"), damped,
                                              adjust({{"damping", damped ? "0" : "0.5"}})))}});
    if (work.maximises()) working.blocks.emplace_back(note(say("messages.max-beliefs")));
    if (!last) return;
    working.blocks.emplace_back(cases());
    working.blocks.emplace_back(note(say("messages.about-loops")));
    working.blocks.emplace_back(
        Tables{{work.maximises() ? statesTable(notation(), bestFindings(work.best.states), work.exactBest)
                                 : beliefTable(notation(), round.beliefs, work.exact, false, root())}});
  }
};

}  // namespace

std::unique_ptr<Walkthrough> loopyMessages(const ViewContext& context, Focus focus,
                                           std::shared_ptr<MessageWork> work) {
  return std::make_unique<LoopyMessages>(context, std::move(focus), std::move(work));
}

}  // namespace bayesball
