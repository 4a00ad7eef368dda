#pragma once

#include "core/views/kit/view.h"

namespace bayesball {

/// The full app's first screen: the bet, a live graph, and the chapters. It shows a model of its own and
/// leaves the document's alone, so the page keeps nothing of a visit to it.
// NOLINTNEXTLINE(bugprone-dynamic-static-initializers): its definition is a constant expression.
extern const View kHomeView;

}  // namespace bayesball
