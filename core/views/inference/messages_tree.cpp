// Messages on a factor graph without loops: to the root, and back or along the pointers.
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "core/scene/numbers.h"
#include "core/views/inference/message_figure.h"
#include "core/views/inference/message_numbers.h"
#include "core/views/inference/message_view.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {
namespace {

/// With more links than this, each pass is one step.
constexpr int kMostLinksStepped = 30;

class TreeMessages final : public MessageView {
 public:
  TreeMessages(const ViewContext& context, Focus focus, std::shared_ptr<MessageWork> work)
      : MessageView(context, std::move(focus), std::move(work)),
        half_(static_cast<int>(trace().order.size() / 2)) {
    const bool stepped = half_ <= kMostLinksStepped;
    if (!stepped) add(Stage::Inward, 1);
    if (!numbers().maximises()) {
      add(stepped ? Stage::Message : Stage::Outward, stepped ? 2 * half_ : 1);
      add(Stage::Belief, 1);
      add(Stage::AllBeliefs, graph().noNumbers ? 0 : 1);
      return;
    }
    // A choice at each root, and one across each factor that joins two variables or more.
    int choices = static_cast<int>(trace().roots.size());
    for (const FactorGraph::FactorNode& factor : graph().factors) choices += factor.scope.size() > 1 ? 1 : 0;
    add(Stage::Message, stepped ? half_ : 0);
    add(Stage::Pointer, stepped && !graph().noNumbers ? choices : 1);
    add(Stage::Explanation, graph().noNumbers ? 0 : 1);
  }

 private:
  enum class Stage : std::uint8_t { Message, Inward, Outward, Belief, AllBeliefs, Pointer, Explanation };

  void add(Stage stage, int count) {
    for (int index = 0; index < count; ++index) steps_.push_back({stage, index});
  }
  const MessageTrace& trace() const { return numbers().trace; }
  Values values() const { return {&trace().values, &trace().values}; }

  int laterSteps() const override { return static_cast<int>(steps_.size()); }

  void tell(Scene& scene, int step, Shown picked) const override {
    const auto [stage, index] = steps_[step];
    const int sent = stage == Stage::Message                           ? index + 1
                     : stage == Stage::Inward || numbers().maximises() ? half_
                                                                       : 2 * half_;
    for (int i = 0; i < sent; ++i) arrowOf(scene.figure, trace().order[i]) = Tone::Muted;
    if (isSent(scene, picked) && (stage != Stage::Message || picked.message != trace().order[index])) {
      scene.sentence = then(say("messages.sent-earlier"), sentenceOf(picked.message));
      showMessage(scene, picked, values());
      scene.panels[0].blocks.emplace_back(
          Controls{.controls = {button("messages-unpick", say("messages.unpick"), pick(""))}});
      return;
    }
    switch (stage) {
      case Stage::Message:
        scene.sentence = then(say(index < half_ ? "junction.inward" : "junction.outward"),
                              sentenceOf(trace().order[index]));
        return showMessage(scene, {trace().order[index], isSent(scene, picked) ? picked.state : -1},
                           values());
      case Stage::Inward:
      case Stage::Outward:
        scene.sentence =
            say(stage == Stage::Inward ? "messages.all-inward" : "messages.all-outward", {countText(half_)});
        return showMessage(scene, {trace().order[stage == Stage::Inward ? half_ - 1 : half_]}, values());
      case Stage::Belief:
        return belief(scene);
      case Stage::AllBeliefs:
        return allBeliefs(scene);
      case Stage::Pointer:
        return pointer(scene, index);
      case Stage::Explanation:
        return explanation(scene);
    }
  }

  /// Shows `left`, and then the product of all that comes to the variable after `before`.
  void gather(Scene& scene, NodeId variable, Formula left, Formula before, int state) const {
    for (const int message : graph().arriving[variable]) arrowOf(scene.figure, message) = Tone::Asked;
    scene.figure.subject = {variable};
    append(before, notation().product(variable, graph().arriving[variable]));
    if (numbers().maximises()) before += math::number("]");
    const Equation line{.left = std::move(left), .right = std::move(before), .tag = tagOf("rule")};
    scene.formula = equationFormula(line);
    scene.panels[0].blocks.emplace_back(Derivation{{line}});
    if (numbers().hasNumbers()) {
      addMaking(scene.panels[0], notation(),
                {variable, -1, &trace().values, productAt(graph(), variable, trace().values), state});
    }
  }

  bool needsNormalising() const { return model().undirected || !notation().evidence().empty(); }

  void belief(Scene& scene) const {
    scene.sentence = say("messages.belief-of", {words().variable(root())});
    const Formula wanted = asked(words().value(root()));
    gather(scene, root(), wanted, withRelation(needsNormalising() ? "∝" : "=", {}),
           numbers().hasNumbers() ? static_cast<int>(leadingCell(model(), {root()})) : 0);
    if (!numbers().hasNumbers()) return;
    const Logs product = productAt(graph(), root(), trace().values);
    const std::vector<double> shares = probabilitiesOf(product);
    BarChart chart{wanted};
    for (int state = 0; state < std::ssize(shares); ++state) {
      chart.bars.push_back({.label = words().stateName(root(), state),
                            .length = shares[state],
                            .value = math::decimal(shares[state]),
                            .from = productTag(root(), state)});
    }
    std::vector<Block>& blocks = scene.panels[0].blocks;
    blocks.emplace_back(std::move(chart));
    if (!needsNormalising()) return;
    blocks.emplace_back(note(say("junction.normalise", {numeralOfLog(reduceLogs(Reduction::Sum, product))})));
  }

