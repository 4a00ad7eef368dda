#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "web/ui/paint/box.h"
#include "web/ui/paint/picture.h"

namespace bayesball::ui {

/// A run of text as it was drawn, for the tests that look for anything clipped or overlapping.
struct DrawnText {
  std::u32string glyphs;
  float size = 0;
  Rect rect;
  Rect room;     ///< Where it may lie: its container, or all that the container can scroll to.
  Rect visible;  ///< The clip rectangle.
  int layer = 0;
};

/// Adds shapes and typeset text to a picture.
class Painter {
 public:
  Painter(Picture& picture, const Theme& colours, Rect bounds, std::vector<DrawnText>* audit);

  Theme theme;

  /// Goes on in another picture, which lies over the first.
  void continueIn(Picture& picture);

  void fill(Rect rect, Colour colour, float radius = 0);
  void bar(Rect rect, Colour colour, float radius);
  void outline(Rect rect, Colour colour, float radius, float thickness);
  /// Filled, with a border inside `rect`. With a `dash`, the border has dashes of that period.
  void box(Rect rect, Colour ground, Colour border, float radius, float thickness = 1, float dash = 0);
  /// The same for the diamond that touches the middles of the sides of `rect`.
  void diamond(Rect rect, Colour ground, Colour border, float thickness);
  void card(Rect rect);
  /// A card that floats over the rest, and hides the text beneath it.
  void floatingCard(Rect rect);
  void disc(ImVec2 centre, float radius, Colour colour);
  void sector(ImVec2 centre, float radius, float fromTurn, float toTurn, Colour colour);
  void line(ImVec2 from, ImVec2 to, Colour colour, float thickness);
  /// With a `dash` as for a box, and an arrowhead of the length `head`.
  void polyline(std::span<const ImVec2> points, Colour colour, float thickness, float dash = 0,
                float head = 0);
  /// Fills between a curve and the horizontal line at `baseline`.
  void area(std::span<const ImVec2> points, float baseline, Colour colour);
  /// Fills between two curves: the first half of the points, and the second half read backward.
  void band(std::span<const ImVec2> points, Colour colour);
  void icon(Icon icon, ImVec2 centre, Colour colour);

  /// With its top left corner at (x, y). `colour` replaces plain ink, and the tones too unless `keepTones`.
  void text(const Box& box, float x, float y, std::optional<Colour> colour = {}, bool keepTones = false);
  void centredText(const Box& box, ImVec2 centre, std::optional<Colour> colour = {});

  /// The marks that follow are this part of their actor, and are never taken for another part's.
  void part(Tag tag) { part_ = tag; }

  void pushClip(Rect rect, Rect room);
  void popClip() { clips_.pop_back(); }
  const Rect& clip() const { return clips_.back().visible; }
  /// Whether it is in sight, or so near that a move may bring it in.
  bool visible(const Rect& rect) const { return rect.overlaps(clip().inset(-kWings, -kWings)); }

 private:
  friend class Acting;
  friend class Staging;
  static constexpr float kWings = 160;
  struct Clip {
    Rect visible;
    Rect room;
  };

  void add(Mark mark);
  void addThrough(std::span<const ImVec2> points, Mark mark);
  void addInk(const Ink& ink, Rect rect, Colour colour);

  Picture* picture_;
  std::vector<Clip> clips_;
  std::vector<DrawnText>* audit_;
  int layer_ = 0;
  std::uint32_t actor_ = 0;
  Tag part_ = 0;
  Tag stage_ = 0;
};

/// While this lives, what is painted belongs to the actor.
class Acting {
 public:
  Acting(Painter& paint, Actor actor);
  Acting(Painter& paint, Tag tag, const Timing& timing = {})
      : Acting(paint, {.tag = tag, .timing = timing}) {}
  Acting(const Acting&) = delete;
  Acting& operator=(const Acting&) = delete;
  ~Acting();

 private:
  Painter* paint_;
  std::uint32_t outerActor_;
  Tag outerPart_;
};

/// While this lives, tags name actors within this place, such as a panel, and none outside it.
class Staging {
 public:
  Staging(Painter& paint, Tag place) : paint_(&paint), outer_(paint.stage_) {
    paint.stage_ = within(outer_, place);
  }
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging() { paint_->stage_ = outer_; }

 private:
  Painter* paint_;
  Tag outer_;
};

}  // namespace bayesball::ui
