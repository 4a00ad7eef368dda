#include "core/inference/engine/posterior.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <string>
#include <utility>

#include "core/base/strings.h"
#include "core/inference/engine/incremental_solver.h"
#include "core/inference/engine/refusals.h"

namespace bayesball {
namespace {

using Outcome = IncrementalSolver::Outcome;

constexpr std::size_t kMostFindingsNamed = 12;

/// Drops from `conflict`, which is impossible, every finding that it stays impossible without: the deletion
/// filter of Chinneck and Dravnieks (1991). It tries whole blocks at once, so a few culprits among thousands
/// of findings take a few dozen questions. A question past the budget counts as possible, which can only
/// leave a finding too many.
Task minimiseConflict(const Network& network, Evidence& conflict, Budget budget, Effort& effort) {
  IncrementalSolver tree;
  const NodeSet noTargets;
  Evidence rest;
  std::size_t block = (conflict.size() + 1) / 2;
  // The first `necessary` findings must stay, and the block follows them.
  for (std::size_t necessary = 0; necessary < conflict.size();) {
    block = std::min(block, conflict.size() - necessary);
    rest = conflict;
    const auto from = rest.begin() + static_cast<std::ptrdiff_t>(necessary);
    rest.erase(from, from + static_cast<std::ptrdiff_t>(block));
    co_await tree.solve(network, noTargets, rest, budget, effort);
    co_await effort.spend(20 * static_cast<std::size_t>(network.size()));
    if (tree.outcome() == Outcome::Impossible) {
      std::swap(conflict, rest);
      block *= 2;
    } else if (block > 1) {
      block /= 2;
    } else {
      ++necessary;
    }
  }
}

Error failure(const Network& network, const IncrementalSolver& tree) {
  if (tree.outcome() == Outcome::MissingNumbers) return lackOfNumbers(network, tree.missing());
  if (tree.outcome() == Outcome::TooLarge) return pastBudget(tree.size());
  return fail(ErrorCode::InvalidModel, "inference.no-mass").error();
}

}  // namespace

class Engine::Solver {
 public:
  Budget budget;
  NodeSet targets;
  Evidence evidence;
  std::uint64_t questionNumber = 0;
  Effort effort;
  IncrementalSolver tree;
  std::unique_ptr<IncrementalSolver> partitionTree;  ///< For Z, which needs a tree without the evidence.
  const IncrementalSolver* current = &tree;
  Result<Posterior> result;
  Task task;
  bool needsPartition = false;
  bool done = true;

  Task answer(const Network& network) {
    current = &tree;
    if (!checkFindings(network)) co_return;
    if (network.undirected && network.size() > 0 && network.potentials.empty()) {
      result = fail(ErrorCode::InvalidModel, "inference.missing-potentials");
      co_return;
    }
    needsPartition = network.undirected && !evidence.empty();
    if (needsPartition) {
      if (!partitionTree) partitionTree = std::make_unique<IncrementalSolver>();
      current = partitionTree.get();
      const NodeSet noTargets;
      const Evidence noEvidence;
      co_await partitionTree->solve(network, noTargets, noEvidence, budget, effort);
    }
    if (!needsPartition || partitionTree->outcome() == Outcome::Solved) {
      current = &tree;
      co_await tree.solve(network, targets, evidence, budget, effort);
    }

    if (current->outcome() == Outcome::Solved) {
      read(network, needsPartition ? partitionTree->mass() : network.undirected ? tree.mass() : Mass());
    } else if (current == &tree && tree.outcome() == Outcome::Impossible && !evidence.empty()) {
      co_await minimiseConflict(network, evidence, budget, effort);
      result = std::unexpected(impossibleEvidence(network, evidence));
    } else {
      result = std::unexpected(failure(network, *current));
    }
  }

 private:
  bool checkFindings(const Network& network) {
    states_.assign(network.size(), -1);
    for (const auto [node, state] : evidence) {
      const int earlier = std::exchange(states_[node], state);
      if (earlier < 0 || earlier == state) continue;
      result = fail(ErrorCode::InvalidQuestion, "question.two-states", {network.name(node)});
      return false;
    }
    return true;
  }

