#include "core/inference/engine/propagation.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <numbers>
#include <utility>

namespace bayesball {
namespace {

using Kind = Forest::Kind;

constexpr double kSafeProduct = 1e-280;  // Its reciprocal, too, is far from the end of a double's range.
constexpr double kSmallestUnscaled = 0x1p-10;
constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr std::size_t kChunk = 1U << 15U;          // Cells of a long message between chances to pause.
constexpr std::size_t kLongEnoughForMemset = 256;  // In WebAssembly it is a call to the host.
constexpr std::size_t kEffortOfVisit = 200;
constexpr std::size_t kEffortOfFreshMemory = 4;

std::span<double> chunkOf(double* values, std::size_t cells, std::size_t from) {
  return {values + from, std::min(kChunk, cells - from)};
}

}  // namespace

double logarithmOf(Mass mass) { return std::log(mass.mantissa) + (mass.exponent * std::numbers::ln2); }

void Propagation::detach() {
  memory_.reset();
  forest_ = nullptr;
}

bool Propagation::attach(const Forest& forest) {
  detach();
  // One block holds every message up, and a message down for each vertex that is wanted.
  std::size_t cells = 1;
  for (const Forest::Vertex& vertex : forest.vertices)
    cells += static_cast<std::size_t>(vertex.cells) * (vertex.wanted ? 2 : 1);
  memory_.reset(static_cast<double*>(std::malloc(cells * sizeof(double))));
  if (!memory_) return false;

  forest_ = &forest;
  logarithms_ = false;
  cellsInAll_ = 0;
  states_.assign(forest.vertices.size(), {});
  double* next = memory_.get();
  for (int index = 0; index < forest.scopes.size(); ++index) {
    const Forest::Vertex& vertex = forest.vertices[index];
    VertexState& state = states_[index];
    state.cells = static_cast<std::size_t>(vertex.cells);
    state.message = next;
    state.fromAbove = next + state.cells;
    next += state.cells * (vertex.wanted ? 2 : 1);
    if (vertex.kind != Kind::Table) cellsInAll_ += forest.cliqueCells(index) * (vertex.wanted ? 2 : 1);
  }
  starts_.assign(forest.sizes.size() + 1, 0);
  for (std::size_t node = 0; node < forest.sizes.size(); ++node)
    starts_[node + 1] = starts_[node] + forest.sizes[node];
  domains_.assign(starts_.back(), Selection::kNoState);
  posteriors_.resize(starts_.back());
  observed_.assign(forest.sizes.size(), false);
  return true;
}

std::span<const int> Propagation::domainOf(NodeId node) const {
  return std::span(domains_).subspan(starts_[node], forest_->sizes[node]);
}

void Propagation::noteDomains(const Relevance& relevance) {
  changed_.assign(forest_->sizes.size(), false);
  for (const NodeId node : relevance.nodes()) {
    const auto possible = relevance.possibleStates(node);
    bool changed = observed_[node] != relevance.observed(node);
    for (std::size_t i = 0; i < domainOf(node).size(); ++i) {
      const int state = i < possible.size() ? possible[i] : Selection::kNoState;
      changed |= std::exchange(domains_[starts_[node] + i], state) != state;
    }
    observed_[node] = relevance.observed(node);
    changed_[node] = changed;
  }
}

void Propagation::update(const Relevance& relevance, std::span<const SharedFactor> factors,
                         const std::vector<bool>& replaced, bool conditional) {
  factors_ = factors;
  conditional_ = conditional;
  cellsVisited_ = 0;
  noteDomains(relevance);
  // Only the leaves are marked here. Collecting carries the marks toward the roots.
  for (std::size_t index = 0; index < states_.size(); ++index) {
    const Forest::Vertex& vertex = forest_->vertices[index];
    if (vertex.kind != Kind::Table || !states_[index].collected) continue;
    states_[index].collected = !replaced[vertex.subject] &&
                               std::ranges::none_of(factors[vertex.subject]->scope,
                                                    [&](NodeId node) -> bool { return changed_[node]; });
  }
}

double Propagation::zero() const { return logarithms_ ? -kInfinity : 0; }

void Propagation::clear(std::span<double> values) const {
  if (!logarithms_ && values.size() >= kLongEnoughForMemset) {
    std::memset(values.data(), 0, values.size_bytes());
  } else {
    std::ranges::fill(values, zero());
  }
}

double Propagation::progress() const {
  return cellsInAll_ > 0 ? std::min(1.0, cellsVisited_ / cellsInAll_) : 0;
}

/// Σₓ P(x | …) = 1, so a clique that sums out the head of its only informative message sends all ones. That
/// skips the nodes that are barren under this evidence, though the tree was built to hold them.
int Propagation::headOf(int vertex) const {
  const Forest::Vertex& shape = forest_->vertices[vertex];
  if (shape.kind == Kind::Table) return conditional_ && !observed_[shape.subject] ? shape.subject : kNoHead;
  int head = kAllOnes;
  for (int child = shape.firstChild; child != Forest::kNone; child = forest_->vertices[child].nextSibling)
    if (states_[child].head != kAllOnes) head = head == kAllOnes ? states_[child].head : kNoHead;
  if (shape.kind == Kind::Product) return head;
  return head == shape.subject && shape.reduction == Reduction::Sum ? kAllOnes : kNoHead;
}

bool Propagation::couldUnderflow(int vertex) const {
  double least = 1;  // No message has a value above 1, so no part of a product is less than this.
  for (int child = forest_->vertices[vertex].firstChild; child != Forest::kNone;
       child = forest_->vertices[child].nextSibling)
    least *= states_[child].least;
  return least < kSafeProduct;
}

/// Every message so far is of no use, as it holds plain values.
void Propagation::switchToLogarithms() {
  logarithms_ = true;
  for (VertexState& state : states_) state.collected = state.distributed = false;
}

/// Forgets the vertex's old message, and with it the parent's, unless it was all ones and still is.
void Propagation::beginMessage(int vertex) {
  VertexState& state = states_[vertex];
  const int head = headOf(vertex);
  const int parent = forest_->vertices[vertex].parent;
  if (parent != Forest::kNone && (head != kAllOnes || state.head != kAllOnes))
    states_[parent].collected = false;
  state.head = head;
  state.least = 1;
  state.logScale = 0;
  state.distributed = false;
}

/// A leaf's message is its factor, restricted to the possible states, with its axes in elimination order.
void Propagation::fillTable(int vertex) {
  const Factor& factor = *factors_[forest_->vertices[vertex].subject];
  selection_.begin(factor);
  for (const NodeId node : factor.scope)
    if (forest_->sizes[node] == 1) selection_.keep(node, domainOf(node));
  for (const NodeId node : forest_->scopes[vertex]) selection_.keep(node, domainOf(node));
  selection_.copyTo(states_[vertex].message);
  if (!logarithms_) return;
  for (double& value : std::span(states_[vertex].message, states_[vertex].cells))
    value = value > 0 ? std::log(value) : -kInfinity;
}

void Propagation::beginSweep(int vertex, bool withMessages) {
  sweep_.begin(forest_->scopes[vertex], forest_->sizes, logarithms_);
  for (int child = forest_->vertices[vertex].firstChild; withMessages && child != Forest::kNone;
       child = forest_->vertices[child].nextSibling)
    if (states_[child].head != kAllOnes) sweep_.multiplyBy(states_[child].message, forest_->separator(child));
}

std::size_t Propagation::continueSweep(std::size_t work) {
  const std::size_t cells = sweep_.run(work);
  cellsVisited_ += static_cast<double>(cells);
  return (cells * sweep_.operationsPerCell()) + kEffortOfVisit;
}

/// A conditional distribution is left as it is, so that it still sums to one.
void Propagation::chooseScale(VertexState& state, Range range) const {
  if (logarithms_) {
    if (state.head == kNoHead && range.largest > -kInfinity) state.logScale = range.largest;
    return;
  }
  if (range.largest == 0) return;
  state.least = range.least;
  if (state.head != kNoHead || (range.largest >= kSmallestUnscaled && range.largest <= 1)) return;
  // A value too small to scale safely keeps its `least`, and so brings on logarithms.
  if (range.largest < kSafeProduct) return;
  int exponent = 0;
  std::frexp(range.largest, &exponent);
  state.logScale = exponent;
  state.least = std::ldexp(range.least, -exponent);
}

void Propagation::rescale(std::span<double> values, double logScale) const {
  if (logarithms_) {
    for (double& value : values) value -= logScale;
    return;
  }
  const double scale = std::ldexp(1, -static_cast<int>(logScale));
  for (double& value : values) value *= scale;
}

Task Propagation::collect(Effort& effort) {
  for (int index = 0; index < forest_->scopes.size(); ++index) {
    VertexState& state = states_[index];
    if (state.collected) continue;
    const Forest::Vertex& vertex = forest_->vertices[index];
    if (!logarithms_ && couldUnderflow(index)) {
      switchToLogarithms();
      index = -1;  // From the first vertex again.
      continue;
    }
    beginMessage(index);
    if (state.head == kAllOnes) {
      state.collected = true;
      continue;
    }

    if (vertex.kind == Kind::Table) {
      fillTable(index);
      co_await effort.spend(kEffortOfVisit + (state.cells * kEffortOfFreshMemory));
    } else {
      // message(separator) = Σ ∏ the children's messages, or max ∏
      for (std::size_t at = 0; at < state.cells; at += kChunk) {
        clear(chunkOf(state.message, state.cells, at));
        co_await effort.spend(std::min(state.cells, kChunk) * kEffortOfFreshMemory);
      }
      beginSweep(index, true);
      sweep_.reduceInto(vertex.reduction, state.message, forest_->separator(index));
      while (!sweep_.done()) co_await effort.spend(continueSweep(effort.leftInSlice()));
    }

    // Rescaling keeps the largest value near 1, against underflow further up.
    Range range{.largest = zero()};
    for (std::size_t at = 0; at < state.cells; at += kChunk) {
      range = widened(range, chunkOf(state.message, state.cells, at));
      co_await effort.spend(std::min(state.cells, kChunk));
    }
    chooseScale(state, range);
    for (std::size_t at = 0; at < state.cells && state.logScale != 0; at += kChunk) {
      rescale(chunkOf(state.message, state.cells, at), state.logScale);
      co_await effort.spend(std::min(state.cells, kChunk));
    }
    state.collected = true;
  }
}

/// The product of the first tree's roots, whose messages are single numbers, and of all that was scaled away.
Mass Propagation::mass() const {
  Mass mass;
  double logarithm = 0;
  for (int index = 0; index < forest_->firstTreeEnd; ++index) {
    const VertexState& state = states_[index];
    const bool isFactor = forest_->vertices[index].parent == Forest::kNone && state.head != kAllOnes;
    if (isFactor && *state.message == zero()) return {0, 0};
    if (logarithms_) {
      logarithm += state.logScale + (isFactor ? *state.message : 0);
      continue;
    }
    mass.exponent += state.logScale;
    if (!isFactor) continue;
    int ownExponent = 0;
    int carriedExponent = 0;
    mass.mantissa = std::frexp(mass.mantissa * std::frexp(*state.message, &ownExponent), &carriedExponent);
    mass.exponent += ownExponent + carriedExponent;
  }
  if (!logarithms_) return mass;
  const double exponent = std::round(logarithm / std::numbers::ln2);
  return {std::exp(logarithm - (exponent * std::numbers::ln2)), exponent};
}

/// A product hands its posterior on as it is, and dividing by all ones would change nothing.
bool Propagation::needsDivision(int vertex) const {
  return forest_->vertices[vertex].kind == Kind::Clique && states_[vertex].head != kAllOnes;
}

/// One chunk of `fromAbove`, by the message as it was before rescaling.
void Propagation::divideByMessage(const VertexState& state, std::size_t from) const {
  const std::span<double> values = chunkOf(state.fromAbove, state.cells, from);
  const double* message = state.message + from;
  if (!logarithms_) {
    divideCells(values, message, state.logScale == 0 ? 1 : std::ldexp(1, -static_cast<int>(state.logScale)));
    return;
  }
  for (std::size_t i = 0; i < values.size(); ++i)
    if (values[i] != zero()) values[i] -= message[i] + state.logScale;
}

Task Propagation::distribute(Effort& effort) {
  const std::vector<Forest::Vertex>& vertices = forest_->vertices;
  for (int index = forest_->scopes.size(); index-- > 0;) {
    const Forest::Vertex& vertex = vertices[index];
    VertexState& state = states_[index];
    if (state.distributed || !vertex.wanted) continue;
    // A root's separator is empty, and has probability 1.
    if (vertex.parent == Forest::kNone) {
      *state.fromAbove = logarithms_ ? 0 : 1;
      if (needsDivision(index)) divideByMessage(state, 0);
    }

    // One sweep forms the vertex's posterior, and sums it onto its variable and its children's separators.
    // A product sums nothing out, so the posterior of its separator is its own.
    beginSweep(index, vertex.kind == Kind::Clique);
    sweep_.multiplyBy(state.fromAbove, forest_->separator(index));
    std::span<double> posterior;
    if (vertex.answers) {
      posterior = std::span(posteriors_).subspan(starts_[vertex.subject], forest_->sizes[vertex.subject]);
      clear(posterior);
      sweep_.reduceInto(Reduction::Sum, posterior.data(), forest_->scopes[index].first(1));
    }
    for (int child = vertex.firstChild; child != Forest::kNone; child = vertices[child].nextSibling) {
      if (!vertices[child].wanted) continue;
      VertexState& below = states_[child];
      below.distributed = false;
      for (std::size_t at = 0; at < below.cells; at += kChunk) {
        clear(chunkOf(below.fromAbove, below.cells, at));
        co_await effort.spend(std::min(below.cells, kChunk) * kEffortOfFreshMemory);
      }
      sweep_.reduceInto(Reduction::Sum, below.fromAbove, forest_->separator(child));
    }
    while (!sweep_.done()) co_await effort.spend(continueSweep(effort.leftInSlice()));
    if (logarithms_)
      for (double& value : posterior) value = std::exp(value);

    // A child will multiply in the messages from below again, so what it sent up must not count twice.
    for (int child = vertex.firstChild; child != Forest::kNone; child = vertices[child].nextSibling) {
      if (!vertices[child].wanted || !needsDivision(child)) continue;
      for (std::size_t at = 0; at < states_[child].cells; at += kChunk) {
        divideByMessage(states_[child], at);
        co_await effort.spend(2 * std::min(states_[child].cells, kChunk));
      }
    }
    state.distributed = true;
  }
}

void Propagation::weighStates(int clique, std::span<const int> places, std::vector<double>& weights) const {
  const std::vector<Forest::Vertex>& vertices = forest_->vertices;
  weights.assign(forest_->sizes[vertices[clique].subject], logarithms_ ? 0 : 1);
  for (int child = vertices[clique].firstChild; child != Forest::kNone; child = vertices[child].nextSibling) {
    if (states_[child].head == kAllOnes) continue;
    // The clique's variable is the slowest axis of each message to it.
    std::size_t cell = 0;
    std::size_t stride = 1;
    for (const NodeId node : forest_->separator(child).subspan(1)) {
      cell = (cell * forest_->sizes[node]) + places[node];
      stride *= forest_->sizes[node];
    }
    for (double& weight : weights) {
      const double value = states_[child].message[cell];
      weight = logarithms_ ? weight + value : weight * value;
      cell += stride;
    }
  }
  if (!logarithms_) return;
  const double largest = std::ranges::max(weights);
  for (double& weight : weights) weight = std::exp(weight - largest);
}

void Propagation::readPosterior(NodeId node, std::span<double> probabilities) const {
  const auto domain = domainOf(node);
  if (domain.size() == 1) {
    probabilities[domain[0]] = 1;
    return;
  }
  const double* values = &posteriors_[starts_[node]];
  double sum = 0;  // 1, but for rounding.
  for (std::size_t i = 0; i < domain.size(); ++i) sum += values[i];
  for (std::size_t i = 0; i < domain.size() && domain[i] != Selection::kNoState; ++i)
    probabilities[domain[i]] = values[i] / sum;
}

}  // namespace bayesball
