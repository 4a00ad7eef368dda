#include <algorithm>
#include <utility>

#include "core/views/inference/elimination_notation.h"

// The lines of a sum that is written out: its terms with the numbers put in, the weights that like terms add
// up to, and the same at one state of the targets.
namespace bayesball {
namespace {

using Stage = EliminationStep::Stage;

/// The sum as it stands when it is first written out.
struct WrittenSum {
  NodeSet summed;
  NodeSet shared;            ///< Those of `summed` that the open factors mention.
  NodeSet collected;         ///< The others.
  std::vector<int> open;     ///< The factors that mention a target, and so stay in symbols.
  std::vector<int> known;    ///< The others.
  std::vector<int> weights;  ///< What `known` has become by now: one factor, or none.
};

WrittenSum sumAt(const EliminationTrace& trace, int step) {
  int first = step;
  while (trace.steps[first].stage != Stage::Terms) --first;
  WrittenSum sum{trace.steps[first].variables};
  const auto mentions = [&](int factor, NodeId node) {
    return contains(trace.factors[factor].table.scope, node);
  };
  for (const int factor : remainingFactors(trace, first - 1)) {
    const bool open =
        std::ranges::any_of(trace.query.targets, [&](NodeId node) { return mentions(factor, node); });
    (open ? sum.open : sum.known).push_back(factor);
  }
  for (const NodeId node : sum.summed) {
    const bool shared = std::ranges::any_of(sum.open, [&](int factor) { return mentions(factor, node); });
    (shared ? sum.shared : sum.collected).push_back(node);
  }
  sum.weights = sum.known;
  for (int done = first; done <= step && trace.steps[done].stage <= Stage::Collect; ++done) {
    if (!trace.steps[done].outputs.empty()) sum.weights = trace.steps[done].outputs;
  }
  return sum;
}

/// Every joint state of `nodes`, each variable starting from "yes" and the last one varying fastest.
std::vector<Evidence> jointStates(const Network& network, const NodeSet& nodes) {
  std::vector<Evidence> all(1);
  for (const NodeId node : nodes) {
    const int first = trueState(network.variables[node]).value_or(0);
    for (const Evidence& before : std::exchange(all, {})) {
      for (int i = 0; i < network.stateCount(node); ++i) {
        all.push_back(before);
        all.back().push_back({node, (first + i) % network.stateCount(node)});
      }
    }
  }
  return all;
}

int stateIn(const Evidence& held, NodeId node) {
  return std::ranges::find(held, node, &Finding::variable)->state;
}

/// The place of `held` among the `jointStates` of `nodes`.
int placeOf(const Network& network, const NodeSet& nodes, const Evidence& held) {
  int place = 0;
  for (const NodeId node : nodes) {
    const int count = network.stateCount(node);
    const int first = trueState(network.variables[node]).value_or(0);
    place = (place * count) + ((stateIn(held, node) - first + count) % count);
  }
  return place;
}

/// Looks numbers up, and notes whether any of them had to be rounded.
struct Entries {
  const EliminationTrace& trace;
  bool exact = true;

  /// The product of these factors' entries, as one term.
  Formula at(const std::vector<int>& factors, const Evidence& held) {
    std::vector<Formula> numbers;
    for (const int factor : factors) {
      const Factor& table = trace.factors[factor].table;
      std::size_t cell = 0;
      for (std::size_t axis = 0; axis < table.scope.size(); ++axis)
        cell = (cell * table.sizes[axis]) + stateIn(held, table.scope[axis]);
      const Quantity value = quantityAt(trace, {factor, cell});
      exact = exact && isExact(value);
      numbers.push_back(numeral(value));
    }
    return math::term(math::joined(std::move(numbers), math::op("×")).children);
  }
};

}  // namespace

Equation EliminationNotation::writtenLine(int step) const {
  const EliminationStep& now = trace_->steps[step];
  const WrittenSum sum = sumAt(*trace_, step);
  const Evidence chosen = now.stage >= Stage::Choose ? statesAt(headline()) : Evidence();
  const bool opening = now.stage == Stage::Terms;
  Entries entries{*trace_};
  Formula terms;
  for (Evidence held : jointStates(*model_, opening ? sum.summed : sum.shared)) {
    // Of the terms that are alike, the first is the one that goes on to the next line.
    const Tag tag = tagOf("summand", placeOf(*model_, sum.shared, held),
                          opening ? placeOf(*model_, sum.collected, held) : 0);
    held.insert(held.end(), chosen.begin(), chosen.end());
    held.insert(held.end(), trace_->query.evidence.begin(), trace_->query.evidence.end());
    if (!terms.empty()) terms += math::op("+");

    const std::vector<int>& numbers = opening                   ? sum.known
                                      : now.stage == Stage::Add ? now.inputs
                                                                : sum.weights;
    if (!numbers.empty()) {
      const Tone tone = numbers.size() == 1 ? toneOf(numbers[0]) : Tone::Plain;
      terms += math::tagged(math::toned(entries.at(numbers, held), tone == Tone::Plain ? Tone::Focus : tone),
                            tag, opening ? termTag(numbers[0]) : 0);
    }
    for (const int factor : now.stage == Stage::Add ? std::vector<int>() : sum.open) {
      const Tag symbol = within(tag, termTag(factor));
      if (factor == sum.open[0] ? !numbers.empty() : now.stage == Stage::Choose) terms += math::op("×");
      if (now.stage == Stage::Choose) {
        terms +=
            math::tagged(math::toned(entries.at({factor}, held), Tone::Focus), within(symbol, 0), symbol);
      } else {
        terms += math::tagged(modelTerm(trace_->factors[factor], held), symbol, termTag(factor));
      }
    }
  }

  Equation equation{leftSide(step, chosen), math::row({equalsSign(entries.exact)})};
  if (model_->undirected && !trace_->query.targets.empty())
    equation.left = math::row({math::term({math::symbol("Z")}), std::move(equation.left)});
  append(equation.right, std::move(terms));
  if (now.stage == Stage::Add || (now.stage == Stage::Choose && sum.shared.empty())) {
    Formula total = math::toned(entries.at(now.outputs, chosen), toneOf(now.outputs[0]));
    equation.right += equalsSign(entries.exact);
    equation.right += std::move(total);
  }
  return equation;
}

}  // namespace bayesball
