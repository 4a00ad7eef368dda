#include "core/inference/engine/planner.h"

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

#include "core/inference/engine/order_search.h"

namespace bayesball {
namespace {

constexpr double kShareOfDecomposition = 0.25;
constexpr double kMostSearchEffort = 6e8;
constexpr double kMostFirstSearchEffort = kMostSearchEffort / 4;
constexpr double kMostDecompositionEffort = 1.5e9;
constexpr std::size_t kEffortOfScopeEntry = 100;  // In building a tree.
constexpr double kLargestCounted = 1e16;  // Cells. Ordering on past this would take seconds, to no end.
constexpr double kUsualPlanning = 2e8;    // In units of effort, where planning is long enough to be seen.
constexpr double kRoomToImprove = 1000;   // A first order this far past the budget will not get under it.
constexpr std::size_t kMergesTried = 3;
constexpr double kCheapPlan = 1e6;  // Cells. Past this, a new finding is worth a new and smaller tree.

class Planner {
 public:
  Planner(const Network& network, const Relevance& relevance, Reduction reduction, Effort& effort, Plan& plan)
      : network_(network),
        relevance_(relevance),
        maximises_(reduction == Reduction::Max),
        effort_(effort),
        plan_(plan),
        lastReachedBy_(network.size()),
        localNumber_(network.size(), kNoNode),
        search_(effort) {
    findings_.reserve(relevance.nodes().size());
    for (const NodeId node : relevance.nodes())
      if (relevance.observed(node)) findings_.push_back(node);
  }

  Task run(Budget budget) {
    // 1. One tree for all the targets, with a try of each heuristic at most.
    std::vector<Subnetwork> subnetworks(1);
    subnetworks[0] = subnetworkFor(plan_.targets);
    co_await search_.begin(subnetworks[0], kMostFirstSearchEffort, kLargestCounted);

    // 2. Several trees instead, if they are smaller. Each of those is ordered. A maximum cannot be split up.
    if (!network_.undirected && !maximises_) co_await decompose(subnetworks, budget);

    // 3. Random restarts, which the trees share in proportion to their cells.
    double cells = 0;
    for (const Subnetwork& subnetwork : subnetworks) cells += subnetwork.cells();
    if (cells < budget.cells * kRoomToImprove && subnetworks[0].ordered()) {
      for (Subnetwork& subnetwork : subnetworks)
        co_await search_.restart(subnetwork, kMostSearchEffort * subnetwork.cells() / cells);
    }
    if (!subnetworks[0].ordered()) {
      // Summing out a hub before its thousands of children gives a count that overflows.
      const double largest = std::min(subnetworks[0].best.cost.largest, kHopelessCells);
      plan_.size = {std::min(subnetworks[0].cells(), kHopelessCells), largest, largest * sizeof(double),
                    true};
      co_return;
    }

    // 4. The trees themselves. Each target is answered by the first that holds it.
    if (!network_.undirected) markTablesInEveryTree(subnetworks);
    std::vector<bool> unanswered = maskOf(maximises_ ? NodeSet() : plan_.targets, network_.size());
    for (Subnetwork& subnetwork : subnetworks) {
      buildTree(subnetwork, unanswered);
      co_await effort_.spend(kEffortOfScopeEntry * subnetwork.scopes.itemCount());
    }
    if (maximises_) markLastCliques(subnetworks[0].maximised);
    plan_.size = sizeOf(plan_.forest);
  }

 private:
  /// What the posteriors of `sinks` depend on. In a field, that is everything.
  Subnetwork subnetworkFor(NodeSet sinks) {
    Subnetwork subnetwork{.sinks = std::move(sinks)};
    subnetwork.factors.reserve(relevance_.nodes().size());
    if (maximises_) {
      for (const NodeId target : plan_.targets) addVariable(subnetwork, target);
      subnetwork.maximised = subnetwork.variables.size();
    }
    if (network_.undirected) {
      for (const NodeId node : relevance_.nodes()) addVariable(subnetwork, node);
      for (int i = 0; std::cmp_less(i, network_.potentials.size()); ++i) subnetwork.factors.push_back(i);
    } else {
      addAncestralTables(subnetwork);
    }
    addScopes(subnetwork);
    for (const NodeId node : subnetwork.variables) localNumber_[node] = kNoNode;
    return subnetwork;
  }

