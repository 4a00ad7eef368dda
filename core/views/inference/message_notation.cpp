#include "core/views/inference/message_notation.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "core/base/strings.h"
#include "core/model/separation.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {
namespace {

constexpr int kMostTermsInMessage = 6;

Formula logarithmOf(Formula of) { return math::term({math::word("ln"), math::term({std::move(of)})}); }

}  // namespace

std::string messagePick(int message) { return "message-" + std::to_string(message); }

Formula withRelation(std::string_view sign, Formula right) {
  Formula row = math::row({math::relation(sign)});
  append(row, std::move(right));
  return row;
}

MessageNotation::MessageNotation(const Network& model, const Narrator& words, const FactorGraph& graph,
                                 Reduction reduction)
    : model_(&model),
      words_(&words),
      graph_(&graph),
      reduction_(reduction),
      evidence_(graph.evidence),
      lettered_(!model.undirected) {
  for (const NodeId node : selectedNodes(model)) evidence_.push_back({node, 0});
  for (const NodeId node : graph.variables)
    lettered_ = lettered_ && model.name(node).size() == 1 && isLetter(model.name(node)[0]);
  const auto isTaken = [&](const Variable& variable) {
    const std::string name = lowered(variable.name);
    if (!name.starts_with(letter_) || name == letter_) return false;
    return name[letter_.size()] == '_' || isDigit(name[letter_.size()]);
  };
  while (std::ranges::any_of(model.variables, isTaken))
    letter_ = letter_ == "f" ? "g" : letter_ == "g" ? "φ" : letter_ + "φ";
}

const Finding* MessageNotation::findingOf(NodeId variable) const {
  const auto found = std::ranges::find(evidence_, variable, &Finding::variable);
  return found == evidence_.end() ? nullptr : &*found;
}

std::string MessageNotation::factorName(NodeId factor) const {
  return letter_ + (lettered_ ? "_" + model_->name(graph_->factorAt(factor).source)
                              : std::to_string(factor - model_->size() + 1));
}

Formula MessageNotation::name(NodeId node) const {
  return graph_->isFactor(node) ? nameFormula(factorName(node)) : words_->variable(node);
}

Formula MessageNotation::factor(NodeId node) const {
  return math::tagged(math::apply(name(node), briefValues(*model_, *words_, graph_->factorAt(node).scope)),
                      tagOf("own", node));
}

Formula MessageNotation::original(NodeId node) const {
  const FactorGraph::FactorNode& of = graph_->factorAt(node);
  if (!model_->undirected) return words_->probability({of.source}, model_->dag.parents(of.source));
  return math::apply(nameFormula("ψ" + std::to_string(of.source + 1)),
                     briefValues(*model_, *words_, of.scope));
}

Formula MessageNotation::ownTerm(NodeId node) const {
  const Finding* finding = findingOf(node);
  if (!graph_->isFactor(node) && finding == nullptr) return {};
  Formula own =
      finding == nullptr ? factor(node) : math::term({math::brackets(words_->findings({*finding}), "[]")});
  return math::tagged(inLogarithms() ? logarithmOf(std::move(own)) : std::move(own), tagOf("own", node));
}

Formula MessageNotation::term(int message, Formula argument) const {
  const auto [from, to] = graph_->messages[message];
  return math::apply(math::script(math::symbol("μ"), math::row({name(from), math::relation("→"), name(to)})),
                     std::move(argument));
}

Formula MessageNotation::term(int message) const {
  return math::tagged(term(message, words_->value(graph_->variableOf(message))), tagOf("message", message));
}

Formula MessageNotation::product(NodeId node, const std::vector<int>& inputs) const {
  const Formula terms = productOf(static_cast<int>(inputs.size()), kMostTermsInMessage, {}, [&](int i) {
    Formula input = math::toned(term(inputs[i]), Tone::Asked);
    input.id = messagePick(inputs[i]);
    return input;
  });
  Formula row;
  append(row, ownTerm(node));
  for (const Formula& input : terms.children) {
    if (inLogarithms() && !row.empty()) row += math::op("+");
    row += input;
  }
  return row.empty() ? math::number(inLogarithms() ? "0" : "1") : row;
}

NodeSet MessageNotation::reducedBy(int message) const {
  const auto [from, to] = graph_->messages[message];
  return graph_->isFactor(from) ? difference(graph_->factorAt(from).scope, {to}) : NodeSet();
}

Formula MessageNotation::rule(int message) const {
  Formula body = product(graph_->messages[message].from, inputsOf(*graph_, message));
  const NodeSet reduced = reducedBy(message);
  if (reduced.empty()) return body;
  if (!inLogarithms()) return summed(*model_, *words_, reduced, std::move(body));
  // Open brackets, so that a long line can break inside them.
  Formula row = math::row({maxSign(*model_, *words_, reduced), math::number("[")});
  append(row, std::move(body));
  return row += math::number("]");
}

bool MessageNotation::isCausal(int message) const {
  const bool ownTable = graph_->factorAt(graph_->factorOf(message)).source == graph_->variableOf(message);
  return ownTable == graph_->isFactor(graph_->messages[message].from);
}

Evidence MessageNotation::evidenceBehind(int message) const {
  std::vector<bool> behind(graph_->size());
  for (std::vector<int> pending{message}; !pending.empty();) {
    const int next = pending.back();
    pending.pop_back();
    behind[graph_->messages[next].from] = true;
    for (const int input : inputsOf(*graph_, next)) pending.push_back(input);
  }
  Evidence found;
  for (const Finding finding : evidence_) {
    if (behind[finding.variable]) found.push_back(finding);
  }
  return found;
}

Formula MessageNotation::asPearl(int message) const {
  const NodeId variable = graph_->variableOf(message);
  const NodeId child = graph_->factorAt(graph_->factorOf(message)).source;
  const Formula value = words_->value(variable);
  Formula letter = math::symbol(isCausal(message) ? "π" : "λ");
  if (child != variable) letter = math::script(std::move(letter), words_->variable(child));
  const Evidence behind = evidenceBehind(message);
  const Formula findings = behind.empty() ? Formula() : words_->findings(behind);
  return math::row({math::relation("="), math::apply(std::move(letter), value), math::relation("="),
                    isCausal(message) ? math::probability(math::both(value, findings))
                    : behind.empty()  ? math::number("1")
                                      : math::probability(findings, value)});
}

}  // namespace bayesball
