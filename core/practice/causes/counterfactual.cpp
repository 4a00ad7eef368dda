// Compute what would have been, by going through the states of the roots.

#include <algorithm>
#include <iterator>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/expressions/typesetting.h"
#include "core/formats/formats.h"
#include "core/model/definitions.h"
#include "core/model/intervention.h"
#include "core/model/worlds.h"
#include "core/practice/causes/causal_graphs.h"
#include "core/practice/causes/effect_sums.h"
#include "core/scene/numbers.h"
#include "core/views/causes/counterfactual_cases.h"

namespace bayesball {
namespace {

bool usesXor(const Function& function) {
  return function.kind == Function::Kind::Xor || std::ranges::any_of(function.arguments, usesXor);
}

constexpr Mistake kActionSkipped{"action-skipped"};

constexpr double kMostCases = 1024;

/// The roots that bear on the question.
Mask rootsOf(const SmallGraph& graph, const Question& question) {
  Mask roots = graph.withAncestors(observedIn(question.event) | observedIn(question.evidence) |
                                   observedIn(question.settings));
  for (const NodeId node : nodesOf(roots)) roots &= graph.parents[node] == 0 ? roots : ~bit(node);
  return roots;
}

/// One joint state of the roots, and all that follows from it in the two worlds.
struct Case {
  double prior = 1;
  std::vector<int> actual;
  std::vector<int> imagined;
};

std::vector<Case> casesOf(const Network& network, const SmallGraph& graph, const Question& question) {
  std::vector<Case> cases;
  for (const Evidence& roots : jointStatesOf(network, rootsOf(graph, question))) {
    double prior = 1;
    std::vector<int> states(network.size());
    for (const auto [node, state] : roots) {
      states[node] = state;
      prior *= network.tables[node]->values[state];
    }
    if (prior > 0)
      cases.push_back(
          {prior, runFunctions(network, states), runFunctions(network, states, question.settings)});
  }
  return cases;
}

bool holds(const Evidence& findings, const std::vector<int>& states) {
  return std::ranges::all_of(findings, [&](Finding each) { return states[each.variable] == each.state; });
}

double weightOf(const std::vector<Case>& cases, const Evidence& actual, const Evidence& imagined = {}) {
  double sum = 0;
  for (const Case& each : cases)
    sum += holds(actual, each.actual) && holds(imagined, each.imagined) ? each.prior : 0;
  return sum;
}

/// What one who conditions in place of acting is left with: the evidence that does not contradict the
/// question.
Evidence seenInstead(const Question& question) {
  Evidence kept = question.evidence;
  const Mask named = observedIn(question.settings) | observedIn(question.event);
  std::erase_if(kept, [&](Finding finding) { return has(named, finding.variable); });
  return together(question.settings, kept);
}

std::vector<Reckoning> reckoningsOf(const std::vector<Case>& cases, const Question& question) {
  const auto seen = [&](const Evidence& given) {
    const double total = weightOf(cases, given);
    return total > 0 ? weightOf(cases, together(question.event, given)) / total
                     : std::numeric_limits<double>::quiet_NaN();
  };
  const double joint = weightOf(cases, question.evidence, question.event);
  const double truth = joint / weightOf(cases, question.evidence);
  return {{kNoMistake, truth},
          {kAbductionSkipped, weightOf(cases, {}, question.event)},
          {kSeeingForDoing, seen(seenInstead(question))},
          {kActionSkipped, seen(question.evidence)},
          {kNotNormalised, joint},
          {kOtherState, std::max(0.0, 1 - truth)}};
}

class Counterfactual final : public ActingProblem {
 public:
  Counterfactual(const Exercise& posed, Language language) : ActingProblem(posed, language) {
    values_ = reckoningsOf(cases_, question);
  }

  ProblemStatement statement() const override {
    ProblemStatement put = computing(tablesOf(graph.all()));
    put.prompt = say(observed_ == 0 ? "practice.causal-would-plain" : "practice.causal-would",
                     {narrator.findings(question.event), narrator.findings(question.settings), asked(),
                      narrator.findings(question.evidence)});
    const auto hasXor = [](const Definition* written) { return usesXor(written->form->function); };
    if (std::ranges::any_of(definitionsOf(network), hasXor))
      put.instruction = then(say("practice.causal-xor"), put.instruction);
    put.figure = scenery();
    return put;
  }

  std::vector<Text> hints() const override {
    std::vector<Text> all{say("practice.causal-hint-abduction", {names(rootsOf(graph, question))}),
                          say("practice.causal-hint-action", {narrator.findings(question.settings)})};
    if (observed_ != 0) all.push_back(say("practice.hint-divide", {evidenceWeight()}));
    return all;
  }

  Remark fault(const Answer& answer, Mistake rule) const override {
    Remark remark{otherFault(answer, rule, "practice.causal-cases-again"), scenery()};
    const auto yours = [&](const Evidence& settings, const Evidence& given) {
      return math::row({expressions::probabilityFormula(narrator, question.event, settings, given),
                        math::equalsDecimal(by(rule))});
    };
    if (rule == kAbductionSkipped) {
      remark.text = say("practice.causal-slip-abduction",
                        {yours(question.settings, {}), names(rootsOf(graph, question))});
    } else if (rule == kSeeingForDoing) {
      remark.text = say("practice.causal-slip-conditioned", {yours({}, seenInstead(question))});
    } else if (rule == kActionSkipped) {
      remark.text = say("practice.causal-slip-actual",
                        {yours({}, question.evidence), narrator.findings(question.settings)});
    } else if (rule == kNotNormalised) {
      remark.text = say("practice.causal-slip-unscaled", {evidenceWeight()});
    }
    return remark;
  }

