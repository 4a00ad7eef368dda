#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "core/base/sort.h"
#include "core/export/excerpt.h"
#include "core/export/measure.h"
#include "core/export/picture.h"
#include "core/scene/narrator.h"

namespace bayesball {
namespace {

constexpr double kRadius = 26;
constexpr double kEdgeLength = 130;
constexpr double kNameFont = 20;
constexpr double kCaptionFont = 14;
constexpr double kCutReach = 12;
constexpr double kBarLength = 64;
constexpr double kTitleHeight = 30;
/// Above this many nodes, captions do not look for a free side and only near neighbours are kept apart.
constexpr int kLargestSearched = 300;
constexpr int kLargestSpread = 30;

Point along(Point from, Point direction, double length) {
  return {from.x + direction.x * length, from.y + direction.y * length};
}

Point directionOf(Point from, Point to) {
  const double length = distance(from, to);
  return length > 0 ? Point{(to.x - from.x) / length, (to.y - from.y) / length} : Point{0, 1};
}

/// A rectangle with round corners, or the diamond within it.
struct Body {
  Point centre;
  Point half;
  double corner = 0;
  bool diamond = false;

  bool holds(Point point) const {
    if (diamond) return std::abs(point.x - centre.x) / half.x + std::abs(point.y - centre.y) / half.y <= 1;
    return distance({std::max(0.0, std::abs(point.x - centre.x) - half.x + corner),
                     std::max(0.0, std::abs(point.y - centre.y) - half.y + corner)},
                    {}) <= corner;
  }
  Point rim(Point direction) const {
    double inside = 0;
    double step = half.x + half.y;
    for (int i = 0; i < 14; ++i, step /= 2)
      inside += holds(along(centre, direction, inside + step)) ? step : 0;
    return along(centre, direction, inside);
  }
};

class FigureLayout {
 public:
  FigureLayout(const Figure& figure, Language language, double spread)
      : figure_(figure),
        diagram_(*figure.diagram),
        language_(language),
        marks_(figure.nodes),
        edges_(drawnEdges(figure)) {
    marks_.resize(diagram_.size());
    for (NodeId node = 0; node < diagram_.size(); ++node) bodies_.push_back(bodyOf(node));
    const double scale = fittingScale(spread);
    for (Body& body : bodies_) body.centre = along({}, body.centre, scale);
    taken_ = bodies_;
  }

  Picture draw() {
    drawPlates();
    for (const EdgeMark& mark : edges_) {
      const Paint band{mark.tone == Tone::Plain ? Tone::Focus : mark.tone, true};
      if (mark.trail) picture_.line({bodies_[mark.edge.from].centre, bodies_[mark.edge.to].centre}, band, 18);
    }
    for (NodeId node = 0; node < diagram_.size(); ++node) drawHalo(node);
    for (const EdgeMark& mark : edges_) drawEdge(mark);
    for (NodeId node = 0; node < diagram_.size(); ++node) drawNode(node);
    if (figure_.ball && figure_.ball->to != kNoNode && !hasArrowFor(*figure_.ball)) drawBall(*figure_.ball);
    for (const EdgeMark& mark : edges_) {
      if (mark.caption.empty() || !standsBeside(mark)) continue;
      const double reach = mark.cut ? kCutReach : 4;
      putBeside({middleOf(mark), {reach, reach}, reach}, mark.caption,
                mark.tone == Tone::Plain ? Tone::Muted : mark.tone, kCaptionFont, false,
                outwardFrom(middleOf(mark)));
    }
    for (NodeId node = 0; node < diagram_.size(); ++node) drawCaption(node);
    return std::move(picture_);
  }

  /// How much the captions that were drawn run into.
  double crowded() const { return crowded_; }

