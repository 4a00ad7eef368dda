#include "core/inference/sampling/possible_states.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/inference/sampling/sample_trace.h"

namespace bayesball {
namespace {

constexpr std::size_t kEffortOfAxis = 6;
constexpr std::size_t kEffortOfScan = 200;

}  // namespace

void advanceCell(const std::vector<int>& sizes, std::vector<int>& states) {
  for (std::size_t axis = sizes.size(); axis-- > 0;) {
    if (++states[axis] < sizes[axis]) return;
    states[axis] = 0;
  }
}

PossibleStates::PossibleStates(const Network& network, const Conditionals& model)
    : network_(&network),
      model_(&model),
      hasZero_(model.factors().size(), 1),
      isWaiting_(model.factors().size(), 1) {
  int total = 0;
  for (NodeId node = 0; node < network.size(); ++node) {
    starts_.push_back(total);
    counts_.push_back(network.stateCount(node));
    total += counts_.back();
  }
  allowed_.assign(total, 1);
  best_.resize(total);
  for (int place = static_cast<int>(hasZero_.size()); place-- > 0;) waiting_.push_back(place);
}

bool PossibleStates::allows(const Factor& factor, const std::vector<int>& states) const {
  for (std::size_t axis = 0; axis < states.size(); ++axis) {
    if (!allows(factor.scope[axis], states[axis])) return false;
  }
  return true;
}

void PossibleStates::remove(NodeId node, int state) {
  if (!allows(node, state)) return;
  allowed_[indexOf(node, state)] = 0;
  if (--counts_[node] == 0) isContradicted_ = true;
  for (const int place : model_->holding(node)) {
    if (!hasZero(place) || isWaiting_[place] != 0) continue;
    isWaiting_[place] = 1;
    waiting_.push_back(place);
  }
}

void PossibleStates::keepOnly(NodeId node, int state) {
  for (int other = 0; other < network_->stateCount(node); ++other) {
    if (other != state) remove(node, other);
  }
}

Task PossibleStates::scan(int place, Effort& effort) {
  const Factor& factor = *model_->factors()[place];
  for (const NodeId node : factor.scope) std::fill_n(&best_[starts_[node]], network_->stateCount(node), 0.0);
  hasZero_[place] = 0;
  std::vector<int> states(factor.scope.size());
  effort.spend(kEffortOfScan);
  for (const double value : factor.values) {
    if (allows(factor, states)) {
      if (value == 0) hasZero_[place] = 1;
      for (std::size_t axis = 0; axis < states.size(); ++axis) {
        double& best = best_[indexOf(factor.scope[axis], states[axis])];
        best = std::max(best, value);
      }
    }
    advanceCell(factor.sizes, states);
    co_await effort.spend(kEffortOfAxis * states.size());
  }
}

Task PossibleStates::settle(Effort& effort) {
  while (!waiting_.empty() && !isContradicted_) {
    const int place = waiting_.back();
    waiting_.pop_back();
    isWaiting_[place] = 0;
    co_await scan(place, effort);
    const NodeSet& scope = model_->factors()[place]->scope;
    if (scope.empty() && hasZero(place)) isContradicted_ = true;
    for (const NodeId node : scope) {
      for (int state = 0; state < network_->stateCount(node); ++state) {
        if (best_[indexOf(node, state)] == 0) remove(node, state);
      }
    }
  }
}

Task PossibleStates::chooseStates(const NodeSet& order, bool evenly, Random& random, std::vector<int>& states,
                                  Effort& effort) {
  co_await settle(effort);
  std::vector<double> row;
  for (const NodeId node : order) {
    if (isContradicted_) break;
    row.clear();
    for (int state = 0; state < network_->stateCount(node); ++state)
      row.push_back(allows(node, state) ? 0 : -std::numeric_limits<double>::infinity());
    for (const int place : model_->holding(node)) {
      if (evenly || count(node) == 1) break;
      co_await scan(place, effort);
      for (int state = 0; state < network_->stateCount(node); ++state)
        row[state] += std::log(best_[indexOf(node, state)]);
    }
    normaliseLogs(row);
    states[node] = stateAt(row, random.uniform());
    keepOnly(node, states[node]);
    co_await settle(effort);
  }
}

}  // namespace bayesball
