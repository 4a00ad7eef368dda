#include "core/learning/hill_climbing.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/learning/family_fits.h"

namespace bayesball {
namespace {

constexpr double kAnyClimbGain = -std::numeric_limits<double>::infinity();
/// The longest run of free moves that is tried.
constexpr std::size_t kMostFreeMoves = 8;
/// When the known families hold more numbers than this, those that are not in the graph are forgotten.
constexpr std::size_t kMostKnownFits = 1 << 22;

/// A node with its parents. A move changes one family or two, so the others need not be counted again.
struct ClimbFamily {
  NodeSet parents;  ///< Sorted.
  double parameters = 0;
  std::vector<double> fits;  ///< From `FamilyFitter::fit`.
  double bestGain = 0;       ///< In BIC, from one parent more or less, even if that would close a cycle.
  int lastTop = 0;           ///< The number of the last top from which free moves came to it.
};

/// Free moves, and the gain in BIC of the best move after them.
struct Detour {
  std::vector<ClimbMove> moves;
  double gain = 0;
};

}  // namespace

void applyMove(Dag& dag, const ClimbMove& move) {
  const auto [from, to] = move.edge;
  if (move.change == EdgeChange::Add) return dag.addEdge(from, to);
  dag.removeEdge(from, to);
  if (move.change == EdgeChange::Reverse) dag.addEdge(to, from);
}

class HillClimber::Search {
 public:
  Search(const Dataset& data, ClimbOptions options)
      : data_(data), runnersUp_(options.runnersUp), known_(data.size()), families_(data.size()) {
    climb.start = options.start.size() > 0 ? std::move(options.start) : Dag(data.size());
    climb.dag = dag_ = climb.start;
    task = run();
  }

  Climb climb;
  double progress = 0;
  Effort effort;
  Task task;

 private:
  Task run() {
    co_await fitter_.read(data_, effort);
    climb.rows = fitter_.rows().rowCount;
    climb.cases = caseCount(fitter_.rows());
    price_ = parameterPrice(climb.cases);
    rounding_ = 1e-11 * climb.cases * (1 + price_);
    for (NodeId node = 0; node < data_.size(); ++node) {
      co_await lookUpFamily(node);
      const double fit = families_[node]->fits[node];
      climb.score += {fit, families_[node]->parameters, fit - price_ * families_[node]->parameters};
    }
    climb.startScore = climb.score;

    while (climb.cases > 0) {
      const std::vector<ClimbMove> best = bestMoves(1, 0);
      if (!best.empty()) {
        co_await take(best[0], false);
        continue;
      }
      ++tops_;
      for (ClimbFamily* family : families_) family->lastTop = tops_;
      Detour tried;
      Detour chosen;
      co_await tryFreeMoves(tried, chosen);
      if (chosen.moves.empty()) break;
      for (const ClimbMove& move : chosen.moves) co_await take(move, true);
    }
    if (climb.cases > 0 && runnersUp_ > 0) climb.unpaid = bestMoves(runnersUp_, kAnyClimbGain);
    progress = 1;
  }

  /// Brings `families_[node]` up to date with the graph.
  Task lookUpFamily(NodeId node) {
    NodeSet parents = dag_.parents(node);
    std::ranges::sort(parents);
    for (const std::unique_ptr<ClimbFamily>& family : known_[node]) {
      if (family->parents != parents) continue;
      families_[node] = family.get();
      co_return;
    }
    ClimbFamily& family = *known_[node].emplace_back(std::make_unique<ClimbFamily>());
    families_[node] = &family;
    family.parents = parents;
    family.parameters = familyParameters(data_, node, parents);
    co_await fitter_.fit(node, parents, family.fits, effort);
    family.bestGain = kAnyClimbGain;
    for (NodeId other = 0; other < data_.size(); ++other) {
      if (other != node) family.bestGain = std::max(family.bestGain, toggleGain(other, node).bic);
    }
    knownFits_ += family.fits.size();
    // A climb counts about five families for each node.
    progress += (0.99 - progress) / (3 * data_.size());
  }

  void forgetOtherFamilies() {
    for (NodeId node = 0; node < data_.size(); ++node) {
      for (std::unique_ptr<ClimbFamily>& family : known_[node])
        if (family.get() == families_[node]) std::swap(family, known_[node][0]);
      known_[node].resize(1);
    }
    knownFits_ = 0;
  }

  /// Of `parent` joining the parents of `node`, or leaving them.
  Score toggleGain(NodeId parent, NodeId node) const {
    const ClimbFamily& family = *families_[node];
    const double states = data_.stateCount(parent);
    const double after =
        contains(family.parents, parent) ? family.parameters / states : family.parameters * states;
    const double fit = family.fits[parent] - family.fits[node];
    return {fit, after - family.parameters, fit - price_ * (after - family.parameters)};
  }

  /// Whether the edge, once there, could point either way in equivalent graphs.
  bool isTied(Edge edge) const {
    const NodeSet& ofTail = families_[edge.from]->parents;
    std::size_t shared = 0;
    for (const NodeId parent : families_[edge.to]->parents) {
      if (parent == edge.from) continue;
      if (!contains(ofTail, parent)) return false;
      ++shared;
    }
    return shared == ofTail.size();
  }

  bool closesCycle(const ClimbMove& move) {
    if (move.change == EdgeChange::Remove) return false;
    const auto [from, to] = move.edge;
    // An added edge closes one if its head is above its tail; a reversed edge, if another path joins its
    // ends.
    const bool isAdded = move.change == EdgeChange::Add;
    const NodeId sought = isAdded ? to : from;
    pending_ = dag_.parents(isAdded ? from : to);
    if (!isAdded) std::erase(pending_, from);
    isReached_.assign(data_.size(), 0);
    for (std::size_t i = 0; i < pending_.size(); ++i) {
      if (pending_[i] == sought) return true;
      for (const NodeId parent : dag_.parents(pending_[i]))
        if (std::exchange(isReached_[parent], 1) == 0) pending_.push_back(parent);
      effort.spend(10);
    }
    return false;
  }

