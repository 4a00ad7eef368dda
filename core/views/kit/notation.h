#pragma once

#include <memory>

#include "core/scene/notation_scope.h"
#include "core/views/kit/view.h"

// The reader's own notation, which the key `notation` chooses. Views write the standard one and `openView`
// does the rest: the narrator names values and states, and each finished scene has its P( · ) rewritten. A
// view reads the key only where a course takes other steps.
namespace bayesball {

/// Standard where the key is absent or has an unknown value.
Notation notationOf(const Params& question);

/// The menu "menu-notation", with the items "notation-standard" and so on.
Control notationMenu(Language language, const Params& question);

/// The same steps in the notation. Names are those of each scene's graph, or else of `model`, which may be
/// null.
std::unique_ptr<Walkthrough> inNotation(std::unique_ptr<Walkthrough> walkthrough, Notation notation,
                                        std::shared_ptr<const Network> model);

}  // namespace bayesball
