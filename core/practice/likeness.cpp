#include "core/practice/likeness.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/sort.h"
#include "core/practice/generator.h"

namespace bayesball {
namespace {

using Hash = std::uint64_t;
using Colours = std::array<Hash, kMostExerciseNodes>;

constexpr int kRefinements = 4;

Hash mixed(Hash first, Hash second) { return Random(Random(first).next() + second).next(); }

Hash hashOf(const std::vector<double>& numbers) {
  Hash hash = 0;
  for (const double number : numbers) hash = mixed(hash, std::llround(number * 1e9));
  return hash;
}

/// Colour refinement (Weisfeiler and Leman 1968): each node's colour takes in those of its parents and
/// children in either graph, a few times over. The result does not depend on how the nodes are numbered.
Hash hashOf(const SmallGraph& first, const SmallGraph& second, Mask nodes, Colours colours) {
  const auto total = [&](Mask some) {
    Hash sum = 0;
    for (some &= nodes; some != 0; some &= some - 1) sum += colours[firstOf(some)];
    return sum;
  };
  for (int round = 0; round < kRefinements; ++round) {
    Colours refined = colours;
    for (NodeId node = 0; node < first.size; ++node) {
      for (const Mask around :
           {first.parents[node], first.children[node], second.parents[node], second.children[node]})
        refined[node] = mixed(refined[node], total(around));
    }
    colours = refined;
  }
  return total(nodes);
}

/// What of a problem bears on its answer.
class Essentials {
 public:
  explicit Essentials(const Exercise& exercise)
      : network_(*exercise.network), question_(exercise.question), kind_(*findKind(exercise.recipe.kind)) {
    if (kind_.content == Content::Tables) keepTablesInUse();
    giveRole(question_.x, 1);
    giveRole(question_.y, kind_.symmetric ? 1 : 2);
    giveRole(question_.given, 3);
    giveRole(question_.hidden, 4);
    giveRole(question_.eliminate, 5);
    giveRole(question_.targets, 10);
    if (question_.node != kNoNode) giveRole({question_.node}, 6);
    giveRole(nodesOf(observedIn(question_.event)), 7);
    for (const auto& [node, state] : question_.evidence) giveRole({node}, mixed(8, tables_ != 0 ? state : 0));
    for (const auto& [node, state] : question_.settings) giveRole({node}, mixed(roles_[node] + 9, state));
  }

  Hash exact() const {
    Hash hash = mixed(seedOf(kind_.id), hashOf(question_.joint) + ofLearning());
    for (const auto& [node, state] : question_.event) {
      if (has(nodes_, node)) hash = mixed(hash, state);
    }
    return mixed(hash, picture(nodes_, true));
  }

  /// An instructor's names mean something, and letters do not.
  Hash gist(bool ownNetwork) const {
    std::vector<double> joint = question_.joint;
    heapSort(joint);
    const bool byQuestionAlone = ownNetwork && asked_ != 0 && tables_ == 0;
    return mixed(mixed(seedOf(kind_.family.empty() ? kind_.id : kind_.family), hashOf(joint) + ofLearning()),
                 picture(byQuestionAlone ? asked_ : nodes_, ownNetwork));
  }

 private:
  /// 0 for the other chapters' kinds.
  Hash ofLearning() const {
    Hash hash = question_.stage.empty() ? 0 : seedOf(question_.stage);
    for (const CountedRow& row : question_.counts) hash = mixed(hash, row.count);
    return hash;
  }

  void keepTablesInUse() {
    tables_ = kind_.form == AnswerForm::Elimination
                  ? bit(question_.node) | graph_.children[question_.node]
                  : graph_.withAncestors(observedIn(question_.event) | observedIn(question_.evidence) |
                                         observedIn(question_.settings) | bitsOf(question_.targets));
    nodes_ = 0;
    for (const NodeId node : nodesOf(tables_)) nodes_ |= graph_.family(node);
  }

  void giveRole(const NodeSet& nodes, Hash role) {
    for (const NodeId node : nodes) roles_[node] = role;
    asked_ |= bitsOf(nodes);
  }

  Hash picture(Mask nodes, bool named) const {
    Colours colours{};
    for (const NodeId node : nodesOf(nodes)) {
      Hash& colour = colours[node] = mixed(roles_[node], network_.stateCount(node));
      if (network_.variables[node].isLatent()) colour = mixed(colour, 1);
      if (named) colour = mixed(colour, seedOf(network_.name(node)));
      if (has(tables_, node)) colour = mixed(colour, hashOf(network_.tables[node]->values));
    }
    const SmallGraph other(graph_.size, question_.edges);
    const Hash hash = hashOf(graph_, other, nodes, colours);
    // Two graphs that are compared may change places.
    return question_.edges.empty() ? hash : std::min(hash, hashOf(other, graph_, nodes, colours));
  }

  const Network& network_;
  const Question& question_;
  const Kind& kind_;
  SmallGraph graph_{network_.dag};
  Mask nodes_ = graph_.all();
  Mask tables_ = 0;
  Mask asked_ = 0;  ///< The nodes that the question names.
  Colours roles_{};
};

}  // namespace

Likeness likenessOf(const Exercise& exercise) {
  const Essentials essentials(exercise);
  return {essentials.exact(), essentials.gist(exercise.recipe.model != nullptr)};
}

}  // namespace bayesball
