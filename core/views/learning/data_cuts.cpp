// A measurement's histogram, with its cuts as handles.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/model/column_reading.h"
#include "core/model/intervals.h"
#include "core/views/kit/blocks.h"
#include "core/views/learning/data_story.h"

namespace bayesball {
namespace {

constexpr std::size_t kMostDraggedCuts = 11;

struct ValueHistogram {
  double low = 0;
  double width = 1;  ///< Of a bin.
  std::vector<double> rows;
  std::size_t beyond = 0;  ///< The rows outside the bins.

  double high() const { return low + (width * static_cast<double>(rows.size())); }
};

/// A long tail is left off, or it would crowd the cuts into a corner.
ValueHistogram histogramOfValues(const ColumnValues& values, const std::vector<double>& rising,
                                 const std::vector<double>& cuts) {
  const std::size_t tail = rising.size() / 20;
  const double lower = rising.empty() ? values.least : rising[tail];
  const double upper = rising.empty() ? values.most : rising[rising.size() - 1 - tail];
  const double reach = upper > lower ? (upper - lower) / 2 : values.most - values.least;
  const double low =
      std::min(values.least < lower - (2 * reach) ? lower - reach : values.least, cuts.front());
  const double high =
      std::max(values.most > upper + (2 * reach) ? upper + (reach / 2) : values.most, cuts.back());

  ValueHistogram histogram;
  const double wanted = std::max((high / 40) - (low / 40), values.whole ? 1 : 1e-9 * std::abs(high));
  const double power = wanted > 1e-300 ? std::pow(10.0, std::floor(std::log10(wanted))) : 1;
  histogram.width = power * (wanted <= power ? 1 : wanted <= 2 * power ? 2 : wanted <= 5 * power ? 5 : 10);
  // A value on the edge of a bin belongs to it, though dividing may fall just short.
  const auto binsBelow = [&](double value) { return std::floor((value / histogram.width) + 1e-9); };
  const double firstBin = binsBelow(low);
  histogram.low = firstBin * histogram.width;
  histogram.rows.resize(static_cast<std::size_t>(std::clamp(binsBelow(high) - firstBin + 1, 1.0, 50.0)));
  for (std::uint32_t code = 0; code < values.numbers.size(); ++code) {
    if (std::isnan(values.numbers[code])) continue;
    const double bin = binsBelow(values.numbers[code]) - firstBin;
    if (bin >= 0 && bin < static_cast<double>(histogram.rows.size())) {
      histogram.rows[static_cast<std::size_t>(bin)] += values.rows[code];
    } else {
      histogram.beyond += values.rows[code];
    }
  }
  return histogram;
}

void setCuts(Session& session, std::size_t column, std::vector<double> cuts) {
  ColumnChoice choice = session.document.table->choices[column];
  if (cuts == choice.cuts) return;
  choice.cuts = std::move(cuts);
  choice.rereadings.clear();  // They name intervals that are gone.
  setChoice(session, column, std::move(choice));
}

/// To a multiple of `grain`, and never past a neighbour.
Action movingCut(std::size_t column, std::size_t cut, double grain) {
  return [=](Session& session, std::string_view value) {
    std::vector<double> cuts = session.document.table->choices[column].cuts;
    if (cut >= cuts.size()) return;
    double to = std::round(parseDouble(value).value_or(cuts[cut]) / grain) * grain;
    if (cut + 1 < cuts.size()) to = std::min(to, cuts[cut + 1] - grain);
    if (cut > 0) to = std::max(to, cuts[cut - 1] + grain);
    if (cut + 1 < cuts.size() && to > cuts[cut + 1] - (grain / 2)) return;
    cuts[cut] = parseDouble(cutText(to)).value_or(to);
    setCuts(session, column, std::move(cuts));
  };
}

Plot cutsPlot(const DataStory& story, const ValueHistogram& histogram, const std::vector<double>& cuts) {
  const double tallest = std::max(std::ranges::max(histogram.rows), 1.0);
  Plot plot{.caption = story.say("histogram"),
            .low = {histogram.low, 0},
            .high = {histogram.high(), 1.2 * tallest}};
  if (histogram.beyond > 0)
    plot.caption = then(plot.caption, story.say("histogram-beyond", {rowsFigure(histogram.beyond)}));
  Plot::Series bars{Plot::Series::Kind::Area};
  bars.points.push_back({histogram.low, 0});
  for (const double rows : histogram.rows) {
    const double left = bars.points.back().x;
    // A point that is repeated would be drawn as a blot.
    if (rows != bars.points.back().y) bars.points.push_back({left, rows});
    bars.points.push_back({left + histogram.width, rows});
  }
  if (bars.points.back().y > 0) bars.points.push_back({bars.points.back().x, 0});
  plot.series.push_back(std::move(bars));

  // No coarser than what an arrow key moves a handle by, or that would move nothing.
  const double grain = std::pow(10.0, std::floor(std::log10((histogram.high() / 50) - (histogram.low / 50))));
  for (std::size_t cut = 0; cut < cuts.size(); ++cut) {
    const Point top{cuts[cut], 1.12 * tallest};
    plot.series.push_back({Plot::Series::Kind::DashedLine, Tone::Focus, {}, {{top.x, 0}, top}});
    if (cuts.size() <= kMostDraggedCuts)
      plot.handles.push_back({"cut-" + std::to_string(cut), story.say("cut", {static_cast<int>(cut) + 1}),
                              top, movingCut(story.chosen(), cut, grain)});
  }
  return plot;
}

}  // namespace

void addCutBlocks(const DataStory& story, std::vector<Block>& blocks) {
  const std::size_t column = story.chosen();
  const OwnTable& table = *story.table();
  const ColumnChoice& choice = table.choices[column];
  const ColumnValues& values = *table.readings[column]->values;
  const std::vector<double> rising = risingNumbers(*table.sheet, column, values);
  // An axis could not be drawn over the whole range of doubles.
  if (std::max({-values.least, values.most, -choice.cuts.front(), choice.cuts.back()}) < 1e15)
    blocks.emplace_back(
        Plots{{cutsPlot(story, histogramOfValues(values, rising, choice.cuts), choice.cuts)}});

  Controls row;
  row.controls.push_back(
      lockable(field("cuts", story.say("cuts"), cutsText(choice.cuts),
                     [column, comma = choice.decimalComma](Session& session, std::string_view value) {
                       Result<std::vector<double>> cuts = readCuts(value, comma);
                       if (cuts) return setCuts(session, column, std::move(*cuts));
                       session.notice = describe(cuts.error(), session.language);
                     })));
  const std::size_t count = choice.cuts.size();
  for (const bool more : {false, true}) {
    std::vector<double> cuts = proposeCuts(rising, more ? count + 2 : count);
    const bool enabled = more ? cuts.size() > count && count < kMostDraggedCuts : !cuts.empty();
    const std::string id = more ? "more-intervals" : "fewer-intervals";
    row.controls.push_back(lockable(
        button(id, story.say(id), [column, cuts = std::move(cuts)](Session& session, std::string_view) {
          if (!cuts.empty()) setCuts(session, column, cuts);
        })));
    row.controls.back().enabled = enabled;
  }
  blocks.emplace_back(std::move(row));
}

}  // namespace bayesball
