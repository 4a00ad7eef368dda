#include "core/learning/alignment.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include "core/base/strings.h"
#include "core/model/column_reading.h"
#include "core/model/column_values.h"
#include "core/model/intervals.h"
#include "core/model/own_table.h"

namespace bayesball {
namespace {

constexpr int kUnmatched = -1;

/// The same for names that differ only in letter case, spaces and underscores, and for equal numbers.
std::string looseName(std::string_view name) {
  const std::optional<double> number = readNumeral(name).value(false);
  if (number && name.size() <= 12) return cutText(*number);
  std::string key = foldedSpelling(name);
  for (std::size_t i = key.size(); i-- > 0;) {
    // R's read.csv puts a full stop for a space.
    const bool stop = key[i] == '.' && !isDigit(key[i + 1]);
    if (key[i] == ' ' || key[i] == '_' || stop) key.erase(i, 1);
  }
  return key.empty() ? std::string(name) : key;
}

/// The names of some things, and other names that they go by.
class NameMatcher {
 public:
  void add(const std::string& name, int thing) {
    if (!name.empty()) entries_.emplace_back(looseName(name), thing);
  }
  /// The only thing that the name could mean.
  int only(std::string_view name) const {
    const std::string key = looseName(name);
    int found = kUnmatched;
    for (const auto& [other, thing] : entries_) {
      if (other != key) continue;
      if (found != kUnmatched && found != thing) return kUnmatched;
      found = thing;
    }
    return found;
  }

