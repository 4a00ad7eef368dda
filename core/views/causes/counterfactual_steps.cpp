// Abduction, action and prediction (Pearl 2009, theorem 7.1.7), for what would have been and for necessity.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/model/functions.h"
#include "core/model/intervention.h"
#include "core/model/question.h"
#include "core/views/causes/causal_question.h"
#include "core/views/causes/counterfactual_cases.h"
#include "core/views/causes/counterfactual_figure.h"
#include "core/views/causes/counterfactual_panels.h"
#include "core/views/causes/counterfactual_view.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {
namespace {

enum Step : std::uint8_t { Question, Twin, Strike, Rescale, Acting, Predict, Answer, Sufficiency, Both };

class WouldHaveBeen final : public WhatIfView {
 public:
  WouldHaveBeen(const ViewContext& context, WhatIf question) : WhatIfView(context, std::move(question)) {
    if (problem()) return;
    if (auto fault = solve()) {
      refuse({std::move(*fault)});
      return;
    }
    figure_ = TwinFigure(network(), twin());
  }

 private:
  bool isNecessity() const { return asked().kind == WhatIf::Kind::Necessity; }
  int steps() const override { return 1 + (isNecessity() ? Both : Answer); }

  std::optional<Error> solve() {
    if (isNecessity()) {
      const auto causation = probabilitiesOfCausation(network(), asked().contrast(), kWhatIfBudget);
      if (!causation) return causation.error();
      causation_ = *causation;
    }
    auto answer =
        counterfactual(network(), asked().targets, asked().evidence, asked().settings, kWhatIfBudget);
    if (!answer) return answer.error();
    answer_ = std::move(*answer);
    followed_ = {asked().targets[0], stateToFollow(asked().targets[0])};
    return std::nullopt;
  }

  /// The one that the question names, or that happened, or that means yes, or else the most probable.
  int stateToFollow(NodeId target) const {
    const Evidence named = readEvidence(network(), param(question(), kStatesKey.name)).value_or(Evidence());
    for (const std::optional<int> state :
         {stateIn(named, target), stateIn(asked().evidence, target), onState(network().variables[target])}) {
      if (state) return *state;
    }
    const std::vector<double>& marginal = answer_.marginals[target];
    return static_cast<int>(std::ranges::max_element(marginal) - marginal.begin());
  }

  NodeId copyOf(NodeId node) const { return twin().nodes[1][node]; }

  Cases cases() const {
    std::vector<Column> seen;
    for (const auto [node, state] : asked().evidence)
      seen.push_back({narrator().variable(node), node, state});
    std::vector<Column> sought;
    for (const NodeId node : asked().targets)
      sought.push_back({twinWords().variable(copyOf(node)), copyOf(node)});
    sought[0].state = followed_.state;
    sought[0].negated = isNecessity();
    return {twin(), std::move(seen), std::move(sought)};
  }

  /// D* = yes, or for necessity D* ≠ yes.
  Formula event() const {
    if (!isNecessity()) return twinWords().findings(imagined({followed_}));
    return notInState(network(), narrator(), twinWords().variable(copyOf(followed_.variable)), followed_);
  }

  void tell(Scene& scene, int step, std::string_view pick) const override {
    if (step > Answer) return tellOtherCausation(scene, step, pick);
    const Cases all = cases();
    if (step > Question) scene.figure = figure_.whole();
    markSeen(scene.figure, narrator(), asked().evidence);
    for (const NodeId node : asked().targets) {
      if (step > Question) markNodes(scene.figure, {copyOf(node)}, kOutcomeTone);
    }
    if (step <= Rescale && step != Twin) markNodes(scene.figure, all.roots(), Tone::Focus);
    if (step >= Acting) figure_.markSet(scene.figure, twinWords(), imagined(asked().settings));
    if (step == Predict) all.markPicked(scene.figure, narrator(), allNodes(twin().network), pick);

    const Cases::Stage stage = step < Strike    ? Cases::Stage::Listed
                               : step == Strike ? Cases::Stage::Struck
                               : step < Predict ? Cases::Stage::Rescaled
                                                : Cases::Stage::Run;
    scene.sentence = sentence(step, all);
    scene.panels = {casesPanel(narrator(), all, stage, step == Predict ? std::optional(pick) : std::nullopt,
                               step < Strike)};
    if (!all.areListed())
      addRootMarginals(scene.panels[0], network(), narrator(), all.roots(), asked().evidence, step >= Strike);
    if (step == Answer) return tellAnswer(scene, all);
    scene.formula = probabilityOf(event());
    scene.panels.push_back(methodPanel(narrator(), step < Strike ? -1 : std::max(0, step - Rescale)));
  }

