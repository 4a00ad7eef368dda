#include "core/learning/pc.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>
#include <numeric>
#include <optional>
#include <utility>

#include "core/graph/bayes_ball.h"

namespace bayesball {
namespace {

/// Moves `places`, which rise and are below `count`, on to the next such choice. False after the last.
bool nextChoiceOfPlaces(std::vector<int>& places, int count) {
  const int size = static_cast<int>(places.size());
  int moving = size - 1;
  while (moving >= 0 && places[moving] == count - size + moving) --moving;
  if (moving < 0) return false;
  std::iota(places.begin() + moving, places.end(), places[moving] + 1);
  return true;
}

/// Whether some edge has an end with `count` other neighbours.
bool hasSetsOfSize(const UndirectedGraph& graph, int count) {
  for (NodeId node = 0; node < graph.size(); ++node) {
    if (std::ssize(graph.neighbours(node)) > count) return true;
  }
  return false;
}

PcTrace finishedTrace(PcSearch& search) {
  while (!search.work()) {
  }
  return search.trace();
}

}  // namespace

PcSearch::PcSearch(const Dataset& data, PcOptions options)
    : data_(&data), options_(options), task_(run(data.size())) {
  assert(data.size() <= kMostPcColumns);
}

PcSearch::PcSearch(const Dag& truth, NodeSet seen, PcOptions options)
    : truth_(&truth), seen_(std::move(seen)), options_(options), task_(run(static_cast<int>(seen_.size()))) {}

bool PcSearch::work() {
  effort_.startSlice();
  return task_.resume();
}

IndependenceTest PcSearch::test(Edge edge, const NodeSet& given) const {
  if (data_ != nullptr) return testIndependence(*data_, edge.from, edge.to, given);
  Statement asked{{seen_[edge.from]}, {seen_[edge.to]}};
  for (const NodeId node : given) asked.given.push_back(seen_[node]);
  const bool holds = dSeparated(*truth_, asked);
  return {.x = edge.from,
          .y = edge.to,
          .given = given,
          .logP = holds ? 0 : -std::numeric_limits<double>::infinity()};
}

/// Tests until one finds no dependence. `nearest` keeps the test with the largest p-value.
Task PcSearch::testEdge(Edge edge, int setSize, const UndirectedGraph& graph, IndependenceTest& nearest) {
  const NodeSet ofFirst = difference(graph.neighbours(edge.from), {edge.to});
  const NodeSet ofSecond = difference(graph.neighbours(edge.to), {edge.from});
  for (int end = 0; end < 2; ++end) {
    const NodeSet& candidates = end == 0 ? ofFirst : ofSecond;
    const int count = static_cast<int>(candidates.size());
    std::vector<int> places(setSize);
    std::iota(places.begin(), places.end(), 0);
    NodeSet given;
    for (bool more = setSize <= count; more; more = nextChoiceOfPlaces(places, count)) {
      given.clear();
      for (const int place : places) given.push_back(candidates[place]);
      if (end == 1 && std::ranges::includes(ofFirst, given)) continue;  // It was tried from the first end.
      trace_.capped = setSize > 0 && trace_.testCount + trace_.untestable >= options_.mostTests;
      if (trace_.capped) co_return;
      if (data_ != nullptr && !isTestable(*data_, edge.from, edge.to, given)) {
        ++trace_.untestable;
        co_await effort_.spend(100);
        continue;
      }
      const IndependenceTest made = test(edge, given);
      if (++trace_.testCount <= kMostTracedTests) trace_.tests.push_back(made);
      if (nearest.x == kNoNode || made.logP > nearest.logP) nearest = made;
      const std::size_t spent = data_ != nullptr ? effortOfTest(*data_, edge.from, edge.to, given)
                                                 : 200 * static_cast<std::size_t>(truth_->size());
      co_await effort_.spend(spent);
      if (!made.rejects(options_.level)) co_return;
    }
  }
}

/// `trace_.survivors` has a test for each edge of the skeleton, before the round and after it.
Task PcSearch::runRound(int setSize) {
  const std::vector<Edge> edges = trace_.skeleton.edges();
  std::vector<IndependenceTest> nearest = trace_.survivors;
  nearest.resize(edges.size());
  const int testsBefore = trace_.testCount;
  const int untestableBefore = trace_.untestable;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    co_await testEdge(edges[i], setSize, trace_.skeleton, nearest[i]);
    if (trace_.capped) {
      trace_.testCount = testsBefore;
      trace_.untestable = untestableBefore;
      co_return;
    }
    // Each round is taken for a third of what is left.
    progress_ =
        1 - std::pow(2.0 / 3, setSize + static_cast<double>(i + 1) / static_cast<double>(edges.size()));
  }
  PcRound round{.tests = trace_.testCount - testsBefore};
  trace_.survivors.clear();
  for (IndependenceTest& made : nearest) {
    const bool stays = made.rejects(options_.level);
    if (!stays) {
      trace_.skeleton.removeEdge(made.x, made.y);
      ++round.removed;
    }
    (stays ? trace_.survivors : trace_.removals).push_back(std::move(made));
  }
  trace_.rounds.push_back(round);
}

