// What PC does next with one edge. The network is the truth behind the tests, and the student never sees it.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/graph/drawing.h"
#include "core/practice/kit/kind.h"
#include "core/practice/learning/pc_moment.h"
#include "core/scene/numbers.h"

namespace bayesball {
namespace {

constexpr Mistake kSmallPRemoves{"small-p-removes"};
constexpr Mistake kEveryTestNeeded{"every-test-needed"};
constexpr Mistake kDirectedByTest{"directed-by-test"};
constexpr Mistake kMiddleInSet{"middle-in-set"};
constexpr Mistake kEveryTriple{"every-triple"};
constexpr Mistake kArrowsOutward{"arrows-outward"};
constexpr Mistake kAgainstTheRule{"against-the-rule"};
constexpr Mistake kStopsAtVStructures{"stops-at-v-structures"};
constexpr Mistake kEveryLineDirected{"every-line-directed"};

bool isArrow(EdgeFate fate) { return fate == EdgeFate::Forth || fate == EdgeFate::Back; }

EdgeFate opposite(EdgeFate fate) {
  return fate == EdgeFate::Forth ? EdgeFate::Back : fate == EdgeFate::Back ? EdgeFate::Forth : fate;
}

PcMoment momentOf(const Network& network, const Question& question) {
  return {network.dag, {question.x[0], question.y[0]}, pcStageNamed(question.stage).value_or(PcStage::Tests)};
}

/// On a circle, in the order of a walk along the edges: the model's own positions would betray its arrows.
std::vector<Point> circleAlong(const UndirectedGraph& graph) {
  std::vector<Point> places(graph.size());
  NodeSet order;
  NodeSet waiting = nodesOf(bit(graph.size()) - 1);
  while (!waiting.empty()) {
    const NodeId node = waiting.back();
    waiting.pop_back();
    if (contains(order, node)) continue;
    places[node] = placeOnCircle(static_cast<int>(order.size()), graph.size());
    order.push_back(node);
    waiting.insert(waiting.end(), graph.neighbours(node).begin(), graph.neighbours(node).end());
  }
  return places;
}

class PcStep final : public Problem {
 public:
  using Problem::Problem;

  std::vector<Mistake> rules() const override {
    if (at_.stage == PcStage::Tests) return {kSmallPRemoves, kEveryTestNeeded, kDirectedByTest};
    if (at_.stage == PcStage::VStructures) return {kArrowsOutward, kMiddleInSet, kEveryTriple};
    return {kAgainstTheRule, kStopsAtVStructures, kEveryLineDirected};
  }

  Answer answerBy(Mistake rule) const override { return {.choice = static_cast<int>(fateBy(rule))}; }

  bool accepts(const Answer& answer, Mistake rule) const override {
    const auto chosen = static_cast<EdgeFate>(answer.choice.value_or(-1));
    const bool eitherWay =
        rule == kDirectedByTest || (rule == kEveryLineDirected && at_.fate() == EdgeFate::Kept);
    return eitherWay ? isArrow(chosen) : chosen == fateBy(rule);
  }

  std::optional<Error> refusal(const Answer& answer) const override {
    if (answer.choice >= 0 && answer.choice <= static_cast<int>(EdgeFate::Kept)) return std::nullopt;
    return fail(ErrorCode::InvalidQuestion, "terms.needs-choice").error();
  }
  Mask choices() const override { return 0; }

  std::vector<std::pair<int, Text>> options() const override {
    std::vector<std::pair<int, Text>> all;
    for (const EdgeFate fate : {EdgeFate::Removed, EdgeFate::Forth, EdgeFate::Back, EdgeFate::Kept})
      all.emplace_back(static_cast<int>(fate), labelOf(fate));
    return all;
  }

  ProblemStatement statement() const override {
    ProblemStatement put{.prompt = ofStage("", {line()}),
                         .question = math::row({line(), math::number("?")}),
                         .figure = figureOf(at_.before)};
    markTrail(put.figure, at_.edge, Tone::Focus);
    put.figure.edges.back().undirected = true;
    if (at_.stage == PcStage::Tests) put.blocks.emplace_back(testsTable());
    if (at_.stage == PcStage::VStructures && !at_.trace.removals.empty())
      put.blocks.emplace_back(setsTable());
    return put;
  }

  std::vector<Text> hints() const override {
    return {ofStage("-hint", {line()}), ofStage("-hint-more", {line()})};
  }

  Remark fault(const Answer& answer, Mistake rule) const override {
    const bool tooLate = at_.stage != PcStage::Tests && answer.choice == static_cast<int>(EdgeFate::Removed);
    if (rule == kNoMistake)
      return {tooLate ? say("practice.pc-too-late") : ofStage("-hint", {line()}), statement().figure};
    return {say("practice.pc-" + std::string(rule.id)), statement().figure};
  }

