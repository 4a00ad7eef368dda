#pragma once

#include <cstdint>
#include <string>
#include <string_view>

struct ImFontLoader;

namespace bayesball::ui {

/// The platform draws every glyph: the browser with its own text engine, the native tests as plain boxes.
/// A face falls back to the system's fonts for what it lacks, such as Hangul.
enum class Face : std::uint8_t {
  Sans,        ///< Inter 400
  SansBold,    ///< Inter 600
  Math,        ///< KaTeX Main: digits, signs, upright words
  MathItalic,  ///< KaTeX Math Italic: letters
  MathLarge,   ///< KaTeX Size2: ∑ ∏ ∫
};
inline constexpr int kFaceCount = 5;

/// Adds one ImGui font for each face, in order, to the current context. `ImFontConfig::FontNo` holds the
/// face. A font's size is its em in CSS pixels, and a glyph's rectangle is relative to the pen on the
/// baseline.
void addFonts(const ImFontLoader* loader);

/// The glyphs that draw `text`. ImGui draws one code point at a time, which would break scripts whose letters
/// join or reorder, so each such stretch gets a private-use code point and is drawn whole.
std::u32string glyphsOf(std::string_view text);
/// What the loader draws for a glyph. Valid until the next call of either function.
std::string_view glyphText(char32_t glyph);

}  // namespace bayesball::ui
