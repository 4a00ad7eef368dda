#include "core/learning/indicator_rows.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "core/learning/counts.h"

namespace bayesball {
namespace {

/// A vector extension of GCC and Clang: SSE2, NEON or WebAssembly SIMD. No byte overflows into the next, and
/// SSE2 cannot shift single bytes.
using SixteenBytes = std::uint64_t __attribute__((vector_size(16)));
constexpr std::uint64_t kLowestBits = 0x0101'0101'0101'0101;

constexpr std::size_t kIndicatorBlock = 1024;
constexpr std::size_t kMostIndicatorBytes = 200'000'000;
constexpr std::size_t kMostIndicatorsPerColumn = 32;
constexpr std::size_t kMostIndicatorSums = 1 << 19;
constexpr std::size_t kMostTabledCount = 4096;
constexpr std::size_t kNoCombination = ~std::size_t{0};

/// Judged by the first rows. A wrong guess costs only time.
std::size_t commonestCombination(const Dataset& data, const NodeSet& family, std::size_t combinations) {
  std::vector<double> counts(combinations);
  addRowCounts(data, family, 0, std::min<std::size_t>(data.rowCount, 256), counts);
  return std::ranges::max_element(counts) - counts.begin();
}

void addIndicators(const std::uint8_t* row, std::size_t width, std::uint8_t* tally) {
  for (const std::uint8_t* end = tally + width;; row += sizeof(SixteenBytes)) {
    SixteenBytes bits;
    std::memcpy(&bits, row, sizeof bits);
    for (int bit = 0; bit < 8; ++bit) {
      SixteenBytes sum;
      std::memcpy(&sum, tally, sizeof sum);
      sum += (bits >> bit) & kLowestBits;
      std::memcpy(tally, &sum, sizeof sum);
      tally += sizeof sum;
      if (tally == end) return;
    }
  }
}

}  // namespace

Task IndicatorRows::write(const Dataset& data, Effort& effort) {
  data_ = &data;
  firstIndicator_ = {1};
  for (NodeId column = 0; column < data.size(); ++column)
    firstIndicator_.push_back(firstIndicator_.back() + data.stateCount(column) - 1);
  const std::size_t width = (firstIndicator_.back() + 15) / 16 * 16;
  rowBytes_ = (width + 127) / 128 * 16;
  if (data.rowCount == 0 || width > kMostIndicatorsPerColumn * data.size() ||
      rowBytes_ > kMostIndicatorBytes / data.rowCount)
    co_return;

  width_ = width;
  rows_.reserve(data.rowCount * rowBytes_);
  tallies_.resize(width);
  sums_.resize(width);
  for (std::size_t begin = 0; begin < data.rowCount; begin += kIndicatorBlock) {
    const std::size_t end = std::min(begin + kIndicatorBlock, data.rowCount);
    writeBlock(begin, end);
    addBlock({}, begin, end, kNoCombination);
    co_await effort.spend((end - begin) * width);
  }
  emptyTally(0);
  sumOfAll_ = sums_;
  if (!data.weights.empty()) co_return;
  smallNLogN_.resize(std::min(data.rowCount, kMostTabledCount) + 1);
  for (std::size_t n = 1; n < smallNLogN_.size(); ++n) smallNLogN_[n] = static_cast<double>(n) * std::log(n);
}

void IndicatorRows::writeBlock(std::size_t begin, std::size_t end) {
  const std::size_t rowBytes = rowBytes_;
  rows_.resize(end * rowBytes);
  std::uint8_t* rows = rows_.data();
  for (std::size_t row = begin; row < end; ++row) rows[row * rowBytes] = 1;
  std::array<std::uint32_t, kMaxDataStates> byteOf{};
  std::array<std::uint8_t, kMaxDataStates> bitOf{};
  for (NodeId column = 0; column < data_->size(); ++column) {
    for (int state = 1; state < data_->stateCount(column); ++state) {
      const std::size_t indicator = firstIndicator_[column] + state - 1;
      byteOf[state] = static_cast<std::uint32_t>(indicator / 128 * 16 + indicator % 16);
      bitOf[state] = static_cast<std::uint8_t>(1U << (indicator / 16 % 8));
    }
    const std::uint8_t* states = data_->columns[column].cells->data();
    for (std::size_t row = begin; row < end; ++row)
      rows[row * rowBytes + byteOf[states[row]]] |= bitOf[states[row]];
  }
}

bool IndicatorRows::takes(double combinations) const {
  return width_ > 0 && combinations * static_cast<double>(width_) <= kMostIndicatorSums;
}

Task IndicatorRows::fit(NodeSet family, std::vector<double>& fits, Effort& effort) {
  const auto combinations = static_cast<std::size_t>(combinationsOf(*data_, family));
  const std::size_t skipped = commonestCombination(*data_, family, combinations);
  tallies_.assign(combinations * width_, 0);
  sums_.assign(combinations * width_, 0);
  const std::size_t effortPerRow = 1 + width_ / (data_->weights.empty() ? 16 : 2);
  for (std::size_t begin = 0; begin < data_->rowCount; begin += kIndicatorBlock) {
    const std::size_t end = std::min(begin + kIndicatorBlock, data_->rowCount);
    addBlock(family, begin, end, skipped);
    co_await effort.spend((end - begin) * effortPerRow);
  }
  finishSums(skipped);
  readFits(family, fits);
  co_await effort.spend(8 * sums_.size());
}

void IndicatorRows::addBlock(const NodeSet& family, std::size_t begin, std::size_t end, std::size_t skipped) {
  std::array<std::uint16_t, kIndicatorBlock> places;
  placeRows(*data_, family, begin, {places.data(), end - begin});
  // Listing the rows first takes no branch, where testing each would take one that cannot be predicted.
  std::array<std::uint16_t, kIndicatorBlock> listed;
  std::size_t count = 0;
  for (std::size_t i = 0; i < end - begin; ++i) {
    listed[count] = static_cast<std::uint16_t>(i);
    count += places[i] != skipped ? 1 : 0;
  }

  const std::size_t width = width_;
  const std::size_t rowBytes = rowBytes_;
  const std::uint8_t* block = rows_.data() + begin * rowBytes;
  std::uint8_t* tallies = tallies_.data();
  // A row with a weight goes on to the sums by itself.
  const std::uint8_t fullAt = data_->weights.empty() ? 255 : 1;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t row = listed[i];
    std::uint8_t* tally = tallies + places[row] * width;
    addIndicators(block + row * rowBytes, width, tally);
    if (tally[0] == fullAt) emptyTally(places[row], data_->weight(begin + row));
  }
}

