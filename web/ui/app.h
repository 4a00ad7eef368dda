#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/export/markup.h"
#include "core/formats/formats.h"
#include "core/views/kit/session.h"
#include "web/ui/control_list.h"

namespace bayesball {
class Workspace;
struct Scene;
}  // namespace bayesball

namespace bayesball::ui {

struct Drawing;
struct DrawnText;
struct Picture;

/// What the page knows and the widget does not.
struct Environment {
  float width = 0;  ///< CSS pixels.
  float height = 0;
  double seconds = 0;  ///< A steady clock.
  bool prefersDark = false;
  bool reducedMotion = false;
  bool touch = false;  ///< The pointer is coarse, so targets grow to 44 px.
};

/// One widget: events in; draw data, controls and effects out. It holds no ImGui state, so any number of apps
/// share one ImGui context.
///
/// Besides the effects of core/views/kit/session.h, it emits:
///   step       step, count   the step or the number of steps changed
///   changed    kind          the document changed: "model", "table", "view", "question" or "step"
///   progress                 `session().progress` changed
///   erased     the entries   which the student has erased from the progress
///   settings   lang, theme   the student chose a language or a theme
///   focus      id            move the keyboard focus to this control, and select its text
///   open-file                show the file picker, and give the file to `open`
///   png        name, svg     rasterise and download
///   share, earlier-work      that dialog opened: `provide` what it shows
/// and those of earlier_work.h.
class App {
 public:
  enum class Source : std::uint8_t { Storage, Link };

  App();
  ~App();
  App(const App&) = delete;
  App& operator=(const App&) = delete;

  /// All the element's attributes, whenever one changes; only those that differ from the last call take
  /// effect. The element's text comes as the attribute "model". With "full", the widget is the whole app.
  void configure(const Params& attributes);
  /// Shows a model that was read, or keeps the one on screen and shows the error. `asEdit` is for the
  /// student's own act (picker, drop, paste), which can be undone; otherwise it is the page's `src`. Pasted
  /// text has no `fileName`.
  void open(Result<ReadModel> read, bool asEdit, std::string_view fileName = {});
  /// Shows a lesson's file, or what is wrong with it. The model that is open stays open.
  void openLesson(std::string text, bool asEdit);
  /// Shows a stored document: a link, an autosave, a history entry. The one on screen stays in the undo list.
  void restore(Document document, Source source);
  /// Leaves nothing to undo, so that a restored model is the first that the student has seen.
  void clearHistory();
  /// Goes to a stored place on the model that is open.
  void goToPlace(const Document& place);
  /// Where the view does not show the model, goes to one that does.
  void revealModel();
  /// Whether the attributes say what to show.
  bool namesContent() const;
  void setProgress(Params progress);
  /// Takes up the answers in the progress, once the page has given it.
  void resume();
  /// The titles of the kept lessons of one's own, by their ids, for the list of lessons.
  void setKeptLessons(const Params& titles);
  /// Changes the session as a control would.
  void act(const Action& action);
  /// Changes what the views keep outside the document, and shows the result.
  void changeWorkspace(const std::function<void(Workspace&)>& change);
  /// Shows a message of the catalogue over the view.
  void notify(const Message& message);
  /// While the page works on something (0 to 1; negative when it cannot tell), a progress bar shows, whose
  /// Cancel emits the effect "cancel". An empty `key` ends it.
  void setBusy(std::string_view key, double fraction);
  /// Values that only the page can make, for the dialog that is open.
  void provide(Params values);

  /// Returns whether the event meant something here; if not, the page keeps its default action.
  bool send(const Event& sent);
  /// Draws, between `beginImGuiFrame` and `endImGuiFrame`.
  /// `audit`, for tests, gets every run of text.
  void frame(const Environment& environment, std::vector<DrawnText>* audit = nullptr);
  /// In how many seconds the next frame is due: 0 while something moves, negative when nothing will.
  double nextFrameIn() const;
  /// The height that an embedded widget takes at this width. It does not depend on the step.
  float preferredHeight(const Environment& environment);

  /// Whether it is presenting, and so wants the whole screen.
  bool presenting() const;
  /// Whether a move from one scene to the next is under way.
  bool inMotion() const;

  /// As of the last frame, in CSS pixels.
  const std::vector<ControlRecord>& controls() const;
  /// For tests: the scene on show, its graph as drawn, and the last frame without what floats over it.
  const Scene& scene() const;
  const Drawing& drawing() const;
  const Picture& picture() const;
  bool dark() const;
  std::vector<Effect> takeEffects();

  const Session& session() const;
  int step() const;
  int stepCount() const;
  void seek(int step);

  /// Changes whenever `announcement` or `textVersion` would.
  int sceneVersion() const;
  /// For a live region: a notice or an error if there is one, else the step's sentence.
  std::string announcement() const;
  Markup textVersion() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace bayesball::ui
