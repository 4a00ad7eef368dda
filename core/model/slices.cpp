#include "core/model/slices.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "core/model/factor_algebra.h"
#include "core/model/question.h"
#include "core/model/slice_names.h"

namespace bayesball {
namespace {

/// Names the nodes in the message, in their order, and lights them.
std::unexpected<Error> fault(const Network& network, std::string_view key, const NodeSet& nodes,
                             ErrorCode code = ErrorCode::InvalidModel) {
  Error error = fail(code, key, namesOf(network, nodes)).error();
  error.nodes = nodes;
  return std::unexpected(std::move(error));
}

/// Whether an arrow leads from the earlier member of some pair to the later member of one.
bool crosses(const Network& network, const std::vector<Edge>& pairs) {
  std::vector<bool> earlier(network.size());
  for (const Edge pair : pairs) earlier[pair.from] = true;
  for (const Edge pair : pairs) {
    for (const NodeId parent : network.dag.parents(pair.to)) {
      if (earlier[parent]) return true;
    }
  }
  return false;
}

/// Sorts the nodes of a network into slices.
class SliceReader {
 public:
  explicit SliceReader(const Network& network)
      : network_(network),
        namings_(namingsOf(network)),
        previous_(network.size(), kNoNode),
        next_(network.size(), kNoNode),
        slice_(network.size(), 1),
        after_(network.size()) {}

  Result<Slices> read(std::string_view pairs) {
    Result<void> fine = pairs.empty() ? pairByName() : pairOutright(pairs);
    if (fine) fine = checkTables();
    if (fine && pairs.empty() && numbered_) fine = findFurtherSlices();
    if (fine) fine = findState();
    if (!fine) return std::unexpected(std::move(fine.error()));
    return gather();
  }

 private:
  Result<void> pair(Edge pair) {
    for (const NodeId node : {pair.from, pair.to}) {
      const NodeId partner = next_[node] != kNoNode ? next_[node] : previous_[node];
      const NodeId other = pair.from + pair.to - node;
      if (partner != kNoNode) return fault(network_, "slices.ambiguous", {node, partner, other});
    }
    if (network_.variables[pair.from].states != network_.variables[pair.to].states)
      return fault(network_, "slices.states-differ", {pair.from, pair.to});
    next_[pair.from] = pair.to;
    previous_[pair.to] = pair.from;
    slice_[pair.from] = 0;
    return {};
  }

  /// Notes how the later slice is named, for the names of the processes and of the times.
  void adopt(const Naming& naming) {
    for (std::string& after : after_) {
      if (after.empty()) after = naming.after;
    }
    for (const Edge pair : naming.pairs) after_[pair.to] = naming.after;
    numbered_ = numbered_ || naming.after == "1" || naming.after == "2";
    if (naming.after == "2") priorTime_ = 1;
  }

  Result<void> pairByName() {
    bool any = false;
    for (const Naming& naming : namings_) {
      // Sensors S1 and S2 are no pair, nor are R1 and R2 where there is an R0.
      if (!crosses(network_, naming.pairs) || (numbered_ && naming.after == "2")) continue;
      any = true;
      adopt(naming);
      for (const Edge ends : naming.pairs) {
        if (Result<void> paired = pair(ends); !paired) return paired;
      }
    }
    if (any) return {};
    for (const Naming& naming : namings_) {
      const auto [earlier, later] = naming.pairs.front();
      if (network_.dag.hasEdge(later, earlier)) return fault(network_, "slices.backward", {later, earlier});
    }
    return fail(ErrorCode::InvalidModel, "slices.none");
  }

