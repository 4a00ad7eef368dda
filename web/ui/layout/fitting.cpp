#include "web/ui/layout/fitting.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/app/navigation.h"
#include "core/base/sort.h"
#include "core/scene/pair.h"
#include "core/teaching/pages.h"
#include "web/ui/blocks/blocks.h"
#include "web/ui/layout/book.h"
#include "web/ui/layout/graph_card.h"
#include "web/ui/layout/pair.h"
#include "web/ui/layout/panels.h"

namespace bayesball::ui {
namespace {

/// Of a longer walkthrough, so many steps are looked at, evenly spread.
constexpr int kMostSurveyed = 14;
/// The sizes of figures that are tried, in order.
constexpr float kFigureSizes[] = {22, 19, 17, 15, size::kControlText};
/// Formulas and figures are at least this large on a projector, which at 1920 × 1080 is over 28 px.
constexpr float kFromTheBackRow = 19;

/// In ems.
float widestLine(const Scene& scene) {
  float widest = 0;
  for (const Panel& panel : scene.panels) {
    for (const Block& block : panel.blocks) {
      if (const auto* derivation = std::get_if<Derivation>(&block))
        widest = std::max(widest, unbrokenWidth(*derivation));
    }
  }
  return widest;
}

/// The width at which a small graph's nodes and labels stand comfortably apart.
float wantedWidth(const Diagram& diagram) {
  double nearest = kUnbounded;
  double span = 0;
  for (const Shape& a : diagram.shapes) {
    for (const Shape& b : diagram.shapes) {
      span = std::max(span, a.at.x - b.at.x);
      if (a.at != b.at) nearest = std::min(nearest, std::hypot(a.at.x - b.at.x, a.at.y - b.at.y));
    }
  }
  return 280 + (125 * static_cast<float>(span / nearest));
}

/// A small graph takes the width that it wants, but gives some of that to a line that would break without it.
float graphWidth(const Scene& scene, const View& view, const Space& space, float wanted, float widestLine) {
  if (showsBeliefs(scene.figure) || view.wideGraph) return 0.58F * space.width;
  if (scene.figure.diagram->size() > GraphView::kLargeGraph || view.editsModel) return 0.5F * space.width;
  if (space.width < 1000) return 0.41F * space.width;
  const float leftByLine = space.width - (widestLine * 22) - 64;
  const float least = std::clamp(0.85F * wanted, 0.32F * space.width, 0.38F * space.width);
  return std::max(least, std::min({std::max(wanted, 0.37F * space.width), leftByLine, 0.48F * space.width}));
}

bool fits(const Scene& scene, Space space, const Fit& fit) {
  space.type = fit.type;
  if (scene.layout == Layout::Page) {
    Space column = space.narrowed(textColumn(scene, space.width));
    column.height = 0.45F * space.height;
    column.reading = true;
    const Piece text = barePanels(scene.panels, column);
    return !text.cramped && text.height <= space.height - 24;
  }
  const float left = scene.figure.diagram ? fit.graphWidth + space.metrics.gutter() : 0;
  return panelsFit(scene.panels, space.narrowed(space.width - left));
}

}  // namespace

void Fitter::survey(Presenter& presenter) {
  const std::shared_ptr<const Shown>& shown = presenter.shown();
  const int count = presenter.stepCount();
  view_ = &presenter.view();
  small_ = !shown->scene.figure.diagram || shown->scene.figure.diagram->size() <= GraphView::kLargeGraph;
  // Each page of a lesson and each problem is a slide of its own.
  const bool alone =
      view_->setsTasks || view_->ownModel || view_->editsModel || !small_ || presenter.working();
  std::string key = historyStopOf(presenter.document()) + plainText(shown->scene.question);
  for (const int number : {presenter.modelVersion(), count, static_cast<int>(presenter.session().language),
                           alone ? presenter.version() : 0})
    key += " " + std::to_string(number);
  if (std::exchange(surveyed_, key) == key) return;

  steps_.clear();
  conditions_.clear();
  const int looked = alone ? 0 : std::min(count, kMostSurveyed);
  for (int i = 0; i < looked; ++i) {
    const int step = i * (count - 1) / std::max(looked - 1, 1);
    steps_.push_back(count == 1 ? shown
                                : std::make_shared<const Shown>(
                                      Shown{shown->walkthrough, shown->walkthrough->scene(step, {})}));
  }
  if (alone) steps_ = {shown};
  longestSentence_ = {};
  for (const auto& step : steps_) {
    if (plainText(step->scene.sentence).size() > plainText(longestSentence_).size())
      longestSentence_ = step->scene.sentence;
  }
}

/// The largest type that leaves the graphs their share of the height.
Fit Fitter::pairFit(Space space, float widestLine, bool projected) const {
  const Scene& first = steps_.front()->scene;
  // A worked trace has its head above the pair.
  const bool headed = !first.panels.front().half && !first.panels.front().reading;
  const float most = (headed ? 0.27F : first.figure.diagram->size() > 5 ? 0.34F : 0.41F) * space.height;
  const float unbroken = std::floor((pairTextWidth(first, space) - 8) / widestLine);
  Fit fit;
  for (const float figures : kFigureSizes) {
    fit = {{figures, std::clamp(unbroken, 16.0F, std::round(1.3F * figures))}};
    space.type = fit.type;
    for (const auto& step : steps_) fit.pairText = std::max(fit.pairText, pairTextHeight(step->scene, space));
    const bool roomy = pairTextWidth(first, space) >= 24 * figures && figures <= std::max(unbroken, 17.0F);
    if ((fit.pairText <= most && roomy) || (projected && roomy && small_ && figures <= 17)) break;
  }
  return fit;
}

const Fit& Fitter::fitTo(const Space& space, float magnification) {
  const std::vector conditions{space.width, space.height, magnification,
                               static_cast<float>(space.presenting)};
  if (std::exchange(conditions_, conditions) == conditions) return fit_;
  const Scene& first = steps_.front()->scene;
  std::vector<float> lines;
  float wanted = 0;
  for (const auto& step : steps_) {
    lines.push_back(std::max(1.0F, small_ ? widestLine(step->scene) : 0));
    if (small_ && step->scene.figure.diagram)
      wanted = std::max(wanted, wantedWidth(*step->scene.figure.diagram));
  }
  heapSort(lines);
  // A few lines that are far longer than the rest may break, rather than make all of them small.
  const float usual = lines[lines.size() * 3 / 4];
  const float widest = lines.back() > 1.5F * usual && usual > 1 ? usual : lines.back();
  fit_ = {};
  if (first.figure.diagram) fit_.graphWidth = std::round(graphWidth(first, *view_, space, wanted, widest));

  // Tools are not magnified to fill their room, as something to read is.
  const bool isTool = (view_->id == teaching::kViewId || view_->readsTable) && !first.figure.diagram;
  if (space.metrics.narrow || view_->editsModel || isTool) return fit_;

  // A presentation is for a room, on a projector of any size.
  const bool projected = magnification >= 1.25F || (space.presenting && space.metrics.roomy);
  if (!pairOf(first).empty()) {
    float longest = 1;
    for (const auto& step : steps_) longest = std::max(longest, widestLine(step->scene));
    return fit_ = pairFit(space, longest, projected);
  }
  const float forRoom = projected ? kFromTheBackRow : 0;
  const float least = std::max(size::kControlText, !small_            ? (space.width > 1500 ? 15.0F : 0.0F)
                                                   : view_->setsTasks ? std::min(forRoom, 15.0F)
                                                                      : forRoom);
  const float lineRoom = first.layout == Layout::Page
                             ? textColumn(first, space.width)
                             : space.width - fit_.graphWidth - space.metrics.gutter();
  const auto fitAt = [&](float figures) {
    figures = std::max(figures, least);
    const float unbroken = small_ ? std::floor((lineRoom - (2 * space.metrics.padding()) - 8) / widest) : 0;
    const float smallest = std::max(size::kDisplayMath, figures);
    return Fit{{figures, std::clamp(unbroken, smallest, std::max(smallest, std::round(1.42F * figures)))},
               fit_.graphWidth};
  };
  const float* tried = small_ ? std::begin(kFigureSizes) : std::end(kFigureSizes) - 1;
  if (!space.metrics.roomy && small_) ++tried;
  // A step that would scroll at any size does not make all the others as small as can be.
  const float modest = std::max(least, space.metrics.roomy && steps_.size() > 1 ? 17 : size::kControlText);
  for (const auto& step : steps_) {
    while (*tried > least && !fits(step->scene, space, fitAt(*tried))) {
      if (*tried <= modest && !fits(step->scene, space, fitAt(least))) break;
      ++tried;
    }
  }
  return fit_ = fitAt(*tried);
}

}  // namespace bayesball::ui
