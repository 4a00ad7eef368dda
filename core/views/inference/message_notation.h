#pragma once

#include <string>
#include <vector>

#include "core/inference/traced/factor_graph.h"
#include "core/scene/narrator.h"
#include "core/scene/scene.h"

namespace bayesball {

/// The pick that shows what a message is made of.
std::string messagePick(int message);

/// Factors and messages as Bishop writes them, and as Pearl does. What it is given must outlive it.
class MessageNotation {
 public:
  MessageNotation(const Network& model, const Narrator& words, const FactorGraph& graph,
                  Reduction reduction = Reduction::Sum);

  const Network& model() const { return *model_; }
  const Narrator& words() const { return *words_; }
  const FactorGraph& graph() const { return *graph_; }
  bool inLogarithms() const { return reduction_ == Reduction::Max; }
  /// The graph's, and a finding for each node that the sample was selected on.
  const Evidence& evidence() const { return evidence_; }
  const Finding* findingOf(NodeId variable) const;

  /// "f_A" for the table of A where all names are single letters, or else "f3". No variable has that name.
  std::string factorName(NodeId factor) const;
  /// A variable or a factor.
  Formula name(NodeId node) const;
  /// f(b, e, a), and what it stands for: P(a | b, e).
  Formula factor(NodeId node) const;
  Formula original(NodeId node) const;
  /// The factor and the evidence as a message takes them: in max-sum, their logarithms.
  Formula ownTerm(NodeId node) const;

  /// μ from f to x, of x.
  Formula term(int message) const;
  /// The same of one state, or of anything else.
  Formula term(int message, Formula argument) const;
  /// What a node has of its own, times the messages `inputs`, each of which can be picked.
  Formula product(NodeId node, const std::vector<int>& inputs) const;
  /// The variables that a message's sum or maximum runs over.
  NodeSet reducedBy(int message) const;
  /// The right side of a message's equation.
  Formula rule(int message) const;

  /// In a network: whether the message goes the way of the arrows, as π does, or against them, as λ does.
  bool isCausal(int message) const;
  /// On a polytree: = π(a) = P(a, the evidence behind it), or the like.
  Formula asPearl(int message) const;

 private:
  Evidence evidenceBehind(int message) const;

  const Network* model_;
  const Narrator* words_;
  const FactorGraph* graph_;
  Reduction reduction_;
  Evidence evidence_;
  bool lettered_;
  std::string letter_ = "f";
};

/// `sign`, and then the parts of `right`.
Formula withRelation(std::string_view sign, Formula right);

}  // namespace bayesball
