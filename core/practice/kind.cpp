#include "core/practice/kind.h"

#include <string>
#include <vector>

#include "core/strings.h"

namespace bayesball {

std::span<const Kind> allKinds() {
  using enum AnswerForm;
  using enum Content;
  // A set that names no kinds takes these in this order, so the list is part of the generator's version.
  // clang-format off
  static constexpr Kind kKinds[] = {
      {"separation", YesNo, "x y given", Nothing, {4, 6, 7}, {0, 1, 2}, 12, poseSeparation, separationProblem},
      {"reach", Nodes, "x given", Nothing, {5, 6, 8}, {0, 1, 1}, 12, poseReach, reachProblem},
      {"ball", Sequence, "x y given", Nothing, {5, 6, 8}, {0, 1, 2}, 12, poseBall, ballProblem},
      {"separator", NodesOrNone, "x y hidden", Nothing, {4, 6, 7}, {0, 1, 2}, 12, poseSeparator, separatorProblem},
      {"minimal-separator", NodesOrNone, "x y hidden", Nothing, {5, 6, 7}, {1, 1, 2}, 12, poseSeparator, separatorProblem},
      {"smallest-separator", NodesOrNone, "x y hidden", Nothing, {5, 6, 7}, {1, 2, 3}, 12, poseSmallestSeparator, separatorProblem},
      {"blanket", Nodes, "node", Nothing, {5, 7, 9}, {0, 1, 2}, 12, poseBlanket, blanketProblem},
      {"non-descendants", Nodes, "node", Nothing, {5, 7, 9}, {0, 1, 2}, 12, poseNonDescendants, nonDescendantsProblem},
      {"factorization", Factors, "", Nothing, {3, 4, 6}, {0, 1, 2}, 8, poseFactorization, factorizationProblem},
      {"graph", Edges, "", Nothing, {3, 4, 6}, {0, 1, 2}, 8, poseFactorization, graphProblem},
      {"parameters", Number, "", States, {3, 4, 5}, {0, 1, 2}, 8, poseParameters, parametersProblem},
      {"elimination", Elimination, "node evidence event", Tables, {3, 4, 4}, {0, 0, 1}, 5, poseElimination, eliminationProblem},
      {"order", Sequence, "node evidence eliminate", UnseenTables, {6, 7, 8}, {0, 1, 2}, 9, poseOrder, orderProblem},
      {"marginal", Number, "event evidence", Tables, {3, 3, 4}, {0, 0, 1}, 5, poseMarginal, probabilityProblem},
      {"posterior", Number, "event evidence", Tables, {2, 3, 4}, {0, 0, 0}, 5, posePosterior, probabilityProblem},
      {"equivalence", YesNo, "edges", Nothing, {3, 5, 6}, {0, 1, 2}, 8, poseEquivalence, equivalenceProblem},
      {"filter", YesNo, "joint", TwoStates, {3, 3, 3}, {0, 0, 0}, 3, poseFilter, filterProblem},
  };
  // clang-format on
  return kKinds;
}

const Kind* findKind(std::string_view id) {
  const std::string wanted = lowered(trim(id));
  for (const Kind& kind : allKinds()) {
    if (kind.id == wanted) return &kind;
  }
  return nullptr;
}

std::unexpected<Error> unknownKind(std::string_view id) {
  const std::vector<std::string_view> ids = exerciseKinds();
  return fail(ErrorCode::InvalidQuestion, "practice.unknown-kind",
              {std::string(id), join({ids.begin(), ids.end()}, ", ")});
}

}  // namespace bayesball
