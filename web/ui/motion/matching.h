#pragma once

#include <cstdint>
#include <vector>

#include "web/ui/paint/picture.h"

// The difference between two pictures: which mark of the one is which of the other.
namespace bayesball::ui {

struct Move {
  enum class Kind : std::uint8_t {
    Stays,
    Glides,  ///< From `from` to `to`.
    Merges,  ///< The same, and fades as it arrives, since another mark turns into `to`.
    Drifts,  ///< `from` goes by `shift` with the copy of its actor, and fades.
    Leaves,
    Enters,
    Rolls,  ///< `to` comes along its actor's way.
  };
  Kind kind = Kind::Stays;
  const Mark* from = nullptr;
  const Mark* to = nullptr;
  const Picture* origin = nullptr;  ///< The picture that `from` is in.
  const Actor* actor = nullptr;     ///< Whose timing and manner hold.
  ImVec2 shift;                     ///< How far the actor moves as a whole.
  float hop = 0;                    ///< How high it rises on the way.
  bool isCopy = false;              ///< The original stays, or goes elsewhere; or there is none.
};

/// A move for each mark of both pictures, from the bottom up. They refer to the pictures.
///
/// An actor is itself again if it has the same tag, and a new one comes from its sources. Between two such,
/// parts are matched by tag, by origin or by resemblance; and within a part, the marks are matched as the
/// lines of two files are, by a longest common subsequence.
std::vector<Move> movesBetween(const Picture& earlier, const Picture& later);

}  // namespace bayesball::ui
