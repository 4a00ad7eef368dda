#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/model/intervention.h"
#include "core/model/question.h"
#include "core/views/inference/elimination_figure.h"
#include "core/views/inference/elimination_question.h"
#include "core/views/inference/elimination_sentences.h"
#include "core/views/inference/focus.h"
#include "core/views/inference/most_probable_scenes.h"
#include "core/views/kit/blanks.h"
#include "core/views/kit/order_panel.h"

// Most probable: Marginalize's elimination with max for ∑, the walk back, and the answer.
namespace bayesball {
namespace {

using Kind = EliminationStep::Kind;

class MostProbableView final : public Walkthrough {
 public:
  MostProbableView(ViewContext context, WorkedQuestion worked)
      : context_(std::move(context)),
        notation_(context_.model, context_.language, std::move(worked.trace), {}),
        problem_(std::move(worked.problem)) {
    if (problem_ && problem_->code == ErrorCode::TooLarge) untraceable_ = std::exchange(problem_, {});
    if (problem_) return;
    if (untraceable_ || trace().evaluated)
      work_.emplace(context_.model, query().targets, query().evidence, sums(), untraceable_.has_value(),
                    context_.workspace);
    if (untraceable_) return;
    walk_ = walkBack(trace());
    if (!sums()) leaf_ = tellingLeaf(network(), query().evidence);
  }

  int stepCount() const override {
    if (problem_ || untraceable_) return 1;
    return firstWalkStep() + static_cast<int>(walk_.size()) + (sums() ? 1 : 0) + 1;
  }

  std::optional<Error> problem() const override {
    if (!work_ || !work_->findings().best || *work_->findings().best) return problem_;
    return work_->findings().best->error();
  }
  std::optional<double> progress() const override { return work_ ? work_->progress() : std::nullopt; }
  void work() override {
    if (work_) work_->work();
  }
  void cancel() override {
    if (work_) work_->cancel();
  }

  Scene scene(int step, std::string_view pick) const override {
    const std::optional<Error> fault = problem();
    Scene scene = fault                     ? problemScene(*fault)
                  : step + 1 == stepCount() ? lastScene()
                                            : stepScene(step, pick);
    if (!query().targets.empty()) {
      scene.question = math::row({math::bigOperator("arg max", {}), notation_.question()});
    }
    addBlanks(scene);
    scene.controls = controls();
    scene.hint = words().say(observes() ? "marginalize.hint-observe" : "most-probable.hint-ask");
    if (showsOrderPanel(context_)) scene.panels.insert(scene.panels.begin(), orderChoices());
    return scene;
  }

  void clickNode(Session& session, NodeId node) const override {
    const Variable& variable = network().variables[node];
    const Action action =
        observes() ? observe(node, nextState(network(), query().evidence, node)) : toggleTarget(node);
    if (action) return action(session, {});
    session.notice = words().say(variable.isFixed()      ? "elimination.fixed-target"
                                 : variable.isSelected() ? "kinds.selected-asked"
                                                         : "kinds.latent-observed",
                                 {variable.name});
  }

 private:
  const Network& network() const { return notation_.network(); }
  const Narrator& words() const { return notation_.words(); }
  const EliminationTrace& trace() const { return notation_.trace(); }
  const EliminationQuery& query() const { return trace().query; }
  bool sums() const { return !trace().steps[0].variables.empty(); }
  bool explainsAll() const { return param(context_.question, kOverKey.name) == "all"; }
  bool observes() const { return param(context_.question, "mode") != "ask"; }
  int firstWalkStep() const { return static_cast<int>(trace().steps.size()) + (leaf_ == kNoNode ? 0 : 1); }

  /// Those that the question names. While everything is explained, they wait for the button that brings them
  /// back.
  NodeSet namedTargets() const {
    NodeSet named =
        difference(nodesAt(network(), context_.question, "targets"), variablesOf(query().evidence));
    std::erase_if(named, [&](NodeId node) { return network().variables[node].isFixed(); });
    return named;
  }

  /// Another question starts from the min-fill order, as the old one may mix its sums and maxima.
  Action asking(const NodeSet& targets, const Evidence& evidence, bool all) const {
    Params keys = keysOf(network(), targets, evidence);
    keys[std::string(kOverKey.name)] = all || targets.empty() ? "all" : "targets";
    keys["order"] = "";
    return ask(std::move(keys));
  }

  Evidence evidenceWithout(NodeId node) const {
    Evidence evidence = query().evidence;
    std::erase_if(evidence, [&](Finding finding) { return finding.variable == node; });
    return evidence;
  }

  Action toggleTarget(NodeId node) const {
    if (network().variables[node].isAlwaysObserved()) return nullptr;
    NodeSet targets = explainsAll() ? NodeSet() : query().targets;
    if (std::erase(targets, node) == 0) targets.push_back(node);
    return asking(targets, evidenceWithout(node), false);
  }