  void read(const Network& network, Mass partition) {
    if (!result) result.emplace();
    result->marginals.resize(network.size());
    for (std::vector<double>& marginal : result->marginals) marginal.clear();
    for (const NodeId node : targets) {
      result->marginals[node].assign(network.stateCount(node), 0);
      tree.propagation().readPosterior(node, result->marginals[node]);
    }
    // P(evidence) = mass / Z, where Z is 1 in a Bayesian network.
    const Mass mass = evidence.empty() ? partition : tree.mass();
    const Mass share{mass.mantissa / partition.mantissa, mass.exponent - partition.exponent};
    const double probability = std::ldexp(share.mantissa, static_cast<int>(std::max(share.exponent, -2e3)));
    result->evidenceProbability = std::min(probability, 1.0);
    result->logEvidenceProbability =
        std::min(probability > 1e-300 ? std::log(probability) : logarithmOf(share), 0.0);
    result->logPartition = logarithmOf(partition);
  }

  std::vector<int> states_;
};

Engine::Engine(Budget budget) : solver_(std::make_unique<Solver>()) { solver_->budget = budget; }
Engine::Engine(Engine&&) noexcept = default;
Engine& Engine::operator=(Engine&&) noexcept = default;
Engine::~Engine() = default;

void Engine::ask(const Network& network, const NodeSet& targets, const Evidence& evidence) {
  solver_->task = {};
  solver_->effort = {};
  solver_->targets = targets;
  solver_->evidence = evidence;
  ++solver_->questionNumber;
  solver_->task = solver_->answer(network);
  solver_->done = false;
  solver_->current = nullptr;
}

bool Engine::work() {
  solver_->effort.startSlice();
  solver_->done = solver_->task.resume();
  return solver_->done;
}

double Engine::progress() const {
  if (solver_->done) return 1;
  const IncrementalSolver* tree = solver_->current;
  if (tree == nullptr) return 0;
  const double part =
      tree->propagating() ? 0.2 + (0.79 * tree->propagation().progress()) : planningProgress(solver_->effort);
  if (!solver_->needsPartition) return part;
  return (part + (tree == &solver_->tree ? 1 : 0)) / 2;
}

std::uint64_t Engine::questionNumber() const { return solver_->questionNumber; }
const Result<Posterior>& Engine::result() const { return solver_->result; }
TreeSize Engine::treeSize() const {
  return solver_->current == nullptr ? TreeSize() : solver_->current->size();
}
double Engine::cellsVisited() const {
  return solver_->tree.propagating() ? solver_->tree.propagation().cellsVisited() : 0;
}

const Result<Posterior>& Engine::solve(const Network& network, const NodeSet& targets,
                                       const Evidence& evidence) {
  ask(network, targets, evidence);
  while (!work()) {
  }
  return result();
}

Result<Posterior> posterior(const Network& network, const NodeSet& targets, const Evidence& evidence) {
  return Engine().solve(network, targets, evidence);
}

Evidence conflictingFindings(const Network& network, const Evidence& evidence) {
  const Result<Posterior> result = posterior(network, {}, evidence);
  if (result || result.error().code != ErrorCode::ImpossibleEvidence) return {};
  const std::vector<bool> named = maskOf(result.error().nodes, network.size());
  Evidence conflict = evidence;
  std::erase_if(conflict, [&](Finding finding) { return !named[finding.variable]; });
  return conflict;
}

Error impossibleEvidence(const Network& network, const Evidence& conflict) {
  Error error{.code = ErrorCode::ImpossibleEvidence};
  std::vector<std::string> findings;
  for (const auto [node, state] : conflict) {
    error.nodes.push_back(node);
    if (findings.size() < kMostFindingsNamed)
      findings.push_back(network.name(node) + " = " + network.variables[node].states[state]);
  }
  if (findings.size() < conflict.size()) findings.emplace_back("…");
  error.message = {conflict.size() == 1 ? "inference.impossible-finding" : "inference.impossible",
                   {join(findings, ", ")}};
  return error;
}

NodeSet allNodes(const Network& network) {
  NodeSet nodes(network.size());
  std::iota(nodes.begin(), nodes.end(), 0);
  return nodes;
}

NodeSet nodesWithNumbers(const Network& network) {
  if (network.undirected) return hasNumbers(network) ? allNodes(network) : NodeSet();
  NodeSet missing = allNodes(network);
  std::erase_if(missing, [&](NodeId node) { return network.tables[node] != nullptr; });
  std::vector<bool> answerable = withDescendants(network.dag, missing);
  answerable.flip();
  return setOf(answerable);
}

}  // namespace bayesball
