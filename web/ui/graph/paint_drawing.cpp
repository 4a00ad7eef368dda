#include <algorithm>
#include <array>
#include <cmath>

#include "web/ui/graph/drawing.h"

namespace bayesball::ui {
namespace {

constexpr Timing kShapes{.leave{0, 0.35F}, .move{0.05F, 0.85F}, .recolour{0, 0.6F}, .enter{0.45F, 0.95F}};
/// Just behind the ball.
constexpr Timing kTrail{.move = kShapes.move, .enter{0.12F, 0.8F}};
constexpr Timing kCaptions{.move = kShapes.move, .enter{0.75F, 1}};
constexpr Cue kAfterBall{0.65F, 0.95F};

/// The same for both directions, so that an arrow that is reversed is still itself.
Tag linkTag(std::string_view what, const std::string& a, const std::string& b) {
  return within(tagOf(what), tagOf(a) + tagOf(b));
}

class DrawingPainter {
 public:
  DrawingPainter(Painter& paint, const Drawing& drawing, ImVec2 offset, const Highlights& highlights)
      : paint_(&paint), theme_(&paint.theme), drawing_(&drawing), highlights_(&highlights), offset_(offset) {
    if (drawing.ball) shapes_.recolour = kAfterBall;
  }

  void paintAll() {
    for (const Rect& plate : drawing_->plates) {
      const Acting acting(*paint_, tagOf("plate"), shapes_);
      paint_->outline(moved(plate), theme_->edge, 10, 1.4F);
    }
    for (const EdgePath& edge : drawing_->edges) {
      if (edge.mark.trail) paintTrail(edge);
    }
    for (const EdgePath& edge : drawing_->edges) paintEdge(edge);
    for (const EdgePath& edge : drawing_->edges) {
      if (edge.mark.cut) paintCut(edge);
      if (edge.mark.forth) paintSent(edge, *edge.mark.forth, true);
      if (edge.mark.back) paintSent(edge, *edge.mark.back, false);
    }
    for (NodeId node = 0; node < std::ssize(drawing_->nodes); ++node) paintNode(node);
    for (const PlacedText& label : drawing_->labels) {
      if (label.leader) paintLeader(label);
    }
    for (const PlacedText& label : drawing_->labels) paintLabel(label);
    paintBalls(*paint_, *drawing_, offset_, highlights_->round);
  }

 private:
  const Shape& shapeOf(NodeId node) const { return drawing_->figure->diagram->shapes[node]; }
  Rect moved(const Rect& rect) const { return shifted(rect, offset_); }

  std::vector<ImVec2>& moved(const std::vector<ImVec2>& points) {
    scratch_.clear();
    for (const ImVec2 point : points) scratch_.push_back(point + offset_);
    return scratch_;
  }

  void paintTrail(const EdgePath& edge) {
    std::vector<ImVec2>& points = moved(edge.points);
    // Into the nodes, so that the band's square ends lie under them.
    points.front() = centreOf(moved(drawing_->nodes[edge.mark.edge.from].rect));
    points.back() = centreOf(moved(drawing_->nodes[edge.mark.edge.to].rect));
    const auto [from, to] = edge.mark.edge;
    const std::optional<Ball>& ball = drawing_->figure->ball;
    if (ball && ball->from == to && ball->to == from) std::ranges::reverse(points);
    const Acting acting(*paint_, linkTag("trail", shapeOf(from).name, shapeOf(to).name), kTrail);
    const Tone tone = edge.mark.tone == Tone::Plain ? Tone::Focus : edge.mark.tone;
    paint_->polyline(points, theme_->tint(tone), std::clamp(0.62F * drawing_->detail.radius, 5.0F, 18.0F));
  }

  /// A new link comes from the one between the shapes that its ends come from.
  Actor actorOf(Edge edge) const {
    const Shape& from = shapeOf(edge.from);
    const Shape& to = shapeOf(edge.to);
    Actor actor{.tag = linkTag("link", from.shownName(), to.shownName()), .timing = shapes_};
    constexpr std::size_t kMostSources = 16;
    if ((from.from.empty() && to.from.empty()) || from.from.size() * to.from.size() > kMostSources)
      return actor;
    const auto origins = [](const Shape& shape) {
      return shape.from.empty() ? std::span(&shape.shownName(), 1) : std::span(shape.from);
    };
    for (const std::string& start : origins(from)) {
      for (const std::string& end : origins(to)) actor.sources.push_back(linkTag("link", start, end));
    }
    return actor;
  }

