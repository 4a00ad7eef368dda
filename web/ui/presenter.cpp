#include "web/ui/presenter.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include "core/explain/lessons/lessons.h"
#include "core/explain/question.h"
#include "core/explain/views.h"
#include "core/explain/workspace.h"
#include "web/ui/editor/editor.h"

namespace bayesball::ui {
namespace {

/// Stands in for a view whose question cannot be read: the model stays on screen, with a way to start over.
class Unreadable final : public Walkthrough {
 public:
  Unreadable(ViewContext context, Error error) : context_(std::move(context)), error_(std::move(error)) {}

  int stepCount() const override { return 1; }
  std::optional<Error> problem() const override { return error_; }

  Scene scene(int /*step*/, std::string_view /*pick*/) const override {
    Scene scene;
    scene.sentence = describe(error_, context_.language);
    scene.figure = plainFigure(context_.model);
    const Control startOver = button(
        "app-start-over", say(context_.language, "app.start-over"), [](Session& session, std::string_view) {
          Document& document = session.document;
          document.question.clear();
          if (std::ranges::find(views(), document.view, &View::id) == views().end())
            document.view = "factorize";
        });
    scene.panels.push_back(
        {"problem",
         say(context_.language, "app.problem"),
         {Paragraph{scene.sentence, Paragraph::Style::Callout, Tone::Bad}, Controls{{}, {startOver}}}});
    return scene;
  }

