// The API's estimates and samples. shell/api/sampling.ts is the other half.
#include <emscripten/bind.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/export/csv.h"
#include "core/inference/sampling/sample_trace.h"
#include "core/inference/sampling/sampler.h"
#include "core/inference/sampling/sampling_question.h"
#include "web/bindings/api.h"
#include "web/bindings/values.h"

namespace bayesball::bindings {
namespace {

using emscripten::val;

/// Well within the longest string that JavaScript engines make.
constexpr std::size_t kMostMegabytes = 300;

val estimate(ApiModel& model, int method, int samples, std::uint32_t seed) {
  const Result<Posed> question = posed(model);
  if (!question) return failure(question.error(), model.language);
  const NodeSet& targets = model.asked.targets;
  Sampler sampler(*question->network,
                  {static_cast<SamplingMethod>(method), targets, *question->evidence, samples, seed});
  while (!sampler.work()) {
  }
  if (sampler.problem()) return failure(*sampler.problem(), model.language);

  const Estimate result = sampler.estimate();
  val object = val::object();
  object.set("numbers",
             numbersOf({result.posterior.evidenceProbability, result.posterior.logEvidenceProbability,
                        question->logScale, result.effectiveSamples, static_cast<double>(result.kept)}));
  object.set("marginals", numbersOf(targets, result.posterior.marginals));
  object.set("errors", numbersOf(targets, result.errors));
  object.set("stuck", arrayOf(result.stuck));
  object.set("slow", arrayOf(result.slow));
  if (!result.stuck.empty())
    object.set("whyStuck", describe(whyStuck(*question->network, result), model.language));
  return object;
}

/// A name as a cell, and then the sign that ends it. Quotes are left off where no reader needs them. A file
/// that begins with a bare ID is not CSV to Excel.
std::string cellOf(const std::string& name, bool endsRow) {
  std::string cell = csvState(name);
  const bool isPlain = cell == '"' + name + '"' && name.find_first_of(" ,;|#'") == std::string::npos &&
                       !name.empty() && !name.starts_with("ID");
  return (isPlain ? name : cell) + (endsRow ? '\n' : ',');
}

/// The bytes of a CSV file, with a column for each target.
val sample(ApiModel& model, double count, std::uint32_t seed) {
  const Result<Posed> question = posed(model);
  if (!question) return failure(question.error(), model.language);
  const Network& network = *question->network;
  const NodeSet& columns = model.asked.targets;
  if (const auto fault = faultInSampling(network, {SamplingMethod::Ancestral, columns}))
    return failure(*fault, model.language);

  std::string text;
  std::vector<std::vector<std::string>> cells(network.size());
  std::size_t longestRow = 0;
  for (const NodeId node : columns) {
    text += cellOf(network.name(node), node == columns.back());
    std::size_t longest = 0;
    for (const std::string& state : network.variables[node].states) {
      cells[node].push_back(cellOf(state, node == columns.back()));
      longest = std::max(longest, cells[node].back().size());
    }
    longestRow += longest;
  }
  // A variable that is no column must be drawn all the same, so it counts as the shortest cell would.
  const NodeSet order = samplingOrder(network);
  const std::size_t mostRows =
      kMostMegabytes * 1'000'000 / (longestRow + (2 * (order.size() - columns.size())));
  if (count > static_cast<double>(mostRows)) {
    return failure(fail(ErrorCode::TooLarge, "api.too-many-rows",
                        {std::to_string(mostRows), std::to_string(kMostMegabytes)})
                       .error(),
                   model.language);
  }

  const auto rows = static_cast<std::size_t>(count);
  text.reserve(text.size() + (rows * longestRow));
  Random random(seed);
  std::vector<int> states(network.size());
  for (std::size_t row = 0; row < rows; ++row) {
    drawRow(network, order, random, states);
    for (const NodeId node : columns) text += cells[node][states[node]];
  }
  return toJsBytes(text);
}

}  // namespace

EMSCRIPTEN_BINDINGS(api_sampling) {
  emscripten::function("apiEstimate", &estimate);
  emscripten::function("apiSample", &sample);
}

}  // namespace bayesball::bindings
