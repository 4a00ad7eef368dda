#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <unordered_set>
#include <vector>

#include "web/ui/control_list.h"
#include "web/ui/paint/painter.h"
#include "web/ui/presenter.h"

namespace bayesball::ui {

/// Returns whether the event meant something to the control.
using Handler = std::function<bool(const Event&)>;
/// A handler that runs `activate` on a click.
Handler onClick(std::function<void()> activate);

/// A stretch of a pane's content, from its top.
struct Extent {
  float top = 0;
  float bottom = 0;
  bool operator==(const Extent&) const = default;
};

struct Scroll {
  ImVec2 offset;
  int epoch = -1;  ///< Of the content that was last scrolled into place.
  Extent revealed;
  ImVec2 content;      ///< The size of that content.
  std::string moment;  ///< What a pane that keeps its place from step to step has last made room for,
  float madeRoom = 0;  ///< and how far it scrolled to do so.
};

/// A line that is being drawn on a picture.
struct Stroke {
  ImVec2 corner;  ///< Of the picture when the stroke began, in case the page then shifts.
  ImVec2 last;
  std::vector<int> pixels;
  bool inks = true;
};

/// The controls of the last frame, and what the pointer and the keyboard are doing with them.
class Interaction {
 public:
  std::string hover;
  std::map<std::string, Scroll> scrolls;
  std::vector<std::string> openMenu;  ///< The menu's id, and then those of the submenus entered.
  std::string dialog;                 ///< Which one is open, if any.
  Stroke stroke;

  void beginFrame();
  /// Adds a control to the innermost open container, and returns whether the pointer is over it.
  /// An id that the frame has seen already, as of a term on several lines, gets a suffix.
  bool add(ControlRecord record, Handler handler = {});
  void beginContainer(ControlRecord record, Handler handler);
  void endContainer() { containers_.pop_back(); }

  const std::vector<ControlRecord>& records() const { return records_; }
  const ControlRecord* find(const std::string& id) const;
  bool dispatch(const Event& event) const;

 private:
  std::vector<ControlRecord> records_;
  std::vector<Handler> handlers_;
  std::vector<std::string> containers_;
  std::unordered_set<std::string> ids_;
};

/// Everything that drawing one frame needs.
struct Frame {
  Painter paint;
  Interaction* controls;
  Presenter* presenter;
  Metrics metrics;
  double seconds = 0;
  bool reducedMotion = false;

  bool moving = false;                  ///< Set by whatever needs another frame.
  std::shared_ptr<const Control> menu;  ///< Set by the button of the open menu, which is drawn last.
  Rect menuButton;

  std::string say(std::string_view key, std::initializer_list<Text> arguments = {}) const;
  /// Adds a button that runs an action.
  bool addButton(ControlRecord record, const Action& action) const;
};

}  // namespace bayesball::ui
