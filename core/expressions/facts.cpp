#include "core/expressions/facts.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/expressions/call.h"
#include "core/formats/likelihood_notation.h"
#include "core/graph/equivalence.h"
#include "core/graph/markov.h"
#include "core/inference/engine/posterior.h"
#include "core/inference/traced/chain_rule.h"
#include "core/inference/traced/filters.h"
#include "core/inference/traced/gaussian_mean.h"
#include "core/inference/traced/independence.h"
#include "core/model/question.h"
#include "core/model/separation.h"
#include "core/views/inference/elimination_question.h"

namespace bayesball::expressions {
namespace {

/// All the DAGs on more nodes than this take too long to go through.
constexpr int kMostEnumeratedNodes = 4;

/// The one cell of an elimination's answer in which the targets have the states of `event`.
Result<Value> eliminated(const Network& model, const Evidence& event, const Evidence& evidence) {
  NodeSet targets;
  for (const Finding finding : event) targets.push_back(finding.variable);
  const auto trace = eliminate(model, {targets, evidence, {}}, {.fractions = true});
  if (!trace) return std::unexpected(trace.error());
  std::size_t cell = 0;
  for (const NodeId node : trace->factors[trace->answer].table.scope)
    cell = (cell * model.stateCount(node)) + std::ranges::find(event, node, &Finding::variable)->state;
  return quantityAt(*trace, {trace->answer, cell});
}

/// The entry of a table, if the evidence is just the parents of the event's one variable.
std::optional<double> entryOf(const Network& model, const Evidence& event, const Evidence& evidence) {
  const NodeId node = event[0].variable;
  if (event.size() > 1 || !model.tables[node] || evidence.size() != model.dag.parents(node).size())
    return std::nullopt;
  std::vector<int> states(model.size());
  states[node] = event[0].state;
  for (const Finding finding : evidence) {
    if (!contains(model.dag.parents(node), finding.variable)) return std::nullopt;
    states[finding.variable] = finding.state;
  }
  return model.tables[node]->values[cellAt(*model.tables[node], states)];
}

Result<Value> probability(const Call& call) {
  const auto asked = splitProbability(call.argument);
  if (!asked) return std::unexpected(asked.error());
  auto event = readEvidence(call.model, asked->event);
  if (!event) return std::unexpected(event.error());
  const auto posed = rephrased(call.model, *asked);
  if (!posed) return std::unexpected(posed.error());
  if (event->empty()) return call.refused();
  // A sheet may give one table and no priors.
  if (asked->settings.empty() && !hasNumbers(call.model)) {
    if (const auto entry = entryOf(call.model, *event, posed->evidence)) return number(*entry);
  }
  for (Finding& finding : *event) finding.variable = posed->nodes[finding.variable];
  return eliminated(posed->network, *event, posed->evidence);
}

/// The argument is as for a probability, with a variable for the event. Its states are numbers.
Result<Value> expectation(const Call& call) {
  const auto asked = splitProbability(call.argument);
  if (!asked) return std::unexpected(asked.error());
  const auto nodes = readNodes(call.model, asked->event);
  if (!nodes) return std::unexpected(nodes.error());
  const auto posed = rephrased(call.model, *asked);
  if (!posed) return std::unexpected(posed.error());
  if (nodes->size() != 1) return call.refused();
  const auto distribution = jointMarginal(posed->network, {posed->nodes[nodes->front()]}, posed->evidence);
  if (!distribution) return std::unexpected(distribution.error());
  const Variable& variable = call.model.variables[nodes->front()];
  double mean = 0;
  double scale = 0;
  for (std::size_t state = 0; state < variable.states.size(); ++state) {
    const std::optional<double> value = parseDouble(variable.states[state]);
    if (!value)
      return fail(ErrorCode::InvalidQuestion, "expression.needs-numbers",
                  {variable.name, variable.states[state]});
    mean += *value * distribution->values[state];
    scale += std::abs(*value * distribution->values[state]);
  }
  return number(std::abs(mean) < 1e-13 * scale ? 0 : mean);
}

Result<Value> partition(const Call& call) {
  return call.model.undirected ? eliminated(call.model, {}, {}) : call.refused();
}

Result<Value> aboutNode(const Call& call) {
  const auto nodes = readNodes(call.model, call.argument);
  if (!nodes) return std::unexpected(nodes.error());
  if (nodes->size() != 1) return call.refused();
  const NodeId node = nodes->front();
  const Dag& dag = call.model.dag;
  if (call.name == "blanket") {
    const auto members = markovBlanket(call.model, node);
    if (!members) return std::unexpected(members.error());
    return *members;
  }
  if (call.name == "neighbours") {
    if (call.model.undirected) return call.model.links.neighbours(node);
    NodeSet both = dag.parents(node);
    both.insert(both.end(), dag.children(node).begin(), dag.children(node).end());
    return both;
  }
  if (call.model.undirected) return call.refused();
  if (call.name == "ancestors") return setOf(withAncestors(dag, dag.parents(node)));
  if (call.name == "parents") return dag.parents(node);
  if (call.name == "children") return dag.children(node);
  if (call.name == "descendants") return descendants(dag, node);
  if (call.name == "non-descendants") return nonDescendants(dag, node);
  return number(parameterCount(call.model, node, dag.parents(node)));
}

Result<Value> parameters(const Call& call) {
  if (call.name == "joint-parameters") return number(jointParameterCount(call.model));
  if (call.model.undirected) return call.refused();
  if (call.name == "parameters")
    return call.argument.empty() ? number(parameterCount(call.model)) : aboutNode(call);
  const auto order = readNodes(call.model, call.argument);
  if (!order) return std::unexpected(order.error());
  const auto chain = chainRule(call.model, *order);
  if (!chain) return std::unexpected(chain.error());
  return number(parameterCount(call.model, *chain));
}

/// The argument is "a; b | c".
Result<Value> independence(const Call& call) {
  const auto sets = call.sets(2);
  if (!sets) return std::unexpected(sets.error());
  const Statement statement{(*sets)[0], (*sets)[1], (*sets)[2]};
  const Result<bool> separated = isSeparated(call.model, statement);
  if (!separated) return std::unexpected(separated.error());
  if (call.name == "separated") return *separated;
  const auto check = checkIndependence(call.model, statement);
  if (!check) return std::unexpected(check.error());
  return check->holds();
}

Result<Value> cost(const Call& call) {
  const Params question = costQuestion(call.argument, call.question);
  const auto targets = readNodes(call.model, param(question, "targets"));
  if (!targets) return std::unexpected(targets.error());
  auto evidence = readEvidence(call.model, param(question, "evidence"));
  if (!evidence) return std::unexpected(evidence.error());
  const auto observed = readNodes(call.model, param(question, "observed"));
  if (!observed) return std::unexpected(observed.error());
  for (const NodeId node : *observed) {
    if (call.model.stateCount(node) == 0 || call.argument.contains(';')) evidence->push_back({node, 0});
  }
  const auto order = readGroups(call.model, param(question, "order"));
  if (!order) return std::unexpected(order.error());
  if (targets->empty() || !trim(param(question, "do")).empty()) return call.refused();
  const auto plan = planElimination(call.model, {.targets = *targets,
                                                 .evidence = *evidence,
                                                 .order = *order,
                                                 .prune = prunes(question),
                                                 .likelihoods = likelihoodsAt(call.model, question)});
  if (!plan) return std::unexpected(plan.error());
  if (call.name == "widest") return number(plan->cost.widestResult);
  return number((call.name == "brute-force" ? plan->bruteForce : plan->cost).multiplications);
}

Result<Value> members(const Call& call) {
  if (call.model.undirected) return call.refused();
  const EquivalenceClass found = equivalenceClass(call.model.dag);
  if (!found.complete) return call.refused();
  return number(static_cast<double>(found.members.size()));
}

Result<Value> census(const Call& call) {
  const int size = parseInt(call.argument).value_or(0);
  if (size < 1 || size > kMostEnumeratedNodes) return call.refused();
  const std::vector<Dag> dags = allDags(size);
  if (call.name == "dags") return number(static_cast<double>(dags.size()));
  // A class of k members is met k times.
  double classes = 0;
  for (const Dag& dag : dags) classes += 1.0 / static_cast<double>(equivalenceClass(dag).members.size());
  return number(std::round(classes));
}

Result<Value> passing(const Call& call) {
  if (call.model.size() > 3) return call.refused();
  const auto joint = jointMarginal(call.model, allNodes(call.model));
  if (!joint) return std::unexpected(joint.error());
  if (std::ssize(joint->scope) != call.model.size()) return call.refused();
  return number(static_cast<double>(std::ranges::count_if(allDags(call.model.size()), [&](const Dag& dag) {
    return factorizationFilter(dag, *joint).passes();
  })));
}

/// Of the Gaussian view, whose settings the lesson must state in full.
Result<Value> gaussian(const Call& call) {
  const Params& question = call.question;
  const GaussianMean model{{doubleParam(question, "mean", 0), doubleParam(question, "prior", 0)},
                           doubleParam(question, "noise", 0)};
  std::string samples(param(question, "data"));
  std::ranges::replace(samples, ',', ' ');
  std::vector<double> data;
  for (const std::string_view sample : split(samples, ' ')) {
    if (const std::optional<double> value = parseDouble(sample)) data.push_back(*value);
  }
  if (model.prior.variance <= 0 || model.noise <= 0 || data.empty())
    return fail(ErrorCode::InvalidQuestion, "lessons.needs-gaussian", {std::string(call.name)});
  if (call.name == "correlation") return number(sampleCorrelation(model));
  if (call.name == "sample-mean")
    return number(std::accumulate(data.begin(), data.end(), 0.0) / static_cast<double>(data.size()));
  const Gaussian posterior = posteriorOfMean(model, data);
  return number(call.name == "posterior-mean" ? posterior.mean : posterior.variance);
}

Result<Value> setting(const Call& call) {
  const std::optional<double> value = parseDouble(trim(param(call.question, call.argument)));
  if (!value) return call.refused();
  return number(*value);
}

struct Fact {
  std::string_view name;
  Result<Value> (*find)(const Call&);
};

// clang-format off
constexpr Fact kFacts[] = {
    {"p", probability}, {"e", expectation}, {"z", partition},
    {"parameters", parameters}, {"joint-parameters", parameters}, {"chain-parameters", parameters},
    {"parents", aboutNode}, {"children", aboutNode}, {"descendants", aboutNode}, {"non-descendants", aboutNode},
    {"ancestors", aboutNode}, {"neighbours", aboutNode},
    {"blanket", aboutNode}, {"separated", independence}, {"independent", independence},
    {"multiplications", cost}, {"brute-force", cost}, {"widest", cost},
    {"members", members}, {"dags", census}, {"classes", census}, {"passing", passing},
    {"correlation", gaussian}, {"sample-mean", gaussian}, {"posterior-mean", gaussian},
    {"posterior-variance", gaussian}, {"setting", setting},
    {"adjusted", adjustedProbability}, {"necessity", necessity}, {"nde", naturalEffect}, {"nie", naturalEffect},
    {"valid", aboutEffect}, {"adjustable", aboutEffect}, {"identifiable", aboutEffect}, {"instrument", instrument},
};
// clang-format on

}  // namespace

Result<std::vector<NodeSet>> Call::sets(std::size_t count) const {
  const std::vector<std::string_view> sides = split(argument, '|');
  std::vector<std::string_view> lists = split(sides[0], ';');
  if (lists.size() != count || sides.size() > 2) return refused();
  lists.push_back(sides.size() > 1 ? sides[1] : "");
  std::vector<NodeSet> found;
  for (const std::string_view names : lists) {
    const auto nodes = readNodes(model, names);
    if (!nodes) return std::unexpected(nodes.error());
    found.push_back(*nodes);
  }
  return found;
}

Result<Value> fact(std::string_view name, std::string_view argument, const Subject& subject) {
  const Fact* found = std::ranges::find(kFacts, name, &Fact::name);
  if (found == std::end(kFacts))
    return fail(ErrorCode::UnknownName, "lessons.unknown-fact", {std::string(name)});
  if (subject.model == nullptr) return fail(ErrorCode::Syntax, "lessons.no-model");
  return found->find(
      {name, trim(argument), *subject.model, withModelQuestion(subject.question, *subject.model)});
}

Params costQuestion(std::string_view argument, Params question) {
  const std::size_t semicolon = argument.find(';');
  if (semicolon == std::string_view::npos) {
    if (!argument.empty()) question["order"] = argument;
    return question;
  }
  const std::string_view asked = argument.substr(0, semicolon);
  const std::size_t bar = std::min(asked.find('|'), asked.size());
  const std::string_view seen = trim(asked.substr(std::min(bar + 1, asked.size())));
  // A cost does not turn on which states are observed, so they may be left out.
  return {{"targets", std::string(trim(asked.substr(0, bar)))},
          {seen.contains('=') || seen.empty() ? "evidence" : "observed", std::string(seen)},
          {"order", std::string(trim(argument.substr(semicolon + 1)))},
          {"prune", "on"}};
}

}  // namespace bayesball::expressions
