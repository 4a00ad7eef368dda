#pragma once

#include <cstddef>
#include <memory>

#include "core/explain/figure.h"
#include "core/explain/narrator.h"
#include "core/inference/clique_tree.h"

namespace bayesball {

/// The model's graph with its marriages, and the fill edges of the first `eliminations` steps, dashed.
Figure triangulatedFigure(const std::shared_ptr<const Network>& model, const CliqueTreeTrace& trace,
                          std::size_t eliminations, bool withArrows = false);

/// The cliques as nodes C1, C2, …, labelled with their variables. Separators that are short are written on
/// their edges.
Figure cliqueTreeFigure(const Network& model, const CliqueTreeTrace& trace);

}  // namespace bayesball
