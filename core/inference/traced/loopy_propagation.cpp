#include "core/inference/traced/loopy_propagation.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/inference/engine/posterior.h"
#include "core/inference/traced/tree_messages.h"

namespace bayesball {
namespace {

/// Round loops, a small number can be squared again and again, until even its logarithm overflows and it is
/// taken for a true 0.
constexpr double kLeastLogarithm = -1e6;

void normaliseLogs(Logs& logs) {
  const double total = reduceLogs(Reduction::Sum, logs);
  for (double& value : logs) {
    if (value != kLogOfZero) value = std::max(value - total, kLeastLogarithm);
  }
}

}  // namespace

LoopyPropagation::LoopyPropagation(const FactorGraph& graph, LoopyOptions options)
    : graph_(&graph), options_(options), values_(unitMessages(graph)), beliefs_(graph.sizes.size()) {
  for (Logs& message : values_) normaliseLogs(message);
  readBeliefs();
}

bool LoopyPropagation::work(std::size_t work) {
  if (next_ == 0) {
    change_ = 0;
    for (const NodeId variable : graph_->variables) sendFromVariable(*graph_, variable, values_);
    for (std::size_t message = 1; message < values_.size(); message += 2) normaliseLogs(values_[message]);
  }
  for (std::size_t done = 0; next_ < values_.size(); next_ += 2) {
    if (done >= work) return false;
    sendFromFactor(static_cast<int>(next_));
    done += costOf(*graph_, static_cast<int>(next_));
  }
  next_ = 0;
  ++rounds_;
  readBeliefs();
  if (outcome_ != Outcome::Running) return true;
  if (change_ < kSettledChange) {
    outcome_ = Outcome::Settled;
  } else if (rounds_ >= options_.mostRounds) {
    outcome_ = Outcome::Unsettled;
  }
  return true;
}

void LoopyPropagation::sendFromFactor(int message) {
  Logs sent = factorMessage(*graph_, message, options_.reduction, values_);
  normaliseLogs(sent);
  const Logs& old = values_[message];
  const double damping = options_.damping;
  for (std::size_t state = 0; state < sent.size(); ++state) {
    // Measured before damping, which would make any message look still.
    change_ = std::max(change_, std::abs(std::exp(sent[state]) - std::exp(old[state])));
    if (damping > 0) sent[state] = (damping * old[state]) + ((1 - damping) * sent[state]);
  }
  if (damping > 0) normaliseLogs(sent);
  values_[message] = std::move(sent);
}

void LoopyPropagation::readBeliefs() {
  for (NodeId node = 0; std::cmp_less(node, beliefs_.size()); ++node) {
    std::vector<double> belief = probabilitiesOf(productAt(*graph_, node, values_));
    if (std::ranges::max(belief) == 0) outcome_ = Outcome::NoMass;
    for (std::size_t state = 0; state < beliefs_[node].size(); ++state)
      change_ = std::max(change_, std::abs(belief[state] - beliefs_[node][state]));
    beliefs_[node] = std::move(belief);
  }
}

Result<Propagated> propagateBeliefs(const Network& network, const Evidence& evidence, LoopyOptions options) {
  const Result<FactorGraph> graph = factorGraphOf(network, evidence);
  if (!graph) return std::unexpected(graph.error());
  if (graph->noNumbers) return std::unexpected(*graph->noNumbers);
  if (!graph->variables.empty()) {
    const Result<MessageTrace> trace = passMessages(network, *graph, graph->variables[0], options.reduction);
    if (trace) {
      Propagated result{.exact = true, .settled = true};
      for (NodeId node = 0; node < network.size(); ++node)
        result.beliefs.push_back(probabilitiesOf(productAt(*graph, node, trace->values)));
      return result;
    }
    if (trace.error().code != ErrorCode::Unsupported) return std::unexpected(trace.error());
  }
  const Result<Posterior> possible = posterior(network, {}, evidence);
  if (!possible && possible.error().code != ErrorCode::TooLarge) return std::unexpected(possible.error());

  using Outcome = LoopyPropagation::Outcome;
  LoopyPropagation loopy(*graph, options);
  while (loopy.outcome() == Outcome::Running) loopy.work(std::numeric_limits<std::size_t>::max());
  if (loopy.outcome() == Outcome::NoMass) return std::unexpected(whyNoMass(network, evidence));
  return Propagated{loopy.beliefs(), false, loopy.outcome() == Outcome::Settled, loopy.rounds()};
}

}  // namespace bayesball
