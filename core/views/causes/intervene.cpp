// See and do: P(y | t) beside P(y | do(t)), on the graph and on the graph with its cuts.
#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/model/intervention.h"
#include "core/model/question.h"
#include "core/model/separation.h"
#include "core/views/causes/causal_question.h"
#include "core/views/causes/intervene_story.h"
#include "core/views/kit/blanks.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {
namespace {

/// The state of each target that the bars speak of.
constexpr Key kShownKey{"shown", Key::Type::Findings};

std::optional<Error> faultInSetting(const Network& network, const Setting& setting) {
  if (auto cut = intervened(network, setting.settings, setting.evidence); !cut) return std::move(cut.error());
  const std::vector<bool> isSet = maskOf(variablesOf(setting.settings), network.size());
  const std::vector<bool> isSeen = maskOf(variablesOf(setting.evidence), network.size());
  for (const NodeId node : setting.targets) {
    if (auto fault = faultInAsking(network, node)) return fault;
    if (isSet[node]) return faultAt(network, node, "intervene.asked-and-set");
    if (isSeen[node]) return faultAt(network, node, "intervene.asked-and-seen");
  }
  for (const Finding finding : setting.evidence) {
    if (auto fault = faultInObserving(network, finding.variable)) return fault;
  }
  if (setting.settings.empty()) return fail(ErrorCode::InvalidQuestion, "intervene.nothing-set").error();
  if (setting.targets.empty()) return fail(ErrorCode::InvalidQuestion, "intervene.nothing-asked").error();
  return std::nullopt;
}

/// The ball rolls the whole of a path.
Ball ballAlong(const NodeSet& path) {
  return {.from = path[path.size() - 2], .to = path.back(), .via = {path.begin(), path.end() - 2}};
}

class Intervene final : public GraphView {
 public:
  Intervene(const ViewContext& context, Setting setting, const Evidence& shown)
      : GraphView(context), setting_(std::move(setting)) {
    if (auto fault = faultAsCauses(network())) {
      refuse(causesRefusal(std::move(*fault), context.language, "intervene"));
      return;
    }
    if (auto fault = faultInSetting(network(), setting_)) {
      refuse({std::move(*fault)});
      return;
    }
    for (const NodeId target : setting_.targets) {
      const auto chosen = std::ranges::find(shown, target, &Finding::variable);
      event_.push_back(chosen != shown.end() ? *chosen : Finding{target, leadingState(network(), target)});
    }
    reasons_ = reasonsFor(network(), setting_);
    contrast_.emplace(network(), setting_, reasons_.confounders, event_);
    // A model that a class would work by hand has its numbers from the first frame.
    constexpr int kSmallModel = 16;
    for (int slice = 0; slice < 16 && network().size() <= kSmallModel; ++slice) work();
  }

  std::optional<double> progress() const override {
    if (!contrast_ || contrast_->state() != SeenAndDone::State::Working) return std::nullopt;
    return contrast_->progress();
  }

  void work() override {
    if (!progress()) return;
    contrast_->work();
    if (contrast_->state() != SeenAndDone::State::Ready || contrast_->asked().done.possible) return;
    Error error =
        fail(ErrorCode::ImpossibleEvidence, "intervene.impossible",
             {writeEvidence(network(), setting_.settings), writeEvidence(network(), setting_.evidence)})
            .error();
    error.nodes = variablesOf(setting_.evidence);
    refuse({std::move(error)});
  }

  void cancel() override {
    if (contrast_) contrast_->stop();
  }

  /// A node that is set or seen goes through its states, and is then let go.
  void clickNode(Session& session, NodeId node) const override {
    if (faultAsCauses(network())) return;
    const Evidence& findings = mode() == "do" ? setting_.settings : setting_.evidence;
    const auto found = std::ranges::find(findings, node, &Finding::variable);
    std::optional<int> state = leadingState(network(), node);
    if (mode() == "ask" && contains(setting_.targets, node)) {
      state.reset();
    } else if (mode() != "ask" && found != findings.end()) {
      const int next = (found->state + 1) % std::max(network().stateCount(node), 1);
      state = next == state ? std::nullopt : std::optional(next);
    }
    if (const Action change = giving(mode(), node, state)) {
      change(session, {});
    } else {
      session.notice = describe(*faultInRole(mode(), node), session.language);
    }
  }

 private:
  int steps() const override { return kActCount; }

  std::string_view mode() const {
    if (setting_.settings.empty()) return "do";
    if (setting_.targets.empty()) return "ask";
    const std::string_view chosen = param(question(), "mode");
    return chosen == "ask" || chosen == "observe" ? chosen : "do";
  }

