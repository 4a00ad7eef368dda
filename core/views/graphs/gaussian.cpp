#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <numeric>
#include <utility>

#include "core/base/strings.h"
#include "core/inference/traced/gaussian_mean.h"
#include "core/model/plates.h"
#include "core/scene/numbers.h"
#include "core/views/graphs/unrolled_figure.h"
#include "core/views/kit/keys.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {
namespace {

using Series = Plot::Series;

enum Step : std::uint8_t { Model, MeanGiven, MeanHidden, Observing, Updating, Posterior };

constexpr NodeId kMean = 0;
constexpr int kMostPoints = 30;
constexpr int kMostDrawnSamples = 6;
constexpr double kLargestValue = 1000;

/// The numbers of a list, in which commas, semicolons and spaces all separate.
Result<std::vector<double>> readData(std::string_view text) {
  std::string spaced = halfWidth(text);
  std::ranges::replace_if(spaced, [](char c) { return std::string_view(",;()\t\r\n").contains(c); }, ' ');
  std::vector<double> data;
  for (const std::string_view word : split(spaced, ' ')) {
    if (word.empty()) continue;
    const std::optional<double> value = parseDouble(word);
    if (!value || std::abs(*value) > kLargestValue || std::ssize(data) == kMostPoints)
      return fail(ErrorCode::InvalidQuestion, "gaussian.bad-data",
                  {std::string(word), std::to_string(kMostPoints), decimalText(kLargestValue)});
    data.push_back(*value);
  }
  return data;
}

std::string writeData(const std::vector<double>& data) {
  std::vector<std::string> numbers;
  for (const double value : data) numbers.push_back(decimalText(value, 10));
  return join(numbers, ", ");
}

/// As a fraction where that is short, 3/2, and otherwise in decimals.
Quantity friendly(double value) {
  Quantity quantity = inDecimals(std::abs(value) < 1e-12 ? 0 : value);
  const std::optional<Rational> exact = exactValue(std::abs(quantity.value));
  if (exact && exact->denominator <= 12 && exact->denominator % 5 != 0) {
    quantity.exact = Rational{value < 0 ? -exact->numerator : exact->numerator, exact->denominator};
  }
  return quantity;
}

Formula equalsFriendly(double value) {
  return math::row({equalsSign(isExact(friendly(value))), numeral(friendly(value))});
}

class GaussianView : public Walkthrough {
 public:
  GaussianView(Language language, GaussianMean model, std::vector<double> data)
      : language_(language),
        model_(model),
        data_(std::move(data)),
        posterior_(posteriorOfMean(model_, data_)) {}

  int stepCount() const override { return Step::Posterior + 1; }

  Scene scene(int step, std::string_view /*pick*/) const override {
    Scene scene;
    scene.question = formula(step == MeanGiven    ? "gaussian.question-given"
                             : step == MeanHidden ? "gaussian.question-hidden"
                                                  : "gaussian.question");
    scene.figure = figure(step);
    scene.panels = {panel("settings", say(language_, "gaussian.settings"), {sliders()})};
    scene.panels[0].untitled = true;
    if (step == MeanGiven || step == MeanHidden) {
      scene.panels.push_back(scatterPanel(true, true));
      scene.panels.push_back(scatterPanel(false, step == MeanHidden));
      scene.formula = formula(step == MeanGiven ? "gaussian.product" : "gaussian.integral");
      scene.sentence = step == MeanGiven
                           ? say(language_, "gaussian.given")
                           : say(language_, "gaussian.hidden", {equalsFriendly(sampleCorrelation(model_))});
      return scene;
    }
    Derivation written = derivation(step);
    scene.formula = equationFormula(written.lines.back());
    scene.panels.push_back(
        panel("belief", say(language_, "gaussian.belief"), {std::move(written), Plots{{curves(step)}}}));
    scene.panels.back().untitled = true;
    scene.panels.back().keyBlock = 1;
    if (step >= Observing) {
      scene.panels.back().blocks.emplace_back(dataControls());
      scene.hint = say(language_, "gaussian.hint");
    }
    const int count = static_cast<int>(data_.size());
    scene.sentence = step == Model       ? say(language_, "gaussian.model")
                     : step == Observing ? say(language_, "gaussian.observe", {count})
                     : step == Updating  ? say(language_, "gaussian.update")
                                         : say(language_, "gaussian.posterior", {scene.formula});
    return scene;
  }

