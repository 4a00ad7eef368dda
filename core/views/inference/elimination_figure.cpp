#include "core/views/inference/elimination_figure.h"

#include <algorithm>
#include <limits>
#include <string>
#include <utility>

namespace bayesball {
namespace {

using Kind = EliminationStep::Kind;
using Origin = TracedFactor::Origin;

/// By factor, the first step whose graph lacks it. Restricting and multiplying leave the graph as it is, so a
/// factor goes with the sum that takes it in; a barren one goes after the step that speaks of it.
std::vector<int> stepsOfLeaving(const EliminationTrace& trace) {
  std::vector<int> leaves(trace.factors.size(), std::numeric_limits<int>::max());
  for (int step = 0; step < std::ssize(trace.steps); ++step) {
    const Kind kind = trace.steps[step].kind;
    if (kind != Kind::SumOut && kind != Kind::DropBarren) continue;
    for (const int input : trace.steps[step].inputs) leaves[input] = kind == Kind::SumOut ? step : step + 1;
  }
  for (int index = static_cast<int>(trace.factors.size()) - 1; index >= 0; --index) {
    const TracedFactor& factor = trace.factors[index];
    if (factor.origin != Origin::Restricted && factor.origin != Origin::Product) continue;
    for (const int input : factor.inputs) leaves[input] = leaves[index];
  }
  return leaves;
}

class Remains {
 public:
  Remains(const EliminationNotation& notation, int step)
      : notation_(notation),
        step_(step),
        leaves_(stepsOfLeaving(trace_)),
        hosts_(trace_.factors.size(), kNoNode),
        summed_(network_.size()) {
    for (int done = 0; done <= step; ++done) {
      const EliminationStep& sum = trace_.steps[done];
      if (sum.kind != Kind::SumOut) continue;
      hosts_[sum.outputs[0]] = sum.variables[0];
      for (const NodeId node : sum.variables) summed_[node] = true;
    }
  }

  Figure figure(const EliminationPick& pick) const {
    Figure figure = plainFigure(diagram());
    figure.subject = subject(pick);
    markQuery(figure, notation_);
    for (int done = 0; done <= step_; ++done) markDone(figure, done);
    std::erase_if(figure.edges, [&](const EdgeMark& mark) { return mark.cut && summed_[mark.edge.from]; });
    if (now_.kind == Kind::DropBarren)
      markNodes(figure, now_.variables, Tone::Focus, words_.say("marginalize.role-barren"));
    if (now_.kind == Kind::PushSum || now_.kind == Kind::Multiply)
      markNodes(figure, now_.variables, Tone::Focus, words_.say(wordsOf(now_.reduction) + "role-summing"));
    for (const int input : now_.kind < Kind::Normalise ? now_.inputs : std::vector<int>())
      markLinks(figure, input, Tone::Focus);
    for (const int index : pick.factors) {
      const TracedFactor& factor = trace_.factors[index];
      const bool ofNode = !network_.undirected && factor.origin <= Origin::Restricted;
      for (const NodeId node : ofNode ? NodeSet{factor.source} : factor.table.scope)
        figure.nodes[node].ringed = true;
      if (hosts_[index] != kNoNode) figure.nodes[hosts_[index]].ringed = true;
      markLinks(figure, index, Tone::Focus);
    }
    return figure;
  }

 private:
  bool isLeft(int factor) const { return leaves_[factor] > step_; }

  /// An arrow belongs to its child's table, and a line of a field to every potential over both its ends.
  void removeUsedLinks(Diagram& diagram) const {
    std::vector<std::vector<int>> owners(network_.size());
    for (const int index : trace_.steps[0].outputs) {
      const TracedFactor& factor = trace_.factors[index];
      for (const NodeId node : network_.undirected ? factor.table.scope : NodeSet{factor.source})
        owners[node].push_back(index);
    }
    std::erase_if(diagram.links, [&](const Link& link) {
      auto [from, to] = link.ends;
      // A variable that is set has no table. Its cut arrows stay for as long as their tails do.
      if (!network_.undirected) return owners[to].empty() ? bool{summed_[from]} : !isLeft(owners[to][0]);
      if (owners[from].size() < owners[to].size()) std::swap(from, to);
      bool usedUp = false;
      for (const int factor : owners[to]) {
        if (!contains(trace_.factors[factor].table.scope, from)) continue;
        if (isLeft(factor)) return false;
        usedUp = true;
      }
      return usedUp || summed_[from] || summed_[to];
    });
  }