  std::optional<Error> faultInRole(std::string_view role, NodeId node) const {
    if (role == "ask") return faultInAsking(network(), node);
    if (role == "observe" && network().variables[node].isLatent()) return faultInObserving(network(), node);
    return faultInActing(network(), node);
  }

  /// Gives the node this role and no other, or with no state takes its role away. Null if it cannot have it.
  Action giving(std::string_view role, NodeId node, std::optional<int> state) const {
    if (state && faultInRole(role, node)) return {};
    return [model = model(), before = setting_, role = std::string(role), node, state](Session& session,
                                                                                       std::string_view) {
      Setting changed = before;
      const auto isOfNode = [node](Finding finding) { return finding.variable == node; };
      Evidence& findings = role == "do" ? changed.settings : changed.evidence;
      const auto place = std::ranges::find_if(findings, isOfNode) - findings.begin();
      std::erase(changed.targets, node);
      std::erase_if(changed.settings, isOfNode);
      std::erase_if(changed.evidence, isOfNode);
      if (state && role == "ask") changed.targets.push_back(node);
      if (state && role != "ask") findings.insert(findings.begin() + place, {node, *state});
      Params changes = questionOf(*model, changed);
      changes["mode"] = changed.settings.empty() ? "do" : role;
      ask(std::move(changes))(session, {});
    };
  }

  /// A variable without states stands by itself, since its value may have the very same name.
  Formula written(const Evidence& findings) const {
    std::vector<Formula> items;
    for (const Finding finding : findings) {
      if (std::ssize(items) == Narrator::kLongestList) {
        items.push_back(math::number("…"));
        break;
      }
      items.push_back(network().stateCount(finding.variable) == 0 ? narrator().variable(finding.variable)
                                                                  : narrator().findings({finding}));
    }
    return math::list(std::move(items));
  }

  void pose(Scene& scene) const override {
    if (faultAsCauses(network())) return;
    const Narrator& words = narrator();
    const Formula targets = words.variables(setting_.targets);
    const Formula evidence = written(setting_.evidence);
    const Formula settings = written(setting_.settings);
    scene.question = math::probability(targets, math::both(math::doing(settings), evidence));
    addProbabilityBlanks(
        scene,
        nodesBlank(
            network(), words,
            {"ask", mode() == "ask", kOutcomeTone, targets, say("blanks.add-asked"), say("blanks.asked")},
            setting_.targets,
            [&](NodeId node) {
              return giving("ask", node, contains(setting_.targets, node) ? std::nullopt : std::optional(0));
            }),
        findingsBlank(network(), words,
                      {"do", mode() == "do", kSetTone, settings, say("blanks.add-set"), say("blanks.set")},
                      setting_.settings,
                      [&](NodeId node, std::optional<int> state) { return giving("do", node, state); }),
        findingsBlank(network(), words,
                      {"observe", mode() == "observe", Tone::Observed, evidence, say("blanks.add-observed"),
                       say("blanks.observed")},
                      setting_.evidence,
                      [&](NodeId node, std::optional<int> state) { return giving("observe", node, state); }));
    scene.hint = say("intervene.hint-" + std::string(mode()));
    markNodes(scene.figure, setting_.targets, kOutcomeTone, say("intervene.caption-asked"));
    markSeen(scene.figure, setting_.evidence);
    if (problem()) markSettings(scene.figure, words, setting_.settings);
  }

  void markSeen(Figure& figure, const Evidence& findings) const {
    for (const auto [node, state] : findings) {
      markNodes(figure, {node}, Tone::Observed,
                network().stateCount(node) == 0
                    ? say("intervene.caption-seen")
                    : say("intervene.caption-seen-as", {narrator().stateName(node, state)}));
    }
  }

  /// The caption goes on the first edge of `path`.
  void markPath(Figure& figure, const NodeSet& path, Tone tone, std::string_view caption) const {
    for (std::size_t i = 1; i < path.size(); ++i) {
      EdgeMark& mark = markEdge(figure, {path[i - 1], path[i]}, tone);
      if (i == 1) mark.caption = plainText(say(caption));
    }
  }

