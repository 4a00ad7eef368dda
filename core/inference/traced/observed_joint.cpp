#include "core/inference/traced/observed_joint.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <string>
#include <utility>

#include "core/graph/c_components.h"
#include "core/inference/engine/ordering.h"
#include "core/inference/engine/posterior.h"
#include "core/inference/traced/elimination.h"
#include "core/inference/traced/joint.h"
#include "core/model/factor_algebra.h"
#include "core/model/intervention.h"
#include "core/model/kernels.h"

namespace bayesball {
namespace {

using PartKind = EstimandPart::Kind;

/// What it costs to handle a table at all, in operations on cells.
constexpr double kTableOverhead = 1500;

Factor one() { return {{}, {}, {1}}; }

}  // namespace

ObservedJoint::ObservedJoint(const Network& network, const NodeSet& exposure, double budget,
                             double engineBudget)
    : network_(&network),
      sizes_(sizesOf(network, allNodes(network))),
      numbered_(maskOf(nodesWithNumbers(network), network.size())),
      mayLackRows_(withDescendants(network.dag, exposure)),
      budget_(budget),
      engineBudget_(engineBudget) {
  NodeSet belowZeros;
  for (NodeId node = 0; node < network.size(); ++node) {
    const NodeSet& children = network.dag.children(node);
    if (network.tables[node] && std::ranges::count(network.tables[node]->values, 0.0) > 0)
      belowZeros.insert(belowZeros.end(), children.begin(), children.end());
  }
  const std::vector<bool> mayBeRuledOut = withDescendants(network.dag, belowZeros);
  for (NodeId node = 0; node < network.size(); ++node)
    mayLackRows_[node] = mayLackRows_[node] && mayBeRuledOut[node];
}

bool ObservedJoint::afford(double largestTable, double work) {
  constexpr double kMostCells = 4e6;
  if (!error_ && (largestTable > kMostCells || work > budget_))
    error_ = fail(ErrorCode::TooLarge, "identification.too-much-work").error();
  if (!error_) budget_ -= work;
  return !error_;
}

Factor ObservedJoint::marginal(const NodeSet& nodes) {
  if (error_) return one();
  double work = 0;
  if (const auto plan = planElimination(*network_, {nodes, {}, {}})) {
    const double tables = static_cast<double>(plan->factors.size()) + (network_->size() / 10.0);
    work = (4 * plan->cost.allCells) + (tables * kTableOverhead);
  }
  Result<Factor> joint = fail(ErrorCode::TooLarge, "identification.too-much-work");
  if (work <= budget_) joint = jointMarginal(*network_, nodes);
  if (joint) {
    budget_ -= work;
  } else if (joint.error().code == ErrorCode::TooLarge &&
             cellCount(sizesOf(*network_, nodes)) <= kMostJointRows) {
    joint = jointByChainRule(*network_, nodes, engineBudget_);
  }
  if (joint) return std::move(*joint);
  if (joint.error().code == ErrorCode::TooLarge) afford(0, budget_ + 1);
  if (!error_) error_ = std::move(joint.error());
  return one();
}

ObservedJoint::TermTable ObservedJoint::tableOf(const EstimandPart& term) {
  const NodeSet scope = unionOf(term.given, term.variables);
  const NodeId node = term.variables.front();
  NodeSet family = familyOf(*network_, node);
  std::erase_if(family, [&](NodeId member) { return network_->variables[member].isFixed(); });
  // An observed node's own table is its conditional in the observed joint, in each row that occurs. A row
  // that never occurs can only be brought about below the exposure, so no other node needs that sum.
  const bool ownTable = numbered_[node] && term.variables.size() == 1 && family.size() == scope.size() &&
                        difference(family, scope).empty();
  TermTable made{.table = ownTable ? reorder(*network_->tables[node], scope) : marginal(scope),
                 .conditions = term.given.size(),
                 .rowLength = static_cast<std::size_t>(cellCount(sizesOf(*network_, term.variables))),
                 .firstGap = gapCount_};
  if (error_ || (ownTable && !mayLackRows_[node])) return made;
  const Factor rows = ownTable ? marginal(term.given) : sumOut(made.table, term.variables);
  for (std::size_t row = 0; !error_ && row < rows.values.size(); ++row) {
    const double weight = rows.values[row];
    if (weight == 0) made.gaps.push_back(row);
    for (double& value : std::span(made.table.values).subspan(row * made.rowLength, made.rowLength))
      value = weight == 0 ? 0 : value / (ownTable ? 1 : weight);
  }
  return made;
}

ObservedJoint::Bounds ObservedJoint::termBounds(const EstimandPart& term, const Evidence& held) {
  // Known by its scope, and by how much of that is the condition.
  NodeSet key = unionOf(term.given, term.variables);
  key.push_back(static_cast<int>(term.given.size()));
  if (!terms_.contains(key)) {
    TermTable made = tableOf(term);
    if (error_) return {};
    gapCount_ += made.gaps.size();
    terms_[key] = std::move(made);
  }
  const TermTable& known = terms_[key];
  if (!afford(0, static_cast<double>(known.table.values.size()) + kTableOverhead)) return {};
  Factor upper = known.table;
  for (std::size_t i = 0; i < known.gaps.size() && known.firstGap + i < openGaps_.value_or(gapCount_); ++i)
    std::ranges::fill(std::span(upper.values).subspan(known.gaps[i] * known.rowLength, known.rowLength), 1);
  return {restrict(known.table, held), restrict(upper, held)};
}

ObservedJoint::Bounds ObservedJoint::multiplied(const std::vector<Bounds>& factors, NodeId summed) {
  if (error_ || factors.empty()) return {one(), one()};
  NodeSet scope;
  std::vector<const Factor*> lower;
  std::vector<const Factor*> upper;
  for (const Bounds& factor : factors) {
    scope = unionOf(std::move(scope), factor.lower.scope);
    lower.push_back(&factor.lower);
    upper.push_back(&factor.upper);
  }
  const double work =
      (cellCount(sizesOf(*network_, scope)) + kTableOverhead) * static_cast<double>(factors.size());
  std::erase(scope, summed);
  if (!afford(cellCount(sizesOf(*network_, scope)), work)) return {};
  Bounds product{reduceProduct(Reduction::Sum, lower, scope), reduceProduct(Reduction::Sum, upper, scope)};
  // Every table on the way is one of probabilities. Without this, gaps could add up until they overflow.
  for (double& value : product.upper.values) value = std::min(value, 1.0);
  return product;
}

ObservedJoint::Bounds ObservedJoint::sumBounds(const EstimandPart& sum, Evidence held) {
  std::erase_if(held, [&](Finding finding) { return contains(sum.variables, finding.variable); });
  std::vector<Bounds> factors;
  std::vector<NodeSet> scopes;
  for (const Estimand& factor : sum.kind == PartKind::Sum ? multiplicands(sum.parts[0]) : sum.parts) {
    factors.push_back(boundsOf(factor, held));
    scopes.push_back(factors.back().lower.scope);
  }
  if (error_ || sum.variables.empty()) return multiplied(factors, kNoNode);
  const Ordering ordering = greedyOrder(scopes, sizes_, sum.variables, Heuristic::WeightedMinFill);
  if (ordering.cost.cells > budget_) afford(0, ordering.cost.cells);

  // Bucket elimination: a factor waits at the first of its variables to be summed, or else at the end.
  const std::size_t last = ordering.order.size();
  std::vector<std::size_t> turn(sizes_.size(), last);
  for (std::size_t i = 0; i < last; ++i) turn[ordering.order[i]] = i;
  std::vector<std::vector<Bounds>> buckets(last + 1);
  const auto file = [&](Bounds factor) {
    std::size_t first = last;
    for (const NodeId node : factor.lower.scope) first = std::min(first, turn[node]);
    buckets[first].push_back(std::move(factor));
  };
  for (Bounds& factor : factors) file(std::move(factor));
  for (std::size_t i = 0; i < last; ++i) file(multiplied(std::exchange(buckets[i], {}), ordering.order[i]));
  return multiplied(buckets[last], kNoNode);
}

ObservedJoint::Bounds ObservedJoint::quotientBounds(const Bounds& above, const Bounds& below) {
  Bounds quotient = multiplied({above, below}, kNoNode);
  if (error_) return quotient;
  const std::vector<std::size_t> tops = agreeingCells(quotient.lower, above.lower);
  const std::vector<std::size_t> bottoms = agreeingCells(quotient.lower, below.lower);
  for (std::size_t cell = 0; cell < tops.size(); ++cell) {
    const double least = below.lower.values[bottoms[cell]];
    const double most = below.upper.values[bottoms[cell]];
    quotient.lower.values[cell] = most > 0 ? above.lower.values[tops[cell]] / most : 0;
    quotient.upper.values[cell] = least > 0 ? std::min(above.upper.values[tops[cell]] / least, 1.0) : 1;
  }
  return quotient;
}

ObservedJoint::Bounds ObservedJoint::boundsOf(const Estimand& estimand, const Evidence& held) {
  if (error_) return {};
  if (estimand->kind == PartKind::Term) return termBounds(*estimand, held);
  if (estimand->kind != PartKind::Quotient) return sumBounds(*estimand, held);
  const Bounds above = boundsOf(estimand->parts[0], held);
  return quotientBounds(above, boundsOf(estimand->parts[1], held));
}

Result<Factor> ObservedJoint::whereBoundsMeet(const Estimand& estimand, const NodeSet& outcome,
                                              const Evidence& held) {
  constexpr double kRounding = 1e-10;
  const Bounds bounds = boundsOf(estimand, held);
  if (error_) return std::unexpected(*std::exchange(error_, std::nullopt));
  Factor answer{outcome, sizesOf(*network_, outcome), {}};
  answer.values.assign(static_cast<std::size_t>(cellCount(answer.sizes)), -1);
  const std::vector<std::size_t> cells = agreeingCells(bounds.lower, answer);
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const double value = bounds.upper.values[cell];
    if (std::abs(value - bounds.lower.values[cell]) <= kRounding * value) answer.values[cells[cell]] = value;
  }
  if (std::ranges::count(answer.values, -1.0) > 0) answer.values.clear();
  return answer;
}

