#include "core/views/inference/beliefs_answer.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <string>
#include <utility>
#include <vector>

#include "core/model/intervention.h"
#include "core/model/question.h"
#include "core/scene/numbers.h"
#include "core/views/inference/uncertain_evidence.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/rounded_estimate.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {
namespace {

constexpr std::size_t kMostFindingsTold = 2;
constexpr double kLogarithmNoise = 1e-12;

/// "= 0.6448", from the logarithm where the probability itself underflows.
Formula probabilityOf(const Posterior& posterior) {
  if (posterior.evidenceProbability > 1e-300) return math::equalsDecimal(posterior.evidenceProbability);
  const double digits = posterior.logEvidenceProbability / std::numbers::ln10;
  const double power = std::floor(digits + 1e-9);
  return math::row({math::relation("≈"), math::decimal(std::pow(10.0, digits - power)), math::op("×"),
                    math::script(math::number("10"), {}, math::decimal(power))});
}

/// ln Z = 0.6931. A sum that should be 1 can miss it in its last bit, and its logarithm is then 0 all the
/// same.
Equation logarithmOf(Formula argument, double logarithm) {
  return {math::term({math::word("ln "), std::move(argument)}),
          math::equalsDecimal(std::abs(logarithm) < kLogarithmNoise ? 0 : logarithm)};
}

}  // namespace

Control sampleButton(const Narrator& words, const char* id, const char* key, int samples) {
  return button(id, words.say(key, {countText(samples)}), ask({{"samples", std::to_string(samples)}}));
}

void recallSettings(Scene& scene, const Narrator& words, const Evidence& settings) {
  if (!settings.empty())
    scene.sentence = words.say("beliefs.under-do", {doingOf(words, settings), scene.sentence});
}

bool BeliefsAnswer::isOpen() const {
  return answerable && !network.variables[focus.node].isFixed() &&
         !contains(variablesOf(focus.settings), focus.node) &&
         !contains(variablesOf(focus.evidence), focus.node);
}

Controls BeliefsAnswer::samplingControls() const {
  Controls row;
  if (samples == 0 && !network.undirected) {
    row.controls.push_back(sampleButton(words, "estimate", "beliefs.estimate-button", kFirstSamples));
    row.controls.back().primary = true;
  } else if (samples > 0) {
    if (samples < kMostSamples)
      row.controls.push_back(
          sampleButton(words, "more-samples", "beliefs.more-samples", std::min(10 * samples, kMostSamples)));
    row.controls.push_back(sampleButton(words, "exact", "beliefs.exact-button", 0));
  }
  return row;
}

void BeliefsAnswer::tellProblem(Scene& scene, const ShownBeliefs& beliefs) const {
  const Error& error = *beliefs.error;
  std::vector<Block>& blocks = scene.panels[0].blocks;
  scene.sentence = describe(error, words.language());
  Text advice = words.say("beliefs.mend-model");
  const bool impossible = error.code == ErrorCode::ImpossibleEvidence;
  if (!error.nodes.empty()) scene.figure.subject = error.nodes;
  for (const NodeId node : error.nodes) {
    NodeMark& mark = scene.figure.nodes[node];
    mark.tone = Tone::Bad;
    mark.ringed = true;
    mark.caption = sayPlain(words.language(), impossible ? "beliefs.in-conflict" : "beliefs.needs-table");
  }
  if (impossible) {
    Focus conflict = focus;
    std::erase_if(conflict.evidence,
                  [&](Finding finding) { return !scene.figure.nodes[finding.variable].ringed; });
    std::erase_if(conflict.likelihoods,
                  [&](const Likelihood& weights) { return !scene.figure.nodes[weights.variable].ringed; });
    scene.sentence = words.say(error.message.key, {evidenceOf(words, conflict)}) +
                     ruledOutBy(words, focus.likelihoods, error.nodes);
    recallSettings(scene, words, focus.settings);
    scene.formula = math::row({math::probability(evidenceOf(words, conflict), doingOf(words, focus.settings)),
                               math::equalsDecimal(0)});
    advice = words.say("beliefs.mend-conflict", {scene.formula});
  } else if (error.code == ErrorCode::TooLarge) {
    const TreeSize size = beliefs.treeSize;
    if (size.cells > 0) {
      scene.sentence =
          words.say(size.atLeast ? "inference.far-too-large" : "inference.too-large",
                    {math::decimal(size.cells, 2), math::decimal(std::ceil(size.bytes / 1e6), 2)});
    }
    advice = words.say(network.undirected ? "beliefs.mend-field"
                       : samples > 0      ? "beliefs.mend-samples"
                                          : "beliefs.offer-estimate");
  }
  blocks.emplace_back(callout(advice, Tone::Bad));
  if (error.code != ErrorCode::TooLarge) return;
  Controls row = samplingControls();
  if (error.message.key == "beliefs.cancelled") {
    // Any change of the question opens the view afresh.
    const std::string attempt = param(question, "attempt") == "1" ? "" : "1";
    row.controls.push_back(
        button("try-again", words.say("beliefs.try-again"), adjust({{"attempt", attempt}})));
  }
  blocks.emplace_back(std::move(row));
}

