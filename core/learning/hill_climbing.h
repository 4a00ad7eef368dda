#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/graph/dag.h"
#include "core/inference/engine/task.h"
#include "core/learning/scores.h"
#include "core/model/dataset.h"

// Hill climbing on BIC: add, remove or reverse the one edge that raises the score most, until none does. Only
// the complete rows are used.
//
// The data often cannot say which way a new edge points, and a plain climb is stuck with its guess. So before
// each move this one reverses covered edges, which costs nothing, if a better move is open from the
// equivalent graph that results. The order of the columns then seldom matters.
namespace bayesball {

/// No move makes a table with more entries than this.
inline constexpr std::size_t kMostClimbCells = 1 << 16;
/// The longest run of covered edges that is reversed to open a move.
inline constexpr std::size_t kMostFreeMoves = 8;

enum class EdgeChange : std::uint8_t { Add, Remove, Reverse };

struct ClimbMove {
  EdgeChange change = EdgeChange::Add;
  Edge edge;  ///< The edge that is added; otherwise as it points before the move.
  /// After, less before: the gain in log-likelihood, the price in parameters, and what is left in BIC.
  Score gain;
};
void applyMove(Dag& dag, const ClimbMove& move);

struct ClimbStep {
  ClimbMove move;
  Score after;  ///< Of the whole graph.
  /// Adding the edge the other way gives an equivalent graph, so the data cannot choose. The edge then points
  /// from the earlier column to the later.
  bool isTie = false;
  /// It reverses a covered edge, and gains exactly nothing. After a run of these comes the move that they
  /// open.
  bool isFree = false;
  /// The next best moves, best first, whether they pay or not. Of two tied directions only one is listed, and
  /// no covered edge's reversal is. For the first free move of a run, they are the moves
  /// that were open without it; for the others there are none.
  std::vector<ClimbMove> runnersUp;
};

struct ClimbOptions {
  Dag start;          ///< With a node for each column and no cycle; or with no node, to start from no edge.
  int runnersUp = 0;  ///< How many to list at each step and at the end. It changes no move.
};

struct Climb {
  std::size_t rows = 0;  ///< The complete ones. With none, or with no weight on them, no move is made.
  double cases = 0;      ///< Their weight: N.
  Dag start;
  Score startScore;
  std::vector<ClimbStep> steps;
  Dag dag;  ///< Where the steps lead.
  Score score;
  std::vector<ClimbMove> unpaid;  ///< The best moves from `dag`, listed like runners-up. None of them pays.
};

/// Climbs in slices. To cancel it, stop calling `work`.
class HillClimber {
 public:
  /// `data` must outlive this.
  explicit HillClimber(const Dataset& data, ClimbOptions options = {});
  HillClimber(const HillClimber&) = delete;
  HillClimber& operator=(const HillClimber&) = delete;
  ~HillClimber();

  /// Works for a few milliseconds. True once it is done.
  bool work();
  /// From 0 to 1, never falling. A guess, since the number of moves is not known.
  double progress() const;
  /// Once it is done.
  const Climb& result() const;

 private:
  class Search;
  std::unique_ptr<Search> search_;
};

Climb hillClimb(const Dataset& data, ClimbOptions options = {});

}  // namespace bayesball