  Solution solution(const Answer& /*answer*/) const override {
    const Worlds twin = parallelWorlds(network, {{question.settings}});
    std::vector<Column> seen;
    for (const auto [node, state] : question.evidence) seen.push_back({narrator.variable(node), node, state});
    std::vector<Column> sought;
    for (const auto [node, state] : question.event)
      sought.push_back(
          {under(narrator.variable(node), narrator.findings(question.settings)), twin.nodes[1][node], state});
    const Cases listed(twin, std::move(seen), std::move(sought));
    Solution solved{math::row({asked(), precision_.equals(by(kNoMistake))}),
                    {say("practice.causal-would-reason",
                         {narrator.findings(question.settings), narrator.findings(question.event)}),
                     marked(observing(0))},
                    {note(listed.introduction(narrator))}};
    if (!listed.areListed()) return solved;
    solved.working.emplace_back(Tables{{listed.table(narrator, Cases::Stage::Run, std::nullopt)}});
    solved.working.emplace_back(Derivation{{{asked(), listed.sum(by(kNoMistake))}}});
    return solved;
  }

  WorkedExample workedExample() const override {
    WorkedExample shown = shownIn("counterfactual", "states");
    shown.question["ask"] = "would";
    return shown;
  }

 private:
  Formula asked() const override {
    return expressions::probabilityFormula(narrator, question.event, question.settings, question.evidence,
                                           true);
  }

  Formula evidenceWeight() const {
    return math::row({math::probability(narrator.findings(question.evidence)),
                      math::equalsDecimal(weightOf(cases_, question.evidence))});
  }

  std::vector<Case> cases_ = casesOf(network, graph, question);
};

Result<void> prepareCounterfactual(Exercise& exercise) {
  const Network& network = *exercise.network;
  const Question& question = exercise.question;
  if (auto fault = faultAsFunctions(network)) return std::unexpected(std::move(*fault));
  if (const auto cut = intervened(network, question.settings); !cut) return std::unexpected(cut.error());
  if (statesOf(network, rootsOf(SmallGraph(network.dag), question)) > kMostCases)
    return fail(ErrorCode::TooLarge, "own.long-sum");
  if (auto fault = faultInNumbers(exercise, 0)) return std::unexpected(std::move(*fault));
  return {};
}

/// The outcome is known. From level 2 on the exposure may be too, and is then imagined otherwise.
Fit poseCounterfactual(Draft& draft) {
  const Network& network = draft.network;
  if (findChanceRow(network) || !drawEffect(draft)) return Fit::Unusable;
  drawSettingAndEvent(draft);
  Question& question = draft.question;
  question.evidence = drawStates(network, observedIn(question.event), draft.random);
  if (draft.level > 1 && draft.random.below(2) == 0) {
    const auto [exposure, state] = question.settings[0];
    question.evidence.insert(question.evidence.begin(),
                             {exposure, (state + 1) % network.stateCount(exposure)});
  }
  if (statesOf(network, rootsOf(draft.graph, question)) > kMostCases) return Fit::Unusable;
  const std::vector<Case> cases = casesOf(network, draft.graph, question);
  return weightOf(cases, question.evidence) < 1e-9 ? Fit::Unusable : fitOf(reckoningsOf(cases, question));
}

constexpr CausalSketch kWhatIfPatterns[kHardestLevel][2] = {
    {"gY XY", "eX gX gY XY"}, {"Xm gm mY iY", "eX gX gY XY iY"}, {"eX gX Xm nm mY gY", "gX eX gi ci iY XY"}};

/// The functions are written as a user would write them, so that the problem shows them as rules.
Network inventWhatIfModel(NetworkSize /*size*/, int level, int /*stratum*/, Random& random) {
  constexpr const char* kOperators[] = {" or ", " and ", " or ", " and ", " xor ", " and not "};
  Network graph = growCausalGraph(kWhatIfPatterns[level - 1], {}, false, random);
  for (Variable& variable : graph.variables) variable.states = {"0", "1"};
  std::string text = writeModel(graph, "bayesball")->text;
  for (NodeId node = 0; node < graph.size(); ++node) {
    std::string rule;
    for (int terms = 0; const NodeId parent : graph.dag.parents(node)) {
      if (terms > 1) rule = "(" + rule + ")";
      if (terms++ > 0) rule += kOperators[random.below(std::size(kOperators))];
      rule += graph.name(parent);
    }
    text += rule.empty() ? "\nP(" + graph.name(node) + " = 1) = 0." + std::to_string(1 + random.below(9))
                         : "\n" + graph.name(node) + " = " + rule;
  }
  return readModel(text).value().network;
}

constexpr Sizes kWhatIfSizes[] = {{3, {{4}, {5}, {6}}}};

}  // namespace

extern const Kind kCounterfactualKind{.id = "counterfactual",
                                      .since = 3,
                                      .place = 340,
                                      .form = AnswerForm::Number,
                                      .questionKeys = "event do evidence",
                                      .content = Content::Tables,
                                      .mostOwnNodes = 7,
                                      .sizes = kWhatIfSizes,
                                      .pose = poseCounterfactual,
                                      .open = problemOf<Counterfactual>,
                                      .optionalKeys = "evidence",
                                      .takes = {.latent = true},
                                      .prepare = prepareCounterfactual,
                                      .twoWorlds = true,
                                      .invent = inventWhatIfModel};

}  // namespace bayesball
