#pragma once

#include <vector>

#include "core/practice/kit/problem.h"

namespace bayesball {

/// The wrong rule that a fixed parameter lets a path through, as an unobserved node would.
inline constexpr Mistake kParameterPasses{"parameter-passes"};

Mask fixedIn(const Network& network);

/// What the problems about d-separation share: the wrong rules, and speaking about paths.
class PathProblem : public Problem {
 public:
  using Problem::Problem;

  std::vector<Mistake> rules() const override;
  WorkedExample workedExample() const override;

 protected:
  NodeId start() const { return question.x[0]; }
  /// The graph with the question's own nodes marked, and `given` observed. Here and below, `given` includes
  /// the fixed parameters.
  Figure scenery(Mask given) const;
  /// A → B ← C
  Formula arrows(const Route& route) const;

  /// Whether the path is open, and why. If `focus` blocks it, that is the node named.
  Text verdictOn(const Route& route, Mask given, Mask focus = 0) const;
  /// Why `y` is, or is not, d-separated from the start. With a wrong `rule` that gives the other verdict, it
  /// shows the path and the node at which the rule fails.
  Remark whyConnected(NodeId y, Mask given, Mistake rule = kNoMistake) const;
  /// A paragraph for each path to `y`; nothing if there is just one, as the reason then says it all.
  std::vector<Block> pathByPath(NodeId y, Mask given) const;
  /// The hint that lists the paths to `y`.
  Text listOfPaths(NodeId y) const;
};

}  // namespace bayesball
