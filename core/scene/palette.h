#pragma once

#include <cstdint>

#include "core/scene/formula.h"

// The colour of each role, on screen and in every export. Colours are 0xRRGGBB.
namespace bayesball {

/// Each ink has WCAG AA contrast (4.5) on its own tint and on a card, and so has plain ink on every tint.
struct ToneColours {
  std::uint32_t ink = 0;   ///< Text and outlines.
  std::uint32_t tint = 0;  ///< A ground. The plain tint is the colour of a card.
};

constexpr ToneColours coloursOf(Tone tone, bool dark) {
  // In the order of `Tone`.
  constexpr ToneColours kLight[] = {{0x1d2433, 0xffffff}, {0x5a6272, 0xeef0f3}, {0xa35200, 0xffe8b8},
                                    {0x0b62c4, 0xe1edfb}, {0x7c3aed, 0xefe6fd}, {0x414858, 0xb9bdc7},
                                    {0x177245, 0xdff3e6}, {0xb42318, 0xfde5e2}, {0x0b6f7a, 0xd9f2f4},
                                    {0xb0197e, 0xfbe3f2}, {0x5c6b00, 0xeef3cf}, {0x4646c8, 0xe6e6fc}};
  constexpr ToneColours kDark[] = {{0xe8ebf2, 0x1b202b}, {0xa3abbb, 0x282e3b}, {0xffb454, 0x4a3413},
                                   {0x7db8ff, 0x17345a}, {0xc4a5ff, 0x38275e}, {0xd3d8e2, 0x4d5567},
                                   {0x6fd49b, 0x153d2a}, {0xff9489, 0x53211d}, {0x5fd4e0, 0x123c42},
                                   {0xff9ad9, 0x511d40}, {0xc5d65c, 0x343a12}, {0xadb0ff, 0x2b2c66}};
  return (dark ? kDark : kLight)[static_cast<int>(tone)];
}

}  // namespace bayesball