  Text story(const Evidence& findings) const {
    constexpr std::size_t kMostTold = 3;
    // A story has the states' own names, where this notation writes 0 and 1.
    if (findings.size() > kMostTold || narrator().notation() == Notation::Subscript)
      return narrator().findings(findings);
    std::vector<Text> items;
    for (const Finding finding : findings) items.push_back(narrator().told(finding));
    return narrator().prose(items);
  }

  Text opening() const {
    const Text supposed = say(isNecessity() ? "whatif.was-it-necessary" : "whatif.what-would",
                              {story(asked().settings), narrator().named(asked().targets)});
    if (asked().evidence.empty()) return then(say("whatif.nothing-seen"), supposed);
    return then(say("whatif.what-happened", {story(asked().evidence)}), supposed);
  }

  Text twinSentence() const {
    const NodeSet reached = setOf(withDescendants(network().dag, variablesOf(asked().settings)));
    const Text copied = say("whatif.copy", {narrator().prose(reached),
                                            twinWords().variable(copyOf(asked().settings[0].variable))});
    const NodeId target = followed_.variable;
    if (copyOf(target) == target)
      return then(copied, say("whatif.not-reached", {narrator().variable(target)}));
    return std::ssize(reached) == network().size() ? copied : then(copied, say("whatif.rest-shared"));
  }

  Text sentence(int step, const Cases& all) const {
    const int struck = all.count() - all.countKept();
    const bool blind = asked().evidence.empty();
    switch (step) {
      case Question:
        return opening();
      case Twin:
        return twinSentence();
      case Strike:
        if (blind) return say("whatif.strike-no-evidence");
        if (!all.areListed()) return say("whatif.strike-unlisted");
        return say(struck == 0 ? "whatif.strike-none" : "whatif.strike", {struck, all.count()});
      case Rescale:
        if (!all.areListed() && !blind) return say("whatif.rescale-unlisted");
        return struck == 0 ? say("whatif.rescale-none")
                           : say("whatif.rescale", {roughly(narrator(), all.kept())});
      case Acting: {
        const bool cuts = std::ranges::any_of(asked().settings, [&](Finding setting) {
          return !network().dag.parents(setting.variable).empty();
        });
        return say(cuts ? "whatif.act" : "whatif.act-on-root",
                   {twinWords().findings(imagined(asked().settings))});
      }
      case Predict:
        if (!all.areListed()) return say("whatif.predict-unlisted", {event()});
        return say("whatif.predict", {event(), all.countFound(), all.countKept()});
      default:
        if (isNecessity()) {
          return say("whatif.necessity", {story(asked().settings), narrator().variable(followed_.variable),
                                          roughly(narrator(), answer())});
        }
        const bool happened = stateIn(asked().evidence, followed_.variable) == followed_.state;
        return say(answer() == 0 ? "whatif.answer-never"
                   : happened    ? "whatif.answer-still"
                                 : "whatif.answer",
                   {story(asked().settings), story({followed_}), roughly(narrator(), answer())});
    }
  }

  double answer() const {
    return isNecessity() ? causation_.necessity.value_or(0)
                         : answer_.marginals[followed_.variable][followed_.state];
  }

