#include "core/views/learning/em_runs.h"

#include <algorithm>
#include <cstdint>
#include <expected>
#include <memory>
#include <string>

#include "core/base/params.h"
#include "core/base/random.h"
#include "core/views/kit/workspace.h"

namespace bayesball {

std::string emStartText(int start) {
  if (start == kModelStart) return "model";
  return start == kUniformStart ? "uniform" : std::to_string(start);
}

void EmRun::work() {
  effort.startSlice();
  isDone = task.resume();
}

EmRun& EmRuns::from(int start) {
  for (EmRun& run : runs) {
    if (run.start == start) return run;
  }
  EmOptions options{.prior = prior, .seed = seed, .keptIterations = 2};
  if (start == kUniformStart) options.start = EmStart::Uniform;
  if (start > kUniformStart) {
    options.start = EmStart::Random;
    options.seed = Random(seed).next() + start;
  }
  EmRun& run = runs.emplace_back();
  run.start = start;
  run.task = runEm(network, aligned().data, options, run.trace, run.progress, run.effort);
  return run;
}

Result<std::shared_ptr<EmRuns>> emRunsFor(const ViewContext& context, const DataSource& source,
                                          double prior) {
  const std::shared_ptr<CountedRows> rows = countedRows(context, source);
  if (!rows->alignment) return std::unexpected(rows->alignment.error());
  const std::uint64_t seed = seedOfFit(context, source);
  std::shared_ptr<EmRuns> runs = context.workspace ? context.workspace->kept<EmRuns>() : nullptr;
  if (runs && runs->rows == rows && runs->network.tables == context.model->tables && runs->prior == prior &&
      runs->seed == seed) {
    return runs;
  }
  runs = std::make_shared<EmRuns>(rows, rows->alignment->model, prior, seed);
  runs->network.tables = context.model->tables;
  if (context.workspace) context.workspace->keep(runs);
  return runs;
}

std::uint64_t seedOfFit(const ViewContext& context, const DataSource& source) {
  return source.isSample() ? source.seed : std::max(0, intParam(context.question, "seed", 1));
}

}  // namespace bayesball