  /// The `count` best moves among those that gain more than `least`. Of equal ones, the first found is first.
  std::vector<ClimbMove> bestMoves(std::size_t count, double least) {
    std::vector<ClimbMove> best;
    const auto offer = [&](const ClimbMove& move) {
      if (!(move.gain.bic > least + rounding_) || closesCycle(move)) return;
      auto place = best.begin();
      while (place != best.end() && move.gain.bic <= place->gain.bic + rounding_) ++place;
      best.insert(place, move);
      if (best.size() > count) best.pop_back();
      if (best.size() == count) least = best.back().gain.bic;
    };
    for (NodeId to = 0; to < data_.size(); ++to) {
      const ClimbFamily& family = *families_[to];
      for (const NodeId from : family.parents) {
        if (family.bestGain + std::max(0.0, families_[from]->bestGain) <= least) continue;
        Score gain = toggleGain(from, to);
        offer({EdgeChange::Remove, {from, to}, gain});
        gain += toggleGain(to, from);
        if (!isTied({from, to})) offer({EdgeChange::Reverse, {from, to}, gain});
      }
      if (family.bestGain <= least) continue;
      for (NodeId from = 0; from < data_.size(); ++from) {
        const Score gain = toggleGain(from, to);
        // An edge at a column with one state has no parameter, and means nothing.
        if (from == to || gain.bic <= least || gain.parameters <= 0 || (from > to && isTied({from, to})))
          continue;
        offer({EdgeChange::Add, {from, to}, gain});
      }
      effort.spend(10 * families_.size());
    }
    effort.spend(10 * families_.size());
    return best;
  }

  Task change(ClimbMove move) {
    applyMove(dag_, move);
    co_await lookUpFamily(move.edge.to);
    if (move.change == EdgeChange::Reverse) co_await lookUpFamily(move.edge.from);
    co_await effort.spend(500);
  }

  Task take(ClimbMove move, bool isFree) {
    climb.score += move.gain;
    ClimbStep& step = climb.steps.emplace_back(move, climb.score);
    step.isTie = move.change == EdgeChange::Add && isTied(move.edge);
    step.isFree = isFree;
    if (!isFree && runnersUp_ > 0) {
      for (const ClimbMove& other : bestMoves(runnersUp_ + 1, kAnyClimbGain)) {
        const bool isTaken = other.change == move.change && other.edge == move.edge;
        if (!isTaken && step.runnersUp.size() < runnersUp_) step.runnersUp.push_back(other);
      }
    }
    applyMove(climb.dag, move);
    co_await change(move);
    if (knownFits_ > kMostKnownFits) forgetOtherFamilies();
  }

  /// Depth first through equivalent graphs, leaving the graph as it was. Each reversal shares a node with the
  /// one before, and the walk turns back when it meets no new family, so it does not list the whole class.
  Task tryFreeMoves(Detour& tried, Detour& chosen) {
    std::vector<Edge> covered;
    const Edge last = tried.moves.empty() ? Edge{} : tried.moves.back().edge;
    for (NodeId to = 0; to < data_.size(); ++to) {
      for (const NodeId from : families_[to]->parents) {
        const int shared = int{from == last.from || from == last.to} + int{to == last.from || to == last.to};
        if ((tried.moves.empty() || shared == 1) && isTied({from, to})) covered.push_back({from, to});
      }
    }
    for (const Edge edge : covered) {
      tried.moves.push_back({EdgeChange::Reverse, edge});
      co_await change(tried.moves.back());
      const bool isNewTail = std::exchange(families_[edge.from]->lastTop, tops_) != tops_;
      const bool isNewHead = std::exchange(families_[edge.to]->lastTop, tops_) != tops_;
      if (isNewTail || isNewHead) {
        const std::vector<ClimbMove> best = bestMoves(1, chosen.gain);
        if (!best.empty()) chosen = {tried.moves, best[0].gain.bic};
        if (tried.moves.size() < kMostFreeMoves) co_await tryFreeMoves(tried, chosen);
      }
      co_await change({EdgeChange::Reverse, {edge.to, edge.from}});
      tried.moves.pop_back();
    }
  }

  const Dataset& data_;
  std::size_t runnersUp_;
  FamilyFitter fitter_;
  double price_ = 0;
  double rounding_ = 0;  ///< Gains that differ by less are equal.
  Dag dag_;              ///< Like `climb.dag`, but free moves are tried on it.
  std::vector<std::vector<std::unique_ptr<ClimbFamily>>> known_;  ///< By node.
  std::vector<ClimbFamily*> families_;                            ///< Those of `dag_`.
  std::size_t knownFits_ = 0;
  int tops_ = 0;
  NodeSet pending_;
  std::vector<std::uint8_t> isReached_;
};

HillClimber::HillClimber(const Dataset& data, ClimbOptions options)
    : search_(std::make_unique<Search>(data, std::move(options))) {}
HillClimber::~HillClimber() = default;

bool HillClimber::work() {
  search_->effort.startSlice();
  return search_->task.resume();
}

double HillClimber::progress() const { return search_->progress; }
const Climb& HillClimber::result() const { return search_->climb; }

Climb hillClimb(const Dataset& data, ClimbOptions options) {
  HillClimber climber(data, std::move(options));
  while (!climber.work()) {
  }
  return climber.result();
}

}  // namespace bayesball
