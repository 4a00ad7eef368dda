#include "core/inference/engine/forest.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/base/sort.h"

namespace bayesball {
namespace {

using Kind = Forest::Kind;

constexpr double kSmallClique = 400;     // Below this, a vertex more costs more than it saves.
constexpr double kCostOfProduct = 3;     // In passes over its cells, beside one for each member.
constexpr std::size_t kGroupsTried = 8;  // Keeps grouping linear in a clique with thousands of children.

/// While a tree is built, its scopes hold places in the order, so that sorting them is sorting numbers.
class TreeBuilder {
 public:
  TreeBuilder(Forest& forest, std::span<const NodeId> order)
      : forest_(forest),
        order_(order),
        buckets_(order.size(), Forest::kNone),
        lastCliqueOf_(order.size(), Forest::kNone) {
    scope_.reserve(order.size());
    children_.reserve(order.size());
  }

  void addTable(int factor, std::span<const int> places) {
    scope_.clear();
    for (const int place : places) addToScope(place);
    putInBucket(addVertex(Kind::Table, factor, scope_, {}));
  }

  /// The messages in the variable's bucket become its children, and the union of their scopes its scope.
  void addClique(int place, bool answers) {
    children_.clear();
    scope_.clear();
    addToScope(place);
    lastCliqueOf_[place] = place;
    for (int child = buckets_[place]; child != Forest::kNone; child = forest_.vertices[child].nextSibling) {
      children_.push_back(child);
      for (const int other : forest_.separator(child))
        if (std::exchange(lastCliqueOf_[other], place) != place) addToScope(other);
    }
    if (children_.size() > 2 && cellsOf(scope_) >= kSmallClique) groupChildren(cellsOf(scope_));
    const int clique = addVertex(Kind::Clique, order_[place], scope_, children_);
    forest_.vertices[clique].answers = answers;
    forest_.vertices[clique].wanted |= answers;
    putInBucket(clique);
  }

 private:
  /// Children of one clique, to be multiplied in a vertex of their own before they reach it.
  struct Group {
    std::vector<int> scope;
    std::vector<int> members;
    double cost = 0;  ///< In cells passed over. A lone member needs no product, and costs nothing here.
  };

  /// Keeps `scope_` sorted. A scope is short, as its cells are counted.
  void addToScope(int place) {
    std::size_t at = scope_.size();
    scope_.push_back(place);
    for (; at > 0 && scope_[at - 1] > place; --at) scope_[at] = scope_[at - 1];
    scope_[at] = place;
  }

  double cellsOf(std::span<const int> places) const {
    double cells = 1;
    for (const int place : places) cells *= forest_.sizes[order_[place]];
    return cells;
  }

  int addVertex(Kind kind, int subject, std::span<const int> scope, std::span<const int> children) {
    const int index = static_cast<int>(forest_.vertices.size());
    forest_.scopes.add(scope);
    Forest::Vertex& vertex = forest_.vertices.emplace_back();
    vertex.kind = kind;
    vertex.subject = subject;
    vertex.cells = cellsOf(scope.subspan(kind == Kind::Clique ? 1 : 0));
    for (const int child : children) {
      forest_.vertices[child].parent = index;
      forest_.vertices[child].nextSibling = std::exchange(vertex.firstChild, child);
      vertex.wanted |= forest_.vertices[child].wanted;
    }
    return index;
  }

  /// A message goes to the bucket of the first of its variables to be eliminated. With none, it is a root's.
  void putInBucket(int vertex) {
    const auto separator = forest_.separator(vertex);
    if (!separator.empty())
      forest_.vertices[vertex].nextSibling = std::exchange(buckets_[separator[0]], vertex);
  }

  /// Each child costs the clique a pass over all its cells. So a child joins the group of smaller ones where
  /// it costs least, if that is less.
  void groupChildren(double cliqueCells) {
    heapSort(children_, {}, [&](int child) { return std::pair(forest_.vertices[child].cells, child); });
    std::vector<Group> groups;
    std::vector<int> unitedScope;
    for (const int child : children_) {
      const auto separator = forest_.separator(child);
      const auto costWith = [&](const Group& group) {
        unitedScope.clear();
        std::ranges::set_union(group.scope, separator, std::back_inserter(unitedScope));
        return cellsOf(unitedScope) * (static_cast<double>(group.members.size() + 1) + kCostOfProduct);
      };
      Group* best = nullptr;
      double leastExtraCost = cliqueCells;
      for (Group& group : std::span(groups).last(std::min(groups.size(), kGroupsTried))) {
        const double extraCost = costWith(group) - group.cost;
        if (extraCost >= leastExtraCost) continue;
        leastExtraCost = extraCost;
        best = &group;
      }
      if (best == nullptr) {
        groups.push_back({{separator.begin(), separator.end()}, {child}});
        continue;
      }
      best->cost = costWith(*best);
      best->scope = unitedScope;
      best->members.push_back(child);
    }
    children_.clear();
    for (const auto& [scope, members, cost] : groups)
      children_.push_back(members.size() == 1 ? members[0]
                                              : addVertex(Kind::Product, Forest::kNone, scope, members));
  }

  Forest& forest_;
  std::span<const NodeId> order_;
  std::vector<int> buckets_;       ///< By place: the first of a list of vertices, linked by `nextSibling`.
  std::vector<int> lastCliqueOf_;  ///< By place. Keeps a variable from entering one scope twice.
  std::vector<int> scope_;
  std::vector<int> children_;
};

}  // namespace

void addTree(Forest& forest, std::span<const int> factors, const Lists& scopes, std::span<const NodeId> order,
             std::vector<bool>& unanswered) {
  const int first = forest.scopes.size();
  if (first == 0) {
    forest.vertices.reserve(factors.size() + (2 * order.size()));
    forest.scopes.reserve(forest.vertices.capacity(), 4 * scopes.itemCount());
  }
  TreeBuilder builder(forest, order);
  for (int i = 0; i < scopes.size(); ++i) builder.addTable(factors[i], scopes[i]);
  for (std::size_t place = 0; place < order.size(); ++place) {
    builder.addClique(static_cast<int>(place), unanswered[order[place]]);
    unanswered[order[place]] = false;
  }
  // From places in the order back to nodes.
  for (int vertex = first; vertex < forest.scopes.size(); ++vertex)
    for (int& place : forest.scopes.edit(vertex)) place = order[place];
  if (first == 0) forest.firstTreeEnd = forest.scopes.size();
}

TreeSize sizeOf(const Forest& forest) {
  TreeSize size;
  for (int index = 0; index < forest.scopes.size(); ++index) {
    const Forest::Vertex& vertex = forest.vertices[index];
    size.bytes += vertex.cells * sizeof(double) * (vertex.wanted ? 2 : 1);
    if (vertex.kind != Kind::Clique) continue;
    size.cells += forest.cliqueCells(index);
    size.largest = std::max(size.largest, forest.cliqueCells(index));
  }
  return size;
}

}  // namespace bayesball
