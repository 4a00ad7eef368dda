// Is this a valid adjustment set, and can you find one?

#include <algorithm>
#include <iterator>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/model/intervention.h"
#include "core/model/separation.h"
#include "core/practice/causes/adjusting_problem.h"
#include "core/practice/causes/causal_graphs.h"
#include "core/practice/kit/kind.h"
#include "core/views/causes/causal_question.h"

namespace bayesball {
namespace {

/// Those by which one may choose a wrong set, or miss a right one.
constexpr Mistake kRulesOfChoosing[] = {kDescendantAdjusted, kPretreatmentSafe, kColliderBlocks,
                                        kOneBlockedPath,     kCommonCausesOnly, kConfounderItself};

Mask choicesIn(const Network& network, const Question& question) {
  return bitsOf(ordinaryNodes(network)) & ~bitsOf(question.x) & ~bitsOf(question.y);
}

class Adjustment final : public AdjustingProblem {
 public:
  using AdjustingProblem::AdjustingProblem;

  std::vector<Mistake> rules() const override {
    std::vector<Mistake> known(std::begin(kRulesOfChoosing), std::end(kRulesOfChoosing));
    // Where a common cause is hidden, the last of those turns down every set, and so tells the least.
    known.insert(known.end() - 1, {kEveryDescendant, kColliderForbidden, kColliderPasses});
    return blamable(std::move(known));
  }

  Answer answerBy(Mistake rule) const override { return yesOrNo(paths_.isValid(set_ | always_, rule)); }

  ProblemStatement statement() const override {
    return {
        .prompt = say(set_ == 0 ? "practice.causal-is-empty-valid" : "practice.causal-is-valid",
                      {side(from_), side(to_), set(set_)}),
        .question = effect().empty() ? Text() : say("practice.causal-is-valid-short", {set(set_), effect()}),
        .figure = scenery(set_),
        .instruction = circumstances()};
  }

  std::vector<Text> hints() const override { return generalHints(); }

  Remark fault(const Answer& /*answer*/, Mistake rule) const override { return judged(set_, rule); }

  Solution solution(const Answer& answer) const override {
    const bool valid = answer.yes == true;
    return {say(valid ? "practice.yes" : "practice.no"), judged(set_),
            valid ? working(set_) : std::vector<Block>()};
  }

  WorkedExample workedExample() const override { return adjusting(set_); }

 private:
  Mask set_ = bitsOf(question.given);
};

class AdjustmentSet final : public AdjustingProblem {
 public:
  using AdjustingProblem::AdjustingProblem;

  std::vector<Mistake> rules() const override {
    return blamable({std::begin(kRulesOfChoosing), std::end(kRulesOfChoosing)});
  }

  Mask choices() const override { return allowed_; }

  /// One who thinks that some nodes can do no harm puts them in.
  Answer answerBy(Mistake rule) const override {
    const std::vector<Mask> sets = setsBy(rule);
    if (sets.empty()) return {.none = true};
    Mask extra = rule == kDescendantAdjusted ? paths_.forbidden : 0;
    for (const SmallPath& path : paths_.biasing) {
      if (rule == kPretreatmentSafe || rule == kColliderBlocks) extra |= paths_.collidersOn(path);
    }
    const Mask larger = sets[0] | (extra & allowed_);
    return nodesAnswer(isValid(larger, rule) ? larger : sets[0]);
  }

  bool accepts(const Answer& answer, Mistake rule) const override {
    return answer.none ? setsBy(rule).empty() : isValid(bitsOf(answer.nodes), rule);
  }

  /// Half for a set that would do without its forbidden nodes, unless it is simply every node.
  double partialCredit(const Answer& answer) const override {
    const Mask chosen = bitsOf(answer.nodes);
    const Mask rest = chosen & ~paths_.forbidden;
    return !answer.none && chosen != allowed_ && rest != 0 && isValid(rest, kNoMistake) ? 0.5 : 0;
  }

  ProblemStatement statement() const override {
    return {.prompt = say("practice.causal-find", {side(from_), side(to_)}),
            .question = effect().empty() ? Text() : say("practice.causal-find-short", {effect()}),
            .figure = scenery(0),
            .instruction = then(circumstances(), say("practice.empty-or-none"))};
  }

