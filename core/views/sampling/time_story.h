#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/scene/narrator.h"
#include "core/views/sampling/time_question.h"

// What the tasks of the view `time` tell their steps with. `at` is a step of the sequence throughout; −1 is
// the prior's slice, where that has no finding.
namespace bayesball {

/// A number for each joint state, as a logarithm.
struct StateColumn {
  Text heading;
  ByState logs;
  bool bars = false;
  Tag tag = 0;
  Tag from = 0;  ///< The column whose bars or numbers it takes over.
};

struct TimeStory {
  const TimeQuestion& question;
  const TimeWork& work;
  const Narrator& words;

  const TimeTrace& trace() const { return work.trace; }
  const Network& network() const { return *work.trace.model().network; }
  const Slices& slices() const { return work.trace.model().slices; }
  const MarkovChain& chain() const { return work.trace.model().chain; }
  int last() const { return work.trace.steps() - 1; }
  int time(int at) const { return slices().timeOf(at); }
  /// The step of the prior's slice.
  int first() const { return slices().startsObserved ? 0 : -1; }
  /// The joint state whose numbers are worked out and plotted.
  int followed() const;
  Text say(std::string_view key, std::initializer_list<Text> arguments = {}) const;

  // Notation, in time_notation.cpp.

  std::string stateName(Finding finding) const;
  std::string stateName(int state) const;
  /// “rain” and “sun”
  Text statesNamed(const std::vector<int>& states) const;
  /// "at time 2", or "at 3 steps, the first being time 2".
  Text atTimes(int count, int firstAt) const;
  /// Rain₃, or all the state variables. `lower` makes X₃ a value, x₃, as Bishop's notation always does.
  Formula state(const Formula& index, bool lower = false) const;
  Formula state(int at, bool lower = false) const;
  /// "A₃ and B₃", as the figure names these nodes' variables at that step.
  Text namesAt(const NodeSet& nodes, int at) const;
  /// Rain₃ = yes, or +rain₃
  Formula stateIs(int at, int state) const;
  /// e₂:₅ for the findings of those steps; empty if they have none.
  Formula evidence(int from, int to) const;
  Formula evidence(Formula index) const;
  /// Umbrella₃ = yes
  Formula findings(int at) const;
  Formula written(const Evidence& evidence, int at) const;
  /// P(Rain₃ | e₁:₂), given the findings up to step `until`.
  Formula belief(int at, int until) const;
  /// A row for each state. A click on one follows it.
  Table table(const std::vector<StateColumn>& columns) const;
  /// The followed state's probability over time, with no series yet.
  Plot plot(Text caption) const;
  /// `values` start at step `from`. Too many to draw become the mean of each stretch, in a band of its range.
  void addSeries(Plot& plot, Plot::Series series, int from, const std::vector<double>& values) const;
  /// ln P(xₜ | e₁ … eₜ), which is the prior at −1.
  ByState logFiltered(int at) const;
  /// The state's filtered probability from `first()` to step `until`.
  std::vector<double> filteredCurve(int state, int until) const;

  // Figures, in time_figure.cpp.

  /// The slices about the step, unrolled.
  Figure unrolled(const TimeStep& step) const;
  /// The variable of the later slice and the step that a node of that figure stands for.
  Finding nodeAt(const TimeStep& step, NodeId node) const;
  /// The first and the last step that the figures show.
  std::pair<int, int> window(const TimeStep& step) const;
  /// Or the unrolled slices, where the states are too many to draw.
  Figure trellis(const TimeStep& step) const;
  bool drawsTrellis(const TimeStep& step) const;
};

/// m₃ or b₃
Formula messageAt(std::string_view letter, int time);
/// The number that has this logarithm, however small: 3.1 × 10⁻⁴⁰⁰⁰.
Formula fromLog(double logarithm);
Text textFromLog(double logarithm);
/// "= 0.7 × 0.5 + 0.3 × 0.5 = 0.5", for the products of two lists of logarithms. Zeros are left out, and so
/// is the middle of a long sum.
Formula sumOfProducts(const ByState& first, const ByState& second, double result);
/// "=" if all these show exactly, and otherwise "≈".
Formula signFor(std::initializer_list<double> logs);

/// The panel "working".
void addWorking(Scene& scene, Text title, std::vector<Equation> lines, Table table);
void addPlot(Scene& scene, const TimeStory& story, Plot plot);

/// Each gives the sentence and the panels of one step.
void tellModel(Scene& scene, const TimeStory& story);
void tellChain(Scene& scene, const TimeStory& story, const TimeStep& step);
void tellFilter(Scene& scene, const TimeStory& story, const TimeStep& step);
void tellSmooth(Scene& scene, const TimeStory& story, const TimeStep& step);
void tellViterbi(Scene& scene, const TimeStory& story, const TimeStep& step);
void tellParticles(Scene& scene, const TimeStory& story, const TimeStep& step);
/// The step that the chain and the filter share.
void tellPrediction(Scene& scene, const TimeStory& story, int at);

}  // namespace bayesball
