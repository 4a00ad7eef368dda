#include <algorithm>
#include <memory>
#include <utility>
#include <variant>

#include "core/base/sort.h"
#include "core/base/strings.h"
#include "core/inference/engine/posterior.h"
#include "core/model/question.h"
#include "core/model/separation.h"
#include "core/scene/numbers.h"
#include "core/views/inference/elimination_notation.h"
#include "core/views/kit/keys.h"
#include "core/views/kit/order_panel.h"

namespace bayesball {
namespace {

using Kind = EliminationStep::Kind;
using Origin = TracedFactor::Origin;

/// The keys that hold a query. A variable without states has no finding to write, so it goes in `observed`.
Params keysOf(const Network& network, const NodeSet& targets, const Evidence& evidence) {
  Evidence findings;
  NodeSet observed;
  for (const Finding& finding : evidence) {
    if (network.stateCount(finding.variable) > 0) {
      findings.push_back(finding);
    } else {
      observed.push_back(finding.variable);
    }
  }
  return {{"targets", writeNodes(network, targets)},
          {"evidence", writeEvidence(network, findings)},
          {"observed", writeNodes(network, observed)}};
}

NodeSet flattened(const GroupedOrder& order) {
  NodeSet nodes;
  for (const NodeSet& group : order) nodes.insert(nodes.end(), group.begin(), group.end());
  return nodes;
}

class Marginalize : public Walkthrough {
 public:
  Marginalize(ViewContext context, EliminationTrace trace, std::optional<Error> problem)
      : context_(std::move(context)),
        notation_(context_.model, context_.language, std::move(trace)),
        problem_(std::move(problem)) {}

  int stepCount() const override { return problem_ ? 1 : static_cast<int>(trace().steps.size()); }
  std::optional<Error> problem() const override { return problem_; }

  Scene scene(int step, std::string_view pick) const override {
    Scene scene = problem_ ? problemScene(*problem_) : stepScene(step, notation_.readPick(pick, step));
    const bool asked = !query().targets.empty() || !query().evidence.empty() || network().undirected;
    if (asked) scene.question = notation_.question();
    scene.controls = controls();
    scene.hint = words().say(mode() == "ask"       ? "marginalize.hint-ask"
                             : mode() == "observe" ? "marginalize.hint-observe"
                                                   : "marginalize.hint-inspect");
    if (showsOrderPanel(context_)) scene.panels.insert(scene.panels.begin(), orderChoices());
    return scene;
  }

  void clickNode(Session& session, NodeId node) const override {
    if (network().variables[node].isFixed()) {
      session.notice = words().say("elimination.fixed-target", {network().name(node)});
    } else if (mode() == "inspect") {
      pick(notation_.pickOf(node, session.document.step))(session, {});
    } else if (network().variables[node].isSelected()) {
      session.notice = words().say("kinds.selected-asked", {network().name(node)});
    } else if (mode() == "observe" && network().variables[node].isLatent()) {
      session.notice = words().say("kinds.latent-observed", {network().name(node)});
    } else if (mode() == "ask") {
      ask(keysOf(network(), toggled(query().targets, node), evidenceWith(node, std::nullopt)))(session, {});
    } else {
      observe(node, nextState(node))(session, {});
    }
  }

 private:
  const Network& network() const { return notation_.network(); }
  const Narrator& words() const { return notation_.words(); }
  const EliminationTrace& trace() const { return notation_.trace(); }
  const EliminationQuery& query() const { return trace().query; }
  Params keys() const { return keysOf(network(), query().targets, query().evidence); }
  Text named(const NodeSet& nodes) const { return words().named(nodes); }

  std::string_view mode() const {
    const std::string_view mode = param(context_.question, "mode");
    return mode == "observe" || mode == "inspect" ? mode : "ask";
  }

  Evidence evidenceWith(NodeId node, std::optional<int> state) const {
    Evidence evidence = query().evidence;
    std::erase_if(evidence, [&](const Finding& finding) { return finding.variable == node; });
    if (state) evidence.push_back({node, *state});
    return evidence;
  }

  /// Clicks go round the states, starting from "yes" where there is one, and end with the node unobserved.
  std::optional<int> nextState(NodeId node) const {
    const int first = affirmativeState(network().variables[node]).value_or(0);
    const auto finding = std::ranges::find(query().evidence, node, &Finding::variable);
    if (finding == query().evidence.end()) return first;
    const int next = (finding->state + 1) % std::max(1, network().stateCount(node));
    return next == first ? std::nullopt : std::optional(next);
  }

