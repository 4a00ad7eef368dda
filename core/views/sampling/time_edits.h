#pragma once

#include <cstdint>
#include <string_view>

#include "core/views/kit/session.h"

// What buttons and clicks do in the view `time`.
namespace bayesball {

/// Goes to the working of one time, which a long sequence would otherwise leap over.
void showTime(Session& session, std::string_view time);

enum class FindingsEdit : std::uint8_t { Add, Cycle, Remove };

/// `Add` takes a finding, or a step without one for `kNoNode`. `Cycle` takes a variable, and a step in place
/// of its state. A sequence that cannot be read is left as it was typed.
Action editFindings(FindingsEdit edit, Finding finding = {});

}  // namespace bayesball
