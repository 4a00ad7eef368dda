#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/app/views.h"
#include "web/ui/history.h"

namespace bayesball::ui {

/// A scene with the walkthrough that made it, which its actions and tables may refer to.
struct Shown {
  std::shared_ptr<Walkthrough> walkthrough;
  Scene scene;
};

/// Holds the session, and keeps the walkthrough and the scene true to it. Draws nothing.
class Presenter {
 public:
  Presenter();

  const Session& session() const { return session_; }
  const Document& document() const { return session_.document; }
  /// What the view on screen declares.
  const View& view() const { return declarationOf(document().view); }
  const History& history() const { return history_; }
  Text say(std::string_view key, std::initializer_list<Text> arguments = {}) const;

  /// Runs an action. If it changes the model or the table it can be undone, from its notice too; for
  /// `gesture`, see History::record.
  void act(const Action& action, std::string_view value = {}, std::string_view gesture = {});
  /// From inside an action: runs `command` when the action is over, so that it may use this presenter.
  void afterAction(std::function<void()> command) { afterAction_ = std::move(command); }
  void endGesture() { history_.endGesture(); }
  void clearHistory();
  void undo();
  void redo();
  Control undoButton(std::string id);
  Control redoButton(std::string id);
  /// Replaces the document; without `undoable`, the history too.
  void show(Document document, bool undoable);
  /// Opens a model in the present view, or in the nearest one that suits it.
  void openModel(Network model, Identity identity = {});
  /// With the question that the views share, and at the step where it was left.
  void switchView(std::string_view view);
  /// Goes to the view, the question and the step of `place`. The model, and what has been typed, stay.
  void goToPlace(const Document& place);
  void openEditor();
  void leaveEditor();
  /// The view of a chapter, or Practice, that was last on screen: where an instructor goes for more to add.
  std::string_view latestWorkingView() const;
  void seek(int step);
  void setLanguage(Language language);
  void setProgress(Params progress);
  void setKeptLessons(const Params& titles);
  void changeWorkspace(const std::function<void(Workspace&)>& change);

  /// The walkthrough and the scene are made when first asked for, so a widget out of sight costs little.
  const std::shared_ptr<const Shown>& shown();
  int stepCount();
  int step();
  /// Whether the walkthrough's calculation is still under way.
  bool working();
  /// Works on a walkthrough that is not ready for about this long.
  void work(double seconds);
  void cancelWork();

  /// Changes with anything that shows.
  int version() const { return version_; }
  /// Changes when another model is opened, but not when this one is edited.
  int modelVersion() const { return document().identity.number; }

  void notify(Text notice, bool isError = false);
  /// Gives the notice that is showing a button.
  void offer(Control control) { offer_ = std::move(control); }
  const Control* offered() const { return offer_.action ? &offer_ : nullptr; }
  bool noticeIsError() const { return noticeIsError_; }
  void emit(std::string kind, Params fields = {});
  /// Takes out the effects of a kind that is for the widget itself. Returns whether there was one.
  bool takeEffect(std::string_view kind);
  std::vector<Effect> takeEffects();

 private:
  Walkthrough& walkthrough();
  bool changesTypedWork(const Document& before) const;
  void record(const Document& before, std::string_view gesture = {});
  void travel(void (History::*move)(Document&));
  void identify(const Document& before);
  void noteChangeOfTable(const Document& before);
  void settle(const Document& before, bool reopen);
  void refresh();

  Session session_;
  History history_;
  std::function<void()> afterAction_;
  std::string viewBeforeEditing_;
  std::string_view workingView_;
  Control offer_;
  std::shared_ptr<Workspace> workspace_;
  std::shared_ptr<Walkthrough> walkthrough_;
  std::shared_ptr<const Shown> shown_;
  bool noticeIsError_ = false;
  int version_ = 0;
  int modelsOpened_ = 0;
  int reportedStep_ = 0;
  int reportedCount_ = 0;
};

}  // namespace bayesball::ui
