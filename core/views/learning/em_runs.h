#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>

#include "core/learning/alignment.h"
#include "core/learning/em.h"
#include "core/views/learning/fit_counted.h"
#include "core/views/learning/source.h"

// The runs of EM behind the view `fit`. They outlive a change of the node that is shown, or of the start that
// is taken, finished or not.
namespace bayesball {

/// A start is one of these, or the number of a random one, from 1.
inline constexpr int kModelStart = -1;
inline constexpr int kUniformStart = 0;
/// As the key `start` has it.
std::string emStartText(int start);

struct EmRun {
  int start = 1;
  Result<EmTrace> trace;
  bool isDone = false;
  double progress = 0;
  Effort effort;
  Task task;

  void work();
};

struct EmRuns {
  std::shared_ptr<const CountedRows> rows;
  Network network;  ///< With every node's states, and the model's own tables.
  double prior = 0;
  std::uint64_t seed = 0;
  std::deque<EmRun> runs;

  const Alignment& aligned() const { return *rows->alignment; }
  /// Begun now if it has not been asked for before.
  EmRun& from(int start);
};

/// Those in the workspace, if they are of this very question. The errors are for `refuseModel`.
Result<std::shared_ptr<EmRuns>> emRunsFor(const ViewContext& context, const DataSource& source, double prior);

/// The key `seed`, which the user's own table needs too: for EM's starts, and for holding rows out.
std::uint64_t seedOfFit(const ViewContext& context, const DataSource& source);

}  // namespace bayesball
