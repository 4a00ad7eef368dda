#pragma once

#include <vector>

#include "core/inference/engine/task.h"
#include "core/learning/indicator_rows.h"
#include "core/model/dataset.h"

namespace bayesball {

/// All that a search asks of the data: how well a family fits, as it is and with one parent more or less.
class FamilyFitter {
 public:
  /// Takes the complete rows of `data`. It comes before all else.
  Task read(const Dataset& data, Effort& effort);
  const Dataset& rows() const { return rows_; }

  /// Sets `fits[node]` to the family's log-likelihood, and `fits[x]` to what that becomes when x joins the
  /// parents, or leaves them. It is −∞ if by joining x would take the table past `kMostClimbCells`.
  Task fit(NodeId node, NodeSet parents, std::vector<double>& fits, Effort& effort);

 private:
  Task dropRowsWithGaps(Effort& effort);

  Dataset rows_;
  IndicatorRows indicators_;
};

}  // namespace bayesball
