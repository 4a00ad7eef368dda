#pragma once

#include <vector>

#include "web/ui/paint/picture.h"

// Which marks of one actor are which of another.
namespace bayesball::ui {

using Marks = std::vector<const Mark*>;

struct Pair {
  const Mark* from = nullptr;
  const Mark* to = nullptr;
  float hop = 0;  ///< Where its part overtakes another: how high it must rise to clear that.
};

/// In the order of `to`. A mark of `to` is in at most one pair; one of `from` is in several where a part
/// splits.
std::vector<Pair> pairMarks(const Marks& from, const Marks& to);

}  // namespace bayesball::ui
