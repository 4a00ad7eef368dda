#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/graph/node.h"
#include "core/learning/em_gaps.h"
#include "core/model/dataset.h"
#include "core/model/factor.h"
#include "core/model/network.h"

namespace bayesball {

GapSum::GapSum(const Network& network, const Dataset& data)
    : network_(&network), data_(&data), origins_{0}, bucketOf_(network.size(), -1) {
  for (NodeId node = 0; node < network.size(); ++node) {
    families_.push_back(familyOf(network, node));
    origins_.push_back(origins_.back() +
                       static_cast<std::size_t>(cellCount(sizesOf(network, families_.back()))));
  }
}

void GapSum::setTable(NodeId node, const std::vector<double>& table) {
  logs_.resize(origins_.back());
  mass_.resize(origins_.back());
  for (std::size_t cell = 0; cell < table.size(); ++cell) {
    logs_[origins_[node] + cell] = std::log(table[cell]);
    mass_[origins_[node] + cell] = 0;
  }
}

void GapSum::addCounts(NodeId node, std::vector<double>& counts) const {
  for (std::size_t cell = 0; cell < counts.size(); ++cell) counts[cell] += mass_[origins_[node] + cell];
}

/// A term goes into the bucket of the first of its variables to be summed out.
void GapSum::addTerm(std::size_t origin, const NodeSet& scope) {
  Term term{origin, origin, axes_.size(), 0, 0};
  int bucket = static_cast<int>(bucketCount_);
  for (const bool known : {false, true}) {
    if (known) term.firstKnown = axes_.size();
    std::size_t stride = 1;
    for (std::size_t i = scope.size(); i-- > 0; stride *= network_->stateCount(scope[i])) {
      if ((bucketOf_[scope[i]] < 0) != known) continue;
      axes_.push_back({scope[i], stride});
      if (!known) bucket = std::min(bucket, bucketOf_[scope[i]]);
    }
  }
  term.endAxis = axes_.size();
  buckets_[bucket].terms.push_back(static_cast<int>(terms_.size()));
  terms_.push_back(term);
}

/// Each variable of the scope, from the fastest, repeats the places so far once for each further state.
void GapSum::addPlaces(const Term& term, const NodeSet& scope) {
  const std::size_t first = places_.size();
  places_.push_back(0);
  for (std::size_t i = scope.size(); i-- > 0;) {
    std::size_t stride = 0;
    for (std::size_t axis = term.firstAxis; axis < term.firstKnown; ++axis) {
      if (axes_[axis].node == scope[i]) stride = axes_[axis].stride;
    }
    const std::size_t more = (places_.size() - first) * (network_->stateCount(scope[i]) - 1);
    for (std::size_t k = 0; k < more; ++k) places_.push_back(places_[first + k] + stride);
  }
}

double GapSum::plan(const GapPattern& pattern) {
  bucketCount_ = pattern.missing.size();
  if (buckets_.size() < bucketCount_) buckets_.resize(bucketCount_);
  for (std::size_t i = 0; i < bucketCount_; ++i) {
    bucketOf_[pattern.missing[i]] = static_cast<int>(i);
    buckets_[i].terms.clear();
  }
  axes_.clear();
  terms_.clear();
  places_.clear();
  for (const NodeId node : pattern.families) addTerm(origins_[node], families_[node]);

  double lookups = 0;
  std::size_t cells = 0;
  std::size_t entries = origins_.back();
  NodeSet scope;
  for (std::size_t i = 0; i < bucketCount_; ++i) {
    Bucket& bucket = buckets_[i];
    const NodeId summed = pattern.missing[i];
    bucket.states = network_->stateCount(summed);
    auto size = static_cast<double>(bucket.states);
    scope.clear();
    for (const int term : bucket.terms) {
      for (std::size_t axis = terms_[term].firstAxis; axis < terms_[term].firstKnown; ++axis) {
        const NodeId node = axes_[axis].node;
        if (node == summed || contains(scope, node)) continue;
        scope.push_back(node);
        size *= network_->stateCount(node);
      }
    }
    lookups += size * static_cast<double>(bucket.terms.size());
    if (lookups > kMostLookupsOfGap) break;

    bucket.cells = static_cast<std::size_t>(size);
    bucket.firstCell = cells;
    bucket.firstPlace = places_.size();
    bucket.message = entries;
    cells += bucket.cells;
    entries += bucket.cells / bucket.states;
    // A gap is connected, so only the last message is about no variable.
    if (!scope.empty()) addTerm(bucket.message, scope);
    scope.push_back(summed);
    for (const int term : bucket.terms) addPlaces(terms_[term], scope);
  }
  for (const NodeId node : pattern.missing) bucketOf_[node] = -1;
  posterior_.resize(cells);
  if (!logs_.empty() && logs_.size() < entries) {
    logs_.resize(entries);
    mass_.resize(entries);
  }
  return lookups;
}

/// Makes the bucket's message, and leaves P(its variable | the later ones, the row) in its cells.
void GapSum::sumOut(const Bucket& bucket) {
  double* cells = &posterior_[bucket.firstCell];
  std::fill_n(cells, bucket.cells, 0);
  const std::uint32_t* place = &places_[bucket.firstPlace];
  for (const int term : bucket.terms) {
    const double* entries = &logs_[terms_[term].start];
    for (std::size_t cell = 0; cell < bucket.cells; ++cell) cells[cell] += entries[*place++];
  }
  std::size_t message = bucket.message;
  for (double* line = cells; line < cells + bucket.cells; line += bucket.states, ++message) {
    const double largest = *std::max_element(line, line + bucket.states);
    double sum = 0;
    for (std::size_t state = 0; state < bucket.states; ++state) {
      // Where all are −∞ the line is never given any mass, so any finite numbers will do.
      line[state] = line[state] == largest ? 1 : std::exp(line[state] - largest);
      sum += line[state];
    }
    for (std::size_t state = 0; state < bucket.states; ++state) line[state] /= sum;
    logs_[message] = largest + std::log(sum);
    mass_[message] = 0;
  }
}

/// Splits the mass of the bucket's message among its cells, and hands that on to its terms.
void GapSum::shareOut(const Bucket& bucket) {
  double* cells = &posterior_[bucket.firstCell];
  const double* mass = &mass_[bucket.message];
  for (double* line = cells; line < cells + bucket.cells; line += bucket.states, ++mass) {
    for (std::size_t state = 0; state < bucket.states; ++state) line[state] *= *mass;
  }
  const std::uint32_t* place = &places_[bucket.firstPlace];
  for (const int term : bucket.terms) {
    double* entries = &mass_[terms_[term].start];
    for (std::size_t cell = 0; cell < bucket.cells; ++cell) entries[*place++] += cells[cell];
  }
}

double GapSum::share(std::size_t row, double weight) {
  for (Term& term : terms_) {
    term.start = term.origin;
    for (std::size_t axis = term.firstKnown; axis < term.endAxis; ++axis) {
      term.start += axes_[axis].stride * data_->at(row, axes_[axis].node);
    }
  }
  for (std::size_t i = 0; i < bucketCount_; ++i) sumOut(buckets_[i]);
  const std::size_t total = buckets_[bucketCount_ - 1].message;
  if (std::isinf(logs_[total])) return logs_[total];
  mass_[total] = weight;
  for (std::size_t i = bucketCount_; i-- > 0;) shareOut(buckets_[i]);
  return logs_[total];
}

}  // namespace bayesball
