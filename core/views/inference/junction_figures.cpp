#include "core/views/inference/junction_figures.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/graph/layout.h"

namespace bayesball {
namespace {

constexpr std::size_t kLongestLabel = 22;
constexpr std::size_t kLongestCaption = 14;
/// Rows lie far enough apart for a separator to stand between them, and columns for a label to.
constexpr double kRowStretch = 1.5;
constexpr double kColumnStretch = 1.3;
constexpr double kStretchPerLetter = 0.07;

/// Nothing where the names are too long for a drawing; the table of cliques always has them.
std::string namesIfShort(const Network& model, const NodeSet& nodes, std::size_t longest) {
  const std::string names = nodes.empty() ? "∅" : join(namesOf(model, nodes), ", ");
  return codePointCount(names) <= longest ? names : "";
}

}  // namespace

Figure triangulatedFigure(const std::shared_ptr<const Network>& model, const JunctionTreeTrace& trace,
                          std::size_t eliminations, bool withArrows) {
  Figure figure = plainFigure(model);
  for (NodeId node = 0; node < model->size(); ++node)
    figure.nodes[node].faded = model->variables[node].isFixed();
  for (const Edge edge : edgesOf(*model))
    figure.edges.push_back({.edge = edge, .faded = figure.nodes[edge.from].faded, .undirected = !withArrows});
  for (const Edge edge : trace.marriages)
    figure.edges.push_back(
        {.edge = edge, .tone = withArrows ? Tone::Focus : Tone::Plain, .undirected = true});
  for (std::size_t step = 0; step < eliminations; ++step) {
    for (const Edge edge : trace.eliminations[step].fill)
      figure.edges.push_back({.edge = edge, .tone = Tone::Goal, .undirected = true, .dashed = true});
  }
  return figure;
}

Figure junctionTreeFigure(const Network& model, const JunctionTreeTrace& trace) {
  Diagram tree{.title = model.title};
  for (const JunctionTreeTrace::Clique& clique : trace.cliques) {
    tree.shapes.push_back({.name = "C" + std::to_string(tree.size() + 1),
                           .label = {namesIfShort(model, clique.members, kLongestLabel)},
                           .from = namesOf(model, clique.members)});
  }
  Dag rooted(tree.size());
  std::vector<EdgeMark> edges;
  for (int child = 0; child < tree.size(); ++child) {
    const JunctionTreeTrace::Clique& clique = trace.cliques[child];
    if (child == trace.root) continue;
    rooted.addEdge(clique.parent, child);
    edges.push_back(
        {.edge = {clique.parent, child}, .caption = namesIfShort(model, clique.separator, kLongestCaption)});
  }
  for (const Edge edge : UndirectedGraph(tree.size(), rooted.edges()).edges())
    tree.links.push_back({edge, false});
  const std::vector<Point> points = layeredLayout(rooted);
  // The graph's pane is tall and labels are wide, so the tree's longer side runs down.
  const auto extent = [&](double Point::* axis) {
    const auto [low, high] = std::ranges::minmax(points, {}, axis);
    return high.*axis - low.*axis;
  };
  const bool turned = extent(&Point::x) > extent(&Point::y);
  std::size_t letters = 0;
  for (const Shape& shape : tree.shapes) letters = std::max(letters, codePointCount(shape.label.text));
  const double across = kColumnStretch + (kStretchPerLetter * static_cast<double>(letters));
  for (int node = 0; node < tree.size(); ++node) {
    const auto [x, y] = points[node];
    tree.shapes[node].at = {across * (turned ? y : x), kRowStretch * (turned ? x : y)};
  }
  Figure figure = plainFigure(std::move(tree));
  figure.edges = std::move(edges);
  return figure;
}

bool namesEverything(const Figure& tree) {
  return std::ranges::none_of(tree.diagram->shapes,
                              [](const Shape& shape) { return shape.label.text.empty(); }) &&
         std::ranges::none_of(tree.edges, [](const EdgeMark& mark) { return mark.caption.empty(); });
}

}  // namespace bayesball
