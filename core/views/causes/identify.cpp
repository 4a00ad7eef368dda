#include <iterator>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "core/model/identifiability.h"
#include "core/views/causes/causal_question.h"
#include "core/views/causes/identify_formula.h"
#include "core/views/causes/identify_steps.h"

namespace bayesball {
namespace {

constexpr std::string_view kIdentifyId = "identify";
constexpr Key kMethodKey{"method", Key::Type::Choice, "familiar|general"};
constexpr Key kIdentifyKeys[] = {kExposureKey,
                                 kOutcomeKey,
                                 {"mode", Key::Type::Choice, "exposure|outcome"},
                                 kMethodKey,
                                 // Adjust's statement passes through, and follows the roles.
                                 {.name = "from", .type = Key::Type::Subject, .asked = false},
                                 {.name = "to", .type = Key::Type::Subject, .asked = false},
                                 {.name = "given", .type = Key::Type::Nodes, .asked = false}};

class Identify final : public EffectView {
 public:
  Identify(const ViewContext& context, CausalQuery asked);

 private:
  int steps() const override {
    return 2 + static_cast<int>(found_.proof ? found_.proof->steps.size() : idSteps_.size());
  }
  void tell(Scene& scene, int step, std::string_view pick) const override;
  void tellQuestion(Scene& scene, const IdentifyCase& about) const;
  void tellAnswer(Scene& scene, const IdentifyCase& about, std::string_view pick) const;
  Controls methods() const;

  bool general_;
  Identification found_;
  std::vector<IdStep> idSteps_;
};

Identify::Identify(const ViewContext& context, CausalQuery asked)
    : EffectView(context, std::move(asked), kIdentifyId),
      general_(param(question(), kMethodKey.name) == "general") {
  if (problem()) return;
  Result<Identification> found =
      identify(network(), query(), general_ ? IdMethod::General : IdMethod::Familiar);
  if (!found) {
    refuse({std::move(found.error()),
            {button("open-adjust", say("view.adjust"), goToView("adjust", questionOf(network(), query())))}});
    return;
  }
  found_ = std::move(*found);
  if (!found_.proof) idSteps_ = idSteps(found_.trace);
}

Controls Identify::methods() const {
  Controls choice;
  for (const std::string method : {"familiar", "general"}) {
    choice.controls.push_back(lockable(toggle("method-" + method, say("identify.method-" + method),
                                              general_ == (method == "general"), ask({{"method", method}}))));
  }
  return choice;
}

void Identify::tellQuestion(Scene& scene, const IdentifyCase& about) const {
  NodeSet named;
  bool hides = false;
  for (NodeId node = 0; node < network().size(); ++node) {
    const Variable& variable = network().variables[node];
    hides = hides || variable.isLatent();
    if (variable.isLatent() && !variable.unnamed) named.push_back(node);
  }
  markNodes(scene.figure, named, Tone::Plain, say("identify.caption-hidden"));
  scene.sentence = say(hides ? "identify.question-hidden" : "identify.question",
                       {narrator().named(query().exposure), narrator().named(query().outcome)});
  scene.panels = {derivationPanel(about, {math::row({math::number("?")})}),
                  general_ ? panel("why", say("identify.method-general"), {body(say("identify.about-id"))})
                           : rulesPanel(narrator())};
  scene.panels[0].blocks.emplace_back(methods());
}

void Identify::tellAnswer(Scene& scene, const IdentifyCase& about, std::string_view pick) const {
  const Estimand& estimand = found_.estimand;
  const NodeSet asked = unionOf(query().exposure, query().outcome);
  Panel answer = derivationPanel(about, {typeset(network(), narrator(), estimand, {asked})});
  // The line keeps the tag that it had as the last of the derivation, and so moves up into its place.
  if (found_.proof) std::get<Derivation>(answer.blocks[0]).lines[0].tag = tagOf("identify-line", steps() - 3);
  answer.followsEnd = false;

  constexpr const char* kRoutes[] = {"no-effect", "no-confounding", "back-door", "front-door"};
  const std::string route = found_.proof ? kRoutes[static_cast<int>(found_.proof->route)] : "general";
  scene.sentence = say("identify.found-" + route);
  answer.title = say("identify.title-" + route);
  if (found_.proof)
    markNodes(scene.figure, found_.proof->through, Tone::Focus,
              found_.proof->through.empty() ? Text() : say("identify.caption-" + route));
  if (!isShown(estimand)) {
    answer.blocks.emplace_back(note(say("identification.too-long")));
  } else if (const NodeSet idle = difference(estimand->free, asked); !idle.empty()) {
    answer.blocks.emplace_back(note(say("identify.any-value", {narrator().prose(idle)})));
    markNodes(scene.figure, idle, Tone::Focus, say("identify.caption-any-value"));
  }
  scene.panels = {std::move(answer)};
  if (estimand) scene.panels.push_back(numbersPanel(scene, about, pick));
  if (found_.proof || general_) scene.panels.back().blocks.emplace_back(methods());
}

void Identify::tell(Scene& scene, int step, std::string_view pick) const {
  const IdentifyCase about{network(), narrator(), query(), found_};
  if (step == 0) {
    tellQuestion(scene, about);
  } else if (step + 1 < steps() && found_.proof) {
    tellRule(scene, about, step - 1);
  } else if (step + 1 < steps()) {
    tellIdStep(scene, about, idSteps_[step - 1]);
    if (step == 1) {
      const Text algorithm = say("identify.about-id");
      scene.panels[0].blocks.emplace_back(
          note(general_ ? algorithm : then(say("identify.no-door"), algorithm)));
    }
  } else if (found_.identifiable) {
    tellAnswer(scene, about, pick);
  } else {
    tellHedge(scene, about);
  }
  const auto* derivation = std::get_if<Derivation>(&scene.panels.front().blocks.front());
  if (derivation != nullptr && scene.formula.empty())
    scene.formula = math::row({effectFormula(narrator(), query()), derivation->lines.back().right});
}

}  // namespace

Panel derivationPanel(const IdentifyCase& about, std::vector<Formula> lines) {
  Derivation derivation;
  for (Formula& line : lines) {
    const int place = static_cast<int>(derivation.lines.size());
    line.children.insert(line.children.begin(), math::relation("="));
    derivation.lines.push_back({place == 0 ? effectFormula(about.words, about.query) : Formula(),
                                std::move(line), place + 1 < std::ssize(lines),
                                tagOf("identify-line", place)});
  }
  Panel made = panel("derivation", about.words.say("identify.title-derivation"), {std::move(derivation)});
  made.followsEnd = true;
  return made;
}

extern const View kIdentifyView{.id = kIdentifyId,
                                .chapter = Chapter::Causes,
                                .keys = kIdentifyKeys,
                                .needs = {.fewestNodes = 2, .example = "front-door"},
                                .open = readAndOpen<Identify>};

}  // namespace bayesball
