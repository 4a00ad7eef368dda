#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "core/graph/equivalence.h"
#include "core/learning/chow_liu.h"
#include "core/learning/counts.h"
#include "core/learning/family_fits.h"
#include "core/learning/hill_climbing.h"
#include "core/learning/scores.h"

namespace bayesball {
namespace {

void addSearchedColumn(Dataset& data, int states, std::vector<std::uint8_t> cells) {
  data.rowCount = cells.size();
  Variable variable;
  variable.states.resize(states);
  data.columns.push_back(dataColumn(variable, std::move(cells)));
}

struct TangledRecipe {
  std::vector<int> states;
  std::size_t rows = 0;
  bool isWeighted = false;
  double missing = 0;
};

/// Each column mostly follows the larger of two earlier ones. The columns are then shuffled.
Dataset tangledRows(const TangledRecipe& recipe, Random& random) {
  Dataset data;
  for (const int states : recipe.states) {
    const NodeId first = random.below(std::max(1, data.size()));
    const NodeId second = random.below(std::max(1, data.size()));
    std::vector<std::uint8_t> cells(recipe.rows);
    for (std::size_t row = 0; row < recipe.rows; ++row) {
      const bool follows = data.size() > 0 && random.uniform() < 0.75;
      cells[row] =
          (follows ? std::max(data.at(row, first), data.at(row, second)) : random.below(states)) % states;
      if (random.uniform() < recipe.missing) cells[row] = kMissingCell;
    }
    addSearchedColumn(data, states, cells);
  }
  random.shuffle(data.columns);
  for (std::size_t row = 0; recipe.isWeighted && row < recipe.rows; ++row)
    data.weights.push_back(0.7 * random.below(5));
  return data;
}

/// The scores from their definitions, a row at a time.
class ScoreOracle {
 public:
  explicit ScoreOracle(const Dataset& data) : data_(data) {
    for (std::size_t row = 0; row < data.rowCount; ++row) {
      bool hasGap = false;
      for (NodeId column = 0; column < data.size(); ++column) hasGap |= data.at(row, column) == kMissingCell;
      if (hasGap || data.weight(row) == 0) continue;
      rows_.push_back(row);
      cases_ += data.weight(row);
    }
  }

  double cases() const { return cases_; }

  /// Σ ln P(row's state | row's parents). For a few parents only.
  double fit(NodeId node, NodeSet parents) {
    std::ranges::sort(parents);
    const auto [known, isNew] = fits_.try_emplace({node, parents});
    if (!isNew) return known->second;
    std::map<std::uint64_t, double> given;
    std::map<std::uint64_t, double> both;
    for (const std::size_t row : rows_) {
      given[key(row, parents)] += data_.weight(row);
      both[256 * key(row, parents) + data_.at(row, node)] += data_.weight(row);
    }
    for (const auto& [cell, count] : both) known->second += count * std::log(count / given[cell / 256]);
    return known->second;
  }

  Score score(const Dag& dag) {
    Score sum;
    for (NodeId node = 0; node < dag.size(); ++node) {
      double parameters = data_.stateCount(node) - 1;
      for (const NodeId parent : dag.parents(node)) parameters *= data_.stateCount(parent);
      sum.parameters += parameters;
      sum.logLikelihood += fit(node, dag.parents(node));
    }
    sum.bic = sum.logLikelihood - sum.parameters / 2 * std::log(cases_);
    return sum;
  }

  /// Predicts each row from the rows before it. For rows without weights.
  double bdeu(NodeId node, const NodeSet& parents, double sampleSize) const {
    double prior = sampleSize;
    for (const NodeId parent : parents) prior /= data_.stateCount(parent);
    std::map<std::uint64_t, int> given;
    std::map<std::uint64_t, int> both;
    double sum = 0;
    for (const std::size_t row : rows_) {
      const int alike = both[256 * key(row, parents) + data_.at(row, node)]++;
      const int all = given[key(row, parents)]++;
      sum += std::log((alike + prior / data_.stateCount(node)) / (all + prior));
    }
    return sum;
  }

  /// The gains in BIC of the moves that would be listed, best first.
  std::vector<double> gains(const Dag& dag) {
    const double before = score(dag).bic;
    std::vector<double> all;
    const auto offer = [&](const Dag& after) {
      if (findCycle(after).empty()) all.push_back(score(after).bic - before);
    };
    for (NodeId from = 0; from < dag.size(); ++from) {
      for (NodeId to = 0; to < dag.size(); ++to) {
        if (from == to || dag.hasEdge(to, from)) continue;
        Dag after = dag;
        if (dag.hasEdge(from, to)) {
          after.removeEdge(from, to);
          offer(after);
          after.addEdge(to, from);
          if (!isCovered(dag, {from, to})) offer(after);
        } else {
          after.addEdge(from, to);
          if (from < to || !isCovered(after, {from, to})) offer(after);
        }
      }
    }
    std::ranges::sort(all);
    std::ranges::reverse(all);
    return all;
  }

