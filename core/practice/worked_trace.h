#pragma once

#include "core/practice/kit/problem.h"
#include "core/views/kit/view.h"

namespace bayesball {

/// The problem worked through: the steps of the view that teaches it, as far as they bear on the problem, and
/// then one that answers the very question that was asked. It may outlive `problem`. The view is written in
/// the notation that `outer` asks for.
OpenedView openTrace(const Problem& problem, const Params& outer = {});

/// Gives `question` the notation of `outer`, unless it has one of its own.
void passNotation(const Params& outer, Params& question);
/// The same for a view whose steps a lesson names by number. It keeps its usual steps, where
/// the notation's course would take others.
void passNotationInto(std::string_view view, const Network& model, const Params& outer, Params& question);

}  // namespace bayesball