 private:
  /// A message that is one formula.
  Formula formula(std::string_view key, std::initializer_list<Text> arguments = {}) const {
    Formula row;
    append(row, say(language_, key, arguments).spans.front().formula);
    return row;
  }

  /// The same, split at its first relation.
  Equation equation(std::string_view key, std::initializer_list<Text> arguments = {}) const {
    const std::vector<Formula> parts = formula(key, arguments).children;
    const auto relation = std::ranges::find(parts, Formula::Kind::Relation, &Formula::kind);
    return {math::row({parts.begin(), relation}), math::row({relation, parts.end()}), false, tagOf(key)};
  }

  /// How many samples the graph stands for.
  int sampleCount(int step) const {
    const int count = static_cast<int>(data_.size());
    return step < Observing ? std::clamp(count, 2, kMostDrawnSamples) : count;
  }

  /// The plate, or its samples where they are few. The one turns into the other.
  Figure unmarkedFigure(int step) const {
    Network network;
    const auto node = [&](const char* name, const char* key, Point position) {
      const Label label{sayPlain(Language::English, key), sayPlain(Language::Korean, key)};
      return addVariable(network, {name, {}, {}, label, kContinuous, position});
    };
    node("μ", "gaussian.label-mean", {0, 0});
    const NodeId sample = node("x_n", "gaussian.label-sample", {0, 120});
    network.dag.addEdge(kMean, sample);
    const int count = sampleCount(step);
    network.plates = {{"N", count, {sample}}};
    if (step != Model && count > 0 && count <= kMostDrawnSamples) {
      network.variables[sample].label = {};
      if (Result<Unrolled> unrolled = unroll(network)) {
        const auto ground = std::make_shared<const Network>(std::move(unrolled->network));
        return step == MeanGiven ? unrolledFigure(network, ground, unrolled->copies) : plainFigure(ground);
      }
    }
    Diagram diagram = diagramOf(std::make_shared<const Network>(std::move(network)));
    for (int i = 1; step == Observing && i <= sampleCount(MeanHidden); ++i)
      diagram.shapes[sample].from.push_back("x" + std::to_string(i));
    return plainFigure(std::move(diagram));
  }

  Figure figure(int step) const {
    Figure made = unmarkedFigure(step);
    if (step == MeanGiven)
      made.nodes[kMean] = {Tone::Plain, true, false, false, sayPlain(language_, "gaussian.role-given"), {}};
    if (step == MeanHidden) markNodes(made, {kMean}, Tone::Focus, say(language_, "gaussian.role-hidden"));
    if (step >= Observing) markNodes(made, {kMean}, Tone::Asked, say(language_, "gaussian.role-asked"));
    for (NodeId sample = 1; sample < made.diagram->size() && step >= Observing && !data_.empty(); ++sample) {
      made.nodes[sample].shaded = true;
      if (made.diagram->plates.empty())
        made.nodes[sample].caption = plainText(math::decimal(data_[sample - 1]));
    }
    for (NodeId sample = 1; sample <= 2 && (step == MeanGiven || step == MeanHidden); ++sample) {
      markFamily(made, sample, step == MeanGiven ? Tone::Muted : Tone::Focus);
    }
    return made;
  }

  Controls sliders() const {
    const auto setting = [&](const std::string& key, double value, double low, double high) {
      return slider(key, say(language_, "gaussian.set-" + key), value, std::min(low, value),
                    std::max(high, value), 0.1, adjustTo(key));
    };
    return {{},
            {setting("mean", model_.prior.mean, -4, 4), setting("prior", model_.prior.variance, 0.1, 5),
             setting("noise", model_.noise, 0.1, 5)}};
  }

