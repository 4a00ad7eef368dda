// Compute a probability after an intervention.

#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "core/expressions/typesetting.h"
#include "core/model/intervention.h"
#include "core/practice/causes/causal_graphs.h"
#include "core/practice/causes/effect_sums.h"
#include "core/scene/numbers.h"
#include "core/views/causes/causal_question.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {
namespace {

class CausalEffect final : public ActingProblem {
 public:
  CausalEffect(const Exercise& posed, Language language) : ActingProblem(posed, language) {
    values_ = sums_.reckonings();
  }

  ProblemStatement statement() const override {
    if (door_ == 0) return computing(tablesOf(graph.all()));
    ProblemStatement put = computing(
        {Tables{{observedTable(set_, 0), observedTable(door_, set_), observedTable(asked_, set_ | door_)}}});
    put.instruction = then(say("practice.causal-only-observed"), put.instruction);
    return put;
  }

  std::vector<Text> hints() const override {
    if (door_ != 0) {
      return {say("practice.causal-hint-through", {names(set_), names(asked_), names(door_)}),
              say("practice.causal-hint-stages", {names(set_), names(asked_), names(door_)}),
              say("practice.hint-sum", {math::row({asked(), frontDoorFormula()})})};
    }
    std::vector<Text> all{
        say("practice.causal-hint-cut", {names(set_), droppedTables()}),
        say("practice.hint-sum", {math::row({doing(both()), truncatedProduct().lines[0].right})})};
    if (observed_ != 0) {
      all.push_back(say(
          "practice.hint-divide",
          {math::row({doing(question.evidence), math::equalsDecimal(sums_.afterDoing(question.evidence))})}));
    }
    return all;
  }

  Remark fault(const Answer& answer, Mistake rule) const override {
    Remark remark{otherFault(answer, rule, "practice.sum-again"), marked(scenery())};
    const Evidence given = together(question.settings, question.evidence);
    const auto yours = [&](const Evidence& event, const Evidence& condition) {
      return math::row({probability(event, condition), math::equalsDecimal(by(rule))});
    };
    Mask blamed = 0;
    if (rule == kSeeingForDoing) {
      remark.text = say("practice.causal-slip-seeing",
                        {yours(question.event, given), narrator.findings(question.settings)});
    } else if (rule == kTermKept) {
      remark.text =
          say("practice.causal-slip-kept",
              {yours(together(question.event, question.settings), question.evidence), droppedTables()});
    } else if (rule == kMediatorAdjusted) {
      for (const NodeId node : nodesOf(set_)) blamed |= graph.descendants[node] & sums_.strata;
      remark.text = say("practice.causal-slip-mediator", {names(blamed), names(set_)});
    } else if (rule == kUnweighted) {
      blamed = sums_.strata;
      remark.text = say("practice.causal-slip-unweighted", {names(blamed)});
    } else if (rule == kHalfFrontDoor) {
      blamed = door_;
      remark.text = say("practice.causal-slip-half", {names(set_), names(asked_), names(door_)});
    } else if (rule == kNotNormalised) {
      remark.text = say("practice.slip-joint", {math::row({doing(both()), math::equalsDecimal(by(rule))}),
                                                doing(question.evidence)});
    }
    mark(remark.figure, blamed, Tone::Bad);
    return remark;
  }

  Solution solution(const Answer& /*answer*/) const override {
    Solution solved{math::row({asked(), precision_.equals(by(kNoMistake))}),
                    {say("practice.causal-cut-reason", {names(set_), droppedTables()}),
                     door_ == 0 ? marked(scenery()) : uncut()},
                    {door_ == 0 ? truncatedProduct() : twoStages()}};
    if (door_ == 0) return solved;
    solved.reason.text = say("practice.causal-hint-stages", {names(set_), names(asked_), names(door_)});
    mark(solved.reason.figure, door_, kCausalTone, "practice.causal-is-front-door");
    return solved;
  }

