// The view `time`: a model of two slices, unrolled over a sequence of findings.
#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/model/question.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/keys.h"
#include "core/views/kit/refusal.h"
#include "core/views/sampling/time_edits.h"
#include "core/views/sampling/time_story.h"

namespace bayesball {
namespace {

using Phase = TimeStep::Phase;

constexpr int kMostButtons = 4;
constexpr int kMostListed = 60;

/// A field that changes one key, and starts again only if the text has changed.
Control keyField(const std::string& key, Text label, std::string value, int letters) {
  Action enter = [key, value](Session& session, std::string_view typed) {
    if (typed != value) ask({{key, std::string(typed)}})(session, {});
  };
  Control made = lockable(field(key, std::move(label), std::move(value), std::move(enter)));
  made.letters = letters;
  return made;
}

class Time final : public Walkthrough {
 public:
  Time(const ViewContext& context, TimeQuestion question)
      : context_(context),
        words_(*context_.model, context.language),
        question_(std::move(question)),
        work_(TimeWork::of(context, question_.fault ? TimeQuestion{.slices = question_.slices} : question_)) {
  }

  int stepCount() const override { return problem() ? 1 : static_cast<int>(work_->plan.size()); }
  std::optional<double> progress() const override { return cancelled_ ? std::nullopt : work_->progress(); }
  void work() override { work_->work(); }
  void cancel() override { cancelled_ = work_->progress().has_value(); }

  std::optional<Error> problem() const override {
    if (cancelled_) return fail(ErrorCode::TooLarge, "time.cancelled").error();
    return question_.fault ? question_.fault : work_->trace.problem();
  }

  Scene scene(int index, std::string_view /*pick*/) const override {
    const TimeStory story{question_, *work_, words_};
    const TimeStep step = stepAt(index);
    Scene scene;
    scene.figure = story.trellis(step);
    pose(scene, story, step);
    if (std::optional<Error> error = problem()) {
      showRefusal(scene, {std::move(*error), waysOut()}, context_.language);
    } else if (step.phase == Phase::Model) {
      tellModel(scene, story);
      if (progress()) scene.sentence = story.say("time.working");
    } else {
      constexpr void (*kTellers[])(Scene&, const TimeStory&, const TimeStep&) = {
          tellChain, tellFilter, tellSmooth, tellViterbi, tellParticles};
      kTellers[static_cast<std::size_t>(question_.task)](scene, story, step);
    }
    return scene;
  }

  void clickNode(Session& session, NodeId node) const override {
    const TimeStory story{question_, *work_, words_};
    const TimeStep step = stepAt(session.document.step);
    if (question_.task == TimeTask::Chain || question_.fault || node >= story.trellis(step).diagram->size())
      return;
    if (story.drawsTrellis(step)) {
      session.document.question["follow"] =
          jointStateKey(*context_.model, question_.slices, node % story.chain().size());
      return;
    }
    const Finding place = story.nodeAt(step, node);
    const int at = place.state;
    if (at < 0) return;
    if (contains(question_.slices.observables(*context_.model), place.variable)) {
      if (at <= story.last()) session.document.question["moment"] = std::to_string(story.time(at));
      editFindings(FindingsEdit::Cycle, place)(session, {});
    } else if (at <= story.last()) {
      showTime(session, std::to_string(story.time(at)));
    } else {
      editFindings(FindingsEdit::Add)(session, {});
    }
  }

 private:
  /// Until there are numbers, only the model can be shown.
  TimeStep stepAt(int index) const {
    if (problem() || progress()) return {};
    return work_->plan[std::clamp(index, 0, stepCount() - 1)];
  }

  std::vector<Control> waysOut() const {
    const TimeTrace& trace = work_->trace;
    if (!trace.problem() || trace.problem()->code != ErrorCode::ImpossibleEvidence) return {};
    Sequence mended = question_.sequence;
    mended[trace.filteredSteps()].clear();
    return {lockable(button("drop-finding",
                            words_.say("time.drop-finding", {question_.slices.timeOf(trace.filteredSteps())}),
                            ask({{"sequence", writeSequence(*context_.model, question_.slices, mended)}})))};
  }

  Formula asked(const TimeStory& story) const {
    const Formula t = math::symbol("t");
    const auto upTo = [&](const char* end) {
      return math::row({math::number(std::to_string(story.time(0))), math::word(":"), math::symbol(end)});
    };
    if (question_.task == TimeTask::Chain) return math::probability(story.state(t));
    const bool whole = question_.task == TimeTask::Smooth || question_.task == TimeTask::Viterbi;
    const Formula given = story.evidence(upTo(whole ? "T" : "t"));
    if (question_.task != TimeTask::Viterbi) return math::probability(story.state(t), given);
    return math::row(
        {math::bigOperator("arg max", {}), math::probability(story.state(upTo("T"), true), given)});
  }

