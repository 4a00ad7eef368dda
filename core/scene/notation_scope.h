#pragma once

#include <cstdint>
#include <optional>

#include "core/model/network.h"

namespace bayesball {

/// How the reader's course writes a probability.
enum class Notation : std::uint8_t {
  Standard,   ///< P(x₄ | X₂ = yes)
  Bishop,     ///< p(x₄ | X₂ = yes)
  Subscript,  ///< P with the subscript X₄ | X₂, at (x₄ | 1)
  Cs188,      ///< P(X₄ | +x₂)
};

/// While one lives, every new `Narrator` writes values and states in its notation. A state's name ends up in
/// plain captions and decides the Korean particle after it, so it cannot be replaced in a finished scene.
/// `openView` keeps a scope around all that a view does; a view never makes one.
class NotationScope {
 public:
  explicit NotationScope(Notation notation);
  NotationScope(const NotationScope&) = delete;
  NotationScope& operator=(const NotationScope&) = delete;
  ~NotationScope();

  static Notation current();

 private:
  Notation outer_;
};

/// The state of a two-state variable that is written 1 or +. Nothing where the names do not tell, as with
/// "low" and "high"; such states keep their names in every notation.
std::optional<int> trueState(const Variable& variable);

}  // namespace bayesball
