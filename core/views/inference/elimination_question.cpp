#include "core/views/inference/elimination_question.h"

#include <algorithm>
#include <utility>

#include "core/base/sort.h"
#include "core/base/strings.h"
#include "core/formats/likelihood_notation.h"
#include "core/inference/engine/posterior.h"
#include "core/model/factor_algebra.h"
#include "core/model/intervention.h"
#include "core/model/question.h"
#include "core/model/separation.h"
#include "core/scene/numbers.h"
#include "core/views/inference/focus.h"
#include "core/views/kit/notation.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {
namespace {

/// The variables that could be asked about, those with the longest line of ancestors last.
NodeSet candidateTargets(const Network& network, const Evidence& evidence) {
  NodeSet nodes = topologicalOrder(network.dag);
  std::vector<int> depth(network.size());
  for (const NodeId node : nodes) {
    for (const NodeId parent : network.dag.parents(node))
      depth[node] = std::max(depth[node], depth[parent] + 1);
  }
  for (const Finding& finding : evidence) depth[finding.variable] = -1;
  std::erase_if(nodes, [&](NodeId node) { return depth[node] < 0 || !network.variables[node].isChance(); });
  heapSort(nodes, {}, [&](NodeId node) { return std::pair(depth[node], node); });
  return nodes;
}

/// Writes the counts in a message as 1,073,741,824.
void addSeparators(Message& message) {
  for (std::string& argument : message.arguments) {
    if (const std::optional<double> count = parseDouble(argument)) argument = countText(*count);
  }
}

bool isOn(const Params& question, const Key& key, bool otherwise) {
  const std::string_view value = param(question, key.name);
  return value == "on" || (value != "off" && otherwise);
}

Result<EliminationQuery> readQuery(const Network& network, const Params& question) {
  const auto targets = readNodes(network, param(question, "targets"));
  if (!targets) return std::unexpected(targets.error());
  auto evidence = readEvidence(network, param(question, "evidence"));
  if (!evidence) return std::unexpected(evidence.error());
  const auto observed = readNodes(network, param(question, "observed"));
  if (!observed) return std::unexpected(observed.error());
  const auto order = readGroups(network, param(question, "order"));
  if (!order) return std::unexpected(order.error());
  for (const NodeId node : allObserved(network, *observed)) {
    if (network.stateCount(node) == 0) evidence->push_back({node, 0});
  }
  std::erase_if(*evidence,
                [&](const Finding& finding) { return network.variables[finding.variable].isFixed(); });
  return EliminationQuery{*targets, *evidence, *order, prunes(question)};
}

/// Those that are barren whatever the order says.
NodeSet barrenFor(const Network& network, const EliminationQuery& query) {
  NodeSet needed = unionOf(query.targets, variablesOf(query.likelihoods));
  for (const Finding& finding : query.evidence) needed.push_back(finding.variable);
  return barrenNodes(network, needed);
}

Result<WorkedQuestion> work(const Network& network, EliminationQuery query, const Params& question) {
  if (query.prune && !query.order.empty() && param(question, kArrangedKey.name) == param(question, "order")) {
    const std::vector<bool> barren = maskOf(barrenFor(network, query), network.size());
    for (NodeSet& group : query.order) std::erase_if(group, [&](NodeId node) { return barren[node]; });
  }
  Result<EliminationTrace> trace = planElimination(network, std::move(query));
  if (!trace) return std::unexpected(trace.error());
  std::optional<Error> problem =
      evaluate(*trace, network, {kMostShownCells, param(question, "numbers") == "fractions"});
  if (problem && problem->code == ErrorCode::TooLarge) addSeparators(problem->message);
  // Without tables the derivation still runs, in symbols.
  if (problem && problem->code == ErrorCode::InvalidModel && !hasNumbers(network)) problem.reset();
  if (trace->query.targets.empty() && trace->query.evidence.empty() && trace->query.likelihoods.empty() &&
      !network.undirected)
    problem = fail(ErrorCode::InvalidQuestion, "marginalize.no-question").error();
  return WorkedQuestion{std::move(*trace), std::move(problem)};
}

/// The network after the intervention, with each variable that is set as a fixed parameter. So it has no
/// term, and its children's tables keep only its rows.
Result<Network> truncatedProduct(const Network& network, const Evidence& settings,
                                 const EliminationQuery& query) {
  Result<Network> cut = intervened(network, settings, query.evidence);
  if (!cut) return cut;
  for (const auto [node, state] : settings) {
    if (contains(query.targets, node))
      return fail(ErrorCode::InvalidQuestion, "marginalize.set-target", {network.name(node)});
    Variable& variable = cut->variables[node];
    variable.type = kFixed;
    variable.states = {network.variables[node].states[state]};
    setTable(*cut, node, {1});
  }
  for (const Finding setting : settings) {
    for (const NodeId child : cut->dag.children(setting.variable)) {
      if (network.tables[child]) setTable(*cut, child, restrict(*network.tables[child], settings).values);
    }
  }
  return cut;
}

/// Chooses the target and whether to write the sum out, where the question leaves that open.
Result<WorkedQuestion> chooseAndWork(const Network& network, EliminationQuery query, const Params& question) {
  NodeSet candidates = question.contains("targets") ? NodeSet() : candidateTargets(network, query.evidence);
  while (true) {
    if (!candidates.empty()) query.targets = {candidates.back()};
    Result<WorkedQuestion> worked = work(network, query, question);
    if (!worked) return worked;
    candidates.resize(candidates.size() / 2);
    const bool tooLarge = worked->problem && worked->problem->code == ErrorCode::TooLarge;
    if (tooLarge && !candidates.empty() && query.order.empty() && !network.undirected) continue;
    query.writtenOut = expands(question);
    if (!query.writtenOut || worked->problem || !isShortSum(network, worked->trace)) return worked;
    return work(network, std::move(query), question);
  }
}

}  // namespace

