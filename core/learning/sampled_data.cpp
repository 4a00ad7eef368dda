#include "core/learning/sampled_data.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "core/inference/sampling/sample_trace.h"
#include "core/inference/sampling/sampling_question.h"

namespace bayesball {

Result<Dataset> sampleData(const Network& network, const SampleRecipe& recipe) {
  NodeSet shown;
  for (NodeId node = 0; node < network.size(); ++node) {
    if (!network.variables[node].isChance() || std::ranges::count(recipe.hidden, node) > 0) continue;
    if (network.variables[node].states.size() > kMaxDataStates) {
      return fail(ErrorCode::TooLarge, "source.too-many-states",
                  {network.name(node), std::to_string(kMaxDataStates)});
    }
    shown.push_back(node);
  }
  if (shown.empty()) return fail(ErrorCode::InvalidQuestion, "source.nothing-shown");

  const NodeSet order = samplingOrder(network);
  Random forStates(recipe.seed);
  Random forGaps(~recipe.seed);
  std::vector<int> states(network.size());
  std::vector<bool> isGap(network.size());
  std::vector<std::vector<std::uint8_t>> cells(shown.size(), std::vector<std::uint8_t>(recipe.rows));
  for (std::size_t row = 0; row < recipe.rows; ++row) {
    drawRow(network, order, forStates, states);
    for (NodeId node = 0; recipe.missing > 0 && node < network.size(); ++node)
      isGap[node] = forGaps.uniform() < recipe.missing;
    for (std::size_t i = 0; i < shown.size(); ++i)
      cells[i][row] = isGap[shown[i]] ? kMissingCell : static_cast<std::uint8_t>(states[shown[i]]);
  }

  Dataset data{.rowCount = recipe.rows};
  for (std::size_t i = 0; i < shown.size(); ++i)
    data.columns.push_back(dataColumn(network.variables[shown[i]], std::move(cells[i])));
  return data;
}

}  // namespace bayesball
