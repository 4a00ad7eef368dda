// Adjust: which variables to hold fixed, so that a comparison gives a causal effect.
#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/model/adjustment.h"
#include "core/model/intervention.h"
#include "core/model/question.h"
#include "core/model/separation.h"
#include "core/views/causes/adjust_numbers.h"
#include "core/views/causes/adjust_paths.h"
#include "core/views/causes/adjust_roles.h"
#include "core/views/causes/adjust_sets.h"
#include "core/views/causes/causal_question.h"
#include "core/views/causes/setting.h"
#include "core/views/kit/blanks.h"

namespace bayesball {
namespace {

constexpr int kMostListedStates = 60;

/// The steps that follow the causal paths and the back doors. Those with numbers come after them.
enum Stage : int { kSetStage, kVerdictStage, kSetsStage, kInstrumentsStage, kNumbersStage };

struct Asked {
  CausalQuery query;
  NodeSet adjusted;
  Evidence shown;
};

class Adjust final : public EffectView {
 public:
  static Result<Asked> read(const ViewContext& context) {
    const Network& network = *context.model;
    const Params question = withModelQuestion(context.question, network);
    auto query = EffectView::read(context);
    if (!query) return std::unexpected(std::move(query.error()));
    auto adjusted = readNodes(network, param(question, kGivenKey.name));
    if (!adjusted) return std::unexpected(std::move(adjusted.error()));
    auto shown = readEvidence(network, param(question, "shown"));
    if (!shown) return std::unexpected(std::move(shown.error()));
    // In the model's order, as every other set is written.
    *adjusted = setOf(maskOf(adjustedIn(network, question), network.size()));
    // The model's own set may be meant for another question.
    const bool isOwn = !context.question.contains(kGivenKey.name);
    std::erase_if(*adjusted, [&](NodeId node) {
      return network.variables[node].isAlwaysObserved() ||
             (isOwn && (contains(query->exposure, node) || contains(query->outcome, node)));
    });
    return Asked{std::move(*query), std::move(*adjusted), std::move(*shown)};
  }

  Adjust(const ViewContext& context, Asked asked)
      : EffectView(context, asked.query, "adjust"),
        study_{network(), narrator(), std::move(asked.query),
               param(question(), "effect") == "direct" ? EffectKind::Direct : EffectKind::Total,
               std::move(asked.adjusted)} {
    auto verdict = judgeAdjustment(network(), query(), study_.adjusted, study_.effect);
    if (!verdict) {
      Refusal refusal{std::move(verdict.error())};
      if (refusal.error.message.key == "adjustment.nested-outcomes")
        refusal.waysOut.push_back(
            button("ask-total", say("adjust.effect-total"), adjust({{"effect", "total"}})));
      refuse(std::move(refusal));
      return;
    }
    study_.verdict = std::move(*verdict);
    paths_.emplace(study_);
    for (const NodeId node : query().outcome) {
      const auto shown = std::ranges::find(asked.shown, node, &Finding::variable);
      event_.push_back(shown != asked.shown.end() ? *shown : Finding{node, leadingState(network(), node)});
    }
    workOutNumbers();
  }

  void clickNode(Session& session, NodeId node) const override {
    const std::string_view role = mode();
    if (role == "exposure" || role == "outcome") {
      EffectView::clickNode(session, node);
    } else if (const Action give = giving(node, role)) {
      give(session, {});
    } else if (const auto fault = faultInGiving(node, role)) {
      session.notice = describe(*fault, session.language);
    }
  }

 private:
  /// Whether there are steps with numbers does not depend on the set, so that a click never moves the reader.
  void workOutNumbers() {
    if (!network().tables[query().outcome.front()]) return;
    auto numbers = adjustedEffect(network(), query().exposure, event_, study_.adjusted, study_.effect);
    if (numbers) {
      numbers_ = std::make_shared<const AdjustedEffect>(std::move(*numbers));
    } else {
      if (numbers.error().code == ErrorCode::TooLarge) numbers.error().message = {"adjustment.too-large"};
      whyNoNumbers_ = describe(numbers.error(), narrator().language());
    }
    hasNumberSteps_ = numbers_ || (!study_.adjusted.empty() &&
                                   adjustedEffect(network(), query().exposure, event_, {}, study_.effect));
  }

