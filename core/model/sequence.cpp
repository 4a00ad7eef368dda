#include "core/model/sequence.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "core/base/strings.h"
#include "core/model/sequence_words.h"

namespace bayesball {
namespace {

using sequence_words::inQuotes;
using sequence_words::isAmong;
using sequence_words::isDoubleSpaced;
using sequence_words::lineEndsBefore;
using sequence_words::stateCalled;
using sequence_words::Token;
using sequence_words::tokensOf;

constexpr std::string_view kNoFinding = "? - _ na n/a nan none null";
constexpr std::string_view kTimeColumn = "t time step day 시간 시점";

class SequenceReader {
 public:
  SequenceReader(const Network& network, const Slices& slices, std::string_view text)
      : network_(network),
        slices_(slices),
        processes_(slices.all()),
        tokens_(tokensOf(text)),
        columns_(slices.observables(network)) {}

  Result<Sequence> read() {
    skipTitle();
    while (at_ < tokens_.size() && markAt(at_) == '\n') ++at_;
    findHeader();
    start_ = at_;
    doubleSpaced_ = isDoubleSpaced(std::span(tokens_).subspan(start_));
    while (at_ < tokens_.size() && !error_) {
      if (tokens_[at_].mark == 0) {
        readWord();
      } else {
        readMark();
      }
    }
    closeStep();
    if (error_) return std::unexpected(std::move(*error_));
    return std::move(sequence_);
  }

 private:
  char markAt(std::size_t index) const { return index < tokens_.size() ? tokens_[index].mark : '\n'; }

  void refuse(std::string_view key, std::vector<std::string> arguments,
              ErrorCode code = ErrorCode::InvalidQuestion) {
    arguments.insert(arguments.begin(), std::to_string(slices_.timeOf(step_)));
    if (!error_) error_ = fail(code, key, std::move(arguments)).error();
  }

  /// The later node of the process with this name, or of which it names a node.
  NodeId nodeCalled(const std::string& name) const {
    for (const bool exact : {true, false}) {
      for (const Process& process : processes_) {
        for (const std::string& known : {process.name, network_.name(process.later())}) {
          if (exact ? known == name : lowered(halfWidth(known)) == lowered(name)) return process.later();
        }
      }
    }
    return kNoNode;
  }

  bool isState(const std::string& word) const {
    return std::ranges::any_of(
        columns_, [&](NodeId node) { return stateCalled(network_.variables[node], word).has_value(); });
  }

  /// A first line of several words that mean nothing here. One such word is more likely a slip.
  void skipTitle() {
    while (at_ < tokens_.size() && markAt(at_) == '\n') ++at_;
    std::size_t end = at_;
    while (markAt(end) == 0) ++end;
    const std::size_t line = markAt(end) == '=' ? end + 1 : end;
    if (end < at_ + 2 || line >= tokens_.size() || markAt(line) != '\n') return;
    if (std::ranges::any_of(columns_, [&](NodeId node) {
          return std::ranges::any_of(network_.variables[node].states,
                                     [](const std::string& state) { return state.contains(' '); });
        }))
      return;
    bool names = true;
    for (std::size_t i = at_; i < end; ++i) {
      const std::string& word = tokens_[i].word;
      if (i < at_ + 2 && (isState(word) || isAmong(word, kNoFinding))) return;
      names = names && (word.empty() || nodeCalled(word) != kNoNode || isAmong(word, kTimeColumn));
    }
    if (!names) at_ = line;
  }

  /// It may stand under several lines of titles and remarks, but under no finding.
  void findHeader() {
    constexpr std::size_t kMostTokensAbove = 200;
    const std::size_t top = at_;
    for (; at_ < std::min(tokens_.size(), top + kMostTokensAbove); ++at_) {
      const char before = at_ == top ? '\n' : markAt(at_ - 1);
      if (before == '\n' && readHeader()) return;
      if (before != 0 && markAt(at_) == 0 && isState(tokens_[at_].word)) break;
    }
    at_ = top;
  }

