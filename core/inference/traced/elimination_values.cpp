#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <utility>

#include "core/inference/engine/most_probable.h"
#include "core/inference/engine/posterior.h"
#include "core/inference/traced/elimination.h"
#include "core/model/factor_algebra.h"

// The numbers of a planned elimination. A table that a student sees is never rescaled, so a cell that would
// leave the range of a double keeps its own power of ten instead.
namespace bayesball {
namespace {

using Origin = TracedFactor::Origin;

constexpr int kPowerStep = 100;
constexpr double kScale = 1e100;

int powerAt(const TracedFactor& factor, std::size_t cell) {
  return factor.powers.empty() ? 0 : factor.powers[cell];
}

/// Brings every value within a factor `kScale` of 1, so that no product of two can underflow.
void carryPowers(TracedFactor& factor) {
  std::vector<double>& values = factor.table.values;
  for (std::size_t cell = 0; cell < values.size(); ++cell) {
    double& value = values[cell];
    int power = value == 0 ? 0 : powerAt(factor, cell);
    for (; value > kScale || (power < 0 && value > 1); power += kPowerStep) value /= kScale;
    for (; value != 0 && (value < 1 / kScale || (power > 0 && value < 1)); power -= kPowerStep)
      value *= kScale;
    if (power != 0) factor.powers.resize(values.size());
    if (!factor.powers.empty()) factor.powers[cell] = power;
  }
}

void multiplyInto(TracedFactor& product, const TracedFactor& input) {
  product.table = multiply(product.table, input.table);
  if (!input.powers.empty()) {
    const std::vector<std::size_t> cells = agreeingCells(product.table, input.table);
    product.powers.resize(cells.size());
    for (std::size_t cell = 0; cell < cells.size(); ++cell) product.powers[cell] += input.powers[cells[cell]];
  }
  carryPowers(product);
}

void sumInto(TracedFactor& sum, const TracedFactor& input) {
  Factor addends = input.table;
  if (!input.powers.empty()) {
    // As in log-sum-exp: each sum takes the largest power among its addends, and they are scaled to that.
    const std::vector<std::size_t> cells = agreeingCells(addends, sum.table);
    sum.powers.assign(static_cast<std::size_t>(cellCount(sum.table.sizes)), std::numeric_limits<int>::min());
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (addends.values[i] != 0) sum.powers[cells[i]] = std::max(sum.powers[cells[i]], input.powers[i]);
    }
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (addends.values[i] != 0) addends.values[i] *= std::pow(10.0, input.powers[i] - sum.powers[cells[i]]);
    }
  }
  NodeSet summed = addends.scope;
  std::erase_if(summed, [&](NodeId node) { return contains(sum.table.scope, node); });
  sum.table = eliminate(sum.reduction, addends, summed);
}

/// The model's own numbers. Dropping a fixed parameter from a scope moves no cell, as it has one state.
std::vector<double> modelValues(const Network& network, const TracedFactor& factor) {
  if (factor.origin == Origin::Table) return network.tables[factor.source]->values;
  if (factor.source < std::ssize(network.potentials)) return network.potentials[factor.source]->values;
  return std::vector(static_cast<std::size_t>(cellCount(factor.table.sizes)), 1.0);
}

void computeDecimals(EliminationTrace& trace, TracedFactor& factor, const Network& network) {
  const auto input = [&](int i) -> const TracedFactor& { return trace.factors[factor.inputs[i]]; };
  switch (factor.origin) {
    case Origin::Table:
    case Origin::Potential:
      factor.table.values = modelValues(network, factor);
      break;
    case Origin::Likelihood:
      factor.table.values = findLikelihood(trace.query.likelihoods, factor.source)->weights;
      break;
    case Origin::Restricted:
      factor.table = restrict({input(0).table.scope, input(0).table.sizes, modelValues(network, input(0))},
                              trace.query.evidence);
      break;
    case Origin::Product:
      factor.table.values.assign(static_cast<std::size_t>(cellCount(factor.table.sizes)), 1);
      for (const int index : factor.inputs) multiplyInto(factor, trace.factors[index]);
      break;
    case Origin::Sum:
      sumInto(factor, input(0));
      break;
    case Origin::Quotient:
      factor.table = input(0).table;
      for (std::size_t cell = 0; cell < factor.table.values.size(); ++cell) {
        factor.table.values[cell] /= input(1).table.values[0];
        factor.powers.push_back(powerAt(input(0), cell) - powerAt(input(1), 0));
      }
      break;
  }
  carryPowers(factor);
}

