#include "web/ui/graph/search.h"

#include <memory>
#include <utility>

#include "core/base/strings.h"
#include "core/model/placement.h"

namespace bayesball::ui {
namespace {

/// The shapes that are linked to `centre`, and those with an arrow to where one of its own arrows points.
std::vector<bool> blanketOf(const Diagram& diagram, NodeId centre) {
  std::vector<bool> near(diagram.size());
  std::vector<bool> isChild(diagram.size());
  for (const auto& [ends, arrow] : diagram.links) {
    if (ends.from == centre || ends.to == centre) near[ends.from] = near[ends.to] = true;
    if (ends.from == centre && arrow) isChild[ends.to] = true;
  }
  for (const auto& [ends, arrow] : diagram.links) {
    if (arrow && isChild[ends.to]) near[ends.from] = true;
  }
  return near;
}

/// Lays it out as a network with the same links: in layers if they are all arrows, and form no cycle.
void tidy(Diagram& diagram) {
  Network network;
  for (const Shape& shape : diagram.shapes) addVariable(network, {shape.name});
  for (const auto& [ends, arrow] : diagram.links) {
    network.undirected = network.undirected || !arrow;
    if (arrow) network.dag.addEdge(ends.from, ends.to);
  }
  network.undirected = network.undirected || !findCycle(network.dag).empty();
  if (network.undirected) {
    network.dag = Dag(diagram.size());
    for (const Link& link : diagram.links) network.links.addEdge(link.ends.from, link.ends.to);
  }
  tidyLayout(network);
  for (NodeId node = 0; node < diagram.size(); ++node)
    diagram.shapes[node].at = *network.variables[node].position;
}

}  // namespace

std::optional<NodeId> searchNode(const Diagram& diagram, std::string_view query) {
  std::optional<NodeId> best = findShape(diagram, trim(query));
  const std::string wanted = lowered(trim(query));
  if (best || wanted.empty()) return best;
  int bestRank = 0;
  for (NodeId node = 0; node < diagram.size(); ++node) {
    const Shape& shape = diagram.shapes[node];
    for (const std::string* text : {&shape.name, &shape.label.text, &shape.label.korean}) {
      const std::string lower = lowered(*text);
      const int rank = int{lower == wanted} + int{lower.starts_with(wanted)} + int{lower.contains(wanted)};
      if (rank <= bestRank) continue;
      bestRank = rank;
      best = node;
    }
  }
  return best;
}

Neighbourhood neighbourhoodOf(const Figure& whole, NodeId centre, const NodeSet& besides) {
  const Diagram& diagram = *whole.diagram;
  std::vector<bool> kept = blanketOf(diagram, centre);
  kept[centre] = true;
  for (const NodeId node : besides) kept[node] = true;

  Neighbourhood part{{}, setOf(kept)};
  Diagram small;
  NodeSet renumbered(diagram.size(), kNoNode);
  for (const NodeId node : part.nodes) {
    renumbered[node] = small.size();
    small.shapes.push_back(diagram.shapes[node]);
    part.figure.nodes.push_back(whole.nodes[node]);
  }
  for (const auto& [ends, arrow] : diagram.links) {
    if (kept[ends.from] && kept[ends.to])
      small.links.push_back({{renumbered[ends.from], renumbered[ends.to]}, arrow});
  }
  for (EdgeMark mark : whole.edges) {
    mark.edge = {renumbered[mark.edge.from], renumbered[mark.edge.to]};
    if (mark.edge.from != kNoNode && mark.edge.to != kNoNode) part.figure.edges.push_back(std::move(mark));
  }
  if (Ball ball = whole.ball.value_or(Ball()); ball.to != kNoNode && kept[ball.to]) {
    ball.from = ball.from == kNoNode ? kNoNode : renumbered[ball.from];
    ball.to = renumbered[ball.to];
    ball.via.clear();
    std::erase_if(ball.onward, [&](NodeId node) { return !kept[node]; });
    for (NodeId& node : ball.onward) node = renumbered[node];
    part.figure.ball = ball;
  }
  for (const auto [from, to] : whole.waiting) {
    if (kept[from] && kept[to]) part.figure.waiting.push_back({renumbered[from], renumbered[to]});
  }
  for (const NodeId node : whole.subject) {
    if (kept[node]) part.figure.subject.push_back(renumbered[node]);
  }
  tidy(small);
  part.figure.diagram = std::make_shared<const Diagram>(std::move(small));
  return part;
}

}  // namespace bayesball::ui
