#include "core/learning/climb_graph.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/learning/scores.h"

namespace bayesball {
namespace {

constexpr double kBarredGain = -std::numeric_limits<double>::infinity();
constexpr std::size_t kMostKnownGains = 1 << 22;

}  // namespace

Task ClimbGraph::start(const Dataset& data, Climb& climb) {
  co_await fitter_.read(data, effort_);
  climb.rows = fitter_.rows().rowCount;
  climb.cases = caseCount(fitter_.rows());
  price_ = parameterPrice(climb.cases);
  // A gain is a difference of sums as large as N ln N.
  rounding_ = 1e-11 * climb.cases * (1 + price_);
  dag_ = climb.start;
  known_.resize(data.size());
  families_.resize(data.size());
  reachedInCheck_.resize(data.size());
  for (NodeId node = 0; node < data.size(); ++node) {
    recall(node);
    co_await count(node);
    const Family& family = *families_[node];
    climb.score += {family.fits[node], family.parameters, family.fits[node] - price_ * family.parameters};
  }
}

Task ClimbGraph::change(ClimbMove move) {
  const NodeId from = move.edge.from;
  const NodeId to = move.edge.to;
  const bool isCoveredReversal = move.change == EdgeChange::Reverse && isTied(move.edge);
  const std::vector<double>& oldOfTail = families_[from]->fits;
  const std::vector<double>& oldOfHead = families_[to]->fits;
  applyMove(dag_, move);
  co_await effort_.spend(1000);
  if (!recall(to)) co_await count(to);
  if (move.change != EdgeChange::Reverse || recall(from)) co_return;
  if (!isCoveredReversal) {
    co_await count(from);
    co_return;
  }
  // The two ends have the same other parents, and together fit as well in either order. So the new family
  // needs no counting.
  const std::vector<double>& newOfHead = families_[to]->fits;
  std::vector<double>& fits = families_[from]->fits;
  fits = oldOfHead;
  for (std::size_t other = 0; other < fits.size(); ++other)
    if (!std::isinf(fits[other])) fits[other] += oldOfTail[other] - newOfHead[other];
  fits[from] = oldOfHead[to] + oldOfTail[from] - newOfHead[to];
  fits[to] = oldOfTail[from];
  listGains(from);
}

/// Finds the node's present family among the known ones. If it is not there, adds it without numbers.
bool ClimbGraph::recall(NodeId node) {
  NodeSet parents = dag_.parents(node);
  std::ranges::sort(parents);
  for (const std::unique_ptr<Family>& family : known_[node]) {
    families_[node] = family.get();
    if (family->parents == parents) return true;
  }
  families_[node] = known_[node].emplace_back(std::make_unique<Family>()).get();
  families_[node]->parameters = familyParameters(fitter_.rows(), node, parents);
  families_[node]->parents = std::move(parents);
  ++familiesMet_;
  return false;
}

Task ClimbGraph::count(NodeId node) {
  co_await fitter_.fit(node, parents(node), families_[node]->fits, effort_);
  listGains(node);
}

void ClimbGraph::listGains(NodeId node) {
  Family& family = *families_[node];
  family.gains.assign(families_.size(), kBarredGain);
  family.bestGain = kBarredGain;
  for (NodeId other = 0; other < dag_.size(); ++other) {
    const Score gain = toggleGain(other, node);
    // An edge at a column with one state has no parameter, and means nothing.
    if (other == node || gain.parameters == 0) continue;
    family.gains[other] = gain.bic;
    family.bestGain = std::max(family.bestGain, gain.bic);
  }
  effort_.spend(30 * families_.size());
}

/// Of `parent` joining the parents of `node`, or leaving them.
Score ClimbGraph::toggleGain(NodeId parent, NodeId node) const {
  const Family& family = *families_[node];
  const double states = fitter_.rows().stateCount(parent);
  const double after =
      contains(family.parents, parent) ? family.parameters / states : family.parameters * states;
  const double fit = family.fits[parent] - family.fits[node];
  return {fit, after - family.parameters, fit - price_ * (after - family.parameters)};
}

bool ClimbGraph::isTied(Edge edge) const {
  const NodeSet& ofTail = parents(edge.from);
  std::size_t shared = 0;
  for (const NodeId parent : parents(edge.to)) {
    if (parent == edge.from) continue;
    if (shared == ofTail.size() || ofTail[shared] != parent) return false;
    ++shared;
  }
  return shared == ofTail.size();
}

/// An added edge closes one if its head is above its tail; a reversed edge, if another path joins its ends.
bool ClimbGraph::closesCycle(const ClimbMove& move) {
  if (move.change == EdgeChange::Remove) return false;
  const auto [from, to] = move.edge;
  const bool isAdded = move.change == EdgeChange::Add;
  const NodeId sought = isAdded ? to : from;
  pending_ = parents(isAdded ? from : to);
  if (!isAdded) std::erase(pending_, from);
  ++cycleChecks_;
  for (std::size_t i = 0; i < pending_.size(); ++i) {
    if (pending_[i] == sought) return true;
    for (const NodeId parent : parents(pending_[i]))
      if (std::exchange(reachedInCheck_[parent], cycleChecks_) != cycleChecks_) pending_.push_back(parent);
    effort_.spend(30);
  }
  return false;
}

std::vector<ClimbMove> ClimbGraph::bestMoves(const NodeSet& heads, std::size_t count, double least) {
  std::vector<ClimbMove> best;
  const auto offer = [&](const ClimbMove& move) {
    effort_.spend(100);
    if (closesCycle(move)) return;
    auto place = best.begin();
    while (place != best.end() && move.gain.bic <= place->gain.bic + rounding_) ++place;
    best.insert(place, move);
    if (best.size() > count) best.pop_back();
    if (best.size() == count) least = best.back().gain.bic;
  };
  for (const NodeId to : heads) {
    const Family& family = *families_[to];
    const double* gains = family.gains.data();
    for (const NodeId from : family.parents) {
      if (gains[from] > least + rounding_) offer({EdgeChange::Remove, {from, to}, toggleGain(from, to)});
      if (gains[from] + families_[from]->gains[to] > least + rounding_ && !isTied({from, to}))
        offer({EdgeChange::Reverse, {from, to}, toggleGain(from, to) += toggleGain(to, from)});
    }
    effort_.spend(50);
    if (family.bestGain <= least) continue;
    const int size = dag_.size();
    for (NodeId from = 0; from < size; ++from) {
      if (gains[from] > least + rounding_ && !contains(family.parents, from) &&
          (from < to || !isTied({from, to})))
        offer({EdgeChange::Add, {from, to}, toggleGain(from, to)});
    }
    effort_.spend(size);
  }
  return best;
}

bool ClimbGraph::markFamily(NodeId node, int mark) {
  return std::exchange(families_[node]->mark, mark) != mark;
}

void ClimbGraph::trim() {
  if ((familiesMet_ - metAtLastTrim_) * families_.size() <= kMostKnownGains) return;
  metAtLastTrim_ = familiesMet_;
  for (NodeId node = 0; node < dag_.size(); ++node) {
    for (std::unique_ptr<Family>& family : known_[node])
      if (family.get() == families_[node]) std::swap(family, known_[node][0]);
    known_[node].resize(1);
  }
}

}  // namespace bayesball
