#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "core/scene/narrator.h"
#include "core/scene/scene.h"
#include "core/views/learning/em_runs.h"

// The steps of the method `em`: em_iteration.cpp tells one iteration slowly, and em_climb.cpp the rest.
namespace bayesball {

enum class EmStep : int { Why, Start, Split, Fall, Expected, Maximise, Again, Climb, End, OtherStarts };

struct EmStory {
  const Network& network;  ///< With every node's states.
  const Dataset& data;     ///< Column i is node i.
  const DataSource& source;
  const Narrator& words;
  const EmTrace& trace;  ///< Of the start that is taken.
  int start;
  bool modelIsTruth;  ///< The rows were sampled from the model's own tables.
  double prior;
  NodeId node;                     ///< Whose family is followed.
  std::optional<std::size_t> row;  ///< That is split. None if no row has a gap in that family.

  /// The message "em." and `key`.
  Text say(std::string_view key, std::initializer_list<Text> arguments = {}) const;
  Text startName(int which) const;
  Network with(std::vector<SharedFactor> tables) const;
};

/// The first row from `first` on with a gap that is shared into the node's family. It does not look far.
std::optional<std::size_t> nextGapRow(const Network& network, const Dataset& data, NodeId node,
                                      std::size_t first);

/// The steps up to `Maximise`, in the panels `rows` and `numbers`.
void tellEmIteration(Scene& scene, const EmStory& story, EmStep step);
/// The steps from `Again` to `End`, in the panels `climb` and `numbers`.
void tellEmClimb(Scene& scene, const EmStory& story, EmStep step);
/// Gives the scene its sentence and the panel `climb`, and returns the table of these finished runs.
Tables tellEmStarts(Scene& scene, const EmStory& story, const std::vector<EmRun*>& runs, int restarts);

}  // namespace bayesball