std::optional<Rational> exactCell(const EliminationTrace& trace, TracedCell at) {
  const TracedFactor& factor = trace.factors[at.factor];
  if (factor.inputs.empty()) {
    return powerAt(factor, at.cell) == 0 ? exactValue(factor.table.values[at.cell]) : std::nullopt;
  }
  if (factor.reduction == Reduction::Max)
    return trace.factors[factor.inputs[0]].fractions[winnersOf(trace, at)[0].cell];
  std::optional<Rational> value;
  for (const TracedCell source : sourcesOf(trace, at)) {
    const Rational next = trace.factors[source.factor].fractions[source.cell];
    if (!value) {
      value = next;
    } else if (factor.origin == Origin::Product) {
      value = multiply(*value, next);
    } else {
      value = factor.origin == Origin::Sum ? add(*value, next) : divide(*value, next);
    }
    if (!value) break;
  }
  return value;
}

bool computeFractions(EliminationTrace& trace) {
  for (int index = 0; index < std::ssize(trace.factors); ++index) {
    TracedFactor& factor = trace.factors[index];
    // A barren table is never read, so an awkward number in it costs only that table its fractions.
    const bool barren = factor.usedAt < std::ssize(trace.steps) &&
                        trace.steps[factor.usedAt].kind == EliminationStep::Kind::DropBarren;
    for (std::size_t cell = 0; cell < factor.table.values.size(); ++cell) {
      const std::optional<Rational> value = exactCell(trace, {index, cell});
      if (!value && !barren) return false;
      if (!value) {
        factor.fractions.clear();
        break;
      }
      factor.fractions.push_back(*value);
    }
  }
  return true;
}

std::optional<Error> missingNumbers(const EliminationTrace& trace, const Network& network) {
  if (network.undirected) {
    if (hasNumbers(network)) return std::nullopt;
    return fail(ErrorCode::InvalidModel, "elimination.no-potentials").error();
  }
  const std::vector<bool> barren = maskOf(trace.barren, network.size());
  for (const TracedFactor& factor : trace.factors) {
    if (factor.origin != Origin::Table || barren[factor.source] || network.tables[factor.source]) continue;
    Error error =
        fail(ErrorCode::InvalidModel, "elimination.no-table", {network.name(factor.source)}).error();
    error.nodes = {factor.source};
    return error;
  }
  return std::nullopt;
}

std::string wholeText(double count) {
  if (count < 1e15) return std::to_string(std::llround(count));
  return "> 10^" + std::to_string(static_cast<int>(std::ceil(std::log10(std::min(count, 1e308)))) - 1);
}

std::optional<Error> excessSize(const EliminationTrace& trace, double mostCells) {
  const EliminationCost& cost = trace.cost;
  if (cost.largestCells > mostCells) {
    return fail(ErrorCode::TooLarge, "elimination.factor-too-large",
                {std::to_string(cost.largestScope), wholeText(cost.largestCells), wholeText(mostCells)})
        .error();
  }
  const double work = std::max(cost.allCells, cost.multiplications);
  if (work <= 10 * mostCells) return std::nullopt;
  return fail(ErrorCode::TooLarge, "elimination.too-much-work", {wholeText(work), wholeText(10 * mostCells)})
      .error();
}

}  // namespace

std::optional<Error> evaluate(EliminationTrace& trace, const Network& network, EvaluationOptions options) {
  if (auto error = missingNumbers(trace, network)) return error;
  if (auto error = excessSize(trace, options.mostCells)) return error;
  const int mass = trace.total < 0 ? trace.answer : trace.total;
  for (int index = 0; index < std::ssize(trace.factors); ++index) {
    TracedFactor& factor = trace.factors[index];
    if (factor.origin == Origin::Table && !network.tables[factor.source]) continue;
    computeDecimals(trace, factor, network);
    if (index != mass || totalOf(factor.table) > 0) continue;
    const WithReports whole = withReports(network, trace.query.likelihoods, trace.query.evidence);
    const Evidence conflict = conflictingFindings(whole.network, whole.evidence);
    if (conflict.empty()) return fail(ErrorCode::InvalidModel, "elimination.zero-everywhere").error();
    return inModelTerms(whole, impossibleEvidence(whole.network, conflict));
  }
  trace.evaluated = true;
  trace.exact = options.fractions && computeFractions(trace);
  return std::nullopt;
}

