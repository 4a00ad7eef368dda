// Find the most probable joint state of some variables, given the evidence.

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "core/model/question.h"
#include "core/practice/inference/table_problem.h"
#include "core/practice/kit/kind.h"
#include "core/scene/numbers.h"
#include "core/views/inference/most_probable_work.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {
namespace {

constexpr Mistake kEachOwnBest{"each-own-best"};
constexpr Mistake kGreedy{"greedy-down-arrows"};
constexpr Mistake kEvidenceIgnored{"evidence-ignored"};
constexpr Mistake kMaxForSum{"max-for-sum"};

constexpr std::size_t kMostRowsShown = 18;

/// Each rule gives every joint state of the targets a score, and picks one with the highest.
struct Contest {
  const Network& network;
  const SmallGraph& graph;
  const Question& question;
  Mask asked = bitsOf(question.targets);
  Mask observed = observedIn(question.evidence);
  Mask relevant = graph.withAncestors(asked | observed);
  Mask summed = relevant & ~asked & ~observed;
  std::vector<int> sizes = sizesOf(network, question.targets);

  static Evidence statesAt(const Network& model, const NodeSet& nodes, std::size_t cell) {
    Evidence states;
    for (const int state : statesOfCell(sizesOf(model, nodes), cell))
      states.push_back({nodes[states.size()], state});
    return states;
  }
  Evidence statesAt(std::size_t cell) const { return statesAt(network, question.targets, cell); }

  /// The largest term of the sum, in place of the sum.
  double largestTerm(const Evidence& fixed) const {
    double largest = 0;
    for (std::size_t cell = 0; static_cast<double>(cell) < statesOf(network, summed); ++cell) {
      const Evidence all = together(fixed, statesAt(network, nodesOf(summed), cell));
      largest = std::max(largest, sumOfProducts(network, relevant, all, 0));
    }
    return largest;
  }

  /// By node. Each takes the largest entry in the row of its parents' states.
  std::vector<int> greedyStates() const {
    std::vector<int> states(network.size());
    for (const auto [node, state] : question.evidence) states[node] = state;
    for (const NodeId node : topologicalOrder(network.dag)) {
      if (!has(relevant & ~observed, node)) continue;
      const Factor& table = *network.tables[node];
      const auto row = table.values.begin() + static_cast<std::ptrdiff_t>(cellAt(table, states));
      states[node] = static_cast<int>(std::max_element(row, row + network.stateCount(node)) - row);
    }
    return states;
  }

  /// The product of the targets' own marginals, which is highest where each of them is.
  std::vector<double> eachAlone() const {
    const std::vector<double> joint = scores(kNoMistake);
    std::vector<double> products(joint.size(), 1);
    std::size_t stride = joint.size();
    for (const int size : sizes) {
      stride /= size;
      std::vector<double> marginal(size);
      for (std::size_t cell = 0; cell < joint.size(); ++cell) marginal[cell / stride % size] += joint[cell];
      const double top = std::ranges::max(marginal);
      for (std::size_t cell = 0; cell < joint.size(); ++cell)
        products[cell] *= marginal[cell / stride % size] / top;
    }
    return products;
  }

  std::vector<double> scores(Mistake rule) const {
    if (rule == kEachOwnBest) return eachAlone();
    std::vector<double> values(static_cast<std::size_t>(cellCount(sizes)));
    if (rule == kGreedy) {
      values[cellAt({question.targets, sizes, {}}, greedyStates())] = 1;
      return values;
    }
    for (std::size_t cell = 0; cell < values.size(); ++cell) {
      const Evidence both = together(statesAt(cell), question.evidence);
      values[cell] = rule == kMaxForSum         ? largestTerm(both)
                     : rule == kEvidenceIgnored ? massOf(network, graph, statesAt(cell))
                                                : sumOfProducts(network, relevant, both, summed);
    }
    return values;
  }

  std::vector<Mistake> rules() const {
    std::vector<Mistake> known;
    if (summed != 0) known.push_back(kMaxForSum);
    if (countOf(asked) > 1) known.push_back(kEachOwnBest);
    if (observed != 0 && statesOf(network, graph.withAncestors(asked)) <= kMostTerms)
      known.push_back(kEvidenceIgnored);
    known.push_back(kGreedy);
    return known;
  }
};

bool isHighest(const std::vector<double>& scores, std::size_t cell) {
  return contains(bestStates(scores), static_cast<int>(cell));
}

/// In a tie the first, so that rounding never decides.
std::size_t winnerOf(const std::vector<double>& scores) { return bestStates(scores).front(); }

class BestStatesProblem final : public TableProblem {
 public:
  using TableProblem::TableProblem;

