#include "core/inference/engine/refusals.h"

#include <algorithm>
#include <cmath>
#include <string>

namespace bayesball {
namespace {

/// A count for a message: exact while it is short, and then its power of ten.
std::string roughCount(double count) {
  if (count < 1e6) return std::to_string(static_cast<int>(count));
  const int power = static_cast<int>(std::log10(count));
  const int tenths = std::clamp(static_cast<int>(count / std::pow(10.0, power - 1)), 10, 99);
  return std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + "e" + std::to_string(power);
}

}  // namespace

Error lackOfNumbers(const Network& network, NodeId node) {
  const char* key = network.variables[node].isContinuous() ? "inference.continuous"
                    : network.undirected                   ? "inference.missing-states"
                                                           : "inference.missing-table";
  return {.code = ErrorCode::InvalidModel, .message = {key, {network.name(node)}}, .nodes = {node}};
}

Error pastBudget(TreeSize size) {
  return fail(ErrorCode::TooLarge, size.atLeast ? "inference.far-too-large" : "inference.too-large",
              {roughCount(size.cells), roughCount(std::ceil(size.bytes / 1e6))})
      .error();
}

}  // namespace bayesball
