#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/scene/numbers.h"
#include "core/views/kit/sum_notation.h"
#include "core/views/learning/fit_counted.h"
#include "core/views/learning/fit_curves.h"
#include "core/views/learning/learned_numbers.h"

// The method `prior`. First as a remedy: pseudo-counts keep every entry above 0. Then as what it is: a
// distribution over one entry, which the rows sharpen.
namespace bayesball {
namespace {

/// Laplace's rule.
constexpr double kUsualPseudoCount = 1;
constexpr std::size_t kSeveralRows = 5;

/// θ above a plate of rows.
Figure sharedEntryFigure() {
  return plainFigure(Diagram{.shapes = {{.name = "θ", .at{0, 0}}, {.name = "x_n", .at{110, 0}}},
                             .links = {{{0, 1}}},
                             .plates = {{.nodes = {1}}}});
}

Formula betaFormula(Formula alpha, Formula beta) {
  return math::apply(math::word("Beta"), math::list({std::move(alpha), std::move(beta)}));
}

class PriorFit final : public CountedFit {
 public:
  explicit PriorFit(FitQuestion question) : CountedFit(std::move(question), true) {
    const std::string_view seen = trim(param(context().question, "seen"));
    if (!seen.empty() && parseDouble(seen).value_or(-1) < 0)
      refuse({fail(ErrorCode::InvalidQuestion, "fit.bad-seen").error()});
  }

 private:
  enum Step : std::uint8_t {
    Why,
    Adding,
    NoRows,
    FirstRow,
    SeveralRows,
    AllRows,
    MeanAndMode,
    Plate,
    Learned
  };

  int steps() const override { return Learned + 1; }
  double prior() const { return priorOr(kUsualPseudoCount); }

  void tell(Scene& scene, int step, std::string_view /*pick*/) const override {
    if (step == Learned) {
      tellLearned(scene, prior(), {priorSlider(prior())});
    } else if (states() == 1) {
      scene.sentence = say("fit.one-state", {words().variable(node())});
      scene.panels = {numbersPanel(shownTable(allCounts()[node()], prior()))};
    } else if (step == Why) {
      tellWhy(scene);
    } else if (step == Adding) {
      tellAdding(scene);
    } else {
      tellCurve(scene, step);
    }
  }

  Text asked() const { return entryTerm(network(), words(), node(), entry()); }

  void showEstimate(Scene& scene, double added, Text about) const {
    const Equation worked = entryEquation(added);
    scene.formula = equationFormula(worked);
    scene.panels = {
        panel("estimate", say("fit.title-estimate"), {Derivation{{worked}}, body(std::move(about))}),
        numbersPanel(shownTable(allCounts()[node()], added))};
  }

  void tellWhy(Scene& scene) const {
    const auto [count, total] = entryIn(allCounts()[node()]);
    const std::string_view key = total == 0 ? "fit.why-empty" : count == 0 ? "fit.why-zero" : "fit.why-few";
    scene.sentence = say(key, {casesText(count), casesText(total)});
    Text about = say("fit.why-about");
    const std::optional<double> truth = trueEntry();
    if (truth && count == 0 && total > 0)
      about = then(about, say(*truth > 0 ? "fit.why-wrong" : "fit.why-right", {math::decimal(*truth, 3)}));
    showEstimate(scene, 0, std::move(about));
    addAlignmentNotes(scene.panels[0]);
  }

  void tellAdding(Scene& scene) const {
    scene.sentence = say(prior() > 0 ? "fit.adding" : "fit.adding-none", {casesText(prior())});
    showEstimate(scene, prior(), say("fit.adding-about"));
    scene.panels[0].blocks.emplace_back(Controls{{}, {priorSlider(prior())}});
  }

  /// The first `most` rows that count in the entry's row of the table. No other row moves its curve.
  std::vector<std::size_t> bearingRows(std::size_t most) const {
    const Evidence given = entryGiven();
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < data().rowCount && rows.size() < most; ++row) {
      const auto agrees = [&](Finding finding) { return data().at(row, finding.variable) == finding.state; };
      if (std::ranges::all_of(given, agrees) && data().at(row, node()) != kMissingCell &&
          data().weight(row) > 0)
        rows.push_back(row);
    }
    return rows;
  }

  /// How many rows of the data have been read by this step.
  std::size_t rowsSeen(int step) const {
    const std::size_t all = data().rowCount;
    if (step == NoRows) return 0;
    if (step == AllRows) {
      const auto most = static_cast<double>(all);
      return static_cast<std::size_t>(std::min(doubleParam(context().question, "seen", most), most));
    }
    if (step > AllRows) return all;
    const std::vector<std::size_t> rows = bearingRows(step == FirstRow ? 1 : kSeveralRows);
    return rows.empty() ? 0 : rows.back() + 1;
  }