  WorkedExample workedExample() const override {
    if (door_ == 0) return shownIn("intervene", "shown");
    return {"identify", questionOf(network, CausalQuery{nodesOf(set_), nodesOf(asked_)})};
  }

 private:
  Formula asked() const override {
    return expressions::probabilityFormula(narrator, question.event, question.settings, question.evidence);
  }
  Formula doing(const Evidence& event) const {
    return expressions::probabilityFormula(narrator, event, question.settings, {});
  }
  Formula probability(const Evidence& event, const Evidence& given) const {
    return expressions::probabilityFormula(narrator, event, {}, given);
  }
  Evidence both() const { return together(question.event, question.evidence); }

  Formula droppedTables() const {
    Formula terms;
    for (const NodeId node : nodesOf(set_)) terms += table(node);
    return terms;
  }

  Derivation truncatedProduct() const {
    Derivation lines;
    for (const Evidence& findings : {both(), question.evidence}) {
      if (findings.empty()) return lines;
      const Mask tables = sums_.tablesFor(findings);
      appendSum(lines, doing(findings), tables, together(findings, question.settings),
                tables & ~observedIn(findings));
    }
    const double above = sums_.afterDoing(both());
    const double below = sums_.afterDoing(question.evidence);
    const bool exact = showsExactly(above) && showsExactly(below);
    Formula result = precision_.equals(by(kNoMistake));
    if (!exact) result.children[0] = equalsSign(false);
    lines.lines.push_back(
        {asked(),
         math::row({equalsSign(exact), math::fraction(math::decimal(above), math::decimal(below)), result})});
    return lines;
  }

  /// P(node | conditions), as one who cannot see the hidden nodes would count it.
  Table observedTable(Mask node, Mask conditions) const {
    const std::vector<Evidence> columns = jointStatesOf(network, node);
    std::vector<Cell> headings;
    for (const Evidence& column : columns) headings.push_back(textCell(narrator.findings(column)));
    std::vector<std::vector<Cell>> rows;
    for (const Evidence& row : jointStatesOf(network, conditions)) {
      rows.emplace_back();
      for (const Evidence& column : columns)
        rows.back().push_back(textCell(decimalText(sums_.seen(column, row), 6)));
    }
    Table made = stateTable(network, narrator, nodesOf(conditions), std::move(headings),
                            [rows = std::move(rows)](std::size_t row) { return rows[row]; });
    made.caption = narrator.probability(nodesOf(node), nodesOf(conditions));
    return made;
  }

  /// = ∑ P(m | X = 1) ∑ P(Y = 1 | x, m) P(x)
  Formula frontDoorFormula() const {
    const Formula way = narrator.values(nodesOf(door_));
    return math::row(
        {math::relation("="), math::bigOperator("∑", way),
         math::probability(way, narrator.findings(question.settings)),
         math::bigOperator("∑", narrator.values(nodesOf(set_))),
         math::probability(narrator.findings(question.event), narrator.values(nodesOf(set_ | door_))),
         narrator.probability(nodesOf(set_))});
  }

  Derivation twoStages() const {
    Derivation lines{{{asked(), frontDoorFormula()}}};
    std::vector<double> outer;
    for (const Evidence& way : jointStatesOf(network, door_)) {
      std::vector<double> inner;
      double sum = 0;
      for (const Evidence& exposure : jointStatesOf(network, set_)) {
        const double chance = sums_.seen(question.event, together(exposure, way));
        inner.insert(inner.end(), {chance, sums_.seen(exposure, {})});
        sum += chance * inner.back();
      }
      lines.lines.push_back(
          {expressions::probabilityFormula(narrator, question.event, way, {}), writtenOut(inner, 2, sum)});
      outer.insert(outer.end(), {sums_.seen(way, question.settings), sum});
    }
    lines.lines.push_back({asked(), writtenOut(outer, 2, by(kNoMistake))});
    return lines;
  }

