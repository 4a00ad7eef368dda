#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/model/intervention.h"
#include "core/model/question.h"
#include "core/views/inference/focus.h"
#include "core/views/kit/sum_notation.h"
#include "core/views/sampling/sample_draws.h"
#include "core/views/sampling/sample_estimates.h"
#include "core/views/sampling/sample_list.h"

// Step 0 introduces the method, and has the fields for what an exam question fixes. Then come the first
// samples draw by draw, and last three steps with ten, a thousand and a hundred thousand. The race has only
// step 0 and three such steps, from a hundred.
namespace bayesball {
namespace {

constexpr int kLastSteps = 3;
constexpr int kRaceSamples[kLastSteps] = {100, kThousandSamples, kAllSamples};
constexpr double kRareEvidence = 0.01;

OpenedView openSample(const ViewContext& context);

/// Refuses a given sample that could never be drawn.
Result<SampleTrace> possibleTrace(const Network& network, const SamplingQuestion& question) {
  Result<SampleTrace> trace = traceSamples(network, question);
  if (!trace) return trace;
  for (const Draw& draw : trace->samples[0].draws) {
    if (draw.row[draw.state] == 0 && draw.isGiven)
      return fail(ErrorCode::InvalidQuestion, "sample.given-impossible", {network.name(draw.node)});
  }
  return trace;
}

class Sample final : public Walkthrough {
 public:
  Sample(ViewContext context, SampleQuestion asked)
      : context_(std::move(context)),
        story_{context_.model, Narrator(*context_.model, context_.language), std::move(asked)} {
    if (question().fault) return;
    runs_.emplace(context_.model, question(), context_.workspace.get());
    if (problem() || question().races()) return;
    Result<SampleTrace> trace = possibleTrace(network(), question().slow);
    if (!trace) {
      story_.question.fault = std::move(trace.error());
      return;
    }
    story_.trace = std::move(*trace);
    story_.columns = columnsFor(network(), question());
    story_.hasMoreColumns = story_.columns.size() < withoutFixed(network(), samplingOrder(network())).size();
    draws_ = drawSteps(story_);
  }

  int stepCount() const override { return problem() ? 1 : 1 + static_cast<int>(draws_.size()) + kLastSteps; }
  std::optional<Error> problem() const override {
    return runs_ && runs_->problem() ? runs_->problem() : question().fault;
  }
  std::optional<double> progress() const override { return runs_ ? runs_->progress() : std::nullopt; }
  void work() override {
    if (runs_) runs_->work();
  }
  void cancel() override {
    if (progress()) runs_->cancel();
  }
  void clickNode(Session& session, NodeId node) const override { focusControls().click(session, node); }

  Scene scene(int step, std::string_view /*pick*/) const override {
    Scene scene;
    const int late = step - (stepCount() - kLastSteps);
    if (const std::optional<Error> error = problem()) {
      tellProblem(scene, *error);
    } else if (step == 0) {
      introduce(scene);
    } else if (late < 0) {
      tellDraw(scene, story_, draws_[step - 1]);
    } else {
      tellMany(scene, late);
    }
    focusControls().pose(scene);
    std::vector<Control> options{seedButton("option-seed", step == 0 ? -1 : late)};
    if (!problem() && !question().races()) {
      options.push_back(lockable(button("option-type", story_.say("type"), goToNumbers)));
      options.push_back(saveSamplesButton(story_));
    }
    scene.controls = {
        lockable(menu("menu-method", story_.methodName(question().method), methodChoices("method-"))),
        menu("menu-options", words().say("blanks.options"), std::move(options))};
    scene.hint = observing() ? words().say("beliefs.hint-observe") : story_.say("hint");
    return scene;
  }

 private:
  const Network& network() const { return *context_.model; }
  const Narrator& words() const { return story_.words; }
  const SampleQuestion& question() const { return story_.question; }
  bool observing() const { return param(context_.question, "mode") == "observe"; }

  Action observe(NodeId node, std::optional<int> state) const {
    return [model = context_.model, focus = question().focus, node, state](Session& session,
                                                                           std::string_view value) {
      ask(withFinding(*model, focus, node, state))(session, value);
    };
  }
  FocusControls focusControls() const {
    // A node that is asked about is no longer observed.
    const auto choose = [this](NodeId node) -> Action {
      return [model = context_.model, evidence = question().focus.evidence, node](Session& session,
                                                                                  std::string_view value) {
        ask(withFinding(*model, {evidence, node}, node, std::nullopt))(session, value);
      };
    };
    return {network(),        words(),
            question().focus, observing(),
            choose,           [this](NodeId node, std::optional<int> state) { return observe(node, state); }};
  }

