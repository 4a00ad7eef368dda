#pragma once

#include <cstdint>

#include "core/scene/formula.h"

namespace bayesball::ui {

/// As ImGui packs it.
using Colour = std::uint32_t;
Colour withAlpha(Colour colour, float alpha);
Colour mixed(Colour from, Colour to, float amount);

struct Theme {
  bool dark = false;
  Colour page;
  Colour card;
  Colour cardBorder;
  Colour controlBorder;
  Colour rule;   ///< Between a table's rows.
  Colour track;  ///< The empty part of a bar or a slider.
  Colour edge;
  Colour quiet;  ///< The earlier lines of a derivation: as pale as contrast allows.
  Colour primary;
  Colour onPrimary;
  Colour ball;
  Colour shadow;

  Colour ink(Tone tone = Tone::Plain) const;
  Colour tint(Tone tone) const;
  /// Of a bar beside a number: lighter than its ink.
  Colour bar(Tone tone) const;
};
Theme themeOf(bool dark);

// Sizes, in CSS pixels.
namespace size {
inline constexpr float kSmallestText = 12;
inline constexpr float kNote = 13;
inline constexpr float kControlText = 14;
inline constexpr float kBody = 15;
inline constexpr float kSentence = 16;
inline constexpr float kBrand = 18;
inline constexpr float kDisplayMath = 19;

inline constexpr float kControl = 36;
inline constexpr float kTouchTarget = 44;
inline constexpr float kControlRadius = 8;
inline constexpr float kCardRadius = 12;
inline constexpr float kControlGap = 8;
inline constexpr float kBlockGap = 12;

/// Below these widths the cards stack, and the sentence goes above the player's buttons.
inline constexpr float kTwoColumns = 660;
inline constexpr float kOneRowPlayer = 1000;
}  // namespace size

/// The sizes of a walkthrough's content, which grow with the room that it has.
struct TypeScale {
  float figures = size::kControlText;  ///< In tables and charts.
  float math = size::kDisplayMath;

  /// For a length that was chosen to go with the smallest figures.
  float times(float length) const;
  float row() const;  ///< The height of a table's row.
  float body() const;
  float caption() const;
  float note() const;
};

/// What layout needs to know of the screen.
struct Metrics {
  bool narrow = false;
  bool touch = false;
  bool low = false;    ///< As a window is that is zoomed to 200%, or a phone on its side.
  bool roomy = false;  ///< A laptop's whole window, or more.

  float control() const { return touch || narrow ? size::kTouchTarget : size::kControl; }
  /// The least size of something that is clicked in passing: a cell, a term, a node.
  float target() const { return touch ? size::kTouchTarget : 24; }
  float gutter() const { return narrow ? 8 : 14; }
  float padding() const { return narrow ? 12 : 20; }
  bool operator==(const Metrics&) const = default;
};

}  // namespace bayesball::ui