  EffectSums sums_{network, graph, question};
  Mask door_ = sums_.frontDoor == kNoNode ? 0 : bit(sums_.frontDoor);
};

Result<void> prepareCausalEffect(Exercise& exercise) {
  const Question& question = exercise.question;
  Result<Network> cut = intervened(*exercise.network, question.settings, question.evidence);
  if (!cut) return std::unexpected(cut.error());
  const Mask named = observedIn(question.event) | observedIn(question.evidence);
  const Mask tables = SmallGraph(cut->dag).withAncestors(named) & ~observedIn(question.settings);
  Exercise afterwards = exercise;
  afterwards.network = std::make_shared<const Network>(std::move(*cut));
  if (auto fault = faultInNumbers(afterwards, tables)) return std::unexpected(std::move(*fault));
  if (statesOf(*exercise.network, tables) > kMostTerms) return fail(ErrorCode::TooLarge, "own.long-sum");
  return {};
}

Fit poseCausalEffect(Draft& draft) {
  if (!drawEffect(draft)) return Fit::Unusable;
  drawSettingAndEvent(draft);
  Question& question = draft.question;
  const Mask others = ~observedIn(question.event) & ~latentIn(draft.network);
  if (draft.level == 3) {
    const Mask seen = drawSome(draft.graph.leaves() & others, 1, draft.random);
    question.evidence = drawStates(draft.network, seen, draft.random);
  }
  const EffectSums sums(draft.network, draft.graph, question);
  if (sums.afterDoing(question.evidence) < 1e-9) return Fit::Unusable;
  return fitOf(sums.reckonings());
}

/// So that the tables of the observed variables come out round, P(x) and P(u | x) are drawn in tenths.
void giveFrontDoorTables(Network& network, NodeId hidden, NodeId exposure, Random& random) {
  const int exposed = 1 + random.below(9);
  const int without = 1 + random.below(9);
  const int with = 1 + random.below(9);
  const double joint[2][2] = {{1.0 * (10 - exposed) * (10 - without), 1.0 * exposed * (10 - with)},
                              {1.0 * (10 - exposed) * without, 1.0 * exposed * with}};
  std::vector<double> prior;
  std::vector<double> rows;
  for (const auto& [off, on] : joint) {
    prior.push_back((off + on) / 100);
    rows.insert(rows.end(), {off / (off + on), on / (off + on)});
  }
  setTable(network, hidden, std::move(prior));
  setTable(network, exposure, std::move(rows));
}

constexpr CausalSketch kEffectPatterns[kHardestLevel][4] = {
    {"gX gY XY", "gX gY XY", "zX gX gY XY", "gX gY XY Xk"},
    {"gX gY Xm mY", "gX gY Xm mY", "fX fh hY XY", "gX gY nX nY XY"},
    {"GX GY Xm mY", "GX GY Xm mY", "gX gY XY gi", "gX gY XY Xn nY"}};

Network inventEffectModel(NetworkSize /*size*/, int level, int stratum, Random& random) {
  Network network =
      growCausalGraph(std::span(kEffectPatterns[level - 1]).subspan(stratum % 4, 1), {}, false, random);
  for (Variable& variable : network.variables) variable.states = {"0", "1"};
  if (const Mask hidden = latentIn(network); hidden != 0)
    giveFrontDoorTables(network, firstOf(hidden), network.size() - 2, random);
  return network;
}

constexpr Sizes kEffectSizes[] = {{3, {{4}, {4}, {4}}}};

}  // namespace

extern const Kind kCausalEffectKind{.id = "causal-effect",
                                    .since = 3,
                                    .place = 300,
                                    .form = AnswerForm::Number,
                                    .questionKeys = "event do evidence",
                                    .content = Content::Tables,
                                    .mostOwnNodes = 5,
                                    .sizes = kEffectSizes,
                                    .pose = poseCausalEffect,
                                    .open = problemOf<CausalEffect>,
                                    .optionalKeys = "evidence",
                                    .takes = {.latent = true},
                                    .prepare = prepareCausalEffect,
                                    .invent = inventEffectModel};

}  // namespace bayesball
