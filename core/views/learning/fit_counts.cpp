#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "core/scene/numbers.h"
#include "core/views/kit/sum_notation.h"
#include "core/views/learning/fit_counted.h"
#include "core/views/learning/fit_curves.h"
#include "core/views/learning/fit_likelihood.h"
#include "core/views/learning/learned_numbers.h"

// The method `counts`. First what is done: a few rows are counted one by one, then the rest, and the counts
// are divided. Then why: the likelihood splits by family, and each entry's part of it peaks at that ratio.
namespace bayesball {
namespace {

constexpr std::size_t kRowsOneByOne = 3;
constexpr std::size_t kRowsInSight = 4;

class CountsFit final : public CountedFit {
 public:
  explicit CountsFit(FitQuestion question) : CountedFit(std::move(question), false) {}

 private:
  std::size_t slowRows() const { return std::min(kRowsOneByOne, data().rowCount); }
  /// The empty counts, each slow row, and the rest if there are more.
  int countingSteps() const {
    return 1 + static_cast<int>(slowRows()) + (data().rowCount > slowRows() ? 1 : 0);
  }
  /// The four stages and the peak; or with gaps, why there are none.
  int likelihoodSteps() const { return isComplete(data()) ? 5 : 1; }
  int steps() const override { return countingSteps() + 1 + likelihoodSteps() + 1; }

  void tell(Scene& scene, int step, std::string_view pick) const override {
    const int late = step - countingSteps() - 1;
    if (step < countingSteps()) {
      tellCounting(scene, static_cast<std::size_t>(step));
    } else if (late < 0) {
      tellDividing(scene);
    } else if (late == likelihoodSteps()) {
      tellLearned(scene, 0, {methodButton(FitMethod::Prior)});
    } else if (!isComplete(data())) {
      tellGaps(scene);
    } else if (late + 1 == likelihoodSteps()) {
      tellPeak(scene);
    } else {
      tellLikelihood(scene, static_cast<LikelihoodStage>(late), pick);
    }
  }

  Text rowName(std::size_t row) const { return countText(static_cast<double>(data().rowNumber(row))); }

  Text sentenceOfRow(std::size_t row, std::optional<std::size_t> cell) const {
    if (!cell) return say("fit.row-gap", {rowName(row)});
    const Text states = words().findings(findingsOfCell(network(), node(), *cell));
    const Text counted = say(data().weights.empty() ? "fit.row-counts" : "fit.row-weighs",
                             {rowName(row), states, casesText(data().weight(row))});
    const bool hasOthers = std::ssize(familyOf(network(), node())) < network().size();
    return row == 0 && hasOthers ? then(counted, say("fit.row-others")) : counted;
  }

  /// After step 0, step n counts row n, and the one after the slow rows counts the rest.
  void tellCounting(Scene& scene, std::size_t step) const {
    const NodeSet family = familyOf(network(), node());
    const bool all = step > slowRows();
    ShownRows rows{.family = family, .done = all ? kRowsInSight : step};
    for (std::size_t row = 0; row < std::min(kRowsInSight, data().rowCount); ++row) rows.rows.push_back(row);
    ShownFamily shown{.node = node(), .counts = countsIn(all ? data().rowCount : step), .showsTable = false};

    std::vector<std::pair<std::size_t, Tag>> arrivals;  // A cell of the counts, and what travels there.
    for (std::size_t row = step - 1; step > 0 && row < (all ? rows.rows.size() : step); ++row) {
      const std::optional<std::size_t> cell = cellOfRow(row, node());
      for (const NodeId member : cell ? family : NodeSet())
        arrivals.emplace_back(*cell, dataCellTag(row, member));
    }
    if (step == 0) {
      scene.sentence = say(family.size() == 1 ? "fit.start-root" : "fit.start",
                           {words().variable(node()), words().prose(network().dag.parents(node()))});
    } else if (all) {
      scene.sentence = say(isComplete(data()) ? "fit.rest" : "fit.rest-gaps",
                           {countText(static_cast<double>(data().rowCount - slowRows()))});
    } else {
      rows.lit = step - 1;
      const std::optional<std::size_t> cell = cellOfRow(step - 1, node());
      if (cell) shown.lit = {*cell};
      scene.sentence = sentenceOfRow(step - 1, cell);
      for (const NodeId member : family) {
        const int state = data().at(step - 1, member);
        scene.figure.nodes[member].caption = state == kMissingCell ? "?" : words().stateName(member, state);
      }
    }
    shown.from = [arrivals, all](std::size_t cell) {
      std::vector<Tag> tags;
      for (const auto& [to, tag] : arrivals) {
        if (to == cell) tags.push_back(tag);
      }
      if (all) tags.push_back(kMoreRowsTag);
      return tags;
    };
    Table table = dataRowsTable(network(), words(), data(), rows);
    scene.panels = {panel("rows", say("fit.title-data"),
                          {note(describeSource(source(), language())), Tables{{std::move(table)}}}),
                    numbersPanel(std::move(shown))};
    if (step == 0) addAlignmentNotes(scene.panels[0]);
  }

