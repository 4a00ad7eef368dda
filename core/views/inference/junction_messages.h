#pragma once

#include <optional>
#include <vector>

#include "core/inference/traced/junction_tree.h"
#include "core/scene/narrator.h"
#include "core/scene/scene.h"

namespace bayesball {

Formula cliqueName(int clique);

/// The junction tree view's steps once the tree stands. Each fills in a scene whose figure is that tree;
/// those that work at a clique return it, to be lit in the table of cliques.
class MessageSteps {
 public:
  MessageSteps(const Network& model, const Narrator& words, const JunctionTreeTrace& trace,
               const Evidence& evidence)
      : model_(model), words_(words), trace_(trace), evidence_(evidence) {}

  void potentials(Scene& scene) const;
  std::vector<int> message(Scene& scene, int index) const;
  std::vector<int> belief(Scene& scene, NodeId node, const std::optional<Error>& problem) const;

 private:
  Formula potentialTerm(int clique) const;
  Formula messageTerm(int index) const;
  /// The clique's potential times `messages`, summed over all its variables but `kept`.
  Formula sumOver(int clique, const std::vector<int>& messages, const NodeSet& kept) const;
  /// The tables of the potential and of `messages`, and then that of their product, summed to `result`.
  void showProduct(Scene& scene, int clique, const std::vector<int>& messages, const Factor& result, Tag tag,
                   Formula name) const;

  const Network& model_;
  const Narrator& words_;
  const JunctionTreeTrace& trace_;
  const Evidence& evidence_;
};

}  // namespace bayesball
