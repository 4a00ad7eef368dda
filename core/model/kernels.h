#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "core/model/factor.h"

// With selection.h, all stride arithmetic on tables, for the elimination that teaches and for the junction
// tree alike.
namespace bayesball {

/// How a variable is taken out of a product. Multiplication distributes over both, so one elimination serves
/// for marginals and for the most probable states (Aji and McEliece 2000). No value is negative, so 0 is
/// neutral.
enum class Reduction : std::uint8_t { Sum, Max };

/// Σ ∏ `factors`, or max ∏, with the variables of `fixed` held at their states and every other variable
/// outside `scope` taken out. The result has the variables of `scope` in that order; each must occur in some
/// factor and not in `fixed`. So this is multiplication, summing out, restriction and reordering. It costs
/// one step for each factor and each joint state of the variables that are not fixed: check the size first.
Factor reduceProduct(Reduction reduction, std::span<const Factor* const> factors, const NodeSet& scope,
                     const Evidence& fixed = {});

/// The largest of some values, and the least that is not zero.
struct Range {
  double least = std::numeric_limits<double>::infinity();
  double largest = 0;
};
Range widened(Range range, std::span<const double> values);
/// values ← values / divisors × scale, where 0/0 is 0.
void divideCells(std::span<double> values, const double* divisors, double scale);

/// One pass over the joint states of some variables, which multiplies the inputs and reduces the product into
/// each output. The product is never stored: it is formed a block at a time, within the processor's cache.
/// Axes that are contiguous in a table, or absent from it, merge into runs that SIMD can take.
class Sweep {
 public:
  /// `sizes` is by variable; it and `scope` must stay alive. With `logarithms`, every table holds the
  /// logarithms of its values, which is much slower.
  void begin(std::span<const NodeId> scope, std::span<const int> sizes, bool logarithms = false);
  /// A table's `scope` is part of the sweep's, in the same order.
  void multiplyBy(const double* values, std::span<const NodeId> scope);
  void reduceInto(Reduction reduction, double* values, std::span<const NodeId> scope);

  /// Goes on for about `work` operations, and returns how many cells it visited.
  std::size_t run(std::size_t work);
  std::size_t operationsPerCell() const;
  bool done() const { return done_; }

 private:
  /// Within a block, a table is a series of runs that each repeat one value or step through neighbours.
  struct Operand {
    const double* input = nullptr;
    double* output = nullptr;
    int base = 0;  ///< The offset of the current block.
    int run = 1;
    bool repeats = false;
    Reduction reduction = Reduction::Sum;  ///< Of an output.
    std::size_t strides = 0;               ///< Where its stride along each outer axis is in `integers_`,
    std::size_t offsets = 0;               ///< and the offset of each run.
  };

  void layOut(Operand& operand, std::span<const NodeId> scope);
  void runBlock();
  void runBlockOfLogarithms();
  void nextBlock();

  std::span<const NodeId> axes_;
  std::span<const int> sizes_;
  std::vector<int> states_;  ///< Of the outer axes, which choose the block; the others lie within it.
  int blockSize_ = 1;
  bool logarithms_ = false;
  bool done_ = true;
  std::vector<Operand> inputs_;
  std::vector<Operand> outputs_;
  std::vector<int> integers_;
  std::size_t integerCount_ = 0;
  std::vector<double> blocks_;  ///< Two halves: all ones, and the product.
};

}  // namespace bayesball