  /// A row of names says which variable each column is of. R and pandas leave that of the row numbers
  /// unnamed.
  bool readHeader() {
    NodeSet columns;
    std::size_t end = at_;
    for (std::size_t i = at_; i < tokens_.size(); ++i) {
      const bool named = !columns.empty() && columns.back() != kNoNode;
      if (!named && markAt(i) == ',' && (i == at_ || markAt(i - 1) != 0)) columns.push_back(kNoNode);
      if (!named && markAt(i) == '\n') columns.clear();
      if (markAt(i) == ',' || (markAt(i) == '\n' && !named)) continue;
      if (markAt(i) != 0 || markAt(i + 1) == '=') break;
      const std::string& word = tokens_[i].word;
      const NodeId node = nodeCalled(word);
      const bool time = !named && node == kNoNode && (word.empty() || isAmong(word, kTimeColumn));
      if (!time && (node == kNoNode || isState(word))) break;
      columns.push_back(node);
      end = i + 1;
    }
    if (columns.empty() || columns.back() == kNoNode) return false;
    columns_ = std::move(columns);
    at_ = markAt(end) == ',' ? end + 1 : end;
    return true;
  }

  void readMark() {
    const char before = at_ > 0 ? markAt(at_ - 1) : '\n';
    const char mark = tokens_[at_++].mark;
    if (mark == '*') {
      repeat();
    } else if (mark == '=') {
      refuse("sequence.stray", {"="});
    } else if (mark == ',') {
      // Where rows are numbered, one with nothing in it is no step.
      std::size_t end = at_;
      while (firstNumber_ && before == '\n' && markAt(end) == ',') ++end;
      if (firstNumber_ && before == '\n' && markAt(end) == '\n') {
        at_ = end;
        return;
      }
      // An empty cell is a missing finding, but a comma after the last of a list is nothing.
      if (before == ',' || before == '\n' || before == '(') placeNext(std::nullopt);
      const bool endsRow = markAt(at_) == '\n' || markAt(at_) == ')';
      if (endsRow && column_ + 1 == columns_.size() && column_ > 0) placeNext(std::nullopt);
    } else {
      closeStep();
      if (mark == '(') opened_.push_back(step_);
      if (mark == ')' && !opened_.empty()) {
        groupStart_ = opened_.back();
        opened_.pop_back();
      }
    }
  }

  /// The last step or brackets, so many times in all.
  void repeat() {
    const bool group = at_ > 1 && markAt(at_ - 2) == ')';
    closeStep();
    const int start = group ? groupStart_ : step_ - 1;
    const int times = markAt(at_) == 0 ? parseInt(tokens_[at_++].word).value_or(0) : 0;
    // In "no*10,000" the comma could also start the next step.
    const bool thousands = markAt(at_) == ',' && markAt(at_ + 1) == 0 && tokens_[at_ + 1].word.size() == 3 &&
                           parseInt(tokens_[at_ + 1].word) && !isState(tokens_[at_ + 1].word);
    const double count = thousands ? (times * 1000.0) + parseInt(tokens_[at_ + 1].word).value_or(0) : times;
    if (thousands) at_ += 2;
    if (count < 1 || start < 0 || start >= step_) return refuse("sequence.bad-repeat", {});
    const int length = step_ - start;
    if (!reach(start + (count * length) - 1)) return;
    for (const int end = start + (static_cast<int>(count) * length); step_ < end && !error_; ++step_) {
      for (const Finding finding : Evidence(sequence_[step_ - length])) {
        if (contains(columns_, finding.variable) || !byRows_) put(finding);
      }
    }
  }

