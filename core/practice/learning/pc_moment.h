#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/learning/pc.h"
#include "core/practice/kit/small_graph.h"

// PC with faultless tests, stopped as it comes to one edge. In its stable form, what is stated here does not
// depend on the order in which it takes edges and sets.
namespace bayesball {

inline constexpr int kMostPcStepNodes = 8;

enum class PcStage : std::uint8_t { Tests, VStructures, Rules };
inline constexpr std::string_view kPcStageNames[] = {"tests", "v-structures", "rules"};
std::optional<PcStage> pcStageNamed(std::string_view name);

/// What may become of the line x – y. The numbers are those of stored answers.
enum class EdgeFate : std::uint8_t { Removed, Forth, Back, Kept };

struct PcMoment {
  PcMoment(const Dag& truth, Edge asked, PcStage atStage);

  /// Whether the edge is a line at this moment, so that there is something to ask.
  bool isOpen() const { return before.lines.adjacent(edge.from, edge.to); }
  EdgeFate fate() const;
  /// The test that parted two nodes of `before`.
  const IndependenceTest& removalOf(NodeId a, NodeId b) const;

  Edge edge;
  PcStage stage;
  PcTrace trace;
  Pattern before;  ///< As the stage finds it; or of the tests, as their round does.
  Pattern after;

  struct Test {
    Mask given = 0;
    bool independent = false;
  };
  std::vector<Test> tests;  ///< Of the edge in its last round; or in round 1, if it stays for good.
  /// The triples whose ends are not joined, and whose `left` and `child` are the ends of this edge.
  std::vector<VStructure> triples;
};

}  // namespace bayesball