 private:
  std::vector<std::pair<std::string, int>> entries_;
};

std::string shortList(std::vector<std::string> names) {
  constexpr std::size_t kMostListed = 8;
  if (names.size() > kMostListed) {
    names.resize(kMostListed);
    names.back() = "…";
  }
  return join(names, ", ");
}

/// By node. Exact names go first, then names loosely, and labels last.
NodeSet columnsOfNodes(const Network& network, const Dataset& data) {
  NodeSet columnOf(network.size(), kNoNode);
  NodeSet unused;
  const auto index = indexByName(network);
  const auto isOpen = [&](NodeId node) {
    const Variable& variable = network.variables[node];
    return columnOf[node] == kNoNode && !variable.unnamed && !variable.isAlwaysObserved();
  };
  for (NodeId column = 0; column < data.size(); ++column) {
    const auto found = index.find(data.variable(column).name);
    if (found != index.end() && isOpen(found->second)) {
      columnOf[found->second] = column;
    } else {
      unused.push_back(column);
    }
  }
  for (const bool byLabel : {false, true}) {
    NameMatcher names;
    for (NodeId node = 0; node < network.size() && !unused.empty(); ++node) {
      if (!isOpen(node)) continue;
      const Variable& variable = network.variables[node];
      names.add(byLabel ? variable.label.text : variable.name, node);
      if (byLabel) names.add(variable.label.korean, node);
    }
    NodeSet meant;
    for (const NodeId column : unused) meant.push_back(names.only(data.variable(column).name));
    NodeSet left;
    for (std::size_t i = 0; i < unused.size(); ++i) {
      if (meant[i] != kUnmatched && std::ranges::count(meant, meant[i]) == 1) {
        columnOf[meant[i]] = unused[i];
      } else {
        left.push_back(unused[i]);
      }
    }
    unused = std::move(left);
  }
  return columnOf;
}

/// For each of the column's states, the variable's.
std::vector<int> statesInModel(const Variable& variable, const Variable& column) {
  NameMatcher names;
  for (int state = 0; state < std::ssize(variable.states); ++state) {
    names.add(variable.states[state], state);
    if (!variable.koreanStates.empty()) names.add(variable.koreanStates[state], state);
  }
  std::vector<int> states;
  for (const std::string& value : column.states) {
    const std::optional<int> exact = findState(variable, value);
    states.push_back(exact ? *exact : names.only(value));
  }
  return states;
}

/// The column as the model would have it, where the table's own choice was made without the model in mind.
DataColumn readForModel(const OwnTable& table, const DataColumn& column, const Variable& variable,
                        std::vector<Message>& notes) {
  const std::size_t index = *findSheetColumn(table, column.variable.name);
  const ColumnReading& reading = *table.readings[index];
  ColumnChoice choice = table.choices[index];
  const std::vector<int> states = statesInModel(variable, column.variable);
  const bool fits = std::ranges::count(states, kUnmatched) == 0;

  std::vector<double> cuts = cutsOfIntervals(variable.states);
  if (!fits && !cuts.empty() && reading.values->numbers.size() > 2 * reading.values->wordCount) {
    choice.use = ColumnUse::Intervals;
    choice.cuts = std::move(cuts);
    choice.rereadings.clear();
    DataColumn cut = readColumn(*table.sheet, index, choice, reading.values).column;
    cut.variable.states = variable.states;
    notes.push_back({"align.recut", {choice.name, join(variable.states, ", ")}});
    return cut;
  }

  // The model may tell apart what the table merged: two spellings, or the numbers within an interval.
  const bool merged = reading.hasSpellings && !choice.keepsSpellings;
  if (!merged && (fits || choice.use != ColumnUse::Intervals)) return column;
  choice.use = ColumnUse::States;
  choice.keepsSpellings = true;
  DataColumn apart = readColumn(*table.sheet, index, choice, reading.values).column;
  const std::vector<int> statesApart = statesInModel(variable, apart.variable);
  if (!apart.cells || std::ranges::count(statesApart, kUnmatched) > 0) return column;
  const auto reached = [&](const std::vector<int>& some) {
    int count = 0;
    for (int state = 0; state < std::ssize(variable.states); ++state) count += contains(some, state) ? 1 : 0;
    return count;
  };
  if (reached(statesApart) <= reached(states)) return column;
  notes.push_back({"align.kept-apart", {choice.name}});
  return apart;
}

/// With the node's states, in its order.
DataColumn inModelStates(Alignment& alignment, NodeId node, const DataColumn& column) {
  const Variable& variable = alignment.model.variables[node];
  const std::vector<std::string>& values = column.variable.states;
  const std::vector<int> states = statesInModel(variable, column.variable);
  const std::vector<std::uint8_t>& cells = *column.cells;
  std::vector<std::uint8_t> stateOf(kMissingCell + 1, kMissingCell);
  std::vector<std::string> inexact;
  bool same = true;
  for (int value = 0; value < std::ssize(values); ++value) {
    same = same && states[value] == value;
    if (states[value] != kUnmatched) {
      stateOf[value] = static_cast<std::uint8_t>(states[value]);
      const std::string& state = variable.states[states[value]];
      if (state != values[value]) inexact.push_back(values[value] + " → " + state);
    }
  }
  if (!inexact.empty())
    alignment.notes.push_back({"align.values", {column.variable.name, shortList(inexact)}});
  if (same) return {variable, column.cells, column.missing};

  std::vector<std::uint8_t> changed(cells.size());
  std::ranges::transform(cells, changed.begin(),
                         [map = stateOf.data()](std::uint8_t cell) { return map[cell]; });
  std::size_t missing = column.missing;
  if (contains(states, kUnmatched)) {
    std::vector<std::size_t> strayOf(values.size(), kNowhere);
    for (std::size_t row = 0; row < cells.size(); ++row) {
      if (changed[row] != kMissingCell || cells[row] == kMissingCell) continue;
      std::size_t& stray = strayOf[cells[row]];
      if (stray == kNowhere) {
        stray = alignment.strays.size();
        alignment.strays.push_back(
            {node, column.variable.name, values[cells[row]], alignment.data.rowNumber(row)});
      }
      ++alignment.strays[stray].rows;
      ++missing;
    }
  }
  return {variable, std::make_shared<const std::vector<std::uint8_t>>(std::move(changed)), missing};
}

/// Gives the node's variable what it lacks for fitting. `column` is null if it has none.
Result<void> completeVariable(Variable& variable, const DataColumn* column, std::vector<Message>& notes) {
  if (variable.isSelected()) return fail(ErrorCode::Unsupported, "align.selected", {variable.name});
  if (variable.isContinuous() && column == nullptr)
    return fail(ErrorCode::Unsupported, "align.continuous", {variable.name});
  if (variable.states.size() > kMaxDataStates)
    return fail(ErrorCode::TooLarge, "align.many-states", {variable.name, std::to_string(kMaxDataStates)});
  if (column != nullptr && variable.isLatent()) notes.push_back({"align.latent-seen", {variable.name}});
  if (!variable.states.empty()) return {};
  if (column != nullptr) {
    if (variable.isContinuous()) notes.push_back({"align.now-discrete", {variable.name}});
    variable.type.domain = Domain::Discrete;
    variable.states = column->variable.states;
    variable.koreanStates = column->variable.koreanStates;
  } else if (variable.isFixed()) {
    variable.states = {"fixed"};
  } else {
    variable.states = {"1", "2"};
    notes.push_back({"align.two-states", {variable.name}});
  }
  return {};
}

void noteWhatIsUnmatched(Alignment& alignment, const Dataset& data, const NodeSet& columnOf,
                         const OwnTable* table) {
  std::vector<std::string> absent;
  for (const NodeId node : alignment.hidden) {
    const Variable& variable = alignment.model.variables[node];
    if (table != nullptr && findSheetColumn(*table, variable.name) && !findColumn(data, variable.name)) {
      alignment.notes.push_back({"align.left-out", {variable.name}});
    } else if (!variable.isLatent()) {
      absent.push_back(variable.name);
    }
  }
  if (!absent.empty())
    alignment.notes.push_back({"align.hidden", {std::to_string(absent.size()), shortList(absent)}});
  std::vector<std::string> unused;
  for (NodeId column = 0; column < data.size(); ++column) {
    if (!contains(columnOf, column)) unused.push_back(data.variable(column).name);
  }
  if (!unused.empty())
    alignment.notes.push_back({"align.unused", {std::to_string(unused.size()), shortList(unused)}});
}

}  // namespace

Result<Alignment> alignLeniently(const Network& network, const Dataset& data, const OwnTable* table) {
  if (table != nullptr && table->data.get() != &data) table = nullptr;
  if (network.variables.size() > 2 * kMaxDataColumns)
    return fail(ErrorCode::TooLarge, "align.many-nodes", {std::to_string(2 * kMaxDataColumns)});
  const NodeSet columnOf = columnsOfNodes(network, data);
  if (std::ranges::count(columnOf, kNoNode) == network.size()) {
    std::vector<std::string> columns;
    std::vector<std::string> variables;
    for (const DataColumn& column : data.columns) columns.push_back(column.variable.name);
    for (const Variable& variable : network.variables) variables.push_back(variable.name);
    return fail(ErrorCode::UnknownName, "align.nothing-shared", {shortList(columns), shortList(variables)});
  }

  Alignment alignment{network,
                      {.rowCount = data.rowCount, .weights = data.weights, .fileRows = data.fileRows}};
  // One column of each sort serves every node that has none of its own.
  DataColumn unseen;
  DataColumn fixed;
  for (NodeId node = 0; node < network.size(); ++node) {
    Variable& variable = alignment.model.variables[node];
    const DataColumn* column = columnOf[node] == kNoNode ? nullptr : &data.columns[columnOf[node]];
    if (Result<void> complete = completeVariable(variable, column, alignment.notes); !complete) {
      complete.error().nodes = {node};
      return std::unexpected(std::move(complete.error()));
    }
    alignment.columns.push_back(column != nullptr ? column->variable.name : "");
    if (column == nullptr) {
      DataColumn& blank = variable.isFixed() ? fixed : unseen;
      if (!blank.cells)
        blank =
            dataColumn({}, std::vector<std::uint8_t>(data.rowCount, variable.isFixed() ? 0 : kMissingCell));
      alignment.data.columns.push_back({variable, blank.cells, blank.missing});
      if (!variable.isFixed()) alignment.hidden.push_back(node);
      continue;
    }
    if (column->variable.name != variable.name)
      alignment.notes.push_back({"align.name", {column->variable.name, variable.name}});
    alignment.data.columns.push_back(
        inModelStates(alignment, node,
                      table != nullptr ? readForModel(*table, *column, variable, alignment.notes) : *column));
  }
  noteWhatIsUnmatched(alignment, data, columnOf, table);
  return alignment;
}

Result<Alignment> alignTo(const Network& network, const Dataset& data, const OwnTable* table) {
  Result<Alignment> alignment = alignLeniently(network, data, table);
  if (!alignment || alignment->strays.empty()) return alignment;
  const StrayValue& stray = alignment->strays.front();
  const Variable& variable = network.variables[stray.node];
  Error error = fail(ErrorCode::UnknownName, "align.stray-value",
                     {stray.column, stray.value, std::to_string(stray.firstRow), variable.name,
                      shortList(variable.states)})
                    .error();
  error.nodes = {stray.node};
  return std::unexpected(std::move(error));
}

}  // namespace bayesball
