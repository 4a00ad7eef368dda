#include "core/inference/traced/tree_messages.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/inference/engine/most_probable.h"

namespace bayesball {
namespace {

constexpr int kUnsettled = -1;

/// The loop that a link closes in a forest: up from one end to where the two ways meet, and down to the
/// other.
NodeSet loopThrough(Edge link, const NodeSet& parents) {
  NodeSet up;
  for (NodeId node = link.from; node != kNoNode; node = parents[node]) up.push_back(node);
  NodeSet down;
  for (NodeId node = link.to; node != kNoNode; node = parents[node]) down.push_back(node);
  NodeId meeting = kNoNode;
  while (!up.empty() && !down.empty() && up.back() == down.back()) {
    meeting = up.back();
    up.pop_back();
    down.pop_back();
  }
  up.push_back(meeting);
  up.insert(up.end(), down.rbegin(), down.rend());
  return up;
}

/// Settles the rest of `scope` at the best cell of `logs` that agrees with the states so far.
void settle(const FactorGraph& graph, const NodeSet& scope, const Logs& logs, BackPointer step,
            BestStates& best) {
  std::vector<int> sizes;
  for (const NodeId variable : scope) sizes.push_back(graph.sizes[variable]);
  double greatest = kLogOfZero;
  for (std::size_t cell = 0; cell < logs.size(); ++cell) {
    if (logs[cell] < greatest - kTieTolerance) continue;
    const std::vector<int> states = statesOfCell(sizes, cell);
    Evidence open;
    bool agrees = true;
    for (std::size_t axis = 0; axis < scope.size(); ++axis) {
      const int settled = best.states[scope[axis]];
      if (settled == kUnsettled) open.push_back({scope[axis], states[axis]});
      agrees = agrees && (settled == kUnsettled || settled == states[axis]);
    }
    if (!agrees) continue;
    if (step.chosen.empty() || logs[cell] > greatest + kTieTolerance) {
      greatest = logs[cell];
      step.cell = cell;
      step.chosen = std::move(open);
      step.rival.clear();
    } else if (step.rival.empty()) {
      step.rival = std::move(open);
    }
  }
  if (step.chosen.empty()) return;
  for (const auto [variable, state] : step.chosen) best.states[variable] = state;
  best.tied = best.tied || !step.rival.empty();
  best.steps.push_back(std::move(step));
}

}  // namespace

MessageTrace scheduleMessages(const FactorGraph& graph, NodeId root, Reduction reduction) {
  MessageTrace trace{.reduction = reduction, .values = unitMessages(graph)};
  // Depth first, so that a message is most often followed by the one that it goes into.
  std::vector<int> outward;
  NodeSet parents(graph.size(), kNoNode);
  std::vector<bool> reached(graph.size());
  NodeSet starts = graph.variables;
  starts.insert(starts.begin(), root);
  for (const NodeId start : starts) {
    if (reached[start]) continue;
    reached[start] = true;
    trace.roots.push_back(start);
    for (NodeSet pending{start}; !pending.empty();) {
      const NodeId node = pending.back();
      pending.pop_back();
      for (const int message : graph.arriving[node]) {
        const NodeId next = graph.messages[message].from;
        if (next == parents[node]) {
          outward.push_back(message);
        } else if (!reached[next]) {
          reached[next] = true;
          parents[next] = node;
          pending.push_back(next);
        } else if (trace.loop.empty()) {
          trace.loop = loopThrough({node, next}, parents);
        }
      }
    }
  }
  for (std::size_t i = outward.size(); i-- > 0;) trace.order.push_back(reverseOf(outward[i]));
  trace.order.insert(trace.order.end(), outward.begin(), outward.end());
  return trace;
}

bool sendMessages(const FactorGraph& graph, MessageTrace& trace, std::size_t work) {
  const std::size_t half = trace.order.size() / 2;
  for (std::size_t done = 0; done < work && trace.sent < trace.order.size(); ++trace.sent) {
    // A variable sends all its messages at once, whenever the last that it waits for has come. On the way in
    // only the one to the root is final; the others are sent again on the way back.
    if (trace.sent == half) {
      for (const NodeId root : trace.roots) sendFromVariable(graph, root, trace.values);
    }
    const int message = trace.order[trace.sent];
    const auto [from, to] = graph.messages[message];
    if (graph.isFactor(from)) {
      trace.values[message] = factorMessage(graph, message, trace.reduction, trace.values);
      if (trace.sent >= half) sendFromVariable(graph, to, trace.values);
      done += costOf(graph, message);
    } else if (trace.sent < half) {
      sendFromVariable(graph, from, trace.values);
    }
  }
  return trace.sent == trace.order.size();
}

Result<MessageTrace> passMessages(const Network& network, const FactorGraph& graph, NodeId root,
                                  Reduction reduction) {
  if (graph.noNumbers) return std::unexpected(*graph.noNumbers);
  MessageTrace trace = scheduleMessages(graph, root, reduction);
  if (!trace.loop.empty()) return fail(ErrorCode::Unsupported, "propagation.has-loop");
  sendMessages(graph, trace, std::numeric_limits<std::size_t>::max());
  if (logTotalOf(graph, trace) == kLogOfZero) return std::unexpected(whyNoMass(network, graph.evidence));
  return trace;
}

double logTotalOf(const FactorGraph& graph, const MessageTrace& trace) {
  double total = 0;
  for (const NodeId root : trace.roots)
    total += reduceLogs(trace.reduction, productAt(graph, root, trace.values));
  return total;
}

std::vector<bool> sendableMessages(const FactorGraph& graph) {
  std::vector<bool> sendable(graph.messages.size());
  std::vector<int> heard(graph.size());
  NodeSet ready;
  for (NodeId node = 0; node < graph.size(); ++node) {
    if (graph.arriving[node].size() == 1) ready.push_back(node);
  }
  while (!ready.empty()) {
    const NodeId node = ready.back();
    ready.pop_back();
    for (const int message : graph.arriving[node]) {
      const int fromOthers = heard[node] - (sendable[message] ? 1 : 0);
      if (sendable[reverseOf(message)] || fromOthers + 1 < std::ssize(graph.arriving[node])) continue;
      sendable[reverseOf(message)] = true;
      const NodeId next = graph.messages[message].from;
      if (++heard[next] + 1 >= std::ssize(graph.arriving[next])) ready.push_back(next);
    }
  }
  return sendable;
}

BestStates followPointers(const FactorGraph& graph, const MessageTrace& trace) {
  BestStates best{.states = std::vector<int>(graph.sizes.size())};
  for (const NodeId variable : graph.variables) best.states[variable] = kUnsettled;
  for (const NodeId root : trace.roots)
    settle(graph, {root}, productAt(graph, root, trace.values), {root}, best);
  for (std::size_t i = trace.order.size() / 2; i < trace.order.size(); ++i) {
    const NodeId factor = graph.messages[trace.order[i]].to;
    if (!graph.isFactor(factor)) continue;
    const int message = reverseOf(trace.order[i]);
    settle(graph, graph.factorAt(factor).scope,
           factorTimes(graph, factor, inputsOf(graph, message), trace.values), {factor, message}, best);
  }
  return best;
}

}  // namespace bayesball
