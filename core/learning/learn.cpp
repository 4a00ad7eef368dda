#include "core/learning/learn.h"

#include <algorithm>
#include <string>
#include <utility>

#include "core/learning/fitting.h"

namespace bayesball {
namespace {

/// Of a search that compares scores, and so had only `rows` of the data, with the weight `cases`.
Result<LearnedGraph> scoredGraph(const Dataset& data, const Dag& dag, std::size_t rows, double cases) {
  const DataColumn& emptiest = data.columns[emptiestColumn(data)];
  const std::vector<std::string> gaps{std::to_string(rows), std::to_string(data.rowCount),
                                      emptiest.variable.name, std::to_string(emptiest.missing)};
  if (rows == 0) return fail(ErrorCode::InvalidQuestion, "learn.no-complete-row", gaps);
  if (cases <= 0) return fail(ErrorCode::InvalidQuestion, "learn.no-weight");
  LearnedGraph graph{dag, patternOf(dag)};
  if (rows < data.rowCount) graph.warnings.push_back({"learn.complete-rows", gaps});
  if (!data.weights.empty() && cases <= 1) graph.warnings.push_back({"learn.light-weights"});
  return graph;
}

LearnedGraph testedGraph(const Dataset& data, const PcTrace& trace) {
  PatternMember member = memberOf(trace.pattern);
  LearnedGraph graph{std::move(member.dag), trace.pattern};
  const auto warnIf = [&](bool happened, const char* key, int count) {
    if (happened) graph.warnings.push_back({key, {std::to_string(count)}});
  };
  warnIf(!isComplete(data), "learn.rows-by-test", 0);
  warnIf(trace.capped, "learn.capped", static_cast<int>(trace.rounds.size()) - 1);
  warnIf(trace.untestable > 0, "learn.untestable", trace.untestable);
  const auto vacuous = static_cast<int>(std::ranges::count_if(trace.removals, &IndependenceTest::vacuous));
  warnIf(vacuous > 0, "learn.vacuous", vacuous);
  warnIf(trace.conflicts > 0, "learn.conflicts", trace.conflicts);
  warnIf(!member.exact, "learn.no-member", 0);
  return graph;
}

}  // namespace

Result<void> checkLearnable(const Dataset& data, const LearnOptions& options) {
  if (data.size() == 0 || data.rowCount == 0) return fail(ErrorCode::InvalidQuestion, "learn.empty");
  if (options.method != LearnMethod::Pc) return {};
  if (data.size() > kMostPcColumns) {
    return fail(ErrorCode::TooLarge, "learn.many-columns",
                {std::to_string(kMostPcColumns), std::to_string(data.size())});
  }
  if (options.level > 0 && options.level < 1) return {};
  return fail(ErrorCode::InvalidQuestion, "learn.bad-level");
}

NodeId emptiestColumn(const Dataset& data) {
  return static_cast<NodeId>(std::ranges::max_element(data.columns, {}, &DataColumn::missing) -
                             data.columns.begin());
}

GraphSearch::GraphSearch(std::shared_ptr<const Dataset> data, LearnOptions options)
    : data_(std::move(data)), options_(options) {
  switch (options.method) {
    case LearnMethod::HillClimbing:
      climber_.emplace(*data_, ClimbOptions{.runnersUp = options.runnersUp});
      break;
    case LearnMethod::Pc:
      pc_.emplace(*data_, PcOptions{.level = options.level});
      break;
    case LearnMethod::ChowLiu:
      treeFinder_.emplace(*data_);
      break;
  }
}

bool GraphSearch::work() {
  if (!done_) done_ = climber_ ? climber_->work() : pc_ ? pc_->work() : treeFinder_->work();
  return done_;
}

double GraphSearch::progress() const {
  return climber_ ? climber_->progress() : pc_ ? pc_->progress() : treeFinder_->progress();
}

bool GraphSearch::isOf(const Dataset& data, const LearnOptions& options) const {
  return data_.get() == &data && options_ == options;
}

Result<LearnedGraph> GraphSearch::result() const {
  if (pc_) return testedGraph(*data_, pcTrace());
  if (climber_) return scoredGraph(*data_, climb().dag, climb().rows, climb().cases);
  return scoredGraph(*data_, tree().dag, tree().rows, tree().cases);
}

Result<Learned> learn(const Dataset& data, const LearnOptions& options) {
  if (Result<void> checked = checkLearnable(data, options); !checked) return std::unexpected(checked.error());
  GraphSearch search(std::make_shared<const Dataset>(data), options);
  while (!search.work()) {
  }
  Result<LearnedGraph> graph = search.result();
  if (!graph) return std::unexpected(std::move(graph.error()));

  Network network = networkOfColumns(data);
  network.dag = std::move(graph->dag);
  for (Variable& variable : network.variables) variable.position.reset();
  Result<FittedNetwork> fit = fitNetwork(network, data);
  if (!fit) return std::unexpected(std::move(fit.error()));
  for (Message& warning : fit->warnings) graph->warnings.push_back(std::move(warning));
  return Learned{std::move(fit->network), graph->pattern.arrows.edges(), graph->pattern.lines.edges(),
                 std::move(graph->warnings)};
}

}  // namespace bayesball