  void paintEdge(const EdgePath& edge) {
    const std::vector<ImVec2>& points = moved(edge.points);
    if (points.back() == points.front() || !paint_->visible(boundsOf(points).inset(-8, -8))) return;
    const Acting acting(*paint_, actorOf(edge.mark.edge));
    const EdgeMark& mark = edge.mark;
    const Detail& detail = drawing_->detail;
    const std::vector<NodeMark>& nodes = drawing_->figure->nodes;
    const bool marked = !mark.cut && mark.tone != Tone::Plain && mark.tone != Tone::Muted;
    Colour colour = marked ? theme_->ink(mark.tone) : theme_->edge;
    if (mark.cut) {
      colour = mixed(theme_->card, colour, 0.38F);
    } else if (mark.faded || (!marked && (nodes[mark.edge.from].faded || nodes[mark.edge.to].faded))) {
      colour = mixed(theme_->card, colour, 0.25F);
    } else if (!marked && detail.text == 0) {
      colour = mixed(theme_->card, colour, detail.radius > 4 ? 0.65F : 0.4F);
    }
    const float thickness = std::clamp(0.9F + (0.028F * detail.radius), 1.0F, 2.0F) + (marked ? 1 : 0);
    const float head = std::clamp(4 + (0.3F * detail.radius), 5.0F, 14.0F) + (marked ? 1 : 0);
    paint_->polyline(points, colour, thickness, mark.dashed || mark.cut ? 9 : 0,
                     mark.undirected || detail.radius <= 3 ? 0 : head);
  }

  /// Two strokes across the middle, which draw themselves one after the other.
  void paintCut(const EdgePath& edge) {
    const ImVec2 heading = unit(along(edge.points, 0.55F) - along(edge.points, 0.45F));
    const float reach = drawing_->cutReach();
    const ImVec2 across = ImVec2(-heading.y, heading.x) * reach;
    const Tag tag = linkTag("cut", shapeOf(edge.mark.edge.from).name, shapeOf(edge.mark.edge.to).name);
    for (const int stroke : {0, 1}) {
      const auto second = static_cast<float>(stroke);
      const ImVec2 middle =
          along(edge.points, 0.5F) + offset_ + (heading * ((second - 0.5F) * 0.62F * reach));
      const Acting acting(*paint_, within(tag, stroke),
                          {.move = kShapes.move, .enter{0.35F * second, 0.4F + (0.35F * second)}});
      paint_->line(middle - across, middle + across, theme_->ink(edge.mark.tone),
                   std::max(1.6F, 0.22F * reach));
    }
  }

  /// A message that has passed: a small arrow, which keeps to the right as traffic does.
  void paintSent(const EdgePath& edge, Tone tone, bool forth) {
    const float radius = drawing_->detail.radius;
    const float length = std::min(0.7F * lengthOf(edge.points), 8 + (0.7F * radius));
    const ImVec2 middle = along(edge.points, 0.5F) + offset_;
    if (radius <= 4 || length < 5 || !paint_->visible(around(middle, length, length))) return;
    const ImVec2 heading = unit(along(edge.points, 0.55F) - along(edge.points, 0.45F)) * (forth ? 1 : -1);
    const ImVec2 centre = middle + (ImVec2(-heading.y, heading.x) * drawing_->sentLane());
    const Tag link = linkTag("sent", shapeOf(edge.mark.edge.from).name, shapeOf(edge.mark.edge.to).name);
    const Acting acting(*paint_, within(link, forth ? 1 : 0), kTrail);
    paint_->polyline(std::array{centre - (heading * (length / 2)), centre + (heading * (length / 2))},
                     theme_->ink(tone), tone == Tone::Muted ? 1.3F : 2, 0,
                     std::clamp(0.3F * radius, 4.5F, 8.0F));
  }

  /// A node's label is itself again whatever it says, so that the words that stay keep their place. On
  /// another side of its node it is a new one, since it would have to cross the node to get there.
  Tag tagOfLabel(const PlacedText& label, std::string_view what) const {
    if (label.node == kNoNode || label.ofBall) return within(tagOf(what), wordingOf(label.box));
    const ImVec2 centre = centreOf(drawing_->nodes[label.node].rect);
    const int across =
        static_cast<int>(label.rect.x > centre.x) - static_cast<int>(label.rect.right() < centre.x);
    const int down = across != 0 ? 0 : label.rect.y > centre.y ? 1 : -1;
    return within(tagOf(what, across, down), tagOf(shapeOf(label.node).name));
  }