  Control methodChoice(const std::string& prefix, std::string_view method) const {
    return lockable(toggle(prefix + std::string(method), story_.methodName(method),
                           method == question().method, ask({{"method", std::string(method)}})));
  }
  std::vector<Control> methodChoices(const std::string& prefix) const {
    std::vector<Control> choices;
    for (const std::string_view method : kSampleMethods) choices.push_back(methodChoice(prefix, method));
    return choices;
  }

  static void goToNumbers(Session& session, std::string_view value) {
    ask({})(session, value);
    session.effects.push_back({"focus", {{"id", "random-numbers"}}});
  }

  /// Other numbers may take more steps to draw slowly, so one of the last steps is found again from the end.
  Control seedButton(std::string id, int late) const {
    const std::string next = std::to_string((question().slow.seed % 1'000'000'000) + 1);
    return button(std::move(id), story_.say("other-numbers"),
                  [next, late](Session& session, std::string_view) {
                    Document& document = session.document;
                    document.question["seed"] = next;
                    if (late < 0) return;
                    if (const OpenedView view = openSample({document.model, document.question}))
                      document.step = std::max(0, (*view)->stepCount() - kLastSteps + late);
                  });
  }

  Control rareEvidenceButton() const {
    Control control = exampleButton(context_.language, "burglary", "sample");
    control.id = "race-rare";
    control.label = story_.say("race-rare");
    control.action = [open = control.action](Session& session, std::string_view value) {
      open(session, value);
      session.document.question["method"] = "race";
    };
    return control;
  }
  bool isRare() const {
    return runs_->exact() != nullptr && runs_->exact()->evidenceProbability < kRareEvidence;
  }

  Control textField(const char* key, std::string_view label) const {
    Control made = field(key, story_.say(label), std::string(param(context_.question, key)), adjustTo(key));
    made.letters = 26;
    return lockable(std::move(made));
  }

  Text fieldExamples() const {
    NodeSet nodes = withoutFixed(network(), samplingOrder(network()));
    if (question().isGibbs()) nodes = difference(std::move(nodes), variablesOf(question().focus.evidence));
    nodes.resize(std::min<std::size_t>(nodes.size(), 2));
    Evidence states;
    for (const NodeId node : nodes) states.push_back({node, 0});
    for (const Finding finding : question().focus.evidence)
      std::ranges::replace(states, Finding{finding.variable, 0}, finding);
    return story_.say("field-examples", {writeNodes(network(), nodes), writeEvidence(network(), states)});
  }

  /// What an exam question fixes. A mistake stays in its field. The help is in labels, so that it goes
  /// with the fields where a lesson or Show me leaves them out.
  Panel handPanel() const {
    const bool gibbs = question().isGibbs();
    const bool reversed = param(context_.question, "reverse") == "on";
    return panel("by-hand", story_.say("hand-title"),
                 {Controls{story_.say(reversed ? "rule-reversed" : "rule"),
                           {textField("random-numbers", "field-typed")}},
                  Controls{{}, {textField("visit", gibbs ? "field-visit-gibbs" : "field-visit")}},
                  Controls{{}, {textField("sample", gibbs ? "field-start" : "field-sample")}},
                  Controls{fieldExamples(),
                           {lockable(toggle("reverse", story_.say("reverse"), reversed,
                                            adjust({{"reverse", reversed ? "off" : "on"}}))),
                            seedButton("seed", -1)}}});
  }

  void introduce(Scene& scene) const {
    const std::string method(question().method);
    const Focus& focus = question().focus;
    const bool unconditional = focus.evidence.empty() && !question().isGibbs() && method != "ancestral";
    scene.figure = story_.figure();
    scene.sentence = story_.say("idea-" + method, {story_.asked()});
    scene.formula = story_.asked();
    Panel about = panel("method", story_.say("method-title"),
                        {Controls{{}, methodChoices("use-")}, body(story_.say("about-" + method))});
    about.untitled = true;
    if (unconditional) about.blocks.emplace_back(note(story_.say("no-evidence")));
    std::vector<bool> undrawn = maskOf(samplingOrder(network()), network().size());
    undrawn.flip();
    const NodeSet missing = setOf(undrawn);
    if (!missing.empty()) about.blocks.emplace_back(note(story_.say("left-out", {words().prose(missing)})));
    addModelNotes(about, network(), words(), true);
    if (question().races() && !isRare()) about.blocks.emplace_back(Controls{{}, {rareEvidenceButton()}});
    scene.panels = {std::move(about)};
    if (!question().races()) scene.panels.push_back(handPanel());
  }

  void tellMany(Scene& scene, int late) const {
    if (question().races()) {
      tellRace(scene, story_, *runs_, kRaceSamples[late]);
    } else if (late == 0) {
      tellList(scene, story_, *runs_);
    } else {
      tellEstimate(scene, story_, *runs_, kRaceSamples[late]);
    }
    Controls next;
    if (runs_->isCancelled()) {
      // Any change of the question opens the view afresh.
      const std::string attempt = param(context_.question, "attempt") == "1" ? "" : "1";
      next.controls.push_back(button("go-on", story_.say("go-on"), adjust({{"attempt", attempt}})));
    }
    if (late > 0 || question().races()) next.controls.push_back(seedButton("seed", late));
    if (late + 1 == kLastSteps && !network().undirected) {
      if (!question().races() && !question().focus.evidence.empty())
        next.controls.push_back(
            lockable(button("go-race", story_.say("go-race"), ask({{"method", "race"}}))));
      if (question().races() && !isRare()) next.controls.push_back(rareEvidenceButton());
    }
    if (!next.controls.empty()) scene.panels.back().blocks.emplace_back(std::move(next));
  }

  std::vector<Control> waysOut(const Error& error) const {
    std::vector<Control> ways;
    const std::string& key = error.message.key;
    if (key == "sampler.needs-arrows") return {methodChoice("use-", "gibbs")};
    if (key == "sample.ancestral-evidence") {
      return {methodChoice("use-", "rejection"), methodChoice("use-", "likelihood-weighting"),
              lockable(
                  button("clear-evidence", words().say("beliefs.clear"),
                         ask({{"evidence", ""}, {"node", writeNodes(network(), {question().focus.node})}})))};
    }
    if (error.code == ErrorCode::InvalidModel) {
      ways.push_back(exampleButton(context_.language, "sprinkler", "sample"));
    } else if (error.code == ErrorCode::ImpossibleEvidence || key == "sample.observed-target") {
      for (const NodeId node : error.nodes) {
        ways.push_back(lockable(button("forget-" + std::to_string(node),
                                       words().say("marginalize.forget", {words().variable(node)}),
                                       observe(node, std::nullopt))));
      }
    }
    return ways;
  }

  void tellProblem(Scene& scene, const Error& error) const {
    scene.figure = story_.figure();
    std::vector<Control> ways = waysOut(error);
    const bool isInFields = ways.empty() && !question().races();
    showRefusal(scene, {error, std::move(ways)}, context_.language);
    if (isInFields) scene.panels.push_back(handPanel());
    if (hasNumbers(network()) || error.code != ErrorCode::InvalidModel) return;
    // Its offer of random tables, without its note about steps in symbols.
    Panel notes;
    addModelNotes(notes, network(), words(), false);
    scene.panels[0].blocks.insert(scene.panels[0].blocks.end(), notes.blocks.begin() + 1, notes.blocks.end());
  }

  ViewContext context_;
  SampleStory story_;
  std::vector<DrawStep> draws_;
  mutable std::optional<SampleRuns> runs_;  ///< A step's samples are drawn only if it is shown.
};

OpenedView openSample(const ViewContext& context) {
  ViewContext completed = context;
  completed.question = withModelQuestion(context.question, *context.model);
  Result<SampleQuestion> asked = readSampleQuestion(*context.model, completed.question);
  if (!asked) return std::unexpected(asked.error());
  return std::make_unique<Sample>(std::move(completed), std::move(*asked));
}

constexpr Key kSampleKeys[] = {
    kEvidenceKey,
    kNodeKey,
    kTargetsKey,
    kFocusModeKey,
    {"shown", Key::Type::Findings},
    {"method", Key::Type::Choice, "ancestral|rejection|likelihood-weighting|gibbs|race"},
    kSeedKey,
    {.name = "random-numbers", .typed = true},
    {"reverse", Key::Type::Choice, "on|off"},
    {"visit", Key::Type::Groups},
    {"sample", Key::Type::Findings},
    {.name = "attempt", .asked = false}};

}  // namespace

extern const View kSampleView{.id = "sample",
                              .chapter = Chapter::Sampling,
                              .place = 170,
                              .keys = kSampleKeys,
                              .needs = {.randomVariable = true, .example = "sprinkler"},
                              .open = openSample};

}  // namespace bayesball
