// Where the camera goes: over the whole graph, where the student sends it, or after the step.
#include <algorithm>
#include <utility>

#include "web/ui/graph/graph_view.h"

namespace bayesball::ui {
namespace {

/// With fewer square pixels to a dot than this, the names of a step's nodes crowd each other out.
constexpr float kLeastRoomForLabels = 5000;

}  // namespace

Framing GraphView::wholeFraming() const {
  const Diagram& diagram = *figure().diagram;
  const bool small = diagram.size() <= kLargeGraph;
  ImVec2 margin(
      small ? std::min(84.0F, 0.2F * size_.x) : 24,
      small ? std::clamp(0.07F * size_.y, 10.0F, 30.0F) : std::clamp(0.05F * size_.y, 14.0F, 24.0F));
  if (std::ranges::any_of(figure().nodes, [](const NodeMark& mark) { return mark.gauge.has_value(); }))
    margin.x = std::min(118.0F, 0.25F * size_.x);
  if (!diagram.plates.empty()) margin.y = std::max(margin.y, 30.0F);
  if (rules_.editing && small) margin.y = std::max(margin.y, 0.13F * size_.y);  // Room to draw in.
  if (!small || rules_.editing) return fitFigure(figure(), *sizes_, size_, margin, kUsualRadius);

  // The nodes give up some of their size where that lets their labels stand clear.
  const bool phone = size_.x < 380;
  const float smallest = phone ? 15 : 22;
  Framing best = fitFigure(figure(), *sizes_, size_, margin, phone && size_.y < 300 ? 26 : kUnbounded);
  if (best.detail.beliefs > 0 || best.detail.radius <= smallest) return best;
  int least = labelTrouble(figure(), *sizes_, best, size_, language_);
  for (Framing next = best; least > 0 && next.detail.radius > smallest;) {
    next = fitFigure(figure(), *sizes_, size_, margin, next.detail.radius - 1);
    const int trouble = labelTrouble(figure(), *sizes_, next, size_, language_);
    if (trouble >= least || next.detail.radius < smallest) continue;
    best = next;
    least = trouble;
  }
  return best;
}

void GraphView::fit() {
  framing_ = wholeFraming();
  pan_ = {};
  zoomed_ = false;
  stale_ = true;
}

void GraphView::steer() {
  const bool crowded = size_.x * size_.y < kLeastRoomForLabels * static_cast<float>(figure().diagram->size());
  const bool pointsAtNodes = figure().ball || !figure().subject.empty();
  if (!crowded || step_ == 0 || !pointsAtNodes || figure().diagram->size() <= kLargeGraph) {
    if (zoomed_) fit();
    return;
  }
  if (!zoomed_) {
    if (framing_.detail.text > 0) return;
    chosenScale_ = readableScale(false);
    zoomed_ = true;
  }
  follow();
}

ImVec2 GraphView::readableScale(bool withBeliefs) const {
  Camera camera = framing_.camera;
  for (int round = 0; round < 24; ++round, camera.scale *= 1.25F) {
    const Detail detail = detailFor(figure(), *sizes_, camera);
    if ((withBeliefs ? detail.beliefs : detail.text) > 0) break;
  }
  return camera.scale;
}

void GraphView::follow() {
  NodeSet both = askedAndObserved(figure());
  NodeSet nodes = subjectOf(figure());
  both.insert(both.end(), nodes.begin(), nodes.end());
  if (both.empty()) return;
  // The question's nodes come too, unless the camera would have to pull back for them.
  const Rect extent = extentOf(figure(), *sizes_, {{chosenScale_, {}}, {}}, both);
  if (nodes.empty() || (extent.width < 0.8F * size_.x && extent.height < 0.8F * size_.y)) nodes = both;

  framing_.camera.origin = framing_.camera.toModel(-std::exchange(pan_, {}));
  Framing next = frameNodes(figure(), *sizes_, nodes, size_, chosenScale_);
  if (next.camera.scale != chosenScale_) {
    // Having pulled back nearly that far, it may as well show everything.
    const Framing whole = wholeFraming();
    if (next.camera.scale.x < 1.2F * whole.camera.scale.x) next = whole;
  }
  const bool goodEnough = next.camera.scale == framing_.camera.scale && !automatic_ &&
                          shows(figure(), *sizes_, framing_, nodes, size_);
  if (!goodEnough) framing_ = next;
}

bool GraphView::zoomedInFully() const {
  return sizes_->hasBeliefs() ? framing_.detail.beliefs > 140 : framing_.detail.radius >= kUsualRadius;
}

void GraphView::zoom(float factor, ImVec2 about) {
  Camera& camera = framing_.camera;
  const Point fixed = camera.toModel(about - pan_);
  if ((factor > 1 && zoomedInFully() && zoomed_) || (factor < 1 && framing_.detail.radius <= 2 && !zoomed_))
    return;
  camera.scale *= factor;
  camera.origin = {fixed.x - (about.x / camera.scale.x), fixed.y - (about.y / camera.scale.y)};
  pan_ = {};
  framing_.detail = detailFor(figure(), *sizes_, camera);
  zoomed_ = true;
  automatic_ = false;
  stale_ = true;
  chosenScale_ = camera.scale;
  if (factor >= 1) return;
  const ImVec2 whole = fitFigure(figure(), *sizes_, size_, {}, 2).camera.scale;
  if (camera.scale.x < 0.3F * whole.x && camera.scale.y < 0.3F * whole.y) fit();
}

}  // namespace bayesball::ui