  bool isLive() const override { return true; }

  std::string_view usualMode() const override {
    const std::string_view chosen = param(question(), "mode");
    return chosen == "latent" || chosen == "selected" ? chosen : "adjusted";
  }

  std::optional<Error> faultInGiving(NodeId node, std::string_view role) const {
    const Variable& variable = network().variables[node];
    const bool adjusts = role == "adjusted";
    // A node that is named wrongly can always be taken out.
    if (adjusts && contains(study_.adjusted, node)) return std::nullopt;
    if (contains(query().exposure, node) || contains(query().outcome, node)) {
      const bool exposed = contains(query().exposure, node);
      return fail(ErrorCode::InvalidQuestion, exposed ? "adjust.is-exposure" : "adjust.is-outcome",
                  {variable.name})
          .error();
    }
    if (variable.isFixed() || (adjusts && variable.isSelected()))
      return fail(ErrorCode::InvalidQuestion, "adjust.is-given", {variable.name}).error();
    return adjusts || isHiddenCause(network(), node) ? faultInObserving(network(), node) : std::nullopt;
  }

  /// Gives the node the role "adjusted", "latent" or "selected", or takes it away. Null if it can do neither.
  Action giving(NodeId node, std::string_view role) const {
    if (faultAsCauses(network()) || faultInGiving(node, role)) return {};
    NodeSet adjusted = toggled(study_.adjusted, node);
    if (role != "adjusted") std::erase(adjusted, node);
    Params changes = questionOf(network(), query(), adjusted);
    changes["mode"] = role;
    if (role == "adjusted") return adjust(std::move(changes));
    changes["shown"] = "";
    return togglingRole(node, role == "latent" ? NodeRole::Latent : NodeRole::Selected, std::move(changes));
  }

  void pose(Scene& scene) const override {
    EffectView::pose(scene);
    if (scene.blanks.empty()) return;
    if (study_.isDirect()) {
      // do(x) would claim every path.
      scene.question = say("adjust.direct-question",
                           {narrator().variables(query().exposure), narrator().variables(query().outcome)});
      std::swap(scene.blanks[0], scene.blanks[1]);
      scene.blanks[0].before = math::word(plainText(say("adjust.direct-word")));
      scene.blanks[1].before = math::relation("→");
      scene.afterBlanks = {};
    }
    if (scene.hint.empty()) scene.hint = say("adjust.hint-" + std::string(mode()));
    markNodes(scene.figure, study_.adjusted, Tone::Observed, say("adjust.caption-adjusted"));

    const BlankChoice choice{"adjusted",
                             mode() == "adjusted",
                             Tone::Observed,
                             narrator().variables(study_.adjusted),
                             say("adjust.add-adjusted"),
                             say("adjust.mode-adjusted")};
    Control set = nodesBlank(network(), narrator(), choice, study_.adjusted,
                             [&](NodeId node) { return giving(node, "adjusted"); });
    const int count = static_cast<int>(study_.adjusted.size());
    if (count > 0) set.label = say("adjust.adjusted-count", {count});
    scene.controls = {std::move(set), optionsMenu()};
  }

  int steps() const override {
    return 1 + paths_->doorSteps() + kNumbersStage + (hasNumberSteps_ ? kNumberSteps : 0);
  }

  void tell(Scene& scene, int step, std::string_view pick) const override {
    const int stage = step - 1 - paths_->doorSteps();
    paths_->colour(scene.figure);
    scene.panels = {verdictPanel(study_, stage == kVerdictStage ? ReasonsShown::All : ReasonsShown::First)};
    if (step == 0) {
      scene.panels.push_back(paths_->tellCausal(scene, pick));
      scene.sentence = then(choiceOfRoles(), scene.sentence);
    } else if (stage < 0) {
      paths_->tellDoor(scene, step - 1, pick);
    } else if (stage == kSetStage) {
      scene.panels.push_back(tellSet(scene, study_));
      scene.panels.push_back(paths_->tellOpen(scene.figure, {}, pick));
    } else if (stage == kVerdictStage) {
      tellVerdict(scene, pick);
    } else if (stage == kSetsStage) {
      scene.panels.push_back(tellSets(scene, study_, limit()));
    } else if (stage == kInstrumentsStage) {
      scene.panels.push_back(tellInstruments(scene, study_, pick));
      if (!hasNumberSteps_) conclude(scene);
    } else {
      scene.panels.push_back(numbersPanel(scene, static_cast<NumberStep>(stage - kNumbersStage)));
    }
  }