  void tellDividing(Scene& scene) const {
    const std::vector<double>& counts = allCounts()[node()];
    const Formula given = parentValues(network(), words(), node());
    const Formula all = math::both(given, words().value(node()));
    const NodeSet& parents = network().dag.parents(node());
    const Formula total = parents.empty() ? math::symbol("N") : math::apply(math::symbol("N"), given);
    const Equation rule{
        math::probability(words().value(node()), given),
        math::row({math::relation("="), math::fraction(math::apply(math::symbol("N"), all), total)})};
    const Equation worked = entryEquation(0);
    scene.formula = equationFormula(worked);
    scene.sentence = say(parents.empty() ? "fit.divide-root" : "fit.divide", {words().variable(node())});
    if (!rowsWithoutData(counts, states()).empty()) {
      scene.sentence = then(scene.sentence, say("fit.divide-empty"));
    } else if (trueEntry()) {
      scene.sentence = then(scene.sentence, say("fit.divide-truth"));
    }
    ShownFamily shown = shownTable(counts, 0);
    shown.from = [](std::size_t) { return std::vector<Tag>(); };
    scene.panels = {panel("estimate", say("fit.title-estimate"), {Derivation{{rule}}, Derivation{{worked}}}),
                    numbersPanel(std::move(shown))};
  }

  void tellLikelihood(Scene& scene, LikelihoodStage stage, std::string_view pick) const {
    constexpr std::string_view kSentences[] = {"fit.likelihood", "fit.factorized", "fit.by-family",
                                               "fit.by-cell"};
    const FittedNetwork fit = fitWith(0);
    const LikelihoodStory story{fit, data(), words(), node(), pickedFamily(network(), pick)};
    if (story.picked != kNoNode) {
      scene.figure.nodes[story.picked].ringed = true;
      markFamily(scene.figure, story.picked, Tone::Asked);
      scene.figure.subject = unionOf({story.picked}, network().dag.parents(story.picked));
    }
    const Derivation derivation = likelihoodDerivation(story, stage);
    const bool byCell = stage == LikelihoodStage::ByCell;
    scene.sentence = say(kSentences[static_cast<int>(stage)], {words().variable(node())});
    scene.formula = equationFormula(derivation.lines[derivation.lines.size() - (byCell ? 2 : 1)]);
    scene.panels = {
        panel("derivation", say("fit.title-likelihood"), {derivation}),
        byCell ? entriesPanel(allCounts()[node()], 0)
               : panel("factors", say("fit.title-numbers"), {Tables{{likelihoodGrid(story, stage)}}})};
    scene.panels[0].followsEnd = true;
  }

  void tellPeak(Scene& scene) const {
    const auto [count, total] = entryIn(allCounts()[node()]);
    const Text asked = entryTerm(network(), words(), node(), entry());
    Panel curve = panel("curve", say("fit.title-peak"));
    if (states() == 1) {
      scene.sentence = say("fit.one-state", {words().variable(node())});
      curve.blocks = {body(scene.sentence)};
    } else {
      const Text hits = casesText(count);
      const Text misses = casesText(total - count);
      const bool inside = count > 0 && count < total;
      scene.sentence = say(total == 0 ? "fit.peak-flat"
                           : inside   ? "fit.peak"
                                      : "fit.peak-edge",
                           {hits, casesText(total), count == 0 ? "0" : "1"});
      Plot plot = entryLikelihoodPlot(language(), count, total, trueEntry());
      plot.caption = say(states() > 2 ? "fit.peak-caption-many" : "fit.peak-caption", {asked});
      curve.blocks = {
          body(say(inside ? "fit.peak-slope" : "fit.peak-shape", {hits, misses, casesText(total)})),
          Plots{{std::move(plot)}}};
    }
    curve.keyBlock = curve.blocks.size() - 1;
    scene.formula = equationFormula(entryEquation(0));
    scene.panels = {std::move(curve), entriesPanel(allCounts()[node()], 0)};
  }

  void tellGaps(Scene& scene) const {
    scene.sentence = say("fit.gaps");
    scene.panels = {panel("gaps", say("fit.title-gaps"),
                          {body(say("fit.gaps-mislead")), Controls{{}, {methodButton(FitMethod::Em)}}}),
                    numbersPanel(shownTable(allCounts()[node()], 0))};
  }
};

}  // namespace

OpenedView openCountsFit(FitQuestion question) { return std::make_unique<CountsFit>(std::move(question)); }

}  // namespace bayesball
