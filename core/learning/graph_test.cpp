#include "core/learning/graph_test.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "core/model/separation.h"

namespace bayesball {

bool ImpliedTest::fails(double level) const { return std::exp(logAdjusted) <= level; }

std::vector<ImpliedTest> adjustByHolm(std::vector<IndependenceTest> tests) {
  std::vector<ImpliedTest> adjusted;
  for (const int index : orderByP(tests, true)) {
    const auto left = static_cast<double>(tests.size() - adjusted.size());
    double logAdjusted = std::min(tests[index].logP + std::log(left), 0.0);
    if (!adjusted.empty()) logAdjusted = std::max(logAdjusted, adjusted.back().logAdjusted);
    adjusted.push_back({std::move(tests[index]), logAdjusted});
  }
  return adjusted;
}

GraphTest::GraphTest(const Network& graph, const Dataset& data) : task_(run(graph, data)) {}

bool GraphTest::work() {
  effort_.startSlice();
  return task_.resume();
}

Task GraphTest::run(const Network& graph, const Dataset& data) {
  const NodeSet measured = ordinaryNodes(graph);
  // Finding a separator marries every two parents, and then searches the graph a few times.
  std::size_t effortOfSeparator = 0;
  for (NodeId node = 0; node < graph.size(); ++node) {
    const std::size_t degree = graph.dag.parents(node).size() + graph.links.neighbours(node).size();
    effortOfSeparator += 1000 + (100 * degree * degree);
  }
  std::vector<IndependenceTest> tests;
  for (const NodeId x : measured) {
    progress_ = 1 - std::pow(1 - (static_cast<double>(x) / graph.size()), 2);
    for (const NodeId y : measured) {
      if (x >= y || graph.dag.adjacent(x, y) || graph.links.adjacent(x, y)) continue;
      const SeparatorList separators = minimalSeparators(graph, {x}, {y}, 1);
      std::size_t spent = effortOfSeparator;
      if (separators.sets.empty()) {
        ++result_.inseparable;
      } else if (!isTestable(data, x, y, separators.sets.front())) {
        ++result_.untestable;
      } else {
        tests.push_back(testIndependence(data, x, y, separators.sets.front()));
        spent += effortOfTest(data, x, y, separators.sets.front());
      }
      co_await effort_.spend(spent);
    }
  }
  result_.tests = adjustByHolm(std::move(tests));
  progress_ = 1;
}

GraphTestResult testGraph(const Network& graph, const Dataset& data) {
  GraphTest tests(graph, data);
  while (!tests.work()) {
  }
  return tests.result();
}

}  // namespace bayesball
