#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

#include "core/learning/pc.h"
#include "core/views/learning/structure_story.h"

// The steps of PC. Each function sets a scene's figure, sentence and panels.
namespace bayesball {

/// On so few nodes every test has a step, and not only those that remove an edge.
inline constexpr int kMostNodesTestByTest = 5;

/// What answers the tests where they are exact: the graph that the rows were sampled from.
struct PcOracle {
  Dag dag;       ///< Without the arrows from fixed nodes, which are always given.
  NodeSet seen;  ///< The node of each column.
};

struct PcStory {
  const StructureStory& story;
  std::shared_ptr<const PcTrace> trace;
  double level = kUsualLevel;
  const PcOracle* oracle = nullptr;  ///< Null where the tests are made on the rows.

  /// The message "pc." and this.
  Text say(std::string_view key, std::initializer_list<Text> arguments = {}) const;
};

// Finding the skeleton. `removed` is how many edges are gone before the step.

void tellCompleteGraph(Scene& scene, const PcStory& pc);
/// Before a round whose tests have steps of their own.
void tellRoundAhead(Scene& scene, const PcStory& pc, int round, int removed, std::string_view pick);
void tellPcTest(Scene& scene, const PcStory& pc, const IndependenceTest& test, int removed,
                std::string_view pick);
/// A whole round in one step.
void tellRound(Scene& scene, const PcStory& pc, int round, int removed, std::string_view pick);
void tellSkeleton(Scene& scene, const PcStory& pc, std::string_view pick);
/// The pick after a click on a node of the skeleton: two clicks choose the test that decided a pair.
std::string pickInSkeleton(std::string_view pick, NodeId node);

// Orienting it. A step tells the v-structures, or the uses of a rule, from `first` up to `end`; there may be
// none at all.

void tellColliders(Scene& scene, const PcStory& pc, int first, int end, std::string_view pick);
void tellOrientations(Scene& scene, const PcStory& pc, int first, int end, std::string_view pick);

}  // namespace bayesball
