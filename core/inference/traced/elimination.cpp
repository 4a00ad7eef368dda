#include "core/inference/traced/elimination.h"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <utility>

#include "core/base/sort.h"
#include "core/inference/engine/ordering.h"
#include "core/inference/traced/cliques.h"
#include "core/model/random_tables.h"

// The plan: everything that follows from scopes. The numbers are in elimination_values.cpp.
namespace bayesball {
namespace {

using Kind = EliminationStep::Kind;
using Stage = EliminationStep::Stage;
using Origin = TracedFactor::Origin;

constexpr int kNever = std::numeric_limits<int>::max();
/// In the scopes of all the factors together, which grow with the square of the widest.
constexpr std::size_t kMostMentions = 4'000'000;

class Planner {
 public:
  Planner(const Network& network, EliminationQuery query)
      : network_(&network),
        factorsOver_(network.size()),
        observed_(network.size()),
        toSumOut_(network.size()) {
    trace_.query = std::move(query);
    for (const Finding& finding : trace_.query.evidence) observed_[finding.variable] = true;
    for (NodeId node = 0; node < network.size(); ++node) {
      sizes_.push_back(assumedStateCount(network, node));
      toSumOut_[node] = !observed_[node] && !isFixed(node);
    }
    for (const NodeId node : trace_.query.targets) toSumOut_[node] = false;
  }

  Result<EliminationTrace> plan(const std::vector<NodeSet>& potentials) && {
    writeFullSum(potentials);
    dropBarren();
    restrictToEvidence();
    const GroupedOrder asked = std::exchange(trace_.query.order, {});
    if (trace_.query.writtenOut) {
      writeOut();
    } else {
      eliminateInOrder(asked);
    }
    if (trace_.query.reduction == Reduction::Max) {
      reduction_ = Reduction::Max;
      toSumOut_ = maskOf(trace_.query.targets, network_->size());
      eliminateInOrder(asked);
    }
    if (tooLarge()) return fail(ErrorCode::TooLarge, "inference.too-wide");
    multiplyAndNormalise();
    return std::move(trace_);
  }

 private:
  bool isFixed(NodeId node) const { return network_->variables[node].isFixed(); }
  bool tooLarge() const { return mentionCount_ > kMostMentions; }
  int currentStep() const { return static_cast<int>(trace_.steps.size()) - 1; }
  const NodeSet& scopeOf(int factor) const { return trace_.factors[factor].table.scope; }

  void beginStep(Kind kind, NodeSet variables, std::vector<int> inputs) {
    trace_.steps.push_back({kind, std::move(variables), std::move(inputs), {}, trace_.cost.multiplications});
    trace_.steps.back().reduction = reduction_;
  }

  void consume(int factor) {
    trace_.factors[factor].usedAt = currentStep();
    --liveFactors_;
  }

  /// An output of the current step. Returns its index.
  int addFactor(Origin origin, int source, NodeSet scope, std::vector<int> inputs) {
    const int index = static_cast<int>(trace_.factors.size());
    std::erase_if(scope, [&](NodeId node) { return isFixed(node); });
    TracedFactor factor{.origin = origin,
                        .source = source,
                        .inputs = std::move(inputs),
                        .madeAt = currentStep(),
                        .usedAt = kNever,
                        .table = {.scope = std::move(scope)},
                        .reduction = origin == Origin::Sum ? reduction_ : Reduction::Sum};
    for (const NodeId node : factor.table.scope) {
      factor.table.sizes.push_back(sizes_[node]);
      factorsOver_[node].push_back(index);
    }
    mentionCount_ += factor.table.scope.size();
    if (!factor.inputs.empty()) trace_.cost.allCells += cellCount(factor.table.sizes);
    trace_.factors.push_back(std::move(factor));
    trace_.steps.back().outputs.push_back(index);
    ++liveFactors_;
    return index;
  }

  void noteSize(int factor) {
    const double cells = cellCount(trace_.factors[factor].table.sizes);
    if (cells <= trace_.cost.largestCells) return;
    trace_.cost.largestCells = cells;
    trace_.cost.largestScope = static_cast<int>(scopeOf(factor).size());
  }

  void writeFullSum(const std::vector<NodeSet>& potentials) {
    beginStep(Kind::FullSum, setOf(toSumOut_), {});
    for (int i = 0; i < std::ssize(potentials); ++i) addFactor(Origin::Potential, i, potentials[i], {});
    for (const NodeId node : network_->undirected ? NodeSet() : topologicalOrder(network_->dag)) {
      if (!isFixed(node)) addFactor(Origin::Table, node, familyOf(*network_, node), {});
    }
    for (const NodeId node : variablesOf(trace_.query.likelihoods))
      addFactor(Origin::Likelihood, node, {node}, {});
    NodeSet unobserved = trace_.steps.back().variables;
    unobserved.insert(unobserved.end(), trace_.query.targets.begin(), trace_.query.targets.end());
    const double cells = assumedCellCount(*network_, unobserved);
    trace_.bruteForce = {.multiplications = liveFactors_ > 1 ? cells * (liveFactors_ - 1) : 0,
                         .largestCells = cells,
                         .largestScope = static_cast<int>(unobserved.size()),
                         .widestResult = static_cast<int>(trace_.query.targets.size()),
                         .allCells = cells};
  }

