#include <vector>

#include "core/base/declared.h"
#include "core/practice/kit/chapters.h"

namespace bayesball {

std::vector<const Kind*> samplingKinds() {
  return {
      DECLARED(Kind, kSampleWeightKind),
      DECLARED(Kind, kGibbsKind),
      DECLARED(Kind, kFilteringKind),
  };
}

}  // namespace bayesball
