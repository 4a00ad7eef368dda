// Where the ball rolls, splits and waits.
#include <algorithm>
#include <array>

#include "web/ui/graph/drawing.h"

namespace bayesball::ui {
namespace {

using Line = std::vector<ImVec2>;

/// The edge between two nodes, in this direction. Empty if there is none.
Line edgeBetween(const Drawing& drawing, NodeId from, NodeId to) {
  for (const EdgePath& path : drawing.edges) {
    if (path.mark.edge == Edge{from, to}) return path.points;
    if (path.mark.edge == Edge{to, from}) return {path.points.rbegin(), path.points.rend()};
  }
  return {};
}

/// Where a ball waits to roll along this edge: just clear of the node and of an arrowhead.
ImVec2 mouthOf(const Drawing& drawing, const Line& edge) {
  return along(edge, std::min(0.36F, (drawing.ballRadius() + 12) / std::max(lengthOf(edge), 1.0F)));
}

ImVec2 centreOfNode(const Drawing& drawing, NodeId node) { return centreOf(drawing.nodes[node].rect); }

/// From the mouth of the move's first edge to the outline of its last node.
Line wayTo(const Drawing& drawing, const Ball& ball) {
  NodeSet nodes = ball.via;
  nodes.insert(nodes.end(), {ball.from, ball.to});
  Line way;
  for (std::size_t i = 1; i < nodes.size(); ++i) {
    const Line edge = edgeBetween(drawing, nodes[i - 1], nodes[i]);
    if (edge.empty()) return {};
    way.push_back(i == 1 ? mouthOf(drawing, edge) : centreOfNode(drawing, nodes[i - 1]));
    for (const ImVec2 point : edge) {
      if (i > 1 || lengthOf(point - edge.front()) > lengthOf(way.front() - edge.front()))
        way.push_back(point);
    }
  }
  return way.size() < 2 ? Line() : way;
}

/// Ends the way in at the node, as the outcome has it.
void meetNode(BallRoute& route, const Ball& ball) {
  const ImVec2 touch = route.wayIn.back();
  const ImVec2 heading = unit(touch - route.wayIn[route.wayIn.size() - 2]);
  const ImVec2 side(heading.y, -heading.x);
  const float length = lengthOf(route.wayIn);
  const float gap = route.radius + (ball.outcome == Ball::Outcome::Stops ? 4.0F : 0.0F);
  route.rest = along(route.wayIn, std::max(0.0F, 1 - (gap / length)));
  while (route.wayIn.size() > 1 && lengthOf(route.wayIn.back() - touch) <= gap) route.wayIn.pop_back();
  route.wayIn.push_back(route.rest);
  if (ball.outcome == Ball::Outcome::Stops)
    route.sign = {touch - (heading * 2) - (side * gap), touch - (heading * 2) + (side * gap)};
  if (ball.outcome != Ball::Outcome::Bounces) return;

  // A hairpin beside the edge, with its arrowhead pointing back.
  const float back = std::clamp(0.55F * length, 8.0F, 46.0F);
  const ImVec2 lane = side * (route.radius + 5);
  const ImVec2 turn = touch - (heading * (route.radius + 4)) + lane;
  route.sign = {turn - (heading * route.radius)};
  for (int i = 0; i <= 8; ++i)
    route.sign.push_back(
        onCurve(turn, turn + (heading * 12) + (side * 5), turn + (side * 10), static_cast<float>(i) / 8));
  route.sign.push_back(turn + (side * 10) - (heading * (route.radius + 6)));
  if (ball.onward.empty()) route.waysOn = {{route.rest, touch - (heading * (back + route.radius))}};
}

BallRoute routeOf(const Drawing& drawing, const Ball& ball) {
  BallRoute route{.wayIn = wayTo(drawing, ball), .radius = drawing.ballRadius()};
  const NodeShape& target = drawing.nodes[ball.to];
  if (route.wayIn.empty()) {
    // Put down on the node's shoulder, where it does not hide the name.
    route.rest = {target.rect.right() - (0.25F * target.corner), target.rect.y + (0.25F * target.corner)};
    route.wayIn = {route.rest - ImVec2(0, 26), route.rest};
  } else {
    meetNode(route, ball);
  }
  const bool passes = ball.outcome == Ball::Outcome::Passes;
  if (passes && !ball.onward.empty()) route.wayIn.push_back(centreOf(target.rect));
  for (const NodeId next : ball.onward) {
    const Line edge = edgeBetween(drawing, ball.to, next);
    route.waysOn.push_back({route.wayIn.back(), edge.empty() ? route.rest : mouthOf(drawing, edge)});
  }
  return route;
}

void paintBall(Painter& paint, ImVec2 at, float radius, bool isMessage, float opacity) {
  const Theme& theme = paint.theme;
  const Colour rim = withAlpha(theme.dark ? theme.card : theme.ink(Tone::Focus), opacity);
  if (isMessage) {
    const Rect parcel = around(at, 2.4F * radius, 1.7F * radius);
    paint.box(parcel, theme.tint(Tone::Focus), theme.ink(Tone::Focus), 2, 1.5F);
    paint.polyline(std::array{ImVec2(parcel.x + 1, parcel.y + 1), at + ImVec2(0, 1),
                              ImVec2(parcel.right() - 1, parcel.y + 1)},
                   theme.ink(Tone::Focus), 1.3F);
    return;
  }
  paint.disc(at, radius, rim);
  paint.disc(at, radius - 1.7F, withAlpha(theme.ball, opacity));
}

}  // namespace

float Drawing::ballRadius() const { return std::clamp(0.34F * detail.radius, 4.5F, 11.5F); }

void addBalls(Drawing& drawing) {
  const Figure& figure = *drawing.figure;
  if (figure.ball && figure.ball->to != kNoNode) drawing.ball = routeOf(drawing, *figure.ball);
  for (const auto [from, to] : figure.waiting) {
    const Line edge = edgeBetween(drawing, from, to);
    drawing.waiting.push_back(edge.empty() ? centreOfNode(drawing, from) : mouthOf(drawing, edge));
  }
}

void addGuides(Drawing& drawing) {
  const std::optional<Ball>& ball = drawing.figure->ball;
  if (!ball || ball->from == kNoNode || ball->to == kNoNode) return;
  const auto add = [&](NodeId from, NodeId to) {
    const Line edge = edgeBetween(drawing, from, to);
    if (edge.empty()) return;
    const ImVec2 heading = unit(edge.back() - edge.front());
    const ImVec2 lane = ImVec2(-heading.y, heading.x) * (drawing.ballRadius() + 4);
    drawing.guides.push_back({along(edge, 0.1F) + lane, along(edge, 0.9F) + lane});
  };
  add(ball->from, ball->to);
  for (const NodeId next : ball->onward) add(ball->to, next);
  if (drawing.ball && ball->outcome == Ball::Outcome::Bounces && !ball->onward.empty())
    drawing.ball->sign.clear();
}

void paintBalls(Painter& paint, const Drawing& drawing, ImVec2 offset, Tag round) {
  constexpr Timing kRolling{.leave{0, 0.2F}, .move{0, 1}, .recolour{0.7F, 1}, .enter{0.7F, 1}};
  constexpr float kSpent = 0.3F;
  const Figure& figure = *drawing.figure;
  const auto moved = [&](Line line) {
    for (ImVec2& point : line) point += offset;
    return line;
  };
  const auto tagFor = [&](std::string_view what, NodeId from, NodeId to) {
    const Tag start = from == kNoNode ? 0 : tagOf(figure.diagram->name(from));
    return within(within(within(round, tagOf(what)), start), tagOf(figure.diagram->name(to)));
  };
  for (const Line& guide : drawing.guides) {
    const Acting acting(paint, tagOf("guide"));
    paint.polyline(moved(guide), paint.theme.ink(Tone::Focus), 1.5F, 0, 6);
  }
  for (std::size_t i = 0; i < figure.waiting.size(); ++i) {
    const Acting acting(paint, tagFor("waits", figure.waiting[i].from, figure.waiting[i].to));
    paintBall(paint, drawing.waiting[i] + offset, drawing.ballRadius(), false, 1);
  }
  if (!drawing.ball || !figure.ball) return;

  const Ball& ball = *figure.ball;
  const BallRoute& route = *drawing.ball;
  {
    const Acting acting(paint, tagFor("sign", ball.from, ball.to), {.enter{0.65F, 0.9F}});
    const bool stops = ball.outcome == Ball::Outcome::Stops;
    paint.polyline(moved(route.sign), paint.theme.ink(stops ? Tone::Bad : Tone::Focus), stops ? 3.5F : 2, 0,
                   stops ? 0 : 7);
  }
  for (std::size_t i = 0; i < std::max<std::size_t>(route.waysOn.size(), 1); ++i) {
    const bool waits = i < ball.onward.size();
    const Line wayOn = i < route.waysOn.size() ? moved(route.waysOn[i]) : Line();
    const Acting acting(
        paint, {.tag = waits ? tagFor("waits", ball.to, ball.onward[i]) : tagFor("rolls", ball.from, ball.to),
                .sources = {tagFor("waits", ball.from, ball.to)},
                .timing = kRolling,
                .wayIn = moved(route.wayIn),
                .wayOn = wayOn});
    paintBall(paint, wayOn.empty() ? route.rest + offset : wayOn.back(), route.radius, ball.isMessage,
              ball.repeats ? kSpent : 1);
  }
}

}  // namespace bayesball::ui
