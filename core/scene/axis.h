#pragma once

#include <vector>

#include "core/scene/scene.h"

// The scale of one side of a plot, for the canvas and the exports alike.
namespace bayesball {

struct Axis {
  double low = 0;
  double high = 1;
  bool logarithmic = false;
  bool whole = false;

  /// 0 at `low`, and 1 at `high`.
  double shareAt(double value) const;
  /// Round values: about `count` of them, and seldom more.
  std::vector<double> ticks(double count) const;
  Formula label(double tick) const;
};

Axis xAxisOf(const Plot& plot);
Axis yAxisOf(const Plot& plot);

/// The edge of a series of the kind `Band`: along its high ends, and back along its low ones.
std::vector<Point> outlineOf(const Plot::Series& band);

}  // namespace bayesball