  Text sentenceOfMode(Beta belief) const {
    const Text mean = math::decimal(belief.mean(), 3);
    const Text taken = say("fit.mean", {mean});
    if (belief.hasPeak()) {
      if (belief.alpha == belief.beta) return then(taken, say("fit.mode-same"));
      const int digits = digitsToTellApart({{belief.mean(), belief.mode()}}, 3);
      return then(say("fit.mean", {math::decimal(belief.mean(), digits)}),
                  say("fit.mode", {math::decimal(belief.mode(), digits)}));
    }
    if (belief.alpha == 1 && belief.beta == 1) return then(taken, say("fit.mode-flat"));
    if (belief.alpha < 1 && belief.beta < 1) return then(taken, say("fit.mode-ends"));
    return then(taken, say("fit.mode-end", {belief.alpha < belief.beta ? "0" : "1"}));
  }

  Text sentenceOfCurve(int step, std::size_t seen, EntryCount counted, Beta belief) const {
    if (step == Plate) return say("fit.plate");
    if (!belief.isProper()) return say(step == NoRows ? "fit.improper" : "fit.still-improper");
    if (step == NoRows)
      return say(states() > 2 ? "fit.curve-many" : "fit.curve",
                 {casesText(belief.alpha), casesText(belief.beta)});
    if (step == MeanAndMode) return sentenceOfMode(belief);
    if (counted.total == 0)
      return say(step == AllRows && seen < data().rowCount ? "fit.none-yet" : "fit.none");
    const Text state = words().findings({findingsOfCell(network(), node(), entry()).back()});
    if (step == FirstRow)
      return say(counted.count > 0 ? "fit.first-hit" : "fit.first-miss",
                 {countText(static_cast<double>(data().rowNumber(seen - 1))), state});
    return say(step == AllRows ? "fit.all-rows" : "fit.several-rows",
               {casesText(counted.total), casesText(counted.count), state});
  }

  /// θ ∼ Beta(count + prior, the others + their priors)
  static Formula beliefFormula(EntryCount counted, Beta before, Beta belief) {
    const auto sum = [](double count, double added) {
      return math::row({math::number(casesText(count)), math::op("+"),
                        math::toned(math::number(casesText(added)), Tone::Goal)});
    };
    if (!belief.isProper()) return {};
    return math::row({math::symbol("θ"), math::relation("∼"),
                      betaFormula(sum(counted.count, before.alpha),
                                  sum(std::max(0.0, counted.total - counted.count), before.beta))});
  }

  Panel platePanel() const {
    return panel(
        "plate", say("fit.title-plate"),
        {Gallery{{{.figure = sharedEntryFigure()}}},
         body(
             say("fit.plate-about", {words().findings({findingsOfCell(network(), node(), entry()).back()})})),
         Controls{
             {}, {lockable(button("to-iid", say("fit.to-iid"), goToView("lessons", {{"lesson", "iid"}})))}}});
  }

  void tellCurve(Scene& scene, int step) const {
    const std::size_t seen = rowsSeen(step);
    std::vector<double> counts = countsIn(seen);
    const EntryCount counted = entryIn(counts);
    const Beta before = entryPosterior(0, 0, states(), prior());
    const Beta belief = entryPosterior(counted.count, counted.total, states(), prior());
    scene.sentence = sentenceOfCurve(step, seen, counted, belief);
    scene.formula = beliefFormula(counted, before, belief);

    Plot plot = entryBeliefPlot(language(), before, belief, trueEntry(), step == MeanAndMode);
    plot.caption = say("fit.curve-caption", {asked(), countText(static_cast<double>(seen))});
    Controls sliders{{}, {priorSlider(prior())}};
    if (step == AllRows) {
      sliders.controls.push_back(slider("seen", say("fit.seen-slider"), static_cast<double>(seen), 0,
                                        static_cast<double>(data().rowCount), 1, adjustTo("seen")));
    }
    Panel curve = panel("curve", say("fit.title-curve"), {Plots{{std::move(plot)}}, std::move(sliders)});
    curve.formula = scene.formula;
    curve.keyBlock = 0;
    if (step == Plate) {
      curve.keyBlock.reset();
      scene.panels = {platePanel(), std::move(curve)};
    } else {
      scene.panels = {std::move(curve), entriesPanel(std::move(counts), prior())};
    }
  }
};

}  // namespace

OpenedView openPriorFit(FitQuestion question) { return std::make_unique<PriorFit>(std::move(question)); }

}  // namespace bayesball
