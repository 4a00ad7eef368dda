#include "web/ui/paint/theme.h"

#include <imgui.h>

#include <cmath>

#include "core/scene/palette.h"

namespace bayesball::ui {
namespace {

Colour rgb(std::uint32_t hex) {
  return IM_COL32((hex >> 16U) & 0xFFU, (hex >> 8U) & 0xFFU, hex & 0xFFU, 0xFFU);
}

}  // namespace

Colour withAlpha(Colour colour, float alpha) { return mixed(colour & ~IM_COL32_A_MASK, colour, alpha); }

Colour mixed(Colour from, Colour to, float amount) {
  Colour result = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    const float channel = std::lerp(static_cast<float>((from >> shift) & 0xFFU),
                                    static_cast<float>((to >> shift) & 0xFFU), amount);
    result |= static_cast<Colour>(std::lround(channel)) << shift;
  }
  return result;
}

Colour Theme::ink(Tone tone) const { return rgb(coloursOf(tone, dark).ink); }
Colour Theme::tint(Tone tone) const { return rgb(coloursOf(tone, dark).tint); }

Colour Theme::bar(Tone tone) const {
  if (tone == Tone::Focus) return ball;
  if (tone == Tone::Plain || tone == Tone::Muted || tone == Tone::Observed) return mixed(card, edge, 0.45F);
  return mixed(card, ink(tone), 0.8F);
}

Theme themeOf(bool dark) {
  const auto choose = [dark](std::uint32_t light, std::uint32_t night) { return rgb(dark ? night : light); };
  return {.dark = dark,
          .page = choose(0xF6F5F1, 0x12151C),
          .card = choose(0xFFFFFF, 0x1B202B),
          .cardBorder = choose(0xE3E1DA, 0x2C3342),
          .controlBorder = choose(0xCFCDC6, 0x485166),
          .rule = choose(0xECEAE4, 0x2C3342),
          .track = choose(0xDEDCD5, 0x394154),
          .edge = choose(0x56626B, 0x9AA4B5),
          .quiet = choose(0x6F7583, 0x8B94A6),
          .primary = choose(0x0B62C4, 0x2A6FD0),
          .onPrimary = rgb(0xFFFFFF),
          .ball = rgb(0xF59E0B),
          .shadow = withAlpha(rgb(0x000000), dark ? 0.5F : 0.3F)};
}

float TypeScale::times(float length) const { return std::round(length * figures / size::kControlText); }
float TypeScale::row() const { return body() + 12; }
float TypeScale::body() const { return std::round(size::kBody + (0.6F * (figures - size::kControlText))); }
float TypeScale::caption() const { return body() - 1; }
float TypeScale::note() const {
  return std::min(std::round(size::kNote + (0.8F * (figures - size::kControlText))), caption());
}

}  // namespace bayesball::ui