  Result<void> pairOutright(std::string_view text) {
    Result<std::vector<NodeSet>> groups = readGroups(network_, text);
    if (!groups) return std::unexpected(std::move(groups.error()));
    // One pair needs no brackets.
    if (groups->size() == 2 && (*groups)[0].size() + (*groups)[1].size() == 2)
      *groups = {{(*groups)[0][0], (*groups)[1][0]}};
    for (const NodeSet& group : *groups) {
      if (group.size() != 2) return fault(network_, "slices.not-a-pair", group, ErrorCode::InvalidQuestion);
      if (network_.variables[group[0]].isFixed() || network_.variables[group[1]].isFixed())
        return fault(network_, "slices.not-a-pair", group, ErrorCode::InvalidQuestion);
      if (Result<void> paired = pair({group[0], group[1]}); !paired) return paired;
    }
    for (const Naming& naming : namings_) {
      if (next_[naming.pairs[0].from] == naming.pairs[0].to) adopt(naming);
    }
    return {};
  }

  Result<void> checkTables() const {
    if (!network_.plates.empty()) return fail(ErrorCode::Unsupported, "slices.plates");
    for (NodeId node = 0; node < network_.size(); ++node) {
      if (!network_.tables[node]) return fault(network_, "slices.no-table", {node});
    }
    return {};
  }

  /// Whether `copy` is `node` a slice later, with the same states, parents and numbers.
  bool repeats(NodeId copy, NodeId node) const {
    const Factor& original = *network_.tables[node];
    Factor table = *network_.tables[copy];
    for (NodeId& member : table.scope) {
      if (!network_.variables[member].isFixed()) member = previous_[member];
      if (!contains(original.scope, member)) return false;
    }
    if (table.scope.size() != original.scope.size()) return false;
    if (network_.variables[copy].states != network_.variables[node].states) return false;
    table = reorder(table, original.scope);
    for (std::size_t cell = 0; cell < table.values.size(); ++cell) {
      if (std::abs(table.values[cell] - original.values[cell]) > 1e-12 * original.values[cell]) return false;
    }
    return true;
  }

  /// R3, R4 and so on say nothing new if they repeat R2.
  Result<void> findFurtherSlices() {
    const NodeSet following = nextByNumber(network_);
    for (NodeId start = 0; start < network_.size(); ++start) {
      const std::string& name = network_.name(start);
      if (slice_[start] != 1 || withoutTime(name, std::to_string(priorTime_ + 1)) == name) continue;
      for (NodeId node = start; following[node] != kNoNode; node = following[node]) {
        const NodeId copy = following[node];
        if (previous_[copy] != kNoNode || next_[copy] != kNoNode) break;
        next_[node] = copy;
        previous_[copy] = node;
        slice_[copy] = slice_[node] + 1;
      }
    }
    for (const NodeId node : topologicalOrder(network_.dag)) {
      if (slice_[node] > 1 && !repeats(node, previous_[node]))
        return fault(network_, "slices.no-repeat", {node, previous_[node]});
    }
    return {};
  }

  /// The state is whatever the past and the future meet in, so that a sensor depends on its own slice alone.
  Result<void> findState() {
    NodeSet open;
    for (const auto [from, to] : network_.dag.edges()) {
      if (network_.variables[from].isFixed() || slice_[to] > 1 || slice_[from] == slice_[to]) continue;
      if (slice_[from] > slice_[to]) {
        const bool paired = previous_[from] != kNoNode;
        return fault(network_, paired ? "slices.backward" : "slices.timeless", {from, to});
      }
      if (previous_[to] == kNoNode) return fault(network_, "slices.unpaired-child", {to, from});
      open.insert(open.end(), {from, to});
    }
    if (open.empty()) return fail(ErrorCode::InvalidModel, "slices.no-arrow");
    inState_.resize(network_.size());
    while (!open.empty()) {
      const NodeId node = open.back();
      open.pop_back();
      if (inState_[node]) continue;
      inState_[node] = true;
      open.push_back(slice_[node] == 0 ? next_[node] : previous_[node]);
      for (const NodeId parent : network_.dag.parents(node)) {
        if (network_.variables[parent].isFixed()) continue;
        if (slice_[parent] == 1 && previous_[parent] == kNoNode)
          return fault(network_, "slices.unpaired-parent", {parent, node});
        open.push_back(parent);
      }
    }
    return {};
  }