  Controls dataControls() const {
    std::vector<double> more = data_;
    more.push_back(std::round(posterior_.mean * 10) / 10);
    Control add = button("add-point", say(language_, "gaussian.add"), adjust({{"data", writeData(more)}}));
    add.enabled = std::ssize(data_) < kMostPoints;
    Control remove =
        button("remove-point", say(language_, "gaussian.remove"),
               adjust({{"data", writeData({data_.begin(), data_.end() - (data_.empty() ? 0 : 1)})}}));
    remove.enabled = !data_.empty();
    const Action typed = [](Session& session, std::string_view text) {
      const auto data = readData(text);
      if (data) return adjustTo("data")(session, writeData(*data));
      session.notice = describe(data.error(), session.language);
    };
    return {{},
            {std::move(add), std::move(remove),
             field("data", say(language_, "gaussian.data"), writeData(data_), typed)}};
  }

  Panel scatterPanel(bool meanGiven, bool revealed) const {
    constexpr int kPairs = 300;
    Panel made = panel(meanGiven ? "given" : "hidden",
                       say(language_, meanGiven ? "gaussian.title-given" : "gaussian.title-hidden"));
    made.half = true;
    if (!revealed) {
      made.blocks = {note(say(language_, "gaussian.predict"))};
      return made;
    }
    const double reach = std::ceil(3 * std::sqrt(model_.prior.variance + model_.noise));
    const double centre = model_.prior.mean;
    std::vector<Point> pairs = samplePairs(model_, meanGiven, kPairs, Random(1));
    std::erase_if(pairs, [&](Point pair) {
      return std::max(std::abs(pair.x - centre), std::abs(pair.y - centre)) > reach;
    });
    Plot plot{meanGiven ? say(language_, "gaussian.round", {math::decimal(centre, 6)})
                        : say(language_, "gaussian.tilted", {equalsFriendly(sampleCorrelation(model_))}),
              nameFormula("x_i"),
              nameFormula("x_j"),
              {centre - reach, centre - reach},
              {centre + reach, centre + reach},
              true,
              {{Series::Kind::Dots, meanGiven ? Tone::Asked : Tone::Focus, {}, std::move(pairs)}},
              {}};
    made.blocks = {body(formula(meanGiven ? "gaussian.product" : "gaussian.integral")),
                   Plots{{std::move(plot)}}};
    return made;
  }

  Derivation derivation(int step) const {
    if (step == Model) return {{equation("gaussian.prior-is"), equation("gaussian.sample-is")}};
    if (step == Observing) return {{equation("gaussian.bayes")}};
    if (step == Updating) return {{equation("gaussian.precision-is"), equation("gaussian.mean-is")}};
    const Quantity mean = friendly(posterior_.mean);
    const Quantity variance = friendly(posterior_.variance);
    Equation result = equation("gaussian.posterior-is", {numeral(mean), numeral(variance)});
    result.right.children.front() = equalsSign(isExact(mean) && isExact(variance));
    result.right.tone = Tone::Asked;
    return {{std::move(result)}};
  }

  static Series curve(Gaussian gaussian, double reach, Series::Kind kind, Tone tone, Text label) {
    // The points follow the bell rather than the axis, so that a narrow one is drawn as smoothly as a wide
    // one. Their number is always the same, so that one curve can turn into another.
    constexpr int kPoints = 101;
    const double spread = 4.5 * std::sqrt(gaussian.variance);
    const double low = std::max(-reach, gaussian.mean - spread);
    const double high = std::min(reach, gaussian.mean + spread);
    Series series{kind, tone, std::move(label), {{-reach, density(gaussian, -reach)}}};
    for (int i = 1; i <= kPoints; ++i) {
      const double x = low + ((high - low) * i / (kPoints + 1));
      series.points.push_back({x, density(gaussian, x)});
    }
    series.points.push_back({reach, density(gaussian, reach)});
    return series;
  }

