#pragma once

namespace bayesball {

/// ln P(χ² ≥ statistic). The logarithm still tells apart chances that are too small for a double. With no
/// degree of freedom there is nothing to test, and the chance is 1.
double logChiSquaredTail(double statistic, double freedom);

}  // namespace bayesball
