#include "core/lessons/display.h"

#include <utility>
#include <variant>

#include "core/lessons/lessons.h"
#include "core/model/question.h"
#include "core/practice/practice_view.h"
#include "core/scene/pair.h"
#include "core/views/chapter_views.h"
#include "core/views/inference/elimination_question.h"
#include "core/views/kit/model_tables.h"

namespace bayesball::lessons {
namespace {

/// The model with some nodes marked, and the tables of some.
OpenedView openGraphOnly(const Document& document, Language language) {
  const Network& network = *document.model;
  const Narrator words(network, language);
  Scene scene;
  scene.figure = plainFigure(document.model);
  NodeSet tabled;
  for (const auto& [key, names] : document.question) {
    if (key != "mark" && key != "given" && key != "tables")
      return fail(ErrorCode::InvalidQuestion, "lessons.graph-setting", {key});
    const auto nodes = readNodes(network, names);
    if (!nodes) return std::unexpected(nodes.error());
    for (const NodeId node : *nodes) {
      NodeMark& mark = scene.figure.nodes[node];
      if (key == "mark") {
        mark.tone = Tone::Asked;
        mark.ringed = true;
      } else if (key == "given") {
        mark.shaded = true;
        mark.caption = plainText(words.say("marginalize.role-observed"));
      } else if (network.tables[node]) {
        tabled.push_back(node);
      } else {
        return fail(ErrorCode::InvalidQuestion, "lessons.no-table", {network.name(node)});
      }
    }
  }
  if (!tabled.empty())
    scene.panels.push_back({"tables", words.say("lessons.tables"), tablesAsWritten(network, words, tabled)});
  return oneScene(std::move(scene));
}

std::span<const View* const> showableViews() {
  static const std::vector<const View*> all = [] {
    std::vector<const View*> views(chapterViews().begin(), chapterViews().end());
    views.insert(views.end(), {&kPracticeView, &kView});
    return views;
  }();
  return all;
}

struct Wrapper {
  std::function<Action(Action)> wrap;

  void operator()(Action& action) const {
    if (action) action = wrap(std::move(action));
  }
  template <class Item>
  void operator()(std::vector<Item>& items) const {
    for (Item& item : items) (*this)(item.action);
  }
  void operator()(std::vector<Control>& controls) const {
    for (Control& control : controls) {
      (*this)(control.action);
      (*this)(control.items);
    }
  }
  void operator()(Paragraph& paragraph) const { (*this)(paragraph.action); }
  void operator()(Derivation& /*derivation*/) const {}
  void operator()(BarChart& chart) const { (*this)(chart.bars); }
  void operator()(Controls& row) const { (*this)(row.controls); }
  void operator()(Gallery& gallery) const { (*this)(gallery.items); }
  void operator()(Tiles& tiles) const { (*this)(tiles.tiles); }
  void operator()(Sieves& sieves) const { (*this)(sieves.tokens); }
  void operator()(Mixtures& /*mixtures*/) const {}
  void operator()(Lottery& /*lottery*/) const {}
  void operator()(Swarm& /*swarm*/) const {}
  void operator()(Bitmaps& bitmaps) const { (*this)(bitmaps.bitmaps); }
  void operator()(Plots& plots) const {
    for (Plot& plot : plots.plots) (*this)(plot.handles);
  }
  void operator()(Tables& tables) const {
    for (Table& table : tables.tables) {
      (*this)(table.header);
      table.row = [self = *this, inner = std::move(table.row)](std::size_t index) {
        std::vector<Cell> cells = inner(index);
        self(cells);
        return cells;
      };
    }
  }
};

}  // namespace

Document documentOf(const Display& display) {
  const bool alone = display.view == kGraphOnly;
  return {display.model,
          display.view,
          alone                             ? display.question
          : display.view == "most-probable" ? maximumQuestion(display.question, *display.model)
                                            : withModelQuestion(display.question, *display.model),
          0,
          {}};
}

OpenedView openDisplay(const Document& document, Language language) {
  if (document.view == kGraphOnly) return openGraphOnly(document, language);
  OpenedView opened =
      openView(showableViews(), document.view, {document.model, document.question, language, {}, {}});
  if (opened) finishWork(**opened);
  return opened;
}

void showOnPage(Scene& scene, const std::function<bool(const Panel&)>& hidden) {
  const std::span<const Panel> pair = pairOf(scene);
  const bool both = !pair.empty() && hidden(pair[0]) == hidden(pair[1]);
  if (!pair.empty() && !both && hidden(pair[0])) scene.figure = scene.twin;
  if (!pair.empty() && !both && hidden(pair[1])) scene.question = pair[0].formula;
  if (!both) scene.twin = {};
  scene.layout = both ? Layout::Pair : Layout::Page;
  std::vector<Panel> kept;
  for (Panel& panel : scene.panels) {
    const bool hides = hidden(panel);
    if (hides) panel.blocks.clear();
    if (!hides || (both && panel.half)) kept.push_back(std::move(panel));
  }
  scene.panels = std::move(kept);
}

void wrapActions(Scene& scene, const std::function<Action(Action)>& wrap) {
  const Wrapper wrapper{wrap};
  wrapper(scene.controls);
  wrapper(scene.actions);
  for (Blank& blank : scene.blanks) {
    wrapper(blank.control.action);
    wrapper(blank.control.items);
  }
  wrapper(scene.figure.edges);
  wrapper(scene.twin.edges);
  for (NodeMark& mark : scene.figure.nodes) wrapper(mark.bars);
  for (Panel& panel : scene.panels) {
    for (Block& block : panel.blocks) std::visit(wrapper, block);
  }
}

}  // namespace bayesball::lessons
