#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/base/error.h"
#include "core/graph/pattern.h"
#include "core/learning/chow_liu.h"
#include "core/learning/hill_climbing.h"
#include "core/learning/pc.h"
#include "core/model/dataset.h"

// From a table to a network: one of three searches finds a graph, and then its tables are fitted.
namespace bayesball {

enum class LearnMethod : std::uint8_t { HillClimbing, Pc, ChowLiu };

struct LearnOptions {
  LearnMethod method = LearnMethod::HillClimbing;
  double level = kUsualLevel;  ///< Of PC's tests.
  int runnersUp = 0;           ///< See `ClimbOptions`.
  bool operator==(const LearnOptions&) const = default;
};

///   TooLarge         PC is asked of more than `kMostPcColumns` columns
///   InvalidQuestion  there is no column or no row, or PC's level is not between 0 and 1
Result<void> checkLearnable(const Dataset& data, const LearnOptions& options);

/// The first of the columns that miss the most cells.
NodeId emptiestColumn(const Dataset& data);

struct LearnedGraph {
  Dag dag;
  /// The class of `dag`. Only PC can find a pattern that is no DAG's class; `dag` then has its edges and its
  /// arrows, but also v-structures that it lacks, and a warning says so.
  Pattern pattern;
  std::vector<Message> warnings;
};

/// Any of the three searches, in slices. To cancel it, stop calling `work`.
class GraphSearch {
 public:
  /// The two have passed `checkLearnable`.
  GraphSearch(std::shared_ptr<const Dataset> data, LearnOptions options);

  /// Works for a few milliseconds. True once it is done.
  bool work();
  double progress() const;
  bool isOf(const Dataset& data, const LearnOptions& options) const;

  /// Once it is done.
  ///   InvalidQuestion  a score has no complete row to go by
  Result<LearnedGraph> result() const;
  /// The trace of the method that was run.
  const Climb& climb() const { return climber_->result(); }
  const ChowLiuTree& tree() const { return treeFinder_->result(); }
  const PcTrace& pcTrace() const { return pc_->trace(); }

 private:
  std::shared_ptr<const Dataset> data_;
  LearnOptions options_;
  std::optional<HillClimber> climber_;
  std::optional<TreeFinder> treeFinder_;
  std::optional<PcSearch> pc_;
  bool done_ = false;
};

struct Learned {
  /// Node i is column i, and the tables are those of greatest likelihood on all the rows. No node has a
  /// position, since a layout costs more than the learning: `placeNodes` gives them.
  Network network;
  std::vector<Edge> arrows;  ///< Those of `LearnedGraph::pattern`.
  std::vector<Edge> lines;
  std::vector<Message> warnings;  ///< Of the search, and then of the fitting.
};

/// Fails as `checkLearnable`, `GraphSearch::result` and `fitNetwork` do.
Result<Learned> learn(const Dataset& data, const LearnOptions& options = {});

}  // namespace bayesball
