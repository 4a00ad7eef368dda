#include <gtest/gtest.h>

#include "tests/support/kind_checks.h"
#include "tests/support/models.h"
#include "tests/support/small_graphs.h"

namespace bayesball {
namespace {

using oracle::Graph;
using oracle::holds;
using oracle::isEvery;

bool isBlanket(const Exercise& exercise, const Answer& answer) {
  const Graph graph(exercise.network->dag);
  const NodeId node = exercise.question.node;
  const unsigned others = graph.all & ~(1U << node);
  return isEvery(answer.nodes, others,
                 [&](NodeId y) { return !graph.separated(node, y, others & ~(1U << y)); });
}

bool areNonDescendants(const Exercise& exercise, const Answer& answer) {
  const Graph graph(exercise.network->dag);
  const NodeId node = exercise.question.node;
  return isEvery(answer.nodes, graph.all & ~(1U << node),
                 [&](NodeId y) { return !holds(graph.ancestral(1U << y), node); });
}

bool isLocalStatement(const Exercise& exercise, const Answer& answer) {
  const Graph graph(exercise.network->dag);
  const NodeId node = exercise.question.node;
  const unsigned given = oracle::setOfNodes(answer.factors);
  return given == graph.parents[node] &&
         isEvery(answer.nodes, graph.all & ~given & ~(1U << node), [&](NodeId y) {
           return !holds(graph.ancestral(1U << y), node) && graph.separated(node, y, given);
         });
}

void toggleOnEitherSide(Answer& answer, const Dice& dice) {
  NodeSet& side = dice.random->below(2) == 0 ? answer.nodes : answer.factors;
  side = toggled(side, dice.node);
}

constexpr TestedKind kLocalMarkov{
    .id = "local-markov", .isRight = isLocalStatement, .disturb = toggleOnEitherSide};
INSTANTIATE_TEST_SUITE_P(LocalMarkovKind, EachKind, testing::Values(kLocalMarkov));

constexpr TestedKind kBlanket{.id = "blanket", .isRight = isBlanket, .disturb = toggleNode};
INSTANTIATE_TEST_SUITE_P(BlanketKind, EachKind, testing::Values(kBlanket));

constexpr TestedKind kNonDescendants{
    .id = "non-descendants", .isRight = areNonDescendants, .disturb = toggleNode};
INSTANTIATE_TEST_SUITE_P(NonDescendantsKind, EachKind, testing::Values(kNonDescendants));

TEST(BlanketKind, GradesAnswersWorkedByHand) {
  const Posed blanket("blanket", example("lateness"), {{"node", "X2"}});
  EXPECT_EQ(blanket("X1 X3 X4"), "right");
  EXPECT_EQ(blanket("X1 X4"), "blanket-neighbours");
  EXPECT_EQ(Posed("blanket", model("A -> B -> C"), {{"node", "A"}})("B C"), "blanket-descendants");
}

TEST(LocalMarkovKind, GradesAnswersWorkedByHand) {
  const Posed middle("local-markov", model("E; A -> B -> C -> D -> F"), {{"node", "C"}});
  EXPECT_EQ(middle("A E | B"), "right");
  EXPECT_EQ(middle("A B E | B"), "right");
  EXPECT_EQ(middle("A E F | B"), "non-children");
  EXPECT_EQ(middle("A | B"), "ancestors-only");
  EXPECT_EQ(middle("E | A B"), "all-ancestors");
  EXPECT_EQ(middle("A E | B D"), "given-neighbours");
  EXPECT_TRUE(middle.feedback("A E | ").contains("B is a parent of C, so it must be given."));
}

TEST(NonDescendantsKind, GradesAnswersWorkedByHand) {
  const Posed rest("non-descendants", example("lateness"), {{"node", "X1"}});
  EXPECT_EQ(rest("X3"), "right");
  EXPECT_EQ(rest("X3 X4"), "non-children");
  EXPECT_EQ(rest(""), "ancestors-only");
}

}  // namespace
}  // namespace bayesball
