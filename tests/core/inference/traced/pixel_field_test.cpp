#include "core/inference/traced/pixel_field.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace bayesball {
namespace {

TEST(PixelField, EnergyCountsEachEdgeOnce) {
  // + +   Of the four edges, two agree and two do not; one pixel differs from what is seen.
  // + −
  const PixelField field{2, {1, 1, 1, 1}, 3, 0.5};
  EXPECT_EQ(field.energyOf({1, 1, 1, -1}), -1);
  EXPECT_EQ(field.energyOf({1, 1, 1, 1}), -14);
  EXPECT_NEAR(std::exp(2 * etaOf(0.1)), 9, 1e-12);
}

TEST(PixelField, ModesEndWhereNoSingleFlipLowersTheEnergy) {
  for (int seed = 0; seed < 10; ++seed) {
    const PixelField field{5, withNoise(Pixels(20, 1), 0.4, seed), 0.2 * seed, 1};
    const Cleaning cleaning = cleanByModes(field);
    ASSERT_TRUE(cleaning.settled);
    for (std::size_t i = 1; i < cleaning.sweeps.size(); ++i)
      EXPECT_LE(field.energyOf(cleaning.sweeps[i]), field.energyOf(cleaning.sweeps[i - 1]));
    for (std::size_t i = 0; i < 20; ++i) {
      Pixels flipped = cleaning.sweeps.back();
      flipped[i] = -flipped[i];
      EXPECT_GE(field.energyOf(flipped), field.energyOf(cleaning.sweeps.back()) - 1e-9);
    }
  }
}

TEST(PixelField, MaxSumIsExactOnOneRowOrOneColumn) {
  for (int seed = 0; seed < 20; ++seed) {
    const PixelField field{seed % 2 == 0 ? 9 : 1, withNoise(Pixels(9, 1), 0.4, seed), 0.37 + (0.113 * seed),
                           1};
    double least = 0;
    for (unsigned bits = 0; bits < 512; ++bits) {
      Pixels pixels;
      for (unsigned i = 0; i < 9; ++i) pixels.push_back(((bits >> i) & 1U) != 0 ? 1 : -1);
      least = std::min(least, field.energyOf(pixels));
    }
    const Cleaning cleaning = cleanByMaxSum(field);
    EXPECT_TRUE(cleaning.settled);
    EXPECT_NEAR(field.energyOf(cleaning.sweeps.back()), least, 1e-9) << seed;
  }
}

}  // namespace
}  // namespace bayesball