  void tellVerdict(Scene& scene, std::string_view pick) const {
    scene.sentence = verdictSentence(study_);
    markFlaw(scene.figure, study_);
    const Flaw flaw = study_.verdict.valid() ? Flaw() : study_.verdict.flaws.front();
    scene.panels.push_back(paths_->tellOpen(scene.figure, flaw.path, pick));
  }

  /// The last step of a model without numbers has all the answers.
  void conclude(Scene& scene) const {
    Scene aside;
    aside.figure = scene.figure;
    scene.panels.push_back(tellSets(aside, study_, limit()));
    if (!whyNoNumbers_.empty()) scene.panels.back().blocks.emplace_back(note(whyNoNumbers_));
  }

  int limit() const {
    return std::clamp(parseInt(param(question(), "limit")).value_or(kUsualSetLimit), 1, kHighestSetLimit);
  }

  Panel numbersPanel(Scene& scene, NumberStep step) const {
    if (!numbers_) {
      scene.sentence = whyNoNumbers_;
      return panel("numbers", say("adjust.title-comparison"), {note(whyNoNumbers_)});
    }
    Panel made = tellNumbers(scene, study_, numbers_, event_, step);
    offerValidSet(made, study_);
    return made;
  }

  Control optionsMenu() const {
    std::vector<Control> items;
    for (const std::string effect : {"total", "direct"}) {
      items.push_back(toggle("effect-" + effect, say("adjust.effect-" + effect),
                             study_.isDirect() == (effect == "direct"), adjust({{"effect", effect}})));
    }
    for (const std::string role : {"latent", "selected"}) {
      items.push_back(toggle("mode-" + role, say("adjust.mode-" + role), mode() == role,
                             adjust({{"mode", mode() == role ? "adjusted" : role}})));
    }
    if (hasNumberSteps_ && event_.size() == 1) {
      const auto [outcome, shown] = event_.front();
      std::vector<Control> states;
      for (int state = 0; state < std::min(network().stateCount(outcome), kMostListedStates); ++state) {
        states.push_back(toggle("shown-" + std::to_string(state), narrator().stateName(outcome, state),
                                state == shown,
                                adjust({{"shown", writeEvidence(network(), {{outcome, state}})}})));
      }
      items.push_back(
          menu("menu-shown", say("adjust.shown", {narrator().findings(event_)}), std::move(states)));
    }
    return menu("menu-adjust", say("blanks.options"), std::move(items));
  }

  Study study_;
  std::optional<PathsOfStudy> paths_;
  Evidence event_;  ///< The outcomes' states that the numbers are for.
  std::shared_ptr<const AdjustedEffect> numbers_;
  Text whyNoNumbers_;
  bool hasNumberSteps_ = false;
};

constexpr Key kAdjustKeys[] = {kExposureKey,
                               kOutcomeKey,
                               kGivenKey,
                               // The statement says which effect the set is for.
                               {.name = "from", .type = Key::Type::Subject, .asked = false},
                               {.name = "to", .type = Key::Type::Subject, .asked = false},
                               {"effect", Key::Type::Choice, "total|direct"},
                               {"limit", Key::Type::Number},
                               {"shown", Key::Type::Findings},
                               {"mode", Key::Type::Choice, "exposure|outcome|adjusted|latent|selected"}};

}  // namespace

extern const View kAdjustView{.id = "adjust",
                              .chapter = Chapter::Causes,
                              .keys = kAdjustKeys,
                              .needs = {.fewestNodes = 2},
                              .open = readAndOpen<Adjust>,
                              .implied = {.rank = -1, .by = "exposure outcome"}};

}  // namespace bayesball