  void readWord() {
    if (markAt(at_ + 1) != '=') return readValue();
    const std::string name = tokens_[at_].word;
    at_ += 2;
    if (column_ == columns_.size()) closeStep();
    // "Umbrella: yes, no" is that variable's own row, from the first step.
    const bool list = markAt(at_) == '(' || (markAt(at_ + 1) == 0 && markAt(at_ + 2) != '=') ||
                      (markAt(at_ + 1) == ',' && markAt(at_ + 2) == 0 && markAt(at_ + 3) != '=');
    NodeId node = nodeCalled(name);
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    const std::size_t stem = name.substr(0, digits).find_last_not_of('_') + 1;
    const NodeId timed = digits < name.size() ? nodeCalled(name.substr(0, stem)) : kNoNode;
    const bool hasTime = timed != kNoNode && (node == kNoNode || node == timed) && (!list || node != timed);
    if (hasTime) node = timed;
    if (node == kNoNode) return refuse("sequence.unknown-name", {name}, ErrorCode::UnknownName);
    if (hasTime) {
      closeStep();
      step_ = parseInt(name.substr(digits)).value_or(kMostSteps + 2) - slices_.timeOf(0);
      if (step_ < 0) return refuse("sequence.too-early", {name, std::to_string(slices_.timeOf(0))});
    } else if (list && opened_.empty() && (byRows_ || sequence_.empty())) {
      closeStep();
      columns_ = {node};
      byRows_ = true;
      step_ = 0;
      return;
    } else if (contains(named_, node)) {
      closeStep();
    }
    if (markAt(at_) != 0) return refuse("sequence.stray", {"="});
    named_.push_back(node);
    if (const std::optional<int> state = takeState(node); reach(step_) && state) put({node, *state});
  }

  void readValue() {
    if (!named_.empty() || column_ == columns_.size()) closeStep();
    const NodeId node = columns_[column_];
    if (node == kNoNode) return readRowNumber();
    // A spreadsheet saves an empty cell of a lone column as a blank line.
    if (columns_.size() == 1 && markAt(at_ + 1) != ',' &&
        lineEndsBefore(std::span(tokens_).subspan(start_), at_ - start_) > (doubleSpaced_ ? 2 : 1)) {
      int line = 0;
      for (std::size_t i = 0; i < at_; ++i) line += markAt(i) == '\n' ? 1 : 0;
      return refuse("sequence.blank-line", {std::to_string(line)});
    }
    // "HHT" is three steps.
    const std::string& word = tokens_[at_].word;
    std::vector<int> letters;
    const Variable& variable = network_.variables[node];
    if (columns_.size() == 1 && !stateCalled(variable, word) && !isAmong(word, kNoFinding)) {
      for (const char c : word) letters.push_back(c == '?' ? -2 : stateCalled(variable, {c}).value_or(-1));
    }
    if (letters.empty() || contains(letters, -1)) return placeNext(takeState(node));
    ++at_;
    for (const int state : letters) placeNext(state < 0 ? std::nullopt : std::optional(state));
  }

  /// Whole numbers must count the steps, or a missing row would shift all the later ones. Of two such
  /// columns, the second is the times.
  void readRowNumber() {
    const std::optional<int> number = parseInt(tokens_[at_++].word);
    if (number && columns_[column_ + 1] != kNoNode) {
      // Rows above the first number, such as one of units, are no steps to count on from.
      if (!firstNumber_) firstNumber_ = step_ == 0 ? *number : slices_.timeOf(0);
      if (const std::int64_t due = *firstNumber_ + step_; *number != due)
        refuse("sequence.out-of-turn", {std::to_string(*number), std::to_string(due)});
    }
    placeNext(std::nullopt);
  }

  /// Reads a state, which may be several words; nothing for a missing finding.
  std::optional<int> takeState(NodeId node) {
    constexpr std::size_t kMostWords = 5;
    const Variable& variable = network_.variables[node];
    const std::size_t start = at_++;
    std::optional<int> found;
    std::string words;
    for (std::size_t i = start; i < start + kMostWords && markAt(i) == 0; ++i) {
      words += (i > start ? " " : "") + tokens_[i].word;
      if (const std::optional<int> state = stateCalled(variable, words)) {
        found = state;
        at_ = i + 1;
      }
      if (tokens_[i].quoted) break;
    }
    const std::string& word = tokens_[start].word;
    // The bare sign is no finding even where a state has that name, which then goes in quotes.
    if (word == "?" && !tokens_[start].quoted) return std::nullopt;
    if (!found && !word.empty() && !isAmong(word, kNoFinding)) {
      refuse("sequence.unknown-state", {slices_.processOf(node).name, word, join(variable.states, ", ")},
             ErrorCode::UnknownName);
    }
    return found;
  }