 private:
  Outline outlineOf(NodeId node) const { return diagram_.shapes[node].outline; }
  bool isDot(NodeId node) const { return diagram_.shapes[node].isSolid(); }
  bool hasBars(NodeId node) const { return !marks_[node].bars.empty() && !isDot(node); }
  /// On paper, a message's own arrow says all that its parcel would.
  bool hasArrowFor(const Ball& ball) const {
    return ball.isMessage &&
           std::ranges::any_of(edges_, [](const EdgeMark& mark) { return mark.forth || mark.back; });
  }
  Formula nameOf(NodeId node) const { return nameFormula(diagram_.shapes[node].shownName()); }
  double fontOf(NodeId node) const { return nameOf(node).kind == Formula::Kind::Name ? 16 : kNameFont; }

  Body bodyOf(NodeId node) const {
    const Point at = diagram_.shapes[node].at;
    if (outlineOf(node) == Outline::Block) return {at, {9, 9}, 2};
    if (isDot(node)) return {at, {5, 5}, 5};
    if (diagram_.shapes[node].nameless && !hasBars(node)) return {at, {12, 12}, 12};
    const double name = widthOf(nameOf(node)) * fontOf(node) / 2;
    if (outlineOf(node) == Outline::Diamond && !hasBars(node))
      return {at, {std::max(1.5 * name + 14, 30.0), 30}, 0, true};
    if (outlineOf(node) == Outline::Square && !hasBars(node)) return {at, {std::max(name + 10, 20.0), 20}, 3};
    if (!hasBars(node))
      return name <= kRadius - 4 ? Body{at, {kRadius, kRadius}, kRadius} : Body{at, {name + 12, 20}, 20};
    const Point bars = drawBars(nullptr, marks_[node].bars, {}, kBarLength);
    return {at, {std::max(name, bars.x / 2) + 10, (kTitleHeight + bars.y + 6) / 2}, 8};
  }

  /// Makes the median edge a comfortable length, and then parts nodes that would touch, within reason.
  double fittingScale(double spread) const {
    std::vector<double> lengths;
    for (const Link& link : diagram_.links)
      lengths.push_back(distance(bodies_[link.ends.from].centre, bodies_[link.ends.to].centre));
    std::erase(lengths, 0);
    heapSort(lengths);
    const double usual = lengths.empty() ? 0 : kEdgeLength / lengths[lengths.size() / 2];
    double needed = 0;
    const int reach = diagram_.size() > 3 * kLargestSearched ? 50 : diagram_.size();
    for (NodeId a = 0; a < diagram_.size(); ++a) {
      for (NodeId b = std::max(0, a - reach); b < a; ++b) {
        const Body& p = bodies_[a];
        const Body& q = bodies_[b];
        const double apart = std::max(std::abs(p.centre.x - q.centre.x) / (p.half.x + q.half.x + 24),
                                      std::abs(p.centre.y - q.centre.y) / (p.half.y + q.half.y + 36));
        if (apart > 0) needed = std::max(needed, 1 / apart);
      }
    }
    return usual > 0 ? std::clamp(needed, spread * usual, 12 * usual) : 1.5 * needed;
  }

  void drawPlates() {
    for (const Plate& plate : diagram_.plates) {
      if (plate.nodes.empty()) continue;
      // A plate leaves room for those within it.
      const std::vector<bool> member = maskOf(plate.nodes, diagram_.size());
      double depth = 0;
      for (const Plate& other : diagram_.plates) {
        const bool smaller = other.nodes.size() < plate.nodes.size() ||
                             (other.nodes.size() == plate.nodes.size() && &other < &plate);
        if (smaller && std::ranges::any_of(other.nodes, [&](NodeId node) { return member[node]; })) ++depth;
      }
      std::vector<Point> corners;
      for (const NodeId node : plate.nodes) {
        const Body& body = bodies_[node];
        const Point half{body.half.x + 18 + 10 * depth, body.half.y + 14 + 10 * depth};
        corners.push_back(along(body.centre, half, -1));
        corners.push_back(along(body.centre, {half.x + 6, half.y + 12 + 14 * depth}, 1));
      }
      const Box box = boundsOf(corners);
      const Point half{box.width() / 2, box.height() / 2};
      picture_.box(along(box.low, half, 1), half, 10).stroke = {Tone::Muted};
      picture_.label(nameFormula(plate.name), {box.high.x - 8, box.high.y - 14}, Primitive::Anchor::End,
                     Tone::Plain, 17);
      taken_.push_back({{box.high.x - 16, box.high.y - 14}, {12, 10}});
      const Point topRight{box.high.x, box.low.y};
      const Point bottomLeft{box.low.x, box.high.y};
      lines_.insert(
          lines_.end(),
          {{box.low, topRight}, {topRight, box.high}, {box.high, bottomLeft}, {bottomLeft, box.low}});
    }
  }

