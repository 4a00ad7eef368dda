#include "core/views/inference/beliefs_bars.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/base/sort.h"
#include "core/inference/sampling/sampling_question.h"
#include "core/model/question.h"
#include "core/scene/numbers.h"
#include "core/views/inference/uncertain_evidence.h"
#include "core/views/kit/marks.h"
#include "core/views/kit/rounded_estimate.h"

namespace bayesball {
namespace {

constexpr int kMostBarsOnNode = 8;  // On a node. The panel shows every state.

Text probabilityText(double probability) { return decimalText(probability, probability < 0.001 ? 2 : 4); }

}  // namespace

Action chooseNode(const Network& network, NodeId node) {
  return adjust({{"node", writeNodes(network, {node})}, {"entry", "0"}, {"potential", ""}, {"shares", ""}});
}

BeliefBars::BeliefBars(std::shared_ptr<const Network> model, const Narrator& narrator, Focus focus,
                       const ShownBeliefs* beliefs, bool stale, bool setting)
    : narrator_(&narrator),
      beliefs_(beliefs),
      stale_(stale),
      setting_(setting),
      observed_(model->size(), kNoState),
      setTo_(observed_) {
  for (const auto [node, state] : focus.evidence) observed_[node] = state;
  for (const auto [node, state] : focus.settings) setTo_[node] = state;
  question_ = std::make_shared<const Question>(Question{std::move(model), std::move(focus)});
}

Action BeliefBars::observe(NodeId node, std::optional<int> state) const {
  if (question_->model->variables[node].isLatent() && observed_[node] == kNoState)
    return chooseNode(*question_->model, node);
  return [question = question_, node, state](Session& session, std::string_view value) {
    keepLikelihoods(session.document, node);
    ask(withFinding(*question->model, question->focus, node, state))(session, value);
  };
}

Action BeliefBars::set(NodeId node, std::optional<int> state) const {
  return [question = question_, node, state](Session& session, std::string_view value) {
    keepLikelihoods(session.document, node);
    ask(withSetting(*question->model, question->focus, node, state))(session, value);
  };
}

Bar BeliefBars::bar(NodeId node, int state) const {
  const bool isSet = setTo_[node] != kNoState;
  const auto unless = [&](int present) { return present == state ? std::nullopt : std::optional(state); };
  Bar bar{.label = narrator_->stateName(node, state),
          .value = "–",
          .action = isSet || (setting_ && canBeSet(*question_->model, node))
                        ? set(node, unless(setTo_[node]))
                        : observe(node, unless(observed_[node]))};
  if (const Likelihood* likelihood = findLikelihood(question_->focus.likelihoods, node))
    bar.label += toned(" ×" + decimalText(likelihood->weights[state], 3), Tone::Focus);
  if (isSet || observed_[node] != kNoState) {
    bar.selected = (isSet ? setTo_[node] : observed_[node]) == state;
    bar.length = bar.selected ? 1 : 0;
    // A node with bars has no room for its caption, and colour alone must not tell setting from seeing.
    bar.value = isSet && bar.selected ? narrator_->say("marks.set") : Text(decimalText(bar.length));
    bar.tone = isSet ? Tone::Goal : Tone::Observed;
  } else if (beliefs_ != nullptr && !beliefs_->numbers.posterior.marginals[node].empty()) {
    bar.length = beliefs_->numbers.posterior.marginals[node][state];
    bar.error = beliefs_->numbers.samples > 0 ? beliefs_->numbers.errors[node][state] : 0;
    bar.value =
        bar.error > 0 ? RoundedEstimate(bar.length, bar.error, 1).text() : probabilityText(bar.length);
    if (stale_) {
      bar.tone = Tone::Muted;
      bar.value = toned(std::move(bar.value), Tone::Muted);
    }
  }
  return bar;
}

std::vector<Bar> BeliefBars::allBars(NodeId node) const {
  std::vector<Bar> bars;
  bars.reserve(question_->model->stateCount(node));
  for (int state = 0; state < question_->model->stateCount(node); ++state) bars.push_back(bar(node, state));
  return bars;
}

/// The likeliest states, in their own order, and one bar for all the others.
std::vector<Bar> BeliefBars::fewBars(NodeId node) const {
  std::vector<Bar> all = allBars(node);
  if (std::ssize(all) <= kMostBarsOnNode) return all;
  std::vector<int> states(all.size());
  std::iota(states.begin(), states.end(), 0);
  heapSort(states, {}, [&](int state) { return std::pair(-all[state].length, state); });
  const int others = static_cast<int>(all.size()) - (kMostBarsOnNode - 1);
  Bar rest{.label = narrator_->say("beliefs.other-states", {others}),
           .value = "–",
           .tone = Tone::Muted,
           .action = chooseNode(*question_->model, node)};
  for (std::size_t i = kMostBarsOnNode - 1; i < states.size(); ++i) rest.length += all[states[i]].length;
  const Bar& first = all[states[0]];
  if (first.length > 0)
    rest.value = first.error > 0 ? "≈ " + decimalText(rest.length, 2) : probabilityText(rest.length);
  states.resize(kMostBarsOnNode - 1);
  std::ranges::sort(states);
  std::vector<Bar> bars;
  for (const int state : states) bars.push_back(std::move(all[state]));
  bars.push_back(std::move(rest));
  return bars;
}

Figure BeliefBars::figure(const std::vector<bool>& hasNumbers) const {
  const Network& network = *question_->model;
  Figure figure = plainFigure(question_->model);
  const std::string observed = sayPlain(narrator_->language(), "beliefs.observed");
  for (NodeId node = 0; node < network.size(); ++node) {
    NodeMark& mark = figure.nodes[node];
    mark.shaded = observed_[node] != kNoState;
    if (mark.shaded) mark.caption = observed;
    if ((hasNumbers[node] || mark.shaded) && !network.variables[node].isFixed()) mark.bars = fewBars(node);
  }
  markNodes(figure, variablesOf(question_->focus.likelihoods), Tone::Focus,
            narrator_->say("uncertain.caption"));
  figure.nodes[question_->focus.node].tone = Tone::Asked;
  markSettings(figure, *narrator_, question_->focus.settings);
  return figure;
}

}  // namespace bayesball
