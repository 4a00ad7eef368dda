#include "core/views/sampling/sample_story.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <utility>

#include "core/base/strings.h"
#include "core/model/intervention.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {

Text SampleStory::say(std::string_view key, std::initializer_list<Text> arguments) const {
  return words.say("sample." + std::string(key), arguments);
}

Text SampleStory::methodName(std::string_view method) const { return say("method-" + std::string(method)); }

Formula SampleStory::asked() const {
  const Evidence& evidence = question.focus.evidence;
  const Formula given = evidence.empty()      ? Formula()
                        : evidence.size() > 3 ? math::word(plainText(words.say("beliefs.evidence")))
                                              : words.findings(evidence);
  return math::probability(words.findings({question.event}), given);
}

Text SampleStory::stateText(Finding finding) const {
  const Formula state = words.state(finding);
  return state.kind == Formula::Kind::Word ? Text(state.text) : Text(state);
}

bool SampleStory::hits(const TracedSample& sample) const {
  return !sample.isRejected && sample.states[question.event.variable] == question.event.state;
}

Figure SampleStory::figure() const {
  Figure figure = plainFigure(model);
  markNodes(figure, {question.focus.node}, Tone::Asked, say("caption-asked"));
  for (const auto [node, state] : question.focus.evidence)
    markNodes(figure, {node}, Tone::Observed, say("caption-observed", {words.stateName(node, state)}));
  figure.subject = {question.focus.node};
  return figure;
}

Figure SampleStory::figure(const std::vector<int>& states) const {
  Figure marked = figure();
  for (NodeId node = 0; node < model->size(); ++node) {
    NodeMark& mark = marked.nodes[node];
    if (model->variables[node].isFixed()) continue;
    if (states[node] == kNoState) {
      mark.faded = !mark.shaded;
    } else if (!mark.shaded || question.rejects()) {
      mark.caption = words.stateName(node, states[node]);
    }
  }
  return marked;
}

std::vector<Cell> SampleStory::sampleHeader() const {
  std::vector<Cell> header{textCell(say("sample-heading"))};
  for (const NodeId node : columns) header.push_back(textCell(words.variable(node)));
  if (hasMoreColumns) header.push_back(textCell("⋯"));
  if (question.weighs()) header.push_back(textCell(say("weight")));
  if (question.rejects()) header.push_back(textCell(say("fate")));
  return header;
}

std::vector<Cell> SampleStory::sampleRow(Text name, const std::vector<int>& states, Cell fate,
                                         NodeId lit) const {
  std::vector<Cell> cells{textCell(std::move(name), Tone::Muted)};
  for (const NodeId node : columns) {
    cells.push_back(textCell(states[node] == kNoState ? Text("·") : stateText({node, states[node]}),
                             node == lit ? Tone::Focus : Tone::Plain));
  }
  if (hasMoreColumns) cells.push_back(textCell("⋯", Tone::Muted));
  if (question.weighs() || question.rejects()) cells.push_back(std::move(fate));
  return cells;
}

std::vector<Cell> SampleStory::sampleRow(int index) const {
  const TracedSample& sample = trace.samples[index];
  const Text fate = question.weighs()   ? numeralText(weightOf(sample.weight, sample.logWeight))
                    : sample.isRejected ? toned(say("thrown-out"), Tone::Bad)
                                        : toned(say("kept"), Tone::Good);
  std::vector<Cell> cells = sampleRow(index + 1, sample.states, textCell(fate));
  for (std::size_t i = 0; i < columns.size(); ++i)
    cells[i + 1].struck = sample.isRejected && sample.states[columns[i]] != kNoState;
  return cells;
}

NodeSet columnsFor(const Network& network, const SampleQuestion& question) {
  constexpr std::size_t kMostLetters = 44;
  const NodeSet order = withoutFixed(network, samplingOrder(network));
  NodeSet wanted = unionOf({question.focus.node}, variablesOf(question.focus.evidence));
  wanted.insert(wanted.end(), order.begin(), order.end());
  NodeSet columns;
  std::size_t letters = 0;
  for (const NodeId node : wanted) {
    if (contains(columns, node)) continue;
    std::size_t width = codePointCount(network.name(node));
    for (const std::string& state : network.variables[node].states)
      width = std::max(width, codePointCount(state));
    letters += width + 2;
    if (letters > kMostLetters && !columns.empty()) break;
    columns.push_back(node);
  }
  const NodeSet asDrawn = question.isGibbs() ? NodeSet() : question.slow.order;
  NodeSet inOrder;
  for (const NodeId node : samplingOrder(network, asDrawn)) {
    if (contains(columns, node)) inOrder.push_back(node);
  }
  return inOrder;
}

Quantity weightOf(double weight, double logWeight) {
  if ((weight > 1e-100 && weight < 1e100) || std::isinf(logWeight)) return inDecimals(weight);
  const double digits = logWeight / std::numbers::ln10;
  return {std::pow(10.0, digits - std::floor(digits)), static_cast<int>(std::floor(digits))};
}

Formula equalsQuantity(const Quantity& quantity, bool ofExact) {
  return math::row({equalsSign(ofExact && isExact(quantity)), numeral(quantity)});
}

}  // namespace bayesball
