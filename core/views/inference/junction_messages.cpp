#include "core/views/inference/junction_messages.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>

#include "core/model/factor_algebra.h"
#include "core/scene/numbers.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {
namespace {

using Trace = JunctionTreeTrace;

Formula numbered(const char* letter, int index) {
  return math::script(math::symbol(letter), math::number(std::to_string(index + 1)));
}

Formula related(const char* sign, Formula right) {
  Formula row = math::row({math::relation(sign)});
  append(row, std::move(right));
  return row;
}

/// Past this many rows in a clique's table, a sum's bar is drawn in one piece.
constexpr std::size_t kMostStackedRows = 64;

// A factor has one tag as a term and as a table, and its cells' tags are within that.
Tag potentialTag(int clique) { return tagOf("potential", clique); }
Tag messageTag(int index) { return tagOf("message", index); }
/// One line turns into the next message, and at last into the belief.
constexpr Tag kSumLine = tagOf("sum-line");
constexpr Tag kBeliefTag = tagOf("belief");

/// Adds the lines to the scene's panel, and makes the last one its formula.
void showDerivation(Scene& scene, std::vector<Equation> lines) {
  scene.formula = equationFormula(lines.back());
  scene.panels[0].blocks.emplace_back(Derivation{std::move(lines)});
}

/// The cell of `part` that agrees with this cell of `whole`, whose scope includes its own.
std::size_t matchingCell(const Factor& part, const Factor& whole, std::size_t cell) {
  const std::vector<int> states = statesOfCell(whole.sizes, cell);
  std::size_t match = 0;
  for (std::size_t axis = 0; axis < part.scope.size(); ++axis) {
    const auto place = std::ranges::find(whole.scope, part.scope[axis]) - whole.scope.begin();
    match = (match * part.sizes[axis]) + states[place];
  }
  return match;
}

/// One of the products that add up to a cell, and the cell of the potential that it comes from.
struct Summand {
  std::size_t cell = 0;
  double value = 0;
  Tag from = 0;
};

Table tableWithBars(const Network& model, const Narrator& words, const Factor& factor, Formula heading,
                    Tag tag, Tone tone, std::vector<Summand> summands = {}) {
  const double full = std::max(1.0, std::ranges::max(factor.values));
  const auto cells = [values = factor.values, summands = std::move(summands), full, tag](std::size_t row) {
    Cell cell = textCell(numeralText(inDecimals(values[row])));
    cell.tag = within(tag, static_cast<Tag>(row));
    for (const Summand& summand : summands) {
      if (summand.cell != row) continue;
      cell.bar.push_back(static_cast<float>(summand.value / full));
      cell.from.push_back(summand.from);
    }
    if (cell.bar.empty()) cell.bar = {static_cast<float>(values[row] / full)};
    return std::vector{std::move(cell)};
  };
  Table table =
      stateTable(model, words, factor.scope, {textCell(math::toned(std::move(heading), tone))}, cells);
  table.tag = tag;
  table.tone = tone;
  return table;
}

}  // namespace

Formula cliqueName(int clique) { return numbered("C", clique); }

Formula MessageSteps::potentialTerm(int clique) const {
  return math::tagged(
      math::apply(numbered("φ", clique), briefValues(model_, words_, trace_.cliques[clique].members)),
      potentialTag(clique));
}

Formula MessageSteps::messageTerm(int index) const {
  const Trace::Message& message = trace_.messages[index];
  Formula name = math::script(math::symbol("m"),
                              math::row({math::number(std::to_string(message.from + 1)), math::relation("→"),
                                         math::number(std::to_string(message.to + 1))}));
  return math::tagged(message.separator.empty()
                          ? math::term({std::move(name)})
                          : math::apply(std::move(name), briefValues(model_, words_, message.separator)),
                      messageTag(index));
}

Formula MessageSteps::sumOver(int clique, const std::vector<int>& messages, const NodeSet& kept) const {
  NodeSet gone = trace_.cliques[clique].members;
  std::erase_if(gone, [&](NodeId node) { return contains(kept, node); });
  Formula product = math::row({potentialTerm(clique)});
  for (const int message : messages) product += math::toned(messageTerm(message), Tone::Asked);
  return gone.empty() ? product : summed(model_, words_, gone, std::move(product));
}

void MessageSteps::showProduct(Scene& scene, int clique, const std::vector<int>& messages,
                               const Factor& result, Tag tag, Formula name) const {
  const Factor& potential = trace_.cliques[clique].potential;
  std::vector<Table> tables{
      tableWithBars(model_, words_, potential, numbered("φ", clique), potentialTag(clique), Tone::Plain)};
  for (const int message : messages) {
    tables.push_back(tableWithBars(model_, words_, trace_.messages[message].table, messageTerm(message),
                                   messageTag(message), Tone::Asked));
    tables.back().joiner = "×";
  }
  std::vector<Summand> summands;
  const std::size_t rows = potential.values.size();
  for (std::size_t row = 0; rows <= kMostStackedRows && row < rows; ++row) {
    double product = potential.values[row];
    for (const int message : messages) {
      const Factor& table = trace_.messages[message].table;
      product *= table.values[matchingCell(table, potential, row)];
    }
    summands.push_back(
        {matchingCell(result, potential, row), product, within(potentialTag(clique), static_cast<Tag>(row))});
  }
  tables.push_back(
      tableWithBars(model_, words_, result, std::move(name), tag, Tone::Focus, std::move(summands)));
  tables.back().joiner = "→";
  scene.panels[0].blocks.emplace_back(Tables{std::move(tables)});
}