  Solution solution(const Answer& /*answer*/) const override {
    const EdgeFate fate = at_.fate();
    Figure figure = figureOf(at_.after);
    EdgeMark& mark =
        markEdge(figure, fate == EdgeFate::Back ? Edge{at_.edge.to, at_.edge.from} : at_.edge, Tone::Focus);
    mark.undirected = !isArrow(fate);
    mark.cut = fate == EdgeFate::Removed;
    Text reason = at_.stage == PcStage::Tests   ? byTests()
                  : at_.stage == PcStage::Rules ? byRules()
                                                : byTriples();
    return {labelOf(fate), {std::move(reason), std::move(figure)}, {}};
  }

  WorkedExample workedExample() const override {
    return {"structure", {{"method", "pc"}, {"tests", "exact"}}};
  }
  Text traceNote() const override { return say("practice.pc-trace", {line()}); }

 private:
  EdgeFate fateBy(Mistake rule) const {
    const auto removedIf = [](bool is) { return is ? EdgeFate::Removed : EdgeFate::Kept; };
    const bool allIndependent = std::ranges::all_of(at_.tests, &PcMoment::Test::independent);
    const EdgeFate right = at_.fate();
    if (rule == kSmallPRemoves) return removedIf(!allIndependent);
    if (rule == kEveryTestNeeded) return removedIf(allIndependent);
    if (rule == kDirectedByTest || rule == kEveryLineDirected)
      return isArrow(right) ? right : EdgeFate::Forth;
    if (rule == kArrowsOutward || rule == kAgainstTheRule) return opposite(right);
    if (rule == kStopsAtVStructures) return EdgeFate::Kept;
    if (rule == kNoMistake || (rule == kEveryTriple && isArrow(right))) return right;
    for (const VStructure& triple : at_.triples) {
      if (hasMiddleInSet(triple)) return triple.child == at_.edge.to ? EdgeFate::Forth : EdgeFate::Back;
    }
    return EdgeFate::Kept;
  }

  const NodeSet& setOf(const VStructure& triple) const {
    return at_.removalOf(triple.left, triple.right).given;
  }
  bool hasMiddleInSet(const VStructure& triple) const { return contains(setOf(triple), triple.child); }

  Text byTests() const {
    const auto parting = std::ranges::find_if(at_.tests, &PcMoment::Test::independent);
    if (parting == at_.tests.end()) return say("practice.pc-all-dependent");
    return say("practice.pc-parted",
               {narrator.independence(question.x, question.y, nodesOf(parting->given))});
  }

  Text byTriples() const {
    if (at_.triples.empty()) return say("practice.pc-no-triple", {line()});
    Text reasons;
    for (const VStructure& triple : at_.triples) {
      const bool passes = hasMiddleInSet(triple);
      Text reason =
          say(passes ? "practice.pc-middle-in" : "practice.pc-middle-out",
              {name(triple.left), name(triple.child), name(triple.right), narrator.set(setOf(triple))});
      if (!passes) return reason;
      reasons = reasons.empty() ? std::move(reason) : then(std::move(reasons), reason);
    }
    return reasons;
  }

  /// The rule may need arrows that other rules draw first, and then those are named.
  Text byRules() const {
    if (at_.fate() == EdgeFate::Kept) return say("practice.pc-either-way");
    const Edge arrow = at_.fate() == EdgeFate::Forth ? at_.edge : Edge{at_.edge.to, at_.edge.from};
    Pattern now = at_.before;
    std::vector<Text> earlier;
    for (const Orientation& orientation : at_.trace.orientations) {
      if (ruleFor(now, arrow)) break;
      now.orient(orientation.edge);
      earlier.emplace_back(arrowOf(orientation.edge));
    }
    const Orientation why = ruleFor(now, arrow).value_or(Orientation{arrow, {}, {arrow.from}});
    constexpr std::string_view kReasons[] = {"practice.pc-no-new-v", "practice.pc-no-cycle",
                                             "practice.pc-neither"};
    const Text reason =
        say(kReasons[static_cast<int>(why.rule)],
            {name(arrow.from), name(arrow.to), name(why.witnesses.front()), name(why.witnesses.back())});
    return earlier.empty() ? reason : then(say("practice.pc-first", {narrator.prose(earlier)}), reason);
  }

  /// The p-values are made up, on the right side of the level and not close to it.
  Tables testsTable() const {
    constexpr double kSmallValues[] = {0.03, 0.02, 0.01, 0.004, 0.001, 0.0002};
    Random random(exercise.recipe.seed);
    std::vector<std::vector<Cell>> rows;
    for (const PcMoment::Test& test : at_.tests) {
      const double p = test.independent ? (8 + random.below(80)) / 100.0 : kSmallValues[random.below(6)];
      rows.push_back({textCell(narrator.independence(question.x, question.y, nodesOf(test.given))),
                      textCell(math::decimal(p))});
    }
    return {{tableOf({textCell(say("practice.pc-test")), textCell(say("practice.pc-p"))}, std::move(rows))}};
  }

