#pragma once

#include "core/inference/traced/chain_rule.h"
#include "core/scene/narrator.h"
#include "core/scene/scene.h"

namespace bayesball {

/// Why term `index` keeps some conditions and loses the others: the scene's sentence, and on its figure the
/// nodes' roles and a ball that fails to get from a struck condition to the term's variable.
void tellStrike(Scene& scene, const Network& network, const Narrator& words, const ChainRule& chain,
                int index);

}  // namespace bayesball
