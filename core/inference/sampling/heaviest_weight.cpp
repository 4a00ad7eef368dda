#include "core/inference/sampling/heaviest_weight.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <utility>
#include <vector>

#include "core/inference/sampling/sampling_question.h"
#include "core/model/logarithms.h"

namespace bayesball {
namespace {

constexpr double kLogOfZero = -std::numeric_limits<double>::infinity();
constexpr std::size_t kEffortOfWeighing = 30;

/// Factors that are multiplied and rid of one variable together.
struct MiniBucket {
  NodeSet scope;  ///< Without that variable.
  std::vector<Factor> factors;
};

/// Bounds ln E[wᵏ] = ln Σ ∏ P(x | parents) ∏ P(finding | parents)ᵏ, by eliminating children before their
/// parents. Where a variable's factors are too large to multiply, those that fit are summed with its table,
/// and the others give up their largest value over it. All factors here hold logarithms.
class MomentBound {
 public:
  MomentBound(const Network& network, const Evidence& evidence, double mostCells, Effort& effort)
      : network_(&network),
        evidence_(&evidence),
        mostCells_(mostCells),
        effort_(&effort),
        order_(topologicalOrder(network.dag)),
        place_(network.size()),
        observed_(network.size()),
        states_(network.size()),
        buckets_(network.size()) {
    for (int place = 0; place < network.size(); ++place) place_[order_[place]] = place;
    for (const auto [node, state] : evidence) {
      observed_[node] = true;
      states_[node] = state;
    }
  }

  Task compute(double power) {
    logBound_ = 0;
    for (const Finding finding : *evidence_) co_await addLikelihood(finding.variable, power);
    for (int place = network_->size() - 1; place >= 0; --place) {
      const NodeId node = order_[place];
      if (buckets_[node].empty()) continue;
      const std::vector<MiniBucket> miniBuckets = partitionBucket(node);
      for (std::size_t i = 0; i < miniBuckets.size(); ++i) co_await eliminate(node, miniBuckets[i], i == 0);
    }
  }

  double logBound() const { return logBound_; }

 private:
  NodeSet hiddenParents(NodeId node) const {
    NodeSet parents = network_->dag.parents(node);
    std::erase_if(parents, [&](NodeId parent) -> bool { return observed_[parent]; });
    return parents;
  }

  /// P(node | parents), in the states at hand.
  double logEntry(NodeId node) const {
    const Factor& table = *network_->tables[node];
    return std::log(table.values[cellAt(table, states_)]);
  }

  /// Moves the states of `scope` on to the next cell. After the last, they are all 0 again.
  bool advance(const NodeSet& scope) {
    for (auto node = scope.rbegin(); node != scope.rend(); ++node) {
      if (++states_[*node] < network_->stateCount(*node)) return true;
      states_[*node] = 0;
    }
    return false;
  }

  /// In the bucket of its variable that is eliminated first. A mere number is a factor of the bound.
  void putInBucket(Factor factor) {
    if (factor.scope.empty()) {
      logBound_ += factor.values[0];
      return;
    }
    const NodeId last = std::ranges::max(factor.scope, {}, [&](NodeId node) { return place_[node]; });
    buckets_[last].push_back(std::move(factor));
  }

  /// P(finding | parents)ᵏ, as a factor over the hidden parents.
  Task addLikelihood(NodeId node, double power) {
    Factor likelihood{.scope = hiddenParents(node)};
    likelihood.sizes = sizesOf(*network_, likelihood.scope);
    do {
      likelihood.values.push_back(power * logEntry(node));
      co_await effort_->spend(kEffortOfWeighing);
    } while (advance(likelihood.scope));
    putInBucket(std::move(likelihood));
  }

  /// Moves the factor in, unless their joint scope is larger than either's own and passes the limit on cells.
  /// So an empty mini-bucket takes any factor.
  bool tryToAdd(MiniBucket& miniBucket, Factor& factor, NodeId eliminated) const {
    NodeSet scope = miniBucket.scope;
    for (const NodeId node : factor.scope) {
      if (node != eliminated && !contains(scope, node)) scope.push_back(node);
    }
    const bool grows = scope.size() > std::max(miniBucket.scope.size(), factor.scope.size() - 1);
    if (grows && cellCount(sizesOf(*network_, scope)) * network_->stateCount(eliminated) > mostCells_)
      return false;
    miniBucket.scope = std::move(scope);
    miniBucket.factors.push_back(std::move(factor));
    return true;
  }

