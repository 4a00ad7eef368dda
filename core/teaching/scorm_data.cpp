#include "core/teaching/scorm_data.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

#include "core/base/fingerprint.h"
#include "core/base/strings.h"
#include "core/teaching/scorm_bits.h"

// Each `write` has its `read` below it. What they write is stored: a change needs a new `kVersion`.
namespace bayesball::scorm {
namespace {

constexpr std::string_view kVersion = "bb1";
constexpr int kTagBits = 24;
constexpr std::size_t kCheckDigits = 6;
constexpr std::string_view kNumerals = "0123456789.,/%-e";
constexpr int kLengthBits = 6;

// Far above what is ever written. They bound the memory that reading takes.
constexpr int kMostItems = 255;
constexpr int kMostRecords = 2000;
constexpr int kMostTries = 9999;

void writeNumber(BitWriter& out, std::string_view text) {
  if (out.flag(isPlainNumber(text))) {
    out.fixed(text.size(), kLengthBits);
    for (const char c : text) out.fixed(kNumerals.find(c), 4);
  } else {
    out.count(text.size());
    for (const char c : text) out.fixed(static_cast<unsigned char>(c), 8);
  }
}

std::string readNumber(BitReader& in) {
  std::string text;
  if (in.flag()) {
    for (std::uint32_t left = in.fixed(kLengthBits); left > 0; --left) text += kNumerals[in.fixed(4)];
  } else {
    for (int left = in.count(kMostItems); left > 0; --left) text += static_cast<char>(in.fixed(8));
  }
  return text;
}

int widthOf(NodeId highest) { return static_cast<int>(std::bit_width(static_cast<unsigned>(highest))); }

/// Nodes in rising order may go as one bit for each node up to the highest, where that is shorter.
void writeNodes(BitWriter& out, const NodeSet& nodes, NodeId highest) {
  const auto writeList = [&](BitWriter& to) {
    to.count(nodes.size());
    for (const NodeId node : nodes) to.fixed(node, widthOf(highest));
  };
  BitWriter list;
  writeList(list);
  const bool rising = std::ranges::adjacent_find(nodes, std::greater_equal()) == nodes.end();
  if (!out.flag(rising && std::cmp_less(highest, list.size()))) return writeList(out);
  for (NodeId node = 0; node <= highest; ++node) out.flag(std::ranges::binary_search(nodes, node));
}

NodeSet readNodes(BitReader& in, NodeId highest) {
  NodeSet nodes;
  if (in.flag()) {
    for (NodeId node = 0; node <= highest; ++node) {
      if (in.flag()) nodes.push_back(node);
    }
  } else {
    for (int left = in.count(kMostItems); left > 0; --left)
      nodes.push_back(static_cast<NodeId>(in.fixed(widthOf(highest))));
  }
  return nodes;
}

void writeGraphPart(BitWriter& out, const Answer& answer) {
  NodeId highest = 0;
  const auto include = [&](const NodeSet& nodes) {
    for (const NodeId node : nodes) highest = std::max(highest, node);
  };
  include(answer.nodes);
  include(answer.factors);
  std::ranges::for_each(answer.groups, include);
  out.count(highest);
  writeNodes(out, answer.nodes, highest);
  writeNodes(out, answer.factors, highest);
  out.count(answer.groups.size());
  for (const NodeSet& group : answer.groups) {
    out.fixed(group.front(), widthOf(highest));
    writeNodes(out, {group.begin() + 1, group.end()}, highest);
  }
}

void readGraphPart(BitReader& in, Answer& answer) {
  const NodeId highest = in.count(kMostItems);
  answer.nodes = readNodes(in, highest);
  answer.factors = readNodes(in, highest);
  answer.groups.resize(in.count(kMostItems));
  for (NodeSet& group : answer.groups) {
    const auto first = static_cast<NodeId>(in.fixed(widthOf(highest)));
    group = readNodes(in, highest);
    group.insert(group.begin(), first);
  }
}

void writeOne(BitWriter& out, const Answer& answer) {
  if (out.flag(answer.yes.has_value())) out.flag(answer.yes == true);
  out.flag(answer.none);
  if (out.flag(answer.choice.has_value())) out.count(answer.choice.value_or(0));
  if (out.flag(!answer.nodes.empty() || !answer.factors.empty() || !answer.groups.empty()))
    writeGraphPart(out, answer);
  if (out.flag(!answer.number.empty())) writeNumber(out, answer.number);
  out.count(answer.cells.size());
  for (const std::string& cell : answer.cells) writeNumber(out, cell);
}

Answer readOne(BitReader& in) {
  Answer answer;
  if (in.flag()) answer.yes = in.flag();
  answer.none = in.flag();
  if (in.flag()) answer.choice = in.count(kMostItems);
  if (in.flag()) readGraphPart(in, answer);
  if (in.flag()) answer.number = readNumber(in);
  answer.cells.resize(in.count(kMostItems));
  for (std::string& cell : answer.cells) cell = readNumber(in);
  return answer;
}

void writePackedRecord(BitWriter& out, const Record& record) {
  out.fixed(record.asked, kTagBits);
  if (!out.flag(!record.empty())) return;
  if (out.flag(record.worded.has_value())) out.fixed(record.worded.value_or(0), kTagBits);
  out.flag(record.done);
  const Response& response = record.response;
  out.flag(response.shown);
  out.count(response.hints);
  const std::vector<Answer>& attempts = response.attempts;
  for (auto run = attempts.begin(); out.flag(run != attempts.end());) {
    const auto next = std::find_if(run, attempts.end(), [&](const Answer& other) { return other != *run; });
    out.count(next - run - 1);
    writeOne(out, *run);
    run = next;
  }
  out.flag(response.draft.has_value());
  if (response.draft) writeOne(out, *response.draft);
}

Record readPackedRecord(BitReader& in) {
  Record record{.asked = in.fixed(kTagBits)};
  if (!in.flag()) return record;
  if (in.flag()) record.worded = in.fixed(kTagBits);
  record.done = in.flag();
  Response& response = record.response;
  response.shown = in.flag();
  response.hints = in.count(kMostItems);
  while (in.flag()) {
    const int repeats = in.count(kMostTries - static_cast<int>(response.attempts.size()) - 1);
    response.attempts.insert(response.attempts.end(), repeats + 1, readOne(in));
  }
  if (in.flag()) response.draft = readOne(in);
  return record;
}

std::string withCheck(std::string_view text) {
  return std::string(text) + "." + fingerprint(text).substr(16 - kCheckDigits);
}

}  // namespace

std::uint32_t tagOf(std::string_view print) {
  // The last digits of a fingerprint are those that depend most on the end of its text.
  std::uint32_t tag = 0;
  for (const char digit : print.substr(print.size() - (kTagBits / 4)))
    tag = (tag * 16) + static_cast<std::uint32_t>(digit <= '9' ? digit - '0' : digit - 'a' + 10);
  return tag;
}

std::size_t bitsIn(const Record& record) {
  BitWriter out;
  writePackedRecord(out, record);
  return out.size();
}

bool isPlainNumber(std::string_view text) {
  return text.size() < (1U << kLengthBits) && text.find_first_not_of(kNumerals) == std::string_view::npos;
}

std::string writeSuspendData(const SuspendData& data) {
  BitWriter out;
  out.flag(data.ended);
  out.count(data.records.size());
  for (const Record& record : data.records) writePackedRecord(out, record);
  return withCheck(
      join({std::string(kVersion), data.attempt, std::to_string(data.revision), out.text()}, "."));
}

std::optional<SuspendData> readSuspendData(std::string_view text) {
  text = trim(text);
  const std::vector<std::string_view> fields = split(text, '.');
  if (fields.size() != 5 || fields[0] != kVersion || fields[1].size() > kLongestAttemptId ||
      text != withCheck(text.substr(0, text.rfind('.'))))
    return std::nullopt;
  SuspendData data{std::string(fields[1]), parseInt(fields[2]).value_or(-1)};
  BitReader in(fields[3]);
  data.ended = in.flag();
  data.records.resize(in.count(kMostRecords));
  for (Record& record : data.records) record = readPackedRecord(in);
  if (!in.sound() || data.revision < 0) return std::nullopt;
  return data;
}

}  // namespace bayesball::scorm
