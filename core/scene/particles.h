#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/scene/text.h"

// A Korean particle has two forms, and the last sound of the word before it chooses between them. Prose
// writes both, as a form letter does: 은(는), 이(가), 을(를), 과(와), (으)로, and (이) before 고, 면, 라, 며
// or 므로.
namespace bayesball {

/// If `source` starts with both forms of a particle, takes them off it and gives the one that follows
/// `before`. Both stay where there is no telling how `before` is read.
std::optional<std::string> takeParticle(std::string_view& source, const Text& before);

}  // namespace bayesball
