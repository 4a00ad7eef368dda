#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "core/learning/learn.h"
#include "core/views/learning/structure_story.h"

// The same search on more and more of one sample, each time compared with the truth.
namespace bayesball {

class SampleGrowth {
 public:
  SampleGrowth(DataSource source, LearnOptions options, Pattern truth);

  /// Nothing once it is done.
  std::optional<double> progress() const;
  void work();
  /// Whether it is of this sample, with any number of rows, and of this search.
  bool isOf(const DataSource& source, const LearnOptions& options) const;

  const LearnOptions& options() const { return options_; }
  const Pattern& truth() const { return truth_; }
  /// The numbers of rows, rising.
  const std::vector<std::size_t>& sizes() const { return sizes_; }
  /// For each size that is done. Where no row is complete, a score has found no edge.
  const std::vector<PatternDifference>& differences() const { return differences_; }

 private:
  DataSource source_;
  LearnOptions options_;
  Pattern truth_;
  std::vector<std::size_t> sizes_;
  std::vector<PatternDifference> differences_;
  std::optional<GraphSearch> search_;
};

/// The one that the workspace keeps, or a new one.
std::shared_ptr<SampleGrowth> growthOf(const StructureStory& story, const LearnOptions& options);

/// Sets the sentence, and puts the panel `growth` first. `found` is what the story's own rows gave.
void tellGrowth(Scene& scene, const StructureStory& story, const Pattern& found, const SampleGrowth& growth);

}  // namespace bayesball
