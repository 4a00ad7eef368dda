#pragma once

// The Beta distribution, p(θ) ∝ θ^(α − 1) (1 − θ)^(β − 1) on 0 < θ < 1: what is believed of one entry of a
// table under a Dirichlet prior.
namespace bayesball {

/// But for `isProper`, the functions need a proper one.
struct Beta {
  double alpha = 1;
  double beta = 1;
  bool operator==(const Beta&) const = default;

  /// Otherwise its area is infinite, and it is no distribution.
  bool isProper() const { return alpha > 0 && beta > 0; }
  double mean() const { return alpha / (alpha + beta); }
  /// Whether it is highest strictly between 0 and 1, at `mode`.
  bool hasPeak() const { return alpha > 1 && beta > 1; }
  double mode() const { return (alpha - 1) / (alpha + beta - 2); }
  double standardDeviation() const;

  /// For 0 < θ < 1.
  double density(double theta) const;
  /// P(Θ ≤ θ)
  double probabilityBelow(double theta) const;
  /// The θ that has `share` of the probability below it.
  double quantile(double share) const;
};

/// Of an entry with `count` of its row's `total` cases, when `prior` is added to each of `states` cells.
Beta entryPosterior(double count, double total, int states, double prior);

}  // namespace bayesball
