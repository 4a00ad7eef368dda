#include "core/model/factor.h"

namespace bayesball {

double cellCount(const std::vector<int>& sizes) {
  double count = 1;
  for (const int size : sizes) count *= size;
  return count;
}

std::vector<int> statesOfCell(const std::vector<int>& sizes, std::size_t cell) {
  std::vector<int> states(sizes.size());
  for (std::size_t i = sizes.size(); i-- > 0; cell /= sizes[i]) states[i] = static_cast<int>(cell % sizes[i]);
  return states;
}

std::size_t cellAt(const Factor& factor, const std::vector<int>& states) {
  std::size_t cell = 0;
  for (std::size_t i = 0; i < factor.scope.size(); ++i)
    cell = (cell * factor.sizes[i]) + states[factor.scope[i]];
  return cell;
}

}  // namespace bayesball
