#pragma once

#include "core/views/kit/view.h"

namespace bayesball {

/// The home screen's lower half: a tile for each chapter that has views, and the ways on from there.
Panel chaptersPanel(const ViewContext& context);

}  // namespace bayesball