 private:
  ViewContext context_;
  Error error_;
};

/// These show models of their own, so a model that is opened in them would not be seen.
bool ignoresModel(std::string_view view) {
  return view == "lessons" || view == "practice" || view == "gaussian";
}

}  // namespace

Presenter::Presenter() : workspace_(std::make_shared<Workspace>()) {
  session_.document = {std::make_shared<const Network>(), "factorize", {}, 0, {}};
}

Text Presenter::say(std::string_view key, std::initializer_list<Text> arguments) const {
  return bayesball::say(session_.language, key, arguments);
}

void Presenter::act(const Action& action, std::string_view value, std::string_view gesture) {
  if (!action) return;
  const std::shared_ptr<const Shown> owner = shown_;  // The action may be a part of the scene.
  const Document before = session_.document;
  const Language language = session_.language;
  const Params progress = session_.progress;
  notify({});
  action(session_, value);
  if (document().model != before.model) history_.record(before, gesture);
  if (session_.progress != progress) emit("progress");
  settle(before, session_.language != language || session_.progress != progress);
  if (afterAction_) std::exchange(afterAction_, {})();
}

void Presenter::settle(const Document& before, bool reopen) {
  Document& now = session_.document;
  if (now.view != before.view) {
    questions_[before.view] = before.question;
    if (now.view == kEditView) viewBeforeEditing_ = before.view;
  }
  const std::string_view change = now.model != before.model         ? "model"
                                  : now.view != before.view         ? "view"
                                  : now.question != before.question ? "question"
                                  : now.step != before.step         ? "step"
                                                                    : "";
  if (!change.empty()) emit("changed", {{"kind", std::string(change)}});
  if (reopen || (!change.empty() && change != "step")) walkthrough_.reset();
  refresh();
}

void Presenter::refresh() {
  shown_.reset();
  ++version_;
}

void Presenter::undo() {
  const Document before = document();
  notify({});
  history_.undo(session_.document);
  settle(before, false);
}

void Presenter::redo() {
  const Document before = document();
  notify({});
  history_.redo(session_.document);
  settle(before, false);
}

void Presenter::show(Document document, bool undoable) {
  const Document before = std::exchange(session_.document, std::move(document));
  notify({});
  settle(before, false);
  if (!undoable) history_.clear();
  if (session_.document.model == before.model) return;
  if (undoable) history_.record(before);
  questions_.clear();
  ++modelVersion_;
}

void Presenter::openModel(Network model) {
  Document next{nullptr, document().view, withModelQuestion({}, model), 0, {}};
  if (ignoresModel(next.view)) next.view = hasNumbers(model) ? "marginalize" : "separate";
  if (next.view == kEditView) next.question.clear();
  setModel(next, std::move(model));
  emit("opened");  // Or autosave could take it for an edit of the model before.
  show(std::move(next), true);
}

void Presenter::switchView(std::string_view view) {
  const Document before = document();
  const auto remembered = questions_.find(view);
  std::vector<Params> candidates;
  if (remembered != questions_.end() && view != before.view) candidates.push_back(remembered->second);
  if (view != kEditView) {
    Params carried;
    for (const char* key : {"from", "to", "given"}) {
      if (before.question.contains(key) && !ignoresModel(before.view))
        carried[key] = param(before.question, key);
    }
    candidates.push_back(withModelQuestion(carried, *before.model));
  }
  candidates.emplace_back();
  // An edit may have renamed or removed what a question names.
  const auto readable = std::ranges::find_if(candidates, [&](const Params& question) {
    const bool names = std::ranges::all_of(
        std::array{"from", "to", "given", "node", "targets", "order"},
        [&](const char* key) { return readNodes(*before.model, param(question, key)).has_value(); });
    return ignoresModel(view) || (names && readEvidence(*before.model, param(question, "evidence")));
  });
  if (view == before.view && view != "lessons") return;  // Choosing Lessons again returns to their list.
  session_.document = {before.model, std::string(view), *readable, 0, {}};
  notify(unfinishedTable(before, session_.language));
  settle(before, false);
}

void Presenter::seek(int step) {
  step = std::clamp(step, 0, stepCount() - 1);
  if (step == this->step()) return;
  act([step](Session& session, std::string_view) {
    session.document.step = step;
    session.document.pick.clear();
  });
}

void Presenter::setLanguage(Language language) {
  if (std::exchange(session_.language, language) != language) settle(document(), true);
}

void Presenter::setProgress(Params progress) {
  session_.progress = std::move(progress);
  settle(document(), true);
}

Walkthrough& Presenter::walkthrough() {
  if (walkthrough_) return *walkthrough_;
  const ViewContext context{document().model, document().question, session_.language, session_.progress,
                            workspace_};
  OpenedView opened = document().view == kEditView ? openEditor(context) : openView(document().view, context);
  walkthrough_ = opened ? std::move(*opened) : std::make_unique<Unreadable>(context, opened.error());
  work(0.02);
  return *walkthrough_;
}

int Presenter::stepCount() { return walkthrough().stepCount(); }

int Presenter::step() { return std::clamp(document().step, 0, stepCount() - 1); }

const std::shared_ptr<const Shown>& Presenter::shown() {
  if (shown_) return shown_;
  Scene scene = walkthrough().scene(step(), document().pick);
  lessons::addWayBack(scene, document().question, session_.language);
  shown_ = std::make_shared<const Shown>(Shown{walkthrough_, std::move(scene)});
  return shown_;
}

bool Presenter::working() { return walkthrough().progress().has_value(); }

void Presenter::work(double seconds) {
  using Clock = std::chrono::steady_clock;
  if (!working()) return;
  const Clock::time_point start = Clock::now();
  while (working()) {
    if (std::chrono::duration<double>(Clock::now() - start).count() > seconds) return;
    walkthrough().work();
  }
  refresh();
}

void Presenter::cancelWork() {
  walkthrough().cancel();
  refresh();
}

void Presenter::notify(Text notice, bool isError) {
  session_.notice = std::move(notice);
  noticeIsError_ = isError;
  ++version_;
}

void Presenter::emit(std::string kind, Params fields) {
  session_.effects.push_back({std::move(kind), std::move(fields)});
}

std::vector<Effect> Presenter::takeEffects() {
  const bool first = reportedCount_ == 0;
  if (step() != reportedStep_ || stepCount() != reportedCount_) {
    reportedStep_ = step();
    reportedCount_ = stepCount();
    if (!first)
      emit("step", {{"step", std::to_string(reportedStep_)}, {"count", std::to_string(reportedCount_)}});
  }
  return std::exchange(session_.effects, {});
}

}  // namespace bayesball::ui
