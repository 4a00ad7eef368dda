#include "core/views/inference/most_probable_work.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace bayesball {
namespace {

/// The logarithm of the product of all the tables or potentials, where every variable has a state.
double logWeight(const Network& network, const Evidence& findings) {
  std::vector<int> states(network.size());
  for (const auto [node, state] : findings) states[node] = state;
  double sum = 0;
  for (const SharedFactor& factor : factorsOf(network))
    sum += std::log(factor->values[cellAt(*factor, states)]);
  return sum;
}

}  // namespace

std::vector<int> bestStates(const std::vector<double>& marginal) {
  const double greatest = std::ranges::max(marginal);
  std::vector<int> best;
  for (int state = 0; state < std::ssize(marginal); ++state) {
    if (marginal[state] >= greatest * (1 - kTieTolerance)) best.push_back(state);
  }
  return best;
}

ExplanationWork::ExplanationWork(std::shared_ptr<const Network> model, NodeSet targets, Evidence evidence,
                                 bool sums, bool maximises, std::shared_ptr<Workspace> workspace)
    : found_{std::move(model), std::move(targets), std::move(evidence)},
      sums_(sums),
      workspace_(std::move(workspace)) {
  const auto kept = workspace_ ? workspace_->kept<EngineFindings>() : nullptr;
  if (kept && kept->model == found_.model && kept->targets == found_.targets &&
      kept->evidence == found_.evidence && kept->best.has_value() == maximises) {
    found_ = *kept;
    stage_ = Stage::Done;
    return;
  }
  if (maximises) {
    maximiser_.ask(*found_.model, sums_ ? found_.targets : NodeSet(), found_.evidence);
  } else {
    askMarginals();
  }
  for (int slice = 0; slice < kSlicesAtOnce; ++slice) work();
}

std::optional<double> ExplanationWork::progress() const {
  if (stage_ == Stage::Done) return std::nullopt;
  if (stage_ == Stage::Maximum) return 0.5 * maximiser_.progress();
  return stage_ == Stage::Marginals ? 0.5 + (0.4 * engine_.progress()) : 0.9 + (0.1 * engine_.progress());
}

void ExplanationWork::askMarginals() {
  stage_ = Stage::Marginals;
  maximiser_ = Maximiser();  // Its tables may be large.
  engine_.ask(*found_.model, found_.targets, found_.evidence);
}

void ExplanationWork::takeMarginals(const Posterior& posterior) {
  found_.alone = posterior;
  for (const NodeId node : found_.targets)
    found_.ownStates.push_back({node, bestStates(posterior.marginals[node])[0]});
  Evidence both = found_.ownStates;
  both.insert(both.end(), found_.evidence.begin(), found_.evidence.end());
  if (sums_) {
    stage_ = Stage::OwnStates;
    return engine_.ask(*found_.model, {}, both);
  }
  found_.logOwn = logWeight(*found_.model, both) - posterior.logPartition - posterior.logEvidenceProbability;
  finish(true);
}

void ExplanationWork::work() {
  if (stage_ == Stage::Maximum) {
    if (!maximiser_.work()) return;
    found_.best = maximiser_.result();
    return *found_.best ? askMarginals() : finish(true);
  }
  if (stage_ == Stage::Done || !engine_.work()) return;
  const Result<Posterior>& result = engine_.result();
  if (stage_ == Stage::Marginals) return result ? takeMarginals(*result) : finish(true);
  if (result) {
    found_.logOwn = result->logEvidenceProbability - found_.alone->logEvidenceProbability;
  } else if (result.error().code == ErrorCode::ImpossibleEvidence) {
    found_.logOwn = -std::numeric_limits<double>::infinity();
  } else {
    found_.alone.reset();
  }
  finish(true);
}

void ExplanationWork::cancel() {
  if (stage_ == Stage::Done) return;
  if (stage_ == Stage::Maximum) found_.best = fail(ErrorCode::TooLarge, "most-probable.cancelled");
  found_.alone.reset();
  finish(false);
}

void ExplanationWork::finish(bool keep) {
  stage_ = Stage::Done;
  maximiser_ = Maximiser();
  engine_ = Engine();
  if (keep && workspace_) workspace_->keep(std::make_shared<EngineFindings>(found_));
}

}  // namespace bayesball
