#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/network.h"
#include "core/scene/catalogue.h"
#include "core/scene/notation_scope.h"

namespace bayesball {

/// A name as mathematics: "X1" and "X_1" are X₁, "σ²" keeps its power, "asia" and "알람" stay words.
Formula nameFormula(std::string_view name);

/// "a, b and c"
Text proseList(const std::vector<Text>& items, Language language);
/// The same for nodes. A long list ends in how many more there are.
Text proseList(const NodeSet& nodes, const std::function<Text(NodeId)>& name, Language language);

/// Speaks about one network in one language, so that every view writes the same notation.
/// Lists of more than `kLongestList` variables are cut in the middle with an ellipsis.
class Narrator {
 public:
  static constexpr int kLongestList = 12;

  /// `network` must outlive the narrator.
  Narrator(const Network& network, Language language);

  Language language() const { return language_; }
  Notation notation() const { return notation_; }
  Text say(std::string_view key, std::initializer_list<Text> arguments = {}) const;

  /// The variable, X₁, and a value of it, x₁. They are the same for a name that is a word, or where the
  /// lower-case letter names another variable, and in CS188's notation.
  Formula variable(NodeId node) const;
  Formula value(NodeId node) const;
  Formula variables(const NodeSet& nodes) const;
  Formula values(const NodeSet& nodes) const;
  /// {X₁, X₂}, or ∅.
  Formula set(const NodeSet& nodes) const;
  /// "X₁, X₂ and X₃", for a sentence.
  Text prose(const NodeSet& nodes) const;
  Text prose(const std::vector<Text>& items) const;

  /// As the story has them: "X₁ (alarm rings)". Of more than three, or where they have no labels, the names
  /// alone; a list that would fill a line ends in how many more there are.
  Text named(const NodeSet& nodes) const;
  /// Those of the nodes that `named` does not leave to that number.
  NodeSet spelledOut(NodeSet nodes) const;
  /// A finding as the story has it: “Host opens: door 2”, or H = 2 for a variable without a label.
  Text told(Finding finding) const;
  /// The label as it reads inside a sentence. Empty if it is long, or says no more than the name.
  std::string label(NodeId node) const;

  /// As the notation has it: "yes", "1" or "+x4".
  const std::string& stateName(NodeId node, int state) const;
  /// The same as mathematics. A variable without states is written as its value, or as +x₄.
  Formula state(Finding finding) const;
  /// X₄ = yes, X₃ = no
  Formula findings(const Evidence& evidence) const;
  /// P(x₄ | x₂, x₃)
  Formula probability(const NodeSet& of, const NodeSet& given = {}) const;
  /// A ⫫ B | C
  Formula independence(const NodeSet& a, const NodeSet& b, const NodeSet& given) const;

 private:
  Formula listOf(const NodeSet& nodes, Formula (Narrator::*item)(NodeId) const) const;
  std::string valueName(NodeId node) const;
  const std::string& ownStateName(NodeId node, int state) const;
  bool isSigned(NodeId node) const;

  const Network* network_;
  Language language_;
  Notation notation_ = NotationScope::current();
  std::vector<bool> lowers_;
  /// By node, where the notation has names of its own for the states.
  std::vector<std::vector<std::string>> renamed_;
};

}  // namespace bayesball