  Action observe(NodeId node, std::optional<int> state) const {
    NodeSet targets = query().targets;
    std::erase(targets, node);
    return ask(keysOf(network(), targets, evidenceWith(node, state)));
  }

  Control findingMenu(Finding finding) const {
    const std::string id = "finding-" + std::to_string(finding.variable);
    std::vector<Control> items;
    for (int state = 0; state < network().stateCount(finding.variable); ++state) {
      items.push_back(toggle(id + "-" + std::to_string(state), words().stateName(finding.variable, state),
                             state == finding.state, observe(finding.variable, state)));
    }
    items.push_back(
        button(id + "-none", words().say("marginalize.unobserve"), observe(finding.variable, std::nullopt)));
    return menu(id, words().findings({finding}), std::move(items));
  }

  std::vector<Control> controls() const {
    std::vector<Control> controls;
    for (const std::string name : {"ask", "observe", "inspect"}) {
      controls.push_back(toggle("mode-" + name, words().say("marginalize.mode-" + name), mode() == name,
                                adjust({{"mode", name}})));
    }
    if (mode() == "observe" && !query().evidence.empty() &&
        network().stateCount(query().evidence.back().variable) > 2)
      controls.push_back(findingMenu(query().evidence.back()));
    const GroupedOrder& order = query().order;
    const NodeSet summed = flattened(order);
    if (summed.size() > 1) controls.push_back(orderButton(context_, words(), order));
    if (summed.size() > order.size()) {
      controls.push_back(
          button("group", words().say("sums.ungroup"), askOrder(context_.model, oneAtATime(summed), keys())));
    } else if (summed.size() > 1) {
      const NodeSet pair(summed.end() - 2, summed.end());
      const bool brief = network().name(pair[0]).size() + network().name(pair[1]).size() <= 12;
      controls.push_back(button("group",
                                brief ? words().say("marginalize.group", {words().variables(pair)})
                                      : words().say("marginalize.group-last"),
                                askOrder(context_.model, merged(order, order.size() - 2), keys())));
    }
    if (trace().evaluated) {
      controls.push_back(toggle("fractions", words().say("marginalize.fractions"), wantsFractions(),
                                adjust({{"numbers", wantsFractions() ? "decimals" : "fractions"}})));
    }
    return controls;
  }

  bool wantsFractions() const { return param(context_.question, "numbers") == "fractions"; }

  Control minFillButton(std::string id) const {
    return button(std::move(id), words().say("marginalize.min-fill"), askOrder(context_.model, {}, keys()));
  }

  Panel orderChoices() const {
    OrderChoice choice{query().order, true, words().say("marginalize.table-cells"), {}, {}, keys()};
    for (const EliminationStep& step : trace().steps) {
      if (step.kind == Kind::SumOut)
        choice.sizes.push_back(cellCount(trace().factors[step.inputs[0]].table.sizes));
    }
    choice.presets = {minFillButton("order-min-fill"),
                      button("order-all", words().say("marginalize.all-at-once"),
                             askOrder(context_.model, {flattened(query().order)}, keys()))};
    Panel made = orderPanel(context_, words(), std::move(choice));
    if (anyContinuous(network(), allNodes(network()))) return made;
    const auto row = [&](std::string_view key, const EliminationCost& cost) {
      return std::vector{
          textCell(words().say(key)), textCell(largeCountText(cost.multiplications)),
          textCell(words().say("marginalize.size", {largeCountText(cost.largestCells), cost.largestScope}))};
    };
    std::vector<std::vector<Cell>> rows{row("marginalize.this-order", trace().cost)};
    if (const auto best = planElimination(network(), {query().targets, query().evidence, {}}))
      rows.push_back(row("marginalize.min-fill", best->cost));
    rows.push_back(row("marginalize.brute-force", trace().bruteForce));
    if (query().order.empty()) return made;
    std::get<Tables>(made.blocks[1])
        .tables.push_back(tableOf(
            {textCell(words().say("sums.order")), textCell(words().say("marginalize.multiplications")),
             textCell(words().say("marginalize.largest"))},
            std::move(rows)));
    return made;
  }

