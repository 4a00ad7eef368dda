#include "core/inference/sampling/batch.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>

#include "core/inference/engine/task.h"

namespace bayesball {
namespace {

constexpr std::size_t kMostSamples = 256;
constexpr std::size_t kEffortOfDraw = 4;
constexpr double kNearUnderflow = 1e-200;

/// Uniform, but short of 1 by more than a row's rounding, so that it never falls past the last possible
/// state.
double uniformBelowOne(Random& random) {
  return static_cast<double>(static_cast<std::int64_t>(random.next() >> 11U)) * (0x1p-53 - 0x1p-93);
}

}  // namespace

Batch::Batch(const Network& network, NodeSet order, std::vector<int> observed, bool rejects)
    : network_(&network),
      order_(std::move(order)),
      observed_(std::move(observed)),
      rejects_(rejects),
      places_(network.size()),
      effortOfSample_(kEffortOfDraw) {
  int place = 0;
  for (const NodeId node : order_) {
    places_[node] = place++;
    effortOfSample_ += kEffortOfDraw + network.dag.parents(node).size() + network.stateCount(node);
  }
  capacity_ =
      static_cast<int>(std::clamp<std::size_t>(Effort::kSlice / 2 / effortOfSample_, 1, kMostSamples));
  states_.resize(order_.size() * capacity_);
  rows_.resize(capacity_);
  weights_.resize(capacity_);
  logs_.resize(capacity_);
}

void Batch::findRows(const Factor& table) {
  const int count = count_;
  int* rows = rows_.data();
  std::fill_n(rows, count, 0);
  int stride = 1;
  for (std::size_t axis = table.scope.size() - 1; axis-- > 0;) {
    stride *= table.sizes[axis + 1];
    const int* states = statesOf(table.scope[axis]);
    for (int i = 0; i < count; ++i) rows[i] += stride * states[i];
  }
}

/// A sample's state is the number of cumulative probabilities that its random number has reached.
void Batch::drawStates(const Factor& table, int* states, Random& random) {
  const int count = count_;
  const int* rows = rows_.data();
  const double* values = table.values.data();
  const int last = table.sizes.back() - 1;
  const auto drawAll = [&](int bounds) {
    Random local = random;  // Stays in a register.
    for (int i = 0; i < count; ++i) {
      const double* row = values + rows[i];
      double rest = uniformBelowOne(local);
      int state = 0;
      for (int bound = 0; bound < bounds; ++bound) {
        rest -= row[bound];
        state += rest >= 0 ? 1 : 0;
      }
      states[i] = state;
    }
    random = local;
  };
  // With a constant, the compiler writes the innermost loop out.
  switch (last) {
    case 1:
      return drawAll(1);
    case 2:
      return drawAll(2);
    case 3:
      return drawAll(3);
    default:
      return drawAll(last);
  }
}

void Batch::weigh(const double* likelihoods) {
  const int count = count_;
  const int* rows = rows_.data();
  double* weights = weights_.data();
  for (int i = 0; i < count; ++i) {
    const double likelihood = likelihoods[rows[i]];
    double product = weights[i] * likelihood;
    if (product < kNearUnderflow && std::min(weights[i], likelihood) > 0) {
      logs_[i] += std::log(weights[i]) + std::log(likelihood);
      usesLogs_ = true;
      product = 1;
    }
    weights[i] = product;
  }
}

void Batch::reject(const double* likelihoods, Random& random) {
  for (int i = 0; i < count_; ++i) weights_[i] *= uniformBelowOne(random) < likelihoods[rows_[i]] ? 1 : 0;
}

void Batch::draw(int count, Random& random) {
  count_ = count;
  std::fill_n(weights_.data(), count, 1.0);
  std::fill_n(logs_.data(), count, 0.0);
  usesLogs_ = false;
  for (const NodeId node : order_) {
    const Factor& table = *network_->tables[node];
    findRows(table);
    const int finding = observed_[node];
    if (finding == kNoState) {
      drawStates(table, statesOf(node), random);
      continue;
    }
    std::fill_n(statesOf(node), count, finding);
    if (rejects_) {
      reject(&table.values[finding], random);
    } else {
      weigh(&table.values[finding]);
    }
  }
  findHeaviest();
}

void Batch::hold(const TracedSample& sample) {
  count_ = 1;
  for (const NodeId node : order_) *statesOf(node) = sample.states[node];
  weights_[0] = std::isinf(sample.logWeight) ? 0 : 1;
  logs_[0] = sample.logWeight;
  usesLogs_ = true;
  findHeaviest();
}

void Batch::findHeaviest() {
  kept_ = 0;
  largest_ = 0;
  for (int i = 0; i < count_; ++i) {
    kept_ += weights_[i] > 0 ? 1 : 0;
    largest_ = std::max(largest_, weights_[i]);
  }
  logHeaviest_ = std::log(largest_);
  if (!usesLogs_ || kept_ == 0) return;

  logHeaviest_ = -std::numeric_limits<double>::infinity();
  for (int i = 0; i < count_; ++i) {
    logs_[i] += std::log(weights_[i]);
    logHeaviest_ = std::max(logHeaviest_, logs_[i]);
  }
  for (int i = 0; i < count_; ++i) weights_[i] = std::exp(logs_[i] - logHeaviest_);
  largest_ = 1;
}

WeightSums Batch::rescale(double heaviest) {
  const double scale = heaviest / largest_;
  WeightSums all;
  for (int i = 0; i < count_; ++i) all.add(weights_[i] *= scale);
  return all;
}

void Batch::tally(NodeId node, WeightSums* sums) const {
  const int count = count_;
  const int* states = &states_[static_cast<std::size_t>(places_[node]) * capacity_];
  const double* weights = weights_.data();
  for (int i = 0; i < count; ++i) sums[states[i]].add(weights[i]);
}

}  // namespace bayesball