  void markFigures(Scene& scene, Act act) const {
    Figure& figure = scene.figure;
    if (act >= Act::BackDoor) {
      markPath(figure, reasons_.opened, kBiasTone, "intervene.caption-opened");
      for (const Edge edge : reasons_.causalEdges) markEdge(figure, edge, kCausalTone).caption.clear();
      markPath(figure, reasons_.causalPath, kCausalTone, "intervene.caption-causal");
    }
    figure.subject = variablesOf(setting_.settings);
    const NodeSet& path = !reasons_.backDoor.empty() ? reasons_.backDoor
                          : !reasons_.opened.empty() ? reasons_.opened
                                                     : reasons_.causalPath;
    if (act == Act::Cut || act == Act::Struck) {
      const NodeSet& parents = network().dag.parents(figure.subject.front());
      figure.subject.insert(figure.subject.end(), parents.begin(), parents.end());
    } else {
      const NodeSet& others = act == Act::BackDoor && !path.empty() ? path : setting_.targets;
      figure.subject.insert(figure.subject.end(), others.begin(), others.end());
    }
    scene.twin = figure;
    markSeen(figure, setting_.settings);
    if (act >= Act::BackDoor) markPath(figure, reasons_.backDoor, kBiasTone, "intervene.caption-back-door");
    if (act >= Act::Cut) {
      markSettings(scene.twin, narrator(), setting_.settings);
    } else {
      scene.twin.edges = figure.edges;
      markNodes(scene.twin, variablesOf(setting_.settings), kSetTone, say("intervene.caption-to-set"));
    }
    if (act == Act::BackDoor && !path.empty()) figure.ball = ballAlong(path);
    if (act == Act::Done && !reasons_.causalPath.empty()) scene.twin.ball = ballAlong(reasons_.causalPath);
    // In the last picture the ball is on its way, where it hides no arrowhead.
    if (act == Act::Why && !reasons_.backDoor.empty())
      figure.waiting = {{path[path.size() - 2], path.back()}};
  }

  void noteMissingNumbers(Panel& card) const {
    using State = SeenAndDone::State;
    const State state = contrast_->state();
    if (state == State::Working || state == State::Ready) return;
    card.blocks.emplace_back(note(say(state == State::NoTables   ? "intervene.no-tables"
                                      : state == State::TooLarge ? "intervene.too-large"
                                                                 : "intervene.stopped")));
    // Of the usual notes, only the offer of random tables applies here.
    Panel usual;
    addModelNotes(usual, network(), narrator(), state != State::NoTables);
    if (usual.blocks.size() > 1) card.blocks.push_back(std::move(usual.blocks.back()));
  }

  void tell(Scene& scene, int step, std::string_view /*pick*/) const override {
    const auto act = static_cast<Act>(step);
    const InterventionStory story{network(), narrator(), setting_, event_, reasons_, *contrast_};
    scene.layout = Layout::Pair;
    scene.sentence = story.sentence(act);
    markFigures(scene, act);
    for (const Side side : {Side::Seeing, Side::Doing}) {
      const std::string id = side == Side::Seeing ? "seeing" : "doing";
      Panel& card = scene.panels.emplace_back(panel(id, say("intervene." + id)));
      card.half = true;
      card.formula = story.title(side);
      if (story.hasNumbers()) card.blocks.emplace_back(story.mixtures(side, act));
      const Equation equation = story.equation(side, act);
      card.blocks.emplace_back(Derivation{{equation}});
      if ((side == Side::Doing) != (act >= Act::Cut)) continue;
      card.keyBlock = 0;
      scene.formula = equationFormula(equation);
    }
    noteMissingNumbers(scene.panels.front());
    if (story.hasNumbers() && (event_.size() > 1 || network().stateCount(event_.front().variable) > 2)) {
      scene.panels.push_back(panel("states", say("intervene.all-states"),
                                   {Tables{{story.allStates(act)}}, note(say("intervene.choose-state"))}));
    }
  }

  Setting setting_;
  Evidence event_;
  Reasons reasons_;
  std::optional<SeenAndDone> contrast_;  ///< Unless the question is refused from the start.
};

OpenedView openIntervene(const ViewContext& context) {
  Result<Setting> setting = readSetting(*context.model, context.question);
  if (!setting) return std::unexpected(std::move(setting.error()));
  Result<Evidence> shown = readEvidence(*context.model, param(context.question, kShownKey.name));
  if (!shown) return std::unexpected(std::move(shown.error()));
  return std::make_unique<Intervene>(context, std::move(*setting), *shown);
}

constexpr Key kInterveneKeys[] = {kTargetsKey,
                                  kDoKey,
                                  kEvidenceKey,
                                  kShownKey,
                                  {"exposure", Key::Type::Subject},
                                  {"observed", Key::Type::Nodes},
                                  {"mode", Key::Type::Choice, "ask|do|observe"}};

}  // namespace

extern const View kInterveneView{.id = "intervene",
                                 .chapter = Chapter::Causes,
                                 .keys = kInterveneKeys,
                                 .needs = {.randomVariable = true, .example = "kidney-stones"},
                                 .open = openIntervene,
                                 .implied = {.rank = -2, .by = "do"}};

}  // namespace bayesball
