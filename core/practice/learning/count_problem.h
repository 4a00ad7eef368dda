#pragma once

#include <functional>
#include <vector>

#include "core/practice/kit/counted_rows.h"
#include "core/practice/sampling/sample_problem.h"

namespace bayesball {

/// A node with a parent, or `kNoNode`.
NodeId drawChild(const SmallGraph& graph, Random& random);
/// Sorted by their states, with a missing one last, as a table of counts is printed.
void sortRows(std::vector<CountedRow>& rows, const Network& network);

/// What the problems share that give a table of counts, and ask for one number.
class CountProblem : public SampleProblem {
 public:
  using SampleProblem::SampleProblem;

 protected:
  /// The data, with each row on the ground that `toneOf` gives it.
  Tables countsTable(const std::function<Tone(const CountedRow&)>& toneOf = {}) const;
  /// N(A = 1, B = 0), or N.
  Formula casesWith(const Evidence& findings) const;
  /// The graph with the family of the question lit.
  Figure familyFigure() const;
  /// The view `fit` on these data, at the family of `node`.
  WorkedExample fitting(NodeId node, Params asked) const;
};

}  // namespace bayesball