  void allBeliefs(Scene& scene) const {
    scene.sentence = say("messages.all-beliefs");
    if (!numbers().hasNumbers()) return;
    BeliefTable products(model().size());
    BeliefTable beliefs(model().size());
    for (const NodeId node : graph().variables) {
      products[node] = productAt(graph(), node, trace().values);
      beliefs[node] = probabilitiesOf(products[node]);
    }
    Panel& working = scene.panels[0];
    scene.formula = math::row({asked(words().findings({leadingFinding()})),
                               math::equalsDecimal(beliefs[root()][leadingFinding().state])});
    working.blocks.emplace_back(callout(scene.formula, Tone::Good));
    working.keyBlock = working.blocks.size();
    working.blocks.emplace_back(Tables{{beliefTable(notation(), beliefs, products, true, root())}});
    if (!model().undirected && !graph().evidence.empty() && trace().roots.size() == 1) {
      working.blocks.emplace_back(
          note(say("messages.same-total", {math::row({math::probability(words().findings(graph().evidence)),
                                                      equalsLog(logTotalOf(graph(), trace()), false)})})));
    }
  }

  Finding leadingFinding() const { return {root(), static_cast<int>(leadingCell(model(), {root()}))}; }

  /// Writes the states of the first `count` choices beside their nodes.
  void markChoices(Scene& scene, std::size_t count) const {
    for (std::size_t i = 0; i < count; ++i) {
      const BackPointer& step = numbers().best.steps[i];
      for (const auto [variable, state] : step.chosen)
        markNodes(scene.figure, {variable}, Tone::Good, "= " + words().stateName(variable, state));
      if (step.message < 0) continue;
      for (const int message : graph().arriving[step.node]) linkOf(scene.figure, message).tone = Tone::Good;
    }
  }

  void pointer(Scene& scene, int index) const {
    const BackPointer step = numbers().hasNumbers() ? numbers().best.steps[index] : BackPointer{root()};
    if (step.message < 0) {
      const Formula best = math::script(words().value(step.node), {}, math::word("max"));
      gather(scene, step.node, math::term({best}),
             math::row(
                 {math::relation("="), maxSign(model(), words(), {step.node}, "arg max"), math::number("[")}),
             static_cast<int>(step.cell));
      scene.sentence = say("messages.at-root", {words().variable(step.node)});
      if (!numbers().hasNumbers()) return;
      scene.sentence = then(scene.sentence, say("messages.take", {words().findings(step.chosen)}));
    } else {
      const NodeId settled = graph().variableOf(step.message);
      const Finding given{settled, numbers().best.states[settled]};
      showMessage(scene, {step.message, given.state}, values());
      scene.figure.ball = Ball{.from = step.node, .to = step.chosen[0].variable, .via = {settled}};
      scene.sentence = say("messages.pointer", {words().findings({given}), notation().name(step.node),
                                                words().findings(step.chosen)});
    }
    markChoices(scene, index + 1);
    if (!step.rival.empty())
      scene.panels[0].blocks.emplace_back(
          callout(say("messages.tie", {words().findings(step.rival)}), Tone::Focus));
  }

  void explanation(Scene& scene) const {
    scene.sentence = say(numbers().best.tied ? "messages.explanation-tied" : "messages.explanation");
    if (!numbers().hasNumbers()) return;
    markChoices(scene, numbers().best.steps.size());
    const Evidence found = bestFindings(numbers().best.states);
    const double total = logTotalOf(graph(), trace());
    Panel& working = scene.panels[0];
    scene.formula = words().findings(found.empty() ? graph().evidence : found);
    working.blocks.emplace_back(callout(scene.formula, Tone::Good));
    working.blocks.emplace_back(body(say(model().undirected         ? "messages.worth-field"
                                         : graph().evidence.empty() ? "messages.worth"
                                                                    : "messages.worth-with",
                                         {equalsLog(total, true), equalsLog(total, false)})));
    if (std::ssize(found) > Narrator::kLongestList)
      working.blocks.emplace_back(Tables{{statesTable(notation(), found, {})}});
    working.blocks.emplace_back(note(say("messages.why-pointers")));
  }

  struct Step {
    Stage stage = Stage::Message;
    int index = 0;
  };
  int half_;
  std::vector<Step> steps_;
};

}  // namespace

std::unique_ptr<Walkthrough> treeMessages(const ViewContext& context, Focus focus,
                                          std::shared_ptr<MessageWork> work) {
  return std::make_unique<TreeMessages>(context, std::move(focus), std::move(work));
}

}  // namespace bayesball
