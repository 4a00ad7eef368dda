#include "core/scene/axis.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>

#include "core/scene/numbers.h"

namespace bayesball {

double Axis::shareAt(double value) const {
  if (high <= low) return 0;
  return logarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
}

std::vector<double> Axis::ticks(double count) const {
  const double first = logarithmic ? std::log10(low) : low;
  const double last = logarithmic ? std::log10(high) : high;
  std::vector<double> values;
  if (last <= first || !std::isfinite(last - first)) return values;
  const double rough = (last - first) / std::max(count, 2.0);
  const double power = std::pow(10, std::floor(std::log10(rough)));
  double step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1);
  if (logarithmic || whole) step = std::max(step, 1.0);
  const double start = std::ceil((first / step) - 1e-3);
  for (int i = 0; i <= count + 2 && start + i <= (last / step) + 1e-3; ++i) {
    const double value = (start + i) * step;
    values.push_back(logarithmic ? std::pow(10, value) : value);
  }
  return values;
}

Formula Axis::label(double tick) const {
  if (logarithmic && tick > 500)
    return math::script(math::number("10"), {}, math::number(std::to_string(std::lround(std::log10(tick)))));
  return whole ? math::number(countText(tick)) : math::decimal(tick);
}

Axis xAxisOf(const Plot& plot) { return {plot.low.x, plot.high.x, plot.logX, plot.wholeX}; }
Axis yAxisOf(const Plot& plot) { return {plot.low.y, plot.high.y}; }

std::vector<Point> outlineOf(const Plot::Series& band) {
  const std::size_t pairs = band.points.size() / 2;
  std::vector<Point> outline(2 * pairs);
  for (std::size_t i = 0; i < pairs; ++i) {
    outline[i] = band.points[(2 * i) + 1];
    outline[outline.size() - 1 - i] = band.points[2 * i];
  }
  return outline;
}

}  // namespace bayesball