 private:
  std::uint64_t key(std::size_t row, const NodeSet& columns) const {
    std::uint64_t packed = 0;
    for (const NodeId column : columns) packed = 256 * packed + data_.at(row, column);
    return packed;
  }

  const Dataset& data_;
  std::vector<std::size_t> rows_;
  double cases_ = 0;
  std::map<std::pair<NodeId, NodeSet>, double> fits_;
};

void expectSameScore(const Score& actual, const Score& expected) {
  EXPECT_NEAR(actual.logLikelihood, expected.logLikelihood, 1e-7);
  EXPECT_EQ(actual.parameters, expected.parameters);
  EXPECT_NEAR(actual.bic, expected.bic, 1e-7 + 1e-14 * std::abs(expected.bic));
}

void finishCounting(Task task) {
  while (!task.resume()) {
  }
}

TEST(Counts, AgreeWithARowAtATimeInAnyRanges) {
  Random random(1);
  for (const bool isWeighted : {false, true}) {
    const Dataset data = tangledRows({{2, 255, 3, 1, 7}, 2503, isWeighted, 0.05}, random);
    for (const NodeSet& columns :
         std::vector<NodeSet>{{}, {0}, {1}, {2, 0}, {4, 3}, {1, 2, 4}, {3, 1, 0, 4, 2}}) {
      std::vector<double> expected(static_cast<std::size_t>(combinationsOf(data, columns)));
      for (std::size_t row = 0; row < data.rowCount; ++row) {
        std::size_t cell = 0;
        bool hasGap = false;
        for (const NodeId column : columns) {
          hasGap |= data.at(row, column) == kMissingCell;
          cell = cell * data.stateCount(column) + data.at(row, column);
        }
        if (!hasGap) expected[cell] += data.weight(row);
      }
      EXPECT_EQ(countRows(data, columns), expected);
      std::vector<double> counts(expected.size());
      addRowCounts(data, columns, 0, 1101, counts);
      addRowCounts(data, columns, 1101, 1101, counts);
      addRowCounts(data, columns, 1101, data.rowCount, counts);
      EXPECT_EQ(counts, expected);
      Effort effort;
      finishCounting(countRowsInSlices(data, columns, counts, effort));
      EXPECT_EQ(counts, expected);
    }
  }
}

TEST(Scores, OfFourRowsByHand) {
  Dataset data;
  addSearchedColumn(data, 2, {0, 0, 1, 1, kMissingCell});
  addSearchedColumn(data, 2, {0, 1, 1, 1, 0});
  // P(a) is 1/2 four times, and P(b | a) is 1/2, 1/2, 1 and 1.
  expectSameScore(graphScore(data, Dag(2, {{0, 1}})), {-std::log(64), 3, -std::log(64) - 1.5 * std::log(4)});
  // With one imagined case in each of the four cells, the rows have the chances 1/4, 1/5, 1/6 and 2/7.
  EXPECT_NEAR(graphBdeu(data, Dag(2, {{0, 1}}), 4), -std::log(420), 1e-12);
  EXPECT_NEAR(graphBdeu(data, Dag(2, {{1, 0}}), 4), -std::log(420), 1e-12);
}

TEST(Scores, FollowTheirDefinitionsInSmallAndHugeFamilies) {
  Random random(2);
  const Dag dag(6, {{0, 1}, {0, 2}, {1, 2}, {4, 3}, {3, 5}, {1, 5}, {0, 5}, {4, 5}, {2, 5}});
  for (const std::vector<int>& states : {std::vector{2, 3, 1, 2, 4, 3}, {3, 255, 200, 2, 255, 90}}) {
    for (const bool isWeighted : {false, true}) {
      const Dataset data = tangledRows({states, 200, isWeighted, 0.02}, random);
      ScoreOracle oracle(data);
      expectSameScore(graphScore(data, dag), oracle.score(dag));
      for (NodeId node = 0; !isWeighted && node < dag.size(); ++node)
        EXPECT_NEAR(familyBdeu(data, node, dag.parents(node), 3), oracle.bdeu(node, dag.parents(node), 3),
                    1e-8);
    }
  }
}

TEST(Scores, TakeAWeightAsSoManyRows) {
  Random random(3);
  Dataset data = tangledRows({{2, 3, 2}, 4}, random);
  const Dataset repeated = selectRows(data, {0, 0, 0, 2, 3, 3});
  data.weights = {3, 0, 1, 2};
  const Dag dag(3, {{0, 2}, {1, 2}});
  expectSameScore(graphScore(data, dag), graphScore(repeated, dag));
  EXPECT_NEAR(graphBdeu(data, dag), graphBdeu(repeated, dag), 1e-12);
}

// Past a block and a full tally; past 128 indicators; and with too many states for indicators.
TEST(FamilyFits, GiveEveryFamilyWithOneParentMoreOrLess) {
  Random random(4);
  for (const TangledRecipe& recipe : std::vector<TangledRecipe>{{{2, 3, 1, 2, 2}, 2300},
                                                                {{2, 3, 4, 2, 2}, 1100, true, 0.01},
                                                                {{30, 31, 32, 33, 20}, 150},
                                                                {{2, 255, 255, 3, 40}, 150, true}}) {
    const Dataset data = tangledRows(recipe, random);
    ScoreOracle oracle(data);
    FamilyFitter fitter;
    Effort effort;
    finishCounting(fitter.read(data, effort));
    for (const NodeSet& parents : std::vector<NodeSet>{{}, {3}, {0, 4}}) {
      std::vector<double> fits;
      finishCounting(fitter.fit(2, parents, fits, effort));
      for (NodeId other = 0; other < data.size(); ++other) {
        const NodeSet changed = other == 2 ? parents : toggled(parents, other);
        if (changed.size() > parents.size() && combinationsOf(data, toggled(changed, 2)) > kMostClimbCells) {
          EXPECT_EQ(fits[other], -INFINITY);
        } else {
          EXPECT_NEAR(fits[other], oracle.fit(2, changed), 1e-7);
        }
      }
    }
  }
}

void expectGains(const std::vector<ClimbMove>& moves, const std::vector<double>& best, std::size_t first) {
  ASSERT_EQ(moves.size(), 3U);
  for (std::size_t i = 0; i < moves.size(); ++i) EXPECT_NEAR(moves[i].gain.bic, best[first + i], 1e-6);
}

TEST(HillClimbing, TakesTheBestMoveUntilNoEquivalentGraphHasOne) {
  std::map<EdgeChange, int> paid;
  int runsOfFreeMoves = 0;
  for (int seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Dataset data = tangledRows({{2, 2, 3, 2, 2}, 240, seed % 2 == 0, seed % 3 == 0 ? 0.01 : 0}, random);
    const Dag start = seed < 7 ? Dag(5) : Dag(5, {{4, 0}, {3, 0}, {0, 1}, {2, 1}});
    const Climb climb = hillClimb(data, {start, 3});
    ScoreOracle oracle(data);
    EXPECT_NEAR(climb.cases, oracle.cases(), 1e-9);
    expectSameScore(climb.startScore, oracle.score(start));

    Dag dag = start;
    bool wasFree = false;
    double bestBeforeRun = 0;
    for (const ClimbStep& step : climb.steps) {
      const std::vector<double> best = oracle.gains(dag);
      const Dag before = dag;
      applyMove(dag, step.move);
      expectSameScore(step.after, oracle.score(dag));
      EXPECT_EQ(step.isTie, step.move.change == EdgeChange::Add && isCovered(dag, step.move.edge));
      EXPECT_TRUE(!step.isTie || step.move.edge.from < step.move.edge.to);
      EXPECT_EQ(step.isFree, equivalent(before, dag));
      if (!step.isFree) {
        ++paid[step.move.change];
        EXPECT_NEAR(step.move.gain.bic, best[0], 1e-6);
        EXPECT_GT(step.move.gain.bic, std::exchange(bestBeforeRun, 0));
        expectGains(step.runnersUp, best, 1);
      } else if (!wasFree) {
        ++runsOfFreeMoves;
        bestBeforeRun = std::max(0.0, best[0]);
        expectGains(step.runnersUp, best, 0);
      }
      wasFree = step.isFree;
    }
    EXPECT_FALSE(wasFree);
    EXPECT_EQ(dag.edges(), climb.dag.edges());
    expectSameScore(climb.score, oracle.score(dag));
    expectGains(climb.unpaid, oracle.gains(dag), 0);
    for (const Dag& member : equivalenceClass(dag).members) EXPECT_LT(oracle.gains(member)[0], 1e-6);
    EXPECT_EQ(hillClimb(data, {start}).dag.edges(), dag.edges());
  }
  EXPECT_EQ(paid.size(), 3U);
  EXPECT_GT(runsOfFreeMoves, 2);
}

TEST(HillClimbing, FindsAColliderWhateverTheOrderOfTheColumns) {
  // c is a or b, where a and b are independent.
  const std::vector<std::vector<std::uint8_t>> columns{{0, 0, 1, 1}, {0, 1, 0, 1}, {0, 1, 1, 1}};
  NodeSet order{0, 1, 2};
  do {
    Dataset data{.weights = {420, 280, 180, 120}};
    for (const NodeId column : order) addSearchedColumn(data, 2, columns[column]);
    const Dag dag = hillClimb(data).dag;
    EXPECT_EQ(dag.edges().size(), 2U);
    EXPECT_EQ(dag.parents(static_cast<NodeId>(std::ranges::find(order, 2) - order.begin())).size(), 2U);
  } while (std::ranges::next_permutation(order).found);
}

TEST(Searches, TakeTablesWithNothingToLearn) {
  Dataset data;
  EXPECT_EQ(hillClimb(data).dag.size(), 0);
  EXPECT_EQ(chowLiu(data).dag.size(), 0);
  addSearchedColumn(data, 1, {0, 0});
  addSearchedColumn(data, 2, {0, 1});
  const Climb constant = hillClimb(data, {.runnersUp = 3});
  EXPECT_TRUE(constant.steps.empty() && constant.unpaid.empty());
  addSearchedColumn(data, 0, {kMissingCell, kMissingCell});
  const Climb gaps = hillClimb(data, {.runnersUp = 3});
  EXPECT_EQ(gaps.rows, 0U);
  EXPECT_TRUE(gaps.steps.empty());
  EXPECT_EQ(chowLiu(data).information[0][1], 0);
}

TEST(Searches, PauseOnManyRowsAndCanBeLeft) {
  Random random(5);
  const Dataset few = tangledRows({{2, 3, 4, 2, 3, 2}, 500}, random);
  std::vector<std::uint32_t> rows(120'000);
  for (std::size_t row = 0; row < rows.size(); ++row) rows[row] = row % few.rowCount;
  const Dataset data = selectRows(few, rows);
  EXPECT_FALSE(TreeFinder(data).work());
  EXPECT_FALSE(HillClimber(data).work());

  HillClimber climber(data);
  for (double before = 0; !climber.work(); before = climber.progress()) {
    EXPECT_GE(climber.progress(), before);
    EXPECT_LT(climber.progress(), 1);
  }
  EXPECT_EQ(climber.progress(), 1);
  const Climb& climb = climber.result();
  EXPECT_NEAR(climb.score.logLikelihood, 240 * ScoreOracle(few).score(climb.dag).logLikelihood, 1e-6);
}

TEST(ChowLiu, FindsTheLikeliestOfAllTrees) {
  for (int seed = 0; seed < 5; ++seed) {
    Random random(seed);
    const Dataset data = tangledRows({{2, 4, 3, 2, seed == 0 ? 255 : 2}, 120, seed % 2 == 1, 0.01}, random);
    const ChowLiuTree tree = chowLiu(data, seed);
    ScoreOracle oracle(data);
    expectSameScore(tree.score, oracle.score(tree.dag));
    EXPECT_TRUE(tree.dag.parents(seed).empty());
    EXPECT_EQ(tree.dag.edges().size(), 4U);

    // Every choice of a parent for each node but the first.
    double best = -INFINITY;
    for (int code = 0; code < 625; ++code) {
      const Dag other(5, {{code % 5, 1}, {code / 5 % 5, 2}, {code / 25 % 5, 3}, {code / 125, 4}});
      if (findCycle(other).empty()) best = std::max(best, oracle.score(other).logLikelihood);
    }
    EXPECT_NEAR(tree.score.logLikelihood, best, 1e-8);

    for (const auto& [pair, information, isTaken] : tree.steps) {
      EXPECT_NEAR(information * tree.cases, oracle.fit(pair.to, {pair.from}) - oracle.fit(pair.to, {}), 1e-8);
      EXPECT_EQ(isTaken, tree.dag.adjacent(pair.from, pair.to));
      const NodeSet path = pathInTree(tree.dag, pair);
      EXPECT_EQ((Edge{path.front(), path.back()}), pair);
      for (std::size_t i = 1; i < path.size(); ++i) {
        EXPECT_TRUE(tree.dag.adjacent(path[i - 1], path[i]));
        EXPECT_GE(tree.information[path[i - 1]][path[i]], information);
      }
    }
  }
}

TEST(ChowLiu, TakesEqualPairsInTheOrderOfTheColumns) {
  Dataset data{.weights = {0.1, 0.7, 1.3}};
  addSearchedColumn(data, 3, {0, 1, 2});
  addSearchedColumn(data, 3, {2, 0, 1});
  addSearchedColumn(data, 3, {1, 2, 0});
  addSearchedColumn(data, 2, {0, 0, 1});
  const ChowLiuTree tree = chowLiu(data);
  EXPECT_EQ(tree.dag.edges(), (std::vector<Edge>{{0, 1}, {0, 2}, {0, 3}}));
  ASSERT_EQ(tree.steps.size(), 4U);
  EXPECT_EQ(tree.steps[2].pair, (Edge{1, 2}));
  EXPECT_FALSE(tree.steps[2].isTaken);
}

}  // namespace
}  // namespace bayesball
