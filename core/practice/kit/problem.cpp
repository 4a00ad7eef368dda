#include "core/practice/kit/problem.h"

#include <algorithm>
#include <string>
#include <utility>

#include "core/base/sort.h"
#include "core/base/strings.h"

namespace bayesball {

Problem::Problem(const Exercise& posed, Language language)
    : exercise(posed),
      network(*posed.network),
      question(exercise.question),
      graph(network.dag, network.links),
      narrator(network, language) {}

bool Problem::accepts(const Answer& answer, Mistake rule) const {
  const Answer expected = answerBy(rule);
  if (exercise.form == AnswerForm::YesNo) return answer.yes == expected.yes;
  if (exercise.form == AnswerForm::Nodes) return (bitsOf(answer.nodes) & choices()) == bitsOf(expected.nodes);
  return inStandardOrder(answer.groups) == inStandardOrder(expected.groups);
}

std::optional<Error> Problem::refusal(const Answer& answer) const {
  if (exercise.form != AnswerForm::YesNo || answer.yes) return std::nullopt;
  return fail(ErrorCode::InvalidQuestion, "practice.needs-yes-or-no").error();
}

std::vector<Mistake> Problem::diagnose(const Answer& answer) const {
  std::vector<Mistake> found = rules();
  std::erase_if(found, [&](Mistake rule) { return !accepts(answer, rule); });
  return found;
}

Result<Grade> Problem::grade(const Answer& answer) const {
  if (const auto error = refusal(answer)) return std::unexpected(*error);
  if (accepts(answer, kNoMistake)) {
    Remark reason = explained(answer).reason;
    return Grade{true, {}, then(bold(say("practice.right")), reason.text), std::move(reason.figure)};
  }
  const std::vector<Mistake> mistakes = diagnose(answer);
  Remark where = fault(answer, mistakes.empty() ? kNoMistake : mistakes[0]);
  Grade result{false, {}, bold(say("practice.wrong")), std::move(where.figure)};
  Text others;
  for (const Mistake mistake : mistakes) {
    const Text slip = say("mistake." + std::string(mistake.id));
    if (result.mistakes.empty()) {
      result.feedback = then(result.feedback, say("practice.likely", {slip}));
    } else {
      others += others.empty() ? slip : "; " + slip;
    }
    result.mistakes.push_back(mistake.id);
  }
  result.feedback = then(result.feedback, where.text);
  if (!others.empty()) result.feedback = then(result.feedback, say("practice.also", {others}));
  return result;
}

double Problem::partialCredit(const Answer& answer) const {
  if (exercise.form != AnswerForm::Nodes) return 0;
  return shareOfSet(bitsOf(answer.nodes), bitsOf(answerBy(kNoMistake).nodes), choices());
}

double Problem::credit(const Answer& answer) const {
  if (refusal(answer)) return 0;
  return accepts(answer, kNoMistake) ? 1 : partialCredit(answer);
}

ProblemStatement Problem::asPosed() const {
  ProblemStatement posed = statement();
  if (!wording.prompt.empty()) posed.prompt = wording.prompt;
  if (!wording.prompt.empty() && !question.value.empty()) {
    // To turn the words into the expression is part of such a problem.
    posed.question = {};
    posed.figure = observing(0);
  }
  if (!posed.instruction.empty()) posed.prompt = then(std::move(posed.prompt), posed.instruction);
  return posed;
}

std::vector<Text> Problem::allHints() const {
  std::vector<Text> all = wording.hints;
  for (Text& hint : hints()) all.push_back(std::move(hint));
  return all;
}

Solution Problem::explained(const Answer& answer) const {
  Solution whole = solution(answer);
  Text& reason = whole.reason.text;
  if (!wording.why.empty()) reason = reason.empty() ? wording.why : then(wording.why, reason);
  return whole;
}

Evidence Problem::chosenStates(const Answer& answer) const {
  Evidence chosen;
  for (std::size_t i = 0; i < std::min(answer.cells.size(), question.targets.size()); ++i) {
    const int state = parseInt(answer.cells[i]).value_or(-1);
    if (state >= 0 && state < network.stateCount(question.targets[i]))
      chosen.push_back({question.targets[i], state});
  }
  return chosen;
}

Text Problem::names(Mask nodes) const {
  return nodes == 0 ? say("practice.none") : narrator.prose(nodesOf(nodes));
}

Formula Problem::table(NodeId node) const {
  return narrator.probability({node}, nodesOf(graph.parents[node]));
}

void Problem::mark(Figure& figure, Mask nodes, Tone tone, std::string_view caption) const {
  markNodes(figure, nodesOf(nodes), tone, caption.empty() ? Text() : say(caption));
}

Figure Problem::observing(Mask given) const {
  Figure figure = plainFigure(exercise.network);
  mark(figure, given, Tone::Observed, givenCaption());
  return figure;
}

Remark Problem::setFault(Mask chosen, Mask right, Figure figure) const {
  const NodeId node = firstOf(chosen ^ right);
  const bool extra = has(chosen, node);
  mark(figure, chosen, Tone::Focus, "practice.is-chosen");
  mark(figure, bit(node), Tone::Bad, extra ? "practice.is-extra" : "practice.is-missing");
  Text text = say(extra ? "practice.node-extra" : "practice.node-missing", {name(node)});
  const int more = countOf(chosen ^ right) - 1;
  if (more > 0) text = then(text, say("practice.more-wrong", {more}));
  return {std::move(text), std::move(figure)};
}

Answer yesOrNo(bool yes) {
  Answer answer;
  answer.yes = yes;
  return answer;
}

Answer nodesAnswer(Mask nodes) {
  Answer answer;
  answer.nodes = nodesOf(nodes);
  return answer;
}

std::vector<NodeSet> inStandardOrder(std::vector<NodeSet> groups) {
  std::erase(groups, NodeSet());
  for (NodeSet& group : groups) std::sort(group.begin() + 1, group.end());
  heapSort(groups);
  return groups;
}

double shareOfSet(Mask chosen, Mask right, Mask choices) {
  const Mask wrong = choices & ~right;
  if ((chosen & choices) == right) return 1;
  if (right == 0) return 0;
  const double found = static_cast<double>(countOf(chosen & right)) / countOf(right);
  return std::max(0.0, found - (static_cast<double>(countOf(chosen & wrong)) / std::max(1, countOf(wrong))));
}

Mask observedIn(const Evidence& evidence) {
  Mask observed = 0;
  for (const Finding& finding : evidence) observed |= bit(finding.variable);
  return observed;
}

}  // namespace bayesball
