#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/model/slices.h"

// Findings over time, as people write them:
//
//   yes, yes, no                  a state a step; spaces, semicolons, tabs and lines separate too
//   yes, ?, no                    a step without a finding
//   (yes, no)*5000                repeats
//   (yes, cold), (no, ?)          several sensors, in their order or that of a row of their names
//   (Rain=yes, Umbrella=no)       by name, which may also be that of a state variable
//   Umbrella1=yes, Umbrella3=no   by name and time
namespace bayesball {

/// The findings of each step. They name the nodes of the later slice, whatever the time.
using Sequence = std::vector<Evidence>;

inline constexpr int kMostSteps = 100'000;

Result<Sequence> readSequence(const Network& network, const Slices& slices, std::string_view text);
std::string writeSequence(const Network& network, const Slices& slices, const Sequence& sequence);

}  // namespace bayesball
