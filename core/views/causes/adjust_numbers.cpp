#include "core/views/causes/adjust_numbers.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/scene/numbers.h"
#include "core/views/causes/causal_question.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {
namespace {

/// With more strata than this, a sum is only in the table, and a bar is not split into them.
constexpr std::size_t kMostWrittenStrata = 4;
constexpr std::size_t kMostWrittenTreatments = 4;

Text numberText(std::optional<double> value, int digits = 4) {
  return value ? decimalText(*value, digits) : "–";
}

/// With its sign.
Text differenceText(std::optional<double> from, std::optional<double> to, int digits) {
  if (!from || !to) return numberText({});
  if (std::abs(*to - *from) <= kBiasTolerance) return "0";
  return (*to < *from ? "−" : "+") + decimalText(std::abs(*to - *from), digits);
}

class AdjustmentNumbers {
 public:
  AdjustmentNumbers(const Study& study, const std::shared_ptr<const AdjustedEffect>& numbers,
                    const Evidence& event)
      : study_(study),
        words_(study.words),
        numbers_(numbers),
        event_(words_.findings(event)),
        x_(words_.values(study.query.exposure)),
        y_(words_.values(study.query.outcome)),
        z_(words_.values(study.adjusted)) {}

  Panel naive(Scene& scene) const {
    scene.sentence = words_.say(study_.adjusted.empty() ? "adjust.naive" : "adjust.naive-mix",
                                {math::probability(y_, x_), words_.named(study_.adjusted)});
    return derived(scene, "adjust.title-naive", math::probability(y_, x_),
                   z_.empty() ? Formula() : weighted(math::toned(math::probability(z_, x_), kBiasTone)),
                   mixtures(false));
  }

  Panel sum(Scene& scene) const {
    scene.sentence = lacking().value_or(
        words_.say(z_.empty() ? "adjust.sum-empty" : "adjust.sum", {math::probability(z_)}));
    Panel made = derived(
        scene, "adjust.title-adjusted", claim(),
        z_.empty() ? math::probability(y_, x_) : weighted(math::toned(math::probability(z_), kSetTone)),
        mixtures(true));
    if (z_.empty()) return made;
    addWrittenOut(made, false);
    made.blocks.emplace_back(Tables{{strataTable(false)}});
    return made;
  }

  Panel weights(Scene& scene) const {
    const Formula propensity = math::probability(x_, z_);
    scene.sentence = lacking().value_or(words_.say("adjust.weights", {propensity}));
    const Formula fraction = math::fraction(math::probability(math::both(math::both(x_, y_), z_)),
                                            math::toned(propensity, kSetTone));
    Panel made = derived(scene, "adjust.title-weights", claim(),
                         z_.empty() ? fraction : summedOverZ(fraction), Tables{{strataTable(true)}});
    addWrittenOut(made, true);
    return made;
  }

  Panel comparison(Scene& scene) const {
    const std::vector<Treatment>& treatments = numbers_->treatments;
    const Treatment* worst = &treatments.front();
    std::vector<std::pair<double, double>> unequal;
    for (const Treatment& treatment : treatments) {
      if (biasOf(treatment) > biasOf(*worst) + kBiasTolerance) worst = &treatment;
      if (biasOf(treatment) > kBiasTolerance) unequal.emplace_back(*treatment.adjusted, treatment.truth);
    }
    const int digits = digitsToTellApart(unequal);
    scene.sentence = lacking().value_or(conclusion(*worst, digits));

    Panel made = panel("numbers", words_.say("adjust.title-comparison"));
    made.keyBlock = 1;
    for (const Treatment& treatment : treatments) {
      made.blocks.emplace_back(
          body(words_.say("adjust.under", {math::probability(event_), words_.findings(treatment.setting)})));
      Mixtures bars;
      const auto add = [&](std::string_view name, std::optional<double> value) {
        bars.rows.push_back({words_.say(name), {}, value, numberText(value, digits)});
      };
      add("adjust.row-naive", treatment.naive);
      add("adjust.row-adjusted", treatment.adjusted);
      add("adjust.row-true", treatment.truth);
      bars.rows[2].best = true;
      if (biasOf(treatment) > kBiasTolerance) bars.rows[1].value = toned(bars.rows[1].value, kBiasTone);
      made.blocks.emplace_back(std::move(bars));
    }
    if (treatments.size() == 2) {
      // From no to yes, whichever the model lists first.
      const bool yesFirst = affirmativeState(study_.network.variables[study_.query.exposure.front()]) == 0;
      const Treatment& a = treatments[yesFirst ? 1 : 0];
      const Treatment& b = treatments[yesFirst ? 0 : 1];
      made.blocks.emplace_back(body(words_.say(
          "adjust.difference",
          {words_.findings(a.setting), words_.findings(b.setting), differenceText(a.naive, b.naive, digits),
           differenceText(a.adjusted, b.adjusted, digits), differenceText(a.truth, b.truth, digits)})));
    }
    made.blocks.emplace_back(note(words_.say(study_.isDirect() ? "adjust.direct-means" : "adjust.truth-means",
                                             {effectFormula(words_, study_.query)})));
    return made;
  }

