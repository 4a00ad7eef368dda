#include "web/ui/motion/tween.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bayesball::ui {
namespace {

using MoveKind = Move::Kind;
using Manner = Actor::Manner;

constexpr float kHalfTurn = std::numbers::pi_v<float>;
/// A line of mathematics takes its place first, and only then do its terms move.
constexpr Cue kTakingPlace{0, 0.42F};
/// A copy starts on top of its original, where it must not show as a bolder print.
constexpr Cue kPeelingOff{0, 0.08F};

ImVec2 between(ImVec2 a, ImVec2 b, float t) { return a + ((b - a) * t); }

Rect between(const Rect& a, const Rect& b, float t) {
  return {std::lerp(a.x, b.x, t), std::lerp(a.y, b.y, t), std::lerp(a.width, b.width, t),
          std::lerp(a.height, b.height, t)};
}

/// The part of a cue from `start` to `end` of it.
Cue partOf(Cue cue, float start, float end) {
  return {std::lerp(cue.start, cue.end, start), std::lerp(cue.start, cue.end, end)};
}

class Tweener {
 public:
  Tweener(const Picture& later, float phase, Picture& frame) : later_(&later), phase_(phase), frame_(&frame) {
    frame.clear();
  }

  void draw(const Move& move) {
    const Timing& timing = move.actor->timing;
    switch (move.kind) {
      case MoveKind::Stays:
        return place(*move.to, *later_, 1);
      case MoveKind::Glides:
        return glide(move, peeledOff(move));
      case MoveKind::Merges:
        return glide(move, peeledOff(move) * (1 - partOf(timing.move, 0.7F, 1).at(phase_)));
      case MoveKind::Drifts:
        return drift(move);
      case MoveKind::Leaves:
        return place(*move.from, *move.origin, 1 - timing.leave.at(phase_));
      case MoveKind::Enters:
        return enter(*move.to, timing.enter.at(phase_));
      case MoveKind::Rolls:
        return roll(move);
    }
  }

  void fade(const Move& move) {
    if (move.kind == MoveKind::Stays) return place(*move.to, *later_, 1);
    // Between them the two stay nearly opaque, or a card that changes would flicker.
    const bool goes = move.from != nullptr && !move.isCopy;
    if (goes) place(*move.from, *move.origin, 1 - (phase_ * phase_));
    if (move.to != nullptr && move.kind != MoveKind::Merges && move.kind != MoveKind::Drifts)
      place(*move.to, *later_, phase_ * (2 - phase_));
  }

 private:
  float peeledOff(const Move& move) const {
    const Cue cue =
        move.actor->manner == Manner::Travels ? partOf(move.actor->timing.move, 0, 0.1F) : kPeelingOff;
    return move.isCopy ? cue.at(phase_) : 1;
  }

  /// Adds the mark, whose points, if it has any, are those of the frame from `firstPoint` on.
  void add(Mark mark, const Picture& owner, float opacity, std::size_t firstPoint) {
    if (opacity <= 0) return frame_->points.resize(firstPoint);
    if (mark.hasPoints()) {
      mark.first = static_cast<std::uint32_t>(firstPoint);
      mark.count = static_cast<std::uint32_t>(frame_->points.size() - firstPoint);
      if (mark.kind == Mark::Kind::Line) mark.rect = boundsOf(frame_->pointsOf(mark));
    } else if (mark.count > 0) {
      const std::u32string_view glyphs = owner.glyphsOf(mark);
      mark.first = static_cast<std::uint32_t>(frame_->glyphs.size());
      frame_->glyphs += glyphs;
    }
    if (opacity < 1) {
      mark.colour = withAlpha(mark.colour, opacity);
      mark.border = withAlpha(mark.border, opacity);
    }
    frame_->marks.push_back(mark);
  }

  void place(Mark mark, const Picture& owner, float opacity, ImVec2 offset = {}) {
    const std::size_t first = frame_->points.size();
    if (mark.hasPoints()) {
      for (const ImVec2 point : owner.pointsOf(mark)) frame_->points.push_back(point + offset);
    }
    mark.rect = shifted(mark.rect, offset);
    add(mark, owner, opacity, first);
  }

  /// Lines draw themselves, bars grow and braces spread. All else fades in.
  void enter(Mark mark, float t) {
    if (t <= 0 || t >= 1) return place(mark, *later_, t);
    if (mark.kind == Mark::Kind::Bar) mark.rect.width *= t;
    if (mark.kind == Mark::Kind::Brace) mark.rect = mark.rect.inset(mark.rect.width * (1 - t) / 2, 0);
    if (mark.kind != Mark::Kind::Line) return place(mark, *later_, mark.kind == Mark::Kind::Bar ? 1 : t);
    const std::span<const ImVec2> points = later_->pointsOf(mark);
    const std::size_t first = frame_->points.size();
    float left = t * lengthOf(points);
    frame_->points.push_back(points[0]);
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
      left -= lengthOf(points[i] - points[i - 1]);
      if (left > 0) frame_->points.push_back(points[i]);
    }
    frame_->points.push_back(along(points, t));
    mark.head *= t;
    add(mark, *later_, 1, first);
  }

