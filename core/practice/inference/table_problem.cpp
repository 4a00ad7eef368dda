#include "core/practice/inference/table_problem.h"

#include <cmath>
#include <cstddef>
#include <string>
#include <utility>

#include "core/formats/probability.h"
#include "core/inference/traced/elimination.h"
#include "core/model/question.h"
#include "core/scene/numbers.h"

namespace bayesball {
namespace {

constexpr int kShownDigits = 6;
constexpr std::size_t kMostProductsShown = 12;

}  // namespace

bool toldApart(double a, double b) { return std::abs(a - b) > 0.0051234567; }

double sumOfProducts(const Network& network, Mask tables, const Evidence& fixed, Mask summed,
                     std::vector<double>* entries) {
  const int size = network.size();
  std::vector<int> states(size);
  for (const Finding& finding : fixed) {
    if (!has(summed, finding.variable)) states[finding.variable] = finding.state;
  }
  double sum = 0;
  for (NodeId turning = 0; turning >= 0;) {
    double product = 1;
    for (NodeId node = 0; node < size; ++node) {
      if (!has(tables, node)) continue;
      const Factor& table = *network.tables[node];
      const double entry = table.values[cellAt(table, states)];
      product *= entry;
      if (entries != nullptr) entries->push_back(entry);
    }
    sum += product;
    for (turning = size - 1; turning >= 0; --turning) {
      if (!has(summed, turning)) continue;
      if (++states[turning] < network.stateCount(turning)) break;
      states[turning] = 0;
    }
  }
  return sum;
}

Evidence drawStates(const Network& network, Mask nodes, Random& random) {
  Evidence findings;
  for (const NodeId node : nodesOf(nodes)) findings.push_back({node, random.below(network.stateCount(node))});
  return findings;
}

std::optional<Error> TableProblem::refusal(const Answer& answer) const {
  const std::optional<double> number = parseProbability(answer.number);
  if (!number) return fail(ErrorCode::InvalidQuestion, "practice.needs-number").error();
  if (*number > 1 + kTolerance && exercise.form == AnswerForm::Number)
    return fail(ErrorCode::InvalidQuestion, "practice.above-one").error();
  return std::nullopt;
}

bool TableProblem::isNear(std::string_view typed, double value) {
  const std::optional<double> number = parseProbability(typed);
  return number && std::abs(*number - value) <= kTolerance + 1e-12;
}

bool TableProblem::isRoundedTooFar(std::string_view typed, double value) {
  const double number = parseProbability(typed).value_or(0);
  return number > 0 && std::abs(100 * number - std::round(100 * value)) < 1e-9;
}

Block TableProblem::allTables() const {
  Tables tables;
  for (NodeId node = 0; node < graph.size; ++node) {
    const Factor& own = *network.tables[node];
    const NodeSet& parents = network.dag.parents(node);
    const int states = network.stateCount(node);
    std::vector<Cell> header;
    for (const NodeId parent : parents) header.push_back(textCell(name(parent)));
    for (int state = 0; state < states; ++state)
      header.push_back(textCell(narrator.findings({{node, state}})));
    std::vector<std::vector<Cell>> rows;
    for (std::size_t cell = 0; cell < own.values.size(); cell += states) {
      std::vector<Cell>& row = rows.emplace_back();
      const std::vector<int> at = statesOfCell(own.sizes, cell);
      for (std::size_t i = 0; i < parents.size(); ++i)
        row.push_back(textCell(narrator.stateName(parents[i], at[i])));
      for (int state = 0; state < states; ++state)
        row.push_back(textCell(math::decimal(own.values[cell + state], kShownDigits)));
    }
    tables.tables.push_back(tableOf(std::move(header), std::move(rows)));
    tables.tables.back().caption = table(node);
  }
  return tables;
}

Figure TableProblem::scenery() const {
  Figure figure = observing(observed_);
  for (const Finding& finding : question.evidence)
    figure.nodes[finding.variable].caption =
        plainText(say("practice.is-observed-as", {narrator.stateName(finding.variable, finding.state)}));
  return figure;
}

void TableProblem::appendSum(Derivation& lines, Formula left, Mask tables, const Evidence& fixed,
                             Mask summed) const {
  const auto valueOf = [&](NodeId node) {
    for (const Finding& finding : fixed) {
      if (finding.variable == node) return narrator.findings({finding});
    }
    return narrator.value(node);
  };
  Formula symbols = math::row({math::relation("=")});
  if (summed != 0) symbols += math::bigOperator("∑", narrator.values(nodesOf(summed)));
  for (const NodeId node : nodesOf(tables)) {
    std::vector<Formula> conditions;
    for (const NodeId parent : nodesOf(graph.parents[node])) conditions.push_back(valueOf(parent));
    symbols += math::probability(valueOf(node), math::list(std::move(conditions)));
  }
  lines.lines.push_back({std::move(left), std::move(symbols)});

  std::vector<double> entries;
  const double sum = sumOfProducts(network, tables, fixed, summed, &entries);
  const auto factors = static_cast<std::size_t>(countOf(tables));
  Formula numbers;
  for (std::size_t i = 0; i < entries.size() && entries.size() <= kMostProductsShown * factors; ++i) {
    numbers += i == 0 ? math::relation("=") : math::op(i % factors == 0 ? "+" : "×");
    numbers += math::decimal(entries[i], kShownDigits);
  }
  numbers += math::equalsDecimal(sum);
  lines.lines.push_back({{}, std::move(numbers)});
}

WorkedExample TableProblem::marginalizing(Mask targets, const NodeSet& order, Until until) const {
  // The steps are counted on the usual plan, whatever the notation or the model's own question would choose.
  WorkedExample shown{"marginalize",
                      {{"targets", writeNodes(network, nodesOf(targets))},
                       {"evidence", writeEvidence(network, question.evidence)},
                       {"prune", "on"},
                       {"expand", "off"}}};
  if (!order.empty()) shown.question["order"] = writeNodes(network, order);

  GroupedOrder groups;
  for (const NodeId node : order) groups.push_back({node});
  const Result<EliminationTrace> plan =
      planElimination(network, {nodesOf(targets), question.evidence, groups});
  if (!plan) return shown;
  int last = plan->answer;
  for (const auto& step : plan->steps) {
    if (until == Until::Distribution || step.kind != EliminationStep::Kind::SumOut) continue;
    last = step.outputs[0];
    if (until == Until::FirstSum) break;
  }
  shown.steps = plan->factors[last].madeAt + 1;
  if (question.event.empty()) return shown;
  std::vector<int> states(graph.size);
  for (const Finding& finding : question.event) states[finding.variable] = finding.state;
  shown.pick =
      "cell-" + std::to_string(last) + "-" + std::to_string(cellAt(plan->factors[last].table, states));
  return shown;
}

}  // namespace bayesball