 private:
  static double biasOf(const Treatment& treatment) {
    return std::abs(treatment.adjusted.value_or(treatment.truth) - treatment.truth);
  }

  Text conclusion(const Treatment& worst, int digits) const {
    if (study_.verdict.valid()) return words_.say("adjust.unbiased");
    if (numbers_->largestBias <= kBiasTolerance) return words_.say("adjust.lucky");
    if (biasOf(worst) <= kBiasTolerance) return words_.say("adjust.biased-elsewhere", {event_});
    return words_.say(z_.empty() ? "adjust.biased-naive" : "adjust.biased",
                      {words_.findings(worst.setting), numberText(worst.adjusted, digits),
                       numberText(worst.truth, digits)});
  }

  /// Says so if some stratum lacks a treatment.
  std::optional<Text> lacking() const {
    for (const Treatment& treatment : numbers_->treatments) {
      for (std::size_t z = 0; z < treatment.strata.size(); ++z) {
        if (treatment.strata[z].rate) continue;
        return words_.say(
            treatment.naive ? "adjust.positivity" : "adjust.never-given",
            {words_.findings(treatment.setting), words_.findings(numbers_->strata[z].findings)});
      }
    }
    return std::nullopt;
  }

  /// What the sum is: the effect if the set is valid, and otherwise only the sum.
  Formula claim() const {
    if (study_.verdict.valid() && !study_.isDirect()) return effectFormula(words_, study_.query);
    return math::word(plainText(words_.say("adjust.adjusted-word")));
  }

  Formula summedOverZ(Formula body) const {
    return summed(study_.network, words_, study_.adjusted, std::move(body));
  }

  Formula weighted(Formula weight) const {
    return summedOverZ(math::row(
        {math::probability(y_, math::both(x_, z_)), math::tagged(std::move(weight), tagOf("weight"))}));
  }

  Text states(const Evidence& findings) const {
    std::string names;
    for (const auto [node, state] : findings)
      names += (names.empty() ? "" : ", ") + words_.stateName(node, state);
    return names;
  }

  /// A panel with the line `left` = `right`, and then `figures`.
  Panel derived(Scene& scene, std::string_view title, Formula left, Formula right, Block figures) const {
    Equation line{std::move(left), {}};
    if (!right.empty()) {
      line.right += math::relation("=");
      append(line.right, std::move(right));
    }
    scene.formula = equationFormula(line);
    Panel made = panel("numbers", words_.say(title), {Derivation{{std::move(line)}}, std::move(figures)});
    made.keyBlock = 1;
    return made;
  }

  Mixtures mixtures(bool adjusted) const {
    const std::vector<Stratum>& strata = numbers_->strata;
    const bool split = !z_.empty() && strata.size() <= kMostWrittenStrata;
    Mixtures made{words_.say("adjust.mix-of", {words_.variables(study_.adjusted)}),
                  math::probability(event_)};
    for (const Treatment& treatment : numbers_->treatments) {
      Mixtures::Row row{
          words_.findings(treatment.setting), {}, adjusted ? treatment.adjusted : treatment.naive};
      row.value = numberText(row.length);
      for (std::size_t z = 0; z < strata.size() && split && row.length; ++z)
        row.parts.push_back(
            {states(strata[z].findings), adjusted ? strata[z].share : treatment.strata[z].mix});
      made.rows.push_back(std::move(row));
    }
    return made;
  }

