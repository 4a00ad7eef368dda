#include <algorithm>
#include <cstddef>

#include "core/model/question.h"
#include "core/model/separation.h"
#include "core/views/kit/blanks.h"
#include "core/views/kit/graph_view.h"

namespace bayesball {
namespace {

bool joined(const Network& network, NodeId a, NodeId b) {
  return network.dag.adjacent(a, b) || network.links.adjacent(a, b);
}

/// A few of the node's ordinary parents, or of all its ordinary neighbours.
NodeSet someNeighbours(const Network& network, NodeId node, bool onlyParents) {
  constexpr std::size_t kEnough = 6;
  NodeSet found;
  for (const NodeSet* set :
       {&network.dag.parents(node), &network.dag.children(node), &network.links.neighbours(node)}) {
    for (const NodeId other : *set) {
      if (found.size() < kEnough && isOrdinary(network, other)) found.push_back(other);
    }
    if (onlyParents) break;
  }
  return found;
}

/// Two nodes without an edge, given a node between them.
std::optional<Statement> acrossOneNode(const Network& network, bool headToHead) {
  for (const NodeId middle : ordinaryNodes(network)) {
    const NodeSet ends = someNeighbours(network, middle, headToHead);
    for (const NodeId a : ends) {
      for (const NodeId b : ends) {
        if (a < b && !joined(network, a, b)) return Statement{{a}, {b}, {middle}};
      }
    }
  }
  return std::nullopt;
}

/// Explaining away if the graph has it, with each of the three nodes a step further off where it can be.
Statement interestingStatement(const Network& network) {
  std::optional<Statement> found = acrossOneNode(network, true);
  if (!found) return acrossOneNode(network, false).value_or(Statement());
  NodeId& from = found->from[0];
  NodeId& to = found->to[0];
  NodeId& given = found->given[0];
  const std::vector<bool> below = withDescendants(network.dag, {given});
  const auto moveAway = [&](NodeId& end, NodeId other) {
    for (const NodeId next : someNeighbours(network, end, false)) {
      if (below[next] || next == other || joined(network, next, other)) continue;
      end = next;
      return;
    }
  };
  moveAway(from, to);
  moveAway(to, from);
  const NodeSet& children = network.dag.children(given);
  const auto child = std::ranges::find_if(children, [&](NodeId node) { return isOrdinary(network, node); });
  if (child != children.end()) given = *child;
  return *found;
}

bool names(const Statement& statement, NodeId node) {
  return contains(statement.from, node) || contains(statement.to, node) || contains(statement.given, node);
}

std::optional<Error> faultInChoosing(const Network& network, NodeId node, bool toObserve = false) {
  const std::optional<Error> fault = faultInAsking(network, node);
  return !fault && toObserve ? faultInObserving(network, node) : fault;
}

int kindsOfRelative(const Network& network, NodeId node) {
  const NodeSet& children = network.dag.children(node);
  const bool hasCoParent =
      std::ranges::any_of(children, [&](NodeId child) { return network.dag.parents(child).size() > 1; });
  return static_cast<int>(!someNeighbours(network, node, true).empty()) +
         static_cast<int>(!children.empty() || network.links.neighbours(node).size() > 1) +
         static_cast<int>(hasCoParent);
}

}  // namespace

Result<Statement> StatementView::read(const ViewContext& context) {
  const Network& network = *context.model;
  const Params question = withModelQuestion(context.question, network);
  Statement asked;
  for (const auto& [key, set] :
       {std::pair{"from", &asked.from}, {"to", &asked.to}, {"given", &asked.given}}) {
    auto nodes = readNodes(network, param(question, key));
    if (!nodes) return std::unexpected(nodes.error());
    *set = std::move(*nodes);
  }
  if (question.contains("from") && question.contains("to")) return asked;

  const Statement suggested = interestingStatement(network);
  const bool free = !question.contains("from") && !question.contains("to") && !question.contains("given");
  if (free) asked.given = suggested.given;
  const auto fill = [&](NodeSet& set, NodeSet candidates) {
    for (const NodeId node : ordinaryNodes(network)) candidates.push_back(node);
    const auto unused = std::ranges::find_if(candidates, [&](NodeId node) { return !names(asked, node); });
    if (unused != candidates.end()) set = {*unused};
  };
  if (!question.contains("from")) fill(asked.from, suggested.from);
  if (!question.contains("to")) fill(asked.to, suggested.to);
  return asked;
}

StatementView::StatementView(const ViewContext& context, Statement statement, bool observes)
    : GraphView(context), statement_(std::move(statement)), observes_(observes) {
  for (const NodeId node : selectedNodes(network())) {
    if (!names(statement_, node)) statement_.given.push_back(node);
  }
  if (!observes) statement_.given.clear();
}

bool StatementView::requireStatement() {
  if (auto fault = faultIn(network(), statement_)) refuse({std::move(*fault)});
  return !problem();
}

std::string_view StatementView::mode() const {
  const std::string_view chosen = param(question(), "mode");
  if (chosen == "from" || chosen == "to" || (chosen == "observe" && observes_)) return chosen;
  if (statement_.from.empty()) return "from";
  return observes_ && !statement_.to.empty() ? "observe" : "to";
}

void StatementView::pose(Scene& scene) const {
  scene.question =
      say("statement.question", {narrator().independence(statement_.from, statement_.to, statement_.given)});
  addBlank(scene, {}, blank("from", statement_.from, Tone::Asked));
  addBlank(scene, math::relation("⫫"), blank("to", statement_.to, Tone::Goal));
  if (observes_) addBlank(scene, math::relation("|"), blank("observe", statement_.given, Tone::Observed));
  if (!observes_) scene.afterBlanks += math::relation("|");
  scene.afterBlanks += math::number("?");
  scene.hint = say("statement.hint-" + std::string(mode()));
  markStatement(scene.figure, narrator(), statement_);
}

Control StatementView::blank(const std::string& place, const NodeSet& nodes, Tone tone) const {
  const bool given = place == "observe";
  BlankChoice choice{place, mode() == place, tone};
  if (!nodes.empty()) choice.content = given ? narrator().variables(nodes) : sideOf(narrator(), nodes);
  choice.invitation = say(given ? "blanks.add-observed" : "blanks.add-node");
  choice.name = say("statement.mode-" + place);
  return nodesBlank(network(), narrator(), choice, nodes, [&](NodeId node) { return choosing(node, place); });
}

Action StatementView::choosing(NodeId node, std::string_view place) const {
  Statement changed = statement_;
  std::erase_if(changed.given, [&](NodeId given) { return network().variables[given].isSelected(); });
  const bool accepted = !faultInChoosing(network(), node, place == "observe");
  // A node that is named wrongly can always be taken out.
  if (!accepted && !names(changed, node)) return {};
  NodeSet* chosen = place == "from" ? &changed.from : &changed.to;
  if (place == "observe") chosen = &changed.given;
  const bool adds = !contains(*chosen, node) && accepted;
  for (NodeSet* set : {&changed.from, &changed.to, &changed.given}) std::erase(*set, node);
  if (adds) chosen->push_back(node);

  Params changes = questionOf(network(), changed);
  changes["mode"] = place;
  // The next click fills the set that this one emptied.
  if (changed.to.empty() && !statement_.to.empty()) changes["mode"] = "to";
  if (changed.from.empty() && !statement_.from.empty()) changes["mode"] = "from";
  return ask(std::move(changes));
}

void StatementView::clickNode(Session& session, NodeId node) const {
  if (const auto fault = faultInChoosing(network(), node, mode() == "observe"))
    session.notice = describe(*fault, session.language);
  if (const Action choose = choosing(node, mode())) choose(session, {});
}

NodeId NodeView::bestNode(const Network& network, const std::function<bool(NodeId)>& suits) {
  constexpr int kMostTried = 50;
  const NodeSet nodes = ordinaryNodes(network);
  int tried = 0;
  for (int kinds = 3; kinds >= 0; --kinds) {
    for (const NodeId node : nodes) {
      if (kindsOfRelative(network, node) != kinds) continue;
      if (++tried > kMostTried) return kNoNode;
      if (suits(node)) return node;
    }
  }
  return kNoNode;
}

bool NodeView::namesNode(const ViewContext& context) {
  return !param(withModelQuestion(context.question, *context.model), "node").empty();
}

Result<NodeId> NodeView::read(const ViewContext& context) {
  const Network& network = *context.model;
  const auto named = readNodes(network, param(withModelQuestion(context.question, network), "node"));
  if (!named) return std::unexpected(named.error());
  if (named->size() > 1) return fail(ErrorCode::InvalidQuestion, "statement.one-node");
  return named->empty() ? bestNode(network, [](NodeId) { return true; }) : named->front();
}

NodeView::NodeView(const ViewContext& context, NodeId node) : GraphView(context), node_(node) {
  if (node == kNoNode) refuse({fail(ErrorCode::InvalidModel, "statement.too-few", {"1"}).error()});
  if (problem()) return;
  if (auto fault = faultInAsking(network(), node)) refuse({std::move(*fault)});
}

void NodeView::pose(Scene& scene) const {
  if (node_ == kNoNode) return;
  scene.hint = say("statement.hint-node");
  markNodes(scene.figure, {node_}, Tone::Asked, say("statement.caption-chosen"));
}

void NodeView::poseBetween(Scene& scene, Formula before, Formula after) const {
  if (node_ == kNoNode) return;
  const BlankChoice choice{"choose", true, Tone::Asked, narrator().variable(node_), {}, say("blanks.asked")};
  Control blank = nodesBlank(network(), narrator(), choice, {node_}, [&](NodeId node) {
    return faultInChoosing(network(), node) ? Action() : choosing(node);
  });
  // Clicks on the graph have only this place to fill, so there is no mode to remember.
  blank.action = adjust({});
  addBlank(scene, std::move(before), std::move(blank));
  scene.afterBlanks = std::move(after);
}

Action NodeView::choosing(NodeId node) const {
  return [choose = ask({{"node", writeNodes(network(), {node})}})](Session& session, std::string_view) {
    choose(session, {});
    session.document.question.erase("without");
  };
}

void NodeView::clickNode(Session& session, NodeId node) const {
  if (const auto fault = faultInChoosing(network(), node)) {
    session.notice = describe(*fault, session.language);
  } else {
    choosing(node)(session, {});
  }
}

}  // namespace bayesball