/// "The chance of “Late: yes” is 0.6448", of the chosen node's "yes" or else its likeliest state.
Text BeliefsAnswer::exactSentence(const Posterior& posterior) const {
  const Evidence& shown = focus.evidence;
  const std::string moment = replaying ? "replay" : shown.empty() ? "prior" : "posterior";
  const bool uncertain = !focus.likelihoods.empty();
  const std::string key =
      uncertain ? "uncertain.posterior" : (focus.settings.empty() ? "beliefs." : "beliefs.do-") + moment;
  const int count = static_cast<int>(shown.size());
  if (!isOpen()) return words.say(key, {count, doingOf(words, focus.settings)});
  const std::vector<double>& belief = posterior.marginals[focus.node];
  // The replay speaks of one state throughout.
  const std::vector<double>& atEnd =
      last == nullptr || last->error ? belief : last->numbers.posterior.marginals[focus.node];
  const int state = affirmativeState(network.variables[focus.node])
                        .value_or(static_cast<int>(std::ranges::max_element(atEnd) - atEnd.begin()));
  const Text number = math::decimal(belief[state]);
  std::vector<Text> findings;
  for (const Finding finding : shown) {
    if (shown.size() <= kMostFindingsTold) findings.push_back(words.told(finding));
  }
  if (uncertain) {
    if (shown.size() > kMostFindingsTold) findings.push_back(words.say("uncertain.findings", {count}));
    findings.push_back(words.say("uncertain.on", {words.prose(variablesOf(focus.likelihoods))}));
  }
  return words.say(key + "-of",
                   {count, words.told({focus.node, state}),
                    showsExactly(belief[state]) ? number : words.say("beliefs.roughly", {number}),
                    findings.empty() ? words.say("beliefs.all-findings", {count}) : words.prose(findings),
                    doingOf(words, focus.settings)});
}

void BeliefsAnswer::tellAnswer(Scene& scene, const ShownBeliefs& beliefs) const {
  const Formula shown = evidenceOf(words, focus);
  const Estimate& numbers = beliefs.numbers;
  const Posterior& posterior = numbers.posterior;
  const Formula evidence = math::probability(math::word(sayPlain(words.language(), "beliefs.evidence")),
                                             doingOf(words, focus.settings));
  Derivation lines{
      {{evidence, probabilityOf(posterior)}, logarithmOf(evidence, posterior.logEvidenceProbability)}};
  if (numbers.samples > 0 && !shown.empty())
    for (Equation& line : lines.lines) line.right.children[0] = math::relation("≈");
  scene.formula =
      math::row({shown.empty() ? evidence : math::probability(shown, doingOf(words, focus.settings)),
                 lines.lines[0].right});
  if (shown.empty() && answerable && numbers.samples == 0) {
    scene.formula =
        math::row({math::probability(words.findings({{focus.node, 0}}), doingOf(words, focus.settings)),
                   math::equalsDecimal(posterior.marginals[focus.node][0])});
  }
  if (crowded) lines.lines.pop_back();  // Another panel needs the logarithm's room.
  if (!anyEvidence) lines.lines.clear();
  if (network.undirected) {
    lines.lines.push_back(logarithmOf(math::symbol("Z"), posterior.logPartition));
    lines.lines.back().tag = tagOf("partition");
  }
  std::vector<Block>& blocks = scene.panels[0].blocks;
  if (!lines.lines.empty()) blocks.emplace_back(std::move(lines));

  if (numbers.samples == 0) {
    scene.sentence = exactSentence(posterior);
    if (!focus.likelihoods.empty()) recallSettings(scene, words, focus.settings);
    return;
  }
  const bool few = numbers.effectiveSamples < kFewEffectiveSamples;
  scene.sentence =
      words.say("beliefs.estimate", {countText(numbers.samples), countText(numbers.effectiveSamples)});
  recallSettings(scene, words, focus.settings);
  scene.question += "  " + toned(words.say("beliefs.estimate-label"), Tone::Focus);
  scene.panels[0].title = words.say("beliefs.estimate-title");
  scene.panels[0].untitled = false;
  blocks.emplace_back(Paragraph{words.say(few ? "beliefs.few-samples" : "beliefs.error-bars"),
                                Paragraph::Style::Callout, few ? Tone::Bad : Tone::Focus,
                                words.say("beliefs.effective", {countText(numbers.effectiveSamples)})});
  Controls row = samplingControls();
  // Sample takes neither, and would answer another question.
  if (focus.settings.empty() && focus.likelihoods.empty()) {
    row.controls.push_back(lockable(button(
        "go-sample", words.say("sample.see-how"),
        goToView("sample", {{"node", writeNodes(network, {focus.node})},
                            {"evidence", writeEvidence(network, focus.evidence)},
                            {"method", focus.evidence.empty() ? "ancestral" : "likelihood-weighting"}}))));
  }
  blocks.emplace_back(std::move(row));
}

}  // namespace bayesball
