#include "web/ui/player.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/strings.h"
#include "core/scene/numbers.h"
#include "web/ui/blocks/controls.h"

namespace bayesball::ui {
namespace {

constexpr int kMostSegments = 16;

/// How long a step stays up while playing.
double readingSeconds(const Scene& scene, Language language) {
  const auto length = static_cast<double>(codePointCount(plainText(scene.sentence)));
  const double reading = length / (language == Language::Korean ? 22 : 42);
  return scene.figure.ball ? 1.1 + (reading / 2) : std::min(1.0 + reading, 5.0);
}

void drawProgress(Painter& paint, Rect rect, int step, int count) {
  const Colour done = paint.theme.ink(Tone::Asked);
  if (count > kMostSegments || rect.width < 9.0F * static_cast<float>(count)) {
    paint.fill(rect, paint.theme.track, 2.5F);
    const float width = rect.width * static_cast<float>(step) / static_cast<float>(count - 1);
    paint.fill({rect.x, rect.y, width, rect.height}, done, 2.5F);
    paint.disc({rect.x + width, centreOf(rect).y}, 6, done);
    return;
  }
  const float pitch = (rect.width + 4) / static_cast<float>(count);
  for (int i = 0; i < count; ++i) {
    paint.fill({rect.x + (pitch * static_cast<float>(i)), rect.y, pitch - 4, rect.height},
               i <= step ? done : paint.theme.track, 2.5F);
  }
}

}  // namespace

void Player::play(Presenter& presenter) {
  if (presenter.step() + 1 == presenter.stepCount()) presenter.seek(0);
  playing_ = true;
  timedStep_ = -1;
}

void Player::seek(Presenter& presenter, int step) {
  pause();
  presenter.seek(step);
}

void Player::tick(Presenter& presenter, double seconds) {
  if (!playing_) return;
  if (presenter.step() == timedStep_ && seconds >= due_) presenter.seek(timedStep_ + 1);
  const Scene& scene = presenter.shown()->scene;
  if (presenter.step() + 1 == presenter.stepCount() ||
      (scene.waits && timedStep_ >= 0 && presenter.step() != timedStep_)) {
    pause();
    presenter.notify(presenter.session().notice);  // Lays the card out again, with Play for Pause.
  }
  if (presenter.step() == timedStep_) return;
  // The step that was on screen when Play was pressed has been read already.
  due_ = seconds + ((timedStep_ < 0 ? 0.6 : readingSeconds(scene, presenter.session().language)) / speed);
  timedStep_ = presenter.step();
}

double Player::dueIn(double seconds) const { return playing_ ? std::max(0.0, due_ - seconds) : -1; }

bool Player::onKey(Presenter& presenter, std::string_view key) {
  const int step = presenter.step();
  const int to = key == "ArrowLeft" || key == "PageUp"      ? std::max(step - 1, 0)
                 : key == "ArrowRight" || key == "PageDown" ? step + 1
                 : key == "Home"                            ? 0
                 : key == "End"                             ? presenter.stepCount() - 1
                                                            : -1;
  if (presenter.stepCount() == 1 || to < 0) return false;
  seek(presenter, to);
  return true;
}

Piece Player::seekBar(Presenter& presenter, const Space& space, float width, bool locked) {
  const int step = presenter.step();
  const int count = presenter.stepCount();
  const Box counter = balanced(
      glyphBox(std::to_string(step + 1) + " / " + std::to_string(count), Face::Sans, size::kControlText));
  const float counterWidth = 14 + (18 * static_cast<float>(std::to_string(count).size())) + 12;
  const float height = space.metrics.touch ? size::kTouchTarget : 24;
  return {width, height, [=, this, target = &presenter](Frame& frame, float x, float y) {
            const Rect rect{x, y, width - counterWidth, height};
            frame.controls->add({.id = "player-seek",
                                 .role = Role::Slider,
                                 .label = frame.say("app.step"),
                                 .value = frame.say("app.step-of", {step + 1, count}),
                                 .rect = rect,
                                 .disabled = locked,
                                 .number = static_cast<double>(step),
                                 .high = count - 1.0,
                                 .step = 1},
                                [this, target](const Event& event) {
                                  if (event.kind == Event::Kind::Input)
                                    seek(*target, parseInt(event.text).value_or(0));
                                  return event.kind == Event::Kind::Input;
                                });
            const Acting acts(frame.paint, tagOf("seek"),
                              {.leave{0, 0.1F}, .move{0, 0.3F}, .recolour{0, 0.2F}, .enter{0.05F, 0.2F}});
            drawProgress(frame.paint, around(centreOf(rect), rect.width - 6, 5), step, count);
            frame.paint.centredText(counter, {x + width - (counter.width / 2), centreOf(rect).y});
          }};
}

/// Back, Play, Next and the speed.
std::vector<Piece> Player::buttons(Presenter& presenter, const Options& options, const Space& space) {
  const auto playerButton = [&](const char* id, const Text& label, bool enabled, float least,
                                std::function<void()> activate) {
    Control control = button(id, label, {});
    control.enabled = enabled && !options.stepLocked;
    control.primary = control.id == "player-next" && !presenter.shown()->scene.waits;
    if (control.id == "player-speed") control.spoken = plainText(presenter.say("app.speed", {label}));
    return buttonPiece(control, space, {.width = least}, std::move(activate));
  };
  Presenter* target = &presenter;
  const int step = presenter.step();
  Piece back = playerButton("player-back", presenter.say("app.back"), step > 0, 60,
                            [=, this] { seek(*target, target->step() - 1); });
  Piece toggle = playerButton("player-play", presenter.say(playing_ ? "app.pause" : "app.play"), true, 68,
                              [=, this] { playing_ ? pause() : play(*target); });
  Piece pace = playerButton("player-speed", decimalText(speed) + "×", true, 52, [this] {
    speed = speed >= 2 ? 0.5 : speed < 1 ? 1 : 2;
  });
  const float rest = space.width - back.width - toggle.width - pace.width - (3 * size::kControlGap);
  Piece next = playerButton("player-next", presenter.say("app.next"), step + 1 < presenter.stepCount(),
                            space.metrics.narrow && !space.metrics.low ? rest : 72,
                            [=, this] { seek(*target, target->step() + 1); });
  return {std::move(back), std::move(toggle), std::move(next), std::move(pace)};
}

Piece Player::layOut(Presenter& presenter, const Options& options, const Text& longest, const Space& space) {
  const Metrics& metrics = space.metrics;
  const Scene& scene = presenter.shown()->scene;
  const Space inner = space.narrowed(space.width - (2 * metrics.padding()));
  const bool steps = options.player && presenter.stepCount() > 1 && scene.actions.empty();
  const bool oneRow = space.width >= size::kOneRowPlayer || (metrics.low && space.width >= 560);

  Piece left = controlsPiece({{}, scene.actions}, oneRow ? inner.narrowed(0.7F * inner.width) : inner);
  Piece right;
  Piece above;  // A phone's seek bar has a row of its own.
  if (steps) {
    std::vector<Piece> row = buttons(presenter, options, inner);
    Piece pace = row.back();
    if (!metrics.narrow || oneRow) row.pop_back();
    left = flow(std::move(row), kUnbounded, size::kControlGap, 0);
    if (metrics.narrow && !oneRow) {
      above = seekBar(presenter, space, inner.width, options.stepLocked);
    } else if (!metrics.narrow) {
      const float width = oneRow ? (metrics.low ? 130.0F : 164.0F)
                                 : std::min(300.0F, inner.width - left.width - pace.width - 36);
      right = seekBar(presenter, space, width, options.stepLocked);
      if (!oneRow || space.width >= size::kOneRowPlayer)
        right = flow({right, std::move(pace)}, kUnbounded, 10, 0);
    }
  }

  // The same room is kept on every step, so that the cards above stay still.
  const float start = oneRow && left.width > 0 ? left.width + 20 : 0;
  TextStyle style{.size = metrics.narrow || metrics.low ? size::kBody
                          : metrics.roomy               ? 19
                                                        : size::kSentence,
                  .width = inner.width - start - (oneRow && right.width > 0 ? right.width + 18 : 0),
                  .leading = 1.36F};
  while (style.size > size::kSentence + 1 && typeset(longest, style).height() > 3.2F * style.size)
    --style.size;
  const Piece sentence = textPiece(typeset(scene.sentence, style));
  const float lines = !steps ? 1 : metrics.narrow && !oneRow ? 3 : 2;
  const float reserved = metrics.narrow ? 0 : typeset(longest, style).height();
  const float wordsHeight = std::ceil(std::max(
      {sentence.height, reserved, (lines * style.leading * style.size) + 5, oneRow ? left.height : 0}));
  const float edge = metrics.narrow || metrics.low ? 8 : 11;

  Group content;
  const float x = metrics.padding();
  const auto middle = [&](const Piece& piece) { return edge + std::floor((wordsHeight - piece.height) / 2); };
  const float below = edge + wordsHeight + above.height + (metrics.narrow && steps ? 0 : 6);
  content.add(sentence, x + start, oneRow || !steps ? middle(sentence) : edge);
  content.add(above, x, edge + wordsHeight);
  if (left.height > 0) content.add(left, x, oneRow ? middle(left) : below);
  if (right.height > 0) content.add(right, x + inner.width - right.width, oneRow ? middle(right) : below);
  Group card;
  card.add(cardPiece(tagOf("player"), {space.width, std::max(content.height(), edge + wordsHeight) + edge}),
           0, 0);
  card.add(content.finish(), 0, 0);
  return card.finish();
}

}  // namespace bayesball::ui
