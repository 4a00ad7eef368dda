#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "core/inference/engine/posterior.h"
#include "core/model/likelihoods.h"

namespace bayesball {

/// The values that a parameter's slider can take: round ones, in the range where the model is valid.
struct SliderRange {
  double low = 0;
  double high = 0;  ///< Equal to `low` if the parameter cannot move.
  double step = 0;
  bool operator==(const SliderRange&) const = default;
};
/// A parameter that nothing bounds stops at ±`reach`.
SliderRange sliderRange(const Network& network, int parameter, double reach);

/// An answer as a function of one parameter, worked out in slices: at evenly spaced values, and then between
/// those where it is steep.
class ParameterCurve {
 public:
  struct Question {
    int parameter = 0;
    SliderRange range;
    NodeId node = kNoNode;  ///< Whose posterior is wanted; without one, the probability of the evidence.
    Evidence evidence;
    Evidence settings;
    Likelihoods likelihoods;
    bool operator==(const Question&) const = default;
  };
  struct Sample {
    double value = 0;
    std::vector<double> answer;  ///< By state. Empty where there is none.
    bool impossible = false;     ///< There is none because the evidence has probability 0.
  };

  ParameterCurve(std::shared_ptr<const Network> model, Question question);

  /// Whether it is also the curve for a model that differs from its own in no more than that parameter's
  /// value.
  bool serves(const Network& model, const Question& question) const;

  /// Nothing once it is done or stopped.
  std::optional<double> progress() const;
  void work();
  void stop() { stopped_ = true; }
  void resume() { stopped_ = false; }
  bool isDone() const { return wanted_.empty(); }
  /// In rising order of value.
  const std::vector<Sample>& samples() const { return samples_; }

 private:
  void add(Sample sample);
  void refine();

  std::shared_ptr<const Network> model_;
  Question question_;
  std::vector<double> wanted_;  ///< The last is in hand.
  std::vector<Sample> samples_;
  std::optional<WithReports> asked_;  ///< The model at the value in hand, while the engine works on it.
  Engine engine_;
  bool stopped_ = false;
};

}  // namespace bayesball
