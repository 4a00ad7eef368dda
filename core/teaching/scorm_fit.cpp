#include "core/teaching/scorm_fit.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>

#include "core/base/strings.h"
#include "core/practice/generator.h"
#include "core/practice/kit/kind.h"
#include "core/practice/kit/precision.h"

namespace bayesball::scorm {
namespace {

/// The same number in plain characters, and no longer. What is no number becomes a blank.
std::string plainNumber(const std::string& typed) {
  if (!typedNumber(typed)) return {};
  std::string text = lowered(halfWidth(typed));
  std::erase_if(text, [](char c) { return !isPlainNumber({&c, 1}); });
  return text;
}

/// The same answer, as short as it can be stored.
Answer tidied(const Answer& entered, const Problem& problem) {
  Answer answer = entered;
  if (problem.exercise.form != AnswerForm::Sequence) answer.nodes = nodesOf(bitsOf(answer.nodes));
  answer.factors = nodesOf(bitsOf(answer.factors));
  answer.groups.clear();
  for (const NodeSet& group : entered.groups) {
    // Two factors for one variable are as wrong as more.
    const auto isTwin = [&](const NodeSet& other) { return other[0] == group[0]; };
    if (problem.exercise.form == AnswerForm::Factors && std::ranges::count_if(answer.groups, isTwin) == 2)
      continue;
    NodeSet& kept = answer.groups.emplace_back(group);
    std::sort(kept.begin() + 1, kept.end());
  }
  answer.number = plainNumber(answer.number);
  for (std::string& cell : answer.cells) cell = plainNumber(cell);
  return problem.credit(answer) == problem.credit(entered) ? answer : entered;
}

/// The answer that counts stands in for every attempt, so that none is given back.
Record leastOf(const Entry& entry) {
  Record least{.asked = entry.record.asked, .done = entry.record.done};
  if (entry.marked == nullptr) return least;
  const Response& whole = entry.record.response;
  const Problem& problem = *entry.marked->problem;
  least.response = {.hints = whole.hints, .shown = whole.shown};
  const Mark mark = markOf(problem, entry.marked->terms, {whole.attempts});
  if (mark.answer) least.response.attempts.assign(whole.attempts.size(), tidied(*mark.answer, problem));
  return least;
}

/// The least, with what was on the student's screen: the latest attempt, and what was entered since.
Record withLatest(Record least, const Entry& entry) {
  if (entry.marked == nullptr) return entry.record;
  const Response& whole = entry.record.response;
  if (!least.response.attempts.empty()) least.response.attempts.back() = whole.attempts.back();
  least.response.draft = whole.draft;
  least.worded = entry.record.worded;
  return least;
}

/// The most nodes that any student's problem has.
int mostNodesIn(const lessons::Step& step, const Exercise& dealt) {
  const Recipe& recipe = dealt.recipe;
  const Kind* kind = findKind(recipe.kind);
  if (!step.seededByStudent || kind == nullptr) return dealt.network->size();
  if (recipe.model) return recipe.model->size();
  const NetworkSize size = kind->sizeAt(recipe.generator, recipe.level);
  return std::max(dealt.network->size(), size.nodes + size.moreNodes);
}

/// Of the tidied answers that can be entered, one that takes the most room.
Answer longestAnswer(const lessons::Step& step, const Problem& problem) {
  const auto size = static_cast<std::size_t>(mostNodesIn(step, problem.exercise));
  NodeSet all(size);
  std::iota(all.begin(), all.end(), 0);
  const std::string number(kLongestNumber, '9');
  const NodeId last = all.empty() ? 0 : all.back();
  switch (problem.exercise.form) {
    case AnswerForm::YesNo:
      return yesOrNo(true);
    case AnswerForm::Choice:
      return {.choice = static_cast<int>(problem.options().size())};
    case AnswerForm::Nodes:
    case AnswerForm::NodesOrNone:
      return {.nodes = all};
    case AnswerForm::Sequence:
      return {.nodes = NodeSet(problem.asksForWalk() ? kLongestAnswer : size, last)};
    case AnswerForm::Factors:
      all.insert(all.begin(), last);
      return {.groups = std::vector(2 * size, all)};
    case AnswerForm::Edges:
      return {.groups = std::vector(std::min(kLongestAnswer, size * (size - 1) / 2), NodeSet{last, last})};
    case AnswerForm::Number:
      return {.number = number};
    case AnswerForm::Elimination:
      return {.nodes = all, .factors = all, .number = number};
    case AnswerForm::Statement:
      return {.nodes = all, .factors = all};
    case AnswerForm::States:
      return {.cells = std::vector<std::string>(size, "9999")};
    case AnswerForm::Table:
      break;
  }
  const std::size_t cells =
      step.seededByStudent ? kMostAnswerCells : problem.answerBy(kNoMistake).cells.size();
  return {.cells = std::vector(cells, std::string(kLongestCell, '9'))};
}

}  // namespace

std::vector<Record> fitted(const std::vector<Entry>& entries) {
  std::vector<Record> records;
  std::size_t used = 0;
  for (const Entry& entry : entries) used += bitsIn(records.emplace_back(entry.record));
  if (used <= kRoom) return records;

  records.clear();
  used = 0;
  const auto putIfRoom = [&](Record& place, Record fuller) {
    const std::size_t then = used - bitsIn(place) + bitsIn(fuller);
    if (then > kRoom) return;
    used = then;
    place = std::move(fuller);
  };
  for (const Entry& entry : entries) {
    if (!entry.stray) used += bitsIn(records.emplace_back(leastOf(entry)));
  }
  const std::size_t asked = records.size();
  for (std::size_t i = 0; i < asked; ++i) putIfRoom(records[i], withLatest(records[i], entries[i]));
  for (std::size_t i = asked; i < entries.size(); ++i) {
    if (used + bitsIn(entries[i].record) <= kRoom) used += bitsIn(records.emplace_back(entries[i].record));
  }
  for (std::size_t i = 0; i < asked; ++i) putIfRoom(records[i], entries[i].record);
  return records;
}

std::size_t mostBitsFor(const lessons::Assignment& assignment, int part) {
  const Result<lessons::Part> dealt = assignment.part(part, {});
  if (!dealt) return bitsIn({});
  const Problem& problem = *dealt->posed.problem;
  const int limit = dealt->posed.terms.attempts;
  Record record;
  record.response.attempts.assign(limit > 0 ? limit : kMostAttempts,
                                  longestAnswer(assignment.stepOf(part), problem));
  // Another student's problem may have a few hints more.
  record.response.hints = static_cast<int>(problem.allHints().size()) + 3;
  return bitsIn(record);
}

Result<void> checkRoom(const lessons::Assignment& assignment) {
  const lessons::Lesson& lesson = assignment.lesson();
  std::size_t most = 0;
  std::string split;
  for (int step = 0; step < std::ssize(lesson.steps); ++step) {
    const lessons::Step& asking = lesson.steps[step];
    if (!asking.asks()) continue;
    const bool marked = lesson.marked && asking.exercise;
    const bool fitsSoFar = most <= kRoom;
    most += marked ? mostBitsFor(assignment, assignment.partAt(step)) : bitsIn({.done = true});
    if (marked && fitsSoFar) split = asking.label;
  }
  if (most <= kRoom) return {};
  return fail(ErrorCode::TooLarge, "scorm.no-room",
              {std::to_string(kLongestData + ((most - kRoom + 5) / 6)), split});
}

}  // namespace bayesball::scorm
