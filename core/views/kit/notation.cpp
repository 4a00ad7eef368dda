#include "core/views/kit/notation.h"

#include <algorithm>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "core/base/strings.h"
#include "core/views/kit/notation_terms.h"

namespace bayesball {
namespace {

/// In the order of `Notation`.
std::vector<std::string_view> notationNames() { return split(kNotationKey.choices, '|'); }

/// Visits every formula of a scene.
struct SceneRewriter {
  std::shared_ptr<const TermRewriter> terms;

  template <class... Parts>
  void each(Parts&... parts) const {
    ((*this)(parts), ...);
  }
  template <class Item>
  void operator()(std::vector<Item>& items) const {
    for (Item& item : items) (*this)(item);
  }

  void operator()(Formula& formula) const { terms->rewrite(formula); }
  void operator()(Span& span) const { each(span.formula); }
  void operator()(Text& text) const { each(text.spans); }
  void operator()(Control& control) const { each(control.label, control.items); }
  void operator()(Bar& bar) const { each(bar.label, bar.value); }
  void operator()(NodeMark& mark) const {
    each(mark.bars);
    if (mark.gauge) each(*mark.gauge);
  }
  void operator()(Paragraph& paragraph) const { each(paragraph.text, paragraph.badge); }
  void operator()(Equation& equation) const { each(equation.left, equation.right); }
  void operator()(Derivation& derivation) const { each(derivation.lines); }
  void operator()(Cell& cell) const { each(cell.text); }
  void operator()(Table& table) const {
    each(table.caption, table.header);
    table.row = [rewriter = *this, inner = std::move(table.row)](std::size_t index) {
      const NotationScope scope(rewriter.terms->notation());
      std::vector<Cell> cells = inner(index);
      rewriter(cells);
      return cells;
    };
  }
  void operator()(Tables& tables) const { each(tables.tables); }
  void operator()(BarChart& chart) const { each(chart.caption, chart.bars); }
  void operator()(Controls& row) const { each(row.label, row.controls); }
  void operator()(Plot& plot) const {
    each(plot.caption, plot.xLabel, plot.yLabel);
    for (Plot::Series& series : plot.series) each(series.label);
    for (Plot::Handle& handle : plot.handles) each(handle.label);
  }
  void operator()(Plots& plots) const { each(plots.plots); }
  void operator()(Gallery& gallery) const {
    for (Gallery::Item& item : gallery.items) each(item.caption, item.figure.nodes);
  }
  void operator()(Tiles& tiles) const {
    for (Tiles::Tile& tile : tiles.tiles) each(tile.title, tile.text, tile.emblem, tile.links);
  }
  void operator()(Sieves& sieves) const {
    each(sieves.basin, sieves.basinMeaning);
    for (Sieves::Sieve& sieve : sieves.sieves) each(sieve.name);
    for (Sieves::Token& token : sieves.tokens) each(token.name, token.description);
  }
  void operator()(Mixtures& mixtures) const {
    each(mixtures.partsHeading, mixtures.valueHeading);
    for (Mixtures::Row& row : mixtures.rows) each(row.name, row.value);
  }
  void operator()(Lottery& lottery) const { each(lottery.caption); }
  void operator()(Swarm& swarm) const { each(swarm.caption); }
  void operator()(Bitmaps& /*bitmaps*/) const {}
  void operator()(Block& block) const { std::visit(*this, block); }
  void operator()(Panel& panel) const { each(panel.title, panel.formula, panel.blocks); }
  void operator()(Blank& blank) const { each(blank.before, blank.control); }
  void operator()(Scene& scene) const {
    each(scene.sentence, scene.formula, scene.question, scene.controls, scene.hint, scene.hintWithoutBars,
         scene.figure.nodes, scene.twin.nodes, scene.panels, scene.blanks, scene.afterBlanks, scene.actions);
  }
};

class InNotation final : public Walkthrough {
 public:
  InNotation(std::unique_ptr<Walkthrough> inner, Notation notation, std::shared_ptr<const Network> model)
      : inner_(std::move(inner)), notation_(notation), model_(std::move(model)) {}

  int stepCount() const override { return inner_->stepCount(); }
  std::optional<Error> problem() const override { return inner_->problem(); }
  std::optional<double> progress() const override { return inner_->progress(); }

  Scene scene(int step, std::string_view pick) const override {
    const NotationScope scope(notation_);
    Scene scene = inner_->scene(step, pick);
    const Network* drawn = scene.figure.diagram ? scene.figure.diagram->model.get() : nullptr;
    SceneRewriter{std::make_shared<const TermRewriter>(notation_, drawn, model_.get())}(scene);
    return scene;
  }
  void clickNode(Session& session, NodeId node) const override { inner_->clickNode(session, node); }
  void work() override {
    const NotationScope scope(notation_);
    inner_->work();
  }
  void cancel() override { inner_->cancel(); }

 private:
  std::unique_ptr<Walkthrough> inner_;
  Notation notation_;
  std::shared_ptr<const Network> model_;
};

}  // namespace

Notation notationOf(const Params& question) {
  const std::string asked = lowered(trim(param(question, kNotationKey.name)));
  const std::vector<std::string_view> names = notationNames();
  const auto found = std::ranges::find(names, asked);
  return found == names.end() ? Notation::Standard : static_cast<Notation>(found - names.begin());
}

Control notationMenu(Language language, const Params& question) {
  const auto chosen = static_cast<std::size_t>(notationOf(question));
  std::vector<Control> items;
  for (const std::string_view each : notationNames()) {
    const std::string name(each);
    items.push_back(toggle("notation-" + name, say(language, "notation." + name), items.size() == chosen,
                           adjust({{std::string(kNotationKey.name), name}})));
  }
  return menu("menu-notation", say(language, "notation.menu"), std::move(items));
}

std::unique_ptr<Walkthrough> inNotation(std::unique_ptr<Walkthrough> walkthrough, Notation notation,
                                        std::shared_ptr<const Network> model) {
  return std::make_unique<InNotation>(std::move(walkthrough), notation, std::move(model));
}

}  // namespace bayesball