  Colour borderOf(const PlacedText& label) const {
    return label.tone == Tone::Plain ? theme_->ink(Tone::Muted) : theme_->ink(label.tone);
  }

  /// Dotted, so that it is not taken for an edge.
  void paintLeader(const PlacedText& label) {
    const ImVec2 from = label.leader->from + offset_;
    const ImVec2 to = label.leader->to + offset_;
    const Acting acting(*paint_, tagOfLabel(label, "leader"), kCaptions);
    paint_->line(from, to, withAlpha(theme_->card, 0.85F), 4);
    paint_->polyline(std::array{from, to}, borderOf(label), 1.5F, 4, label.pointsOut ? 10 : 0);
  }

  void paintLabel(const PlacedText& label) {
    const Rect rect = moved(label.rect);
    if (!paint_->visible(rect)) return;
    const Acting acting(*paint_, tagOfLabel(label, "label"), kCaptions);
    paint_->part(tagOf("ground"));
    if (label.boxed) {
      const bool quiet = label.tone == Tone::Muted;
      const Colour ground = mixed(theme_->card, theme_->tint(label.tone), quiet ? 0 : 0.4F);
      paint_->box(rect, ground, mixed(ground, borderOf(label), quiet ? 0.25F : 0.75F), 5);
    } else if (drawing_->nodes.size() > 3) {
      paint_->fill(rect.inset(-1, 1), withAlpha(theme_->card, 0.7F), 3);
    }
    paint_->part(0);
    const Rect text = around(centreOf(rect), label.box.width, label.box.height());
    paint_->text(label.box, text.x, text.y);
  }

  /// Beliefs change in a wave.
  Actor beliefsActor(NodeId node, std::size_t state) const {
    const float start = highlights_->delays.empty() ? 0 : 0.5F * highlights_->delays[node];
    const Cue wave{start, start + 0.5F};
    return {.tag = tagOf(shapeOf(node).name, 1, static_cast<int>(state)),
            .timing = {{start, start + 0.2F},
                       highlights_->delays.empty() ? shapes_.move : wave,
                       wave,
                       {start + 0.2F, wave.end}}};
  }

  void paintBeliefs(NodeId node, const Rect& rect) {
    const NodeShape& shape = drawing_->nodes[node];
    const std::vector<Bar>& bars = drawing_->figure->nodes[node].bars;
    paint_->centredText(shape.name, {centreOf(rect).x, rect.y + (drawing_->detail.beliefTitle() / 2) + 1});
    for (std::size_t state = 0; state < bars.size(); ++state) {
      const Acting acting(*paint_, beliefsActor(node, state));
      const auto length = static_cast<float>(bars[state].length);
      const Rect row = moved(drawing_->beliefRow(node, state)).inset(0, 0.5F);
      const Colour ink = theme_->ink(bars[state].tone);
      paint_->fill(row, mixed(theme_->card, theme_->ink(), 0.04F), 3);
      paint_->bar({row.x, row.y, row.width * length, row.height}, mixed(theme_->card, ink, 0.32F), 3);
      if (bars[state].error > 0) {
        const auto error = static_cast<float>(bars[state].error);
        paint_->fill(intersection(row, {row.x + (row.width * (length - error)), row.bottom() - 2,
                                        2 * error * row.width, 2}),
                     ink);
      }
      const NodeShape::BeliefText& text = shape.beliefs[state];
      paint_->centredText(text.state, {row.x + 4 + (text.state.width / 2), centreOf(row).y});
      paint_->centredText(text.value, {row.right() - 4 - (text.value.width / 2), centreOf(row).y});
    }
  }

  /// Without room for figures: a pie in a dot, or a strip under a name. The first state is the darkest.
  void paintBriefBeliefs(NodeId node, const Rect& rect) {
    const std::vector<Bar>& bars = drawing_->figure->nodes[node].bars;
    const Rect strip = around({centreOf(rect).x, rect.bottom() + 1},
                              std::max(rect.width - rect.height, 0.8F * rect.height), 6);
    if (drawing_->detail.text > 0) paint_->fill(strip.inset(-1, -1), theme_->edge);
    float start = 0;
    for (std::size_t state = 0; state < bars.size(); ++state) {
      const float depth =
          1 - (0.86F * static_cast<float>(state) / std::max(1.0F, static_cast<float>(bars.size() - 1)));
      const Colour colour = mixed(theme_->card, theme_->ink(bars[state].tone), depth);
      const Acting acting(*paint_, beliefsActor(node, state));
      const float end = std::min(1.0F, start + static_cast<float>(bars[state].length));
      if (drawing_->detail.text > 0) {
        paint_->fill({strip.x + (start * strip.width), strip.y, (end - start) * strip.width, strip.height},
                     colour);
      } else {
        paint_->sector(centreOf(rect), (rect.width / 2) - 0.6F, start, end, colour);
      }
      start = end;
    }
  }

