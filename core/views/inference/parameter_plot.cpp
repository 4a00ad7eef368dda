#include "core/views/inference/parameter_plot.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "core/scene/numbers.h"
#include "core/views/kit/blocks.h"

namespace bayesball {
namespace {

using Sample = ParameterCurve::Sample;

/// A relative change that is only rounding.
constexpr double kRoundingNoise = 1e-10;
constexpr std::size_t kMostGapsTold = 4;

/// 1, or for a curve that would hug the axis, a round number above it.
double topFor(double highest) {
  if (highest > 0.2 || highest < 1e-290) return 1;
  const double power = std::pow(10.0, std::floor(std::log10(highest)));
  return power * (highest > 5 * power ? 10 : highest > 2 * power ? 5 : 2);
}

Text numberText(const Narrator& words, double value, int digits = 4) {
  const Text number = math::decimal(value, digits);
  return showsExactly(value, digits) ? number : words.say("beliefs.roughly", {number});
}

/// Of the points that have an answer, which are not none.
Text shapeInWords(const Narrator& words, const PlottedAnswer& plotted, const std::vector<Point>& points) {
  const auto [lowest, highest] = std::ranges::minmax(points, {}, &Point::y);
  const double noise = kRoundingNoise * highest.y;
  if (highest.y - lowest.y <= noise)
    return words.say("parameters.flat", {plotted.answer, plotted.parameter, numberText(words, highest.y)});
  bool rises = false;
  bool falls = false;
  for (std::size_t i = 1; i < points.size(); ++i) {
    rises = rises || points[i].y > points[i - 1].y + noise;
    falls = falls || points[i].y < points[i - 1].y - noise;
  }
  const bool turns = rises && falls;
  const double first = turns ? lowest.y : points.front().y;
  const double last = turns ? highest.y : points.back().y;
  // A peak lies somewhere between two samples, so its height is only known roughly.
  const int digits = digitsToTellApart({{first, last}}, turns ? 2 : 3);
  return words.say(
      turns   ? "parameters.turns"
      : rises ? "parameters.rises"
              : "parameters.falls",
      {plotted.answer, plotted.parameter, math::decimal(points.front().x), math::decimal(points.back().x),
       turns ? Text(math::decimal(first, digits)) : numberText(words, first, digits),
       turns ? Text(math::decimal(last, digits)) : numberText(words, last, digits)});
}

}  // namespace

Plot parameterPlot(const Narrator& words, PlottedAnswer plotted) {
  std::vector<Sample>& samples = plotted.samples;
  const Sample& now = plotted.now;
  const auto place = std::ranges::lower_bound(samples, now.value, {}, &Sample::value);
  if (place == samples.end() || place->value != now.value) samples.insert(place, now);

  Plot plot{.xLabel = plotted.parameter, .yLabel = plotted.answer};
  std::vector<Point> points;
  std::vector<double> impossible;
  for (bool joined = false; const Sample& sample : samples) {
    if (sample.impossible) impossible.push_back(sample.value);
    if (!sample.answer.empty()) {
      if (!joined) plot.series.emplace_back();
      points.push_back({sample.value, sample.answer[plotted.state]});
      plot.series.back().points.push_back(points.back());
    }
    joined = !sample.answer.empty();
  }
  plot.low = {samples.front().value, 0};
  plot.high = {samples.back().value, points.empty() ? 1 : topFor(std::ranges::max(points, {}, &Point::y).y)};
  plot.handles = {{"parameters-handle",
                   plotted.parameter,
                   {now.value, now.answer.empty() ? 0 : now.answer[plotted.state]},
                   plotted.move}};
  if (points.empty()) {
    plot.caption = words.say("parameters.never", {plotted.parameter});
    return plot;
  }

  plot.caption = shapeInWords(words, plotted, points);
  if (impossible.size() > kMostGapsTold) plot.caption = then(plot.caption, words.say("parameters.gaps"));
  if (impossible.empty() || impossible.size() > kMostGapsTold) return plot;
  std::vector<Text> values;
  for (const double value : impossible) {
    values.emplace_back(math::row({plotted.parameter, math::equalsDecimal(value)}));
    plot.series.push_back(
        {Plot::Series::Kind::DashedLine, Tone::Bad, {}, {{value, 0}, {value, plot.high.y}}});
  }
  plot.caption = then(plot.caption, words.say("parameters.gap-at", {words.prose(values)}));
  return plot;
}

}  // namespace bayesball
