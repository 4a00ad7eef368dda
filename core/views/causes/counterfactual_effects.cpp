// The natural direct and indirect effects (Pearl 2009, section 4.5), a world at a time.

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/model/functions.h"
#include "core/scene/numbers.h"
#include "core/views/causes/causal_question.h"
#include "core/views/causes/counterfactual_cases.h"
#include "core/views/causes/counterfactual_figure.h"
#include "core/views/causes/counterfactual_panels.h"
#include "core/views/causes/counterfactual_view.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {
namespace {

/// A step that shows a world has that world's number in `naturalWorlds`.
enum EffectStep : std::uint8_t { Opening, Baseline, Total, Direct, Indirect, Compare };

constexpr Tone kDirectTone = kCausalTone;
constexpr Tone kIndirectTone = Tone::Focus;

/// A difference of two sums that are equal but for rounding is 0.
double cleaned(double difference) { return std::abs(difference) < 1e-12 ? 0 : difference; }

std::string signedText(double value) { return (value < 0 ? "−" : "") + decimalText(std::abs(value)); }

class NaturalEffects final : public WhatIfView {
 public:
  NaturalEffects(const ViewContext& context, WhatIf question) : WhatIfView(context, std::move(question)) {
    if (problem()) return;
    contrast_ = asked().contrast();
    auto effects = naturalEffects(network(), contrast_, asked().mediators, kWhatIfBudget);
    if (!effects) {
      refuse({std::move(effects.error())});
      return;
    }
    effects_ = std::move(*effects);
    worlds_ = naturalWorlds(network(), contrast_, asked().mediators);
    std::vector<Edge> across;
    for (const Edge edge : handovers())
      across.insert(across.end(), {{edge.from, copyOf(edge.to)}, {copyOf(edge.from), edge.to}});
    figure_ = TwinFigure(network(), twin(), across);
  }

 private:
  int steps() const override { return Compare + 1; }
  NodeId copyOf(NodeId node) const { return twin().nodes[1][node]; }
  NodeId outcome() const { return contrast_.outcome.variable; }
  Finding baseline() const { return asked().settings[0]; }
  bool leadsToOutcome(NodeId node) const { return node == outcome() || contains(between(), node); }

  /// The arrows by which the mediators hand their states on toward the outcome.
  std::vector<Edge> handovers() const {
    std::vector<Edge> edges;
    for (const NodeId node : asked().mediators) {
      for (const NodeId child : network().dag.children(node)) {
        if (leadsToOutcome(child) && !contains(asked().mediators, child)) edges.push_back({node, child});
      }
    }
    return edges;
  }

  double probabilityIn(int world) const {
    const std::vector<double>* const all[] = {&effects_.baseline, &effects_.exposed, &effects_.onlyExposure,
                                              &effects_.onlyMediators};
    return (*all[world - Baseline])[contrast_.outcome.state];
  }
  double effectOf(int world) const { return cleaned(probabilityIn(world) - probabilityIn(Baseline)); }

  Formula exposureIn(int world) const {
    return narrator().state(world == Total || world == Direct ? contrast_.cause : baseline());
  }
  Formula mediatorIn(int world, Formula name) const {
    return under(std::move(name), exposureIn(world == Total || world == Indirect ? Total : Baseline));
  }
  /// Y_yes, or Y_{yes, M_no}.
  Formula outcomeIn(int world) const {
    const NodeSet& mediators = asked().mediators;
    Formula setting = exposureIn(world);
    if (world >= Direct && !mediators.empty()) {
      const Formula names = narrator().variables(mediators);
      setting = math::both(std::move(setting),
                           mediatorIn(world, mediators.size() > 1 ? math::brackets(names)
                                                                  : narrator().variable(mediators[0])));
    }
    return under(narrator().variable(outcome()), std::move(setting));
  }
  Formula probabilityName(int world) const {
    return math::probability(inState(narrator(), outcomeIn(world), contrast_.outcome));
  }

  Cases casesIn(int world) const {
    constexpr std::size_t kMostMediatorsShown = 2;
    std::vector<Column> sought;
    for (const NodeId node : asked().mediators) {
      if (sought.size() < kMostMediatorsShown)
        sought.push_back({mediatorIn(world, narrator().variable(node)), worlds_.nodes[world][node]});
    }
    sought.push_back({outcomeIn(world), worlds_.nodes[world][outcome()], contrast_.outcome.state});
    // The case to look at first is one that goes another way at the baseline.
    return {worlds_,
            {},
            std::move(sought),
            {{{}, worlds_.nodes[Baseline][outcome()], contrast_.outcome.state, true}}};
  }

