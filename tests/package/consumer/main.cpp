#include "core/formats/formats.h"

int main() {
  const auto model = bayesball::readModel("a -> e <- f -> b");
  return model && model->network.size() == 4 && model->network.dag.edges().size() == 3 ? 0 : 1;
}