void IndicatorRows::emptyTally(std::size_t combination, double weight) {
  const std::size_t width = width_;
  std::uint8_t* tally = tallies_.data() + combination * width;
  if (tally[0] == 0) return;
  double* __restrict sum = sums_.data() + combination * width;
  for (std::size_t i = 0; i < width; ++i) sum[i] += weight * tally[i];
  std::fill_n(tally, width, 0);
}

void IndicatorRows::finishSums(std::size_t skipped) {
  double* rest = sums_.data() + skipped * width_;
  std::ranges::copy(sumOfAll_, rest);
  for (std::size_t combination = 0; combination < sums_.size() / width_; ++combination) {
    if (combination == skipped) continue;
    emptyTally(combination);
    const double* sum = sums_.data() + combination * width_;
    for (std::size_t i = 0; i < width_; ++i) rest[i] -= sum[i];
  }
}

/// With weights, subtraction may leave a count of nothing just below 0.
double IndicatorRows::nLogN(double count) const {
  if (count <= 0) return 0;
  if (count < static_cast<double>(smallNLogN_.size())) return smallNLogN_[static_cast<int>(count)];
  return count * std::log(count);
}

/// Adds Σ n ln n over each column's states, among the rows that make up `sum`.
void IndicatorRows::addTerms(const double* sum, double sign, std::vector<double>& fits) const {
  if (sum[0] <= 0) return;
  for (std::size_t column = 0; column < fits.size(); ++column) {
    double terms = 0;
    double inFirstState = sum[0];
    for (std::size_t i = firstIndicator_[column]; i < firstIndicator_[column + 1]; ++i) {
      terms += nLogN(sum[i]);
      inFirstState -= sum[i];
    }
    fits[column] += sign * (terms + nLogN(inFirstState));
  }
}

/// Sums out the parent whose state changes once in `stride` combinations. With one state, that is none.
double IndicatorRows::fitWithout(std::size_t stride, std::size_t parentStates, std::size_t nodeStates) const {
  double fit = 0;
  for (std::size_t first = 0; first < sums_.size() / width_; first += nodeStates) {
    if (first / stride % parentStates > 0) continue;
    double total = 0;
    for (std::size_t combination = first; combination < first + nodeStates; ++combination) {
      double count = 0;
      for (std::size_t state = 0; state < parentStates; ++state)
        count += sums_[(combination + state * stride) * width_];
      fit += nLogN(count);
      total += count;
    }
    fit -= nLogN(total);
  }
  return fit;
}

/// A log-likelihood is Σ n ln n over the counts of the family, less the same over those of the parents.
void IndicatorRows::readFits(const NodeSet& family, std::vector<double>& fits) const {
  const std::size_t nodeStates = data_->stateCount(family.back());
  fits.assign(data_->size(), 0);
  std::vector<double> ofParents;
  for (const double* sum = sums_.data(); sum < sums_.data() + sums_.size();) {
    ofParents.assign(width_, 0);
    for (std::size_t state = 0; state < nodeStates; ++state, sum += width_) {
      addTerms(sum, 1, fits);
      for (std::size_t i = 0; i < width_; ++i) ofParents[i] += sum[i];
    }
    addTerms(ofParents.data(), -1, fits);
  }
  std::size_t stride = sums_.size() / width_;
  for (const NodeId member : family) {
    stride /= data_->stateCount(member);
    fits[member] = fitWithout(stride, member == family.back() ? 1 : data_->stateCount(member), nodeStates);
  }
}

}  // namespace bayesball
