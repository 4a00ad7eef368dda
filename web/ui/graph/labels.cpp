#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "web/ui/graph/drawing.h"
#include "web/ui/paint/typeset_text.h"

namespace bayesball::ui {
namespace {

/// On a larger graph only the nodes with a role are labelled, and labels may cross edges.
constexpr std::size_t kMostLabelledNodes = 120;
constexpr int kMostLabels = 130;

bool crosses(const Rect& rect, ImVec2 a, ImVec2 b) {
  const Rect span{std::min(a.x, b.x), std::min(a.y, b.y), std::abs(a.x - b.x), std::abs(a.y - b.y)};
  if (!span.inset(-0.5F, -0.5F).overlaps(rect)) return false;
  const ImVec2 step = b - a;
  const ImVec2 toCentre = centreOf(rect) - a;
  return 2 * std::abs((toCentre.x * step.y) - (toCentre.y * step.x)) <
         (rect.width * std::abs(step.y)) + (rect.height * std::abs(step.x));
}

class Placer {
 public:
  Placer(Drawing& drawing, Rect bounds) : drawing_(&drawing), bounds_(bounds) {
    for (const PlacedText& label : drawing.labels)
      taken_.push_back({label.at.x, label.at.y, label.box.width, label.box.height()});
    if (drawing.ball)
      taken_.push_back(around(drawing.ball->rest, 2 * drawing.ball->radius, 2 * drawing.ball->radius));
  }

  /// Tries each set of lines in turn, the fullest first, and keeps the one that is least in the way.
  void place(const NodeShape& beside, const std::vector<std::vector<Box>>& choices) {
    constexpr std::array<ImVec2, 8> kSides = {
        {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, -1}, {1, 1}, {-1, -1}, {-1, 1}}};
    float least = kBlocked;
    Rect best;
    float lean = 0;
    const std::vector<Box>* chosen = nullptr;
    float handicap = 0;
    for (const std::vector<Box>& lines : choices) {
      ImVec2 size;
      for (const Box& line : lines) size = {std::max(size.x, line.width), size.y + line.height()};
      for (std::size_t i = 0; i < kSides.size() && handicap < least; ++i) {
        const ImVec2 side = kSides[i];
        const float tuck = side.x != 0 && side.y != 0 ? (0.3F * beside.corner) + 3 : 0;
        const float gap = std::min(10.0F, 3 + (0.3F * beside.corner));
        const ImVec2 reach(((beside.rect.width + size.x) / 2) + gap - tuck,
                           ((beside.rect.height + size.y) / 2) + (gap / 2) - tuck);
        Rect rect = around(centreOf(beside.rect) + (side * reach), size.x, size.y);
        if (side.x == 0) rect.x = std::max(bounds_.x, std::min(rect.x, bounds_.right() - rect.width));
        if (side.y == 0) stepOutOfPlates(rect, side.x);
        const float cost = handicap + (0.1F * static_cast<float>(i)) + costOf(rect, beside);
        if (cost >= least) continue;
        least = cost;
        best = rect;
        lean = (1 - side.x) / 2;
        chosen = &lines;
      }
      handicap += 2.5F;
    }
    if (chosen == nullptr) return;
    taken_.push_back(best.inset(-3, 0));
    for (const Box& line : *chosen) {
      drawing_->labels.push_back({line, {best.x + (lean * (best.width - line.width)), best.y}});
      best.y += line.height();
    }
  }

 private:
  static constexpr float kBlocked = 1000;

  /// Moves a label that would lie across a plate's side to just outside it, if that is near.
  void stepOutOfPlates(Rect& rect, float direction) const {
    for (const Rect& plate : drawing_->plates) {
      const float way = direction > 0 ? plate.right() + 6 - rect.x : rect.right() + 6 - plate.x;
      if (plate.overlaps(rect) && way < std::min(rect.width, 32.0F)) rect.x += direction * way;
    }
  }

