#pragma once

#include <optional>
#include <vector>

#include "core/learning/learn.h"
#include "core/views/learning/structure_story.h"

// What was learned from a sample, beside the graph that it was drawn from. The two are compared as classes,
// since an arrow that the data cannot direct is no mistake.
namespace bayesball {

/// The arrows of the sampled model that join two columns. Node i is column i.
Dag trueGraphOf(const StructureStory& story);
/// The names of the sampled model's random variables that the rows do not show, as prose. Empty if none.
Text unseenVariables(const StructureStory& story);

/// Draws both classes in one figure, and lists their differences in the panel `comparison`. `inFull` adds the
/// two side by side, and the reasons why they differ. `options` are those that learned from the rows, if any.
void tellComparison(Scene& scene, const StructureStory& story, const LearnedGraph& learned,
                    const std::optional<LearnOptions>& options, bool inFull);

/// The first few of these edges, each as `pattern` has it.
Text joinList(const Narrator& words, const Pattern& pattern, const std::vector<Edge>& pairs);
/// For a table that has a row for each sort of edge, with their number and a list of them.
std::vector<Cell> edgeCountHeader(const StructureStory& story);

}  // namespace bayesball