  /// Only of the pairs that have a neighbour in common: no other bears on this stage.
  Tables setsTable() const {
    const UndirectedGraph& skeleton = at_.trace.skeleton;
    std::vector<std::vector<Cell>> rows;
    for (const IndependenceTest& removal : at_.trace.removals) {
      if ((bitsOf(skeleton.neighbours(removal.x)) & bitsOf(skeleton.neighbours(removal.y))) == 0 &&
          !at_.triples.empty())
        continue;
      rows.push_back(
          {textCell(narrator.variables({removal.x, removal.y})), textCell(narrator.set(removal.given))});
    }
    return {
        {tableOf({textCell(say("practice.pc-pair")), textCell(say("practice.pc-set"))}, std::move(rows))}};
  }

  Figure figureOf(const Pattern& pattern) const {
    Diagram diagram = diagramOf(exercise.network);
    diagram.model = nullptr;
    diagram.links.clear();
    const std::vector<Point> places =
        circleAlong(at_.before.arrows.edges().empty() ? at_.before.lines : at_.trace.skeleton);
    for (NodeId node = 0; node < diagram.size(); ++node) diagram.shapes[node].at = places[node];
    for (const Edge edge : pattern.arrows.edges()) diagram.links.push_back({edge});
    for (const Edge edge : pattern.lines.edges()) diagram.links.push_back({edge, false});
    return plainFigure(std::move(diagram));
  }

  Text ofStage(std::string_view ending, std::initializer_list<Text> arguments) const {
    return say("practice.pc-" + question.stage + std::string(ending), arguments);
  }
  Formula joinedBy(Edge edge, std::string_view sign) const {
    return math::row({narrator.variable(edge.from), math::relation(sign), narrator.variable(edge.to)});
  }
  Formula line() const { return joinedBy(at_.edge, "—"); }
  Formula arrowOf(Edge edge) const { return joinedBy(edge, "→"); }

  Text labelOf(EdgeFate fate) const {
    if (!isArrow(fate)) return say(fate == EdgeFate::Kept ? "practice.pc-keep" : "practice.pc-remove");
    return say("practice.pc-direct", {joinedBy(at_.edge, fate == EdgeFate::Forth ? "→" : "←")});
  }

  PcMoment at_ = momentOf(network, question);
};

Result<void> preparePcStep(Exercise& exercise) {
  const Network& network = *exercise.network;
  const Question& question = exercise.question;
  if (question.x.size() != 1 || question.y.size() != 1)
    return fail(ErrorCode::InvalidQuestion, "own.one-node", {question.x.size() != 1 ? "x" : "y"});
  if (!pcStageNamed(question.stage))
    return fail(ErrorCode::InvalidQuestion, "own.bad-stage", {question.stage});
  if (network.size() > kMostPcStepNodes)
    return fail(ErrorCode::TooLarge, "own.pc-many-nodes", {std::to_string(kMostPcStepNodes)});
  if (!momentOf(network, question).isOpen()) {
    return fail(ErrorCode::InvalidQuestion, "own.pc-no-line",
                {network.name(question.x[0]), network.name(question.y[0]), question.stage});
  }
  return {};
}

/// A level is a stage. Of the tests, half remove the edge; of the others, two thirds direct it.
Fit posePcStep(Draft& draft) {
  const SmallGraph& graph = draft.graph;
  Question& question = draft.question;
  question.stage = kPcStageNames[draft.level - 1];
  const NodeId x = drawFrom(graph.all(), draft.random);
  const NodeId y = drawFrom(draft.level == 1 ? graph.all() & ~bit(x) : graph.neighbours(x), draft.random);
  if (y == kNoNode) return Fit::Unusable;
  question.x = {std::min(x, y)};
  question.y = {std::max(x, y)};
  const PcMoment at = momentOf(draft.network, question);
  if (!at.isOpen()) return Fit::Unusable;
  const EdgeFate fate = at.fate();
  if ((fate == EdgeFate::Kept) != (draft.stratum % (draft.level == 1 ? 2 : 3) == 0)) return Fit::WellPosed;

  bool ideal = !at.triples.empty();
  if (at.stage == PcStage::Tests)
    ideal = at.tests.size() > 1 && !std::ranges::all_of(at.tests, &PcMoment::Test::independent);
  if (at.stage == PcStage::Rules && fate == EdgeFate::Kept) ideal = !at.before.arrows.edges().empty();
  return ideal ? Fit::Ideal : Fit::InStratum;
}

constexpr Sizes kPcStepSizes[] = {{3, {{4, 0, 0, 1}, {4, 0, 1, 1}, {5, 0, 1, 1}}}};

}  // namespace

extern const Kind kPcStepKind{.id = "pc-step",
                              .since = 3,
                              .place = 430,
                              .form = AnswerForm::Choice,
                              .questionKeys = "x y stage",
                              .content = Content::UnseenTables,
                              .mostOwnNodes = 6,
                              .sizes = kPcStepSizes,
                              .pose = posePcStep,
                              .open = problemOf<PcStep>,
                              .symmetric = true,
                              .prepare = preparePcStep};

}  // namespace bayesball
