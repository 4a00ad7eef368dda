#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/graph/equivalence.h"
#include "core/graph/pattern.h"
#include "core/inference/engine/task.h"
#include "core/learning/independence_test.h"

// The PC algorithm (Spirtes, Glymour and Scheines 2000) in its stable form (Colombo and Maathuis 2014).
//  1. From the complete graph, round k tests each edge x – y given each set of k other neighbours of x, then
//     of y, and removes it at the first test that finds no dependence. The neighbours are those at the start
//     of the round, so the skeleton does not depend on the order of the columns.
//  2. x – z – y, with x and y not joined, becomes x → z ← y if z is not in the set that separated them.
//  3. Meek's rules orient what else they can.
namespace bayesball {

inline constexpr int kMostPcColumns = 200;
/// A run of at most so many tests keeps them all, as every run on up to 5 nodes does.
inline constexpr int kMostTracedTests = 80;
/// Past so many, a v-structure is kept only if it drew an arrow.
inline constexpr std::size_t kMostTracedColliders = 1000;

struct PcOptions {
  double level = kUsualLevel;
  /// A round that would take the run past so many tests is given up, and its removals are undone.
  int mostTests = 250'000;
  bool operator==(const PcOptions&) const = default;
};

/// Round k tests given sets of k nodes.
struct PcRound {
  int tests = 0;
  int removed = 0;
};

/// A v-structure that a separating set calls for. They are taken by the p-values of those sets' tests, the
/// largest first, so that of two in conflict the one with the clearer test is drawn.
struct PcCollider {
  enum class Outcome : std::uint8_t {
    Drawn,
    Opposed,  ///< An earlier one drew `obstacle` the other way. Neither of its arrows is drawn.
    Cyclic,   ///< `obstacle` would close a cycle. Neither of its arrows is drawn.
  };
  VStructure shape;
  int removal = 0;  ///< The index of the test that separated its ends.
  Outcome outcome = Outcome::Drawn;
  Edge obstacle;  ///< One of its own two arrows.
};

/// In every test x < y, and `given` is sorted.
struct PcTrace {
  std::vector<PcRound> rounds;
  /// The tests that removed an edge, in order. `given` is the pair's separating set.
  std::vector<IndependenceTest> removals;
  /// For each edge of the skeleton, in its order: the test that came nearest to removing it.
  std::vector<IndependenceTest> survivors;
  /// Every test in order, or none if there were more than `kMostTracedTests`.
  std::vector<IndependenceTest> tests;
  int testCount = 0;
  int untestable = 0;   ///< Tests that had too many cells to be made. They remove nothing.
  bool capped = false;  ///< `mostTests` ended the rounds: no set was larger than `rounds.size() - 1`.

  UndirectedGraph skeleton;
  std::vector<PcCollider> colliders;
  int conflicts = 0;  ///< How many v-structures were not drawn.
  std::vector<Orientation> orientations;
  Pattern pattern;  ///< The result. It may have no member: see `memberOf`.
};

/// Runs PC in slices. To cancel it, stop calling `work`.
class PcSearch {
 public:
  /// `data` must outlive this, and has at most `kMostPcColumns` columns.
  explicit PcSearch(const Dataset& data, PcOptions options = {});
  /// With an oracle in place of data: p is 1 where `truth` d-separates, and 0 elsewhere.
  /// Node i of the trace is `seen[i]` of `truth`, whose other nodes are hidden.
  PcSearch(const Dag& truth, NodeSet seen, PcOptions options = {});
  PcSearch(const PcSearch&) = delete;
  PcSearch& operator=(const PcSearch&) = delete;

  /// Works for a few milliseconds, or for one test. True once it is done.
  bool work();
  /// From 0 to 1. It is a guess, since the number of rounds is not known beforehand.
  double progress() const { return progress_; }
  /// Once it is done.
  const PcTrace& trace() const { return trace_; }

 private:
  Task run(int size);
  Task runRound(int setSize);
  Task testEdge(Edge edge, int setSize, const UndirectedGraph& graph, IndependenceTest& nearest);
  Task drawColliders();
  IndependenceTest test(Edge edge, const NodeSet& given) const;

  const Dataset* data_ = nullptr;
  const Dag* truth_ = nullptr;
  NodeSet seen_;
  PcOptions options_;
  PcTrace trace_;
  double progress_ = 0;
  Effort effort_;
  Task task_;
};

PcTrace runPc(const Dataset& data, PcOptions options = {});
PcTrace runPc(const Dag& truth, PcOptions options = {});

UndirectedGraph completeGraph(int size);
/// Draws those of a v-structure's arrows that are still lines.
void drawVStructure(Pattern& pattern, VStructure shape);

}  // namespace bayesball