  void dropBarren() {
    if (!trace_.query.prune) return;
    NodeSet kept = unionOf(setOf(observed_), variablesOf(trace_.query.likelihoods));
    kept.insert(kept.end(), trace_.query.targets.begin(), trace_.query.targets.end());
    for (const NodeSet& group : trace_.query.order) kept.insert(kept.end(), group.begin(), group.end());
    trace_.barren = barrenNodes(*network_, kept);
    if (trace_.barren.empty()) return;
    std::vector<int> tableOf(network_->size());
    for (const int factor : trace_.steps.front().outputs) tableOf[trace_.factors[factor].source] = factor;
    beginStep(Kind::DropBarren, trace_.barren, {});
    for (const NodeId node : trace_.barren) {
      toSumOut_[node] = false;
      trace_.steps.back().inputs.push_back(tableOf[node]);
      consume(tableOf[node]);
    }
  }

  /// The remaining factors that mention any of `nodes`, oldest first.
  std::vector<int> mentioning(const NodeSet& nodes) const {
    std::vector<int> found;
    for (const NodeId node : nodes) {
      for (const int factor : factorsOver_[node]) {
        if (trace_.factors[factor].usedAt == kNever) found.push_back(factor);
      }
    }
    return distinct(std::move(found));
  }

  static std::vector<int> distinct(std::vector<int> items) {
    heapSort(items);
    items.erase(std::ranges::unique(items).begin(), items.end());
    return items;
  }

  void restrictToEvidence() {
    const std::vector<int> inputs = mentioning(setOf(observed_));
    if (inputs.empty()) return;
    beginStep(Kind::Restrict, setOf(observed_), inputs);
    for (const int input : inputs) {
      NodeSet scope = scopeOf(input);
      std::erase_if(scope, [&](NodeId node) { return observed_[node]; });
      consume(input);
      addFactor(Origin::Restricted, trace_.factors[input].source, std::move(scope), {input});
    }
  }

  int multiplyAll(const NodeSet& group, const std::vector<int>& inputs) {
    if (inputs.size() == 1) return inputs.front();
    beginStep(Kind::Multiply, group, inputs);
    NodeSet scope;
    for (const int input : inputs) {
      scope.insert(scope.end(), scopeOf(input).begin(), scopeOf(input).end());
      consume(input);
    }
    const int product = addFactor(Origin::Product, ++products_, distinct(std::move(scope)), inputs);
    if (!inputs.empty()) {
      trace_.cost.multiplications +=
          cellCount(trace_.factors[product].table.sizes) * static_cast<double>(inputs.size() - 1);
    }
    trace_.steps.back().multiplications = trace_.cost.multiplications;
    return product;
  }

  /// One step of the algorithm: multiply the factors that mention the group, and sum it out of the product.
  void sumOutGroup(const NodeSet& group, bool last) {
    if (tooLarge()) return;
    const bool plainProduct = (last && trace_.query.order.empty()) || reduction_ == Reduction::Max;
    trace_.query.order.push_back(group);

    // The factors within a group weigh its joint states, which is how a sum over several variables is laid
    // out by hand. A single group stays the plain brute-force product.
    const NodeSet members = distinct(group);
    const auto inGroup = [&](NodeId node) { return std::ranges::binary_search(members, node); };
    std::vector<int> weights;
    std::vector<int> others;
    for (const int input : mentioning(group))
      (std::ranges::all_of(scopeOf(input), inGroup) ? weights : others).push_back(input);
    std::vector<int> inputs = weights;
    inputs.insert(inputs.end(), others.begin(), others.end());
    // The last sum, if it takes in every factor, has nothing to be pushed past.
    if (!last || std::ssize(inputs) < liveFactors_) beginStep(Kind::PushSum, group, inputs);
    if (group.size() > 1 && !plainProduct && weights.size() > 1 && !others.empty()) {
      inputs = others;
      inputs.insert(inputs.begin(), multiplyAll(group, weights));
    }

    sumOut(group, multiplyAll(group, inputs));
  }

  int sumOut(const NodeSet& group, int product) {
    noteSize(product);
    beginStep(Kind::SumOut, group, {product});
    const NodeSet members = distinct(group);
    NodeSet scope = scopeOf(product);
    std::erase_if(scope, [&](NodeId node) { return std::ranges::binary_search(members, node); });
    trace_.cost.widestResult = std::max(trace_.cost.widestResult, static_cast<int>(scope.size()));
    consume(product);
    return addFactor(Origin::Sum, ++sums_, std::move(scope), {product});
  }

