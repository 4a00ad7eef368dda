#include "core/explain/figure.h"

#include <algorithm>
#include <map>
#include <utility>

namespace bayesball {

Figure plainFigure(std::shared_ptr<const Network> network) {
  Figure figure;
  figure.nodes.resize(network->size());
  figure.network = std::move(network);
  return figure;
}

std::vector<EdgeMark> drawnEdges(const Figure& figure) {
  const auto key = [](Edge edge) {
    return std::pair(std::min(edge.from, edge.to), std::max(edge.from, edge.to));
  };
  std::map<std::pair<NodeId, NodeId>, const EdgeMark*> marks;
  for (const EdgeMark& mark : figure.edges) marks[key(mark.edge)] = &mark;
  std::vector<EdgeMark> drawn;
  for (const Edge edge : edgesOf(*figure.network)) {
    const auto marked = marks.extract(key(edge));
    drawn.push_back(marked ? *marked.mapped() : EdgeMark());
    drawn.back().edge = edge;
  }
  for (const auto& [ends, mark] : marks) drawn.push_back(*mark);
  for (EdgeMark& mark : drawn) mark.undirected = mark.undirected || figure.network->undirected;
  return drawn;
}

}  // namespace bayesball