  void paintNode(NodeId node) {
    const NodeShape& shape = drawing_->nodes[node];
    const Rect rect = moved(shape.rect);
    if (!paint_->visible(rect.inset(-8, -8))) return;
    const NodeMark& mark = drawing_->figure->nodes[node];
    const Shape& drawn = shapeOf(node);
    Actor actor{.tag = tagOf(drawn.shownName()), .timing = shapes_};
    for (const std::string& name : drawn.from) actor.sources.push_back(tagOf(name));
    const Acting acting(*paint_, std::move(actor));
    const bool toned = mark.tone != Tone::Plain && mark.tone != Tone::Muted && mark.tone != Tone::Observed;
    const bool small = drawing_->detail.text == 0;

    // Among pies, a thin blue border would not be seen.
    const bool singled = node == highlights_->found ||
                         (small && !mark.bars.empty() && mark.tone == Tone::Asked && !mark.ringed);
    if (mark.ringed || singled || node == highlights_->hovered) {
      paint_->part(tagOf("halo"));
      const Tone tone = singled ? Tone::Asked : Tone::Focus;
      const float halo = small ? 3.5F : 6;
      const Colour colour = mark.ringed || singled ? mixed(theme_->tint(tone), theme_->ink(tone), 0.16F)
                                                   : withAlpha(theme_->ink(), 0.08F);
      if (shape.diamond) {
        paint_->diamond(rect.inset(-1.4F * halo, -1.4F * halo), colour, colour, 1);
      } else {
        paint_->fill(rect.inset(-halo, -halo), colour, shape.corner + halo);
      }
    }
    paint_->part(0);
    Colour border = toned ? theme_->ink(mark.tone) : theme_->ink();
    Colour ground = mark.shaded || mark.tone == Tone::Observed ? theme_->tint(Tone::Observed)
                    : toned                                    ? theme_->tint(mark.tone)
                                                               : theme_->card;
    if (!shape.beliefs.empty() && mark.shaded) ground = mixed(theme_->card, ground, 0.7F);
    if (mark.faded) {
      border = mixed(theme_->card, border, 0.3F);
      ground = mixed(theme_->card, ground, 0.4F);
    }
    if (drawn.isSolid()) ground = border;
    const float thickness = small                           ? (toned ? 1.6F : 1.05F)
                            : toned                         ? 2.6F
                            : drawing_->detail.radius >= 18 ? 1.8F
                                                            : 1.3F;
    if (shape.diamond) {
      paint_->diamond(rect, ground, border, thickness);
    } else if (drawn.dashed) {
      paint_->box(rect, ground, border, shape.corner, std::max(thickness, 1.3F), 9);
    } else if (small && drawn.outline != Outline::Square && drawn.outline != Outline::Block) {
      paint_->disc(centreOf(rect), rect.width / 2, border);
      paint_->disc(centreOf(rect), (rect.width / 2) - thickness, ground);
    } else {
      paint_->box(rect, ground, border, shape.corner, thickness);
    }

    if (!shape.beliefs.empty()) {
      paintBeliefs(node, rect);
      return;
    }
    paint_->centredText(shape.name, centreOf(rect), mark.faded ? theme_->quiet : theme_->ink());
    if (!mark.bars.empty() && drawn.outline != Outline::Dot) paintBriefBeliefs(node, rect);
  }

  Painter* paint_;
  const Theme* theme_;
  const Drawing* drawing_;
  const Highlights* highlights_;
  Timing shapes_ = kShapes;
  ImVec2 offset_;
  std::vector<ImVec2> scratch_;
};

}  // namespace

void paintDrawing(Painter& paint, const Drawing& drawing, ImVec2 offset, const Highlights& highlights) {
  DrawingPainter(paint, drawing, offset, highlights).paintAll();
}

}  // namespace bayesball::ui
