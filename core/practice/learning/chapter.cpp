#include <vector>

#include "core/base/declared.h"
#include "core/practice/kit/chapters.h"

namespace bayesball {

std::vector<const Kind*> learningKinds() {
  return {
      DECLARED(Kind, kEstimateKind),
      DECLARED(Kind, kSmoothedEstimateKind),
      DECLARED(Kind, kExpectedCountKind),
      DECLARED(Kind, kPcStepKind),
  };
}

}  // namespace bayesball