  Diagram diagram() const {
    Diagram diagram = diagramOf(notation_.model());
    removeUsedLinks(diagram);
    const auto names = indexByName(network_);
    std::vector<std::string> merged;
    for (int index = 0; index < std::ssize(hosts_); ++index) {
      if (hosts_[index] == kNoNode) continue;
      const TracedFactor& factor = trace_.factors[index];
      Shape& shape = diagram.shapes[hosts_[index]];
      shape = {.name = shape.name,
               .at = shape.at,
               .outline = Outline::Block,
               .meaning =
                   factor.reduction == Reduction::Max ? "most-probable.is-factor" : "marginalize.is-factor"};
      // Shapes are told apart by their shown names, and a variable may be called f1. Both spellings read f₁.
      shape.alias = "f" + std::to_string(factor.source);
      if (names.contains(shape.alias)) shape.alias.insert(1, "_");
      while (names.contains(shape.alias)) shape.alias += "′";
      if (leaves_[index] == step_) merged.push_back(shape.alias);
      if (factor.madeAt == step_) {
        shape.from = namesOf(network_, now_.variables);
        shape.from.insert(shape.from.end(), merged.begin(), merged.end());
      }
      for (const NodeId node : isLeft(index) ? factor.table.scope : NodeSet())
        diagram.links.push_back({{hosts_[index], node}, false});
    }
    return diagram;
  }

  void markDone(Figure& figure, int done) const {
    const EliminationStep& step = trace_.steps[done];
    const bool summed = step.kind == Kind::SumOut;
    if (!summed && (step.kind != Kind::DropBarren || done == step_)) return;
    markNodes(figure, step.variables, Tone::Plain,
              words_.say(summed ? wordsOf(step.reduction) + "role-summed" : "marginalize.role-dropped"));
    for (const NodeId node : step.variables) figure.nodes[node].faded = true;
    if (!summed) return;
    const int factor = step.outputs[0];
    const NodeId host = hosts_[factor];
    markNodes(figure, {host}, notation_.toneOf(factor),
              words_.say(wordsOf(step.reduction) + "role-folded", {network_.name(host)}));
    figure.nodes[host].faded = !isLeft(factor);
    markLinks(figure, factor, notation_.toneOf(factor));
  }

  /// The links that stand for a factor, if it is still in the graph.
  void markLinks(Figure& figure, int index, Tone tone) const {
    if (!isLeft(index)) return;
    const TracedFactor& factor = trace_.factors[index];
    if (hosts_[index] != kNoNode) {
      for (const NodeId node : factor.table.scope) markEdge(figure, {hosts_[index], node}, tone);
    } else if (factor.origin == Origin::Product) {
      for (const int input : factor.inputs) markLinks(figure, input, tone);
    } else if (factor.origin <= Origin::Restricted && network_.undirected) {
      markClique(figure, factor.table.scope, tone);
    } else if (factor.origin <= Origin::Restricted) {
      markFamily(figure, factor.source, tone);
    }
  }

  /// The variables that the step works on, and the others in the factors that it multiplies or sums.
  NodeSet subject(const EliminationPick& pick) const {
    NodeSet nodes = now_.variables;
    const auto addScopes = [&](const std::vector<int>& factors) {
      for (const int factor : factors) {
        for (const NodeId node : trace_.factors[factor].table.scope) {
          if (!contains(nodes, node)) nodes.push_back(node);
        }
      }
    };
    if (now_.kind == Kind::FullSum) nodes = words_.spelledOut(std::move(nodes));
    if (now_.kind == Kind::Restrict) {
      nodes.clear();
      for (const Finding& finding : trace_.query.evidence) nodes.push_back(finding.variable);
    }
    if (now_.kind >= Kind::PushSum) addScopes(now_.inputs);
    addScopes(pick.factors);
    return nodes;
  }

  const EliminationNotation& notation_;
  const Network& network_ = notation_.network();
  const Narrator& words_ = notation_.words();
  const EliminationTrace& trace_ = notation_.trace();
  int step_;
  const EliminationStep& now_ = trace_.steps[step_];
  std::vector<int> leaves_;
  std::vector<NodeId> hosts_;  ///< By factor: the node that has folded into it, if one has by now.
  std::vector<bool> summed_;   ///< By node.
};

}  // namespace

Figure eliminationFigure(const EliminationNotation& notation, int step, const EliminationPick& pick) {
  return Remains(notation, step).figure(pick);
}

void markQuery(Figure& figure, const EliminationNotation& notation) {
  const Narrator& words = notation.words();
  const EliminationQuery& query = notation.trace().query;
  // Where everything is to be explained, no node stands out.
  if (!notation.maximises() || !notation.trace().steps[0].variables.empty())
    markNodes(figure, query.targets, Tone::Asked, words.say("marginalize.role-asked"));
  for (const auto& [node, state] : query.evidence) {
    markNodes(figure, {node}, Tone::Observed,
              notation.network().stateCount(node) == 0
                  ? words.say("marginalize.role-observed")
                  : words.say("marginalize.role-seen", {words.stateName(node, state)}));
  }
  markSettings(figure, words, notation.settings());
}

}  // namespace bayesball
