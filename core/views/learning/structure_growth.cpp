#include "core/views/learning/structure_growth.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/strings.h"
#include "core/scene/numbers.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/workspace.h"
#include "core/views/learning/structure_truth.h"

namespace bayesball {
namespace {

constexpr std::size_t kGrowthSizes[] = {10, 20, 50, 100, 200, 500, 1'000, 2'000, 5'000, 10'000};
/// Each sample is drawn within one slice of work.
constexpr std::size_t kMostGrowthCells = 400'000;
/// Other rows take another number of steps to learn from. A step past the end is shown as the last.
constexpr int kPastLastStep = 999;

Control growthSlider(const StructureStory& story, const std::vector<std::size_t>& sizes) {
  const std::size_t rows = story.data().rowCount;
  const auto last = std::ssize(sizes) - 1;
  const auto place = std::min(std::ranges::lower_bound(sizes, rows) - sizes.begin(), last);
  Control control =
      slider("grow-rows", story.say("rows"), static_cast<double>(place), 0, static_cast<double>(last), 1,
             [last](Session& session, std::string_view value) {
               const double at = std::clamp(parseDouble(value).value_or(0), 0.0, static_cast<double>(last));
               session.document.question["rows"] = std::to_string(kGrowthSizes[std::lround(at)]);
               session.document.step = kPastLastStep;
             });
  control.value = countText(static_cast<double>(rows));
  return lockable(std::move(control));
}

Plot growthPlot(const StructureStory& story, const SampleGrowth& growth, int errorsNow) {
  using Kind = Plot::Series::Kind;
  const Point now{static_cast<double>(story.data().rowCount), static_cast<double>(errorsNow)};
  Plot plot{.caption = story.say("growth-caption"),
            .xLabel = story.say("rows"),
            .low = {std::min(now.x, static_cast<double>(kGrowthSizes[0])), 0},
            .high = {std::max(now.x, static_cast<double>(growth.sizes().back())), std::max(now.y, 4.0)},
            .series = {{Kind::Line, Tone::Asked, story.say("all-differences")},
                       {Kind::DashedLine, Tone::Bad, story.say("missing")},
                       {Kind::DottedLine, Tone::Goal, story.say("extra")},
                       {Kind::Dots, Tone::Focus, story.say("this-sample"), {now}}},
            .logX = true};
  for (std::size_t i = 0; const PatternDifference& difference : growth.differences()) {
    const auto rows = static_cast<double>(growth.sizes()[i++]);
    plot.series[0].points.push_back({rows, static_cast<double>(difference.distance())});
    plot.series[1].points.push_back({rows, static_cast<double>(difference.missing.size())});
    plot.series[2].points.push_back({rows, static_cast<double>(difference.extra.size())});
    plot.high.y = std::max(plot.high.y, plot.series[0].points.back().y);
  }
  plot.high.y = std::ceil(1.05 * plot.high.y);
  return plot;
}

Text growthVerdict(const StructureStory& story, const SampleGrowth& growth) {
  const std::vector<PatternDifference>& differences = growth.differences();
  const Text most = countText(static_cast<double>(growth.sizes().back()));
  std::size_t exactFrom = differences.size();
  while (exactFrom > 0 && differences[exactFrom - 1].distance() == 0) --exactFrom;
  if (exactFrom < differences.size())
    return story.say("growth-exact", {countText(static_cast<double>(growth.sizes()[exactFrom]))});
  const std::string_view why = !unseenVariables(story).empty()                   ? "growth-unseen"
                               : growth.options().method == LearnMethod::ChowLiu ? "growth-tree"
                               : growth.options().method == LearnMethod::Pc      ? "growth-tests"
                                                                                 : "growth-climb";
  return then(story.say("growth-left", {most, differences.back().distance()}), story.say(why));
}

}  // namespace

SampleGrowth::SampleGrowth(DataSource source, LearnOptions options, Pattern truth)
    : source_(std::move(source)), options_(options), truth_(std::move(truth)) {
  for (const std::size_t rows : kGrowthSizes) {
    if (sizes_.size() < 2 || rows * source_.truth->variables.size() <= kMostGrowthCells)
      sizes_.push_back(rows);
  }
}

std::optional<double> SampleGrowth::progress() const {
  if (differences_.size() == sizes_.size()) return std::nullopt;
  return (static_cast<double>(differences_.size()) + (search_ ? search_->progress() : 0)) /
         static_cast<double>(sizes_.size());
}

void SampleGrowth::work() {
  if (!progress()) return;
  if (!search_) {
    search_.emplace(std::make_shared<const Dataset>(resampled(source_, sizes_[differences_.size()])),
                    LearnOptions{options_.method, options_.level});
  }
  if (!search_->work()) return;
  const Result<LearnedGraph> graph = search_->result();
  differences_.push_back(comparePatterns(graph ? graph->pattern : patternOf(Dag(truth_.size())), truth_));
  search_.reset();
}

bool SampleGrowth::isOf(const DataSource& source, const LearnOptions& options) const {
  return source.truth == source_.truth && source.seed == source_.seed && source.missing == source_.missing &&
         source.hidden == source_.hidden && options == options_;
}

std::shared_ptr<SampleGrowth> growthOf(const StructureStory& story, const LearnOptions& options) {
  Workspace* workspace = story.context().workspace.get();
  std::shared_ptr<SampleGrowth> growth = workspace != nullptr ? workspace->kept<SampleGrowth>() : nullptr;
  if (growth && growth->isOf(story.source(), options)) return growth;
  growth = std::make_shared<SampleGrowth>(story.source(), options, patternOf(trueGraphOf(story)));
  if (workspace != nullptr) workspace->keep(growth);
  return growth;
}

void tellGrowth(Scene& scene, const StructureStory& story, const Pattern& found, const SampleGrowth& growth) {
  scene.sentence = growth.progress() ? story.say("growth") : growthVerdict(story, growth);
  const int errorsNow = comparePatterns(found, growth.truth()).distance();
  Panel plotted = panel(
      "growth", story.say("growth-title"),
      {Plots{{growthPlot(story, growth, errorsNow)}}, Controls{{}, {growthSlider(story, growth.sizes())}}});
  scene.panels.insert(scene.panels.begin(), std::move(plotted));
}

}  // namespace bayesball