  Point middleOf(const EdgeMark& mark) const {
    const Point from = bodies_[mark.edge.from].centre;
    const Point to = bodies_[mark.edge.to].centre;
    return {(from.x + to.x) / 2, (from.y + to.y) / 2};
  }

  /// Away from the middle of the graph.
  Point outwardFrom(Point point) const {
    Point middle;
    for (const Body& body : bodies_) middle = along(middle, body.centre, 1.0 / diagram_.size());
    return directionOf(middle, point);
  }

  /// Words would hide too much of a coloured arrow, and the strokes of a cut one.
  static bool standsBeside(const EdgeMark& mark) {
    return mark.cut || (!mark.undirected && widthOf(Text(mark.caption)) > 2.5);
  }

  void drawEdge(const EdgeMark& mark) {
    const Body& from = bodies_[mark.edge.from];
    const Body& to = bodies_[mark.edge.to];
    const Point start = from.rim(directionOf(from.centre, to.centre));
    const Point end = to.rim(directionOf(to.centre, from.centre));
    const bool plain = mark.tone == Tone::Plain || mark.tone == Tone::Muted;
    const bool grey = plain || mark.cut;
    Primitive& line = picture_.line({start, end}, {grey ? Tone::Muted : mark.tone}, grey ? 1.6 : 2.8);
    line.arrow = !mark.undirected;
    line.dashed = mark.dashed || mark.cut;
    line.faded = mark.faded || mark.cut;
    line.nodes = mark.edge;
    lines_.push_back({start, end});
    const Point heading = directionOf(start, end);
    for (const double offset : {-4.0, 4.0}) {
      const Point at = along(middleOf(mark), heading, offset);
      const Point across{-heading.y, heading.x};
      if (mark.cut)
        picture_.line({along(at, across, -kCutReach), along(at, across, kCutReach)}, {mark.tone}, 2.8);
    }
    if (mark.forth) drawSent(start, end, *mark.forth);
    if (mark.back) drawSent(end, start, *mark.back);
    if (mark.caption.empty() || standsBeside(mark)) return;
    const Body tag{
        {(start.x + end.x) / 2, (start.y + end.y) / 2}, {widthOf(Text(mark.caption)) * 6.5 + 4, 9}, 4};
    picture_.box(tag.centre, tag.half, tag.corner).fill = {Tone::Plain, true};
    picture_.label(mark.caption, tag.centre, Primitive::Anchor::Middle, plain ? Tone::Muted : mark.tone, 13);
    taken_.push_back(tag);
  }

  /// A message that has passed: a small arrow, which keeps to the right as traffic does.
  void drawSent(Point start, Point end, Tone tone) {
    const Point heading = directionOf(start, end);
    const Point middle = along(along(start, heading, distance(start, end) / 2), {-heading.y, heading.x}, 10);
    const Box way{along(middle, heading, -14), along(middle, heading, 14)};
    picture_.line({way.low, way.high}, {tone}, tone == Tone::Muted ? 1.2 : 2).arrow = true;
    lines_.push_back(way);
  }

  void drawHalo(NodeId node) {
    if (!marks_[node].ringed) return;
    const Body& body = bodies_[node];
    Primitive& halo = picture_.box(body.centre, {body.half.x + 6, body.half.y + 6}, body.corner + 6);
    if (body.diamond) halo.kind = Primitive::Kind::Diamond;
    halo.fill = {Tone::Focus, true};
    halo.stroke = {Tone::Focus};
    halo.width = 1;
  }