  /// An arrow is indirect if it touches a mediator, and direct if it is on a path that meets none.
  void markPaths(Figure& figure) const {
    const NodeId cause = contrast_.cause.variable;
    Dag avoiding = network().dag;
    const std::vector<bool> mediates = maskOf(asked().mediators, network().size());
    for (const Edge edge : network().dag.edges()) {
      if (mediates[edge.from] || mediates[edge.to]) avoiding.removeEdge(edge.from, edge.to);
    }
    const std::vector<bool> below = withDescendants(avoiding, {cause});
    const std::vector<bool> above = withAncestors(avoiding, {outcome()});
    const std::vector<bool> onPath = maskOf(between(), network().size());
    for (const Edge edge : network().dag.edges()) {
      if ((edge.from != cause && !onPath[edge.from]) || (edge.to != outcome() && !onPath[edge.to])) continue;
      const bool direct = below[edge.from] && above[edge.to];
      EdgeMark& mark = markEdge(figure, edge, direct ? kDirectTone : kIndirectTone);
      if (direct && edge.from == cause) mark.caption = plainText(say("whatif.caption-direct"));
    }
    markRoles(figure, narrator(), {{cause}, {outcome()}});
    markNodes(figure, asked().mediators, kIndirectTone, say("whatif.caption-mediator"));
  }

  /// One side takes its mediators from the other, in place of its own.
  void markNested(Figure& figure, NodeSet& shown, bool intoRight) const {
    const auto own = [&](NodeId node) { return intoRight ? copyOf(node) : node; };
    const auto other = [&](NodeId node) { return intoRight ? node : copyOf(node); };
    const auto fade = [&](NodeId shape) {
      figure.nodes[shape].faded = true;
      shown[shape] = kNoNode;
      for (const Link& link : figure.diagram->links) {
        if (link.ends.from == shape || link.ends.to == shape)
          markEdge(figure, link.ends, Tone::Plain).faded = true;
      }
    };
    for (const NodeId node : asked().mediators) {
      fade(own(node));
      markNodes(figure, {other(node)}, kIndirectTone);
    }
    if (copyOf(outcome()) != outcome()) fade(other(outcome()));
    for (const Edge edge : handovers()) markTrail(figure, {other(edge.from), own(edge.to)}, kIndirectTone);
  }

  void tellWorld(Scene& scene, int world, std::string_view pick) const {
    const bool onRight = world == Total || world == Direct;
    NodeSet shown = worlds_.nodes[Baseline];
    if (world == Baseline) {
      markSettings(scene.figure, narrator(), {baseline()});
    } else {
      scene.figure = figure_.whole();
      figure_.markSet(scene.figure, twinWords(), {imagined({contrast_.cause})[0], baseline()});
      shown = shapesAs(twin(), worlds_, world == Indirect ? Indirect : Baseline,
                       world == Direct ? Direct : Total);
      if (world >= Direct) markNested(scene.figure, shown, onRight);
    }
    markNodes(scene.figure, {onRight ? copyOf(outcome()) : outcome()}, kOutcomeTone);

    const Cases cases = casesIn(world);
    cases.markPicked(scene.figure, narrator(), shown, pick);
    scene.panels = {casesPanel(narrator(), cases, Cases::Stage::Run, pick, world == Baseline)};
    scene.formula = equationFormula({probabilityName(world), cases.sum(probabilityIn(world))});
    scene.panels.push_back(
        panel("effects", say("whatif.title-effects"), {Derivation{{{{}, scene.formula}}}}));
    scene.panels.back().keyBlock = 0;
    if (world > Baseline) scene.panels.back().blocks.emplace_back(chart(world));

    constexpr std::string_view kSentences[] = {"whatif.baseline-world", "whatif.total", "whatif.direct",
                                               "whatif.indirect"};
    const bool unmediated = world >= Direct && asked().mediators.empty();
    scene.sentence = say(std::string(kSentences[world - Baseline]) + (unmediated ? "-unmediated" : ""),
                         {narrator().findings({onRight ? contrast_.cause : baseline()}),
                          narrator().findings({contrast_.outcome}), roughly(narrator(), probabilityIn(world)),
                          roughly(narrator(), effectOf(world)), narrator().prose(asked().mediators)});
  }