  Series likelihood(double reach) const {
    const auto count = static_cast<double>(data_.size());
    const Gaussian bell = data_.empty() ? model_.prior
                                        : Gaussian{std::accumulate(data_.begin(), data_.end(), 0.0) / count,
                                                   model_.noise / count};
    Series series =
        curve(bell, reach, Series::Kind::Line, Tone::Focus, say(language_, "gaussian.likelihood"));
    // Without data it is the same for every mean.
    if (data_.empty()) {
      for (Point& point : series.points) point.y = density(bell, bell.mean) / 2;
    }
    return series;
  }

  Plot curves(int step) const {
    double reach = std::max(6.0, std::ceil(std::abs(model_.prior.mean)) + 2);
    for (const double value : data_) reach = std::max(reach, std::ceil(std::abs(value)));
    Plot plot{say(language_, step < Observing         ? "gaussian.plot-prior"
                             : step < Step::Posterior ? "gaussian.plot-data"
                                                      : "gaussian.plot-posterior"),
              math::symbol("μ"),
              say(language_, "gaussian.density"),
              {-reach, 0},
              {reach, 1.1 * density(posterior_, posterior_.mean)},
              false,
              {},
              {}};
    plot.series.push_back(
        curve(model_.prior, reach, Series::Kind::DashedLine, Tone::Goal, say(language_, "gaussian.prior")));
    if (step < Observing) return plot;
    plot.series.push_back(likelihood(reach));
    if (step == Step::Posterior)
      plot.series.push_back(curve(posterior_, reach, Series::Kind::Area, Tone::Asked,
                                  say(language_, "gaussian.posterior-curve")));
    for (std::size_t i = 0; i < data_.size(); ++i) {
      const Action move = [data = data_, i, reach](Session& session, std::string_view text) {
        std::vector<double> moved = data;
        moved[i] = std::clamp(std::round(parseDouble(text).value_or(data[i]) * 10) / 10, -reach, reach);
        adjustTo("data")(session, writeData(moved));
      };
      plot.handles.push_back(
          {"point-" + std::to_string(i), nameFormula("x" + std::to_string(i + 1)), {data_[i], 0}, move});
    }
    return plot;
  }

  Language language_;
  GaussianMean model_;
  std::vector<double> data_;
  Gaussian posterior_;
};

Result<double> readSetting(const Params& question, const std::string& key, double usual, double least) {
  if (!question.contains(key)) return usual;
  const std::optional<double> value = parseDouble(trim(param(question, key)));
  if (value && *value >= least && *value <= kLargestValue) return *value;
  return fail(ErrorCode::InvalidQuestion, "gaussian.bad-setting",
              {key, decimalText(least), decimalText(kLargestValue)});
}

OpenedView openGaussian(const ViewContext& context) {
  const Result<double> mean = readSetting(context.question, "mean", 0, -kLargestValue);
  const Result<double> prior = readSetting(context.question, "prior", 1, 1 / kLargestValue);
  const Result<double> noise = readSetting(context.question, "noise", 1, 1 / kLargestValue);
  for (const Result<double>* setting : {&mean, &prior, &noise}) {
    if (!*setting) return std::unexpected(setting->error());
  }
  auto data = readData(param(context.question, "data", "1, 2, 3"));
  if (!data) return std::unexpected(data.error());
  return std::make_unique<GaussianView>(context.language, GaussianMean{{*mean, *prior}, *noise},
                                        std::move(*data));
}

constexpr Key kGaussianKeys[] = {
    {"mean", Key::Type::Number}, {"prior", Key::Type::Number}, {"noise", Key::Type::Number}, {"data"}};

}  // namespace

extern const View kGaussianView{.id = "gaussian",
                                .chapter = Chapter::Graphs,
                                .place = 150,
                                .keys = kGaussianKeys,
                                .open = openGaussian,
                                .ownModel = true};

}  // namespace bayesball