  void markQuery(Figure& figure) const {
    markNodes(figure, query().targets, Tone::Asked, words().say("marginalize.role-asked"));
    for (const auto& [node, state] : query().evidence) {
      figure.nodes[node].shaded = true;
      figure.nodes[node].caption =
          plainText(network().stateCount(node) == 0
                        ? words().say("marginalize.role-observed")
                        : words().say("marginalize.role-seen", {words().stateName(node, state)}));
    }
  }

  Scene problemScene(const Error& error) const {
    std::vector<Control> waysOut;
    if (error.code == ErrorCode::TooLarge) {
      if (!trim(param(context_.question, "order")).empty()) waysOut.push_back(minFillButton("use-min-fill"));
      waysOut.push_back(button("go-beliefs", words().say("marginalize.go-beliefs"),
                               goToView("beliefs", {{"evidence", keys()["evidence"]}})));
    }
    for (const NodeId node : error.code == ErrorCode::ImpossibleEvidence ? error.nodes : NodeSet()) {
      waysOut.push_back(button("forget-" + std::to_string(node),
                               words().say("marginalize.forget", {words().variable(node)}),
                               observe(node, std::nullopt)));
    }
    Scene scene = refusalScene(context_, {error, std::move(waysOut)});
    markQuery(scene.figure);
    return scene;
  }

  /// The edges that a factor of the model stands for. A factor that was computed stands for none.
  void markEdges(Figure& figure, int index, Tone tone) const {
    const TracedFactor& factor = trace().factors[index];
    if (factor.origin > Origin::Restricted) return;
    if (network().undirected) return markClique(figure, factor.table.scope, tone);
    markFamily(figure, factor.source, tone);
  }

  /// The variables that the step works on, and the others in the factors that it multiplies or sums.
  NodeSet subject(const EliminationStep& step, const EliminationPick& pick) const {
    constexpr std::size_t kNamedInOpening = 4;
    NodeSet nodes = step.variables;
    const auto addScopes = [&](const std::vector<int>& factors) {
      for (const int factor : factors) {
        for (const NodeId node : trace().factors[factor].table.scope) {
          if (!contains(nodes, node)) nodes.push_back(node);
        }
      }
    };
    if (step.kind == Kind::FullSum) nodes.resize(std::min(nodes.size(), kNamedInOpening));
    if (step.kind == Kind::Restrict) {
      nodes.clear();
      for (const Finding& finding : query().evidence) nodes.push_back(finding.variable);
    }
    if (step.kind >= Kind::PushSum) addScopes(step.inputs);
    addScopes(pick.factors);
    return nodes;
  }

  Figure figure(int step, const EliminationPick& pick) const {
    Figure figure = plainFigure(context_.model);
    const EliminationStep& now = trace().steps[step];
    figure.subject = subject(now, pick);
    for (int before = 0; before < step; ++before) {
      const EliminationStep& done = trace().steps[before];
      if (done.kind != Kind::DropBarren && done.kind != Kind::SumOut) continue;
      markNodes(
          figure, done.variables, Tone::Plain,
          words().say(done.kind == Kind::SumOut ? "marginalize.role-summed" : "marginalize.role-dropped"));
      for (const NodeId node : done.variables) figure.nodes[node].faded = true;
    }
    for (const Edge edge : edgesOf(network())) {
      if (!figure.nodes[edge.from].faded && !figure.nodes[edge.to].faded) continue;
      markClique(figure, {edge.from, edge.to}, Tone::Plain);
      figure.edges.back().faded = true;
    }
    markQuery(figure);
    if (now.kind == Kind::DropBarren)
      markNodes(figure, now.variables, Tone::Focus, words().say("marginalize.role-barren"));
    if (now.kind >= Kind::PushSum && now.kind <= Kind::SumOut)
      markNodes(figure, now.variables, Tone::Focus, words().say("marginalize.role-summing"));
    for (const int input : now.kind < Kind::Normalise ? now.inputs : std::vector<int>()) {
      markEdges(figure, input, Tone::Focus);
      if (now.kind != Kind::SumOut || trace().factors[input].origin != Origin::Product) continue;
      for (const int operand : trace().factors[input].inputs) markEdges(figure, operand, Tone::Focus);
    }
    for (const int index : pick.factors) {
      const TracedFactor& factor = trace().factors[index];
      const bool ofNode = !network().undirected && factor.origin <= Origin::Restricted;
      for (const NodeId node : ofNode ? NodeSet{factor.source} : factor.table.scope)
        figure.nodes[node].ringed = true;
      markEdges(figure, index, Tone::Focus);
    }
    return figure;
  }

