#include "core/learning/sampled_data.h"

#include <gtest/gtest.h>

#include <cstddef>

#include "tests/support/models.h"

namespace bayesball {
namespace {

TEST(SampledData, HasTheModelsFrequencies) {
  const Dataset data = orAbort(sampleData(example("lateness"), {.rows = 5000, .seed = 1}));
  double late = 0;
  for (std::size_t row = 0; row < data.rowCount; ++row)
    late += data.variable(3).states[data.at(row, 3)] == "yes" ? 1 : 0;
  EXPECT_NEAR(late / 5000, 0.6448, 0.025);  // 3.7 standard errors.
}

TEST(SampledData, KeepsItsFirstRowsWhenItGrowsOrLosesCells) {
  const Network asia = example("asia");
  const Dataset whole = orAbort(sampleData(asia, {.rows = 400, .seed = 5}));
  const Dataset part = orAbort(sampleData(asia, {.rows = 200, .seed = 5, .missing = 0.25, .hidden = {0}}));
  ASSERT_EQ(part.size(), 7);
  double missing = 0;
  for (NodeId column = 0; column < part.size(); ++column) {
    missing += static_cast<double>(part.columns[column].missing);
    for (std::size_t row = 0; row < part.rowCount; ++row)
      EXPECT_TRUE(part.at(row, column) == kMissingCell || part.at(row, column) == whole.at(row, column + 1));
  }
  EXPECT_NEAR(missing / 1400, 0.25, 0.04);
  EXPECT_FALSE(sampleData(model("a {no, yes}; P(a = yes) = 0.5"), {.rows = 1, .hidden = {0}}));
}

}  // namespace
}  // namespace bayesball
