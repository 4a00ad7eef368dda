#pragma once

#include <cstdint>
#include <string>

#include "core/practice/problem_set.h"

namespace bayesball {

struct WorksheetOptions {
  enum class Format : std::uint8_t { Html, Latex };
  enum class Part : std::uint8_t { Both, Problems, Key };

  Format format = Format::Html;
  Part part = Part::Both;
  int variants = 1;  ///< At most `kMostVariants`.
  Language language = Language::English;
};

/// One whole document: each variant's problems from a new page, and then each variant's worked key. An
/// endless set gives its first ten problems.
Result<std::string> worksheet(const ProblemSet& set, const WorksheetOptions& options);

}  // namespace bayesball
