// Does the distribution of the observed variables fix the effect?

#include <string>
#include <utility>
#include <vector>

#include "core/model/adjustment.h"
#include "core/model/identifiability.h"
#include "core/practice/causes/adjusting_problem.h"
#include "core/practice/causes/causal_graphs.h"
#include "core/practice/kit/kind.h"
#include "core/views/causes/causal_question.h"
#include "core/views/causes/identify_formula.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {
namespace {

constexpr Mistake kHiddenPrevents{"hidden-prevents"};
constexpr Mistake kBackDoorOnly{"back-door-only"};
constexpr Mistake kInstrumentIdentifies{"instrument-identifies"};
constexpr Mistake kMediatorIdentifies{"mediator-identifies"};
constexpr Mistake kBowOnly{"bow-only"};

/// A longer formula is left to the view.
constexpr double kLongestShown = 60;

/// The question, and what each wrong rule looks at.
struct Effect {
  const Network& network;
  const SmallGraph& graph;
  CausalQuery query;
  Identification found = identify(network, query).value();

  /// The latent nodes with several children; or those with a child among the exposures and one among the
  /// outcomes.
  Mask hiddenCauses(bool ofBoth) const {
    Mask causes = 0;
    for (const NodeId node : nodesOf(latentIn(network))) {
      const Mask children = graph.children[node];
      const bool both = (children & bitsOf(query.exposure)) != 0 && (children & bitsOf(query.outcome)) != 0;
      if (ofBoth ? both : countOf(children) > 1) causes |= bit(node);
    }
    return causes;
  }

  /// The nodes that lead one who follows `rule` astray.
  Mask lure(Mistake rule) const {
    if (rule == kHiddenPrevents) return hiddenCauses(false);
    if (rule == kMediatorIdentifies) return bitsOf(mediators(network.dag, query)) & ~latentIn(network);
    if (rule != kInstrumentIdentifies) return 0;
    const auto instruments = findInstruments(network, query);
    return instruments && !instruments->empty() && instruments->front().given.empty()
               ? bit(instruments->front().node)
               : 0;
  }

  bool by(Mistake rule) const {
    if (rule == kBackDoorOnly)
      return found.identifiable && !minimalAdjustmentSets(network, query, EffectKind::Total, 1)->sets.empty();
    if (rule == kHiddenPrevents) return found.identifiable && lure(rule) == 0;
    return found.identifiable || (rule == kBowOnly ? hiddenCauses(true) == 0 : lure(rule) != 0);
  }
};

class Identifiable final : public Problem {
 public:
  using Problem::Problem;

  std::vector<Mistake> rules() const override {
    return {kBackDoorOnly, kHiddenPrevents, kMediatorIdentifies, kInstrumentIdentifies, kBowOnly};
  }

  Answer answerBy(Mistake rule) const override { return yesOrNo(effect_.by(rule)); }

  ProblemStatement statement() const override {
    return {.prompt = say("practice.causal-identifiable", {asked()}),
            .question = say("practice.causal-identifiable-short", {asked()}),
            .figure = scenery(),
            .instruction = hiddenNodesOf(*this)};
  }

  std::vector<Text> hints() const override {
    return {say("practice.causal-hint-back-door"), say("practice.causal-hint-front-door"),
            say("practice.causal-hint-components")};
  }

  Remark fault(const Answer& /*answer*/, Mistake rule) const override {
    Remark remark = reason();
    if (rule == kNoMistake) return remark;
    const Mask lure = effect_.lure(rule);
    remark.text = then(say("practice.causal-slip-" + std::string(rule.id), {names(lure)}), remark.text);
    return remark;
  }

  Solution solution(const Answer& /*answer*/) const override {
    const Identification& found = effect_.found;
    Solution solved{say(found.identifiable ? "practice.yes" : "practice.no"), reason(), {}};
    if (!found.estimand || found.estimand->length > kLongestShown) return solved;
    if (Result<Formula> formula = estimandFormula(network, narrator, effect_.query, found.estimand)) {
      Formula right = math::row({math::relation("=")});
      append(right, std::move(*formula));
      solved.working.emplace_back(Derivation{{{asked(), std::move(right)}}});
    }
    return solved;
  }

  WorkedExample workedExample() const override { return {"identify", questionOf(network, effect_.query)}; }

 private:
  Formula asked() const { return effectFormula(narrator, effect_.query); }

  Figure scenery() const {
    Figure figure = observing(0);
    markRoles(figure, narrator, effect_.query);
    return figure;
  }

