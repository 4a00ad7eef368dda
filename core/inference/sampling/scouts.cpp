#include "core/inference/sampling/scouts.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "core/inference/sampling/reach.h"
#include "core/inference/sampling/sample_trace.h"

namespace bayesball {
namespace {

constexpr int kScouts = 8;
constexpr std::size_t kLeastStarts = 24;
constexpr std::size_t kStartsForEachState = 3;
constexpr std::size_t kMostStarts = 2000;
/// A long absence lasts so many sweeps, and this share of all so far.
constexpr int kLongAbsence = 5;
constexpr double kLongShare = 0.02;
constexpr int kOneEvenStartIn = 4;

}  // namespace

Scouts::Scouts(const Network& network, Conditionals& model, const PossibleStates& possible, NodeSet order,
               std::uint64_t seed)
    : network_(&network),
      model_(&model),
      possible_(&possible),
      order_(std::move(order)),
      random_(seed),
      scouts_(kScouts) {
  int total = 0;
  for (NodeId node = 0; node < network.size(); ++node) {
    starts_.push_back(total);
    total += network.stateCount(node);
  }
  widestGaps_.resize(total);
  for (const NodeId node : order_) {
    for (int state = 0; state < network.stateCount(node); ++state) {
      if (possible.allows(node, state)) departures_.push_back({node, state});
    }
  }
  random_.shuffle(departures_);
  if (!order_.empty())
    startsLeft_ = std::min(kLeastStarts + (kStartsForEachState * departures_.size()), kMostStarts);
}

Task Scouts::send(const std::vector<int>& chain, Effort& effort) {
  for (Scout& scout : scouts_) {
    if (!scout.states.empty() || startsLeft_ == 0) continue;
    --startsLeft_;
    Finding departure;
    do {
      departure = departures_[nextDeparture_++ % departures_.size()];
    } while (chain[departure.variable] == departure.state);

    PossibleStates left = *possible_;
    std::vector<bool> seen(network_->size());
    NodeSet order = groupOf(departure.variable, *model_, left, false, seen);
    for (const NodeId node : order_) {
      if (!seen[node]) order.push_back(node);
    }
    left.keepOnly(departure.variable, departure.state);
    const bool evenly = random_.below(kOneEvenStartIn) == 0;
    scout.states = chain;
    scout.departedAt = sweeps_;
    scout.gaps.assign(widestGaps_.size(), 0);
    co_await effort.spend(4 * widestGaps_.size());
    co_await left.chooseStates(order, evenly, random_, scout.states, effort);
    if (left.isContradicted()) scout.states.clear();
  }
}

void Scouts::widen(Scout& scout, NodeId node, int state, int change) {
  const int index = starts_[node] + state;
  scout.gaps[index] += change;
  widestGaps_[index] = std::max(widestGaps_[index], std::abs(scout.gaps[index]));
}

bool Scouts::haveMet(const Scout& one, const Scout& other) const {
  if (one.states.empty() || other.states.empty()) return false;
  return std::ranges::all_of(order_, [&](NodeId node) { return one.states[node] == other.states[node]; });
}

Task Scouts::follow(const std::vector<int>& chain, const std::vector<double>& numbers, Effort& effort) {
  ++sweeps_;
  for (Scout& scout : scouts_) {
    if (scout.states.empty()) continue;
    bool hasMet = true;
    for (const NodeId node : order_) {
      const int state = stateAt(model_->of(node, scout.states), numbers[node]);
      scout.states[node] = state;
      if (state != chain[node]) {
        hasMet = false;
        widen(scout, node, state, 1);
        widen(scout, node, chain[node], -1);
      }
      co_await effort.spend(model_->effortOf(node));
    }
    if (!hasMet) continue;
    scout.states.clear();
    // The scouts in one mode leave it together, perhaps early by luck. So more go to time another visit.
    const int absence = sweeps_ - scout.departedAt;
    if (absence >= kLongAbsence && absence >= kLongShare * sweeps_)
      startsLeft_ = std::max(startsLeft_, kLeastStarts);
  }
  // Of two scouts that have met each other, the one with the wider gaps has more to tell.
  for (std::size_t i = 0; i < scouts_.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (!haveMet(scouts_[i], scouts_[j])) continue;
      const bool isWider = std::ranges::max(scouts_[i].gaps) > std::ranges::max(scouts_[j].gaps);
      scouts_[isWider ? j : i].states.clear();
    }
  }
}

}  // namespace bayesball
