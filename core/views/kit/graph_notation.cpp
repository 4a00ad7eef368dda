#include "core/views/kit/graph_notation.h"

#include <cstddef>
#include <string>
#include <utility>

#include "core/model/question.h"
#include "core/model/separation.h"

namespace bayesball {

Params questionOf(const Network& network, const Statement& statement) {
  return {{"from", writeNodes(network, statement.from)},
          {"to", writeNodes(network, statement.to)},
          {"given", writeNodes(network, statement.given)}};
}

Formula edgeFormula(const Narrator& narrator, Edge edge, bool undirected) {
  return math::row(
      {narrator.variable(edge.from), math::relation(undirected ? "−" : "→"), narrator.variable(edge.to)});
}

Formula edgeList(const Narrator& narrator, const std::vector<Edge>& edges, bool undirected) {
  constexpr int kMostListed = 8;
  std::vector<Formula> items;
  for (const Edge edge : edges) {
    const bool cut = std::ssize(items) == kMostListed;
    items.push_back(cut ? math::number("…") : math::term(edgeFormula(narrator, edge, undirected).children));
    if (cut) break;
  }
  return math::list(std::move(items));
}

Formula jointTerm(const Network& network, const Narrator& narrator) {
  constexpr std::size_t kMostWritten = 5;
  const NodeSet nodes = ordinaryNodes(network);
  if (nodes.size() <= kMostWritten) return narrator.probability(nodes);
  return math::probability(
      math::list({narrator.value(nodes.front()), math::number("…"), narrator.value(nodes.back())}));
}

Formula tableTerm(const Network& network, const Narrator& narrator, NodeId node) {
  return narrator.probability({node}, network.dag.parents(node));
}

Formula tableProduct(const Network& network, const Narrator& narrator, const NodeSet& nodes) {
  if (nodes.empty()) return math::number("1");
  Formula row;
  for (const NodeId node : nodes) {
    const bool cut = std::ssize(row.children) == Narrator::kLongestList;
    row += cut ? math::number("⋯") : math::tagged(tableTerm(network, narrator, node), tableTag(node));
    if (cut) break;
  }
  return row;
}

Formula potentialTerm(const Narrator& narrator, const NodeSet& clique, int index) {
  return math::apply(math::script(math::symbol("ψ"), math::number(std::to_string(index + 1))),
                     narrator.values(clique));
}

Formula sideOf(const Narrator& narrator, const NodeSet& nodes) {
  return nodes.size() == 1 ? narrator.variable(nodes[0]) : narrator.set(nodes);
}

Text namedSide(const Narrator& narrator, const NodeSet& nodes) {
  return nodes.size() == 1 ? narrator.named(nodes) : narrator.set(nodes);
}

Text independenceInWords(const Narrator& narrator, const Statement& statement) {
  return narrator.say(statement.given.empty() ? "statement.in-words" : "statement.in-words-given",
                      {namedSide(narrator, statement.from), namedSide(narrator, statement.to),
                       namedSide(narrator, statement.given)});
}

}  // namespace bayesball