  Action observe(NodeId node, std::optional<int> state) const {
    Evidence evidence = evidenceWithout(node);
    const bool releases =
        !state && evidence.size() < query().evidence.size() && !network().variables[node].isSelected();
    if (!network().variables[node].isChance() && !releases) return nullptr;
    if (state) evidence.push_back({node, *state});
    return asking(difference(namedTargets(), {node}), evidence, explainsAll());
  }

  void addBlanks(Scene& scene) const {
    const NodeSet chosen = explainsAll() ? NodeSet() : query().targets;
    const bool spelled =
        !explainsAll() ||
        (!query().targets.empty() && words().spelledOut(query().targets).size() == query().targets.size() &&
         query().targets.size() <= 4);
    const Formula asked = spelled ? words().variables(query().targets)
                                  : math::word(plainText(words().say("most-probable.all")));
    addProbabilityBlanks(scene,
                         nodesBlank(network(), words(),
                                    {"ask", !observes(), Tone::Asked, asked, {}, words().say("blanks.asked")},
                                    chosen, [&](NodeId node) { return toggleTarget(node); }),
                         findingsBlank(network(), words(),
                                       {"observe", observes(), Tone::Observed, notation_.evidence(),
                                        words().say("blanks.add-observed"), words().say("blanks.observed")},
                                       query().evidence, [&](NodeId node, std::optional<int> state) {
                                         return observe(node, state);
                                       }));
    scene.blanks[0].before = math::row({math::bigOperator("arg max", {}), scene.blanks[0].before});
  }

  std::vector<Control> controls() const {
    std::vector<Control> made;
    // Where nothing is named, the offer is of the first variable; more can be clicked from there.
    NodeSet targets = namedTargets();
    if (targets.empty() && !query().targets.empty()) targets = {query().targets[0]};
    if (!explainsAll() || targets.size() < query().targets.size()) {
      made.push_back(lockable(
          button(explainsAll() ? "over-targets" : "over-all",
                 explainsAll()
                     ? words().say(targets.size() > 2 ? "most-probable.only-targets" : "most-probable.only",
                                   {words().variables(targets)})
                     : words().say("most-probable.everything"),
                 asking(targets, query().evidence, !explainsAll()))));
    }
    std::vector<Control> options;
    if (flattened(query().order).size() > 1) options.push_back(orderButton(context_, words(), query().order));
    if (trace().evaluated) {
      options.push_back(toggle("fractions", words().say("marginalize.fractions"), wantsFractions(),
                               adjust({{"numbers", wantsFractions() ? "decimals" : "fractions"}})));
    }
    if (!options.empty())
      made.push_back(lockable(menu("menu-options", words().say("blanks.options"), std::move(options))));
    return made;
  }

  bool wantsFractions() const { return param(context_.question, "numbers") == "fractions"; }

  Control orderPreset(std::string id, std::string_view label, const GroupedOrder& order) const {
    return button(std::move(id), words().say(label), askOrder(context_.model, order));
  }

  /// Whether the question's order takes a maximum before a sum, or with one.
  bool mixesOrder() const {
    const std::vector<bool> maximised = maskOf(query().targets, network().size());
    const std::vector<bool> added =
        maskOf(difference(trace().steps[0].variables, trace().barren), network().size());
    bool late = false;
    for (const NodeSet& group :
         readGroups(network(), param(context_.question, "order")).value_or(GroupedOrder())) {
      for (const NodeId node : group) late = late || maximised[node];
      for (const NodeId node : group) {
        if (late && added[node]) return true;
      }
    }
    return false;
  }

  Panel orderChoices() const {
    OrderChoice choice{query().order, true, words().say("marginalize.table-cells")};
    for (const EliminationStep& step : trace().steps) {
      if (step.kind == Kind::SumOut)
        choice.sizes.push_back(cellCount(trace().factors[step.inputs[0]].table.sizes));
    }
    GroupedOrder atOnce{difference(flattened(query().order), query().targets), query().targets};
    std::erase(atOnce, NodeSet());
    choice.presets = {orderPreset("order-min-fill", "marginalize.min-fill", {}),
                      orderPreset("order-all", "marginalize.all-at-once", atOnce)};
    Panel made = orderPanel(context_, words(), std::move(choice));
    if (mixesOrder())
      made.blocks.insert(made.blocks.begin(), callout(words().say("most-probable.order-mixed"), Tone::Focus));
    return made;
  }

