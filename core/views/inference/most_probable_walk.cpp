#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "core/model/factor_algebra.h"
#include "core/model/intervention.h"
#include "core/scene/numbers.h"
#include "core/views/inference/elimination_figure.h"
#include "core/views/inference/elimination_table.h"
#include "core/views/inference/most_probable_scenes.h"

// Why a leaf stays, the walk back, and why the sums came first.
namespace bayesball {
namespace {

constexpr int kMostWalkLines = 6;
constexpr int kMostPointerTables = 4;
constexpr std::size_t kMostPointerRows = 12;

Cell numberCell(double value, Tone fill = Tone::Plain) {
  Cell cell = textCell(numeralText(inDecimals(value)), fill);
  cell.bar = {static_cast<float>(value)};
  return cell;
}

Factor rowMaxima(const Network& network, NodeId node) {
  return eliminate(Reduction::Max, *network.tables[node], {node});
}

bool allTie(const std::vector<double>& values) { return bestStates(values).size() == values.size(); }

/// A step with the two panels of an elimination, so that they stay in their places.
Scene sceneOf(const Narrator& words, Text sentence, Derivation lines, std::vector<Block> numbers) {
  Scene scene;
  scene.sentence = std::move(sentence);
  scene.formula = equationFormula(lines.lines.back());
  scene.panels = {panel("derivation", words.say("sums.derivation"), {std::move(lines)}),
                  panel("numbers", words.say("sums.numbers"), std::move(numbers))};
  scene.panels[0].followsEnd = scene.panels[0].untitled = scene.panels[1].untitled = true;
  if (scene.panels[1].blocks.empty()) scene.panels.pop_back();
  return scene;
}

/// The states that pick the step's row.
Evidence settledFor(const EliminationNotation& notation, const PointerStep& pointer) {
  if (!notation.trace().evaluated) return {};
  return notation.statesAt({notation.trace().steps[pointer.step].outputs[0], pointer.cell});
}

/// arg max_b g₁(b, E = no) = no
Equation pointerLine(const EliminationNotation& notation, const PointerStep& pointer, bool muted) {
  const Narrator& words = notation.words();
  const EliminationStep& step = notation.trace().steps[pointer.step];
  const Formula best = math::row({maxSign(notation.network(), words, step.variables, "arg max"),
                                  notation.term(step.inputs[0], settledFor(notation, pointer))});
  Equation line{words.variables(step.variables), math::row({math::relation("=")}), muted,
                tagOf("pointer", pointer.step)};
  append(line.right, best);
  if (pointer.chosen.empty()) return line;
  std::vector<Formula> states;
  for (const Finding finding : pointer.chosen) states.push_back(words.state(finding));
  line.right += math::relation("=");
  append(line.right, math::toned(math::list(std::move(states)), muted ? Tone::Plain : Tone::Focus));
  return line;
}

Text pointerSentence(const EliminationNotation& notation, const PointerStep& pointer) {
  const Narrator& words = notation.words();
  const EliminationStep& step = notation.trace().steps[pointer.step];
  const NodeSet& scope = notation.trace().factors[step.outputs[0]].table.scope;
  const Formula table = notation.term(step.outputs[0]);
  if (pointer.chosen.empty()) {
    return words.say(scope.empty() ? "most-probable.back-first-symbols" : "most-probable.back-symbols",
                     {words.named(step.variables), table, words.prose(scope)});
  }
  const Text chosen =
      pointer.chosen.size() == 1 ? words.told(pointer.chosen[0]) : words.findings(pointer.chosen);
  Text text = words.say(scope.empty() ? "most-probable.back-first" : "most-probable.back",
                        {chosen, table, words.findings(settledFor(notation, pointer))});
  if (pointer.rival.empty()) return text;
  return then(text, words.say("most-probable.back-tie", {words.findings(pointer.rival)}));
}

/// max ∑ P(targets, summed | evidence), or ∑ max of it. The tags make the two signs trade places.
Equation swapLine(const EliminationNotation& notation, const NodeSet& added, bool maxFirst) {
  const Network& network = notation.network();
  const Narrator& words = notation.words();
  const NodeSet& targets = notation.trace().query.targets;
  const Formula max = math::tagged(maxSign(network, words, targets), tagOf("swapped max"));
  const Formula joint =
      math::probability(briefValues(network, words, unionOf(targets, added)), notation.evidence());
  Equation line{summed(network, words, added, maxFirst ? math::row({max, joint}) : joint)};
  line.left.children[0].tag = tagOf("swapped sum");
  if (!maxFirst) line.left.children.insert(line.left.children.begin(), max);
  line.tag = tagOf("swap", maxFirst ? 1 : 0);
  return line;
}

Tables swapTables(const EliminationNotation& notation, const SwappedSum& swapped) {
  const Network& network = notation.network();
  const Narrator& words = notation.words();
  const NodeSet& targets = swapped.sums.scope;
  Table sums = stateTable(network, words, targets, {textCell(words.say("most-probable.column-sum"))},
                          [values = swapped.sums.values, best = swapped.sumFirst](std::size_t row) {
                            const bool wins = attains({values[row]}, {best});
                            return std::vector{numberCell(values[row], wins ? Tone::Asked : Tone::Plain)};
                          });
  sums.caption = words.say("most-probable.sum-first");
  sums.tone = Tone::Asked;

  std::vector<std::vector<Cell>> rows;
  for (const std::size_t winner : swapped.winners) {
    Evidence states;
    for (const int state : statesOfCell(swapped.sums.sizes, winner))
      states.push_back({targets[states.size()], state});
    const double value = swapped.maxima.values[rows.size()];
    const bool strays = !attains({swapped.sums.values[winner]}, {swapped.sumFirst});
    rows.push_back(
        {numberCell(value), textCell(value == 0 ? words.say("most-probable.any") : statesText(words, states),
                                     strays ? Tone::Bad : Tone::Plain)});
  }
  Table maxima =
      stateTable(network, words, swapped.summed,
                 {textCell(words.say("most-probable.column-max")),
                  textCell(words.say("most-probable.pointer", {briefValues(network, words, targets)}))},
                 [rows = std::move(rows)](std::size_t row) { return rows[row]; });
  maxima.caption = words.say("most-probable.max-first");
  maxima.tone = Tone::Focus;
  return {{std::move(sums), std::move(maxima)}};
}

}  // namespace

NodeId tellingLeaf(const Network& network, const Evidence& evidence) {
  NodeId found = kNoNode;
  for (const NodeId node : barrenNodes(network, variablesOf(evidence))) {
    if (!network.dag.children(node).empty() || withoutFixed(network, network.dag.parents(node)).empty())
      continue;
    if (network.tables[node] && !allTie(rowMaxima(network, node).values)) return node;
    if (found == kNoNode) found = node;
  }
  return found;
}

Scene leafScene(const EliminationNotation& notation, NodeId leaf) {
  const Network& network = notation.network();
  const Narrator& words = notation.words();
  const Formula term = words.probability({leaf}, network.dag.parents(leaf));
  const Formula sum = summed(network, words, {leaf}, term);
  const Formula max = math::row({maxSign(network, words, {leaf}), term});
  Text sentence = words.say("most-probable.leaf", {words.named({leaf})});
  std::vector<Block> numbers;
  if (notation.trace().evaluated) {
    const Factor maxima = rowMaxima(network, leaf);
    sentence = then(
        sentence, words.say(allTie(maxima.values) ? "most-probable.leaf-same" : "most-probable.leaf-differs",
                            {words.prose(withoutFixed(network, maxima.scope))}));
    Table table =
        stateTable(network, words, maxima.scope, {textCell(sum), textCell(max)},
                   [values = maxima.values](std::size_t row) {
                     return std::vector{textCell("1", Tone::Muted), numberCell(values[row], Tone::Focus)};
                   });
    table.tone = Tone::Focus;
    numbers.emplace_back(Tables{{std::move(table)}});
  } else {
    numbers.emplace_back(body(words.say("most-probable.leaf-symbols",
                                        {math::row({sum, math::relation("="), math::number("1")}), max})));
  }
  const std::vector<TracedFactor>& factors = notation.trace().factors;
  const EliminationPick own{
      {static_cast<int>(std::ranges::find(factors, leaf, &TracedFactor::source) - factors.begin())}};
  Scene scene = sceneOf(words, std::move(sentence), notation.derivation(0, own), std::move(numbers));
  scene.figure = eliminationFigure(notation, 0, own);
  markNodes(scene.figure, {leaf}, Tone::Focus, words.say("most-probable.role-leaf"));
  scene.figure.subject = {leaf};
  return scene;
}

Panel pointerPanel(const EliminationNotation& notation, const std::vector<PointerStep>& walk, int index) {
  const EliminationTrace& trace = notation.trace();
  const auto factorAt = [&](int place) { return trace.steps[walk[place].step].outputs[0]; };
  const int count = static_cast<int>(walk.size());
  std::size_t rows = 0;
  for (int place = 0; place < count; ++place) rows += trace.factors[factorAt(place)].table.values.size();
  // A short walk keeps all its tables in place, and a long one shows the one that it has come to.
  const bool all = count <= kMostPointerTables && rows <= kMostPointerRows;
  const int first = all ? 0 : std::max(index, 0);
  Tables tables;
  for (int place = first; place < (all ? count : first + 1); ++place) {
    const TracedCell read{factorAt(place), walk[place].cell};
    TableSetting setting;
    if (place == index) setting.focus.cell = read;
    if (place < index) setting.sources = {read};
    tables.tables.push_back(factorTable(notation, read.factor, setting));
    tables.tables.back().joiner = place == first ? "" : "→";
  }
  Panel made = panel("numbers", notation.words().say("sums.numbers"), {std::move(tables)});
  made.untitled = true;
  return made;
}

Scene walkScene(const EliminationNotation& notation, const std::vector<PointerStep>& walk, int index) {
  const Narrator& words = notation.words();
  const EliminationTrace& trace = notation.trace();
  Derivation lines;
  for (int place = std::max(0, index + 1 - kMostWalkLines); place <= index; ++place)
    lines.lines.push_back(pointerLine(notation, walk[place], place < index));
  Scene scene = sceneOf(words, pointerSentence(notation, walk[index]), std::move(lines), {});
  if (trace.evaluated) scene.panels.push_back(pointerPanel(notation, walk, index));

  // The graph unfolds again: it is as it was just before this maximum, but without the marks of that step.
  scene.figure = eliminationFigure(notation, walk[index].step - 1, {});
  for (int place = 0; place <= index; ++place) {
    const Tone tone = place == index ? Tone::Focus : Tone::Asked;
    markNodes(scene.figure, trace.steps[walk[place].step].variables, tone,
              words.say("most-probable.role-chosen"));
    for (const auto [node, state] : walk[place].chosen)
      markNodes(scene.figure, {node}, tone,
                words.say("most-probable.role-state", {words.stateName(node, state)}));
  }
  const EliminationStep& step = trace.steps[walk[index].step];
  const NodeSet& scope = trace.factors[step.outputs[0]].table.scope;
  scene.figure.subject = step.variables;
  scene.figure.subject.insert(scene.figure.subject.end(), scope.begin(), scope.end());
  return scene;
}

Scene swapScene(const EliminationNotation& notation) {
  const Narrator& words = notation.words();
  const EliminationTrace& trace = notation.trace();
  const std::optional<SwappedSum> swapped =
      trace.evaluated ? swapSumAndMax(notation.network(), trace) : std::nullopt;
  const NodeSet& added = swapped ? swapped->summed : trace.steps[0].variables;
  Derivation lines{{swapLine(notation, added, false), swapLine(notation, added, true)}};
  Text sentence = words.say("most-probable.swap", {words.prose(added), words.prose(trace.query.targets)});
  std::vector<Block> numbers;
  if (swapped) {
    const bool same = attains({swapped->sumFirst}, {swapped->maxFirst});
    const int digits = same ? 4 : digitsToTellApart({{swapped->sumFirst, swapped->maxFirst}});
    lines.lines[0].right = math::toned(math::equalsDecimal(swapped->sumFirst, digits), Tone::Asked);
    lines.lines[1].right =
        math::toned(math::equalsDecimal(swapped->maxFirst, digits), same ? Tone::Asked : Tone::Bad);
    sentence = then(
        sentence, same ? words.say("most-probable.swap-same")
                       : words.say("most-probable.swap-differs", {math::decimal(swapped->maxFirst, digits),
                                                                  math::decimal(swapped->sumFirst, digits)}));
    numbers.emplace_back(swapTables(notation, *swapped));
    if (added.size() < trace.steps[0].variables.size())
      numbers.emplace_back(note(
          words.say("most-probable.swap-part", {words.prose(difference(trace.steps[0].variables, added))})));
  } else {
    lines.lines[0].right = math::row({math::relation("≤")});
    append(lines.lines[0].right, std::move(lines.lines[1].left));
    lines.lines.pop_back();
    sentence = then(sentence, words.say("most-probable.swap-symbols"));
  }
  Scene scene = sceneOf(words, std::move(sentence), std::move(lines), std::move(numbers));
  scene.figure = statesFigure(notation, {});
  markNodes(scene.figure, added, Tone::Focus, words.say("marginalize.role-summing"));
  for (const NodeId node : added) scene.figure.nodes[node].faded = false;
  return scene;
}

}  // namespace bayesball
