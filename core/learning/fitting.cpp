#include "core/learning/fitting.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string_view>
#include <utility>

#include "core/base/strings.h"
#include "core/learning/alignment.h"
#include "core/learning/counts.h"
#include "core/learning/em.h"
#include "core/model/edits.h"
#include "core/model/own_table.h"
#include "core/model/question.h"

namespace bayesball {
namespace {

/// The model's text has no labelled rows in a longer table, and so no place for their comments.
constexpr std::size_t kMostRemarkedCells = 10'000;
constexpr std::size_t kMostRowRemarks = 20'000;
constexpr std::size_t kMostNamedTables = 8;

std::unexpected<Error> unfittable(ErrorCode code, std::string_view key, const Network& model, NodeId node,
                                  std::string more = {}) {
  std::unexpected<Error> refusal = fail(code, key, {model.name(node), std::move(more)});
  refusal.error().nodes = {node};
  return refusal;
}

/// Whoever made the graph keeps the credit for that, however often its tables are fitted.
std::string fittedCredit(const std::string& source) {
  const std::string fitted = "Tables fitted to data";
  if (source.starts_with(fitted)) return source;
  return source.empty() ? fitted : fitted + "; graph: " + source;
}

/// Nobody can tell which words about the whole model, its tables or its question were true only of its
/// numbers.
void forgetOldNumbers(Network& network) {
  using Part = CommentSubject::Part;
  const bool hadNumbers = network.definitions || !factorsOf(network).empty();
  std::erase_if(network.comments, [&](const Comment& comment) {
    const Part part = comment.subject.part;
    return hadNumbers && part != Part::Variable && part != Part::Edge && part != Part::Korean &&
           part != Part::KoreanTitle;
  });
  network.definitions = nullptr;
  network.source = fittedCredit(network.source);
}

Evidence parentsInRow(const Network& network, NodeId node, std::size_t row) {
  const NodeSet& parents = network.dag.parents(node);
  Evidence labels;
  for (const int state : statesOfCell(sizesOf(network, parents), row))
    labels.push_back({parents[labels.size()], state});
  return labels;
}

void remarkOnEmptyRows(FittedNetwork& fit, const FitOptions& options) {
  Network& network = fit.network;
  std::size_t remarks = 0;
  for (NodeId node = 0; node < network.size(); ++node) {
    const std::vector<std::uint32_t>& rows = fit.rowsWithoutData[node];
    if (rows.empty()) continue;
    const std::size_t cells = fit.counts[node].size();
    const CommentSubject table{CommentSubject::Part::Table, {node}};
    if (cells > kMostRemarkedCells || remarks + rows.size() > kMostRowRemarks) {
      const std::string share =
          std::to_string(rows.size()) + " / " + std::to_string(cells / network.stateCount(node));
      network.comments.push_back(
          {"# " + options.longTableRemark + ": " + share, Comment::Place::Above, table});
      continue;
    }
    remarks += rows.size();
    for (const std::uint32_t row : rows) {
      network.comments.push_back({"# " + options.noDataRemark, Comment::Place::After, table});
      network.comments.back().subject.row = parentsInRow(network, node, row);
    }
  }
}

void warnOfEmptyRows(FittedNetwork& fit, double prior) {
  const Network& network = fit.network;
  std::size_t rows = 0;
  std::vector<std::string> tables;
  std::string first;
  for (NodeId node = 0; node < network.size(); ++node) {
    if (fit.rowsWithoutData[node].empty()) continue;
    if (rows == 0) {
      const Evidence given = parentsInRow(network, node, fit.rowsWithoutData[node].front());
      first = network.name(node) + (given.empty() ? "" : " | " + writeEvidence(network, given));
    }
    rows += fit.rowsWithoutData[node].size();
    if (tables.size() <= kMostNamedTables)
      tables.push_back(tables.size() < kMostNamedTables ? network.name(node) : "…");
  }
  if (rows == 0) return;
  const std::string key = rows == 1 ? "fitting.empty-row" : "fitting.empty-rows";
  fit.warnings.push_back(
      {prior > 0 ? key + "-prior" : key, {first, std::to_string(rows), join(tables, ", ")}});
}

/// `alignTo` knows a table's data by their address, which a copy has lost.
const Dataset* originalOf(const Dataset& data, const OwnTable* table) {
  const bool copied =
      table != nullptr && table->data && table->data->weights == data.weights &&
      std::ranges::equal(table->data->columns, data.columns, {}, &DataColumn::cells, &DataColumn::cells);
  return copied ? table->data.get() : &data;
}

}  // namespace

Result<void> checkFittable(const Network& model) {
  if (model.size() == 0) return fail(ErrorCode::InvalidModel, "fitting.empty");
  if (model.undirected) return fail(ErrorCode::Unsupported, "fitting.field");
  if (!model.plates.empty()) return fail(ErrorCode::Unsupported, "fitting.plates");
  for (NodeId node = 0; node < model.size(); ++node) {
    const Variable& variable = model.variables[node];
    if (variable.takesStates()) continue;
    return unfittable(ErrorCode::Unsupported,
                      variable.isSelected() ? "fitting.selected" : "fitting.continuous", model, node);
  }
  return {};
}

Result<void> checkFamilySizes(const Network& network) {
  double total = 0;
  for (NodeId node = 0; node < network.size(); ++node) {
    const double cells = cellCount(sizesOf(network, familyOf(network, node)));
    if (cells > kMostFamilyCells)
      return unfittable(ErrorCode::TooLarge, "fitting.large-family", network, node,
                        std::to_string(kMostFamilyCells));
    total += cells;
  }
  if (total > kMostFittedCells)
    return fail(ErrorCode::TooLarge, "fitting.large-tables", {std::to_string(kMostFittedCells)});
  return {};
}

Result<Alignment> alignForFitting(const Network& model, const Dataset& data, const OwnTable* table) {
  if (const Result<void> sort = checkFittable(model); !sort) return std::unexpected(sort.error());
  Result<Alignment> aligned = alignTo(model, *originalOf(data, table), table);
  if (!aligned) return aligned;
  if (const Result<void> size = checkFamilySizes(aligned->model); !size) return std::unexpected(size.error());
  return aligned;
}

Task countFamilies(const Dag& dag, const Dataset& data, FamilyCounts& counts, Effort& effort) {
  for (NodeId node = 0; node < data.size(); ++node) {
    NodeSet family = dag.parents(node);
    family.push_back(node);
    std::vector<double> counted;
    co_await countRowsInSlices(data, family, counted, effort);
    counts.push_back(std::move(counted));
  }
}

FamilyCounts countFamilies(const Dag& dag, const Dataset& data) {
  FamilyCounts counts;
  Effort effort;
  Task task = countFamilies(dag, data, counts, effort);
  while (!task.resume()) effort.startSlice();
  return counts;
}

std::vector<double> tableFromCounts(std::vector<double> counts, int states, double prior) {
  for (double& count : counts) count += prior;
  normaliseRows(counts, states);
  return counts;
}

std::vector<std::uint32_t> rowsWithoutData(const std::vector<double>& counts, int states) {
  std::vector<std::uint32_t> rows;
  std::uint32_t row = 0;
  for (auto first = counts.begin(); first != counts.end(); first += states, ++row) {
    if (std::accumulate(first, first + states, 0.0) == 0) rows.push_back(row);
  }
  return rows;
}

double logLikelihoodOfCounts(const std::vector<double>& counts, const std::vector<double>& table) {
  double sum = 0;
  for (std::size_t cell = 0; cell < counts.size(); ++cell) {
    if (counts[cell] > 0) sum += counts[cell] * std::log(table[cell]);
  }
  return sum;
}

FittedNetwork fitFromCounts(Network network, FamilyCounts counts, const FitOptions& options) {
  forgetOldNumbers(network);
  FittedNetwork fit{std::move(network), std::move(counts)};
  for (NodeId node = 0; node < fit.network.size(); ++node) {
    const std::vector<double>& counted = fit.counts[node];
    const int states = fit.network.stateCount(node);
    std::vector<double> table = tableFromCounts(counted, states, options.prior);
    fit.familyLogLikelihoods.push_back(logLikelihoodOfCounts(counted, table));
    fit.logLikelihood += fit.familyLogLikelihoods.back();
    // A fixed parameter's table is not learned.
    fit.rowsWithoutData.push_back(fit.network.variables[node].isFixed() ? std::vector<std::uint32_t>()
                                                                        : rowsWithoutData(counted, states));
    setTable(fit.network, node, std::move(table));
  }
  remarkOnEmptyRows(fit, options);
  warnOfEmptyRows(fit, options.prior);
  return fit;
}

Fitting::Fitting(Network model, Dataset data, FitOptions options)
    : task_(run(std::move(model), std::move(data), std::move(options))) {}

bool Fitting::work() {
  effort_.startSlice();
  const bool done = task_.resume();
  if (done) progress_ = 1;
  return done;
}

double Fitting::progress() const { return progress_; }

Task Fitting::run(Network model, Dataset data, FitOptions options) {
  if (std::isnan(options.prior) || options.prior < 0 || options.prior > kMostPrior) {
    result_ = fail(ErrorCode::InvalidQuestion, "fitting.bad-prior");
    co_return;
  }
  Result<Alignment> aligned = alignForFitting(model, data, options.table.get());
  if (!aligned) {
    result_ = std::unexpected(std::move(aligned.error()));
    co_return;
  }
  const Network& network = aligned->model;
  std::vector<Message> warnings = std::move(aligned->notes);
  if (isComplete(aligned->data)) {
    FamilyCounts counts;
    Task counting = countFamilies(network.dag, aligned->data, counts, effort_);
    while (!counting.resume()) {
      progress_ = static_cast<double>(counts.size()) / network.size();
      co_await effort_.spend(0);
    }
    result_ = fitFromCounts(network, std::move(counts), options);
  } else {
    const EmOptions settings{
        .prior = options.prior, .seed = options.seed, .mostIterations = options.mostIterations};
    Result<EmTrace> trace;
    co_await runEm(network, aligned->data, settings, trace, progress_, effort_);
    if (!trace) {
      result_ = std::unexpected(std::move(trace.error()));
      co_return;
    }
    result_ = fitFromCounts(network, trace->last.counts, options);
    result_->logLikelihood = trace->logLikelihoods.back();
    result_->byEm = true;
    result_->iterations = trace->iterations();
    for (Message& warning : emWarnings(network, aligned->data, *trace))
      warnings.push_back(std::move(warning));
  }
  result_->warnings.insert(result_->warnings.begin(), warnings.begin(), warnings.end());
}

Result<FittedNetwork> fitNetwork(const Network& model, const Dataset& data, const FitOptions& options) {
  Fitting fitting(model, data, options);
  while (!fitting.work()) {
  }
  return std::move(fitting.result());
}

}  // namespace bayesball
