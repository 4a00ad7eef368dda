#include "core/learning/independence_test.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>
#include <span>

#include "core/base/sort.h"
#include "core/learning/chi_squared.h"
#include "core/learning/counts.h"

namespace bayesball {
namespace {

/// With x and y last, the cells of a stratum lie together.
NodeSet columnsOfTest(NodeId x, NodeId y, NodeSet given) {
  given.push_back(x);
  given.push_back(y);
  return given;
}

/// Fills in the expected counts, the cases and the statistic, from a table that is `width` cells wide.
void weighStratum(std::span<const double> observed, std::size_t width, TestStratum& stratum) {
  std::vector<double>& expected = stratum.expected;
  expected.assign(observed.size(), 0);
  stratum.cases = 0;
  stratum.statistic = 0;
  // The first row holds the columns' totals until its own turn comes, last.
  for (std::size_t start = 0; start < observed.size(); start += width) {
    for (std::size_t column = 0; column < width; ++column) expected[column] += observed[start + column];
  }
  for (std::size_t column = 0; column < width; ++column) stratum.cases += expected[column];
  if (stratum.cases == 0) return;
  for (std::size_t end = observed.size(); end > 0; end -= width) {
    const std::span<const double> row = observed.subspan(end - width, width);
    double rowTotal = 0;
    for (const double count : row) rowTotal += count;
    for (std::size_t column = 0; column < width; ++column) {
      const double due = rowTotal / stratum.cases * expected[column];
      expected[end - width + column] = due;
      if (row[column] > 0 && due > 0) stratum.statistic += 2 * row[column] * std::log(row[column] / due);
    }
  }
  // Rounding can take an exact fit just below 0.
  stratum.statistic = std::max(stratum.statistic, 0.0);
}

/// Whether the cases lie in more than one row, and in more than one column.
bool bothVary(const TestStratum& stratum, std::size_t width) {
  // A cell expects something just if its row and its column have cases.
  const std::vector<double>& expected = stratum.expected;
  std::size_t first = 0;
  while (first < expected.size() && expected[first] == 0) ++first;
  for (std::size_t cell = first; cell < expected.size(); ++cell) {
    if (expected[cell] > 0 && cell / width != first / width && cell % width != first % width) return true;
  }
  return false;
}

}  // namespace

double IndependenceTest::p() const { return std::exp(logP); }

bool isTestable(const Dataset& data, NodeId x, NodeId y, const NodeSet& given) {
  return combinationsOf(data, given) * data.stateCount(x) * data.stateCount(y) <= kMostTestCells;
}

std::size_t effortOfTest(const Dataset& data, NodeId x, NodeId y, const NodeSet& given) {
  const auto cells = static_cast<std::size_t>(combinationsOf(data, columnsOfTest(x, y, given)));
  return 1000 + data.rowCount * (given.size() + 2) / 2 + 10 * cells;
}

IndependenceTest testIndependence(const Dataset& data, NodeId x, NodeId y, const NodeSet& given) {
  assert(isTestable(data, x, y, given));
  const std::vector<double> counts = countRows(data, columnsOfTest(x, y, given));
  const std::size_t width = data.stateCount(y);
  const std::size_t cells = data.stateCount(x) * width;
  IndependenceTest test{.x = x, .y = y, .given = given, .vacuous = true};
  std::size_t thinCells = 0;
  TestStratum stratum;
  for (std::size_t start = 0; start < counts.size(); start += cells) {
    weighStratum(std::span(counts).subspan(start, cells), width, stratum);
    test.statistic += stratum.statistic;
    test.cases += stratum.cases;
    test.vacuous = test.vacuous && !bothVary(stratum, width);
    test.freedom += (data.stateCount(x) - 1) * (data.stateCount(y) - 1);
    for (const double due : stratum.expected) thinCells += due < kLeastExpectedCount ? 1 : 0;
  }
  test.logP = logChiSquaredTail(test.statistic, test.freedom);
  test.thin = 5 * thinCells > counts.size();
  return test;
}

std::vector<int> orderByP(const std::vector<IndependenceTest>& tests, bool smallestFirst) {
  std::vector<int> order(tests.size());
  std::iota(order.begin(), order.end(), 0);
  heapSort(order, [&](int a, int b) {
    return tests[a].logP == tests[b].logP ? a < b : (tests[a].logP < tests[b].logP) == smallestFirst;
  });
  return order;
}

std::vector<TestStratum> strataOf(const Dataset& data, NodeId x, NodeId y, const NodeSet& given) {
  assert(isTestable(data, x, y, given));
  const std::vector<double> counts = countRows(data, columnsOfTest(x, y, given));
  const std::size_t width = data.stateCount(y);
  const std::size_t cells = data.stateCount(x) * width;
  std::vector<TestStratum> strata;
  TestStratum stratum{.states = std::vector<int>(given.size())};
  for (std::size_t start = 0; start < counts.size(); start += cells) {
    const std::span<const double> observed = std::span(counts).subspan(start, cells);
    weighStratum(observed, width, stratum);
    if (stratum.cases == 0) continue;
    stratum.observed.assign(observed.begin(), observed.end());
    int rest = static_cast<int>(start / cells);
    for (std::size_t i = given.size(); i-- > 0; rest /= data.stateCount(given[i])) {
      stratum.states[i] = rest % data.stateCount(given[i]);
    }
    strata.push_back(stratum);
  }
  return strata;
}

}  // namespace bayesball
