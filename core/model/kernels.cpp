#include "core/model/kernels.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>
#include <utility>

#include "core/model/logarithms.h"
#include "core/model/selection.h"

namespace bayesball {
namespace {

constexpr int kBlockSize = 1024;
constexpr int kSmallestBlock = 32;
constexpr std::size_t kUsualOperands = 8;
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
  std::vector<int> states(factor.sizes.empty() ? 0 : std::ranges::max(factor.sizes));
  std::iota(states.begin(), states.end(), 0);
  for (int axis = 0; std::cmp_less(axis, axes.size()); ++axis) {
    if (!contains(factor.scope, axes[axis])) continue;
    selection.keep(axes[axis], std::span(states).first(sizes[axis]));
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
  // A zero gets all its bits set, which makes it not a number, and no comparison with it holds.
  const auto lesser = [](Pair pair, Pair other) {
    const auto isZero = pair == 0;
    const auto nonzero = std::bit_cast<Pair>(std::bit_cast<decltype(isZero)>(pair) | isZero);
    return nonzero < other ? nonzero : other;
  };
  const double* at = values.data();
  const double* const end = at + values.size();
  for (; end - at >= 4; at += 4) {
    least = lesser(load(at + 2), lesser(load(at), least));
    largest = combine<Reduction::Max>(combine<Reduction::Max>(load(at), load(at + 2)), largest);
  }
  for (; at != end; ++at) {
    least = lesser(Pair{*at, *at}, least);
    largest = combine<Reduction::Max>(Pair{*at, *at}, largest);
  }
  return {std::min<double>(least[0], least[1]), std::max<double>(largest[0], largest[1])};
}

void divideCells(std::span<double> values, const double* divisors, double scale) {
  constexpr double kLeast = std::numeric_limits<double>::min();
  const auto quotient = [&](Pair pair, Pair by) {
    return pair / combine<Reduction::Max>(by, Pair{kLeast, kLeast}) * scale;
  };
  std::size_t i = 0;
  for (; i + 2 <= values.size(); i += 2) store(&values[i], quotient(load(&values[i]), load(divisors + i)));
  if (i < values.size()) values[i] = quotient(Pair{values[i], 0}, Pair{divisors[i], 0})[0];
}

void Sweep::begin(std::span<const NodeId> scope, std::span<const int> sizes, bool logarithms) {
  axes_ = scope;
  sizes_ = sizes;
  std::size_t outer = scope.size();
  int block = 1;
  while (outer > 0 && (block < kSmallestBlock || block * sizes[scope[outer - 1]] <= kBlockSize))
    block *= sizes[scope[--outer]];
  blockSize_ = block;
  states_.clear();
  if (outer > 0) states_.resize(outer);
  if (std::cmp_less(blocks_.size() / 2, block)) {
    blocks_.assign(4 * static_cast<std::size_t>(std::max(block, kSmallestBlock)), 1);
    inputs_.reserve(kUsualOperands);
    outputs_.reserve(kUsualOperands);
  }
  inputs_.clear();
  outputs_.clear();
  integerCount_ = 0;
  logarithms_ = logarithms;
  done_ = false;
}

/// Most cliques are so small that this takes as long as their arithmetic, so it works in local variables.
void Sweep::layOut(Operand& operand, std::span<const NodeId> scope) {
  const std::size_t outer = states_.size();
  const std::size_t start = integerCount_;
  if (integers_.size() < start + outer + blockSize_) integers_.resize(2 * (start + outer + blockSize_ + 64));
  int* const strides = integers_.data() + start;
  int* const offsets = strides + outer;
  const NodeId* const axes = axes_.data();
  const int* const sizes = sizes_.data();

  // From the fastest axis to the slowest: those of the run, the rest of the block, and the outer ones.
  std::size_t axis = axes_.size();
  std::size_t left = scope.size();
  const auto holdsNext = [&] { return left > 0 && scope[left - 1] == axes[axis - 1]; };
  // Neighbouring axes that the table holds, or lacks, count as one.
  const auto takeAxes = [&](bool held, std::size_t end) {
    int size = 1;
    for (; axis > end && holdsNext() == held; left -= held ? 1 : 0) size *= sizes[axes[--axis]];
    return size;
  };
  const bool repeats = !holdsNext();
  const int run = takeAxes(!repeats, logarithms_ ? axis : outer);
  int stride = repeats ? 1 : run;
  int count = 1;
  offsets[0] = 0;
  while (axis > outer) {
    const bool holds = holdsNext();
    const int step = holds ? stride : 0;
    const int size = takeAxes(holds, outer);
    stride *= holds ? size : 1;
    for (int *from = offsets, *to = offsets + count; to != offsets + (count * size);) *to++ = *from++ + step;
    count *= size;
  }
  while (axis > 0) {
    const bool holds = holdsNext();
    const int size = takeAxes(holds, axis - 1);
    strides[axis] = holds ? std::exchange(stride, stride * size) : 0;
  }
  assert(left == 0 && "a table's variables must be the sweep's, in the same order");
  operand.run = run;
  operand.repeats = repeats;
  operand.strides = start;
  operand.offsets = start + outer;
  integerCount_ = start + outer + count;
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
  const double* const ones = blocks_.data();
  double* const buffer = blocks_.data() + (blocks_.size() / 2);
  const double* product = ones;
  for (const Operand& operand : inputs_) {
    const double* table = operand.input + operand.base;
    if (product == ones && operand.run == blockSize_ && !operand.repeats) {
      product = table;
      continue;
    }
    const Runs runs{integers_.data() + operand.offsets, operand.run, blockSize_};
    operand.repeats ? multiply<true>(table, runs, product, buffer)
                    : multiply<false>(table, runs, product, buffer);
    product = buffer;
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