  /// The whole sum at once. Two of its terms are alike if they read the same rows of the factors that mention
  /// a target, so collecting them sums out the variables that those factors lack.
  void writeOut() {
    const NodeSet summed = setOf(toSumOut_);
    if (summed.empty()) return;
    const auto call = [&](Stage stage) { trace_.steps.back().stage = stage; };
    std::vector<int> open = mentioning(trace_.query.targets);
    std::vector<int> known = remainingFactors(trace_, currentStep());
    std::erase_if(known, [&](int factor) { return contains(open, factor); });
    NodeSet collected;
    NodeSet shared;
    for (const NodeId node : summed) {
      const auto mentions = [&](int factor) { return contains(scopeOf(factor), node); };
      (std::ranges::any_of(open, mentions) ? shared : collected).push_back(node);
    }

    if (known.size() > 1) {
      known = {multiplyAll(summed, known)};
      noteSize(known[0]);
    } else {
      beginStep(Kind::PushSum, summed, known.empty() ? open : known);
    }
    call(Stage::Terms);
    if (!collected.empty()) {
      known = {sumOut(collected, known[0])};
      call(Stage::Collect);
    }
    open.insert(open.begin(), known.begin(), known.end());
    const int product = multiplyAll(shared, open);
    if (open.size() > 1) call(Stage::Choose);
    if (!shared.empty()) {
      sumOut(shared, product);
      call(Stage::Add);
    }
    trace_.query.order = {collected, shared};
    std::erase(trace_.query.order, NodeSet());
  }

  /// The groups that were asked for, and then the other variables one by one, in min-fill order.
  void eliminateInOrder(const GroupedOrder& order) {
    auto left = std::ranges::count(toSumOut_, true);
    for (const NodeSet& asked : order) {
      NodeSet group;
      for (const NodeId node : asked) {
        if (toSumOut_[node]) group.push_back(node);
        toSumOut_[node] = false;
      }
      left -= std::ssize(group);
      if (!group.empty()) sumOutGroup(group, left == 0);
    }
    if (left == 0 || tooLarge()) return;
    std::vector<NodeSet> scopes;
    for (const int factor : remainingFactors(trace_, currentStep())) scopes.push_back(scopeOf(factor));
    for (const NodeId node : greedyOrder(scopes, sizes_, setOf(toSumOut_)).order)
      sumOutGroup({node}, --left == 0);
  }

  void multiplyAndNormalise() {
    trace_.answer = multiplyAll({}, remainingFactors(trace_, currentStep()));
    noteSize(trace_.answer);
    if (reduction_ == Reduction::Max) return beginStep(Kind::Answer, {}, {trace_.answer});
    // Without evidence, the marginal of a Bayesian network sums to 1 already.
    const bool restricted = std::ranges::count(trace_.steps, Kind::Restrict, &EliminationStep::kind) > 0;
    if (!trace_.query.targets.empty() &&
        (network_->undirected || restricted || !trace_.query.likelihoods.empty())) {
      const int mass = trace_.answer;
      beginStep(Kind::Normalise, trace_.query.targets, {mass});
      trace_.total = addFactor(Origin::Sum, ++sums_, {}, {mass});
      consume(mass);
      consume(trace_.total);
      trace_.answer = addFactor(Origin::Quotient, 0, scopeOf(mass), {mass, trace_.total});
    }
    beginStep(Kind::Answer, trace_.query.targets, {trace_.answer});
  }

  const Network* network_;
  EliminationTrace trace_;
  std::vector<int> sizes_;
  std::vector<std::vector<int>> factorsOver_;  ///< By node: every factor that ever had it in its scope.
  std::vector<bool> observed_;
  std::vector<bool> toSumOut_;
  Reduction reduction_ = Reduction::Sum;  ///< Of the steps that are being planned.
  std::size_t mentionCount_ = 0;
  int liveFactors_ = 0;  ///< Made, and not yet consumed.
  int products_ = 0;
  int sums_ = 0;
};

}  // namespace

NodeSet barrenNodes(const Network& network, const NodeSet& kept) {
  if (network.undirected) return {};
  const std::vector<bool> needed = withAncestors(network.dag, kept);
  NodeSet barren = topologicalOrder(network.dag);
  std::erase_if(barren, [&](NodeId node) { return needed[node] || network.variables[node].isFixed(); });
  std::ranges::reverse(barren);
  return barren;
}

Result<EliminationTrace> planElimination(const Network& network, EliminationQuery query) {
  const std::vector<bool> asked = maskOf(query.targets, network.size());
  for (const NodeId node : query.targets) {
    if (network.variables[node].isFixed())
      return fail(ErrorCode::InvalidQuestion, "elimination.fixed-target", {network.name(node)});
  }
  for (const Finding& finding : query.evidence) {
    if (asked[finding.variable])
      return fail(ErrorCode::InvalidQuestion, "elimination.observed-target",
                  {network.name(finding.variable)});
  }
  const auto potentials = network.undirected ? potentialScopes(network) : std::vector<NodeSet>();
  if (!potentials) return std::unexpected(potentials.error());
  return Planner(network, std::move(query)).plan(*potentials);
}

std::vector<int> remainingFactors(const EliminationTrace& trace, int step) {
  std::vector<int> remaining;
  for (int i = 0; i < std::ssize(trace.factors); ++i) {
    if (trace.factors[i].madeAt <= step && trace.factors[i].usedAt > step) remaining.push_back(i);
  }
  return remaining;
}

}  // namespace bayesball
