#include "core/app/home.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/app/home_chapters.h"
#include "core/app/original.h"
#include "core/app/other_questions.h"
#include "core/formats/examples.h"
#include "core/inference/engine/posterior.h"
#include "core/model/question.h"
#include "core/scene/narrator.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/keys.h"

namespace bayesball {
namespace {

/// The findings on the home screen's own graph, which are no part of the question that the views share.
constexpr std::string_view kSeenKey = "seen";

// In the lateness model.
constexpr NodeId kLate = 3;
constexpr int kNo = 0;
constexpr int kYes = 1;
constexpr Point kLandscape[] = {{0, 0}, {0, 130}, {290, 0}, {220, 130}};

const Network& lateness() {
  static const Network model = loadExample("lateness").value_or(Network());
  return model;
}

/// Any other model that is open stays a piece of work of its own.
Action openLateness(std::string view, Params question) {
  return [go = goToView(std::move(view), withModelQuestion(std::move(question), lateness()))](
             Session& session, std::string_view value) {
    Document& document = session.document;
    if (document.model->title != lateness().title || !sameModel(*document.model, lateness())) {
      if (document.identity.edited || !typedText(document).empty())
        session.notice = say(session.language, "app.another-model");
      openModel(document, lateness());
    }
    go(session, value);
  };
}

std::string percentText(double probability) { return std::to_string(std::lround(100 * probability)) + "%"; }

class Home final : public Walkthrough {
 public:
  Home(const ViewContext& context, Evidence seen, Posterior beliefs)
      : context_(context),
        words_(lateness(), context.language),
        seen_(std::move(seen)),
        beliefs_(std::move(beliefs)) {}

  int stepCount() const override { return 1; }

  Scene scene(int /*step*/, std::string_view /*pick*/) const override {
    Scene scene;
    scene.layout = Layout::Cover;
    scene.sentence = sentence();
    scene.figure = figure();
    scene.panels = {betPanel(), chaptersPanel(context_)};
    return scene;
  }

  /// Yes, no, and then unobserved again.
  void clickNode(Session& session, NodeId node) const override {
    Evidence seen = without(node);
    if (stateOf(node) != kNo) seen.push_back({node, stateOf(node) == kYes ? kNo : kYes});
    adjust({{std::string(kSeenKey), writeEvidence(lateness(), seen)}})(session, {});
  }

 private:
  std::optional<int> stateOf(NodeId node) const {
    const auto finding = std::ranges::find(seen_, node, &Finding::variable);
    return finding == seen_.end() ? std::nullopt : std::optional(finding->state);
  }

  Evidence without(NodeId node) const {
    Evidence others = seen_;
    std::erase_if(others, [&](Finding finding) { return finding.variable == node; });
    return others;
  }

  double chanceOf(NodeId node) const { return beliefs_.marginals[node][kYes]; }

  Text sentence() const {
    if (seen_.empty()) return words_.say("home.nothing-seen");
    std::vector<Text> findings;
    for (const Finding finding : seen_) findings.push_back(words_.told(finding));
    return stateOf(kLate) ? words_.say("home.outcome-seen", {words_.prose(findings)})
                          : words_.say("home.chance", {words_.prose(findings), percentText(chanceOf(kLate))});
  }

  Figure figure() const {
    Diagram diagram = diagramOf(std::make_shared<const Network>(lateness()));
    diagram.model = nullptr;  // Dragging a shape would move a node of the document's model.
    for (NodeId node = 0; node < diagram.size(); ++node) diagram.shapes[node].at = kLandscape[node];
    Figure figure = plainFigure(std::move(diagram));
    for (NodeId node = 0; node < lateness().size(); ++node) {
      NodeMark& mark = figure.nodes[node];
      const std::optional<int> state = stateOf(node);
      mark.shaded = state.has_value();
      if (node == kLate) mark.tone = Tone::Asked;
      if (node == kLate && seen_.empty()) {
        mark.caption = sayPlain(context_.language, "home.guess");
        continue;
      }
      mark.gauge = Bar{.label = words_.stateName(node, kYes),
                       .length = state ? static_cast<double>(state == kYes) : chanceOf(node),
                       .value = state ? words_.stateName(node, *state) : percentText(chanceOf(node)),
                       .tone = state           ? Tone::Observed
                               : node == kLate ? Tone::Asked
                                               : Tone::Muted};
    }
    return figure;
  }

  Panel betPanel() const {
    const Params bet{{std::string(kTargetsKey.name), writeNodes(lateness(), {kLate})},
                     {std::string(kEvidenceKey.name), writeEvidence(lateness(), without(kLate))}};
    Control work = button("home-bet", words_.say("home.work-out"), openLateness("marginalize", bet));
    work.primary = true;
    Control roll = button("home-ball", words_.say("home.roll"), openLateness("separate", {}));
    Panel text = panel("reading", words_.say("view.home"),
                       {heading(words_.say("home.heading")), body(words_.say("home.bet")),
                        Controls{{}, {std::move(work), std::move(roll)}}, note(words_.say("home.click"))});
    text.reading = true;
    text.untitled = true;
    return text;
  }

  ViewContext context_;
  Narrator words_;
  Evidence seen_;
  Posterior beliefs_;
};

OpenedView openHome(const ViewContext& context) {
  Result<Evidence> seen = readEvidence(lateness(), param(context.question, kSeenKey));
  if (!seen) return std::unexpected(seen.error());
  Result<Posterior> beliefs = posterior(lateness(), allNodes(lateness()), *seen);
  if (!beliefs) return std::unexpected(beliefs.error());
  return std::make_unique<Home>(context, std::move(*seen), std::move(*beliefs));
}

constexpr Key kKeys[] = {{.name = kSeenKey, .asked = false}};

}  // namespace

const View kHomeView{.id = "home", .keys = kKeys, .open = openHome, .ownModel = true};

}  // namespace bayesball