  void pose(Scene& scene, const TimeStory& story, const TimeStep& step) const {
    scene.question = asked(story);
    for (const std::string_view each : split(kTaskKey.choices, '|')) {
      const std::string name(each);
      const bool chosen = scene.controls.size() == static_cast<std::size_t>(question_.task);
      scene.controls.push_back(
          toggle("task-" + name, story.say("time.task-" + name), chosen, ask({{"task", name}})));
    }
    if (question_.task == TimeTask::Chain) return poseOrigin(scene, story);

    scene.hint = story.say(story.drawsTrellis(step) ? "time.hint-trellis" : "time.hint");
    scene.controls.push_back(keyField("sequence", story.say("time.findings"), question_.text, 20));
    const std::size_t edits = scene.controls.size();
    poseFindings(scene, story);
    scene.controls.push_back(button("add-none", "+ ?", editFindings(FindingsEdit::Add)));
    scene.controls.back().spoken = plainText(story.say("time.add-none"));
    scene.controls.push_back(
        button("remove-last", story.say("time.remove-last"), editFindings(FindingsEdit::Remove)));
    for (std::size_t i = edits; i < scene.controls.size(); ++i) scene.controls[i].enabled = !question_.fault;
    scene.controls.back().enabled = !question_.fault && !question_.sequence.empty();
    const Params keys = withModelQuestion(context_.question, *context_.model);
    if (std::ssize(question_.sequence) > kLongestToldInFull) {
      scene.controls.push_back(
          field("moment", story.say("time.moment"), std::string(param(keys, "moment")), showTime));
      scene.controls.back().letters = 6;
    }
    if (question_.task != TimeTask::Particles) return;
    scene.controls.push_back(
        keyField("particles", story.say("time.task-particles"),
                 std::string(param(keys, "particles", std::to_string(question_.particles))), 5));
    scene.controls.push_back(
        keyField("seed", story.say("time.seed"), std::string(param(keys, "seed", "1")), 4));
    scene.controls.push_back(
        button("reseed", story.say("time.reseed"),
               adjust({{"seed", std::to_string((std::max(question_.seed, 0) % 1'000'000) + 1)}})));
  }

  /// A button for each state of a lone sensor, or else a menu for each sensor.
  void poseFindings(Scene& scene, const TimeStory& story) const {
    const Network& network = *context_.model;
    const NodeSet sensors = question_.slices.observables(network);
    std::vector<Control> menus;
    for (const NodeId node : sensors) {
      const std::string& name = question_.slices.processOf(node).name;
      const bool alone = sensors.size() == 1 && network.stateCount(node) <= kMostButtons;
      std::vector<Control> items;
      for (int state = 0; state < std::min(network.stateCount(node), kMostListed); ++state) {
        const std::string shown = story.stateName({node, state});
        Control add = button("add-" + (sensors.size() > 1 ? name + "-" : "") + std::to_string(state),
                             (alone ? "+ " : "") + shown, editFindings(FindingsEdit::Add, {node, state}));
        add.spoken = plainText(story.say("time.add", {name, shown}));
        (alone ? scene.controls : items).push_back(std::move(add));
      }
      if (!alone) menus.push_back(menu("menu-add-" + name, "+ " + name, std::move(items)));
    }
    if (menus.size() > 2) menus = {menu("menu-add", story.say("time.add-menu"), menus)};
    for (Control& each : menus) scene.controls.push_back(std::move(each));
  }

  void poseOrigin(Scene& scene, const TimeStory& story) const {
    std::vector<Control> items{
        toggle("origin-prior", story.say("time.prior"), !question_.origin, adjust({{"origin", ""}}))};
    for (int state = 0; state < std::min(story.chain().size(), kMostListed); ++state) {
      items.push_back(toggle("origin-" + std::to_string(state), story.stateName(state),
                             question_.origin == state,
                             adjust({{"origin", jointStateKey(*context_.model, question_.slices, state)}})));
    }
    const Text now = question_.origin ? story.stateName(*question_.origin) : story.say("time.prior");
    scene.controls.push_back(menu("menu-origin", story.say("time.origin", {now}), std::move(items)));
  }

  ViewContext context_;
  Narrator words_;
  TimeQuestion question_;
  std::shared_ptr<TimeWork> work_;
  bool cancelled_ = false;
};

/// Says why, and offers the pairing by hand and the examples.
OpenedView refuseModel(const ViewContext& context, Error error) {
  const Network& network = *context.model;
  const Language language = context.language;
  std::vector<Control> waysOut;
  const std::string likely = network.undirected ? "" : writeGroups(network, likelyPairs(network));
  // Two arrows of a plain chain X1 → X2 → X3 are no reason to take it for a model over time.
  if (!likely.empty() && error.message.key != "slices.no-repeat" && readSlices(network, likely))
    waysOut.push_back(lockable(
        button("pair-likely", say(language, "time.pair-likely", {likely}), ask({{"slices", likely}}))));
  for (const char* id : {"umbrella-world", "weather", "corridor"})
    waysOut.push_back(exampleButton(language, id, "time"));
  // Most models are not about time, which is no cause for alarm.
  const bool usual = error.message.key == "slices.none" || error.message.key == "slices.no-repeat";
  Scene scene = refusalScene(
      context, {usual ? Error{ErrorCode::InvalidQuestion, error.message} : error, std::move(waysOut)});
  std::vector<Block>& blocks = scene.panels.back().blocks;
  blocks.emplace_back(note(say(language, "time.about")));
  const std::string pairs(param(withModelQuestion(context.question, network), "slices"));
  if (!network.undirected)
    blocks.emplace_back(Controls{{}, {keyField("slices", say(language, "time.slices"), pairs, 24)}});
  return oneScene(std::move(scene), std::move(error));
}

OpenedView openTime(const ViewContext& context) {
  Result<TimeQuestion> question = readTimeQuestion(*context.model, context.question);
  if (!question) return refuseModel(context, std::move(question.error()));
  return std::make_unique<Time>(context, std::move(*question));
}

constexpr Key kTimeKeys[] = {kTaskKey,
                             {.name = "sequence", .typed = true},
                             {"slices", Key::Type::Groups},
                             {"moment", Key::Type::Number},
                             {"follow"},
                             {"origin"},
                             {"particles", Key::Type::Number},
                             kSeedKey};

}  // namespace

extern const View kTimeView{.id = "time", .chapter = Chapter::Sampling, .keys = kTimeKeys, .open = openTime};

}  // namespace bayesball
