#pragma once

#include <memory>
#include <vector>

#include "core/scene/figure.h"

namespace bayesball {

/// The unrolled network, in which each copy comes from its node of `original`.
Figure unrolledFigure(const Network& original, std::shared_ptr<const Network> unrolled,
                      const std::vector<NodeSet>& copies);

}  // namespace bayesball
