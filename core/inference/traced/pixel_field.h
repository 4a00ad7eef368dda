#pragma once

#include <cstdint>
#include <vector>

// De-noising with a Markov random field on a grid (Bishop 2006, section 8.3.3). Each pixel has a hidden value
// x and an observed one y, both −1 or +1, and P(x | y) ∝ exp(−E), where
//
//   E = −β Σ xᵢ xⱼ − η Σ xᵢ yᵢ,    the first sum being over neighbours.
//
// A sweep of either method takes time linear in the pixels. Neither is sure to find the least energy.
namespace bayesball {

/// −1 or +1 for each pixel, row after row.
using Pixels = std::vector<int>;

struct PixelField {
  int width = 1;
  Pixels observed;
  double beta = 0;
  double eta = 0;

  /// Above, left, right and below, where the picture has them.
  std::vector<int> neighboursOf(int pixel) const;
  double energyOf(const Pixels& hidden) const;
};

/// Flips each pixel with this probability. More noise with the same seed flips the same pixels and more.
Pixels withNoise(Pixels clean, double noise, std::uint64_t seed);
/// The η at which exp(η x y) is proportional to P(y | x).
double etaOf(double noise);

struct Cleaning {
  std::vector<Pixels> sweeps;  ///< The observed picture, and then the guess after each sweep.
  bool settled = false;        ///< Another sweep would change nothing.
};

/// Iterated conditional modes (Besag 1986): each pixel in turn takes the value of lower energy.
Cleaning cleanByModes(const PixelField& field);

/// Max-sum with loops, every message at once. A message is kept as half the difference between its values at
/// +1 and at −1, and so is `pull`, the sum of what else has reached the sender.
double maxSumMessage(const PixelField& field, double pull);
Cleaning cleanByMaxSum(const PixelField& field);

}  // namespace bayesball
