// The graph of a scene over its chief pictures, or the two of a pair side by side under their titles.
#include <algorithm>
#include <span>
#include <utility>
#include <variant>

#include "core/export/measure.h"
#include "core/export/picture.h"
#include "core/scene/pair.h"

namespace bayesball {
namespace {

/// Moves the part so that its bounds start at `corner`, and adds it.
void addAt(Picture& whole, Picture part, Point corner) {
  const Point low = part.bounds().low;
  for (Primitive& shape : part.shapes) {
    for (Point& point : shape.points) point = {point.x + corner.x - low.x, point.y + corner.y - low.y};
    whole.shapes.push_back(std::move(shape));
  }
  whole.description += "\n" + part.description;
}

void addToRow(Picture& row, Picture part, const Text& caption) {
  const Box box = part.bounds();
  part.label(caption, {(box.low.x + box.high.x) / 2, box.low.y - 4}, Primitive::Anchor::Middle, Tone::Plain);
  const double left = row.shapes.empty() ? 0 : row.bounds().high.x;
  addAt(row, std::move(part), {left, 0});
}

/// Where a step is about a plot or about pictures, the graph alone would miss its point.
Picture withChiefPictures(Picture graph, const Scene& scene) {
  Picture row;
  for (const Panel& panel : scene.panels) {
    if (panel.id != "plot" && panel.id != "pictures") continue;
    for (const Block& block : panel.blocks) {
      if (const auto* plots = std::get_if<Plots>(&block)) {
        for (const Plot& plot : plots->plots) addToRow(row, pictureOf(plot), plot.caption);
      } else if (const auto* bitmaps = std::get_if<Bitmaps>(&block)) {
        for (const Bitmaps::Bitmap& bitmap : bitmaps->bitmaps)
          addToRow(row, pictureOf(bitmap), bitmap.caption);
      }
    }
  }
  if (row.shapes.empty()) return graph;
  const Box box = graph.bounds();
  const Point corner{(box.low.x + box.high.x - row.bounds().width()) / 2, box.high.y + 8};
  addAt(graph, std::move(row), corner);
  return graph;
}

}  // namespace

Picture pictureOf(const Scene& scene, Language language) {
  constexpr double kTitleFont = 18;
  constexpr double kTitleGap = 10;
  const std::span<const Panel> panels = pairOf(scene);
  if (panels.empty()) return withChiefPictures(pictureOf(scene.figure, language), scene);
  Picture halves[] = {pictureOf(scene.figure, language), pictureOf(scene.twin, language)};
  const double top = std::min(halves[0].bounds().low.y, halves[1].bounds().low.y) - kTitleFont;
  Picture both;
  double left = 0;
  for (int side = 0; side < 2; ++side) {
    Picture& half = halves[side];
    const Box graph = half.bounds();
    // Two labels, since some renderers drop a space between the spans of one.
    const Text title = bold(panels[side].title);
    const double between =
        (graph.low.x + graph.high.x + ((widthOf(title) - widthOf(panels[side].formula)) * kTitleFont)) / 2;
    half.label(title, {between - kTitleGap / 2, top}, Primitive::Anchor::End, Tone::Plain, kTitleFont);
    half.label(panels[side].formula, {between + kTitleGap / 2, top}, Primitive::Anchor::Start, Tone::Plain,
               kTitleFont);
    const Box box = half.bounds();
    for (Primitive& shape : half.shapes) {
      for (Point& point : shape.points) point.x += left - box.low.x;
      for (NodeId* node : {&shape.nodes.from, &shape.nodes.to}) {
        if (*node != kNoNode) *node += side * scene.figure.diagram->size();
      }
    }
    left += box.width() + 32;
    both.description +=
        (side == 0 ? "" : "\n") + plainText(fullTitle(panels[side])) + "\n" + half.description;
  }
  // What lies under the nodes of either comes before all of them, as TikZ needs.
  for (const bool under : {true, false}) {
    for (Picture& half : halves) {
      const auto nodes = std::ranges::find_if(half.shapes, &Primitive::isNode);
      both.shapes.insert(both.shapes.end(), under ? half.shapes.begin() : nodes,
                         under ? nodes : half.shapes.end());
    }
  }
  return both;
}

}  // namespace bayesball