  void tellAnswer(Scene& scene, const Cases& all) const {
    scene.formula = equationFormula({probabilityOf(event()), all.sum(answer())});
    Panel result = panel("answer", say("whatif.title-answer"), {Derivation{{{{}, scene.formula}}}});
    result.keyBlock = 0;
    if (isNecessity()) {
      result.blocks.emplace_back(causationChart(narrator(), causation_, 1));
    } else {
      addOtherQuestions(result, network(), narrator(), asked(), followed_, answer());
      addAllTargets(result, network(), narrator(), asked().targets, answer_);
    }
    if (const NodeId target = followed_.variable; copyOf(target) != target) {
      result.blocks.emplace_back(
          note(say("whatif.also-written",
                   {twinWords().variable(copyOf(target)),
                    under(narrator().variable(target), narrator().findings(asked().settings))})));
    }
    // A long table would push the answer out of sight.
    constexpr int kMostRowsAbove = 6;
    const bool isShort = all.areListed() && all.count() <= kMostRowsAbove;
    scene.panels.insert(isShort ? scene.panels.end() : scene.panels.begin(), std::move(result));
  }

  /// PS and PNS, which have worlds and cases of their own.
  void tellOtherCausation(Scene& scene, int step, std::string_view pick) const {
    const Contrast contrast = asked().contrast();
    const Finding baseline = asked().settings[0];
    const auto [outcome, y] = contrast.outcome;
    const Worlds worlds = parallelWorlds(network(), {{{contrast.cause}}, {{baseline}}});
    const Formula name = narrator().variable(outcome);
    const Column with{under(name, narrator().state(contrast.cause)), worlds.nodes[1][outcome], y};
    const Column without{under(name, narrator().state(baseline)), worlds.nodes[2][outcome], y, true};
    const Formula happens = inState(narrator(), with.name, contrast.outcome);
    const Formula absent = notInState(network(), narrator(), name, contrast.outcome);

    scene.figure = figure_.whole();
    markNodes(scene.figure, {copyOf(outcome)}, kOutcomeTone);
    Evidence set = imagined({contrast.cause});
    std::vector<Column> seen;
    std::vector<Column> sought{with};
    std::optional<double> value = causation_.both;
    Formula left;
    if (step == Sufficiency) {
      value = causation_.sufficiency;
      seen = {{narrator().variable(baseline.variable), baseline.variable, baseline.state},
              {name, outcome, y, true}};
      left = math::probability(happens, math::both(narrator().findings({baseline}), absent));
      markSeen(scene.figure, narrator(), {baseline});
      markNodes(scene.figure, {outcome}, Tone::Observed);
      scene.sentence = say(value ? "whatif.sufficiency" : "whatif.sufficiency-undefined",
                           {narrator().findings({baseline}), absent, narrator().findings({contrast.cause}),
                            narrator().findings({contrast.outcome}), roughly(narrator(), value.value_or(0))});
    } else {
      sought = {without, with};
      set.push_back(baseline);
      left = math::probability(
          math::both(happens, notInState(network(), narrator(), without.name, contrast.outcome)));
      markNodes(scene.figure, {outcome}, kOutcomeTone);
      scene.sentence =
          say("whatif.both", {narrator().findings({contrast.outcome}), narrator().findings({contrast.cause}),
                              narrator().findings({baseline}), roughly(narrator(), *value)});
    }
    figure_.markSet(scene.figure, twinWords(), set);

    Panel result = panel("answer", say("whatif.title-answer"));
    scene.formula = left;
    if (value) {
      const Cases all(worlds, std::move(seen), std::move(sought));
      all.markPicked(scene.figure, narrator(), shapesAs(twin(), worlds, step == Both ? 2 : 0, 1), pick);
      scene.panels = {casesPanel(narrator(), all, Cases::Stage::Run, pick, false)};
      scene.formula = equationFormula({std::move(left), all.sum(*value)});
      result.blocks.emplace_back(Derivation{{{{}, scene.formula}}});
    }
    result.keyBlock = result.blocks.size();
    result.blocks.emplace_back(causationChart(narrator(), causation_, step == Both ? 3 : 2));
    result.blocks.emplace_back(
        note(say("whatif.subscript", {with.name, name, narrator().findings({contrast.cause})})));
    scene.panels.push_back(std::move(result));
  }

  TwinFigure figure_;
  Posterior answer_;
  Causation causation_;
  Finding followed_;  ///< The first target, in the state whose probability the steps work out.
};

}  // namespace

OpenedView openWouldHaveBeen(const ViewContext& context, WhatIf asked) {
  return std::make_unique<WouldHaveBeen>(context, std::move(asked));
}

}  // namespace bayesball