Task PcSearch::drawColliders() {
  Pattern& pattern = trace_.pattern;
  // Arrows are only ever added, so one that would close a cycle always will. It is looked for once.
  std::vector<NodeSet> cyclicTails(pattern.size());
  for (const int removal : orderByP(trace_.removals, false)) {
    const IndependenceTest& parting = trace_.removals[removal];
    for (const NodeId middle : trace_.skeleton.neighbours(parting.x)) {
      if (!trace_.skeleton.adjacent(middle, parting.y) || contains(parting.given, middle)) continue;
      PcCollider collider{{parting.x, middle, parting.y}, removal};
      bool adds = false;
      for (const NodeId tail : {parting.x, parting.y}) {
        if (pattern.arrows.hasEdge(tail, middle)) continue;
        adds = true;
        if (pattern.arrows.hasEdge(middle, tail)) {
          collider.outcome = PcCollider::Outcome::Opposed;
        } else if (contains(cyclicTails[middle], tail) ||
                   !cycleThrough(pattern.arrows, {tail, middle}).empty()) {
          cyclicTails[middle] = unionOf(cyclicTails[middle], {tail});
          collider.outcome = PcCollider::Outcome::Cyclic;
        } else {
          continue;
        }
        collider.obstacle = {tail, middle};
        break;
      }
      const bool drawn = collider.outcome == PcCollider::Outcome::Drawn;
      if (drawn) drawVStructure(pattern, collider.shape);
      trace_.conflicts += drawn ? 0 : 1;
      if ((drawn && adds) || trace_.colliders.size() < kMostTracedColliders)
        trace_.colliders.push_back(collider);
      co_await effort_.spend(20 * static_cast<std::size_t>(pattern.size()));
    }
  }
}

Task PcSearch::run(int size) {
  trace_.skeleton = completeGraph(size);
  for (int setSize = 0; !trace_.capped && hasSetsOfSize(trace_.skeleton, setSize); ++setSize) {
    co_await runRound(setSize);
  }
  trace_.tests.resize(trace_.testCount <= kMostTracedTests ? trace_.testCount : 0);

  trace_.pattern = undirectedPattern(trace_.skeleton);
  co_await drawColliders();
  while (std::optional<Orientation> next = nextOrientation(trace_.pattern)) {
    trace_.pattern.orient(next->edge);
    trace_.orientations.push_back(std::move(*next));
    co_await effort_.spend(trace_.survivors.size() * size);
  }
  progress_ = 1;
}

PcTrace runPc(const Dataset& data, PcOptions options) {
  PcSearch search(data, options);
  return finishedTrace(search);
}

PcTrace runPc(const Dag& truth, PcOptions options) {
  PcSearch search(truth, setOf(std::vector<bool>(truth.size(), true)), options);
  return finishedTrace(search);
}

UndirectedGraph completeGraph(int size) {
  UndirectedGraph graph(size);
  for (NodeId a = 0; a < size; ++a) {
    for (NodeId b = a + 1; b < size; ++b) graph.addEdge(a, b);
  }
  return graph;
}

void drawVStructure(Pattern& pattern, VStructure shape) {
  for (const NodeId tail : {shape.left, shape.right}) {
    if (pattern.lines.adjacent(tail, shape.child)) pattern.orient({tail, shape.child});
  }
}

}  // namespace bayesball