  void glide(const Move& move, float opacity) {
    const Mark& from = *move.from;
    const Timing& timing = move.actor->timing;
    const float t = timing.move.at(phase_);
    const float recoloured = timing.recolour.at(phase_);
    ImVec2 detour;
    if (move.actor->manner == Manner::Rewrites) {
      detour.y = move.shift.y * (kTakingPlace.at(phase_) - t);
      detour.y -=
          move.hop * std::sqrt(std::max(0.0F, std::sin(kHalfTurn * t))) * std::min(1.0F, 12 * t * (1 - t));
    }
    Mark mark = *move.to;
    mark.rect = shifted(between(from.rect, mark.rect, t), detour);
    // On its way from one pane to another, a mark shows in both and between them.
    const bool crosses = move.actor->manner == Manner::Travels && t > 0 && t < 1;
    mark.clip =
        crosses ? hull(from.clip, mark.clip) : between(from.clip, mark.clip, Timing().move.at(phase_));
    mark.colour = mixed(from.colour, mark.colour, recoloured);
    mark.border = mixed(from.border, mark.border, recoloured);
    mark.thickness = std::lerp(from.thickness, mark.thickness, recoloured);
    mark.corner = std::lerp(from.corner, mark.corner, t);
    mark.head = std::lerp(from.head, mark.head, t);
    mark.turns = between(from.turns, mark.turns, t);
    if (recoloured < 0.5F) mark.dash = from.dash;
    const std::size_t first = frame_->points.size();
    if (mark.hasPoints()) bend(move, t, detour);
    add(mark, *later_, opacity, first);
  }

  /// Adds the points of a line on its way from one course to another. An arrow that is reversed turns round.
  void bend(const Move& move, float t, ImVec2 detour) {
    const std::span<const ImVec2> from = move.origin->pointsOf(*move.from);
    const std::span<const ImVec2> to = later_->pointsOf(*move.to);
    const ImVec2 before = unit(from.back() - from.front());
    const ImVec2 after = unit(to.back() - to.front());
    const bool directed = move.from->head > 0 && move.to->head > 0;
    // An arrow that only swings with its ends does not come to point quite the other way.
    const bool opposed = (before.x * after.x) + (before.y * after.y) < (directed ? -0.97F : -0.5F);
    const bool turns = opposed && directed;
    // A line without a head has no direction, and takes the other's.
    const bool flipsTo = opposed && (turns || move.from->head > 0);
    const bool flipsFrom = opposed && !flipsTo;
    const ImVec2 pivot = between(from.front() + from.back(), to.front() + to.back(), t) / 2;
    const ImVec2 rotation = turns ? ImVec2(std::cos(kHalfTurn * t), std::sin(kHalfTurn * t)) : ImVec2(1, 0);

    const std::size_t count = std::max(from.size(), to.size());
    const auto pointOf = [count](std::span<const ImVec2> line, std::size_t i, bool flipped) {
      if (flipped) i = count - 1 - i;
      return line.size() == count ? line[i]
                                  : along(line, static_cast<float>(i) / static_cast<float>(count - 1));
    };
    const ImVec2 middle = (to.front() + to.back()) / 2;
    for (std::size_t i = 0; i < count; ++i) {
      const ImVec2 goal = turns ? (middle * 2) - pointOf(to, i, false) : pointOf(to, i, flipsTo);
      const ImVec2 arm = between(pointOf(from, i, flipsFrom), goal, t) - pivot;
      frame_->points.push_back(
          pivot + detour +
          ImVec2((arm.x * rotation.x) - (arm.y * rotation.y), (arm.x * rotation.y) + (arm.y * rotation.x)));
    }
  }

  void drift(const Move& move) {
    const Cue& cue = move.actor->timing.move;
    const float shown = peeledOff(move);
    Mark mark = *move.from;
    if (move.actor->manner == Manner::Rewrites) {
      mark.clip = between(mark.clip, move.to->clip, Timing().move.at(phase_));
      return place(mark, *move.origin, shown * (1 - partOf(cue, -0.2F, 0.2F).at(phase_)),
                   {0, move.shift.y * kTakingPlace.at(phase_)});
    }
    mark.clip = hull(mark.clip, move.to->clip);
    const Cue fading = move.actor->manner == Manner::Travels ? partOf(cue, 0.6F, 0.9F) : partOf(cue, 0, 0.6F);
    place(mark, *move.origin, shown * (1 - fading.at(phase_)), move.shift * cue.at(phase_));
  }

  void roll(const Move& move) {
    constexpr float kTurn = 0.62F;  // Of the move, when the way in ends.
    const Actor& actor = *move.actor;
    const Cue& cue = actor.timing.move;
    const bool goesOn = !actor.wayOn.empty();
    const float onward = goesOn ? partOf(cue, kTurn, 1).at(phase_) : 0;
    const ImVec2 at =
        onward > 0 ? along(actor.wayOn, onward) : along(actor.wayIn, partOf(cue, 0, kTurn).at(phase_));
    Mark mark = *move.to;
    // One that ends faded is whole until it has arrived.
    const float spent = actor.timing.recolour.at(phase_);
    mark.colour = mixed(mark.colour | IM_COL32_A_MASK, mark.colour, spent);
    place(mark, *later_, move.isCopy ? partOf(cue, 0, 0.15F).at(phase_) : 1,
          at - (goesOn ? actor.wayOn : actor.wayIn).back());
  }

  const Picture* later_;
  float phase_;
  Picture* frame_;
};

}  // namespace

void tween(const std::vector<Move>& moves, const Picture& later, float phase, Picture& frame) {
  Tweener tweener(later, phase, frame);
  for (const Move& move : moves) tweener.draw(move);
}

void crossfade(const std::vector<Move>& moves, const Picture& later, float phase, Picture& frame) {
  Tweener tweener(later, phase, frame);
  for (const Move& move : moves) tweener.fade(move);
}

}  // namespace bayesball::ui
