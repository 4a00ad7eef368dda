#include "core/views/inference/parameter_curve.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/model/arithmetic.h"
#include "core/model/defined_tables.h"
#include "core/model/definitions.h"
#include "core/model/intervention.h"
#include "core/model/parameters.h"

namespace bayesball {
namespace {

constexpr int kIntervals = 40;
constexpr std::size_t kMostCurvePoints = 100;
/// As shares of the plot's height and width.
constexpr double kSteep = 0.04;
constexpr double kNarrowest = 1.0 / 2000;
constexpr double kNarrowestGap = 1.0 / 100;

/// What the curve depends on: for each table, its form if that has the parameter, and otherwise the table.
std::vector<const void*> sourcesOf(const Network& network, int parameter) {
  auto forms = formsByFactor(network);
  std::vector<const void*> sources;
  for (const SharedFactor& factor : factorsOf(network)) {
    const TableForm* form = forms[factor.get()];
    sources.push_back(form != nullptr && form->uses(parameter) ? static_cast<const void*>(form)
                                                               : factor.get());
  }
  return sources;
}

double differenceOf(const std::vector<double>& a, const std::vector<double>& b) {
  double most = 0;
  for (std::size_t i = 0; i < a.size(); ++i) most = std::max(most, std::abs(a[i] - b[i]));
  return most;
}

}  // namespace

SliderRange sliderRange(const Network& network, int parameter, double reach) {
  constexpr double kLeastSteps = 50;
  constexpr double kLeastWidth = 1e-7;
  constexpr double kSlack = 1 + 1e-14;
  const double value = network.definitions->parameters[parameter].value;
  const auto [low, high] = rangeOf(network, parameter, reach);
  if (high - low < kLeastWidth) return {value, value, 0};
  const double step = std::pow(10.0, std::floor(std::log10((high - low) / kLeastSteps) + 1e-6));
  const auto steps = [&](double count) {
    return calculate(Arithmetic::Operation::Multiply, count, step) + 0.0;
  };
  return {steps(std::ceil(low / step * kSlack)), steps(std::floor(high / step * kSlack)), step};
}

ParameterCurve::ParameterCurve(std::shared_ptr<const Network> model, Question question)
    : model_(std::move(model)), question_(std::move(question)) {
  for (int i = kIntervals; i >= 0; --i)
    wanted_.push_back(
        std::lerp(question_.range.low, question_.range.high, static_cast<double>(i) / kIntervals));
}

bool ParameterCurve::serves(const Network& model, const Question& question) const {
  if (question != question_ || model.size() != model_->size()) return false;
  std::array values = {valuesOf(model.definitions->parameters), valuesOf(model_->definitions->parameters)};
  for (std::vector<double>& list : values) list[question.parameter] = 0;
  return values[0] == values[1] &&
         sourcesOf(model, question.parameter) == sourcesOf(*model_, question.parameter);
}

std::optional<double> ParameterCurve::progress() const {
  if (stopped_ || isDone()) return std::nullopt;
  return std::min(static_cast<double>(samples_.size()) / (kIntervals + 1), 1.0);
}

void ParameterCurve::work() {
  if (!progress()) return;
  const double value = wanted_.back();
  const NodeId node = question_.node;
  if (!asked_) {
    const std::array change = {
        NamedParameter{model_->definitions->parameters[question_.parameter].name, value}};
    Result<Network> changed = withParameters(*model_, change);
    if (changed && !question_.settings.empty()) changed = intervened(*changed, question_.settings);
    if (!changed) return add({value});
    asked_ = withReports(*std::move(changed), question_.likelihoods, question_.evidence);
    engine_.ask(asked_->network, node == kNoNode ? NodeSet() : NodeSet{node}, asked_->evidence);
  }
  if (!engine_.work()) return;
  Sample sample{value};
  if (const Result<Posterior>& result = engine_.result()) {
    sample.answer = node == kNoNode ? std::vector{result->evidenceProbability * std::exp(asked_->logScale)}
                                    : result->marginals[node];
  } else if (result.error().code == ErrorCode::ImpossibleEvidence) {
    sample.impossible = node != kNoNode;
    if (node == kNoNode) sample.answer = {0};
  }
  add(std::move(sample));
}

void ParameterCurve::add(Sample sample) {
  const auto place = std::ranges::lower_bound(samples_, sample.value, {}, &Sample::value);
  samples_.insert(place, std::move(sample));
  asked_.reset();
  wanted_.pop_back();
  if (wanted_.empty()) refine();
  if (wanted_.empty()) engine_ = Engine();
}

void ParameterCurve::refine() {
  const double width = question_.range.high - question_.range.low;
  for (std::size_t i = 1; i < samples_.size() && samples_.size() + wanted_.size() < kMostCurvePoints; ++i) {
    const Sample& left = samples_[i - 1];
    const Sample& right = samples_[i];
    const double share = (right.value - left.value) / width;
    const bool split = left.answer.size() == right.answer.size()
                           ? share > kNarrowest && differenceOf(left.answer, right.answer) > kSteep
                           : share > kNarrowestGap;
    if (split) wanted_.push_back((left.value + right.value) / 2);
  }
}

}  // namespace bayesball