  /// Each treatment's sum in numbers, term by term where that is short.
  void addWrittenOut(Panel& made, bool asWeights) const {
    if (numbers_->treatments.size() > kMostWrittenTreatments) return;
    for (const Treatment& treatment : numbers_->treatments) {
      if (!treatment.adjusted) continue;
      Formula sum;
      bool exact = showsExactly(*treatment.adjusted);
      for (std::size_t z = 0; z < treatment.strata.size() && treatment.strata.size() <= kMostWrittenStrata;
           ++z) {
        const TreatedStratum& stratum = treatment.strata[z];
        const double value = asWeights ? stratum.joint : stratum.rate.value_or(0);
        const double weight = asWeights ? 1 / stratum.propensity : numbers_->strata[z].share;
        exact = exact && showsExactly(value) && showsExactly(weight);
        if (z > 0) sum += math::op("+");
        sum +=
            math::term({math::decimal(value), math::op("×"), math::toned(math::decimal(weight), kSetTone)});
      }
      if (!sum.empty()) sum += equalsSign(exact);
      sum += math::decimal(*treatment.adjusted);
      made.blocks.emplace_back(body(Text(words_.findings(treatment.setting)) + ": " + sum));
    }
  }

  /// A row for each treatment in each stratum.
  Table strataTable(bool asWeights) const {
    Table table;
    table.tag = tagOf("strata");
    table.header = {textCell(words_.variables(study_.query.exposure))};
    if (!z_.empty()) table.header.push_back(textCell(words_.variables(study_.adjusted)));
    if (asWeights) {
      table.header.push_back(textCell(math::probability(math::both(math::both(x_, y_), z_))));
      table.header.push_back(textCell(math::probability(x_, z_)));
      table.header.push_back(textCell(words_.say("adjust.weight-column")));
    } else {
      table.header.push_back(textCell(math::probability(y_, math::both(x_, z_))));
      table.header.push_back(textCell(math::probability(z_)));
    }
    table.caption = words_.say("adjust.for-event", {event_});
    std::vector<Text> treatments;
    std::vector<Text> strata;
    for (const Treatment& treatment : numbers_->treatments) treatments.push_back(states(treatment.setting));
    for (const Stratum& stratum : numbers_->strata) strata.push_back(states(stratum.findings));
    table.rowCount = treatments.size() * strata.size();
    table.row = [numbers = numbers_, treatments = std::move(treatments), strata = std::move(strata),
                 asWeights, stratified = !z_.empty()](std::size_t row) {
      const std::size_t x = row / strata.size();
      const std::size_t z = row % strata.size();
      const TreatedStratum& stratum = numbers->treatments[x].strata[z];
      std::vector<Cell> cells = {textCell(treatments[x])};
      if (stratified) cells.push_back(textCell(strata[z]));
      const Tone tone = stratum.rate ? Tone::Plain : kBiasTone;
      cells.push_back(textCell(numberText(asWeights ? stratum.joint : stratum.rate), tone));
      cells.push_back(textCell(numberText(asWeights ? stratum.propensity : numbers->strata[z].share)));
      if (asWeights)
        cells.push_back(textCell(stratum.rate ? numberText(1 / stratum.propensity) : numberText({}), tone));
      return cells;
    };
    return table;
  }

  const Study& study_;
  const Narrator& words_;
  const std::shared_ptr<const AdjustedEffect>& numbers_;
  Formula event_;
  Formula x_;
  Formula y_;
  Formula z_;
};

}  // namespace

Panel tellNumbers(Scene& scene, const Study& study, const std::shared_ptr<const AdjustedEffect>& numbers,
                  const Evidence& event, NumberStep step) {
  const AdjustmentNumbers told(study, numbers, event);
  if (step == NumberStep::Naive) return told.naive(scene);
  if (step == NumberStep::Sum) return told.sum(scene);
  return step == NumberStep::Weights ? told.weights(scene) : told.comparison(scene);
}

}  // namespace bayesball