Error ObservedJoint::blameGap(const Estimand& estimand, const NodeSet& outcome, const Evidence& held) {
  // By bisection, the fewest gaps that leave the answer open. The last of them has weight.
  std::size_t low = 0;
  std::size_t high = gapCount_;
  while (low < high) {
    openGaps_ = (low + high) / 2;
    const Result<Factor> answer = whereBoundsMeet(estimand, outcome, held);
    if (!answer) {
      low = high = 0;
    } else if (answer->values.empty()) {
      high = *openGaps_;
    } else {
      low = *openGaps_ + 1;
    }
  }
  openGaps_.reset();
  for (const auto& [key, term] : terms_) {
    if (high <= term.firstGap || high > term.firstGap + term.gaps.size()) continue;
    const std::vector<int> states =
        statesOfCell(term.table.sizes, term.gaps[high - 1 - term.firstGap] * term.rowLength);
    std::string condition;
    for (std::size_t i = 0; i < term.conditions; ++i) {
      const Variable& variable = network_->variables[key[i]];
      condition += (i > 0 ? ", " : "") + variable.name + " = " + variable.states[states[i]];
    }
    return fail(ErrorCode::NotIdentifiable, "identification.never-occurs", {condition}).error();
  }
  return fail(ErrorCode::NotIdentifiable, "identification.positivity").error();
}

Result<Factor> ObservedJoint::evaluate(const Estimand& estimand, const NodeSet& outcome,
                                       const Evidence& held) {
  // The first value of each idle variable nearly always serves, and keeps the tables small.
  Evidence withIdle = held;
  for (const NodeId node : difference(estimand->free, unionOf(variablesOf(held), outcome)))
    withIdle.push_back({node, 0});
  Result<Factor> answer = whereBoundsMeet(estimand, outcome, withIdle);
  if (answer && answer->values.empty() && withIdle.size() > held.size())
    answer = whereBoundsMeet(estimand, outcome, held);
  if (answer && answer->values.empty()) return std::unexpected(blameGap(estimand, outcome, held));
  return answer;
}

}  // namespace bayesball
