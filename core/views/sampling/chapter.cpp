#include <vector>

#include "core/base/declared.h"
#include "core/views/kit/chapters.h"

namespace bayesball {

std::vector<const View*> samplingViews() {
  return {
      DECLARED(View, kSampleView),
      DECLARED(View, kTimeView),
  };
}

}  // namespace bayesball
