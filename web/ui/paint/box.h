#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/scene/formula.h"
#include "web/ui/control_list.h"
#include "web/ui/fonts.h"

struct ImFontBaked;

namespace bayesball::ui {

/// One mark of typeset text. `rect` is relative to the start of the box's first baseline.
struct Ink {
  enum class Kind : std::uint8_t {
    Glyphs,  ///< Its baseline is `kAscent` × size below the top of `rect`.
    Rule,
    Slash,    ///< From the bottom left of `rect` to its top right.
    Bracket,  ///< The bracket `glyphs[0]`, stretched to `rect`.
    Brace,    ///< Horizontal, pointing down.
    Tint,     ///< The ground behind a lit part.
    Bar,
    Target,  ///< A part that can be chosen.
  };
  Kind kind = Kind::Glyphs;
  Face face = Face::Sans;
  Tone tone = Tone::Plain;
  float size = 0;
  Rect rect;
  std::u32string glyphs;
  const Formula* part = nullptr;  ///< A Target's. Only `Box`es of a formula that outlives them have targets.
  Tag term = 0;                   ///< The term of a formula that it moves with,
  Tag from = 0;                   ///< the one that this comes from,
  Tag symbol = 0;  ///< and the indexed letter that it is part of, so that x₁ is not taken for x₂.
};

/// The extent of letters above and below the baseline, in ems.
inline constexpr float kAscent = 0.75F;
inline constexpr float kDescent = 0.22F;

/// Typeset text or mathematics, as TeX's boxes: a width, and an extent above and below the first baseline.
struct Box {
  float width = 0;
  float ascent = 0;
  float descent = 0;
  std::vector<Ink> inks;

  float height() const { return ascent + descent; }
  /// Puts `other` with its origin at (x, y), and grows to hold it.
  void place(Box other, float x, float y);
  void append(Box other, float gap = 0) { place(std::move(other), width + gap, 0); }
  /// Adds a mark that takes no room.
  Ink& mark(Ink::Kind kind, Rect rect, Tone tone);
};

/// Device pixels to a CSS pixel, in the frame being built.
float pixelRatio();
/// To the nearest device pixel.
float snapped(float length);
/// In whole device pixels, and at least one.
float hairline(float thickness);
ImFontBaked& bakedFont(Face face, float size);

/// How far each glyph moves the pen: whole device pixels, since only those space glyphs evenly. Asking draws
/// no glyph, so text can be tried at several sizes cheaply.
class Advances {
 public:
  Advances(Face face, float size);
  float of(char32_t glyph) const;

 private:
  ImFontBaked* ruler_;
  float ratio_;
  float scale_;
};

Box glyphBox(std::u32string glyphs, Face face, float size, Tone tone);
Box glyphBox(std::string_view text, Face face, float size, Tone tone = Tone::Plain);
/// On one line, cut with an ellipsis where it is wider than `width`.
Box clippedGlyphBox(std::string_view text, Face face, float size, Tone tone, float width);
/// What it says, for text that is known by that.
Tag wordingOf(const Box& box);
/// Whether it has been cut, and ends in an ellipsis.
bool isCut(const Box& box);
/// With as much room above the capitals as below them, for text that is centred on something.
Box balanced(Box box);
/// How far the last glyph leans out past its advance.
float overhang(const Box& box);

}  // namespace bayesball::ui
