#include "core/views/inference/beliefs_parameters.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <string>
#include <utility>

#include "core/base/strings.h"
#include "core/formats/arithmetic_reader.h"
#include "core/model/definitions.h"
#include "core/model/parameters.h"
#include "core/scene/numbers.h"
#include "core/views/inference/parameter_plot.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/session.h"

namespace bayesball {
namespace {

constexpr std::size_t kMostSliders = 6;
constexpr int kLongestMenu = 60;
// A plot asks up to a hundred questions. These are the cells of one: few enough for all to be answered before
// the first frame, or to be worth starting on unasked.
constexpr double kInstantCells = 2000;
constexpr double kUnaskedCells = 500'000;
constexpr double kCellsPerNode = 100;

}  // namespace

BeliefsParameters::BeliefsParameters(std::shared_ptr<const Network> model, Params question, Focus focus,
                                     std::shared_ptr<Workspace> workspace)
    : model_(std::move(model)),
      question_(std::move(question)),
      workspace_(std::move(workspace)),
      used_(parametersInUse(*model_)) {
  if (empty()) return;
  const auto named = std::ranges::find_if(used_, [&](int parameter) {
    return model_->definitions->parameters[parameter].name == param(question_, "parameter");
  });
  const int parameter = named == used_.end() ? used_.front() : *named;
  // An observed node's belief cannot move, but the probability of the evidence does.
  const bool observed = std::ranges::count(focus.evidence, focus.node, &Finding::variable) > 0;
  plotted_ = {parameter,
              sliderRange(*model_, parameter, reachOf(parameter)),
              observed ? kNoNode : focus.node,
              std::move(focus.evidence),
              std::move(focus.settings),
              asChances(std::move(focus.likelihoods))};
  if (observed) return;
  const Variable& variable = model_->variables[focus.node];
  state_ = findState(variable, param(question_, "state")).value_or(onState(variable).value_or(0));
}

void BeliefsParameters::begin(const ShownBeliefs& beliefs) {
  if (empty() || std::exchange(beliefs_, &beliefs) != nullptr) return;
  const NodeId node = plotted_.node;
  const bool exact =
      beliefs.error ? beliefs.error->code == ErrorCode::ImpossibleEvidence : beliefs.numbers.samples == 0;
  const bool answerable =
      node == kNoNode || (model_->stateCount(node) > 1 && contains(nodesWithNumbers(*beliefs.model), node));
  if (!exact || !answerable || plotted_.range.low >= plotted_.range.high) return;

  double cells = beliefs.treeSize.cells + (kCellsPerNode * model_->size());
  for (const SharedFactor& factor : factorsOf(*model_)) cells += static_cast<double>(factor->values.size());
  curve_ = workspace_ ? workspace_->kept<ParameterCurve>() : nullptr;
  if (curve_ && !curve_->serves(*model_, plotted_)) curve_ = nullptr;
  offered_ = cells > kUnaskedCells && param(question_, "draw").empty() && !(curve_ && curve_->isDone());
  if (offered_) return curve_.reset();
  if (!curve_) curve_ = std::make_shared<ParameterCurve>(model_, plotted_);
  if (workspace_) workspace_->keep(curve_);
  curve_->resume();
  while (cells <= kInstantCells && curve_->progress()) curve_->work();
}

void BeliefsParameters::work() {
  if (curve_) curve_->work();
}

void BeliefsParameters::cancel() {
  if (curve_) curve_->stop();
}

/// A power of ten. The question remembers it, so that the scale holds still while the slider moves.
double BeliefsParameters::reachOf(int parameter) const {
  constexpr double kFarthest = 1e12;
  const double size = std::max({10.0, std::abs(model_->definitions->parameters[parameter].value),
                                parseDouble(param(question_, "reach")).value_or(0)});
  return std::pow(10.0, std::ceil(std::log10(std::min(size, kFarthest))));
}

Action BeliefsParameters::moving(int parameter) const {
  return [name = model_->definitions->parameters[parameter].name, reach = reachOf(parameter)](
             Session& session, std::string_view text) {
    Document& document = session.document;
    const double value = parseParameterValue(text).value_or(std::nan(""));
    Result<Network> changed = withParameters(*document.model, std::array{NamedParameter{name, value}});
    if (!changed) {
      session.notice = describe(changed.error(), session.language);
      return;
    }
    document.question["parameter"] = name;
    if (reach > 10) document.question["reach"] = roundTripDecimal(reach);
    if (changed->definitions != document.model->definitions)
      document.model = std::make_shared<const Network>(*std::move(changed));
  };
}

Controls BeliefsParameters::sliders(const Narrator& words) const {
  std::vector<int> shown = used_;
  shown.resize(std::min(shown.size(), kMostSliders));
  if (!contains(shown, plotted_.parameter)) shown.back() = plotted_.parameter;
  Controls row;
  for (const int place : shown) {
    const Parameter& parameter = model_->definitions->parameters[place];
    const auto [low, high, step] =
        place == plotted_.parameter ? plotted_.range : sliderRange(*model_, place, reachOf(place));
    row.controls.push_back(slider("parameter-" + parameter.name, nameFormula(parameter.name), parameter.value,
                                  low, high, step, moving(place)));
    row.controls.back().enabled = low < high;
    row.controls.back().spoken = sayPlain(words.language(), "parameters.slider", {parameter.name});
  }
  return row;
}

Formula BeliefsParameters::answerName(const Narrator& words, int state) const {
  const Formula evidence =
      math::both(words.findings(plotted_.evidence), reportsOf(words, plotted_.likelihoods));
  const Formula doing = doingOf(words, plotted_.settings);
  if (plotted_.node == kNoNode) return math::probability(evidence, doing);
  return math::probability(words.findings({{plotted_.node, state}}), math::both(doing, evidence));
}

Controls BeliefsParameters::choices(const Narrator& words) const {
  const std::vector<Parameter>& parameters = model_->definitions->parameters;
  const Parameter& chosen = parameters[plotted_.parameter];
  Controls row;
  std::vector<Control> states;
  const NodeId node = plotted_.node;
  for (int state = 0; curve_ && node != kNoNode && state < std::min(model_->stateCount(node), kLongestMenu);
       ++state) {
    states.push_back(toggle("plot-state-" + std::to_string(state), words.findings({{node, state}}),
                            state == state_, adjust({{"state", model_->variables[node].states[state]}})));
  }
  if (!states.empty()) {
    row.controls.push_back(menu("menu-plot-state",
                                words.say("parameters.plot", {words.findings({{node, state_}})}),
                                std::move(states)));
  }
  std::vector<Control> axes;
  for (const int place : used_) {
    const std::string& name = parameters[place].name;
    axes.push_back(toggle("plot-against-" + name, nameFormula(name), place == plotted_.parameter,
                          adjust({{"parameter", name}})));
  }
  if (axes.size() > 1) {
    row.controls.push_back(menu(
        "menu-plot-against", words.say("parameters.against", {nameFormula(chosen.name)}), std::move(axes)));
  }
  // A slider's steps pass over a value such as 0.001.
  Control exact = field("parameters-value", math::row({nameFormula(chosen.name), math::relation("=")}),
                        chosen.written, moving(plotted_.parameter));
  exact.number = 7;
  exact.spoken = sayPlain(words.language(), "parameters.value", {chosen.name});
  if (plotted_.range.low < plotted_.range.high) row.controls.push_back(std::move(exact));
  return row;
}

Plot BeliefsParameters::plot(const Narrator& words) const {
  const Parameter& parameter = model_->definitions->parameters[plotted_.parameter];
  ParameterCurve::Sample now{parameter.value};
  const Posterior& posterior = beliefs_->numbers.posterior;
  if (plotted_.node == kNoNode) {
    now.answer = {beliefs_->error ? 0 : posterior.evidenceProbability};
  } else if (beliefs_->error) {
    now.impossible = true;
  } else {
    now.answer = posterior.marginals[plotted_.node];
  }
  return parameterPlot(words, {curve_->samples(), std::move(now), state_, nameFormula(parameter.name),
                               answerName(words, state_), moving(plotted_.parameter)});
}

std::vector<Block> BeliefsParameters::plotBlocks(const Narrator& words) const {
  const Formula name = nameFormula(model_->definitions->parameters[plotted_.parameter].name);
  if (plotted_.range.low >= plotted_.range.high) return {note(words.say("parameters.stuck", {name}))};
  if (curve_ && curve_->isDone()) return {Plots{{plot(words)}}};
  if (beliefs_ == nullptr || progress()) {
    // Empty axes hold the plot's place, so that nothing jumps when it comes.
    return {Plots{{{.caption = words.say("parameters.working"),
                    .xLabel = name,
                    .yLabel = plotted_.node != kNoNode && model_->stateCount(plotted_.node) == 0
                                  ? Formula()
                                  : answerName(words, state_),
                    .low = {plotted_.range.low, 0},
                    .high = {plotted_.range.high, 1}}}}};
  }
  if (!curve_ && !offered_) return {note(words.say("parameters.no-plot"))};
  // Any change of the question opens the view afresh.
  const Action draw = adjust({{"draw", param(question_, "draw") == "1" ? "2" : "1"}});
  return {note(words.say("parameters.slow")),
          Controls{{}, {button("parameters-draw", words.say("parameters.draw"), draw)}}};
}

Panel BeliefsParameters::panel(const Narrator& words) const {
  Panel made{.id = "parameters",
             .title = words.say("parameters.title", {static_cast<int>(used_.size())}),
             .blocks = {sliders(words)}};
  for (Block& block : plotBlocks(words)) made.blocks.push_back(std::move(block));
  made.blocks.emplace_back(choices(words));
  return made;
}

}  // namespace bayesball
