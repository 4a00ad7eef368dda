#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/graph/dag.h"
#include "core/graph/undirected_graph.h"

// A pattern draws a whole equivalence class at once: an arrow where all its members agree, and a line where
// they do not. The rules that complete one are from C. Meek, "Causal Inference and Causal Explanation with
// Background Knowledge", UAI 1995. His fourth is left out, as it applies only with background knowledge.
namespace bayesball {

/// A partly directed graph. Two nodes are joined at most once, and the arrows make no cycle.
struct Pattern {
  Dag arrows;
  UndirectedGraph lines;

  int size() const { return lines.size(); }
  bool adjacent(NodeId a, NodeId b) const { return lines.adjacent(a, b) || arrows.adjacent(a, b); }
  /// Turns the line between the edge's ends into that arrow.
  void orient(Edge edge);
  /// The order in which the arrows were drawn does not matter.
  bool operator==(const Pattern& other) const;
};

/// Every edge as a line.
Pattern undirectedPattern(UndirectedGraph lines);
/// The pattern of the DAG's equivalence class.
Pattern patternOf(const Dag& dag);

/// Why the line a – b must be a → b.
enum class MeekRule : std::uint8_t {
  NoNewVStructure,  ///< w → a, and w is not joined to b. With b → a, w → a ← b would be a new v-structure.
  NoCycle,          ///< a → w → b. With b → a they would be a cycle.
  /// a – v → b and a – w → b, and v is not joined to w. With b → a, only v → a ← w would avoid a cycle, and
  /// that is a new v-structure.
  NeitherOfThem,
};

struct Orientation {
  Edge edge;  ///< a → b.
  MeekRule rule = MeekRule::NoNewVStructure;
  NodeSet witnesses;  ///< w, or v and w.
};

/// Why `edge`, which is now a line, must point that way; by the first rule that says so.
std::optional<Orientation> ruleFor(const Pattern& pattern, Edge edge);
/// The first line that a rule orients. An arrow that would close a cycle is passed over: a rule asks for one
/// only in a pattern that has no member.
std::optional<Orientation> nextOrientation(const Pattern& pattern);
/// Orients lines until no rule applies, and says what it did, in order.
std::vector<Orientation> applyMeekRules(Pattern& pattern);

struct PatternMember {
  Dag dag;  ///< It has all the arrows, and each line as an arrow one way or the other.
  /// False if no way of directing the lines avoids both a cycle and a new v-structure, as happens when some
  /// tests of independence erred. `dag` then has v-structures that the pattern lacks, and `patternOf(dag)` is
  /// another pattern.
  bool exact = true;
};
/// Dor and Tarsi (1992). Where there is a choice, arrows run from earlier nodes to later ones.
PatternMember memberOf(const Pattern& pattern);

/// Each edge is as `truth` has it if it is missing, and otherwise as `found` has it; a line has from < to.
struct PatternDifference {
  std::vector<Edge> missing;
  std::vector<Edge> extra;
  std::vector<Edge> misdirected;  ///< In both, but reversed, or an arrow in one and a line in the other.
  int same = 0;                   ///< How many edges the two have alike.

  /// The structural Hamming distance.
  int distance() const { return static_cast<int>(missing.size() + extra.size() + misdirected.size()); }
};
/// The two have the same nodes.
PatternDifference comparePatterns(const Pattern& found, const Pattern& truth);

}  // namespace bayesball
