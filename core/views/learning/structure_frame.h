#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "core/learning/learn.h"
#include "core/views/learning/structure_story.h"

// The frame of the view `structure`. A mode works something out, and tells it in steps of its own. The frame
// adds the question and its menus, the scenes for work under way, for Cancel and for a refusal, and after a
// learner's steps the closing ones.
namespace bayesball {

class StructureClosing;

class StructureWalkthrough : public Walkthrough {
 public:
  ~StructureWalkthrough() override;
  /// Every mode is opened through this. It does the first slices of work, which finish a small table.
  static OpenedView start(std::unique_ptr<StructureWalkthrough> walkthrough);

  int stepCount() const final;
  Scene scene(int step, std::string_view pick) const final;
  std::optional<Error> problem() const final;
  std::optional<double> progress() const final;
  void work() final;
  void cancel() final;

 protected:
  /// `method` is the mode's value of that key, and is static.
  StructureWalkthrough(const ViewContext& context, const DataSource& source, std::string_view method);

  /// Does a slice of the mode's work. True once it is done. By default, of the search that `learnBy` began.
  virtual bool searchSlice();
  virtual double searchProgress() const;
  /// Called once, when that work is done. A learner calls `place` and `conclude` here.
  virtual void prepare() = 0;
  /// The mode's own steps, once it is prepared. `tell` sets the figure, the sentence and the panels. It gets
  /// a scene with the question and its menus, and may change those too.
  virtual int ownSteps() const = 0;
  virtual void tell(Scene& scene, int step, std::string_view pick) const = 0;
  /// Adds to `scene.controls`, on every scene.
  virtual void addControls(Scene& /*scene*/) const {}

  const StructureStory& story() const { return story_; }
  const Narrator& words() const { return story_.words(); }

  /// For the constructor: begins this search of the rows, or finds it in the workspace, or refuses.
  void learnBy(const LearnOptions& options);
  /// After `learnBy`. From `prepare` on it is done, and `learned` is its result.
  const GraphSearch& search() const { return *search_; }
  const LearnedGraph& learned() const { return learned_; }

  /// For the constructor or `prepare`. The walkthrough is then this one scene, and does no more work.
  void refuseWith(Refusal refusal);
  /// See `StructureStory::place`.
  void place(const Dag& shape, std::vector<Edge> drawn);
  /// Adds the closing steps on `learned`: its class, and for a sample the truth and the sample's growth.
  void conclude();
  /// The same for a pattern that the rows did not give, as PC's with exact answers: there is no growth.
  void conclude(const Pattern& pattern);

  /// The button `use-` and the method, as a way out.
  Control methodButton(std::string_view method) const;
  /// Says which rows are learned from. If a score leaves some out for their gaps, says why, with a way out.
  void addRowNotes(Panel& panel) const;

 private:
  void finishSearch();
  void tellWaiting(Scene& scene) const;

  StructureStory story_;
  std::string_view method_;
  std::optional<LearnOptions> options_;
  std::shared_ptr<GraphSearch> search_;
  LearnedGraph learned_;
  std::optional<Refusal> refusal_;
  std::unique_ptr<StructureClosing> closing_;
  bool prepared_ = false;
  bool cancelled_ = false;
};

// The modes. Each makes its walkthrough, and returns `StructureWalkthrough::start` of it.
OpenedView openHillClimbing(const ViewContext& context, const DataSource& source);
OpenedView openChowLiu(const ViewContext& context, const DataSource& source);
OpenedView openPcMode(const ViewContext& context, const DataSource& source);
OpenedView openTestMode(const ViewContext& context, const DataSource& source);

}  // namespace bayesball
