#include "web/ui/layout/fitting.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/app/navigation.h"
#include "web/ui/blocks/blocks.h"
#include "web/ui/layout/book.h"
#include "web/ui/layout/graph_card.h"
#include "web/ui/layout/panels.h"

namespace bayesball::ui {
namespace {

/// Of a longer walkthrough, so many steps are looked at, evenly spread.
constexpr int kMostSurveyed = 14;
/// The sizes of figures that are tried, in order.
constexpr float kFigureSizes[] = {22, 19, 17, 15, size::kControlText};
/// Formulas and figures are at least this large on a projector's 1920 × 1080, in CSS pixels.
constexpr float kFromTheBackRow = 28;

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

/// The graph gives some of its width to a derivation that would break without it.
float graphShare(const Scene& scene, const View& view, const Space& space, float widestLine) {
  if (!scene.figure.diagram) return 0;
  if (showsBeliefs(scene.figure) || view.wideGraph) return 0.58F;
  if (scene.figure.diagram->size() > GraphView::kLargeGraph || view.editsModel) return 0.5F;
  if (space.width < 1000) return 0.41F;
  const bool crowded = widestLine * 24 > 0.6F * space.width;
  return !crowded ? 0.37F : scene.figure.diagram->size() > 5 ? 0.35F : 0.32F;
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

const Fit& Fitter::fitTo(const Space& space, float magnification) {
  const std::vector conditions{space.width, space.height, magnification,
                               static_cast<float>(space.presenting)};
  if (std::exchange(conditions_, conditions) == conditions) return fit_;
  const Scene& first = steps_.front()->scene;
  float widest = 1;
  for (const auto& step : steps_) widest = std::max(widest, small_ ? widestLine(step->scene) : 0);
  fit_ = {.graphWidth = std::round(space.width * graphShare(first, *view_, space, widest))};
  if (first.layout == Layout::Cover && space.metrics.roomy) fit_.type.figures = 20;
  if (space.metrics.narrow || view_->editsModel || first.layout > Layout::Page) return fit_;

  const float forRoom =
      magnification < 1.25F ? 0 : std::min(std::ceil(kFromTheBackRow / magnification), 19.0F);
  const float least =
      std::max(size::kControlText, small_ && !view_->setsTasks ? forRoom : std::min(forRoom, 15.0F));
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
  // A step that would scroll at any size has no say.
  const float* size = small_ ? std::begin(kFigureSizes) : std::end(kFigureSizes) - 1;
  if (!space.metrics.roomy && small_) ++size;
  bool anyFits = false;
  for (const auto& step : steps_) {
    const bool fitsNow = *size <= least || fits(step->scene, space, fitAt(*size));
    if (!fitsNow && !fits(step->scene, space, fitAt(least))) continue;
    anyFits = true;
    if (!fitsNow) ++size;
    while (!fitsNow && *size > least && !fits(step->scene, space, fitAt(*size))) ++size;
  }
  return fit_ = fitAt(anyFits ? *size : least);
}

}  // namespace bayesball::ui