  /// The first mini-bucket is the one that is summed with the node's table. A factor tries that one, then the
  /// newest, and then starts another.
  std::vector<MiniBucket> partitionBucket(NodeId node) {
    std::vector<MiniBucket> miniBuckets(1);
    miniBuckets[0].scope = hiddenParents(node);
    for (Factor& factor : std::exchange(buckets_[node], {})) {
      if (tryToAdd(miniBuckets.front(), factor, node) || tryToAdd(miniBuckets.back(), factor, node)) continue;
      tryToAdd(miniBuckets.emplace_back(), factor, node);
    }
    return miniBuckets;
  }

  /// Σₓ P(x | parents) f(x) g(x) ≤ (Σₓ P(x | parents) f(x)) · maxₓ g(x). `withTable` chooses the sum, and
  /// otherwise it is the maximum.
  Task eliminate(NodeId node, const MiniBucket& miniBucket, bool withTable) {
    if (miniBucket.factors.empty()) co_return;  // Every row of the node's table sums to 1.
    Factor message{miniBucket.scope, sizesOf(*network_, miniBucket.scope), {}};
    do {
      double result = kLogOfZero;
      for (int state = 0; state < network_->stateCount(node); ++state) {
        states_[node] = state;
        double product = 0;
        for (const Factor& factor : miniBucket.factors) product += factor.values[cellAt(factor, states_)];
        result = withTable ? addLogarithms(result, product + logEntry(node)) : std::max(result, product);
      }
      states_[node] = 0;
      message.values.push_back(result);
      co_await effort_->spend(kEffortOfWeighing * (miniBucket.factors.size() + 1) *
                              network_->stateCount(node));
    } while (advance(message.scope));
    putInBucket(std::move(message));
  }

  const Network* network_;
  const Evidence* evidence_;
  double mostCells_;
  Effort* effort_;
  NodeSet order_;           ///< Parents first.
  std::vector<int> place_;  ///< By node: where it is in `order_`.
  std::vector<bool> observed_;
  std::vector<int> states_;
  std::vector<std::vector<Factor>> buckets_;  ///< By node: the factors whose last variable it is.
  double logBound_ = 0;
};

/// Over the states of its parents that are not observed.
double largestLikelihood(const Factor& table, const std::vector<int>& observed) {
  double largest = 0;
  const int stateCount = table.sizes.back();
  // The node is the last axis, so this steps down the column of its observed state.
  for (std::size_t cell = observed[table.scope.back()]; cell < table.values.size(); cell += stateCount) {
    if (table.values[cell] <= largest) continue;
    const std::vector<int> states = statesOfCell(table.sizes, cell);
    const auto agrees = [&](NodeId node, int state) { return observed[node] < 0 || observed[node] == state; };
    if (std::ranges::equal(table.scope, states, agrees)) largest = table.values[cell];
  }
  return largest;
}

}  // namespace

Task HeaviestWeight::compute(const Network& network, const Evidence& evidence, int samples, Effort& effort) {
  const std::vector<int> observed = statesByNode(network, evidence);
  for (const Finding finding : evidence) {
    const Factor& table = *network.tables[finding.variable];
    logLargest_ += std::log(largestLikelihood(table, observed));
    co_await effort.spend(table.values.size());
  }
  if (evidence.empty()) co_return;

  // Mini-buckets grow with the samples, which keeps the cost of the bound in step with theirs.
  const double mostCells = std::clamp(samples / 4.0, 64.0, 65536.0);
  MomentBound moment(network, evidence, mostCells, effort);
  for (const double power : kPowers) {
    co_await moment.compute(power);
    logMoments_.push_back(moment.logBound());
  }
}

double HeaviestWeight::logBound(int samples) const {
  double least = logLargest_;
  for (std::size_t i = 0; i < logMoments_.size(); ++i)
    least = std::min(least, (std::log(samples) + logMoments_[i]) / kPowers[i]);
  return least;
}

}  // namespace bayesball
