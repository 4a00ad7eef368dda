#pragma once

#include "core/graph/dag.h"
#include "core/model/dataset.h"

// How well a graph suits the data. Each score is a sum over the families, and is the same for equivalent
// graphs. Logarithms are natural, a weight counts as so many cases, and a higher score is better.
//
// Scores compare only on the same cases, so these functions pass over every row that misses a cell in any
// column. To score often, take `completeRows` first. A family may be of any size: only the combinations that
// occur are counted, in time and memory linear in the rows.
namespace bayesball {

struct Score {
  double logLikelihood = 0;  ///< With the best tables: Σ N(x, parents) ln (N(x, parents) / N(parents)).
  double parameters = 0;     ///< d: one less than the states, for each combination of the parents' states.
  double bic = 0;            ///< ln L − (d / 2) ln N.

  Score& operator+=(const Score& other) {
    logLikelihood += other.logLikelihood;
    parameters += other.parameters;
    bic += other.bic;
    return *this;
  }
};

/// What BIC charges for one parameter: (ln N) / 2, and nothing if the weights sum to less than 1.
double parameterPrice(double cases);
double familyParameters(const Dataset& data, NodeId node, const NodeSet& parents);

Score familyScore(const Dataset& data, NodeId node, const NodeSet& parents);
Score graphScore(const Dataset& data, const Dag& dag);

/// ln P(data | graph), when each table has `sampleSize` imagined cases spread evenly over its entries
/// (Heckerman, Geiger and Chickering 1995). `sampleSize`, the equivalent sample size, is above 0.
double familyBdeu(const Dataset& data, NodeId node, const NodeSet& parents, double sampleSize = 1);
double graphBdeu(const Dataset& data, const Dag& dag, double sampleSize = 1);

}  // namespace bayesball
