#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/views/kit/sum_notation.h"

// A traced elimination as mathematics and as tables.
namespace bayesball {

/// What the student has chosen: a term with its table ("term-3"), a cell ("cell-3-1"), or in a field all
/// that mentions a node ("about-2").
struct EliminationPick {
  std::vector<int> factors;
  std::optional<TracedCell> cell;
};

/// The factor's term in a derivation, and one of its cells in a table.
constexpr Tag termTag(int factor) { return tagOf("term", factor); }
constexpr Tag cellTag(TracedCell at) { return tagOf("cell", at.factor, static_cast<int>(at.cell)); }

/// How the keys start of those messages that differ between sums and maxima.
inline std::string wordsOf(Reduction reduction) {
  return reduction == Reduction::Max ? "most-probable." : "marginalize.";
}

class EliminationNotation {
 public:
  /// With `settings`, the trace is of the truncated product, and `model` is still the whole model.
  EliminationNotation(std::shared_ptr<const Network> model, Language language, EliminationTrace trace,
                      Evidence settings);

  const Network& network() const { return *model_; }
  const std::shared_ptr<const Network>& model() const { return model_; }
  const Narrator& words() const { return words_; }
  const EliminationTrace& trace() const { return *trace_; }
  const std::shared_ptr<const EliminationTrace>& sharedTrace() const { return trace_; }
  const Evidence& settings() const { return settings_; }

  /// Whether the targets are eliminated too, by maxima.
  bool maximises() const { return trace_->query.reduction == Reduction::Max; }

  EliminationPick readPick(std::string_view pick, int step) const;
  /// The pick that lights the node's table as it stands at `step`, or the factor that it has folded into.
  std::string pickOf(NodeId node, int step) const;

  /// P(X₄ | X₃ = no)
  Formula question() const;
  /// X₃ = no; a variable without states is written as its value, x₃.
  Formula evidence() const;
  /// The colour that a factor left by a sum keeps in graph, formula and table. Plain for any other.
  Tone toneOf(int factor) const;
  /// P(x₂ | x₁), ψ₁(a, b), g₁(x₁, x₂) for a product, f₁(x₂) for a sum.
  Formula term(int factor) const;
  /// The same with some variables at the states of `held`: g₁(x₁, X₂ = yes).
  Formula term(int factor, Evidence held) const;
  /// The same at one cell: P(X₂ = yes | X₁ = no), f₁(yes).
  Formula entry(TracedCell at) const;
  /// The answer's most telling cell: the affirmative one, or else the most probable.
  TracedCell headline() const;
  /// The state of each variable of the factor at this cell.
  Evidence statesAt(TracedCell at) const;
  /// "late", where a labelled yes/no variable is asked about, nothing is observed, and the notation allows
  /// words. Otherwise empty.
  std::string eventName() const;
  /// "P(late) = 0.6448", or without numbers "P(x₄) = f₃(x₄)".
  Formula conclusion() const;

  /// The line of the derivation that `step` writes, always with its left side. In elimination_lines.cpp.
  Equation line(int step, const EliminationPick& pick = {}) const;
  /// All that is written by `step`; a long derivation keeps its first line and its latest.
  Derivation derivation(int step, const EliminationPick& pick) const;

  /// The lines that come before those under an intervention: the model's joint, and the truncated product. In
  /// elimination_truncation.cpp.
  Equation jointLine(bool struck) const;
  Equation truncatedLine() const;

  /// The step's tables, the chosen cell's arithmetic and the cost. In elimination_numbers.cpp.
  Panel numbersPanel(int step, const EliminationPick& pick) const;

 private:
  /// The variables of a term: by the state that `held` gives them, or else by value.
  Formula arguments(const NodeSet& nodes, const Evidence& held) const;
  Formula modelTerm(const TracedFactor& factor, const Evidence& held) const;
  Formula madeTerm(int factor, Formula scope) const;
  /// What stands after the bar on a left side: do( · ), then `seen`, then the fixed parameters.
  Formula conditions(Formula seen = {}) const;
  Formula answerTerm(const Formula& targets) const;

  /// max over those of `nodes` that are maximised, of ∑ over the others, of `body`.
  Formula reduced(const NodeSet& nodes, Formula body) const;
  Formula leftSide(int step, const Evidence& held = {}) const;
  Formula product(const std::vector<int>& factors, int most, const EliminationPick& pick) const;
  Formula workedPart(int step, Tag sumTag, const EliminationPick& pick) const;
  /// The line of a step that has a stage. In elimination_written.cpp.
  Equation writtenLine(int step) const;

  Formula arithmetic(TracedCell at) const;
  BarChart chart(const EliminationPick& pick, bool fromCells) const;
  void addSizes(Panel& panel, const EliminationStep& step) const;

  std::shared_ptr<const Network> model_;
  Narrator words_;
  std::shared_ptr<const EliminationTrace> trace_;
  Evidence settings_;
  NodeSet fixed_;                ///< The fixed parameters, which stand as conditions on the left.
  std::vector<bool> maximised_;  ///< By node.
  /// By factor, in CS188's notation: the first few observed variables that went into it.
  std::vector<NodeSet> findingsIn_;
};

}  // namespace bayesball
