#include <gtest/gtest.h>

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/formats/formats.h"
#include "core/practice/generator.h"
#include "tests/support/kind_checks.h"
#include "tests/support/models.h"
#include "tests/support/small_graphs.h"

namespace bayesball {
namespace {

using oracle::Graph;
using oracle::isEvery;
using oracle::setOfNodes;

bool isSeparationVerdict(const Exercise& exercise, const Answer& answer) {
  const Question& question = exercise.question;
  unsigned known = setOfNodes(question.given);
  for (NodeId node = 0; node < exercise.network->size(); ++node)
    known |= exercise.network->variables[node].isFixed() ? 1U << node : 0;
  return answer.yes == Graph(exercise.network->dag).separated(question.x[0], question.y[0], known);
}

bool isReach(const Exercise& exercise, const Answer& answer) {
  const Graph graph(exercise.network->dag);
  const Question& question = exercise.question;
  const unsigned given = setOfNodes(question.given);
  return isEvery(answer.nodes, graph.all & ~given & ~setOfNodes(question.x),
                 [&](NodeId y) { return !graph.separated(question.x[0], y, given); });
}

constexpr TestedKind kSeparation{.id = "separation", .isRight = isSeparationVerdict, .disturb = flipVerdict};
INSTANTIATE_TEST_SUITE_P(SeparationKind, EachKind, testing::Values(kSeparation));

constexpr TestedKind kFixedParameters{
    .id = "fixed-parameters", .isRight = isSeparationVerdict, .disturb = flipVerdict, .keepsOwnGraph = false};
INSTANTIATE_TEST_SUITE_P(FixedParametersKind, EachKind, testing::Values(kFixedParameters));

constexpr TestedKind kReach{.id = "reach", .isRight = isReach, .disturb = toggleNode};
INSTANTIATE_TEST_SUITE_P(ReachKind, EachKind, testing::Values(kReach));

constexpr const char* kTwoPoints = "fixed s\nw -> {a, b}\ns -> {a, b}";

TEST(FixedParametersKind, GradesAnswersWorkedByHand) {
  const Posed known("fixed-parameters", model(kTwoPoints), {{"x", "a"}, {"y", "b"}, {"given", "w"}});
  EXPECT_EQ(known("yes"), "right");
  EXPECT_EQ(known("no"), "parameter-passes");
  EXPECT_TRUE(known.feedback("no").contains("blocked at s: a fixed parameter"));
  EXPECT_EQ(Posed("fixed-parameters", model(kTwoPoints), {{"x", "a"}, {"y", "b"}})("yes"),
            "one-blocked-path");
}

TEST(FixedParametersKind, KeepsAnInstructorsParameterOrAddsOneAndCanBeWrittenOut) {
  const auto parameterOf = [](std::shared_ptr<const Network> own) {
    const Exercise exercise = exerciseOf("fixed-parameters", 1, 1, kGeneratorVersion, std::move(own));
    const Network read = model(orAbort(writeModel(*exercise.network, "bayesball")).text);
    const auto found = std::ranges::find(read.variables, kFixed, &Variable::type);
    return found == read.variables.end() ? "" : found->name;
  };
  EXPECT_EQ(parameterOf(nullptr), "θ");
  EXPECT_EQ(parameterOf(shared(model(kTwoPoints))), "s");
  EXPECT_EQ(parameterOf(shared(model("θ -> a -> b"))), "θ′");
}

TEST(SeparationKind, GradesAnswersWorkedByHand) {
  const auto given = [](const char* nodes) {
    return Posed("separation", model(kBishop), {{"x", "a"}, {"y", "b"}, {"given", nodes}});
  };
  EXPECT_EQ(given("c")("no"), "right");
  EXPECT_EQ(given("c")("yes"), "descendant-ignored");
  EXPECT_EQ(given("e")("yes"), "observed-blocks");
  EXPECT_EQ(given("")("no"), "collider-passes");
  EXPECT_EQ(given("c f")("yes"), "right");
  EXPECT_EQ(given("c f")("no"), "wrong");
  EXPECT_FALSE(given("c f").feedback("no").contains("mistake"));
  const Posed two("separation", model("x -> c <- p; c -> d; p -> d"),
                  {{"x", "x"}, {"y", "d"}, {"given", "c"}});
  EXPECT_EQ(two.graded("yes")->mistakes,
            (std::vector<std::string_view>{"observed-blocks", "one-blocked-path"}));
  EXPECT_EQ(Posed("separation", model(kBishop), {{"x", "a"}, {"y", "c"}})("yes"), "collider-of-node");
}

TEST(SeparationKind, TheFigureShowsWhereTheRuleFails) {
  const Posed posed("separation", model(kBishop), {{"x", "a"}, {"y", "b"}, {"given", "c"}});
  const Figure figure = posed.graded("yes")->figure;
  EXPECT_EQ(figure.nodes[posed.nodes("e")[0]].caption, "does not block");
  EXPECT_EQ(figure.edges.size(), 3U);
  EXPECT_TRUE(posed.feedback("yes").contains(
      "The path a → e ← f → b is open. e is head-to-head on it, but its descendant c is observed"));
}

TEST(SeparationKind, HarderSeparationsTurnOnADescendantOrASecondPath) {
  for (std::uint32_t seed = 0; seed < 100; ++seed) {
    const Exercise exercise =
        exerciseOf("separation", 2 + static_cast<int>(seed % 2), seed, seed < 50 ? 1 : 2);
    const auto problem = openProblem(exercise, Language::English);
    EXPECT_TRUE(routesBetween(problem->graph, exercise.question.x[0], exercise.question.y[0]).size() > 1 ||
                problem->exposes(kDescendantIgnored))
        << seed;
  }
}

TEST(ReachKind, GradesAnswersWorkedByHand) {
  const Posed reach("reach", model(kBishop), {{"x", "a"}, {"given", "c"}});
  EXPECT_EQ(reach("b e f"), "right");
  EXPECT_EQ(reach("a b c e f"), "right");
  EXPECT_EQ(reach("e"), "descendant-ignored");
  EXPECT_EQ(reach("e f"), "wrong");
}

}  // namespace
}  // namespace bayesball
