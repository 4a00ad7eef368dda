#include "core/learning/hill_climbing.h"

#include <cmath>
#include <limits>
#include <utility>

#include "core/learning/climb_graph.h"

namespace bayesball {
namespace {

constexpr double kAnyClimbGain = -std::numeric_limits<double>::infinity();

}  // namespace

void applyMove(Dag& dag, const ClimbMove& move) {
  const auto [from, to] = move.edge;
  if (move.change == EdgeChange::Add) return dag.addEdge(from, to);
  dag.removeEdge(from, to);
  if (move.change == EdgeChange::Reverse) dag.addEdge(to, from);
}

class HillClimber::Search {
 public:
  Search(const Dataset& data, ClimbOptions options) : runnersUp_(options.runnersUp), graph_(effort) {
    climb.start = options.start.size() > 0 ? std::move(options.start) : Dag(data.size());
    climb.dag = climb.start;
    for (NodeId node = 0; node < data.size(); ++node) everyNode_.push_back(node);
    task = run(data);
  }

  /// A climb meets about ten families for each node.
  double progress() const {
    if (isDone_) return 1;
    return 0.99 * (1 - std::exp(-static_cast<double>(graph_.familiesMet()) / (5 * climb.dag.size() + 1)));
  }

  Climb climb;
  Effort effort;
  Task task;

 private:
  /// Free moves, and the gain in BIC of the best move after them.
  struct Detour {
    std::vector<ClimbMove> moves;
    double gain = 0;
  };

  Task run(const Dataset& data) {
    co_await graph_.start(data, climb);
    climb.startScore = climb.score;
    while (climb.cases > 0) {
      std::vector<ClimbMove> best = graph_.bestMoves(everyNode_, 1, 0);
      detour_ = {.gain = best.empty() ? 0 : best[0].gain.bic};
      ++walks_;
      for (const NodeId node : everyNode_) graph_.markFamily(node, walks_);
      co_await tryFreeMoves(everyNode_);
      for (const ClimbMove& move : detour_.moves) co_await take(move, true);
      if (!detour_.moves.empty()) best = graph_.bestMoves(everyNode_, 1, 0);
      if (best.empty()) break;
      co_await take(best[0], false);
      graph_.trim();
    }
    if (climb.cases > 0 && runnersUp_ > 0)
      climb.unpaid = graph_.bestMoves(everyNode_, runnersUp_, kAnyClimbGain);
    isDone_ = true;
  }

  /// Walks depth first through equivalent graphs to find `detour_`, and leaves the graph as it was. Each
  /// reversal shares one end with the last, and the walk turns back when it meets no new family, so that it
  /// does not list the whole class.
  Task tryFreeMoves(const NodeSet& heads) {
    const Edge last = tried_.empty() ? Edge{} : tried_.back().edge;
    for (const NodeId to : heads) {
      for (const NodeId from : graph_.parents(to)) {
        const bool followsOn = (from == last.from || from == last.to) != (to == last.from || to == last.to);
        if (!(tried_.empty() || followsOn) || !graph_.isTied({from, to})) continue;
        tried_.push_back({EdgeChange::Reverse, {from, to}});
        co_await graph_.change(tried_.back());
        const bool isNewTail = graph_.markFamily(from, walks_);
        const bool isNewHead = graph_.markFamily(to, walks_);
        if (isNewTail || isNewHead) {
          // A reversal opens moves, and covers edges, only at its own two ends.
          const NodeSet near = unionOf(unionOf({to}, graph_.dag().children(to)), graph_.dag().children(from));
          const std::vector<ClimbMove> best = graph_.bestMoves(near, 1, detour_.gain);
          if (!best.empty()) detour_ = {tried_, best[0].gain.bic};
          if (tried_.size() < kMostFreeMoves) co_await tryFreeMoves(near);
        }
        co_await graph_.change({EdgeChange::Reverse, {to, from}});
        tried_.pop_back();
      }
    }
  }

  Task take(ClimbMove move, bool isFree) {
    const bool continuesRun = isFree && !climb.steps.empty() && climb.steps.back().isFree;
    climb.score += move.gain;
    ClimbStep& step = climb.steps.emplace_back(move, climb.score);
    step.isTie = move.change == EdgeChange::Add && graph_.isTied(move.edge);
    step.isFree = isFree;
    if (!continuesRun && runnersUp_ > 0) {
      for (const ClimbMove& other : graph_.bestMoves(everyNode_, runnersUp_ + 1, kAnyClimbGain)) {
        const bool isTaken = other.change == move.change && other.edge == move.edge;
        if (!isTaken && step.runnersUp.size() < runnersUp_) step.runnersUp.push_back(other);
      }
    }
    applyMove(climb.dag, move);
    return graph_.change(move);
  }

  std::size_t runnersUp_;
  NodeSet everyNode_;
  ClimbGraph graph_;  ///< Like `climb.dag`, but free moves are tried on it.
  std::vector<ClimbMove> tried_;
  Detour detour_;
  int walks_ = 0;
  bool isDone_ = false;
};

HillClimber::HillClimber(const Dataset& data, ClimbOptions options)
    : search_(std::make_unique<Search>(data, std::move(options))) {}
HillClimber::~HillClimber() = default;

bool HillClimber::work() {
  search_->effort.startSlice();
  return search_->task.resume();
}

double HillClimber::progress() const { return search_->progress(); }
const Climb& HillClimber::result() const { return search_->climb; }

Climb hillClimb(const Dataset& data, ClimbOptions options) {
  HillClimber climber(data, std::move(options));
  while (!climber.work()) {
  }
  return climber.result();
}

}  // namespace bayesball
