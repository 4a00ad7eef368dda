#include "core/views/learning/fit_curves.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "core/scene/numbers.h"

namespace bayesball {
namespace {

using CurveKind = Plot::Series::Kind;

/// Always as many, so that one curve can turn into another.
constexpr int kCurvePoints = 100;
/// A curve that is narrower than this would be a mere spike between 0 and 1, so the axis closes in on it.
constexpr double kNarrowestCurve = 0.02;

struct ThetaRange {
  double low = 0;
  double high = 1;
};

/// Where the curve can be told from 0.
ThetaRange bulkOf(Beta curve) {
  const double reach = 6 * curve.standardDeviation();
  return {std::max(0.0, curve.mean() - reach), std::min(1.0, curve.mean() + reach)};
}

/// Its ends are left out, where the density may be infinite.
std::vector<Point> densityOver(Beta curve, ThetaRange range) {
  std::vector<Point> points;
  for (int i = 0; i <= kCurvePoints; ++i) {
    const double share = std::clamp(static_cast<double>(i) / kCurvePoints, 0.001, 0.999);
    const double theta = std::clamp(std::lerp(range.low, range.high, share), 1e-300, 1 - 1e-15);
    points.push_back({theta, curve.density(theta)});
  }
  return points;
}

Plot plotAround(Beta curve, std::optional<double> truth, Text yLabel) {
  ThetaRange range = curve.isProper() ? bulkOf(curve) : ThetaRange();
  if (range.high - range.low >= kNarrowestCurve || range.high - range.low < 1e-9) range = {};
  if (truth) range = {std::min(range.low, *truth), std::max(range.high, *truth)};
  return {.xLabel = math::symbol("θ"), .yLabel = std::move(yLabel), .low{range.low, 0}, .high{range.high, 1}};
}

void addUpright(Plot& plot, double theta, CurveKind kind, Tone tone, Language language,
                std::string_view key) {
  plot.series.push_back(
      {kind, tone, say(language, key, {math::decimal(theta, 3)}), {{theta, 0}, {theta, plot.high.y}}});
}

}  // namespace

Plot entryLikelihoodPlot(Language language, double count, double total, std::optional<double> truth) {
  // The likelihood has the shape of this density.
  const Beta shape = entryPosterior(count, total, 2, 1);
  Plot plot = plotAround(shape, truth, say(language, "fit.plot-relative"));
  plot.high.y = 1.1;
  const double peak = total > 0 ? count / total : 0.5;
  const double highest = shape.density(std::clamp(peak, 1e-300, 1 - 1e-15));
  std::vector<Point> points = densityOver(shape, bulkOf(shape));
  for (Point& point : points) point.y /= highest;
  plot.series.push_back(
      {CurveKind::Area, Tone::Asked, say(language, "fit.plot-likelihood"), std::move(points)});
  if (total > 0) addUpright(plot, peak, CurveKind::Line, Tone::Focus, language, "fit.plot-maximum");
  if (truth) addUpright(plot, *truth, CurveKind::DottedLine, Tone::Good, language, "fit.plot-truth");
  return plot;
}

Plot entryBeliefPlot(Language language, Beta prior, Beta posterior, std::optional<double> truth,
                     bool marksMode) {
  // Room for a first few rows, so that the curve is seen to rise and not the axis to shrink.
  constexpr double kLeastHeight = 4;
  Plot plot = plotAround(posterior, truth, say(language, "gaussian.density"));
  plot.high.y = kLeastHeight;
  if (prior.isProper())
    plot.series.push_back({CurveKind::DashedLine, Tone::Goal, say(language, "gaussian.prior"),
                           densityOver(prior, {plot.low.x, plot.high.x})});
  if (posterior.isProper()) {
    const std::vector<Point> curve = densityOver(posterior, bulkOf(posterior));
    // An end that rises without bound runs off the top.
    for (std::size_t i = 2; i + 2 < curve.size(); ++i) plot.high.y = std::max(plot.high.y, 1.15 * curve[i].y);
    const ThetaRange middle{posterior.quantile(0.025), posterior.quantile(0.975)};
    std::vector<Point> band;
    for (const Point point : densityOver(posterior, middle)) {
      band.push_back({point.x, 0});
      band.push_back(point);
    }
    const int digits = digitsToTellApart({{middle.low, middle.high}}, 3);
    if (posterior != prior)
      plot.series.push_back({CurveKind::Line, Tone::Asked, say(language, "gaussian.posterior-curve"), curve});
    plot.series.push_back({CurveKind::Band, Tone::Asked,
                           say(language, "fit.plot-interval",
                               {math::decimal(middle.low, digits), math::decimal(middle.high, digits)}),
                           std::move(band)});
    addUpright(plot, posterior.mean(), CurveKind::Line, Tone::Focus, language, "fit.plot-mean");
    if (marksMode && posterior.hasPeak())
      addUpright(plot, posterior.mode(), CurveKind::DashedLine, Tone::Bad, language, "fit.plot-mode");
  }
  if (truth) addUpright(plot, *truth, CurveKind::DottedLine, Tone::Good, language, "fit.plot-truth");
  for (Plot::Series& series : plot.series) {
    for (Point& point : series.points) point.y = std::min(point.y, plot.high.y);
  }
  return plot;
}

}  // namespace bayesball
