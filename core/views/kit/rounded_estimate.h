#pragma once

#include "core/scene/scene.h"

namespace bayesball {

/// With fewer effective samples than this, an estimate comes with a warning.
inline constexpr double kFewEffectiveSamples = 100;

/// An estimate to the places that its error leaves meaningful. The error grows by what rounding moved it, and
/// all that is said of the two is said of these numbers.
struct RoundedEstimate {
  /// The error keeps so many significant `digits`.
  RoundedEstimate(double estimate, double halfWidth, int digits = 2);

  Formula formula() const;
  /// In plain figures, unless it needs a power of ten.
  Text text() const;
  bool holds(double exact) const;

  double value = 0;
  double error = 0;
};

}  // namespace bayesball