  /// In the next column.
  void placeNext(std::optional<int> state) {
    if (!named_.empty() || column_ == columns_.size()) closeStep();
    if (reach(step_) && state) put({columns_[column_], *state});
    ++column_;
  }

  /// Makes the sequence long enough to have this step.
  bool reach(double step) {
    if (step >= kMostSteps) refuse("sequence.too-long", {"100,000"}, ErrorCode::TooLarge);
    if (!error_ && step >= static_cast<double>(sequence_.size()))
      sequence_.resize(static_cast<std::size_t>(step) + 1);
    return !error_;
  }

  void put(Finding finding) {
    const Process& process = slices_.processOf(finding.variable);
    if (network_.variables[finding.variable].isLatent()) return refuse("sequence.latent", {process.name});
    if (step_ == 0 && slices_.startsObserved && process.earlier() == kNoNode)
      return refuse("sequence.not-yet", {process.name});
    Evidence& findings = sequence_[step_];
    auto place = findings.begin();
    while (place != findings.end() && place->variable < finding.variable) ++place;
    if (place == findings.end() || place->variable != finding.variable) {
      findings.insert(place, finding);
    } else if (place->state != finding.state) {
      refuse("sequence.two-states", {process.name});
    }
  }

  void closeStep() {
    if (column_ == 0 && named_.empty()) return;
    if (named_.empty() && column_ < columns_.size()) {
      std::vector<std::string> names;
      for (const NodeId node : columns_)
        names.push_back(node == kNoNode ? "t" : slices_.processOf(node).name);
      refuse("sequence.incomplete", {join(names, ", ")});
    }
    ++step_;
    column_ = 0;
    named_.clear();
  }

  const Network& network_;
  const Slices& slices_;
  std::vector<Process> processes_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  NodeSet columns_;        ///< What findings without a name are of, in turn. `kNoNode` is a column of times.
  std::size_t start_ = 0;  ///< The first token after the title and the header.
  bool doubleSpaced_ = false;
  std::optional<std::int64_t> firstNumber_;  ///< What the column of times calls the first step.
  bool byRows_ = false;
  int step_ = 0;
  std::size_t column_ = 0;   ///< How many of the columns this step has had.
  NodeSet named_;            ///< And which variables by name.
  std::vector<int> opened_;  ///< The step at each bracket that is open.
  int groupStart_ = 0;       ///< That of the last that was closed.
  Sequence sequence_;
  std::optional<Error> error_;
};

std::string writeStep(const Network& network, const Slices& slices, const NodeSet& columns,
                      const Evidence& findings) {
  std::vector<std::string> cells(columns.size(), "?");
  std::vector<std::string> named;
  bool byName = false;
  for (const auto& [node, state] : findings) {
    const std::string word = inQuotes(network.variables[node].states[state]);
    named.push_back(inQuotes(slices.processOf(node).name) + "=" + word);
    const auto column = std::ranges::find(columns, node);
    byName = byName || column == columns.end();
    if (!byName) cells[column - columns.begin()] = word;
  }
  return byName || cells.size() > 1 ? "(" + join(byName ? named : cells, ", ") + ")" : cells[0];
}

}  // namespace

Result<Sequence> readSequence(const Network& network, const Slices& slices, std::string_view text) {
  return SequenceReader(network, slices, text).read();
}

std::string writeSequence(const Network& network, const Slices& slices, const Sequence& sequence) {
  constexpr std::size_t kLongRun = 6;
  const NodeSet columns = slices.observables(network);
  std::vector<std::string> steps;
  for (std::size_t step = 0, end = 0; step < sequence.size(); step = end) {
    while (end < sequence.size() && sequence[end] == sequence[step]) ++end;
    const std::string written = writeStep(network, slices, columns, sequence[step]);
    if (end - step >= kLongRun) {
      steps.push_back(written + "*" + std::to_string(end - step));
    } else {
      for (std::size_t i = step; i < end; ++i) steps.push_back(written);
    }
  }
  return join(steps, ", ");
}

}  // namespace bayesball
