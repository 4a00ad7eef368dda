#pragma once

#include <cstddef>
#include <memory>

#include "core/inference/traced/junction_tree.h"
#include "core/scene/figure.h"
#include "core/scene/narrator.h"

namespace bayesball {

/// The model's graph with its marriages, and the fill edges of the first `eliminations` steps, dashed.
Figure triangulatedFigure(const std::shared_ptr<const Network>& model, const JunctionTreeTrace& trace,
                          std::size_t eliminations, bool withArrows = false);

/// The cliques as nodes C1, C2, …, into which their variables gather. Those are written beside them, and the
/// separators on the edges, where they are short.
Figure junctionTreeFigure(const Network& model, const JunctionTreeTrace& trace);
/// Whether all of them are.
bool namesEverything(const Figure& tree);

}  // namespace bayesball
