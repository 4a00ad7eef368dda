// What if: the declaration, and the refusal of a model whose tables are not functions.

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/formats/formats.h"
#include "core/scene/numbers.h"
#include "core/views/causes/counterfactual_view.h"

namespace bayesball {
namespace {

constexpr std::string_view kCounterfactualId = "counterfactual";

/// Two mechanisms behind one table: in the first Y ignores X, and in the second X always turns it over.
constexpr std::string_view kCoins = "X, U, Y {0, 1}; P(X) = 0.5, 0.5; P(U) = 0.5, 0.5; ";
constexpr std::pair<std::string_view, std::string_view> kMechanisms[] = {
    {"P(Y = 1 | X, U) = 0, 1, 0, 1", "whatif.mechanism-ignores"},
    {"P(Y = 1 | X, U) = 0, 1, 1, 0", "whatif.mechanism-flips"}};

Text chanceOfOne(const Result<Posterior>& answer, NodeId node) {
  return answer ? decimalText(answer->marginals[node][1]) : std::string();
}

Panel twoMechanismsPanel(const Narrator& words) {
  constexpr NodeId kX = 0;
  constexpr NodeId kY = 2;
  std::vector<Cell> header{Cell()};
  std::vector<std::vector<Cell>> rows{{textCell(words.say("whatif.row-table", {0}))},
                                      {textCell(words.say("whatif.row-table", {1}))},
                                      {textCell(words.say("whatif.row-would"))}};
  for (const auto& [function, name] : kMechanisms) {
    const auto read = readModel(std::string(kCoins) + std::string(function));
    if (!read) continue;
    header.push_back(textCell(words.say(name)));
    for (const int x : {0, 1})
      rows[x].push_back(textCell(chanceOfOne(posterior(read->network, {kY}, {{kX, x}}), kY)));
    const auto would = counterfactual(read->network, {kY}, {{kX, 1}, {kY, 1}}, {{kX, 0}});
    rows[2].push_back(textCell(chanceOfOne(would, kY), Tone::Focus));
  }
  Panel made = panel("why", words.say("whatif.title-why"),
                     {body(words.say("whatif.two-models")), proseTable(std::move(header), std::move(rows)),
                      note(words.say("whatif.two-models-moral"))});
  made.keyBlock = 1;
  return made;
}

/// P(D | A = no, B = yes) = 0.3, 0.7
Formula rowFormula(const Narrator& words, const ChanceRow& row) {
  constexpr int kMostShown = 8;
  std::vector<Formula> entries;
  bool exact = true;
  for (const double probability : row.probabilities) {
    if (std::ssize(entries) == kMostShown) {
      entries.push_back(math::number("…"));
      break;
    }
    entries.push_back(math::decimal(probability));
    exact = exact && showsExactly(probability);
  }
  return math::row({math::probability(words.variable(row.node), words.findings(row.parents)),
                    math::relation(exact ? "=" : "≈"), math::brackets(math::list(std::move(entries)))});
}

OpenedView refuseModel(const ViewContext& context, Error fault) {
  const Network& network = *context.model;
  Refusal refusal{fault, {exampleButton(context.language, "firing-squad", std::string(kCounterfactualId))}};
  const std::optional<ChanceRow> row =
      fault.message.key == "worlds.not-a-function" ? findChanceRow(network) : std::nullopt;
  if (!row) return refuse(context, std::move(refusal));

  const Narrator words(network, context.language);
  Scene scene;
  scene.figure = plainFigure(context.model);
  scene.figure.subject = {row->node};
  markNodes(scene.figure, {row->node}, Tone::Bad, words.say("whatif.caption-chance"));
  markFamily(scene.figure, row->node, Tone::Bad);
  scene.sentence = words.say("whatif.not-a-function", {words.named({row->node})});
  scene.formula = rowFormula(words, *row);
  scene.panels = {panel("problem", words.say("whatif.title-no-number"),
                        {callout(words.say("whatif.chance-row", {scene.formula}), Tone::Focus),
                         Controls{{}, std::move(refusal.waysOut)}}),
                  twoMechanismsPanel(words)};
  return oneScene(std::move(scene), std::move(fault));
}

OpenedView openWhatIf(const ViewContext& context) {
  Result<WhatIf> asked = readWhatIf(context);
  if (!asked) return std::unexpected(std::move(asked.error()));
  if (auto fault = faultAsFunctions(*context.model)) return refuseModel(context, std::move(*fault));
  const bool effects = asked->kind == WhatIf::Kind::Effects;
  return (effects ? openNaturalEffects : openWouldHaveBeen)(context, std::move(*asked));
}

constexpr Key kCounterfactualKeys[] = {kTargetsKey,  kEvidenceKey, kDoKey,     kWhatIfModeKey, kAskKey,
                                       kExposureKey, kOutcomeKey,  kStatesKey, kBaselineKey,   kMediatorsKey};

}  // namespace

extern const View kCounterfactualView{.id = kCounterfactualId,
                                      .chapter = Chapter::Causes,
                                      .keys = kCounterfactualKeys,
                                      .needs = {.randomVariable = true, .example = "firing-squad"},
                                      .open = openWhatIf,
                                      .wideGraph = true};

}  // namespace bayesball
