#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/scene/tag.h"
#include "web/ui/fonts.h"
#include "web/ui/paint/geometry.h"
#include "web/ui/paint/theme.h"

// What is on screen, as a list of marks. Each mark belongs to an actor, which has an identity from one
// picture to the next. web/ui/motion makes the pictures in between.
namespace bayesball::ui {

enum class Icon : std::uint8_t {
  Chevron,
  ChevronLeft,
  ChevronRight,
  Check,
  Cross,
  Plus,
  Minus,
  Fit,
  Nearby,
  Dots,
  Arrow
};

struct Mark {
  enum class Kind : std::uint8_t {
    Fill,
    Bar,      ///< A fill that grows from its left side when it is new.
    Box,      ///< Filled, with a border inside `rect`.
    Outline,  ///< In `border`.
    Diamond,  ///< A box whose corners are at the middles of the sides of `rect`.
    Disc,
    Sector,  ///< Of the disc, between `turns`.
    Line,    ///< Through its points. It draws itself when it is new.
    Area,    ///< Between its points and the bottom of `rect`.
    Band,    ///< Between the first half of its points and the second, which comes back.
    Icon,
    Glyphs,  ///< Baked at `size`, and scaled to the height of `rect`.
    Bracket,
    Brace,
  };
  Kind kind = Kind::Fill;
  Face face = Face::Sans;
  Icon icon = Icon::Check;
  Rect rect;
  Rect clip;
  Colour colour = 0;
  Colour border = 0;
  float corner = 0;
  float thickness = 0;
  float dash = 0;  ///< The period of a dashed line or outline.
  float head = 0;  ///< The length of a line's arrowhead.
  float size = 0;
  ImVec2 turns;
  std::uint32_t first = 0;  ///< Its stretch of the picture's points, or of its glyphs.
  std::uint32_t count = 0;

  std::uint32_t actor = 0;
  Tag part = 0;      ///< Neighbouring marks with the same part move as one: a term of a formula.
  Tag from = 0;      ///< The part that its own comes from.
  Tag likeness = 0;  ///< Marks of two pictures can be the same mark only if this is equal.

  bool hasPoints() const { return kind == Kind::Line || kind == Kind::Area || kind == Kind::Band; }
  bool operator==(const Mark&) const = default;
};

/// A stretch of a move, which lasts from 0 to 1.
struct Cue {
  float start = 0;
  float end = 1;

  /// From 0 to 1 over the stretch, eased.
  float at(float phase) const;
  bool operator==(const Cue&) const = default;
};

/// When an actor does what. By default the old goes, the page makes room, and the new comes last.
struct Timing {
  Cue leave{0, 0.25F};
  Cue move{0, 0.5F};
  Cue recolour{0, 0.5F};
  Cue enter{0.7F, 1};
  bool operator==(const Timing&) const = default;
};

struct Actor {
  enum class Manner : std::uint8_t {
    Glides,
    /// A line of mathematics: it first takes its place as a whole, and then its terms move. One that
    /// overtakes another hops over it.
    Rewrites,
    /// It sets out from where its sources are in the new picture, once the page has made room.
    Travels,
  };
  Tag tag = 0;               ///< With 0 it has no identity, and its marks last only while they do not change.
  std::vector<Tag> sources;  ///< What it comes from, if it is new.
  Timing timing;
  Manner manner = Manner::Glides;
  /// If it is new, it comes along these two lines, one after the other. The second ends where it is drawn.
  std::vector<ImVec2> wayIn;
  std::vector<ImVec2> wayOn;
  bool operator==(const Actor&) const = default;
};

struct Picture {
  std::vector<Mark> marks;  ///< From the bottom up.
  std::vector<Actor> actors;
  std::vector<ImVec2> points;
  std::u32string glyphs;

  std::span<const ImVec2> pointsOf(const Mark& mark) const {
    return std::span(points).subspan(mark.first, mark.count);
  }
  std::u32string_view glyphsOf(const Mark& mark) const {
    return std::u32string_view(glyphs).substr(mark.first, mark.count);
  }
  /// Keeps the memory.
  void clear();
  bool operator==(const Picture&) const = default;
};

/// The draw callback that sets its command's clip rectangle to the `Colour` in its data; the renderer
/// supplies it. Without a GPU, that is many times quicker than blending a card's triangles.
inline ImDrawCallback clearCallback = nullptr;

/// Has the platform draw now every glyph that the picture will need.
void bakeGlyphs(const Picture& picture);
/// Onto ImGui's draw list, with straight edges on whole device pixels.
void render(const Picture& picture);

}  // namespace bayesball::ui
