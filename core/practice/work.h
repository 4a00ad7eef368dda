#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/practice/exercise.h"
#include "core/practice/mistake.h"

namespace bayesball {

/// What a student has done on one problem.
struct Work {
  enum class First : std::uint8_t { Untried, Right, Wrong, Shown };

  Recipe recipe;  ///< Without its model. The kind is empty until the problem has been dealt.
  Answer answer;
  NodeId pending = kNoNode;  ///< The tail of an arrow that is being drawn.
  bool seen = false;
  bool checked = false;  ///< The answer has not changed since it was graded.
  bool solved = false;
  bool revealed = false;      ///< The key is on screen.
  bool shown = false;         ///< The key or the worked trace has been seen.
  bool hintIsLatest = false;  ///< No answer has been graded since the last hint.
  int hints = 0;
  int tries = 0;
  int traceStep = -1;  ///< In a lesson, the step of the worked trace that is on screen.
  First first = First::Untried;
  Mistake mistake = Mistake::None;  ///< The first that was diagnosed.
};

/// The work on each problem, as the value of one key of a question. `stamp` tells which problems they are:
/// text with another stamp or version, as after an instructor's change, reads as no work.
std::string writeWork(const std::vector<Work>& sheet, std::uint32_t stamp);
std::vector<Work> readWork(std::string_view text, std::uint32_t stamp);
/// Whatever its stamp.
std::vector<Work> readWork(std::string_view text);

/// Changes with the names, states or edges of a model, and is 0 for none.
std::uint32_t stampOf(const Network* model);
/// Whether a stored answer, which a link may have mangled, can be one to this exercise.
bool fits(const Work& work, const Exercise& exercise);

}  // namespace bayesball
