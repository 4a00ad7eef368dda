// axe-core cannot see into a canvas, so the themes' colours are checked here, by WCAG 2's formula.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "web/ui/paint/theme.h"

namespace bayesball::ui {
namespace {

constexpr double kText = 4.5;
constexpr double kGraphics = 3;

double luminance(Colour colour) {
  const auto linear = [colour](unsigned shift) {
    const double value = static_cast<double>((colour >> shift) & 0xFFU) / 255;
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
  };
  return (0.2126 * linear(0)) + (0.7152 * linear(8)) + (0.0722 * linear(16));
}

double contrast(Colour a, Colour b) {
  return (std::max(luminance(a), luminance(b)) + 0.05) / (std::min(luminance(a), luminance(b)) + 0.05);
}

TEST(Contrast, TheFormulaGivesTheKnownRatios) {
  EXPECT_NEAR(contrast(0xFF000000, 0xFFFFFFFF), 21, 1e-9);
  EXPECT_NEAR(contrast(0xFF767676, 0xFFFFFFFF), 4.54, 0.005);
}

TEST(Contrast, TextMeetsLevelAAInBothThemes) {
  for (const bool dark : {false, true}) {
    const Theme theme = themeOf(dark);
    for (int index = 0; index < kToneCount; ++index) {
      SCOPED_TRACE(testing::Message() << "dark " << dark << ", tone " << index);
      const auto tone = static_cast<Tone>(index);
      EXPECT_GE(contrast(theme.ink(tone), theme.card), kText);
      EXPECT_GE(contrast(theme.ink(tone), theme.page), kText);
      EXPECT_GE(contrast(theme.ink(tone), theme.tint(tone)), kText);
      EXPECT_GE(contrast(theme.ink(), theme.tint(tone)), kText);
    }
    EXPECT_GE(contrast(theme.quiet, theme.card), kText) << dark;
    EXPECT_GE(contrast(theme.onPrimary, theme.primary), kText) << dark;
  }
}

TEST(Contrast, EdgesFieldsAndProgressMeetLevelAAInBothThemes) {
  for (const bool dark : {false, true}) {
    const Theme theme = themeOf(dark);
    EXPECT_GE(contrast(theme.edge, theme.card), kGraphics) << dark;
    EXPECT_GE(contrast(mixed(theme.controlBorder, theme.edge, 0.6F), theme.card), kGraphics) << dark;
    EXPECT_GE(contrast(theme.ink(Tone::Asked), theme.track), kGraphics) << dark;
  }
}

}  // namespace
}  // namespace bayesball::ui
