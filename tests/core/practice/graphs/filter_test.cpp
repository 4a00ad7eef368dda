#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "core/practice/generator.h"
#include "core/practice/worked_trace.h"
#include "tests/support/kind_checks.h"
#include "tests/support/models.h"
#include "tests/support/small_graphs.h"

namespace bayesball {
namespace {

using oracle::Graph;

/// The largest difference between the table and the product of its own conditionals along the graph.
double distanceFromFactorizing(const Graph& graph, const std::vector<double>& joint) {
  const auto marginal = [&](unsigned nodes, unsigned cell) {
    const unsigned places = (nodes & 1U) << 2 | (nodes & 2U) | nodes >> 2;
    double sum = 0;
    for (unsigned other = 0; other < 8; ++other) sum += ((other ^ cell) & places) == 0 ? joint[other] : 0;
    return sum;
  };
  double distance = 0;
  for (unsigned cell = 0; cell < 8; ++cell) {
    double product = 1;
    for (NodeId node = 0; node < 3; ++node)
      product *= marginal(graph.parents[node] | 1U << node, cell) / marginal(graph.parents[node], cell);
    distance = std::max(distance, std::abs(product - joint[cell]));
  }
  return distance;
}

bool isVerdict(const Exercise& exercise, const Answer& answer) {
  return answer.yes ==
         (distanceFromFactorizing(Graph(exercise.network->dag), exercise.question.joint) < 1e-12);
}

constexpr TestedKind kFilter{
    .id = "filter", .isRight = isVerdict, .disturb = flipVerdict, .keepsOwnGraph = false};
INSTANTIATE_TEST_SUITE_P(FilterKind, EachKind, testing::Values(kFilter));

TEST(FilterKind, GradesAnswersOnBishopsTable) {
  const auto posed = [](const char* edges,
                        std::vector<double> joint = {.192, .144, .048, .216, .192, .064, .048, .096}) {
    Posed filter("filter", model(std::string("a, b, c {0, 1}; ") + edges));
    filter.exercise.question.joint = std::move(joint);
    return filter;
  };
  EXPECT_EQ(posed("a -> c -> b")("yes"), "right");
  EXPECT_EQ(posed("a -> c -> b")("no"), "wrong-condition");
  EXPECT_EQ(posed("a -> c <- b")("yes"), "wrong-condition");
  EXPECT_TRUE(posed("a -> c <- b").feedback("yes").contains("does have a ⫫ b | c, but"));
  EXPECT_TRUE(posed("a -> c -> b").feedback("no").contains("does not have a ⫫ b, but"));
  EXPECT_EQ(posed("a -> b -> c", std::vector(8, 0.125))("no"), "connected-means-dependent");
  EXPECT_EQ(posed("a -> b -> c", {.1, .1, .2, .1, .1, .1, .1, .2})("yes"), "one-condition");
}

TEST(FilterKind, ShowMeKeepsToTheProblemsOwnTableAndGraph) {
  const auto trace = orAbort(openTrace(*openProblem(orAbort(makeExercise({"filter"})), Language::English)));
  ASSERT_EQ(trace->stepCount(), 4);
  EXPECT_TRUE(plainText(trace->scene(1, {}).sentence).starts_with("The first sieve"));
  EXPECT_TRUE(plainText(trace->scene(2, {}).sentence).starts_with("The second sieve"));
}

}  // namespace
}  // namespace bayesball
