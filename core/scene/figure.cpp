#include "core/scene/figure.h"

#include <algorithm>
#include <map>
#include <utility>

namespace bayesball {

Figure plainFigure(Diagram diagram) {
  Figure figure;
  figure.nodes.resize(diagram.shapes.size());
  figure.diagram = std::make_shared<const Diagram>(std::move(diagram));
  return figure;
}

Figure plainFigure(std::shared_ptr<const Network> network) {
  return plainFigure(diagramOf(std::move(network)));
}

NodeSet subjectOf(const Figure& figure) {
  NodeSet nodes;
  std::vector<bool> listed(figure.nodes.size());
  const auto add = [&](NodeId node) {
    if (node == kNoNode || listed[node]) return;
    listed[node] = true;
    nodes.push_back(node);
  };
  if (figure.ball) {
    add(figure.ball->to);
    add(figure.ball->from);
  }
  for (const NodeId node : figure.subject) add(node);
  for (NodeId node = 0; node < std::ssize(figure.nodes) && figure.subject.empty(); ++node) {
    if (figure.nodes[node].tone == Tone::Focus) add(node);
  }
  return nodes;
}

NodeSet askedAndObserved(const Figure& figure) {
  NodeSet asked;
  NodeSet observed;
  for (NodeId node = 0; node < std::ssize(figure.nodes); ++node) {
    const NodeMark& mark = figure.nodes[node];
    if (mark.tone == Tone::Asked || mark.tone == Tone::Goal) {
      asked.push_back(node);
    } else if (mark.shaded) {
      observed.push_back(node);
    }
  }
  asked.insert(asked.end(), observed.begin(), observed.end());
  return asked;
}

std::vector<EdgeMark> drawnEdges(const Figure& figure) {
  const auto key = [](Edge edge) {
    return std::pair(std::min(edge.from, edge.to), std::max(edge.from, edge.to));
  };
  std::map<std::pair<NodeId, NodeId>, const EdgeMark*> marks;
  for (const EdgeMark& mark : figure.edges) marks[key(mark.edge)] = &mark;
  std::vector<EdgeMark> drawn;
  for (const auto& [ends, arrow] : figure.diagram->links) {
    const auto marked = marks.extract(key(ends));
    drawn.push_back(marked ? *marked.mapped() : EdgeMark());
    drawn.back().edge = ends;
    drawn.back().undirected |= !arrow;
  }
  const bool ofField = figure.diagram->model && figure.diagram->model->undirected;
  for (const auto& [ends, mark] : marks) drawn.emplace_back(*mark).undirected |= ofField;
  return drawn;
}

}  // namespace bayesball
