#include "web/ui/motion/animator.h"

#include <algorithm>
#include <utility>

#include "web/ui/motion/tween.h"

namespace bayesball::ui {

const Picture& Animator::advance(Change change, const Clock& clock) {
  const bool starts = change == Change::Forward || change == Change::Backward;
  if (change == Change::Cut) start_.reset();
  if (starts) {
    std::swap(before_, still_);
    start_ = clock.seconds;
    backward_ = change == Change::Backward;
  }
  const double duration = clock.reducedMotion ? kFadeSeconds : kMoveSeconds / clock.speed;
  const auto phase = static_cast<float>((clock.seconds - start_.value_or(0)) / duration);
  if (phase >= 1 || phase < 0) start_.reset();

  // The moves refer to the still picture, so it is replaced only if it has changed, as by a hover.
  if (!moving() || starts || sheet_ != still_) {
    std::swap(still_, sheet_);
    if (!moving()) return still_;
    bakeGlyphs(still_);  // Or a frame in the middle of the move would wait for them.
    moves_ = backward_ ? movesBetween(still_, before_) : movesBetween(before_, still_);
    if (std::ranges::all_of(moves_, [](const Move& move) { return move.kind == Move::Kind::Stays; })) {
      start_.reset();
      return still_;
    }
  }
  (clock.reducedMotion ? crossfade : tween)(moves_, backward_ ? before_ : still_,
                                            backward_ ? 1 - phase : phase, frame_);
  return frame_;
}

}  // namespace bayesball::ui
