#include "core/inference/engine/elimination_graph.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "core/base/random.h"

namespace bayesball {
namespace {

constexpr double kLogScale = 1 << 20;
constexpr std::size_t kEffortOfLookUp = 10;
constexpr std::size_t kEffortOfVertex = 150;

std::uint64_t keyOf(NodeId a, NodeId b) {
  return (static_cast<std::uint64_t>(std::max(a, b)) << 32U) | static_cast<std::uint64_t>(std::min(a, b));
}

}  // namespace

void EliminationGraph::reset(std::span<const int> sizes, std::size_t edges, const Search& search) {
  Random random(search.seed);
  vertices_.assign(sizes.size(), {});
  for (const NodeId node : search.without) vertices_[node].eliminated = true;
  int lastSize = 1;
  std::int64_t logSize = 0;
  for (std::size_t node = 0; node < sizes.size(); ++node) {
    Vertex& vertex = vertices_[node];
    if (vertex.eliminated) continue;
    const int size = std::max(sizes[node], 1);
    if (size != lastSize) logSize = static_cast<std::int64_t>(std::log2(size) * kLogScale);
    lastSize = size;
    vertex.logSize = vertex.logCells = logSize;
    if (search.heuristic == Heuristic::WeightedMinFill) vertex.weight = size;
    if (search.seed != 0) vertex.noise = 1 + (0.5 * random.uniform());
  }
  opening_ = {};
  links_.clear();
  links_.reserve(4 * edges);
  edges_.assign(std::bit_ceil((4 * edges) + 16), 0);
  heap_.clear();
  heap_.reserve(sizes.size());
  changed_.clear();
  for (NodeSet* nodes : {&changed_, &neighbours_, &scratch_}) nodes->reserve(sizes.size());
}

/// The slot that holds the edge, or the empty one where it would go: Fibonacci hashing, with linear probing.
std::size_t EliminationGraph::slotOf(NodeId a, NodeId b) const {
  const std::uint64_t key = keyOf(a, b);
  const std::size_t mask = edges_.size() - 1;
  std::size_t slot = static_cast<std::size_t>((key * 0x9E3779B97F4A7C15U) >> 36U) & mask;
  while (edges_[slot] != 0 && edges_[slot] != key) slot = (slot + 1) & mask;
  return slot;
}

void EliminationGraph::growEdges() {
  const std::vector<std::uint64_t> old = std::exchange(edges_, std::vector<std::uint64_t>(4 * edges_.size()));
  for (const std::uint64_t key : old)
    if (key != 0)
      edges_[slotOf(static_cast<NodeId>(key >> 32U), static_cast<NodeId>(key & 0xFFFFFFFFU))] = key;
}

/// Also unlinks the eliminated neighbours, which `remove` leaves in the lists.
void EliminationGraph::findNeighbours(NodeId node, NodeSet& neighbours) {
  neighbours.clear();
  for (int* link = &vertices_[node].firstLink; *link >= 0;) {
    Link& next = links_[*link];
    if (vertices_[next.to].eliminated) {
      *link = next.next;
    } else {
      neighbours.push_back(next.to);
      link = &next.next;
    }
  }
}

void EliminationGraph::addEdge(NodeId a, NodeId b) {
  if (vertices_[a].degree > vertices_[b].degree) std::swap(a, b);
  // A common neighbour of a and b has one fill edge fewer to pay for.
  double commonWeight = 0;
  findNeighbours(a, scratch_);
  for (const NodeId common : scratch_) {
    if (!adjacent(common, b)) continue;
    commonWeight += vertices_[common].weight;
    vertices_[common].fill -= vertices_[a].weight * vertices_[b].weight;
    markChanged(common);
  }
  // Each end has new ones to pay for: from the other end to each of its own neighbours that is not a common
  // one.
  for (const auto [from, to] : {Edge{a, b}, Edge{b, a}}) {
    Vertex& vertex = vertices_[from];
    const Vertex& other = vertices_[to];
    vertex.fill += other.weight * (vertex.neighbourWeight - commonWeight);
    vertex.neighbourWeight += other.weight;
    vertex.logCells += other.logSize;
    ++vertex.degree;
    links_.push_back({to, vertex.firstLink});
    vertex.firstLink = static_cast<int>(links_.size()) - 1;
    markChanged(from);
  }
  edges_[slotOf(a, b)] = keyOf(a, b);
  if (links_.size() > edges_.size()) growEdges();  // Two links an edge, so the set is half full.
}

std::size_t EliminationGraph::join(NodeId node, std::span<const NodeId> others) {
  if (vertices_[node].eliminated) return 0;
  std::size_t lookUps = others.size();
  for (const NodeId other : others) {
    if (other == node || vertices_[other].eliminated || adjacent(node, other)) continue;
    addEdge(node, other);
    lookUps += 3 + scratch_.size();
  }
  return lookUps * kEffortOfLookUp;
}

/// `neighbours_` is a clique by now. So the fill edges that a neighbour no longer needs are those from the
/// node to that neighbour's own neighbours outside the clique.
void EliminationGraph::remove(NodeId node) {
  Vertex& removed = vertices_[node];
  removed.eliminated = true;
  for (const NodeId neighbour : neighbours_) {
    Vertex& vertex = vertices_[neighbour];
    vertex.neighbourWeight -= removed.weight;
    const double weightInClique = removed.neighbourWeight - vertex.weight;
    vertex.fill -= removed.weight * (vertex.neighbourWeight - weightInClique);
    vertex.logCells -= removed.logSize;
    --vertex.degree;
    markChanged(neighbour);
  }
}

void EliminationGraph::markChanged(NodeId node) {
  if (vertices_[node].heapIndex >= 0 && !std::exchange(vertices_[node].changed, true))
    changed_.push_back(node);
}

EliminationGraph::Candidate EliminationGraph::candidate(NodeId node, Heuristic heuristic) const {
  const Vertex& vertex = vertices_[node];
  // A simplicial variable, which needs no fill edge, scores 0 under every heuristic.
  const bool bySize = heuristic == Heuristic::MinWeight && vertex.fill > 0;
  // Noise moves a logarithm by up to two bits.
  const double score = bySize ? (static_cast<double>(vertex.logCells) / kLogScale) + (4 * vertex.noise)
                              : vertex.fill * vertex.noise;
  // Numbers that are not negative are in the same order as their bits.
  const std::uint64_t scoreBits = std::bit_cast<std::uint32_t>(static_cast<float>(score));
  return {(scoreBits << 32U) + std::min<std::uint64_t>(vertex.logCells, 0x7FFFFFFF), node};
}

void EliminationGraph::updateScores(Heuristic heuristic) {
  for (const NodeId node : changed_) {
    vertices_[node].changed = false;
    sift(candidate(node, heuristic), vertices_[node].heapIndex);
  }
  changed_.clear();
}

/// Puts `moved` at `heapIndex` in the heap, and moves it up or down to where it belongs.
void EliminationGraph::sift(Candidate moved, int heapIndex) {
  const std::span<Candidate> heap = heap_;
  const std::span<Vertex> vertices = vertices_;
  const auto moveFrom = [&](int from) {
    heap[heapIndex] = heap[from];
    vertices[heap[from].node].heapIndex = heapIndex;
    heapIndex = from;
  };
  while (heapIndex > 0 && moved.precedes(heap[(heapIndex - 1) / 2])) moveFrom((heapIndex - 1) / 2);
  const int size = static_cast<int>(heap.size());
  for (int child = (2 * heapIndex) + 1; child < size; child = (2 * heapIndex) + 1) {
    if (child + 1 < size) child += heap[child + 1].precedes(heap[child]) ? 1 : 0;
    if (!heap[child].precedes(moved)) break;
    moveFrom(child);
  }
  heap[heapIndex] = moved;
  vertices[moved.node].heapIndex = heapIndex;
}

void EliminationGraph::offer(std::span<const NodeId> nodes, Heuristic heuristic) {
  for (const NodeId node : nodes) {
    if (vertices_[node].eliminated) continue;
    heap_.push_back(candidate(node, heuristic));
    sift(heap_.back(), static_cast<int>(heap_.size()) - 1);
  }
}

NodeId EliminationGraph::takeBest() {
  const NodeId best = heap_.front().node;
  const Candidate last = heap_.back();
  heap_.pop_back();
  if (!heap_.empty()) sift(last, 0);
  vertices_[best].heapIndex = -1;
  return best;
}

Task EliminationGraph::findOrder(const Lists& scopes, std::span<const int> sizes,
                                 std::span<const NodeId> eliminate, Search search, Effort& effort,
                                 Ordering& ordering) {
  reset(sizes, scopes.itemCount(), search);
  // Each scope becomes a clique.
  for (int i = 0; i < scopes.size(); ++i) {
    for (std::size_t j = 1; j < scopes[i].size(); ++j)
      co_await effort.spend(join(scopes[i][j], scopes[i].first(j)));
  }
  if (!search.asGiven) offer(eliminate.subspan(search.heldBack), search.heuristic);

  ordering.order.clear();
  ordering.order.reserve(eliminate.size());
  OrderCost& cost = ordering.cost;
  cost = {};
  for (const NodeId nextAsGiven : eliminate.subspan(search.without.size())) {
    if (!search.asGiven && heap_.empty()) offer(eliminate.first(search.heldBack), search.heuristic);
    const NodeId node = search.asGiven ? nextAsGiven : takeBest();
    findNeighbours(node, neighbours_);
    double cells = sizes[node];
    for (const NodeId neighbour : neighbours_) cells *= sizes[neighbour];
    cost.cells += cells;
    cost.largest = std::max(cost.largest, cells);
    ordering.order.push_back(node);
    cost.atLeast = cells > kHopelessCells || (search.bound > 0 && cost.cells > search.bound);
    if (cost.atLeast) co_return;
    if (vertices_[node].fill == 0 && opening_.length + 1 == ordering.order.size())
      opening_ = {ordering.order.size(), cost};
    // Each fill edge lowers the node's own fill, and at 0 its neighbours are a clique.
    for (std::size_t i = 1; i < neighbours_.size() && vertices_[node].fill > 0; ++i)
      co_await effort.spend(join(neighbours_[i], std::span(neighbours_).first(i)));
    remove(node);
    const std::size_t units = kEffortOfVertex + (2 * kEffortOfLookUp * changed_.size());
    updateScores(search.heuristic);
    co_await effort.spend(units);
  }
}

}  // namespace bayesball
