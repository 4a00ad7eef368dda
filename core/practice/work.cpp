#include "core/practice/work.h"

#include <algorithm>
#include <cstddef>

#include "core/practice/kind.h"
#include "core/strings.h"

// 1.STAMP;RECORD;RECORD…, where a record is
// kind|level|seed|state|nodes|factors|groups|mistake|number
namespace bayesball {
namespace {

constexpr std::size_t kMostRecords = 1000;
constexpr std::size_t kLongestRecord = 600;

std::string writeNumbers(const std::vector<int>& numbers) {
  std::vector<std::string> pieces;
  for (const int number : numbers) pieces.push_back(std::to_string(number));
  return join(pieces, ".");
}

std::vector<int> readNumbers(std::string_view text) {
  std::vector<int> numbers;
  for (const std::string_view piece : split(text, '.')) {
    if (const auto number = parseInt(piece)) numbers.push_back(*number);
  }
  return numbers;
}

std::string writeRecord(const Work& work) {
  if (work.recipe.kind.empty()) return "";
  const Answer& answer = work.answer;
  int flags = 0;
  for (const bool flag : {work.hintIsLatest, work.shown, answer.yes.value_or(false), answer.yes.has_value(),
                          answer.none, work.revealed, work.solved, work.checked, work.seen})
    flags = 2 * flags + (flag ? 1 : 0);
  std::vector<std::string> groups;
  for (const NodeSet& group : answer.groups) groups.push_back(writeNumbers(group));
  std::string number = answer.number;
  std::ranges::replace_if(number, [](char c) { return c == ';' || c == '|'; }, '?');
  return join({work.recipe.kind, std::to_string(work.recipe.level), std::to_string(work.recipe.seed),
               writeNumbers({flags, work.hints, work.tries, static_cast<int>(work.first), work.pending,
                             work.traceStep}),
               writeNumbers(answer.nodes), writeNumbers(answer.factors), join(groups, ","),
               std::string(mistakeId(work.mistake)), number},
              "|");
}

Work readRecord(std::string_view text) {
  Work work;
  if (text.size() > kLongestRecord) return work;
  const std::vector<std::string_view> fields = split(text, '|');
  if (fields.size() != 9 || findKind(fields[0]) == nullptr) return work;
  const std::vector<int> state = readNumbers(fields[3]);
  if (state.size() != 6) return work;
  work.recipe.kind = findKind(fields[0])->id;
  work.recipe.level = std::clamp(parseInt(fields[1]).value_or(1), 1, kHardestLevel);
  work.recipe.seed = seedOf(fields[2]);
  const auto flag = [&](int place) { return has(static_cast<Mask>(state[0]), place); };
  work.seen = flag(0);
  work.checked = flag(1);
  work.solved = flag(2);
  work.revealed = flag(3);
  work.answer.none = flag(4);
  if (flag(5)) work.answer.yes = flag(6);
  work.shown = flag(7);
  work.hintIsLatest = flag(8);
  work.hints = std::clamp(state[1], 0, 9);
  work.tries = std::clamp(state[2], 0, 9999);
  work.first = static_cast<Work::First>(std::clamp(state[3], 0, 3));
  work.pending = state[4];
  work.traceStep = state[5];
  work.answer.nodes = readNumbers(fields[4]);
  work.answer.factors = readNumbers(fields[5]);
  for (const std::string_view group : split(fields[6], ',')) {
    if (!group.empty()) work.answer.groups.push_back(readNumbers(group));
  }
  work.mistake = mistakeWithId(fields[7]);
  work.answer.number = fields[8];
  return work;
}

}  // namespace

std::string writeWork(const std::vector<Work>& sheet, std::uint32_t stamp) {
  std::string text = "1." + std::to_string(stamp);
  for (const Work& work : sheet) text += ";" + writeRecord(work);
  return text;
}

std::vector<Work> readWork(std::string_view text, std::uint32_t stamp) {
  return text.starts_with(writeWork({}, stamp) + ";") ? readWork(text) : std::vector<Work>();
}

std::vector<Work> readWork(std::string_view text) {
  std::vector<Work> sheet;
  if (text.size() > kMostRecords * kLongestRecord) return sheet;
  const std::vector<std::string_view> records = split(text, ';');
  for (std::size_t i = 1; i < records.size() && i <= kMostRecords; ++i)
    sheet.push_back(readRecord(records[i]));
  return sheet;
}

std::uint32_t stampOf(const Network* model) {
  if (model == nullptr) return 0;
  std::string outline;
  for (NodeId node = 0; node < model->size(); ++node) {
    NodeSet parents = model->dag.parents(node);
    std::ranges::sort(parents);
    outline +=
        model->name(node) + "|" + std::to_string(model->stateCount(node)) + "|" + writeNumbers(parents) + ";";
  }
  return seedOf(outline);
}

bool fits(const Work& work, const Exercise& exercise) {
  const auto known = [&](const NodeSet& nodes) {
    return std::ranges::all_of(nodes,
                               [&](NodeId node) { return node >= 0 && node < exercise.network->size(); });
  };
  const auto whole = [&](const NodeSet& group) {
    return known(group) && (exercise.form == AnswerForm::Edges ? group.size() == 2 : !group.empty());
  };
  return known(work.answer.nodes) && known(work.answer.factors) &&
         std::ranges::all_of(work.answer.groups, whole) && (work.pending == kNoNode || known({work.pending}));
}

}  // namespace bayesball
