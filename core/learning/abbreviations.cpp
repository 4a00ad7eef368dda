#include "core/learning/abbreviations.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/strings.h"
#include "core/model/column_values.h"

namespace bayesball {
namespace {

/// Its letters come in their order in `full`, from the first on; or it is a part of some length, as it
/// stands.
bool isShortFor(std::string_view brief, std::string_view full) {
  if (codePointCount(brief) < 2) return false;
  if (brief.size() >= 4 && full.contains(brief)) return true;
  std::size_t at = 0;
  for (std::size_t offset = 0; offset < brief.size(); ++at) {
    const bool first = offset == 0;
    at = full.find(encodeUtf8(nextCodePoint(brief, offset)), at);
    if (at == kNowhere || (first && at > 0)) return false;
  }
  return true;
}

bool hasEveryValue(const Variable& variable, const Variable& column) {
  std::vector<std::string> states = variable.states;
  for (std::string& state : states) state = foldedSpelling(state);
  for (const std::string& value : column.states) {
    if (!states.empty() && std::ranges::count(states, foldedSpelling(value)) == 0) return false;
  }
  return true;
}

}  // namespace

NodeSet guessAbbreviated(const Network& network, const NodeSet& nodes,
                         const std::vector<const Variable*>& columns) {
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const Variable* column : columns) names.push_back(foldedSpelling(column->name));
  std::vector<NodeSet> candidates(columns.size());
  for (const NodeId node : nodes) {
    const Variable& variable = network.variables[node];
    const std::string name = foldedSpelling(variable.name);
    for (std::size_t i = 0; i < columns.size() && variable.isChance(); ++i) {
      if ((isShortFor(names[i], name) || isShortFor(name, names[i])) && hasEveryValue(variable, *columns[i]))
        candidates[i].push_back(node);
    }
  }
  NodeSet meant(columns.size(), kNoNode);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (candidates[i].size() == 1 && std::ranges::count(candidates, candidates[i]) == 1)
      meant[i] = candidates[i][0];
  }
  return meant;
}

}  // namespace bayesball
