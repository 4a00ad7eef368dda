#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "core/model/factor.h"

namespace bayesball {

/// Copies a part of a factor, with its axes in another order.
class Selection {
 public:
  static constexpr int kNoState = -1;  ///< Selects zeros. It may only follow the real states of an axis.

  void begin(const Factor& factor);
  /// Adds the next axis of the copy, slowest first: these states of `variable`. Each variable comes once, and
  /// a list of several states must stay alive.
  void keep(NodeId variable, std::span<const int> states);
  void copyTo(double* values);
  /// `states`, two or more, were kept last. Moves those that are not zero in every row to the front, and
  /// returns how many they are.
  int keepNonzero(std::span<int> states);

 private:
  struct Axis {
    const int* states;
    int count;
    int stride;
  };

  /// Each cell is at a row's offset plus a column's. Two short lists are quicker to make than one long one.
  void listOffsets();

  const Factor* factor_ = nullptr;
  int base_ = 0;                 ///< Where the axes of one state lead.
  std::array<Axis, 32> axes_{};  ///< The others. Each doubles the cells at least, and an `int` counts those.
  std::size_t axisCount_ = 0;
  std::vector<int> offsets_;  ///< Negative for zeros.
  std::span<int> rows_;
  std::span<int> columns_;
  bool hasZeros_ = false;
};

}  // namespace bayesball
