#include <algorithm>
#include <cstddef>
#include <memory>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "core/model/question.h"
#include "core/scene/numbers.h"
#include "core/views/kit/sum_notation.h"
#include "core/views/learning/fit_counted.h"
#include "core/views/learning/learned_numbers.h"

// The parts of a scene that the methods `counts` and `prior` have in common.
namespace bayesball {

Equation CountedFit::entryEquation(double prior) const {
  const auto [count, total] = entryIn(allCounts()[node_]);
  Formula above = math::number(casesText(count));
  Formula below = math::number(casesText(total));
  if (prior > 0) {
    const Formula added = math::toned(math::number(casesText(prior)), Tone::Goal);
    above = math::row({above, math::op("+"), added});
    below = math::row({below, math::op("+"), math::number(std::to_string(states())), math::op("×"), added});
  }
  Equation line{entryTerm(network_, words_, node_, entry_),
                math::row({math::relation("="), math::fraction(std::move(above), std::move(below))})};
  const double divisor = total + (prior * states());
  if (divisor > 0) append(line.right, math::equalsDecimal((count + prior) / divisor, 3));
  return line;
}

ShownFamily CountedFit::shownTable(std::vector<double> counts, double prior) const {
  return {.node = node_,
          .counts = std::move(counts),
          .prior = prior,
          .truth = trueTable(source(), network_, node_),
          .chosen = entry_,
          .choose = [name = writeNodes(network_, {node_})](std::size_t cell) {
            return adjust({{"node", name}, {"entry", std::to_string(cell)}});
          }};
}

Panel CountedFit::numbersPanel(ShownFamily shown) const {
  Panel made = panel("numbers", say("fit.title-numbers"), {familyTables(network_, words_, std::move(shown))});
  made.keyBlock = 0;
  const NodeSet family = familyOf(network_, node_);
  if (std::ranges::any_of(family, [&](NodeId member) { return data().columns[member].missing > 0; })) {
    const std::vector<double>& counts = allCounts()[node_];
    made.blocks.emplace_back(
        note(say("fit.passed-over", {casesText(std::accumulate(counts.begin(), counts.end(), 0.0)),
                                     casesText(caseCount(data()))})));
  }
  return made;
}

Panel CountedFit::entriesPanel(std::vector<double> counts, double prior) const {
  ShownFamily shown = shownTable(std::move(counts), prior);
  shown.compact = true;
  Panel made = numbersPanel(std::move(shown));
  made.keyBlock.reset();
  return made;
}

void CountedFit::tellLearned(Scene& scene, double prior, std::vector<Control> more) const {
  const auto fit = std::make_shared<const FittedNetwork>(fitWith(prior));
  const bool complete = isComplete(data());
  NodeSet nodes(network_.size());
  std::iota(nodes.begin(), nodes.end(), 0);
  nodes = withoutFixed(network_, std::move(nodes));

  // With gaps each family is counted on other rows, so their log-likelihoods add up to nothing.
  std::vector<std::vector<Cell>> rows;
  std::size_t empty = 0;
  for (const NodeId child : nodes) {
    const std::vector<double>& counts = fit->counts[child];
    const std::size_t without = fit->rowsWithoutData[child].size();
    empty += without;
    Cell name = textCell(words_.variable(child), child == node_ ? Tone::Asked : Tone::Plain);
    name.id = "family-" + std::to_string(child);
    name.action = choosing(child);
    rows.push_back({std::move(name),
                    textCell(countText(static_cast<double>(counts.size()) / network_.stateCount(child))),
                    textCell(countText(static_cast<double>(without)), without > 0 ? Tone::Bad : Tone::Muted),
                    textCell(complete ? Text(math::decimal(fit->familyLogLikelihoods[child]))
                                      : casesText(std::accumulate(counts.begin(), counts.end(), 0.0)))});
    if (without > 0 && child != node_)
      markNodes(scene.figure, {child}, Tone::Bad,
                say("fit.caption-empty", {countText(static_cast<double>(without))}));
  }
  const Table families = tableOf(
      {textCell(say("fit.column-node")), textCell(say("fit.column-rows")), textCell(say("fit.no-data")),
       textCell(say(complete ? "fit.column-likelihood" : "fit.column-cases"))},
      std::move(rows));

  const Text origin = describeSource(source(), language());
  scene.sentence = say(prior > 0 ? "fit.learned-prior" : "fit.learned", {origin, casesText(prior)});
  if (empty > 0)
    scene.sentence = then(scene.sentence, say("fit.learned-empty", {countText(static_cast<double>(empty))}));
  Panel summary = panel("families", say("fit.title-families"), {Tables{{families}}});
  if (complete) {
    scene.formula = math::row(
        {math::word("ln"), math::term({math::symbol("L")}), math::equalsDecimal(fit->logLikelihood)});
    summary.formula = scene.formula;
  }
  std::vector<Block> cautions;
  if (!complete) {
    cautions.emplace_back(callout(say("fit.gaps-mislead"), Tone::Focus));
    more.push_back(methodButton(FitMethod::Em));
  }
  std::vector<Message> warnings = fit->warnings;
  warnings.insert(warnings.end(), counted_->alignment->notes.begin(), counted_->alignment->notes.end());
  if (warnings.empty() && complete) cautions.emplace_back(body(say("fit.adopt-about")));
  scene.panels = {
      std::move(summary),
      closingPanel(std::move(cautions), warnings, [fit] { return fit->network; }, std::move(more))};
}

}  // namespace bayesball
