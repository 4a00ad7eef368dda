#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "web/ui/motion/matching.h"

namespace bayesball::ui {

/// How a scene takes over from the one before it.
enum class Change : std::uint8_t {
  None,  ///< It is the same scene, or the same but for a detail. A move that is under way goes on.
  Cut,
  Forward,
  Backward,  ///< The move from the new scene to the old one, played in reverse.
};

struct Clock {
  double seconds = 0;
  double speed = 1;
  bool reducedMotion = false;
};

/// Keeps the last still picture, and plays the move from it to the next.
class Animator {
 public:
  static constexpr double kMoveSeconds = 0.6;
  static constexpr double kFadeSeconds = 0.15;

  /// An empty sheet for the still picture of this frame.
  Picture& sheet() { return sheet_; }
  /// Takes the sheet as the picture to end on, and gives the one to show now. A new move starts from where
  /// the last would have ended.
  const Picture& advance(Change change, const Clock& clock);

  /// As of the last frame.
  bool moving() const { return start_.has_value(); }
  const Picture& shown() const { return moving() ? frame_ : still_; }

 private:
  Picture sheet_;
  Picture still_;
  Picture before_;
  Picture frame_;
  std::vector<Move> moves_;
  std::optional<double> start_;
  bool backward_ = false;
};

}  // namespace bayesball::ui