  std::vector<Text> hints() const override {
    std::vector<Text> all = generalHints();
    all.push_back(sets_.empty()   ? say("practice.causal-hint-best-try", {set(bestTry())})
                  : sets_[0] == 0 ? say("practice.causal-hint-empty")
                                  : say("practice.causal-hint-size", {countOf(sets_[0])}));
    return all;
  }

  Remark fault(const Answer& answer, Mistake rule) const override {
    const Mask chosen = bitsOf(answer.nodes);
    if (!answer.none && (chosen & ~allowed_) != 0)
      return {say("practice.not-allowed", {names(chosen & ~allowed_)}), scenery(chosen & allowed_)};
    if (!answer.none) return judged(chosen, rule);
    Remark why = judged(sets_[0], rule);
    why.text = then(say("practice.set-exists", {set(sets_[0])}), why.text);
    return why;
  }

  Solution solution(const Answer& answer) const override {
    const Mask chosen = bitsOf(answer.nodes);
    if (!answer.none) return {set(chosen), judged(chosen), working(chosen)};
    Remark reason = judged(bestTry());
    reason.text = then(say("practice.causal-none-reason", {set(bestTry())}), reason.text);
    return {say("practice.none-exists"), std::move(reason), {}};
  }

  WorkedExample workedExample() const override { return adjusting(sets_.empty() ? bestTry() : sets_[0]); }

 private:
  std::vector<Mask> setsBy(Mistake rule) const { return paths_.validSets(allowed_, always_, rule).value(); }

  bool isValid(Mask chosen, Mistake rule) const {
    return (chosen & ~allowed_) == 0 && paths_.isValid(chosen | always_, rule);
  }

  /// If any set is valid, this one is (van der Zander, Liśkiewicz and Textor 2019).
  Mask bestTry() const { return graph.withAncestors(from_ | to_ | always_) & allowed_ & ~paths_.forbidden; }