  void drawNode(NodeId node) {
    const NodeMark& mark = marks_[node];
    const Body& body = bodies_[node];
    const std::size_t first = picture_.shapes.size();
    Primitive& shape = picture_.box(body.centre, body.half, body.corner);
    shape.stroke = {mark.tone};
    shape.fill = isDot(node) ? Paint{mark.tone} : Paint{mark.shaded ? Tone::Observed : mark.tone, true};
    shape.width =
        mark.tone == Tone::Plain || mark.tone == Tone::Muted || mark.tone == Tone::Observed ? 1.6 : 2.8;
    shape.dashed = diagram_.shapes[node].dashed;
    if (body.diamond) shape.kind = Primitive::Kind::Diamond;
    shape.nodes.from = node;
    shape.fontSize = fontOf(node);
    if (hasBars(node)) {
      const double top = body.centre.y - body.half.y;
      const double width = drawBars(nullptr, mark.bars, {}, kBarLength).x;
      picture_.label(nameOf(node), {body.centre.x, top + kTitleHeight / 2 + 1}, Primitive::Anchor::Middle,
                     Tone::Plain, 16);
      drawBars(&picture_, mark.bars, {body.centre.x - width / 2, top + kTitleHeight}, kBarLength);
    } else if (!isDot(node) && !diagram_.shapes[node].nameless) {
      shape.text = nameOf(node);
    }
    for (std::size_t i = first; i < picture_.shapes.size(); ++i) picture_.shapes[i].faded = mark.faded;
  }

  void drawCaption(NodeId node) {
    const NodeMark& mark = marks_[node];
    if (isDot(node)) putBeside(bodies_[node], nameOf(node), Tone::Plain, kNameFont, mark.faded);
    std::string caption = inLanguage(diagram_.shapes[node].label, language_);
    if (caption == diagram_.name(node)) caption.clear();
    if (!mark.caption.empty()) caption += (caption.empty() ? "" : " · ") + mark.caption;
    if (!caption.empty()) putBeside(bodies_[node], caption, Tone::Muted, kCaptionFont, false);
  }

  /// The ball's way runs beside its edge, so that the arrow stays in sight.
  void drawBall(const Ball& ball) {
    const Body& to = bodies_[ball.to];
    Point rest = along(to.rim({-0.6, -0.8}), {-0.6, -0.8}, 8);
    if (ball.from != kNoNode) {
      const Body& from = bodies_[ball.from];
      const Point back = directionOf(to.centre, from.centre);
      Point side{-back.y, back.x};
      const auto at = [&](double before, double aside) {
        return along(along(to.rim(back), back, before), side, aside);
      };
      const double crowd = crowding({at(30, 34), {22, 22}});
      side = {back.y, -back.x};
      if (crowding({at(30, 34), {22, 22}}) > crowd) side = {-back.y, back.x};
      const double run = std::clamp(distance(to.rim(back), from.rim({-back.x, -back.y})) - 10, 34.0, 60.0);
      std::vector<Point> way{at(run, 20), at(16, 20)};
      rest = at(ball.outcome == Ball::Outcome::Stops ? 19 : 6, 20);
      if (ball.outcome == Ball::Outcome::Stops) picture_.line({at(6, 8), at(6, 32)}, {Tone::Bad}, 3.5);
      if (ball.outcome == Ball::Outcome::Bounces) {
        for (int i = 1; i <= 6; ++i)
          way.push_back(
              at(16 - 10 * std::sin(i * std::numbers::pi / 6), 30 - 10 * std::cos(i * std::numbers::pi / 6)));
        way.push_back(rest = at(run - 8, 40));
      }
      for (std::size_t i = 1; i < way.size(); ++i) lines_.push_back({way[i - 1], way[i]});
      picture_.line(std::move(way), {Tone::Focus}, 2).dashed = true;
    }
    const Body body{rest, {10, 10}, 10};
    Primitive& shape = picture_.box(rest, body.half, body.corner);
    shape.fill = shape.stroke = {Tone::Focus};
    picture_.box({rest.x - 3, rest.y - 3}, {3, 3}, 3).fill = {Tone::Focus, true};
    taken_.push_back(body);
    if (!ball.caption.empty()) putBeside(body, ball.caption, Tone::Focus, kCaptionFont, false);
  }

