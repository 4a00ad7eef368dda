#include "core/model/defined_tables.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>
#include <utility>

#include "core/base/strings.h"
#include "core/model/edits.h"
#include "core/model/factor_algebra.h"

namespace bayesball {
namespace {

using FormKind = TableForm::Kind;
using Operation = Arithmetic::Operation;

/// What floating-point arithmetic may be off by.
constexpr double kNoise = 1e-12;
/// Nobody works a larger noisy-OR by hand, so its last bits do not matter.
constexpr double kMostExactCells = 1024;

std::vector<double> numbersOf(const TableForm& form, std::span<const double> values) {
  std::vector<double> numbers;
  numbers.reserve(form.numbers.size());
  const double most = form.kind == FormKind::Potential ? std::numeric_limits<double>::max() : 1;
  for (const Arithmetic& number : form.numbers) {
    const double value = valueOf(number, values);
    numbers.push_back(value < -kNoise || value > most + kNoise ? value : std::clamp(value, 0.0, most) + 0.0);
  }
  return numbers;
}

std::optional<TableFault> faultOfRow(const TableForm& form, std::span<const double> numbers,
                                     std::size_t start) {
  double sum = 0;
  int leftOut = 0;
  bool constant = true;
  for (const int entry : std::span(form.entries).subspan(start, form.rowLength())) {
    if (entry == TableForm::kLeftOut) {
      ++leftOut;
      continue;
    }
    sum += numbers[entry];
    constant = constant && form.numbers[entry].isConstant();
  }
  if (constant || std::abs(sum - 1) <= kNoise || (leftOut == 1 && sum < 1)) return std::nullopt;
  return TableFault{leftOut > 1 && sum < 1 ? TableFault::Kind::Missing : TableFault::Kind::Sum, start, 0,
                    sum};
}

/// Calls `visit(states by node)` for each row of the child's table, until it gives false.
template <class Visit>
void forEachRow(const TableForm& form, Visit visit) {
  std::vector<int> states(std::ranges::max(form.scope) + 1);
  for (bool more = true; more && visit(states);) {
    more = false;
    for (std::size_t axis = form.scope.size() - 1; !more && axis-- > 0;) {
      int& state = states[form.scope[axis]];
      state = (state + 1) % form.sizes[axis];
      more = state > 0;
    }
  }
}

/// The child's state with this value, or -1.
int stateWith(const TableForm& form, double value) {
  const std::vector<double>& values = form.child.values;
  const auto found =
      std::ranges::find_if(values, [&](double own) { return std::abs(own - value) <= kNoise; });
  return found == values.end() ? -1 : static_cast<int>(found - values.begin());
}

std::optional<TableFault> faultOfFunction(const TableForm& form) {
  std::optional<TableFault> fault;
  if (isLogical(form.function.kind)) return fault;
  std::size_t cell = 0;
  forEachRow(form, [&](const std::vector<int>& states) {
    const double value = valueOf(form.function, states);
    if (stateWith(form, value) < 0) fault = TableFault{TableFault::Kind::NoState, cell, 0, value};
    cell += form.rowLength();
    return !fault;
  });
  return fault;
}

std::vector<double> functionCells(const TableForm& form) {
  std::vector<double> cells(static_cast<std::size_t>(cellCount(form.sizes)));
  std::size_t start = 0;
  forEachRow(form, [&](const std::vector<int>& states) {
    cells[start + stateWith(form, valueOf(form.function, states))] = 1;
    start += form.rowLength();
    return true;
  });
  return cells;
}

/// P(off | parents) = (1 − leak) ∏ (1 − pᵢ), over the causes that are on.
std::vector<double> noisyOrCells(const TableForm& form, std::span<const double> numbers) {
  const Rounding rounding = cellCount(form.sizes) <= kMostExactCells ? Rounding::AsTyped : Rounding::Floating;
  const std::vector<Function>& causes = form.function.arguments;
  std::vector<double> off = {form.hasLeak() ? calculate(Operation::Subtract, 1, numbers.back()) : 1};
  // Each parent in turn splits every row so far into one for each of its states.
  for (std::size_t axis = 0; axis + 1 < form.scope.size(); ++axis) {
    const auto cause = std::ranges::find(causes, form.scope[axis], &Function::node);
    if (cause == causes.end()) continue;  // A fixed parameter, with its one state.
    const double fails = calculate(Operation::Subtract, 1, numbers[cause - causes.begin()]);
    std::vector<double> rows;
    rows.reserve(off.size() * form.sizes[axis]);
    for (const double before : off) {
      for (int state = 0; state < form.sizes[axis]; ++state)
        rows.push_back(state == cause->on ? calculate(Operation::Multiply, before, fails, rounding) : before);
    }
    off = std::move(rows);
  }
  std::vector<double> cells(2 * off.size());
  for (std::size_t row = 0; row < off.size(); ++row) {
    cells[(2 * row) + form.child.on] = calculate(Operation::Subtract, 1, off[row], rounding);
    cells[(2 * row) + 1 - form.child.on] = off[row];
  }
  return cells;
}

/// Turns each row of `cells` into a distribution, and gives the sums that they had.
std::vector<double> conditionOnRows(std::vector<double>& cells, std::size_t width) {
  std::vector<double> sums;
  for (std::size_t start = 0; start < cells.size(); start += width) {
    const std::span<double> row = std::span(cells).subspan(start, width);
    double sum = 0;
    for (const double cell : row) sum = calculate(Operation::Add, sum, cell);
    for (double& cell : row)
      cell = sum > 0 ? calculate(Operation::Divide, cell, sum) : 1 / static_cast<double>(width);
    sums.push_back(sum);
  }
  return sums;
}

SharedFactor factorOver(const Network& network, const NodeSet& scope, std::vector<double> cells) {
  return std::make_shared<const Factor>(Factor{scope, sizesOf(network, scope), std::move(cells)});
}

/// P(xₙ | x₁ … xₙ₋₁) is the joint over its sum on xₙ; that sum is the joint of the rest; and so on back.
std::vector<SharedFactor> chainRule(const Network& network, const Factor& joint,
                                    std::span<const NodeSet> families) {
  NodeSet order;
  for (const NodeSet& family : families) order.push_back(family.back());
  std::vector<double> cells = reorder(joint, order).values;
  std::vector<SharedFactor> tables(order.size());
  for (std::size_t i = order.size(); i-- > 0;) {
    std::vector<double> sums = conditionOnRows(cells, network.stateCount(order[i]));
    tables[i] = factorOver(network, families[i], std::exchange(cells, std::move(sums)));
  }
  return tables;
}

std::string shortNumber(double value) {
  if (!std::isfinite(value)) return std::isnan(value) ? "NaN" : "∞";
  return roundTripDecimal(std::abs(value) < 1e3 ? std::round(value * 1e12) / 1e12 : value);
}

}  // namespace

std::vector<double> valuesOf(std::span<const Parameter> parameters) {
  std::vector<double> values;
  for (const Parameter& parameter : parameters) values.push_back(parameter.value);
  return values;
}

std::optional<TableFault> faultOf(const TableForm& form, std::span<const double> values) {
  if (form.kind == FormKind::Function) return faultOfFunction(form);
  std::vector<double> numbers;
  for (const Arithmetic& number : form.numbers) {
    const double value = valueOf(number, values, Rounding::Floating);
    const bool bounded =
        form.kind == FormKind::NoisyOr || (form.kind != FormKind::Potential && !number.isConstant());
    if (!std::isfinite(value) || value < -kNoise || (bounded && value > 1 + kNoise))
      return TableFault{TableFault::Kind::NotANumber, 0, static_cast<int>(numbers.size()), value};
    numbers.push_back(value);
  }
  if (form.kind == FormKind::Potential) return std::nullopt;
  for (std::size_t start = 0; start < form.entries.size(); start += form.rowLength()) {
    if (const std::optional<TableFault> fault = faultOfRow(form, numbers, start)) return fault;
  }
  return std::nullopt;
}

Error errorOf(const Network& network, const TableForm& form, const TableFault& fault,
              std::span<const Parameter> parameters) {
  const bool ofNumber = fault.kind == TableFault::Kind::NotANumber;
  std::vector<int> entries = {fault.number};
  if (!ofNumber && form.hasCells()) {
    const auto row = std::span(form.entries).subspan(fault.cell, form.rowLength());
    entries.assign(row.begin(), row.end());
  }
  std::vector<std::string> values;
  for (int i = 0; i < std::ssize(parameters) && !form.numbers.empty(); ++i) {
    if (std::ranges::any_of(entries, [&](int entry) { return entry >= 0 && form.numbers[entry].uses(i); }))
      values.push_back(parameters[i].name + " = " + parameters[i].written);
  }
  std::string subject = ofNumber ? form.numbers[fault.number].text
                        : form.kind == FormKind::Joint
                            ? "P(" + join(namesOf(network, form.scope), ", ") + ")"
                            : rowName(network, form.scope, fault.cell / form.rowLength());
  std::string key = "definitions.row-sum";
  if (fault.kind == TableFault::Kind::Missing) key = "definitions.row-missing";
  if (fault.kind == TableFault::Kind::NoState) key = "definitions.no-such-state";
  if (ofNumber) key = form.kind == FormKind::Potential ? "definitions.bad-weight" : "definitions.bad-number";
  if (ofNumber && values.empty()) key = "definitions.bad-constant";
  return fail(ErrorCode::InvalidModel, key,
              {std::move(subject), shortNumber(fault.value),
               values.empty() ? network.name(form.scope.back()) : join(values, ", ")})
      .error();
}

std::vector<double> cellsOf(const TableForm& form, std::span<const double> values) {
  const std::vector<double> numbers = numbersOf(form, values);
  std::vector<double> cells;
  cells.reserve(form.entries.size());
  for (std::size_t start = 0; start < form.entries.size(); start += form.rowLength()) {
    const std::span<const int> row = std::span(form.entries).subspan(start, form.rowLength());
    const auto leftOut = std::ranges::count(row, TableForm::kLeftOut);
    double rest = 1;
    for (const int entry : row) {
      if (leftOut > 0 && entry >= 0) rest = calculate(Operation::Subtract, rest, numbers[entry]);
    }
    if (form.kind == FormKind::Potential || (leftOut > 1 && rest > kNoise))
      rest = std::numeric_limits<double>::quiet_NaN();
    if (rest < 0 || (leftOut > 1 && rest <= kNoise)) rest = 0;
    for (const int entry : row) cells.push_back(entry >= 0 ? numbers[entry] : rest);
  }
  return cells;
}

std::vector<SharedFactor> factorsOf(const Network& network, const TableForm& form,
                                    std::span<const NodeSet> scopes, std::span<const double> values) {
  std::vector<double> cells = form.kind == FormKind::Function  ? functionCells(form)
                              : form.kind == FormKind::NoisyOr ? noisyOrCells(form, numbersOf(form, values))
                                                               : cellsOf(form, values);
  if (form.kind == FormKind::Joint)
    return chainRule(network, {form.scope, form.sizes, std::move(cells)}, scopes);
  if (form.kind == FormKind::Table) normaliseRows(cells, form.sizes.back());
  return {factorOver(network, scopes.front(), std::move(cells))};
}

std::string rowName(const Network& network, const NodeSet& family, std::size_t row) {
  const NodeSet parents(family.begin(), family.end() - 1);
  const std::vector<int> states = statesOfCell(sizesOf(network, parents), row);
  std::vector<std::string> findings = namesOf(network, parents);
  for (std::size_t i = 0; i < parents.size(); ++i)
    findings[i] += " = " + network.variables[parents[i]].states[states[i]];
  return "P(" + network.name(family.back()) + (parents.empty() ? "" : " | ") + join(findings, ", ") + ")";
}

}  // namespace bayesball
