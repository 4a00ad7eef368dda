#include "core/model/kernels.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>
#include <utility>

namespace bayesball {
namespace {

constexpr int kBlockSize = 512;
constexpr int kSmallestBlock = 32;
constexpr std::size_t kCostOfLogarithms = 16;

/// A vector extension of GCC and Clang: SSE2, NEON or WebAssembly SIMD.
using Pair = double __attribute__((vector_size(16)));

Pair load(const double* values) {
  Pair pair;
  std::memcpy(&pair, values, sizeof pair);
  return pair;
}

void store(double* values, Pair pair) { std::memcpy(values, &pair, sizeof pair); }

/// The runs of one table in a block.
struct Runs {
  const int* offsets;
  int length;
  int blockSize;
};

/// `Length` is that of a run where it is short enough to unroll, and otherwise 0.
template <int Length, bool Repeats>
void multiplyRuns(const double* table, Runs runs, const double* from, double* to) {
  const int length = Length > 0 ? Length : runs.length;
  for (const double* end = to + runs.blockSize; to != end; to += length, from += length) {
    const double* run = table + *runs.offsets++;
    const double first = *run;
    const auto pairAt = [&](int i) { return Repeats ? Pair{first, first} : load(run + i); };
    int i = 0;
    for (; i + 4 <= length; i += 4) {
      store(to + i, load(from + i) * pairAt(i));
      store(to + i + 2, load(from + i + 2) * pairAt(i + 2));
    }
    if ((length & 2) != 0) store(to + i, load(from + i) * pairAt(i));
    if ((length & 1) != 0) to[length - 1] = from[length - 1] * (Repeats ? first : run[length - 1]);
  }
}

/// a + b, or the larger, of two numbers or two pairs.
template <Reduction How, class Value>
Value combine(Value a, Value b) {
  if constexpr (How == Reduction::Sum) return a + b;
  return a < b ? b : a;
}

template <Reduction How, int Length, bool Repeats>
void reduceRuns(double* table, Runs runs, const double* from) {
  const int length = Length > 0 ? Length : runs.length;
  for (const double* end = from + runs.blockSize; from != end; from += length) {
    double* run = table + *runs.offsets++;
    int i = 0;
    if constexpr (Repeats && Length > 0) {
      double total = from[0];
      for (i = 1; i < length; ++i) total = combine<How>(total, from[i]);
      *run = combine<How>(*run, total);
    } else if constexpr (Repeats) {
      Pair low = load(from);
      Pair high = load(from + 2);
      for (i = 4; i + 4 <= length; i += 4) {
        low = combine<How>(low, load(from + i));
        high = combine<How>(high, load(from + i + 2));
      }
      if ((length & 2) != 0) low = combine<How>(low, load(from + i));
      low = combine<How>(low, high);
      const double odd = (length & 1) != 0 ? from[length - 1] : 0;
      *run = combine<How>(*run, combine<How>(combine<How, double>(low[0], low[1]), odd));
    } else {
      const auto reducePair = [&](int at) { store(run + at, combine<How>(load(run + at), load(from + at))); };
      for (; i + 4 <= length; i += 4) {
        reducePair(i);
        reducePair(i + 2);
      }
      if ((length & 2) != 0) reducePair(i);
      if ((length & 1) != 0) run[length - 1] = combine<How>(run[length - 1], from[length - 1]);
    }
  }
}

template <bool Repeats>
void multiply(const double* table, Runs runs, const double* from, double* to) {
  if (runs.length == 1) return multiplyRuns<1, true>(table, runs, from, to);
  if (runs.length == 2) return multiplyRuns<2, Repeats>(table, runs, from, to);
  if (runs.length == 3) return multiplyRuns<3, Repeats>(table, runs, from, to);
  if (runs.length == 4) return multiplyRuns<4, Repeats>(table, runs, from, to);
  multiplyRuns<0, Repeats>(table, runs, from, to);
}

template <Reduction How, bool Repeats>
void reduce(double* table, Runs runs, const double* from) {
  if (runs.length == 1) return reduceRuns<How, 1, true>(table, runs, from);
  if (runs.length == 2) return reduceRuns<How, 2, Repeats>(table, runs, from);
  if (runs.length == 3) return reduceRuns<How, 3, Repeats>(table, runs, from);
  if (runs.length == 4) return reduceRuns<How, 4, Repeats>(table, runs, from);
  reduceRuns<How, 0, Repeats>(table, runs, from);
}

template <Reduction How>
void reduce(double* table, Runs runs, bool repeats, const double* from) {
  repeats ? reduce<How, true>(table, runs, from) : reduce<How, false>(table, runs, from);
}

/// ln(eᵃ + eᵇ)
double addLogarithms(double a, double b) {
  if (a < b) std::swap(a, b);
  return std::isinf(b) ? a : a + std::log1p(std::exp(b - a));
}

int offsetAfter(int offset, int more) { return (offset | more) < 0 ? -1 : offset + more; }

/// The factor at the states of `fixed`, as a sweep over `axes` takes it: its variables are replaced by their
/// places there, and sorted.
Factor aligned(const Factor& factor, const NodeSet& axes, const std::vector<int>& sizes,
               const Evidence& fixed) {
  Factor part;
  Selection selection;
  selection.begin(factor);
  for (const NodeId variable : factor.scope) {
    const auto finding = std::ranges::find(fixed, variable, &Finding::variable);
    if (finding != fixed.end()) selection.keep(variable, {&finding->state, 1});
  }
  for (int axis = 0; std::cmp_less(axis, axes.size()); ++axis) {
    if (!contains(factor.scope, axes[axis])) continue;
    std::vector<int> states(sizes[axis]);
    std::iota(states.begin(), states.end(), 0);
    selection.keep(axes[axis], states);
    part.scope.push_back(axis);
    part.sizes.push_back(sizes[axis]);
  }
  part.values.resize(static_cast<std::size_t>(cellCount(part.sizes)));
  selection.copyTo(part.values.data());
  return part;
}

}  // namespace

Factor reduceProduct(Reduction reduction, std::span<const Factor* const> factors, const NodeSet& scope,
                     const Evidence& fixed) {
  Factor result{scope, std::vector<int>(scope.size()), {}};
  NodeSet axes;  // The variables to take out come first, so that whole runs are reduced at once.
  std::vector<int> sizes;
  for (const Factor* factor : factors) {
    for (std::size_t axis = 0; axis < factor->scope.size(); ++axis) {
      const NodeId variable = factor->scope[axis];
      const auto kept = std::ranges::find(scope, variable);
      if (kept != scope.end()) {
        result.sizes[kept - scope.begin()] = factor->sizes[axis];
      } else if (!contains(axes, variable) && std::ranges::count(fixed, variable, &Finding::variable) == 0) {
        axes.push_back(variable);
        sizes.push_back(factor->sizes[axis]);
      }
    }
  }
  assert(cellCount(result.sizes) > 0 && "every variable of the result must occur in a factor");
  axes.insert(axes.end(), scope.begin(), scope.end());
  sizes.insert(sizes.end(), result.sizes.begin(), result.sizes.end());
  result.values.resize(static_cast<std::size_t>(cellCount(result.sizes)));

  NodeSet places(axes.size());
  std::iota(places.begin(), places.end(), 0);
  Sweep sweep;
  sweep.begin(places, sizes);
  std::vector<Factor> parts(factors.size());
  for (std::size_t i = 0; i < factors.size(); ++i) {
    parts[i] = aligned(*factors[i], axes, sizes, fixed);
    sweep.multiplyBy(parts[i].values.data(), parts[i].scope);
  }
  sweep.reduceInto(reduction, result.values.data(), std::span(places).last(scope.size()));
  while (!sweep.done()) sweep.run(std::numeric_limits<int>::max());
  return result;
}

Range widened(Range range, std::span<const double> values) {
  Pair least{range.least, range.least};
  Pair largest{range.largest, range.largest};
  const auto take = [&](Pair pair) {
    largest = largest < pair ? pair : largest;
    const Pair nonzero = pair > 0 ? pair : Pair{range.least, range.least};
    least = nonzero < least ? nonzero : least;
  };
  for (std::size_t i = 0; i + 2 <= values.size(); i += 2) take(load(&values[i]));
  if (values.size() % 2 != 0) take(Pair{values.back(), values.back()});
  return {std::min<double>(least[0], least[1]), std::max<double>(largest[0], largest[1])};
}

void divideCells(std::span<double> values, const double* divisors, double scale) {
  const auto quotient = [&](Pair pair, Pair by) { return pair / (by > 0 ? by : Pair{1, 1}) * scale; };
  std::size_t i = 0;
  for (; i + 2 <= values.size(); i += 2) store(&values[i], quotient(load(&values[i]), load(divisors + i)));
  if (i < values.size()) values[i] = quotient(Pair{values[i], 0}, Pair{divisors[i], 0})[0];
}

void Selection::begin(const Factor& factor) {
  factor_ = &factor;
  base_ = 0;
  rows_.assign(1, 0);
  last_.assign(1, 0);
}

void Selection::keep(NodeId variable, std::span<const int> states) {
  int stride = 1;
  for (std::size_t axis = factor_->scope.size() - 1; factor_->scope[axis] != variable; --axis)
    stride *= factor_->sizes[axis];
  if (states.size() == 1) {
    base_ = offsetAfter(base_, states[0] * stride);
    return;
  }
  // The last axis so far joins the rows. Going backwards lets them grow in place.
  const std::size_t count = rows_.size();
  const std::size_t length = last_.size();
  rows_.resize(count * length);
  for (std::size_t row = count; row-- > 0;) {
    const int offset = rows_[row];
    for (std::size_t i = 0; i < length; ++i) rows_[(row * length) + i] = offsetAfter(offset, last_[i]);
  }
  last_.resize(states.size());
  for (std::size_t i = 0; i < states.size(); ++i) last_[i] = states[i] * stride;
}

void Selection::copyTo(double* values) const {
  const double* source = factor_->values.data();
  for (const int row : rows_) {
    const int start = offsetAfter(base_, row);
    for (const int offset : last_) *values++ = (start | offset) < 0 ? 0 : source[start + offset];
  }
}

int Selection::keepNonzero(std::span<int> states) const {
  const double* source = factor_->values.data() + base_;
  int count = 0;
  for (std::size_t i = 0; i < states.size(); ++i) {
    const double* column = source + last_[i];
    if (std::ranges::any_of(rows_, [&](int row) { return column[row] > 0; })) states[count++] = states[i];
  }
  return count;
}

void Sweep::begin(std::span<const NodeId> scope, std::span<const int> sizes, bool logarithms) {
  axes_ = scope;
  sizes_ = sizes;
  std::size_t outer = scope.size();
  blockSize_ = 1;
  while (outer > 0 && (blockSize_ < kSmallestBlock || blockSize_ * sizes[scope[outer - 1]] <= kBlockSize))
    blockSize_ *= sizes[scope[--outer]];
  states_.clear();
  if (outer > 0) states_.resize(outer);
  if (std::cmp_less(ones_.size(), blockSize_)) {
    ones_.resize(blockSize_, 1);
    product_.resize(blockSize_);
  }
  inputs_.clear();
  outputs_.clear();
  integerCount_ = 0;
  logarithms_ = logarithms;
  done_ = false;
}

void Sweep::layOut(Operand& operand, std::span<const NodeId> scope) {
  const std::size_t outer = states_.size();
  operand.strides = integerCount_;
  operand.offsets = integerCount_ + outer;
  if (integers_.size() < operand.offsets + blockSize_) integers_.resize(2 * (operand.offsets + blockSize_));
  int* const offsets = integers_.data() + operand.offsets;

  // From the fastest axis to the slowest: those of the run, the rest of the block, and the outer ones.
  std::size_t axis = axes_.size();
  std::size_t left = scope.size();
  int stride = 1;
  const auto holdsNext = [&] { return left > 0 && scope[left - 1] == axes_[axis - 1]; };
  const auto takeStride = [&] {
    const bool holds = holdsNext();
    const int size = sizes_[axes_[--axis]];
    left -= holds ? 1 : 0;
    return holds ? std::exchange(stride, stride * size) : 0;
  };
  operand.repeats = !holdsNext();
  while (axis > outer && !logarithms_ && holdsNext() != operand.repeats) {
    takeStride();
    operand.run *= sizes_[axes_[axis]];
  }
  int count = 1;
  offsets[0] = 0;
  while (axis > outer) {
    const int step = takeStride();
    const int end = count * sizes_[axes_[axis]];
    for (int i = count; i < end; ++i) offsets[i] = offsets[i - count] + step;
    count = end;
  }
  while (axis > 0) {
    const int step = takeStride();
    integers_[operand.strides + axis] = step;
  }
  assert(left == 0 && "a table's variables must be the sweep's, in the same order");
  integerCount_ = operand.offsets + count;
}

void Sweep::multiplyBy(const double* values, std::span<const NodeId> scope) {
  Operand& operand = inputs_.emplace_back();
  operand.input = values;
  layOut(operand, scope);
  // A table that holds whole blocks goes first, where it is read in place.
  if (operand.run == blockSize_ && !operand.repeats && inputs_.size() > 1)
    std::swap(operand, inputs_.front());
}

void Sweep::reduceInto(Reduction reduction, double* values, std::span<const NodeId> scope) {
  Operand& operand = outputs_.emplace_back();
  operand.output = values;
  operand.reduction = reduction;
  layOut(operand, scope);
}

void Sweep::runBlock() {
  for (const Operand& operand : inputs_)
    if (operand.repeats && operand.run == blockSize_ && operand.input[operand.base] == 0) return;
  const double* product = ones_.data();
  for (const Operand& operand : inputs_) {
    const double* table = operand.input + operand.base;
    if (product == ones_.data() && operand.run == blockSize_ && !operand.repeats) {
      product = table;
      continue;
    }
    const Runs runs{integers_.data() + operand.offsets, operand.run, blockSize_};
    operand.repeats ? multiply<true>(table, runs, product, product_.data())
                    : multiply<false>(table, runs, product, product_.data());
    product = product_.data();
  }
  for (const Operand& operand : outputs_) {
    double* table = operand.output + operand.base;
    const Runs runs{integers_.data() + operand.offsets, operand.run, blockSize_};
    operand.reduction == Reduction::Sum ? reduce<Reduction::Sum>(table, runs, operand.repeats, product)
                                        : reduce<Reduction::Max>(table, runs, operand.repeats, product);
  }
}

void Sweep::runBlockOfLogarithms() {
  for (int cell = 0; cell < blockSize_; ++cell) {
    double product = 0;
    for (const Operand& operand : inputs_)
      product += operand.input[operand.base + integers_[operand.offsets + cell]];
    for (const Operand& operand : outputs_) {
      double& total = operand.output[operand.base + integers_[operand.offsets + cell]];
      total = operand.reduction == Reduction::Sum ? addLogarithms(total, product) : std::max(total, product);
    }
  }
}

void Sweep::nextBlock() {
  for (std::size_t axis = states_.size(); axis-- > 0;) {
    const int size = sizes_[axes_[axis]];
    const bool wraps = ++states_[axis] == size;
    const int steps = wraps ? 1 - size : 1;
    for (Operand& operand : inputs_) operand.base += steps * integers_[operand.strides + axis];
    for (Operand& operand : outputs_) operand.base += steps * integers_[operand.strides + axis];
    if (!wraps) return;
    states_[axis] = 0;
  }
  done_ = true;
}

std::size_t Sweep::operationsPerCell() const {
  return (inputs_.size() + outputs_.size()) * (logarithms_ ? kCostOfLogarithms : 1);
}

std::size_t Sweep::run(std::size_t work) {
  const std::size_t perCell = operationsPerCell();
  std::size_t cells = 0;
  do {
    logarithms_ ? runBlockOfLogarithms() : runBlock();
    nextBlock();
    cells += blockSize_;
  } while (!done_ && cells * perCell < work);
  return cells;
}

}  // namespace bayesball
