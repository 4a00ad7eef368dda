#pragma once

#include <cstdint>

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

}  // namespace bayesball::ui