  Mask allowed_ = choicesIn(network, question);
  std::vector<Mask> sets_ = setsBy(kNoMistake);
};

Result<void> prepareAdjustment(Exercise& exercise) {
  const Question& question = exercise.question;
  if (auto fault = faultIn(*exercise.network, CausalQuery{question.x, question.y}, question.given))
    return std::unexpected(std::move(*fault));
  return checkPaths(exercise, bitsOf(question.y));
}

EffectPaths pathsOf(const SmallGraph& graph, const Question& question) {
  const Mask exposure = bitsOf(question.x);
  return {graph, exposure, routesBetweenSets(graph, exposure, bitsOf(question.y)).value()};
}

Result<void> prepareAdjustmentSet(Exercise& exercise) {
  if (Result<void> ready = prepareAdjustment(exercise); !ready) return ready;
  const Network& network = *exercise.network;
  const SmallGraph graph(network.dag);
  const EffectPaths paths = pathsOf(graph, exercise.question);
  const auto isQuick = [&](Mistake rule) {
    return paths.validSets(choicesIn(network, exercise.question), alwaysObservedIn(network), rule)
        .has_value();
  };
  if (isQuick(kNoMistake) && std::ranges::all_of(kRulesOfChoosing, isQuick)) return {};
  return fail(ErrorCode::TooLarge, "own.many-paths");
}

/// By level and stratum, the rule that the problem is to catch. Valid sets stand at the even places.
constexpr Mistake kAdjustmentTraps[kHardestLevel][6] = {
    {kNoMistake, kDescendantAdjusted, kNoMistake, kCommonCausesOnly, kConfounderItself, kOneBlockedPath},
    {kEveryDescendant, kPretreatmentSafe, kColliderPasses, kDescendantAdjusted, kConfounderItself,
     kOneBlockedPath},
    {kColliderForbidden, kColliderBlocks, kEveryDescendant, kPretreatmentSafe, kConfounderItself,
     kDescendantAdjusted}};

Fit poseAdjustment(Draft& draft) {
  if (!drawEffect(draft)) return Fit::Unusable;
  const int size = draft.random.below(8) == 0 ? 0 : 1 + draft.random.below(draft.level == 3 ? 3 : 2);
  const Mask given = drawSome(choicesIn(draft.network, draft.question), size, draft.random);
  draft.question.given = nodesOf(given);
  const EffectPaths paths = pathsOf(draft.graph, draft.question);
  const bool valid = paths.isValid(given);
  if (valid != (draft.stratum % 2 == 0)) return Fit::WellPosed;
  const Mistake trap = kAdjustmentTraps[draft.level - 1][draft.stratum % 6];
  const bool ideal = trap == kNoMistake ? !paths.isValid(0) : paths.isValid(given, trap) != valid;
  return ideal ? Fit::Ideal : Fit::InStratum;
}

/// One problem in six has no answer but "none", and one in twelve has the empty set. In the rest, to take
/// every node is wrong.
Fit poseAdjustmentSet(Draft& draft) {
  if (!drawEffect(draft)) return Fit::Unusable;
  const EffectPaths paths = pathsOf(draft.graph, draft.question);
  const Mask allowed = choicesIn(draft.network, draft.question);
  const auto sets = paths.validSets(allowed, 0, kNoMistake);
  if (!sets) return Fit::Unusable;
  if (sets->empty() != (draft.stratum % 6 == 0)) return Fit::WellPosed;
  if (sets->empty()) return Fit::Ideal;
  if ((sets->front() == 0) != (draft.stratum % 12 == 1)) return Fit::WellPosed;
  const bool hard = draft.level == 1 || paths.biasing.size() >= static_cast<unsigned>(draft.level);
  return hard && !paths.biasing.empty() && !paths.isValid(allowed) ? Fit::Ideal : Fit::InStratum;
}

// In each list, no set is valid for the last few.
constexpr CausalSketch kEasy[] = {"gX gY XY",       "gX gY Xm mY",    "fX hf hY XY",
                                  "gX gY XY Xn Yn", "gX gY nX nY XY", "fX fh hY Xm mY",
                                  "Hf fX HY XY",    "GX GY XY",       "GX GY Xm mY"};
constexpr CausalSketch kMiddling[] = {"aX ag cg cY XY",       "AX Ag Cg CY XY",    "Hf fX HY Xm mY",
                                      "gX gY Xm mY mn",       "gX gY XY Xk",       "fX hf hY nX nY XY",
                                      "aX ag cg cY nX nY XY", "GX GY Xm mY nX nY", "AX Ag Cg CY gY XY"};
constexpr CausalSketch kHard[] = {
    "aX ag cg cY gX gY Xm mY", "AX Ag cg cY gX gY XY Xk", "aX ag Cg CY gX gY XY Yp",
    "AX Ag Cg CY Xm mY nX nY", "EX Eb Ib IY bg XY nX nY", "Xm mY hm hY fX Bf Bh",
    "FX Fh hY XY Xl ol oY",    "AX Ag Cg CY gX gY Xm mY", "AX Ag Cg CY gX XY nX nY"};

Network inventGraphToAdjust(NetworkSize size, int level, int /*stratum*/, Random& random) {
  return growCausalGraph(level == 1 ? kEasy : level == 2 ? kMiddling : kHard, size, level > 1, random);
}

/// Where there is only a verdict to give, the first level has no hidden node.
Network inventPlainerGraph(NetworkSize size, int level, int stratum, Random& random) {
  return level == 1 ? growCausalGraph(std::span(kEasy).first(6), size, false, random)
                    : inventGraphToAdjust(size, level, stratum, random);
}

constexpr Sizes kAdjustmentSizes[] = {{3, {{5, 0, 1}, {6, 0, 1, 1}, {7, 0, 2, 1}}}};

}  // namespace

extern const Kind kAdjustmentKind{.id = "adjustment",
                                  .since = 3,
                                  .place = 310,
                                  .form = AnswerForm::YesNo,
                                  .questionKeys = "exposure outcome given",
                                  .mostOwnNodes = 12,
                                  .sizes = kAdjustmentSizes,
                                  .pose = poseAdjustment,
                                  .open = problemOf<Adjustment>,
                                  .optionalKeys = "given",
                                  .takes = {.latent = true},
                                  .prepare = prepareAdjustment,
                                  .invent = inventPlainerGraph};

extern const Kind kAdjustmentSetKind{.id = "adjustment-set",
                                     .since = 3,
                                     .place = 320,
                                     .form = AnswerForm::NodesOrNone,
                                     .questionKeys = "exposure outcome",
                                     .mostOwnNodes = 12,
                                     .sizes = kAdjustmentSizes,
                                     .pose = poseAdjustmentSet,
                                     .open = problemOf<AdjustmentSet>,
                                     .takes = {.latent = true},
                                     .prepare = prepareAdjustmentSet,
                                     .invent = inventGraphToAdjust};

}  // namespace bayesball
