#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "web/ui/app.h"
#include "web/ui/paint/painter.h"

namespace bayesball::ui {

inline constexpr Environment kDesktop{.width = 1280, .height = 800, .reducedMotion = true};
inline constexpr Environment kProjector{.width = 1920, .height = 1080, .reducedMotion = true};
inline constexpr Environment kTablet{.width = 720, .height = 800, .reducedMotion = true};
inline constexpr Environment kPhone{.width = 360, .height = 740, .reducedMotion = true, .touch = true};

/// A widget with no browser around it. Its glyphs are blank boxes about as wide as the real ones.
class Screen {
 public:
  /// The full app, with these attributes besides. Without any, it shows the default view.
  explicit Screen(Params attributes = {}, const Environment& size = kDesktop);

  App app;
  Environment environment;

  /// Builds one frame. `texts` gets every run of text in it.
  void frame(std::vector<DrawnText>* texts = nullptr);

  /// Builds the frame that is due so much later.
  Screen& wait(double seconds);

  const ControlRecord* find(std::string_view id) const;
  /// Sends an event to a control, which must be on screen, and draws the outcome.
  Screen& send(const Event& event);
  Screen& click(std::string id) { return send({.kind = Event::Kind::Activate, .id = std::move(id)}); }
  /// Types into a field, and leaves it.
  Screen& fill(const std::string& id, const std::string& text);
  Screen& press(std::string key, std::string id = {});

  const Network& model() const { return *app.session().document.model; }
};

}  // namespace bayesball::ui
