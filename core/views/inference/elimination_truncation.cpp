#include "core/views/inference/elimination_truncation.h"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "core/model/intervention.h"
#include "core/views/inference/elimination_figure.h"
#include "core/views/inference/focus.h"

namespace bayesball {
namespace {

constexpr int kMostTruncatedTerms = 8;
constexpr std::size_t kMostTruncatedTables = 3;

/// The random variables, parents first.
NodeSet inOrder(const Network& network) { return withoutFixed(network, topologicalOrder(network.dag)); }

/// The likelihoods come after these, and are no part of the model's product.
std::vector<int> modelFactors(const EliminationTrace& trace) {
  std::vector<int> factors = trace.steps[0].outputs;
  factors.resize(factors.size() - trace.query.likelihoods.size());
  return factors;
}

/// The table of a variable that is set, which the intervention strikes out.
Table tableSetAside(const EliminationNotation& notation, NodeId node, bool struck) {
  const Network& network = notation.network();
  const Formula term = notation.words().probability({node}, network.dag.parents(node));
  Table table = stateTable(network, notation.words(), withoutFixed(network, familyOf(network, node)),
                           {textCell(math::toned(term, Tone::Goal))},
                           [factor = network.tables[node], struck](std::size_t row) {
                             Cell cell = textCell(numeralText(inDecimals(factor->values[row])));
                             cell.struck = struck;
                             return std::vector{std::move(cell)};
                           });
  table.tone = Tone::Goal;
  return table;
}

Panel numbersPanel(const EliminationNotation& notation, bool struck) {
  const Narrator& words = notation.words();
  Tables tables;
  for (const auto [node, state] : notation.settings()) {
    if (notation.network().tables[node] && tables.tables.size() < kMostTruncatedTables)
      tables.tables.push_back(tableSetAside(notation, node, struck));
  }
  Panel numbers = panel("numbers", words.say("sums.numbers"));
  numbers.untitled = true;
  if (!tables.tables.empty()) numbers.blocks.emplace_back(std::move(tables));
  numbers.blocks.emplace_back(note(words.say(struck ? "marginalize.do-others-stay" : "marginalize.do-usually",
                                             {words.named(variablesOf(notation.settings()))})));
  return numbers;
}

}  // namespace

Equation EliminationNotation::jointLine(bool struck) const {
  // A term that stays is the same term in the lines below.
  std::vector<int> factorOf(model_->size(), -1);
  for (const int factor : modelFactors(*trace_)) factorOf[trace_->factors[factor].source] = factor;
  const NodeSet nodes = inOrder(*model_);
  std::vector<int> falling;
  for (int i = 0; i < std::ssize(nodes) && std::ssize(falling) < kMostTruncatedTerms; ++i) {
    if (factorOf[nodes[i]] < 0) falling.push_back(i);
  }
  Equation equation{
      math::probability(briefValues(*model_, words_, nodes), briefValues(*model_, words_, fixed_)),
      math::row({math::relation("=")}), struck, tagOf("joint")};
  append(equation.right, productOf(static_cast<int>(nodes.size()), kMostTruncatedTerms, falling, [&](int i) {
           const NodeId node = nodes[i];
           Formula written = math::probability(words_.value(node), arguments(model_->dag.parents(node), {}));
           if (factorOf[node] >= 0) return math::tagged(std::move(written), termTag(factorOf[node]));
           written.struck = struck;
           return math::tagged(math::toned(std::move(written), Tone::Goal), tagOf("set", node));
         }));
  return equation;
}

Equation EliminationNotation::truncatedLine() const {
  NodeSet nodes;
  const std::vector<int> factors = modelFactors(*trace_);
  for (const int factor : factors) nodes.push_back(trace_->factors[factor].source);
  Equation equation{math::probability(briefValues(*model_, words_, nodes), conditions()),
                    math::row({math::relation("=")}), false, tagOf("truncated")};
  append(equation.right, productOf(static_cast<int>(factors.size()), kMostTruncatedTerms, {}, [&](int i) {
           return math::tagged(term(factors[i]), termTag(factors[i]));
         }));
  return equation;
}

Scene truncationScene(const EliminationNotation& notation, int step) {
  const Narrator& words = notation.words();
  const NodeSet set = variablesOf(notation.settings());
  const bool fallen = step > 0;
  Derivation lines{{notation.jointLine(fallen)}};
  if (fallen) lines.lines.push_back(notation.truncatedLine());

  Scene scene;
  const bool hasCauses =
      std::ranges::any_of(set, [&](NodeId node) { return !notation.network().dag.parents(node).empty(); });
  scene.sentence =
      words.say(!fallen     ? "marginalize.do-joint"
                : hasCauses ? "marginalize.do-truncate"
                            : "marginalize.do-truncate-root",
                {doingOf(words, notation.settings()), words.named(set), static_cast<int>(set.size())});
  scene.formula = equationFormula(lines.lines.back());
  scene.figure = plainFigure(notation.model());
  scene.figure.subject = set;
  markQuery(scene.figure, notation);
  if (!fallen) {
    scene.figure.edges.clear();
    for (const NodeId node : set) markFamily(scene.figure, node, Tone::Goal);
  }
  scene.panels = {panel("derivation", words.say("sums.derivation"), {std::move(lines)}),
                  numbersPanel(notation, fallen)};
  scene.panels[0].followsEnd = true;
  scene.panels[0].untitled = true;
  return scene;
}

}  // namespace bayesball
