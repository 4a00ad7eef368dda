// The kernels, and the factor algebra that is made of them.
#include "core/model/kernels.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/model/factor_algebra.h"
#include "core/model/selection.h"
#include "tests/support/brute_force.h"
#include "tests/support/small_graphs.h"

namespace bayesball {
namespace {

using oracle::firstNodes;
using oracle::someOf;

/// The sum or the maximum of the field's product in each cell of `scope`, by visiting every joint state.
std::vector<double> byDefinition(Reduction reduction, const Network& field, const NodeSet& scope,
                                 const Evidence& fixed = {}) {
  if (reduction == Reduction::Sum) return oracle::mass(field, scope, fixed);
  std::vector<double> largest(static_cast<std::size_t>(cellCount(sizesOf(field, scope))));
  std::vector<int> states(field.size());
  do {
    if (std::ranges::any_of(fixed, [&](Finding f) { return states[f.variable] != f.state; })) continue;
    double& cell = largest[oracle::indexOf(field, scope, states)];
    cell = std::max(cell, oracle::weight(field, states));
  } while (oracle::advance(field, states));
  return largest;
}

/// Variables with these numbers of states, under one potential of whole numbers from 0 to 9.
Network fieldOf(const std::vector<int>& sizes, Random& random) {
  Network field;
  field.undirected = true;
  for (const int size : sizes) {
    Variable variable{.name = "v" + std::to_string(field.size())};
    for (int state = 0; state < size; ++state) variable.states.push_back(std::to_string(state));
    addVariable(field, variable);
  }
  Factor potential{firstNodes(field.size()), sizes,
                   std::vector<double>(static_cast<std::size_t>(cellCount(sizes)))};
  for (double& value : potential.values) value = random.below(10);
  field.potentials.push_back(std::make_shared<const Factor>(potential));
  return field;
}

/// The maxima of the field's product by one sweep over all its variables, in slices.
std::vector<double> sweptMaxima(const Network& field, const NodeSet& scope, bool logarithms) {
  const NodeSet all = firstNodes(field.size());
  const std::vector<int> sizes = sizesOf(field, all);
  Sweep sweep;
  sweep.begin(all, sizes, logarithms);
  std::vector<std::vector<double>> inputs(field.potentials.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    for (const double value : field.potentials[i]->values)
      inputs[i].push_back(logarithms ? std::log(value) : value);
    sweep.multiplyBy(inputs[i].data(), field.potentials[i]->scope);
  }
  std::vector<double> maxima(static_cast<std::size_t>(cellCount(sizesOf(field, scope))),
                             logarithms ? -HUGE_VAL : 0);
  sweep.reduceInto(Reduction::Max, maxima.data(), scope);
  while (!sweep.done()) sweep.run(1);
  return maxima;
}

void expectTheDefinitionForEveryLayout(Reduction reduction) {
  for (int seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const bool shuffled = seed % 2 == 0;
    Network field = oracle::randomVariables(random, 1 + (seed % 5), seed % 3 == 0 ? 7 : 4);
    if (seed % 7 == 0) field.variables[0].states.resize(1);
    field.undirected = true;
    std::vector<const Factor*> factors;
    for (int i = 0; i <= seed % 4; ++i) {
      Factor factor{i == seed % 4 ? firstNodes(field.size())
                                  : someOf(firstNodes(field.size()), random, shuffled)};
      factor.sizes = sizesOf(field, factor.scope);
      factor.values.resize(static_cast<std::size_t>(cellCount(factor.sizes)));
      // Whole numbers add exactly in any order. With few of them, most maxima would be ties.
      for (double& value : factor.values) value = random.below(reduction == Reduction::Sum ? 4 : 50);
      factors.push_back(field.potentials.emplace_back(std::make_shared<const Factor>(factor)).get());
    }
    NodeSet scope = someOf(firstNodes(field.size()), random, shuffled);
    Evidence fixed;
    if (seed % 3 == 1 && !scope.empty()) {
      fixed.push_back({scope.back(), field.stateCount(scope.back()) - 1});
      scope.pop_back();
    }
    EXPECT_EQ(reduceProduct(reduction, factors, scope, fixed),
              (Factor{scope, sizesOf(field, scope), byDefinition(reduction, field, scope, fixed)}));
  }
  EXPECT_EQ(reduceProduct(reduction, {}, {}).values, std::vector<double>{1});
}

TEST(Kernels, SumProductEqualsTheDefinitionForEveryLayout) {
  expectTheDefinitionForEveryLayout(Reduction::Sum);
}

TEST(Kernels, MaxProductEqualsTheDefinitionForEveryLayout) {
  expectTheDefinitionForEveryLayout(Reduction::Max);
}

// Runs of up to four cells are unrolled, and longer ones go by fours, a pair and an odd cell.
TEST(Kernels, TheMaximumIsFoundAtEveryPlaceInARunOfAnyLength) {
  Random random(1);
  for (const int length : {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 37, 1027}) {
    Network field = fieldOf({3, length}, random);
    const Factor level = *field.potentials[0];
    for (int peak = std::max(0, length - 11); peak < length; ++peak) {
      SCOPED_TRACE(testing::Message() << "length " << length << ", peak " << peak);
      Factor peaked = level;
      peaked.values[length + peak] = 100;
      field.potentials[0] = std::make_shared<const Factor>(peaked);
      for (const NodeSet& scope : {NodeSet{0}, NodeSet{1}, NodeSet()})
        EXPECT_EQ(sweptMaxima(field, scope, false), byDefinition(Reduction::Max, field, scope));
      const std::vector<const Factor*> factors{&peaked};
      EXPECT_EQ(reduceProduct(Reduction::Max, factors, {}, {{0, 1}}).values, std::vector<double>{100});
    }
  }
}

TEST(Kernels, ASweepInLogarithmsGivesTheLogarithmsOfTheMaxima) {
  Random random(2);
  for (const std::vector<int>& sizes : {std::vector{2, 3, 2}, std::vector{5, 1, 7}, std::vector{9, 8, 11}}) {
    Network field = fieldOf(sizes, random);
    Factor second{{0}, {sizes[0]}, {0}};  // Where it is 0, the logarithm is −∞.
    while (std::ssize(second.values) < sizes[0]) second.values.push_back(0.1 + random.uniform());
    field.potentials.push_back(std::make_shared<const Factor>(second));
    for (unsigned kept = 0; kept < 8; ++kept) {
      const NodeSet scope = oracle::membersOf(kept);
      const std::vector<double> expected = byDefinition(Reduction::Max, field, scope);
      const std::vector<double> logarithms = sweptMaxima(field, scope, true);
      for (std::size_t cell = 0; cell < expected.size(); ++cell)
        ASSERT_NEAR(std::exp(logarithms[cell]), expected[cell], 1e-13 * expected[cell])
            << kept << " " << cell;
    }
  }
}

TEST(Kernels, ASelectionReordersAxesAndSelectsZerosForNoState) {
  Factor factor{{0, 1, 2}, {3, 4, 5}, {}};
  for (int cell = 1; cell <= 60; ++cell) factor.values.push_back(cell);
  const std::vector<int> first{0, 2, Selection::kNoState};
  const std::vector<int> second{0, 1, 2, 3};
  const std::vector<int> third{1, 3, 4, Selection::kNoState};
  Selection selection;
  selection.begin(factor);
  selection.keep(0, first);
  selection.keep(2, third);
  selection.keep(1, second);
  std::vector<double> copy(48);
  selection.copyTo(copy.data());
  std::vector<double> expected;
  for (const int a : first) {
    for (const int c : third)
      for (const int b : second) expected.push_back(a < 0 || c < 0 ? 0 : (20 * a) + (5 * b) + c + 1);
  }
  EXPECT_EQ(copy, expected);
}

TEST(Kernels, RangeIgnoresZerosAndDivisionKeepsThem) {
  std::vector<double> values{0, 3, 0.5, 0, 8};
  const Range range = widened({}, values);
  EXPECT_EQ(range.least, 0.5);
  EXPECT_EQ(range.largest, 8);
  const std::vector<double> divisors{0, 3, 2, 1, 4};
  divideCells(values, divisors.data(), 2);
  EXPECT_EQ(values, (std::vector<double>{0, 2, 0.5, 0, 4}));
}

TEST(FactorAlgebra, WorksOnASmallTable) {
  const Factor a{{3, 1}, {2, 3}, {1, 2, 3, 4, 5, 6}};
  const Factor b{{0, 3}, {2, 2}, {1, 10, 100, 1000}};
  EXPECT_EQ(sumOut(a, {3}), (Factor{{1}, {3}, {5, 7, 9}}));
  EXPECT_EQ(restrict(a, {{1, 2}, {7, 0}}), (Factor{{3}, {2}, {3, 6}}));
  EXPECT_EQ(reorder(a, {1, 3}).values, (std::vector<double>{1, 4, 2, 5, 3, 6}));
  EXPECT_EQ(multiply(a, b),
            (Factor{{3, 1, 0}, {2, 3, 2}, {1, 100, 2, 200, 3, 300, 40, 4000, 50, 5000, 60, 6000}}));
  EXPECT_EQ(normalise({{0}, {2}, {1, 3}}).values, (std::vector{0.25, 0.75}));
  EXPECT_EQ(agreeingCells(a, b), (std::vector<std::size_t>{0, 0, 0, 1, 1, 1}));
}

TEST(FactorAlgebra, MaximisesOutOfASmallTable) {
  const Factor a{{3, 1}, {2, 3}, {1, 5, 3, 4, 2, 6}};
  EXPECT_EQ(eliminate(Reduction::Max, a, {3}), (Factor{{1}, {3}, {4, 5, 6}}));
  EXPECT_EQ(eliminate(Reduction::Max, a, {1, 7}), (Factor{{3}, {2}, {5, 6}}));
  EXPECT_EQ(eliminate(Reduction::Max, a, {1, 3}), (Factor{{}, {}, {6}}));
  EXPECT_EQ(eliminate(Reduction::Max, a, {}), a);
}

TEST(FactorAlgebra, MaximisingAtAFindingEqualsTheDefinition) {
  Random random(3);
  for (int length = 1; length <= 12; ++length) {
    const Network field = fieldOf({2, 3, length, 2}, random);
    const Evidence finding{{3, random.below(2)}};
    const Factor observed = restrict(*field.potentials[0], finding);
    for (unsigned kept = 0; kept < 8; ++kept) {
      const NodeSet scope = oracle::membersOf(kept);
      EXPECT_EQ(eliminate(Reduction::Max, observed, oracle::membersOf(7U & ~kept)),
                (Factor{scope, sizesOf(field, scope), byDefinition(Reduction::Max, field, scope, finding)}))
          << length << " " << kept;
    }
  }
}

}  // namespace
}  // namespace bayesball
