#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/inference/engine/lists.h"
#include "core/inference/engine/posterior.h"
#include "core/model/kernels.h"

// Turns an elimination order into a bucket tree (Kask, Dechter, Larrosa and Dechter 2005), by running
// variable elimination on scopes alone. Apart from sorting, the time is linear in the total length of the
// scopes, however many cells they stand for.
namespace bayesball {

/// The shape of one or more junction trees, without any numbers. There is a clique for each eliminated
/// variable (a bucket tree), and each vertex sends its parent a message over its separator. Every scope is in
/// the order of elimination, so a clique is its variable followed by its separator, and the kernels find
/// long runs.
struct Forest {
  static constexpr int kNone = -1;

  enum class Kind : std::uint8_t {
    Table,    ///< A leaf. Its message is the factor `subject`.
    Product,  ///< Multiplies small messages together, so that a large clique takes them in one pass.
    Clique,   ///< Multiplies its children's messages and takes out the variable `subject`.
  };

  struct Vertex {
    Kind kind = Kind::Table;
    Reduction reduction = Reduction::Sum;
    bool answers = false;  ///< The posterior of `subject` is read here.
    bool wanted = false;   ///< It answers, or a vertex below it does.
    int subject = kNone;
    int parent = kNone;
    int firstChild = kNone;
    int nextSibling = kNone;
    double cells = 1;  ///< In its message.
  };

  std::vector<Vertex> vertices;  ///< Children before parents.
  Lists scopes;                  ///< By vertex.
  std::vector<int> sizes;        ///< By node: how many states the trees allow it.
  int firstTreeEnd = 0;          ///< Every tree holds all the evidence; P(evidence) is read from the first.

  std::span<const NodeId> separator(int vertex) const {
    return scopes[vertex].subspan(vertices[vertex].kind == Kind::Clique ? 1 : 0);
  }
  double cliqueCells(int vertex) const {
    const Vertex& clique = vertices[vertex];
    return clique.cells * (clique.kind == Kind::Clique ? sizes[clique.subject] : 1);
  }
};

/// Adds the tree that eliminating `order` from `factors` gives. `scopes` holds the scope of each of these,
/// as places in `order`. The tree answers for its variables that are `unanswered`, which then no longer are.
void addTree(Forest& forest, std::span<const int> factors, const Lists& scopes, std::span<const NodeId> order,
             std::vector<bool>& unanswered);

TreeSize sizeOf(const Forest& forest);

}  // namespace bayesball