  std::vector<Mistake> rules() const override { return contest_.rules(); }

  Answer answerBy(Mistake rule) const override {
    Answer answer;
    for (const Finding finding : contest_.statesAt(winnerOf(contest_.scores(rule))))
      answer.cells.push_back(std::to_string(finding.state));
    return answer;
  }

  bool accepts(const Answer& answer, Mistake rule) const override {
    return !refusal(answer) && isHighest(rule == kNoMistake ? joint_ : contest_.scores(rule), cellOf(answer));
  }

  std::optional<Error> refusal(const Answer& answer) const override {
    if (chosenStates(answer).size() == question.targets.size()) return std::nullopt;
    return fail(ErrorCode::InvalidQuestion, "best.needs-states").error();
  }

  Mask choices() const override { return contest_.asked; }

  ProblemStatement statement() const override {
    const Formula evidence = narrator.findings(question.evidence);
    const Text targets = narrator.prose(question.targets);
    const int count = countOf(contest_.asked);
    Text prompt = observed_ == 0 ? say("best.prompt", {targets, count})
                                 : say("best.prompt-given", {targets, count, evidence});
    if (others() != 0) prompt = then(prompt, say("best.others", {names(others()), countOf(others())}));
    return {.prompt = std::move(prompt),
            .question = math::row({maxSign(network, narrator, question.targets, "arg max"),
                                   math::probability(narrator.values(question.targets), evidence)}),
            .figure = marked({}),
            .blocks = tablesOf(graph.all()),
            .instruction = say("best.instruction")};
  }

  std::vector<Text> hints() const override {
    std::vector<Text> all{say(observed_ == 0 ? "best.hint-whole" : "best.hint-evidence")};
    if (const Mask barren = graph.all() & ~contest_.relevant)
      all.push_back(say("practice.hint-barren", {names(barren)}));
    Derivation lines;
    appendSum(lines, {}, contest_.relevant, question.evidence, contest_.summed);
    const Formula joint = math::probability(
        math::both(narrator.values(question.targets), narrator.findings(question.evidence)));
    all.push_back(say(contest_.summed == 0 ? "best.hint-product" : "best.hint-sum",
                      {math::row({joint, lines.lines[0].right}), countText(cellCount(contest_.sizes))}));
    all.push_back(say("best.hint-value", {math::row({math::bigOperator("max", {}), joint,
                                                     math::equalsDecimal(std::ranges::max(joint_))})}));
    return all;
  }

  Remark fault(const Answer& answer, Mistake rule) const override {
    if (refusal(answer)) return {{}, marked({})};
    const Text worth = say("best.worth", {valued(cellOf(answer))});
    Remark remark{worth, marked(chosenStates(answer))};
    if (rule != kNoMistake)
      remark.text = then(
          say("best.slip-" + std::string(rule.id), {names(rule == kMaxForSum ? contest_.summed : observed_)}),
          worth);
    if (rule == kMaxForSum || rule == kEvidenceIgnored)
      mark(remark.figure, rule == kMaxForSum ? contest_.summed : observed_, Tone::Bad);
    return remark;
  }

  Solution solution(const Answer& answer) const override {
    const std::size_t best = accepts(answer, kNoMistake) ? cellOf(answer) : winnerOf(joint_);
    const std::vector<int> wins = bestStates(joint_);
    const int ties = static_cast<int>(wins.size());
    Text reason = say("best.reason", {valued(best)});
    if (ties > 1) reason = then(reason, say("best.ties", {ties}));

    Derivation lines;
    appendSum(lines, jointAt(best), contest_.relevant, together(contest_.statesAt(best), question.evidence),
              contest_.summed);
    std::vector<Block> working{std::move(lines)};
    if (joint_.size() <= kMostRowsShown) {
      const Formula heading = math::probability(
          math::both(narrator.values(question.targets), narrator.findings(question.evidence)));
      working.emplace_back(Tables{{stateTable(
          network, narrator, question.targets, {textCell(heading)}, [joint = joint_, wins](std::size_t row) {
            return std::vector{textCell(numeralText(inDecimals(joint[row])),
                                        contains(wins, static_cast<int>(row)) ? Tone::Good : Tone::Plain)};
          })}});
    }
    return {narrator.findings(contest_.statesAt(best)),
            {std::move(reason), marked(contest_.statesAt(best))},
            std::move(working)};
  }