  Text openingSentence(const EliminationStep& step) const {
    if (network().undirected && query().targets.empty() && query().evidence.empty())
      return words().say("marginalize.start-partition");
    const Text joint =
        words().say(network().undirected ? "marginalize.joint-field" : "marginalize.joint-network");
    if (step.variables.empty()) return words().say("marginalize.start-nothing", {joint});
    const bool integral = anyContinuous(network(), step.variables);
    return words().say(integral                   ? "marginalize.start-integral"
                       : query().evidence.empty() ? "marginalize.start"
                                                  : "marginalize.start-evidence",
                       {joint, named(step.variables)});
  }

  Text groupSentence(int index) const {
    const EliminationStep& step = trace().steps[index];
    const Formula group = briefValues(network(), words(), step.variables, 24);
    const int count = static_cast<int>(step.inputs.size());
    const bool integral = anyContinuous(network(), step.variables);
    if (step.kind == Kind::PushSum) {
      const Text operation = words().say(integral ? "marginalize.the-integral" : "marginalize.the-sum");
      if (step.inputs.size() == remainingFactors(trace(), index).size())
        return words().say("marginalize.push-all", {group, operation});
      return words().say(step.variables.size() > 1 ? "marginalize.push-group" : "marginalize.push",
                         {count, group, operation});
    }
    const Formula result = notation_.term(step.outputs[0]);
    if (step.kind == Kind::Multiply) {
      if (step.variables.empty()) return words().say("marginalize.multiply-rest", {count, result});
      if (trace().steps[index + 1].kind == Kind::Multiply)
        return words().say("marginalize.weights", {group, result});
      const double cost = step.multiplications - trace().steps[index - 1].multiplications;
      if (!trace().evaluated) return words().say("marginalize.multiply-symbols", {count, result});
      return words().say("marginalize.multiply", {count, result, largeCountText(cost)});
    }
    const NodeSet& left = trace().factors[step.outputs[0]].table.scope;
    const Text action =
        words().say(integral ? "marginalize.integrate-over" : "marginalize.add-over", {group});
    if (left.empty()) return words().say("marginalize.sum-to-number", {action, result});
    return words().say("marginalize.sum", {action, named(step.variables), result, named(left)});
  }

  Text sentence(int index) const {
    const EliminationStep& step = trace().steps[index];
    switch (step.kind) {
      case Kind::FullSum:
        return openingSentence(step);
      case Kind::DropBarren:
        return words().say(step.variables.size() == 1 ? "marginalize.barren-one" : "marginalize.barren",
                           {named(step.variables)});
      case Kind::Restrict:
        return words().say(trace().evaluated ? "marginalize.restrict" : "marginalize.restrict-symbols",
                           {notation_.evidence()});
      case Kind::Normalise: {
        Formula total;
        append(total, notation_.term(trace().total));
        if (trace().evaluated) {
          const Quantity value = quantityAt(trace(), {trace().total, 0});
          append(total, math::row({equalsSign(isExact(value)), numeral(value)}));
        }
        return words().say("marginalize.normalise", {total});
      }
      case Kind::Answer:
        if (!trace().evaluated) return words().say("marginalize.answer-symbols", {notation_.conclusion()});
        return words().say(query().order.size() > 1 ? "marginalize.answer-ordered" : "marginalize.answer",
                           {notation_.conclusion()});
      default:
        return groupSentence(index);
    }
  }

  Scene stepScene(int step, const EliminationPick& pick) const {
    Scene scene;
    scene.sentence = sentence(step);
    scene.formula = equationFormula(notation_.line(step));
    scene.figure = figure(step, pick);
    scene.panels = {panel("derivation", words().say("sums.derivation"), {notation_.derivation(step, pick)}),
                    notation_.numbersPanel(step, pick)};
    scene.panels[0].followsEnd = true;
    if (wantsFractions() && trace().evaluated && !trace().exact) {
      Panel& numbers = scene.panels[1];
      numbers.blocks.insert(numbers.blocks.begin(),
                            callout(words().say("marginalize.no-fractions"), Tone::Focus));
      if (numbers.keyBlock) ++*numbers.keyBlock;
    }
    return scene;
  }