  double crowding(const Body& spot) const {
    double count = 0;
    for (const Body& body : taken_) {
      if (std::abs(body.centre.x - spot.centre.x) < body.half.x + spot.half.x - 3 &&
          std::abs(body.centre.y - spot.centre.y) < body.half.y + spot.half.y - 3)
        count += 3;
    }
    for (const auto& [a, b] : lines_) {
      if (segmentsCross(a, b, along(spot.centre, spot.half, -1), along(spot.centre, spot.half, 1)) ||
          segmentsCross(a, b, along(spot.centre, {spot.half.x, -spot.half.y}, -1),
                        along(spot.centre, {spot.half.x, -spot.half.y}, 1)))
        count += 1;
    }
    return count;
  }

  /// On the least crowded of eight sides, the right one first, or else the one nearest to `preferred`.
  void putBeside(const Body& body, const Text& text, Tone tone, double fontSize, bool faded,
                 Point preferred = {}) {
    constexpr Point kSides[] = {{1, 0}, {-1, 0}, {0, -1}, {0, 1}, {1, -1}, {1, 1}, {-1, -1}, {-1, 1}};
    const Point half{widthOf(text) * fontSize / 2, fontSize * 0.6};
    Body best;
    double side = 1;
    double least = HUGE_VAL;
    for (const Point way : kSides) {
      const Point direction = directionOf({}, way);
      const Point touch = along(body.rim(direction), direction, body.half.x > 10 ? 10 : 6);
      const Body spot{{touch.x + way.x * half.x, touch.y + way.y * half.y}, half};
      const double cost = (diagram_.size() > kLargestSearched ? 0 : crowding(spot)) -
                          0.4 * (direction.x * preferred.x + direction.y * preferred.y);
      if (cost >= least) continue;
      least = cost;
      best = spot;
      side = way.x;
    }
    // With room to spare, since a renderer's font may be wider.
    if (diagram_.size() <= kLargestSpread) crowded_ += crowding({best.centre, {half.x + 8, half.y}});
    taken_.push_back(best);
    const Primitive::Anchor anchor = side > 0   ? Primitive::Anchor::Start
                                     : side < 0 ? Primitive::Anchor::End
                                                : Primitive::Anchor::Middle;
    picture_.label(text, {best.centre.x - side * half.x, best.centre.y}, anchor, tone, fontSize).faded =
        faded;
  }

  const Figure& figure_;
  const Diagram& diagram_;
  Language language_;
  std::vector<NodeMark> marks_;
  std::vector<EdgeMark> edges_;
  std::vector<Body> bodies_;
  std::vector<Body> taken_;  ///< With `lines_`, what captions keep clear of.
  std::vector<Box> lines_;   ///< From `low` to `high`.
  double crowded_ = 0;
  Picture picture_;
};

/// How much longer than usual the edges of a small graph must be to leave its labels room. Marks have no say,
/// so that every step has one size.
double spreadFor(const Figure& figure, Language language) {
  const Figure unmarked{figure.diagram};
  double best = 1;
  double least = figure.diagram->size() > kLargestSpread ? 0 : HUGE_VAL;
  for (const double spread : {1.0, 1.25, 1.5}) {
    if (least == 0) break;
    FigureLayout layout(unmarked, language, spread);
    layout.draw();
    if (layout.crowded() >= least) continue;
    least = layout.crowded();
    best = spread;
  }
  return best;
}

}  // namespace

Picture pictureOf(const Figure& figure, Language language) {
  if (!figure.diagram) return {};
  Picture picture = FigureLayout(figure, language, spreadFor(figure, language)).draw();
  for (const Text& line : graphInWords(figure, language))
    picture.description += (picture.description.empty() ? "" : "\n") + plainText(line);
  return picture;
}

}  // namespace bayesball