bool prunes(const Params& question) {
  return isOn(question, kPruneKey, notationOf(question) != Notation::Cs188);
}

bool expands(const Params& question) {
  const bool ordered = !trim(param(question, "order")).empty();
  return isOn(question, kExpandKey, notationOf(question) == Notation::Subscript && !ordered);
}

Result<WorkedQuestion> workQuestion(const Network& network, const Params& question) {
  Result<EliminationQuery> query = readQuery(network, question);
  if (!query) return std::unexpected(query.error());
  Result<Evidence> settings = readSettings(network, question);
  if (!settings) return std::unexpected(settings.error());
  const auto likelihoods =
      readLikelihoods(network, param(question, "likelihoods"), query->evidence, *settings);
  if (!likelihoods) return std::unexpected(likelihoods.error());
  query->likelihoods = asChances(*likelihoods);
  if (settings->empty()) return chooseAndWork(network, std::move(*query), question);
  Result<Network> truncated = truncatedProduct(network, *settings, *query);
  if (!truncated) return std::unexpected(truncated.error());
  Result<WorkedQuestion> worked = chooseAndWork(*truncated, std::move(*query), question);
  if (!worked) return worked;
  worked->settings = std::move(*settings);
  worked->truncated = std::make_shared<const Network>(std::move(*truncated));
  return worked;
}

Params maximumQuestion(const Params& question, const Network& network) {
  Params completed = withModelQuestion(question, network);
  const bool isModelsOwn = !network.question.empty() && std::ranges::includes(question, network.question);
  const std::string_view over = param(question, kOverKey.name);
  const bool wanted = over == "targets" || (over != "all" && question.contains("targets") && !isModelsOwn);
  completed[std::string(kOverKey.name)] =
      wanted && !trim(param(completed, "targets")).empty() ? "targets" : "all";
  return completed;
}

Result<WorkedQuestion> workMaximum(const Network& network, const Params& question) {
  Result<EliminationQuery> query = readQuery(network, question);
  if (!query) return std::unexpected(query.error());
  query->reduction = Reduction::Max;
  query->prune = true;
  const NodeSet open = difference(withoutFixed(network, allNodes(network)), variablesOf(query->evidence));
  if (param(question, kOverKey.name) == "all") query->targets = open;
  const NodeSet barren = barrenFor(network, *query);
  for (NodeSet& group : query->order) group = difference(std::move(group), barren);
  Result<WorkedQuestion> worked = work(network, *query, question);
  if (!worked && worked.error().code == ErrorCode::TooLarge) {
    EliminationTrace unplanned{.query = *query, .steps = {{.variables = difference(open, query->targets)}}};
    unplanned.query.order.clear();
    return WorkedQuestion{std::move(unplanned), worked.error()};
  }
  if (worked && open.empty())
    worked->problem = fail(ErrorCode::InvalidQuestion, "most-probable.all-observed").error();
  return worked;
}

Params keysOf(const Network& network, const NodeSet& targets, const Evidence& evidence) {
  Evidence findings;
  NodeSet observed;
  for (const Finding& finding : evidence) {
    if (network.stateCount(finding.variable) > 0) {
      findings.push_back(finding);
    } else {
      observed.push_back(finding.variable);
    }
  }
  return {{"targets", writeNodes(network, targets)},
          {"evidence", writeEvidence(network, findings)},
          {"observed", writeNodes(network, observed)}};
}

NodeSet flattened(const GroupedOrder& order) {
  NodeSet nodes;
  for (const NodeSet& group : order) nodes.insert(nodes.end(), group.begin(), group.end());
  return nodes;
}

bool isShortSum(const Network& network, const EliminationTrace& trace) {
  constexpr double kMostTerms = 16;
  constexpr std::size_t kMostFactors = 8;
  constexpr double kMostAnswers = 32;
  if (!trace.evaluated || trace.query.order.empty()) return false;
  return trace.steps[0].outputs.size() - trace.barren.size() <= kMostFactors &&
         cellCount(sizesOf(network, flattened(trace.query.order))) <= kMostTerms &&
         cellCount(sizesOf(network, trace.query.targets)) <= kMostAnswers;
}

NodeSet keptByOrder(const Network& network, const EliminationTrace& trace) {
  if (!trace.query.prune) return {};
  NodeSet kept = barrenFor(network, trace.query);
  const std::vector<bool> dropped = maskOf(trace.barren, network.size());
  std::erase_if(kept, [&](NodeId node) { return dropped[node]; });
  return kept;
}

}  // namespace bayesball