  Remark reason() const {
    const Identification& found = effect_.found;
    Remark remark{say("practice.causal-by-components"), scenery()};
    if (found.trace.hedge) {
      const Hedge& hedge = *found.trace.hedge;
      const Mask outer = bitsOf(hedge.outer);
      remark.text = say("practice.causal-hedge",
                        {names(outer), set(bitsOf(hedge.inner)), names(outer & bitsOf(question.x))});
      Mask beyond = 0;
      for (const NodeId node : hedge.inner) beyond |= graph.descendants[node] & bitsOf(question.y);
      if ((outer & bitsOf(question.y)) == 0)
        remark.text = then(remark.text,
                           say("practice.causal-hedge-leads-on", {set(bitsOf(hedge.inner)), names(beyond)}));
      Mask tied = outer;
      for (const NodeId cause : hiddenCausesOf(causalGraphOf(network), hedge.outer)) {
        if (countOf(graph.descendants[cause] & outer) > 1) tied |= bit(cause);
      }
      for (const Edge edge : graph.edges()) {
        const bool isSpur = !has(outer, edge.from) && graph.parents[edge.from] == 0 &&
                            countOf(graph.children[edge.from] & tied) < 2;
        if (has(tied, edge.from) && has(tied, edge.to) && !isSpur) markTrail(remark.figure, edge, kBiasTone);
      }
    } else if (found.proof) {
      const Route route = found.proof->route;
      const Mask through = bitsOf(found.proof->through);
      const char* key = route == Route::NoEffect        ? "practice.causal-no-effect"
                        : route == Route::NoConfounding ? "practice.causal-unconfounded"
                        : route == Route::BackDoor      ? "practice.causal-by-back-door"
                                                        : "practice.causal-by-front-door";
      remark.text = say(key, {names(bitsOf(question.x)), names(bitsOf(question.y)), set(through)});
      if (route == Route::BackDoor)
        mark(remark.figure, through, Tone::Observed, "practice.causal-is-adjusted");
      if (route == Route::FrontDoor)
        mark(remark.figure, through, kCausalTone, "practice.causal-is-front-door");
    }
    return remark;
  }

  Effect effect_{network, graph, {question.x, question.y}};
};

Result<void> prepareIdentifiable(Exercise& exercise) {
  const auto found = identify(*exercise.network, {exercise.question.x, exercise.question.y});
  if (!found) return std::unexpected(found.error());
  return {};
}

/// By level and stratum, the rule that the problem is to catch. Effects that are identifiable stand at the
/// even places.
constexpr Mistake kIdentifiableTraps[kHardestLevel][4] = {
    {kHiddenPrevents, kNoMistake, kHiddenPrevents, kInstrumentIdentifies},
    {kBackDoorOnly, kMediatorIdentifies, kHiddenPrevents, kMediatorIdentifies},
    {kBackDoorOnly, kBowOnly, kBackDoorOnly, kMediatorIdentifies}};

Fit poseIdentifiable(Draft& draft) {
  if (!drawEffect(draft)) return Fit::Unusable;
  const Effect effect{draft.network, draft.graph, {draft.question.x, draft.question.y}};
  const bool yes = effect.found.identifiable;
  if (yes != (draft.stratum % 2 == 0)) return Fit::WellPosed;
  const Mistake trap = kIdentifiableTraps[draft.level - 1][draft.stratum % 4];
  return trap == kNoMistake || effect.by(trap) != yes ? Fit::Ideal : Fit::InStratum;
}

// By level: patterns that are identifiable, and then their near misses.
constexpr CausalSketch kIdentifiablePatterns[kHardestLevel][2][4] = {
    {{"Hf fX HY XY", "AX Ag Cg CY XY", "FX Fh hY XY", "Xm mY Hm HY"},
     {"GX GY XY", "zX GX GY XY", "zX GX GY XY", "FX Fm Xm mY"}},
    {{"GX GY Xm mY", "GX GY Xm mY Xn nY", "zX GX GY Xm mY", "Hf fX HY Xm mY"},
     {"GX GY XY Xn nY", "FX Fm Xm mY", "GX GY Xm mY Nm NY", "zX GX GY XY Xn nY"}},
    {{"dz zX XY Ed EX Ad AY", "AX Ag Cg CY Xm mY gX gY", "GX GY Xm mY nm nY nX", "Xm mY gX gm gY NX NY"},
     {"zX XY Ez EX Az AY", "AX Ag Cg CY gX gY XY", "Xm mY gX gm AX Ag Cg CY Nm NY", "GX GY Xm mY lm Pl PY"}}};

Network inventGraphToIdentify(NetworkSize size, int level, int stratum, Random& random) {
  return growCausalGraph(kIdentifiablePatterns[level - 1][stratum % 2], size, level > 1, random);
}

constexpr Sizes kIdentifiableSizes[] = {{3, {{5, 0, 1}, {5, 0, 2}, {6, 0, 2, 1}}}};

}  // namespace

extern const Kind kIdentifiableKind{.id = "identifiable",
                                    .since = 3,
                                    .place = 330,
                                    .form = AnswerForm::YesNo,
                                    .questionKeys = "exposure outcome",
                                    .content = Content::HiddenCauses,
                                    .mostOwnNodes = 12,
                                    .sizes = kIdentifiableSizes,
                                    .pose = poseIdentifiable,
                                    .open = problemOf<Identifiable>,
                                    .takes = {.latent = true},
                                    .prepare = prepareIdentifiable,
                                    .invent = inventGraphToIdentify};

}  // namespace bayesball
