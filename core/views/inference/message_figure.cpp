#include "core/views/inference/message_figure.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <utility>

#include "core/base/sort.h"
#include "core/graph/drawing.h"
#include "core/graph/layout.h"
#include "core/views/kit/session.h"

namespace bayesball {
namespace {

/// Past this many shapes a factor takes the first place that it tries, since each try looks at every shape.
constexpr int kMostSearched = 250;
constexpr int kDirections = 8;
/// Where a factor waits until it is placed.
constexpr Point kUnplaced{1e30, 1e30};

Point towards(Point from, Point to, double share) {
  return {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
}

double usualEdgeLength(const Diagram& diagram) {
  std::vector<double> lengths;
  for (const Link& link : diagram.links)
    lengths.push_back(distance(diagram.shapes[link.ends.from].at, diagram.shapes[link.ends.to].at));
  std::erase(lengths, 0);
  heapSort(lengths);
  return lengths.empty() ? kNodeSpacing : lengths[lengths.size() / 2];
}

/// How much a factor over `scope` would be in the way at this place, among the shapes and links so far.
double clutterAt(const Diagram& diagram, const NodeSet& scope, Point at, double unit) {
  double clutter = 0;
  for (NodeId node = 0; node < diagram.size(); ++node) {
    const Point other = diagram.shapes[node].at;
    clutter += 10 * std::max(0.0, 0.42 - (distance(at, other) / unit));
    for (const NodeId end : scope)
      clutter += node != end && passesNear(at, diagram.shapes[end].at, other, 0.2 * unit) ? 1 : 0;
  }
  for (const Link& link : diagram.links)
    clutter += passesNear(diagram.shapes[link.ends.from].at, diagram.shapes[link.ends.to].at, at, 0.2 * unit)
                   ? 1
                   : 0;
  return clutter;
}

/// Halfway from the parents to the child, or amid a clique; above a lone variable. Or nearby, if that is
/// clearer.
Point placeFactor(const Diagram& diagram, const NodeSet& scope, bool directed, double unit) {
  const bool lone = scope.size() == 1;
  const int count = static_cast<int>(scope.size()) - (directed && !lone ? 1 : 0);
  Point centre;
  for (int i = 0; i < count; ++i) centre = towards(centre, diagram.shapes[scope[i]].at, 1.0 / (i + 1));
  if (directed) centre = towards(centre, diagram.shapes[scope.back()].at, count > 1 ? 0.55 : 0.5);

  const double reach = (lone ? 0.46 : 0.28) * unit;
  Point best = lone ? Point{centre.x, centre.y - reach} : centre;
  if (diagram.size() > kMostSearched) return best;
  // The first place is kept unless another is clearly better.
  double least = clutterAt(diagram, scope, best, unit) - 0.6;
  for (int i = 0; i < kDirections && least > 0; ++i) {
    const double angle = 2 * std::numbers::pi * i / kDirections;
    const Point at{centre.x - (reach * std::sin(angle)), centre.y - (reach * std::cos(angle))};
    const double clutter = clutterAt(diagram, scope, at, unit);
    if (clutter >= least) continue;
    least = clutter;
    best = at;
  }
  return best;
}

}  // namespace

Figure factorGraphFigure(const std::shared_ptr<const Network>& model, const MessageNotation& notation) {
  const FactorGraph& graph = notation.graph();
  Diagram diagram = diagramOf(model);
  const double unit = usualEdgeLength(diagram);
  diagram.model = nullptr;
  diagram.links.clear();
  diagram.plates.clear();
  for (Shape& shape : diagram.shapes) shape.nameless = false;
  diagram.shapes.resize(graph.size(), {.at = kUnplaced});
  // The factors of one variable can go anywhere round it, so they choose last.
  for (const bool lone : {false, true}) {
    for (NodeId node = model->size(); node < graph.size(); ++node) {
      const NodeSet& scope = graph.factorAt(node).scope;
      if ((scope.size() == 1) != lone) continue;
      diagram.shapes[node] = {.name = notation.factorName(node),
                              .at = placeFactor(diagram, scope, !model->undirected, unit),
                              .outline = Outline::Block,
                              .from = namesOf(*model, model->undirected ? scope : NodeSet{scope.back()})};
      for (const NodeId variable : scope) diagram.links.push_back({{node, variable}, false});
    }
  }
  Figure figure = plainFigure(std::move(diagram));
  for (NodeId node = 0; node < model->size(); ++node)
    figure.nodes[node].faded = model->variables[node].isFixed();
  for (std::size_t message = 0; message < graph.messages.size(); message += 2)
    figure.edges.push_back({.edge = graph.messages[message]});
  return figure;
}

EdgeMark& linkOf(Figure& figure, int message) { return figure.edges[message / 2]; }

std::optional<Tone>& arrowOf(Figure& figure, int message) {
  return message % 2 == 0 ? linkOf(figure, message).forth : linkOf(figure, message).back;
}

void makeArrowsClickable(Figure& figure, const Narrator& words, int shown) {
  // The front end offers no link of a crowded graph, so only those of the nodes in hand are prepared.
  const bool all = figure.diagram->size() <= kMostSearched;
  for (int first = 0; first < 2 * std::ssize(figure.edges); first += 2) {
    EdgeMark& mark = linkOf(figure, first);
    const bool near = contains(figure.subject, mark.edge.from) || contains(figure.subject, mark.edge.to);
    if ((!mark.forth && !mark.back) || (!all && !near)) continue;
    const bool back = !mark.forth || (mark.back && shown == first);
    mark.action = pick(messagePick(first + (back ? 1 : 0)));
    mark.actionLabel =
        plainText(words.say("messages.show", {figure.diagram->name(back ? mark.edge.to : mark.edge.from),
                                              figure.diagram->name(back ? mark.edge.from : mark.edge.to)}));
  }
}

}  // namespace bayesball