  float costOf(const Rect& rect, const NodeShape& own) const {
    if (rect.x < bounds_.x || rect.y < bounds_.y || rect.right() > bounds_.right() + 0.01F ||
        rect.bottom() > bounds_.bottom())
      return kBlocked;
    if (std::ranges::any_of(taken_, [&](const Rect& other) { return other.overlaps(rect); })) return kBlocked;
    // Two labels that nearly touch read as one.
    float cost = static_cast<float>(
        std::ranges::count_if(taken_, [&](const Rect& other) { return other.inset(-12, 0).overlaps(rect); }));
    for (const NodeShape& node : drawing_->nodes) {
      if (&node == &own || node.rect == own.rect || !node.rect.inset(-10, -4).overlaps(rect)) continue;
      if (node.rect.overlaps(rect)) return kBlocked;
      cost += 1;  // It could be taken for that node's label.
    }
    if (drawing_->nodes.size() > kMostLabelledNodes) return cost;
    for (const EdgePath& edge : drawing_->edges) {
      const Rect padded = edge.mark.trail ? rect.inset(-6, -4) : rect.inset(-2, 0);
      for (std::size_t i = 1; i < edge.points.size(); ++i) {
        if (!crosses(padded, edge.points[i - 1], edge.points[i])) continue;
        cost += 2;
        break;
      }
    }
    for (const Rect& plate : drawing_->plates) {
      if (plate.overlaps(rect) &&
          intersection(plate, rect).width * intersection(plate, rect).height < (rect.width * rect.height) - 1)
        cost += 2;
    }
    return cost;
  }

  Drawing* drawing_;
  Rect bounds_;
  std::vector<Rect> taken_;
};

Box words(const std::string& text, float size, Tone tone, float width) {
  return typeset(text.substr(0, 120), {.size = size, .width = width, .leading = 1.25F, .tone = tone});
}

/// What may stand beside a node: its name if that is not inside it, its label and its role, or less.
std::vector<std::vector<Box>> choicesFor(const Drawing& drawing, NodeId node, Language language,
                                         bool namesOnly) {
  const Variable& variable = drawing.figure->network->variables[node];
  const NodeMark& mark = drawing.figure->nodes[node];
  if (!drawing.nodes[node].beliefs.empty()) return {};
  std::vector<Box> name;
  if (drawing.nodes[node].name.inks.empty())
    name.push_back(nameBox(variable, {0, std::min(drawing.detail.text, 19.0F), 0}));
  const float size = drawing.detail.radius >= 22 ? size::kControlText : size::kSmallestText;
  const std::string& label = inLanguage(variable.label, language);
  const bool labelled = !namesOnly && !label.empty() && label != variable.name && drawing.detail.text > 0 &&
                        drawing.nodes.size() <= 24;
  const bool captioned = !namesOnly && !mark.caption.empty();
  const Tone tone = mark.tone == Tone::Plain || mark.faded ? Tone::Muted : mark.tone;

  std::vector<std::vector<Box>> choices;
  const auto offer = [&](bool withLabel, bool withCaption, float width) {
    std::vector<Box> lines = name;
    if (withLabel) lines.push_back(words(label, size, Tone::Muted, width));
    if (withCaption) lines.push_back(words(mark.caption, std::min(size, size::kNote), tone, width));
    if (!lines.empty()) choices.push_back(std::move(lines));
  };
  offer(labelled, captioned, 150);
  if (labelled || captioned) offer(labelled, captioned, 6.2F * size);
  if (labelled && captioned) offer(false, true, 150);
  if (!name.empty() && (labelled || captioned)) offer(false, false, 0);
  return choices;
}

}  // namespace

void placeLabels(Drawing& drawing, Rect bounds, Language language, bool namesOnly) {
  const Figure& figure = *drawing.figure;
  Placer placer(drawing, bounds);
  int placed = 0;
  const auto labelNodes = [&](bool withRole) {
    for (NodeId node = 0; node < std::ssize(drawing.nodes) && placed < kMostLabels; ++node) {
      const NodeMark& mark = figure.nodes[node];
      if ((!mark.caption.empty() && !mark.faded) != withRole || !drawing.nodes[node].rect.overlaps(bounds))
        continue;
      placer.place(drawing.nodes[node], choicesFor(drawing, node, language, namesOnly));
      ++placed;
    }
  };
  labelNodes(true);
  if (drawing.ball && !figure.ball->caption.empty()) {
    const NodeShape ball{
        around(drawing.ball->rest, 2 * drawing.ball->radius + 4, 2 * drawing.ball->radius + 4), 2, {}, {}};
    placer.place(ball, {{words(figure.ball->caption, size::kNote, Tone::Focus, 150)},
                        {words(figure.ball->caption, size::kNote, Tone::Focus, 76)}});
  }
  for (const EdgePath& edge : drawing.edges) {
    if (edge.mark.caption.empty() || namesOnly) continue;
    const NodeShape middle{around(along(edge.points, 0.5F), 6, 6), 0, {}, {}};
    placer.place(middle, {{words(edge.mark.caption, size::kSmallestText,
                                 edge.mark.tone == Tone::Plain ? Tone::Muted : edge.mark.tone, 110)}});
  }
  if (drawing.nodes.size() <= kMostLabelledNodes) labelNodes(false);
}

}  // namespace bayesball::ui
