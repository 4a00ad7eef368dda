#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>

#include "core/formats/likelihood_notation.h"
#include "core/inference/traced/jeffrey.h"
#include "core/model/question.h"
#include "core/model/random_tables.h"
#include "core/model/separation.h"
#include "core/views/inference/beliefs_answer.h"
#include "core/views/inference/beliefs_bars.h"
#include "core/views/inference/beliefs_change.h"
#include "core/views/inference/beliefs_parameters.h"
#include "core/views/inference/beliefs_table.h"
#include "core/views/inference/focus.h"
#include "core/views/inference/uncertain_evidence.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/keys.h"
#include "core/views/kit/sum_notation.h"

// Step 0 is the live answer, given all the evidence. The steps after it replay how that came about: the
// beliefs without evidence, then one finding a step, and last the likelihoods. The question's keys are
// `evidence`, `likelihoods`, `do`, `node`, `mode`, `samples` (above 0 for an estimate), and those of
// beliefs_table.h and beliefs_parameters.h.
//
// Only the numbers come from the network after an intervention. What is drawn and edited is the model itself.
namespace bayesball {
namespace {

constexpr std::size_t kMostFindingsReplayed = 12;  // Any beyond these arrive together.
constexpr double kMostRandomCells = 1e6;

void fillInTables(Session& session, std::string_view) {
  const Network& old = *session.document.model;
  Random random(1);
  Network filled = withRandomTables(old, random);
  for (NodeId node = 0; node < old.size(); ++node)
    if (old.tables[node]) filled.tables[node] = old.tables[node];
  setModel(session.document, std::move(filled));
}

class Beliefs : public Walkthrough {
 public:
  Beliefs(const ViewContext& context, Params question, const Focus& focus, std::shared_ptr<const Network> cut)
      : model_(context.model),
        narrator_(*model_, context.language),
        question_(std::move(question)),
        evidence_(focus.evidence),
        settings_(focus.settings),
        likelihoods_(focus.likelihoods),
        node_(focus.node),
        samples_(model_->undirected ? 0 : std::clamp(intParam(question_, "samples", 0), 0, kMostSamples)),
        answerable_(maskOf(nodesWithNumbers(*cut), model_->size())),
        work_(std::move(cut), evidence_, likelihoods_, samples_, context.workspace),
        parameters_(model_, question_, focus, context.workspace) {
    if (hasBeliefs()) beginPlot();
  }

  int stepCount() const override {
    if (pieces() == 0 || samples_ > 0 || problem()) return 1;
    return 2 + static_cast<int>(std::min(pieces(), kMostFindingsReplayed));
  }

  std::optional<Error> problem() const override {
    if (!hasBeliefs())
      return fail(ErrorCode::InvalidModel, model_->size() == 0 ? "sums.empty" : "beliefs.no-numbers").error();
    const ShownBeliefs* beliefs = work_.given(pieces());
    return beliefs == nullptr ? std::nullopt : beliefs->error;
  }

  std::optional<double> progress() const override {
    return work_.progress() ? work_.progress() : parameters_.progress();
  }
  void work() override {
    if (!progress()) return;
    work_.progress() ? work_.work() : parameters_.work();
    beginPlot();
  }
  void cancel() override {
    if (!progress()) return;
    work_.cancel();
    beginPlot();
    parameters_.cancel();
  }
  void clickNode(Session& session, NodeId node) const override {
    const Focus focus = focusAt(session.document.step);
    controlsOf(focus, BeliefBars(model_, narrator_, focus, nullptr, false, setting())).click(session, node);
  }