  ViewContext context_;
  EliminationNotation notation_;
  std::optional<Error> problem_;
};

/// The variables that could be asked about, those with the longest line of ancestors last.
NodeSet candidateTargets(const Network& network, const Evidence& evidence) {
  NodeSet nodes = topologicalOrder(network.dag);
  std::vector<int> depth(network.size());
  for (const NodeId node : nodes) {
    for (const NodeId parent : network.dag.parents(node))
      depth[node] = std::max(depth[node], depth[parent] + 1);
  }
  for (const Finding& finding : evidence) depth[finding.variable] = -1;
  std::erase_if(nodes, [&](NodeId node) { return depth[node] < 0 || !network.variables[node].isChance(); });
  heapSort(nodes, {}, [&](NodeId node) { return std::pair(depth[node], node); });
  return nodes;
}

/// Writes the counts in a message as 1,073,741,824.
void addSeparators(Message& message) {
  for (std::string& argument : message.arguments) {
    if (const std::optional<double> count = parseDouble(argument)) argument = countText(*count);
  }
}

Result<EliminationQuery> readQuery(const Network& network, const Params& question) {
  const auto targets = readNodes(network, param(question, "targets"));
  if (!targets) return std::unexpected(targets.error());
  auto evidence = readEvidence(network, param(question, "evidence"));
  if (!evidence) return std::unexpected(evidence.error());
  const auto observed = readNodes(network, param(question, "observed"));
  if (!observed) return std::unexpected(observed.error());
  const auto order = readGroups(network, param(question, "order"));
  if (!order) return std::unexpected(order.error());
  for (const NodeId node : allObserved(network, *observed)) {
    if (network.stateCount(node) == 0) evidence->push_back({node, 0});
  }
  std::erase_if(*evidence,
                [&](const Finding& finding) { return network.variables[finding.variable].isFixed(); });
  return EliminationQuery{*targets, *evidence, *order};
}

OpenedView openMarginalize(const ViewContext& context) {
  const Network& network = *context.model;
  ViewContext completed = context;
  completed.question = withModelQuestion(context.question, network);
  Result<EliminationQuery> query = readQuery(network, completed.question);
  if (!query) return std::unexpected(query.error());

  // Left to choose, ask about the deepest variable whose tables can be shown.
  NodeSet candidates =
      completed.question.contains("targets") ? NodeSet() : candidateTargets(network, query->evidence);
  while (true) {
    if (!candidates.empty()) query->targets = {candidates.back()};
    Result<EliminationTrace> trace = planElimination(network, *query);
    if (!trace && trace.error().code == ErrorCode::TooLarge) return refuse(context, {trace.error()});
    if (!trace) return std::unexpected(trace.error());
    const bool fractions = param(completed.question, "numbers") == "fractions";
    std::optional<Error> problem = evaluate(*trace, network, {kMostShownCells, fractions});
    candidates.resize(candidates.size() / 2);
    if (problem && problem->code == ErrorCode::TooLarge && !candidates.empty() && query->order.empty() &&
        !network.undirected)
      continue;
    if (problem && problem->code == ErrorCode::TooLarge) addSeparators(problem->message);
    // Without tables the derivation still runs, in symbols.
    if (problem && problem->code == ErrorCode::InvalidModel && !hasNumbers(network)) problem.reset();
    if (query->targets.empty() && query->evidence.empty() && !network.undirected)
      problem = fail(ErrorCode::InvalidQuestion, "marginalize.no-question").error();
    return std::make_unique<Marginalize>(std::move(completed), std::move(*trace), std::move(problem));
  }
}

constexpr Key kKeys[] = {kTargetsKey,
                         kEvidenceKey,
                         {"observed", Key::Type::Nodes},
                         kOrderKey,
                         {"numbers", Key::Type::Choice, "decimals|fractions"},
                         {"mode", Key::Type::Choice, "ask|observe|inspect"},
                         kReorderKey};

}  // namespace

extern const View kMarginalizeView{.id = "marginalize",
                                   .chapter = Chapter::Inference,
                                   .place = 30,
                                   .keys = kKeys,
                                   .needs = {.randomVariable = true, .example = "lateness"},
                                   .open = openMarginalize,
                                   .implied = {.rank = 2, .by = "targets evidence"}};

}  // namespace bayesball
