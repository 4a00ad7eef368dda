#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <span>
#include <vector>

#include "core/inference/engine/forest.h"
#include "core/inference/engine/relevance.h"
#include "core/inference/engine/task.h"
#include "core/model/kernels.h"
#include "core/model/selection.h"

// Sum-product message passing on junction trees, with Hugin's division on the way back (Jensen, Lauritzen and
// Olesen 1990; Koller and Friedman 2009, section 10.3). Each direction is at most one pass over the cells of
// each clique, with an operation a cell for each of its neighbours. Only messages and tables are stored,
// never a clique.
namespace bayesball {

/// A positive number that may be too small or too large for a double: mantissa × 2^exponent. Or zero.
struct Mass {
  double mantissa = 1;
  double exponent = 0;
};
double logarithmOf(Mass mass);

/// The messages of a forest. They are collected toward the roots, which gives the mass of the evidence; then
/// each clique's posterior, ∏ messages from below × P(separator | evidence) / its own message, is summed onto
/// its children's separators. A message is worked out again only if something below it has changed.
///
/// Messages are rescaled by powers of two, which is exact. Where one of them spans so wide a range that a
/// product could still underflow, everything is done again in logarithms. So a zero is always a true zero.
class Propagation {
 public:
  /// Takes the memory for `forest`, which must stay alive and unchanged. False if there is not enough.
  bool attach(const Forest& forest);
  void detach();
  /// Notes which tables the question and `replaced`, by factor, have changed. `conditional` says that the
  /// factors are a Bayesian network's, so that each sums to one over its own variable.
  void update(const Relevance& relevance, std::span<const SharedFactor> factors,
              const std::vector<bool>& replaced, bool conditional);

  Task collect(Effort& effort);
  Mass mass() const;
  /// Only if the mass is not zero.
  Task distribute(Effort& effort);
  /// For a variable that the forest answers for, or that has one possible state. Writes no zeros.
  void readPosterior(NodeId node, std::span<double> probabilities) const;

  /// After `collect`: the product of a clique's incoming messages along its variable's axis, up to a
  /// constant. The variables of its separator are at `places`, by node, along theirs.
  void weighStates(int clique, std::span<const int> places, std::vector<double>& weights) const;

  double cellsVisited() const { return cellsVisited_; }
  double progress() const;

 private:
  /// What is known of a message without working it out: it may be all ones, as below a barren node, or a
  /// conditional distribution of the variable `head`.
  static constexpr int kAllOnes = -2;
  static constexpr int kNoHead = -1;

  struct VertexState {
    double* message = nullptr;    ///< To its parent.
    double* fromAbove = nullptr;  ///< P(separator | evidence); for a clique, divided by its message.
    double least = 1;             ///< The message's least value other than zero.
    double logScale = 0;          ///< The message was divided by 2^this; in logarithms, by e^this.
    std::size_t cells = 0;
    int head = kNoHead;
    bool collected = false;    ///< `message` is up to date.
    bool distributed = false;  ///< Its posterior, and its children's `fromAbove`, are up to date.
  };
  struct Free {
    void operator()(double* memory) const { std::free(memory); }
  };

  std::span<const int> domainOf(NodeId node) const;
  void noteDomains(const Relevance& relevance);
  int headOf(int vertex) const;
  bool couldUnderflow(int vertex) const;
  void switchToLogarithms();
  void beginMessage(int vertex);
  void fillTable(int vertex);
  void beginSweep(int vertex, bool withMessages);
  std::size_t continueSweep(std::size_t work);
  double zero() const;
  void clear(std::span<double> values) const;
  void chooseScale(VertexState& state, Range range) const;
  void rescale(std::span<double> values, double logScale) const;
  bool needsDivision(int vertex) const;
  void divideByMessage(const VertexState& state, std::size_t from) const;

  const Forest* forest_ = nullptr;
  std::span<const SharedFactor> factors_;
  bool conditional_ = true;
  bool logarithms_ = false;
  std::unique_ptr<double, Free> memory_;
  std::vector<VertexState> states_;
  std::vector<int> starts_;   ///< By node: where its axis is in the next two.
  std::vector<int> domains_;  ///< The state at each place along an axis, or `Selection::kNoState`.
  std::vector<double> posteriors_;
  std::vector<bool> observed_;
  std::vector<bool> changed_;  ///< By node: its domain, or whether it is observed, since the last question.
  double cellsVisited_ = 0;
  double cellsInAll_ = 0;
  Selection selection_;
  Sweep sweep_;
};

}  // namespace bayesball