  Scene scene(int step, std::string_view /*pick*/) const override {
    if (!hasBeliefs()) return sceneWithoutNumbers();
    const Focus focus = focusAt(step);
    const std::size_t count = focus.evidence.size() + focus.likelihoods.size();
    const ShownBeliefs* before = step > 1 ? work_.given(step - 2) : nullptr;
    const ShownBeliefs* now = work_.given(count);
    const bool ready = now != nullptr && !now->error;
    const BeliefBars bars(model_, narrator_, focus,
                          ready            ? now
                          : now == nullptr ? work_.latest()
                                           : nullptr,
                          !ready, setting());

    Scene scene;
    controlsOf(focus, bars).pose(scene);
    offerUncertainty(scene, *model_, narrator_, likelihoods_, pinned());
    scene.controls = {options()};
    scene.hint = narrator_.say(observing() ? "beliefs.hint-observe" : "beliefs.hint");
    scene.hintWithoutBars = narrator_.say(observing() ? "beliefs.hint-observe" : "beliefs.hint-without-bars");
    if (setting()) scene.hint = scene.hintWithoutBars = narrator_.say("beliefs.hint-do");
    scene.figure = bars.figure(answerable_);
    scene.figure.subject = {node_};
    scene.figure.findChooses = true;
    scene.panels = {{.id = "belief", .title = narrator_.say("beliefs.belief-title"), .untitled = true},
                    tablePanel(model_, node_, question_, narrator_.language())};
    if (isSet(node_) && model_->tables[node_]) {
      std::vector<Block>& blocks = scene.panels[1].blocks;
      blocks.insert(blocks.begin(), callout(narrator_.say("beliefs.table-set-aside", {doing()}), Tone::Goal));
    }
    if (!parameters_.empty()) scene.panels.insert(scene.panels.begin() + 1, parameters_.panel(narrator_));
    const BeliefsAnswer answer{.network = *model_,
                               .words = narrator_,
                               .question = question_,
                               .focus = focus,
                               .last = work_.given(pieces()),
                               .samples = samples_,
                               .answerable = answerable_[node_],
                               .anyEvidence = pieces() > 0,
                               .replaying = step > 0,
                               .crowded = !parameters_.empty() || !likelihoods_.empty()};
    if (!likelihoods_.empty()) {
      const bool whole = count == pieces() && (now == nullptr || ready);
      scene.panels.insert(scene.panels.begin() + 1, uncertainPanel(*model_, narrator_, likelihoods_,
                                                                   whole ? readings(answer) : std::nullopt));
    }
    if (hasChart()) {
      scene.panels[0].blocks.emplace_back(BarChart{scene.question, bars.allBars(node_)});
      if (ready || now == nullptr) scene.panels[0].keyBlock = 0;
    }

    if (now == nullptr || (ready && step > 1 && before == nullptr)) {
      scene.sentence = narrator_.say(samples_ > 0 ? "beliefs.sampling" : "beliefs.working");
    } else if (!ready) {
      answer.tellProblem(scene, *now);
    } else {
      answer.tellAnswer(scene, *now);
      if (step > 1) {
        tellChange(scene, narrator_, focus, count - (step - 2), *before, *now);
        recallSettings(scene, narrator_, settings_);
      }
    }
    offerTables(scene.panels[0].blocks);
    if (scene.panels[0].blocks.empty()) scene.panels.erase(scene.panels.begin());
    return scene;
  }

 private:
  /// The plot waits for the answer at the present values, which tells how slow it would be.
  void beginPlot() {
    if (const ShownBeliefs* beliefs = work_.given(pieces())) parameters_.begin(*beliefs);
  }

  bool observing() const { return param(question_, "mode") == "observe"; }
  bool setting() const { return param(question_, "mode") == "do" && !model_->undirected; }
  bool isSet(NodeId node) const { return std::ranges::count(settings_, node, &Finding::variable) > 0; }
  Formula doing() const { return doingOf(narrator_, settings_); }
  bool hasChart() const { return answerable_[node_] && !model_->variables[node_].isFixed(); }

  /// The findings and the likelihoods.
  std::size_t pieces() const { return evidence_.size() + likelihoods_.size(); }
  /// Without this key, a change of the evidence could bring another node into focus.
  Params pinned() const { return {{"node", writeNodes(*model_, {node_})}}; }

  Focus focusAt(int step) const {
    Focus focus{evidence_, node_, settings_, likelihoods_};
    if (step == 0 || step >= stepCount() - 1) return focus;
    const auto count = static_cast<std::size_t>(step - 1);
    focus.evidence.resize(std::min(count, evidence_.size()));
    focus.likelihoods.resize(count - focus.evidence.size());
    return focus;
  }

  /// Nothing while they are worked out.
  std::optional<Result<Readings>> readings(const BeliefsAnswer& answer) const {
    if (samples_ > 0) return fail(ErrorCode::Unsupported, "uncertain.needs-exact");
    const ShownBeliefs* believed = work_.byJeffrey();
    if (believed == nullptr || answer.last == nullptr) return std::nullopt;
    if (believed->error) return std::unexpected(*believed->error);
    const Likelihood& own = likelihoods_.back();
    Readings made{work_.given(pieces() - 1)->numbers.posterior.marginals[own.variable]};
    made.equivalent = jeffreyLikelihood(*model_, own, made.before).value_or(own);
    if (answer.isOpen() && node_ != own.variable) {
      made.targets = {node_};
      made.weighed = answer.last->numbers.posterior.marginals[node_];
      made.believed = believed->numbers.posterior.marginals[node_];
    }
    return made;
  }

  FocusControls controlsOf(const Focus& focus, const BeliefBars& bars) const {
    return {*model_,
            narrator_,
            focus,
            observing(),
            [this](NodeId node) { return chooseNode(*model_, node); },
            [&bars](NodeId node, std::optional<int> state) { return bars.observe(node, state); },
            [&bars](NodeId node, std::optional<int> state) { return bars.set(node, state); },
            setting()};
  }

