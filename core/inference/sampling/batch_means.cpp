#include "core/inference/sampling/batch_means.h"

#include <algorithm>
#include <cstddef>

namespace bayesball {

BatchMeans::BatchMeans(int stateCount) : counts_(static_cast<std::size_t>(stateCount) * kMostBatches) {}

void BatchMeans::endSample() {
  fullBatches_ = ++samples_ / batchSize_;
  if (fullBatches_ < kMostBatches) return;
  batchSize_ *= 2;
  fullBatches_ /= 2;
  for (std::size_t first = 0; first < counts_.size(); first += kMostBatches) {
    int* counts = &counts_[first];
    for (int batch = 0; batch < kMostBatches; ++batch)
      counts[batch] = batch < fullBatches_ ? counts[2 * batch] + counts[(2 * batch) + 1] : 0;
  }
}

double BatchMeans::share(int state) const {
  int total = 0;
  for (int batch = 0; batch < kMostBatches; ++batch) total += counts_[(state * kMostBatches) + batch];
  return static_cast<double>(total) / samples_;
}

double BatchMeans::worth(int state) const {
  if (fullBatches_ < 2) return 1;
  const double mean = share(state);
  double squares = 0;
  for (int batch = 0; batch < fullBatches_; ++batch) {
    const double gap = (static_cast<double>(counts_[(state * kMostBatches) + batch]) / batchSize_) - mean;
    squares += gap * gap;
  }
  const double freedom = fullBatches_ - 1;
  // The variance is itself estimated. This is close to the ratio of Student's 97.5% quantile to the normal's.
  const double widening = 1 + (1.3 / freedom);
  const double variance = widening * widening * squares / freedom * batchSize_ / samples_;
  return variance > 0 ? std::clamp<double>(mean * (1 - mean) / variance, 1, samples_) : samples_;
}

}  // namespace bayesball