  Result<Slices> gather() const {
    Slices slices{.priorTime = priorTime_};
    double states = 1;
    double inner = 1;
    for (const NodeId node : topologicalOrder(network_.dag)) {
      if (slice_[node] != 1 || network_.variables[node].isFixed()) continue;
      Process process{withoutTime(network_.name(node), after_[node]), {previous_[node]}};
      for (NodeId copy = node; copy != kNoNode; copy = next_[copy]) process.nodes.push_back(copy);
      const bool early = process.earlier() != kNoNode;
      if (inState_[node]) {
        states *= network_.stateCount(node);
      } else {
        slices.startsObserved = slices.startsObserved || early;
        if (!network_.dag.children(node).empty() ||
            (early && !network_.dag.children(process.earlier()).empty()))
          inner *= network_.stateCount(node);
      }
      (inState_[node] ? slices.state : slices.sensors).push_back(std::move(process));
    }
    if (states > kMostJointStates) return tooMany("slices.many-states", kMostJointStates);
    if (std::ssize(slices.sensors) > kMostSensors) return tooMany("slices.many-sensors", kMostSensors);
    if (inner > kMostInnerStates) return tooMany("slices.many-inner", kMostInnerStates);
    keepNamesApart(slices);
    return slices;
  }

  static std::unexpected<Error> tooMany(std::string_view key, int limit) {
    return fail(ErrorCode::TooLarge, key, {std::to_string(limit)});
  }

  /// If two processes would have one name, all keep the names of their nodes.
  void keepNamesApart(Slices& slices) const {
    std::vector<std::string> names;
    bool clash = false;
    for (const Process& process : slices.all()) {
      clash = clash || std::ranges::find(names, process.name) != names.end();
      names.push_back(process.name);
    }
    if (!clash) return;
    for (Process& process : slices.state) process.name = network_.name(process.later());
    for (Process& process : slices.sensors) process.name = network_.name(process.later());
  }

  const Network& network_;
  std::vector<Naming> namings_;
  NodeSet previous_;  ///< By node: itself a slice earlier.
  NodeSet next_;
  std::vector<int> slice_;          ///< By node, from 0. Whatever is not paired is in the later slice, 1.
  std::vector<std::string> after_;  ///< By node: the ending that says that it is in the later slice.
  std::vector<bool> inState_;
  bool numbered_ = false;
  int priorTime_ = 0;
};

}  // namespace

std::vector<Process> Slices::all() const {
  std::vector<Process> processes = state;
  for (const Process& sensor : sensors) processes.push_back(sensor);
  return processes;
}

NodeSet Slices::observables(const Network& network) const {
  NodeSet nodes;
  for (const Process& sensor : sensors) {
    const NodeId node = sensor.later();
    if (network.variables[node].isChance() && network.dag.children(node).empty()) nodes.push_back(node);
  }
  if (nodes.empty()) {
    for (const Process& process : state) nodes.push_back(process.later());
  }
  std::ranges::sort(nodes);
  return nodes;
}

const Process& Slices::processOf(NodeId node) const {
  for (const Process& sensor : sensors) {
    if (contains(sensor.nodes, node)) return sensor;
  }
  return *std::ranges::find_if(state, [&](const Process& process) { return contains(process.nodes, node); });
}

Result<Slices> readSlices(const Network& network, std::optional<std::string_view> pairs) {
  if (network.undirected) return fail(ErrorCode::InvalidModel, "slices.none");
  return SliceReader(network).read(pairs.value_or(param(network.question, "slices")));
}

std::vector<NodeSet> likelyPairs(const Network& network) {
  std::vector<NodeSet> pairs;
  std::vector<bool> taken(network.size());
  for (const Naming& naming : namingsOf(network)) {
    for (const auto [earlier, later] : naming.pairs) {
      if (taken[earlier] || taken[later] || !network.dag.hasEdge(earlier, later)) continue;
      taken[earlier] = taken[later] = true;
      pairs.push_back({earlier, later});
    }
  }
  return pairs;
}

}  // namespace bayesball
