#include "web/ui/layout/slide.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "web/ui/blocks/controls.h"

namespace bayesball::ui {

Piece slideHead(const Commands& commands, Player& player, const Options& options, const Text& longest,
                const Space& space) {
  Presenter* presenter = commands.presenter;
  const Scene& scene = presenter->shown()->scene;
  const float margin = space.metrics.narrow ? 12 : 38;
  const float cross = space.metrics.control();
  TextStyle style{.size = space.metrics.narrow  ? 17.0F
                          : space.metrics.roomy ? 27.0F
                                                : 21.0F,
                  .width = space.width - margin - cross - 16,
                  .leading = 1.3F};
  const float twoLines = 2.9F * style.size;
  while (style.size > 22 && typeset(longest, style).height() > twoLines) style.size -= 2;
  // A lesson's page has its own heading, and its sentence is only a prompt.
  const bool reads = !scene.panels.empty() && scene.panels.front().reading;
  if (reads) style.size = std::min(style.size, 21.0F);
  const Piece sentence = textPiece(typeset(scene.sentence, style));
  const float height =
      std::ceil(std::max({sentence.height, typeset(longest, style).height(), cross}) + (reads ? 12 : 24));

  Group head;
  head.add({space.width, height,
            [=, &player, width = space.width - cross - 8, locked = options.stepLocked](Frame& frame, float x,
                                                                                       float y) {
              for (const bool forward : {false, true}) {
                const Rect rect{forward ? x + (width / 4) : x, y, forward ? 3 * width / 4 : width / 4,
                                height};
                frame.controls->add({.id = forward ? "present-next" : "present-back",
                                     .label = frame.say(forward ? "app.next-slide" : "app.previous-slide"),
                                     .rect = rect,
                                     .disabled = locked},
                                    onClick([&player, presenter, forward] {
                                      player.onKey(*presenter, forward ? "PageDown" : "PageUp");
                                    }));
              }
              const Rect rect{x + width + 2, y + 4, cross, cross};
              const bool hovered =
                  frame.controls->add({.id = "present-leave", .label = frame.say("app.leave"), .rect = rect},
                                      onClick([commands] { commands.present(false); }));
              const Theme& theme = frame.paint.theme;
              frame.paint.icon(Icon::Cross, centreOf(rect), hovered ? theme.ink() : theme.quiet);
            }},
           0, 0);
  head.add(sentence, margin, std::floor((height - sentence.height) / 2));
  return head.finish();
}

Piece slideFoot(Presenter& presenter, const Space& space) {
  const float done = static_cast<float>(presenter.step() + 1) / static_cast<float>(presenter.stepCount());
  Group foot;
  const Piece actions = controlsPiece({{}, presenter.shown()->scene.actions}, space);
  foot.add(actions, space.width - actions.width, 0);
  foot.add({space.width, 4,
            [done, width = space.width](Frame& frame, float x, float y) {
              const Acting acts(frame.paint, tagOf("progress"));
              frame.paint.fill({x, y, width, 4}, frame.paint.theme.track, 2);
              frame.paint.bar({x, y, done * width, 4}, frame.paint.theme.ink(Tone::Asked), 2);
            }},
           0, actions.height > 0 ? actions.height + 6 : 0);
  return foot.finish();
}

Piece blankSlide(const Space& space, std::function<void()> resume) {
  const Rect whole{0, 0, space.width, space.height};
  return {whole.width, whole.height, [whole, resume = std::move(resume)](Frame& frame, float, float) {
            frame.paint.fill(whole, IM_COL32_BLACK);
            frame.controls->add({.id = "present-resume", .label = frame.say("app.resume"), .rect = whole},
                                onClick(resume));
          }};
}

}  // namespace bayesball::ui
