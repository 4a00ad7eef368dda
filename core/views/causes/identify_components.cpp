#include <algorithm>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "core/graph/surgery.h"
#include "core/views/causes/causal_question.h"
#include "core/views/causes/identify_formula.h"
#include "core/views/causes/identify_steps.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {
namespace {

using IdKind = IdStep::Kind;
constexpr int kMostListed = 6;

bool needsOnlyLineSix(const ComponentTrace& component) {
  return component.steps.size() == 1 && component.steps[0].kind == Narrowing::Kind::Component;
}

/// Q[A, B]
Formula qOf(const Narrator& words, const NodeSet& nodes) {
  return math::term({math::symbol("Q"), math::brackets(words.variables(nodes), "[]")});
}

void fade(Figure& figure, const NodeSet& nodes) {
  for (const NodeId node : nodes) figure.nodes[node].faded = true;
}

class IdTeller {
 public:
  IdTeller(Scene& scene, const IdentifyCase& about)
      : scene_(scene),
        about_(about),
        words_(about.words),
        trace_(about.found.trace),
        graph_(causalGraphOf(about.network)) {}

  void tell(IdStep step);

 private:
  std::vector<Formula> linesUpTo(IdStep step) const;
  Equation equationOf(const NodeSet& nodes, const Estimand& estimand) const;
  /// Q of each component, or of those that line 6 takes at once.
  Derivation results(bool onlyAtOnce) const;
  void explain(const std::string& key, std::vector<Block> blocks = {});
  void showSet(const NodeSet& nodes);
  /// Among many components, those of one node stay plain.
  Tone toneOf(int component) const;
  void markComponents();
  void narrow(const ComponentTrace& component, int move);

  Scene& scene_;
  const IdentifyCase& about_;
  const Narrator& words_;
  const IdTrace& trace_;
  CausalGraph graph_;
};

std::vector<Formula> IdTeller::linesUpTo(IdStep step) const {
  const CausalQuery& query = about_.query;
  const NodeSet set = difference(trace_.ancestors, trace_.remaining);
  const NodeSet asked = unionOf(query.exposure, query.outcome);
  const auto written = [&](const Estimand& estimand) {
    return typeset(about_.network, words_, estimand, {asked});
  };
  std::vector<Formula> lines;
  const NodeSet acting = difference(set, trace_.idle);
  if (acting.size() < query.exposure.size()) lines.push_back(written(termOf(query.outcome, {}, acting)));
  if (step.kind == IdKind::Ancestors)
    return lines.empty() ? std::vector{math::row({math::number("?")})} : lines;
  if (!trace_.idle.empty()) lines.push_back(written(termOf(query.outcome, {}, unionOf(acting, trace_.idle))));
  if (step.kind == IdKind::Idle) return lines;

  const int current = step.kind == IdKind::Narrow ? step.component : -1;
  const auto factor = [&](int i) {
    const Tone tone = current < 0 ? toneOf(i) : i == current ? Tone::Focus : Tone::Plain;
    return math::toned(qOf(words_, trace_.components[i].nodes), tone);
  };
  lines.push_back(
      summed(about_.network, words_, difference(trace_.remaining, query.outcome),
             productOf(static_cast<int>(trace_.components.size()), kMostListed, {current}, factor)));
  if (step.kind == IdKind::Assemble) lines.push_back(written(trace_.estimand));
  return lines;
}

Equation IdTeller::equationOf(const NodeSet& nodes, const Estimand& estimand) const {
  Formula right = math::row({math::relation("=")});
  append(right, typeset(about_.network, words_, estimand,
                        {unionOf(unionOf(about_.query.exposure, about_.query.outcome), nodes)}));
  return {.left = qOf(words_, nodes),
          .right = std::move(right),
          .tag = tagOf("q", nodes.front(), static_cast<int>(nodes.size()))};
}

Derivation IdTeller::results(bool onlyAtOnce) const {
  Derivation list;
  for (const ComponentTrace& component : trace_.components) {
    if (onlyAtOnce && !needsOnlyLineSix(component)) continue;
    if (std::ssize(list.lines) == kMostListed) {
      list.lines.push_back({.right = math::row({math::number("⋯")})});
      break;
    }
    list.lines.push_back(equationOf(component.nodes, component.estimand));
  }
  return list;
}

void IdTeller::explain(const std::string& key, std::vector<Block> blocks) {
  blocks.emplace_back(note(words_.say(key + "-why")));
  scene_.panels.push_back(panel("why", words_.say(key + "-title"), std::move(blocks)));
}

void IdTeller::showSet(const NodeSet& nodes) {
  const Dag& dag = about_.network.dag;
  markNodes(scene_.figure, nodes, kSetTone, words_.say("identify.caption-set"));
  markCuts(scene_.figure, words_, dag, withoutArrowsInto(dag, nodes));
}

Tone IdTeller::toneOf(int component) const {
  const bool plain =
      std::ssize(trace_.components) > kMostListed && trace_.components[component].nodes.size() == 1;
  return plain ? Tone::Plain : seriesTone(component + 1);
}

void IdTeller::markComponents() {
  showSet(difference(trace_.ancestors, trace_.remaining));
  for (int i = 0; i < std::ssize(trace_.components); ++i) {
    if (toneOf(i) == Tone::Plain) continue;
    markComponent(scene_.figure, graph_, trace_.components[i].nodes, toneOf(i),
                  words_.say("identify.caption-component", {i + 1}));
  }
}

void IdTeller::narrow(const ComponentTrace& component, int move) {
  Derivation lines{{equationOf(trace_.ancestors, termOf(trace_.ancestors))}};
  NodeSet set;
  NodeSet dropped;
  const NodeSet* before = &trace_.ancestors;
  for (int i = 0; i <= move; ++i) {
    const Narrowing& step = component.steps[i];
    dropped = difference(*before, step.to);
    if (step.kind == Narrowing::Kind::Component) {
      set = unionOf(std::move(set), dropped);
    } else {
      fade(scene_.figure, dropped);
    }
    // A component that is all there is has the same Q as the line before.
    if (dropped.empty()) lines.lines.pop_back();
    if (!lines.lines.empty()) lines.lines.back().muted = true;
    lines.lines.push_back(equationOf(step.to, step.estimand));
    before = &step.to;
  }
  const Narrowing& step = component.steps[move];
  const bool sums = step.kind == Narrowing::Kind::Ancestors;
  const bool arrives = step.to.size() == component.nodes.size();
  showSet(set);
  markComponent(scene_.figure, graph_, step.to, Tone::Focus, words_.say("identify.caption-kept"));
  if (sums) markNodes(scene_.figure, dropped, Tone::Plain, words_.say("identify.caption-summed"));
  for (const NodeId node : component.nodes) scene_.figure.nodes[node].ringed = true;
  scene_.figure.subject = component.nodes;

  const std::string key = sums ? "identify.sum-out" : arrives ? "identify.line-6" : "identify.line-7";
  scene_.sentence =
      words_.say(key, {sideOf(words_, component.nodes), sideOf(words_, sums ? dropped : step.to)});
  scene_.formula = equationFormula(lines.lines.back());
  explain(key, {std::move(lines)});
  scene_.panels.back().keyBlock = 0;
}

void IdTeller::tell(IdStep step) {
  const CausalQuery& query = about_.query;
  const NodeSet& others = trace_.irrelevant;
  fade(scene_.figure, others);
  scene_.panels = {derivationPanel(about_, linesUpTo(step))};
  switch (step.kind) {
    case IdKind::Ancestors:
      scene_.sentence =
          words_.say("identify.line-2", {sideOf(words_, query.outcome), sideOf(words_, others)});
      explain("identify.line-2");
      break;
    case IdKind::Idle:
      scene_.sentence = words_.say("identify.line-3",
                                   {sideOf(words_, trace_.idle), sideOf(words_, query.outcome),
                                    sideOf(words_, query.exposure), static_cast<int>(query.exposure.size())});
      showSet(difference(trace_.ancestors, trace_.remaining));
      explain("identify.line-3");
      break;
    case IdKind::Split: {
      const int count = static_cast<int>(trace_.components.size());
      scene_.sentence = words_.say(count == 1 ? "identify.line-4-one" : "identify.line-4",
                                   {sideOf(words_, trace_.remaining), count});
      markComponents();
      explain("identify.line-4");
      break;
    }
    case IdKind::AtOnce:
      scene_.sentence = words_.say(
          "identify.at-once", {static_cast<int>(std::ranges::count_if(trace_.components, needsOnlyLineSix))});
      markComponents();
      explain("identify.line-6", {results(true)});
      break;
    case IdKind::Narrow:
      narrow(trace_.components[step.component], step.move);
      break;
    case IdKind::Assemble:
      scene_.sentence = words_.say("identify.assemble");
      markComponents();
      explain("identify.assemble", {results(false)});
      break;
  }
}

}  // namespace