  /// Breadth first from the sinks and the findings, with `factors` as the queue. A certain variable's table
  /// is all ones, so the walk leaves it out and does not go on to its parents.
  void addAncestralTables(Subnetwork& subnetwork) {
    ++walk_;
    std::vector<int>& tables = subnetwork.factors;
    const auto reach = [&](NodeId node) {
      if (!relevance_.certain(node) && std::exchange(lastReachedBy_[node], walk_) != walk_)
        tables.push_back(node);
    };
    for (const NodeId node : subnetwork.sinks) reach(node);
    for (const NodeId node : findings_) reach(node);
    for (std::size_t next = 0; next < tables.size();)
      for (const NodeId parent : network_.dag.parents(tables[next++])) reach(parent);
  }

  void addScopes(Subnetwork& subnetwork) {
    const std::size_t count = subnetwork.factors.size();
    subnetwork.variables.reserve(count);
    subnetwork.sizes.reserve(count);
    subnetwork.scopes.reserve(count, 3 * count);
    const std::vector<SharedFactor>& factors = network_.undirected ? network_.potentials : network_.tables;
    for (const int factor : subnetwork.factors) {
      for (const NodeId node : factors[factor]->scope) {
        addVariable(subnetwork, node);
        if (localNumber_[node] != kNoNode) subnetwork.scopes.push(localNumber_[node]);
      }
      subnetwork.scopes.close();
    }
  }

  /// A variable with one possible state, such as an observed one, gets no number and so is in no scope.
  void addVariable(Subnetwork& subnetwork, NodeId node) {
    if (localNumber_[node] != kNoNode || plan_.forest.sizes[node] == 1) return;
    localNumber_[node] = static_cast<int>(subnetwork.variables.size());
    subnetwork.variables.push_back(node);
    subnetwork.sizes.push_back(plan_.forest.sizes[node]);
  }

  /// Gives each sink a tree, or a place in a recent one where that is cheaper. Leaves `subnetworks`, the one
  /// tree for all, as it is unless the result is smaller.
  Task decompose(std::vector<Subnetwork>& subnetworks, Budget budget) {
    const Subnetwork& whole = subnetworks[0];
    const double allowance =
        std::min(kMostDecompositionEffort, whole.cells() * kEffortPerCell * kShareOfDecomposition);
    if (whole.trialEffort * 2 > allowance) co_return;
    const NodeSet sinks = sinksOfTargets();
    // A sink is guessed to take a quarter of the whole's effort. Past the budget, it is worth a try even so.
    const double likelyEffort = whole.trialEffort * static_cast<double>(sinks.size()) / 4;
    const bool withinBudget = whole.ordered() && whole.cells() <= budget.cells;
    if (sinks.size() < 2 || (withinBudget && likelyEffort > allowance)) co_return;

    const double start = effort_.total();
    // What the pieces may still take before they are no better than the whole, or hopeless.
    double cellsLeft = std::min(whole.cells(), budget.cells * kRoomToImprove);
    std::vector<Subnetwork> pieces;
    for (const NodeId sink : sinks) {
      Subnetwork alone = subnetworkFor(NodeSet(1, sink));
      co_await search_.begin(alone, kMostFirstSearchEffort, cellsLeft);
      if (!alone.ordered() || effort_.total() - start > 2 * allowance) co_return;

      // In cells. A tree costs something for each vertex too, which is what merging small ones saves.
      const double costAlone = alone.cells() + (alone.trialEffort / kEffortPerCell);
      bool merged = false;
      for (std::size_t back = 0; back < std::min(pieces.size(), kMergesTried) && !merged; ++back) {
        Subnetwork& piece = pieces[pieces.size() - 1 - back];
        const bool tooSlowToReorder = piece.trialEffort > costAlone * kEffortPerCell * 2;
        if (tooSlowToReorder) continue;
        // The search gives up past the cost of keeping the two apart, so any order that it finds is a gain.
        const double costApart = piece.cells() + costAlone;
        Subnetwork both = subnetworkFor(toggled(piece.sinks, sink));
        co_await search_.begin(both, alone.cells(), costApart);
        merged = both.ordered();
        if (!merged) continue;
        cellsLeft += piece.cells() - both.cells();
        piece = std::move(both);
      }
      if (!merged) {
        cellsLeft -= alone.cells();
        pieces.push_back(std::move(alone));
      }
      if (cellsLeft <= 0) co_return;
    }
    subnetworks = std::move(pieces);
  }

