#include "web/ui/paint/box.h"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace bayesball::ui {
namespace {

/// From 128 px on, ImGui asks for a glyph's advance without its picture.
constexpr float kRulerSize = 200;

ImFont& fontOf(Face face) { return *ImGui::GetIO().Fonts->Fonts[static_cast<int>(face)]; }

}  // namespace

void Box::place(Box other, float x, float y) {
  width = std::max(width, x + other.width);
  ascent = std::max(ascent, other.ascent - y);
  descent = std::max(descent, other.descent + y);
  for (Ink& ink : other.inks) {
    ink.rect.x += x;
    ink.rect.y += y;
    inks.push_back(std::move(ink));
  }
}

Ink& Box::mark(Ink::Kind kind, Rect rect, Tone tone) {
  Ink& ink = inks.emplace_back();
  ink.kind = kind;
  ink.rect = rect;
  ink.tone = tone;
  return ink;
}

float pixelRatio() { return ImGui::GetIO().DisplayFramebufferScale.x; }

float snapped(float length) { return std::round(length * pixelRatio()) / pixelRatio(); }

float hairline(float thickness) {
  return std::max(std::floor((thickness * pixelRatio()) + 0.25F), 1.0F) / pixelRatio();
}

ImFontBaked& bakedFont(Face face, float size) {
  return *fontOf(face).GetFontBaked(std::round(size), pixelRatio());
}

Advances::Advances(Face face, float size)
    : ruler_(fontOf(face).GetFontBaked(kRulerSize, 1)),
      ratio_(pixelRatio()),
      scale_(std::round(size) * ratio_ / kRulerSize) {}

float Advances::of(char32_t glyph) const {
  return std::round(ruler_->GetCharAdvance(glyph) * scale_) / ratio_;
}

Box glyphBox(std::u32string glyphs, Face face, float size, Tone tone) {
  size = std::round(size);
  Box box{0, kAscent * size, kDescent * size, {}};
  const Advances advances(face, size);
  for (const char32_t glyph : glyphs) box.width += advances.of(glyph);
  Ink& ink = box.mark(Ink::Kind::Glyphs, {0, -box.ascent, box.width, box.height()}, tone);
  ink.face = face;
  ink.size = size;
  ink.glyphs = std::move(glyphs);
  return box;
}

Box glyphBox(std::string_view text, Face face, float size, Tone tone) {
  return glyphBox(glyphsOf(text), face, size, tone);
}

Box clippedGlyphBox(std::string_view text, Face face, float size, Tone tone, float width) {
  std::u32string glyphs = glyphsOf(text.substr(0, 1000));
  Box whole = glyphBox(glyphs, face, size, tone);
  if (whole.width <= width) return whole;
  const Advances advances(face, size);
  float room = width - advances.of(U'…');
  std::size_t kept = 0;
  for (; kept < glyphs.size(); ++kept) {
    room -= advances.of(glyphs[kept]);
    if (room < 0) break;
  }
  glyphs.resize(kept);
  return glyphBox(glyphs + U'…', face, size, tone);
}

Tag wordingOf(const Box& box) {
  Tag tag = tagOf("text");
  for (const Ink& ink : box.inks) {
    for (const char32_t glyph : ink.glyphs) tag = within(tag, glyph);
  }
  return tag;
}

bool isCut(const Box& box) {
  return std::ranges::any_of(box.inks, [](const Ink& ink) { return ink.glyphs.ends_with(U'…'); });
}

Box balanced(Box box) {
  box.ascent += box.descent;
  return box;
}

float overhang(const Box& box) {
  if (box.inks.empty() || box.inks.back().kind != Ink::Kind::Glyphs || box.inks.back().glyphs.empty())
    return 0;
  const Ink& ink = box.inks.back();
  constexpr float kSample = 24;
  const ImFontGlyph& glyph = *fontOf(ink.face).GetFontBaked(kSample, 1)->FindGlyph(ink.glyphs.back());
  return std::clamp((glyph.X1 - glyph.AdvanceX - 1) / kSample, 0.0F, 0.15F) * ink.size;
}

}  // namespace bayesball::ui