void markComponent(Figure& figure, const CausalGraph& graph, const NodeSet& nodes, Tone tone,
                   const Text& caption) {
  markNodes(figure, nodes, tone, caption);
  if (nodes.size() == 1) return;

  const NodeSet causes = hiddenCausesOf(graph, nodes);
  const std::vector<bool> tied = maskOf(unionOf(causes, nodes), graph.dag.size());
  for (const NodeId cause : causes) {
    for (const NodeId child : graph.dag.children(cause)) {
      if (tied[child]) markTrail(figure, {cause, child}, tone);
    }
  }
}

std::vector<IdStep> idSteps(const IdTrace& trace) {
  std::vector<IdStep> steps;
  if (!trace.irrelevant.empty()) steps.push_back({IdKind::Ancestors});
  if (!trace.idle.empty()) steps.push_back({IdKind::Idle});
  steps.push_back({IdKind::Split});
  if (!trace.hedge && !trace.estimand) return steps;
  const bool atOnce = !trace.hedge && std::ranges::count_if(trace.components, needsOnlyLineSix) > kMostListed;
  if (atOnce) steps.push_back({IdKind::AtOnce});
  for (int i = 0; i < std::ssize(trace.components); ++i) {
    const ComponentTrace& component = trace.components[i];
    if (trace.hedge ? component.nodes != trace.hedge->inner : atOnce && needsOnlyLineSix(component)) continue;
    for (int move = 0; move < std::ssize(component.steps); ++move) steps.push_back({IdKind::Narrow, i, move});
  }
  if (!trace.hedge) steps.push_back({IdKind::Assemble});
  return steps;
}

void tellIdStep(Scene& scene, const IdentifyCase& about, IdStep step) { IdTeller(scene, about).tell(step); }

}  // namespace bayesball
