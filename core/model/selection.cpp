#include "core/model/selection.h"

namespace bayesball {
namespace {

constexpr int kFewestColumns = 16;

int offsetAfter(int offset, int more) { return (offset | more) < 0 ? -1 : offset + more; }

}  // namespace

void Selection::begin(const Factor& factor) {
  factor_ = &factor;
  base_ = 0;
  axisCount_ = 0;
}

void Selection::keep(NodeId variable, std::span<const int> states) {
  int stride = 1;
  for (std::size_t axis = factor_->scope.size() - 1; factor_->scope[axis] != variable; --axis)
    stride *= factor_->sizes[axis];
  if (states.size() == 1) {
    base_ = offsetAfter(base_, states[0] * stride);
  } else {
    axes_[axisCount_++] = {states.data(), static_cast<int>(states.size()), stride};
  }
}

void Selection::listOffsets() {
  std::size_t split = axisCount_;
  std::size_t columns = 1;
  while (split > 0 && columns < kFewestColumns) columns *= axes_[--split].count;
  std::size_t rows = 1;
  for (std::size_t axis = 0; axis < split; ++axis) rows *= axes_[axis].count;
  if (offsets_.size() < rows + columns) offsets_ = std::vector<int>(4 * (rows + columns + kFewestColumns));
  rows_ = std::span(offsets_).first(rows);
  columns_ = std::span(offsets_).subspan(rows, columns);

  // From the fastest axis to the slowest, each repeats the list so far once for each of its states.
  int signs = rows_[0] = base_;
  columns_[0] = 0;
  int* list = columns_.data();
  int length = 1;
  for (std::size_t axis = axisCount_; axis-- > 0;) {
    if (axis + 1 == split) {
      list = rows_.data();
      length = 1;
    }
    const auto [states, count, stride] = axes_[axis];
    signs |= states[count - 1];
    for (int i = 0; i < length; ++i) {
      const int offset = list[i];
      for (int place = 0; place < count; ++place)
        list[(place * length) + i] = offsetAfter(offset, states[place] * stride);
    }
    length *= count;
  }
  hasZeros_ = signs < 0;
}

void Selection::copyTo(double* values) {
  listOffsets();
  const double* source = factor_->values.data();
  for (const int row : rows_) {
    if (hasZeros_) {
      for (const int column : columns_) *values++ = (row | column) < 0 ? 0 : source[row + column];
    } else {
      for (const int column : columns_) *values++ = source[row + column];
    }
  }
}

int Selection::keepNonzero(std::span<int> states) {
  const int stride = axes_[--axisCount_].stride;
  listOffsets();
  const auto hasNonzero = [&](int offset) {
    const double* source = factor_->values.data() + offset;
    for (const int row : rows_)
      for (const int column : columns_)
        if (source[row + column] > 0) return true;
    return false;
  };
  int count = 0;
  for (const int state : states)
    if (hasNonzero(state * stride)) states[count++] = state;
  return count;
}

}  // namespace bayesball