  Control options() const {
    Params cleared{{"evidence", ""}, {"node", writeNodes(*model_, {node_})}};
    if (!settings_.empty()) cleared["do"] = writeEvidence(*model_, settings_);
    if (!likelihoods_.empty()) cleared["likelihoods"] = "";
    std::vector<Control> items{
        lockable(button("clear-evidence", narrator_.say("beliefs.clear"), ask(std::move(cleared))))};
    items[0].enabled = pieces() > 0;
    if (canBeUncertain(*model_, node_)) {
      items.push_back(
          lockable(button("option-uncertain", narrator_.say("uncertain.option", {narrator_.variable(node_)}),
                          makeUncertain(node_, pinned()))));
    }
    if (!settings_.empty()) {
      Params unset = withSetting(*model_, {evidence_, node_}, kNoNode, std::nullopt);
      if (!likelihoods_.empty()) unset["likelihoods"] = writeLikelihoods(*model_, likelihoods_);
      items.push_back(lockable(button("clear-do", narrator_.say("beliefs.clear-do"), ask(std::move(unset)))));
    }
    if (!model_->undirected) {
      items.push_back(samples_ > 0 ? sampleButton(narrator_, "option-exact", "beliefs.exact-button", 0)
                                   : sampleButton(narrator_, "option-estimate", "beliefs.estimate-button",
                                                  kFirstSamples));
    }
    return lockable(menu("menu-options", narrator_.say("blanks.options"), std::move(items)));
  }

  bool hasBeliefs() const {
    return std::ranges::any_of(ordinaryNodes(*model_),
                               [&](NodeId node) -> bool { return answerable_[node]; });
  }

  Scene sceneWithoutNumbers() const {
    Scene scene;
    scene.sentence = describe(*problem(), narrator_.language());
    scene.figure = plainFigure(model_);
    scene.panels.push_back({.id = "belief", .title = narrator_.say("beliefs.belief-title")});
    scene.panels[0].blocks.emplace_back(body(narrator_.say("beliefs.about")));
    offerTables(scene.panels[0].blocks);
    return scene;
  }

  /// Says which nodes have no bars, and why.
  void offerTables(std::vector<Block>& blocks) const {
    if (model_->size() == 0 || hasNumbers(*model_)) return;
    NodeSet missing = allNodes(*model_);
    std::erase_if(missing, [&](NodeId node) { return model_->tables[node] != nullptr; });
    if (!model_->undirected)
      blocks.emplace_back(note(narrator_.say("beliefs.missing", {narrator_.prose(missing)})));
    const bool canFill = std::ranges::all_of(model_->variables, &Variable::takesStates) &&
                         tableCells(*model_) <= kMostRandomCells;
    blocks.emplace_back(Controls{
        .controls = {canFill ? button("random-tables", narrator_.say("beliefs.random-tables"), fillInTables)
                             : button("go-separate", narrator_.say("beliefs.go-separate"),
                                      goToView("separate", {}))}});
  }

  std::shared_ptr<const Network> model_;
  Narrator narrator_;
  Params question_;
  Evidence evidence_;
  Evidence settings_;
  Likelihoods likelihoods_;
  NodeId node_;
  int samples_;
  std::vector<bool> answerable_;
  mutable BeliefsWork work_;  ///< A replayed step's beliefs are worked out only if it is shown.
  BeliefsParameters parameters_;
};

OpenedView openBeliefs(const ViewContext& context) {
  const Network& network = *context.model;
  Params question = withModelQuestion(context.question, network);
  auto focus = readFocus(network, question);
  if (!focus) return std::unexpected(focus.error());
  auto settings = readSettings(network, question);
  if (!settings) return std::unexpected(settings.error());
  focus->settings = std::move(*settings);
  auto likelihoods =
      readLikelihoods(network, param(question, kLikelihoodsKey.name), focus->evidence, focus->settings);
  if (!likelihoods) return std::unexpected(likelihoods.error());
  focus->likelihoods = std::move(*likelihoods);
  auto cut = keptIntervention(context.model, focus->settings, focus->evidence, context.workspace.get());
  if (!cut) return std::unexpected(cut.error());
  return std::make_unique<Beliefs>(context, std::move(question), *focus, std::move(*cut));
}

constexpr Key kBeliefsKeys[] = {kEvidenceKey,
                                kLikelihoodsKey,
                                kDoKey,
                                kNodeKey,
                                kTargetsKey,
                                {"mode", Key::Type::Choice, "ask|observe|do"},
                                {"samples", Key::Type::Number},
                                {"parameter"},
                                {"state"},
                                {.name = "reach", .asked = false},
                                {.name = "draw", .asked = false},
                                {.name = "entry", .asked = false},
                                {.name = "potential", .asked = false},
                                {.name = "shares", .asked = false},
                                {.name = "attempt", .asked = false}};

}  // namespace

extern const View kBeliefsView{.id = "beliefs",
                               .chapter = Chapter::Inference,
                               .place = 70,
                               .keys = kBeliefsKeys,
                               .open = openBeliefs,
                               .wideGraph = true};

}  // namespace bayesball
