#include "core/inference/sampling/conditionals.h"

#include <algorithm>
#include <cmath>

namespace bayesball {
namespace {

constexpr std::size_t kEffortOfFactor = 10;

/// The cells of a factor in which one variable takes each of its states, and the others stay.
class Line {
 public:
  Line(const Factor& factor, NodeId node, const std::vector<int>& states) {
    std::size_t cell = 0;
    for (std::size_t axis = 0; axis < factor.scope.size(); ++axis) {
      const bool isAlong = factor.scope[axis] == node;
      cell = (cell * factor.sizes[axis]) + (isAlong ? 0 : states[factor.scope[axis]]);
      stride_ = isAlong ? 1 : stride_ * factor.sizes[axis];
    }
    first_ = &factor.values[cell];
  }

  double operator[](std::size_t state) const { return first_[state * stride_]; }

 private:
  const double* first_ = nullptr;
  std::size_t stride_ = 0;
};

void normalise(std::vector<double>& row) {
  double total = 0;
  for (const double value : row) total += value;
  for (double& value : row) value /= total;
}

}  // namespace

void normaliseLogs(std::vector<double>& row) {
  const double largest = std::ranges::max(row);
  for (double& value : row) value = std::exp(value - largest);
  normalise(row);
}

Conditionals::Conditionals(const Network& network)
    : network_(&network), factors_(network.potentials), holding_(network.size()) {
  // Parents come first, so a node's own table comes before its children's.
  if (!network.undirected) {
    for (const NodeId node : samplingOrder(network)) factors_.push_back(network.tables[node]);
  }
  for (std::size_t place = 0; place < factors_.size(); ++place) {
    for (const NodeId node : factors_[place]->scope) holding_[node].push_back(static_cast<int>(place));
  }
}

std::span<const double> Conditionals::of(NodeId node, const std::vector<int>& states) {
  const std::size_t count = network_->stateCount(node);
  row_.assign(count, 1.0);
  bool isInRange = true;
  for (const int place : holding_[node]) {
    const Line line(*factors_[place], node, states);
    for (std::size_t state = 0; state < count; ++state) {
      const bool isPossible = row_[state] > 0 && line[state] > 0;
      row_[state] *= line[state];
      if (isPossible && (row_[state] < 1e-280 || row_[state] > 1e280)) isInRange = false;
    }
  }
  if (isInRange) {
    normalise(row_);
    return row_;
  }

  row_.assign(count, 0.0);
  for (const int place : holding_[node]) {
    const Line line(*factors_[place], node, states);
    for (std::size_t state = 0; state < count; ++state) row_[state] += std::log(line[state]);
  }
  normaliseLogs(row_);
  return row_;
}

std::vector<BlanketFactor> Conditionals::factorsAt(NodeId node, const std::vector<int>& states) const {
  std::vector<BlanketFactor> blanket(holding_[node].size());
  for (std::size_t i = 0; i < blanket.size(); ++i) {
    blanket[i].factor = factors_[holding_[node][i]];
    const Line line(*blanket[i].factor, node, states);
    for (int state = 0; state < network_->stateCount(node); ++state) blanket[i].values.push_back(line[state]);
  }
  return blanket;
}

std::size_t Conditionals::effortOf(NodeId node) const {
  return (holding_[node].size() + 2) * (kEffortOfFactor + (2 * network_->stateCount(node)));
}

}  // namespace bayesball