void MessageSteps::potentials(Scene& scene) const {
  scene.sentence = words_.say(model_.undirected ? "junction.field-potentials" : "junction.potentials");
  if (model_.undirected && model_.potentials.empty()) return;
  std::vector<Equation> lines;
  for (int i = 0; std::cmp_less(i, trace_.cliques.size()); ++i) {
    Formula product = math::row({math::relation("=")});
    for (const int factor : trace_.cliques[i].factors) {
      product += model_.undirected
                     ? math::apply(numbered("ψ", factor), words_.values(model_.potentials[factor]->scope))
                     : words_.probability({factor}, model_.dag.parents(factor));
    }
    for (const Finding finding : trace_.cliques[i].entered) {
      product += math::toned(math::term({math::brackets(words_.findings({finding}), "[]")}), Tone::Observed);
      markNodes(scene.figure, {i}, Tone::Observed, words_.say("junction.has-evidence"));
    }
    if (product.children.size() == 1) product += math::number("1");
    lines.push_back({.left = potentialTerm(i), .right = std::move(product), .tag = potentialTag(i)});
  }
  showDerivation(scene, std::move(lines));
  if (!evidence_.empty())
    scene.panels[0].blocks.emplace_back(
        note(words_.say("junction.indicator", {words_.findings({evidence_[0]})})));
}

std::vector<int> MessageSteps::message(Scene& scene, int index) const {
  const Trace::Message& message = trace_.messages[index];
  const bool inward = trace_.cliques[message.from].parent == message.to;
  for (int earlier = 0; earlier <= index; ++earlier) {
    const Trace::Message& sent = trace_.messages[earlier];
    const Edge edge =
        trace_.cliques[sent.from].parent == sent.to ? Edge{sent.to, sent.from} : Edge{sent.from, sent.to};
    EdgeMark& mark = *std::ranges::find(scene.figure.edges, edge, &EdgeMark::edge);
    mark.trail = mark.trail || (edge.to == sent.from) == inward;
    mark.tone = earlier == index ? Tone::Focus : contains(message.inputs, earlier) ? Tone::Asked : mark.tone;
  }
  markNodes(scene.figure, {message.from}, Tone::Focus, words_.say("junction.sends"));
  markNodes(scene.figure, {message.to}, Tone::Goal, words_.say("junction.receives"));
  scene.figure.ball = Ball{.from = message.from, .to = message.to, .isMessage = true};
  NodeSet gone = trace_.cliques[message.from].members;
  std::erase_if(gone, [&](NodeId node) { return contains(message.separator, node); });
  scene.sentence = then(words_.say(inward ? "junction.inward" : "junction.outward"),
                        words_.say(message.inputs.empty() ? "junction.first-message" : "junction.message",
                                   {cliqueName(message.from), cliqueName(message.to),
                                    static_cast<int>(message.inputs.size()), words_.named(gone)}));
  showDerivation(scene, {{.left = math::toned(messageTerm(index), Tone::Focus),
                          .right = related("=", sumOver(message.from, message.inputs, message.separator)),
                          .tag = kSumLine}});
  if (trace_.evaluated) {
    showProduct(scene, message.from, message.inputs, message.table, messageTag(index), messageTerm(index));
    scene.panels[0].keyBlock = 1;
  }
  return {message.from};
}

std::vector<int> MessageSteps::belief(Scene& scene, NodeId node, const std::optional<Error>& problem) const {
  const int clique = cliqueHolding(trace_, {node});
  const std::vector<int> arriving = messagesTo(trace_, clique);
  markNodes(scene.figure, {clique}, Tone::Asked, words_.say("junction.holds", {model_.name(node)}));
  scene.sentence = problem ? Text(describe(*problem, words_.language()))
                           : words_.say(arriving.empty() ? "junction.one-clique" : "junction.belief",
                                        {cliqueName(clique), words_.named({node})});
  if (problem) return {clique};
  const bool scaled = model_.undirected || !evidence_.empty();
  const Formula asked = math::probability(words_.value(node), words_.findings(evidence_));
  showDerivation(scene, {{.left = asked,
                          .right = related(scaled ? "∝" : "=", sumOver(clique, arriving, {node})),
                          .tag = kSumLine}});
  if (!trace_.evaluated) return {clique};
  const Factor mass = beliefOf(trace_, clique, {node});
  const Factor answer = normalise(mass);
  BarChart chart{asked};
  for (int state = 0; state < model_.stateCount(node); ++state)
    chart.bars.push_back({.label = words_.stateName(node, state),
                          .length = answer.values[state],
                          .value = math::decimal(answer.values[state]),
                          .from = within(kBeliefTag, static_cast<Tag>(state))});
  showProduct(scene, clique, arriving, mass, kBeliefTag, math::number("∑"));
  scene.panels[0].keyBlock = scene.panels[0].blocks.size();
  scene.panels[0].blocks.emplace_back(std::move(chart));
  if (scaled)
    scene.panels[0].blocks.emplace_back(
        note(words_.say("junction.normalise", {math::decimal(totalOf(mass))})));
  return {clique};
}

}  // namespace bayesball