  Scene problemScene(const Error& error) const {
    std::vector<Control> waysOut;
    for (const NodeId node : error.code == ErrorCode::ImpossibleEvidence ? error.nodes : NodeSet()) {
      if (Action release = observe(node, std::nullopt))
        waysOut.push_back(button("forget-" + std::to_string(node),
                                 words().say("marginalize.forget", {words().variable(node)}),
                                 std::move(release)));
    }
    if (error.code == ErrorCode::TooLarge && sums())
      waysOut.push_back(button("use-all", words().say("most-probable.everything"),
                               asking(namedTargets(), query().evidence, true)));
    if (error.code == ErrorCode::TooLarge) {
      waysOut.push_back(
          button("go-beliefs", words().say("most-probable.go-beliefs"),
                 goToView("beliefs", {{"evidence", keysOf(network(), {}, query().evidence)["evidence"]}})));
    }
    Scene scene = refusalScene(context_, {error, std::move(waysOut)});
    markQuery(scene.figure, notation_);
    return scene;
  }

  Scene lastScene() const {
    Scene scene;
    if (!work_ || progress()) {
      scene.sentence = words().say(work_ ? "most-probable.working" : "most-probable.answer-symbols");
      scene.figure = statesFigure(notation_, {});
      scene.panels = {panel("numbers", words().say("sums.numbers"), {body(scene.sentence)})};
      if (!work_) addModelNotes(scene.panels[0], network(), words(), false);
      return scene;
    }
    const EngineFindings& found = work_->findings();
    scene = answerScene(notation_,
                        found.best ? explanationOf(**found.best) : explanationOf(network(), trace(), found),
                        found);
    if (!untraceable_) return scene;
    std::vector<Block>& blocks = scene.panels[0].blocks;
    blocks.emplace_back(
        note(words().say("most-probable.untraced", {describe(*untraceable_, words().language())})));
    if (!trim(param(context_.question, "order")).empty())
      blocks.emplace_back(Controls{{}, {lockable(orderPreset("use-min-fill", "marginalize.min-fill", {}))}});
    return scene;
  }

  Scene stepScene(int step, std::string_view pickId) const {
    if (leaf_ != kNoNode && step == 1) return leafScene(notation_, leaf_);
    const int back = step - firstWalkStep();
    if (back == std::ssize(walk_)) return swapScene(notation_);
    const int last = static_cast<int>(trace().steps.size()) - 1;
    const int index = std::min(leaf_ != kNoNode && step > 0 ? step - 1 : step, last);
    const EliminationPick pick = notation_.readPick(pickId, index);
    Scene scene = back >= 0 ? walkScene(notation_, walk_, back) : eliminationScene(notation_, index, pick);
    // The maximum is a single number, so the pointers take its place unless something else is chosen.
    if (index == last && trace().evaluated)
      scene.panels[1] =
          pick.factors.empty() ? pointerPanel(notation_, walk_, back) : notation_.numbersPanel(last, pick);
    if (step > 0) return scene;
    std::vector<Block>& blocks = scene.panels[1].blocks;
    if (!query().evidence.empty()) blocks.emplace_back(note(words().say("most-probable.same-winner")));
    if (wantsFractions() && trace().evaluated && !trace().exact)
      blocks.insert(blocks.begin(), callout(words().say("marginalize.no-fractions"), Tone::Focus));
    if (mixesOrder() && !showsOrderPanel(context_))
      blocks.insert(blocks.begin(), callout(words().say("most-probable.order-mixed"), Tone::Focus));
    return scene;
  }

  ViewContext context_;
  EliminationNotation notation_;
  std::optional<Error> problem_;
  std::optional<Error> untraceable_;     ///< Why the engine has to answer in place of the trace.
  std::optional<ExplanationWork> work_;  ///< Unless there are no numbers.
  std::vector<PointerStep> walk_;
  NodeId leaf_ = kNoNode;  ///< The second step says why it is not dropped.
};

OpenedView openMostProbable(const ViewContext& context) {
  ViewContext completed = context;
  completed.question = maximumQuestion(context.question, *context.model);
  Result<WorkedQuestion> worked = workMaximum(*context.model, completed.question);
  if (!worked) return std::unexpected(worked.error());
  return std::make_unique<MostProbableView>(std::move(completed), std::move(*worked));
}

constexpr Key kMostProbableKeys[] = {
    kTargetsKey,   kEvidenceKey, {"observed", Key::Type::Nodes},
    kOverKey,      kOrderKey,    {"numbers", Key::Type::Choice, "decimals|fractions"},
    kFocusModeKey, kReorderKey};

}  // namespace

extern const View kMostProbableView{.id = "most-probable",
                                    .chapter = Chapter::Inference,
                                    .place = 153,
                                    .keys = kMostProbableKeys,
                                    .needs = {.randomVariable = true, .example = "best-pair"},
                                    .open = openMostProbable};

}  // namespace bayesball
