#include "web/ui/editor/sheet.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>

#include "core/formats/probability.h"
#include "core/model/edits.h"
#include "core/strings.h"

namespace bayesball::ui {
namespace {

/// Three cells of 0.3333333 are thirds; 0.33 three times is for the student to normalise.
constexpr double kRounding = 1e-6;

/// Spreadsheets copy with tabs. Without any, semicolons or spaces separate, and commas too where they cannot
/// be decimal commas.
std::vector<std::string_view> cellsOf(std::string_view line, bool tabs) {
  const bool listed = line.contains(", ") || (line.contains('.') && line.contains(','));
  const char separator = tabs ? '\t' : line.contains(';') ? ';' : listed ? ',' : ' ';
  if (!tabs && parseProbability(trim(line))) return {trim(line)};
  std::vector<std::string_view> cells;
  for (const std::string_view cell : split(line, separator)) {
    if (!trim(cell).empty() || (tabs && !cells.empty())) cells.push_back(trim(cell));
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

std::optional<int> stateNamed(const Variable& variable, std::string_view name) {
  for (std::size_t state = 0; state < variable.states.size(); ++state) {
    const bool korean = !variable.koreanStates.empty() && variable.koreanStates[state] == name;
    if (korean || lowered(variable.states[state]) == lowered(name))
      return findState(variable, name).value_or(static_cast<int>(state));
  }
  return std::nullopt;
}

}  // namespace

Sheet::Sheet(const Network& model, NodeId node, std::string_view drafts)
    : model_(&model), node_(node), width_(model.stateCount(node)), values_(model.tables[node]->values) {
  const std::vector<std::string_view> lines = split(drafts, ';');
  if (lines[0] != std::to_string(values_.size())) return;
  for (const std::string_view line : lines) {
    std::vector<double> numbers;
    for (const std::string_view word : split(line, ' '))
      numbers.push_back(parseProbability(word).value_or(0));
    if (numbers.size() != width_ + 1 || numbers[0] >= static_cast<double>(rowCount())) continue;
    drafts_[static_cast<std::size_t>(numbers[0])].assign(numbers.begin() + 1, numbers.end());
  }
}

std::string Sheet::drafts() const {
  if (drafts_.empty()) return {};
  std::string text = std::to_string(values_.size());
  for (const auto& [index, numbers] : drafts_) {
    text += ";" + std::to_string(index);
    for (const double number : numbers) text += " " + losslessProbability(number);
  }
  return text;
}

std::vector<double> Sheet::row(std::size_t index) const {
  if (isDraft(index)) return drafts_.at(index);
  const auto start = values_.begin() + static_cast<std::ptrdiff_t>(index * width_);
  return {start, start + static_cast<std::ptrdiff_t>(width_)};
}

void Sheet::set(std::size_t index, std::size_t column, const std::vector<double>& numbers) {
  std::vector<double> edited = row(index);
  std::ranges::copy(numbers, edited.begin() + static_cast<std::ptrdiff_t>(column));
  const bool lastIsFree = column + numbers.size() < width_;
  if (lastIsFree || (width_ == 2 && column == 1)) {
    edited[lastIsFree ? width_ - 1 : 0] =
        complementOf(std::span(edited).subspan(lastIsFree ? 0 : 1, width_ - 1));
  }
  if (std::abs(std::accumulate(edited.begin(), edited.end(), 0.0) - 1) > kRounding) {
    drafts_[index] = std::move(edited);
    return;
  }
  normaliseRows(edited, static_cast<int>(width_));
  std::ranges::copy(edited, values_.begin() + static_cast<std::ptrdiff_t>(index * width_));
  drafts_.erase(index);
}

std::optional<std::size_t> Sheet::rowNamed(const std::vector<std::string_view>& labels) const {
  const NodeSet& parents = model_->dag.parents(node_);
  if (parents.empty() || labels.size() != parents.size()) return std::nullopt;
  std::size_t index = 0;
  for (std::size_t i = 0; i < parents.size(); ++i) {
    const std::optional<int> state = stateNamed(model_->variables[parents[i]], labels[i]);
    if (!state) return std::nullopt;
    index = (index * model_->stateCount(parents[i])) + *state;
  }
  return index;
}

Result<void> Sheet::enter(std::size_t row, std::size_t column, std::string_view text) {
  std::string block(text);
  if (!block.contains('\n')) std::ranges::replace(block, '\r', '\n');
  const std::size_t parents = model_->dag.parents(node_).size();
  std::vector<int> order;  // The states of the pasted columns, if a header names them.
  bool started = false;
  for (const std::string_view line : split(block, '\n')) {
    std::vector<std::string_view> cells = cellsOf(line, block.contains('\t'));
    if (cells.empty()) continue;
    // A first line that names every state is a header even if the states are numbers.
    std::vector<int> named;
    for (std::size_t i = cells.size() - std::min(cells.size(), width_); i < cells.size(); ++i) {
      const std::optional<int> state = stateNamed(model_->variables[node_], cells[i]);
      if (state && !contains(named, *state)) named.push_back(*state);
    }
    const bool wordy = !parseProbability(cells.front()) ||
                       static_cast<std::size_t>(std::ranges::count(trim(block), '\n')) >= rowCount();
    if (!started && named.size() == width_ && wordy &&
        !rowNamed({cells.begin(), cells.end() - std::ssize(named)})) {
      order = named;
      continue;
    }
    if (!started && !parseProbability(cells.back()) && trim(block).contains('\n')) continue;  // A title.

    // Labels may stand before the numbers.
    std::size_t labels = cells.size() == parents + width_ ? parents : 0;
    while (labels + 1 < cells.size() && labels < parents && !parseProbability(cells[labels])) ++labels;
    std::vector<double> numbers;
    for (std::size_t i = labels; i < cells.size(); ++i) {
      const std::optional<double> number = parseProbability(cells[i]);
      if (!number) return fail(ErrorCode::Syntax, "edit.not-a-number", {std::string(cells[i])});
      numbers.push_back(*number);
    }
    const std::optional<std::size_t> labelled =
        rowNamed({cells.begin(), cells.begin() + static_cast<std::ptrdiff_t>(labels)});
    if (labels == parents && labels > 0 && !labelled) {
      return fail(ErrorCode::UnknownName, "edit.unknown-row",
                  {join({cells.begin(), cells.begin() + static_cast<std::ptrdiff_t>(labels)}, ", ")});
    }
    const std::size_t first = numbers.size() == width_ ? 0 : column;
    if (labelled.value_or(row) >= rowCount() || first + numbers.size() > width_) {
      return fail(ErrorCode::InvalidModel, "edit.block-too-large",
                  {std::to_string(rowCount()), std::to_string(width_)});
    }
    if (numbers.size() == order.size()) {
      const std::vector<double> pasted = numbers;
      for (std::size_t i = 0; i < order.size(); ++i) numbers[order[i]] = pasted[i];
    }
    set(labelled.value_or(row), first, numbers);
    ++row;
    started = true;
  }
  if (!started)
    return fail(ErrorCode::Syntax, "edit.not-a-number",
                {std::string(trim(text).substr(0, trim(text).find('\n')))});
  return {};
}

void Sheet::normalise() {
  for (auto& [index, numbers] : std::exchange(drafts_, {})) {
    normaliseRows(numbers, static_cast<int>(width_));
    set(index, 0, numbers);
  }
}

void Sheet::fill(std::vector<double> values) {
  values_ = std::move(values);
  drafts_.clear();
}

}  // namespace bayesball::ui
