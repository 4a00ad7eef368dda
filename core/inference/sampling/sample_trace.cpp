#include "core/inference/sampling/sample_trace.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>

namespace bayesball {
namespace {

/// P(node | its parents' states). Leaves the node in its first state.
std::span<const double> rowOf(const Network& network, NodeId node, std::vector<int>& states) {
  const Factor& table = *network.tables[node];
  states[node] = 0;
  return std::span(table.values).subspan(cellAt(table, states), table.sizes.back());
}

}  // namespace

int stateAt(std::span<const double> row, double number) {
  const double toPass = number * (1 + 1e-12);
  int chosen = 0;
  double cumulative = 0;
  for (std::size_t state = 0; state < row.size() && cumulative <= toPass; ++state) {
    if (row[state] > 0) chosen = static_cast<int>(state);
    cumulative += row[state];
  }
  return chosen;
}

void RandomNumbers::decide(Draw& draw) {
  draw.isTyped = typedUsed_ < question_->typed.size();
  draw.number = draw.isTyped ? question_->typed[typedUsed_++] : random_.uniform();
  if (question_->lastStateFirst) {
    std::ranges::reverse(draw.row);
    draw.state = static_cast<int>(draw.row.size()) - 1 - stateAt(draw.row, *draw.number);
    std::ranges::reverse(draw.row);
  } else {
    draw.state = stateAt(draw.row, *draw.number);
  }
}

bool RandomNumbers::wantsMore(const SampleTrace& trace) const {
  if (std::ssize(trace.samples) < question_->traced) return true;
  // Where nothing is left to chance, the typed numbers would last for ever.
  if (trace.samples.size() > 1 && typedUsed_ == 0) return false;
  return typedUsed_ < question_->typed.size();
}

TracedSample traceForward(const Network& network, SamplingMethod method, const NodeSet& order,
                          const std::vector<int>& observed, const std::vector<int>& given,
                          RandomNumbers& numbers) {
  TracedSample sample{.states = std::vector(network.size(), kNoState)};
  for (const NodeId node : order) {
    const std::span<const double> row = rowOf(network, node, sample.states);
    Draw& draw = sample.draws.emplace_back();
    draw.node = node;
    draw.row.assign(row.begin(), row.end());
    const bool isFinding = observed[node] != kNoState;
    double factor = 1;
    if (isFinding && method == SamplingMethod::LikelihoodWeighting) {
      draw.state = observed[node];
      factor = row[draw.state];
    } else if (row.size() > 1) {
      draw.isGiven = given[node] != kNoState;
      if (draw.isGiven) {
        draw.state = given[node];
      } else {
        numbers.decide(draw);
      }
      sample.isRejected = isFinding && method == SamplingMethod::Rejection && draw.state != observed[node];
      if (sample.isRejected) factor = 0;
    }
    sample.states[node] = draw.state;
    draw.weight = sample.weight *= factor;
    draw.logWeight = sample.logWeight += std::log(factor);
    if (sample.isRejected) break;
  }
  return sample;
}

void drawRow(const Network& network, const NodeSet& order, Random& random, std::vector<int>& states) {
  for (const NodeId node : order) {
    const std::span<const double> row = rowOf(network, node, states);
    if (row.size() > 1) states[node] = stateAt(row, random.uniform());
  }
}

}  // namespace bayesball
