#include "core/inference/sampling/sampler.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <string>
#include <utility>

#include "core/base/strings.h"
#include "core/inference/sampling/sample_source.h"

namespace bayesball {
namespace {

constexpr int kMostVariablesNamed = 8;

/// A network in which the same joint states are possible, and which is often far simpler: a node whose table
/// has no zero can be in any state whatever its parents are, and so needs none.
Network withZerosOnly(const Network& network) {
  Network simple = network;
  if (network.undirected) {
    std::erase_if(simple.potentials, [&](const SharedFactor& potential) {
      // A field with no potential at all has no numbers.
      return potential != network.potentials[0] && std::ranges::count(potential->values, 0.0) == 0;
    });
    return simple;
  }
  simple.dag = Dag(network.size());
  for (NodeId node = 0; node < network.size(); ++node) {
    const SharedFactor& table = network.tables[node];
    if (table && std::ranges::count(table->values, 0.0) == 0) {
      setTable(simple, node, std::vector(network.stateCount(node), 1.0 / network.stateCount(node)));
    } else {
      for (const NodeId parent : network.dag.parents(node)) simple.dag.addEdge(parent, node);
    }
  }
  return simple;
}

/// Why `source` kept no sample. Samples cannot tell impossible evidence from rare evidence, but the zeros of
/// the tables can.
Task findProblem(const Network& network, const SamplingQuestion& question, const SampleSource& source,
                 std::optional<Error>& problem, Effort& effort) {
  const Network simple = withZerosOnly(network);
  Engine engine;
  engine.ask(simple, {}, question.evidence);
  while (!engine.work()) co_await effort.spend(Effort::kSlice);
  const Result<Posterior>& exact = engine.result();
  if (!exact && exact.error().code != ErrorCode::TooLarge) {
    problem = exact.error();
  } else if (source.obstacle()) {
    problem = source.obstacle();
  } else {
    const char* key = exact ? "inference.too-rare" : "inference.rare-or-impossible";
    problem = fail(ErrorCode::TooLarge, key, {std::to_string(question.samples)}).error();
  }
}

std::unique_ptr<SampleSource> sourceFor(const Network& network, const SamplingQuestion& question) {
  return question.method == SamplingMethod::Gibbs ? gibbsSource(network, question)
                                                  : forwardSource(network, question);
}

void finish(Task task, Effort& effort) {
  while (!task.resume()) effort.startSlice();
}

}  // namespace

Message whyStuck(const Network& network, const Estimate& estimate) {
  std::vector<std::string> names = namesOf(network, estimate.stuck);
  if (names.size() > kMostVariablesNamed) {
    names.resize(kMostVariablesNamed);
    names.emplace_back("…");
  }
  return {estimate.isSurelyStuck ? "sampler.stuck" : "sampler.may-be-stuck", {join(names, ", ")}};
}

int nextCheckpoint(int samples) {
  if (samples < 10) return samples + 1;
  std::int64_t unit = 1;
  while (samples >= 100 * unit) unit *= 10;
  std::int64_t next = 0;
  for (const int step : {100, 80, 60, 50, 40, 30, 25, 20, 15, 12}) {
    if (step * unit > samples) next = step * unit;
  }
  return static_cast<int>(std::min<std::int64_t>(next, std::numeric_limits<int>::max()));
}

Result<SampleTrace> traceSamples(const Network& network, const SamplingQuestion& question) {
  if (std::optional<Error> fault = faultInSampling(network, question)) return std::unexpected(*fault);
  SamplingQuestion untallied = question;
  untallied.targets.clear();
  const std::unique_ptr<SampleSource> source = sourceFor(network, untallied);
  Effort effort;
  // The other methods can be followed by hand even where the evidence is impossible.
  if (question.method == SamplingMethod::Gibbs) finish(source->prepare(effort), effort);
  if (source->obstacle()) {
    std::optional<Error> problem;
    finish(findProblem(network, question, *source, problem, effort), effort);
    return std::unexpected(*problem);
  }
  while (source->isTracing()) finish(source->draw(1, effort), effort);
  return std::move(source->trace());
}

Sampler::Sampler(const Network& network, SamplingQuestion question)
    : network_(&network), question_(std::move(question)) {
  if (question_.method == SamplingMethod::Ancestral) question_.evidence.clear();
  // A sample that was chosen, and not drawn, is no evidence of anything.
  if (question_.method != SamplingMethod::Gibbs) question_.start.clear();
  problem_ = faultInSampling(network, question_);
  if (problem_) return;
  source_ = sourceFor(network, question_);
  task_ = run();
}

Sampler::~Sampler() = default;

bool Sampler::work() {
  effort_.startSlice();
  return task_.resume();
}

double Sampler::progress() const { return source_ ? source_->drawn() / (question_.samples + 1.0) : 0; }

Estimate Sampler::estimate() const { return source_ ? source_->estimate() : Estimate(); }

Task Sampler::run() {
  SampleSource& source = *source_;
  co_await source.prepare(effort_);
  // It stops at the checkpoints even if it keeps none, so that keeping them changes no sample.
  while (source.drawn() < question_.samples && !source.obstacle()) {
    const int stop = std::min(nextCheckpoint(source.drawn()), question_.samples);
    while (source.drawn() < stop) co_await source.draw(stop - source.drawn(), effort_);
    if (question_.keepsCheckpoints) checkpoints_.push_back(source.estimate());
  }
  if (source.kept() == 0) co_await findProblem(*network_, question_, source, problem_, effort_);
}

}  // namespace bayesball