  /// The targets that are in no tree made for another target or for the evidence. Children come first, and
  /// each node that is in a tree covers its parents.
  NodeSet sinksOfTargets() const {
    const std::vector<bool> isTarget = maskOf(plan_.targets, network_.size());
    std::vector<bool> covered = maskOf(findings_, network_.size());
    NodeSet sinks;
    for (std::size_t i = relevance_.nodes().size(); i-- > 0;) {
      const NodeId node = relevance_.nodes()[i];
      if (relevance_.certain(node) || !(covered[node] || isTarget[node])) continue;
      if (!covered[node]) sinks.push_back(node);
      for (const NodeId parent : network_.dag.parents(node)) covered[parent] = true;
    }
    return sinks;
  }

  /// Several trees are sure to share only the tables of the evidence and its ancestors.
  void markTablesInEveryTree(const std::vector<Subnetwork>& subnetworks) {
    for (const int table : subnetworks.size() == 1 ? subnetworks[0].factors : subnetworkFor({}).factors)
      plan_.roles[table] = Plan::Role::InEveryTree;
  }

  void markLastCliques(std::size_t count) {
    for (auto vertex = plan_.forest.vertices.rbegin(); count > 0; ++vertex) {
      if (vertex->kind != Forest::Kind::Clique) continue;
      vertex->reduction = Reduction::Max;
      --count;
    }
  }

  /// Uses up the subnetwork: its local numbers are overwritten with what `addTree` takes, nodes in the order
  /// and places in that order in the scopes.
  void buildTree(Subnetwork& subnetwork, std::vector<bool>& unanswered) {
    std::vector<int>& placeOf = subnetwork.sizes;  // Borrows the memory, as the sizes have done their work.
    NodeSet& order = subnetwork.best.order;
    for (std::size_t place = 0; place < order.size(); ++place) {
      const int local = order[place];
      placeOf[local] = static_cast<int>(place);
      order[place] = subnetwork.variables[local];
    }
    for (int i = 0; i < subnetwork.scopes.size(); ++i)
      for (int& variable : subnetwork.scopes.edit(i)) variable = placeOf[variable];
    addTree(plan_.forest, subnetwork.factors, subnetwork.scopes, order, unanswered);
  }

  const Network& network_;
  const Relevance& relevance_;
  bool maximises_;
  Effort& effort_;
  Plan& plan_;
  NodeSet findings_;
  int walk_ = 0;                    ///< Counts the walks over ancestors, so that none has marks to clear.
  std::vector<int> lastReachedBy_;  ///< By node: a walk.
  std::vector<int> localNumber_;    ///< By node, in the subnetwork that is being made; else `kNoNode`.
  OrderSearch search_;
};

}  // namespace

Task makePlan(const Network& network, const Relevance& relevance, const NodeSet& targets, Reduction reduction,
              Budget budget, Effort& effort, Plan& plan) {
  plan = {};
  plan.targets = targets;
  plan.nodes = relevance.nodes();
  plan.roles.assign(network.size(), Plan::Role::Other);
  plan.forest.sizes.assign(network.size(), 0);
  for (const NodeId node : plan.nodes) {
    plan.forest.sizes[node] = static_cast<int>(relevance.possibleStates(node).size());
    if (relevance.certain(node)) plan.roles[node] = Plan::Role::Certain;
  }
  Planner planner(network, relevance, reduction, effort, plan);
  co_await planner.run(budget);
}

double planningProgress(const Effort& effort) {
  return 0.2 * effort.total() / (effort.total() + kUsualPlanning);
}

bool serves(const Plan& plan, const Network& network, const Relevance& relevance, const NodeSet& targets) {
  if (plan.targets != targets || plan.nodes != relevance.nodes()) return false;
  return std::ranges::all_of(plan.nodes, [&](NodeId node) {
    const int states = static_cast<int>(relevance.possibleStates(node).size());
    const int allowed = plan.forest.sizes[node];
    // A state that the tree allows and the question does not is zeroed in the variable's own table. In a
    // field a variable has none.
    if (network.undirected || states > allowed) return states == allowed;
    if (plan.roles[node] == Plan::Role::Certain) return relevance.certain(node);
    if (!relevance.observed(node)) return true;
    // Every tree must see a finding. A tree that was made without it is larger than it need be.
    return plan.roles[node] == Plan::Role::InEveryTree && (allowed == 1 || plan.size.cells <= kCheapPlan);
  });
}

}  // namespace bayesball
