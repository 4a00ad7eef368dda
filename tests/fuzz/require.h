#pragma once

#include <cstdlib>
#include <iostream>
#include <string_view>

namespace bayesball {

/// Stops the run, so that libFuzzer saves the input.
inline void require(bool holds, std::string_view claim, std::string_view details = {}) {
  if (holds) return;
  std::cerr << "Broken: " << claim << '\n' << details << '\n';
  std::abort();
}

}  // namespace bayesball
