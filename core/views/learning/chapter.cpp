#include <vector>

#include "core/base/declared.h"
#include "core/views/kit/chapters.h"

namespace bayesball {

std::vector<const View*> learningViews() {
  return {
      DECLARED(View, kFitView),
      DECLARED(View, kStructureView),
      DECLARED(View, kDataView),
  };
}

}  // namespace bayesball
