#include "core/views/graphs/unrolled_figure.h"

#include <utility>

namespace bayesball {

Figure unrolledFigure(const Network& original, std::shared_ptr<const Network> unrolled,
                      const std::vector<NodeSet>& copies) {
  Diagram diagram = diagramOf(std::move(unrolled));
  for (NodeId node = 0; node < original.size(); ++node) {
    for (const NodeId copy : copies[node]) {
      if (diagram.name(copy) != original.name(node)) diagram.shapes[copy].from = {original.name(node)};
    }
  }
  return plainFigure(std::move(diagram));
}

}  // namespace bayesball
