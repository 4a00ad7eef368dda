#pragma once

#include <vector>

namespace bayesball {

/// A number for each state.
using ByState = std::vector<double>;

struct MarkovChain {
  ByState prior;
  std::vector<ByState> transition;  ///< P(to | from) is `transition[from][to]`.

  int size() const { return static_cast<int>(prior.size()); }
};

/// One step on: P(x′) = ∑ₓ P(x′ | x) P(x).
ByState predict(const MarkovChain& chain, const ByState& belief);

/// States that all lead to one another, and to no other.
struct ClosedClass {
  std::vector<int> states;
  int period = 1;      ///< A return to a state always takes a multiple of so many steps.
  ByState stationary;  ///< The one solution of π = π T that is 0 outside the class.
  double share = 0;    ///< The probability that the chain ends up here, from its prior.
};

/// Every stationary distribution is a mixture of those of the closed classes, so there is just one if there
/// is one class. If every period is 1, the distribution tends to `average` as time goes on.
struct LongRun {
  std::vector<ClosedClass> classes;  ///< At least one.
  ByState average;  ///< The limit of the mean over time, from the prior. It is stationary, and always exists.
};

/// By state reduction (Grassmann, Taksar and Heyman 1985), which subtracts nothing, and so stays accurate on
/// a chain that mixes slowly. O(states³).
LongRun longRun(const MarkovChain& chain);

}  // namespace bayesball
