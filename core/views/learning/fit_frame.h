#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "core/learning/fitting.h"
#include "core/views/learning/source.h"

// What the four methods of the view `fit` share: the question, the choice of method and rows, the wait for
// long work, the refusal, and the last panel.
namespace bayesball {

enum class FitMethod : std::uint8_t { Counts, Prior, Em, NaiveBayes };
/// As the key `method` has them.
inline constexpr std::string_view kFitMethods[] = {"counts", "prior", "em", "naive-bayes"};

struct FitQuestion {
  ViewContext context;
  DataSource source;
  FitMethod method = FitMethod::Counts;
  std::optional<double> prior;  ///< From 0 to `kMostPrior`. Where none is asked, each method has its own.
};

/// One for each method. The first two are in fit_counts.cpp and fit_prior.cpp.
OpenedView openCountsFit(FitQuestion question);
OpenedView openPriorFit(FitQuestion question);
OpenedView openEmFit(FitQuestion question);
OpenedView openNaiveBayesFit(FitQuestion question);

class FitWalkthrough : public Walkthrough {
 public:
  int stepCount() const final { return refusal_ ? 1 : steps(); }
  Scene scene(int step, std::string_view pick) const final;
  std::optional<Error> problem() const final;
  std::optional<double> progress() const final;
  void work() final;
  void cancel() final;

 protected:
  explicit FitWalkthrough(FitQuestion question) : question_(std::move(question)) {}

  /// Asked also while the work goes on, but never after a refusal.
  virtual int steps() const = 0;
  /// Called only once the work is done. The scene has its figure and what `pose` gave it.
  virtual void tell(Scene& scene, int step, std::string_view pick) const = 0;
  /// The question, the hint and any further controls, which stay during the work and after a refusal.
  virtual void pose(Scene& /*scene*/) const {}
  /// With no marks. By default, the open model.
  virtual Figure figure() const;
  /// The share of the work that is done, or nothing once all of it is.
  virtual std::optional<double> shareDone() const { return std::nullopt; }
  /// Does a slice of it, and may refuse.
  virtual void doSlice() {}

  /// For the end of a constructor: does the few slices that finish a small table.
  void workAtOnce();
  /// Keeps the first refusal.
  void refuse(Refusal refusal);
  /// The same for an error of `checkFittable`, `alignTo` or `checkFamilySizes`, with the ways out of those.
  void refuseModel(Error error);

  const ViewContext& context() const { return question_.context; }
  const DataSource& source() const { return question_.source; }
  Language language() const { return question_.context.language; }
  double priorOr(double usual) const { return question_.prior.value_or(usual); }
  /// The first row that the file numbers `shown-row` or later; the number of rows if there is none.
  std::size_t askedRow() const;
  Text say(std::string_view key, std::initializer_list<Text> arguments = {}) const;

  /// The button `use-counts`, `use-prior`, `use-em` or `use-naive-bayes`, which changes the method.
  Control methodButton(FitMethod method, Text label = {}) const;
  /// The button `to-structure`, which learns a graph from the same rows.
  Control structureButton() const;
  /// The slider `prior`, from 0 to 10 or to the value itself if that is more. It stays on the step.
  Control priorSlider(double prior) const;
  /// With the comment for a row without data in the reader's language.
  FitOptions fitOptions(double prior) const;
  /// The panel `learned`: `blocks`, each of the warnings, and the button `adopt` with `more` after it.
  Panel closingPanel(std::vector<Block> blocks, const std::vector<Message>& warnings,
                     std::function<Network()> learned, std::vector<Control> more = {}) const;

 private:
  FitQuestion question_;
  std::optional<Refusal> refusal_;
  bool cancelled_ = false;
};

}  // namespace bayesball
