#include "core/learning/learn.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/learning/sampled_data.h"
#include "tests/support/models.h"

namespace bayesball {
namespace {

/// A column for each string, named a, b, c and so on, with the states 0 and 1. "?" is a missing cell.
Dataset lettersTable(const std::vector<std::string>& columns, std::vector<double> weights = {}) {
  Dataset data{.rowCount = columns[0].size(), .weights = std::move(weights)};
  for (const std::string& column : columns) {
    std::vector<std::uint8_t> cells;
    for (const char cell : column) cells.push_back(cell == '?' ? kMissingCell : cell - '0');
    data.columns.push_back(
        dataColumn({std::string(1, static_cast<char>('a' + data.size())), {"0", "1"}}, std::move(cells)));
  }
  return data;
}

bool warnsOf(const Learned& learned, std::string_view key) {
  return std::ranges::count(learned.warnings, key, &Message::key) == 1;
}

TEST(Learn, FindsTheClassOfTheLatenessModel) {
  const Dataset data = orAbort(sampleData(example("lateness"), {.rows = 3000, .seed = 1}));
  for (const LearnMethod method : {LearnMethod::HillClimbing, LearnMethod::Pc}) {
    const Learned learned = orAbort(learn(data, {method}));
    EXPECT_EQ(learned.lines, (std::vector<Edge>{{0, 1}}));
    EXPECT_EQ(UndirectedGraph(4, learned.arrows), UndirectedGraph(4, {{1, 3}, {2, 3}}));
    EXPECT_EQ(learned.network.dag.parents(3).size(), 2U);
    EXPECT_EQ(learned.network.variables[3].label.korean, "지각");
    EXPECT_TRUE(learned.warnings.empty());
  }
  const Learned tree = orAbort(learn(data, {LearnMethod::ChowLiu}));
  EXPECT_TRUE(tree.arrows.empty());
  EXPECT_EQ(tree.lines, (std::vector<Edge>{{0, 1}, {1, 3}, {2, 3}}));
}

TEST(Learn, FitsTheTablesToWeightedRows) {
  const Learned learned = orAbort(learn(lettersTable({"0011", "0101"}, {45, 15, 10, 30})));
  ASSERT_TRUE(learned.network.dag.hasEdge(0, 1));
  EXPECT_DOUBLE_EQ(learned.network.tables[0]->values[0], 0.6);
  EXPECT_EQ(learned.network.tables[1]->values, (std::vector{0.75, 0.25, 0.25, 0.75}));
}

TEST(Learn, SearchesTheCompleteRowsAndFitsThemAll) {
  const Dataset data = lettersTable({"00111", "010??"}, {10, 10, 10, 10, 10});
  const Learned learned = orAbort(learn(data));
  ASSERT_TRUE(warnsOf(learned, "learn.complete-rows"));
  EXPECT_EQ(learned.warnings[0].arguments, (std::vector<std::string>{"3", "5", "b", "2"}));
  EXPECT_NEAR(learned.network.tables[0]->values[1], 0.6, 1e-9);
  EXPECT_TRUE(warnsOf(orAbort(learn(data, {LearnMethod::Pc})), "learn.rows-by-test"));
}

TEST(Learn, WarnsOfAPatternThatIsNoClass) {
  // A cycle of four with no chord: every way to direct it makes a cycle or a v-structure.
  std::vector<std::string> columns(4);
  std::vector<double> weights;
  for (unsigned row = 0; row < 16; ++row) {
    weights.push_back(20);
    for (unsigned i = 0; i < 4; ++i) {
      const unsigned bit = (row >> i) & 1U;
      columns[i] += bit == 1 ? '1' : '0';
      weights.back() *= bit == ((row >> ((i + 1) % 4)) & 1U) ? 3 : 1;
    }
  }
  const Learned learned = orAbort(learn(lettersTable(columns, weights), {LearnMethod::Pc}));
  EXPECT_EQ(learned.lines.size(), 4U);
  EXPECT_EQ(learned.network.dag.edges().size(), 4U);
  EXPECT_TRUE(warnsOf(learned, "learn.no-member"));
}

TEST(Learn, NamesWhatItCannotLearnFrom) {
  const auto why = [](const Dataset& data, const LearnOptions& options) {
    const Result<Learned> learned = learn(data, options);
    return learned ? "" : learned.error().message.key;
  };
  EXPECT_EQ(why({}, {}), "learn.empty");
  EXPECT_EQ(why(lettersTable({"0?", "?1"}), {}), "learn.no-complete-row");
  EXPECT_EQ(why(lettersTable({"0?", "?1"}), {LearnMethod::ChowLiu}), "learn.no-complete-row");
  EXPECT_EQ(why(lettersTable({"01", "0?"}, {0, 1}), {}), "learn.no-weight");
  EXPECT_EQ(why(lettersTable({"01"}), {LearnMethod::Pc, 1}), "learn.bad-level");
  EXPECT_EQ(why(lettersTable(std::vector<std::string>(kMostPcColumns + 1, "01")), {LearnMethod::Pc}),
            "learn.many-columns");
}

}  // namespace
}  // namespace bayesball
