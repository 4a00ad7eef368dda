#pragma once

#include <cstddef>
#include <initializer_list>
#include <string_view>

#include "core/learning/naive_bayes.h"
#include "core/scene/narrator.h"
#include "core/scene/scene.h"

// The steps of the method `naive-bayes` that classify: one row slowly, and then all that were held out.
namespace bayesball {

struct NaiveBayesStory {
  const Network& star;  ///< Without tables. Column i is node i.
  const Dataset& data;
  const Narrator& words;
  const NaiveBayes& bayes;
  NodeId label;  ///< The class.
  double prior;
  std::size_t row;  ///< One that is held out.

  /// The message "naive-bayes." and `key`.
  Text say(std::string_view key, std::initializer_list<Text> arguments = {}) const;
  const NodeSet& features() const { return star.dag.children(label); }
  Text className(std::size_t state) const { return words.stateName(label, static_cast<int>(state)); }
};

/// The prior, each of a few features, any others together, and the posterior.
int classifyingSteps(int features);
/// One of those, in the panels `rows` and `numbers`.
void tellClassifying(Scene& scene, const NaiveBayesStory& story, int step);
/// In the panel `numbers`.
void tellAccuracy(Scene& scene, const NaiveBayesStory& story);

}  // namespace bayesball