  WorkedExample workedExample() const override {
    return {"most-probable",
            {{"targets", writeNodes(network, question.targets)},
             {"evidence", writeEvidence(network, question.evidence)},
             {"over", "targets"}}};
  }

 private:
  Mask others() const { return graph.all() & ~contest_.asked & ~observed_; }

  std::size_t cellOf(const Answer& answer) const {
    std::size_t cell = 0;
    for (const auto [node, state] : chosenStates(answer)) cell = (cell * network.stateCount(node)) + state;
    return cell;
  }

  Formula jointAt(std::size_t cell) const {
    return math::probability(narrator.findings(together(contest_.statesAt(cell), question.evidence)));
  }

  /// To as many digits as tell it from the best.
  Formula valued(std::size_t cell) const {
    const int digits =
        isHighest(joint_, cell) ? 4 : digitsToTellApart({{joint_[cell], std::ranges::max(joint_)}});
    return math::row({jointAt(cell), math::equalsDecimal(joint_[cell], digits)});
  }

  Figure marked(const Evidence& states) const {
    Figure figure = scenery();
    mark(figure, contest_.asked, Tone::Asked, "practice.is-asked");
    for (const auto [node, state] : states)
      markNodes(figure, {node}, Tone::Asked, say("best.is-chosen", {narrator.stateName(node, state)}));
    return figure;
  }

  Contest contest_{network, graph, question};
  std::vector<double> joint_ = contest_.scores(kNoMistake);
};

/// Without targets, every variable that is not observed is one.
Result<void> prepareBestStates(Exercise& exercise) {
  const SmallGraph graph(exercise.network->dag);
  Question& question = exercise.question;
  if (question.targets.empty()) question.targets = nodesOf(graph.all() & ~observedIn(question.evidence));
  if (question.targets.empty()) return fail(ErrorCode::InvalidQuestion, "most-probable.all-observed");
  const Contest contest{*exercise.network, graph, question};
  if (auto fault = faultInNumbers(exercise, contest.relevant)) return std::unexpected(*fault);
  if (statesOf(*exercise.network, contest.asked | contest.summed) > kMostTerms)
    return fail(ErrorCode::TooLarge, "own.long-sum");
  return {};
}

/// Two variables to choose, then three, and then two with a third summed out. It is in its stratum if the
/// winner is clear and the products are few, and ideal if the stratum's mistake leads elsewhere.
Fit poseBestStates(Draft& draft) {
  constexpr double kClearLead = 0.9612345;
  const SmallGraph& graph = draft.graph;
  const Mask observed = graph.size > 2 ? bit(drawFrom(graph.leaves(), draft.random)) : 0;
  const Mask open = graph.all() & ~observed;
  const Mask asked = drawSome(open, draft.level == 2 ? 3 : 2, draft.random);
  draft.question.targets = nodesOf(asked);
  draft.question.evidence = drawStates(draft.network, observed, draft.random);
  const Contest contest{draft.network, graph, draft.question};
  const double products = statesOf(draft.network, asked | contest.summed);
  if (products > kMostTerms / 10) return Fit::Unusable;
  const std::vector<double> joint = contest.scores(kNoMistake);
  const double top = std::ranges::max(joint);
  if (top < 1e-9) return Fit::Unusable;

  const bool clear =
      std::ranges::count_if(joint, [&](double score) { return score > top * kClearLead; }) == 1;
  if (!clear || products > (draft.level == 1 ? 6 : 12) ||
      countOf(contest.summed) != (draft.level == 3 ? 1 : 0))
    return Fit::WellPosed;
  const std::vector<Mistake> rules = contest.rules();
  // Every other problem turns on the likeliest mistake.
  const Mistake trap = rules[draft.stratum % 2 == 0 ? 0 : draft.stratum / 2 % rules.size()];
  return isHighest(contest.scores(trap), winnerOf(joint)) ? Fit::InStratum : Fit::Ideal;
}

constexpr Sizes kSizes[] = {{3, {{2, 0, 1}, {4, 0}, {4, 0, 0, 1}}}};

}  // namespace

extern const Kind kMostProbableKind{.id = "most-probable",
                                    .since = 3,
                                    .place = 200,
                                    .form = AnswerForm::States,
                                    .questionKeys = "targets evidence",
                                    .content = Content::Tables,
                                    .mostOwnNodes = 5,
                                    .sizes = kSizes,
                                    .pose = poseBestStates,
                                    .open = problemOf<BestStatesProblem>,
                                    .optionalKeys = "targets evidence",
                                    .prepare = prepareBestStates};

}  // namespace bayesball