  BarChart chart(int last) const {
    constexpr std::pair<std::string_view, Tone> kBars[] = {
        {"whatif.bar-te", kOutcomeTone}, {"whatif.bar-nde", kDirectTone}, {"whatif.bar-nie", kIndirectTone}};
    BarChart made{say("whatif.change-in", {narrator().findings({contrast_.outcome})}), {}};
    for (int world = Total; world <= last; ++world) {
      const auto [key, tone] = kBars[world - Total];
      made.bars.push_back(probabilityBar(say(key), std::abs(effectOf(world)), tone));
      made.bars.back().value = signedText(effectOf(world));
    }
    return made;
  }

  /// The effects on the mean, where the outcome's states are numbers.
  std::optional<Text> meansNote() const {
    const std::optional<Function> number = bareVariable(network(), outcome(), false);
    if (!number || number->on >= 0) return std::nullopt;
    double total = 0;
    double direct = 0;
    double indirect = 0;
    for (int state = 0; state < network().stateCount(outcome()); ++state) {
      total += number->values[state] * cleaned(effects_.total(state));
      direct += number->values[state] * cleaned(effects_.direct(state));
      indirect += number->values[state] * cleaned(effects_.indirect(state));
    }
    return say("whatif.means",
               {narrator().variable(outcome()), roughly(narrator(), cleaned(total)),
                roughly(narrator(), cleaned(direct)), roughly(narrator(), cleaned(indirect))});
  }

  Derivation definitions() const {
    Derivation lines;
    for (const std::string_view name : {"TE", "NDE", "NIE"}) {
      const int world = Total + static_cast<int>(lines.lines.size());
      const double effect = effectOf(world);
      lines.lines.push_back(
          {math::word(name),
           math::row({math::relation("="), probabilityName(world), math::op("−"), probabilityName(Baseline),
                      equalsSign(showsExactly(std::abs(effect))), math::number(signedText(effect))})});
    }
    return lines;
  }

  void tellComparison(Scene& scene) const {
    markPaths(scene.figure);
    const double gap = cleaned(effectOf(Total) - effectOf(Direct) - effectOf(Indirect));
    scene.sentence = say(gap == 0 ? "whatif.effects-add" : "whatif.effects-interact",
                         {roughly(narrator(), effectOf(Total)), roughly(narrator(), effectOf(Direct)),
                          roughly(narrator(), effectOf(Indirect)), roughly(narrator(), std::abs(gap))});
    const Derivation lines = definitions();
    scene.formula = equationFormula(lines.lines[0]);
    const double reverse = cleaned(effects_.reverseIndirect(contrast_.outcome.state));
    const Text identity =
        say("whatif.identity",
            {narrator().state(contrast_.cause), narrator().state(baseline()), roughly(narrator(), reverse)});
    scene.panels = {panel("effects", say("whatif.title-effects"), {lines, chart(Indirect), note(identity)})};
    scene.panels[0].keyBlock = 1;
    if (auto means = meansNote()) scene.panels[0].blocks.emplace_back(body(std::move(*means)));
  }

  void tell(Scene& scene, int step, std::string_view pick) const override {
    if (step == Compare) return tellComparison(scene);
    if (step > Opening) return tellWorld(scene, step, pick);
    markPaths(scene.figure);
    const std::string_view key = copyOf(outcome()) == outcome() ? "whatif.effects-no-path"
                                 : asked().mediators.empty()    ? "whatif.effects-no-mediator"
                                                                : "whatif.effects-question";
    scene.sentence = say(key, {narrator().named({contrast_.cause.variable}), narrator().named({outcome()}),
                               narrator().named(asked().mediators)});
    const Text from = narrator().state(baseline());
    const Text to = narrator().state(contrast_.cause);
    const Text cause = narrator().variable(contrast_.cause.variable);
    scene.panels = {panel("effects", say("whatif.title-effects"))};
    for (const std::string_view meaning :
         {"whatif.means-total", "whatif.means-direct", "whatif.means-indirect"})
      scene.panels[0].blocks.emplace_back(body(say(meaning, {cause, from, to})));
    scene.panels[0].blocks.emplace_back(
        note(say("whatif.subscript", {outcomeIn(Total), narrator().variable(outcome()),
                                      narrator().findings({contrast_.cause})})));
  }

  Contrast contrast_;
  Mediation effects_;
  Worlds worlds_;
  TwinFigure figure_;
};

}  // namespace

OpenedView openNaturalEffects(const ViewContext& context, WhatIf asked) {
  return std::make_unique<NaturalEffects>(context, std::move(asked));
}

}  // namespace bayesball
