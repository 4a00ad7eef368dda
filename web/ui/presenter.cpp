#include "web/ui/presenter.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "core/app/editor/editor.h"
#include "core/app/home.h"
#include "core/app/navigation.h"
#include "core/app/other_questions.h"
#include "core/app/own_data.h"
#include "core/lessons/lessons.h"
#include "core/teaching/adding.h"
#include "core/views/kit/workspace.h"

namespace bayesball::ui {

Presenter::Presenter() : workspace_(std::make_shared<Workspace>()) {
  session_.document = {std::make_shared<const Network>(), std::string(defaultView().id), {}, 0, {}};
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
  identify(before);
  bringAlong(before, session_.document);
  if (takeEffect(kPageTableEffect)) {
    // Undo is not to take the page's table away, nor the page's table the user's work on another.
    if (before.table && before.identity.edited) noteChangeOfTable(before);
    history_.clear();
  } else if (document().model != before.model || document().table != before.table) {
    noteChangeOfTable(before);
    record(before, gesture);
    if (session_.notice.empty() && replacesTable(before, document()))
      session_.notice = say(document().table ? "table.replaced" : "table.removed");
    if (!session_.notice.empty() && !session_.undo) session_.undo = undoButton({}).action;
  } else if (changesTypedWork(before)) {
    history_.record(before, gesture);
  }
  if (session_.progress != progress) emit("progress");
  settle(before, session_.language != language || session_.progress != progress);
  if (afterAction_) std::exchange(afterAction_, {})();
}

/// A table is work, as an edit is. Where it takes another's place, that one stays a piece of work of its own.
void Presenter::noteChangeOfTable(const Document& before) {
  Document& now = session_.document;
  if (now.table == before.table) return;
  now.identity.edited = now.table || now.model != now.identity.original;
  if (!replacesTable(before, now)) return;
  if (now.identity.number == before.identity.number)
    now.identity.branchOf = std::exchange(now.identity.number, ++modelsOpened_);
  forgetColumns(now);
}

/// Such as findings or a drawing. The editor's typed text is undone with the model that it makes.
bool Presenter::changesTypedWork(const Document& before) const {
  const Document& now = document();
  return now.view == before.view && !view().editsModel && now.question != before.question &&
         typedText(now) != typedText(before);
}

void Presenter::record(const Document& before, std::string_view gesture) {
  if (modelVersion() == before.identity.number) return history_.record(before, gesture);
  // A piece of work stays as it was left. Undo stops at it, and from there on takes apart a copy.
  history_.moveEdits(before.identity.number, ++modelsOpened_);
  history_.record(before);
}

/// Completes a document that has just taken the place of `before`: says which piece of work it is, and brings
/// along the table and what the other views remember.
void Presenter::identify(const Document& before) {
  Document& now = session_.document;
  carryTable(before, now);
  if (now.identity.number == 0 && now.model == before.model) {
    now.identity = before.identity;
    now.others = before.others;
  }
  if (now.identity.number == 0) {
    now.identity.number = ++modelsOpened_;
    if (!now.identity.edited && !now.identity.original) now.identity.original = now.model;
    now.others = otherQuestionsOf(now);
    return;
  }
  rememberLeftView(before, now);
  if (now.model == before.model) return;
  now.identity.edited = true;
  editor::followEdit(before, now);
}

void Presenter::settle(const Document& before, bool reopen) {
  const Document& now = document();
  if (view().editsModel && now.view != before.view)
    viewBeforeEditing_ = before.view == kHomeView.id ? "" : before.view;
  if (const View& left = declarationOf(before.view); teaching::offersExercises(left)) workingView_ = left.id;
  const std::string_view change = now.model != before.model         ? "model"
                                  : now.table != before.table       ? "table"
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

void Presenter::clearHistory() {
  history_.clear();
  refresh();
}

void Presenter::undo() { travel(&History::undo); }
void Presenter::redo() { travel(&History::redo); }

void Presenter::travel(void (History::*move)(Document&)) {
  const Document before = document();
  (history_.*move)(session_.document);
  // Between a model and its changed copy, Undo and Redo are what they are for any edit.
  const Identity& now = document().identity;
  const bool related = now.number == before.identity.number || now.number == before.identity.branchOf ||
                       now.branchOf == before.identity.number;
  const bool leavesWork = !related && (before.identity.edited || !typedText(before).empty());
  notify(leavesWork ? say("app.another-model") : Text());
  settle(before, false);
}

Control Presenter::undoButton(std::string id) {
  Control control = button(std::move(id), say("app.undo"),
                           [this](Session&, std::string_view) { afterAction([this] { undo(); }); });
  control.enabled = history_.canUndo();
  return control;
}

Control Presenter::redoButton(std::string id) {
  Control control = button(std::move(id), say("app.redo"),
                           [this](Session&, std::string_view) { afterAction([this] { redo(); }); });
  control.enabled = history_.canRedo();
  return control;
}

void Presenter::show(Document document, bool undoable) {
  const Document before = std::exchange(session_.document, std::move(document));
  identify(before);
  notify({});
  settle(before, false);
  if (!undoable) history_.clear();
  if (undoable && session_.document.model != before.model) record(before);
}

void Presenter::openModel(Network model, Identity identity) {
  show(documentFor(std::move(model), std::move(identity), document()), true);
}

void Presenter::switchView(std::string_view view) { act(switchingView(document(), view)); }

void Presenter::openEditor() { switchView(editor::kView.id); }

void Presenter::leaveEditor() {
  switchView(viewBeforeEditing_.empty() ? viewFor(*document().model).id : viewBeforeEditing_);
}

std::string_view Presenter::latestWorkingView() const {
  return workingView_.empty() ? viewFor(*document().model).id : workingView_;
}

void Presenter::goToPlace(const Document& place) {
  const Document before = document();
  bayesball::goToPlace(session_.document, place);
  notify({});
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

void Presenter::setKeptLessons(const Params& titles) {
  const auto kept = workspace_->kept<lessons::KeptLessons>();
  if (kept ? kept->titles == titles : titles.empty()) return;
  workspace_->keep(std::make_shared<lessons::KeptLessons>(lessons::KeptLessons{titles}));
  refresh();
}

void Presenter::changeWorkspace(const std::function<void(Workspace&)>& change) {
  change(*workspace_);
  settle(document(), true);
}

Walkthrough& Presenter::walkthrough() {
  if (walkthrough_) return *walkthrough_;
  const ViewContext context{document().model,  document().question, session_.language,
                            session_.progress, workspace_,          {},
                            document().table};
  walkthrough_ = openOnScreen(document().view, context);
  work(0.02);
  return *walkthrough_;
}

int Presenter::stepCount() { return walkthrough().stepCount(); }

int Presenter::step() { return std::clamp(document().step, 0, stepCount() - 1); }

const std::shared_ptr<const Shown>& Presenter::shown() {
  if (shown_) return shown_;
  Scene scene = sceneOnScreen(walkthrough(), step(), session_);
  if (view().editsModel) {
    scene.controls.push_back(undoButton("edit-undo"));
    scene.controls.push_back(redoButton("edit-redo"));
  }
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
  session_.undo = nullptr;
  offer_ = {};
  noticeIsError_ = isError;
  ++version_;
}

void Presenter::emit(std::string kind, Params fields) {
  session_.effects.push_back({std::move(kind), std::move(fields)});
}

bool Presenter::takeEffect(std::string_view kind) {
  return std::erase_if(session_.effects, [&](const Effect& effect) { return effect.kind == kind; }) > 0;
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
