#include "core/inference/traced/markov_chain.h"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <utility>

namespace bayesball {
namespace {

/// The fewest steps from `start` to each state, or −1 where none lead.
std::vector<int> distancesFrom(const std::vector<std::vector<int>>& successors, int start) {
  std::vector<int> distances(successors.size(), -1);
  distances[start] = 0;
  std::vector<int> queue{start};
  for (std::size_t i = 0; i < queue.size() && queue.size() < successors.size(); ++i) {
    for (const int to : successors[queue[i]]) {
      if (distances[to] >= 0) continue;
      distances[to] = distances[queue[i]] + 1;
      queue.push_back(to);
    }
  }
  return distances;
}

std::vector<ClosedClass> closedClasses(const MarkovChain& chain) {
  std::vector<std::vector<int>> successors(chain.size());
  for (int from = 0; from < chain.size(); ++from) {
    for (int to = 0; to < chain.size(); ++to) {
      if (chain.transition[from][to] > 0) successors[from].push_back(to);
    }
  }
  std::vector<std::vector<int>> distances(chain.size());
  for (int from = 0; from < chain.size(); ++from) distances[from] = distancesFrom(successors, from);

  std::vector<ClosedClass> classes;
  for (int first = 0; first < chain.size(); ++first) {
    const std::vector<int>& distance = distances[first];
    ClosedClass found{.period = 0};
    bool closed = true;
    for (int state = 0; state < chain.size(); ++state) {
      if (distance[state] < 0) continue;
      found.states.push_back(state);
      closed = closed && distances[state][first] >= 0;
    }
    if (!closed || found.states.front() != first) continue;
    // Two ways to one state differ in length by a multiple of the period.
    for (const int from : found.states) {
      for (const int to : successors[from])
        found.period = std::gcd(found.period, distance[from] + 1 - distance[to]);
    }
    classes.push_back(std::move(found));
  }
  return classes;
}

}  // namespace

ByState predict(const MarkovChain& chain, const ByState& belief) {
  ByState next(belief.size());
  for (int from = 0; from < chain.size(); ++from) {
    const double weight = belief[from];
    const double* row = chain.transition[from].data();
    for (int to = 0; to < chain.size(); ++to) next[to] += weight * row[to];
  }
  return next;
}

LongRun longRun(const MarkovChain& chain) {
  LongRun run{closedClasses(chain), ByState(chain.size())};
  std::vector<bool> kept(chain.size());
  for (const ClosedClass& closed : run.classes) kept[closed.states.front()] = true;

  // Take the states out from the last, but for the first of each class. What went into a state goes on to
  // wherever it would leave for. The prior is one more row, and ends up as the classes' shares.
  std::vector<ByState> rows = chain.transition;
  rows.push_back(chain.prior);
  ByState leaving(chain.size());
  for (int state = chain.size() - 1; state >= 0; --state) {
    if (kept[state]) continue;
    ByState onward(chain.size());
    for (int to = 0; to < chain.size(); ++to) onward[to] = to < state || kept[to] ? rows[state][to] : 0;
    for (const double part : onward) leaving[state] += part;
    // It is 0 only if a product of tiny probabilities has underflowed.
    leaving[state] = std::max(leaving[state], 1e-300);
    for (int from = 0; from <= chain.size(); ++from) {
      if (from >= state && from < chain.size()) continue;
      const double through = rows[from][state] / leaving[state];
      for (int to = 0; through > 0 && to < chain.size(); ++to) rows[from][to] += through * onward[to];
    }
  }

  // Put them back in turn: what flows into a state equals what leaves it.
  for (ClosedClass& closed : run.classes) {
    ByState& stationary = closed.stationary = ByState(chain.size());
    stationary[closed.states.front()] = 1;
    for (const int state : closed.states) {
      if (kept[state]) continue;
      for (int from = 0; from < state; ++from)
        stationary[state] += stationary[from] * rows[from][state] / leaving[state];
      const double total = 1 + stationary[state];
      for (double& part : stationary) part /= total;
    }
    closed.share = rows.back()[closed.states.front()];
    for (const int state : closed.states) run.average[state] = closed.share * stationary[state];
  }
  return run;
}

}  // namespace bayesball