Result<EliminationTrace> eliminate(const Network& network, EliminationQuery query,
                                   EvaluationOptions options) {
  Result<EliminationTrace> trace = planElimination(network, std::move(query));
  if (!trace) return trace;
  if (auto error = evaluate(*trace, network, options)) return std::unexpected(std::move(*error));
  return trace;
}

Result<Factor> jointMarginal(const Network& network, const NodeSet& targets, const Evidence& evidence) {
  // A fixed parameter has one state, so it may stand among the targets without moving a cell.
  NodeSet random = targets;
  std::erase_if(random, [&](NodeId node) { return network.variables[node].isFixed(); });
  Result<EliminationTrace> trace = eliminate(network, {random, evidence, {}});
  if (!trace) return std::unexpected(trace.error());
  if (random.empty()) return Factor{targets, std::vector(targets.size(), 1), {1}};
  TracedFactor& answer = trace->factors[trace->answer];
  for (std::size_t cell = 0; cell < answer.powers.size(); ++cell) {
    answer.table.values[cell] *= std::pow(10.0, answer.powers[cell]);
  }
  return Factor{targets, sizesOf(network, targets), reorder(answer.table, random).values};
}

Quantity quantityAt(const EliminationTrace& trace, TracedCell at) {
  const TracedFactor& factor = trace.factors[at.factor];
  Quantity quantity{factor.table.values[at.cell], powerAt(factor, at.cell), std::nullopt};
  if (trace.exact && !factor.fractions.empty()) quantity.exact = factor.fractions[at.cell];
  return quantity;
}

std::vector<TracedCell> sourcesOf(const EliminationTrace& trace, TracedCell at) {
  const TracedFactor& factor = trace.factors[at.factor];
  const std::vector<int> states = statesOfCell(factor.table.sizes, at.cell);
  const Evidence& evidence = trace.query.evidence;
  std::vector<TracedCell> sources;
  for (const int input : factor.inputs) {
    // Each variable of the input is held by this cell, or observed, or runs over all its states.
    const Factor& table = trace.factors[input].table;
    std::vector<std::size_t> cells{0};
    for (std::size_t axis = 0; axis < table.scope.size(); ++axis) {
      const auto held = std::ranges::find(factor.table.scope, table.scope[axis]);
      int first = 0;
      int count = 1;
      if (held != factor.table.scope.end()) {
        first = states[held - factor.table.scope.begin()];
      } else if (factor.origin == Origin::Restricted) {
        first = std::ranges::find(evidence, table.scope[axis], &Finding::variable)->state;
      } else {
        count = table.sizes[axis];
      }
      for (const std::size_t cell : std::exchange(cells, {})) {
        for (int state = first; state < first + count; ++state)
          cells.push_back((cell * table.sizes[axis]) + state);
      }
    }
    for (const std::size_t cell : cells) sources.push_back({input, cell});
  }
  return sources;
}

bool attains(const Quantity& value, const Quantity& greatest) {
  if (value.value == 0 || greatest.value == 0) return greatest.value == 0;
  return value.value * std::pow(10.0, value.power - greatest.power) >= greatest.value * (1 - kTieTolerance);
}

std::vector<TracedCell> winnersOf(const EliminationTrace& trace, TracedCell at) {
  const auto decimalAt = [&](TracedCell cell) {
    const TracedFactor& factor = trace.factors[cell.factor];
    return Quantity{factor.table.values[cell.cell], powerAt(factor, cell.cell), std::nullopt};
  };
  std::vector<TracedCell> winners;
  for (const TracedCell source : sourcesOf(trace, at)) {
    if (attains(decimalAt(source), decimalAt(at))) winners.push_back(source);
  }
  return winners;
}

}  // namespace bayesball
