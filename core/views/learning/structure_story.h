#pragma once

#include <initializer_list>
#include <memory>
#include <string_view>
#include <vector>

#include "core/graph/pattern.h"
#include "core/scene/narrator.h"
#include "core/views/learning/source.h"

// What every step of the view `structure` is told with: the rows, their columns as nodes, and where those are
// drawn.
namespace bayesball {

/// A graph of more nodes is too crowded for small pictures, and for a line between every two.
inline constexpr int kMostSmallStructure = 12;

class StructureStory {
 public:
  StructureStory(ViewContext context, DataSource source);

  const ViewContext& context() const { return context_; }
  const DataSource& source() const { return source_; }
  const Dataset& data() const { return *source_.data; }
  /// Node i is column i. It has no arrow and no table.
  const Network& nodes() const { return *nodes_; }
  /// About `nodes`.
  const Narrator& words() const { return words_; }
  /// The message "structure." and this.
  Text say(std::string_view key, std::initializer_list<Text> arguments = {}) const;

  /// Fixes the positions for the whole walkthrough. They are those of the sampled or the open model if that
  /// has every name, and otherwise a layout of `shape`. A small graph goes on a circle instead if several of
  /// `drawn`, the edges that any step draws, would run through nodes.
  void place(const Dag& shape, const std::vector<Edge>& drawn);

  /// `nodes` with these arrows, placed as before any circle.
  Network networkOf(Dag dag) const;
  /// With no marks.
  Figure figureOf(const Dag& dag) const;
  Figure figureOf(const Pattern& pattern) const;

 private:
  ViewContext context_;
  DataSource source_;
  std::shared_ptr<const Network> nodes_;
  Narrator words_;
  std::vector<Point> usualPlaces_;
  std::vector<Point> places_;
};

/// A long run is told in at most 16 steps: the first few of its `count` events one by one, and the rest in
/// even stretches. Gives the number of events that are told by the end of each step.
std::vector<int> stretchEnds(int count);

}  // namespace bayesball
