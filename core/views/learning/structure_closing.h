#pragma once

#include <memory>
#include <optional>

#include "core/learning/fitting.h"
#include "core/learning/learn.h"
#include "core/views/learning/structure_growth.h"
#include "core/views/learning/structure_story.h"

namespace bayesball {

/// The last steps of every learner: the result as a class; for a sample, beside the truth; and, if the rows
/// decided it, as the sample grows. What a step needs is worked out only once that step is asked for.
class StructureClosing {
 public:
  /// `story` and `learned` must outlive this. `options` made `learned` from the rows, if anything did.
  StructureClosing(const StructureStory& story, const LearnedGraph& learned,
                   std::optional<LearnOptions> options);

  int stepCount() const;
  void tell(Scene& scene, int step);

  std::optional<double> progress() const;
  void work();
  void cancel() { cancelled_ = true; }

 private:
  void begin(bool growth);
  void tellClass(Scene& scene) const;
  void addAdoption(Panel& panel, bool withNotes) const;

  const StructureStory* story_;
  const LearnedGraph* learned_;
  std::optional<LearnOptions> options_;
  std::shared_ptr<Fitting> fitting_;
  bool fitted_ = false;
  std::shared_ptr<SampleGrowth> growth_;
  bool cancelled_ = false;
};

}  // namespace bayesball
