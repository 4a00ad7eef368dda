#include <vector>

#include "core/base/declared.h"
#include "core/views/kit/chapters.h"

namespace bayesball {

std::vector<const View*> inferenceViews() {
  return {
      DECLARED(View, kMarginalizeView), DECLARED(View, kBeliefsView),      DECLARED(View, kMostProbableView),
      DECLARED(View, kMessagesView),    DECLARED(View, kJunctionTreeView),
  };
}

}  // namespace bayesball
