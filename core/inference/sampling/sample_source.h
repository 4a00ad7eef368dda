#pragma once

#include <memory>
#include <optional>

#include "core/inference/sampling/sampler.h"

namespace bayesball {

/// What a `Sampler` draws from: a method, and its tally of the samples so far.
class SampleSource {
 public:
  /// `network` and `question` must outlive this, and pass `faultInSampling`.
  SampleSource(const Network& network, const SamplingQuestion& question)
      : network_(&network), question_(&question), numbers_(question) {}
  SampleSource(const SampleSource&) = delete;
  SampleSource& operator=(const SampleSource&) = delete;
  virtual ~SampleSource() = default;

  /// Comes first. It may find an obstacle, and then nothing can be drawn.
  virtual Task prepare(Effort& effort) = 0;
  /// Draws from 1 to `most` samples. While the question wants a trace, it draws one, and adds it to `trace`.
  virtual Task draw(int most, Effort& effort) = 0;
  virtual Estimate estimate() const = 0;

  const std::optional<Error>& obstacle() const { return obstacle_; }
  int drawn() const { return drawn_; }
  int kept() const { return kept_; }
  bool isTracing() const { return numbers_.wantsMore(trace_); }
  SampleTrace& trace() { return trace_; }

 protected:
  const Network* network_;
  const SamplingQuestion* question_;
  RandomNumbers numbers_;
  SampleTrace trace_;
  std::optional<Error> obstacle_;
  int drawn_ = 0;
  int kept_ = 0;
};

/// Rejection or likelihood weighting. Ancestral sampling is either one, with no evidence.
std::unique_ptr<SampleSource> forwardSource(const Network& network, const SamplingQuestion& question);
std::unique_ptr<SampleSource> gibbsSource(const Network& network, const SamplingQuestion& question);

}  // namespace bayesball
